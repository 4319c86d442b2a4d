//! Short ways to check a text.

use std::path::Path;

use floatty::c::preprocess::Setup;
use floatty::dialect::{Compiler, Dialect};
use floatty::lint::{Checker, Configuration, Finding, Report, RuleSet, Safety};

pub const X86_64: &str = "x86_64-linux-gnu";
pub const CORTEX_M4F: &str = "thumbv7em-none-eabihf";

/// A target, then any flags, with `gcc` or `clang` to name the compiler: `"avr gcc -mdouble=64"`.
pub fn configuration(arguments: &str) -> Configuration {
    let mut flags: Vec<_> = arguments.split_whitespace().map(String::from).collect();
    let target = flags.remove(0);
    let mut builder = Dialect::builder(target.parse().unwrap());
    for name in flags.extract_if(.., |flag| flag == "gcc" || flag == "clang") {
        builder = builder.compiler(if name == "gcc" { Compiler::Gcc } else { Compiler::Clang });
    }
    let dialect = builder.flags(&flags).build().unwrap();
    let setup = Setup::new(&dialect, &flags, Path::new(".")).unwrap();
    Configuration { dialect, setup, label: target.into() }
}

pub fn report(text: &str, targets: &[&str], rules: impl Into<RuleSet>) -> Report {
    let configurations: Vec<_> = targets.iter().copied().map(configuration).collect();
    let configurations: Vec<_> = configurations.iter().collect();
    let mut checker = Checker::with_fixes();
    checker.check_text(Path::new("text.c"), text.as_bytes(), &configurations, rules.into()).unwrap()
}

pub fn findings(text: &str, targets: &[&str], rules: impl Into<RuleSet>) -> Vec<Finding> {
    report(text, targets, rules).findings()
}

/// The text after one run with every rule, which a second run must not change.
pub fn apply_fixes(text: &str, targets: &[&str], safety: Safety) -> String {
    let apply_once = |text: &str| match &report(text, targets, RuleSet::ALL).edits(safety)[..] {
        [] => text.to_owned(),
        [file] => String::from_utf8(file.apply(text.as_bytes()).unwrap()).unwrap(),
        files => panic!("edits outside the text: {files:?}"),
    };
    let after = apply_once(text);
    assert_eq!(apply_once(&after), after, "a second run makes more edits");
    after
}
