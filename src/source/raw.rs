//! Tokens and directives as they are spelled in a file, without preprocessing.

use std::iter;
use std::ops::Range;

use super::lexer::{Lexer, Syntax};
use super::scan::Lexeme;
use super::{FileId, Outline, Sources, TokenKind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RawToken<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    pub offset: u32,
}

#[derive(Debug)]
pub(crate) enum RawItem<'a> {
    Token(RawToken<'a>),
    /// A directive's byte range, and its tokens after the `#`.
    Directive(Range<u32>, Vec<RawToken<'a>>),
}

impl RawItem<'_> {
    pub fn offset(&self) -> u32 {
        match self {
            Self::Token(token) => token.offset,
            Self::Directive(range, _) => range.start,
        }
    }
}

impl Sources {
    /// The items of `file` from `offset` on, which must not be inside a token or a directive.
    pub(crate) fn raw_items(&self, file: FileId, offset: u32) -> impl Iterator<Item = RawItem<'_>> {
        let file = self.file(file);
        lex_items(&file.bytes, file.lexer(offset.max(file.start()), self.syntax), Text::All)
    }

    /// The conditional structure of `file`. It is computed once while the file is cached.
    pub(crate) fn outline(&self, file: FileId) -> &Outline {
        let file = self.file(file);
        file.outline.get_or_init(|| {
            let lexer = file.lexer(file.start(), self.syntax);
            Outline::new(lex_items(&file.bytes, lexer, Text::FirstToken))
        })
    }
}

/// How much of the text between two directives is lexed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Text {
    All,
    FirstToken,
}

/// The items of a file in any C-family language.
pub(crate) fn lex_raw(bytes: &[u8]) -> impl Iterator<Item = RawItem<'_>> {
    lex_raw_from(bytes, 0)
}

/// Like [`lex_raw`], from `offset` on, which must not be inside a token or a directive.
pub(crate) fn lex_raw_from(bytes: &[u8], offset: u32) -> impl Iterator<Item = RawItem<'_>> {
    lex_items(bytes, make_lexer(bytes, offset), Text::All)
}

/// Like [`lex_raw`] without the tokens outside directives, and much faster.
pub(crate) fn lex_directives(bytes: &[u8]) -> impl Iterator<Item = RawItem<'_>> {
    let items = lex_items(bytes, make_lexer(bytes, 0), Text::FirstToken);
    items.filter(|item| matches!(item, RawItem::Directive(..)))
}

fn make_lexer(bytes: &[u8], offset: u32) -> Lexer<'_> {
    let syntax = Syntax {
        trigraphs: false,
        digit_separators: true,
        raw_strings: true,
        utf8_characters: true,
    };
    let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    Lexer::new(bytes, (offset as usize).clamp(start, bytes.len()), 0, syntax)
}

fn lex_items<'a>(
    bytes: &'a [u8],
    mut lexer: Lexer<'a>,
    text: Text,
) -> impl Iterator<Item = RawItem<'a>> {
    let to_token = |kind, range: Range<usize>| RawToken {
        kind,
        offset: range.start as u32,
        text: &bytes[range],
    };
    iter::from_fn(move || {
        loop {
            let (Lexeme::Token(kind), range) = lexer.next_lexeme()? else { continue };
            // Outside a directive, valid source has `#` only at the start of a line.
            if kind != TokenKind::Hash {
                if text == Text::FirstToken {
                    lexer.skip_text();
                }
                return Some(RawItem::Token(to_token(kind, range)));
            }
            let (mut extent, mut tokens) = (range.start as u32..range.end as u32, Vec::new());
            while let Some((lexeme, range)) =
                lexer.next_lexeme().filter(|(lexeme, _)| *lexeme != Lexeme::Newline)
            {
                if let Lexeme::Token(kind) = lexeme {
                    extent.end = range.end as u32;
                    tokens.push(to_token(kind, range));
                }
            }
            return Some(RawItem::Directive(extent, tokens));
        }
    })
}
