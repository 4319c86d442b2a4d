//! The initializers that may not lose value: C++'s in braces, and those of C's `constexpr`.

use super::{Constant, Conversion, Invalid};
use crate::dialect::Dialect;
use crate::dialect::policy::Narrowing;
use crate::types::{Scalar, Type};
use crate::value::{Flags, Round};

impl Dialect {
    /// Checks the `conversion` of an initializer that is in braces in C++, or that belongs to a
    /// `constexpr` object in C. `constant` is its value before the conversion.
    ///
    /// # Errors
    ///
    /// Where the compiler rejects the conversion as narrowing.
    pub fn check_narrowing(
        &self,
        conversion: &Conversion,
        constant: Option<Constant>,
    ) -> Result<(), Invalid> {
        let (Type::Scalar(from), Type::Scalar(to)) = (conversion.from, conversion.to) else {
            return Ok(());
        };
        let is_rejected = match (self.policy.conversions.narrowing, constant) {
            (Narrowing::Allowed, _) | (Narrowing::OfConstants, None) => false,
            (_, Some(constant)) => self.narrows_constant(conversion, constant),
            (_, None) => match (from, to) {
                (Scalar::Real(_), Scalar::Real(_)) => self.policy.ranks.outranks(from, to),
                (Scalar::Integer(_), Scalar::Integer(_)) => !self.scalar_loss(from, to).is_none(),
                _ => true,
            },
        };
        if is_rejected { Err(Invalid::Narrowing { from, to }) } else { Ok(()) }
    }

    fn narrows_constant(&self, conversion: &Conversion, constant: Constant) -> bool {
        let format = conversion.to.real().map(|real| self.format(real));
        match (constant, conversion.from.integer(), format) {
            (Constant::Integer(n), Some(from), Some(format)) => {
                !self.integer_to_real(n, from, format).flags.is_empty()
            }
            (Constant::Integer(_), ..) => {
                self.fold_conversion(conversion, constant) != Some(constant)
            }
            (Constant::Real(value), _, Some(format)) => {
                let rejected_flags = match self.policy.conversions.narrowing {
                    Narrowing::Inexact => Flags::INEXACT,
                    _ => Flags::OVERFLOW,
                };
                value.convert(format, Round::NearestEven).flags.contains(rejected_flags)
            }
            _ => true,
        }
    }
}
