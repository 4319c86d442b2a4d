//! The rules for conversion bugs. In each file of `conversion_bugs/`, exactly the lines that end in
//! `// reported` have a finding of the rule that names the file.

use std::collections::BTreeSet;
use std::fs;

use crate::project::Project;
use crate::support::repository;

#[test]
#[ignore = "needs libclang"]
fn exactly_the_marked_lines_are_reported() {
    let mut differences = Vec::new();
    for entry in fs::read_dir(repository("tests/clang/conversion_bugs")).unwrap() {
        let path = entry.unwrap().path();
        let (rule, text) =
            (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let flag = if rule == "fast-math-nan" { "-ffast-math" } else { "-O2" };
        let found = Project::new(&[("a.cpp", &text)])
            .json(&format!("--select {rule} -- -std=c++20 {flag}"));
        let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("// reported"));
        let expected =
            BTreeSet::from_iter(marked.map(|(number, _)| format!("a.cpp:{number} {rule}")));
        assert!(!expected.is_empty(), "{rule}");
        differences.extend(
            expected.symmetric_difference(&BTreeSet::from_iter(found.locations())).cloned(),
        );
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
