//! Generated files, and their staleness check.

use std::{env, fs};

use crate::support;

/// The first line of each generated file, after its comment marker.
pub const NOTICE: &str = "Recorded from Clang 22 by `tests/tables`. Do not edit.";

/// Fails unless the file at `path` contains `expected`. With `FLOATTY_RECORD` set, writes it first.
pub fn assert_current(path: &str, expected: &str) {
    let file = support::repository(path);
    if env::var_os("FLOATTY_RECORD").is_some() {
        fs::write(&file, expected).unwrap();
    }
    let actual = fs::read_to_string(&file).unwrap_or_else(|error| panic!("{path}: {error}"));
    let equal_count = actual.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    assert!(
        actual == expected,
        "{path}:{} is stale; set FLOATTY_RECORD=1 to rewrite it\n file: {:?}\nClang: {:?}",
        equal_count + 1,
        actual.lines().nth(equal_count),
        expected.lines().nth(equal_count),
    );
}
