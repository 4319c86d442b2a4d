//! The conditional operator.

use super::binary::LeftRole;
use super::{Binary, Conversion, Invalid, Operand, Rule};
use crate::dialect::Dialect;
use crate::dialect::policy::Select;
use crate::types::{Integer, Type, Vector, VectorKind};

impl Dialect {
    /// Types `condition ? left : right`. Pass a pointer condition as `bool`.
    ///
    /// # Errors
    ///
    /// Where the arms have no common type, or the condition cannot choose between them.
    pub fn conditional(
        &self,
        condition: Type,
        left: &Operand,
        right: &Operand,
    ) -> Result<Binary, Invalid> {
        match condition {
            Type::Vector(_) if condition.is_floating() && self.policy.vectors.are_elementwise() => {
                self.unify_branches(left, right)
            }
            Type::Vector(vector) => self.type_vector_select(vector, left, right),
            _ if condition.is_floating() && !self.policy.operators.allows_floating_condition => {
                Err(Invalid::Condition(condition))
            }
            _ => self.unify_branches(left, right),
        }
    }

    fn unify_branches(&self, left: &Operand, right: &Operand) -> Result<Binary, Invalid> {
        if left.ty == right.ty && self.policy.operators.keeps_same_arms {
            return Ok(convert_both(left.ty, left, right, Rule::SameArms));
        }
        let has_vector = left.ty.vector().is_some() || right.ty.vector().is_some();
        if has_vector && left.ty != right.ty && !self.policy.vectors.converts_arms {
            return Err(Invalid::Implicit { from: right.ty, to: left.ty });
        }
        let arms = self.unify(left, right, LeftRole::Value)?;
        // Here a real arm does not stay real.
        let [left, right] = [arms.left, arms.right].map(|arm| arm.then(arms.ty, arm.rule));
        Ok(Binary { left, right, ..arms })
    }

    fn type_vector_select(
        &self,
        condition: Vector,
        left: &Operand,
        right: &Operand,
    ) -> Result<Binary, Invalid> {
        let policy = self.policy.vectors.select;
        let is_accepted = match (policy, condition.kind) {
            (Select::ExtOnly, VectorKind::Ext) | (Select::Any, _) => {
                condition.element.integer().is_some()
            }
            (Select::ExtOnly | Select::Never, _) => false,
        };
        if !is_accepted {
            return Err(Invalid::Condition(condition.into()));
        }
        let arms = match (left.ty, right.ty) {
            (Type::Scalar(a), Type::Scalar(b)) => {
                let element = match policy == Select::ExtOnly || a == b {
                    true => self.common_element(a, b)?.0,
                    false => self.unify(left, right, LeftRole::Value)?.ty.element(),
                };
                let kind = if is_ext(condition) { VectorKind::Ext } else { VectorKind::Gnu };
                convert_both(
                    Vector { element, kind, ..condition }.into(),
                    left,
                    right,
                    Rule::Select,
                )
            }
            (Type::Vector(a), Type::Vector(b)) if policy == Select::Any && a != b => {
                return Err(Invalid::Vectors { left: a, right: b });
            }
            (Type::Vector(a), Type::Vector(_))
                if policy == Select::Any && is_ext(a) != is_ext(condition) =>
            {
                return Err(Invalid::Select { condition, arms: left.ty });
            }
            _ => self.unify(left, right, LeftRole::Value)?,
        };
        let is_match = arms.ty.vector().is_some_and(|arms| {
            arms.lanes == condition.lanes
                && (condition.element == Integer::Bool.into()
                    || self.bytes(arms.element) == self.bytes(condition.element))
        });
        match is_match {
            true => Ok(Binary { rule: Rule::Select, ..arms }),
            false => Err(Invalid::Select { condition, arms: arms.ty }),
        }
    }
}

fn is_ext(vector: Vector) -> bool {
    vector.kind == VectorKind::Ext
}

/// Both operands converted straight to `ty`.
pub(super) fn convert_both(ty: Type, left: &Operand, right: &Operand, rule: Rule) -> Binary {
    let [left, right] = [left, right].map(|side| Conversion::direct(side.ty, ty, rule));
    Binary::with_common_type(left, right, ty, rule)
}
