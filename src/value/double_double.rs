//! PowerPC's double-double: taking the sum of a pair, and splitting a number into one.

use core::hint::select_unpredictable as select;

use super::finite::Finite;
use super::kernel::Kernel;
use super::layout::Layout;
use super::packed::Packed;
use super::word::Word;
use super::{Flags, Round, Rounded, Value, apfloat};
use crate::format::Format::{self, Double, PpcFp128};

/// The high-order and low-order doubles.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn parts(bits: u128) -> [u64; 2] {
    [bits as u64, (bits >> 64) as u64]
}

/// The encoding of two doubles.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn join([high, low]: [u64; 2]) -> u128 {
    u128::from(low) << 64 | u128::from(high)
}

/// The one double that has the pair's value, if the other is zero or does not count.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn deciding_part(bits: u128) -> Option<u64> {
    let [high, low] = parts(bits);
    let is_finite = |part| Packed::decode(part, Double).magnitude < Double.infinity();
    if !is_finite(high) | (low << 1 == 0) { Some(high) } else { (!is_finite(low)).then_some(low) }
}

/// The sum of a pair of finite doubles, if the high one is normal and lies wholly above the other.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn sum<W: Word>(bits: u128) -> Option<Finite<W>> {
    let [high, low] = parts(bits).map(|part| Packed::decode(part, Double));
    let gap = high.lsb_exponent(Double) - low.lsb_exponent(Double);
    if gap <= 0 || low.significand(Double) >> gap.min(63) != 0 {
        return None;
    }
    let [upper, lower] = [high, low]
        .map(|part| part.significand(Double).align::<W>(Double.fraction_bits(), Finite::<W>::LEAD));
    let lower = lower.shr_sticky((gap as u32).min(W::BITS - 1));
    let sum = select(high.negative == low.negative, upper + lower, upper - lower);
    // Only a power of two can lose its leading bit, and only one place.
    let lost = u32::from(sum < W::bit(Finite::<W>::LEAD));
    let exponent = (high.field(Double) - lost) as i32 - Double.bias();
    Some(Finite { negative: high.negative, exponent, significand: sum.shl(lost) })
}

/// Converts a pair into a format with a single exponent.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn convert<T: Word>(bits: u128, to: Format, round: Round) -> Rounded<T> {
    if let Some(part) = deciding_part(bits) {
        return Kernel { from: Double, to, round }.convert(part);
    }
    let sum = if T::BITS > 64 { sum::<T>(bits) } else { sum::<u64>(bits).map(Finite::resize) };
    match sum {
        Some(sum) => sum.encode(to, round),
        None => apfloat::convert(Value::from_bits(PpcFp128, bits), to, round)
            .map(|value| value.bits().cast()),
    }
}

/// Converts a pair into a pair: a finite one is copied, however wide.
#[inline]
pub(super) fn copy(bits: u128) -> Rounded<u128> {
    match deciding_part(bits) {
        Some(part) if Packed::decode(part, Double).magnitude >= Double.infinity() => {
            convert_from(part, Double, Round::Zero)
        }
        _ => Flags::NONE.with(bits),
    }
}

/// Converts from a format with a single exponent into a pair.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn convert_from<S: Word>(bits: S, from: Format, round: Round) -> Rounded<u128> {
    match Double.contains(from) {
        true => Kernel { from, to: Double, round }.convert::<S, u64>(bits).map(u128::from),
        false => Kernel { from, to: PpcFp128, round }.convert(bits),
    }
}

/// The pair for a 106-bit magnitude: the nearest double, and the exact rest.
#[inline]
pub(super) fn split(negative: bool, magnitude: u128) -> u128 {
    let whole = Packed { negative, magnitude };
    if magnitude >= PpcFp128.infinity() {
        let payload = (whole.fraction(PpcFp128) >> Double.precision()) as u64;
        return Packed { negative, magnitude: Double.infinity::<u64>() | payload }
            .encode(Double)
            .into();
    }
    let (significand, lsb_exponent) = (whole.significand(PpcFp128), whole.lsb_exponent(PpcFp128));
    let shift = (u128::BITS - significand.leading_zeros()).saturating_sub(Double.precision());
    let high = Round::NearestEven.shift_right(negative, significand << 1, shift + 1) as u64;
    let rest = (significand as u64).wrapping_sub(high << shift) as i64;
    // Both parts are exact. A significand's leading bit adds one to the field below it.
    let field = (lsb_exponent - Double.min_subnormal_exponent()) as u32;
    let double = |negative, field: u32, significand: u64| {
        Packed { negative, magnitude: (u64::from(field) << Double.fraction_bits()) + significand }
            .encode(Double)
    };
    let zeros = (rest.unsigned_abs().leading_zeros() - (u64::BITS - Double.precision())).min(field);
    let low = double(negative != (rest < 0), field - zeros, rest.unsigned_abs() << zeros);
    join([double(negative, field + shift, high), select(rest == 0, 0, low)])
}
