//! Converts between byte offsets and the protocol's positions.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Position};

/// The unit of a position's `character`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    fn count_units(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// The contents of a file, indexed by line. A line ends with LF, CRLF or CR.
#[derive(Clone, Debug)]
pub struct Text {
    bytes: Vec<u8>,
    line_starts: Vec<usize>,
    encoding: Encoding,
    is_ascii: bool,
}

impl Text {
    /// The text of an open document.
    pub fn new(bytes: Vec<u8>, encoding: Encoding) -> Self {
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', &bytes)
            .filter(|&index| !bytes[index..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(line_ends.map(|index| index + 1)).collect();
        Self { is_ascii: bytes.is_ascii(), bytes, line_starts, encoding }
    }

    /// The text of a file on disk. An editor does not count its byte-order mark.
    pub fn from_disk(bytes: Vec<u8>, encoding: Encoding) -> Self {
        let mut text = Self::new(bytes, encoding);
        if let Some(rest) = text.bytes.strip_prefix("\u{feff}".as_bytes()) {
            text.line_starts[0] = text.bytes.len() - rest.len();
        }
        text
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Replaces the text in `range`, whose ends may be in either order.
    pub fn replace(&mut self, range: lsp::Range, replacement: &str) {
        let range = self.to_byte_range(range);
        let (before, after) = (&self.bytes[..range.start], &self.bytes[range.end..]);
        *self = Self::new([before, replacement.as_bytes(), after].concat(), self.encoding);
    }

    /// The index of the line that contains `offset`.
    pub fn find_line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The bytes of the line `index`, without its terminator. After the last line it is empty.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start = self.line_starts.get(index).copied().unwrap_or(self.bytes.len());
        let end = match self.line_starts.get(index + 1) {
            Some(&next) => next - 1 - usize::from(self.bytes[start..next].ends_with(b"\r\n")),
            None => self.bytes.len(),
        };
        start..end
    }

    /// The terminator of the first line, or LF.
    pub fn line_terminator(&self) -> &'static str {
        match self.bytes[self.line_range(0).end..] {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        }
    }

    /// The offset of `position`. One past the end of its line or inside a character moves back.
    pub fn to_offset(&self, position: Position) -> usize {
        let line = self.line_range(position.line as usize);
        let text = self.bytes[line.clone()].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut unit_count = 0;
        let first_after = text.char_indices().find(|&(_, character)| {
            unit_count += self.encoding.count_units(character);
            unit_count > position.character as usize
        });
        line.start + first_after.map_or(text.len(), |(index, _)| index)
    }

    pub fn to_byte_range(&self, range: lsp::Range) -> Range<usize> {
        self.to_offset(range.start.min(range.end))..self.to_offset(range.start.max(range.end))
    }

    /// The position of `offset`, unless the line before it is not UTF-8.
    fn to_position(&self, mut offset: usize) -> Option<Position> {
        // The lexer can end a stray token inside a character.
        while self.bytes.get(offset).is_some_and(|byte| byte & 0xc0 == 0x80) {
            offset += 1;
        }
        let index = self.find_line(offset);
        let line = self.line_range(index);
        let before = &self.bytes[line.start..offset.clamp(line.start, line.end)];
        let character = match self.is_ascii {
            true => before.len(),
            false => {
                str::from_utf8(before).ok()?.chars().map(|c| self.encoding.count_units(c)).sum()
            }
        };
        Some(Position::new(index as u32, character as u32))
    }

    /// The positions of `range`, unless the text before one on its line is not UTF-8.
    pub fn to_range(&self, range: Range<usize>) -> Option<lsp::Range> {
        Some(lsp::Range::new(self.to_position(range.start)?, self.to_position(range.end)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_the_units_of_each_encoding() {
        for (encoding, character) in
            [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Utf32, 2)]
        {
            let text = Text::new("a\r\nb\rc\né😀x".into(), encoding);
            assert_eq!(text.to_position(13), Some(Position::new(3, character)));
            assert_eq!(text.to_offset(Position::new(3, character)), 13);
        }
    }

    #[test]
    fn invalid_positions_are_clamped() {
        let text = Text::new("a\r\n😀".into(), Encoding::Utf16);
        let offsets = [(0, 9), (1, 1), (1, u32::MAX), (u32::MAX, 0)]
            .map(|(line, character)| text.to_offset(Position::new(line, character)));
        assert_eq!(offsets, [1, 3, 7, 7]);
    }

    #[test]
    fn disk_file_has_no_position_for_its_byte_order_mark_or_after_latin_1() {
        let text = Text::from_disk(b"\xef\xbb\xbfab\n\xe9 c\nd".to_vec(), Encoding::Utf16);
        let expected = [Some(Position::new(0, 1)), None, Some(Position::new(2, 0))];
        assert_eq!([4, 8, 10].map(|offset| text.to_position(offset)), expected);
    }
}
