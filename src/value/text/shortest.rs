//! The shortest decimal that reads back as a value.
//!
//! The numbers that round to a value form an interval. Scaled by the power of ten that makes its
//! width at least 1 and less than 10, it contains at most one multiple of ten, which is then the
//! shortest; failing that it contains a whole number next to the value. This is the idea of
//! Giulietti's Schubfach.

use super::scale::Scale;
use crate::value::layout::Layout;

use crate::value::packed::Packed;

/// `(digits, exponent)` of the shortest `digits × 10^exponent` for a finite value other than zero,
/// and of the nearest among several. The digits may end in zeros.
pub(super) fn find_shortest(value: Packed<u128>, format: impl Layout) -> (u128, i32) {
    let (significand, lsb_exponent) = (value.significand(format), value.lsb_exponent(format));
    // Below a power of two the values are twice as close.
    let is_asymmetric = value.fraction(format) == 0 && value.field(format) > 1;
    let exponent = log10_of_width(lsb_exponent, is_asymmetric);

    // In quarters, so that the sticky bit leaves whole numbers and halves distinct.
    let scale = Scale::new(lsb_exponent, -exponent);
    // A tie rounds to even, so the ends belong to the interval only if the significand is even.
    let inset = significand & 1;
    let middle = scale.apply(4 * significand);
    let low = scale.apply(4 * significand - 2 + u128::from(is_asymmetric)) + inset;
    let high = scale.apply(4 * significand + 2) - inset;
    let contains = |digits: u128| (low..=high).contains(&(4 * digits));

    let below = middle / 4;
    // Dividing a `u128` is a call, which all but the widest formats can do without.
    let tens = u64::try_from(below).map_or_else(|_| below / 10, |below| (below / 10).into());
    if tens > 0
        && let Some(tens) = [tens, tens + 1].into_iter().find(|tens| contains(10 * tens))
    {
        return (tens, exponent + 1);
    }
    let rounds_up = middle % 4 + below % 2 > 2;
    let (nearer, farther) = if rounds_up { (below + 1, below) } else { (below, below + 1) };
    (if contains(nearer) { nearer } else { farther }, exponent)
}

/// `⌊log₁₀⌋` of `2^lsb_exponent`, or of three quarters of that.
fn log10_of_width(lsb_exponent: i32, is_asymmetric: bool) -> i32 {
    const ONE: f64 = (1u64 << 40) as f64;
    const LOG10_2: i64 = (core::f64::consts::LOG10_2 * ONE) as i64;
    const LOG10_4_THIRDS: i64 = (0.124_938_736_608_3 * ONE) as i64;
    ((i64::from(lsb_exponent) * LOG10_2 - i64::from(is_asymmetric) * LOG10_4_THIRDS) >> 40) as i32
}

/// `⌊log₁₀ 2^exponent⌋`.
pub fn log10_of_power_of_two(exponent: i32) -> i32 {
    log10_of_width(exponent, false)
}
