//! `math-promotion`: a call such as `sin(f)` where `sinf` exists, or C++'s `std::pow(f, 2)`.

use std::iter;

use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::math::{MathCall, double_function, is_double, is_float, is_promoting_overload};
use crate::types::Real;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let dialect = cx.tree.dialect;
        if let ExprKind::Call { callee, arguments } = cx.tree[id].kind
            && cx.is_rule_enabled(Rule::MathPromotion)
            && dialect.format(Real::Double) != dialect.format(Real::Float)
            && let callee = cx.tree.ignore_parens(callee)
            && !cx.is_system_macro(cx.tree[callee].location)
        {
            match is_promoting_overload(&cx.tree, callee) {
                true => check_overload(cx, id, callee, cx.tree.list(arguments)),
                false => check_call(cx, id),
            }
        }
    }
}

fn check_call(cx: &mut Context, id: ExprId) {
    let tree = cx.tree;
    let Some(call) = MathCall::from_expr(&tree, id) else { return };
    let written = || call.operands(&tree).map(|operand| tree.ignore_paren_implicit_casts(operand));
    // `pow(f, 2)` and `fmax(f, 0.0)` can be computed in `float` too.
    let takes_floats = written().any(|operand| is_float(&tree, operand))
        && written().all(|operand| is_float(&tree, operand) || tree.constant(operand).is_some());
    if takes_floats {
        cx.report(DiagnosticBuilder::new(Rule::MathPromotion, id).with_cause(id), || {
            let name = &call.name;
            let message = match tree.dialect.language() {
                Language::Cxx => format!(
                    "`{name}` widens a `float` to `double`; `{name}f` and `std::{}` do not",
                    call.family
                ),
                _ => format!("`{name}` widens a `float` to `double`; `{name}f` does not"),
            };
            DiagnosticMessage::from_conversion(message, Real::Float.into(), Real::Double.into())
        });
    }
}

fn check_overload(cx: &mut Context, id: ExprId, callee: ExprId, arguments: &[ExprId]) {
    let tree = cx.tree;
    let Some((name, _)) = double_function(&tree, callee) else { return };
    let is_variable_double =
        |&argument: &ExprId| is_double(&tree, argument) && tree.constant(argument).is_none();
    let (from, problem) = match arguments.iter().any(|&argument| is_float(&tree, argument)) {
        _ if arguments.iter().any(is_variable_double) => return,
        true => (
            Some(Real::Float.into()),
            "widens a `float` to `double`, since another argument is not a `float`",
        ),
        false if meets_float(cx, id) => (
            arguments.first().and_then(|&argument| tree.arithmetic(argument)),
            "of an integer is computed in `double`, in an expression of `float`",
        ),
        false => return,
    };
    let Some(from) = from else { return };
    cx.report(DiagnosticBuilder::new(Rule::MathPromotion, id).with_cause(id), || {
        DiagnosticMessage {
            help: Some(format!("convert each argument to `float`, or call `{name}f`")),
            ..DiagnosticMessage::from_conversion(
                format!("`{name}` {problem}"),
                from,
                Real::Double.into(),
            )
        }
    });
}

/// Whether the `double` computation around `id` widens a `float`, or is narrowed to one.
fn meets_float(cx: &Context, id: ExprId) -> bool {
    let tree = &cx.tree;
    let find_parent = |&id: &ExprId| cx.parent_expr(id).filter(|_| is_double(tree, id));
    iter::successors(find_parent(&id), find_parent).any(|parent| match tree[parent].kind {
        ExprKind::Conversion { .. } | ExprKind::Cast { .. } => is_float(tree, parent),
        ExprKind::Binary { .. } | ExprKind::CompoundAssign { .. } => (tree.operands(parent))
            .any(|operand| is_float(tree, tree.ignore_paren_implicit_casts(operand))),
        _ => false,
    })
}
