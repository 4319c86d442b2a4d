//! The unsigned integers that the kernel computes in.

use core::hint::select_unpredictable;
use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// `u32`, `u64` or `u128`. Each format uses the narrowest that fits it.
pub trait Word:
    Copy
    + Ord
    + From<bool>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;
    const MAX: Self;

    /// The low bits of `wide`.
    fn truncate(wide: u128) -> Self;
    /// The low 128 bits.
    fn to_u128(self) -> u128;
    fn leading_zeros(self) -> u32;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// `self < other`, without a branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_less(self, other: Self) -> bool {
        self < other
    }

    /// `if_true` or `if_false`, without a branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(condition: bool, if_true: Self, if_false: Self) -> Self {
        select_unpredictable(condition, if_true, if_false)
    }

    /// The two's complement negation if `condition` is true.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn negate_if(self, condition: bool) -> Self {
        Self::select(condition, Self::ZERO.wrapping_sub(self), self)
    }

    /// What `as` does, for at most 128 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cast<W: Word>(self) -> W {
        W::truncate(self.to_u128())
    }

    /// Two to the power of `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bit(index: u32) -> Self {
        Self::ONE << index
    }

    /// The lowest `count` bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mask(count: u32) -> Self {
        Self::bit(count) - Self::ONE
    }

    /// Whether any of the lowest `count` bits is set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_below(self, count: u32) -> bool {
        self & Self::mask(count) != Self::ZERO
    }

    /// Shifts right, and sets the last bit if a one was dropped. This *sticky* bit lets a later
    /// rounding, at least two places up, give what rounding the whole would have given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shr_sticky(self, shift: u32) -> Self {
        self.shr(shift) | self.any_below(shift).into()
    }

    /// Moves the bit at `from` to `to` in another word, with a sticky bit for those that fall off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn align<W: Word>(self, from: u32, to: u32) -> W {
        if from > to { self.shr_sticky(from - to).cast() } else { self.cast::<W>().shl(to - from) }
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$word>::MAX;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn to_u128(self) -> u128 { self as u128 }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn leading_zeros(self) -> u32 {
                self.leading_zeros()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

words!(u32, u64, u128);
