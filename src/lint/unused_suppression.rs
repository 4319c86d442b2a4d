//! `unused-suppression`: a comment that suppresses nothing, or that names an unknown rule.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Rule;
use super::files::SourceRange;
use super::state::LintState;
use crate::ir::TranslationUnit;
use crate::source::{FileId, FileOffset};

const UNUSED_MESSAGE: &str = "this comment suppresses no finding";
const MALFORMED_MESSAGE: &str = "this comment suppresses no finding: \
    expected `ignore[RULE]`, `ignore-function[RULE]` or `ignore-file[RULE]`";

/// Checks the comments outside system headers, once all findings of `unit` are known.
pub(super) fn check_comments(state: &mut LintState, unit: &TranslationUnit) {
    let inclusions = unit.preprocessor.into_iter().flat_map(|facts| &facts.inclusions);
    let files: FxHashSet<_> = (inclusions.map(|inclusion| inclusion.header))
        .chain(state.files.list_files_with_suppressions())
        .chain([FileId::MAIN])
        .collect();
    for file in files.into_iter().filter(|&file| !unit.sources.is_system(file)) {
        check_file(state, unit, file);
    }
}

fn check_file(state: &mut LintState, unit: &TranslationUnit, file: FileId) {
    let (sources, rule) = (unit.sources, Rule::UnusedSuppression);
    let directives: Vec<_> = (state.files.load_suppressions(sources, file).directives())
        .map(|(directive, is_used)| (directive.clone(), is_used))
        .collect();
    if directives.is_empty() {
        return;
    }
    let make_range = |bytes: Range<usize>| {
        let [start, end] =
            [bytes.start, bytes.end].map(|offset| FileOffset { file, offset: offset as u32 });
        SourceRange::from_text(sources.location(start), start..end)
    };
    let skipped_ranges = unit.preprocessor.into_iter().flat_map(|facts| &facts.skipped_ranges);
    let skipped_ranges: Vec<_> =
        skipped_ranges.filter(|(other, _)| *other == file).map(|(_, range)| range).collect();
    for (directive, is_used) in directives {
        for name in &directive.unknown_names {
            let text = String::from_utf8_lossy(&sources.bytes(file)[name.clone()]);
            let message = format!("unknown rule `{text}`; `floatty explain` lists the rules");
            let finding = state.make_finding(sources, rule, make_range(name.clone()), message);
            state.report.add(finding);
        }
        if !state.rules.contains(rule) || !directive.unknown_names.is_empty() {
            continue;
        }
        let range = make_range(directive.range);
        // The comment may suppress a finding in code that this configuration did not check.
        let may_be_used = state.has_unchecked_code
            || skipped_ranges.iter().any(|skipped| skipped.contains(&range.caret.offset));
        if is_used {
            state.report.mark_suppression_used(&state.files.make_span(sources, range));
        } else if !may_be_used
            && !directive.rules.contains(rule)
            && !state.files.is_suppressed(sources, rule, range)
        {
            let message =
                if directive.scope.is_some() { UNUSED_MESSAGE } else { MALFORMED_MESSAGE };
            let finding = state.make_finding(sources, rule, range, message.to_owned());
            state.report.add(finding);
        }
    }
}
