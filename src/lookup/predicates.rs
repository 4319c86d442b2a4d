//! Two small questions about floating types: PowerPC's builtins, and messages to nil.

use crate::dialect::Dialect;
use crate::target::Os;
use crate::types::{Integer, Real, Type};

/// Why a PowerPC builtin rejects a call. These builtins convert nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PpcBuiltinError {
    /// `test_data_class` is not given exactly a value and a mask.
    #[error("expected 2 arguments, found {found}")]
    Count {
        /// The number of arguments.
        found: usize,
    },
    /// `max` or `min` is given nothing.
    #[error("expected at least 1 argument, found 0")]
    NoArguments,
    /// An argument of `max` or `min` is not of the builtin's own type.
    #[error("argument {} must be exactly `{expected}`, not `{found}`", .index + 1)]
    Argument {
        /// The argument's position, from 0.
        index: usize,
        /// The builtin's type.
        expected: Real,
        /// The argument's type.
        found: Type,
    },
    /// `test_data_class` cannot classify this type.
    #[error("argument 1 must be exactly `float`, `double` or `__float128`, not `{0}`")]
    Unclassifiable(Type),
    /// The mask of `test_data_class` is not an integer.
    #[error("argument 2 must be an integer constant from 0 to 127, not a `{0}`")]
    Mask(Type),
    /// `maxfe` and `minfe` do not exist on AIX.
    #[error("the builtin requires a 128-bit `long double`, which AIX does not support")]
    NoWideLongDouble,
}

impl Dialect {
    /// The type of a call of `__builtin_ppc_test_data_class` or `__builtin_ppc_{max,min}f{s,l,e}`.
    /// `None` for any other name, and off PowerPC.
    ///
    /// Only types are checked: the mask must also be a constant up to 127, and `test_data_class`
    /// needs POWER9 by the time that code is generated.
    pub fn ppc_builtin(
        &self,
        name: &str,
        arguments: &[Type],
    ) -> Option<Result<Type, PpcBuiltinError>> {
        let name = name.strip_prefix("__builtin_ppc_").filter(|_| self.arch().is_powerpc())?;
        Some(match name {
            "test_data_class" => check_test_data_class(arguments),
            "maxfs" | "minfs" => check_min_max(Real::Float, arguments),
            "maxfl" | "minfl" => check_min_max(Real::Double, arguments),
            "maxfe" | "minfe" if self.os() == Os::Aix => Err(PpcBuiltinError::NoWideLongDouble),
            "maxfe" | "minfe" => check_min_max(Real::LongDouble, arguments),
            _ => return None,
        })
    }

    /// Whether an Objective-C message to nil gives zero for a result of this type, as Clang's
    /// analyzer models it. Otherwise the result is garbage.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::types::Real;
    ///
    /// let double = Real::Double.into();
    /// assert!(Dialect::builder("armv7-apple-ios".parse()?).build()?.nil_returns_zero(double));
    /// assert!(!Dialect::builder("i686-linux-gnu".parse()?).build()?.nil_returns_zero(double));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nil_returns_zero(&self, result: Type) -> bool {
        let is_cleared =
            matches!(result.real(), Some(Real::Float | Real::Double | Real::LongDouble))
                || matches!(result.integer(), Some(Integer::LongLong | Integer::UnsignedLongLong));
        self.layout(result).size <= self.pointer_layout().size
            || is_cleared && self.clears_wide_results_of_nil()
    }
}

fn check_test_data_class(arguments: &[Type]) -> Result<Type, PpcBuiltinError> {
    let &[value, mask] = arguments else {
        return Err(PpcBuiltinError::Count { found: arguments.len() });
    };
    match (value.real(), mask.integer()) {
        (Some(Real::Float | Real::Double | Real::GnuFloat128), Some(_)) => Ok(Integer::Bool.into()),
        (Some(Real::Float | Real::Double | Real::GnuFloat128), None) => {
            Err(PpcBuiltinError::Mask(mask))
        }
        _ => Err(PpcBuiltinError::Unclassifiable(value)),
    }
}

fn check_min_max(expected: Real, arguments: &[Type]) -> Result<Type, PpcBuiltinError> {
    match arguments.iter().position(|&ty| ty != expected.into()) {
        None if arguments.is_empty() => Err(PpcBuiltinError::NoArguments),
        Some(index) => Err(PpcBuiltinError::Argument { index, expected, found: arguments[index] }),
        None => Ok(expected.into()),
    }
}
