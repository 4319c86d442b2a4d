//! Preprocessor errors, and the limits on input.

use std::fmt;

use crate::source::Location;

/// Something that a compiler's preprocessor would reject, or that this one cannot follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PreprocessorError {
    /// The location of the error.
    pub location: Location,
    /// The kind of error.
    pub kind: PreprocessorErrorKind,
}

/// The kind of a [`PreprocessorError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PreprocessorErrorKind {
    /// No search directory contains the header.
    #[error("header `{0}` not found")]
    MissingHeader(String),
    /// The header exists, but is not readable as source text.
    #[error("header `{name}` cannot be read: {reason}")]
    UnreadableHeader {
        /// The name in the directive.
        name: String,
        /// The reason for the failure.
        reason: String,
    },
    /// An `#error` directive, with its text.
    #[error("#error {0}")]
    Error(String),
    /// A directive that C does not have.
    #[error("unknown preprocessing directive")]
    UnknownDirective,
    /// A directive or operator is missing the described operand or token.
    #[error("expected {0}")]
    Expected(&'static str),
    /// `#else`, `#elif` or `#endif` where no `#if` is open to it.
    #[error("conditional directive without a matching `#if`")]
    NoOpenConditional,
    /// An `#if` that its file does not close.
    #[error("unterminated conditional, expected `#endif`")]
    UnterminatedConditional,
    /// A comment that its file does not close.
    #[error("unterminated comment, expected `*/`")]
    UnterminatedComment,
    /// A call of the named macro is missing its `)`.
    #[error("unterminated call of macro `{0}`, expected `)`")]
    UnterminatedCall(String),
    /// A macro was given too many or too few arguments.
    #[error("macro `{name}` expects {expected} argument(s), found {found}")]
    ArgumentCount {
        /// The macro's name.
        name: String,
        /// How many parameters it has.
        expected: usize,
        /// How many arguments it was given.
        found: usize,
    },
    /// `##` made this text, which is not one token.
    #[error("pasting forms `{0}`, an invalid preprocessing token")]
    InvalidPaste(String),
    /// `#if` divides by zero.
    #[error("division by zero in `#if`")]
    DivisionByZero,
    /// `#pragma clang fp eval_method`, which changes the types of what follows.
    #[error("the code after this pragma is not checked; pass `-ffp-eval-method` instead")]
    EvalMethod,
    /// A limit was exceeded, which ends the translation unit.
    #[error("exceeded the limit of {0}")]
    Limit(Limit),
}

/// The intrinsic headers whose types the built-in front end does not model.
const UNMODELED_HEADERS: [&str; 8] = [
    "arm_sve.h",
    "arm_sme.h",
    "arm_neon_sve_bridge.h",
    "riscv_vector.h",
    "vecintrin.h",
    "hexagon_types.h",
    "hexagon_protos.h",
    "hvx_hexagon_protos.h",
];

impl PreprocessorErrorKind {
    /// How to get the code checked, if an option does that.
    pub fn help(&self) -> Option<&'static str> {
        matches!(self, Self::MissingHeader(name) if UNMODELED_HEADERS.contains(&name.as_str()))
            .then_some("pass `--frontend clang` to check code that uses this header")
    }
}

/// A bound on input, far above what real code needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Headers open at once.
    IncludeDepth,
    /// `#if` groups open at once.
    ConditionalDepth,
    /// Macro calls inside one another's arguments.
    ArgumentDepth,
    /// Parentheses and prefix operators inside one another in `#if`.
    ExpressionDepth,
    /// Tokens handled for one outermost use of a macro, or one `#embed`.
    ExpansionSize,
    /// Tokens that all of a translation unit's macros and headers add to it.
    UnitSize,
    /// Distinct combinations of `#pragma` settings.
    PragmaStates,
}

impl Limit {
    /// The most that is allowed.
    pub const fn value(self) -> usize {
        match self {
            Self::IncludeDepth => 200,
            Self::ConditionalDepth => 10_000,
            Self::ArgumentDepth | Self::ExpressionDepth => 1_000,
            Self::ExpansionSize => 16_000_000,
            Self::UnitSize => 64_000_000,
            Self::PragmaStates => u16::MAX as usize,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = match self {
            Self::IncludeDepth => "levels of `#include` depth; is there an include cycle?",
            Self::ConditionalDepth => "levels of `#if` nesting",
            Self::ArgumentDepth => "levels of nesting in macro arguments",
            Self::ExpressionDepth => "levels of nesting in an `#if` expression",
            Self::ExpansionSize => "tokens in one macro expansion or `#embed`",
            Self::UnitSize => "tokens from macro expansion and `#include` in one file",
            Self::PragmaStates => "distinct `#pragma` settings",
        };
        write!(f, "{} {unit}", self.value())
    }
}
