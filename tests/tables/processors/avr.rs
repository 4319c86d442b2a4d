//! The macros of AVR's devices and families.

use std::collections::BTreeSet;

use super::query::{self, Answer, get_macro_name};
use super::rust_source::{assert_source_current, format_typed_static, join_words};

#[test]
#[ignore = "needs Clang 22"]
fn devices() {
    let answers = query::list_processors("--target=avr").into_iter().filter_map(|name| {
        let answer = Answer::query(&format!("--target=avr -mmcu={name}"))?;
        Some((name, answer.list_definitions()))
    });
    let answers = Vec::from_iter(answers);
    let common = answers.iter().map(|row| row.1.clone()).reduce(|a, b| &a & &b).unwrap();
    let mut macro_sets = Vec::new();
    let devices = Vec::from_iter(answers.iter().map(|(name, definitions)| {
        let (own, shared): (BTreeSet<_>, _) = (definitions - &common)
            .into_iter()
            .partition(|d| get_macro_name(d).eq_ignore_ascii_case(&format!("__AVR_{name}__")));
        let shared = join_words(shared);
        let index = macro_sets.iter().position(|set| *set == shared).unwrap_or(macro_sets.len());
        macro_sets.extend((index == macro_sets.len()).then_some(shared));
        format!("({name:?}, {:?}, {index})", join_words(own))
    }));
    let items = format_typed_static("DEVICES", "(&str, &str, usize)", devices.into_iter())
        + &format_typed_static(
            "MACRO_SETS",
            "&str",
            macro_sets.iter().map(|set| format!("{set:?}")),
        );
    assert_source_current("src/c/predefined/tables/avr.rs", &items);
}
