//! One shape for every encoding: a sign, and a magnitude that orders as the values do.
//!
//! A magnitude is the exponent field above the fraction, with the leading bit implied, as in the
//! IEEE interchange formats. The x87's leading bit is taken out and put back here. A double-double
//! has a magnitude too, of 106 bits' precision, but only as a result: it is split when encoded.

use core::hint::select_unpredictable as select;

use super::double_double;
use super::finite::Finite;
use super::layout::Layout;
use super::word::Word;
use super::{Flags, Round, Rounded};
use crate::format::Format;

impl Format {
    /// The bits of an encoding below its exponent field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn stored_bits(self) -> u32 {
        self.fraction_bits() + self.stores_leading_bit() as u32
    }

    /// The exponent field of an encoding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn stored_field<W: Word>(self, bits: W) -> u32 {
        bits.shr(self.stored_bits()).cast::<u32>() & u32::mask(self.exponent_bits())
    }

    /// Whether the encoding stores a leading bit of zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_zero_leading_bit<W: Word>(self, bits: W) -> bool {
        self.stores_leading_bit() && bits & W::bit(self.fraction_bits()) == W::ZERO
    }

    /// Whether the encoding stores a leading bit other than the one that its field implies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_wrong_leading_bit<W: Word>(self, bits: W) -> bool {
        self.stores_leading_bit()
            && self.has_zero_leading_bit(bits) != (self.stored_field(bits) == 0)
    }

    /// The exponent field minus one. It is below `2 × emax` only for a normal number, which in the
    /// x87's format must have its leading bit set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn normal_field_offset<W: Word>(self, bits: W) -> u32 {
        self.stored_field(bits).wrapping_sub(1) | u32::from(self.has_zero_leading_bit(bits)) << 16
    }
}

/// A sign and a magnitude, in a format that the holder knows.
#[derive(Clone, Copy)]
pub(super) struct Packed<W> {
    pub negative: bool,
    pub magnitude: W,
}

impl<W: Word> Packed<W> {
    /// Reads an encoding of any format but `ppc_fp128`. The magnitude means nothing if the bits
    /// [are unsupported](is_unsupported).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode(bits: W, format: Format) -> Self {
        let mut packed = Self::decode_normal(bits, format);
        if format.stores_leading_bit() && format.stored_field(bits) == 0 {
            // A pseudo-denormal's leading bit lands in the field, and makes it 1.
            packed.magnitude = bits & W::mask(format.stored_bits());
        }
        packed
    }

    /// [`Self::decode`], for an encoding whose leading bit is what its field implies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode_normal(bits: W, format: Format) -> Self {
        let sign = format.bits() - 1;
        let mut magnitude = bits & W::mask(sign);
        if format.stores_leading_bit() {
            let field = format.stored_field(bits).cast::<W>().shl(format.fraction_bits());
            magnitude = field | (bits & W::mask(format.fraction_bits()));
        }
        Self { negative: bits.shr(sign).cast::<u32>() & 1 != 0, magnitude }
    }

    /// What a number that is too large for `format` becomes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn overflowed(negative: bool, format: Format, round: Round) -> Rounded<Self> {
        let magnitude =
            select(round.overflows_to_infinity(negative), format.infinity(), format.largest());
        (Flags::OVERFLOW | Flags::INEXACT).with(Self { negative, magnitude })
    }

    /// The canonical encoding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode(self, format: Format) -> W {
        let is_subnormal = format.stores_leading_bit() && self.field(format) == 0;
        self.encode_normal(format) ^ W::shl(is_subnormal.into(), format.fraction_bits())
    }

    /// [`Self::encode`], but an x87's leading bit is always set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode_normal(self, format: Format) -> W {
        let mut bits = self.magnitude;
        if matches!(format, Format::PpcFp128) {
            return double_double::split(self.negative, bits.to_u128()).cast();
        }
        if format.stores_leading_bit() {
            let field = self.field(format).cast::<W>();
            bits = field.shl(format.precision())
                | W::bit(format.fraction_bits())
                | self.fraction(format);
        }
        if format.bits() > u64::BITS {
            // LLVM selects between two 128-bit constants in vector registers, which is slower.
            let high =
                (bits.to_u128() >> 64) as u64 | u64::from(self.negative) << (format.bits() - 65);
            return W::truncate(u128::from(high) << 64 | u128::from(bits.cast::<u64>()));
        }
        bits | W::shl(self.negative.into(), format.bits() - 1)
    }

    /// The same value in a wider word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resize<T: Word>(self) -> Packed<T> {
        Packed { negative: self.negative, magnitude: self.magnitude.cast() }
    }

    /// The exponent field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field(self, format: impl Layout) -> u32 {
        self.magnitude.shr(format.fraction_bits()).cast()
    }

    /// The bits below the exponent field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fraction(self, format: impl Layout) -> W {
        self.magnitude & W::mask(format.fraction_bits())
    }

    /// The fraction with its leading bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn significand(self, format: impl Layout) -> W {
        let leading: W = (self.field(format) != 0).into();
        self.fraction(format) | leading.shl(format.fraction_bits())
    }

    /// The exponent of the significand's last bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lsb_exponent(self, format: impl Layout) -> i32 {
        self.field(format).max(1) as i32 - 1 + format.min_subnormal_exponent()
    }

    /// The value, if it is finite.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finite<T: Word>(self, format: impl Layout) -> Finite<T> {
        Finite::new(self.negative, self.significand(format), self.lsb_exponent(format))
    }
}

impl<W: Word> Rounded<Packed<W>> {
    /// Makes a magnitude beyond the largest overflow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_overflow(self, format: Format, round: Round) -> Self {
        let Packed { negative, magnitude } = self.value;
        let (overflows, limit) =
            (magnitude > format.largest(), Packed::overflowed(negative, format, round));
        let magnitude = select(overflows, limit.value.magnitude, magnitude);
        (self.flags | limit.flags.when(overflows)).with(Packed { negative, magnitude })
    }

    /// The canonical encoding, with the same flags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn encode(self, format: Format) -> Rounded<W> {
        self.flags.with(self.value.encode(format))
    }
}

/// Whether the bits are an x87 unnormal, pseudo-zero, pseudo-infinity or pseudo-NaN.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_unsupported<W: Word>(bits: W, format: Format) -> bool {
    format.has_zero_leading_bit(bits) & (format.stored_field(bits) != 0)
}

/// The NaN with which an x87 answers an unsupported encoding.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn indefinite<W: Word>(format: Format) -> W {
    Packed { negative: true, magnitude: format.infinity::<W>() | format.quiet_bit() }.encode(format)
}
