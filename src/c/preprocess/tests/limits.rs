//! Nesting and growth have limits; length has none.

use std::fs;
use std::path::Path;

use crate::c::preprocess::{Limit, PreprocessorErrorKind};
use crate::source::Input;

use super::{LINUX, Session, read, read_text, setup};

#[test]
fn exceeded_limit_is_reported() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(2000), close.repeat(2000));
    let cases = [
        ("#if 1\n".repeat(20_000), Limit::ConditionalDepth),
        (format!("#if {}\n#endif", nested("(", ")")), Limit::ExpressionDepth),
        (format!("#if {}\n#endif", nested("!", "")), Limit::ExpressionDepth),
        (format!("#define f(x) x\n{}", nested("f(", ")")), Limit::ArgumentDepth),
        (format!("#define f(x) x x\n{}1{}", "f(".repeat(40), ")".repeat(40)), Limit::ExpansionSize),
    ];
    // The stack of a main thread, whatever the test runner's is.
    let run = move || {
        for (source, limit) in cases {
            assert_eq!(read_text(&source).problems, [PreprocessorErrorKind::Limit(limit)]);
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn include_cycle_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.c");
    fs::write(&path, "#include \"a.c\"\n#include \"a.c\"\n").unwrap();
    let output =
        read(&mut Session::default(), &setup(LINUX, &[], Path::new("")), Input::File(&path));
    assert_eq!(output.problems, [PreprocessorErrorKind::Limit(Limit::IncludeDepth)]);
}

#[test]
fn long_input_does_not_count_as_nesting() {
    let chain: String = (0..20_000).map(|n| format!("#define m{n} m{}\n", n + 1)).collect();
    assert_eq!(read_text(&(chain + "m0")).spellings, ["m20000"]);
    assert_eq!(
        read_text(&format!("#if {}0 == 50000\nz\n#endif", "1+".repeat(50_000))).spellings,
        ["z"]
    );
    assert_eq!(
        read_text(&format!("#if 0\n{}#else\nz\n#endif", "#elif 0\n".repeat(20_000))).spellings,
        ["z"]
    );
    let table = read_text(&format!(
        "#define f(...) __VA_ARGS__\n#define g(x) x\nf({})",
        "g(1),".repeat(50_000)
    ));
    assert_eq!(table.tokens.len(), 100_000);
}
