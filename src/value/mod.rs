//! Bits plus a format: conversion, arithmetic and text.
//!
//! There is no hidden state: a [`Round`] goes in and [`Flags`] come out. `spec/conversions.md`
//! and `spec/arithmetic.md` define every result. [`Value`] has its format chosen at run time, and
//! [`Datum`] adds the integers and the [small formats](SmallFormat). On Rust's types, [`Number`] has
//! the same conversions and [`Float`] the same arithmetic.
//!
//! ```
//! use floatty::format::Format;
//! use floatty::value::{Flags, Round, Rounded, Value};
//!
//! let tenth = Value::parse("0.1", Format::Fp128, Round::NearestEven)?.value;
//! let Rounded { value, flags } = tenth.convert(Format::Half, Round::Up);
//! assert_eq!((value.bits(), flags), (0x2e67, Flags::INEXACT));
//! assert_eq!(value.to_string(), "0.10004");
//! # Ok::<(), floatty::value::ParseError>(())
//! ```

mod apfloat;
mod arithmetic;
mod array;
mod bytes;
mod class;
mod datum;
mod double_double;
mod exact;
mod finite;
mod float;
mod inspect;
mod integer;
mod kernel;
mod layout;
mod packed;
mod packing;
mod rounding;
mod slice;
mod small;
mod text;
mod typed;
mod wide;
mod word;

use core::fmt;

pub use arithmetic::{ArithmeticOp, MathOp};
pub use bytes::{ByteOrder, Storage, X87Size};
pub use datum::{Datum, NumberFormat};
pub use float::Float;
pub use half::{bf16, f16};
pub use inspect::Fields;
pub use integer::IntegerFormat;
pub use packing::Packing;
pub use rounding::{Flags, Overflow, Round, Rounded, Rounding};
pub use slice::{convert_slice, convert_slice_unflagged};
pub use small::{
    F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E3M4, F8E4M3, F8E4M3B11FNUZ, F8E4M3FN, F8E4M3FNUZ, F8E5M2,
    F8E5M2FNUZ, F8E8M0FNU, SmallFormat, SmallFormatError, Tf32,
};
pub use text::ParseError;
pub use typed::Number;
pub use wide::{Fp128, PpcFp128, X86Fp80};

use crate::format::Format;
use class::Class;
use exact::Exact;
use finite::Finite;
use layout::Layout;
use packed::Packed;
use typed::sealed::Encoded;
use word::Word;

/// Single paths through the implementation, so that tests can hold them to the same bits.
#[doc(hidden)]
pub mod paths {
    pub use super::apfloat::{compute as compute_with_apfloat, convert as convert_with_apfloat};
    pub use super::slice::Path;
}

/// An encoding and its format.
///
/// Equality is that of the format and the bits; [`compare`](Self::compare) compares numbers.
/// `Display` and `LowerExp` give the fewest digits that read back as the same value, unless the
/// format string has a precision.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    // Two halves align to 8 bytes, where a `u128` would pad the whole to 32.
    low: u64,
    high: u64,
    format: Format,
}

impl Value {
    /// The value with this encoding. Bits above the format's width are dropped.
    ///
    /// The high-order double of a `ppc_fp128` is the low 64 bits.
    #[inline]
    pub const fn from_bits(format: Format, bits: u128) -> Self {
        const MASKS: [u128; Format::ALL.len()] = {
            let (mut masks, mut index) = ([0; Format::ALL.len()], 0);
            while index < masks.len() {
                masks[Format::ALL[index] as usize] = u128::MAX >> (128 - Format::ALL[index].bits());
                index += 1;
            }
            masks
        };
        Self::from_masked_bits(format, bits & MASKS[format as usize])
    }

    /// [`Self::from_bits`] for `bits` that fit the format's width.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn from_masked_bits(format: Format, bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64, format }
    }

    /// The encoding.
    #[inline]
    pub const fn bits(self) -> u128 {
        (self.high as u128) << 64 | self.low as u128
    }

    /// The format.
    #[inline]
    pub const fn format(self) -> Format {
        self.format
    }

    /// Positive zero.
    pub const fn zero(format: Format) -> Self {
        Self::from_bits(format, 0)
    }

    /// Positive infinity.
    pub fn infinity(format: Format) -> Self {
        Self::from_magnitude(false, format.infinity(), format)
    }

    /// The positive quiet NaN without a payload.
    pub fn nan(format: Format) -> Self {
        Self::from_magnitude(false, format.infinity::<u128>() | format.quiet_bit::<u128>(), format)
    }

    /// The largest finite value that rounding gives.
    pub fn largest(format: Format) -> Self {
        Self::from_magnitude(false, format.largest(), format)
    }

    /// The smallest positive value that has the format's full precision.
    pub fn smallest_normal(format: Format) -> Self {
        Self::from_magnitude(false, format.power_of_two(format.min_exponent()), format)
    }

    /// The smallest positive value.
    pub const fn smallest_subnormal(format: Format) -> Self {
        Self::from_bits(format, 1)
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        self.class().is_zero()
    }

    /// Whether this is a NaN, or an x87 encoding that the FPU treats as one.
    pub fn is_nan(self) -> bool {
        self.class().is_nan()
    }

    /// Whether this is an infinity of either sign.
    pub fn is_infinite(self) -> bool {
        self.class().is_infinite()
    }

    /// Whether this is neither infinite nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.class(), Class::Finite(_))
    }

    /// Whether the sign is minus, on a zero or a NaN too.
    pub fn is_negative(self) -> bool {
        self.class().is_negative()
    }

    /// The encoding that rounding to nearest would give this value. Unlike [`convert`](Self::convert)
    /// it also cuts a `ppc_fp128` to 106 bits and clears the sign of a low part that is zero.
    pub fn canonical(self) -> Rounded<Self> {
        match self.class() {
            Class::Finite(number) => Self::from_finite(number, self.format, Round::NearestEven),
            _ => self.convert(self.format, Round::NearestEven),
        }
    }

    fn class(self) -> Class {
        let bits = self.bits();
        if self.format != Format::PpcFp128 {
            return typed::with_type!(self.format, F => Class::decode(F::from_value_bits(self).to_word(), F::FLOAT_FORMAT));
        }
        match double_double::deciding_part(bits) {
            Some(part) => Class::decode(part, Format::Double),
            None => Class::Finite(
                double_double::sum(bits).unwrap_or_else(|| Exact::from_value(self).finite()),
            ),
        }
    }

    fn from_magnitude(negative: bool, magnitude: u128, format: Format) -> Self {
        Self::from_bits(format, Packed { negative, magnitude }.encode(format))
    }

    fn from_finite(number: Finite<u128>, format: Format, round: Round) -> Rounded<Self> {
        typed::with_type!(format, F => number.resize().encode(F::FLOAT_FORMAT, round).map(|bits| F::from_word(bits).into()))
    }

    /// Rounds `±integer × 2^lsb_exponent`.
    #[inline]
    fn from_scaled(
        negative: bool,
        integer: u128,
        lsb_exponent: i32,
        format: Format,
        round: Round,
    ) -> Rounded<Self> {
        type Encoder = fn(bool, u64, i32, Round, &mut Flags) -> u128;
        static ENCODERS: [Encoder; 7] = typed::format_table!(F => |negative, integer, lsb_exponent, round, flags| {
            let number = Finite::<<F as Encoded>::Word>::new(negative, integer, lsb_exponent);
            number.encode(F::FLOAT_FORMAT, round).split_flags(flags).to_u128()
        });
        let Ok(short) = u64::try_from(integer) else {
            return Self::from_finite(Finite::new(negative, integer, lsb_exponent), format, round);
        };
        let mut flags = Flags::NONE;
        let bits = ENCODERS[format as usize](negative, short, lsb_exponent, round, &mut flags);
        flags.with(Self::from_masked_bits(format, bits))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({self})", self.format, self.bits_hex())
    }
}

#[cfg(feature = "arbitrary")]
impl arbitrary::Arbitrary<'_> for Value {
    fn arbitrary(input: &mut arbitrary::Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self::from_bits(input.arbitrary()?, input.arbitrary()?))
    }
}
