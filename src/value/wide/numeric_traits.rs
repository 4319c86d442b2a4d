//! The `num-traits` traits of the wide types.
//!
//! `Float`, `Real` and `FloatCore` are absent: they need transcendental functions, or a significand
//! that fits a `u64`.

use core::cmp::Ordering;

use num_traits::float::TotalOrder;
use num_traits::{
    Bounded, ConstOne, ConstZero, FromPrimitive, Inv, MulAdd, MulAddAssign, Num, One, Signed, Zero,
};

use super::{Fp128, PpcFp128, X86Fp80};
use crate::value::{Number, ParseError, Round};

macro_rules! from_primitive {
    ($($method:ident: $source:ty),*) => {$(
        #[inline]
        fn $method(number: $source) -> Option<Self> {
            Some(number.convert(Round::NearestEven).value)
        }
    )*};
}

macro_rules! numeric_traits {
    ($($type:ty),*) => {$(
        impl Zero for $type {
            #[inline]
            fn zero() -> Self {
                Self::ZERO
            }

            #[inline]
            fn is_zero(&self) -> bool {
                *self == Self::ZERO
            }
        }

        impl ConstZero for $type {
            const ZERO: Self = Self::ZERO;
        }

        impl One for $type {
            #[inline]
            fn one() -> Self {
                Self::ONE
            }
        }

        impl ConstOne for $type {
            const ONE: Self = Self::ONE;
        }

        impl Bounded for $type {
            #[inline]
            fn min_value() -> Self {
                Self::MIN
            }

            #[inline]
            fn max_value() -> Self {
                Self::MAX
            }
        }

        impl Num for $type {
            type FromStrRadixErr = ParseError;

            /// Takes radix 10, or radix 16 without the `0x` prefix.
            #[inline]
            fn from_str_radix(text: &str, radix: u32) -> Result<Self, ParseError> {
                let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
                match radix {
                    10 => text.parse(),
                    16 => [sign, "0x", digits].concat().parse().map_err(|error| match error {
                        ParseError::LeftOver { offset } => ParseError::LeftOver { offset: offset - "0x".len() },
                        error => error,
                    }),
                    _ => Err(ParseError::UnsupportedRadix { radix }),
                }
            }
        }

        impl Signed for $type {
            #[inline]
            fn abs(&self) -> Self {
                Self::abs(*self)
            }

            #[inline]
            fn abs_sub(&self, other: &Self) -> Self {
                if self <= other { Self::ZERO } else { *self - *other }
            }

            #[inline]
            fn signum(&self) -> Self {
                if self.is_nan() { Self::NAN } else { Self::ONE.copysign(*self) }
            }

            #[inline]
            fn is_positive(&self) -> bool {
                self.is_sign_positive()
            }

            #[inline]
            fn is_negative(&self) -> bool {
                self.is_sign_negative()
            }
        }

        impl FromPrimitive for $type {
            from_primitive!(from_i64: i64, from_u64: u64, from_i128: i128, from_u128: u128, from_f32: f32, from_f64: f64);
        }

        impl Inv for $type {
            type Output = Self;

            #[inline]
            fn inv(self) -> Self {
                Self::ONE / self
            }
        }

        impl MulAdd for $type {
            type Output = Self;

            #[inline]
            fn mul_add(self, factor: Self, addend: Self) -> Self {
                Self::mul_add(self, factor, addend)
            }
        }

        impl MulAddAssign for $type {
            #[inline]
            fn mul_add_assign(&mut self, factor: Self, addend: Self) {
                *self = Self::mul_add(*self, factor, addend);
            }
        }

        impl TotalOrder for $type {
            #[inline]
            fn total_cmp(&self, other: &Self) -> Ordering {
                Self::total_cmp(self, other)
            }
        }
    )*};
}

numeric_traits!(X86Fp80, Fp128, PpcFp128);
