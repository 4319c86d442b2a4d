//! A Rust type for each small format.

use core::cmp::Ordering;
use core::str::FromStr;

use super::{SmallFormat, for_each_small_format};
use crate::value::arithmetic::compare_numbers;
use crate::value::text::forward_formatting;
use crate::value::typed::number;
use crate::value::{Datum, Number, NumberFormat, ParseError, Round};

macro_rules! small_types {
    ($($(#[$doc:meta])* $name:ident: $storage:ty, $($_parameter:literal,)* $_specials:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// Comparison is numeric. [`Number::convert`] converts to and from every other type.
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name($storage);

        impl $name {
            const MASK: $storage = <$storage>::MAX >> (<$storage>::BITS - SmallFormat::$name.bits());
            const PADDING_BITS: u32 = SmallFormat::$name.padding_bits();

            /// The number with this encoding. Bits above the format's width are dropped.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn from_bits(bits: $storage) -> Self {
                Self((bits & Self::MASK) << Self::PADDING_BITS)
            }

            /// The encoding.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub const fn to_bits(self) -> $storage {
                // A cast from bytes can set the padding.
                (self.0 >> Self::PADDING_BITS) & Self::MASK
            }
        }

        number!($name, u32, NumberFormat::Small(SmallFormat::$name), $name::to_bits, $name::from_bits);
        forward_formatting!($name => Datum);

        impl From<$name> for Datum {
            #[inline]
            fn from(number: $name) -> Self {
                Self::from_bits($name::FORMAT, number.to_bits().into())
            }
        }

        impl From<$name> for f32 {
            #[inline]
            fn from(number: $name) -> Self {
                Self::from_bits(SmallFormat::$name.widen(number.to_bits().into()))
            }
        }

        impl From<$name> for f64 {
            #[inline]
            fn from(number: $name) -> Self {
                number.convert(Round::NearestEven).value
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.partial_cmp(other) == Some(Ordering::Equal)
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                compare_numbers(f32::from(*self), f32::from(*other))
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ParseError> {
                Ok(Self::from_bits(Datum::parse(text, Self::FORMAT, Round::NearestEven)?.value.bits() as $storage))
            }
        }
    )*};
}

for_each_small_format!(small_types);
