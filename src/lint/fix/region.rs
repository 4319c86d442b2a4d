//! Regions: the expressions that are `double` because of one another.
//!
//! A suffix on one literal of `f * 0.5 + 0.25` only moves the promotion, so a region is edited as a
//! whole or not at all.

use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::math::{MathCall, is_double};

/// For each expression that is in a region, the outermost one of that region.
pub(super) struct Regions(Vec<Option<ExprId>>);

impl Regions {
    pub fn new(tree: &Tree) -> Self {
        let mut roots = vec![None; tree.ids().len()];
        for id in tree.ids().rev() {
            let root = roots[id.index()].unwrap_or(id);
            let mut is_member = is_double(tree, id);
            for operand in double_operands(tree, id) {
                (roots[operand.index()], is_member) = (Some(root), true);
            }
            if let Some(call) = MathCall::from_expr(tree, id) {
                roots[call.callee.index()] = Some(root);
            }
            if is_member {
                roots[id.index()] = Some(root);
            }
        }
        Self(roots)
    }

    pub fn root(&self, id: ExprId) -> Option<ExprId> {
        self.0[id.index()]
    }
}

/// The `double` operands that decide the type in which `id` is computed.
pub(super) fn double_operands<'a>(tree: &'a Tree, id: ExprId) -> impl Iterator<Item = ExprId> + 'a {
    let candidates = match tree[id].kind {
        ExprKind::Conversion { operand, .. } | ExprKind::Unary { operand, .. }
            if is_double(tree, id) =>
        {
            [Some(operand), None, None]
        }
        ExprKind::Parentheses(operand)
        | ExprKind::GenericSelection(operand)
        | ExprKind::StmtExpr(Some(operand))
        | ExprKind::Comma { right: operand, .. } => [Some(operand), None, None],
        ExprKind::CompoundAssign { target, value, widening: Some(_), .. }
            if !is_double(tree, target) =>
        {
            [Some(value), None, None]
        }
        ExprKind::Binary { left, right, rule: Some(_), .. }
        | ExprKind::Conditional { then: left, otherwise: right, rule: Some(_), .. } => {
            [Some(left), Some(right), None]
        }
        ExprKind::Call { .. } => MathCall::from_expr(tree, id).map_or([None; 3], |call| {
            let mut operands = call.operands(tree);
            [operands.next(), operands.next(), operands.next()]
        }),
        _ => [None; 3],
    };
    candidates.into_iter().flatten().filter(|&operand| is_double(tree, operand))
}
