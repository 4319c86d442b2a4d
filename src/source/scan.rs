//! Finds where one token, comment or run of white space ends.
//!
//! The scanner is compiled twice. The fast path reads plain ASCII and stops at a backslash
//! or any other byte; the slow path, which the lexer then tries, handles line splices and
//! Unicode.

use std::iter;

use memchr::{memchr, memchr2, memmem};

use super::TokenKind::{self, *};
use super::lexer::Syntax;

/// What the scanner found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Token(TokenKind),
    /// White space within a line, or a comment.
    Blank,
    Splice,
    Newline,
    /// The end of the text, or a comment that runs into it.
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a, const SLOW_PATH: bool> {
    pub text: &'a [u8],
    pub syntax: Syntax,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_identifier_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26)
        | (byte.wrapping_sub(b'0') < 10)
        | (byte == b'_')
        | (byte == b'$')
}

/// The end of the run of bytes from `offset` that satisfy `predicate`. Testing 16 at once avoids
/// a branch misprediction at the end of each run.
#[cfg_attr(not(debug_assertions), inline(always))]
fn run_end(text: &[u8], mut offset: usize, predicate: impl Fn(u8) -> bool) -> usize {
    while let Some(chunk) = text[offset..].first_chunk::<16>() {
        // Not `chunk.map`, which stays a call.
        let mut stops = *chunk;
        for byte in &mut stops {
            *byte = if predicate(*byte) { 0 } else { 0xff };
        }
        let stops = u128::from_le_bytes(stops);
        if stops != 0 {
            return offset + stops.trailing_zeros() as usize / 8;
        }
        offset += 16;
    }
    offset + text[offset..].iter().take_while(|&&byte| predicate(byte)).count()
}

impl<const SLOW_PATH: bool> Scanner<'_, SLOW_PATH> {
    /// The lexeme that starts at `start`, and its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn scan_lexeme(self, start: usize) -> (Lexeme, usize) {
        let Some(&byte) = self.text.get(start) else { return (Lexeme::End, start) };
        let offset = start + 1;
        let (kind, end) = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => self.scan_identifier(start, offset),
            b' ' | b'\t' | 0x0b | 0x0c | 0 | 0x1a => {
                return (Lexeme::Blank, self.scan_whitespace(offset));
            }
            b'\n' | b'\r' => return (Lexeme::Newline, self.scan_whitespace(offset)),
            b'0'..=b'9' => (Number, self.scan_number(offset)),
            b'"' | b'\'' => self.scan_quoted(byte, offset),
            b'(' => (LParen, offset),
            b')' => (RParen, offset),
            b'[' => (LBracket, offset),
            b']' => (RBracket, offset),
            b'{' => (LBrace, offset),
            b'}' => (RBrace, offset),
            b',' => (Comma, offset),
            b';' => (Semicolon, offset),
            b'?' => (Question, offset),
            b'~' => (Tilde, offset),
            b'*' => self.scan_punctuator(offset, Star, [(b'=', StarEq)]),
            b'=' => self.scan_punctuator(offset, Eq, [(b'=', EqEq)]),
            b'!' => self.scan_punctuator(offset, Bang, [(b'=', BangEq)]),
            b'^' => self.scan_punctuator(offset, Caret, [(b'=', CaretEq)]),
            b'#' => self.scan_punctuator(offset, Hash, [(b'#', HashHash)]),
            b'+' => self.scan_punctuator(offset, Plus, [(b'+', PlusPlus), (b'=', PlusEq)]),
            b'-' => self.scan_punctuator(
                offset,
                Minus,
                [(b'>', Arrow), (b'-', MinusMinus), (b'=', MinusEq)],
            ),
            b'&' => self.scan_punctuator(offset, Amp, [(b'&', AmpAmp), (b'=', AmpEq)]),
            b'|' => self.scan_punctuator(offset, Pipe, [(b'|', PipePipe), (b'=', PipeEq)]),
            b':' => self.scan_punctuator(offset, Colon, [(b':', ColonColon), (b'>', RBracket)]),
            b'<' => match self.peek_byte(offset) {
                (b'<', next) => self.scan_punctuator(next, Shl, [(b'=', ShlEq)]),
                _ => self.scan_punctuator(
                    offset,
                    Less,
                    [(b'=', LessEq), (b':', LBracket), (b'%', LBrace)],
                ),
            },
            b'>' => match self.peek_byte(offset) {
                (b'>', next) => self.scan_punctuator(next, Shr, [(b'=', ShrEq)]),
                _ => self.scan_punctuator(offset, Greater, [(b'=', GreaterEq)]),
            },
            b'%' => self.scan_percent(offset),
            b'.' => self.scan_dot(offset),
            b'/' => match self.peek_byte(offset) {
                (b'/', next) => return (Lexeme::Blank, line_end(self.text, next)),
                (b'*', next) => {
                    let end = comment_end(self.text, next);
                    return end.map_or((Lexeme::End, start), |end| (Lexeme::Blank, end));
                }
                _ => self.scan_punctuator(offset, Slash, [(b'=', SlashEq)]),
            },
            b'\\' | 0x80.. if SLOW_PATH => return self.lex_ucn_or_non_ascii(start),
            b'\\' | 0x80.. => (Other, start),
            _ => (Other, offset),
        };
        (Lexeme::Token(kind), end)
    }

    /// The byte at `offset`, zero at the end, and the offset after it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek_byte(self, mut offset: usize) -> (u8, usize) {
        while SLOW_PATH && let Some(next) = splice_end(self.text, offset) {
            offset = next;
        }
        (self.text.get(offset).copied().unwrap_or(0), offset + 1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_punctuator<const N: usize>(
        self,
        offset: usize,
        short: TokenKind,
        longer: [(u8, TokenKind); N],
    ) -> (TokenKind, usize) {
        let (byte, next) = self.peek_byte(offset);
        longer.iter().find(|pair| pair.0 == byte).map_or((short, offset), |pair| (pair.1, next))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_whitespace(self, offset: usize) -> usize {
        run_end(self.text, offset, |byte| (byte == b' ') | (byte == b'\t'))
    }

    fn scan_percent(self, offset: usize) -> (TokenKind, usize) {
        let (kind, end) = self.scan_punctuator(
            offset,
            Percent,
            [(b'=', PercentEq), (b'>', RBrace), (b':', Hash)],
        );
        match self.peek_byte(end) {
            (b'%', next) if kind == Hash && self.peek_byte(next).0 == b':' => {
                (HashHash, self.peek_byte(next).1)
            }
            _ => (kind, end),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_dot(self, offset: usize) -> (TokenKind, usize) {
        match self.peek_byte(offset) {
            (b'0'..=b'9', next) => (Number, self.scan_number(next)),
            (b'.', next) => match self.peek_byte(next) {
                (b'.', end) => (Ellipsis, end),
                (b'\\', _) if !SLOW_PATH => (Other, next),
                _ => (Dot, offset),
            },
            _ => (Dot, offset),
        }
    }

    /// An identifier, or a literal with a prefix.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_identifier(self, start: usize, mut offset: usize) -> (TokenKind, usize) {
        offset = run_end(self.text, offset, is_identifier_byte);
        while SLOW_PATH && let Some(next) = self.scan_identifier_character(offset) {
            offset = next;
        }
        match self.peek_byte(offset) {
            (b'"' | b'\'', _) => {
                self.scan_prefixed_literal(start, offset).unwrap_or((Identifier, offset))
            }
            _ => (Identifier, offset),
        }
    }

    /// The literal that follows the word from `start` to `end`, if that word is a prefix.
    #[cold]
    fn scan_prefixed_literal(self, start: usize, end: usize) -> Option<(TokenKind, usize)> {
        let (quote, next) = self.peek_byte(end);
        match &*without_splices(&self.text[start..end]) {
            b"u8" if quote == b'\'' && !self.syntax.utf8_characters => None,
            b"L" | b"u" | b"U" | b"u8" => Some(self.scan_quoted(quote, next)),
            b"R" | b"LR" | b"uR" | b"UR" | b"u8R" if quote == b'"' && self.syntax.raw_strings => {
                self.scan_raw_string(next)
            }
            _ => None,
        }
    }

    /// The rest of a raw string. One that is unterminated extends over the rest of the text.
    fn scan_raw_string(self, offset: usize) -> Option<(TokenKind, usize)> {
        const LONGEST_DELIMITER: usize = 16;
        let rest = &self.text[offset..];
        let length = rest.iter().take(LONGEST_DELIMITER + 1).position(|&byte| byte == b'(')?;
        let closing = [b")", &rest[..length], b"\""].concat();
        Some(match memmem::find(&rest[length..], &closing) {
            Some(distance) => (String, offset + length + distance + closing.len()),
            None => (Other, self.text.len()),
        })
    }

    /// The end of the character at `offset`, if it can be part of an identifier.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_identifier_character(self, offset: usize) -> Option<usize> {
        let (byte, next) = self.peek_byte(offset);
        if is_identifier_byte(byte) {
            return Some(next);
        }
        let (character, length) =
            SLOW_PATH.then(|| decode_extended_character(self.text.get(next - 1..)?))??;
        (!is_space(character)).then_some(next - 1 + length)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_number(self, mut offset: usize) -> usize {
        loop {
            offset = match self.peek_byte(offset) {
                (b'e' | b'E' | b'p' | b'P', next) => match self.peek_byte(next) {
                    (b'+' | b'-', after) => after,
                    _ => next,
                },
                (b'.', next) => next,
                (b'\'', next) if self.syntax.digit_separators => {
                    match self.scan_identifier_character(next) {
                        Some(after) => after,
                        None => return offset,
                    }
                }
                _ => match self.scan_identifier_character(offset) {
                    Some(next) => next,
                    None => return offset,
                },
            };
        }
    }

    /// The rest of a literal. One that is unterminated extends over the rest of its line.
    fn scan_quoted(self, quote: u8, mut offset: usize) -> (TokenKind, usize) {
        let mut is_escaped = false;
        loop {
            let (byte, next) = self.peek_byte(offset);
            let is_splice = byte == b'\\' && !SLOW_PATH && splice_end(self.text, offset).is_some();
            if next > self.text.len() || byte == b'\n' || byte == b'\r' || is_splice {
                return (Other, offset);
            }
            if byte == quote && !is_escaped {
                return (if quote == b'"' { String } else { Character }, next);
            }
            is_escaped = byte == b'\\' && !is_escaped;
            offset = next;
        }
    }

    /// A lexeme that starts with a backslash or outside ASCII.
    fn lex_ucn_or_non_ascii(self, start: usize) -> (Lexeme, usize) {
        if let Some(end) = splice_end(self.text, start) {
            return (Lexeme::Splice, end);
        }
        match decode_extended_character(&self.text[start..]) {
            Some((character, length)) if is_space(character) => (Lexeme::Blank, start + length),
            Some((_, length)) => {
                (Lexeme::Token(Identifier), self.scan_identifier(start, start + length).1)
            }
            None => (Lexeme::Token(Other), start + 1),
        }
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The character outside ASCII that `text` starts with, in UTF-8 or as `\u` or `\U` and hex
/// digits, and its length.
pub(super) fn decode_extended_character(text: &[u8]) -> Option<(char, usize)> {
    let length = match text {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        [0x80..=0xff, ..] => {
            let character =
                text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
            return Some((character, character.len_utf8()));
        }
        _ => return None,
    };
    let mut digits = text.get(2..length)?.iter().map(|&digit| char::from(digit).to_digit(16));
    let code = digits.try_fold(0, |code, digit| Some(code << 4 | digit?))?;
    Some((char::from_u32(code).filter(|character| !character.is_ascii())?, length))
}

/// Where the line splice at `offset` ends, if there is one. Compilers allow blanks after its backslash.
#[inline]
fn splice_end(text: &[u8], offset: usize) -> Option<usize> {
    if text.get(offset) != Some(&b'\\') {
        return None;
    }
    let offset = offset + 1 + text[offset + 1..].iter().take_while(|&&byte| is_blank(byte)).count();
    match text[offset..] {
        [b'\r', b'\n', ..] => Some(offset + 2),
        [b'\r' | b'\n', ..] => Some(offset + 1),
        _ => None,
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

/// `text` without the line splice that it ends with, if it ends with one.
#[inline]
pub(super) fn strip_splice(text: &[u8]) -> Option<&[u8]> {
    let ([line @ .., b'\r', b'\n'] | [line @ .., b'\r' | b'\n']) = text else { return None };
    let last = line.iter().rposition(|&byte| !is_blank(byte))?;
    (line[last] == b'\\').then(|| &line[..last])
}

/// The offsets of the bytes that belong to no splice.
pub(super) fn unspliced_offsets(text: &[u8]) -> impl Iterator<Item = usize> {
    let skip = |offset| iter::successors(Some(offset), |&offset| splice_end(text, offset)).last();
    iter::successors(skip(0), move |offset| skip(offset + 1))
        .take_while(|&offset| offset < text.len())
}

pub(super) fn without_splices(text: &[u8]) -> Vec<u8> {
    unspliced_offsets(text).map(|offset| text[offset]).collect()
}

/// The first line end from `offset` on that is not spliced.
pub(super) fn line_end(text: &[u8], mut offset: usize) -> usize {
    while let Some(distance) = memchr2(b'\n', b'\r', &text[offset..]) {
        offset += distance + 1;
        if strip_splice(&text[..offset]).is_none() {
            return offset - 1;
        }
    }
    text.len()
}

/// The end of the block comment whose text starts at `start`.
fn comment_end(text: &[u8], start: usize) -> Option<usize> {
    let mut offset = start;
    loop {
        offset += memchr(b'/', &text[offset..])? + 1;
        let mut before = &text[start..offset - 1];
        while let Some(shorter) = strip_splice(before) {
            before = shorter;
        }
        if before.ends_with(b"*") {
            return Some(offset);
        }
    }
}
