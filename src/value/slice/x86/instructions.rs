//! The instructions that `fearless_simd` has no portable operation for.

use core::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::{SimdInto, kernel};

use super::{LANES, Lanes};

macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident $(<const $constant:ident: i32>)? ($avx2:ident, $operand:ident: $type:ty) -> $result:ty { $($body:tt)* })*) => {$(
        kernel!(
            $(#[$doc])*
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn $name $(<const $constant: i32>)? ($avx2: Avx2, $operand: $type) -> $result { $($body)* }
        );
    )*};
}

instructions! {
    fn half_to_float(avx2, halves: __m128i) -> Lanes {
        _mm256_castps_si256(_mm256_cvtph_ps(halves)).simd_into(avx2)
    }

    fn float_to_half<const MODE: i32>(avx2, floats: Lanes) -> __m128i {
        _mm256_cvtps_ph::<MODE>(_mm256_castsi256_ps(floats.into()))
    }

    /// Rounds to nearest-even.
    fn double_to_float(avx2, doubles: [__m256d; 2]) -> Lanes {
        _mm256_castps_si256(_mm256_set_m128(_mm256_cvtpd_ps(doubles[1]), _mm256_cvtpd_ps(doubles[0]))).simd_into(avx2)
    }

    fn float_to_double(avx2, floats: Lanes) -> [__m256d; 2] {
        let floats = _mm256_castsi256_ps(floats.into());
        [_mm256_cvtps_pd(_mm256_castps256_ps128(floats)), _mm256_cvtps_pd(_mm256_extractf128_ps::<1>(floats))]
    }

    /// The low and the high halves of the doubles, with the lanes of both in the same permutation.
    fn split_doubles(avx2, doubles: [__m256; 2]) -> [Lanes; 2] {
        let low = _mm256_shuffle_ps::<0b10_00_10_00>(doubles[0], doubles[1]);
        let high = _mm256_shuffle_ps::<0b11_01_11_01>(doubles[0], doubles[1]);
        [_mm256_castps_si256(low).simd_into(avx2), _mm256_castps_si256(high).simd_into(avx2)]
    }

    fn integer_to_double(avx2, integers: Lanes) -> [__m256d; 2] {
        let integers = integers.into();
        [_mm256_cvtepi32_pd(_mm256_castsi256_si128(integers)), _mm256_cvtepi32_pd(_mm256_extracti128_si256::<1>(integers))]
    }

    fn double_to_integer(avx2, doubles: [__m256d; 2]) -> Lanes {
        _mm256_set_m128i(_mm256_cvttpd_epi32(doubles[1]), _mm256_cvttpd_epi32(doubles[0])).simd_into(avx2)
    }

    fn extend_bytes(avx2, bytes: i64) -> Lanes {
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes)).simd_into(avx2)
    }

    fn extend_words(avx2, words: __m128i) -> Lanes {
        _mm256_cvtepu16_epi32(words).simd_into(avx2)
    }

    /// The low byte of each lane.
    fn extract_low_bytes(avx2, lanes: Lanes) -> [u8; LANES] {
        let gathered = _mm256_shuffle_epi8(lanes.into(), _mm256_set1_epi32(0x0c08_0400));
        let joined = _mm256_permutevar8x32_epi32(gathered, _mm256_set1_epi64x(4 << 32));
        cast(_mm_cvtsi128_si64(_mm256_castsi256_si128(joined)))
    }

    /// The high 16 bits of each lane.
    fn extract_high_words(avx2, lanes: Lanes) -> __m128i {
        let gathered = _mm256_shuffle_epi8(lanes.into(), _mm256_set1_epi64x(0x0f0e_0b0a_0706_0302));
        _mm256_castsi256_si128(_mm256_permute4x64_epi64::<0b1000>(gathered))
    }
}
