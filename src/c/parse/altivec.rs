//! AltiVec's vector types. Their keywords are ordinary identifiers wherever they start no such type.

use super::declarator::DeclaratorKind;
use super::{Parsed, Parser};
use crate::dialect::Feature;
use crate::ir::TypeId;
use crate::source::Token;
use crate::types::{Integer, Scalar, Vector, VectorKind};

/// The size of every such vector.
const BYTES: u32 = 16;

impl Parser<'_, '_> {
    /// Whether `name`, which nothing declares, starts a vector type.
    pub(super) fn starts_altivec_type(&self, name: Token) -> bool {
        let dialect = self.sema.dialect;
        matches!(self.names().bytes(name.symbol), b"vector" | b"__vector")
            && dialect.target().triple().arch().is_powerpc()
            && dialect.has_feature(Feature::Vector)
    }

    /// "vector" ("pixel" | "bool"? specifiers)
    ///
    /// `pixel` and `bool` elements are treated as their underlying unsigned integers.
    pub(super) fn parse_altivec_type(&mut self) -> Parsed<TypeId> {
        let location = self.bump().location;
        let word = self.names().bytes(self.token.symbol);
        let is_pixel = matches!(word, b"pixel" | b"__pixel");
        let is_bool = matches!(word, b"bool" | b"__bool" | b"_Bool");
        if is_pixel || is_bool {
            self.advance();
        }
        let written = match is_pixel {
            true => self.sema.ir.types.intern_arithmetic(Integer::UnsignedShort),
            false => {
                self.parse_nested(|parser| parser.parse_specifiers(DeclaratorKind::Absent))?.ty
            }
        };
        let vector = self.build_vector_type(written, location, "vector", |element, size| {
            let element = match element {
                Scalar::Integer(integer) if is_bool => integer.to_unsigned().into(),
                _ => element,
            };
            Some(Vector { element, lanes: (BYTES / size) as u16, kind: VectorKind::Gnu })
        });
        Ok(vector.with(written.qualifiers()))
    }
}
