//! Turns text into tokens, a run of lines or a directive at a time.

use std::ops::Range;

use memchr::memchr;

use super::scan::{self, Lexeme, Scanner};
use super::{Interner, Location, Symbol, Token, TokenKind};

/// A run of text is cut at about this length, so that its tokens are read while still in cache.
const RUN_LENGTH: usize = 512;

/// The ways in which dialects differ in how text splits into tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Syntax {
    pub trigraphs: bool,
    pub digit_separators: bool,
    pub raw_strings: bool,
    /// Whether `u8` is a prefix of character constants.
    pub utf8_characters: bool,
}

pub(crate) struct Lexer<'a> {
    text: &'a [u8],
    offset: usize,
    /// The position of `text[0]`.
    base: u32,
    syntax: Syntax,
}

/// A lexeme and its byte range.
#[derive(Clone, Copy)]
struct Span {
    lexeme: Lexeme,
    start: usize,
    end: usize,
    /// It has no splice or universal character name to remove.
    is_plain: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], offset: usize, base: u32, syntax: Syntax) -> Self {
        Self { text, offset: offset.min(text.len()), base, syntax }
    }

    pub fn position(&self) -> u32 {
        self.base + self.offset as u32
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    /// Appends the tokens before the next directive or the end. A long run stops early, but never
    /// before a `(`, so a name that ends a run does not call a macro.
    pub fn lex_text(&mut self, names: &mut Interner, tokens: &mut Vec<Token>) {
        let full = tokens.len() + RUN_LENGTH;
        let (mut offset, mut spaced, mut starts_line) = (self.offset, false, true);
        loop {
            // Half of all tokens follow one space, which is cheaper to count than to branch on.
            let has_space = self.text.get(offset) == Some(&b' ');
            spaced |= has_space;
            let span = self.scan_span(offset + usize::from(has_space));
            match span.lexeme {
                Lexeme::Token(TokenKind::Hash) if starts_line => return self.offset = span.start,
                Lexeme::Token(kind) => {
                    if tokens.len() >= full && !matches!(kind, TokenKind::LParen | TokenKind::Hash)
                    {
                        return self.offset = span.start - usize::from(has_space);
                    }
                    tokens.push(self.make_token(kind, span, spaced, names));
                    (spaced, starts_line) = (false, false);
                }
                Lexeme::Blank => spaced = true,
                Lexeme::Newline => (spaced, starts_line) = (true, true),
                Lexeme::Splice => {}
                Lexeme::End => return self.offset = span.start,
            }
            offset = span.end;
        }
    }

    /// The next token, unless the line ends first.
    pub fn next_in_line(&mut self, names: &mut Interner) -> Option<Token> {
        let (kind, span, spaced) = self.scan_span_in_line()?;
        Some(self.make_token(kind, span, spaced, names))
    }

    /// Reads `<name>` as one token of the kind [`TokenKind::String`], if it comes next.
    pub fn lex_angled_name(&mut self, names: &mut Interner) -> Option<Token> {
        let before = self.offset;
        if let Some((_, span, _)) = self.scan_span_in_line()
            && let line @ [b'<', ..] = &self.text[span.start..scan::line_end(self.text, span.start)]
            && let Some(last) = memchr(b'>', line)
        {
            self.offset = span.start + last + 1;
            let span = Span { end: self.offset, is_plain: false, ..span };
            return Some(self.make_token(TokenKind::String, span, true, names));
        }
        self.offset = before;
        None
    }

    /// Reads the word after a directive's `#` and gives it to `classify`; a number is read as a
    /// word too, and the word is empty if the line is.
    pub fn lex_directive_name<T>(&mut self, classify: impl FnOnce(&[u8]) -> T) -> T {
        let Some((kind, span, _)) = self.scan_span_in_line() else { return classify(b"") };
        if kind == TokenKind::Number {
            self.offset = span.start;
        }
        match &self.text[span.start..span.end] {
            name if span.is_plain => classify(name),
            name => classify(&scan::without_splices(name)),
        }
    }

    /// Moves to the end of the line.
    pub fn skip_line(&mut self) {
        let end = scan::line_end(self.text, self.offset);
        // Only a block comment can carry a line further.
        if memchr(b'/', &self.text[self.offset..end]).is_none() {
            return self.offset = end;
        }
        while self.scan_span_in_line().is_some() {}
    }

    /// Reads the `#` that comes next on this line, if one does.
    pub fn eat_hash(&mut self) -> bool {
        matches!(self.scan_span_in_line(), Some((TokenKind::Hash, ..)))
    }

    /// Moves past the next `#` that starts a later line, and returns its position.
    pub fn skip_to_directive(&mut self) -> Option<u32> {
        loop {
            self.skip_line();
            self.skip_plain_lines();
            let newline = self.scan_span(self.offset);
            if newline.lexeme == Lexeme::End {
                return None;
            }
            self.offset = newline.end;
            if let Some((TokenKind::Hash, span, _)) = self.scan_span_in_line() {
                return Some(self.base + span.start as u32);
            }
        }
    }

    /// From the end of a line, moves to the end of the last line before a possible directive or
    /// comment.
    fn skip_plain_lines(&mut self) {
        let rest = &self.text[self.offset..];
        let plain = &rest[..memchr::memchr3(b'#', b'/', b'%', rest).unwrap_or(rest.len())];
        if let Some(newline) = memchr::memrchr2(b'\n', b'\r', plain)
            && !plain[..newline].trim_ascii_end().ends_with(b"\\")
        {
            self.offset += newline;
        }
    }

    /// Moves to the next `#` that starts a later line, or to the end.
    pub(super) fn skip_text(&mut self) {
        let hash = self.skip_to_directive();
        self.offset = hash.map_or(self.text.len(), |hash| (hash - self.base) as usize);
    }

    /// The length of the token that starts here.
    pub fn token_length(&self) -> u32 {
        (self.scan_span(self.offset).end - self.offset) as u32
    }

    /// The offsets from here of the bytes of the token that starts here, if it is spliced.
    pub(super) fn spliced_offsets(&self) -> Option<Vec<u32>> {
        let span = Some(self.scan_span(self.offset)).filter(|span| !span.is_plain)?;
        Some(
            scan::unspliced_offsets(&self.text[span.start..span.end])
                .map(|offset| offset as u32)
                .collect(),
        )
    }

    /// The next token, comment or white space, unless the text has ended.
    pub(super) fn next_lexeme(&mut self) -> Option<(Lexeme, Range<usize>)> {
        let span = Some(self.scan_span(self.offset)).filter(|span| span.lexeme != Lexeme::End)?;
        self.offset = span.end;
        Some((span.lexeme, span.start..span.end))
    }

    /// The next token of this line, and whether white space comes before it.
    fn scan_span_in_line(&mut self) -> Option<(TokenKind, Span, bool)> {
        let mut spaced = false;
        loop {
            let span = self.scan_span(self.offset);
            if matches!(span.lexeme, Lexeme::Newline | Lexeme::End) {
                return None;
            }
            self.offset = span.end;
            match span.lexeme {
                Lexeme::Token(kind) => return Some((kind, span, spaced)),
                lexeme => spaced |= lexeme == Lexeme::Blank,
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan_span(&self, start: usize) -> Span {
        let (lexeme, end) =
            Scanner::<false> { text: self.text, syntax: self.syntax }.scan_lexeme(start);
        if matches!(lexeme, Lexeme::Token(_)) && matches!(self.text.get(end), Some(b'\\' | 0x80..))
        {
            let (lexeme, end) = self.lex_slow_path(start);
            return Span { lexeme, start, end, is_plain: false };
        }
        Span { lexeme, start, end, is_plain: true }
    }

    #[cold]
    #[inline(never)]
    fn lex_slow_path(&self, start: usize) -> (Lexeme, usize) {
        Scanner::<true> { text: self.text, syntax: self.syntax }.scan_lexeme(start)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn make_token(&self, kind: TokenKind, span: Span, spaced: bool, names: &mut Interner) -> Token {
        let symbol = match kind.has_symbol() {
            false => Symbol::EMPTY,
            true if span.is_plain => {
                names.intern_prefix(&self.text[span.start..], span.end - span.start)
            }
            true => intern_clean(kind, &self.text[span.start..span.end], names),
        };
        let location = Location::at(self.base + span.start as u32);
        Token {
            kind,
            flags: u8::from(spaced) * Token::SPACED,
            symbol,
            location,
            ..Token::default()
        }
    }
}

/// Interns a spelling without its splices, and an identifier with its `\u` names as UTF-8.
#[cold]
fn intern_clean(kind: TokenKind, spelling: &[u8], names: &mut Interner) -> Symbol {
    let spelling = scan::without_splices(spelling);
    if kind != TokenKind::Identifier {
        return names.intern(&spelling);
    }
    let (mut name, mut rest) = (String::new(), &spelling[..]);
    while let [first, ..] = *rest {
        let (character, length) =
            scan::decode_extended_character(rest).unwrap_or((char::from(first), 1));
        name.push(character);
        rest = &rest[length..];
    }
    names.intern(name.as_bytes())
}
