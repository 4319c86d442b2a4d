//! Constant folding, bit for bit as the compiler's static initializer.

mod complex;
mod exact;
mod integer;
mod math;

use core::cmp::Ordering;

use super::{Binary, Constant, Conversion, Op, Rule, Unary, UnaryOp};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::types::{Integer, Scalar, Type};
use crate::value::{ArithmeticOp, IntegerFormat, Round, Rounded, Value};

const NEAREST: Round = Round::NearestEven;

impl Dialect {
    /// The value of `constant` after `conversion`; `None` where a vector is involved.
    ///
    /// Call it for a cast even if the type stays the same: a cast drops excess precision.
    #[inline]
    pub fn fold_conversion(&self, conversion: &Conversion, constant: Constant) -> Option<Constant> {
        match (constant, conversion.to) {
            (Constant::Integer(n), Type::Scalar(Scalar::Integer(to))) => self.wrap(n, to),
            _ => self.convert(conversion, constant),
        }
    }

    fn convert(&self, conversion: &Conversion, constant: Constant) -> Option<Constant> {
        let (real, imaginary) = constant.parts();
        match conversion.to {
            Type::Scalar(Scalar::Integer(Integer::Bool)) => Some(truth(!constant.is_zero())),
            Type::Scalar(_) => self.convert_part(conversion, real),
            Type::Complex(_) => Constant::from_parts(
                self.convert_part(conversion, real)?,
                self.convert_part(conversion, imaginary)?,
            ),
            Type::Vector(_) => None,
        }
    }

    fn convert_part(&self, conversion: &Conversion, part: Constant) -> Option<Constant> {
        let to = match (conversion.to.element(), part) {
            (Scalar::Integer(to), Constant::Integer(n)) => return self.wrap(n, to),
            (Scalar::Integer(to), Constant::Real(value)) => {
                let width = Some(self.width(to)).filter(|width| (1..=128).contains(width))?;
                let bits =
                    value.to_integer(IntegerFormat::new(width, self.is_signed(to)), Round::Zero);
                return self.wrap(bits.value.cast_signed(), to);
            }
            (to, _) => to.real()?,
        };
        let is_final = matches!(conversion.rule, Rule::Assign | Rule::Cast | Rule::VarargPromoted);
        let own = self.format(to);
        let working_format = if is_final { own } else { self.policy.ranks.evaluation(to).folding };
        let value = match part {
            Constant::Real(pair)
                if self.policy.folding.is_pairwise
                    && pair.format() == Format::PpcFp128
                    && working_format != pair.format() =>
            {
                Value::from_bits(Format::Double, pair.bits() & u128::from(u64::MAX))
            }
            Constant::Real(value) => value,
            Constant::Integer(n) => {
                let format =
                    if self.policy.folding.rounds_integer_operands { own } else { working_format };
                self.integer_to_real(n, conversion.from.element().integer()?, format).value
            }
            _ => return None,
        };
        Some(Constant::Real(rounded(value, working_format)))
    }

    pub(super) fn integer_to_real(&self, n: i128, ty: Integer, format: Format) -> Rounded<Value> {
        match self.is_signed(ty) {
            true => Value::from_i128(n, format, NEAREST),
            false => Value::from_u128(n.cast_unsigned(), format, NEAREST),
        }
    }

    /// The value of `op operand`, where `operand` has been through [`Self::fold_conversion`].
    pub fn fold_unary(&self, op: UnaryOp, unary: &Unary, operand: Constant) -> Option<Constant> {
        let negate = |part| match part {
            Constant::Integer(n) => self.overflow(n.wrapping_neg(), unary.ty.element().integer()?),
            Constant::Real(value) => Some(Constant::Real(-value)),
            _ => None,
        };
        let (real, imaginary) = operand.parts();
        match (op, unary.operand.to) {
            (_, Type::Vector(_)) => None,
            (UnaryOp::Plus, _) => Some(operand),
            (UnaryOp::Not, _) => Some(truth(operand.is_zero())),
            (UnaryOp::Real, _) => Some(real),
            (UnaryOp::Imag, _) => Some(imaginary),
            (UnaryOp::Minus, Type::Scalar(_)) => negate(real),
            (UnaryOp::Minus, _) => Constant::from_parts(negate(real)?, negate(imaginary)?),
            (UnaryOp::Complement, Type::Complex(_)) => {
                Constant::from_parts(real, negate(imaginary)?)
            }
            (UnaryOp::Complement, ty) => match operand {
                Constant::Integer(n) => self.overflow(!n, ty.integer()?),
                _ => None,
            },
        }
    }

    /// The value of `left op right`, where both have been through [`Self::fold_conversion`].
    /// `None` where the compiler does not fold, as for an integer divided by zero.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::promote::{Constant, Op};
    ///
    /// let c = Dialect::builder("aarch64-linux-gnu".parse()?).build()?;
    /// let (one, n) = (c.literal("1.0L")?, c.literal("180")?);
    /// let division = c.binary(Op::Div, &one.into(), &n.into())?;
    /// let divisor = c.fold_conversion(&division.right, n.constant).unwrap();
    /// let Some(Constant::Real(degree)) = c.fold_binary(Op::Div, &division, one.constant, divisor)
    /// else { unreachable!() };
    /// assert_eq!(degree.bits(), 0x3ff7_6c16_c16c_16c1_6c16_c16c_16c1_6c17);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fold_binary(
        &self,
        op: Op,
        binary: &Binary,
        left: Constant,
        right: Constant,
    ) -> Option<Constant> {
        match (op, left, right) {
            _ if binary.ty.vector().is_some() => None,
            (Op::And, ..) => Some(truth(!left.is_zero() && !right.is_zero())),
            (Op::Or, ..) => Some(truth(!left.is_zero() || !right.is_zero())),
            (_, Constant::Integer(a), Constant::Integer(b)) => {
                self.fold_integers(op, binary.left.to.integer()?, a, b)
            }
            (_, Constant::Real(a), Constant::Real(b)) if op.is_comparison() => {
                Some(truth(evaluate_comparison(op, a.compare(b))))
            }
            (_, Constant::Real(a), Constant::Real(b)) => {
                let format = self.policy.ranks.evaluation(binary.left.to.real()?).folding;
                self.fold_reals(op, rounded(a, format), rounded(b, format)).map(Constant::Real)
            }
            _ => self.fold_complex(op, binary, left, right),
        }
    }

    fn fold_reals(&self, op: Op, a: Value, b: Value) -> Option<Value> {
        let operation = match op {
            Op::Add => ArithmeticOp::Add,
            Op::Sub => ArithmeticOp::Sub,
            Op::Mul => ArithmeticOp::Mul,
            Op::Div => ArithmeticOp::Div,
            _ => return None,
        };
        let result = match self.policy.folding.is_pairwise {
            // Subtraction negates twice, which shows in the signs of zeros.
            true if op == Op::Sub && a.format() == Format::PpcFp128 && a.is_finite() => {
                (-a).compute_pairwise(ArithmeticOp::Add, b).map(|sum| -sum)
            }
            // Division first rounds each pair to 106 contiguous bits.
            true if op == Op::Div && a.format() == Format::PpcFp128 => {
                let contiguous = |pair: Value| pair.mul(Value::from(1f64), NEAREST).value;
                contiguous(a).div(contiguous(b), NEAREST)
            }
            true => a.compute_pairwise(operation, b),
            false => a.compute(operation, b, NEAREST),
        };
        if !result.value.is_nan() || a.is_nan() || b.is_nan() {
            return Some(result.value);
        }
        let is_negative = self.policy.folding.signs_nan
            && matches!(op, Op::Mul | Op::Div)
            && a.is_negative() != b.is_negative();
        let nan = Value::nan(a.format());
        Some(if is_negative { -nan } else { nan })
    }

    /// `constant` as an object of the type `ty` stores it, without excess precision.
    pub fn stored(&self, ty: Type, constant: Constant) -> Constant {
        let Some(format) = ty.element().real().map(|real| self.format(real)) else {
            return constant;
        };
        match constant {
            Constant::Real(value) => Constant::Real(rounded(value, format)),
            Constant::Complex(a, b) => Constant::Complex(rounded(a, format), rounded(b, format)),
            _ => constant,
        }
    }
}

fn rounded(value: Value, format: Format) -> Value {
    if value.format() == format { value } else { value.convert(format, NEAREST).value }
}

fn truth(is_true: bool) -> Constant {
    Constant::Integer(is_true.into())
}

/// Whether the comparison `op` is true for `order`, which is `None` for unordered operands.
fn evaluate_comparison(op: Op, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return op == Op::Ne };
    match op {
        Op::Lt => order.is_lt(),
        Op::Le => order.is_le(),
        Op::Gt => order.is_gt(),
        Op::Ge => order.is_ge(),
        Op::Eq => order.is_eq(),
        _ => order.is_ne(),
    }
}
