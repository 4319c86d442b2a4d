//! Keeps users' text from controlling a terminal or forging a line of output.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::lint::Position;

/// Text with its control characters escaped, line feeds and tabs aside, so that it is safe on a
/// terminal.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_unsafe = |c: char| needs_escape(c) && c != '\n' && c != '\t';
        if !self.0.contains(is_unsafe) {
            return f.write_str(self.0);
        }
        self.0.chars().try_for_each(|c| match is_unsafe(c) {
            true => c.escape_default().fmt(f),
            false => f.write_char(c),
        })
    }
}

/// Whether a terminal obeys `character` instead of displaying it: a control character, a
/// bidirectional formatting character, or a line or paragraph separator.
pub(super) fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// Writes one line of JSON. serde_json leaves C1 and bidirectional controls raw, and a terminal obeys them.
pub(super) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    let mut done = 0;
    for (index, control) in json.char_indices().filter(|&(_, c)| needs_escape(c)) {
        write!(out, "{}\\u{:04x}", &json[done..index], u32::from(control))?;
        done = index + control.len_utf8();
    }
    writeln!(out, "{}", &json[done..])
}

/// `file:line:column`.
pub(super) struct FileLocation<'a>(pub &'a Path, pub Position);

impl Display for FileLocation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", OneLine(&self.0.to_string_lossy()), self.1.line, self.1.column)
    }
}

/// Like [`Escaped`], with line feeds escaped too.
pub(super) struct OneLine<'a>(pub &'a str);

impl Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.0.split('\n').map(Escaped);
        lines.next().map_or(Ok(()), |first| first.fmt(f))?;
        lines.try_for_each(|line| write!(f, "\\n{line}"))
    }
}
