//! Suppression comments in C++.

use std::collections::BTreeSet;

use crate::project::Project;

#[test]
#[ignore = "needs libclang"]
fn each_scope_ends_where_its_cxx_construct_does() {
    let text = include_str!("cases/suppression.cpp");
    let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("// reported"));
    let mut expected =
        BTreeSet::from_iter(marked.map(|(number, _)| format!("a.cpp:{number} double-promotion")));
    expected.insert(format!("a.cpp:{} unused-suppression", text.lines().count()));
    let found =
        Project::new(&[("a.cpp", text)]).json("--select double-promotion,unused-suppression");
    assert_eq!(BTreeSet::from_iter(found.locations()), expected);
}
