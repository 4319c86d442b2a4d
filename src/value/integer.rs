//! Conversion to and from integers.

use core::fmt;
use core::hint::{cold_path, select_unpredictable as select};

use num_bigint::BigUint;

use super::exact::{Exact, round_quarters};
use super::finite::Finite;
use super::layout::Layout;
use super::packed::{Packed, is_unsupported};
use super::typed::format_table;
use super::typed::sealed::Encoded;
use super::word::Word;
use super::{Class, Flags, Float, Round, Rounded, Value};
use crate::format::Format;

/// A two's complement or unsigned integer of 1 to 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerFormat {
    bits: u8,
    signed: bool,
}

impl IntegerFormat {
    /// The format of this width.
    ///
    /// # Panics
    ///
    /// If `bits` is not in `1..=128`.
    #[inline]
    pub const fn new(bits: u32, signed: bool) -> Self {
        assert!(matches!(bits, 1..=128), "an integer has 1 to 128 bits");
        Self { bits: bits as u8, signed }
    }

    /// The width.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.bits as u32
    }

    /// Whether the top bit is a sign.
    #[inline]
    pub const fn is_signed(self) -> bool {
        self.signed
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn all_ones<W: Word>(self) -> W {
        W::MAX.shr(W::BITS - self.bits())
    }

    /// The sign and magnitude of an encoding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn decode<W: Word>(self, bits: W) -> (bool, W) {
        let negative = self.signed & (bits & W::bit(self.bits() - 1) != W::ZERO);
        (negative, self.negate_if(negative, bits))
    }

    /// The number that an encoding represents.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn decode_finite<S: Word, W: Word>(self, bits: S) -> Finite<W> {
        let (negative, magnitude) = self.decode(bits);
        Finite::new(negative, magnitude, 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn negate_if<W: Word>(self, negative: bool, bits: W) -> W {
        bits.negate_if(negative) & self.all_ones()
    }

    /// Encodes an integer, or saturates and raises invalid alone. `None` is too large for any word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fit<W: Word>(self, negative: bool, magnitude: Rounded<Option<W>>) -> Rounded<W> {
        let limit: W = match self.signed {
            true => self.all_ones::<W>().shr(1) + negative.into(),
            false => self.all_ones::<W>() & <W as From<bool>>::from(negative).wrapping_sub(W::ONE),
        };
        match magnitude.value {
            Some(value) if value <= limit => magnitude.flags.with(self.negate_if(negative, value)),
            _ => Flags::INVALID.with(self.negate_if(negative, limit)),
        }
    }

    /// Converts an integer of another format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn convert(self, from: Self, bits: u128) -> Rounded<u128> {
        let (negative, magnitude) = from.decode(bits);
        self.fit(negative, Flags::NONE.with(Some(magnitude)))
    }

    /// Rounds an encoding of `format` into this format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn round_encoding<S: Word>(
        self,
        bits: S,
        format: Format,
        round: Round,
    ) -> Rounded<u128> {
        if self.bits() > u64::BITS || matches!(format, Format::PpcFp128) {
            return self.round_value(Value::from_masked_bits(format, bits.to_u128()), round);
        }
        let (source, exponent) =
            (Packed::decode(bits, format), format.stored_field(bits) as i32 - format.bias());
        let negative = source.negative;
        if (exponent > format.max_exponent().min(63)) | is_unsupported(bits, format) {
            cold_path();
            let is_nan = (source.magnitude > format.infinity()) | is_unsupported(bits, format);
            let limit: u64 = self.fit(negative, Flags::NONE.with(None)).value;
            return Flags::INVALID.with(select(is_nan, 0, limit).into());
        }
        // In fixed point with 64 fraction bits. Everything below a quarter rounds alike.
        let significand = source.significand(format).to_u128() << (u128::BITS - format.precision());
        let shift = (63 - exponent).min(65) as u32;
        let fixed = if format.precision() < 64 {
            significand >> shift
        } else {
            significand.shr_sticky(shift)
        };
        let (integer, fraction) = ((fixed >> 64) as u64, fixed as u64);
        let carry = round.carry(negative, integer << 62 | fraction.shr_sticky(2), 62);
        self.fit(negative, Flags::INEXACT.when(fraction != 0).with(integer.checked_add(carry)))
            .map(u128::from)
    }

    fn round_value(self, value: Value, round: Round) -> Rounded<u128> {
        match value.class() {
            Class::Finite(sum) if value.format == Format::PpcFp128 && sum.exponent >= 120 => {
                // Its fraction can lie further below its leading bit than a word reaches.
                self.round_quarters(sum.negative, Exact::from_value(value).in_units(-2), round)
            }
            class => self.round(class, round),
        }
    }

    /// Rounds a value into this format. The word fits both the integer and the significand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn round<W: Word>(self, class: Class<W>, round: Round) -> Rounded<W> {
        let Finite { negative, exponent, significand } = match class {
            Class::Nan { .. } => return Flags::INVALID.with(W::ZERO),
            Class::Infinite { negative } => return self.fit(negative, Flags::NONE.with(None)),
            Class::Finite(number) => number,
        };
        let fraction_bits = Finite::<W>::LEAD as i32 - exponent;
        let magnitude = if fraction_bits > 0 {
            let shift = (fraction_bits as u32).min(W::BITS - 1);
            let whole = round.shift_right(negative, significand, shift);
            Flags::INEXACT.when(significand.any_below(shift)).with(Some(whole))
        } else {
            Flags::NONE
                .with((exponent < W::BITS as i32).then(|| significand.shl(-fraction_bits as u32)))
        };
        self.fit(negative, magnitude)
    }

    /// Rounds a magnitude of any size, given in quarters with a sticky last bit.
    pub(super) fn round_quarters(
        self,
        negative: bool,
        quarters: BigUint,
        round: Round,
    ) -> Rounded<u128> {
        self.fit(
            negative,
            round_quarters(negative, quarters, round).map(|magnitude| magnitude.try_into().ok()),
        )
    }
}

impl fmt::Display for IntegerFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
    }
}

#[cfg(feature = "arbitrary")]
impl arbitrary::Arbitrary<'_> for IntegerFormat {
    fn arbitrary(input: &mut arbitrary::Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self::new(input.int_in_range(1..=128)?, input.arbitrary()?))
    }
}

impl Value {
    /// Rounds a signed integer into `format`.
    #[inline]
    pub fn from_i128(integer: i128, format: Format, round: Round) -> Rounded<Self> {
        Self::from_scaled(integer < 0, integer.unsigned_abs(), 0, format, round)
    }

    /// Rounds an unsigned integer into `format`.
    #[inline]
    pub fn from_u128(integer: u128, format: Format, round: Round) -> Rounded<Self> {
        Self::from_scaled(false, integer, 0, format, round)
    }

    /// Rounds to an integer, given as two's complement in the low bits.
    ///
    /// A result that does not fit saturates and a NaN gives 0; both raise invalid alone.
    ///
    /// ```
    /// use floatty::value::{Flags, IntegerFormat, Round, Value};
    ///
    /// let byte = Value::from(-2.5).to_integer(IntegerFormat::new(8, true), Round::NearestEven);
    /// assert_eq!((byte.value as i8, byte.flags), (-2, Flags::INEXACT));
    /// ```
    #[inline]
    pub fn to_integer(self, to: IntegerFormat, round: Round) -> Rounded<u128> {
        type Converter = fn(u128, IntegerFormat, Round, &mut Flags) -> u128;
        static CONVERTERS: [Converter; 7] = format_table!(F => |bits, to, round, flags| {
            to.round_encoding(F::from_word(bits.cast()).to_word(), F::FLOAT_FORMAT, round).split_flags(flags)
        });
        let mut flags = Flags::NONE;
        let bits = CONVERTERS[self.format as usize](self.bits(), to, round, &mut flags);
        flags.with(bits)
    }
}
