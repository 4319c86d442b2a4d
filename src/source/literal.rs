//! The values of character constants and string literals.

use super::scan::decode_extended_character;
use crate::dialect::{Dialect, Language, Typedef};
use crate::types::Integer;

/// What a literal's prefix asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// No prefix.
    Plain,
    /// `u8`.
    Utf8,
    /// `u`.
    Utf16,
    /// `U`.
    Utf32,
    /// `L`.
    Wide,
}

/// Why a literal has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LiteralError {
    /// An escape is missing its digits, or names no character.
    #[error("malformed escape sequence")]
    InvalidEscape,
    /// An escape's value needs more bits than a code unit has.
    #[error("escape sequence out of range")]
    OutOfRange,
    /// `''`.
    #[error("empty character constant")]
    Empty,
    /// A constant with a prefix contains more than one code unit.
    #[error("character constant too long for its type")]
    TooLong,
}

/// The encoding that the prefix of `spelling` names.
pub fn encoding(spelling: &[u8]) -> Encoding {
    match spelling {
        [b'u', b'8', ..] => Encoding::Utf8,
        [b'u', ..] => Encoding::Utf16,
        [b'U', ..] => Encoding::Utf32,
        [b'L', ..] => Encoding::Wide,
        _ => Encoding::Plain,
    }
}

/// Calls `emit_unit` with every code unit of a literal, without the final zero, and the offset in `spelling`
/// of the character or escape that it came from. Units of 8, 16 and 32 bits are UTF-8, UTF-16 and
/// UTF-32; a byte that is not UTF-8 stands for itself.
pub fn decode(
    spelling: &[u8],
    unit_bits: u32,
    mut emit_unit: impl FnMut(u32, usize),
) -> Result<(), LiteralError> {
    let mut text = &spelling[..spelling.len().saturating_sub(1)];
    let mut offset =
        text.iter().position(|byte| matches!(byte, b'"' | b'\'')).map_or(0, |offset| offset + 1);
    let is_raw = text[..offset].ends_with(b"R\"");
    if is_raw && let Some(delimiter) = memchr::memchr(b'(', &text[offset..]) {
        (offset, text) =
            (offset + delimiter + 1, &text[..text.len().saturating_sub(delimiter + 1)]);
    }
    while let Some(&byte) = text.get(offset) {
        let (element, length) = match byte {
            b'\\' if !is_raw => parse_escape(&text[offset..])?,
            0x80..
                if let Some((character, length)) = decode_extended_character(&text[offset..]) =>
            {
                (Element::Character(character), length)
            }
            _ => (Element::Unit(byte.into()), 1),
        };
        match element {
            Element::Unit(unit) if unit.checked_shr(unit_bits).is_some_and(|high| high != 0) => {
                return Err(LiteralError::OutOfRange);
            }
            Element::Unit(unit) => emit_unit(unit, offset),
            Element::Character(character) => {
                encode(character, unit_bits, |unit| emit_unit(unit, offset))
            }
        }
        offset += length;
    }
    Ok(())
}

/// The type and value of a character constant.
pub(crate) fn character(
    dialect: &Dialect,
    spelling: &[u8],
) -> Result<(Integer, i128), LiteralError> {
    let encoding = encoding(spelling);
    let unit_type = encoding.unit_type(dialect);
    let bits = dialect.width(unit_type);
    let (mut value, mut count) = (0i128, 0);
    decode(spelling, bits, |unit, _| {
        (value, count) = (value << bits | i128::from(unit), count + 1)
    })?;
    let wrap = |ty| {
        let unused = 128 - dialect.width(ty);
        let high = value << unused;
        if dialect.is_signed(ty) { high >> unused } else { (high as u128 >> unused) as i128 }
    };
    let is_c = matches!(dialect.language(), Language::C | Language::OpenCl);
    match (count, encoding) {
        (0, _) => Err(LiteralError::Empty),
        (1, Encoding::Plain) if is_c => Ok((Integer::Int, wrap(unit_type))),
        (1, _) => Ok((unit_type, wrap(unit_type))),
        (_, Encoding::Plain) => Ok((Integer::Int, wrap(Integer::Int))),
        _ => Err(LiteralError::TooLong),
    }
}

impl Encoding {
    /// The type of a code unit in a character constant.
    pub(crate) fn unit_type(self, dialect: &Dialect) -> Integer {
        let (in_c, in_cxx) = match self {
            Self::Plain => return Integer::Char,
            Self::Utf8 if dialect.standard().year < 2020 => (Integer::UnsignedChar, Integer::Char),
            Self::Utf8 => (Integer::UnsignedChar, Integer::Char8),
            Self::Utf16 => (dialect.typedef(Typedef::Char16), Integer::Char16),
            Self::Utf32 => (dialect.typedef(Typedef::Char32), Integer::Char32),
            Self::Wide => (dialect.typedef(Typedef::WChar), Integer::WChar),
        };
        if dialect.language() == Language::Cxx { in_cxx } else { in_c }
    }
}

enum Element {
    Unit(u32),
    Character(char),
}

/// The escape sequence that `text` starts with, and its length.
fn parse_escape(text: &[u8]) -> Result<(Element, usize), LiteralError> {
    let letter = *text.get(1).ok_or(LiteralError::InvalidEscape)?;
    let (value, length) = match (letter, text.get(2)) {
        (b'x' | b'u' | b'o', Some(b'{')) => {
            let (value, end) =
                parse_digits(text, 3, usize::MAX, if letter == b'o' { 8 } else { 16 })?;
            (text.get(end) == Some(&b'}'))
                .then_some((value, end + 1))
                .ok_or(LiteralError::InvalidEscape)?
        }
        (b'0'..=b'7', _) => parse_digits(text, 1, 3, 8)?,
        (b'x', _) => parse_digits(text, 2, usize::MAX, 16)?,
        (b'u' | b'U', _) => {
            let count = if letter == b'u' { 4 } else { 8 };
            Some(parse_digits(text, 2, count, 16)?)
                .filter(|read| read.1 == 2 + count)
                .ok_or(LiteralError::InvalidEscape)?
        }
        _ => {
            let index = b"abfnrtveE".iter().position(|&known| known == letter);
            (index.map_or(letter, |index| b"\x07\x08\x0c\n\r\t\x0b\x1b\x1b"[index]).into(), 2)
        }
    };
    let element = match letter {
        b'u' | b'U' => {
            Element::Character(char::from_u32(value).ok_or(LiteralError::InvalidEscape)?)
        }
        _ => Element::Unit(value),
    };
    Ok((element, length))
}

/// The value of up to `max_digits` digits from `start` on, and their end.
fn parse_digits(
    text: &[u8],
    start: usize,
    max_digits: usize,
    radix: u32,
) -> Result<(u32, usize), LiteralError> {
    let (mut value, mut end) = (0u32, start);
    for digit in
        text[start..].iter().take(max_digits).map_while(|&byte| char::from(byte).to_digit(radix))
    {
        value = value.checked_mul(radix).ok_or(LiteralError::OutOfRange)? + digit;
        end += 1;
    }
    if end == start { Err(LiteralError::InvalidEscape) } else { Ok((value, end)) }
}

fn encode(character: char, unit_bits: u32, mut emit_unit: impl FnMut(u32)) {
    match unit_bits {
        ..16 => character.encode_utf8(&mut [0; 4]).bytes().for_each(|unit| emit_unit(unit.into())),
        16..32 => {
            character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| emit_unit(unit.into()))
        }
        _ => emit_unit(character.into()),
    }
}
