//! Conversions to a type that is given: assignments and casts. Also which types there are.

use super::{Conversion, Invalid, Operand, Rule};
use crate::dialect::Dialect;
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

impl Dialect {
    /// The conversion of `operand` by assignment to the type `to`. Initializers, prototyped
    /// arguments and returned values get the same.
    ///
    /// # Errors
    ///
    /// Where the conversion cannot be implicit.
    #[inline]
    pub fn assign(&self, to: Type, operand: &Operand) -> Result<Conversion, Invalid> {
        let from = operand.ty;
        let rule = match from == to || (from.integer().is_some() && to.integer().is_some()) {
            true => Rule::Assign,
            false => self.implicit_rule(from, to)?,
        };
        Ok(Conversion::direct(from, to, rule))
    }

    fn implicit_rule(&self, from: Type, to: Type) -> Result<Rule, Invalid> {
        let error = Invalid::Implicit { from, to };
        if from.vector().is_some() || to.vector().is_some() {
            let is_dropped = from.is_complex() && !self.policy.conversions.drops_imaginary;
            return self.vector_assignment(from, to).filter(|_| !is_dropped).ok_or(error);
        }
        let conversions = &self.policy.conversions;
        if !conversions.drops_imaginary && from.is_complex() && !to.is_complex() && to != BOOL {
            return Err(error);
        }
        let (Scalar::Real(left), Scalar::Real(right)) = (to.element(), from.element()) else {
            return Ok(Rule::Assign);
        };
        let is_rejected = match from.is_complex() || to.is_complex() {
            true => !conversions.assigns_complex_quads && self.are_unordered_quads(left, right),
            false => {
                self.are_inconvertible(left, right)
                    || (!conversions.assigns_quads && self.are_unordered_quads(left, right))
            }
        };
        if is_rejected { Err(Invalid::Unordered { left, right }) } else { Ok(Rule::Assign) }
    }

    /// Checks that the result of a compound assignment's operation can go back into its target.
    pub(super) fn check_store_back(&self, to: Type, from: Type) -> Result<(), Invalid> {
        let is_accepted = match (from, to) {
            _ if from == to => true,
            (Type::Vector(Vector { lanes: 1, .. }), Type::Scalar(_))
                if self.reinterprets_operands() =>
            {
                self.is_lax(from, to)
            }
            (Type::Vector(_), _) | (_, Type::Vector(_)) => {
                self.vector_assignment(from, to).is_some()
            }
            (Type::Complex(_), BOOL) if self.policy.conversions.stores_complex_in_bool => true,
            (Type::Complex(_), Type::Scalar(_)) => self.policy.conversions.drops_imaginary,
            _ => true,
        };
        if is_accepted { Ok(()) } else { Err(Invalid::Implicit { from, to }) }
    }

    /// The conversion of `operand` by a cast to the type `to`.
    ///
    /// # Errors
    ///
    /// Where not even a cast converts.
    #[inline]
    pub fn cast(&self, to: Type, operand: &Operand) -> Result<Conversion, Invalid> {
        let from = operand.ty;
        let rule = match (from, to) {
            (Type::Vector(_), _) | (_, Type::Vector(_)) => self.vector_cast(from, to),
            (Type::Scalar(Scalar::Real(right)), Type::Scalar(Scalar::Real(left)))
                if self.are_inconvertible(left, right) =>
            {
                return Err(Invalid::Unordered { left, right });
            }
            (Type::Complex(_), Type::Scalar(_)) if to != BOOL => {
                self.policy.conversions.casts_complex_to_real.then_some(Rule::Cast)
            }
            _ => Some(Rule::Cast),
        };
        rule.map(|rule| Conversion::direct(from, to, rule)).ok_or(Invalid::Cast { from, to })
    }

    fn are_inconvertible(&self, a: Real, b: Real) -> bool {
        let is_half = |real| matches!(real, Real::Float16 | Real::Fp16 | Real::Half);
        let are_unordered_halves =
            (a == Real::BFloat16 && is_half(b)) || (b == Real::BFloat16 && is_half(a));
        !self.policy.conversions.converts_unordered
            && (are_unordered_halves || self.are_unordered_quads(a, b))
    }

    /// Whether one is binary128 and the other double-double.
    fn are_unordered_quads(&self, a: Real, b: Real) -> bool {
        let (a, b) = (self.format(a), self.format(b));
        a != b && a.bits() == 128 && b.bits() == 128
    }

    /// Checks that `ty` may be declared.
    ///
    /// # Errors
    ///
    /// For a type that the target does not support, or one that the language cannot form.
    pub fn validate(&self, ty: Type) -> Result<(), Invalid> {
        let element = ty.element();
        let is_available = match element {
            Scalar::Integer(integer) => self.has_integer(integer),
            Scalar::Real(real) => self.accepts(real),
        };
        match ty {
            _ if !is_available => Err(Invalid::Unavailable(element)),
            Type::Complex(_) if !self.has_complex(element) => Err(Invalid::ComplexElement(element)),
            Type::Vector(vector) if !self.has_vector(vector) => Err(Invalid::VectorType(vector)),
            _ => Ok(()),
        }
    }

    /// Whether `real` can be named: the dialect has it, or it inherits it from C.
    pub(super) fn accepts(&self, real: Real) -> bool {
        let is_c_real = matches!(real, Real::Float16 | Real::Fp16 | Real::LongDouble);
        self.has_real_type(real) || (is_c_real && self.policy.types.accepts_c_reals)
    }

    fn has_complex(&self, element: Scalar) -> bool {
        use Integer::{BitInt, Bool, Char8, Char16, Char32, UnsignedBitInt, WChar};
        let types = &self.policy.types;
        match element {
            Scalar::Real(Real::BFloat16 | Real::Fp16 | Real::Half)
            | Scalar::Integer(Bool | WChar | Char8 | Char16 | Char32) => false,
            Scalar::Real(Real::GnuFloat128 | Real::Ibm128 | Real::Float80)
            | Scalar::Integer(BitInt(_) | UnsignedBitInt(_)) => types.has_vendor_complex,
            _ => true,
        }
    }

    fn has_vector(&self, Vector { element, lanes, kind }: Vector) -> bool {
        let types = &self.policy.types;
        let is_element = match element {
            Scalar::Integer(Integer::Bool) => kind == VectorKind::Ext && types.has_bool_vectors,
            Scalar::Integer(Integer::BitInt(width) | Integer::UnsignedBitInt(width)) => {
                types.has_clang_vectors && width.is_power_of_two()
            }
            _ => true,
        };
        let is_shape = match kind {
            VectorKind::Gnu => types.has_clang_vectors || lanes.is_power_of_two(),
            VectorKind::Ext => types.has_clang_vectors,
            VectorKind::Neon => {
                types.has_neon_vectors && matches!(self.bytes(element) * u32::from(lanes), 8 | 16)
            }
        };
        lanes > 0 && is_element && is_shape
    }

    /// Whether the compiler knows the attribute that declares this kind of vector. One that does
    /// not ignores it, and declares a scalar.
    pub fn supports_vector_attribute(&self, kind: VectorKind) -> bool {
        kind == VectorKind::Gnu || self.policy.types.has_clang_vectors
    }

    /// The type that the keyword `real` names. In GCC some keywords are other types' aliases.
    pub fn canonical(&self, real: Real) -> Real {
        self.policy.ranks.canonical(real)
    }

    pub(super) fn bytes(&self, scalar: Scalar) -> u32 {
        self.layout(scalar.into()).size
    }
}

const BOOL: Type = Type::Scalar(Scalar::Integer(Integer::Bool));
