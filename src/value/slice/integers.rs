//! Slices between the integers and `f32` or `f64`, with the processor's conversions.

use crate::format::Format;
use crate::value::word::Word;
use crate::value::{Flags, IntegerFormat, Number, NumberFormat, Round, Rounding};

/// Whether one format is an integer's and the other `float` or `double`. Rounding a floating-point
/// number to an integral one needs `std`.
pub const fn supports(from: NumberFormat, to: NumberFormat) -> bool {
    use NumberFormat::{Float, Integer};
    matches!((from, to), (Integer(_), Float(Format::Float | Format::Double)))
        || cfg!(feature = "std")
            && matches!((from, to), (Float(Format::Float | Format::Double), Integer(_)))
}

/// Whether [`convert`] takes `rounding`. The processor rounds an integer only to nearest-even.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn supports_rounding<S: Number, T: Number>(Rounding { round, .. }: Rounding) -> bool {
    match (S::FORMAT, T::FORMAT) {
        // Only the widest integers can round to 2^128.
        (_, NumberFormat::Float(to)) => {
            S::FORMAT.bits() <= to.precision()
                || (round == Round::NearestEven && (S::FORMAT.bits() < 128 || to == Format::Double))
        }
        _ => true,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
#[cfg_attr(not(feature = "std"), expect(unused_variables))]
pub fn convert<S: Number, T: Number, const FLAGGED: bool>(
    source: &[S],
    target: &mut [T],
    round: Round,
) -> Flags {
    match (S::FORMAT, T::FORMAT) {
        (NumberFormat::Integer(from), NumberFormat::Float(to)) => {
            for index in 0..source.len().min(target.len()) {
                target[index] = cast_integer(source[index], from);
            }
            Flags::INEXACT
                .when(FLAGGED && from.bits() > to.precision() && has_inexact(source, from, to))
        }
        #[cfg(feature = "std")]
        (_, NumberFormat::Integer(to)) => match round {
            Round::NearestEven => round_each(source, target, to, f64::round_ties_even),
            Round::NearestAway => round_each(source, target, to, f64::round),
            Round::Zero => round_each(source, target, to, f64::trunc),
            Round::Up => round_each(source, target, to, f64::ceil),
            Round::Down => round_each(source, target, to, f64::floor),
        }
        .when(FLAGGED),
        _ => unreachable!("`supports` rejects the other formats"),
    }
}

/// `integer as T`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn cast_integer<S: Number, T: Number>(integer: S, format: IntegerFormat) -> T {
    macro_rules! cast_as {
        ($integer:ty) => {{
            // The word of a signed type narrower than 32 bits is sign-extended.
            let integer = integer.to_word().to_u128() as $integer;
            T::from_word(if size_of::<T>() == 4 {
                (integer as f32).to_bits().cast()
            } else {
                (integer as f64).to_bits().cast()
            })
        }};
    }
    match (format.bits(), format.is_signed()) {
        (..32, _) | (32, true) => cast_as!(i32),
        (32, false) => cast_as!(u32),
        (..=64, true) => cast_as!(i64),
        (..=64, false) => cast_as!(u64),
        (_, true) => cast_as!(i128),
        (_, false) => cast_as!(u128),
    }
}

/// Whether any integer has more significant bits than `to`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn has_inexact<S: Number>(source: &[S], from: IntegerFormat, to: Format) -> bool {
    let offset = S::Word::from(from.is_signed()) << to.precision();
    for block in source.chunks(256) {
        // Every integer up to 2^precision is exact, which one addition for each element shows.
        let mut union = S::Word::ZERO;
        for integer in block {
            union = union | integer.to_word().wrapping_add(offset);
        }
        if (union >> (to.precision() + u32::from(from.is_signed()))).is_zero() {
            continue;
        }
        let mut excess = S::Word::ZERO;
        for integer in block {
            let (_, magnitude) = from.decode(integer.to_word());
            // The lowest set bit and all the bits above it.
            let significant = magnitude | S::Word::ZERO.wrapping_sub(magnitude);
            excess = excess | (magnitude >> to.precision()) & significant;
        }
        if !excess.is_zero() {
            return true;
        }
    }
    false
}

#[cfg(feature = "std")]
#[cfg_attr(not(debug_assertions), inline(always))]
fn round_each<S: Number, T: Number>(
    source: &[S],
    target: &mut [T],
    to: IntegerFormat,
    round: impl Fn(f64) -> f64,
) -> Flags {
    use core::hint::select_unpredictable as select;

    /// Adding this leaves the two's complement of a 32-bit integer in a double's low bits.
    const SHIFTER: f64 = (3u64 << 51) as f64;
    let end = 2.0 * (1u128 << (to.bits() - 1 - u32::from(to.is_signed()))) as f64;
    let start = if to.is_signed() { -end } else { 0.0 };
    let (mut inexact, mut invalid) = (0, 0);
    for index in 0..source.len().min(target.len()) {
        let bits = source[index].to_word();
        let number = if size_of::<S>() == 4 {
            f32::from_bits(bits.cast()).into()
        } else {
            f64::from_bits(bits.cast())
        };
        let integral = round(number);
        let is_in_range = (integral >= start) & (integral < end);
        inexact |= u64::from(is_in_range & (integral != number));
        invalid |= u64::from(!is_in_range);
        target[index] = T::from_word(match (to.bits(), to.is_signed()) {
            // Unlike `as`, these steps have vector instructions.
            (..=32, _) => {
                let at_least_start = select(integral > start, integral, start);
                let clamped = select(at_least_start < end - 1.0, at_least_start, end - 1.0);
                select(number.is_nan(), 0, (clamped + SHIFTER).to_bits()).cast()
            }
            (..=64, true) => (integral as i64).cast_unsigned().cast(),
            (..=64, false) => (integral as u64).cast(),
            (_, true) => (integral as i128).cast_unsigned().cast(),
            (_, false) => (integral as u128).cast(),
        });
    }
    Flags::INEXACT.when(inexact != 0) | Flags::INVALID.when(invalid != 0)
}
