//! Arithmetic on Rust types, whose format is known at compile time.

use core::fmt::{Debug, Display, LowerExp};
use core::ops::Neg;

use half::{bf16, f16};
use num_traits::NumAssign;

use super::arithmetic::operators::{FusedMulAdd, Product, Quotient, Remainder, SquareRoot, Sum};
use super::arithmetic::{apply, round_to_integral};
use super::{Fp128, Number, PpcFp128, Round, Rounded, Value, X86Fp80};
use crate::format::Format;

/// The type of one of the seven formats: `f16`, `bf16`, `f32`, `f64`, [`X86Fp80`], [`Fp128`] or
/// [`PpcFp128`].
///
/// Each method gives the bits and flags of the [`Value`] method that it names. For the other
/// operations, convert with `into` and [`from_value`](Self::from_value).
///
/// ```
/// use floatty::value::{Float, Fp128, Round, f16};
///
/// /// A lower and an upper bound of the square root.
/// fn enclose_sqrt<F: Float>(square: F) -> [F; 2] {
///     [Round::Down, Round::Up].map(|round| square.sqrt_rounded(round).value)
/// }
///
/// assert_eq!(enclose_sqrt(f16::from(2u8)).map(f16::to_bits), [0x3da8, 0x3da9]);
/// assert_eq!(enclose_sqrt(Fp128::from(9)), [Fp128::from(3); 2]);
/// ```
pub trait Float:
    Number + Into<Value> + NumAssign + Neg<Output = Self> + PartialOrd + Debug + Display + LowerExp
{
    /// The type's format.
    const FLOAT_FORMAT: Format;

    /// The number with the encoding of `value`, if `value` has this type's format.
    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        (value.format() == Self::FLOAT_FORMAT).then(|| Self::from_value_bits(value))
    }

    /// [`Value::add`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_rounded(self, other: Self, round: Round) -> Rounded<Self> {
        apply::<Sum<false>, _, 2>([self, other], round)
    }

    /// [`Value::sub`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub_rounded(self, other: Self, round: Round) -> Rounded<Self> {
        apply::<Sum<true>, _, 2>([self, other], round)
    }

    /// [`Value::mul`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul_rounded(self, other: Self, round: Round) -> Rounded<Self> {
        apply::<Product, _, 2>([self, other], round)
    }

    /// [`Value::div`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn div_rounded(self, other: Self, round: Round) -> Rounded<Self> {
        apply::<Quotient, _, 2>([self, other], round)
    }

    /// [`Value::mul_add`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul_add_rounded(self, factor: Self, addend: Self, round: Round) -> Rounded<Self> {
        apply::<FusedMulAdd, _, 3>([self, factor, addend], round)
    }

    /// [`Value::sqrt`].
    #[inline]
    fn sqrt_rounded(self, round: Round) -> Rounded<Self> {
        apply::<SquareRoot, _, 1>([self], round)
    }

    /// [`Value::remainder`].
    #[inline]
    fn remainder(self, divisor: Self) -> Rounded<Self> {
        apply::<Remainder<true>, _, 2>([self, divisor], Round::NearestEven)
    }

    /// [`Value::fmod`].
    #[inline]
    fn fmod(self, divisor: Self) -> Rounded<Self> {
        apply::<Remainder<false>, _, 2>([self, divisor], Round::NearestEven)
    }

    /// [`Value::round_to_integral`].
    #[inline]
    fn round_to_integral(self, round: Round) -> Rounded<Self> {
        round_to_integral(self, round)
    }
}

macro_rules! floats {
    ($($type:ty: $format:ident),*) => {$(
        impl Float for $type {
            const FLOAT_FORMAT: Format = Format::$format;
        }

        impl From<$type> for Value {
            #[inline]
            fn from(number: $type) -> Self {
                Self::from_masked_bits(Format::$format, number.to_bits().into())
            }
        }
    )*};
}

floats!(f16: Half, bf16: BFloat, f32: Float, f64: Double, X86Fp80: X86Fp80, Fp128: Fp128, PpcFp128: PpcFp128);
