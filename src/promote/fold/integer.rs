//! Integer arithmetic in the target's widths.

use super::{evaluate_comparison, truth};
use crate::dialect::Dialect;
use crate::dialect::policy::WideShift;
use crate::promote::{Constant, Op};
use crate::types::Integer;

impl Dialect {
    /// `n` converted to `ty`; `None` for a type of more than 128 bits.
    #[inline]
    pub(in crate::promote) fn wrap(&self, n: i128, ty: Integer) -> Option<Constant> {
        let unused_bits =
            128u32.checked_sub(self.width(ty)).filter(|&unused_bits| unused_bits < 128)?;
        Some(Constant::Integer(match ty {
            Integer::Bool => (n != 0).into(),
            _ if self.is_signed(ty) => n << unused_bits >> unused_bits,
            _ => (n.cast_unsigned() << unused_bits >> unused_bits).cast_signed(),
        }))
    }

    pub(super) fn fold_integers(&self, op: Op, ty: Integer, a: i128, b: i128) -> Option<Constant> {
        let is_signed = self.is_signed(ty);
        let (x, y) = (a.cast_unsigned(), b.cast_unsigned());
        let n = match op {
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::Div | Op::Rem if b == 0 => return None,
            Op::Div if is_signed => a.wrapping_div(b),
            Op::Div => (x / y).cast_signed(),
            Op::Rem if is_signed => a.wrapping_rem(b),
            Op::Rem => (x % y).cast_signed(),
            Op::BitAnd => a & b,
            Op::BitOr => a | b,
            Op::BitXor => a ^ b,
            Op::Shl | Op::Shr => self.shift(op == Op::Shl, ty, a, b)?,
            _ => {
                return Some(truth(evaluate_comparison(
                    op,
                    Some(if is_signed { a.cmp(&b) } else { x.cmp(&y) }),
                )));
            }
        };
        self.overflow(n, ty)
    }

    /// The low bits of an operation's result. HLSL computes even in `bool`.
    pub(super) fn overflow(&self, n: i128, ty: Integer) -> Option<Constant> {
        self.wrap(if ty == Integer::Bool { n & 1 } else { n }, ty)
    }

    fn shift(&self, is_left: bool, ty: Integer, n: i128, count: i128) -> Option<i128> {
        let last = u128::from(self.width(ty).clamp(1, 128) - 1);
        let (is_left, count) = match self.policy.folding.wide_shift {
            WideShift::Masked => (is_left, count.cast_unsigned() & last),
            WideShift::Clamped => (is_left == (count >= 0), count.unsigned_abs().min(last)),
            WideShift::ShiftedOut => (is_left, u128::try_from(count).ok()?),
        };
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        Some(match (is_left, self.is_signed(ty)) {
            (true, _) => n.unbounded_shl(count),
            (false, true) => n.unbounded_shr(count),
            (false, false) => n.cast_unsigned().unbounded_shr(count).cast_signed(),
        })
    }
}
