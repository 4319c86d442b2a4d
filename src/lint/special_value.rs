//! Expressions that are NaN or infinite.

use crate::ir::{ExprId, ExprKind, LibraryFunction, NumericLimit, Tree};
use crate::promote::Constant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpecialValue {
    Nan,
    Infinity,
}

impl SpecialValue {
    /// The value of a constant, or of a library call that a compiler folds.
    pub fn from_expr(tree: &Tree, id: ExprId) -> Option<Self> {
        match tree.constant(id) {
            Some(Constant::Real(value)) if value.is_nan() => return Some(Self::Nan),
            Some(Constant::Real(value)) => return value.is_infinite().then_some(Self::Infinity),
            _ => {}
        }
        let ExprKind::Call { callee, .. } = tree[tree.ignore_paren_implicit_casts(id)].kind else {
            return None;
        };
        tree.arithmetic(id)?.real()?;
        match tree.function(callee)?.library? {
            LibraryFunction::Math(function) if function.family == "nan" => Some(Self::Nan),
            LibraryFunction::Limit(NumericLimit::Nan) => Some(Self::Nan),
            LibraryFunction::Limit(NumericLimit::Infinity) => Some(Self::Infinity),
            _ => None,
        }
    }
}
