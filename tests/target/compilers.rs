//! Layouts, hardware and predefined macros for every line of the lists under `cases/`.

use std::collections::{BTreeMap, BTreeSet};

use floatty::dialect::Compiler;

use crate::case::{self, Case, Facts};
use crate::{facts, probe, support};

/// Macros that name the compiler's own build, or that it expands without listing them.
const UNCOMPARED: [&str; 3] = ["__VERSION__", "__clang_version__", "__FLT_EVAL_METHOD__"];

/// The lines of a list. `{a,b}` in a line stands for one line with each.
pub fn read_cases(name: &str) -> Vec<String> {
    let text =
        std::fs::read_to_string(support::repository(&format!("tests/target/cases/{name}.txt")));
    let text = text.unwrap().replace(",\n    ", ",");
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .flat_map(expand_braces)
        .collect()
}

fn expand_braces(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('{') else { return vec![line.trim().into()] };
    let (choices, after) = rest.split_once('}').unwrap();
    choices.split(',').flat_map(|choice| expand_braces(&[before, choice, after].concat())).collect()
}

fn compare(name: &str, compiler: Compiler) {
    let recorded =
        case::recorded(name, || read_cases(name), |line| probe::ask(Case { compiler, line }));
    assert!(recorded.iter().map(|case| &case.0).eq(&read_cases(name)), "the recording is stale");
    let mut differences = BTreeMap::<_, Vec<_>>::new();
    let mut answered = Vec::new();
    for (line, expected) in &recorded {
        let case = Case { compiler, line };
        match (case.dialect(), expected.contains_key(probe::REJECTED)) {
            (Ok(dialect), false) => {
                answered.push((case, facts::collect_facts(&dialect), expected, dialect))
            }
            (Ok(_), true) => differences.entry("not rejected".into()).or_default().push(case.line),
            (Err(error), false) => {
                differences.entry(error.to_string()).or_default().push(case.line)
            }
            (Err(_), true) => {}
        }
    }
    // A macro that the model defines anywhere must be right everywhere, in its absence too.
    let modeled: BTreeSet<_> = answered.iter().flat_map(|answer| answer.1.keys()).collect();
    for (case, actual, expected, dialect) in &answered {
        for warning in dialect.warnings() {
            differences.entry(warning.to_string()).or_default().push(case.line);
        }
        for &name in modeled.iter().filter(|name| is_compared(name, *case, expected)) {
            // A value may be the name of another macro.
            let normalize = |value: &String| {
                facts::normalize_value(dialect, name, actual.get(value).unwrap_or(value))
            };
            let (actual, expected) = (actual.get(name), expected.get(name));
            if actual != expected && actual.map(normalize) != expected.map(normalize) {
                let difference = format!("{name} is {expected:?}, not {actual:?}");
                differences.entry(difference).or_default().push(case.line);
            }
        }
    }
    let mut known_omissions = read_known_omissions(name);
    let mut omissions = BTreeMap::new();
    for (case, _, expected, _) in &answered {
        let unmodeled = expected.keys().filter(|name| !modeled.contains(name));
        for name in unmodeled.filter(|name| is_compared(name, *case, expected)) {
            omissions.entry(name.as_str()).or_insert(case.line);
        }
    }
    for (omitted, line) in omissions {
        if !known_omissions.remove(omitted) {
            let difference = format!(
                "{omitted} is not defined, and `omissions.txt` does not list it for `{name}`"
            );
            differences.insert(difference, vec![line]);
        }
    }
    for listed in known_omissions {
        differences
            .insert(format!("{listed} is in `omissions.txt`, but is not omitted"), vec![name]);
    }
    case::assert_none(differences);
}

/// The macros that `omissions.txt` lists for the case list `list_name`.
fn read_known_omissions(list_name: &str) -> BTreeSet<&'static str> {
    let mut omissions = BTreeSet::new();
    for section in include_str!("omissions.txt").split("\n@ ").skip(1) {
        let (heading, macros) = section.split_once('\n').unwrap();
        for name in heading.split(' ') {
            let path = support::repository(&format!("tests/target/cases/{name}.txt"));
            assert!(path.exists(), "`omissions.txt` names the unknown case list `{name}`");
            if name == list_name {
                omissions.extend(macros.lines().filter(|line| !line.is_empty()));
            }
        }
    }
    omissions
}

fn is_compared(name: &str, case: Case, expected: &Facts) -> bool {
    match name.contains(' ') {
        _ if case.is_cross_gcc() && !probe::is_unchanged_since_gcc_12(name) => false,
        // GCC's `_Alignof` gives less for a wide vector than the alignment that it gets in a
        // struct.
        true if case.compiler == Compiler::Gcc && name.contains("(16 * sizeof") => false,
        true => expected.contains_key(name),
        false => !case.has_host() && !UNCOMPARED.contains(&name),
    }
}

#[test]
fn triples_agree_with_clang() {
    compare("triples", Compiler::Clang);
}

#[test]
fn rarer_systems_agree_with_clang() {
    compare("systems", Compiler::Clang);
}

#[test]
fn flags_agree_with_clang() {
    compare("flags", Compiler::Clang);
}

#[test]
fn processors_agree_with_clang() {
    compare("processors", Compiler::Clang);
}

#[test]
fn devices_agree_with_clang() {
    compare("devices", Compiler::Clang);
}

#[test]
fn flags_agree_with_gcc() {
    compare("gcc", Compiler::Gcc);
}

#[test]
fn other_architectures_agree_with_gcc() {
    compare("gcc-cross", Compiler::Gcc);
}

#[test]
fn extensions_agree_with_clang() {
    compare("extensions", Compiler::Clang);
}

#[test]
fn classic_arm_processors_agree_with_gcc() {
    compare("gcc-arm", Compiler::Gcc);
}
