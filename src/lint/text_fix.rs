//! Unsafe fixes that replace source text, for rules whose fix is meant to change behavior.

use std::ops::Range;
use std::sync::Arc;

use super::FixReasonKind;
use super::constraints::FixCandidate;
use super::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use super::finding::FixLink;
use crate::ir::{ExprId, Tree};
use crate::source::{FileOffset, Location};

/// Source text, and what to write in its place.
pub(super) struct TextEdit {
    pub range: Range<FileOffset>,
    pub after: String,
}

/// Reports `diagnostic`. If fixes are collected, its fix is all the edits from `make_edits`.
pub(super) fn report_with_fix<Edits: IntoIterator<Item = TextEdit>>(
    cx: &mut Context,
    diagnostic: DiagnosticBuilder,
    make_message: impl FnOnce() -> DiagnosticMessage,
    make_edits: impl FnOnce() -> Option<Edits>,
) {
    let index = cx.findings.len();
    cx.report(diagnostic, make_message);
    let (Some((_, finding)), Some(collector)) = (cx.findings.get_mut(index), &mut cx.state.fixes)
    else {
        return;
    };
    let Some(edits) = make_edits() else { return };
    let sources = cx.tree.sources;
    let replacements = edits.into_iter().map(|TextEdit { range, after }| {
        let length = range
            .end
            .offset
            .checked_sub(range.start.offset)
            .filter(|_| range.start.file == range.end.file)?;
        collector.make_replacement(
            sources,
            &mut cx.state.files,
            sources.location(range.start),
            0..length,
            after,
        )
    });
    let replacements = replacements.collect::<Option<Vec<_>>>().unwrap_or_default();
    let Some(first) = replacements.first() else {
        finding.fix_link = Some(Arc::new(FixLink::Blocked(FixReasonKind::NotEditable.into())));
        return;
    };
    finding.fix_link = Some(Arc::new(FixLink::Site(first.site.clone())));
    let candidate = FixCandidate {
        replacements: replacements.into(),
        unsafe_reason: Some(FixReasonKind::Behavior.into()),
        fixed_rule: Some(finding.rule),
        dependencies: Vec::new(),
    };
    collector.add_correction(&cx.tree, candidate);
}

/// The text from the token `start` to the token `end`, with the whole use of any macro that they
/// come from.
pub(super) fn find_text_range(tree: &Tree, start: Location, end: Location) -> Range<FileOffset> {
    tree.sources.expansion_location(start)..tree.sources.expansion_end(end)
}

/// The text of the expression `id`, as for [`find_text_range`].
pub(super) fn find_expr_range(tree: &Tree, id: ExprId) -> Range<FileOffset> {
    find_text_range(tree, tree[id].start, tree[id].end)
}

/// The text in `range`, if that is in one file and valid UTF-8.
pub(super) fn get_text<'a>(tree: &Tree<'a>, range: &Range<FileOffset>) -> Option<&'a str> {
    let bytes = tree.sources.bytes(range.start.file);
    let bytes = bytes.get(range.start.offset as usize..range.end.offset as usize)?;
    str::from_utf8(bytes).ok().filter(|_| range.start.file == range.end.file)
}

/// Whether the translation unit has included one of `headers` so far. If the front end does not
/// tell, C++'s library is assumed to have.
pub(super) fn has_included(tree: &Tree, headers: &[&str]) -> bool {
    tree.preprocessor.is_none_or(|facts| {
        facts.system_headers.iter().any(|&file| {
            let name = tree.sources.path(file).file_name();
            headers.iter().any(|&header| name.is_some_and(|name| name == header))
        })
    })
}
