//! What `spec/arithmetic.md` defines, computed with fractions of big integers.

use floatty::value::{Flags, Round, Rounded, Value};
use num_traits::Zero;

use super::{Fraction, Real};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    MulAdd,
    Sqrt,
    Remainder,
    Fmod,
    Integral,
    IntegralExact,
}

use Operation::*;

impl Operation {
    pub const ALL: [Self; 10] =
        [Add, Sub, Mul, Div, MulAdd, Sqrt, Remainder, Fmod, Integral, IntegralExact];

    pub fn operand_count(self) -> usize {
        match self {
            Sqrt | Integral | IntegralExact => 1,
            MulAdd => 3,
            _ => 2,
        }
    }

    pub fn takes_mode(self) -> bool {
        !matches!(self, Remainder | Fmod)
    }

    /// The library's result. Surplus operands are ignored.
    pub fn apply(self, [a, b, c]: [Value; 3], round: Round) -> Rounded<Value> {
        match self {
            Add => a.add(b, round),
            Sub => a.sub(b, round),
            Mul => a.mul(b, round),
            Div => a.div(b, round),
            MulAdd => a.mul_add(b, c, round),
            Sqrt => a.sqrt(round),
            Remainder => a.remainder(b),
            Fmod => a.fmod(b),
            Integral => a.round_to_integral(round),
            IntegralExact => a.round_to_integral_exact(round),
        }
    }

    /// The specified result.
    pub fn compute_expected(self, operands: [Value; 3], round: Round) -> Rounded<Value> {
        let round = if self.takes_mode() { round } else { Round::NearestEven };
        let reals = Vec::from_iter(
            operands[..self.operand_count()].iter().map(|&value| Real::from_value(value)),
        );
        let encode = |real: &Real| super::in_mode(real.round(operands[0].format()), round);
        let with_flags =
            |real: &Real, flags| encode(real).and_then(|value| Rounded { value, flags });
        let invalid =
            || with_flags(&Real::Nan { negative: false, payload: 0, signals: true }, Flags::NONE);
        if matches!(self, MulAdd)
            && !reals[..2].iter().any(is_nan)
            && multiply(&reals[0], &reals[1]).is_none()
        {
            return invalid();
        }
        if let Some(nan) = reals.iter().find(|real| is_nan(real)) {
            let signals = reals.iter().any(|real| matches!(real, Real::Nan { signals: true, .. }));
            return with_flags(nan, if signals { Flags::INVALID } else { Flags::NONE });
        }
        let Some(exact) = self.compute_exact(&reals, round) else { return invalid() };
        let flags = match (self, &reals[..], &exact) {
            (Div, [Real::Finite(_), _], Real::Infinite { .. }) => Flags::DIVIDE_BY_ZERO,
            (IntegralExact, [Real::Finite(operand)], Real::Finite(result))
                if operand.compare(result).is_ne() =>
            {
                Flags::INEXACT
            }
            _ => Flags::NONE,
        };
        with_flags(&exact, flags)
    }

    /// The result for operands that are not NaNs, or `None` if the operation is invalid.
    fn compute_exact(self, operands: &[Real], round: Round) -> Option<Real> {
        use Real::{Finite, Infinite};
        match (self, operands) {
            (Add, [a, b]) => add(a, b, round),
            (Sub, [a, b]) => add(a, &with_sign(b, !is_negative(b)), round),
            (Mul, [a, b]) => multiply(a, b),
            (Div, [a, b]) => multiply(a, &invert(b)),
            (MulAdd, [a, b, c]) => add(&multiply(a, b)?, c, round),
            (Sqrt, [a]) if is_negative(a) && !is_zero(a) => None,
            (Sqrt, [Finite(a)]) if !a.numerator.is_zero() => {
                // A root between two consecutive 150-bit integers rounds as their midpoint does.
                let shift = 300 + a.exponent.rem_euclid(2);
                let square = &a.numerator << shift;
                let root = square.sqrt();
                let halves = 2u8 * &root + u8::from(&root * &root != square);
                Some(Finite(Fraction::binary(false, halves, (a.exponent - shift) / 2 - 1)))
            }
            (Remainder | Fmod, [a, b]) if matches!(a, Infinite { .. }) || is_zero(b) => None,
            (Remainder | Fmod, [Finite(a), Finite(b)]) => {
                let mode = if self == Fmod { Round::Zero } else { Round::NearestEven };
                let mut rest = a.minus(&round_to_integer(&a.times(&b.inverse()), mode).times(b));
                rest.negative |= rest.numerator.is_zero() && a.negative;
                Some(Finite(rest))
            }
            (Integral | IntegralExact, [Finite(a)]) => Some(Finite(round_to_integer(a, round))),
            _ => Some(operands[0].clone()),
        }
    }
}

fn round_to_integer(number: &Fraction, round: Round) -> Fraction {
    Fraction::binary(number.negative, number.steps(0).round(number.negative, round), 0)
}

fn is_nan(real: &Real) -> bool {
    matches!(real, Real::Nan { .. })
}

fn is_zero(real: &Real) -> bool {
    matches!(real, Real::Finite(number) if number.numerator.is_zero())
}

fn is_negative(real: &Real) -> bool {
    let (Real::Nan { negative, .. }
    | Real::Infinite { negative }
    | Real::Finite(Fraction { negative, .. })) = real;
    *negative
}

fn with_sign(real: &Real, negative: bool) -> Real {
    match real {
        Real::Finite(number) => Real::Finite(Fraction { negative, ..number.clone() }),
        _ => Real::Infinite { negative },
    }
}

fn invert(real: &Real) -> Real {
    match real {
        _ if is_zero(real) => Real::Infinite { negative: is_negative(real) },
        Real::Finite(number) => Real::Finite(number.inverse()),
        _ => Real::Finite(Fraction::binary(is_negative(real), 0u8, 0)),
    }
}

fn add(a: &Real, b: &Real, round: Round) -> Option<Real> {
    match (a, b) {
        (Real::Finite(a), Real::Finite(b)) => {
            let mut sum = a.plus(b);
            if sum.numerator.is_zero() {
                sum.negative =
                    if a.negative == b.negative { a.negative } else { round == Round::Down };
            }
            Some(Real::Finite(sum))
        }
        (Real::Finite(_), infinite) | (infinite, Real::Finite(_)) => Some(infinite.clone()),
        _ => (is_negative(a) == is_negative(b)).then(|| a.clone()),
    }
}

fn multiply(a: &Real, b: &Real) -> Option<Real> {
    match (a, b) {
        (Real::Finite(a), Real::Finite(b)) => Some(Real::Finite(a.times(b))),
        _ => (!is_zero(a) && !is_zero(b))
            .then(|| Real::Infinite { negative: is_negative(a) != is_negative(b) }),
    }
}
