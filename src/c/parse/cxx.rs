//! The part of C++'s grammar that arithmetic queries use, which HLSL shares.

use super::declarator::DeclaratorKind;
use super::{Parsed, Parser};
use crate::c::keyword::{Keyword, Specifier};
use crate::c::scope::Binding;
use crate::ir::{ExprId, TypeId, ValueCategory};
use crate::source::{Location, Token, TokenKind};
use crate::types::Type;

impl Parser<'_, '_> {
    /// Turns `and`, `not` and related keywords into the punctuators that they spell.
    #[inline]
    pub(super) fn convert_alternative_token(&mut self) {
        if let Some(Keyword::Punctuator(kind)) = self.keyword() {
            self.token.kind = kind;
        }
    }

    /// "using" (name attribute* "=" type-name | "namespace" name | name "::" name) ";"
    pub(super) fn parse_using_declaration(&mut self) -> Parsed<()> {
        self.bump();
        if self.eat_keyword(Keyword::Namespace) {
            self.parse_using_namespace()?;
        } else if self.sema.is_namespace(self.token, self.names()) {
            let (name, ty) = (self.peek(2), self.parse_qualified_type()?);
            self.declare_typedef(name, None, ty, None);
        } else {
            let (name, mut attributes) = (self.parse_name()?, Default::default());
            self.parse_attributes(&mut attributes)?;
            self.expect(TokenKind::Eq)?;
            let ty = self.parse_type_name()?;
            let ty = self.apply_type_attributes(ty, &attributes);
            self.declare_typedef(name, None, ty, attributes.packing.aligned);
        }
        self.expect(TokenKind::Semicolon).map(drop)
    }

    fn parse_using_namespace(&mut self) -> Parsed<()> {
        if !self.sema.is_namespace(self.token, self.names()) {
            return Err(self.report_expected("`std`"));
        }
        let namespace = self.bump();
        for (name, ty) in self.sema.standard_types() {
            let symbol = self.tokens.sources_mut().names.intern(name.as_bytes());
            let ty = self.sema.ir.types.intern_arithmetic(ty);
            self.declare_typedef(Token { symbol, ..namespace }, None, ty, None);
        }
        Ok(())
    }

    /// "std" "::" name
    pub(super) fn parse_qualified_type(&mut self) -> Parsed<TypeId> {
        self.bump();
        self.expect(TokenKind::ColonColon)?;
        let spelling = self.token.spelling(self.names());
        let found = self.sema.standard_types().find(|(name, _)| name.as_bytes() == spelling);
        let (_, ty) =
            found.ok_or_else(|| self.report_expected("a supported type name after `std::`"))?;
        self.bump();
        Ok(self.sema.ir.types.intern_arithmetic(ty))
    }

    /// Whether the type that starts here begins an expression, such as `float(x)` or
    /// `float2(x, y)`, and not a declaration. `float(x); x` declares `x`.
    #[inline]
    pub(super) fn starts_functional_cast(&mut self) -> bool {
        let Some(end) = self.find_simple_type_end(0) else { return false };
        match self.peek(end).kind {
            TokenKind::LBrace => true,
            TokenKind::LParen => {
                let end = self.find_token(TokenKind::Semicolon, end);
                self.peek(end + 1).kind == TokenKind::Eof
            }
            _ => false,
        }
    }

    /// Whether the type after the current `(` begins an expression, as in `(float(x) + 1)`, and
    /// not a type name, as in `(float (*)[2])`.
    #[inline]
    pub(super) fn is_parenthesized_functional_cast(&mut self) -> bool {
        let Some(end) = self.find_simple_type_end(1) else { return false };
        match self.peek(end).kind {
            TokenKind::LBrace => true,
            TokenKind::LParen => !matches!(
                [self.peek(end + 1).kind, self.peek(end + 2).kind],
                [TokenKind::Star | TokenKind::Amp, TokenKind::RParen]
            ),
            _ => false,
        }
    }

    /// The distance just past the type at `start`, if it is one that a functional cast can name.
    #[inline]
    fn find_simple_type_end(&mut self, start: usize) -> Option<usize> {
        if self.sema.follows_cxx() { self.scan_simple_type(start) } else { None }
    }

    #[cold]
    fn scan_simple_type(&mut self, start: usize) -> Option<usize> {
        let (first, next) =
            (if start == 0 { self.token } else { self.peek(start) }, self.peek(start + 1));
        let last = match self.binding_of(first)? {
            Binding::Keyword(Keyword::Specifier(specifier)) => match specifier {
                Specifier::TypeKeyword(_) | Specifier::Auto => start,
                Specifier::Vector => self.find_token(TokenKind::Greater, start + 1),
                Specifier::Typeof => self.find_closing_parenthesis(start + 1),
                _ => return None,
            },
            _ if next.kind == TokenKind::ColonColon => start + 2,
            _ => start,
        };
        Some(last + 1)
    }

    /// The distance of the first `kind` from `distance` on, or of the end of the input.
    fn find_token(&mut self, kind: TokenKind, mut distance: usize) -> usize {
        while ![kind, TokenKind::Eof].contains(&self.peek(distance).kind) {
            distance += 1;
        }
        distance
    }

    fn find_closing_parenthesis(&mut self, mut distance: usize) -> usize {
        let mut open = 0;
        loop {
            match self.peek(distance).kind {
                TokenKind::LParen => open += 1,
                TokenKind::RParen if open > 1 => open -= 1,
                TokenKind::RParen | TokenKind::Eof => return distance,
                _ => {}
            }
            distance += 1;
        }
    }

    /// Whether the `(` after a declared name starts an initializer, and not parameters.
    pub(super) fn starts_direct_initializer(&mut self) -> bool {
        let next = self.peek(1);
        !matches!(next.kind, TokenKind::RParen | TokenKind::Ellipsis) && !self.is_type_start(next)
    }

    /// functional-cast := specifiers (arguments | list)
    pub(super) fn parse_functional_cast(&mut self) -> Parsed<ExprId> {
        let start = self.token.location;
        let specifiers = self.parse_specifiers(DeclaratorKind::Absent)?;
        if specifiers.is_inferred {
            let value = self.parse_enclosed_value()?;
            let ty = self.sema.ir.value_type(value);
            return Ok(self.sema.build_cast(ty, value, start));
        }
        match self.token.kind {
            TokenKind::LBrace => self.parse_braced_value(specifiers.ty, start),
            _ => self.parse_constructor_call(specifiers.ty, start),
        }
    }

    /// "(" assignment ")" | "{" assignment ","? "}"
    pub(super) fn parse_enclosed_value(&mut self) -> Parsed<ExprId> {
        if !self.eat(TokenKind::LBrace) {
            return self.parse_parenthesized(Self::parse_assignment);
        }
        let value = self.parse_assignment()?;
        self.eat(TokenKind::Comma);
        self.expect(TokenKind::RBrace).map(|_| value)
    }

    /// The value of type `ty` that a list makes.
    pub(super) fn parse_braced_value(&mut self, ty: TypeId, start: Location) -> Parsed<ExprId> {
        if !matches!(self.sema.ir.types.arithmetic(ty), Some(Type::Scalar(_))) {
            return self.parse_compound_literal(ty).map(|ty| self.sema.ir.push_leaf(ty, start));
        }
        if self.peek(1).kind == TokenKind::RBrace {
            self.skip_group()?;
            return Ok(self.sema.build_zero_value(ty, start));
        }
        let value = self.parse_enclosed_value()?;
        let value = self.sema.initialize_element(ty, value, start);
        let id = self.sema.build_cast(ty, value, start);
        // A compound literal keeps the qualifiers that a cast drops.
        self.sema.ir.arena.nodes[id.index()].ty = ty;
        Ok(id)
    }

    /// "<" type-name ">" "(" expression ")", after `static_cast` or another named cast.
    pub(super) fn parse_named_cast(
        &mut self,
        is_static: bool,
        location: Location,
    ) -> Parsed<ExprId> {
        self.expect(TokenKind::Less)?;
        let specifiers = self.parse_specifiers(DeclaratorKind::Absent)?;
        let declarator = self.parse_declarator(&specifiers, DeclaratorKind::Absent)?;
        self.parse_template_close()?;
        let operand = self.parse_parenthesized(Self::parse_expression)?;
        if declarator.reference.is_some() {
            let object = self.build_reinterpret_cast(declarator.ty, operand, location);
            return Ok(self.sema.ir.with_value_category(object, ValueCategory::Object));
        }
        self.sema.check_named_cast(is_static, declarator.ty, operand);
        Ok(self.sema.build_cast(declarator.ty, operand, location))
    }

    /// ">", which may be the first half of a `>>`.
    pub(super) fn parse_template_close(&mut self) -> Parsed<()> {
        if self.is_token(TokenKind::Shr) {
            self.token.kind = TokenKind::Greater;
            return Ok(());
        }
        self.expect(TokenKind::Greater).map(drop)
    }
}
