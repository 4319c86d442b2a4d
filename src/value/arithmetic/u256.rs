//! The 256-bit integer that fits a product of two 128-bit significands.

use core::hint::select_unpredictable as select;
use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::value::word::Word;

/// Addition and subtraction wrap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct U256 {
    pub high: u128,
    pub low: u128,
}

impl U256 {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_product(left: u128, right: u128) -> Self {
        let (low, high) = left.carrying_mul(right, 0);
        Self { high, low }
    }

    /// The quotient, which must fit 128 bits, and the remainder: long division in base 2^64.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn div_rem(self, divisor: u128) -> (u128, u128) {
        let zeros = divisor.leading_zeros();
        let (Self { high, low }, divisor) = (self << zeros, divisor << zeros);
        let (upper, remainder) = match high < divisor >> 64 {
            true => (0, high << 64 | low >> 64),
            false => divide_step(high, (low >> 64) as u64, divisor),
        };
        let (lower, remainder) = divide_step(remainder, low as u64, divisor);
        (u128::from(upper) << 64 | u128::from(lower), remainder >> zeros)
    }
}

/// Divides `high × 2^64 + low` by a `divisor` that exceeds `high` and has its top bit set.
#[cfg_attr(not(debug_assertions), inline(always))]
fn divide_step(high: u128, low: u64, divisor: u128) -> (u64, u128) {
    let (divisor_high, divisor_low) = (divisor >> 64, u128::from(divisor as u64));
    let mut digit = (high / divisor_high).min(u64::MAX.into()) as u64;
    let partial = high - u128::from(digit) * divisor_high;
    let (mut remainder, borrow) =
        (partial << 64 | u128::from(low)).overflowing_sub(u128::from(digit) * divisor_low);
    let mut top = (partial >> 64) as i64 - i64::from(borrow);
    // The estimate from the high half of the divisor is at most 2 too large.
    let mut correct = || {
        let (sum, carry) = remainder.overflowing_add(select(top < 0, divisor, 0));
        (digit, remainder, top) = (digit - u64::from(top < 0), sum, top + i64::from(carry));
    };
    correct();
    correct();
    (digit, remainder)
}

impl Word for U256 {
    const BITS: u32 = 256;
    const ZERO: Self = Self { high: 0, low: 0 };
    const ONE: Self = Self { high: 0, low: 1 };
    const MAX: Self = Self { high: u128::MAX, low: u128::MAX };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn truncate(low: u128) -> Self {
        Self { high: 0, low }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_u128(self) -> u128 {
        self.low
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leading_zeros(self) -> u32 {
        if self.high == 0 { 128 + self.low.leading_zeros() } else { self.high.leading_zeros() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self { high: self.high.wrapping_add(other.high).wrapping_add(carry.into()), low }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        let (low, borrow) = self.low.overflowing_sub(other.low);
        Self { high: self.high.wrapping_sub(other.high).wrapping_sub(borrow.into()), low }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_less(self, other: Self) -> bool {
        self.high.borrowing_sub(other.high, self.low < other.low).1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(condition: bool, if_true: Self, if_false: Self) -> Self {
        Self {
            high: select(condition, if_true.high, if_false.high),
            low: select(condition, if_true.low, if_false.low),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_below(self, count: u32) -> bool {
        let mask = u128::mask(count % 128);
        select(count < 128, self.low & mask, self.low | self.high & mask) != 0
    }
}

impl From<bool> for U256 {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(bit: bool) -> Self {
        Self::truncate(bit.into())
    }
}

impl Shl<u32> for U256 {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shl(self, count: u32) -> Self {
        let shift = count % 128;
        let (high, low) = (self.high << shift | self.low >> 1 >> (127 - shift), self.low << shift);
        Self::select(count < 128, Self { high, low }, Self { high: low, low: 0 })
    }
}

impl Shr<u32> for U256 {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shr(self, count: u32) -> Self {
        let shift = count % 128;
        let (high, low) = (self.high >> shift, self.low >> shift | self.high << 1 << (127 - shift));
        Self::select(count < 128, Self { high, low }, Self { high: 0, low: high })
    }
}

impl Not for U256 {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        self ^ Self::MAX
    }
}

macro_rules! binary_operators {
    ($($trait:ident::$method:ident => |$left:ident, $right:ident| $body:expr;)*) => {$(
        impl $trait for U256 {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, $right: Self) -> Self {
                let $left = self;
                $body
            }
        }
    )*};
}

binary_operators! {
    Add::add => |left, right| left.wrapping_add(right);
    Sub::sub => |left, right| left.wrapping_sub(right);
    BitAnd::bitand => |left, right| Self { high: left.high & right.high, low: left.low & right.low };
    BitOr::bitor => |left, right| Self { high: left.high | right.high, low: left.low | right.low };
    BitXor::bitxor => |left, right| Self { high: left.high ^ right.high, low: left.low ^ right.low };
}
