//! The help text of a finding, from the edits that were selected for it.

use super::constraints::Replacement;
use super::{Cause, CauseKind, FixReason, FixReasonKind};

/// The most edits that one help text spells out.
const MAX_LISTED_EDITS: usize = 4;

/// Describes those of a region's `edits` that remove `cause`. All the findings of a macro or a
/// variable get the same text, so that they stay in one report.
pub(super) fn describe_edits(cause: &Cause, edits: &[&Replacement]) -> String {
    let is_declaration = |edit: &Replacement| edit.before == "double";
    let is_in_cause = |edit: &Replacement| {
        edit.enclosing_macro.as_ref().is_some_and(|enclosing| *enclosing.name == cause.name)
    };
    if cause.kind == CauseKind::Variable {
        return format!("declare `{}` as `float`", cause.name);
    }
    let is_macro_edited = edits.iter().any(|edit| is_in_cause(edit));
    let mut spellings = Vec::new();
    for &edit in edits.iter().filter(|edit| !is_declaration(edit)) {
        let spelling = format!("`{}`", edit.after);
        if (!is_macro_edited || is_in_cause(edit)) && !spellings.contains(&spelling) {
            spellings.push(spelling);
        }
        if spellings.len() > MAX_LISTED_EDITS {
            spellings[MAX_LISTED_EDITS] = "so on".to_owned();
            break;
        }
    }
    match &spellings[..] {
        [] => "declare the variable as `float`".to_owned(),
        [call] if cause.kind == CauseKind::Call => format!("call {call} to work in `float`"),
        [only] => format!("write {only} for a `float`"),
        [rest @ .., last] => format!("write {} and {last} to work in `float`", rest.join(", ")),
    }
}

/// Advice for a finding that has no fix for `reason`.
pub(super) fn describe_alternative(reason: &FixReason) -> Option<String> {
    (reason.kind == FixReasonKind::WideInteger).then(|| {
        "`float` has 24 bits of precision and `double` has 53: keep `double`, or reduce the integer \
         before it is converted"
            .to_owned()
    })
}
