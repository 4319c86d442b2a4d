//! The specification: every rule has a section, and every example in it gives what it shows.

use std::collections::BTreeSet;
use std::fs;

use floatty::promote::Rule;

use crate::support;

/// Each section's heading without its backticks, with its text.
fn sections() -> Vec<(String, String)> {
    let pages =
        ["spec/promotions.md", "spec/vectors.md", "spec/constants.md", "spec/differences.md"];
    let text = pages.map(|page| fs::read_to_string(support::repository(page)).unwrap()).concat();
    let sections = text.split("\n### ").skip(1).map(|section| section.split_once('\n').unwrap());
    sections.map(|(heading, body)| (heading.trim().replace('`', ""), body.to_string())).collect()
}

#[test]
fn the_rules_of_the_code_are_those_of_the_specification() {
    let specified: BTreeSet<_> = sections().into_iter().map(|(heading, _)| heading).collect();
    let rules: BTreeSet<_> =
        specified.iter().map(String::as_str).filter(|name| name.contains('.')).collect();
    assert_eq!(rules, Rule::ALL.iter().map(|rule| rule.id()).collect());
}

#[test]
fn every_example_runs_and_each_rule_is_reached_by_one_of_its_own() {
    let mut failures = Vec::new();
    for (heading, body) in sections() {
        let examples = body.lines().filter_map(|line| line.split_once(" => "));
        let mut is_reached = !heading.contains('.');
        for (example, expected) in examples {
            let answer = expr(example);
            is_reached |= answer.contains(&format!("[{heading}]"));
            if !expected.trim().split(", ").all(|fact| is_fact_shown(fact, &answer)) {
                failures.push(format!("{example} should give {expected}, but gives\n{answer}"));
            }
        }
        failures.extend((!is_reached).then(|| format!("no example reaches {heading}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Runs `[gcc] [TARGET] [FLAGS]: QUERY`.
fn expr(example: &str) -> String {
    let (setting, query) = example.split_once(": ").unwrap();
    let (setting, compiler) =
        setting.strip_prefix("gcc ").map_or((setting, "clang"), |rest| (rest, "gcc"));
    let mut words = setting.split_whitespace();
    let target = words.next().unwrap();
    let target = if target.contains(['-', '_']) && target != "x86_64" {
        target.into()
    } else {
        full_name(target)
    };
    let mut floatty = support::floatty();
    floatty.args(["expr", "--compiler", compiler, "--target", &target, "--"]).args(words);
    let run = support::run(&mut floatty, query);
    run.stdout + &run.stderr
}

fn full_name(arch: &str) -> String {
    if ["avr", "spir64"].contains(&arch) { arch.into() } else { format!("{arch}-linux-gnu") }
}

fn is_fact_shown(fact: &str, answer: &str) -> bool {
    let has_field = |name, value| {
        answer.lines().any(|line| line.split("  [").next() == Some(&format!("{name:12}{value}")))
    };
    match fact.split_once(' ') {
        _ if fact == "refused" => answer.starts_with("error: ") && answer.trim_end().ends_with(']'),
        Some((name @ ("evaluation" | "vararg" | "value" | "bits"), value)) => {
            has_field(name, value)
        }
        Some((lanes, element)) if lanes.starts_with(char::is_numeric) => {
            answer.lines().any(|line| {
                let lanes = lanes.trim_end_matches('x');
                let spellings = [
                    format!(
                        "__attribute__((__vector_size__({lanes} * sizeof({element})))) {element}"
                    ),
                    format!("{element} __attribute__((ext_vector_type({lanes})))"),
                    format!("vector<{element}, {lanes}>"),
                ];
                spellings.iter().any(|name| line == format!("type        {name}"))
            })
        }
        _ => has_field("type", fact),
    }
}
