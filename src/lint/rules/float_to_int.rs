//! `float-to-int`: implicit conversion to an integer.

use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::implicit::{Compound, Implicit};
use crate::lint::warning_group::WarningGroup;
use crate::promote::{Constant, UnaryOp};
use crate::types::Integer;
use crate::value::{Flags, IntegerFormat, Round, Value};

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn check_conversion(&mut self, cx: &mut Context, implicit: &Implicit) {
        if let Some(integer) =
            implicit.to.element().integer().filter(|&integer| integer != Integer::Bool)
        {
            let Implicit { from, to, .. } = implicit;
            let message = || format!("`{from}` value is truncated to `{to}`");
            report_unless_exact(cx, implicit, Rule::FloatToInt, integer, message);
        }
    }

    /// `i += f`. Clang reports it even in a system macro.
    fn check_compound(&mut self, cx: &mut Context, compound: &Compound) {
        let &Compound { id, value, stored, computed } = compound;
        let rule = match stored.integer() {
            _ if computed.real().is_none() => return,
            None => return,
            Some(Integer::Bool) => Rule::FloatAsBool,
            Some(_) => Rule::FloatToInt,
        };
        cx.report(
            DiagnosticBuilder::new(rule, id)
                .with_operands(value, None)
                .with_warning_group(WarningGroup::FloatConversion),
            || {
                let message =
                    format!("`{computed}` result is converted to `{stored}` to be stored");
                DiagnosticMessage::from_conversion(message, computed, stored)
            },
        );
    }
}

/// What the two rules of `-Wfloat-conversion` share.
pub fn report_unless_exact(
    cx: &mut Context,
    implicit: &Implicit,
    rule: Rule,
    integer: Integer,
    message: impl FnOnce() -> String,
) {
    let &Implicit { source, caret, from, to, context, .. } = implicit;
    if !cx.is_rule_enabled(rule) || !from.is_floating() || cx.is_system_macro(context) {
        return;
    }
    let warning_group = match cx.tree.constant(source) {
        Some(Constant::Real(value)) => find_warning_group(&cx.tree, source, value, integer),
        _ => Some(WarningGroup::FloatConversion),
    };
    if let Some(warning_group) = warning_group {
        let diagnostic = DiagnosticBuilder::new(rule, source)
            .with_caret(caret)
            .with_operands(source, None)
            .with_warning_group(warning_group);
        cx.report(diagnostic, || DiagnosticMessage::from_conversion(message(), from, to));
    }
}

/// Only a literal that the integer represents exactly goes without a warning.
fn find_warning_group(
    tree: &Tree,
    source: ExprId,
    value: Value,
    integer: Integer,
) -> Option<WarningGroup> {
    let format = IntegerFormat::new(tree.dialect.width(integer), tree.dialect.is_signed(integer));
    let truncated = value.to_integer(format, Round::Zero);
    if is_signed_literal(tree, source) {
        let is_negative_zero = value.is_zero() && value.is_negative();
        return (!truncated.flags.is_empty() || is_negative_zero)
            .then_some(WarningGroup::LiteralConversion);
    }
    Some(if truncated.flags.contains(Flags::INVALID) {
        WarningGroup::FloatOverflowConversion
    } else if truncated.value == 0 && !value.is_zero() {
        WarningGroup::FloatZeroConversion
    } else {
        WarningGroup::FloatConversion
    })
}

fn is_signed_literal(tree: &Tree, id: ExprId) -> bool {
    let magnitude = match tree[id].kind {
        ExprKind::Unary { op: UnaryOp::Plus | UnaryOp::Minus, operand, .. } => {
            tree.ignore_paren_implicit_casts(operand)
        }
        _ => id,
    };
    matches!(tree[magnitude].kind, ExprKind::NumericLiteral { .. })
}
