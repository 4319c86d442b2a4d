//! Operators, comparison, lossless conversions and text for the wide types.

use core::cmp::Ordering;
use core::iter::{Product, Sum};
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};
use core::str::FromStr;

use half::{bf16, f16};

use super::{Fp128, PpcFp128, X86Fp80};
use crate::value::arithmetic::compare_numbers;
use crate::value::typed::sealed::Encoded;
use crate::value::{Float, Number, ParseError, Round, Value};

macro_rules! operator {
    ($type:ty, $trait:ident::$method:ident, $assign:ident::$assign_method:ident, $function:ident($($round:expr)?)) => {
        impl $trait for $type {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.$function(other $(, $round)?).value
            }
        }

        impl $assign for $type {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        }
    };
}

macro_rules! reduction {
    ($type:ty, $trait:ident::$method:ident, $identity:expr, $operator:path) => {
        impl $trait for $type {
            fn $method<I: Iterator<Item = Self>>(numbers: I) -> Self {
                numbers.fold($identity, $operator)
            }
        }

        impl<'a> $trait<&'a Self> for $type {
            fn $method<I: Iterator<Item = &'a Self>>(numbers: I) -> Self {
                numbers.copied().$method()
            }
        }
    };
}

macro_rules! lossless_conversions {
    ($type:ty: $($source:ty),*) => {$(
        impl From<$source> for $type {
            #[inline]
            fn from(number: $source) -> Self {
                number.convert(Round::NearestEven).value
            }
        }
    )*};
}

macro_rules! std_traits {
    ($($type:ty),*) => {$(
        operator!($type, Add::add, AddAssign::add_assign, add_rounded(Round::NearestEven));
        operator!($type, Sub::sub, SubAssign::sub_assign, sub_rounded(Round::NearestEven));
        operator!($type, Mul::mul, MulAssign::mul_assign, mul_rounded(Round::NearestEven));
        operator!($type, Div::div, DivAssign::div_assign, div_rounded(Round::NearestEven));
        operator!($type, Rem::rem, RemAssign::rem_assign, fmod());
        reduction!($type, Sum::sum, -Self::ZERO, Add::add);
        reduction!($type, Product::product, Self::ONE, Mul::mul);
        lossless_conversions!($type: f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64);
        crate::value::text::forward_formatting!($type => Value);

        impl Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::from_value_bits(-Value::from(self))
            }
        }

        impl PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.partial_cmp(other) == Some(Ordering::Equal)
            }
        }

        impl PartialOrd for $type {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                compare_numbers(*self, *other)
            }
        }

        impl FromStr for $type {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                Ok(Self::from_value_bits(Value::parse(text, Self::FLOAT_FORMAT, Round::NearestEven)?.value))
            }
        }
    )*};
}

std_traits!(X86Fp80, Fp128, PpcFp128);
lossless_conversions!(Fp128: X86Fp80);
