//! Complex arithmetic.

use super::{NEAREST, exact, rounded, truth};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::promote::{Binary, Constant, Op};
use crate::value::Value;

/// Arithmetic on the parts of complex operands.
struct Parts<'a> {
    dialect: &'a Dialect,
    /// The operation as if its operands were real.
    real: Binary,
}

type Pair = (Constant, Constant);

impl Dialect {
    pub(super) fn fold_complex(
        &self,
        op: Op,
        binary: &Binary,
        left: Constant,
        right: Constant,
    ) -> Option<Constant> {
        let element = binary.left.to.element().into();
        let real = Binary { left: binary.left.then(element, binary.rule), ..*binary };
        let parts = Parts { dialect: self, real };
        let fold = |op, x, y| parts.fold(op, x, y);
        let ((a, b), (c, d)) = (left.parts(), right.parts());
        let is_complex =
            |side| matches!(side, Constant::Complex(..) | Constant::ComplexInteger(..));
        let (x, y) = match (op, is_complex(left), is_complex(right), d) {
            (_, false, false, _) => return None,
            (Op::Eq | Op::Ne, ..) => {
                let is_equal = !fold(Op::Eq, a, c)?.is_zero() && !fold(Op::Eq, b, d)?.is_zero();
                return Some(truth(is_equal == (op == Op::Eq)));
            }
            (Op::Add | Op::Sub, _, false, _) => (fold(op, a, c)?, b),
            (Op::Add, false, ..) => (fold(op, a, c)?, d),
            (Op::Sub, false, _, Constant::Real(d)) => (fold(op, a, c)?, Constant::Real(-d)),
            (Op::Add | Op::Sub, ..) => (fold(op, a, c)?, fold(op, b, d)?),
            (Op::Mul | Op::Div, _, false, _) => (fold(op, a, c)?, fold(op, b, c)?),
            (Op::Mul, false, ..) => (fold(op, a, c)?, fold(op, a, d)?),
            (Op::Mul | Op::Div, ..) => parts.product_or_quotient(op, (a, b), (c, d))?,
            _ => return None,
        };
        Constant::from_parts(x, y)
    }
}

impl Parts<'_> {
    fn fold(&self, op: Op, x: Constant, y: Constant) -> Option<Constant> {
        self.dialect.fold_binary(op, &self.real, x, y)
    }

    /// `w x + y z`, or their difference.
    fn combine(&self, (w, x): Pair, op: Op, (y, z): Pair) -> Option<Constant> {
        self.fold(op, self.fold(Op::Mul, w, x)?, self.fold(Op::Mul, y, z)?)
    }

    /// `None` where Annex G would recover an infinity from two NaNs.
    fn product_or_quotient(&self, op: Op, (a, b): Pair, (c, d): Pair) -> Option<Pair> {
        let stepwise = match op {
            Op::Mul => {
                (self.combine((a, c), Op::Sub, (b, d))?, self.combine((a, d), Op::Add, (b, c))?)
            }
            _ => self.quotient((a, b), (c, d))?,
        };
        let (x, y) = match (self.dialect.policy.folding.rounds_complex_once, reals([a, b, c, d])) {
            (true, Some(operands)) => {
                let [x, y] = reals([stepwise.0, stepwise.1])?;
                let [x, y] = exact::product_or_quotient(op, operands, [x, y])?;
                (Constant::Real(x), Constant::Real(y))
            }
            (true, None) if op == Op::Div => return None,
            _ => stepwise,
        };
        (!reals([x, y]).is_some_and(|parts| parts.iter().all(|part| part.is_nan())))
            .then_some((x, y))
    }

    /// Scales a floating divisor toward 1 first, so that its square does not overflow.
    fn quotient(&self, (a, b): Pair, (c, d): Pair) -> Option<Pair> {
        let scale = reals([c, d]).map(|[c, d]| {
            let leading_power =
                |part: Value| rounded(part.abs(), Format::Fp128).bits() >> 112 << 112;
            Value::from_bits(Format::Fp128, leading_power(c).max(leading_power(d)))
        });
        let scaled = |part| match (part, scale) {
            (Constant::Real(part), Some(scale)) => Constant::Real(part.div(scale, NEAREST).value),
            _ => part,
        };
        let (c, d) = (scaled(c), scaled(d));
        let norm = self.combine((c, c), Op::Add, (d, d))?;
        let x = self.fold(Op::Div, self.combine((a, c), Op::Add, (b, d))?, norm)?;
        let y = self.fold(Op::Div, self.combine((b, c), Op::Sub, (a, d))?, norm)?;
        Some((scaled(x), scaled(y)))
    }
}

fn reals<const N: usize>(parts: [Constant; N]) -> Option<[Value; N]> {
    let mut values = [Value::zero(Format::Float); N];
    for (value, part) in values.iter_mut().zip(parts) {
        let Constant::Real(real) = part else { return None };
        *value = real;
    }
    Some(values)
}
