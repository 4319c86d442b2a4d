//! Source that a front end could not read or type.

use crate::promote::Rule;
use crate::source::Location;

/// A piece of source that could not be read or typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Problem {
    /// Where it was noticed.
    pub location: Location,
    /// What kind of problem it is.
    pub kind: ProblemKind,
    /// The rule of the model that rejects the code, if one does.
    pub rule: Option<Rule>,
    /// The human-readable message.
    pub message: String,
    /// How to get the code checked, if an option does that.
    pub help: Option<&'static str>,
}

impl Problem {
    /// A problem of kind [`ProblemKind::Unreadable`].
    pub fn unreadable(location: Location, message: impl ToString) -> Self {
        Self {
            location,
            kind: ProblemKind::Unreadable,
            rule: None,
            message: message.to_string(),
            help: None,
        }
    }
}

/// The kinds of [`Problem`] that a client may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The code is wrong, or a limit was exceeded.
    Unreadable,
    /// No search directory contains an included header.
    MissingHeader,
    /// The code names a floating type that the dialect does not support.
    MissingType,
    /// A built-in function was given a floating type that it does not take.
    BuiltinArgument,
}
