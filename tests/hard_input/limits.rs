//! Input past each limit is rejected, with a message that names the limit.

use std::fs::{self, File};

use crate::support::{self, Run};
use crate::{check, expr, in_function, make_nested, repeat_numbered};

#[track_caller]
fn assert_rejected(run: &Run, code: i32, limit: &str) {
    let output = format!("{}{}", run.stdout, run.stderr);
    assert!(output.contains(&format!("limit of {limit}")), "{output:.500}");
    assert_eq!(run.code, Some(code), "{output:.500}");
}

#[track_caller]
fn assert_unchecked(source: &str, limit: &str) {
    assert_rejected(&check(source, &["--output", "short"]), 1, limit);
}

#[test]
fn nesting_depth_is_limited() {
    assert_unchecked(&in_function(&make_nested("(", "i", ")", 100_000)), "1000 levels");
    assert_unchecked(&in_function(&make_nested("{", "", "}", 100_000)), "1000 levels");
}

#[test]
fn query_nesting_depth_is_limited() {
    let nests = [
        ("(", "1", ")"),
        ("sizeof(char[", "1", "])"),
        ("sizeof(struct { int a : ", "1", "; })"),
        ("({ int a = ", "1", "; a; })"),
        ("(int){", "1", "}"),
    ];
    for (open, inner, close) in nests {
        assert_eq!(expr(&make_nested(open, inner, close, 100)).code, Some(0), "{open}");
        assert_rejected(&expr(&make_nested(open, inner, close, 10_000)), 1, "1000 levels");
    }
}

#[test]
fn derived_type_depth_is_limited() {
    let chain = repeat_numbered("typedef t@ *t@+;", 10_000);
    assert_unchecked(&format!("typedef int t0; {chain}"), "10000 nested types");
    assert_unchecked(&format!("int a{};", "[1]".repeat(20_000)), "10000 nested types");
}

#[test]
fn record_nesting_depth_is_limited() {
    let chain = repeat_numbered("struct s@+ { struct s@ m; };", 2000);
    let source = format!("struct s0 {{ float f; }}; {chain} struct s2000 v = {{ 0.1 }};");
    assert_unchecked(&source, "1000 levels");
    assert_unchecked("struct s { struct s m; } v = { 0.1 };", "1000 levels");
}

#[test]
fn include_depth_is_limited() {
    assert_unchecked(&"#include \"a.c\"\n".repeat(2), "200 levels of `#include` depth");
}

#[test]
fn conditional_nesting_depth_is_limited() {
    assert_unchecked(
        &make_nested("#if 1\n", "", "#endif\n", 10_001),
        "10000 levels of `#if` nesting",
    );
    let condition = format!("#if {}\n#endif\n", make_nested("(", "1", ")", 2000));
    assert_unchecked(&condition, "1000 levels of nesting in an `#if` expression");
}

#[test]
fn macro_argument_depth_is_limited() {
    let source = format!("#define M(x) x\nint a = {};", make_nested("M(", "1", ")", 1100));
    assert_unchecked(&source, "1000 levels of nesting in macro arguments");
}

#[test]
fn macro_expansion_size_is_limited() {
    for body in ["x x", "x##x", "#x #x"] {
        let uses = make_nested("M(", "a", ")", 40);
        let source = format!("#define TWICE(x) {body}\n#define M(x) TWICE(x)\nint {uses};");
        assert_unchecked(&source, "16000000 tokens in one macro expansion");
    }
}

#[test]
#[ignore = "slow unless optimized"]
fn total_expansion_size_is_limited() {
    let macros = repeat_numbered("#define M@+ M@ M@\n", 20);
    let source = format!("#define M0\n{macros}{}", "M20 ".repeat(100));
    assert_unchecked(&source, "64000000 tokens from macro expansion and `#include`");
}

#[test]
fn pragma_setting_count_is_limited() {
    let source = repeat_numbered("#pragma GCC diagnostic ignored \"-Wname@\"\n", 70_000);
    assert_unchecked(&source, "65535 distinct `#pragma` settings");
}

#[test]
fn file_size_is_limited() {
    let directory = tempfile::tempdir().unwrap();
    File::create(directory.path().join("large.c")).unwrap().set_len((256 << 20) + 1).unwrap();
    fs::write(directory.path().join("a.c"), "#include \"large.c\"\n").unwrap();
    for file in ["large.c", "a.c"] {
        let run =
            support::run(support::floatty().args(["check", file]).current_dir(&directory), "");
        assert_rejected(&run, 1, "256 MiB");
    }
}

#[test]
fn query_length_is_limited() {
    assert_rejected(&expr(&"1".repeat((16 << 20) + 1)), 2, "16 MiB");
}

#[test]
fn response_file_count_is_limited() {
    let directory = tempfile::tempdir().unwrap();
    let entry = serde_json::json!([{ "directory": directory.path(), "file": "a.c", "command": "cc @flags a.c" }]);
    for (name, text) in
        [("compile_commands.json", &*entry.to_string()), ("flags", "@flags"), ("a.c", "")]
    {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let run =
        support::run(support::floatty().args(["check", "-p", "."]).current_dir(&directory), "");
    assert_rejected(&run, 2, "256 response files");
}
