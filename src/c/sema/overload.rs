//! Choosing among functions that have Clang's `overloadable` attribute.

use super::Sema;
use crate::c::error::SemaErrorKind;
use crate::ir::{Arity, ExprId, ExprKind, FunctionId, TypeId};
use crate::types::{Real, Type, VectorKind};

/// The rank of an argument's conversion to a parameter, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ConversionRank {
    Exact,
    Promotion,
    Conversion,
    /// A change of shape: a splat, real to complex, another pointer, or 0 to a pointer.
    Reshaping,
    Variadic,
}

impl Sema<'_> {
    /// Points `callee` at the overload that matches the pending arguments best, and returns its type.
    pub(super) fn resolve_overload(
        &mut self,
        callee: ExprId,
        last: FunctionId,
        first_index: usize,
    ) -> TypeId {
        let arguments = &self.ir.pending[first_index..];
        if arguments.iter().any(|&id| self.ir.type_of(id).is_poison()) {
            return TypeId::POISON;
        }
        let viable: Vec<_> = self
            .overloads(last)
            .filter_map(|id| Some((id, self.rank_arguments(id, arguments)?)))
            .collect();
        let is_best = |(id, ranks): &&(FunctionId, Vec<ConversionRank>)| {
            viable.iter().all(|(other, other_ranks)| {
                other == id
                    || (ranks != other_ranks && ranks.iter().zip(other_ranks).all(|(a, b)| a <= b))
            })
        };
        let Some(&(id, _)) = viable.iter().min_by_key(|viable| &viable.1).filter(is_best) else {
            let name = self.ir.arena[last].name;
            return self.report_and_poison(
                self.ir.arena[callee].location,
                SemaErrorKind::NoBestOverload(name),
            );
        };
        self.add_reference(id);
        let ty = self.ir.arena[id].ty;
        let node = &mut self.ir.arena.nodes[callee.index()];
        (node.kind, node.ty) = (ExprKind::Function(id), ty);
        ty
    }

    fn rank_arguments(
        &self,
        function: FunctionId,
        arguments: &[ExprId],
    ) -> Option<Vec<ConversionRank>> {
        let signature = self.ir.types.signature(self.ir.arena[function].ty)?;
        let parameters = self.ir.types.parameters(signature);
        let rank = |(index, &argument): (usize, &ExprId)| match parameters.get(index) {
            Some(&parameter) => self.rank_conversion(argument, parameter),
            None => (signature.arity != Arity::Fixed).then_some(ConversionRank::Variadic),
        };
        (arguments.len() >= parameters.len())
            .then(|| arguments.iter().enumerate().map(rank).collect())?
    }

    fn rank_conversion(&self, argument: ExprId, parameter: TypeId) -> Option<ConversionRank> {
        let given = self.ir.type_of(argument);
        if let (Some(operand), Some(to)) =
            (self.ir.operand(argument), self.ir.types.arithmetic(parameter))
        {
            self.dialect.assign(to, &operand).ok()?;
            let promoted = match operand.ty.element().real() {
                Some(Real::Float) => operand.ty.with_element(Real::Double.into()),
                Some(Real::Half | Real::Fp16) => operand.ty.with_element(Real::Float.into()),
                _ => self.dialect.vararg(&operand).ok()?.to,
            };
            return Some(match (operand.ty, to) {
                (from, to) if from == to => ConversionRank::Exact,
                _ if promoted == to => ConversionRank::Promotion,
                (Type::Scalar(_), Type::Scalar(_)) | (Type::Complex(_), Type::Complex(_)) => {
                    ConversionRank::Conversion
                }
                // Arm's overloaded intrinsics are told apart by their vectors first.
                (_, Type::Vector(vector)) if vector.kind == VectorKind::Neon => return None,
                _ => ConversionRank::Reshaping,
            });
        }
        match (self.ir.types.pointee(given), self.ir.types.pointee(parameter)) {
            (Some(from), Some(to)) if !self.have_same_type(from, to) => {
                Some(ConversionRank::Reshaping)
            }
            (Some(from), Some(to)) if from.is_const() != to.is_const() => {
                Some(ConversionRank::Promotion)
            }
            (Some(_), Some(_)) => Some(ConversionRank::Exact),
            (None, Some(_)) => {
                (self.ir.integer_value(argument) == Some(0)).then_some(ConversionRank::Reshaping)
            }
            _ => self.have_same_type(given, parameter).then_some(ConversionRank::Exact),
        }
    }
}
