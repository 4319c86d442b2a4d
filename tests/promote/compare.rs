//! `floatty expr` against the compilers' answers.
//!
//! `FLOATTY_ONLY=text` keeps the settings whose name contains the text.

use std::collections::BTreeMap;
use std::env;

use serde_json::Value;

use crate::cases::{self, Case, Extra};
use crate::dialects::{self, Depth, Setting};
use crate::exclusions::Difference;
use crate::oracle::{self, Answer};
use crate::{recording, support};

#[test]
fn expr_agrees_with_a_sample_of_the_recordings() {
    compare_with_recordings(7);
}

#[test]
#[ignore = "slow in the dev profile"]
fn expr_agrees_with_all_the_recordings() {
    compare_with_recordings(1);
}

fn compare_with_recordings(stride: usize) {
    compare_all(settings(), stride, |setting| {
        let mut suites = recording::read(setting);
        let name = setting.name();
        move |suite, cases| {
            let heading = recording::format_heading(suite, cases);
            suites
                .remove(&heading)
                .unwrap_or_else(|| panic!("{name}: stale recording: no heading `{heading}`"))
        }
    });
}

#[test]
#[ignore = "needs Clang 22 and GCC 16, and takes about half an hour"]
fn expr_agrees_with_the_live_compilers_on_every_matrix() {
    let deepen = |setting: Setting| Setting { depth: Depth::Deep, seed: !setting.seed, ..setting };
    compare_all(settings().map(deepen), 1, |setting| {
        let setting = setting.clone();
        move |_, cases| oracle::ask(&setting, cases)
    });
}

fn settings() -> impl Iterator<Item = Setting> {
    let only = env::var("FLOATTY_ONLY").unwrap_or_default();
    dialects::all()
        .into_iter()
        .filter(move |setting| only.split(',').any(|part| setting.name().contains(part)))
}

#[derive(Debug, Default)]
pub struct Counts {
    agreements: usize,
    pub disagreements: usize,
    /// The differences that each exclusion covers, and the compilers' crashes.
    pub excluded: BTreeMap<&'static str, usize>,
}

/// Compares one case in `stride` of each setting.
fn compare_all<Ask: FnMut(&str, &[Case]) -> Vec<Answer>>(
    settings: impl Iterator<Item = Setting>,
    stride: usize,
    oracle: impl Fn(&Setting) -> Ask,
) {
    let mut counts = Counts::default();
    for (index, setting) in settings.enumerate() {
        let (mut ask, mut known) = (oracle(&setting), Vec::new());
        cases::for_each_suite(&setting, |suite, cases| {
            let answers = ask(suite, cases);
            assert_eq!(answers.len(), cases.len(), "{}: {suite} is stale", setting.name());
            let sample = cases.iter().zip(&answers).skip(index % stride).step_by(stride);
            known.extend(sample.map(|(case, answer)| (case.clone(), answer.clone())));
            answers
        });
        compare(&setting, &known, &mut counts);
    }
    println!("{counts:?}");
    assert!(counts.agreements > 0 && counts.disagreements == 0);
}

/// Prints each disagreement: the query, the compiler's answer, and ours.
pub fn compare(setting: &Setting, known: &[(Case, Answer)], counts: &mut Counts) {
    let mut floatty = support::floatty();
    floatty.args(["expr", "--output", "json", "--compiler", setting.compiler_name()]);
    floatty.args(["--target", setting.target, "--", "-x", setting.language_name()]);
    let queries: String = known.iter().map(|(case, _)| case.query() + "\n").collect();
    let run = support::run(floatty.args(&setting.flags), queries);
    assert_eq!(run.stdout.lines().count(), known.len(), "{}: {}", setting.name(), run.stderr);
    for ((case, expected), line) in known.iter().zip(run.stdout.lines()) {
        let actual = parse_actual_answer(line, case, expected);
        let difference = Difference { setting, case, expected, actual: &actual, line };
        if actual == *expected {
            counts.agreements += 1;
        } else if let Some(name) = difference.exclusion() {
            *counts.excluded.entry(name).or_default() += 1;
        } else {
            counts.disagreements += 1;
            let detail = if actual.is_typed() { "" } else { line };
            println!("{}: {}\t{expected}\t{actual}\t{detail}", setting.name(), case.query());
        }
    }
}

/// A line of `expr`, reduced to what the compiler showed.
fn parse_actual_answer(line: &str, case: &Case, expected: &Answer) -> Answer {
    if line.starts_with("{\"error\"") {
        return Answer::Rejected;
    }
    let json: Value = serde_json::from_str(line).unwrap();
    let text = |key: &str| json[key].as_str().unwrap_or("none").to_string();
    let (has_vararg, has_extra) = match expected {
        Answer::Typed { vararg, extra, .. } => (!vararg.is_empty(), !extra.is_empty()),
        _ => (true, false),
    };
    let extra = match (case.extra, json["bits"].as_str()) {
        _ if !has_extra => String::new(),
        (Extra::Bits, Some(bits)) => format!("{:x}", u128::from_str_radix(&bits[2..], 16).unwrap()),
        (Extra::Bits, None) => "none".into(),
        _ => text("evaluation"),
    };
    Answer::Typed {
        ty: text("type"),
        vararg: if has_vararg { text("vararg") } else { String::new() },
        extra,
    }
}
