//! Enumerations, and the choice of their underlying type.

use super::attribute::Attributes;
use super::declarator::DeclaratorKind;
use super::{Parsed, Parser};
use crate::dialect::Dialect;
use crate::ir::{DeclarationKind, RecordKind, TypeId, types::abi};
use crate::source::{Token, TokenKind};
use crate::types::{Integer, Type};

impl Parser<'_, '_> {
    /// attribute* name? (":" specifiers)? ("{" enumerator ("," enumerator)* ","? "}" attribute*)?
    pub(super) fn parse_enumeration(&mut self) -> Parsed<TypeId> {
        let mut attributes = Attributes::default();
        let name = self.parse_tag_name(&mut attributes)?;
        let fixed = self.parse_fixed_underlying_type()?;
        let ty = self.resolve_tag(RecordKind::Enum, name)?;
        fixed.inspect(|&integer| self.sema.ir.types.set_underlying(ty, integer));
        if !self.eat(TokenKind::LBrace) {
            return Ok(ty);
        }
        let fixed_type = fixed.map(|underlying| self.enumerator_type(ty, underlying));
        let enumerators = self.parse_nested(|parser| parser.parse_enumerators(fixed_type))?;
        self.expect(TokenKind::RBrace)?;
        self.parse_attributes(&mut attributes)?;
        if fixed.is_none() {
            self.complete_enumeration(ty, &enumerators, attributes.packing.is_packed);
        }
        Ok(ty)
    }

    /// (":" specifiers)?, unless the colon starts a bit-field's width or a `_Generic` branch.
    fn parse_fixed_underlying_type(&mut self) -> Parsed<Option<Integer>> {
        if !self.is_token(TokenKind::Colon) {
            return Ok(None);
        }
        let next = self.peek(1);
        if !self.is_type_start(next) {
            return Ok(None);
        }
        self.bump();
        let ty = self.parse_nested(|parser| parser.parse_specifiers(DeclaratorKind::Absent))?.ty;
        Ok(self.sema.ir.types.arithmetic(ty).and_then(Type::integer))
    }

    /// enumerator := name attribute* ("=" constant)?
    ///
    /// Declares each with the `fixed` type, or else the first from `int` up that can represent its value.
    fn parse_enumerators(&mut self, fixed: Option<TypeId>) -> Parsed<Vec<(Token, i128)>> {
        let (mut enumerators, mut next) = (Vec::new(), Some(0));
        while !self.is_token(TokenKind::RBrace) {
            let name = self.parse_name()?;
            self.skip_attributes()?;
            let value = if self.eat(TokenKind::Eq) { self.parse_integer_constant()? } else { next };
            // Microsoft's enumerations stay `int`, and a larger value is truncated.
            let is_truncated = fixed.is_none() && abi::is_microsoft(self.sema.dialect);
            let value = value.map(|value| if is_truncated { (value as i32).into() } else { value });
            match value {
                Some(value) => {
                    let value_type = find_underlying_type(
                        self.sema.dialect,
                        Integer::Int,
                        value,
                        value,
                        Sign::Signed,
                    );
                    let ty =
                        fixed.unwrap_or_else(|| self.sema.ir.types.intern_arithmetic(value_type));
                    self.sema.declare_enumerator(name, ty, value);
                    enumerators.push((name, value));
                }
                None => {
                    let declaration =
                        self.sema.add_declaration(DeclarationKind::Enumerator, name, None);
                    self.sema.define_object(declaration, TypeId::POISON, None);
                }
            }
            next = value.and_then(|value| value.checked_add(1));
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        Ok(enumerators)
    }

    /// Chooses the underlying type, and gives it to the enumerators unless all are `int`.
    fn complete_enumeration(&mut self, ty: TypeId, enumerators: &[(Token, i128)], is_packed: bool) {
        let dialect = self.sema.dialect;
        let values = || enumerators.iter().map(|enumerator| enumerator.1);
        let (min_value, max_value) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        let is_always_int = abi::is_microsoft(dialect);
        let is_short = !is_always_int && (is_packed || dialect.options().short_enums);
        let narrowest = if is_short { Integer::SignedChar } else { Integer::Int };
        // C++ promotes by the values, and the type that it promotes to has the same size.
        let is_cxx = self.sema.follows_cxx();
        let sign =
            if is_always_int || (is_cxx && !is_short) { Sign::Signed } else { Sign::Unsigned };
        let underlying = find_underlying_type(dialect, narrowest, min_value, max_value, sign);
        self.sema.ir.types.set_underlying(ty, underlying);
        if is_cxx
            || !can_represent(dialect, Integer::Int, min_value)
            || !can_represent(dialect, Integer::Int, max_value)
        {
            let ty = self.enumerator_type(ty, underlying);
            for &(name, value) in enumerators {
                self.sema.declare_enumerator(name, ty, value);
            }
        }
    }

    /// The type of the enumerators that are not `int`: before C23, the underlying type itself.
    fn enumerator_type(&mut self, enumeration: TypeId, underlying: Integer) -> TypeId {
        let has_enum_type = self.sema.follows_cxx() || self.sema.dialect.standard().year >= 2023;
        if has_enum_type { enumeration } else { self.sema.ir.types.intern_arithmetic(underlying) }
    }
}

/// The preferred signedness where both types of a rank can represent the values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Signed,
    Unsigned,
}

/// The first type from `narrowest`'s rank up that can represent `min_value` and `max_value`.
fn find_underlying_type(
    dialect: &Dialect,
    narrowest: Integer,
    min_value: i128,
    max_value: i128,
    sign: Sign,
) -> Integer {
    let ranks = Integer::PAIRS.into_iter().skip_while(|pair| pair.0 != narrowest);
    ranks
        .flat_map(|(s, u)| if sign == Sign::Signed { [s, u] } else { [u, s] })
        .find(|&integer| {
            can_represent(dialect, integer, min_value) && can_represent(dialect, integer, max_value)
        })
        .unwrap_or(Integer::Int128)
}

fn can_represent(dialect: &Dialect, integer: Integer, value: i128) -> bool {
    let is_signed = dialect.is_signed(integer);
    let rest = value >> (dialect.width(integer) - u32::from(is_signed)).min(127);
    rest == 0 || (is_signed && rest == -1)
}
