//! Primary expressions and their suffixes.

use super::{Parsed, Parser};
use crate::c::keyword::Keyword;
use crate::c::scope::Binding;
use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, StringToken, TypeId};
use crate::promote::Op;
use crate::source::{Location, Symbol, Token, TokenKind};

impl Parser<'_, '_> {
    /// postfix := primary suffix*
    #[inline]
    pub(super) fn parse_postfix(&mut self) -> Parsed<ExprId> {
        let primary = self.parse_primary()?;
        self.parse_suffixes(primary)
    }

    /// suffix := "[" expression "]" | arguments | ("." | "->") name | "++" | "--"
    pub(super) fn parse_suffixes(&mut self, mut value: ExprId) -> Parsed<ExprId> {
        loop {
            value = match self.token.kind {
                TokenKind::LBracket => {
                    self.bump();
                    let index = self.parse_nested_expression()?;
                    self.expect(TokenKind::RBracket)?;
                    self.sema.build_subscript(value, index)
                }
                TokenKind::LParen => {
                    let first_index = self.parse_arguments()?;
                    self.sema.build_call(value, first_index, &self.tokens.sources().names)
                }
                TokenKind::Dot => {
                    self.bump();
                    let name = self.parse_name()?;
                    self.sema.build_member(value, name, &self.tokens.sources().names)
                }
                TokenKind::Arrow => {
                    self.bump();
                    let name = self.parse_name()?;
                    self.sema.build_pointer_member(value, name, &self.tokens.sources().names)
                }
                kind @ (TokenKind::PlusPlus | TokenKind::MinusMinus) => {
                    let op = if kind == TokenKind::PlusPlus { Op::Add } else { Op::Sub };
                    let (location, start) = (self.bump().location, self.sema.ir.arena[value].start);
                    self.sema.build_increment(op, value, location, start)
                }
                _ => return Ok(value),
            };
        }
    }

    /// arguments := "(" (assignment ("," assignment)*)? ")"
    ///
    /// Pushes them on the pending stack, and returns the index of the first.
    fn parse_arguments(&mut self) -> Parsed<usize> {
        let first_index = self.sema.ir.pending.len();
        self.expect(TokenKind::LParen)?;
        let mut has_more = !self.is_token(TokenKind::RParen);
        while has_more {
            let argument = self.parse_nested(Self::parse_assignment)?;
            self.sema.ir.pending.push(argument);
            has_more = self.eat(TokenKind::Comma);
        }
        self.expect(TokenKind::RParen)?;
        Ok(first_index)
    }

    /// primary := name | number | character | string+ | "(" (expression | block) ")" | builtin-form
    #[inline]
    fn parse_primary(&mut self) -> Parsed<ExprId> {
        let token = self.token;
        match token.kind {
            TokenKind::Identifier => match self.sema.scopes.get(token.symbol) {
                Binding::Keyword(Keyword::Operator(operator)) => {
                    self.parse_nested(|parser| parser.parse_builtin_expression(operator))
                }
                _ if self.sema.follows_cxx() && self.starts_type() => {
                    self.parse_nested(Self::parse_functional_cast)
                }
                Binding::Keyword(_) | Binding::Typedef(_) => {
                    Err(self.report_expected("an expression"))
                }
                _ => {
                    self.bump();
                    let is_called = self.is_token(TokenKind::LParen);
                    Ok(self.sema.build_name_reference(
                        token,
                        is_called,
                        &self.tokens.sources().names,
                    ))
                }
            },
            TokenKind::Number => {
                if self.sema.dialect.language() == Language::Hlsl {
                    self.split_off_swizzles();
                }
                let token = self.bump();
                Ok(self.sema.build_numeric_literal(token, &self.tokens.sources().names))
            }
            TokenKind::Character => {
                self.bump();
                Ok(self.sema.build_character_literal(token, &self.tokens.sources().names))
            }
            TokenKind::String => Ok(self.parse_string_literal()),
            TokenKind::LParen if self.peek(1).kind == TokenKind::LBrace => {
                self.parse_statement_expression()
            }
            TokenKind::LParen => {
                let inner = self.parse_parenthesized(Self::parse_nested_expression)?;
                Ok(self.sema.ir.wrap(ExprKind::Parentheses(inner), inner, token.location))
            }
            _ => Err(self.report_expected("an expression")),
        }
    }

    /// Makes tokens of their own of the swizzles that end the current number, as in `1.0.xx`.
    #[cold]
    fn split_off_swizzles(&mut self) {
        let (token, names) = (self.token, &mut self.tokens.sources_mut().names);
        let text = names.bytes(token.symbol).to_vec();
        let starts_swizzle = |pair: &[u8]| matches!(pair, [b'.', b'x' | b'r']);
        let Some(end) = text.windows(2).position(starts_swizzle) else { return };
        self.token.symbol = names.intern(&text[..end]);
        for selector in text[end + 1..].rsplit(|&byte| byte == b'.') {
            let symbol = names.intern(selector);
            self.lookahead.push_front(Token { kind: TokenKind::Identifier, symbol, ..token });
            self.lookahead.push_front(Token {
                kind: TokenKind::Dot,
                symbol: Symbol::EMPTY,
                ..token
            });
        }
    }

    fn parse_string_literal(&mut self) -> ExprId {
        let first = self.sema.ir.arena.string_pieces.len();
        while self.is_token(TokenKind::String) {
            let Token { symbol, location, .. } = self.bump();
            self.sema.ir.arena.string_pieces.push(StringToken { symbol, location });
        }
        self.sema.build_string_literal(first, &self.tokens.sources().names)
    }

    /// "(" block ")"
    fn parse_statement_expression(&mut self) -> Parsed<ExprId> {
        let (start, error_count, evaluation_context) = (
            self.token.location,
            self.sema.diagnostics.errors.len(),
            self.sema.ir.evaluation_context,
        );
        let value =
            self.parse_parenthesized(|parser| parser.parse_nested(Self::parse_block_with_value))?;
        self.sema.ir.evaluation_context = evaluation_context;
        let ty = match value {
            Some(value) => self.sema.ir.value_type(value),
            // The statement that gives the value may be the one that could not be read.
            None if self.sema.diagnostics.errors.len() > error_count
                || self.sema.diagnostics.has_seen_unknown_name =>
            {
                TypeId::POISON
            }
            None => TypeId::VOID,
        };
        Ok(self.sema.ir.push(ExprKind::StmtExpr(value), ty, start, start))
    }

    /// The arguments that make a value of type `ty`: one is cast, and several fill a vector.
    pub(super) fn parse_constructor_call(&mut self, ty: TypeId, start: Location) -> Parsed<ExprId> {
        let first_index = self.parse_arguments()?;
        Ok(match self.sema.ir.pending[first_index..] {
            [] if self.sema.follows_cxx() => self.sema.build_zero_value(ty, start),
            [only] => {
                self.sema.ir.pending.pop();
                self.sema.build_cast(ty, only, start)
            }
            _ => self.sema.build_vector_literal(ty, first_index, start),
        })
    }
}
