//! The library functions that rules know.

mod format;
pub(crate) mod math;
pub(crate) mod signature;

pub use format::{FormatLibraryFunction, FormatProvider};
pub use math::MathFunction;

use crate::types::Integer;

/// A function of the C library, or a builtin that implements one of its macros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LibraryFunction {
    /// A function of `math.h` or `complex.h`.
    Math(MathFunction),
    /// A builtin behind a comparison or classification macro.
    Test(FloatTest),
    /// A function that takes a format string.
    Format(FormatLibraryFunction),
    /// `abs`, `labs`, `llabs` or `imaxabs`, with the type that it takes.
    IntegerAbs(Integer),
    /// `gettext`, `dgettext` or `dcgettext`, with the index of the message among the arguments.
    Gettext(u8),
    /// A member of C++'s `std::numeric_limits`.
    Limit(NumericLimit),
    /// `std::min`, `std::max` or `std::clamp` without a comparator.
    Select(Selection),
}

/// A member function of `std::numeric_limits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after its function")]
pub enum NumericLimit {
    Min,
    Max,
    Lowest,
    Infinity,
    /// `quiet_NaN` or `signaling_NaN`.
    Nan,
}

/// A function of `<algorithm>` that returns one of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after its function")]
pub enum Selection {
    Min,
    Max,
    Clamp,
}

/// A comparison or classification macro of `math.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after its macro")]
pub enum FloatTest {
    IsGreater,
    IsGreaterEqual,
    IsLess,
    IsLessEqual,
    IsLessGreater,
    IsUnordered,
    IsNan,
    IsInf,
    IsFinite,
    IsNormal,
    /// `isinf`, in the form that returns the sign.
    IsInfSign,
    FpClassify,
}

impl LibraryFunction {
    /// The library function that has `name` in C.
    pub fn from_name(name: &str) -> Option<Self> {
        let test = match name.strip_prefix("__builtin_") {
            Some("isgreater") => FloatTest::IsGreater,
            Some("isgreaterequal") => FloatTest::IsGreaterEqual,
            Some("isless") => FloatTest::IsLess,
            Some("islessequal") => FloatTest::IsLessEqual,
            Some("islessgreater") => FloatTest::IsLessGreater,
            Some("isunordered") => FloatTest::IsUnordered,
            Some("isnormal") => FloatTest::IsNormal,
            Some("isinf_sign") => FloatTest::IsInfSign,
            Some("fpclassify") => FloatTest::FpClassify,
            _ if matches!(name, "finite" | "__builtin_finite") => FloatTest::IsFinite,
            _ if let Some(function) = Self::from_plain_name(name) => return Some(function),
            _ => {
                let format = || FormatLibraryFunction::from_name(name).map(Self::Format);
                return MathFunction::from_name(name).map(Self::Math).or_else(format);
            }
        };
        Some(Self::Test(test))
    }

    /// The functions that exist both with and without `__builtin_`.
    fn from_plain_name(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("__builtin_").unwrap_or(name) {
            "isnan" | "isnanf" | "isnanl" => Self::Test(FloatTest::IsNan),
            "isinf" | "isinff" | "isinfl" => Self::Test(FloatTest::IsInf),
            "isfinite" | "finite" | "finitef" | "finitel" => Self::Test(FloatTest::IsFinite),
            "abs" => Self::IntegerAbs(Integer::Int),
            "labs" => Self::IntegerAbs(Integer::Long),
            "llabs" | "imaxabs" => Self::IntegerAbs(Integer::LongLong),
            "gettext" => Self::Gettext(0),
            "dgettext" | "dcgettext" => Self::Gettext(1),
            _ => return None,
        })
    }
}
