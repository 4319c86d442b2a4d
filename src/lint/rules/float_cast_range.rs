//! `float-cast-range`: a conversion to an integer whose operand is evidently out of range.

use crate::ir::{EvaluationContext, ExprId, ExprKind, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::implicit::Compound;
use crate::lint::range::{Evidence, Range, Witness, compute_integer_end};
use crate::promote::Constant;
use crate::types::{Integer, Real, Type};
use crate::value::{Flags, IntegerFormat, Round, Value};

#[derive(Default)]
pub struct RuleCheck;

/// Why an operand is out of range.
#[derive(Clone, Copy)]
enum Violation {
    Constant(Value),
    /// No value of the operand is in range, and this one is the nearest.
    Always(f64),
    /// The operand is never positive, and the type is unsigned.
    NeverPositive,
    Reached(Witness),
}

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Conversion { operand, conversion, .. }
        | ExprKind::Cast { operand, conversion: Some(conversion) } = cx.tree[id].kind
            && let (Some(from), Some(to)) = (conversion.from.real(), conversion.to.integer())
        {
            let range = cx.state.ranges.get_range(operand);
            check_operand(cx, id, (from, to), cx.tree.constant(operand), range);
        }
    }

    fn check_compound(&mut self, cx: &mut Context, compound: &Compound) {
        let &Compound { id, value, stored, computed } = compound;
        if let (Some(from), Some(to)) = (computed.real(), stored.integer())
            && let ExprKind::CompoundAssign { op, target, .. } = cx.tree[id].kind
        {
            let ranges = &cx.state.ranges;
            let range = ranges.get_range(target).compute(op, ranges.get_range(value));
            check_operand(cx, id, (from, to), None, range);
        }
    }
}

fn check_operand(
    cx: &mut Context,
    id: ExprId,
    (from, to): (Real, Integer),
    constant: Option<Constant>,
    range: Range,
) {
    let tree = cx.tree;
    if to == Integer::Bool
        || !cx.is_rule_enabled(Rule::FloatCastRange)
        || tree[id].evaluation_context >= EvaluationContext::Dead
    {
        return;
    }
    let (width, is_signed) = (tree.dialect.width(to), tree.dialect.is_signed(to));
    let violation = match constant {
        Some(Constant::Real(value)) if width <= u128::BITS => {
            let flags = value.to_integer(IntegerFormat::new(width, is_signed), Round::Zero).flags;
            flags.contains(Flags::INVALID).then_some(Violation::Constant(value))
        }
        _ => find_violation(range, compute_integer_end(width, is_signed), is_signed),
    };
    if let Some(violation) = violation {
        let label = cx.state.label.clone();
        cx.report(DiagnosticBuilder::new(Rule::FloatCastRange, id), || {
            make_message(&tree, violation, (from, to), &label)
        });
    }
}

/// `end` is one more than the maximum of the integer type.
fn find_violation(range: Range, end: f64, is_signed: bool) -> Option<Violation> {
    let is_too_low = |value: f64| value.trunc() < if is_signed { -end } else { 0.0 };
    if range.low >= end {
        return Some(Violation::Always(range.low));
    } else if is_too_low(range.high) {
        return Some(Violation::Always(range.high));
    } else if !is_signed && range.high <= 0.0 && is_too_low(range.low) {
        return Some(Violation::NeverPositive);
    }
    let lowest = range.lowest.filter(|witness| match witness.evidence {
        Evidence::Function(_) => !is_signed && is_too_low(witness.value),
        Evidence::Clamp => is_too_low(witness.value),
        Evidence::Constant | Evidence::Comparison => false,
    });
    // A limit that is far above the maximum is meant for something else.
    let highest = range.highest.filter(|witness| {
        witness.value == end || witness.value > end && witness.evidence == Evidence::Clamp
    });
    lowest.or(highest).map(Violation::Reached)
}

fn make_message(
    tree: &Tree,
    violation: Violation,
    (from, to): (Real, Integer),
    target_label: &str,
) -> DiagnosticMessage {
    let (from_type, to_type) = (Type::from(from), Type::from(to));
    let (description, example) = match violation {
        Violation::Constant(value) => (format!("is {value}"), value.to::<f64>(Round::Zero).value),
        Violation::Always(value @ ..0.0) => {
            (format!("is at most {}", spell_integer_part(value)), value)
        }
        Violation::Always(value) => (format!("is at least {}", spell_integer_part(value)), value),
        Violation::NeverPositive => ("is never positive".to_owned(), -1.0),
        Violation::Reached(witness @ Witness { evidence: Evidence::Function(name), .. })
            if witness.is_sign_only() =>
        {
            (format!("can be negative, as `{name}` can"), -1.0)
        }
        Violation::Reached(Witness { value, evidence }) => {
            let reason = match evidence {
                Evidence::Function(name) => format!("by the range of `{name}`"),
                Evidence::Comparison => "after its range check".to_owned(),
                Evidence::Clamp | Evidence::Constant => "at its limit".to_owned(),
            };
            (format!("can be {} {reason}", spell_integer_part(value)), value)
        }
    };
    let mut message =
        format!("`{from_type}` value {description}, outside the range of `{to_type}`");
    if let Some(result) = tree
        .dialect
        .predict_float_to_integer(from, to, example as i128)
        .filter(|_| !example.is_nan())
    {
        message +=
            &format!("; on {target_label}, {} becomes {result}", spell_integer_part(example));
    } else {
        message += &format!("; on {target_label}, the result is unpredictable");
    }
    let help = match violation {
        _ if example < 0.0 && !tree.dialect.is_signed(to) => {
            "convert to a signed type first if the value should wrap, or clamp it at 0".to_owned()
        }
        Violation::Reached(_)
            if example
                == compute_integer_end(tree.dialect.width(to), tree.dialect.is_signed(to)) =>
        {
            let end = spell_integer_part(example);
            format!(
                "{end} is one more than the maximum: test with `>=`, and return the maximum as an integer"
            )
        }
        _ => "use a wider integer type, or clamp the value to the type's range".to_owned(),
    };
    DiagnosticMessage {
        help: Some(help),
        ..DiagnosticMessage::from_conversion(message, from_type, to_type)
    }
}

fn spell_integer_part(value: f64) -> String {
    if value.abs() < 1e20 { format!("{:.0}", value.trunc()) } else { format!("{value:.3e}") }
}
