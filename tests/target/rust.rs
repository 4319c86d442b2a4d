//! Every triple of `rustc --print target-list`, against what Clang says of its LLVM triple.

use std::collections::BTreeMap;
use std::process::Command;

use floatty::dialect::Compiler;

use crate::case::{self, Case, Facts};
use crate::{facts, probe, support};

const DATA_MODEL: [&str; 11] = [
    "__BYTE_ORDER__",
    "__CHAR_UNSIGNED__",
    "__DBL_MANT_DIG__",
    "__INT64_TYPE__",
    "__LDBL_MANT_DIG__",
    "__SIZEOF_INT__",
    "__SIZEOF_LONG_DOUBLE__",
    "__SIZEOF_LONG__",
    "__SIZEOF_POINTER__",
    "__SIZE_TYPE__",
    "__WCHAR_TYPE__",
];

fn lines() -> Vec<String> {
    let mut rustc = Command::new("rustc");
    rustc.env("RUSTC_BOOTSTRAP", "1").args(["-Zunstable-options", "--print=all-target-specs-json"]);
    let specs: BTreeMap<String, serde_json::Value> =
        serde_json::from_str(&support::run(&mut rustc, "").stdout).unwrap();
    let line = |(name, spec): (&String, &serde_json::Value)| {
        format!("{name} | --target={}", spec["llvm-target"].as_str().unwrap())
    };
    specs.iter().map(line).collect()
}

fn data_model(mut facts: Facts) -> Facts {
    facts.retain(|name, _| DATA_MODEL.contains(&name.as_str()));
    facts
}

#[test]
fn every_rust_triple_resolves_to_clangs_data_model() {
    let compiler = Compiler::Clang;
    let ask =
        |line: &str| probe::macros(Case { compiler, line }).map(data_model).unwrap_or_default();
    let recorded = case::recorded("rust", lines, ask);
    assert!(recorded.iter().filter(|case| !case.1.is_empty()).count() > 300);
    let mut differences = BTreeMap::<_, Vec<_>>::new();
    for (line, theirs) in &recorded {
        let dialect =
            Case { compiler, line }.dialect().unwrap_or_else(|error| panic!("{line}: {error}"));
        let ours = facts::collect_facts(&dialect);
        // Clang accepts AArch64's ILP32 environment, yet keeps the 64-bit data model.
        let is_comparable = !theirs.is_empty() && !line.contains("gnu_ilp32");
        for name in DATA_MODEL.into_iter().filter(|_| is_comparable) {
            if ours.get(name) != theirs.get(name) {
                let difference =
                    format!("{name} is {:?}, not {:?}", theirs.get(name), ours.get(name));
                differences.entry(difference).or_default().push(line.as_str());
            }
        }
    }
    case::assert_none(differences);
}
