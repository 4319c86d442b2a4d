//! What becomes of the constants of a tree when they are computed in `float`.

use super::region::double_operands;
use crate::format::Format;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::math::{MathCall, is_double, list_promoted_arguments};
use crate::promote::{Constant, Op, UnaryOp};
use crate::types::Real;
use crate::value::{Round, Value};

/// How far from 1 a function such as `sin` or `log` can take a moderate `float`, in binades.
const MAX_CALL_BINADES: f32 = 32.0;

#[derive(Clone, Copy)]
struct Entry {
    new_value: Option<Value>,
    is_literal: bool,
    needs_library: bool,
    /// For a constant, a bound on how many binades it lies from 1.
    binades: f32,
}

pub(super) struct Constants(Vec<Entry>);

impl Constants {
    pub fn new(tree: &Tree) -> Self {
        let mut constants = Self(Vec::with_capacity(tree.ids().len()));
        for id in tree.ids() {
            constants.0.push(constants.compute_entry(tree, id));
        }
        constants
    }

    /// The value that the `double` constant `id` would have as a `float`.
    pub fn new_value(&self, id: ExprId) -> Option<Value> {
        self.0[id.index()].new_value
    }

    /// Whether `id` consists of literals and operators alone.
    pub fn is_literal(&self, id: ExprId) -> bool {
        self.0[id.index()].is_literal
    }

    /// Whether the constant `id` has the same value after the edit, or if `to_float`, after the edit
    /// and a conversion to `float`. A comparison's operands must be the same.
    pub fn keeps_value(&self, tree: &Tree, id: ExprId, to_float: bool) -> bool {
        match (tree.constant(id), self.new_value(id)) {
            (Some(Constant::Real(old)), Some(new)) => {
                let rounded = old.convert(Format::Float, Round::NearestEven);
                rounded.value == new && (to_float || rounded.flags.is_empty())
            }
            _ => {
                !is_double(tree, id)
                    && double_operands(tree, id)
                        .all(|operand| self.keeps_value(tree, operand, false))
            }
        }
    }

    /// Whether `id` always has one value, which takes a math function to find.
    pub fn needs_library(&self, id: ExprId) -> bool {
        self.0[id.index()].needs_library
    }

    /// Whether the constant `id` is sure to lie in the normal range of `float`.
    pub fn is_moderate(&self, id: ExprId) -> bool {
        self.0[id.index()].binades < -Format::Float.min_exponent() as f32
    }

    fn compute_binades(&self, tree: &Tree, id: ExprId, value: Option<Value>) -> f32 {
        let operand_binades =
            double_operands(tree, id).map(|operand| self.0[operand.index()].binades).sum();
        match (value, MathCall::from_expr(tree, id).map(|call| call.family)) {
            (Some(value), _) => value.to::<f32>(Round::NearestEven).value.abs().log2().abs(),
            (_, None | Some("fabs")) => operand_binades,
            (_, Some("sqrt")) => operand_binades / 2.0,
            _ => MAX_CALL_BINADES,
        }
    }

    fn compute_entry(&self, tree: &Tree, id: ExprId) -> Entry {
        let kind = tree[id].kind;
        let promoted = list_promoted_arguments(tree, id);
        let operands = || double_operands(tree, id).chain(promoted.iter().copied());
        let is_fixed = |operand| tree.constant(operand).is_some() || self.needs_library(operand);
        let has_other_input =
            matches!(kind, ExprKind::CompoundAssign { .. } | ExprKind::Conditional { .. });
        let new_value = self.evaluate(tree, id);
        Entry {
            new_value,
            binades: self.compute_binades(tree, id, new_value),
            is_literal: matches!(
                kind,
                ExprKind::NumericLiteral { .. }
                    | ExprKind::Parentheses(_)
                    | ExprKind::Conversion { .. }
                    | ExprKind::Unary { .. }
                    | ExprKind::Binary { .. }
                    | ExprKind::Conditional { .. }
            ) && tree.operands(id).all(|operand| self.is_literal(operand))
                && !tree.sources.is_from_macro(tree[id].location),
            needs_library: operands().next().is_some()
                && !has_other_input
                && tree.constant(id).is_none()
                && operands().all(is_fixed),
        }
    }

    fn evaluate(&self, tree: &Tree, id: ExprId) -> Option<Value> {
        const NEAREST: Round = Round::NearestEven;
        let operand_value = |operand| self.new_value(operand);
        let real = |constant| match constant {
            Constant::Real(value) => Some(value.convert(Format::Float, NEAREST).value),
            _ => None,
        };
        tree.constant(id).filter(|_| is_double(tree, id))?;
        match tree[id].kind {
            ExprKind::NumericLiteral { spelling, .. } => {
                let suffixed = format!("{}f", tree.sources.names.text(spelling));
                real(tree.dialect.literal(&suffixed).ok()?.constant)
            }
            ExprKind::Variable { .. } => real(tree.constant(id)?),
            ExprKind::Conversion { operand, .. } => {
                let conversion =
                    tree.dialect.cast(Real::Float.into(), &tree.operand(operand)?).ok()?;
                real(tree.dialect.fold_conversion(&conversion, tree.constant(operand)?)?)
            }
            ExprKind::Parentheses(operand)
            | ExprKind::GenericSelection(operand)
            | ExprKind::Unary { op: UnaryOp::Plus, operand, .. } => operand_value(operand),
            ExprKind::Unary { op: UnaryOp::Minus, operand, .. } => {
                operand_value(operand).map(|value| -value)
            }
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                operand_value(if tree.constant(condition)?.is_zero() { otherwise } else { then })
            }
            ExprKind::Binary { op, left, right, .. } => {
                let operation = match op {
                    Op::Add => Value::add,
                    Op::Sub => Value::sub,
                    Op::Mul => Value::mul,
                    _ => Value::div,
                };
                Some(operation(operand_value(left)?, operand_value(right)?, NEAREST).value)
            }
            _ => None,
        }
    }
}
