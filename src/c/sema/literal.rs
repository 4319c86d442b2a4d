//! Numbers, character constants and string literals.

use super::Sema;
use crate::c::error::SemaErrorKind;
use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, Length, Qualifiers, StringId, TypeId, ValueCategory};
use crate::promote::Constant;
use crate::source::literal::{self, Encoding};
use crate::source::{Interner, Location, Token};
use crate::types::Integer;

impl Sema<'_> {
    pub fn build_numeric_literal(&mut self, token: Token, names: &Interner) -> ExprId {
        let location = token.location;
        match self.dialect.literal(&names.text(token.symbol)) {
            Ok(literal) => self.ir.push_literal(&literal, token.symbol, location),
            Err(reason) => self.build_error_expr(
                location,
                SemaErrorKind::Number { spelling: token.symbol, reason },
            ),
        }
    }

    pub fn build_character_literal(&mut self, token: Token, names: &Interner) -> ExprId {
        let location = token.location;
        match literal::character(self.dialect, names.bytes(token.symbol)) {
            Ok((integer, value)) => {
                let ty = self.ir.types.intern_arithmetic(integer);
                let id = self.ir.push(ExprKind::Character, ty, location, location);
                self.ir.with_constant(id, Some(Constant::Integer(value)))
            }
            Err(error) => self.build_error_expr(location, SemaErrorKind::Quoted(error)),
        }
    }

    /// The literal made of the arena's string pieces from position `first` on.
    pub fn build_string_literal(&mut self, first: usize, names: &Interner) -> ExprId {
        let string =
            StringId { start: first as u32, end: self.ir.arena.string_pieces.len() as u32 };
        let pieces = self.ir.arena.pieces(string);
        let location = pieces[0].location;
        let spellings = || pieces.iter().map(|piece| names.bytes(piece.symbol));
        let encoding =
            spellings().map(literal::encoding).find(|&encoding| encoding != Encoding::Plain);
        let unit = match encoding.unwrap_or(Encoding::Plain) {
            Encoding::Utf8 if self.dialect.standard().year < 2020 => Integer::Char,
            encoding => encoding.unit_type(self.dialect),
        };
        let (unit_bits, mut length) = (self.dialect.width(unit), 1);
        let counted = spellings()
            .try_for_each(|spelling| literal::decode(spelling, unit_bits, |_, _| length += 1));
        if let Err(error) = counted {
            return self.build_error_expr(location, SemaErrorKind::Quoted(error));
        }
        let unit = match self.dialect.language() {
            Language::Cxx => self.ir.types.intern_arithmetic(unit).with(Qualifiers::CONST),
            _ => self.ir.types.intern_arithmetic(unit),
        };
        let ty = self.ir.types.array_of(unit, Length::Fixed(length));
        let id = self.ir.push(ExprKind::String(string), ty, location, location);
        self.ir.with_value_category(id, ValueCategory::Object)
    }

    /// An integer constant that no literal spells, such as `true` or an offset.
    pub fn build_integer_constant(
        &mut self,
        integer: Integer,
        value: Option<i128>,
        location: Location,
    ) -> ExprId {
        let ty = self.ir.types.intern_arithmetic(integer);
        let id = self.ir.push_leaf(ty, location);
        self.ir.with_constant(id, value.map(Constant::Integer))
    }

    /// Reports a problem with a primary expression, which becomes poison.
    pub fn build_error_expr(&mut self, location: Location, error: SemaErrorKind) -> ExprId {
        self.report(location, error);
        self.ir.push_leaf(TypeId::POISON, location)
    }
}
