//! Macro definitions. One is parsed when the macro is first used.

use std::iter;

use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::{PreprocessorError, PreprocessorErrorKind};
use crate::source::{Interner, Location, Sources, Symbol, Token, TokenKind};

#[derive(Clone, Copy, Debug)]
pub(super) struct Definition {
    /// The position of the macro's name.
    position: u32,
    parsed: Option<Macro>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Macro {
    pub position: u32,
    /// How many parameters a function-like macro has, `...` included.
    pub parameters: Option<u32>,
    pub is_variadic: bool,
    /// The body, as a range of the cache's parts.
    pub parts: (u32, u32),
}

/// One operand in a macro's body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub role: Role,
    /// `##` comes before it.
    pub is_pasted: bool,
    /// `#` comes before it.
    pub is_stringified: bool,
    pub token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Token,
    /// An argument after macro expansion.
    Expanded(u32),
    /// An argument as it was written.
    Written(u32),
    /// The variable arguments in `, ## __VA_ARGS__`.
    AfterComma(u32),
    /// `__VA_OPT__`, which governs this many parts after it.
    Optional(u32),
}

impl Definition {
    pub fn new(position: u32) -> Self {
        Self { position, parsed: None }
    }
}

/// The macro that the definition numbered `definition` defines.
#[inline]
pub(super) fn get_macro(
    sources: &mut Sources,
    cache: &mut Cache,
    definition: u32,
) -> Result<Macro, PreprocessorError> {
    match cache.definitions[definition as usize].parsed {
        Some(parsed) => Ok(parsed),
        None => parse_macro(sources, cache, definition as usize),
    }
}

#[inline(never)]
fn parse_macro(
    sources: &mut Sources,
    cache: &mut Cache,
    definition: usize,
) -> Result<Macro, PreprocessorError> {
    let position = cache.definitions[definition].position;
    let (mut lexer, names) = sources.lexer(sources.decompose_position(position).file, position);
    let line: Vec<_> = iter::from_fn(|| lexer.next_in_line(names)).collect();
    let problem = |description| PreprocessorError {
        location: Location::at(position),
        kind: PreprocessorErrorKind::Expected(description),
    };

    let mut parser = Parser {
        rest: line.get(1..).unwrap_or_default(),
        names,
        parameters: FxHashMap::default(),
        variadic: None,
    };
    let is_function = parser.rest.first().is_some_and(|first| !first.is_spaced())
        && parser.eat(TokenKind::LParen);
    if is_function {
        parser.parse_parameters().ok_or_else(|| problem("a list of distinct parameter names"))?;
    }
    let start = cache.parts.len() as u32;
    parser.parse_body(is_function, &mut cache.parts).map_err(problem)?;
    let parsed = Macro {
        position,
        parameters: is_function.then_some(parser.parameters.len() as u32),
        is_variadic: parser.variadic.is_some(),
        parts: (start, cache.parts.len() as u32),
    };
    cache.definitions[definition].parsed = Some(parsed);
    Ok(parsed)
}

struct Parser<'a> {
    rest: &'a [Token],
    names: &'a mut Interner,
    parameters: FxHashMap<Symbol, u32>,
    variadic: Option<u32>,
}

impl Parser<'_> {
    fn peek(&self) -> Token {
        self.rest.first().copied().unwrap_or_default()
    }

    fn next(&mut self) -> Option<Token> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        self.peek().kind == kind && self.next().is_some()
    }

    /// parameters := ")" | (name ",")* (name | name? "...") ")"
    fn parse_parameters(&mut self) -> Option<()> {
        if self.eat(TokenKind::RParen) {
            return Some(());
        }
        loop {
            let name = match self.peek().kind {
                TokenKind::Identifier => self.next()?.symbol,
                TokenKind::Ellipsis => self.names.intern(b"__VA_ARGS__"),
                _ => return None,
            };
            let index = self.parameters.len() as u32;
            self.parameters.insert(name, index).is_none().then_some(())?;
            self.variadic = self.eat(TokenKind::Ellipsis).then_some(index);
            if self.variadic.is_some() || !self.eat(TokenKind::Comma) {
                return self.eat(TokenKind::RParen).then_some(());
            }
        }
    }

    /// body := (operand ("##" operand)*)*
    fn parse_body(&mut self, is_function: bool, parts: &mut Vec<Part>) -> Result<(), &'static str> {
        const OPERAND: &str = "an operand on each side of `##`";
        let first = parts.len();
        while !self.rest.is_empty() {
            let mut is_pasted = false;
            while self.eat(TokenKind::HashHash) {
                is_pasted = true;
            }
            let mut token =
                self.next().filter(|_| !is_pasted || parts.len() > first).ok_or(OPERAND)?;
            let is_stringified = is_function && token.kind == TokenKind::Hash;
            let name = if is_stringified { self.next().unwrap_or_default() } else { token };
            token.set_spaced(token.is_spaced() && !is_pasted);
            let follows_comma = is_pasted && parts[parts.len() - 1].token.kind == TokenKind::Comma;
            let role = match self.parameters.get(&name.symbol) {
                Some(&index) if is_stringified => Role::Written(index),
                Some(&index) if follows_comma && self.variadic == Some(index) => {
                    Role::AfterComma(index)
                }
                Some(&index) if is_pasted || self.peek().kind == TokenKind::HashHash => {
                    Role::Written(index)
                }
                Some(&index) => Role::Expanded(index),
                None if self.is_optional(name) => Role::Optional(0),
                None if is_stringified => return Err("a parameter after `#`"),
                None => Role::Token,
            };
            parts.push(Part { role, is_pasted, is_stringified, token });
            if role == Role::Optional(0) {
                self.parse_va_opt(parts)?;
            }
        }
        Ok(())
    }

    fn is_optional(&self, name: Token) -> bool {
        self.variadic.is_some() && self.names.bytes(name.symbol) == b"__VA_OPT__"
    }

    /// The parenthesized text after `__VA_OPT__`.
    fn parse_va_opt(&mut self, parts: &mut Vec<Part>) -> Result<(), &'static str> {
        let (inside, after) = super::split_parenthesized(self.rest)
            .filter(|(inside, _)| !inside.iter().any(|&token| self.is_optional(token)))
            .ok_or("parentheses after `__VA_OPT__`, with no nested `__VA_OPT__`")?;
        let first = parts.len();
        self.rest = inside;
        self.parse_body(true, parts)?;
        self.rest = after;
        parts[first - 1].role = Role::Optional((parts.len() - first) as u32);
        Ok(())
    }
}
