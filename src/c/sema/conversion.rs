//! Implicit conversions and casts.

use super::{ObjectRepresentation, Sema, Strictness};
use crate::c::error::SemaErrorKind;
use crate::ir::{ConversionContext, ExprId, ExprKind, TypeId, TypeKind};
use crate::promote::{Constant, Conversion, Invalid, Operand};
use crate::source::Location;
use crate::types::{Integer, Type};

impl Sema<'_> {
    fn convert_or_report(
        &mut self,
        operand: ExprId,
        conversion_result: Result<Conversion, Invalid>,
        reason: ConversionContext,
        context: Location,
    ) -> ExprId {
        match conversion_result {
            Ok(conversion) => self.ir.convert(operand, conversion, reason, context),
            Err(invalid) => {
                self.report(self.ir.arena[operand].location, SemaErrorKind::Invalid(invalid));
                operand
            }
        }
    }

    /// Converts `value` to `ty` as if by assignment.
    pub fn convert_for_assignment(
        &mut self,
        ty: TypeId,
        value: ExprId,
        reason: ConversionContext,
        location: Location,
    ) -> ExprId {
        match (self.ir.types.arithmetic(ty), self.ir.arithmetic(value)) {
            _ if self.is_distinct_enumeration(ty) => {
                let from = self.ir.type_of(value);
                if self.ir.types.kind(from) != self.ir.types.kind(ty) && !from.is_poison() {
                    self.report_if_strict(location, SemaErrorKind::NoConversion { from, to: ty });
                }
                value
            }
            (Some(to), Some(from)) if to == from => {
                if to.is_floating() {
                    self.set_conditional_context(value, location);
                }
                value
            }
            (Some(to), Some(from)) => {
                let conversion_result =
                    self.dialect.assign(to, &self.ir.arena.operand(value, from));
                let converted = self.convert_or_report(value, conversion_result, reason, location);
                // The destination may be more than the model sees: an enumeration, or atomic.
                if converted != value {
                    self.ir.arena.nodes[converted.index()].ty = ty;
                }
                converted
            }
            _ => {
                self.check_kinds(ty, value, Explicitness::Implicit);
                self.ir.add_pointer_conversion(value, ty);
                value
            }
        }
    }

    /// Tells a `?:` which token takes its value, since no conversion will.
    fn set_conditional_context(&mut self, value: ExprId, location: Location) {
        let inner = self.ir.arena.ignore_parens(value);
        if let ExprKind::Conditional { context, .. } = &mut self.ir.arena.nodes[inner.index()].kind
        {
            *context = location;
        }
    }

    /// Applies the default argument promotions.
    pub(super) fn promote_argument(&mut self, argument: ExprId, call: Location) -> ExprId {
        let Some(operand) = self.ir.operand(argument) else { return argument };
        self.convert_or_report(
            argument,
            self.dialect.vararg(&operand),
            ConversionContext::Variadic,
            call,
        )
    }

    /// Tests `value` against zero. A vector is left to the operator that takes it.
    pub fn convert_condition(&mut self, value: ExprId, context: Location) -> ExprId {
        match self.ir.arithmetic(value) {
            Some(ty @ (Type::Scalar(_) | Type::Complex(_))) if ty.is_floating() => {
                let conversion_result = self.dialect.condition(&self.ir.arena.operand(value, ty));
                self.convert_or_report(
                    value,
                    conversion_result,
                    ConversionContext::Condition,
                    context,
                )
            }
            _ => value,
        }
    }

    /// `(ty)operand`.
    pub fn build_cast(&mut self, ty: TypeId, operand: ExprId, start: Location) -> ExprId {
        let mut ty = ty.unqualified();
        let (mut conversion, mut constant) = (None, None);
        self.check_value_type(ty, start);
        if let (Some(to), Some(from)) = (self.ir.types.arithmetic(ty), self.ir.operand(operand)) {
            match self.dialect.cast(to, &from) {
                Ok(conversion_result) => {
                    (conversion, constant) = (
                        Some(conversion_result),
                        self.ir.fold_conversion(operand, &conversion_result),
                    );
                }
                Err(invalid) => ty = self.report_and_poison(start, SemaErrorKind::Invalid(invalid)),
            }
        } else {
            self.check_kinds(ty, operand, Explicitness::Explicit);
            self.ir.needs_lint |=
                self.ir.is_floating_reinterpretation(self.ir.type_of(operand), ty);
            constant =
                self.ir.integer_value(operand).and_then(|address| self.fold_address(ty, address));
        }
        let id = self.ir.push(ExprKind::Cast { operand, conversion }, ty, start, start);
        self.ir.with_constant(id, constant)
    }

    /// A constant address as a value of type `ty`.
    fn fold_address(&self, ty: TypeId, address: i128) -> Option<Constant> {
        let address = Constant::Integer(address);
        let Some(to) = self.ir.types.arithmetic(ty) else { return Some(address) };
        let conversion = self.dialect.cast(to, &Operand::from(Integer::LongLong)).ok()?;
        self.dialect.fold_conversion(&conversion, address)
    }

    /// Checks a conversion in which at most one side is arithmetic.
    fn check_kinds(&mut self, to: TypeId, value: ExprId, explicitness: Explicitness) {
        use Kind::{Floating, Integer, Pointer, Record, Unchecked, Void};
        let from = self.ir.type_of(value);
        let is_explicit = explicitness == Explicitness::Explicit;
        let error = SemaErrorKind::NoConversion { from, to };
        match (self.kind_of(from), self.kind_of(to)) {
            (Pointer, Pointer) if !is_explicit && self.strictness == Strictness::Strict => {
                if !self.converts_implicitly(value, to) {
                    self.report(self.ir.arena[value].location, error);
                }
            }
            (Unchecked, _) | (_, Unchecked | Void) | (Pointer, Pointer) | (Record, Record) => {}
            (Integer, Pointer) if is_explicit || self.ir.integer_value(value) == Some(0) => {}
            (Pointer, Integer) if is_explicit => {}
            (Pointer, Integer) if self.ir.types.arithmetic(to) == Some(BOOL) => {}
            // A cast to a union and a transparent union's argument both look like this.
            (Integer, Pointer) | (Pointer, Integer) | (Integer | Floating | Pointer, Record) => {
                self.report_if_strict(self.ir.arena[value].location, error);
            }
            _ => self.report(self.ir.arena[value].location, error),
        }
    }

    /// Whether the pointer or array `value` can initialize a `to`.
    fn converts_implicitly(&self, value: ExprId, to: TypeId) -> bool {
        let (Some(from), Some(to)) =
            (self.ir.types.pointee(self.ir.type_of(value)), self.ir.types.pointee(to))
        else {
            return false;
        };
        let needs_cast =
            self.follows_cxx() && self.ir.types.is_void(from) && !self.ir.types.is_void(to);
        self.ir.integer_value(value) == Some(0) || (self.are_related(from, to) && !needs_cast)
    }

    /// Whether pointers to the two types mix: they differ at most in sign, or one is `void`.
    pub(super) fn are_related(&self, a: TypeId, b: TypeId) -> bool {
        if let (TypeKind::Array { element: a, .. }, TypeKind::Array { element: b, .. }) =
            (self.ir.types.kind(a), self.ir.types.kind(b))
        {
            return self.are_related(a, b);
        }
        let unsigned = |ty| Some(self.ir.types.arithmetic(ty)?.integer()?.to_unsigned());
        self.have_same_type(a, b)
            || self.ir.types.is_void(a)
            || self.ir.types.is_void(b)
            || (unsigned(a).is_some() && unsigned(a) == unsigned(b) && !self.follows_cxx())
    }

    /// Whether the two types are compatible, their own qualifiers aside.
    pub fn have_same_type(&self, a: TypeId, b: TypeId) -> bool {
        self.ir.types.are_compatible(a.unqualified(), b.unqualified())
    }

    /// The value that `__builtin_bit_cast` makes of `operand`, whose size must be `ty`'s.
    pub fn fold_bit_cast(&mut self, ty: TypeId, operand: ExprId) -> Option<Constant> {
        let from = self.ir.type_of(operand);
        if self.ir.types.layout(self.dialect, from)?.size
            != self.ir.types.layout(self.dialect, ty)?.size
        {
            self.report(
                self.ir.arena[operand].location,
                SemaErrorKind::NoConversion { from, to: ty },
            );
            return None;
        }
        let mut image = Some(ObjectRepresentation::default());
        self.store_constant(&mut image, from, Some(0), operand);
        image?.load(self.dialect, 0, self.ir.types.arithmetic(ty)?)
    }

    fn kind_of(&self, ty: TypeId) -> Kind {
        match self.ir.types.kind(ty) {
            TypeKind::Poison | TypeKind::Opaque => Kind::Unchecked,
            TypeKind::Void => Kind::Void,
            TypeKind::Arithmetic(ty) if ty.is_floating() => Kind::Floating,
            TypeKind::Arithmetic(_) | TypeKind::Enum { .. } => Kind::Integer,
            TypeKind::Pointer(_) | TypeKind::Array { .. } | TypeKind::Function(_) => Kind::Pointer,
            TypeKind::Record(_) => Kind::Record,
        }
    }
}

const BOOL: Type = Type::Scalar(crate::types::Scalar::Integer(Integer::Bool));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Explicitness {
    Implicit,
    Explicit,
}

/// The classes of type between which a conversion is either possible or not.
#[derive(Clone, Copy)]
enum Kind {
    Unchecked,
    Void,
    Integer,
    Floating,
    Pointer,
    Record,
}
