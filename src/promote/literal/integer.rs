//! Integer literals.

use super::{InvalidLiteral, Literal, Number};
use crate::dialect::{Dialect, Typedef};
use crate::promote::{Constant, Rule};
use crate::types::Integer;
use crate::value::Flags;

impl Dialect {
    /// The most common literal: decimal, and small enough for every target's `int`.
    #[inline]
    pub(super) fn parse_small_decimal(text: &str) -> Option<Literal> {
        let digits @ ([b'0'] | [b'1'..=b'9', ..]) = text.as_bytes() else { return None };
        let is_small = digits.len() <= 4 && digits.iter().all(u8::is_ascii_digit);
        is_small.then(|| {
            let n = digits.iter().fold(0, |n, digit| n * 10 + u32::from(digit - b'0'));
            literal(Integer::Int, n.into())
        })
    }

    pub(super) fn parse_integer_literal(&self, number: &Number) -> Result<Literal, InvalidLiteral> {
        let n = u128::from_str_radix(number.digits, number.radix).map_err(|error| {
            match error.kind() {
                core::num::IntErrorKind::PosOverflow => InvalidLiteral::TooLarge,
                _ => InvalidLiteral::Digits,
            }
        })?;
        let suffix = number.suffix;
        let unsigned = suffix.strip_prefix(['u', 'U']).or(suffix.strip_suffix(['u', 'U']));
        let (is_unsigned, is_decimal) = (unsigned.is_some(), number.radix == 10);
        let (bits, literals) = (128 - n.leading_zeros(), &self.policy.literals);
        let find_type = |lowest| self.find_literal_type(bits, lowest, is_unsigned, is_decimal);
        let ty = match unsigned.unwrap_or(suffix) {
            "" => find_type(Integer::Int),
            "l" | "L" => find_type(Integer::Long),
            "ll" | "LL" => find_type(literals.long_long),
            "z" | "Z" if literals.has_size => {
                let size = self.typedef(Typedef::Size);
                let signed = (!is_unsigned).then_some(size.to_signed());
                let unsigned = (is_unsigned || !is_decimal).then_some(size);
                [signed, unsigned].into_iter().flatten().find(|&ty| self.fits_bits(ty, bits))
            }
            suffix if literals.bit_precise.contains(&suffix) => Some(match is_unsigned {
                true => Integer::UnsignedBitInt(bits.max(1) as u16),
                false => Integer::BitInt(bits.max(1) as u16 + 1),
            }),
            sized => Some(self.sized_integer(sized, is_unsigned).ok_or(InvalidLiteral::Suffix)?),
        };
        let ty = ty.ok_or(InvalidLiteral::TooLarge)?;
        let constant = self.wrap(n.cast_signed(), ty).ok_or(InvalidLiteral::TooLarge)?;
        Ok(Literal { constant, ..literal(ty, 0) })
    }

    /// The first type from `lowest` up that represents a value of `bits` bits.
    fn find_literal_type(
        &self,
        bits: u32,
        lowest: Integer,
        is_unsigned: bool,
        is_decimal: bool,
    ) -> Option<Integer> {
        let literals = &self.policy.literals;
        for signed in [Integer::Int, Integer::Long, literals.long_long]
            .into_iter()
            .skip_while(|&signed| signed != lowest)
        {
            let may_be_unsigned = is_unsigned
                || !is_decimal
                || (signed == Integer::Long && literals.decimal_can_be_unsigned_long);
            if !is_unsigned && self.fits_bits(signed, bits) {
                return Some(signed);
            } else if may_be_unsigned && bits <= self.width(signed) {
                return Some(signed.to_unsigned());
            }
        }
        (bits <= self.width(literals.long_long)).then_some(literals.oversized_decimal)
    }

    fn fits_bits(&self, ty: Integer, bits: u32) -> bool {
        bits + u32::from(self.is_signed(ty)) <= self.width(ty)
    }

    /// The type that one of Microsoft's suffixes names.
    fn sized_integer(&self, suffix: &str, is_unsigned: bool) -> Option<Integer> {
        let width = suffix.strip_prefix(['i', 'I']).filter(|_| self.policy.literals.has_sized)?;
        let ty = match width {
            "8" => Integer::Char,
            "16" => Integer::Short,
            "32" => Integer::Int,
            "64" if self.width(Integer::Long) == 64 => Integer::Long,
            "64" => Integer::LongLong,
            _ => return None,
        };
        Some(if is_unsigned { ty.to_unsigned() } else { ty })
    }
}

fn literal(ty: Integer, n: i128) -> Literal {
    let (ty, constant) = (ty.into(), Constant::Integer(n));
    Literal { ty, constant, unrounded: None, flags: Flags::NONE, rule: Rule::IntegerLiteral }
}
