//! The rules that stand for a Clang flag report Clang's lines and columns.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use floatty::lint::{Checker, Finding, Rule};

use crate::expressions::{DECLARATIONS, Generator};
use crate::harness::{CORTEX_M4F, X86_64, configuration};
use crate::support::{clang, recording, repository, run};

/// A letter for the recordings, with the Clang flags and the rules that report the same locations.
const KINDS: [(char, &[&str], &[Rule]); 5] = [
    (
        'w',
        &["double-promotion"],
        &[Rule::DoublePromotion, Rule::VarargPromotion, Rule::FloatWidening],
    ),
    ('n', &["implicit-float-conversion"], &[Rule::FloatNarrowing]),
    (
        't',
        &[
            "float-conversion",
            "float-zero-conversion",
            "float-overflow-conversion",
            "literal-conversion",
        ],
        &[Rule::FloatToInt, Rule::FloatAsBool],
    ),
    (
        'i',
        &["implicit-int-float-conversion", "implicit-const-int-float-conversion"],
        &[Rule::IntToFloat],
    ),
    ('r', &["literal-range"], &[Rule::LiteralRange]),
];

const TARGETS: [&str; 6] = [
    X86_64,
    CORTEX_M4F,
    "avr",
    "aarch64-linux-gnu",
    "x86_64-pc-windows-msvc",
    "powerpc64le-linux-gnu",
];

/// One line of text for each line that has warnings: its number, then each column and kind.
fn listing(warnings: impl Iterator<Item = (u32, u32, char)>) -> String {
    let mut lines = BTreeMap::<u32, String>::new();
    for (line, column, kind) in warnings.collect::<BTreeSet<_>>() {
        *lines.entry(line).or_default() += &format!(" {column}{kind}");
    }
    lines.iter().map(|(line, warnings)| format!("{line}{warnings}\n")).collect()
}

fn run_clang(text: &str, target: &str) -> String {
    let flags = KINDS.iter().flat_map(|kind| kind.1).map(|flag| format!("-W{flag}"));
    let mut command = clang();
    command.args(["-fsyntax-only", "-fno-caret-diagnostics", "-Wno-everything", "-xc", "-", "-I"]);
    command.arg(repository("tests/lint/cases")).args(flags).arg(format!("--target={target}"));
    let output = run(&mut command, text);
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    listing(output.stderr.lines().filter_map(|line| {
        let (location, message) = line.strip_prefix("<stdin>:")?.split_once(": warning: ")?;
        let (line, column) = location.split_once(':')?;
        let flag = message.strip_suffix(']')?.rsplit_once("[-W")?.1;
        let kind = KINDS.iter().find(|kind| kind.1.contains(&flag))?;
        Some((line.parse().ok()?, column.parse().ok()?, kind.0))
    }))
}

fn run_floatty(text: &str, target: &str) -> String {
    let rules = KINDS.iter().flat_map(|kind| kind.2).copied().collect();
    let name = repository("tests/lint/cases/text.c");
    let report =
        Checker::new().check_text(&name, text.as_bytes(), &[&configuration(target)], rules);
    // Clang does not count the target of `f *= 0.1` as widened.
    let is_reported_by_clang = |finding: &&Finding| {
        [&finding.message]
            .into_iter()
            .chain(&finding.notes)
            .any(|message| !message.contains("target is widened"))
    };
    listing(report.unwrap().findings().iter().filter(is_reported_by_clang).map(|finding| {
        let kind =
            KINDS.iter().find(|kind| kind.2.contains(&finding.rule)).map_or('?', |kind| kind.0);
        (finding.span.caret.line, finding.span.caret.column, kind)
    }))
}

/// The lines of `text` on which floatty differs from the `expected` listing.
fn find_differences(text: &str, target: &str, expected: &str) -> Vec<String> {
    let found = run_floatty(text, target);
    let group_by_line = |listing: &str| -> BTreeMap<usize, String> {
        let entries = listing.lines().filter_map(|line| line.split_once(' '));
        entries.map(|(line, warnings)| (line.parse().unwrap(), warnings.to_owned())).collect()
    };
    let (expected, found, lines) =
        (group_by_line(expected), group_by_line(&found), Vec::from_iter(text.lines()));
    assert!(!expected.is_empty(), "the expected listing has no warnings");
    let numbers: BTreeSet<_> = expected.keys().chain(found.keys()).collect();
    let describe = |number: &usize| {
        let (expected, found) = (expected.get(number), found.get(number));
        let line = lines.get(number - 1).unwrap_or(&"");
        (expected != found)
            .then(|| format!("{target} {number}: {line}  Clang {expected:?}, floatty {found:?}"))
    };
    numbers.into_iter().filter_map(describe).collect()
}

fn assert_no_differences(mut differences: Vec<String>) {
    differences.sort_by_key(String::len);
    let shown = &differences[..differences.len().min(40)];
    assert!(differences.is_empty(), "{} lines differ:\n{}", differences.len(), shown.join("\n"));
}

fn generate_source(seed: u64, count: usize) -> String {
    let mut generator = Generator::new(seed);
    let functions =
        (0..count).map(|n| format!("void t{n}(void) {{ {} }}\n", generator.make_statement()));
    format!("{DECLARATIONS}\n{}", functions.collect::<String>())
}

#[test]
fn case_files_match_clang() {
    let cases =
        fs::read_dir(repository("tests/lint/cases")).unwrap().map(|entry| entry.unwrap().path());
    let compare = |path: &Path| {
        let (text, name) = (fs::read_to_string(path).unwrap(), path.file_stem().unwrap().display());
        let expected = recording(&format!("lint/{name}.txt"), || run_clang(&text, X86_64));
        find_differences(&text, X86_64, &expected)
    };
    let sources = cases.filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    assert_no_differences(sources.flat_map(|path| compare(&path)).collect());
}

#[test]
fn generated_expressions_match_clang() {
    let compare = |(target, seed)| {
        let text = generate_source(seed, 1500);
        let expected =
            recording(&format!("lint/generated-{target}.txt"), || run_clang(&text, target));
        find_differences(&text, target, &expected)
    };
    assert_no_differences(TARGETS.into_iter().zip(0..).flat_map(compare).collect());
}

#[test]
#[ignore = "needs Clang 22"]
fn large_sample_of_generated_expressions_matches_clang() {
    let compare = |(target, seed)| {
        let text = generate_source(seed, 15_000);
        find_differences(&text, target, &run_clang(&text, target))
    };
    assert_no_differences(TARGETS.into_iter().zip(100..).flat_map(compare).collect());
}
