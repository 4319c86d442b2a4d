//! Complex products and quotients with each part rounded once, as GCC folds them.

use alloc::format;

use num_bigint::{BigInt, Sign};
use num_traits::Zero;

use super::{NEAREST, rounded};
use crate::format::Format;
use crate::promote::Op;
use crate::value::Value;

/// The parts of `(a + bi) op (c + di)`. `stepwise` gives the format, and the sign of a zero.
pub(super) fn product_or_quotient(
    op: Op,
    operands: [Value; 4],
    stepwise: [Value; 2],
) -> Option<[Value; 2]> {
    let ([a, b, c, d], lsb_exponent) = align_exponents(operands)?;
    let (x, y, divisor, lsb_exponent) = match op {
        Op::Mul => (&a * &c - &b * &d, &a * &d + &b * &c, BigInt::from(1), 2 * lsb_exponent),
        _ => (&a * &c + &b * &d, &b * &c - &a * &d, &c * &c + &d * &d, 0),
    };
    Some([
        round_ratio(&x, &divisor, lsb_exponent, stepwise[0])?,
        round_ratio(&y, &divisor, lsb_exponent, stepwise[1])?,
    ])
}

/// Finite values as multiples of one power of two, and that power.
fn align_exponents<const N: usize>(values: [Value; N]) -> Option<([BigInt; N], i64)> {
    let parts = values.iter().all(|value| value.is_finite()).then(|| values.map(split))?;
    let lsb_exponent =
        parts.iter().filter(|part| !part.0.is_zero()).map(|part| part.1).min().unwrap_or(0);
    Some((parts.map(|(integer, own)| integer << (own - lsb_exponent).max(0)), lsb_exponent))
}

/// An integer and the power of two that it counts.
fn split(value: Value) -> (BigInt, i64) {
    let bits = rounded(value.abs(), Format::Fp128).bits();
    let (field, fraction) = ((bits >> 112) as i64, bits & ((1 << 112) - 1));
    let integer = BigInt::from(fraction | u128::from(field > 0) << 112);
    let lsb_exponent = field.max(1) - i64::from(Format::Fp128.max_exponent()) - 112;
    (if value.is_negative() { -integer } else { integer }, lsb_exponent)
}

/// `dividend / divisor * 2^unit` in the format of `like`.
fn round_ratio(
    dividend: &BigInt,
    divisor: &BigInt,
    lsb_exponent: i64,
    template: Value,
) -> Option<Value> {
    if divisor.is_zero() {
        return None;
    } else if dividend.is_zero() {
        return Some(if template.is_zero() { template } else { Value::zero(template.format()) });
    }
    // More bits than any format has, then one digit that says whether a remainder was left.
    let extra = divisor.bits() + 128;
    let (shifted, divisor) = (dividend.magnitude() << extra, divisor.magnitude());
    let sticky = u8::from(!(&shifted % divisor).is_zero());
    let sign = if dividend.sign() == Sign::Minus { "-" } else { "" };
    let text =
        format!("{sign}0x{:x}.{sticky}p{}", shifted / divisor, lsb_exponent - extra.cast_signed());
    Some(Value::parse(&text, template.format(), NEAREST).ok()?.value)
}
