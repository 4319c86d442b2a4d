//! Declarators: the pointers, arrays and parameter lists around a name.

use super::attribute::Attributes;
use super::specifier::Specifiers;
use super::{Parsed, Parser};
use crate::c::error::{PARAMETER_ALLOWANCE, SemaErrorKind, TYPE_SIZE_LIMIT};
use crate::c::keyword::{Keyword, Specifier};
use crate::c::scope::Binding;
use crate::c::sema::Reference;
use crate::dialect::Language;
use crate::ir::{
    Arity, DeclarationId, DeclarationKind, EvaluationContext, Length, Qualifiers, TypeId,
};
use crate::source::{Token, TokenKind};

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeclaratorKind {
    Required,
    Optional,
    Absent,
}

pub struct Declarator {
    pub name: Option<Token>,
    pub ty: TypeId,
    pub reference: Option<Reference>,
    /// The specifiers' and its own.
    pub attributes: Attributes,
}

/// One pointer, reference, array or function derivation in a declarator.
#[derive(Clone, Copy)]
pub enum DeclaratorChunk {
    Pointer(Qualifiers),
    /// It leaves the type as it is.
    Reference(Reference),
    Array(Length),
    /// With a range of [`Parser::parameters`].
    Function {
        first: usize,
        end: usize,
        arity: Arity,
    },
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub declaration: DeclarationId,
    /// Absent in a list of identifiers, until a declaration gives it.
    pub ty: Option<TypeId>,
}

impl Parser<'_, '_> {
    pub(super) fn parse_declarator(
        &mut self,
        specifiers: &Specifiers,
        declarator_kind: DeclaratorKind,
    ) -> Parsed<Declarator> {
        let first_index = self.parameters.len();
        let declarator = self.parse_declarator_with_parameters(specifiers, declarator_kind);
        self.parameters.truncate(first_index);
        declarator
    }

    /// IAR's placement := "@" (constant | string)
    #[cold]
    fn parse_placement(&mut self) -> Parsed<()> {
        if self.token.spelling(self.names()) != b"@" {
            return Ok(());
        }
        self.advance();
        let context = EvaluationContext::ConstantEvaluated;
        self.parse_full_expression(|parser| {
            parser.with_evaluation_context(context, Self::parse_conditional)
        })
        .map(drop)
    }

    /// As [`Self::parse_declarator`], but if it declares a function, that function's own parameters stay
    /// on top of [`Parser::parameters`].
    pub(super) fn parse_declarator_with_parameters(
        &mut self,
        specifiers: &Specifiers,
        declarator_kind: DeclaratorKind,
    ) -> Parsed<Declarator> {
        let (first_index, first_parameter) = (self.declarator_chunks.len(), self.parameters.len());
        let mut attributes = specifiers.attributes;
        let name = self.parse_declarator_chunks(declarator_kind, &mut attributes)?;
        self.parse_attributes(&mut attributes)?;
        if self.eat_keyword(Keyword::Asm) {
            attributes.is_alias = true;
            if let Some(label) = self.parse_named_argument()? {
                self.tokens.add_alias(label, self.token.location);
            }
            self.parse_attributes(&mut attributes)?;
        }
        if self.is_token(TokenKind::Other) {
            self.parse_placement()?;
        }
        let (own_parameters, reference) = match self.declarator_chunks.get(first_index) {
            Some(&DeclaratorChunk::Function { end, .. }) => (end, None),
            Some(&DeclaratorChunk::Reference(reference)) => (first_parameter, Some(reference)),
            _ => (first_parameter, None),
        };
        let mut ty = self.apply_type_attributes(specifiers.ty, &attributes);
        while self.declarator_chunks.len() > first_index {
            let chunk = self.declarator_chunks.remove(self.declarator_chunks.len() - 1);
            ty = self.apply_declarator_chunk(ty, chunk);
        }
        self.parameters.truncate(own_parameters);
        if let (Some(format), Some(function)) = (attributes.format, self.sema.ir.types.pointee(ty))
        {
            self.sema.ir.arena.pointer_formats.insert(function, format);
        }
        Ok(Declarator { name, ty, reference, attributes })
    }

    fn apply_declarator_chunk(&mut self, from: TypeId, chunk: DeclaratorChunk) -> TypeId {
        let types = &mut self.sema.ir.types;
        let ty = match chunk {
            DeclaratorChunk::Pointer(qualifiers) => types.pointer_to(from).with(qualifiers),
            DeclaratorChunk::Reference(_) => from,
            DeclaratorChunk::Array(length) => types.array_of(from, length),
            DeclaratorChunk::Function { first, end, arity } => {
                let declared =
                    self.parameters[first..end].iter().filter_map(|parameter| parameter.ty);
                types.function(from, declared.map(TypeId::unqualified), arity)
            }
        };
        let parameters =
            types.signature(ty).map_or(0, |signature| types.parameters(signature).len());
        if types.node_count(ty) as usize > TYPE_SIZE_LIMIT + PARAMETER_ALLOWANCE * parameters {
            return self
                .sema
                .report_and_poison(self.sema.ir.last_token, SemaErrorKind::TypeTooComplex);
        }
        ty
    }

    /// declarator := ("*" | "&" | "&&") qualifier* declarator | (name | "(" declarator ")")? suffix*
    ///
    /// Pushes the chunks in order from the name outward.
    fn parse_declarator_chunks(
        &mut self,
        declarator_kind: DeclaratorKind,
        attributes: &mut Attributes,
    ) -> Parsed<Option<Token>> {
        self.parse_qualifiers(attributes)?;
        let language = self.sema.dialect.language();
        let (is_pointer, reference) = match (self.token.kind, language) {
            (_, Language::Hlsl) => (false, None),
            (TokenKind::Amp, Language::Cxx) => (false, Some(Reference::Lvalue)),
            (TokenKind::AmpAmp, Language::Cxx) => (false, Some(Reference::Rvalue)),
            (kind, _) => (matches!(kind, TokenKind::Star | TokenKind::Caret), None),
        };
        if is_pointer || reference.is_some() {
            self.advance();
            let qualifiers = self.parse_qualifiers(attributes)?;
            let name = self.parse_nested(|parser| {
                parser.parse_declarator_chunks(declarator_kind, attributes)
            })?;
            self.declarator_chunks.push(
                reference.map_or(DeclaratorChunk::Pointer(qualifiers), DeclaratorChunk::Reference),
            );
            return Ok(name);
        }
        let name =
            if self.is_token(TokenKind::LParen) && self.starts_nested_declarator(declarator_kind) {
                self.parse_nested(|parser| {
                    parser.parse_parenthesized(|parser| {
                        parser.parse_declarator_chunks(declarator_kind, attributes)
                    })
                })?
            } else {
                match declarator_kind {
                    DeclaratorKind::Required => Some(self.parse_name()?),
                    DeclaratorKind::Optional => self.eat_name(),
                    DeclaratorKind::Absent => None,
                }
            };
        loop {
            let kind = self.token.kind;
            let chunk = match kind {
                TokenKind::LParen
                    if self.sema.follows_cxx() && self.starts_direct_initializer() =>
                {
                    return Ok(name);
                }
                TokenKind::LParen => {
                    self.parse_nested(|parser| parser.with_scope(Self::parse_parameter_list))?
                }
                TokenKind::LBracket if self.starts_standard_attribute() => {
                    self.parse_attributes(attributes)?;
                    continue;
                }
                TokenKind::LBracket => DeclaratorChunk::Array(self.parse_array_length()?),
                _ => return Ok(name),
            };
            self.declarator_chunks.push(chunk);
        }
    }

    /// (qualifier | attribute)*
    #[inline]
    fn parse_qualifiers(&mut self, attributes: &mut Attributes) -> Parsed<Qualifiers> {
        let mut all = Qualifiers::default();
        loop {
            self.parse_attributes(attributes)?;
            let Some(Keyword::Specifier(specifier)) = self.keyword() else { return Ok(all) };
            let Some(qualifiers) = specifier.qualifiers() else { return Ok(all) };
            all |= qualifiers;
            self.bump();
        }
    }

    /// Whether the current `(` starts a declarator, and not the parameters of an unnamed function.
    fn starts_nested_declarator(&mut self, declarator_kind: DeclaratorKind) -> bool {
        let next = self.peek(1);
        match self.binding_of(next) {
            _ if declarator_kind == DeclaratorKind::Required => true,
            Some(Binding::Keyword(Keyword::Specifier(Specifier::Attribute))) => true,
            Some(Binding::Keyword(Keyword::Specifier(Specifier::Ignored))) => {
                self.peek(2).kind == TokenKind::Star
            }
            Some(_) => declarator_kind == DeclaratorKind::Optional && !self.is_type_start(next),
            None => !matches!(next.kind, TokenKind::RParen | TokenKind::Ellipsis),
        }
    }

    /// "[" (qualifier | "static")* ("*" | assignment)? "]"
    fn parse_array_length(&mut self) -> Parsed<Length> {
        self.bump();
        while matches!(self.keyword(), Some(Keyword::Specifier(_))) {
            self.bump();
        }
        if self.eat(TokenKind::RBracket) {
            return Ok(Length::Unknown);
        }
        let length = if self.is_token(TokenKind::Star) && self.peek(1).kind == TokenKind::RBracket {
            self.bump();
            Length::Variable
        } else {
            self.parse_full_expression(|parser| {
                let length = parser.with_evaluation_context(
                    EvaluationContext::Unevaluated,
                    Self::parse_nested_expression,
                )?;
                Ok(parser.sema.array_length(length))
            })?
        };
        self.expect(TokenKind::RBracket)?;
        Ok(length)
    }

    /// "(" (parameter ("," parameter)* | name ("," name)*)? ")"
    fn parse_parameter_list(&mut self) -> Parsed<DeclaratorChunk> {
        let first = self.parameters.len();
        let arity = self.parse_parenthesized(|parser| {
            if parser.is_token(TokenKind::RParen) {
                let dialect = parser.sema.dialect;
                let is_old = dialect.language() == Language::C && dialect.standard().year < 2023;
                Ok(if is_old { Arity::Unprototyped } else { Arity::Fixed })
            } else if parser.starts_identifier_list() {
                parser.parse_identifier_list()
            } else {
                parser.parse_prototype()
            }
        })?;
        Ok(DeclaratorChunk::Function { first, end: self.parameters.len(), arity })
    }

    fn starts_identifier_list(&mut self) -> bool {
        self.is_token(TokenKind::Identifier)
            && !self.starts_type()
            && !self.sema.diagnostics.has_missing_header
            && matches!(self.peek(1).kind, TokenKind::Comma | TokenKind::RParen)
    }

    fn parse_identifier_list(&mut self) -> Parsed<Arity> {
        loop {
            let name = self.parse_name()?;
            let declaration = self.sema.add_declaration(DeclarationKind::Local, name, None);
            self.parameters.push(Parameter { declaration, ty: None });
            if !self.eat(TokenKind::Comma) {
                return Ok(Arity::Unprototyped);
            }
        }
    }

    fn parse_prototype(&mut self) -> Parsed<Arity> {
        while !self.eat(TokenKind::Ellipsis) {
            if !self.is_token(TokenKind::Identifier) && !self.starts_standard_attribute() {
                return Err(self.report_expected("a parameter"));
            }
            let specifiers = self.parse_specifiers(DeclaratorKind::Optional)?;
            let Declarator { name, ty, .. } =
                self.parse_declarator(&specifiers, DeclaratorKind::Optional)?;
            if name.is_some() || !self.sema.ir.types.is_void(ty) {
                let ty = self.adjust_parameter_type(ty);
                self.sema.check_value_type(ty, self.sema.ir.last_token);
                let token =
                    name.unwrap_or(Token { location: self.sema.ir.last_token, ..Token::default() });
                let declaration = self.sema.add_declaration(
                    DeclarationKind::Local,
                    token,
                    specifiers.type_specifier,
                );
                self.parameters.push(Parameter { declaration, ty: Some(ty) });
                // A later parameter's length or `typeof` may name this one.
                name.inspect(|_| self.sema.define_object(declaration, ty, None));
            }
            if !self.eat(TokenKind::Comma) {
                return Ok(Arity::Fixed);
            }
        }
        Ok(Arity::Variadic)
    }

    /// The type that a parameter declared as `ty` has: an array or function becomes a pointer.
    pub(super) fn adjust_parameter_type(&mut self, ty: TypeId) -> TypeId {
        let decayed = self.sema.ir.types.decay(ty);
        if decayed == ty.unqualified() { ty } else { decayed }
    }
}
