//! How the result of a region is used.

use super::context::FixContext;
use crate::dialect::Language;
use crate::ir::{ConversionContext, EvaluationContext, ExprId, ExprKind, Tree};
use crate::lint::math::{is_double, is_float};
use crate::types::{Real, Scalar};

/// Where the result of a region goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// It is rounded to `float`.
    Float,
    /// Its value is used and its type is not: it becomes an integer, for one.
    Exact,
    /// It is stored, returned, passed or cast as a `double`.
    Wide,
}

/// `None` where the type of the result could be observed.
pub(super) fn find_destination(cx: &FixContext, root: ExprId) -> Option<Destination> {
    let tree = &cx.tree;
    if !is_double(tree, root) {
        return Some(if is_float(tree, root) { Destination::Float } else { Destination::Exact });
    }
    let is_evaluated = tree[root].evaluation_context < EvaluationContext::Unevaluated;
    let Some(parent) = cx.parents.get(root) else {
        return is_evaluated.then_some(Destination::Wide);
    };
    match tree[parent].kind {
        // In `a ?: b` the condition's type is also the result's.
        ExprKind::Conversion { reason: ConversionContext::Condition, .. }
            if cx.parents.get(parent).is_some_and(|parent| tree.is_binary_conditional(parent)) =>
        {
            None
        }
        ExprKind::Conversion { conversion, .. }
        | ExprKind::Cast { conversion: Some(conversion), .. } => match conversion.to.element() {
            _ if conversion.reinterprets() => None,
            Scalar::Real(Real::Float) => Some(Destination::Float),
            Scalar::Integer(_) | Scalar::Real(Real::Float16 | Real::Fp16 | Real::BFloat16) => {
                Some(Destination::Exact)
            }
            Scalar::Real(Real::Double) => Some(Destination::Wide),
            Scalar::Real(_) => None,
        },
        ExprKind::Assign { .. } => is_evaluated.then_some(Destination::Wide),
        ExprKind::Call { callee, .. } => {
            (is_evaluated && !is_overloaded(tree, callee)).then_some(Destination::Wide)
        }
        _ => None,
    }
}

/// Whether the arguments' types may choose among functions of one name.
fn is_overloaded(tree: &Tree, callee: ExprId) -> bool {
    tree.dialect.language() == Language::OpenCl
        || tree.function(callee).is_some_and(|function| function.is_internal || function.is_builtin)
}

/// Whether the `double` result of the region at `root` is only passed as a variadic argument, as to
/// `printf`, where it has no other type to choose from.
pub(super) fn is_variadic_argument(cx: &FixContext, root: ExprId) -> bool {
    let tree = &cx.tree;
    let is_cast = |&id: &ExprId| matches!(tree[id].kind, ExprKind::Cast { .. });
    let argument = cx.parents.get(root).filter(is_cast).unwrap_or(root);
    let Some(ExprKind::Call { callee, arguments }) =
        cx.parents.get(argument).map(|id| tree[id].kind)
    else {
        return false;
    };
    let function = tree.types.pointee(tree[callee].ty).unwrap_or(tree[callee].ty);
    let Some(signature) = tree.types.signature(function) else { return false };
    let mut variadic = tree.list(arguments).iter().skip(tree.types.parameters(signature).len());
    variadic.any(|&id| tree.ignore_parens(id) == tree.ignore_parens(argument))
}
