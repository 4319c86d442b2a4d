//! `nan-comparison`: a comparison with a NaN constant.

use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::special_value::SpecialValue;
use crate::lint::text_fix::{TextEdit, find_expr_range, get_text, has_included, report_with_fix};
use crate::promote::Op;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let tree = cx.tree;
        let ExprKind::Binary { op, left, right, .. } = tree[id].kind else { return };
        if !op.is_comparison() {
            return;
        }
        let is_nan = |operand| SpecialValue::from_expr(&tree, operand) == Some(SpecialValue::Nan);
        let Some(side) = [left, right].into_iter().position(is_nan) else { return };
        // Two constants are a test of the implementation, or the expansion of a NaN test.
        let other = if side == 0 { right } else { left };
        if tree.constant(other).is_some() || is_nan(other) || cx.is_system_macro(tree[id].location)
        {
            return;
        }
        let namespace = if tree.dialect.language() == Language::Cxx { "std::" } else { "" };
        let test = format!("{}{namespace}isnan(", if op == Op::Ne { "!" } else { "" });
        let make_message = || DiagnosticMessage {
            help: Some(format!("write `{test}x)`")),
            ..format!("`{}` with a NaN is always {}", op.symbol(), op == Op::Ne).into()
        };
        let make_edits = || {
            let is_editable = matches!(op, Op::Eq | Op::Ne)
                && !tree.sources.is_from_macro(tree[id].location)
                && tree.arithmetic(tree.ignore_paren_implicit_casts(other))?.real().is_some()
                && has_included(&tree, &["math.h", "cmath"]);
            is_editable.then(|| make_call_edits(&tree, op, [left, right], other, &test))?
        };
        report_with_fix(
            cx,
            DiagnosticBuilder::new(Rule::NanComparison, id),
            make_message,
            make_edits,
        );
    }
}

/// Replaces the text before `kept` with `test`, and that after it with a parenthesis.
fn make_call_edits(
    tree: &Tree,
    op: Op,
    operands: [ExprId; 2],
    kept: ExprId,
    test: &str,
) -> Option<[TextEdit; 2]> {
    let [left, right] = operands.map(|operand| find_expr_range(tree, operand));
    // An operand that starts or ends in a macro's argument has an unmatched parenthesis.
    let is_balanced = |text: &str| text.matches('(').count() == text.matches(')').count();
    let is_plain = get_text(tree, &(left.end..right.start))?.trim() == op.symbol()
        && is_balanced(get_text(tree, &left)?)
        && is_balanced(get_text(tree, &right)?);
    let kept = find_expr_range(tree, kept);
    is_plain.then(|| {
        [
            TextEdit { range: left.start..kept.start, after: test.to_owned() },
            TextEdit { range: kept.end..right.end, after: ")".to_owned() },
        ]
    })
}
