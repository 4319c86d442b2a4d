//! Reading and writing the encodings of the small formats.

use super::{SmallFormat, Specials};
use crate::format::Format;
use crate::value::finite::Finite;
use crate::value::layout::Layout;
use crate::value::packed::Packed;
use crate::value::word::Word;
use crate::value::{Class, Flags, Round, Rounded, Rounding};

impl SmallFormat {
    /// The sign bit, or 0 if there is none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn sign_bit(self) -> u32 {
        u32::from(self.is_signed()) << (self.bits() - 1)
    }

    /// How many more fraction bits a `float` has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn float_shift(self) -> u32 {
        Format::Float.precision() - self.precision()
    }

    /// What a normal magnitude, shifted by [`Self::float_shift`], gains to become a `float`'s.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn float_offset(self) -> u32 {
        ((Format::Float.bias() - self.bias()) << Format::Float.fraction_bits()) as u32
    }

    /// The sign and magnitude. A magnitude above the largest is an infinity or a NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn decode(self, bits: u32) -> Packed<u32> {
        let magnitude = match self.specials() {
            // The magnitude 0 is zero in every format.
            Specials::ExponentOnly => bits + 1,
            Specials::NanNegativeZero if bits == self.sign_bit() => {
                return Packed { negative: false, magnitude: bits };
            }
            _ => bits & !self.sign_bit(),
        };
        Packed { negative: bits & self.sign_bit() != 0, magnitude }
    }

    /// The encoding of the same value as a `float`. A signaling NaN stays signaling.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn widen(self, bits: u32) -> u32 {
        let source = self.decode(bits);
        let magnitude = if source.magnitude > self.largest() {
            let payload = source.fraction(self) << self.float_shift();
            Format::Float.infinity::<u32>()
                | if self.has_infinity() { payload } else { Format::Float.quiet_bit() }
        } else if source.field(self) > u32::from(!self.is_signed()) {
            (source.magnitude << self.float_shift()).wrapping_add(self.float_offset())
        } else {
            return source.finite::<u32>(self).encode(Format::Float, Round::Zero).value;
        };
        Packed { negative: source.negative, magnitude }.encode(Format::Float)
    }

    /// Rounds `class` into this format. If it is a NaN, `convert_nan` converts it to a `float`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn narrow<W: Word>(
        self,
        class: Class<W>,
        rounding: Rounding,
        convert_nan: impl FnOnce() -> Rounded<u32>,
    ) -> Rounded<u32> {
        match class {
            Class::Nan { .. } => {
                let nan = convert_nan();
                (nan.flags | Flags::INVALID.when(!self.has_nan())).with(self.encode_nan(nan.value))
            }
            _ if !self.is_signed() && class.is_zero() && rounding.saturates() => {
                (Flags::UNDERFLOW | Flags::INEXACT).with(0)
            }
            _ if !self.is_signed() && (class.is_zero() || class.is_negative()) => {
                Flags::INVALID.with(self.encode_nan(0))
            }
            Class::Infinite { negative } => {
                let is_exact = self.has_infinity() && !rounding.saturates();
                let bits = self.encode(negative, self.overflow_magnitude(!rounding.saturates()));
                (Flags::OVERFLOW | Flags::INEXACT).when(!is_exact).with(bits)
            }
            Class::Finite(number) => self.round_finite(number.resize(), rounding),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round_finite(self, number: Finite<u32>, rounding: Rounding) -> Rounded<u32> {
        let Rounded { value: Packed { negative, magnitude }, flags } =
            number.round_unbounded(self, rounding.round);
        let limit = self.overflow_magnitude(
            rounding.round.overflows_to_infinity(negative) & !rounding.saturates(),
        );
        let overflow = (Flags::OVERFLOW | Flags::INEXACT).when(magnitude > self.largest());
        (flags | overflow).with(self.encode(negative, magnitude.min(limit)))
    }

    /// The largest magnitude or, if `is_infinite`, the infinity or NaN that follows it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::value) fn overflow_magnitude(self, is_infinite: bool) -> u32 {
        self.largest::<u32>() + u32::from(is_infinite & self.has_nan())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode(self, negative: bool, magnitude: u32) -> u32 {
        match self.specials() {
            Specials::ExponentOnly => magnitude.saturating_sub(1),
            Specials::NanNegativeZero => {
                magnitude | (self.sign_bit() * u32::from(negative & (magnitude != 0)))
            }
            _ => magnitude | (self.sign_bit() * u32::from(negative)),
        }
    }

    /// The encoding for the quiet NaN `float_bits`, or +0 if the format has no NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode_nan(self, float_bits: u32) -> u32 {
        let nan = Packed::decode(float_bits, Format::Float);
        let payload =
            if self.has_infinity() { nan.fraction(Format::Float) >> self.float_shift() } else { 0 };
        if self.has_nan() {
            self.encode(nan.negative, self.overflow_magnitude(true) | payload)
        } else {
            0
        }
    }
}
