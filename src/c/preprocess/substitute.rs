//! Builds a macro's replacement on the token stack: arguments, `#`, `##` and `__VA_OPT__`.

use std::ops::Range;

use super::definition::{Macro, Part, Role};
use super::{Preprocessor, PreprocessorErrorKind};
use crate::source::lexer::Lexer;
use crate::source::{Location, Token, TokenKind};

/// One invocation of a macro.
pub(super) struct Call {
    pub name: Token,
    /// What marks the locations of the body's tokens.
    pub expansion: u32,
    /// The index of its first argument on the argument stack. Its last is the top one.
    pub first_argument: usize,
    pub omits_variadic: bool,
}

/// The token-pasting state that carries over to the next operand.
#[derive(Default)]
struct PasteState {
    /// There is a token for `##` to paste onto; an empty argument leaves none.
    has_left: bool,
    /// A `##` has no right operand yet.
    pastes: bool,
    /// The next token gets leading white space.
    spaced: bool,
}

impl Preprocessor<'_> {
    #[inline]
    pub(super) fn substitute(&mut self, callee: &Macro, call: &Call) {
        let parts = callee.parts.0 as usize..callee.parts.1 as usize;
        if self.count_tokens(call.name.location, 2 + parts.len()).is_some() {
            self.substitute_parts(parts, call, &mut PasteState::default());
        }
    }

    fn substitute_parts(
        &mut self,
        mut parts: Range<usize>,
        call: &Call,
        paste_state: &mut PasteState,
    ) {
        while let Some(index) = parts.next() {
            let cache = &mut self.cache;
            let mut part = cache.parts[index];
            part.token.location.expansion = call.expansion;
            if part.role == Role::Token && !(part.is_pasted || paste_state.pastes) {
                part.token.flags |= u8::from(paste_state.spaced) * Token::SPACED;
                cache.tokens.push(part.token);
                *paste_state = PasteState { has_left: true, ..PasteState::default() };
                continue;
            }
            paste_state.pastes |= part.is_pasted;
            paste_state.spaced |= part.token.is_spaced();
            if let Role::Optional(length) = part.role {
                parts.start += length as usize;
                self.substitute_optional(&part, index + 1..parts.start, call, paste_state);
            } else {
                self.substitute_operand(&part, call, paste_state);
            }
        }
    }

    fn substitute_operand(&mut self, part: &Part, call: &Call, paste_state: &mut PasteState) {
        let mut start = self.cache.tokens.len();
        let argument = |index: u32| call.first_argument + index as usize;
        let tokens = match part.role {
            Role::Expanded(index) => self.expand_argument(argument(index)),
            Role::Written(index) => self.arguments[argument(index)].written.clone(),
            Role::AfterComma(index) => {
                start -= usize::from(call.omits_variadic && paste_state.has_left);
                self.cache.tokens.truncate(start);
                paste_state.pastes = false;
                let written = self.arguments[argument(index)].written.clone();
                paste_state.spaced =
                    self.scratch[written.clone()].first().is_some_and(|first| first.is_spaced());
                written
            }
            Role::Token | Role::Optional(_) => {
                self.cache.tokens.push(part.token);
                0..0
            }
        };
        if self.count_tokens(call.name.location, tokens.len()).is_some() {
            self.cache.tokens.extend_from_slice(&self.scratch[tokens]);
        }
        self.apply_macro_operators(part, start, call, paste_state);
    }

    fn substitute_optional(
        &mut self,
        part: &Part,
        inside: Range<usize>,
        call: &Call,
        paste_state: &mut PasteState,
    ) {
        let start = self.cache.tokens.len();
        let is_present = !self.expand_argument(self.arguments.len() - 1).is_empty();
        if is_present && !inside.is_empty() {
            if !part.is_stringified {
                return self.substitute_parts(inside, call, paste_state);
            }
            self.substitute_parts(inside, call, &mut PasteState::default());
        }
        self.apply_macro_operators(part, start, call, paste_state);
    }

    /// Applies `#` and `##` to the operand that lies on the token stack from `start` on.
    fn apply_macro_operators(
        &mut self,
        part: &Part,
        start: usize,
        call: &Call,
        paste_state: &mut PasteState,
    ) {
        if part.is_stringified {
            self.stringify(start, call);
        }
        let Some(first) = self.cache.tokens.get_mut(start) else {
            paste_state.has_left &= paste_state.pastes;
            paste_state.pastes = false;
            return;
        };
        first.set_spaced(paste_state.spaced);
        if paste_state.pastes && paste_state.has_left {
            self.paste(start, call);
        }
        *paste_state = PasteState { has_left: true, ..PasteState::default() };
    }

    /// Replaces the tokens from `start` on with a string literal that spells them.
    fn stringify(&mut self, start: usize, call: &Call) {
        self.buffer.clear();
        self.buffer.push(b'"');
        // The text that `assert` prints is meant to follow the source.
        let is_user_macro = !self.sources.is_spelled_in_system_header(call.scratch_location());
        for index in start..self.cache.tokens.len() {
            let (token, before) = (self.cache.tokens[index], self.buffer.len());
            if is_user_macro {
                self.mark_operator_operand(token);
            }
            if token.is_spaced() && index > start {
                self.buffer.push(b' ');
            }
            let is_literal = matches!(token.kind, TokenKind::String | TokenKind::Character);
            for &byte in token.spelling(&self.sources.names) {
                if byte == b'"' || (is_literal && byte == b'\\') {
                    self.buffer.push(b'\\');
                }
                self.buffer.push(byte);
            }
            if self.count_tokens(call.name.location, self.buffer.len() - before).is_none() {
                break;
            }
        }
        self.buffer.push(b'"');
        let symbol = self.sources.names.intern(&self.buffer);
        let token = Token {
            kind: TokenKind::String,
            symbol,
            location: call.scratch_location(),
            ..Token::default()
        };
        self.cache.tokens.truncate(start);
        self.cache.tokens.push(token);
    }

    /// Makes one token of the one at `right` and the one before it.
    fn paste(&mut self, right: usize, call: &Call) {
        self.buffer.clear();
        for index in [right - 1, right] {
            let token = self.cache.tokens[index];
            self.mark_operator_operand(token);
            self.buffer.extend_from_slice(token.spelling(&self.sources.names));
        }
        if self.count_tokens(call.name.location, self.buffer.len()).is_none() {
            return;
        }
        let mut lexer = Lexer::new(&self.buffer, 0, 0, self.sources.syntax);
        let Some(pasted) =
            lexer.next_in_line(&mut self.sources.names).filter(|_| lexer.is_at_end())
        else {
            let text = String::from_utf8_lossy(&self.buffer).into_owned();
            return self.report(call.name.location, PreprocessorErrorKind::InvalidPaste(text));
        };
        let tokens = &mut self.cache.tokens;
        let flags = tokens[right - 1].flags & Token::SPACED;
        tokens[right - 1] = Token { flags, location: call.scratch_location(), ..pasted };
        tokens.remove(right);
    }
}

impl Call {
    /// The location of a token that this use made, which is spelled in no file.
    fn scratch_location(&self) -> Location {
        Location { position: 0, expansion: self.expansion }
    }
}
