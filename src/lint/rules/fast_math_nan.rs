//! `fast-math-nan`: a test for, or a use of, a value that the flags assume away.

use crate::ir::{EvaluationContext, ExprId, ExprKind, FloatTest, LibraryFunction, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::range::find_comparison;
use crate::lint::special_value::SpecialValue::{self, Infinity, Nan};
use crate::lint::warning_group::WarningGroup;
use crate::promote::Op;

#[derive(Default)]
pub struct RuleCheck;

#[derive(Clone, Copy)]
enum Usage {
    Test,
    Value,
}

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let tree = cx.tree;
        if !matches!(tree[id].kind, ExprKind::Call { .. } | ExprKind::Binary { .. })
            || tree[id].evaluation_context == EvaluationContext::Dead
        {
            return;
        }
        let (no_nans, no_infinities) = find_assumptions(&tree, id);
        if !no_nans && !no_infinities {
            return;
        }
        let Some((usage, values)) = classify_usage(cx, id) else { return };
        let is_assumed_away =
            |&&value: &&SpecialValue| if value == Nan { no_nans } else { no_infinities };
        let Some(&value) = values.iter().find(is_assumed_away) else { return };
        let diagnostic = DiagnosticBuilder::new(Rule::FastMathNan, id)
            .with_warning_group(WarningGroup::NanInfinityDisabled);
        cx.report(diagnostic, || {
            let name = if value == Nan { "NaN" } else { "infinity" };
            let (message, alternative) = match usage {
                Usage::Test => (
                    format!("the flags assume that there is no {name}, so this test can be removed"),
                    "test the bits of the value",
                ),
                Usage::Value => (
                    format!("the flags assume that there is no {name}, so an operation on this one is undefined"),
                    "use a finite value",
                ),
            };
            let help = Some(format!("add `-fno-finite-math-only` after the other flags, or {alternative}"));
            DiagnosticMessage { help, ..message.into() }
        });
    }
}

/// Whether NaNs, and whether infinities, are assumed not to occur at `id`.
fn find_assumptions(tree: &Tree, id: ExprId) -> (bool, bool) {
    let options = tree.dialect.options();
    let attribute = tree.enclosing_function_decl().and_then(|function| function.finite_math);
    let attribute = attribute.filter(|_| options.has_optimize_attribute);
    match attribute.or_else(|| tree.pragmas(id).finite_math) {
        Some(is_finite) => (is_finite, is_finite),
        None => (options.assumes_no_nans, options.assumes_no_infinities),
    }
}

fn classify_usage(cx: &Context, id: ExprId) -> Option<(Usage, &'static [SpecialValue])> {
    let tree = &cx.tree;
    let to_slice = |value| if value == Nan { &[Nan] } else { &[Infinity] };
    match tree[id].kind {
        ExprKind::Call { callee, arguments } => {
            let test = match tree.function(callee)?.library {
                Some(LibraryFunction::Test(test)) => test,
                _ if tree
                    .list(arguments)
                    .iter()
                    .any(|&argument| tree.arithmetic(argument).is_some()) =>
                {
                    return None;
                }
                _ => return Some((Usage::Value, to_slice(SpecialValue::from_expr(tree, id)?))),
            };
            let values: &[_] = match test {
                FloatTest::IsNan | FloatTest::IsUnordered => &[Nan],
                FloatTest::IsInf | FloatTest::IsInfSign => &[Infinity],
                FloatTest::IsFinite => &[Infinity, Nan],
                FloatTest::FpClassify => find_tested_classes(cx, id, tree.list(arguments))?,
                _ => return None,
            };
            Some((Usage::Test, values))
        }
        ExprKind::Binary { op: Op::Eq | Op::Ne, .. } => {
            let (left, _, right) = find_comparison(tree, id)?;
            let get_key = |operand| cx.state.ranges.get_key(operand);
            let is_call =
                matches!(tree[tree.ignore_paren_implicit_casts(left)].kind, ExprKind::Call { .. });
            let is_self_comparison = get_key(left)? == get_key(right)?
                && tree.constant(left).is_none()
                && !is_call
                && !has_cast(tree, left)
                && !has_cast(tree, right);
            is_self_comparison.then_some((Usage::Test, &[Nan]))
        }
        // `0.0 / 0.0` and `1.0 / 0.0`.
        ExprKind::Binary { op: Op::Div, right, .. } if tree.constant(right)?.is_zero() => {
            Some((Usage::Value, to_slice(SpecialValue::from_expr(tree, id)?)))
        }
        _ => None,
    }
}

/// `(float)d == d` tests whether `d` is exact, although both sides have one key.
fn has_cast(tree: &Tree, id: ExprId) -> bool {
    matches!(
        tree[tree.ignore_paren_implicit_casts(id)].kind,
        ExprKind::Cast { .. } | ExprKind::Assign { .. }
    )
}

/// The special values that a call of `fpclassify` distinguishes. The first two `arguments` of the
/// builtin are `FP_NAN` and `FP_INFINITE`.
fn find_tested_classes(
    cx: &Context,
    call: ExprId,
    arguments: &[ExprId],
) -> Option<&'static [SpecialValue]> {
    let tree = &cx.tree;
    let Some(ExprKind::Binary { op: Op::Eq | Op::Ne, left, right, .. }) =
        cx.parent_expr(call).map(|parent| tree[parent].kind)
    else {
        return Some(&[Nan, Infinity]);
    };
    if let [_] = arguments {
        let macros = [left, right].map(|operand| tree.sources.expansion_stack(tree[operand].start));
        return macros.into_iter().flatten().find_map(|expansion| {
            match tree.sources.names.bytes(expansion.name) {
                b"FP_NAN" => Some(&[Nan][..]),
                b"FP_INFINITE" => Some(&[Infinity]),
                _ => None,
            }
        });
    }
    let class = tree.constant(right).or(tree.constant(left))?;
    match arguments.iter().position(|&argument| tree.constant(argument) == Some(class))? {
        0 => Some(&[Nan]),
        1 => Some(&[Infinity]),
        _ => None,
    }
}
