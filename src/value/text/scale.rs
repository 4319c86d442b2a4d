//! Multiplication by a power of ten: the step that reading and printing decimals share.
//!
//! A 128-bit estimate settles nearly every product. Big integers take those that lie too near a
//! whole number for it to tell.

use core::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::value::exact::divide_sticky;
use crate::value::finite::Finite;
use crate::value::word::Word;

/// The most fives whose product fits a `u64`.
const STRIDE: i32 = 27;

/// Strides on each side of one: enough for 38 digits below the least `fp128`.
const STRIDES: i32 = 187;

/// The largest decimal exponent, of either sign, that [`Scale`] takes.
pub const MAX_DECIMAL_EXPONENT: i32 = STRIDE * (STRIDES - 1);

static SMALL_POWERS: [u64; STRIDE as usize + 1] = {
    let mut powers = [1; STRIDE as usize + 1];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = 5 * powers[index - 1];
        index += 1;
    }
    powers
};

/// The leading 128 bits of every 27th power of five, rounded down.
static LARGE_POWERS: [u128; 2 * STRIDES as usize + 1] = {
    let mut powers = [1 << 127; 2 * STRIDES as usize + 1];
    let (mut up, mut down) = (Accumulator::ONE, Accumulator::ONE);
    let mut step = 1;
    while step <= STRIDES as usize {
        (up, down) = (
            up.multiply_by(SMALL_POWERS[STRIDE as usize]),
            down.divide_by(SMALL_POWERS[STRIDE as usize]),
        );
        powers[STRIDES as usize + step] = up.high;
        powers[STRIDES as usize - step] = down.high;
        step += 1;
    }
    powers
};

/// The smallest decimal exponent at which 19 digits reach the range of a double, and the largest.
const SHORT_EXPONENTS: RangeInclusive<i32> = -342..=308;

/// The leading 64 bits of the power of five for each of [`SHORT_EXPONENTS`], rounded down.
static SHORT_POWERS: [u64; (*SHORT_EXPONENTS.end() - *SHORT_EXPONENTS.start() + 1) as usize] = {
    let (mut powers, one) = ([0; _], -*SHORT_EXPONENTS.start() as usize);
    let (mut up, mut down, mut step) = (Accumulator::ONE, Accumulator::ONE, 0);
    while step <= one {
        powers[one - step] = (down.high >> 64) as u64;
        if one + step < powers.len() {
            powers[one + step] = (up.high >> 64) as u64;
        }
        (up, down, step) = (up.multiply_by(5), down.divide_by(5), step + 1);
    }
    powers
};

/// `±integer × 10^decimal`, if one multiplication or division determines how it rounds to 53 bits
/// or fewer.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn scale_short(negative: bool, integer: u64, decimal: i64) -> Option<Finite<u64>> {
    const SPARE_BITS: u64 = (1 << 9) - 1;
    if integer == 0 || decimal == 0 {
        return Some(Finite::new(negative, integer, 0));
    }
    let power =
        SHORT_POWERS.get(usize::try_from(decimal - i64::from(*SHORT_EXPONENTS.start())).ok()?)?;
    let (zeros, decimal) = (integer.leading_zeros(), decimal as i32);
    // The exact product is less than three units above this one, which has at least 63 bits.
    let (_, product) = (integer << zeros).carrying_mul(*power, 0);
    if (1..SPARE_BITS - 1).contains(&(product & SPARE_BITS)) {
        let top_bit = (product >> 63) as u32;
        return Some(Finite {
            negative,
            exponent: log2_of_power_of_ten(decimal) + (63 + top_bit - zeros) as i32,
            significand: product >> (1 + top_bit) | 1,
        });
    }
    core::hint::cold_path();
    let fives = *SMALL_POWERS.get(decimal.unsigned_abs() as usize)?;
    let exact = if decimal < 0 {
        integer.is_multiple_of(fives).then(|| integer / fives)
    } else {
        integer.checked_mul(fives)
    };
    Some(Finite::new(negative, exact?, decimal))
}

/// The leading bits of a running product, with enough to spare that no error reaches the table.
#[derive(Clone, Copy)]
struct Accumulator {
    high: u128,
    low: u64,
}

impl Accumulator {
    const ONE: Self = Self { high: 1 << 127, low: 0 };

    const fn multiply_by(self, factor: u64) -> Self {
        let low = self.low as u128 * factor as u128;
        let middle = (self.high as u64 as u128) * factor as u128 + (low >> 64);
        let high = (self.high >> 64) * factor as u128 + (middle >> 64);
        Self::normalized(high, middle << 64 | low as u64 as u128)
    }

    const fn divide_by(self, divisor: u64) -> Self {
        let divisor = divisor as u128;
        let middle = (self.high % divisor) << 64 | self.low as u128;
        let low = (middle % divisor) << 64;
        Self::normalized(self.high / divisor, ((middle / divisor) << 64) | (low / divisor))
    }

    const fn normalized(high: u128, low: u128) -> Self {
        let zeros = high.leading_zeros();
        Self { high: high << zeros | low >> (128 - zeros), low: (low << zeros >> 64) as u64 }
    }
}

/// `⌊log₂ 10^exponent⌋`.
#[inline]
pub fn log2_of_power_of_ten(exponent: i32) -> i32 {
    const LOG2_10: i64 = (core::f64::consts::LOG2_10 * (1u64 << 40) as f64) as i64;
    ((i64::from(exponent) * LOG2_10) >> 40) as i32
}

/// The upper half of a product.
#[inline]
fn multiply_high(left: u128, right: u128) -> u128 {
    left.carrying_mul(right, 0).1
}

/// The factor `2^binary × 10^decimal`.
pub struct Scale {
    binary: i32,
    decimal: i32,
    /// The factor is at least `estimate × 2^lsb_exponent`, and less than three units more.
    estimate: u128,
    lsb_exponent: i32,
}

impl Scale {
    #[inline]
    pub fn new(binary: i32, decimal: i32) -> Self {
        let from_first = (decimal + STRIDE * STRIDES) as u32;
        let (strides, rest) = (from_first / STRIDE as u32, from_first % STRIDE as u32);
        let small = SMALL_POWERS[rest as usize];
        let zeros = small.leading_zeros();
        let estimate =
            multiply_high(LARGE_POWERS[strides as usize], u128::from(small << zeros) << 64);
        let large_unit = log2_of_power_of_ten(decimal - rest as i32) - 127;
        Self {
            binary,
            decimal,
            estimate,
            lsb_exponent: binary + large_unit + (rest + 64 - zeros) as i32,
        }
    }

    /// The whole part of the product, with a sticky last bit. It must be in `1..2^120`.
    #[inline]
    pub fn apply(&self, integer: u128) -> u128 {
        const ERROR: u128 = 4;
        let zeros = integer.leading_zeros();
        let product = multiply_high(integer << zeros, self.estimate);
        let shift = (zeros as i32 - self.lsb_exponent - 128) as u32;
        let whole = product >> shift;
        // The product is short of the truth, so only a whole number at or just above it is in doubt.
        if (product - 1) >> shift == (product + ERROR) >> shift {
            whole | 1
        } else {
            self.apply_exactly(integer)
        }
    }

    /// Products that are exact, as those of `0.5` and `1e3` are, mostly fit a word.
    #[inline(never)]
    fn apply_exactly(&self, integer: u128) -> u128 {
        let exponent = self.decimal.unsigned_abs();
        let tabulated = SMALL_POWERS.get(exponent as usize).map(|&fives| fives.into());
        let fives = tabulated.or_else(|| 5u128.checked_pow(exponent));
        let product = fives.and_then(|fives| match self.decimal {
            0.. => integer.checked_mul(fives),
            _ => Some(integer / fives).filter(|quotient| quotient * fives == integer),
        });
        match (product, self.binary + self.decimal) {
            (Some(product), twos @ 0..) => product << twos,
            (Some(product), twos) => product.shr_sticky(twos.unsigned_abs()),
            (None, _) => scale_to_word(integer.into(), self.binary, self.decimal),
        }
    }
}

/// The whole part of `integer × 2^binary × 10^decimal`, with a sticky last bit.
pub fn scale_big(integer: BigUint, binary: i32, decimal: i32) -> BigUint {
    let power = |fives: i32, twos: i32| BigUint::from(5u8).pow(fives.max(0) as u32) << twos.max(0);
    let twos = binary + decimal;
    divide_sticky(&(integer * power(decimal, twos)), &power(-decimal, -twos))
}

/// [`scale_big`], where the result is known to fit a word.
pub fn scale_to_word(integer: BigUint, binary: i32, decimal: i32) -> u128 {
    scale_big(integer, binary, decimal).to_u128().expect("the caller chose the scale to fit")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_are_within_error_bound() {
        for decimal in -MAX_DECIMAL_EXPONENT..=MAX_DECIMAL_EXPONENT {
            let Scale { estimate, lsb_exponent, .. } = Scale::new(0, decimal);
            let exact = scale_to_word(1u8.into(), -lsb_exponent, decimal);
            assert!((estimate..=estimate + 3).contains(&exact), "10^{decimal}");
        }
    }
}
