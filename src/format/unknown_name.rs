//! The error of parsing an enumeration from its name.

use alloc::string::String;
use alloc::vec::Vec;

/// A name that no value of an enumeration has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{name}`; expected one of {}", .expected.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    expected: Vec<&'static str>,
}

impl UnknownName {
    /// The one of `values` that is called `name`. `kind` describes them in the error.
    pub(crate) fn find<T: Copy>(
        kind: &'static str,
        name: &str,
        values: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let values = values.iter().copied();
        let error =
            || Self { kind, name: name.into(), expected: values.clone().map(name_of).collect() };
        values.clone().find(|&value| name_of(value) == name).ok_or_else(error)
    }
}
