//! Macro expansion.
//!
//! A macro's replacement is pushed as a frame and read like any other tokens; the macro is active,
//! and so not expanded again, until its frame is popped. An isolated frame ends in `Eof` instead of
//! being popped, which is how an argument or a directive's line is expanded by itself.

use std::ops::Range;

use super::builtin_macro::BuiltinMacro;
use super::definition::{self, Macro};
use super::substitute::Call;
use super::{Limit, Preprocessor, PreprocessorErrorKind};
use crate::source::{Location, Symbol, Token, TokenKind};

/// What an identifier means to the preprocessor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Binding {
    #[default]
    None,
    Macro {
        definition: u32,
        is_active: bool,
    },
    BuiltinMacro(BuiltinMacro),
}

/// Tokens that are read ahead of those that were current.
#[derive(Debug)]
pub(super) struct Frame {
    /// The macro that they replace. An isolated frame has none.
    name: Option<Symbol>,
    /// What was left to read when it was pushed.
    resume: Range<usize>,
    /// The height of the token stack before its tokens.
    base: usize,
}

/// One argument of a call, as ranges of the scratch stack.
#[derive(Clone, Debug)]
pub(super) struct Argument {
    pub written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Preprocessor<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn binding(&self, name: Symbol) -> Binding {
        self.bindings.get(name.index()).copied().unwrap_or_default()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_defined(&self, name: Symbol) -> bool {
        !matches!(self.bindings.get(name.index()), None | Some(Binding::None))
    }

    #[inline]
    pub(super) fn bind(&mut self, name: Symbol, binding: Binding) {
        if name.index() >= self.bindings.len() {
            self.bindings.resize(self.sources.names.len() + 256, Binding::None);
        }
        self.bindings[name.index()] = binding;
    }

    /// The next token, with macros left alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        if self.unread.is_empty() && !self.refill() {
            return Token { location: self.end, ..Token::default() };
        }
        self.unread.start += 1;
        self.cache.tokens[self.unread.start - 1]
    }

    /// The next token after macro expansion.
    #[inline]
    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let token = self.next_unexpanded();
            match self.binding(token.symbol) {
                Binding::None => return token,
                _ if token.flags & Token::NO_EXPAND != 0 => return token,
                Binding::Macro { is_active: true, .. } => return disable_expansion(token),
                Binding::Macro { definition, .. } if self.expand_macro(token, definition) => {}
                Binding::Macro { .. } => return token,
                Binding::BuiltinMacro(builtin) => {
                    if let Some(token) = self.expand_builtin_macro(builtin, token) {
                        return token;
                    }
                }
            }
        }
    }

    /// Finds more tokens to read, unless the end of an isolated frame or the end of the input comes first.
    #[inline(never)]
    fn refill(&mut self) -> bool {
        self.pop_exhausted_frames();
        !self.unread.is_empty() || (self.frames.is_empty() && self.advance())
    }

    #[inline]
    fn pop_exhausted_frames(&mut self) {
        while self.unread.is_empty() && self.frames.last().is_some_and(|frame| frame.name.is_some())
        {
            self.pop_frame();
        }
    }

    #[inline]
    fn push_frame(&mut self, name: Option<Symbol>, tokens: Range<usize>, base: usize) {
        self.frames.push(Frame { name, resume: self.unread.clone(), base });
        self.set_active(name, true);
        self.resume(tokens);
    }

    #[inline]
    fn pop_frame(&mut self) {
        if let Some(Frame { name, resume, base }) = self.frames.pop() {
            self.cache.tokens.truncate(base);
            self.set_active(name, false);
            self.resume(resume);
        }
    }

    #[inline]
    fn resume(&mut self, tokens: Range<usize>) {
        self.unread = if self.has_fatal_error { 0..0 } else { tokens };
    }

    #[inline]
    fn set_active(&mut self, name: Option<Symbol>, active: bool) {
        if let Some(name) = name
            && let Binding::Macro { is_active, .. } = &mut self.bindings[name.index()]
        {
            *is_active = active;
        }
    }

    /// Runs `read` with nothing to read but `tokens`, a range of the token stack.
    pub(super) fn with_token_stream<T>(
        &mut self,
        tokens: Range<usize>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let depth = self.frames.len();
        self.push_frame(None, tokens, self.cache.tokens.len());
        self.isolated_frame_count += 1;
        if self.isolated_frame_count > Limit::ArgumentDepth.value() {
            let first = self.next_unexpanded();
            self.report_fatal_limit(first.location, Limit::ArgumentDepth);
        }
        let result = read(self);
        self.isolated_frame_count -= 1;
        while self.frames.len() > depth {
            self.pop_frame();
        }
        result
    }

    /// `tokens` after macro expansion.
    pub(super) fn expand_all(&mut self, tokens: &[Token]) -> Vec<Token> {
        let start = self.scratch.len();
        self.scratch.extend_from_slice(tokens);
        let expanded = self.expand_scratch(start..self.scratch.len());
        let expanded = self.scratch[expanded].to_vec();
        self.scratch.truncate(start);
        expanded
    }

    /// The range of the scratch stack that contains an argument after macro expansion.
    #[inline]
    pub(super) fn expand_argument(&mut self, index: usize) -> Range<usize> {
        let Argument { written, expanded } = self.arguments[index].clone();
        let expanded = expanded.unwrap_or_else(|| self.expand_scratch(written));
        self.arguments[index].expanded = Some(expanded.clone());
        expanded
    }

    fn expand_scratch(&mut self, written: Range<usize>) -> Range<usize> {
        if !self.scratch[written.clone()].iter().any(|token| self.is_defined(token.symbol)) {
            return written;
        }
        let (base, start) = (self.cache.tokens.len(), self.scratch.len());
        self.cache.tokens.extend_from_slice(&self.scratch[written.clone()]);
        self.with_token_stream(base..base + written.len(), |this| {
            while let token = this.next_expanded()
                && token.kind != TokenKind::Eof
            {
                this.scratch.push(token);
            }
        });
        self.cache.tokens.truncate(base);
        start..self.scratch.len()
    }

    /// Reads the `(` that comes next, if one does. A directive before it hides it.
    pub(super) fn eat_left_parenthesis(&mut self) -> bool {
        self.pop_exhausted_frames();
        let next = self.cache.tokens[self.unread.clone()].first();
        let found = next.is_some_and(|next| next.kind == TokenKind::LParen);
        self.unread.start += usize::from(found);
        found
    }

    /// Replaces a use of a macro, unless `name` turns out not to be one.
    fn expand_macro(&mut self, name: Token, definition: u32) -> bool {
        let callee = match definition::get_macro(self.sources, self.cache, definition) {
            Ok(callee) => callee,
            Err(problem) => {
                self.problems.push(problem);
                self.bind(name.symbol, Binding::None);
                return false;
            }
        };
        if self.frames.is_empty() {
            self.token_count_before_expansion = self.token_count;
        }
        if callee.parameters.is_some() && !self.eat_left_parenthesis() {
            return false;
        }
        let (first_argument, scratch) = (self.arguments.len(), self.scratch.len());
        let ending = match callee.parameters {
            Some(parameters) => self.read_arguments(name, &callee, parameters as usize),
            None => Some((name.location, false)),
        };
        if let Some((last, omits_variadic)) = ending {
            let expansion =
                self.sources.add_expansion(name.symbol, callee.position, name.location, last);
            self.push_replacement(
                &callee,
                &Call { name, expansion, first_argument, omits_variadic },
            );
        }
        self.arguments.truncate(first_argument);
        self.scratch.truncate(scratch);
        ending.is_some()
    }

    fn push_replacement(&mut self, callee: &Macro, call: &Call) {
        let base = self.cache.tokens.len();
        self.substitute(callee, call);
        let tokens = &mut self.cache.tokens;
        let end = tokens.len();
        if let Some(first) = tokens.get_mut(base) {
            first.set_spaced(call.name.is_spaced());
            self.push_frame(Some(call.name.symbol), base..end, base);
        } else if call.name.is_spaced() && self.isolated_frame_count > 0 && !self.frames.is_empty()
        {
            self.propagate_leading_space();
        }
    }

    /// Moves the space before an empty expansion to the next token, where `#` can observe it.
    #[cold]
    fn propagate_leading_space(&mut self) {
        self.pop_exhausted_frames();
        // Only copies may change: a directive's own tokens are cached for other units.
        if self.cache.is_stacked(self.unread.start) && !self.unread.is_empty() {
            self.cache.tokens[self.unread.start].set_spaced(true);
        }
    }

    /// Reads the arguments after a call's `(`. Returns the location of the `)`, and whether the
    /// variable arguments were left out altogether.
    fn read_arguments(
        &mut self,
        name: Token,
        callee: &Macro,
        parameters: usize,
    ) -> Option<(Location, bool)> {
        let (first, scratch) = (self.arguments.len(), self.scratch.len());
        let last = loop {
            let takes_commas = callee.is_variadic && self.arguments.len() - first + 1 == parameters;
            let start = self.scratch.len();
            let delimiter = self.read_argument(takes_commas);
            self.arguments.push(Argument { written: start..self.scratch.len(), expanded: None });
            match delimiter.kind {
                TokenKind::Comma => {}
                TokenKind::RParen => break delimiter.location,
                _ => {
                    self.report(
                        name.location,
                        PreprocessorErrorKind::UnterminatedCall(self.spell_tokens(&[name])),
                    );
                    return None;
                }
            }
        };
        let found = self.arguments.len() - first;
        self.count_tokens(name.location, found + self.scratch.len() - scratch)?;
        let is_bare = found == 1 && self.scratch.len() == scratch;
        if callee.is_variadic && found + 1 == parameters {
            self.arguments.push(Argument { written: 0..0, expanded: None });
            return Some((last, true));
        }
        if found != parameters && !(is_bare && parameters == 0) {
            let kind = PreprocessorErrorKind::ArgumentCount {
                name: self.spell_tokens(&[name]),
                expected: parameters,
                found,
            };
            self.report(name.location, kind);
            return None;
        }
        Some((last, is_bare && self.setup.dialect.standard().gnu))
    }

    /// Pushes one argument on the scratch stack, and returns the token that ends it.
    pub(super) fn read_argument(&mut self, takes_commas: bool) -> Token {
        let mut depth = 0u32;
        loop {
            let mut token = self.next_unexpanded();
            match token.kind {
                TokenKind::Eof => return token,
                TokenKind::RParen if depth == 0 => return token,
                TokenKind::Comma if depth == 0 && !takes_commas => return token,
                TokenKind::LParen => depth += 1,
                TokenKind::RParen => depth -= 1,
                _ => {}
            }
            // The macro's frame may be gone by the time that the argument is expanded.
            if let Binding::Macro { is_active: true, .. } = self.binding(token.symbol) {
                token = disable_expansion(token);
            }
            self.scratch.push(token);
        }
    }
}

fn disable_expansion(token: Token) -> Token {
    Token { flags: token.flags | Token::NO_EXPAND, ..token }
}
