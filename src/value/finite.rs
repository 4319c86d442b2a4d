//! A finite number on its way into a format, and the one place where it is rounded.

use core::hint::{cold_path, select_unpredictable as select};

use super::layout::Layout;
use super::packed::Packed;
use super::word::Word;
use super::{Flags, Round, Rounded};
use crate::format::Format;

/// `±significand × 2^(exponent - LEAD)`, with the leading one at [`Self::LEAD`] and a sticky last
/// bit.
#[derive(Clone, Copy)]
pub(super) struct Finite<W> {
    pub negative: bool,
    pub exponent: i32,
    pub significand: W,
}

/// Far outside every format's range, yet safe to add to.
pub(super) const EXPONENT_LIMIT: i32 = 1 << 24;

/// The exponent of zero, which is below that of any other number.
pub(super) const ZERO_EXPONENT: i32 = -2 * EXPONENT_LIMIT;

impl<W: Word> Finite<W> {
    /// Two spare bits let one shift take the whole significand below half a unit.
    pub const LEAD: u32 = W::BITS - 3;

    /// `±integer × 2^lsb_exponent`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new<I: Word>(negative: bool, integer: I, lsb_exponent: i32) -> Self {
        let zeros = (integer | I::ONE).leading_zeros();
        let exponent = lsb_exponent + (I::BITS - 1 - zeros) as i32;
        Self {
            negative,
            exponent: select(integer.is_zero(), ZERO_EXPONENT, exponent),
            significand: integer.shl(zeros).align(I::BITS - 1, Self::LEAD),
        }
    }

    /// A zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zero(negative: bool) -> Self {
        Self { negative, exponent: ZERO_EXPONENT, significand: W::ZERO }
    }

    /// Reads a finite encoding of a format whose own word is `W`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode(bits: W, format: Format) -> Self {
        let Self { negative, exponent, significand } = Self::decode_unnormalized(bits, format);
        if format.stores_leading_bit() {
            // The x87's significand fits one register.
            let integer: u64 = bits.cast();
            let shift = (integer | 1).leading_zeros();
            return Self {
                negative,
                exponent: select(integer == 0, ZERO_EXPONENT, exponent - shift as i32),
                significand: (integer << shift).align(u64::BITS - 1, Self::LEAD),
            };
        }
        let shift = (significand | W::bit(Self::LEAD - format.fraction_bits())).leading_zeros()
            - (W::BITS - 1 - Self::LEAD);
        Self {
            negative,
            exponent: select(significand.is_zero(), ZERO_EXPONENT, exponent - shift as i32),
            significand: significand << shift,
        }
    }

    /// [`Self::decode`], but zero and the subnormals keep the minimum exponent and their leading zeros.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode_unnormalized(bits: W, format: Format) -> Self {
        let field = format.stored_field(bits);
        let implied = W::from(field != 0 && !format.stores_leading_bit()) << format.fraction_bits();
        Self {
            negative: !(bits & W::bit(format.bits() - 1)).is_zero(),
            exponent: field.max(1) as i32 - format.bias(),
            significand: (bits & W::mask(format.stored_bits()) | implied)
                << (Self::LEAD - format.fraction_bits()),
        }
    }

    /// `if_true` or `if_false`, without a branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(condition: bool, if_true: Self, if_false: Self) -> Self {
        Self {
            negative: select(condition, if_true.negative, if_false.negative),
            exponent: select(condition, if_true.exponent, if_false.exponent),
            significand: W::select(condition, if_true.significand, if_false.significand),
        }
    }

    /// [`Self::decode`] for a normal number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode_normal(bits: W, format: Format) -> Self {
        let leading = W::bit(format.fraction_bits());
        Self {
            negative: !(bits & W::bit(format.bits() - 1)).is_zero(),
            exponent: format.stored_field(bits) as i32 - format.bias(),
            significand: (bits & (leading - W::ONE) | leading)
                << (Self::LEAD - format.fraction_bits()),
        }
    }

    /// The same number in another word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resize<T: Word>(self) -> Finite<T> {
        let significand = self.significand.align(Self::LEAD, Finite::<T>::LEAD);
        Finite { negative: self.negative, exponent: self.exponent, significand }
    }

    /// Whether the significand has at most 113 bits. A sticky bit counts as one more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fits_fp128(self) -> bool {
        !self.significand.any_below(Self::LEAD - Format::Fp128.fraction_bits())
    }

    /// Rounds into `format`, without a branch on the number, so that it also runs in vector lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn round(self, format: Format, round: Round) -> Rounded<Packed<W>> {
        self.round_unbounded(format, round).check_overflow(format, round)
    }

    /// [`Self::round`], but a magnitude that is too large is left so.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn round_unbounded(self, format: impl Layout, round: Round) -> Rounded<Packed<W>> {
        let Self { negative, exponent, significand } = self;
        let (min, max) = (format.min_exponent(), format.max_exponent());
        let normal_shift = Self::LEAD - format.fraction_bits();
        let shift = (normal_shift + (min - exponent).max(0) as u32).min(W::BITS - 1);

        // The leading bit adds one to the field, and so does a carry out of the significand.
        let below: W = format.power_of_two(exponent.max(min).min(max + 1) - 1);
        let magnitude = below + round.shift_right(negative, significand, shift);

        let carry = round.shift_right(negative, significand, normal_shift).shr(format.precision());
        let tiny = exponent + (carry.cast::<u32>() as i32) < min;
        let inexact = significand.any_below(shift);
        (Flags::INEXACT.when(inexact) | Flags::UNDERFLOW.when(tiny & inexact))
            .with(Packed { negative, magnitude })
    }

    /// Whether the number is normal in `format` and cannot overflow when it is rounded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_in_normal_range(self, format: impl Layout) -> bool {
        (self.exponent - format.min_exponent()).cast_unsigned()
            < (format.max_exponent() - format.min_exponent()) as u32
    }

    /// Rounds and encodes a number that [is in the normal range](Self::is_in_normal_range).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode_normal(self, format: Format, round: Round) -> Rounded<W> {
        // The default mode gets code in which it is a constant.
        match round {
            Round::NearestEven => self.round_normal(format, Round::NearestEven),
            _ => self.round_normal(format, round),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round_normal(self, format: Format, round: Round) -> Rounded<W> {
        let Self { negative, exponent, significand } = self;
        let shift = Self::LEAD - format.fraction_bits();
        let magnitude = format.power_of_two::<W>(exponent - 1)
            + round.shift_right(negative, significand, shift);
        Flags::INEXACT
            .when(significand.any_below(shift))
            .with(Packed { negative, magnitude }.encode_normal(format))
    }

    /// Rounds into `format` and encodes the result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode(self, format: Format, round: Round) -> Rounded<W> {
        if self.is_in_normal_range(format) {
            return self.encode_normal(format, round);
        }
        cold_path();
        self.round(format, round).encode(format)
    }

    /// [`Self::encode`] without a branch on the number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode_branchless(self, format: Format, round: Round) -> Rounded<W> {
        match round {
            Round::NearestEven => self.round(format, Round::NearestEven),
            _ => self.round(format, round),
        }
        .encode(format)
    }
}
