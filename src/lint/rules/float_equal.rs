//! `float-equal`: `==` or `!=` on floating operands.

use crate::ir::{ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::warning_group::WarningGroup;
use crate::promote::Op;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_parsed_expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Binary { op: op @ (Op::Eq | Op::Ne), left, right, .. } = cx.tree[id].kind
            && cx.is_rule_enabled(Rule::FloatEqual)
            && let Some(ty) = cx.tree.arithmetic(left).filter(|ty| ty.is_floating())
            && !cx.is_system_macro(cx.tree[id].location)
        {
            let diagnostic = DiagnosticBuilder::new(Rule::FloatEqual, id)
                .with_operands(left, Some(right))
                .with_warning_group(WarningGroup::FloatEqual);
            cx.report(diagnostic, || DiagnosticMessage {
                help: Some(
                    "compare the difference with a tolerance, unless both values are exact"
                        .to_owned(),
                ),
                ..format!("`{}` compares `{ty}` values exactly", op.symbol()).into()
            });
        }
    }
}
