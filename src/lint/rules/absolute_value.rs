//! `absolute-value` and `absolute-value-conversion`: the `abs`, `fabs` or `cabs` function of the wrong type.

use crate::dialect::{Dialect, Language};
use crate::ir::{ConversionContext, ExprId, ExprKind, LibraryFunction, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::implicit::rank;
use crate::lint::text_fix::{TextEdit, find_text_range, get_text, has_included, report_with_fix};
use crate::lint::warning_group::WarningGroup;
use crate::types::{Integer, Real, Scalar, Type};

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let tree = cx.tree;
        if let ExprKind::Call { callee, arguments } = tree[id].kind
            && let [argument] = *tree.list(arguments)
            && let Some(function) = tree.function(callee)
            && let Some(parameter) = function.library.and_then(find_parameter_type)
            && let Some(found) = tree.arithmetic(tree.ignore_paren_implicit_casts(argument))
            && let Some(consequence) = describe_mismatch(tree.dialect, found, parameter)
            && !cx.is_system_macro(tree[callee].location)
        {
            let (name, correct) =
                (tree.sources.text(function.name), select_function(tree.dialect, found));
            let rule = match is_harmless(cx, id, argument, parameter) {
                true => Rule::AbsoluteValueConversion,
                false => Rule::AbsoluteValue,
            };
            let diagnostic =
                DiagnosticBuilder::new(rule, id).with_warning_group(WarningGroup::AbsoluteValue);
            let make_message = || {
                let message = format!(
                    "`{name}` takes `{parameter}`, so the `{found}` argument {consequence}"
                );
                let help = match correct {
                    Some((correct, _)) => Some(format!("call `{correct}`")),
                    None => found
                        .integer()
                        .map(|_| "remove the call: the value is never negative".to_owned()),
                };
                DiagnosticMessage {
                    help,
                    ..DiagnosticMessage::from_conversion(message, found, parameter)
                }
            };
            let is_type_free =
                cx.state.fixes.is_some() && accepts_other_type(cx, id, parameter, found);
            let make_edits = || {
                let ((correct, header), token) =
                    (correct?, tree[tree.ignore_parens(callee)].location);
                let range = find_text_range(&tree, token, token);
                let is_editable = is_type_free
                    && tree.dialect.language() != Language::Cxx
                    && get_text(&tree, &range)? == name
                    && is_declared(&tree, correct, header);
                is_editable.then(|| [TextEdit { range, after: correct.to_owned() }])
            };
            report_with_fix(cx, diagnostic, make_message, make_edits);
        }
    }
}

fn find_parameter_type(function: LibraryFunction) -> Option<Type> {
    match function {
        LibraryFunction::IntegerAbs(integer) => Some(integer.into()),
        LibraryFunction::Math(math) if math.family == "fabs" => Some(math.precision.into()),
        LibraryFunction::Math(math) if math.family == "cabs" => {
            Some(Type::Complex(math.precision.into()))
        }
        _ => None,
    }
}

/// What happens to an argument of type `found`, if it does not suit `parameter`.
fn describe_mismatch(dialect: &Dialect, found: Type, parameter: Type) -> Option<&'static str> {
    let get_rank = |ty: Type| Some(rank(dialect.format(ty.element().real()?)));
    Some(match (found, parameter) {
        (Type::Vector(_), _) => return None,
        (Type::Complex(_), Type::Scalar(_)) => "loses its imaginary part",
        (Type::Scalar(_), Type::Complex(_)) => "is converted to a complex value",
        (Type::Scalar(Scalar::Real(_)), Type::Scalar(Scalar::Integer(_))) => "is truncated",
        (Type::Scalar(Scalar::Integer(_)), Type::Scalar(Scalar::Real(_))) => {
            "is converted to a floating value"
        }
        _ if get_rank(found)? > get_rank(parameter)? => "loses precision",
        _ => return None,
    })
}

/// Whether the conversion of the argument of `call` is one that the code around it needs or
/// tolerates.
fn is_harmless(cx: &Context, call: ExprId, argument: ExprId, parameter: Type) -> bool {
    let tree = &cx.tree;
    let argument = tree.ignore_paren_implicit_casts(argument);
    let parent = cx.parent_expr(call).map(|parent| tree[parent].kind);
    let get_written_type = |id| tree.arithmetic(tree.ignore_paren_implicit_casts(id));
    // The other operand has no more precision than the result.
    let is_operand = matches!(parent, Some(ExprKind::Binary { op, left, right, .. })
        if !op.is_comparison() || [left, right].into_iter().all(|id| get_written_type(id).is_some_and(Type::is_floating)));
    match (tree.arithmetic(argument), cx.format(parameter)) {
        (Some(Type::Scalar(Scalar::Integer(integer))), Some(format)) => {
            let is_used_as_floating = matches!(
                parent,
                Some(
                    ExprKind::CompoundAssign { .. }
                        | ExprKind::Assign { .. }
                        | ExprKind::Conditional { .. }
                )
            );
            // A macro may be meant for arguments of any type.
            let is_intended =
                is_used_as_floating || tree.sources.is_from_macro(tree[call].location);
            is_operand || is_intended && tree.dialect.width(integer) <= format.precision()
        }
        (Some(Type::Scalar(Scalar::Real(_))), Some(_)) if parameter.real().is_some() => {
            is_operand && parameter == Real::Double.into()
                || is_widened_by_constant(tree, argument, parameter)
        }
        _ => false,
    }
}

/// Whether `id` is an operation such as `x / 2.0` or `x / (n / 2.0)`, where `x` has type `narrow`.
fn is_widened_by_constant(tree: &Tree, id: ExprId, narrow: Type) -> bool {
    let ExprKind::Binary { left, right, .. } = tree[id].kind else { return false };
    let [left, right] = [left, right].map(|operand| tree.ignore_paren_implicit_casts(operand));
    let is_constant = |id| tree.constant(id).is_some();
    let has_constant = |id: ExprId| {
        is_constant(id)
            || matches!(tree[id].kind, ExprKind::Binary { left, right, .. } if is_constant(left) || is_constant(right))
    };
    [(left, right), (right, left)].into_iter().any(|(value, other)| {
        tree.arithmetic(value) == Some(narrow) && !is_constant(value) && has_constant(other)
    })
}

/// The function for an argument of type `ty`, and its header.
fn select_function(dialect: &Dialect, ty: Type) -> Option<(&'static str, &'static str)> {
    let (names, header) = match ty {
        Type::Complex(_) => (["cabsf", "cabs", "cabsl"], "complex.h"),
        _ if ty.is_floating() => (["fabsf", "fabs", "fabsl"], "math.h"),
        _ => (["abs", "labs", "llabs"], "stdlib.h"),
    };
    let index = match ty.element() {
        Scalar::Integer(integer) if !dialect.is_signed(integer) => return None,
        Scalar::Integer(Integer::Long) => 1,
        Scalar::Integer(Integer::LongLong) => 2,
        Scalar::Integer(integer) => [Integer::Int, Integer::Long, Integer::LongLong]
            .iter()
            .position(|&parameter| dialect.width(parameter) >= dialect.width(integer))?,
        Scalar::Real(Real::Double) => 1,
        Scalar::Real(Real::LongDouble) => 2,
        Scalar::Real(real) => [Real::Float, Real::Double, Real::LongDouble]
            .iter()
            .position(|&parameter| rank(dialect.format(parameter)) >= rank(dialect.format(real)))?,
    };
    Some((if dialect.language() == Language::Cxx { "std::abs" } else { names[index] }, header))
}

fn is_declared(tree: &Tree, function: &str, header: &str) -> bool {
    let is_in_standard =
        tree.dialect.standard().year >= 1999 || ["abs", "labs", "fabs"].contains(&function);
    is_in_standard && has_included(tree, &[header])
}

/// Whether the code around `call` keeps its meaning if the result changes from `old` to `new`.
/// `abs(i) / 2` truncates where `fabs(i) / 2` does not, and `%d` takes no `float`.
fn accepts_other_type(cx: &Context, call: ExprId, old: Type, new: Type) -> bool {
    let Some(parent) = cx.parent_expr(call).filter(|_| old.is_floating() != new.is_floating())
    else {
        return true;
    };
    match cx.tree[parent].kind {
        ExprKind::Conversion { reason: ConversionContext::Operand, conversion, .. } => {
            new.is_floating() && conversion.to.is_floating()
                || cx.parent_expr(parent).is_some_and(|operator| {
                    matches!(cx.tree[operator].kind, ExprKind::Binary { op, .. } if op.is_comparison())
                })
        }
        ExprKind::Conversion { reason, .. } => {
            !matches!(reason, ConversionContext::Variadic | ConversionContext::ConditionalBranch)
        }
        ExprKind::Binary { op, .. } => op.is_comparison(),
        ExprKind::Assign { .. } | ExprKind::Cast { conversion: Some(_), .. } => true,
        _ => false,
    }
}
