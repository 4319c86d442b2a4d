//! The bytes that must change before a file is lexed. Every offset stays as it was.

use std::borrow::Cow;

use memchr::{memchr_iter, memmem};

use super::lexer::Syntax;

/// What to lex in place of `bytes`, if that differs.
pub(super) fn map_source_bytes(bytes: &[u8], syntax: Syntax) -> Option<Vec<u8>> {
    let mut text = Cow::Borrowed(bytes);
    for offset in memchr_iter(b'\\', bytes).filter(|&offset| is_shift_jis_trail_byte(bytes, offset))
    {
        text.to_mut()[offset] = b'_';
    }
    if syntax.trigraphs {
        for (offset, replacement) in
            memmem::find_iter(bytes, b"??").filter_map(|offset| find_trigraph(bytes, offset))
        {
            text.to_mut()[offset..offset + 3].copy_from_slice(&replacement);
        }
    }
    match text {
        Cow::Borrowed(_) => None,
        Cow::Owned(text) => Some(text),
    }
}

/// Whether this is the second byte of a Shift-JIS character, and would escape the end of a string
/// or of a line. No letter of Latin-1 and no UTF-8 is mistaken for the first.
fn is_shift_jis_trail_byte(bytes: &[u8], offset: usize) -> bool {
    let (before, after) = (&bytes[..offset], &bytes[offset + 1..]);
    let run = |predicate: fn(&u8) -> bool| {
        before.iter().rev().take_while(|&byte| predicate(byte)).count()
    };
    matches!(before.last(), Some(0x81..=0x9f))
        && (after.starts_with(b"\"") || ends_line(after))
        && run(|byte| matches!(byte, 0x81..=0x9f | 0xe0..=0xfc)) % 2 == 1
        && str::from_utf8(&before[offset - run(|byte| !byte.is_ascii())..]).is_err()
}

fn ends_line(rest: &[u8]) -> bool {
    matches!(rest.iter().find(|byte| !matches!(byte, b' ' | b'\t')), Some(b'\n' | b'\r'))
}

/// The trigraph that ends the question marks at `offset`: its offset, and its character with a splice.
fn find_trigraph(bytes: &[u8], offset: usize) -> Option<(usize, [u8; 3])> {
    let (offset, last) = match bytes[offset + 2..] {
        [b'?', last, ..] => (offset + 1, last),
        [last, ..] => (offset, last),
        [] => return None,
    };
    let replacement = match b"=()'<>!-".iter().position(|&byte| byte == last) {
        Some(index) => [b"#[]^{}|~"[index], b'\\', b'\n'],
        None if last == b'/' => *b"\\\n\\",
        None => return None,
    };
    Some((offset, replacement))
}
