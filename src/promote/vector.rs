//! Vector operands: matching, splatting, truncating and reinterpreting them.

use super::binary::LeftRole;
use super::conditional::convert_both;
use super::{Binary, Constant, Conversion, Invalid, Op, Operand, Rule};
use crate::dialect::policy::{Logic, Mixing};
use crate::dialect::{Dialect, LaxVectors};
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};
use crate::value::{Flags, Round, Value};

impl Dialect {
    /// Unifies two operands, of which `vector` is the first that is a vector.
    pub(super) fn unify_vectors(
        &self,
        vector: Vector,
        left: &Operand,
        right: &Operand,
        role: LeftRole,
    ) -> Result<Binary, Invalid> {
        if self.policy.vectors.are_elementwise() {
            return self.unify_elementwise(vector, left, right, role);
        }
        let (ty, rule) = match (left.ty, right.ty) {
            (Type::Vector(a), Type::Vector(b)) => self.match_vectors(a, b)?,
            (Type::Vector(_), _) => (vector, self.check_scalar_operand(vector, right, role)?),
            _ => (vector, self.check_scalar_operand(vector, left, role)?),
        };
        Ok(convert_both(ty.into(), left, right, rule))
    }

    fn match_vectors(&self, left: Vector, right: Vector) -> Result<(Vector, Rule), Invalid> {
        if have_same_lanes(left, right) {
            return Ok((if left.kind == VectorKind::Ext { left } else { right }, Rule::SameVector));
        }
        match self.reinterprets_operands() {
            true if self.is_lax(left.into(), right.into()) => Ok((left, Rule::Reinterpret)),
            false if differ_in_sign_alone(left, right) => {
                let is_signed = left.element.integer().is_some_and(|lane| self.is_signed(lane));
                let prefers_right = is_signed && self.policy.vectors.prefers_unsigned;
                Ok((if prefers_right { right } else { left }, Rule::SameVector))
            }
            _ => Err(Invalid::Vectors { left, right }),
        }
    }

    /// Whether lax conversions apply to operands, and not only to assignments.
    pub(super) fn reinterprets_operands(&self) -> bool {
        self.policy.vectors.mixing != Mixing::BySize
    }

    /// The rule by which `scalar` becomes a `vector`.
    fn check_scalar_operand(
        &self,
        vector: Vector,
        scalar: &Operand,
        role: LeftRole,
    ) -> Result<Rule, Invalid> {
        let outranks = Invalid::ScalarOutranks { scalar: scalar.ty, vector };
        let Type::Scalar(from) = scalar.ty else {
            // Clang checks no further when a complex value meets integer lanes.
            let is_accepted = self.policy.vectors.mixing == Mixing::ByRank
                && self.policy.conversions.drops_imaginary
                && vector.kind != VectorKind::Ext
                && vector.element.integer().is_some();
            return if is_accepted { Ok(Rule::Splat) } else { Err(outranks) };
        };
        if vector.kind == VectorKind::Ext {
            let is_same_kind = from.real().is_some() == vector.element.real().is_some();
            return match (from, vector.element) {
                (Scalar::Real(_), Scalar::Integer(_)) => Err(outranks),
                _ if self.policy.vectors.mixing != Mixing::NeverNarrower => Ok(Rule::Splat),
                _ if is_same_kind && self.policy.ranks.outranks(from, vector.element) => {
                    Err(outranks)
                }
                _ => Ok(Rule::ScalarRank),
            };
        }
        if self.fits_lane(scalar, from, vector.element) {
            Ok(Rule::ScalarFits)
        } else if (role == LeftRole::Value || vector.lanes == 1)
            && self.reinterprets_operands()
            && self.is_lax(scalar.ty, vector.into())
        {
            Ok(Rule::Reinterpret)
        } else {
            Err(Invalid::ScalarDoesNotFit { scalar: scalar.ty, vector })
        }
    }

    fn fits_lane(&self, scalar: &Operand, from: Scalar, lane: Scalar) -> bool {
        let by_size = self.policy.vectors.mixing == Mixing::BySize;
        let constant = match scalar.constant {
            Some(Constant::Integer(n)) => Some(n),
            _ => None,
        };
        match (from, lane) {
            _ if !self.can_splat(from) => false,
            (Scalar::Integer(from), Scalar::Integer(lane)) => match constant {
                Some(n) => self.integer_fits_lane(n, from, lane),
                None if by_size => self.width(from) <= self.width(lane),
                None => !self.policy.ranks.outranks(from.into(), lane.into()),
            },
            (Scalar::Integer(from), Scalar::Real(lane)) => {
                let format = self.format(lane);
                match constant {
                    Some(n) => self.integer_to_real(n, from, format).flags.is_empty(),
                    None if by_size => self.width(from) <= format.precision(),
                    None => self.bytes(from.into()) * 8 <= format.precision(),
                }
            }
            (Scalar::Real(_), Scalar::Integer(_)) => {
                !by_size && self.bytes(from) == self.bytes(lane)
            }
            (Scalar::Real(from), Scalar::Real(lane)) => self.real_fits_lane(scalar, from, lane),
        }
    }

    fn can_splat(&self, scalar: Scalar) -> bool {
        let vectors = &self.policy.vectors;
        match scalar.integer() {
            Some(Integer::Bool) => vectors.splats_bool,
            Some(Integer::BitInt(_) | Integer::UnsignedBitInt(_)) => {
                vectors.mixing != Mixing::BySize
            }
            _ => true,
        }
    }

    fn integer_fits_lane(&self, n: i128, from: Integer, lane: Integer) -> bool {
        let is_negative = n < 0 && self.is_signed(from);
        let bits = if is_negative { 129 - n.leading_ones() } else { 128 - n.leading_zeros() };
        match (self.policy.vectors.mixing, self.is_signed(lane)) {
            // GCC attributes any mismatch between a signed and an unsigned type to the sign alone.
            (Mixing::BySize, true) if !self.is_signed(from) => true,
            (Mixing::BySize, false) if is_negative => true,
            (Mixing::BySize, true) => bits + u32::from(!is_negative) <= self.width(lane),
            _ => bits <= self.width(lane),
        }
    }

    fn real_fits_lane(&self, scalar: &Operand, from: Real, lane: Real) -> bool {
        let is_exact = |value: Value| {
            !value.convert(self.format(lane), Round::NearestEven).flags.contains(Flags::INEXACT)
        };
        match (self.policy.vectors.mixing, scalar.constant) {
            (Mixing::BySize, _) if self.format(from).bits() <= self.format(lane).bits() => true,
            (_, Some(Constant::Real(value))) => {
                (scalar.is_literal || !self.policy.vectors.needs_literal) && is_exact(value)
            }
            (Mixing::BySize, _) => false,
            _ => !self.policy.ranks.outranks(from.into(), lane.into()),
        }
    }

    fn unify_elementwise(
        &self,
        vector: Vector,
        left: &Operand,
        right: &Operand,
        role: LeftRole,
    ) -> Result<Binary, Invalid> {
        let lanes = right.ty.vector().map_or(vector.lanes, |other| other.lanes.min(vector.lanes));
        let ty = match role {
            LeftRole::Target if left.ty.vector().is_some_and(|target| target.lanes > lanes) => {
                return Err(Invalid::Implicit { from: right.ty, to: left.ty });
            }
            LeftRole::Target => left.ty,
            LeftRole::Value => {
                let (element, _) = self.common_element(left.ty.element(), right.ty.element())?;
                Vector { element, lanes, ..vector }.into()
            }
        };
        Ok(convert_both(ty, left, right, Rule::ShorterWins))
    }

    pub(super) fn vector_logical(
        &self,
        op: Op,
        left: &Operand,
        right: &Operand,
    ) -> Result<Binary, Invalid> {
        if self.policy.vectors.logic == Logic::Separately {
            return self.separate_tests(op, left.ty, right.ty);
        }
        let operands = self.unify(left, right, LeftRole::Value)?;
        match (self.policy.vectors.logic, operands.ty.vector().map(|vector| vector.kind)) {
            (Logic::Any, _) | (Logic::ExtOnly, Some(VectorKind::Ext)) => {
                Ok(self.to_comparison(operands))
            }
            _ => Err(Invalid::Operand { op, ty: operands.ty }),
        }
    }

    fn separate_tests(&self, op: Op, left: Type, right: Type) -> Result<Binary, Invalid> {
        let test = |ty: Type| match ty {
            Type::Vector(_) => Conversion::direct(ty, ty, Rule::Mask),
            _ => Conversion::direct(ty, Integer::Bool.into(), Rule::Truth),
        };
        let masks = [left, right].map(|ty| ty.vector().map(|vector| self.mask(vector)));
        match masks {
            [Some(a), Some(b)] if a != b => Err(Invalid::Operand { op, ty: right }),
            [Some(mask), _] | [_, Some(mask)] => {
                Ok(Binary::with_common_type(test(left), test(right), mask, Rule::Mask))
            }
            [None, None] => Err(Invalid::Operand { op, ty: left }),
        }
    }

    pub(super) fn can_negate(&self, vector: Vector) -> bool {
        match self.policy.vectors.logic {
            Logic::ExtOnly => vector.kind == VectorKind::Ext,
            Logic::Any | Logic::Separately | Logic::NotOnly => vector.kind != VectorKind::Neon,
        }
    }

    pub(super) fn vector_shift(
        &self,
        left: &Operand,
        right: &Operand,
        role: LeftRole,
    ) -> Result<Binary, Invalid> {
        let mixing = self.policy.vectors.mixing;
        let error = Err(Invalid::VectorShift { left: left.ty, right: right.ty });
        let is_bools =
            |ty: Type| ty.vector().is_some_and(|vector| vector.element == Integer::Bool.into());
        let (ty, count) = match (left.ty, right.ty) {
            (a, b) if is_bools(a) || is_bools(b) => return error,
            (_, count) if count == Integer::Bool.into() && !self.policy.vectors.splats_bool => {
                return error;
            }
            (Type::Scalar(_), _) if role == LeftRole::Target && mixing == Mixing::Elementwise => {
                return error;
            }
            (Type::Vector(a), Type::Vector(b)) => {
                let is_match = match mixing {
                    Mixing::NeverNarrower => true,
                    Mixing::BySize => differ_in_sign_alone(a, b),
                    _ => self.bytes(a.element) == self.bytes(b.element),
                };
                if a.lanes != b.lanes || !is_match {
                    return error;
                }
                (a, b)
            }
            (Type::Vector(a), _) => (a, Vector { element: right.ty.element(), ..a }),
            (_, Type::Vector(b)) => match mixing {
                Mixing::NeverNarrower => return error,
                Mixing::BySize => self.check_scalar_operand(b, left, role).map(|_| (b, b))?,
                _ => (Vector { kind: VectorKind::Ext, ..b }, b),
            },
            _ => return error,
        };
        let left = Conversion::direct(left.ty, ty.into(), Rule::VectorShift);
        let right = Conversion::direct(right.ty, count.into(), Rule::VectorShift);
        Ok(Binary::with_common_type(left, right, ty.into(), Rule::VectorShift))
    }

    /// The type of a test of `vector`.
    pub(super) fn mask(&self, vector: Vector) -> Type {
        let vectors = &self.policy.vectors;
        let (candidates, kind) = match vector.kind {
            VectorKind::Ext if vector.element == Integer::Bool.into() => return vector.into(),
            VectorKind::Ext => (vectors.ext_masks, VectorKind::Ext),
            VectorKind::Gnu | VectorKind::Neon => (vectors.masks, VectorKind::Gnu),
        };
        let size = self.bytes(vector.element);
        let integer = candidates.into_iter().find(|&integer| self.bytes(integer.into()) == size);
        Vector { element: integer.unwrap_or(Integer::Int128).into(), kind, ..vector }.into()
    }

    /// The rule by which `from` converts implicitly to `to`, where one is a vector.
    pub(super) fn vector_assignment(&self, from: Type, to: Type) -> Option<Rule> {
        let vectors = &self.policy.vectors;
        let is_ext = |ty: Type| ty.vector().is_some_and(|vector| vector.kind == VectorKind::Ext);
        match (from, to) {
            _ if from == to => Some(Rule::Assign),
            (Type::Vector(a), _) if vectors.are_elementwise() => {
                (a.lanes >= to.vector().map_or(1, |b| b.lanes)).then_some(Rule::ShorterWins)
            }
            (Type::Vector(_), _) if is_ext(from) && is_ext(to) => None,
            (Type::Vector(a), Type::Vector(b)) if have_same_lanes(a, b) => Some(Rule::Assign),
            (Type::Vector(a), Type::Vector(b)) => {
                let is_compatible = from.is_floating() == to.is_floating()
                    && (!from.is_floating() || a.lanes == b.lanes);
                let is_accepted =
                    (is_compatible || self.reinterprets_operands()) && self.is_lax(from, to);
                is_accepted.then_some(Rule::Reinterpret)
            }
            (Type::Vector(a), _) => {
                (a.lanes == 1 && vectors.unwraps_one_lane && self.is_lax(from, to))
                    .then_some(Rule::Reinterpret)
            }
            _ => is_ext(to).then_some(Rule::Splat),
        }
    }

    /// The rule by which `from` is cast to `to`, where one is a vector.
    pub(super) fn vector_cast(&self, from: Type, to: Type) -> Option<Rule> {
        let vectors = &self.policy.vectors;
        match (from, to) {
            _ if from == to => Some(Rule::Cast),
            (Type::Vector(Vector { lanes: 1, .. }), Type::Vector(_))
                if vectors.are_elementwise() =>
            {
                Some(Rule::Splat)
            }
            _ if vectors.are_elementwise() => self
                .vector_assignment(from, to)
                .or(self.have_same_bits(from, to).then_some(Rule::Reinterpret)),
            (Type::Vector(_), Type::Vector(b))
                if b.kind == VectorKind::Ext && vectors.mixing == Mixing::NeverNarrower =>
            {
                None
            }
            (Type::Scalar(_) | Type::Complex(_), Type::Vector(b)) if b.kind == VectorKind::Ext => {
                Some(Rule::Splat)
            }
            _ if from.real().is_some() || to.real().is_some() => None,
            _ => self.have_same_bits(from, to).then_some(Rule::Reinterpret),
        }
    }

    /// Whether the bits of one type may be taken for the other without a cast.
    pub(super) fn is_lax(&self, a: Type, b: Type) -> bool {
        let lanes = self.policy.vectors.lax;
        lanes.admits(a.element()) && lanes.admits(b.element()) && self.have_same_bits(a, b)
    }

    fn have_same_bits(&self, a: Type, b: Type) -> bool {
        let size = |ty: Type, other: Type| match (ty, other) {
            (Type::Vector(vector), _) => Some(self.bytes(vector.element) * u32::from(vector.lanes)),
            (Type::Scalar(scalar), Type::Vector(vector)) if vector.kind != VectorKind::Ext => {
                Some(self.bytes(scalar))
            }
            _ => None,
        };
        size(a, b).is_some_and(|bytes| Some(bytes) == size(b, a))
    }
}

impl LaxVectors {
    pub(super) fn admits(self, element: Scalar) -> bool {
        match self {
            Self::None => false,
            Self::Integer => element.integer().is_some(),
            Self::All => true,
        }
    }
}

fn differ_in_sign_alone(a: Vector, b: Vector) -> bool {
    let unsigned = |vector: Vector| vector.element.integer().map(Integer::to_unsigned);
    a.lanes == b.lanes && unsigned(a).is_some() && unsigned(a) == unsigned(b)
}

fn have_same_lanes(a: Vector, b: Vector) -> bool {
    (a.element, a.lanes) == (b.element, b.lanes)
}
