//! The Rust types of the three formats that are wider than `f64`.

mod numeric_traits;
mod std_traits;

use core::cmp::Ordering;
use core::num::FpCategory;

use super::typed::sealed::Encoded;
use super::{Float, Round, Value};
use crate::format::Format;

/// The encodings of a format's constants.
struct Constants {
    one: u128,
    max: u128,
    min_positive: u128,
    epsilon: u128,
    infinity: u128,
    nan: u128,
    sign: u128,
}

impl Constants {
    const fn new(format: Format) -> Self {
        let (precision, max_exponent) = (format.precision(), format.max_exponent());
        let is_double_double = matches!(format, Format::PpcFp128);
        let part = if is_double_double { Format::Double } else { format };
        let fraction_mask = (1 << (part.precision() - 1)) - 1;
        let infinity = encode_power_of_two(part, max_exponent + 1);
        let mut constants = Self {
            one: encode_power_of_two(part, 0),
            max: encode_power_of_two(part, max_exponent) | fraction_mask,
            min_positive: encode_power_of_two(part, format.min_exponent()),
            epsilon: encode_power_of_two(part, 1 - precision as i32),
            infinity,
            nan: infinity | 1 << (part.precision() - 2),
            sign: 1 << (part.bits() - 1),
        };
        if is_double_double {
            // The low part is one unit of the 106th bit below half an ulp of the high part.
            let low = encode_power_of_two(part, max_exponent - part.precision() as i32) - 2;
            constants.max |= low << 64;
            constants.sign |= constants.sign << 64;
        }
        constants
    }
}

const fn encode_power_of_two(format: Format, exponent: i32) -> u128 {
    let field = (exponent + format.max_exponent()) as u128;
    (if format.stores_leading_bit() { field << 1 | 1 } else { field }) << (format.precision() - 1)
}

/// Methods that return what the [`Value`] method of the same name does.
macro_rules! predicates {
    ($($(#[$doc:meta])* $name:ident -> $result:ty = $method:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self) -> $result {
            Value::from(self).$method()
        }
    )*};
}

macro_rules! integral_functions {
    ($($(#[$doc:meta])* $name:ident: $round:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name(self) -> Self {
            self.round_to_integral(Round::$round).value
        }
    )*};
}

macro_rules! wide_float {
    ($(#[$doc:meta])* $name:ident, $size:literal) => {
        $(#[$doc])*
        ///
        /// Operators round to nearest-even, and comparison is numeric, as for `f64`. [`Float`] has
        /// the other rounding modes and the flags.
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name(u128);

        impl $name {
            const CONSTANTS: Constants = Constants::new(Format::$name);

            /// Positive zero.
            pub const ZERO: Self = Self(0);
            /// One.
            pub const ONE: Self = Self(Self::CONSTANTS.one);
            /// The largest finite value.
            pub const MAX: Self = Self(Self::CONSTANTS.max);
            /// The negation of [`Self::MAX`].
            pub const MIN: Self = Self(Self::CONSTANTS.max ^ Self::CONSTANTS.sign);
            /// The smallest positive normal value.
            pub const MIN_POSITIVE: Self = Self(Self::CONSTANTS.min_positive);
            /// The difference between one and the next value that rounding gives.
            pub const EPSILON: Self = Self(Self::CONSTANTS.epsilon);
            /// Positive infinity.
            pub const INFINITY: Self = Self(Self::CONSTANTS.infinity);
            /// Negative infinity.
            pub const NEG_INFINITY: Self = Self(Self::CONSTANTS.infinity | Self::CONSTANTS.sign.isolate_lowest_one());
            /// The positive quiet NaN without a payload.
            pub const NAN: Self = Self(Self::CONSTANTS.nan);
            /// The precision in bits, including the leading one.
            pub const MANTISSA_DIGITS: u32 = Format::$name.precision();

            /// The number with this encoding. Bits above the format's width are dropped.
            #[inline]
            pub const fn from_bits(bits: u128) -> Self {
                Self(Self(bits).to_bits())
            }

            /// The encoding.
            #[inline]
            pub const fn to_bits(self) -> u128 {
                // A cast from bytes can set the padding.
                self.0 & const { u128::MAX >> (128 - Format::$name.bits()) }
            }

            /// The encoding as a little-endian target stores it, without padding.
            #[inline]
            pub const fn to_le_bytes(self) -> [u8; $size] {
                *self.0.to_le_bytes().first_chunk().expect("an encoding has at most 16 bytes")
            }

            /// The encoding as a big-endian target stores it, without padding.
            #[inline]
            pub const fn to_be_bytes(self) -> [u8; $size] {
                Self(Format::$name.swap_bytes(self.0, $size)).to_le_bytes()
            }

            /// The inverse of [`Self::to_le_bytes`].
            #[inline]
            pub const fn from_le_bytes(bytes: [u8; $size]) -> Self {
                let mut padded = [0; 16];
                padded.split_at_mut($size).0.copy_from_slice(&bytes);
                Self(u128::from_le_bytes(padded))
            }

            /// The inverse of [`Self::to_be_bytes`].
            #[inline]
            pub const fn from_be_bytes(bytes: [u8; $size]) -> Self {
                Self(Format::$name.swap_bytes(Self::from_le_bytes(bytes).0, $size))
            }

            /// The encoding in the byte order of this target.
            #[inline]
            pub const fn to_ne_bytes(self) -> [u8; $size] {
                if cfg!(target_endian = "big") { self.to_be_bytes() } else { self.to_le_bytes() }
            }

            /// The inverse of [`Self::to_ne_bytes`].
            #[inline]
            pub const fn from_ne_bytes(bytes: [u8; $size]) -> Self {
                if cfg!(target_endian = "big") { Self::from_be_bytes(bytes) } else { Self::from_le_bytes(bytes) }
            }

            predicates! {
                /// Whether this is a NaN.
                is_nan -> bool = is_nan;
                /// Whether this is an infinity of either sign.
                is_infinite -> bool = is_infinite;
                /// Whether this is neither infinite nor a NaN.
                is_finite -> bool = is_finite;
                /// Whether this is finite, and neither zero nor subnormal.
                is_normal -> bool = is_normal;
                /// Whether this is neither zero nor as large as [`Self::MIN_POSITIVE`].
                is_subnormal -> bool = is_subnormal;
                /// Whether the sign is minus, on a zero or a NaN too.
                is_sign_negative -> bool = is_negative;
                /// The category.
                classify -> FpCategory = classify;
            }

            /// Whether the sign is plus, on a zero or a NaN too.
            #[inline]
            pub fn is_sign_positive(self) -> bool {
                !self.is_sign_negative()
            }

            integral_functions! {
                /// The greatest integer that is at most `self`.
                floor: Down;
                /// The least integer that is at least `self`.
                ceil: Up;
                /// The integer part.
                trunc: Zero;
                /// The nearest integer, ties away from zero.
                round: NearestAway;
                /// The nearest integer, ties to even.
                round_ties_even: NearestEven;
            }

            /// The number without its sign.
            #[inline]
            #[must_use]
            pub fn abs(self) -> Self {
                Self::from_value_bits(Value::from(self).abs())
            }

            /// The number with the sign of `sign`.
            #[inline]
            #[must_use]
            pub fn copysign(self, sign: Self) -> Self {
                Self::from_value_bits(Value::from(self).copysign(sign.into()))
            }

            /// The square root, rounded to nearest-even.
            #[inline]
            #[must_use]
            pub fn sqrt(self) -> Self {
                self.sqrt_rounded(Round::NearestEven).value
            }

            /// `self × factor + addend`, rounded once to nearest-even.
            #[inline]
            #[must_use]
            pub fn mul_add(self, factor: Self, addend: Self) -> Self {
                self.mul_add_rounded(factor, addend, Round::NearestEven).value
            }

            /// [`Value::minimum_number`].
            #[inline]
            #[must_use]
            pub fn min(self, other: Self) -> Self {
                Self::from_value_bits(Value::from(self).minimum_number(other.into()).value)
            }

            /// [`Value::maximum_number`].
            #[inline]
            #[must_use]
            pub fn max(self, other: Self) -> Self {
                Self::from_value_bits(Value::from(self).maximum_number(other.into()).value)
            }

            /// [`Value::total_cmp`].
            #[inline]
            pub fn total_cmp(&self, other: &Self) -> Ordering {
                Value::from(*self).total_cmp((*other).into())
            }
        }
    };
}

wide_float! {
    /// A number in the x87's 80-bit format, held in 16 bytes.
    X86Fp80, 10
}
wide_float! {
    /// An IEEE 754 binary128 number.
    ///
    /// ```
    /// use floatty::value::Fp128;
    ///
    /// let root = (Fp128::ONE + Fp128::ONE).sqrt();
    /// assert_eq!(format!("{root:.30}"), "1.414213562373095048801688724210");
    /// assert!(root < Fp128::from(std::f64::consts::SQRT_2));
    /// ```
    Fp128, 16
}
wide_float! {
    /// A PowerPC double-double, with the high-order double in the low 64 bits. Results are rounded
    /// to 106 bits, so they can differ from those of libgcc's part-by-part algorithms.
    PpcFp128, 16
}
