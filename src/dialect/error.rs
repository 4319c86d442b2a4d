//! The errors and warnings of building a dialect.

use alloc::string::String;

use crate::target::TargetError;

/// Why a dialect cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DialectError {
    /// A flag names a bad target, or the target does not suit the language.
    #[error(transparent)]
    Target(#[from] TargetError),
    /// A flag has a value that the compiler does not know.
    #[error("`{flag}` has an unknown value; {expected}")]
    Value {
        /// The flag, with its value.
        flag: String,
        /// What the value can be.
        expected: &'static str,
    },
    /// The compiler rejects a flag on this target or beside another flag.
    #[error("`{flag}` {reason}")]
    Rejected {
        /// The flag, with its value.
        flag: String,
        /// Why, as the rest of a sentence.
        reason: &'static str,
    },
}

impl DialectError {
    pub(super) fn unknown_value(name: &str, value: &str, expected: &'static str) -> Self {
        Self::Value { flag: [name, value].concat(), expected }
    }

    pub(super) fn rejected(flag: &str, reason: &'static str) -> Self {
        Self::Rejected { flag: flag.into(), reason }
    }
}

/// Something that was not understood, and may affect the results.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A `-march`, `-mcpu` or `-mfpu` flag, given with its value, names nothing that is known.
    #[error("`{0}` is not known for this target, and is ignored")]
    UnknownProcessor(String),
}
