//! The functions of `math.h` and `complex.h`, each of which comes in several precisions.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::signature::Slot::{Any, ComplexPrecision as Z, Precision as T, Void};
use super::signature::{Family, Fold, INT, Index, LONG, LONG_LONG, Slot, index};
use crate::types::Real;
use crate::value::{MathOp, Round};

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    Family::new(T, &[T], "acos asin atan cos sin tan acosh asinh atanh cosh sinh tanh \
        acospi asinpi atanpi cospi sinpi tanpi exp exp2 exp10 expm1 exp2m1 exp10m1 \
        log log2 log10 log1p logp1 log2p1 log10p1 logb cbrt rsqrt erf erfc lgamma tgamma \
        nextup nextdown j0 j1 y0 y1"),
    Family::new(T, &[T], "sqrt").with_fold(Fold::Math(MathOp::Sqrt)),
    Family::new(T, &[T], "ceil").with_fold(Fold::Math(MathOp::Integral(Round::Up))),
    Family::new(T, &[T], "floor").with_fold(Fold::Math(MathOp::Integral(Round::Down))),
    Family::new(T, &[T], "trunc").with_fold(Fold::Math(MathOp::Integral(Round::Zero))),
    Family::new(T, &[T], "round").with_fold(Fold::Math(MathOp::Integral(Round::NearestAway))),
    Family::new(T, &[T], "roundeven").with_fold(Fold::Math(MathOp::Integral(Round::NearestEven))),
    Family::new(T, &[T], "nearbyint rint").with_fold(Fold::Math(MathOp::DynamicIntegral)),
    Family::new(T, &[T, T], "fmod").with_fold(Fold::Math(MathOp::Fmod)),
    Family::new(T, &[T, T], "remainder").with_fold(Fold::Math(MathOp::Remainder)),
    Family::new(T, &[T], "fabs").with_fold(Fold::Abs),
    Family::new(T, &[T, T], "atan2 atan2pi hypot pow powr nextafter fdim \
        fmaximum fminimum fmaximum_mag fminimum_mag fmaximum_mag_num fminimum_mag_num"),
    Family::new(T, &[T, T], "fmax fmaximum_num").with_fold(Fold::Extreme(Ordering::Greater)),
    Family::new(T, &[T, T], "fmin fminimum_num").with_fold(Fold::Extreme(Ordering::Less)),
    Family::new(T, &[T, T], "copysign").with_fold(Fold::CopySign),
    Family::new(T, &[T, T, T], "fma").with_fold(Fold::Math(MathOp::MulAdd)),
    Family::new(T, &[T, Any], "frexp modf"),
    Family::new(T, &[T, T, Any], "remquo"),
    Family::new(T, &[T, INT], "ldexp scalbn").with_fold(Fold::Math(MathOp::Scale)),
    Family::new(T, &[INT, T], "jn yn"),
    Family::new(T, &[T, LONG], "scalbln").with_fold(Fold::Math(MathOp::Scale)),
    Family::new(T, &[T, LONG_LONG], "pown rootn compoundn"),
    Family::new(T, &[T, Slot::Real(Real::LongDouble)], "nexttoward"),
    Family::new(T, &[Any], "nan").with_fold(Fold::Nan),
    Family::new(INT, &[T], "ilogb").with_fold(Fold::Math(MathOp::Exponent)),
    Family::new(LONG, &[T], "lrint lround llogb"),
    Family::new(LONG_LONG, &[T], "llrint llround"),
    Family::new(Void, &[T, Any, Any], "sincos"),
    Family::new(Z, &[Z], "cacos casin catan ccos csin ctan cacosh casinh catanh ccosh csinh ctanh \
        cexp clog csqrt conj cproj"),
    Family::new(Z, &[Z, Z], "cpow"),
    Family::new(T, &[Z], "cabs carg creal cimag"),
];

const SUFFIXES: [(&str, Real); 10] = [
    ("", Real::Double),
    ("f", Real::Float),
    ("l", Real::LongDouble),
    ("f16", Real::Float16),
    ("f32", Real::Float32),
    ("f64", Real::Float64),
    ("f128", Real::Float128),
    ("f32x", Real::Float32x),
    ("f64x", Real::Float64x),
    ("q", Real::GnuFloat128),
];

pub(crate) static LIBRARY: LazyLock<Index> = LazyLock::new(|| index(FAMILIES));

/// A function of `math.h` or `complex.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MathFunction {
    /// The name without a suffix, which is that of the `double` form.
    pub family: &'static str,
    /// The type that the suffix names.
    pub precision: Real,
}

impl MathFunction {
    /// The function that has this name, with or without `__builtin_`.
    ///
    /// ```
    /// use floatty::{ir::MathFunction, types::Real};
    ///
    /// let function = MathFunction::from_name("erff").unwrap();
    /// assert_eq!((function.family, function.precision), ("erf", Real::Float));
    /// ```
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.strip_prefix("__builtin_").unwrap_or(name);
        find_with_suffix(&LIBRARY, name).map(|(family, _, precision)| Self { family, precision })
    }
}

/// The entry of `index` for `name` without its suffix, and the type that the suffix names.
pub(crate) fn find_with_suffix(
    index: &Index,
    name: &str,
) -> Option<(&'static str, &'static Family, Real)> {
    SUFFIXES.iter().find_map(|&(suffix, precision)| {
        let (&stem, &family) = index.get_key_value(name.strip_suffix(suffix)?)?;
        Some((stem, family, precision))
    })
}
