//! From the front end's locations to spans, which outlive it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::normalized_line::normalize_line;
use super::suppression::{PerFileIgnores, Suppressions};
use super::{MacroNote, Position, Rule, RuleSet, Snippet, Span};
use crate::ir::{Expr, Problem};
use crate::source::{FileId, FileOffset, Location, Sources};

/// A long line is cut at multiples of this many bytes, at least as many from the caret.
const SNIPPET_BLOCK_SIZE: usize = 128;

/// A finding names at most this many of the macros that it came through.
const MAX_MACRO_NOTES: usize = 8;

/// A range of one file, with a caret inside it.
#[derive(Clone, Copy)]
pub(super) struct SourceRange {
    /// The token under the caret.
    pub token: Location,
    pub caret: FileOffset,
    start: u32,
    end: u32,
}

impl SourceRange {
    /// The token, or the use of the macro that it came from.
    pub fn from_token(sources: &Sources, token: Location) -> Self {
        let caret = sources.expansion_location(token);
        Self::from_text(token, caret..caret).extend_to(sources.expansion_end(token))
    }

    /// The token of a problem. A header's name in angle brackets counts as one.
    pub fn from_problem(sources: &Sources, problem: &Problem) -> Self {
        let source_range = Self::from_token(sources, problem.location);
        let bytes = sources.bytes(source_range.caret.file);
        let (before, rest) = bytes.split_at(bytes.len().min(source_range.start as usize));
        let is_header = rest.starts_with(b"<") && before.trim_ascii_end().ends_with(b"include");
        match is_header.then(|| memchr::memchr2(b'>', b'\n', rest)).flatten() {
            Some(last) => Self { end: source_range.start + last as u32 + 1, ..source_range },
            None => source_range,
        }
    }

    /// The token where it is spelled, which may be in a macro's definition.
    pub fn from_spelling(sources: &Sources, token: Location) -> Option<Self> {
        let (start, length) = sources.spelling(token)?;
        Some(Self::from_text(token, start..FileOffset { offset: start.offset + length, ..start }))
    }

    pub fn from_expression(sources: &Sources, expr: &Expr, caret: Location) -> Self {
        let source_range = Self::from_token(sources, caret);
        source_range
            .extend_to(sources.expansion_location(expr.start))
            .extend_to(sources.expansion_end(expr.end))
    }

    /// Text inside or near `token`, with the caret at its start.
    pub fn from_text(token: Location, text: Range<FileOffset>) -> Self {
        let offset = text.start.offset;
        Self { token, caret: text.start, start: offset, end: offset }.extend_to(text.end)
    }

    fn extend_to(self, file_offset: FileOffset) -> Self {
        if file_offset.file != self.caret.file {
            return self;
        }
        Self {
            start: self.start.min(file_offset.offset),
            end: self.end.max(file_offset.offset),
            ..self
        }
    }
}

/// Cached data about the files that contain findings or edits.
#[derive(Default)]
pub(super) struct Files {
    pub per_file_ignores: Option<Arc<dyn PerFileIgnores>>,
    real_paths: FxHashMap<Arc<Path>, Arc<Path>>,
    suppressions: FxHashMap<FileId, Suppressions>,
    /// Findings come in runs on one line, which can share its text.
    last_snippet: Arc<str>,
    last_code: Arc<str>,
    code_buffer: String,
}

impl Files {
    /// Drops what depends on [`FileId`]s, which last for one translation unit.
    pub fn forget_contents(&mut self) {
        self.suppressions.clear();
    }

    /// Each real path, with a name by which it was reached.
    pub fn names(self) -> impl Iterator<Item = (Arc<Path>, Arc<Path>)> {
        self.real_paths.into_iter().map(|(name, real)| (real, name))
    }

    pub fn real_path(&mut self, sources: &Sources, name: &Path) -> Arc<Path> {
        if let Some(real) = self.real_paths.get(name) {
            return real.clone();
        }
        let real: Arc<Path> = sources.file_system().real_path(name).into();
        self.real_paths.insert(name.into(), real.clone());
        real
    }

    pub fn load_suppressions(&mut self, sources: &Sources, file: FileId) -> &mut Suppressions {
        self.suppressions.entry(file).or_insert_with(|| {
            let ignored_rules = self.per_file_ignores.as_ref().map_or(RuleSet::NONE, |ignores| {
                let name = sources.path(file);
                ignores.find_ignored_rules(sources.real_path(file).map_or(name, |real| real), name)
            });
            Suppressions::read(sources, file, ignored_rules)
        })
    }

    pub fn list_files_with_suppressions(&self) -> impl Iterator<Item = FileId> {
        self.suppressions.keys().copied()
    }

    /// Whether `rule` is suppressed at the caret, or on a line where its macros are written. Every
    /// comment that suppresses it then counts as used.
    pub fn is_suppressed(
        &mut self,
        sources: &Sources,
        rule: Rule,
        source_range: SourceRange,
    ) -> bool {
        let FileOffset { file, offset } = source_range.caret;
        self.load_suppressions(sources, file).match_location(rule, offset)
            | self.is_suppressed_on_line(sources, rule, source_range.token)
    }

    /// Whether a line comment suppresses `rule` where `token` or one of its macros is written.
    pub fn is_suppressed_on_line(
        &mut self,
        sources: &Sources,
        rule: Rule,
        token: Location,
    ) -> bool {
        let definitions = macro_backtrace(sources, token)
            .filter_map(|(token, _)| Some(sources.spelling(token)?.0));
        let mut is_suppressed = false;
        for FileOffset { file, offset } in definitions.chain([sources.expansion_location(token)]) {
            is_suppressed |= self.load_suppressions(sources, file).match_line(rule, offset);
        }
        is_suppressed
    }

    /// The value of [`Finding::code`](super::Finding::code) for a finding at `caret`.
    pub fn make_code(&mut self, sources: &Sources, caret: FileOffset) -> Arc<str> {
        normalize_line(sources.bytes(caret.file), caret.offset as usize, &mut self.code_buffer);
        if *self.last_code != self.code_buffer {
            self.last_code = self.code_buffer.as_str().into();
        }
        self.last_code.clone()
    }

    pub fn make_span(&mut self, sources: &Sources, source_range: SourceRange) -> Span {
        let position =
            |offset| compute_position(sources, FileOffset { offset, ..source_range.caret });
        let caret = position(source_range.caret.offset);
        Span {
            file: self.real_path(sources, sources.presumed_location(source_range.caret).0),
            caret,
            // A `#line` inside the span could put its ends out of order.
            start: position(source_range.start).min(caret),
            end: position(source_range.end).max(caret),
            offsets: (source_range.start, source_range.end),
            snippet: self.make_snippet(
                sources.bytes(source_range.caret.file),
                source_range,
                caret.column,
            ),
        }
    }

    fn make_snippet(&mut self, bytes: &[u8], source_range: SourceRange, column: u32) -> Snippet {
        let caret = (source_range.caret.offset as usize).min(bytes.len());
        let line_start = caret.saturating_sub(column as usize - 1);
        let visible = snippet_range(bytes, line_start, caret);
        let text = String::from_utf8_lossy(&bytes[visible.clone()]);
        let is_verbatim = matches!(text, Cow::Borrowed(_));
        let [start, caret, end] = [source_range.start as usize, caret, source_range.end as usize]
            .map(|offset| {
                let before = &bytes[visible.start..offset.clamp(visible.start, visible.end)];
                let length =
                    if is_verbatim { before.len() } else { String::from_utf8_lossy(before).len() };
                text.floor_char_boundary(length) as u32
            });
        if *self.last_snippet != *text {
            self.last_snippet = text.into();
        }
        let skipped = (visible.start - line_start) as u32;
        Snippet { text: self.last_snippet.clone(), skipped, caret, marked: (start, end) }
    }

    pub fn macro_notes(&mut self, sources: &Sources, token: Location) -> Vec<MacroNote> {
        let note = |(text, name): (Location, &[u8])| MacroNote {
            name: String::from_utf8_lossy(name).into_owned(),
            span: SourceRange::from_spelling(sources, text)
                .map(|source_range| self.make_span(sources, source_range)),
        };
        macro_backtrace(sources, token).map(note).collect()
    }
}

/// For each macro that `token` came through, the token in its body that leads there, and its name.
pub(super) fn macro_backtrace(
    sources: &Sources,
    mut token: Location,
) -> impl Iterator<Item = (Location, &[u8])> {
    sources.expansion_stack(token).take(MAX_MACRO_NOTES).map(move |expansion| {
        (std::mem::replace(&mut token, expansion.call_site), sources.names.bytes(expansion.name))
    })
}

fn compute_position(sources: &Sources, file_offset: FileOffset) -> Position {
    Position {
        line: sources.presumed_location(file_offset).1,
        column: sources.line_column(file_offset).1,
    }
}

/// The caret's line, or the part of it around the caret.
fn snippet_range(bytes: &[u8], line_start: usize, caret: usize) -> Range<usize> {
    let block_start = |block: usize| {
        let index = line_start + block * SNIPPET_BLOCK_SIZE;
        let is_inside_character =
            |&index: &usize| bytes.get(index).is_some_and(|byte| byte & 0xc0 == 0x80);
        (index + (index..index + 3).take_while(is_inside_character).count()).min(bytes.len())
    };
    let block = (caret - line_start) / SNIPPET_BLOCK_SIZE;
    let (first, limit) = (block_start(block.saturating_sub(1)).min(caret), block_start(block + 2));
    first..memchr::memchr2(b'\n', b'\r', &bytes[caret..limit]).map_or(limit, |index| caret + index)
}
