//! Numeric comparison, the total order, and the minimum and maximum operations.

use core::cmp::Ordering;

use super::kernel::propagate_nan;
use crate::format::Format;
use crate::value::exact::Exact;
use crate::value::layout::Layout;
use crate::value::packed::{Packed, is_unsupported};
use crate::value::typed::format_table;
use crate::value::typed::sealed::Encoded;
use crate::value::word::Word;
use crate::value::{Class, Flags, Float, Round, Rounded, Value};

/// Compares two numbers of one type.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::value) fn compare_numbers<F: Float>(left: F, right: F) -> Option<Ordering> {
    if const { matches!(F::FLOAT_FORMAT, Format::PpcFp128) } {
        return left.into().compare_general(right.into());
    }
    let (left, left_is_nan) = compute_sort_key(left.to_word(), F::FLOAT_FORMAT);
    let (right, right_is_nan) = compute_sort_key(right.to_word(), F::FLOAT_FORMAT);
    (!(left_is_nan | right_is_nan)).then_some(left.cmp(&right))
}

/// An integer that sorts as the encoding's value does, and whether the encoding is a NaN.
#[cfg_attr(not(debug_assertions), inline(always))]
fn compute_sort_key<W: Word>(bits: W, format: Format) -> (W, bool) {
    let Packed { negative, magnitude } = Packed::decode(bits, format);
    let is_nan = (magnitude > format.infinity()) | is_unsupported(bits, format);
    (magnitude.negate_if(negative) ^ W::bit(W::BITS - 1), is_nan)
}

/// What a minimum or maximum operation compares first.
#[derive(Clone, Copy)]
enum Criterion {
    Signed,
    Magnitude,
}

/// What a minimum or maximum operation returns for one NaN and one number.
#[derive(Clone, Copy, PartialEq)]
enum Preference {
    Nan,
    Number,
}

macro_rules! selections {
    ($($(#[$doc:meta])* $name:ident: $order:ident, $criterion:ident, $preference:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, other: Self) -> Rounded<Self> {
            self.select_operand(other, Ordering::$order, Criterion::$criterion, Preference::$preference)
        }
    )*};
}

impl Value {
    /// Compares two values of any formats exactly. Zeros are equal, and a NaN is unordered.
    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        type Comparator = fn(u128, u128) -> Option<Ordering>;
        static COMPARATORS: [Comparator; 7] = format_table!(F => |left, right| {
            compare_numbers(F::from_word(left.cast()), F::from_word(right.cast()))
        });
        match self.format == other.format {
            true => COMPARATORS[self.format as usize](self.bits(), other.bits()),
            false => self.compare_general(other),
        }
    }

    fn compare_general(self, other: Self) -> Option<Ordering> {
        match (self.class(), other.class()) {
            (Class::Finite(left), Class::Finite(right))
                if !left.fits_fp128() || !right.fits_fp128() =>
            {
                Some(Exact::from_value(self).compare(Exact::from_value(other)))
            }
            (left, right) => Some(left.sort_key()?.cmp(&right.sort_key()?)),
        }
    }

    /// [`compare`](Self::compare) as C's `==` does it: a signaling NaN raises invalid.
    pub fn compare_quiet(self, other: Self) -> Rounded<Option<Ordering>> {
        let order = self.compare(other);
        Flags::INVALID
            .when(order.is_none() && (self.is_signaling() || other.is_signaling()))
            .with(order)
    }

    /// [`compare`](Self::compare) as C's `<` does it: any NaN raises invalid.
    #[inline]
    pub fn compare_signaling(self, other: Self) -> Rounded<Option<Ordering>> {
        let order = self.compare(other);
        Flags::INVALID.when(order.is_none()).with(order)
    }

    /// IEEE 754's `totalOrder`: negative NaNs, numbers with -0 below +0, then positive NaNs. Only
    /// identical values are equal.
    pub fn total_cmp(self, other: Self) -> Ordering {
        let negative = self.is_negative();
        let (left, right) = (self.abs(), other.abs());
        let payload = |value: Self| {
            let fields = value.fields();
            value.is_nan().then(|| {
                fields.significand
                    << (128 + u32::from(value.format.stores_leading_bit())
                        - fields.significand_bits)
            })
        };
        let encoding = |value: Self| (value.format as u8, value.bits());
        let order = left
            .compare(right)
            .unwrap_or_else(|| payload(left).cmp(&payload(right)))
            .then(encoding(left).cmp(&encoding(right)));
        other.is_negative().cmp(&negative).then(if negative { order.reverse() } else { order })
    }

    selections! {
        /// The lesser operand, in this value's format. -0 is below +0, and a NaN propagates.
        minimum: Less, Signed, Nan;
        /// The greater operand, in this value's format. +0 is above -0, and a NaN propagates.
        maximum: Greater, Signed, Nan;
        /// As [`minimum`](Self::minimum), but a number is preferred to a NaN.
        minimum_number: Less, Signed, Number;
        /// As [`maximum`](Self::maximum), but a number is preferred to a NaN.
        maximum_number: Greater, Signed, Number;
        /// The operand of lesser magnitude, or else the [`minimum`](Self::minimum).
        minimum_magnitude: Less, Magnitude, Nan;
        /// The operand of greater magnitude, or else the [`maximum`](Self::maximum).
        maximum_magnitude: Greater, Magnitude, Nan;
        /// The operand of lesser magnitude, or else the [`minimum_number`](Self::minimum_number).
        minimum_magnitude_number: Less, Magnitude, Number;
        /// The operand of greater magnitude, or else the [`maximum_number`](Self::maximum_number).
        maximum_magnitude_number: Greater, Magnitude, Number;
    }

    fn select_operand(
        self,
        other: Self,
        expected: Ordering,
        criterion: Criterion,
        preference: Preference,
    ) -> Rounded<Self> {
        let (operands, is_nan) = ([self, other], [self.is_nan(), other.is_nan()]);
        let convert = |index: usize| operands[index].convert(self.format, Round::NearestEven);
        if let Some(nan) = propagate_nan(is_nan, convert) {
            return match is_nan.iter().position(|&is_nan| !is_nan) {
                Some(index) if preference == Preference::Number => nan.and_then(|_| convert(index)),
                _ => nan,
            };
        }
        let by_magnitude = match criterion {
            Criterion::Magnitude => other.abs().compare(self.abs()),
            Criterion::Signed => None,
        };
        let order = by_magnitude.unwrap_or(Ordering::Equal).then_with(|| other.total_cmp(self));
        convert(usize::from(order == expected))
    }
}

impl Class {
    /// Sorts as the values do.
    fn sort_key(self) -> Option<(i32, i32, i128)> {
        let (negative, exponent, significand) = match self {
            Self::Nan { .. } => return None,
            Self::Infinite { negative } => (negative, i32::MAX, 1),
            Self::Finite(number) => (number.negative, number.exponent, number.significand as i128),
        };
        let sign = if negative { -significand.signum() } else { significand.signum() };
        Some((sign as i32, sign as i32 * exponent, sign * significand))
    }
}
