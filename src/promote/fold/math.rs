//! Folding the `math.h` functions whose results IEEE 754 determines.

use super::NEAREST;
use crate::dialect::Dialect;
use crate::dialect::policy::MathFolding;
use crate::format::Format;
use crate::promote::Constant;
use crate::value::{Flags, MathOp, Rounded};

impl Dialect {
    /// The value of a call with these converted `arguments`, if the compiler computes it when it
    /// optimizes. A call is not folded if an argument is not finite, or if it raises a flag other
    /// than inexact, since it may then set `errno`.
    pub fn fold_math_call(&self, operation: MathOp, arguments: &[Constant]) -> Option<Constant> {
        let real = |index: usize| match arguments.get(index)? {
            Constant::Real(value) => Some(*value).filter(|value| value.is_finite()),
            _ => None,
        };
        let first = real(0).filter(|first| self.folds_math_call(operation, first.format()))?;
        let result = match (operation, arguments) {
            (MathOp::Sqrt, _) => first.sqrt(NEAREST),
            (MathOp::MulAdd, _) => first.mul_add(real(1)?, real(2)?, NEAREST),
            (MathOp::Fmod, _) => first.fmod(real(1)?),
            (MathOp::Remainder, _) => first.remainder(real(1)?),
            (MathOp::Integral(round), _) => first.round_to_integral(round),
            (MathOp::DynamicIntegral, _) => first.round_to_integral(NEAREST),
            (MathOp::Scale, &[_, Constant::Integer(power)]) => {
                first.scalbn(power.try_into().ok()?, NEAREST)
            }
            (MathOp::Scale, _) => return None,
            (MathOp::Exponent, _) => {
                return accept_result(first.ilogb())
                    .map(|exponent| Constant::Integer(exponent.into()));
            }
        };
        accept_result(result).map(Constant::Real)
    }

    fn folds_math_call(&self, operation: MathOp, format: Format) -> bool {
        match (self.policy.folding.math_calls, operation) {
            (MathFolding::AnyFormat, _) => operation != MathOp::DynamicIntegral,
            (_, MathOp::Scale) => false,
            (_, MathOp::MulAdd | MathOp::Fmod) => format != Format::PpcFp128,
            _ => matches!(format, Format::Float | Format::Double),
        }
    }
}

fn accept_result<T>(result: Rounded<T>) -> Option<T> {
    Flags::INEXACT.contains(result.flags).then_some(result.value)
}
