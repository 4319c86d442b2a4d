//! `soft-float`: an operation on `float` or a 16-bit format that becomes a runtime routine.

use crate::format::Format;
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::runtime_calls::{CallSite, RuntimeCall, list_routine_names, visit_call_sites};

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn finish_tree(&mut self, cx: &mut Context) {
        if cx.is_rule_enabled(Rule::SoftFloat) {
            visit_call_sites(cx.tree, |site| check_call_site(cx, &site));
        }
    }
}

fn check_call_site(cx: &mut Context, site: &CallSite) {
    let dialect = cx.tree.dialect;
    // A conversion from or to `double` belongs to `soft-double`.
    let find_narrow_format = |call: &RuntimeCall| {
        let mut formats = [Format::Half, Format::BFloat, Format::Float].into_iter();
        formats
            .find(|&format| call.has_format(dialect, format))
            .filter(|_| !call.has_format(dialect, Format::Double))
    };
    let Some(format) = site.calls.iter().find_map(find_narrow_format) else { return };
    cx.report(DiagnosticBuilder::new(Rule::SoftFloat, site.id), || DiagnosticMessage {
        routines: list_routine_names(
            site.calls.iter().filter(|call| find_narrow_format(call).is_some()),
        ),
        ..format!("`{format}` is computed in software").into()
    });
}
