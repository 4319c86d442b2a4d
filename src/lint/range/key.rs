//! Structural hashes, by which two expressions are taken to have the same value.

use std::hash::{BuildHasher, Hash};
use std::mem::discriminant;

use rustc_hash::FxBuildHasher;

use crate::ir::{DeclarationId, ExprId, ExprKind, Tree};
use crate::promote::Constant;

/// Identifies an expression up to parentheses and conversions to a floating type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn from_variable(declaration: DeclarationId) -> Self {
        Self::from_parts(declaration)
    }

    /// The key of each expression of `tree`, by index.
    pub fn list_all(tree: &Tree) -> Vec<Self> {
        let mut keys = Vec::with_capacity(tree.ids().len());
        for id in tree.ids() {
            keys.push(Self::from_expr(tree, id, &keys));
        }
        keys
    }

    /// `keys` has the keys of the operands.
    pub(super) fn from_expr(tree: &Tree, id: ExprId, keys: &[Self]) -> Self {
        let (kind, get_key) = (tree[id].kind, |operand: ExprId| keys[operand.index()]);
        let own = match kind {
            _ if let Some(constant) = tree.constant(id) => {
                return match constant {
                    Constant::Integer(value) => Self::from_parts((0, value)),
                    Constant::Real(value) => Self::from_parts((1, value.bits())),
                    _ => Self::from_parts(tree[id].location),
                };
            }
            ExprKind::Variable { declaration, .. } => return Self::from_variable(declaration),
            ExprKind::Parentheses(operand)
            | ExprKind::GenericSelection(operand)
            | ExprKind::Assign { target: operand, .. } => return get_key(operand),
            ExprKind::Conversion { operand, conversion, .. }
            | ExprKind::Cast { operand, conversion: Some(conversion) }
                if conversion.to.is_floating() || !conversion.from.is_floating() =>
            {
                return get_key(operand);
            }
            ExprKind::Function(function) => Self::from_parts(function),
            ExprKind::Member { name, .. } => Self::from_parts(name),
            ExprKind::Binary { op, .. } => Self::from_parts(op),
            ExprKind::Unary { op, .. } => Self::from_parts(op),
            ExprKind::Subscript { .. }
            | ExprKind::Dereference(_)
            | ExprKind::Call { .. }
            | ExprKind::Conditional { .. } => Self(0),
            _ => Self::from_parts(tree[id].location),
        };
        let own = Self::from_parts((discriminant(&kind), own));
        tree.operands(id).fold(own, |key, operand| Self::from_parts((key, get_key(operand))))
    }

    fn from_parts(parts: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(parts))
    }
}
