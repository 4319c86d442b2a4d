//! Conversion to `half` without flags, to nearest-even, in 512-bit vectors.

use core::arch::x86_64::{_MM_FROUND_TO_NEAREST_INT, _mm512_cvtpd_ps, _mm512_cvtps_ph};

use bytemuck::cast;
use fearless_simd::x86::Avx512;
use fearless_simd::{Simd, SimdFrom, f32x16, f64x8, kernel};

use super::LANES;
use super::load::make_sticky;
use crate::format::Format;
use crate::value::{Number, NumberFormat};

pub const fn supports(from: NumberFormat, to: NumberFormat) -> bool {
    matches!(
        (from, to),
        (NumberFormat::Float(Format::Float | Format::Double), NumberFormat::Float(Format::Half))
    )
}

/// Converts slices whose length is a multiple of 16.
pub fn convert<S: Number, T: Number>(avx512: Avx512, source: &[S], target: &mut [T]) {
    let (inputs, outputs) =
        (source.as_chunks::<{ 2 * LANES }>().0, target.as_chunks_mut::<{ 2 * LANES }>().0);
    avx512.vectorize(
        #[cfg_attr(not(debug_assertions), inline(always))]
        || {
            for index in 0..inputs.len().min(outputs.len()) {
                let floats = if size_of::<S>() == size_of::<f32>() {
                    cast(inputs[index])
                } else {
                    let [low, high]: [[u64; LANES]; 2] = cast(inputs[index]);
                    cast([
                        double_to_float(avx512, make_sticky(avx512, low)),
                        double_to_float(avx512, make_sticky(avx512, high)),
                    ])
                };
                outputs[index] = cast(float_to_half(avx512, floats));
            }
        },
    );
}

kernel!(
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn float_to_half(avx512: Avx512, floats: [f32; 2 * LANES]) -> [u16; 2 * LANES] {
        cast(_mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(f32x16::simd_from(avx512, floats).into()))
    }
);

kernel!(
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn double_to_float(avx512: Avx512, doubles: [u64; LANES]) -> [f32; LANES] {
        cast(_mm512_cvtpd_ps(f64x8::simd_from(avx512, cast::<_, [f64; LANES]>(doubles)).into()))
    }
);
