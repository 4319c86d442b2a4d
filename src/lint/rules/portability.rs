//! `portability`: a floating constant whose value differs between targets in more than precision.
//!
//! The rule's other half, a type that a target does not support, is a problem of the front end.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::format::Format;
use crate::ir::{EvaluationContext, ExprId, ExprKind, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::promote::Constant;
use crate::types::Type;
use crate::value::{Round, Value};

/// What makes two constants the same one: a location, and the user's own literals in it. Where `#if`
/// chooses other literals for another target, the difference is intentional.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    file: u64,
    offset: u32,
    literals: u64,
}

type Constants = FxHashMap<Identity, Vec<TargetValue>>;

type TargetValue = (Arc<str>, Value);

#[derive(Default)]
pub struct RuleCheck {
    /// The value that each constant of the file had on each target so far.
    constants: Constants,
}

impl Check for RuleCheck {
    fn finish_tree(&mut self, cx: &mut Context) {
        if !cx.state.has_several_targets || !cx.is_rule_enabled(Rule::Portability) {
            return;
        }
        let tree = cx.tree;
        let mut literals = Vec::<u64>::with_capacity(tree.ids().len());
        for id in tree.ids() {
            literals.push(match tree[id].kind {
                ExprKind::NumericLiteral { spelling, .. }
                    if !tree.sources.is_spelled_in_system_header(tree[id].location) =>
                {
                    hash(tree.sources.names.bytes(spelling))
                }
                _ => tree
                    .operands(id)
                    .fold(0, |sum, operand| literals[operand.index()].wrapping_add(sum)),
            });
            if let Some(value) = floating_constant(&tree, id)
                && !matches!(
                    tree[id].kind,
                    ExprKind::Parentheses(_) | ExprKind::GenericSelection(_)
                )
                && tree[id].evaluation_context <= EvaluationContext::ConstantEvaluated
                && cx
                    .parent_expr(id)
                    .is_none_or(|parent| floating_constant(&tree, parent).is_none())
            {
                compare_with_other_targets(
                    cx,
                    &mut self.constants,
                    tree.ignore_paren_implicit_casts(id),
                    value,
                    literals[id.index()],
                );
            }
        }
    }
}

fn floating_constant(tree: &Tree, id: ExprId) -> Option<Value> {
    match tree.dialect.stored(tree.arithmetic(id)?, tree.constant(id)?) {
        Constant::Real(value) => Some(value),
        _ => None,
    }
}

fn compare_with_other_targets(
    cx: &mut Context,
    constants: &mut Constants,
    id: ExprId,
    value: Value,
    literals: u64,
) {
    let tree = cx.tree;
    // A variable's value is checked at its initializer.
    if matches!(tree[id].kind, ExprKind::Variable { .. })
        || !tree.arithmetic(id).is_some_and(Type::is_floating)
    {
        return;
    }
    let file_offset = tree.sources.expansion_location(tree[id].location);
    let identity = Identity {
        file: hash(tree.sources.path(file_offset.file)),
        offset: file_offset.offset,
        literals,
    };
    let current = (cx.state.label.clone(), value);
    let seen = constants.entry(identity).or_default();
    if seen.iter().any(|(label, _)| *label == current.0) {
        return;
    }
    let others: Vec<_> =
        seen.iter().filter(|other| differ_beyond_rounding(other.1, value)).cloned().collect();
    seen.push(current.clone());
    for other in &others {
        let (a, b) = if other.0 < current.0 { (other, &current) } else { (&current, other) };
        cx.report(DiagnosticBuilder::new(Rule::Portability, id), || DiagnosticMessage {
            targets: vec![other.0.clone()],
            ..format!("constant is {} on {} but {} on {}", a.1, a.0, b.1, b.0).into()
        });
    }
}

/// Whether rounding cannot explain the difference: the two are not of one class, or fewer than half the
/// bits of the narrower agree.
fn differ_beyond_rounding(a: Value, b: Value) -> bool {
    let class = |value: Value| (value.is_nan(), value.is_infinite(), value.is_zero());
    if class(a) != class(b) || a.is_nan() || a.is_zero() {
        return class(a) != class(b);
    }
    let convert = |value: Value, format| value.convert(format, Round::NearestEven).value;
    let (narrow, wide) =
        if a.format().precision() < b.format().precision() { (a, b) } else { (b, a) };
    if convert(wide, narrow.format()) == narrow {
        return false;
    }
    let (x, y) = (convert(narrow, Format::Fp128), convert(wide, Format::Fp128));
    let scale = 1 << (narrow.format().precision() / 2);
    let scale = Value::from_u128(scale, Format::Fp128, Round::NearestEven).value;
    let difference = x.sub(y, Round::NearestEven).value.abs().mul(scale, Round::NearestEven).value;
    difference.compare(x.abs()).is_some_and(|order| order.is_ge())
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
