//! Where a compiler may contract a product and a sum of one expression into a fused multiply-add.

use crate::ir::{ExprId, ExprKind, Tree};
use crate::promote::Op;
use crate::value::{Flags, Round, Value};

pub(super) struct ContractionAnalysis {
    is_product: Vec<bool>,
    is_summand: Vec<bool>,
}

impl ContractionAnalysis {
    pub fn new(tree: &Tree) -> Self {
        let mut is_product = Vec::<bool>::with_capacity(tree.ids().len());
        for id in tree.ids() {
            let has_product =
                unrounded_operands(tree, id).any(|operand| is_product[operand.index()]);
            is_product.push(has_product || operator(tree, id) == Some(Op::Mul));
        }
        let mut is_summand = vec![false; tree.ids().len()];
        for id in tree.ids().rev() {
            if matches!(operator(tree, id), Some(Op::Add | Op::Sub)) {
                tree.operands(id).for_each(|operand| is_summand[operand.index()] = true);
            } else if is_summand[id.index()] {
                unrounded_operands(tree, id).for_each(|operand| is_summand[operand.index()] = true);
            }
        }
        Self { is_product, is_summand }
    }

    /// Whether `id` could become half of a fused multiply-add, or stands between two such halves.
    pub fn may_contract(&self, tree: &Tree, id: ExprId) -> bool {
        match operator(tree, id) {
            Some(Op::Mul) => self.is_summand[id.index()],
            Some(Op::Add | Op::Sub) => tree.operands(id).any(|operand| {
                self.is_product[operand.index()] && !is_literal_product(tree, operand)
            }),
            _ => self.is_product[id.index()] && self.is_summand[id.index()],
        }
    }
}

fn is_literal_product(tree: &Tree, id: ExprId) -> bool {
    let is_literal = |operand| {
        matches!(
            tree[tree.ignore_paren_implicit_casts(operand)].kind,
            ExprKind::NumericLiteral { .. }
        )
    };
    let product = tree.ignore_paren_implicit_casts(id);
    matches!(tree[product].kind, ExprKind::Binary { .. }) && tree.operands(product).all(is_literal)
}

pub(super) fn operator(tree: &Tree, id: ExprId) -> Option<Op> {
    match tree[id].kind {
        ExprKind::Binary { op, .. } | ExprKind::CompoundAssign { op, .. } => Some(op),
        _ => None,
    }
}

/// The floating operands whose value, or its negation, `id` may propagate unrounded.
fn unrounded_operands<'a>(tree: &'a Tree, id: ExprId) -> impl Iterator<Item = ExprId> + 'a {
    let operands = match tree[id].kind {
        ExprKind::Parentheses(operand)
        | ExprKind::GenericSelection(operand)
        | ExprKind::Conversion { operand, .. }
        | ExprKind::Cast { operand, .. }
        | ExprKind::Unary { operand, .. }
        | ExprKind::StmtExpr(Some(operand))
        | ExprKind::Comma { right: operand, .. }
        | ExprKind::Assign { value: operand, .. } => [Some(operand), None],
        ExprKind::Conditional { then, otherwise, .. } => [Some(then), Some(otherwise)],
        _ => [None; 2],
    };
    let is_floating =
        |&operand: &ExprId| tree.arithmetic(operand).is_some_and(|ty| ty.is_floating());
    operands.into_iter().flatten().filter(is_floating)
}

/// Whether a division by `divisor` stays a division. One by a power of two becomes a product.
pub(super) fn has_inexact_reciprocal(divisor: Value) -> bool {
    let one = Value::from_i128(1, divisor.format(), Round::NearestEven).value;
    one.div(divisor, Round::NearestEven).flags.contains(Flags::INEXACT)
}
