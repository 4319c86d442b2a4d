//! What C++ adds to the typing of C: references, named casts, stricter enumerations and lists.

use super::Sema;
use crate::c::error::SemaErrorKind;
use crate::dialect::{Language, Typedef};
use crate::ir::{ConversionContext, ExprId, ExprKind, TypeId, TypeKind, ValueCategory};
use crate::source::{Interner, Location, Token, TokenKind};
use crate::types::{Integer, Real, Type};

/// The kind of a declared reference. The declared name has the type that is referred to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reference {
    Lvalue,
    Rvalue,
}

/// The aliases of `<stdfloat>`. A compiler has them all or none, as it has `_Float32` or not.
const STDFLOAT: [(&str, Real); 5] = [
    ("float16_t", Real::Float16),
    ("bfloat16_t", Real::BFloat16),
    ("float32_t", Real::Float32),
    ("float64_t", Real::Float64),
    ("float128_t", Real::Float128),
];

const STDDEF: [(&str, Typedef); 2] = [("size_t", Typedef::Size), ("ptrdiff_t", Typedef::PtrDiff)];

impl<'d> Sema<'d> {
    /// Whether `token`, which has no declaration, is C++'s `std`.
    pub fn is_namespace(&self, token: Token, names: &Interner) -> bool {
        self.dialect.language() == Language::Cxx
            && token.kind == TokenKind::Identifier
            && names.bytes(token.symbol) == b"std"
    }

    /// The types that a query finds in `std` without including a header.
    pub fn standard_types(&self) -> impl Iterator<Item = (&'static str, Type)> + use<'d> {
        let dialect = self.dialect;
        let has_stdfloat = dialect.standard().year >= 2023 && dialect.has_real_type(Real::Float32);
        let reals = STDFLOAT
            .into_iter()
            .filter(move |entry| has_stdfloat && dialect.has_real_type(entry.1));
        let integers = STDDEF.map(|(name, typedef)| (name, dialect.typedef(typedef).into()));
        reals.map(|(name, real)| (name, real.into())).chain(integers)
    }

    /// `T()` or `T{}`.
    pub fn build_zero_value(&mut self, ty: TypeId, start: Location) -> ExprId {
        if self.ir.types.arithmetic(ty).is_none_or(|ty| ty.vector().is_some()) {
            return self.ir.push_leaf(ty, start);
        }
        let zero = self.build_integer_constant(Integer::Int, Some(0), start);
        self.build_cast(ty, zero, start)
    }

    /// Converts `value`, which stands in braces, to `ty`.
    pub fn initialize_element(&mut self, ty: TypeId, value: ExprId, brace: Location) -> ExprId {
        let converted =
            self.convert_for_assignment(ty, value, ConversionContext::Initializer, brace);
        if converted != value && self.follows_cxx() {
            self.check_narrowing(converted);
        }
        converted
    }

    /// Reports `id` in strict mode if it is a narrowing conversion of an initializer.
    pub fn check_narrowing(&mut self, id: ExprId) {
        if let ExprKind::Conversion {
            operand,
            conversion,
            reason: ConversionContext::Initializer,
            ..
        } = self.ir.arena[id].kind
            && let Err(invalid) =
                self.dialect.check_narrowing(&conversion, self.ir.arena.constant(operand))
        {
            self.report_if_strict(self.ir.arena[id].location, SemaErrorKind::Invalid(invalid));
        }
    }

    /// Checks that a `reference` to `ty` can be bound to `value`.
    pub fn check_binding(&mut self, reference: Reference, ty: TypeId, value: ExprId) {
        let from = self.ir.type_of(value);
        let is_direct = self.is_lvalue(value) && self.have_same_type(from, ty);
        let binds = match reference {
            Reference::Lvalue => ty.is_const() || (is_direct && !from.is_const()),
            Reference::Rvalue => !is_direct,
        };
        if !binds {
            self.report_invalid_operands("&", &[value], self.ir.arena[value].location);
        }
    }

    /// `static_cast` converts values, and the other named casts convert pointers.
    pub fn check_named_cast(&mut self, is_static: bool, to: TypeId, operand: ExprId) {
        let from = self.ir.type_of(operand);
        let is_valid = match (self.ir.types.pointee(from), self.ir.types.pointee(to)) {
            (None, None) => is_static && !self.reshapes_vector(to, operand),
            (Some(a), Some(b)) => !is_static || self.are_related(a, b),
            _ => !is_static || self.ir.integer_value(operand) == Some(0),
        };
        if !is_valid && !self.have_same_type(from, to) {
            self.report_if_strict(
                self.ir.arena[operand].location,
                SemaErrorKind::NoConversion { from, to },
            );
        }
    }

    /// Whether `operand` is a vector that only a plain cast converts to `to`.
    fn reshapes_vector(&self, to: TypeId, operand: ExprId) -> bool {
        let types = self.ir.types.arithmetic(to).zip(self.ir.operand(operand));
        types.is_some_and(|(to, from)| {
            from.ty.vector().is_some() && self.dialect.assign(to, &from).is_err()
        })
    }

    /// Whether `ty` is an enumeration of C++, which takes no value of another type and no vector.
    pub(super) fn is_distinct_enumeration(&self, ty: TypeId) -> bool {
        matches!(self.ir.types.kind(ty), TypeKind::Enum { .. }) && self.follows_cxx()
    }

    /// Makes `id` an lvalue in C++, where that operator passes its `operands`' object on.
    pub(super) fn propagate_lvalue(&mut self, id: ExprId, operands: &[ExprId]) -> ExprId {
        let is_passed = |&operand: &ExprId| {
            self.is_lvalue(operand)
                && !self.ir.type_of(operand).is_const()
                && self.have_same_type(self.ir.type_of(operand), self.ir.type_of(id))
        };
        match self.follows_cxx() && operands.iter().all(is_passed) {
            true => self.ir.with_value_category(id, ValueCategory::Object),
            false => id,
        }
    }

    fn is_lvalue(&self, id: ExprId) -> bool {
        self.ir.arena[id].info.value_category != ValueCategory::Value
    }
}
