//! A number whose format, floating or integer, is chosen at run time.

use core::fmt::{self, Display};
use core::str::FromStr;

use num_bigint::BigInt;

use super::exact::Exact;
use super::layout::Layout;
use super::{
    Class, Flags, IntegerFormat, ParseError, Round, Rounded, Rounding, SmallFormat, Value,
};
use crate::format::{Format, UnknownFormat};

/// A floating-point or integer format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum NumberFormat {
    /// One of the seven formats.
    Float(Format),
    /// An integer.
    Integer(IntegerFormat),
    /// An 8-, 6- or 4-bit format, or TF32.
    Small(SmallFormat),
}

impl NumberFormat {
    /// The width of an encoding, without padding.
    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Float(format) => format.bits(),
            Self::Integer(format) => format.bits(),
            Self::Small(format) => format.bits(),
        }
    }
}

impl fmt::Display for NumberFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(format) => format.fmt(f),
            Self::Integer(format) => format.fmt(f),
            Self::Small(format) => format.fmt(f),
        }
    }
}

impl FromStr for NumberFormat {
    type Err = UnknownFormat;

    /// Takes the name of a format or a small format, or `i` or `u` and a width, in any case.
    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let digits = text.strip_prefix(['i', 'I', 'u', 'U']).filter(|rest| !rest.starts_with('+'));
        match digits.and_then(|digits| digits.parse().ok()) {
            Some(bits @ 1..=128) => {
                Ok(Self::Integer(IntegerFormat::new(bits, text.starts_with(['i', 'I']))))
            }
            _ => text
                .parse()
                .map(Self::Float)
                .or_else(|unknown| text.parse().map(Self::Small).or(Err(unknown))),
        }
    }
}

/// A [`Value`], a number of a small format, or an integer. `Display` gives the shortest decimal.
///
/// ```
/// use floatty::value::{Datum, Round};
///
/// let integer = Datum::parse("2049", "i32".parse()?, Round::Zero)?.value;
/// let half = integer.convert("half".parse()?, Round::Up).value;
/// assert_eq!(half.to_string(), "2050");
/// assert_eq!(half.ulps_above(integer), Some(0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Datum {
    format: NumberFormat,
    bits: u128,
}

impl Datum {
    /// The number with this encoding. Bits above the format's width are dropped.
    #[inline]
    pub const fn from_bits(format: NumberFormat, bits: u128) -> Self {
        Self { format, bits: bits & (u128::MAX >> (128 - format.bits())) }
    }

    /// Reads what [`Value::parse`] reads, and rounds it once into `format`.
    ///
    /// # Errors
    ///
    /// If C's `strtod` would not consume the whole text.
    pub fn parse(
        text: &str,
        format: NumberFormat,
        rounding: impl Into<Rounding>,
    ) -> Result<Rounded<Self>, ParseError> {
        let rounding = rounding.into();
        Ok(match format {
            NumberFormat::Float(float) => Value::parse(text, float, rounding.round)?
                .and_then(|value| value.convert(float, rounding))
                .map(Self::from),
            NumberFormat::Integer(integer) => {
                integer.parse(text, rounding.round)?.map(|bits| Self { format, bits })
            }
            NumberFormat::Small(_) => {
                // With a sticky last bit, a double rounds as the text does.
                let Rounded { value, flags } = Value::parse(text, Format::Double, Round::Zero)?;
                let bits = value.bits() | u128::from(flags.contains(Flags::INEXACT));
                Self::from_bits(NumberFormat::Float(Format::Double), bits).convert(format, rounding)
            }
        })
    }

    /// The encoding; an integer's is two's complement.
    #[inline]
    pub const fn bits(self) -> u128 {
        self.bits
    }

    /// The format.
    pub const fn format(self) -> NumberFormat {
        self.format
    }

    /// The value, unless this is an integer. That of a small format is given as a `float`, exactly.
    #[inline]
    pub fn float(self) -> Option<Value> {
        match self.format {
            NumberFormat::Float(format) => Some(Value::from_masked_bits(format, self.bits)),
            NumberFormat::Small(format) => Some(self.widen(format)),
            NumberFormat::Integer(_) => None,
        }
    }

    fn widen(self, format: SmallFormat) -> Value {
        Value::from_masked_bits(Format::Float, format.widen(self.bits as u32).into())
    }

    /// The encoding in lower-case hexadecimal, padded to the format's width.
    pub fn bits_hex(self) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "0x{:01$x}", self.bits, self.format.bits().div_ceil(4) as usize)
        })
    }

    /// Rounds once into another format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn convert(self, to: NumberFormat, rounding: impl Into<Rounding>) -> Rounded<Self> {
        use NumberFormat::{Float, Integer, Small};
        let rounding = rounding.into();
        let bits = match (self.format, to) {
            (Float(from), _) => {
                Value::from_masked_bits(from, self.bits).convert_to_bits(to, rounding)
            }
            (Small(from), _) => self.widen(from).convert_to_bits(to, rounding),
            (Integer(from), Float(to)) => {
                let (negative, magnitude) = from.decode(self.bits);
                let result = Value::from_scaled(negative, magnitude, 0, to, rounding.round);
                if rounding.saturates() { result.and_then(Value::saturate) } else { result }
                    .map(Value::bits)
            }
            (Integer(from), Small(to)) => {
                let class = Class::<u32>::Finite(from.decode_finite(self.bits));
                to.narrow(class, rounding, || unreachable!("an integer is not a NaN"))
                    .map(u128::from)
            }
            (Integer(from), Integer(to)) => to.convert(from, self.bits),
        };
        bits.map(|bits| Self { format: to, bits })
    }

    /// How far this number lies above `exact`, in units of its own format's last place at the size
    /// of `exact`, if both are finite. Only a difference of zero gives zero.
    pub fn ulps_above(self, exact: Self) -> Option<f64> {
        let exact = exact.exact()?;
        let ulp = match self.format {
            NumberFormat::Float(format) => format.ulp_exponent(exact.finite().exponent),
            NumberFormat::Small(format) => format.ulp_exponent(exact.finite().exponent),
            NumberFormat::Integer(_) => 0,
        };
        let mut error = self.exact()?.add(exact.neg());
        error.lsb_exponent -= ulp;
        let outward = if error.is_negative() { Round::Down } else { Round::Up };
        Some(f64::from_bits(error.finite().encode(Format::Double, outward).value as u64))
    }

    fn exact(self) -> Option<Exact> {
        match self.format {
            NumberFormat::Float(_) | NumberFormat::Small(_) => {
                self.float().filter(|value| value.is_finite()).map(Exact::from_value)
            }
            NumberFormat::Integer(format) => {
                let (negative, magnitude) = format.decode(self.bits);
                let integer = BigInt::from(magnitude);
                Some(Exact { integer: if negative { -integer } else { integer }, lsb_exponent: 0 })
            }
        }
    }
}

impl From<Value> for Datum {
    #[inline]
    fn from(value: Value) -> Self {
        Self { format: NumberFormat::Float(value.format()), bits: value.bits() }
    }
}

impl Value {
    /// The encoding of this value in any number format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn convert_to_bits(self, to: NumberFormat, rounding: Rounding) -> Rounded<u128> {
        match to {
            NumberFormat::Float(to) => self.convert(to, rounding).map(Self::bits),
            NumberFormat::Integer(to) => self.to_integer(to, rounding.round),
            NumberFormat::Small(to) => narrow_value(self, to, rounding),
        }
    }
}

fn narrow_value(value: Value, to: SmallFormat, rounding: Rounding) -> Rounded<u128> {
    let convert_nan = || value.convert(Format::Float, Round::Zero).map(|nan| nan.bits() as u32);
    to.narrow(value.class(), rounding, convert_nan).map(u128::from)
}
