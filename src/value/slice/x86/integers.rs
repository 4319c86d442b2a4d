//! Slices between `f32` or `f64` and the integers whose values fit an `i32`.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::x86::Avx2;
use fearless_simd::{f32x8, f64x8};

use super::instructions::{
    double_to_integer, extend_bytes, extend_words, extract_high_words, extract_low_bytes,
    integer_to_double,
};
use super::{LANES, Lanes};
use crate::value::slice::convert_each;
use crate::value::{Flags, IntegerFormat, Number, NumberFormat, Round};

/// Whether the integer format of the pair fits a lane.
pub const fn supports(from: NumberFormat, to: NumberFormat) -> bool {
    match (from, to) {
        (NumberFormat::Integer(format), _) | (_, NumberFormat::Integer(format)) => {
            format.bits() - (format.is_signed() as u32) < i32::BITS
        }
        _ => false,
    }
}

/// Converts between an integer type and `f32` or `f64`. An integer is rounded to nearest-even.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn convert<S: Number, T: Number, const FLAGGED: bool>(
    avx2: Avx2,
    source: &[S],
    target: &mut [T],
    round: Round,
) -> Flags {
    avx2.vectorize(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move || match round {
            // The mode of C's casts gets a loop in which it is a constant.
            Round::Zero => convert_all(avx2, source, target, Round::Zero).when(FLAGGED),
            _ => convert_all(avx2, source, target, round).when(FLAGGED),
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_all<S: Number, T: Number>(
    avx2: Avx2,
    source: &[S],
    target: &mut [T],
    round: Round,
) -> Flags {
    let mut raised = RaisedLanes { inexact: Lanes::splat(avx2, 0), invalid: Lanes::splat(avx2, 0) };
    let (inputs, last_inputs) = source.as_chunks::<LANES>();
    let (outputs, last_outputs) = target[..source.len()].as_chunks_mut::<LANES>();
    for index in 0..inputs.len() {
        outputs[index] = convert_lanes(avx2, inputs[index], round, &mut raised);
    }
    let mut flags = Flags::INEXACT.when(raised.inexact.simd_ne(0).any_true())
        | Flags::INVALID.when(raised.invalid.simd_ne(0).any_true());
    if !last_inputs.is_empty() {
        flags |= convert_each(last_inputs, last_outputs, round.into());
    }
    flags
}

/// A flag is raised if any of its lanes is not zero.
struct RaisedLanes {
    inexact: Lanes,
    invalid: Lanes,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_lanes<S: Number, T: Number>(
    avx2: Avx2,
    source: [S; LANES],
    round: Round,
    raised: &mut RaisedLanes,
) -> [T; LANES] {
    match const { (S::FORMAT, T::FORMAT) } {
        (NumberFormat::Integer(from), _) => {
            let integers = load_integers(avx2, source, from);
            if const { size_of::<T>() == size_of::<f64>() } {
                return cast(integer_to_double(avx2, integers));
            }
            let floats: f32x8<Avx2> = integers.to_float();
            if from.bits() > f32::MANTISSA_DIGITS {
                // 2^31 converts to `i32::MIN`, which differs from each integer that rounds to it.
                raised.inexact |= floats.to_int::<Lanes>() ^ integers;
            }
            cast(floats.to_array())
        }
        (_, NumberFormat::Integer(to)) => {
            let integers = if const { size_of::<S>() == size_of::<f64>() } {
                round_doubles(avx2, f64x8::load_array(avx2, cast(source)), to, round, raised)
            } else {
                round_floats(f32x8::load_array(avx2, cast(source)), to, round, raised)
            };
            match size_of::<T>() {
                1 => cast(extract_low_bytes(avx2, integers)),
                2 => cast(extract_high_words(avx2, integers << 16)),
                _ => cast(integers.to_array()),
            }
        }
        _ => unreachable!("`supports` requires an integer format"),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn load_integers<S: Number>(avx2: Avx2, source: [S; LANES], format: IntegerFormat) -> Lanes {
    let lanes = match size_of::<S>() {
        1 => extend_bytes(avx2, cast(source)),
        2 => extend_words(avx2, cast(source)),
        _ => Lanes::load_array(avx2, cast(source)),
    };
    let shift = if format.is_signed() { i32::BITS - format.bits() } else { 0 };
    (lanes << shift) >> shift
}

/// The least value of `format`, and the greatest plus one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn compute_bounds(format: IntegerFormat) -> (f32, f32) {
    let end = (1u32 << (format.bits() - u32::from(format.is_signed()))) as f32;
    (if format.is_signed() { -end } else { 0.0 }, end)
}

/// `numbers` as integral values clamped to `start..=last`, with zero for a NaN; the lanes that are
/// inexact; and those that are outside `start..end`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn round_and_clamp<V: SimdFloat<Avx2>>(
    numbers: V,
    [zero, start, last, end]: [V; 4],
    round: Round,
) -> (V, V::Mask, V::Mask) {
    let integral = match round {
        Round::NearestEven => numbers.round_ties_even(),
        Round::NearestAway => numbers.round(),
        Round::Zero => numbers.trunc(),
        Round::Up => numbers.ceil(),
        Round::Down => numbers.floor(),
    };
    let is_valid = integral.simd_ge(start) & integral.simd_lt(end);
    let clamped = integral.simd_eq(integral).select(integral.max(start).min(last), zero);
    (clamped, is_valid & !integral.simd_eq(numbers), !is_valid)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn round_floats(
    floats: f32x8<Avx2>,
    to: IntegerFormat,
    round: Round,
    raised: &mut RaisedLanes,
) -> Lanes {
    let ((start, end), avx2) = (compute_bounds(to), floats.token());
    let (zero, limit) = (f32x8::splat(avx2, 0.0), f32x8::splat(avx2, end));
    let bounds = [zero, f32x8::splat(avx2, start), limit - 1.0, limit];
    let (clamped, inexact, invalid) = round_and_clamp(floats, bounds, round);
    raised.inexact |= inexact.to_vector();
    raised.invalid |= invalid.to_vector();
    let integers = clamped.to_int::<Lanes>();
    // No float equals `i32::MAX`, so the clamp gives 2^31, which converts to its complement.
    if to.bits() == i32::BITS { integers ^ clamped.simd_ge(end).to_vector() } else { integers }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn round_doubles(
    avx2: Avx2,
    doubles: f64x8<Avx2>,
    to: IntegerFormat,
    round: Round,
    raised: &mut RaisedLanes,
) -> Lanes {
    let (start, end) = compute_bounds(to);
    let (start, end) = (f64x8::splat(avx2, start.into()), f64x8::splat(avx2, end.into()));
    let (clamped, inexact, invalid) =
        round_and_clamp(doubles, [f64x8::splat(avx2, 0.0), start, end - 1.0, end], round);
    let (inexact, invalid) = (inexact.to_vector().split(), invalid.to_vector().split());
    raised.inexact |= (inexact.0 | inexact.1).bitcast::<Lanes>();
    raised.invalid |= (invalid.0 | invalid.1).bitcast::<Lanes>();
    double_to_integer(avx2, cast(clamped.to_array()))
}
