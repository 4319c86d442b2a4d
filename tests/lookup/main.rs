//! Sizes, names and runtime routines, against what Clang and GCC emit.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod command;
mod debuggers;
mod modes;
mod names;
mod predicates;
mod routines;
mod vectors;

use std::collections::BTreeSet;
use std::process::Command;

use floatty::dialect::{Compiler, Dialect};
use floatty::lookup::Vocabulary;
use floatty::types::Type;

/// Setups, each a triple and flags, after `gcc` where the compiler is not Clang.
const SETUPS: [&str; 32] = [
    "x86_64-linux-gnu",
    "x86_64-linux-gnu -mlong-double-128",
    "x86_64-linux-gnu -mlong-double-64",
    "x86_64-linux-gnux32",
    "x86_64-linux-android",
    "x86_64-apple-macos",
    "x86_64-pc-windows-msvc",
    "x86_64-w64-mingw32",
    "i686-linux-gnu -msse2",
    "i686-linux-android",
    "aarch64-linux-gnu",
    "arm64-apple-macos",
    "aarch64-pc-windows-msvc",
    "armv7-linux-gnueabihf",
    "thumbv7em-none-eabihf",
    "riscv32-unknown-elf",
    "riscv64-linux-gnu",
    "powerpc-linux-gnu",
    "powerpc64le-linux-gnu -mfloat128",
    "powerpc64le-linux-gnu -mfloat128 -mabi=ieeelongdouble",
    "powerpc64le-linux-musl",
    "powerpc64-ibm-aix",
    "s390x-linux-gnu",
    "sparc64-linux-gnu",
    "mips64el-linux-gnuabi64",
    "mips64el-linux-gnuabin32",
    "loongarch64-linux-gnu",
    "wasm32-unknown-unknown",
    "avr",
    "avr -mdouble=64",
    "msp430",
    "hexagon",
];

const GCC_SETUPS: [&str; 4] = [
    "gcc x86_64-linux-gnu",
    "gcc x86_64-linux-gnu -m32 -msse2",
    "gcc x86_64-linux-gnu -mlong-double-128",
    "gcc x86_64-linux-gnu -mlong-double-64",
];

fn split_setup(setup: &str) -> (Compiler, &str, Vec<&str>) {
    let compiler = if setup.starts_with("gcc ") { Compiler::Gcc } else { Compiler::Clang };
    let mut words = setup.trim_start_matches("gcc ").split(' ');
    (compiler, words.next().unwrap(), words.collect())
}

fn dialect(setup: &str) -> Dialect {
    let (compiler, triple, flags) = split_setup(setup);
    Dialect::builder(triple.parse().unwrap()).compiler(compiler).flags(flags).build().unwrap()
}

fn compiler(setup: &str) -> Command {
    let (compiler, triple, flags) = split_setup(setup);
    let mut command = if compiler == Compiler::Gcc { support::gcc() } else { support::clang() };
    if compiler == Compiler::Clang {
        command.args([&format!("--target={triple}"), "-ferror-limit=0", "-fno-crash-diagnostics"]);
    }
    command.args(flags).args(["-w", "-ffreestanding"]).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    command
}

/// The errors of a compiler's output, each with the number of its line from 0.
fn errors(stderr: &str) -> impl Iterator<Item = (usize, &str)> {
    stderr.lines().filter_map(|line| {
        let (location, message) = line.strip_prefix("<stdin>:")?.split_once(": error: ")?;
        Some((location.split(':').next()?.parse::<usize>().ok()? - 1, message))
    })
}

/// Those of `types` that the compiler lets a program declare.
fn accepted<T: AsRef<str>>(setup: &str, types: Vec<T>) -> Vec<T> {
    let declare = |(index, ty): (usize, &T)| format!("{} v{index};\n", ty.as_ref());
    let source: String = types.iter().enumerate().map(declare).collect();
    let output = support::run(compiler(setup).args(["-fsyntax-only", "-xc", "-"]), source);
    let rejected: BTreeSet<_> = errors(&output.stderr).map(|error| error.0).collect();
    types
        .into_iter()
        .enumerate()
        .filter(|entry| !rejected.contains(&entry.0))
        .map(|entry| entry.1)
        .collect()
}

fn c_type(dialect: &Dialect, name: &str) -> Option<Type> {
    dialect.types_named(name, Vocabulary::C).first().map(|any| any.ty)
}

/// Checks a recording with `check`, which is given each setup's lines, split at tabs, and returns
/// its disagreements. `ask` gives a setup's lines.
fn compare(
    name: &str,
    setups: &[&str],
    ask: impl Fn(&str) -> String,
    check: impl Fn(&Dialect, &[Vec<&str>]) -> Vec<String>,
) {
    let sections = || setups.iter().map(|setup| format!("## {setup}\n{}", ask(setup))).collect();
    let recording = support::recording(&format!("lookup/{name}.txt"), sections);
    let (mut recorded, mut disagreements) = (Vec::new(), Vec::new());
    for section in recording.split("## ").skip(1) {
        let (setup, lines) = section.split_once('\n').unwrap();
        let rows: Vec<Vec<_>> = lines.lines().map(|line| line.split('\t').collect()).collect();
        assert!(!rows.is_empty(), "{setup}");
        disagreements.extend(
            check(&dialect(setup), &rows).iter().map(|difference| format!("{setup}: {difference}")),
        );
        recorded.push(setup);
    }
    assert_eq!(recorded, setups);
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

/// The text between the first `open` and the next `close`.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}
