//! Loading eight numbers as floats.

use core::arch::x86_64::__m256d;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::x86::Avx2;
use fearless_simd::{f32x8, f64x8, u64x8};

use super::instructions::{
    double_to_float, extend_bytes, extend_words, float_to_double, half_to_float,
};
use super::store::find_outward_lanes;
use super::{INFINITY, LANES, Lanes, MAGNITUDE_MASK, Mask, QUIET_BIT};
use crate::format::Format;
use crate::value::layout::Layout;
use crate::value::small::Specials;
use crate::value::word::Word;
use crate::value::{Number, NumberFormat, Round, SmallFormat};

/// Floats that round into `T` as `source` does.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn load<S: Number, T: Number, const FLAGGED: bool>(
    avx2: Avx2,
    source: [S; LANES],
    round: Round,
) -> Lanes {
    match const { S::FORMAT } {
        NumberFormat::Float(Format::Half) => half_to_float(avx2, cast(source)),
        NumberFormat::Float(Format::BFloat) => extend_words(avx2, cast(source)) << 16,
        NumberFormat::Float(Format::Float) => Lanes::load_array(avx2, cast(source)),
        NumberFormat::Small(format @ SmallFormat::Tf32) => {
            Lanes::load_array(avx2, cast(source)) & (-1 << format.padding_bits())
        }
        NumberFormat::Small(format) => widen_small(avx2, extend_bytes(avx2, cast(source)), format),
        // Outside the normal range of a float, these targets give zero or overflow either way.
        _ if !FLAGGED
            && round.is_nearest()
            && (size_of::<T>() == 1 || T::FORMAT == half::f16::FORMAT) =>
        {
            double_to_float(avx2, cast(make_sticky(avx2, cast(source))))
        }
        _ => {
            let (truncated, inexact) = round_doubles(avx2, cast(source), Round::Zero);
            truncated | (inexact.to_vector() & 1)
        }
    }
}

/// Replaces the bits of each double that do not fit a float with a sticky bit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn make_sticky<S: Simd>(simd: S, doubles: [u64; LANES]) -> [u64; LANES] {
    let dropped = u64::mask(Format::Double.precision() - Format::Float.precision());
    let bits = u64x8::load_array(simd, doubles);
    ((bits | ((bits & dropped) + dropped)) & !dropped).to_array()
}

/// Rounds doubles to floats, in any mode but nearest-away, and tells which are inexact.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn round_doubles(avx2: Avx2, doubles: [__m256d; 2], round: Round) -> (Lanes, Mask) {
    let nearest = double_to_float(avx2, doubles);
    let source = f64x8::load_array(avx2, cast(doubles)).abs();
    let result = f64x8::load_array(avx2, cast(float_to_double(avx2, nearest & MAGNITUDE_MASK)));
    let ((low_above, high_above), (low_below, high_below)) =
        (avx2.split_mask64x8(result.simd_gt(source)), avx2.split_mask64x8(result.simd_lt(source)));
    let (above, below) = (low_above.narrow(high_above), low_below.narrow(high_below));
    let floats = if round.is_nearest() {
        nearest
    } else {
        redirect(nearest, above, below, find_outward_lanes(avx2, nearest, round))
    };
    (floats, above | below)
}

/// Turns encodings that were rounded to nearest into those of a directed mode. `above` and `below`
/// compare their magnitudes with the exact ones.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn redirect(nearest: Lanes, above: Mask, below: Mask, outward: Mask) -> Lanes {
    nearest + (above & !outward).to_vector() - (below & outward).to_vector()
}

/// [`SmallFormat::widen`] for a signed format of at most 8 bits.
#[cfg_attr(not(debug_assertions), inline(always))]
fn widen_small(avx2: Avx2, bytes: Lanes, format: SmallFormat) -> Lanes {
    let signed = bytes << (32 - format.bits());
    let magnitude = bytes & (format.sign_bit() - 1) as i32;
    let shifted = magnitude << format.float_shift();
    let step = f32::from_bits(Format::Float.power_of_two(Layout::min_subnormal_exponent(format)));
    let subnormal = (magnitude.to_float::<f32x8<Avx2>>() * step).bitcast();
    let is_subnormal = magnitude.simd_lt(1 << format.fraction_bits());
    let finite = is_subnormal.select(subnormal, shifted + format.float_offset() as i32);
    let (is_special, nan) = (
        magnitude.simd_gt(format.largest::<u32>() as i32),
        Lanes::splat(avx2, INFINITY | QUIET_BIT),
    );
    let sign = signed & !MAGNITUDE_MASK;
    match format.specials() {
        Specials::Ieee => is_special.select(shifted | INFINITY, finite) | sign,
        Specials::NanAllOnes => is_special.select(nan, finite) | sign,
        Specials::NanNegativeZero => signed.simd_eq(i32::MIN).select(nan, finite | sign),
        Specials::FiniteOnly | Specials::ExponentOnly => finite | sign,
    }
}
