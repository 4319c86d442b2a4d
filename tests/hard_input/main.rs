//! The program on input that is very deep or very long, as `docs/limits.md` describes.

#![cfg(feature = "cli")]

mod length;
mod limits;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use support::Run;

/// Checks `source`, as `a.c`, with every rule.
fn check(source: &str, options: &[&str]) -> Run {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("a.c"), source).unwrap();
    let mut command = support::floatty();
    command.args(["check", "a.c", "--target", "thumbv7em-none-eabihf", "--select", "all"]);
    support::run(command.args(options).current_dir(&directory), "")
}

fn expr(query: &str) -> Run {
    support::run(support::floatty().args(["expr", "--target", "x86_64-linux-gnu"]), query)
}

fn in_function(body: &str) -> String {
    format!("int printf(const char *, ...);\nvoid g(float f, int i) {{ {body} }}\n")
}

/// `count` copies of `pattern`, in which `@` is the copy's number and `@+` the next one.
fn repeat_numbered(pattern: &str, count: usize) -> String {
    let copy = |n: usize| pattern.replace("@+", &(n + 1).to_string()).replace('@', &n.to_string());
    (0..count).map(copy).collect()
}

fn make_nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}
