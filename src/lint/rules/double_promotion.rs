//! `double-promotion`: an operand widened by arithmetic or a comparison.

use std::cmp::Ordering;

use crate::ir::ConversionContext;
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::implicit::{Compound, Implicit};
use crate::lint::warning_group::WarningGroup;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn check_conversion(&mut self, cx: &mut Context, implicit: &Implicit) {
        if matches!(
            implicit.reason,
            ConversionContext::Operand | ConversionContext::ConditionalBranch
        ) {
            report_if_widened(cx, implicit, Rule::DoublePromotion, "operand");
        }
    }

    /// `f *= 0.1` widens `f`, although Clang does not say so.
    fn check_compound(&mut self, cx: &mut Context, compound: &Compound) {
        let &Compound { id, value, stored, computed } = compound;
        if compound.is_wider(cx) && !cx.is_system_macro(cx.tree[id].location) {
            let diagnostic = DiagnosticBuilder::new(Rule::DoublePromotion, id)
                .with_caret(cx.tree[value].location);
            cx.report(
                diagnostic.with_warning_group(WarningGroup::DoublePromotion).with_cause(value),
                || {
                    let message =
                        format!("`{stored}` target is widened to `{computed}` for the arithmetic");
                    DiagnosticMessage::from_conversion(message, stored, computed)
                },
            );
        }
    }
}

/// What the three rules of `-Wdouble-promotion` share. `role` is what to call the value.
pub fn report_if_widened(cx: &mut Context, implicit: &Implicit, rule: Rule, role: &str) {
    let &Implicit { source, converted, caret, from, to, context, .. } = implicit;
    if implicit.direction(cx) == Some(Ordering::Greater) && !cx.is_system_macro(context) {
        let diagnostic = DiagnosticBuilder::new(rule, source)
            .with_caret(caret)
            .with_warning_group(WarningGroup::DoublePromotion);
        cx.report(diagnostic.with_cause(converted), || {
            DiagnosticMessage::from_conversion(
                format!("`{from}` {role} is widened to `{to}`"),
                from,
                to,
            )
        });
    }
}
