//! Fixes that replace a directive.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::text::Text;
use crate::dialect::{Dialect, Typedef};
use crate::format_string::{Family, Function};
use crate::ir::ExprId;
use crate::lint::constraints::{FixCandidate, Replacement};
use crate::lint::context::Context;
use crate::lint::finding::FixLink;
use crate::lint::fix::{FixCollector, file_position};
use crate::lint::{FixReason, FixReasonKind, Rule};
use crate::types::Integer;

pub struct DirectiveEdit {
    /// The bytes of the directive in the format.
    pub span: Range<usize>,
    pub after: String,
    /// `None` if the directive is correct, and may be respelled for another use or target.
    pub finding: Option<FixedFinding>,
}

#[derive(Clone, Copy)]
pub struct FixedFinding {
    pub rule: Rule,
    /// The index in [`Context::findings`].
    pub index: usize,
    pub argument: Option<ExprId>,
}

/// Adds a candidate for each of `edits`, and blocks an edit at any other `%` of `text`.
pub fn collect_fix_candidates(
    cx: &mut Context,
    function: Function,
    text: &Text,
    edits: Vec<DirectiveEdit>,
) {
    let Some(mut collector) = cx.state.fixes.take() else { return };
    let sources = cx.tree.sources;
    let mut edits: BTreeMap<_, _> = edits.into_iter().map(|edit| (edit.span.start, edit)).collect();
    for start in memchr::memchr_iter(b'%', &text.bytes) {
        let mut make_replacement = |span, after| {
            let (token, range) = text.locate(span);
            collector.make_replacement(sources, &mut cx.state.files, token, range, after)
        };
        let edit = edits.remove(&start).and_then(|DirectiveEdit { span, after, finding }| {
            let has_room = !text.is_in_array || after.len() <= span.len();
            let replacement = has_room.then(|| make_replacement(span.clone(), after))??;
            // A directive that is split, or written with an escape or a trigraph, is not edited.
            (replacement.before.as_bytes() == &text.bytes[span]).then_some((replacement, finding))
        });
        if let Some((replacement, finding)) = edit {
            add_candidate(cx, &mut collector, function, replacement, finding);
        } else if let Some(replacement) = make_replacement(start..start + 1, String::new()) {
            collector.block_site(replacement.site, FixReasonKind::ConflictingEdits.into());
        }
    }
    cx.state.fixes = Some(collector);
}

fn add_candidate(
    cx: &mut Context,
    collector: &mut FixCollector,
    function: Function,
    mut replacement: Replacement,
    finding: Option<FixedFinding>,
) {
    let tree = cx.tree;
    let mut reason = FixReason::from(FixReasonKind::Output);
    match to_supported_directive(
        tree.dialect,
        function,
        replacement.before.as_bytes(),
        &replacement.after,
    ) {
        Some(after) => replacement.after = after,
        None => reason = FixReason::named(FixReasonKind::UnsupportedDirective, &replacement.after),
    }
    // The directive may be correct for the type that another configuration selects.
    if let Some(argument) = finding.and_then(|finding| finding.argument)
        && let Some((cause, file_offset)) = collector
            .trace_provenance(tree, tree[argument].location, |provenance| {
                provenance.trace_type(argument, false)
            })
            .reason
    {
        reason = reason.max(cause.with_location(file_position(
            tree.sources,
            &mut cx.state.files,
            file_offset,
        )));
    }
    if let Some((_, finding)) = finding.and_then(|finding| cx.findings.get_mut(finding.index)) {
        finding.fix_link = Some(Arc::new(FixLink::Site(replacement.site.clone())));
    }
    let fixed_rule = finding.map(|finding| finding.rule);
    let candidate = FixCandidate {
        replacements: [replacement].into(),
        unsafe_reason: Some(reason),
        fixed_rule,
        dependencies: Vec::new(),
    };
    collector.add_candidate(&tree, candidate, false);
}

/// An equivalent of the directive `after` that the target's C library supports, given that it
/// supports the directive `before`.
pub fn to_supported_directive(
    dialect: &Dialect,
    function: Function,
    before: &[u8],
    after: &str,
) -> Option<String> {
    let conversion = after.find('[').unwrap_or(after.len() - 1);
    let (head, conversion) = after.split_at_checked(conversion)?;
    let prefix = head.trim_end_matches(['h', 'l', 'j', 'z', 't', 'L']);
    let modifier = &head[prefix.len()..];
    let is_in_use =
        !modifier.is_empty() && memchr::memmem::find(before, modifier.as_bytes()).is_some();
    if is_in_use || dialect.has_c99_formats() {
        return Some(after.to_owned());
    }
    let c89_modifier = |typedef| match dialect.typedef(typedef).to_signed() {
        Integer::Int => Some(""),
        Integer::Long => Some("l"),
        _ => None,
    };
    let modifier = match modifier {
        "" | "h" | "l" => modifier,
        "hh" if function.family == Family::Printf => "",
        "z" => c89_modifier(Typedef::Size)?,
        "t" => c89_modifier(Typedef::PtrDiff)?,
        _ => return None,
    };
    Some([prefix, modifier, conversion].concat())
}
