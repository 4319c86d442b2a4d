//! Declaration specifiers and type names.

use super::attribute::Attributes;
use super::declarator::DeclaratorKind;
use super::type_specifiers::{SpecifiedType, TypeSpecifiers};
use super::{Parsed, Parser};
use crate::c::error::SemaErrorKind;
use crate::c::keyword::{Keyword, Specifier, StorageClass, TypeKeyword};
use crate::c::scope::Binding;
use crate::c::sema::Strictness;
use crate::ir::{
    EvaluationContext, Qualifiers, RecordKind, TypeId, TypeSpecifier, TypeSpecifierKind,
};
use crate::source::{Token, TokenKind};
use crate::types::{Integer, Real, Vector, VectorKind};

/// What comes before the declarators of a declaration.
#[derive(Clone, Copy)]
pub struct Specifiers {
    pub ty: TypeId,
    pub type_specifier: Option<TypeSpecifier>,
    pub storage: StorageClass,
    /// Whether the type comes from the initializer. `ty` then contains only the qualifiers.
    pub is_inferred: bool,
    pub is_constexpr: bool,
    pub is_inline: bool,
    /// Whether a function's body is in assembly.
    pub is_assembly: bool,
    pub attributes: Attributes,
}

/// The specifiers read so far.
#[derive(Default)]
struct DeclSpec {
    type_specifiers: TypeSpecifiers,
    type_specifier: Option<TypeSpecifier>,
    qualifiers: Qualifiers,
    storage: StorageClass,
    attributes: Attributes,
    has_auto: bool,
    is_constexpr: bool,
    is_inline: bool,
    is_assembly: bool,
    /// Whether an unknown name was among them, which leaves the type unknown.
    has_unknown: bool,
}

impl DeclSpec {
    fn set_type_specifier(&mut self, kind: TypeSpecifierKind, token: Token) {
        self.type_specifier =
            Some(TypeSpecifier { kind, name: token.symbol, location: token.location });
    }
}

impl Parser<'_, '_> {
    /// specifiers := (storage-class | qualifier | type-specifier | attribute)*
    pub(super) fn parse_specifiers(
        &mut self,
        declarator_kind: DeclaratorKind,
    ) -> Parsed<Specifiers> {
        let start = self.token.location;
        let mut decl_spec = DeclSpec::default();
        while self.parse_specifier(&mut decl_spec, declarator_kind)? {}
        let DeclSpec {
            type_specifiers,
            type_specifier,
            qualifiers,
            storage,
            attributes,
            has_auto,
            is_constexpr,
            is_inline,
            is_assembly,
            has_unknown,
        } = decl_spec;
        let ty = match type_specifiers.resolve_type() {
            _ if has_unknown => TypeId::POISON,
            _ if type_specifiers.is_empty() && !has_auto && !self.assumes_int() => {
                return Err(self.report_expected("a type"));
            }
            _ if type_specifiers.is_empty() && self.sema.diagnostics.has_missing_header => {
                TypeId::POISON
            }
            Some(SpecifiedType::Named(ty)) => ty,
            Some(SpecifiedType::Arithmetic(ty)) => self.sema.declared_type(ty, start),
            None => self.sema.report_and_poison(start, SemaErrorKind::Specifiers),
        };
        let is_inferred = has_auto && type_specifiers.is_empty() && !has_unknown;
        let ty = ty.with(qualifiers);
        Ok(Specifiers {
            ty,
            type_specifier,
            storage,
            is_inferred,
            is_constexpr,
            is_inline,
            is_assembly,
            attributes,
        })
    }

    /// Whether a declaration without a type declares an `int`.
    fn assumes_int(&self) -> bool {
        self.sema.strictness == Strictness::Lenient || self.sema.dialect.standard().year < 1999
    }

    /// Reads one specifier, if one is next.
    fn parse_specifier(
        &mut self,
        decl_spec: &mut DeclSpec,
        declarator_kind: DeclaratorKind,
    ) -> Parsed<bool> {
        let token = self.token;
        match self.binding_of(token) {
            Some(Binding::Keyword(Keyword::Specifier(specifier))) => {
                self.parse_keyword_specifier(specifier, decl_spec)?;
                return Ok(true);
            }
            Some(Binding::Keyword(Keyword::Extension)) => {}
            Some(Binding::Keyword(Keyword::Asm)) if self.peek(1).kind == TokenKind::Identifier => {
                decl_spec.is_assembly = true;
            }
            Some(Binding::Typedef(ty)) if decl_spec.type_specifiers.is_empty() => {
                decl_spec.type_specifiers.add_named(ty);
                if let Some(declaration) = self.sema.ir.types.typedef_declaration(ty) {
                    decl_spec.set_type_specifier(TypeSpecifierKind::Typedef(declaration), token);
                }
            }
            Some(Binding::Unbound)
                if decl_spec.type_specifiers.is_empty()
                    && self.sema.is_namespace(token, self.names()) =>
            {
                decl_spec.type_specifiers.add_named(self.parse_qualified_type()?);
                return Ok(true);
            }
            Some(Binding::Unbound)
                if decl_spec.type_specifiers.is_empty() && self.starts_altivec_type(token) =>
            {
                decl_spec.type_specifiers.add_named(self.parse_altivec_type()?);
                return Ok(true);
            }
            Some(Binding::Unbound) => {
                match decl_spec
                    .type_specifiers
                    .is_empty()
                    .then(|| self.find_predeclared_type(token))
                {
                    Some(Some(ty)) => decl_spec.type_specifiers.add_named(ty),
                    _ if self.is_unknown_specifier(decl_spec, declarator_kind) => {
                        self.sema.report_undeclared(token.symbol, token.location);
                        decl_spec.has_unknown = true;
                    }
                    _ => return Ok(false),
                }
            }
            _ if self.starts_standard_attribute() => {
                self.parse_attributes(&mut decl_spec.attributes)?;
                return Ok(true);
            }
            _ => return Ok(false),
        }
        self.bump();
        Ok(true)
    }

    fn parse_keyword_specifier(
        &mut self,
        specifier: Specifier,
        decl_spec: &mut DeclSpec,
    ) -> Parsed<()> {
        if matches!(specifier, Specifier::Attribute | Specifier::Declspec | Specifier::Alignas) {
            return self.parse_attributes(&mut decl_spec.attributes);
        }
        let keyword = self.bump();
        if let Specifier::Tag(_) = specifier {
            let has_tag = self.is_token(TokenKind::Identifier) && self.keyword().is_none();
            decl_spec.set_type_specifier(
                TypeSpecifierKind::Tag,
                if has_tag { self.token } else { keyword },
            );
        }
        let named = match specifier {
            Specifier::Tag(RecordKind::Enum) => self.parse_enumeration()?,
            Specifier::Tag(kind) => self.parse_record(kind)?,
            Specifier::Typeof if self.is_auto_in_parentheses() => {
                decl_spec.has_auto = true;
                return self.skip_group();
            }
            Specifier::Typeof => self.parse_typeof()?,
            Specifier::TypeofUnqual => self.parse_typeof()?.unqualified(),
            Specifier::Vector => self.parse_vector_template()?,
            Specifier::Atomic if self.is_token(TokenKind::LParen) => {
                self.parse_parenthesized(Self::parse_type_name)?.with(Qualifiers::ATOMIC)
            }
            _ => {
                match specifier {
                    Specifier::TypeKeyword(word) => {
                        // In `short int` and `short unsigned`, `short` selects the width.
                        let is_implied = matches!(
                            word,
                            TypeKeyword::Signed
                                | TypeKeyword::Unsigned
                                | TypeKeyword::Integer(Integer::Int)
                        );
                        if !is_implied || decl_spec.type_specifiers.is_empty() {
                            decl_spec.set_type_specifier(TypeSpecifierKind::Keyword, keyword);
                        }
                        decl_spec.type_specifiers.add(word);
                    }
                    Specifier::BitInt => decl_spec.type_specifiers.add(self.parse_bit_int_width()?),
                    Specifier::Storage(storage) => decl_spec.storage = storage,
                    Specifier::Inline => decl_spec.is_inline = true,
                    Specifier::Auto => decl_spec.has_auto = true,
                    Specifier::Constexpr => {
                        decl_spec.is_constexpr = true;
                        decl_spec.qualifiers |= Qualifiers::CONST;
                    }
                    _ => decl_spec.qualifiers |= specifier.qualifiers().unwrap_or_default(),
                }
                return Ok(());
            }
        };
        decl_spec.type_specifiers.add_named(named);
        Ok(())
    }

    /// Whether the current token, a name without a declaration, cannot be the one being declared.
    /// It is then a type or a macro from a header that is missing.
    fn is_unknown_specifier(
        &mut self,
        decl_spec: &DeclSpec,
        declarator_kind: DeclaratorKind,
    ) -> bool {
        let needs_type =
            decl_spec.type_specifiers.is_empty() && !decl_spec.has_unknown && !decl_spec.has_auto;
        if !needs_type && !self.sema.diagnostics.has_missing_header && !decl_spec.has_unknown {
            return false;
        }
        let next = self.peek(1);
        match self.binding_of(next) {
            Some(Binding::Keyword(Keyword::Asm | Keyword::Specifier(Specifier::Attribute))) => {
                needs_type
            }
            Some(_) => true,
            None if next.kind == TokenKind::Star => true,
            None if next.kind == TokenKind::LParen => {
                let is_reported_undeclared =
                    self.sema.diagnostics.reported_undeclared_names.contains(&self.token.symbol);
                self.peek(2).kind == TokenKind::Star
                    || (needs_type
                        && (is_reported_undeclared || declarator_kind != DeclaratorKind::Required))
            }
            None => needs_type && declarator_kind != DeclaratorKind::Required,
        }
    }

    /// The type that `token` names although nothing declares it, such as `float4`.
    fn find_predeclared_type(&mut self, token: Token) -> Option<TypeId> {
        self.sema.predeclared_type(token.symbol, token.location, &self.tokens.sources().names)
    }

    fn is_auto_in_parentheses(&mut self) -> bool {
        let inner = self.peek(1);
        self.binding_of(inner) == Some(Binding::Keyword(Keyword::Specifier(Specifier::Auto)))
            && self.peek(2).kind == TokenKind::RParen
    }

    /// "(" (type-name | expression) ")"
    fn parse_typeof(&mut self) -> Parsed<TypeId> {
        let is_expression = self.is_parenthesized_functional_cast();
        self.parse_parenthesized(|parser| match parser.starts_type() && !is_expression {
            true => parser.parse_type_name(),
            false => parser.parse_unevaluated_operand_type(),
        })
    }

    /// An expression that is read for its type alone.
    pub(super) fn parse_unevaluated_operand_type(&mut self) -> Parsed<TypeId> {
        self.parse_full_expression(|parser| {
            let operand = parser.with_evaluation_context(
                EvaluationContext::Unevaluated,
                Self::parse_nested_expression,
            )?;
            Ok(parser.sema.ir.type_of(operand))
        })
    }

    /// "(" constant ")"
    fn parse_bit_int_width(&mut self) -> Parsed<TypeKeyword> {
        let width = self
            .parse_parenthesized(Self::parse_integer_constant)?
            .and_then(|width| width.try_into().ok());
        let width = width
            .filter(|&width| width > 0)
            .ok_or_else(|| self.report_error(SemaErrorKind::Specifiers))?;
        Ok(TypeKeyword::Integer(Integer::BitInt(width)))
    }

    /// "<" (type-name ("," number)?)? ">"
    fn parse_vector_template(&mut self) -> Parsed<TypeId> {
        let (location, mut element, mut lanes) =
            (self.sema.ir.last_token, self.sema.ir.types.intern_arithmetic(Real::Float), 4);
        self.expect(TokenKind::Less)?;
        if self.starts_type() {
            element = self.parse_type_name()?;
            if self.eat(TokenKind::Comma) {
                let count = self.parse_full_expression(|parser| {
                    parser.parse_cast().map(|id| parser.sema.ir.integer_value(id))
                })?;
                lanes = count.and_then(|count| count.try_into().ok()).unwrap_or(0);
            }
        }
        self.parse_template_close()?;
        Ok(self.build_vector_type(element, location, "vector", |element, _| {
            Some(Vector { element, lanes, kind: VectorKind::Ext })
        }))
    }

    /// type-name := specifiers abstract-declarator
    pub(super) fn parse_type_name(&mut self) -> Parsed<TypeId> {
        self.parse_nested(|parser| {
            let specifiers = parser.parse_specifiers(DeclaratorKind::Absent)?;
            let ty = parser.parse_declarator(&specifiers, DeclaratorKind::Absent)?.ty;
            parser.last_type_name = specifiers.type_specifier;
            Ok(ty)
        })
    }

    /// Whether the current token starts a type name.
    #[inline]
    pub(super) fn starts_type(&mut self) -> bool {
        self.is_type_start(self.token)
    }

    #[inline]
    pub(super) fn is_type_start(&mut self, token: Token) -> bool {
        match self.binding_of(token) {
            Some(Binding::Keyword(Keyword::Specifier(_)) | Binding::Typedef(_)) => true,
            Some(Binding::Unbound) => {
                self.sema.is_predeclared_type(token.symbol, self.names())
                    || self.sema.is_namespace(token, self.names())
                    || self.starts_altivec_type(token)
            }
            _ => false,
        }
    }

    /// Whether the current token is a `(` around a type name. An unknown name counts as a type
    /// where the tokens after it could not continue an expression.
    pub(super) fn starts_parenthesized_type(&mut self) -> bool {
        use TokenKind::{Bang, Character, Identifier, LBrace, Number, RParen, Star, String, Tilde};
        if !self.is_token(TokenKind::LParen) {
            return false;
        }
        let first = self.peek(1);
        if self.is_type_start(first) {
            return !self.is_parenthesized_functional_cast();
        }
        self.binding_of(first) == Some(Binding::Unbound)
            && match (self.peek(2).kind, self.peek(3).kind) {
                (Identifier, _) | (Star, RParen | Star) => true,
                (RParen, next) => {
                    matches!(next, Identifier | Number | Character | String | LBrace | Tilde | Bang)
                }
                _ => false,
            }
    }
}
