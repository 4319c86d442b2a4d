//! Integer multiplication, division and square root through a word of twice the width.

use super::u256::U256;
use crate::value::word::Word;

/// A word that fits a significand.
pub trait Limb: Word {
    /// The word that fits a product.
    type Double: Word;

    /// The rounding bit of the widest format that uses this word, in a normalized significand.
    const ROOT_STEP: Self;

    fn multiply_wide(self, other: Self) -> Self::Double;

    /// The quotient, which must fit this word, and the remainder.
    fn div_rem(dividend: Self::Double, divisor: Self) -> (Self, Self);

    /// The widest shift that [`Self::shift_div_rem`] takes.
    const DIGIT_BITS: u32 = Self::BITS;

    /// The quotient and remainder of `self × 2^shift` by a normalized `divisor` that exceeds `self`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift_div_rem(self, shift: u32, divisor: Self) -> (Self, Self) {
        Self::div_rem(self.cast::<Self::Double>() << shift, divisor)
    }

    /// The square root of `square`, which has four or five leading zeros, to within less than half of
    /// [`Self::ROOT_STEP`].
    fn estimate_sqrt(square: Self::Double) -> Self;
}

macro_rules! native_limbs {
    ($($limb:ty: $double:ty, $root_step:expr, $iterations:literal);*) => {$(
        impl Limb for $limb {
            type Double = $double;

            const ROOT_STEP: Self = $root_step;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn multiply_wide(self, other: Self) -> $double {
                <$double>::from(self) * <$double>::from(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn div_rem(dividend: $double, divisor: Self) -> (Self, Self) {
                let quotient = (dividend / <$double>::from(divisor)) as Self;
                (quotient, (dividend as Self).wrapping_sub(quotient.wrapping_mul(divisor)))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn estimate_sqrt(square: $double) -> Self {
                let (root, _) = estimate_roots::<$iterations>((square << 4 >> (<$double>::BITS - 64)) as u64);
                (root >> (64 - Self::BITS)) as Self
            }
        }
    )*};
}

native_limbs!(u32: u64, 1 << 5, 2; u64: u128, 1 << 8, 3);

impl Limb for u128 {
    type Double = U256;

    const ROOT_STEP: Self = 1 << 12;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn multiply_wide(self, other: Self) -> U256 {
        U256::from_product(self, other)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn div_rem(dividend: U256, divisor: Self) -> (Self, Self) {
        dividend.div_rem(divisor)
    }

    const DIGIT_BITS: u32 = 58;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift_div_rem(self, shift: u32, divisor: Self) -> (Self, Self) {
        // The quotient is short, so the leading 63 bits of the divisor give it or one less.
        let leading = self >> (63 - shift);
        let estimate = (leading / u128::from((divisor >> 63) as u64 + 1)) as u64;
        let remainder = (self << shift).wrapping_sub(divisor.wrapping_mul(estimate.into()));
        let is_low = remainder >= divisor;
        (
            (estimate + u64::from(is_low)).into(),
            Self::select(is_low, remainder.wrapping_sub(divisor), remainder),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn estimate_sqrt(square: U256) -> Self {
        // One more Newton step, root + (square - root²) / (2 × root), doubles the correct bits.
        let (root, reciprocal) = estimate_roots::<3>((square.high >> 60) as u64);
        let residual = (square.high.wrapping_sub(root.multiply_wide(root)) >> 5) as i64;
        let correction = (i128::from(residual) * i128::from(reciprocal >> 1)) >> 55;
        (u128::from(root) << 64).wrapping_add_signed(correction)
    }
}

/// `2^16 / sqrt(x)` at the center of each interval of width 1/128 in `[1, 4)`.
static RECIPROCAL_ROOTS: [u16; 384] = {
    let (mut table, mut index) = ([0; 384], 0);
    while index < table.len() {
        table[index] = ((1u64 << 40) / (2 * (index as u64 + 128) + 1)).isqrt() as u16;
        index += 1;
    }
    table
};

/// `2^61 × sqrt(x)` and `2^63 / sqrt(x)`, where `fixed` is `2^62 × x` and `x` is in `[1, 4)`. Two
/// Newton iterations give 34 correct bits, and three give 58.
#[cfg_attr(not(debug_assertions), inline(always))]
fn estimate_roots<const ITERATIONS: usize>(fixed: u64) -> (u64, u64) {
    let multiply_high = |left: u64, right: u64| (left.multiply_wide(right) >> 64) as u64;
    let mut reciprocal = u64::from(RECIPROCAL_ROOTS[(fixed >> 55) as usize - 128]) << 47;
    for _ in 0..ITERATIONS {
        let near_one = multiply_high(multiply_high(reciprocal, reciprocal), fixed);
        reciprocal = multiply_high(reciprocal, ((3 << 60) - near_one) << 2) << 1;
    }
    (multiply_high(fixed, reciprocal), reciprocal)
}
