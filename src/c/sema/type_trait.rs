//! `sizeof`, `_Alignof` and related operators.

use super::Sema;
use crate::c::error::SemaErrorKind;
use crate::c::keyword::TypeTrait;
use crate::dialect::Typedef;
use crate::ir::{ExprId, ExprKind, Length, TypeId, TypeKind};
use crate::promote::Constant;
use crate::source::Location;
use crate::types::Type;

impl Sema<'_> {
    /// Applies `type_trait` to `ty`, which is the type of `operand` if there is one.
    pub fn build_type_trait(
        &mut self,
        type_trait: TypeTrait,
        ty: TypeId,
        operand: Option<ExprId>,
        location: Location,
    ) -> ExprId {
        let layout = self.ir.types.layout(self.dialect, ty);
        let value = match (type_trait, self.ir.types.kind(ty)) {
            (TypeTrait::Size, _) => layout.map(|layout| layout.size),
            (TypeTrait::Align, _) if operand.is_none() => layout.map(|layout| layout.align.into()),
            (TypeTrait::Align | TypeTrait::PreferredAlign, _) => {
                layout.map(|layout| layout.preferred_align.into())
            }
            (TypeTrait::Length, TypeKind::Array { length: Length::Fixed(length), .. }) => {
                Some(length)
            }
            (TypeTrait::Length, _) => None,
            (TypeTrait::Lanes, TypeKind::Arithmetic(Type::Vector(vector))) => {
                Some(u64::from(vector.lanes).next_power_of_two())
            }
            (TypeTrait::Lanes, _) => layout.map(|_| 1),
        };
        let is_bit_field = operand.is_some_and(|id| self.ir.arena[id].info.bit_width.is_some());
        if is_bit_field
            || (type_trait == TypeTrait::Lanes && self.ir.types.arithmetic(ty).is_none())
        {
            let operator = if is_bit_field { "sizeof" } else { "vec_step" };
            self.report_if_strict(location, SemaErrorKind::Operands { operator, types: vec![ty] });
        }
        let result = match value {
            None if !self.is_variable_or_reported(ty, location) => TypeId::POISON,
            _ => self.ir.types.intern_arithmetic(self.dialect.typedef(Typedef::Size)),
        };
        let id = self.ir.push(ExprKind::TypeTrait(operand), result, location, location);
        self.ir.with_constant(id, value.map(|value| Constant::Integer(value.into())))
    }

    /// Reports an object whose type has no size.
    #[inline]
    pub fn check_complete(&mut self, ty: TypeId, location: Location) {
        match self.ir.types.kind(ty) {
            TypeKind::Void => self.report(location, SemaErrorKind::Incomplete(ty)),
            TypeKind::Array { .. } | TypeKind::Record(_)
                if self.ir.types.layout(self.dialect, ty).is_none() =>
            {
                self.is_variable_or_reported(ty, location);
            }
            _ => {}
        }
    }

    /// Whether `ty` has no constant size because it is a variable-length array. If it is simply
    /// incomplete, that is reported.
    fn is_variable_or_reported(&mut self, ty: TypeId, location: Location) -> bool {
        let mut inner = ty;
        loop {
            match self.ir.types.kind(inner) {
                TypeKind::Array { length: Length::Variable, .. } => return true,
                TypeKind::Array { length: Length::Fixed(_), element } => inner = element,
                TypeKind::Poison | TypeKind::Array { length: Length::Unreadable, .. } => {
                    return false;
                }
                TypeKind::Record(tag) if self.ir.types.fields(tag).is_some() => return false,
                _ => {
                    self.report(location, SemaErrorKind::Incomplete(ty));
                    return false;
                }
            }
        }
    }
}
