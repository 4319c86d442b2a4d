//! Structures and unions, and the tags that they share with enumerations.

use super::attribute::Attributes;
use super::declarator::{Declarator, DeclaratorKind};
use super::specifier::Specifiers;
use super::{Parsed, Parser};
use crate::c::error::SemaErrorKind;
use crate::c::keyword::Keyword;
use crate::c::scope::Binding;
use crate::ir::{DeclarationKind, Field, RecordKind, TypeId, TypeKind};
use crate::source::{Symbol, TokenKind};
use crate::types::Type;

impl Parser<'_, '_> {
    /// attribute* name? ("{" member* "}" attribute*)?
    pub(super) fn parse_record(&mut self, kind: RecordKind) -> Parsed<TypeId> {
        let mut attributes = Attributes::default();
        let name = self.parse_tag_name(&mut attributes)?;
        let ty = self.resolve_tag(kind, name)?;
        if !self.is_token(TokenKind::LBrace) {
            return Ok(ty);
        }
        let pack = self.tokens.facts().pragmas.get(self.token.pragmas).pack;
        let pack = pack.or(self.sema.dialect.options().pack_struct);
        let left_brace = self.token.location;
        let fields = self.parse_nested(Self::parse_members)?;
        let braces = (left_brace, self.sema.ir.last_token);
        self.parse_attributes(&mut attributes)?;
        if let TypeKind::Record(tag) = self.sema.ir.types.kind(ty) {
            self.sema.ir.types.complete(
                self.sema.dialect,
                tag,
                fields.into(),
                braces,
                attributes.packing,
                pack,
            );
        }
        Ok(ty)
    }

    /// attribute* name?
    pub(super) fn parse_tag_name(&mut self, attributes: &mut Attributes) -> Parsed<Option<Symbol>> {
        self.parse_attributes(attributes)?;
        Ok(self.eat_name().map(|name| name.symbol))
    }

    /// The type that a tag refers to, or that the `{` or `;` after it declares in this scope.
    pub(super) fn resolve_tag(&mut self, kind: RecordKind, name: Option<Symbol>) -> Parsed<TypeId> {
        let has_body = self.is_token(TokenKind::LBrace);
        let Some(name) = name else {
            return match has_body {
                true => Ok(self.sema.ir.types.declare_tag(kind, None)),
                false => Err(self.report_expected("a tag or `{`")),
            };
        };
        let is_type_name = self.sema.follows_cxx();
        let (scopes, types) = (&mut self.sema.scopes, &mut self.sema.ir.types);
        let declares = has_body || self.token.kind == TokenKind::Semicolon;
        let earlier = if declares { scopes.innermost_scope_tag(name) } else { scopes.tag(name) };
        let is_same = |&ty: &TypeId| {
            types.record_kind(ty) == Some(kind) && !(has_body && types.has_fields(ty))
        };
        Ok(earlier.filter(is_same).unwrap_or_else(|| {
            let ty = types.declare_tag(kind, Some(name));
            scopes.bind_tag(name, ty);
            if is_type_name {
                scopes.bind(name, Binding::Typedef(ty));
            }
            ty
        }))
    }

    /// "{" member* "}"
    fn parse_members(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        self.bump();
        while !matches!(self.token.kind, TokenKind::RBrace | TokenKind::Eof) {
            self.parse_with_recovery(|parser| {
                // What could not be read stays as a field, so that no size or position is guessed.
                parser.parse_member(&mut fields).inspect_err(|_| {
                    fields.push(Field::new(None, None, TypeId::POISON));
                })
            });
        }
        self.expect(TokenKind::RBrace)?;
        Ok(fields)
    }

    /// member := ";" | static-assertion | specifiers (field ("," field)*)? ";"
    fn parse_member(&mut self, fields: &mut Vec<Field>) -> Parsed<()> {
        if self.eat(TokenKind::Semicolon) {
            return Ok(());
        }
        if self.keyword() == Some(Keyword::StaticAssert) {
            return self.parse_static_assertion();
        }
        let specifiers = self.parse_specifiers(DeclaratorKind::Optional)?;
        if !self.is_token(TokenKind::Semicolon) {
            fields.push(self.parse_field(&specifiers)?);
        } else if self.is_anonymous_member(specifiers.ty) {
            let field = Field::new(None, None, specifiers.ty);
            fields.push(Field { packing: specifiers.attributes.packing, ..field });
        }
        while self.eat(TokenKind::Comma) {
            fields.push(self.parse_field(&specifiers)?);
        }
        // Compilers let the last member go without its semicolon.
        if self.is_token(TokenKind::RBrace) {
            Ok(())
        } else {
            self.expect(TokenKind::Semicolon).map(drop)
        }
    }

    fn is_anonymous_member(&self, ty: TypeId) -> bool {
        let types = &self.sema.ir.types;
        let takes_named = self.sema.dialect.options().ms_extensions;
        ty.is_poison() || (types.has_fields(ty) && (takes_named || types.is_unnamed(ty)))
    }

    /// field := declarator? (":" constant attribute*)?
    fn parse_field(&mut self, specifiers: &Specifiers) -> Parsed<Field> {
        let declarator_kind = if self.is_token(TokenKind::Colon) {
            DeclaratorKind::Absent
        } else {
            DeclaratorKind::Required
        };
        let Declarator { name, ty, mut attributes, reference, .. } =
            self.parse_declarator(specifiers, declarator_kind)?;
        if reference.is_some() {
            return Err(self.report_expected("a member of non-reference type"));
        }
        let declaration = name.map(|name| {
            self.sema.add_declaration(DeclarationKind::Member, name, specifiers.type_specifier)
        });
        let mut field = Field::new(name.map(|name| name.symbol), declaration, ty);
        if self.eat(TokenKind::Colon) {
            field.bit_width =
                self.parse_integer_constant()?.and_then(|width| width.try_into().ok());
            field.ty = field.bit_width.map_or(TypeId::POISON, |_| ty);
            self.parse_attributes(&mut attributes)?;
            if !ty.is_poison()
                && self.sema.ir.types.arithmetic(ty).and_then(Type::integer).is_none()
            {
                return Err(self.report_error(SemaErrorKind::BitField(ty)));
            }
        }
        Ok(Field { packing: attributes.packing, ..field })
    }
}
