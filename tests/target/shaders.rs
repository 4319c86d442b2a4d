//! HLSL profiles and shader triples, against Clang.

use std::collections::BTreeMap;

use floatty::dialect::{Compiler, Dialect};
use floatty::types::Real;

use crate::case::{self, Case, Facts};
use crate::{compilers, support};

/// The size of `half` and, for a profile, the triple; nothing if Clang rejects.
fn ask(line: &str) -> Facts {
    let mut words = line.split(' ');
    let (target, mut clang) = (words.next().unwrap(), support::clang());
    let is_profile = !target.contains('-') && target.contains('_');
    match is_profile {
        true => clang.args(["--driver-mode=dxc", "-v", "-T", target, "-hlsl-no-stdinc"]),
        false => clang.args(["-cc1", "-triple", target, "-xhlsl"]),
    };
    let source = "_Static_assert(sizeof(half) == 0, \"\");";
    let stderr = support::run(clang.args(words).args(["-fsyntax-only", "-"]), source).stderr;
    let after = |marker| stderr.split_once(marker).map(|(_, rest)| rest.split(' ').next().unwrap());
    let Some(size) = after("evaluates to '") else { return Facts::new() };
    let triple =
        after("-triple ").filter(|_| is_profile).map(|name| ("triple".into(), name.into()));
    triple.into_iter().chain([("half".into(), size.into())]).collect()
}

fn answer(dialect: &Dialect, name: &str) -> String {
    match name {
        "triple" => dialect.target().to_string(),
        _ => dialect.layout(Real::Half.into()).size.to_string(),
    }
}

#[test]
fn every_stage_and_model_agrees_with_clang() {
    let recorded = case::recorded("shaders", || compilers::read_cases("shaders"), ask);
    assert!(recorded.iter().filter(|case| !case.1.is_empty()).count() > 150);
    let mut differences = BTreeMap::<_, Vec<_>>::new();
    for (line, theirs) in &recorded {
        let difference =
            match (Case { compiler: Compiler::Clang, line }.dialect(), theirs.is_empty()) {
                (Ok(_), true) => Some("not rejected".into()),
                (Err(error), is_rejected) => (!is_rejected).then(|| error.to_string()),
                (Ok(dialect), false) => theirs
                    .iter()
                    .find(|&(name, value)| answer(&dialect, name) != *value)
                    .map(|(name, value)| format!("{name} is {value}")),
            };
        if let Some(difference) = difference {
            differences.entry(difference).or_default().push(line.as_str());
        }
    }
    case::assert_none(differences);
}
