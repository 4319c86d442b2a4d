//! nvcc accepts `kernel<< <grid, block>> >()`, which some formatters produce. Clang does not.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;

use crate::clang::protocol::Request;
use crate::clang::syntax::Unit;
use crate::source::{RawItem, lex_raw};

/// Replaces each file that has an error in `units` and a split bracket with a corrected buffer.
/// Returns whether there was one.
pub fn join_split_launches(request: &mut Request, units: &[Unit]) -> bool {
    let paths = units.iter().flat_map(|unit| {
        let positions = unit.errors.iter().filter_map(|&(position, _)| position);
        let in_macros = unit.preprocessing.macros.iter().filter_map(|it| Some(it.extent?.0));
        let positions = positions.chain(in_macros.filter(|_| !unit.errors.is_empty()));
        positions.filter_map(|at| fs::canonicalize(&unit.preprocessing.files[at.file].path).ok())
    });
    let mut is_changed = false;
    for path in BTreeSet::from_iter(paths) {
        let buffer = request.buffers.iter().find(|(known, _)| *known == path);
        let text = buffer.map_or_else(|| fs::read(&path), |(_, text)| Ok(text.clone().into()));
        if let Some(joined) = text.ok().and_then(|text| join_launch_brackets(&text)) {
            request.buffers.retain(|(known, _)| *known != path);
            request.buffers.push((path, joined));
            is_changed = true;
        }
    }
    is_changed
}

/// `text` with the brackets of each launch joined and every offset outside them unchanged, or
/// `None` if it has no split bracket.
fn join_launch_brackets(text: &[u8]) -> Option<String> {
    let tokens = lex_raw(text).flat_map(|item| match item {
        RawItem::Token(token) => vec![token],
        RawItem::Directive(_, operands) => operands,
    });
    let tokens = Vec::from_iter(tokens);
    let (mut joined, mut is_in_launch) = (text.to_vec(), false);
    for [previous, first, second] in tokens.array_windows() {
        let range = first.offset as usize..second.offset as usize + second.text.len();
        match (first.text, second.text) {
            (b"<<", b"<") if previous.text != b"operator" => is_in_launch = true,
            (b">>", b">") if is_in_launch => is_in_launch = false,
            _ => continue,
        }
        move_spaces_to_end(&mut joined, range);
    }
    // A buffer is UTF-8, and a replacement of another length would move the offsets.
    let chunks = joined.utf8_chunks();
    (joined != text).then(|| {
        chunks.map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect()
    })
}

fn move_spaces_to_end(text: &mut [u8], range: Range<usize>) {
    if let [_, _, gap @ .., _] = &text[range.clone()]
        && gap.iter().all(u8::is_ascii_whitespace)
    {
        text[range][2..].rotate_right(1);
    }
}
