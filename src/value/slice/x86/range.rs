//! A check that the elements of a block neither underflow, overflow nor are NaNs.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use fearless_simd::x86::Avx2;

use super::instructions::split_doubles;
use super::load::load;
use super::{INFINITY, LANES};
use crate::format::Format;
use crate::value::layout::Layout;
use crate::value::{Flags, Number, NumberFormat, Round};

/// The encodings of two positive floats. A magnitude between them raises at most `inexact`.
#[derive(Clone, Copy)]
pub struct Limits {
    pub lower: u32,
    pub upper: u32,
}

impl Limits {
    /// The smallest normal value and the largest value of `T`, within the normal range of a float.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new<T: Number>() -> Self {
        match const { T::FORMAT } {
            NumberFormat::Float(format) if format.contains(Format::Float) => {
                Self { lower: f32::MIN_POSITIVE.to_bits(), upper: f32::MAX.to_bits() }
            }
            NumberFormat::Float(format) => Self::from_layout(format),
            NumberFormat::Small(format) => Self::from_layout(format),
            NumberFormat::Integer(_) => unreachable!("`supports` rejects the integers"),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_layout(format: impl Layout) -> Self {
        let float = Format::Float;
        let lower: u32 = float.power_of_two(format.min_exponent());
        let normal_span = format.largest::<u32>() - (1 << format.fraction_bits());
        Self { lower, upper: lower + (normal_span << (float.precision() - format.precision())) }
    }

    /// Removes the limit of each flag that is already `raised`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn relax(self, raised: Flags) -> Self {
        Self {
            lower: if raised.contains(Flags::UNDERFLOW) { 0 } else { self.lower },
            upper: if raised.contains(Flags::OVERFLOW) { INFINITY as u32 } else { self.upper },
        }
    }
}

/// The extreme keys of each lane. A key is twice the magnitude of a float, or of the high half of a
/// double with a sticky bit.
pub struct Range {
    largest: u32x8<Avx2>,
    /// The key minus one, so that zero is not the minimum.
    smallest_predecessor: u32x8<Avx2>,
}

impl Range {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(avx2: Avx2) -> Self {
        Self { largest: u32x8::splat(avx2, 0), smallest_predecessor: u32x8::splat(avx2, u32::MAX) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn include<S: Number, T: Number>(&mut self, avx2: Avx2, source: [S; LANES]) {
        let key = if const { size_of::<S>() == size_of::<f64>() } {
            let [low, high] = split_doubles(avx2, cast(source));
            (high.cast_unsigned() << 1) | low.cast_unsigned().min(1)
        } else {
            load::<S, T, false>(avx2, source, Round::NearestEven).cast_unsigned() << 1
        };
        self.largest = self.largest.max(key);
        self.smallest_predecessor = self.smallest_predecessor.min(key - 1);
    }

    /// Whether every element is zero or within `limits`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_within<S: Number>(&self, limits: Limits) -> bool {
        let (lower, upper) = (compute_key::<S>(limits.lower), compute_key::<S>(limits.upper));
        (self.largest.simd_le(upper) & self.smallest_predecessor.simd_ge(lower.saturating_sub(1)))
            .all_true()
    }
}

/// The key of the float `bits` as an `S`, without a sticky bit.
#[cfg_attr(not(debug_assertions), inline(always))]
fn compute_key<S: Number>(bits: u32) -> u32 {
    if size_of::<S>() == size_of::<f64>() {
        ((f64::from(f32::from_bits(bits)).to_bits() >> 32) as u32) << 1
    } else {
        bits << 1
    }
}
