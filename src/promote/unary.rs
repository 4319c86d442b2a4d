//! One operand: its promotions, unary operators, truth tests and variadic arguments.

use super::{Conversion, Invalid, Operand, Rule, UnaryOp};
use crate::dialect::Dialect;
use crate::dialect::policy::Promotion;
use crate::format::Format;
use crate::types::{Integer, Real, Scalar, Type};

/// How a unary operator treats its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unary {
    /// What happens to the operand.
    pub operand: Conversion,
    /// The type of the result.
    pub ty: Type,
    /// The format that the result is computed in, if this is a floating `+` or `-`.
    pub evaluation: Option<Format>,
    /// The rule that decided the type.
    pub rule: Rule,
}

impl Dialect {
    /// Types `op operand`.
    ///
    /// # Errors
    ///
    /// Where the operator does not take the operand.
    pub fn unary(&self, op: UnaryOp, operand: &Operand) -> Result<Unary, Invalid> {
        let error = Err(Invalid::UnaryOperand { op, ty: operand.ty });
        let unchanged = |rule| Conversion::direct(operand.ty, operand.ty, rule);
        let (operand, ty) = match (op, operand.ty) {
            (UnaryOp::Complement, ty) if ty.is_floating() && !ty.is_complex() => return error,
            (UnaryOp::Plus | UnaryOp::Minus | UnaryOp::Complement, _) => {
                let operand = self.promote(operand, Rule::Unary);
                (operand, operand.to)
            }
            (UnaryOp::Not, ty @ Type::Vector(_)) if self.policy.vectors.are_elementwise() => {
                let bools = ty.with_element(Integer::Bool.into());
                (Conversion::direct(ty, bools, Rule::Truth), bools)
            }
            (UnaryOp::Not, Type::Vector(vector)) if self.can_negate(vector) => {
                (unchanged(Rule::Mask), self.mask(vector))
            }
            (_, Type::Vector(_)) => return error,
            (UnaryOp::Not, _) => (self.condition(operand)?, self.policy.operators.truth.into()),
            (UnaryOp::Real | UnaryOp::Imag, ty) => (unchanged(Rule::Part), ty.element().into()),
        };
        let evaluation = (operand.rule == Rule::Unary).then(|| self.evaluation(ty)).flatten();
        Ok(Unary { operand, ty, evaluation, rule: operand.rule })
    }

    /// The conversion that comes before `__real__` or `__imag__` where the operand, of type `ty`,
    /// has excess precision: it is a floating literal, or the result of arithmetic.
    pub fn excess_part(&self, ty: Type) -> Option<Conversion> {
        let real = ty.element().real().filter(|_| self.policy.operators.parts_keep_excess)?;
        let excess = self.policy.ranks.evaluation(real).folding;
        let wider = if excess == Format::X86Fp80 { Real::LongDouble } else { Real::Float };
        (excess != self.format(real) && ty.vector().is_none())
            .then(|| Conversion::direct(ty, ty.with_element(wider.into()), Rule::Part))
    }

    /// Checks `++`, whose result has the operand's type.
    ///
    /// # Errors
    ///
    /// Where it does not take the type.
    #[inline]
    pub fn increment(&self, ty: Type) -> Result<(), Invalid> {
        let is_accepted = match ty {
            Type::Scalar(Scalar::Integer(Integer::Bool)) => self.policy.operators.increments_bool,
            Type::Scalar(_) | Type::Complex(_) => true,
            Type::Vector(vector) => self.policy.vectors.increments.admits(vector.element),
        };
        if is_accepted { Ok(()) } else { Err(Invalid::Increment(ty)) }
    }

    /// Checks `--`, whose result has the operand's type.
    ///
    /// # Errors
    ///
    /// Where it does not take the type.
    #[inline]
    pub fn decrement(&self, ty: Type) -> Result<(), Invalid> {
        match ty.integer() {
            Some(Integer::Bool) if !self.policy.operators.decrements_bool => {
                Err(Invalid::Increment(ty))
            }
            _ => self.increment(ty),
        }
    }

    /// The truth test of a controlling expression.
    ///
    /// # Errors
    ///
    /// For a vector, except in HLSL, where its first lane counts.
    #[inline]
    pub fn condition(&self, operand: &Operand) -> Result<Conversion, Invalid> {
        match operand.ty {
            Type::Vector(_) if !self.policy.vectors.are_elementwise() => {
                Err(Invalid::Condition(operand.ty))
            }
            ty => Ok(Conversion::direct(ty, Integer::Bool.into(), Rule::Truth)),
        }
    }

    /// The default argument promotions, which a variadic or unprototyped argument gets.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::types::Real;
    ///
    /// let c = Dialect::builder("aarch64-linux-gnu".parse()?).build()?;
    /// assert_eq!(c.vararg(&Real::Fp16.into())?.to, Real::Double.into());
    /// assert_eq!(c.vararg(&Real::Float16.into())?.to, Real::Float16.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Never for the compilers that are modeled, which pass every arithmetic type.
    pub fn vararg(&self, operand: &Operand) -> Result<Conversion, Invalid> {
        let conversion = match operand.ty.real() {
            Some(Real::Float | Real::Fp16 | Real::Half) => {
                let to = self.policy.operators.variadic_float.into();
                Conversion::direct(operand.ty, to, Rule::VarargPromoted)
            }
            _ => self.promote(operand, Rule::VarargPromoted),
        };
        Ok(match conversion.from == conversion.to {
            true => conversion.then(conversion.to, Rule::VarargUnchanged),
            false => conversion,
        })
    }

    /// The promotion that an operand of an arithmetic operator gets by itself.
    #[inline]
    pub(super) fn promote(&self, operand: &Operand, rule: Rule) -> Conversion {
        let ranks = &self.policy.ranks;
        let promotion = match (operand.ty, operand.bit_width) {
            (Type::Scalar(Scalar::Integer(integer)), Some(width))
                if !(self.policy.operators.keeps_full_bit_fields
                    && self.width(integer) == u32::from(width)) =>
            {
                self.bit_field_promotion(integer, width.into())
            }
            (Type::Scalar(scalar), _) | (Type::Complex(scalar @ Scalar::Real(_)), _) => {
                ranks.promotion(scalar)
            }
            (ty, _) => Promotion::none(ty.element()),
        };
        Conversion::after(promotion, operand.ty, operand.ty.with_element(promotion.to), rule)
    }

    fn bit_field_promotion(&self, integer: Integer, width: u32) -> Promotion {
        let int_width = self.width(Integer::Int);
        let to = match integer {
            Integer::BitInt(_) | Integer::UnsignedBitInt(_) => integer,
            _ if width < int_width || (width == int_width && self.is_signed(integer)) => {
                Integer::Int
            }
            _ if width == int_width => Integer::UnsignedInt,
            _ => return self.policy.ranks.promotion(integer.into()),
        };
        Promotion { to: to.into(), rule: Rule::BitFieldPromotion }
    }
}
