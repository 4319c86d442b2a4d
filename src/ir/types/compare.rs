//! Compatibility of types (C23 6.2.7).

use super::{Arity, Length, Signature, TypeId, TypeKind, Types};

impl Types {
    /// Whether `_Generic` would take the two types for the same. Qualifiers count.
    pub(crate) fn are_compatible(&self, mut left: TypeId, mut right: TypeId) -> bool {
        while left != right {
            if left.qualifiers() != right.qualifiers() {
                return false;
            }
            let qualifiers = left.qualifiers();
            (left, right) = match (self.kind(left), self.kind(right)) {
                (TypeKind::Pointer(left), TypeKind::Pointer(right)) => (left, right),
                (
                    TypeKind::Array { element: left, length: left_length },
                    TypeKind::Array { element: right, length: right_length },
                ) if are_lengths_compatible(left_length, right_length) => {
                    (left.with(qualifiers), right.with(qualifiers))
                }
                (TypeKind::Function(left), TypeKind::Function(right))
                    if self.are_parameters_compatible(left, right) =>
                {
                    (left.result.unqualified(), right.result.unqualified())
                }
                (TypeKind::Enum { tag: left, .. }, TypeKind::Enum { tag: right, .. }) => {
                    return left == right;
                }
                (TypeKind::Enum { .. }, _) | (_, TypeKind::Enum { .. }) => {
                    return self.arithmetic(left) == self.arithmetic(right);
                }
                (left, right) => return left == right,
            };
        }
        true
    }

    /// The composite of two compatible types: it has each length and prototype that either has.
    pub(crate) fn build_composite(&mut self, left: TypeId, right: TypeId) -> TypeId {
        let composite = match (self.kind(left), self.kind(right)) {
            _ if left == right => return left,
            (TypeKind::Pointer(left), TypeKind::Pointer(right)) => {
                let pointee = self.build_composite(left, right);
                self.pointer_to(pointee)
            }
            (
                TypeKind::Array { element: left, length: left_length },
                TypeKind::Array { element: right, length: right_length },
            ) => {
                let element = self.build_composite(left, right);
                let prefers_right =
                    left_length == Length::Unknown || matches!(right_length, Length::Fixed(_));
                self.array_of(element, if prefers_right { right_length } else { left_length })
            }
            (TypeKind::Function(signature), _) if signature.arity == Arity::Unprototyped => right,
            _ => left,
        };
        composite.with(left.qualifiers())
    }

    /// Whether `ty` is poison or leads to it, so that no comparison with it can be trusted.
    pub(crate) fn contains_poison(&self, mut ty: TypeId) -> bool {
        loop {
            ty = match self.kind(ty) {
                TypeKind::Pointer(inner) | TypeKind::Array { element: inner, .. } => inner,
                TypeKind::Function(signature) => signature.result,
                _ => return ty.is_poison(),
            };
        }
    }

    fn are_parameters_compatible(&self, left: Signature, right: Signature) -> bool {
        if left.arity == Arity::Unprototyped || right.arity == Arity::Unprototyped {
            return left.arity != Arity::Variadic && right.arity != Arity::Variadic;
        }
        let mut pairs = self.parameters(left).iter().zip(self.parameters(right));
        (left.arity, left.parameter_count) == (right.arity, right.parameter_count)
            && pairs.all(|(&left, &right)| self.are_compatible(left, right))
    }
}

fn are_lengths_compatible(left: Length, right: Length) -> bool {
    !matches!((left, right), (Length::Fixed(left), Length::Fixed(right)) if left != right)
}
