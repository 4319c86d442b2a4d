//! Whether a conversion can lose values.

use core::fmt;

use super::Conversion;
use crate::dialect::Dialect;
use crate::format::Format;
use crate::types::{Integer, Scalar, Type};

/// What a conversion can lose, over all the values of its source type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// Some values lie outside the destination's range.
    pub range: bool,
    /// Some values inside that range are rounded.
    pub precision: bool,
    /// An imaginary part or some lanes are dropped.
    pub parts: bool,
    /// The bits are read as another type, so no value is kept.
    pub meaning: bool,
}

impl Loss {
    /// Whether every value is preserved.
    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = [
            (self.range, "range"),
            (self.precision, "precision"),
            (self.parts, "components"),
            (self.meaning, "all meaning"),
        ];
        let mut names = named.into_iter().filter_map(|(is_lost, name)| is_lost.then_some(name));
        f.write_str(names.next().unwrap_or("nothing"))?;
        names.try_for_each(|name| write!(f, " and {name}"))
    }
}

impl Dialect {
    /// What `conversion` can lose. The compiler's own choice of a common type may lose values:
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::promote::Op;
    /// use floatty::types::Real;
    ///
    /// let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
    /// let sum = c.binary(Op::Add, &Real::BFloat16.into(), &Real::Float16.into())?;
    /// assert!(c.loss(&sum.left).range);
    /// assert!(c.loss(&sum.right).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn loss(&self, conversion: &Conversion) -> Loss {
        let Conversion { from, to, .. } = *conversion;
        if conversion.reinterprets() {
            return Loss { meaning: true, ..Loss::default() };
        }
        let parts = match (from, to) {
            (Type::Scalar(_), _) | (Type::Complex(_), Type::Complex(_)) => false,
            (Type::Complex(_), _) => true,
            (Type::Vector(from), _) => from.lanes > to.vector().map_or(1, |to| to.lanes),
        };
        Loss { parts, ..self.scalar_loss(from.element(), to.element()) }
    }

    pub(super) fn scalar_loss(&self, from: Scalar, to: Scalar) -> Loss {
        let (range, precision) = match (from, to) {
            (Scalar::Integer(from), Scalar::Integer(to)) => {
                let loses_sign = self.is_signed(from) && !self.is_signed(to);
                (loses_sign || self.value_bits(from) > self.value_bits(to), false)
            }
            (Scalar::Integer(from), Scalar::Real(to)) => {
                let (bits, format) = (self.value_bits(from), self.format(to));
                let overflows = i64::from(bits) > i64::from(format.max_exponent());
                (overflows, bits > format.precision())
            }
            (Scalar::Real(_), Scalar::Integer(_)) => (true, true),
            (Scalar::Real(from), Scalar::Real(to)) => {
                format_loss(self.format(from), self.format(to))
            }
        };
        Loss { range, precision, ..Loss::default() }
    }

    /// The width without the sign bit.
    fn value_bits(&self, integer: Integer) -> u32 {
        self.width(integer).saturating_sub(self.is_signed(integer).into())
    }
}

/// Whether range, and whether precision, can be lost.
fn format_loss(from: Format, to: Format) -> (bool, bool) {
    if to.contains(from) {
        return (false, false);
    }
    let range = from.max_exponent() > to.max_exponent();
    // Double-double represents sums of far-apart doubles, which no fixed precision does.
    (range, !range || from.precision() > to.precision() || from == Format::PpcFp128)
}
