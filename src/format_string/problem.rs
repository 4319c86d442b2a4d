//! What can be wrong with a call.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;
use core::ops::Range;

use super::Argument;
use crate::dialect::MissingFloatFormats;
use crate::format::Format;
use crate::types::Type;

/// One problem of a call. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FormatProblem<'a> {
    /// What is wrong.
    pub kind: Kind<'a>,
    /// The bytes of the directive; the whole format for a problem of the whole call.
    pub span: Range<usize>,
    /// The byte of the format at which Clang points, unless it points at the argument.
    pub caret: usize,
    /// The argument concerned, counted from 0 after the format.
    pub argument: Option<usize>,
    /// A directive to write in place of `span`, which fixes every problem but one of position.
    pub fix: Option<String>,
}

impl FormatProblem<'_> {
    /// Whether a report should point at the argument, and not at `caret`.
    pub fn points_at_argument(&self) -> bool {
        match self.kind {
            // The caret of a mismatched `*` is on the star.
            Kind::Mismatch { .. } => self.caret == self.span.start,
            kind => matches!(kind, Kind::TruthAsCharacter | Kind::UnusedArgument),
        }
    }

    /// The text of the invalid directive in `format`, unless the problem concerns the whole call.
    pub fn directive<'f>(&self, format: &'f [u8]) -> Option<Cow<'f, str>> {
        let concerns_whole_call =
            matches!(self.kind, Kind::UnusedArgument | Kind::Empty | Kind::EmbeddedNul);
        format.get(self.span.clone()).filter(|_| !concerns_whole_call).map(String::from_utf8_lossy)
    }
}

/// The kinds of [`FormatProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// The directive, or a `*` in it, does not take the argument's type.
    Mismatch {
        /// The type that the directive names.
        expected: Argument<'static>,
        /// The argument as it was given.
        found: Argument<'a>,
        /// Where no directive takes the argument, the type to cast it to.
        cast: Option<Type>,
    },
    /// `%c` is given a truth value.
    TruthAsCharacter,
    /// The directive, or a `*` in it, has no argument.
    MissingArgument,
    /// No directive takes the argument.
    UnusedArgument,
    /// The format ends inside a directive.
    Unfinished,
    /// A scan set has no closing bracket.
    UnclosedSet,
    /// The byte is not a conversion here.
    UnknownConversion(u8),
    /// The conversion does not take this length modifier.
    BadLength,
    /// The conversion does not take this flag.
    BadFlag(char),
    /// Another flag, or the precision, overrides this flag.
    IgnoredFlag(char),
    /// The flag is written twice.
    RepeatedFlag(char),
    /// The conversion takes no width.
    BadWidth,
    /// The conversion takes no precision.
    BadPrecision,
    /// A width of 0 in scanf.
    ZeroWidth,
    /// A position of 0, or on a directive that takes no argument.
    BadPosition,
    /// Some arguments are taken by position and some in order.
    MixedPositions,
    /// scanf stores twice through one argument.
    RepeatedPosition,
    /// An annotation of Apple's `os_log`, or a flag of Objective-C.
    Annotation,
    /// The target's C library rejects `%n`.
    ForbiddenCount,
    /// The format contains a NUL, which ends it early.
    EmbeddedNul,
    /// The format is empty.
    Empty,
    /// `quadmath_snprintf` is given anything but one directive of the form `%Qg`.
    NotOneQuadDirective,
    /// A flag has given `long double` another format than the C library uses for `L`.
    LibraryLongDouble {
        /// The format of `long double` in this program.
        program: Format,
        /// The format that the library reads and writes.
        library: Format,
    },
    /// The C library, as it is linked, has no floating directives.
    MissingFloatSupport(MissingFloatFormats),
}

impl Kind<'_> {
    /// The stable name of this kind, as in the JSON output.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Mismatch { .. } => "mismatch",
            Self::TruthAsCharacter => "truth-as-character",
            Self::MissingArgument => "missing-argument",
            Self::UnusedArgument => "unused-argument",
            Self::Unfinished => "unfinished",
            Self::UnclosedSet => "unclosed-set",
            Self::UnknownConversion(_) => "unknown-conversion",
            Self::BadLength => "bad-length",
            Self::BadFlag(_) => "bad-flag",
            Self::IgnoredFlag(_) => "ignored-flag",
            Self::RepeatedFlag(_) => "repeated-flag",
            Self::BadWidth => "bad-width",
            Self::BadPrecision => "bad-precision",
            Self::ZeroWidth => "zero-width",
            Self::BadPosition => "bad-position",
            Self::MixedPositions => "mixed-positions",
            Self::RepeatedPosition => "repeated-position",
            Self::Annotation => "annotation",
            Self::ForbiddenCount => "forbidden-count",
            Self::EmbeddedNul => "embedded-nul",
            Self::Empty => "empty",
            Self::NotOneQuadDirective => "not-one-quad-directive",
            Self::LibraryLongDouble { .. } => "library-long-double",
            Self::MissingFloatSupport(_) => "missing-float-support",
        }
    }
}

impl fmt::Display for Kind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mismatch { expected, found, .. } => {
                return write!(f, "the format expects `{expected}`, but the argument is `{found}`");
            }
            Self::UnknownConversion(byte @ b' '..=b'~') => {
                return write!(f, "`{}` is not a conversion here", char::from(*byte));
            }
            Self::UnknownConversion(byte) => {
                return write!(f, "`{}` is not a conversion here", byte.escape_ascii());
            }
            Self::BadFlag(flag) => return write!(f, "this conversion takes no `{flag}` flag"),
            Self::IgnoredFlag(flag) => {
                return write!(f, "the rest of the directive overrides the `{flag}` flag");
            }
            Self::RepeatedFlag(flag) => return write!(f, "the `{flag}` flag is repeated"),
            Self::LibraryLongDouble { program, library } => {
                return write!(
                    f,
                    "the C library takes `long double` to be {library}, but here it is {program}"
                );
            }
            Self::MissingFloatSupport(MissingFloatFormats { library, flags }) => {
                return write!(
                    f,
                    "{library} omits floating directives unless linked with `{flags}`"
                );
            }
            Self::TruthAsCharacter => "a truth value is printed as a character",
            Self::MissingArgument => "no argument is given for this directive",
            Self::UnusedArgument => "no directive takes this argument",
            Self::Unfinished => "the format ends inside a directive",
            Self::UnclosedSet => "the scan set has no closing `]`",
            Self::BadLength => "this conversion does not take this length modifier",
            Self::BadWidth => "this conversion takes no width",
            Self::BadPrecision => "this conversion takes no precision",
            Self::ZeroWidth => "a width of 0 reads nothing",
            Self::BadPosition => "the position names no argument that the directive can take",
            Self::MixedPositions => "arguments are taken both by position and in order",
            Self::RepeatedPosition => "two directives store through one argument",
            Self::Annotation => "this annotation is for `os_log` or Objective-C only",
            Self::ForbiddenCount => "the target's C library rejects `%n`",
            Self::EmbeddedNul => "a NUL ends the format early",
            Self::Empty => "the format is empty",
            Self::NotOneQuadDirective => "the format must be one `Q` directive and nothing else",
        })
    }
}

impl fmt::Display for FormatProblem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}
