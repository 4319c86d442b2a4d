//! The flags of a slice, from a few of its elements.
//!
//! Overflow and tininess are monotonic in the magnitude. So the largest and smallest inexact
//! elements raise every flag that any finite element does.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use fearless_simd::x86::Avx2;

use super::range::Limits;
use super::{INFINITY, Lanes, MAGNITUDE_MASK, Mask, is_double_to_float, is_widening};
use crate::value::layout::Layout;
use crate::value::word::Word;
use crate::value::{Flags, Number, NumberFormat, Round, Rounding};

/// Magnitudes of floats, for each lane.
pub struct Extremes {
    largest: Lanes,
    largest_inexact: Lanes,
    smallest_inexact: u32x8<Avx2>,
}

impl Extremes {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(avx2: Avx2) -> Self {
        let zero = Lanes::splat(avx2, 0);
        Self {
            largest: zero,
            largest_inexact: zero,
            smallest_inexact: u32x8::splat(avx2, u32::MAX),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn include(&mut self, floats: Lanes, inexact: Mask) {
        let (magnitude, inexact) = (floats & MAGNITUDE_MASK, inexact.to_vector());
        self.largest = self.largest.max(magnitude);
        self.largest_inexact = self.largest_inexact.max(magnitude & inexact);
        self.smallest_inexact = self.smallest_inexact.min((magnitude | !inexact).cast_unsigned());
    }

    /// The flags of converting `source`, if the extremes determine them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn compute_flags<S: Number, T: Number>(
        self,
        source: &[S],
        rounding: Rounding,
    ) -> Option<Flags> {
        let Limits { lower, upper } = Limits::new::<T>();
        if const { !is_widening(S::FORMAT, T::FORMAT) }
            && (self.largest.simd_lt(upper as i32) & self.smallest_inexact.simd_gt(lower))
                .all_true()
        {
            return Some(Flags::INEXACT.when(self.smallest_inexact.simd_eq(u32::MAX).any_false()));
        }
        let mut flags = Flags::NONE;
        if self.largest.simd_gt(INFINITY).any_true() {
            flags = f32::NAN.convert::<T>(Round::Zero).flags
                | Flags::INVALID.when(has_signaling_nan(source));
        }
        if self.smallest_inexact.simd_eq(u32::MAX).all_true() {
            return Some(flags);
        }
        let smallest = f32::from_bits(self.smallest_inexact.reduce_min());
        let largest = f32::from_bits(self.largest_inexact.reduce_max() as u32);
        if const { is_double_to_float::<S, T>() } {
            // These are results, so one at a limit of the normal range may come from either side.
            let range = Flags::UNDERFLOW.when(smallest < f32::MIN_POSITIVE)
                | Flags::OVERFLOW.when(largest > f32::MAX);
            return (smallest != f32::MIN_POSITIVE && largest != f32::MAX)
                .then_some(flags | range | Flags::INEXACT);
        }
        flags |= compute_unsigned_flags::<T>(smallest, rounding)?
            | compute_unsigned_flags::<T>(largest, rounding)?;
        // A double beyond the range of a float is loaded as the largest float.
        (largest != f32::MAX || flags.contains(Flags::OVERFLOW)).then_some(flags)
    }
}

/// The flags of converting a float of this magnitude, if they do not depend on its sign.
#[inline(never)]
fn compute_unsigned_flags<T: Number>(magnitude: f32, rounding: Rounding) -> Option<Flags> {
    let flags = magnitude.convert::<T>(rounding).flags;
    (rounding.round.is_nearest() || flags == (-magnitude).convert::<T>(rounding).flags)
        .then_some(flags)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn has_signaling_nan<S: Number>(source: &[S]) -> bool {
    let (infinity, quiet_bit): (S::Word, S::Word) = match S::FORMAT {
        NumberFormat::Float(format) => (format.infinity(), format.quiet_bit()),
        NumberFormat::Small(format) if format.has_infinity() => {
            (format.infinity(), format.quiet_bit())
        }
        _ => return false,
    };
    let (first_nan, mask) = (infinity + S::Word::ONE, S::Word::mask(S::FORMAT.bits() - 1));
    let mut smallest_payload = first_nan;
    for number in source {
        smallest_payload = smallest_payload.min((number.to_word() & mask).wrapping_sub(first_nan));
    }
    smallest_payload < quiet_bit - S::Word::ONE
}
