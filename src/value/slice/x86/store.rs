//! Rounding eight floats into a format.

use core::arch::x86_64::{
    _MM_FROUND_TO_NEAREST_INT, _MM_FROUND_TO_NEG_INF, _MM_FROUND_TO_POS_INF, _MM_FROUND_TO_ZERO,
};

use bytemuck::cast;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use fearless_simd::x86::Avx2;

use super::instructions::{
    extract_high_words, extract_low_bytes, float_to_double, float_to_half, half_to_float,
};
use super::load::redirect;
use super::{INFINITY, LANES, Lanes, MAGNITUDE_MASK, Mask, QUIET_BIT};
use crate::format::Format;
use crate::value::layout::Layout;
use crate::value::small::Specials;
use crate::value::{Number, NumberFormat, Round, Rounding, SmallFormat};

/// Rounds `floats`, which were loaded from `S`, and tells which are inexact. A NaN is not.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn store<S: Number, T: Number>(
    avx2: Avx2,
    floats: Lanes,
    rounding: Rounding,
) -> ([T; LANES], Mask) {
    let magnitude = floats & MAGNITUDE_MASK;
    let (is_nan, mut floats, mut clamped) =
        (magnitude.simd_gt(INFINITY), floats, Mask::splat(avx2, false));
    if rounding.saturates() {
        let largest = f32::INFINITY
            .convert::<T>(Round::Zero.saturating())
            .value
            .convert::<f32>(Round::Zero)
            .value
            .to_bits() as i32;
        clamped = magnitude.simd_gt(largest) & !is_nan;
        floats = clamped.select((floats ^ magnitude) | largest, floats);
    }
    let (round, quiet) = (rounding.round, floats | (is_nan.to_vector() & QUIET_BIT));
    let (results, inexact) = match const { T::FORMAT } {
        NumberFormat::Float(Format::Double) => {
            return (cast(float_to_double(avx2, floats)), clamped);
        }
        NumberFormat::Float(Format::Float) => {
            // The instruction that loads halves has made them quiet.
            let floats = if S::FORMAT == half::f16::FORMAT { floats } else { quiet };
            return (cast(floats.to_array()), clamped);
        }
        NumberFormat::Float(Format::Half) => {
            let halves = match round {
                Round::NearestEven | Round::NearestAway => {
                    float_to_half::<_MM_FROUND_TO_NEAREST_INT>(avx2, break_ties(floats, round))
                }
                Round::Zero => float_to_half::<_MM_FROUND_TO_ZERO>(avx2, floats),
                Round::Up => float_to_half::<_MM_FROUND_TO_POS_INF>(avx2, floats),
                Round::Down => float_to_half::<_MM_FROUND_TO_NEG_INF>(avx2, floats),
            };
            (cast(halves), half_to_float(avx2, halves).simd_ne(floats))
        }
        NumberFormat::Small(format @ SmallFormat::Tf32) => {
            let (rounded, inexact) =
                round_fraction(avx2, quiet, is_nan, format.float_shift(), round);
            (cast((rounded & (-1 << format.padding_bits())).to_array()), inexact)
        }
        NumberFormat::Small(format) => {
            let (encodings, inexact) = narrow_small(avx2, floats, is_nan, format, round);
            return (cast(extract_low_bytes(avx2, encodings)), inexact | clamped);
        }
        _ => {
            let (rounded, inexact) = round_fraction(
                avx2,
                quiet,
                is_nan,
                Format::Float.precision() - Format::BFloat.precision(),
                round,
            );
            (cast(extract_high_words(avx2, rounded)), inexact)
        }
    };
    (results, (inexact & !is_nan) | clamped)
}

/// The lanes in which a directed mode rounds away from zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn find_outward_lanes(avx2: Avx2, floats: Lanes, round: Round) -> Mask {
    let negative = floats.simd_lt(0);
    (negative & Mask::splat(avx2, round.points_outward(true)))
        | (!negative & Mask::splat(avx2, round.points_outward(false)))
}

/// For nearest-away, sets the last bit of each finite float, so that nearest-even meets no tie.
#[cfg_attr(not(debug_assertions), inline(always))]
fn break_ties(floats: Lanes, round: Round) -> Lanes {
    match round {
        Round::NearestAway => {
            floats | ((floats & MAGNITUDE_MASK).simd_lt(INFINITY).to_vector() & 1)
        }
        _ => floats,
    }
}

/// Rounds into a format with the range of a float. The low `dropped` bits of the result are padding.
#[cfg_attr(not(debug_assertions), inline(always))]
fn round_fraction(
    avx2: Avx2,
    floats: Lanes,
    is_nan: Mask,
    dropped: u32,
    round: Round,
) -> (Lanes, Mask) {
    let mask = (1 << dropped) - 1;
    let increment = match round {
        Round::NearestEven => ((floats >> dropped) & 1) + mask / 2,
        Round::NearestAway => Lanes::splat(avx2, mask / 2 + 1),
        _ => find_outward_lanes(avx2, floats, round).to_vector() & mask,
    };
    (floats + (increment & !is_nan.to_vector()), (floats & mask).simd_ne(0))
}

/// [`SmallFormat::narrow`] for a signed format of at most 8 bits. Each result is in the low byte.
#[cfg_attr(not(debug_assertions), inline(always))]
fn narrow_small(
    avx2: Avx2,
    floats: Lanes,
    is_nan: Mask,
    format: SmallFormat,
    round: Round,
) -> (Lanes, Mask) {
    let (shift, offset) = (format.float_shift(), format.float_offset() as i32);
    let to_float = |magnitude: u32| (magnitude << shift) as i32 + offset;
    let (largest, magnitude) = (to_float(format.largest()), floats & MAGNITUDE_MASK);
    let outward = find_outward_lanes(avx2, floats, round);
    let mut limit = Lanes::splat(avx2, to_float(format.overflow_magnitude(true)));
    if !round.is_nearest() {
        limit = (outward | magnitude.simd_ge(INFINITY)).select(limit, Lanes::splat(avx2, largest));
    }
    let clamped = break_ties(magnitude, round).min(limit);

    // The last bit of `addend` has the weight of the result's, so the addition rounds to nearest-even.
    // Its fraction is what the rounded significand gains to become the encoding.
    let smallest_normal = to_float(1 << format.fraction_bits());
    let binade = (clamped & INFINITY).max(smallest_normal);
    let addend = binade
        + (binade >> shift)
        + ((shift << Format::Float.fraction_bits()) as i32 - (smallest_normal >> shift));
    let sum = clamped.bitcast::<f32x8<Avx2>>() + addend.bitcast::<f32x8<Avx2>>();
    let nearest: Lanes = (sum - addend.bitcast::<f32x8<Avx2>>()).bitcast();
    let mut encodings: Lanes = sum.bitcast();
    if !round.is_nearest() {
        encodings =
            redirect(encodings, nearest.simd_gt(clamped), nearest.simd_lt(clamped), outward);
    }

    let sign = (floats >> (32 - format.bits())) & format.sign_bit() as i32;
    let encodings = match format.specials() {
        Specials::Ieee => {
            let payload = ((magnitude | QUIET_BIT) >> shift) & ((1 << format.fraction_bits()) - 1);
            encodings | sign | (payload & is_nan.to_vector())
        }
        Specials::NanNegativeZero => encodings | (sign & (encodings + 0x7f)),
        Specials::FiniteOnly => (encodings | sign) & !is_nan.to_vector(),
        Specials::NanAllOnes | Specials::ExponentOnly => encodings | sign,
    };
    let inexact = nearest.min(largest).simd_ne(magnitude);
    (encodings, inexact & if format.has_infinity() { magnitude.simd_lt(INFINITY) } else { !is_nan })
}
