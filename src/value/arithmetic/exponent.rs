//! The operations that read or change only the exponent, and classification.

use core::num::FpCategory;

use crate::value::finite::{EXPONENT_LIMIT, Finite};
use crate::value::{Class, Flags, Round, Rounded, Value};

impl Value {
    /// `self × 2^power`, rounded once: C's `scalbn` and `ldexp`.
    pub fn scalbn(self, power: i32, round: Round) -> Rounded<Self> {
        let Class::Finite(number) = self.class() else { return self.convert(self.format, round) };
        let exponent = number.exponent + power.clamp(-EXPONENT_LIMIT, EXPONENT_LIMIT);
        Self::from_finite(Finite { exponent, ..number }, self.format, round)
    }

    /// `⌊log₂ |self|⌋`. An infinity gives `i32::MAX`, and a zero or a NaN `i32::MIN`; these raise
    /// invalid.
    pub fn ilogb(self) -> Rounded<i32> {
        match self.class() {
            Class::Finite(number) if number.significand != 0 => Flags::NONE.with(number.exponent),
            Class::Infinite { .. } => Flags::INVALID.with(i32::MAX),
            _ => Flags::INVALID.with(i32::MIN),
        }
    }

    /// A fraction with a magnitude in `[0.5, 1)`, and the power of two that scales it to `self`. A
    /// zero, an infinity or a NaN is its own fraction, with the power 0. Only a `ppc_fp128` wider
    /// than 106 bits is inexact; it is rounded toward zero.
    pub fn frexp(self) -> Rounded<(Self, i32)> {
        let exponent = self.ilogb();
        let power = if exponent.flags.is_empty() { exponent.value + 1 } else { 0 };
        self.scalbn(-power, Round::Zero).map(|fraction| (fraction, power))
    }

    /// The category. A subnormal value is below [`smallest_normal`](Self::smallest_normal).
    pub fn classify(self) -> FpCategory {
        match self.class() {
            Class::Nan { .. } => FpCategory::Nan,
            Class::Infinite { .. } => FpCategory::Infinite,
            Class::Finite(Finite { significand: 0, .. }) => FpCategory::Zero,
            Class::Finite(number) if number.exponent < self.format.min_exponent() => {
                FpCategory::Subnormal
            }
            Class::Finite(_) => FpCategory::Normal,
        }
    }

    /// Whether this is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        self.classify() == FpCategory::Normal
    }

    /// Whether this is neither zero nor as large as [`smallest_normal`](Self::smallest_normal).
    pub fn is_subnormal(self) -> bool {
        self.classify() == FpCategory::Subnormal
    }

    /// Whether this is a signaling NaN, or an x87 encoding that the FPU treats as one.
    pub fn is_signaling(self) -> bool {
        self.convert(self.format, Round::NearestEven).flags.contains(Flags::INVALID)
    }
}
