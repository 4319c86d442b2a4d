//! Token lookahead and consumption.

use super::{ErrorReported, Parsed, Parser};
use crate::c::error::Expected;
use crate::c::keyword::Keyword;
use crate::c::scope::Binding;
use crate::source::{Interner, Location, Token, TokenKind};

/// How many brackets are open. Stray closing ones make a count negative.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Depth {
    pub braces: i32,
    /// Parentheses and square brackets.
    pub brackets: i32,
}

/// How each kind of token changes the depth.
static DEPTH_DELTAS: [Depth; 256] = {
    let mut deltas = [Depth { braces: 0, brackets: 0 }; 256];
    deltas[TokenKind::LBrace as usize].braces = 1;
    deltas[TokenKind::RBrace as usize].braces = -1;
    deltas[TokenKind::LParen as usize].brackets = 1;
    deltas[TokenKind::RParen as usize].brackets = -1;
    deltas[TokenKind::LBracket as usize].brackets = 1;
    deltas[TokenKind::RBracket as usize].brackets = -1;
    deltas
};

impl Parser<'_, '_> {
    #[inline]
    pub(super) fn is_token(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Consumes the current token.
    #[inline]
    pub(super) fn bump(&mut self) -> Token {
        let token = self.token;
        self.advance();
        token
    }

    pub(super) fn advance(&mut self) {
        let Token { kind, location, pragmas, .. } = self.token;
        self.depth.braces += DEPTH_DELTAS[kind as usize].braces;
        self.depth.brackets += DEPTH_DELTAS[kind as usize].brackets;
        (self.sema.ir.last_token, self.sema.ir.pragmas) = (location, pragmas);
        if !(self.lookahead.is_empty() && self.tokens.take_non_macro_token(&mut self.token)) {
            self.advance_slow_path();
        }
    }

    #[inline(never)]
    fn advance_slow_path(&mut self) {
        self.token = self.lookahead.pop_front().unwrap_or_else(|| self.tokens.next());
    }

    /// The token that comes `distance` tokens after the current one.
    pub(super) fn peek(&mut self, distance: usize) -> Token {
        while self.lookahead.len() < distance {
            self.lookahead.push_back(self.tokens.next());
        }
        self.lookahead[distance - 1]
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let is_match = self.is_token(kind);
        if is_match {
            self.advance();
        }
        is_match
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: TokenKind) -> Parsed<Location> {
        if self.is_token(kind) {
            Ok(self.bump().location)
        } else {
            Err(self.report_unexpected_token(Expected::Token(kind)))
        }
    }

    /// Reports that the current token does not start what `phrase` describes.
    pub(super) fn report_expected(&mut self, phrase: &'static str) -> ErrorReported {
        self.report_unexpected_token(Expected::Phrase(phrase))
    }

    /// What `token` means, if it is an identifier.
    #[inline]
    pub(super) fn binding_of(&self, token: Token) -> Option<Binding> {
        (token.kind == TokenKind::Identifier).then(|| self.sema.scopes.get(token.symbol))
    }

    /// The keyword that the current token is.
    #[inline]
    pub(super) fn keyword(&self) -> Option<Keyword> {
        match self.binding_of(self.token)? {
            Binding::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        self.keyword() == Some(keyword) && self.eat(TokenKind::Identifier)
    }

    /// Consumes an identifier that is not a keyword, if one is next.
    #[inline]
    pub(super) fn eat_name(&mut self) -> Option<Token> {
        (self.is_token(TokenKind::Identifier) && self.keyword().is_none()).then(|| self.bump())
    }

    pub(super) fn parse_name(&mut self) -> Parsed<Token> {
        self.eat_name().ok_or_else(|| self.report_expected("a name"))
    }

    pub(super) fn names(&self) -> &Interner {
        &self.tokens.sources().names
    }

    /// "(" inner ")"
    #[inline]
    pub(super) fn parse_parenthesized<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.expect(TokenKind::LParen)?;
        let parsed = inner(self)?;
        self.expect(TokenKind::RParen)?;
        Ok(parsed)
    }

    /// Consumes an opening bracket of any kind and everything up to the one that closes it.
    pub(super) fn skip_group(&mut self) -> Parsed<()> {
        let (outer, is_block) = (self.depth, self.is_token(TokenKind::LBrace));
        self.advance();
        while self.depth.braces > outer.braces
            || (!is_block && self.depth.brackets > outer.brackets)
        {
            if self.is_token(TokenKind::Eof) {
                return Err(self.report_expected("a closing bracket"));
            }
            self.advance();
        }
        self.depth = outer;
        Ok(())
    }
}
