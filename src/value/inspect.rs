//! A value's fields and neighbors, and the values that another format cannot represent.

use super::exact::Exact;
use super::layout::Layout;
use super::word::Word;
use super::{Class, Datum, NumberFormat, Round, Value, double_double};
use crate::format::Format;

/// The fields of an encoding, as they are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fields {
    /// The sign bit.
    pub negative: bool,
    /// The biased exponent.
    pub exponent: u32,
    /// The significand, without its leading bit unless the format stores that.
    pub significand: u128,
    /// The width of `significand`.
    pub significand_bits: u32,
}

impl Datum {
    /// The fields of the encoding, as [`Value::fields`] gives them, unless this is an integer.
    pub fn fields(self) -> Option<Fields> {
        let NumberFormat::Small(format) = self.format() else {
            return self.float().map(Value::fields);
        };
        let (bits, significand_bits) = (self.bits() as u32, format.fraction_bits());
        Some(Fields {
            negative: bits & format.sign_bit() != 0,
            exponent: (bits & !format.sign_bit()) >> significand_bits,
            significand: (bits & u32::mask(significand_bits)).into(),
            significand_bits,
        })
    }
}

impl Value {
    /// The two doubles of a `ppc_fp128`, high-order first.
    pub fn parts(self) -> Option<[Self; 2]> {
        let parts = double_double::parts(self.bits())
            .map(|part| Self::from_bits(Format::Double, part.into()));
        (self.format == Format::PpcFp128).then_some(parts)
    }

    /// The fields of the encoding, or of its high-order [part](Self::parts).
    pub fn fields(self) -> Fields {
        let value = self.parts().map_or(self, |[high, _]| high);
        let (bits, format) = (value.bits(), value.format);
        let significand_bits = format.stored_bits();
        Fields {
            negative: bits >> (format.bits() - 1) != 0,
            exponent: format.stored_field(bits),
            significand: bits & u128::mask(significand_bits),
            significand_bits,
        }
    }

    /// The least value above this one that rounding can give. A NaN stays as it is.
    #[must_use]
    pub fn next_up(self) -> Self {
        match self.class() {
            Class::Infinite { negative: true } => -Self::largest(self.format),
            Class::Finite(_) => {
                let nudge = Exact {
                    integer: 1.into(),
                    lsb_exponent: self.format.min_subnormal_exponent() - 1,
                };
                Self::from_finite(
                    Exact::from_value(self).add(nudge).finite(),
                    self.format,
                    Round::Up,
                )
                .value
            }
            _ => self,
        }
    }

    /// The greatest value below this one that rounding can give. A NaN stays as it is.
    #[must_use]
    pub fn next_down(self) -> Self {
        let below = -(-self).next_up();
        if self.is_nan() { self } else { below.canonical().value }
    }

    /// A value of `format` that `other` cannot represent, unless `other` [contains](Format::contains) it.
    ///
    /// ```
    /// use floatty::{format::Format, value::Value};
    ///
    /// assert_eq!(Value::find_unrepresentable(Format::Half, Format::BFloat).unwrap().to_string(), "1.004");
    /// assert_eq!(Value::find_unrepresentable(Format::Half, Format::Float), None);
    /// ```
    pub fn find_unrepresentable(format: Format, other: Format) -> Option<Self> {
        let power =
            |exponent, format| Self::from_scaled(false, 1, exponent, format, Round::Zero).value;
        let one_and = |bit| match format {
            Format::PpcFp128 => Self::from_bits(
                format,
                double_double::join([0, bit].map(|exponent| power(exponent, Format::Double).low)),
            ),
            _ => power(0, format).add(power(bit, format), Round::Up).value,
        };
        // With one precision and one range, a format can lack a value in only these ways.
        [
            one_and(-(other.precision() as i32)),
            Self::largest(format),
            Self::smallest_subnormal(format),
        ]
        .into_iter()
        .find(|value| !value.convert(other, Round::Zero).flags.is_empty())
    }
}
