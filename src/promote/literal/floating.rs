//! Floating literals.

use super::{InvalidLiteral, Literal, Number};
use crate::dialect::Dialect;
use crate::promote::{Constant, Rule};
use crate::types::Real;
use crate::value::{Round, Value};

impl Dialect {
    pub(super) fn parse_floating_literal(
        &self,
        number: &Number,
        is_library_literal: bool,
    ) -> Result<Literal, InvalidLiteral> {
        let named = self.suffix_type(number.suffix)?;
        let literals = &self.policy.literals;
        let is_single = literals.double_is_float && !is_library_literal;
        let (real, rule) = match named == Real::Double && is_single {
            true => (Real::Float, Rule::SingleConstant),
            false => (named, Rule::FloatingLiteral),
        };
        let read = |format| {
            Value::parse(number.body, format, Round::NearestEven)
                .map_err(|_| InvalidLiteral::Digits)
        };
        let own = read(self.format(real))?;
        let unrounded = match real != named && literals.reads_single_as_double {
            true => Some(read(self.format(named))?.value),
            false => None,
        };
        let value = match (self.policy.ranks.evaluation(real).folding, unrounded) {
            (format, Some(double)) => double.convert(format, Round::NearestEven).value,
            (format, None) if format != self.format(real) && !is_library_literal => {
                read(format)?.value
            }
            _ => own.value,
        };
        let constant = Constant::Real(value);
        Ok(Literal { ty: real.into(), constant, unrounded, flags: own.flags, rule })
    }

    fn suffix_type(&self, suffix: &str) -> Result<Real, InvalidLiteral> {
        let literals = &self.policy.literals;
        let real = match suffix {
            "" => return Ok(literals.unsuffixed),
            "f" | "F" => return Ok(Real::Float),
            "l" | "L" => return Ok(literals.long_double),
            "q" | "Q" => return literals.quad.ok_or(InvalidLiteral::Suffix),
            "h" | "H" if literals.has_half => Real::Half,
            "f16" | "F16" => Real::Float16,
            _ if !literals.has_interchange => return Err(InvalidLiteral::Suffix),
            "d" | "D" => Real::Double,
            "w" | "W" if literals.has_extended => Real::Float80,
            "bf16" | "BF16" => Real::BFloat16,
            "f32" | "F32" => Real::Float32,
            "f64" | "F64" => Real::Float64,
            "f128" | "F128" => Real::Float128,
            "f32x" | "F32x" => Real::Float32x,
            "f64x" | "F64x" => Real::Float64x,
            _ => return Err(InvalidLiteral::Suffix),
        };
        match self.accepts(real) {
            true => Ok(self.canonical(real)),
            false => Err(InvalidLiteral::Unavailable(real.into())),
        }
    }
}
