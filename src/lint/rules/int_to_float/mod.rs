//! `int-to-float`: an integer that may not fit the significand.

mod estimate;

use self::estimate::{Estimate, Estimates};
use crate::ir::{ConversionContext, EvaluationContext, ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::implicit::Implicit;
use crate::lint::range::compute_integer_end;
use crate::lint::warning_group::WarningGroup;
use crate::promote::Constant;
use crate::types::{Integer, Type};
use crate::value::{Round, Value};

#[derive(Default)]
pub struct RuleCheck {
    /// For the current tree, once a conversion needs them.
    estimates: Option<Estimates>,
}

impl Check for RuleCheck {
    fn finish_tree(&mut self, _: &mut Context) {
        self.estimates = None;
    }

    fn check_conversion(&mut self, cx: &mut Context, implicit: &Implicit) {
        let (&Implicit { source, caret, from, .. }, tree) = (implicit, cx.tree);
        let Some(integer) =
            from.element().integer().filter(|_| cx.is_rule_enabled(Rule::IntToFloat))
        else {
            return;
        };
        let Some(to) = self.floating_destination(cx, implicit) else { return };
        let Some(format) = cx.format(to) else { return };
        let precision = format.precision();
        if tree.dialect.width(integer) <= precision {
            return;
        }
        let estimate = self.estimate_expr(cx, source);
        if estimate.width <= precision {
            return;
        }
        let range = cx.state.ranges.get_range(source);
        let is_exact = |part| Value::from_i128(part, format, Round::NearestEven).flags.is_empty();
        if matches!(tree.constant(source), Some(Constant::ComplexInteger(real, imaginary))
            if is_exact(real) && is_exact(imaginary))
        {
            return;
        }
        let diagnostic = DiagnosticBuilder::new(Rule::IntToFloat, source).with_caret(caret);
        match tree.constant(source) {
            Some(Constant::Integer(value)) if estimate.is_constant_expression => {
                let converted = match tree.dialect.is_signed(integer) {
                    true => Value::from_i128(value, format, Round::NearestEven),
                    false => Value::from_u128(value as u128, format, Round::NearestEven),
                };
                // Clang suppresses only this warning in unreachable code.
                if !converted.flags.is_empty()
                    && tree[source].evaluation_context < EvaluationContext::Dead
                {
                    cx.report(
                        diagnostic.with_warning_group(WarningGroup::ConstIntFloatConversion),
                        || {
                            let message =
                                format!("`{from}` constant is rounded on its way to `{to}`");
                            DiagnosticMessage::from_conversion(message, from, to)
                        },
                    );
                }
            }
            _ => cx.report(diagnostic.with_warning_group(WarningGroup::IntFloatConversion), || {
                let message = format!("`{from}` value may not fit the {precision} bits of `{to}`");
                // The finding stays, since Clang has it.
                let is_exact = range.abs().high < compute_integer_end(precision, false);
                let help = is_exact.then(|| {
                    format!(
                        "it is always from {} to {}, so a cast to `{to}` is exact",
                        range.low, range.high
                    )
                });
                DiagnosticMessage { help, ..DiagnosticMessage::from_conversion(message, from, to) }
            }),
        }
    }
}

impl RuleCheck {
    /// In `u = c ? i : f` the branch `i` passes through `float` on its way to `u`. Clang notices that only
    /// if the whole way may change the sign.
    fn floating_destination(&mut self, cx: &Context, implicit: &Implicit) -> Option<Type> {
        if implicit.to.is_floating() {
            return Some(implicit.to);
        }
        let parent = cx.parent_expr(implicit.source)?;
        let is_noticed = matches!(
            cx.tree[parent].kind,
            ExprKind::Conversion { reason: ConversionContext::ConditionalBranch, .. }
        ) && implicit.to != Integer::Bool.into()
            && !cx.is_system_macro(implicit.context)
            && self
                .estimate_expr(cx, implicit.source)
                .may_change_sign(&cx.tree, implicit.converted);
        cx.tree.arithmetic(parent).filter(|_| is_noticed)
    }

    fn estimate_expr(&mut self, cx: &Context, id: ExprId) -> Estimate {
        self.estimates.get_or_insert_with(|| Estimates::new(&cx.tree)).get(id)
    }
}
