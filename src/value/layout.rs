//! The parameters of a format that rounding depends on, and what follows from them.

use super::word::Word;
use crate::format::Format;

/// A precision and an exponent range. Magnitudes are as `packed` defines them.
pub(super) trait Layout: Copy {
    fn precision(self) -> u32;
    fn min_exponent(self) -> i32;
    fn max_exponent(self) -> i32;

    /// How many magnitudes at the top of the last binade are not finite values.
    fn reserved_magnitudes(self) -> u64;

    /// The bits of a magnitude below its exponent field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fraction_bits(self) -> u32 {
        self.precision() - 1
    }

    /// The exponent of the smallest positive magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn min_subnormal_exponent(self) -> i32 {
        self.min_exponent() - self.fraction_bits() as i32
    }

    /// The exponent of the last significand bit of a value whose exponent is `exponent`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ulp_exponent(self, exponent: i32) -> i32 {
        exponent.max(self.min_exponent()) - self.fraction_bits() as i32
    }

    /// The exponent field of a magnitude minus its exponent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bias(self) -> i32 {
        1 - self.min_exponent()
    }

    /// The magnitude of `2^exponent`, in the normal range or at its upper end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn power_of_two<W: Word>(self, exponent: i32) -> W {
        ((exponent + self.bias()) as u32).cast::<W>() << self.fraction_bits()
    }

    /// The magnitude of infinity. Those above it are NaNs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn infinity<W: Word>(self) -> W {
        self.power_of_two(self.max_exponent() + 1)
    }

    /// The bit that makes a NaN quiet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn quiet_bit<W: Word>(self) -> W {
        W::bit(self.fraction_bits() - 1)
    }

    /// The magnitude of the largest finite value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn largest<W: Word>(self) -> W {
        self.infinity::<W>() - (self.reserved_magnitudes() + 1).cast()
    }
}

impl Layout for Format {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precision(self) -> u32 {
        self.precision()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn min_exponent(self) -> i32 {
        self.min_exponent()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn max_exponent(self) -> i32 {
        self.max_exponent()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reserved_magnitudes(self) -> u64 {
        // A double-double must stay below the point where its high part would round to infinity.
        if matches!(self, Self::PpcFp128) { u64::bit(Self::Double.fraction_bits()) } else { 0 }
    }
}
