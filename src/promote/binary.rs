//! Binary operators: promote each operand, unify the shape and the element, pick the format.

use core::hint::cold_path;

use super::{Binary, Conversion, Invalid, Op, Operand, Rule};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::types::{Integer, Real, Scalar, Type};

impl Binary {
    /// Operands whose common type is `ty`.
    pub(super) fn with_common_type(
        left: Conversion,
        right: Conversion,
        ty: Type,
        rule: Rule,
    ) -> Self {
        Self { left, right, ty, evaluation: None, rule }
    }
}

/// What the left operand is to its operator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LeftRole {
    Value,
    /// The target of a compound assignment.
    Target,
}

impl Dialect {
    /// Types `left op right`.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::format::Format;
    /// use floatty::promote::Op;
    /// use floatty::types::{Integer, Real};
    ///
    /// let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
    /// let sum = c.binary(Op::Add, &Real::Float16.into(), &Integer::Long.into())?;
    /// assert_eq!(sum.ty, Real::Float16.into());
    /// assert_eq!(sum.evaluation, Some(Format::Float));
    /// assert!(c.binary(Op::Rem, &Real::Float.into(), &Integer::Int.into()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Where the compiler rejects the operation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn binary(&self, op: Op, left: &Operand, right: &Operand) -> Result<Binary, Invalid> {
        match self.tabulated(left, right) {
            Some(sum) if op.is_arithmetic() => Ok(*sum),
            Some(sum) if op.is_comparison() => {
                Ok(Binary { evaluation: None, ..self.to_comparison(*sum) })
            }
            Some(sum) if (op.is_bitwise() || op == Op::Rem) && !sum.ty.is_floating() => Ok(*sum),
            _ => {
                cold_path();
                self.type_operation(op, left, right, LeftRole::Value)
            }
        }
    }

    /// What [`Self::operate`] answers for the sum of two plain scalars.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tabulated(&self, left: &Operand, right: &Operand) -> Option<&Binary> {
        match (left.ty, left.bit_width, right.ty, right.bit_width) {
            (Type::Scalar(a), None, Type::Scalar(b), None) => self.policy.ranks.sum(a, b),
            _ => None,
        }
    }

    /// The type that the usual arithmetic conversions give two scalars, without the steps to it;
    /// `None` if they do not mix.
    #[inline]
    pub fn common_type(&self, left: Scalar, right: Scalar) -> Option<Type> {
        match self.policy.ranks.sum(left, right) {
            Some(sum) => Some(sum.ty),
            None => self.untabulated_type(left, right),
        }
    }

    #[cold]
    fn untabulated_type(&self, left: Scalar, right: Scalar) -> Option<Type> {
        Some(self.unify(&left.into(), &right.into(), LeftRole::Value).ok()?.ty)
    }

    /// Types `target op= value`. The operation is done in `left.to`, and `ty` is the target's type.
    ///
    /// # Errors
    ///
    /// Where the compiler rejects the operation, or the assignment of its result.
    pub fn compound_assign(
        &self,
        op: Op,
        target: &Operand,
        value: &Operand,
    ) -> Result<Binary, Invalid> {
        if op.is_comparison() || op.is_logical() {
            return Err(Invalid::Operand { op, ty: target.ty });
        }
        let operation = self.type_operation(op, target, value, LeftRole::Target)?;
        self.check_store_back(target.ty, operation.ty)?;
        Ok(Binary { ty: target.ty, ..operation })
    }

    #[inline(never)]
    fn type_operation(
        &self,
        op: Op,
        left: &Operand,
        right: &Operand,
        role: LeftRole,
    ) -> Result<Binary, Invalid> {
        let has_vector = left.ty.vector().is_some() || right.ty.vector().is_some();
        if !(has_vector && op.is_comparison()) {
            self.check_operand(op, left.ty)?;
            self.check_operand(op, right.ty)?;
        }
        match op {
            _ if op.is_logical() && has_vector => self.vector_logical(op, left, right),
            _ if op.is_shift() && has_vector => self.vector_shift(left, right, role),
            _ if op.is_logical() => {
                let truth = self.policy.operators.truth.into();
                Ok(Binary::with_common_type(
                    self.condition(left)?,
                    self.condition(right)?,
                    truth,
                    Rule::Truth,
                ))
            }
            _ if op.is_shift() => {
                let [left, right] = [left, right].map(|side| self.promote(side, Rule::Shift));
                Ok(Binary::with_common_type(left, right, left.to, Rule::Shift))
            }
            _ if op.is_comparison() => Ok(self.to_comparison(self.unify(left, right, role)?)),
            _ => {
                let binary = self.unify(left, right, role)?;
                // Two vectors of a storage-only half are widened together; a splat is not.
                let widened = match binary.ty.element() {
                    Scalar::Real(real) if has_vector && left.ty == right.ty => {
                        binary.ty.with_element(self.policy.ranks.storage_promotion(real).to)
                    }
                    _ => binary.ty,
                };
                Ok(Binary { evaluation: self.evaluation(widened), ..binary })
            }
        }
    }

    fn check_operand(&self, op: Op, ty: Type) -> Result<(), Invalid> {
        let is_accepted = match op {
            Op::Rem if self.policy.operators.floating_remainder => {
                !ty.is_complex() && ty.element() != Real::Double.into()
            }
            _ if op == Op::Rem || op.is_bitwise() || op.is_shift() => {
                !ty.is_floating() && !ty.is_complex()
            }
            _ => !ty.is_complex() || !op.is_comparison() || op.is_equality(),
        };
        if is_accepted { Ok(()) } else { Err(Invalid::Operand { op, ty }) }
    }

    /// Gives a comparison of unified operands its own type.
    #[inline]
    pub(super) fn to_comparison(&self, operands: Binary) -> Binary {
        match operands.ty {
            Type::Vector(vector) => Binary { ty: self.mask(vector), rule: Rule::Mask, ..operands },
            _ => Binary { ty: self.policy.operators.truth.into(), ..operands },
        }
    }

    /// The usual arithmetic conversions.
    pub(super) fn unify(
        &self,
        left: &Operand,
        right: &Operand,
        role: LeftRole,
    ) -> Result<Binary, Invalid> {
        // Beside another floating type, a floating target is not promoted.
        let keeps_left =
            role == LeftRole::Target && left.ty.is_floating() && right.ty.is_floating();
        match (self.tabulated(left, right), left.ty.vector().or(right.ty.vector())) {
            (Some(sum), _) if !keeps_left || sum.left.promoted() == left.ty => {
                Ok(Binary { evaluation: None, ..*sum })
            }
            (_, Some(vector)) => self.unify_vectors(vector, left, right, role),
            _ => self.unify_elements(left, right, keeps_left),
        }
    }

    /// The same for real and complex operands, which may be missing from the table.
    fn unify_elements(
        &self,
        left: &Operand,
        right: &Operand,
        keeps_left: bool,
    ) -> Result<Binary, Invalid> {
        let left = match keeps_left {
            true => Conversion::direct(left.ty, left.ty, Rule::SameType),
            false => self.promote(left, Rule::SameType),
        };
        let right = self.promote(right, Rule::SameType);
        let [a, b] = [left.to, right.to].map(|ty| match ty {
            Type::Complex(part) if self.policy.operators.promotes_complex_integers => {
                self.policy.ranks.promotion(part).to
            }
            _ => ty.element(),
        });
        let (element, rule) = self.common_element(a, b)?;
        let (ty, rule) = match (left.to.is_complex(), right.to.is_complex()) {
            (false, false) => (element.into(), rule),
            (true, true) => (Type::Complex(element), rule),
            _ => (Type::Complex(element), Rule::Complex),
        };
        if let Type::Complex(Scalar::Integer(Integer::BitInt(_) | Integer::UnsignedBitInt(_))) = ty
        {
            self.validate(ty)?;
        }
        let [left, right] =
            [left, right].map(|side| side.then(side.to.with_element(element), rule));
        Ok(Binary::with_common_type(left, right, ty, rule))
    }

    pub(super) fn common_element(&self, a: Scalar, b: Scalar) -> Result<(Scalar, Rule), Invalid> {
        self.policy.ranks.common(a, b).map_err(|(left, right)| Invalid::Unordered { left, right })
    }

    /// The format that `+ - * /` in the type `ty` are rounded to; `None` for an integer type.
    pub fn evaluation(&self, ty: Type) -> Option<Format> {
        let evaluation = self.policy.ranks.evaluation(ty.element().real()?);
        Some(if ty.vector().is_some() { evaluation.vector } else { evaluation.scalar })
    }

    /// The rule by which arithmetic in the type `ty` has the format `evaluation`.
    pub fn evaluation_rule(&self, ty: Type, evaluation: Format) -> Rule {
        match evaluation {
            _ if ty.element().real().is_some_and(|real| self.format(real) == evaluation) => {
                Rule::OwnFormat
            }
            Format::X86Fp80 => Rule::X87,
            _ => Rule::Excess,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::Language;
    use crate::dialect::policy::tabulated;

    #[test]
    fn the_table_agrees_with_the_pipeline() {
        for (triple, language, flag) in [
            ("x86_64-linux-gnu", Language::C, "-ffp-eval-method=double"),
            ("powerpc64le-linux-gnu", Language::Cxx, "-mfloat128"),
            ("avr", Language::C, "-O2"),
        ] {
            let builder = Dialect::builder(triple.parse().unwrap());
            let dialect = builder.language(language).flags([flag]).build().unwrap();
            for (a, b) in tabulated().flat_map(|a| tabulated().map(move |b| (a, b))) {
                let (left, right) = (&a.into(), &b.into());
                let sum = dialect.unify_elements(left, right, false);
                assert_eq!(dialect.unify(left, right, LeftRole::Value), sum);
                assert_eq!(dialect.common_type(a, b), sum.ok().map(|sum| sum.ty));
                let stored = dialect.unify_elements(left, right, a.real().and(b.real()).is_some());
                assert_eq!(dialect.unify(left, right, LeftRole::Target), stored);
                for op in Op::ALL {
                    let whole = dialect.type_operation(op, left, right, LeftRole::Value);
                    assert_eq!(dialect.binary(op, left, right), whole);
                }
            }
        }
    }
}
