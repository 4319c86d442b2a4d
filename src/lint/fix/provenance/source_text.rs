//! Traces the directives and macro calls in and next to the text of an expression.

use super::Provenance;
use crate::ir::ExprId;
use crate::lint::FixReasonKind as Kind;
use crate::source::{FileOffset, Location};

impl Provenance<'_, '_> {
    /// Traces the directives between two tokens.
    pub(super) fn trace_directives(&mut self, first: Location, last: Location) {
        let sources = self.tree.sources;
        let (start, end) = (sources.expansion_location(first), sources.expansion_location(last));
        let directive = sources.outline(end.file).last_directive(end.offset);
        let offset = directive.map_or(0, |directive| directive.start);
        if start.file != end.file || offset > start.offset {
            self.add_reason(Kind::Directive, None, FileOffset { offset, ..end });
        }
    }

    /// Traces the macro calls between two tokens, which may expand to nothing here.
    pub(super) fn trace_macro_calls(&mut self, first: Location, last: Location) {
        let sources = self.tree.sources;
        let (start, end) = (sources.expansion_location(first), sources.expansion_location(last));
        self.opaque_ranges.sort_unstable_by_key(|range| range.start);
        let is_opaque = |offset| {
            let count = self.opaque_ranges.partition_point(|range| range.start <= offset);
            start.file == self.edit.file
                && self.opaque_ranges[..count].last().is_some_and(|range| range.contains(&offset))
        };
        let call = self
            .index
            .macro_calls_in(start.file, start.offset..end.offset + 1)
            .find(|&(offset, _)| !is_opaque(offset));
        if let Some(expansion) = call.map(|(_, call)| call.outermost) {
            self.add_macro_reason(Kind::Macro, expansion);
        }
    }

    /// Traces the text of the region at `root`, and the token on each side of it. A directive or a
    /// macro there can add an operand in another configuration.
    pub fn trace_text(&mut self, root: ExprId) {
        let (sources, expr) = (self.tree.sources, self.tree[root]);
        self.trace_directives(expr.start, expr.end);
        self.trace_macro_calls(expr.start, expr.end);
        let (start, end) =
            (sources.expansion_location(expr.start), sources.expansion_end(expr.end));
        let next_item = |file_offset: FileOffset| {
            sources.raw_items(file_offset.file, file_offset.offset).map(|item| item.offset())
        };
        let outline = sources.outline(start.file);
        let after = next_item(end).next().unwrap_or(end.offset);
        let follows_directive = outline.last_directive(start.offset).is_some_and(|directive| {
            next_item(FileOffset { offset: directive.end, ..start }).next() == Some(start.offset)
        });
        if follows_directive
            || outline.last_directive(after).is_some_and(|directive| directive.start == after)
        {
            self.add_reason(Kind::Directive, None, start);
        }
        let before = self.index.last_macro_call(start).map(|(_, call)| call).filter(|call| {
            next_item(FileOffset { offset: call.last, ..start }).nth(1) == Some(start.offset)
        });
        let adjacent =
            before.or_else(|| self.index.enclosing_macro_call(FileOffset { offset: after, ..end }));
        if let Some(expansion) = adjacent.map(|call| call.outermost) {
            self.add_macro_reason(Kind::Macro, expansion);
        }
    }
}
