//! Where to insert a comment that suppresses a finding.

use super::text::Text;
use crate::lint::{Finding, Rule};
use crate::source::{RawItem, lex_raw};

/// The offset and the text to insert, unless no token starts on the line of the finding's caret.
pub fn make_suppression(finding: &Finding, text: &Text) -> Option<(usize, String)> {
    let (span, bytes) = (&finding.span, text.bytes());
    // A finding without a range is about the whole file.
    (finding.rule != Rule::UnusedSuppression && span.byte_range().end > 0).then_some(())?;
    let index =
        text.find_line(span.byte_range().start) + (span.caret.line - span.start.line) as usize;
    let line = text.line_range(index);
    let offset = list_token_offsets(bytes).find(|&offset| offset >= line.start)?;
    line.contains(&offset).then_some(())?;
    // C89 has no `//` comment, and a macro's body cannot continue after one.
    let comment = format!("/* floatty: ignore[{}] */", finding.rule.name());
    let before = str::from_utf8(&bytes[line.start..offset]).ok()?;
    let indentation = before.trim_start_matches('\u{feff}');
    let is_continuation =
        index > 0 && bytes[text.line_range(index - 1)].trim_ascii_end().ends_with(b"\\");
    Some(match is_continuation || !indentation.trim_ascii().is_empty() {
        true => (offset, format!("{comment} ")),
        false => (offset, format!("{comment}{}{indentation}", text.line_terminator())),
    })
}

fn list_token_offsets(bytes: &[u8]) -> impl Iterator<Item = usize> {
    lex_raw(bytes).flat_map(|item| {
        let first = item.offset();
        let operands = if let RawItem::Directive(_, tokens) = item { tokens } else { Vec::new() };
        [first]
            .into_iter()
            .chain(operands.into_iter().map(|token| token.offset))
            .map(|offset| offset as usize)
    })
}
