//! The byte layout of a file as it was saved, with its line splices and trigraphs.

use std::iter;
use std::ops::Range;

use super::scan::Lexeme;
use super::{FileId, Location, Sources};

/// The kind of a byte range in a file.
#[derive(Clone, Copy)]
pub(crate) enum RawTokenKind {
    Token,
    Comment,
    Space,
    /// The end of a line, spliced or not, or of the file.
    LineEnd,
}

impl Sources {
    /// The whole of `file` in order, skipped groups included.
    pub(crate) fn raw_layout(
        &self,
        file: FileId,
    ) -> impl Iterator<Item = (RawTokenKind, Range<usize>)> {
        let file = self.file(file);
        let (bytes, mut lexer) = (&*file.bytes, file.lexer(file.start(), self.syntax));
        let raw_layout = iter::from_fn(move || lexer.next_lexeme()).map(|(lexeme, range)| {
            let kind = match (lexeme, &bytes[range.start..]) {
                (Lexeme::Token(_), _) => RawTokenKind::Token,
                (Lexeme::Blank, [b'/', ..]) => RawTokenKind::Comment,
                (Lexeme::Newline, [b'\r', b'\n', ..]) => RawTokenKind::Space,
                (Lexeme::Newline, _) => RawTokenKind::LineEnd,
                // The lexer sees a trigraph as a character and a splice.
                (Lexeme::Splice, _) if b"\r\n".contains(&bytes[range.end - 1]) => {
                    RawTokenKind::LineEnd
                }
                _ => RawTokenKind::Space,
            };
            (kind, range)
        });
        raw_layout.chain([(RawTokenKind::LineEnd, bytes.len()..bytes.len())])
    }

    /// How far from the start of `token` each byte of its symbol is written. `None` if no splice or
    /// trigraph moves any of them.
    pub(crate) fn spliced_offsets(&self, token: Location) -> Option<Vec<u32>> {
        let file_offset = self.spelling_offset(token)?;
        self.file(file_offset.file).lexer(file_offset.offset, self.syntax).spliced_offsets()
    }
}
