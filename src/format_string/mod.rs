//! Checking `printf` and `scanf` formats against the types of their arguments.
//!
//! The results are those of the dialect's compiler under `-Wformat`; `spec/format-strings.md`
//! has the rules. A correct call allocates nothing.
//!
//! ```
//! use floatty::dialect::Dialect;
//! use floatty::format_string::{Argument, Kind};
//! use floatty::types::{Integer, Real};
//!
//! let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
//! assert!(c.printf("%d: %f", &[Integer::Short.into(), Real::Float.into()]).is_empty());
//!
//! let problems = c.scanf("x = %8f", &[Argument::parse(&c, "double *")?]);
//! assert_eq!(problems[0].span, 4..7);
//! assert_eq!(problems[0].fix.as_deref(), Some("%8lf"));
//!
//! // No directive takes a `_Float16`, which is not promoted.
//! let problems = c.printf("%f", &[Real::Float16.into()]);
//! let Kind::Mismatch { cast, .. } = problems[0].kind else { unreachable!() };
//! assert_eq!(cast, Some(Real::Double.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod argument;
mod check;
mod directive;
mod expected;
mod fix;
mod parse;
mod problem;
mod rules;
mod type_name;

use alloc::vec::Vec;

pub use argument::{Alias, Argument, Base, Decimal, Form};
pub(crate) use check::FormatCheckResult;
use directive::{Conversion, Directive, Length};
pub use problem::{FormatProblem, Kind};
use rules::Rules;
pub use type_name::TypeNameError;

use crate::dialect::Dialect;
use crate::types::Real;

/// The grammar that a function's format follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Family {
    /// `printf` and related functions.
    Printf,
    /// `scanf` and related functions.
    Scanf,
    /// `quadmath_snprintf`: printf's, with `Q` for `__float128`.
    Quadmath,
    /// The `printf` of FreeBSD's kernel and `cmn_err`: printf's, with `%b`, `%D`, `%r` and `%y`.
    Kernel,
    /// `strfmon`.
    Monetary,
}

/// A function that takes a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub struct Function {
    /// The grammar of its format.
    pub family: Family,
    /// Whether the format is a wide string, as for `wprintf`. Pass such a format with one byte
    /// for each character; those outside ASCII can be any byte from 0xc0 up.
    pub is_wide: bool,
    /// Whether it is declared as `gnu_printf` or `gnu_scanf`. On Windows, GCC checks any other
    /// function against the grammar of `msvcrt.dll`.
    pub is_gnu: bool,
}

impl From<Family> for Function {
    fn from(family: Family) -> Self {
        Self { family, is_wide: false, is_gnu: false }
    }
}

/// The arguments that follow a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arguments<'list, 'a> {
    /// They are written in the call.
    Listed(&'list [Argument<'a>]),
    /// They are in a `va_list`, so only the format can be checked.
    VaList,
}

impl Dialect {
    /// The problems of a call of `printf`, in the order of the format.
    pub fn printf<'a>(
        &self,
        format: impl AsRef<[u8]>,
        arguments: &[Argument<'a>],
    ) -> Vec<FormatProblem<'a>> {
        self.format_call(Family::Printf.into(), format.as_ref(), Arguments::Listed(arguments))
    }

    /// The problems of a call of `scanf`, in the order of the format.
    pub fn scanf<'a>(
        &self,
        format: impl AsRef<[u8]>,
        arguments: &[Argument<'a>],
    ) -> Vec<FormatProblem<'a>> {
        self.format_call(Family::Scanf.into(), format.as_ref(), Arguments::Listed(arguments))
    }

    /// The problems of a call of any function that takes a format.
    pub fn format_call<'a>(
        &self,
        function: Function,
        format: &[u8],
        arguments: Arguments<'_, 'a>,
    ) -> Vec<FormatProblem<'a>> {
        self.check_format(function, format, arguments, false).problems
    }

    pub(crate) fn check_format<'a>(
        &self,
        function: Function,
        format: &[u8],
        arguments: Arguments<'_, 'a>,
        respells: bool,
    ) -> FormatCheckResult<'a> {
        check::check(&Rules::new(self, function), format, arguments, respells)
    }

    /// The `L` directives that the C library will misread, because a flag such as
    /// `-mlong-double-64` has changed `long double`. No compiler reports them.
    pub fn check_long_double_abi(
        &self,
        function: Function,
        format: &[u8],
    ) -> Vec<FormatProblem<'static>> {
        let (program, library) =
            (self.format(Real::LongDouble), self.options().library_long_double);
        if program == library {
            return Vec::new();
        }
        let kind = Kind::LibraryLongDouble { program, library };
        self.report_real_directives(function, format, kind, |directive| {
            directive.length == Length::LongDouble && directive.takes_argument()
        })
    }

    /// The floating directives, if the flags link a C library that omits them. No compiler reports
    /// them.
    pub fn check_float_support(
        &self,
        function: Function,
        format: &[u8],
    ) -> Vec<FormatProblem<'static>> {
        let missing = match function.family {
            Family::Printf => self.options().missing_printf_floats,
            Family::Scanf => self.options().missing_scanf_floats,
            _ => None,
        };
        missing.map_or_else(Vec::new, |missing| {
            self.report_real_directives(
                function,
                format,
                Kind::MissingFloatSupport(missing),
                |_| true,
            )
        })
    }

    /// A problem of `kind` for each floating directive that `is_affected`.
    fn report_real_directives(
        &self,
        function: Function,
        format: &[u8],
        kind: Kind<'static>,
        is_affected: fn(&Directive) -> bool,
    ) -> Vec<FormatProblem<'static>> {
        parse::Parser::new(&Rules::new(self, function), format)
            .map_while(Result::ok)
            .filter(|directive| directive.conversion == Conversion::Real && is_affected(directive))
            .map(|directive| FormatProblem {
                kind,
                span: directive.span(),
                caret: directive.length_offset,
                argument: None,
                fix: None,
            })
            .collect()
    }
}
