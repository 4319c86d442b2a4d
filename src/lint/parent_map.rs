//! The parent of each expression in a tree.

use std::cell::OnceCell;

use crate::ir::{ExprId, ExprKind, Tree};

/// Computed on first use, since most trees never need it.
pub(super) struct ParentMap<'a> {
    tree: Tree<'a>,
    parents: OnceCell<Vec<Option<ExprId>>>,
}

impl<'a> ParentMap<'a> {
    pub fn new(tree: Tree<'a>) -> Self {
        Self { tree, parents: OnceCell::new() }
    }

    /// The expression that takes `id` as an operand, through any parentheses.
    pub fn get(&self, id: ExprId) -> Option<ExprId> {
        self.parents.get_or_init(|| compute_parents(&self.tree))[id.index()]
    }
}

fn compute_parents(tree: &Tree) -> Vec<Option<ExprId>> {
    let mut parents = vec![None; tree.ids().len()];
    for id in tree.ids().rev() {
        let parent = match tree[id].kind {
            ExprKind::Parentheses(_) | ExprKind::GenericSelection(_) => parents[id.index()],
            _ => Some(id),
        };
        tree.operands(id).for_each(|operand| parents[operand.index()] = parent);
    }
    parents
}
