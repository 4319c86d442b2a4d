//! The generated Rust source of the tables.

use std::fmt::Debug;

use crate::generated::{self, NOTICE};

pub fn join_words(words: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(words).join(" ")
}

/// A static slice of pairs of strings.
pub fn format_static(name: &str, rows: impl Iterator<Item = (impl Debug, impl Debug)>) -> String {
    format_typed_static(name, "(&str, &str)", rows.map(|row| format!("{row:?}")))
}

pub fn format_typed_static(
    name: &str,
    row_type: &str,
    rows: impl Iterator<Item = String>,
) -> String {
    let rows = String::from_iter(rows.map(|row| format!("    {row},\n")));
    format!("\n#[rustfmt::skip]\npub static {name}: &[{row_type}] = &[\n{rows}];\n")
}

pub fn assert_source_current(path: &str, items: &str) {
    generated::assert_current(path, &format!("// {NOTICE}\n{items}"));
}
