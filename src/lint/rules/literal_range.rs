//! `literal-range`: a literal that overflows, underflows to zero or can never compare equal.

use super::float_narrowing::is_representable;
use crate::format::Format;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder};
use crate::lint::warning_group::WarningGroup;
use crate::promote::{Constant, Op};
use crate::types::Real;
use crate::value::{Flags, Round, Value};

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_parsed_expr(&mut self, cx: &mut Context, id: ExprId) {
        match cx.tree[id].kind {
            ExprKind::NumericLiteral { flags, .. } if flags.contains(Flags::OVERFLOW) => {
                report_literal(cx, id, "too large", "infinite");
            }
            ExprKind::NumericLiteral { flags, .. }
                if flags.contains(Flags::UNDERFLOW)
                    && cx.tree.constant(id).is_some_and(|value| value.is_zero()) =>
            {
                report_literal(cx, id, "too small", "zero");
            }
            ExprKind::Binary { op: op @ (Op::Eq | Op::Ne), left, right, .. } => {
                check_equality(cx, id, op, left, right);
                check_equality(cx, id, op, right, left);
            }
            _ => {}
        }
    }
}

fn report_literal(cx: &mut Context, id: ExprId, description: &str, value: &str) {
    let Some(ty) = cx.tree.arithmetic(id) else { return };
    cx.report(
        DiagnosticBuilder::new(Rule::LiteralRange, id)
            .with_warning_group(WarningGroup::LiteralRange),
        || format!("literal is {description} for `{}`, so it is {value}", ty.element()),
    );
}

fn check_equality(cx: &mut Context, id: ExprId, op: Op, literal: ExprId, other: ExprId) {
    let tree = cx.tree;
    let literal = tree.ignore_parens(literal);
    let Some(value) = floating_literal(&tree, literal) else { return };
    let Some(narrow) = type_before_conversion(&tree, other) else { return };
    if !is_representable(value, tree.dialect.format(narrow)) {
        let diagnostic = DiagnosticBuilder::new(Rule::LiteralRange, id)
            .with_warning_group(WarningGroup::LiteralRange);
        cx.report(diagnostic.with_cause(literal), || {
            format!(
                "no `{narrow}` equals this literal, so the comparison is always {}",
                op == Op::Ne
            )
        });
    }
}

fn floating_literal(tree: &Tree, id: ExprId) -> Option<Value> {
    match (tree[id].kind, tree.constant(id)?) {
        // Of a double-double, Clang looks at the larger part alone.
        (ExprKind::NumericLiteral { .. }, Constant::Real(value))
            if value.format() == Format::PpcFp128 =>
        {
            Some(value.convert(Format::Double, Round::NearestEven).value)
        }
        (ExprKind::NumericLiteral { .. }, Constant::Real(value)) => Some(value),
        _ => None,
    }
}

/// The real floating type that a cast or an implicit conversion at `id` starts from.
fn type_before_conversion(tree: &Tree, id: ExprId) -> Option<Real> {
    match tree[tree.ignore_parens(id)].kind {
        ExprKind::Conversion { operand, .. } | ExprKind::Cast { operand, .. } => {
            tree.arithmetic(operand)?.real()
        }
        _ => None,
    }
}
