//! What goes into an operation and what comes out with its result: modes and flags.

use core::fmt;
use core::hint::select_unpredictable as select;
use core::ops::{BitOr, BitOrAssign};
use core::str::FromStr;

use super::word::Word;
use crate::format::UnknownName;

/// An IEEE 754 rounding mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Round {
    /// To the nearest value; a tie goes to the even one.
    #[default]
    NearestEven,
    /// To the nearest value; a tie goes away from zero.
    NearestAway,
    /// Toward zero.
    Zero,
    /// Toward positive infinity.
    Up,
    /// Toward negative infinity.
    Down,
}

impl Round {
    /// Every mode.
    pub const ALL: [Self; 5] =
        [Self::NearestEven, Self::NearestAway, Self::Zero, Self::Up, Self::Down];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NearestEven => "nearest-even",
            Self::NearestAway => "nearest-away",
            Self::Zero => "zero",
            Self::Up => "up",
            Self::Down => "down",
        }
    }

    /// This mode, with overflow giving the largest finite value.
    ///
    /// ```
    /// use floatty::value::{F8E4M3FN, Number, Round};
    ///
    /// let clamped = 1000f32.convert::<F8E4M3FN>(Round::NearestEven.saturating());
    /// assert_eq!(f32::from(clamped.value), 448.0);
    /// ```
    #[inline]
    pub const fn saturating(self) -> Rounding {
        Rounding { round: self, overflow: Overflow::Saturate }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_nearest(self) -> bool {
        matches!(self, Self::NearestEven | Self::NearestAway)
    }

    /// Whether the mode is directed, and points away from zero on this side of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn points_outward(self, negative: bool) -> bool {
        (negative & matches!(self, Self::Down)) | (!negative & matches!(self, Self::Up))
    }

    /// Whether a value that is too large becomes infinite, rather than the largest value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn overflows_to_infinity(self, negative: bool) -> bool {
        self.is_nearest() | self.points_outward(negative)
    }

    /// `magnitude / 2^shift`, rounded. The shift is at least 1 and leaves room for a carry.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn shift_right<W: Word>(self, negative: bool, magnitude: W, shift: u32) -> W {
        magnitude.wrapping_add(self.increment(negative, magnitude, shift)).shr(shift)
    }

    /// What [`Self::shift_right`] adds to the truncated quotient. The last bits decide it alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn carry(self, negative: bool, low: u64, shift: u32) -> u64 {
        ((low & u64::mask(shift)) + self.increment(negative, low, shift)) >> shift
    }

    /// What [`Self::shift_right`] adds before it truncates.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn increment<W: Word>(self, negative: bool, magnitude: W, shift: u32) -> W {
        let dropped = W::mask(shift);
        if self.is_nearest() {
            let tie = magnitude.shr(shift) | matches!(self, Self::NearestAway).into();
            dropped.shr(1) + (tie & W::ONE)
        } else {
            select(self.points_outward(negative), dropped, W::ZERO)
        }
    }
}

impl FromStr for Round {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("rounding mode", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a conversion to a floating-point format gives for a value beyond the largest finite one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Overflow {
    /// What IEEE 754 specifies for the mode. A format without infinity gives NaN in its place or,
    /// if it has no NaN either, the largest value.
    #[default]
    Standard,
    /// The largest finite value of the same sign, for an infinite source too.
    Saturate,
}

/// How a conversion rounds. A [`Round`] converts into this, with [`Overflow::Standard`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub struct Rounding {
    /// The rounding mode.
    pub round: Round,
    /// The result of an overflow.
    pub overflow: Overflow,
}

impl Rounding {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn saturates(self) -> bool {
        matches!(self.overflow, Overflow::Saturate)
    }
}

impl From<Round> for Rounding {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(round: Round) -> Self {
        Self { round, overflow: Overflow::Standard }
    }
}

/// A set of IEEE 754 exception flags.
// As wide as a vector lane, so that gathering the flags of a slice needs no repacking.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(u32);

impl Flags {
    /// The result is exact.
    pub const NONE: Self = Self(0);
    /// The result differs from the exact one.
    pub const INEXACT: Self = Self(1);
    /// The result is inexact and, after rounding, below the smallest normal value.
    pub const UNDERFLOW: Self = Self(2);
    /// The result is, after rounding, beyond the largest value.
    pub const OVERFLOW: Self = Self(4);
    /// There is no meaningful result, or an operand was a signaling NaN.
    pub const INVALID: Self = Self(8);
    /// A finite number other than zero was divided by zero. No conversion raises this.
    pub const DIVIDE_BY_ZERO: Self = Self(16);

    /// Whether every one of `flags` is raised.
    #[inline]
    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// Whether no flag is raised.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The names of the raised flags, most severe first.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        const NAMES: [(Flags, &str); 5] = [
            (Flags::INVALID, "invalid"),
            (Flags::DIVIDE_BY_ZERO, "divide-by-zero"),
            (Flags::OVERFLOW, "overflow"),
            (Flags::UNDERFLOW, "underflow"),
            (Flags::INEXACT, "inexact"),
        ];
        NAMES.iter().filter(move |(flag, _)| self.contains(*flag)).map(|(_, name)| *name)
    }

    /// These flags if `raised`, otherwise none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn when(self, raised: bool) -> Self {
        Self(self.0 * u32::from(raised))
    }

    /// A result that raised these flags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn with<T>(self, value: T) -> Rounded<T> {
        Rounded { value, flags: self }
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

/// A result, and the flags that making it raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rounded<T> {
    /// The result.
    pub value: T,
    /// How it differs from the exact one.
    pub flags: Flags,
}

impl<T> Rounded<T> {
    /// Changes the value and keeps the flags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Rounded<U> {
        self.flags.with(change(self.value))
    }

    /// Stores the flags and returns the value. A function that returns only 128 bits does so in
    /// registers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn split_flags(self, flags: &mut Flags) -> T {
        *flags = self.flags;
        self.value
    }

    /// Takes a further step; the flags are those of both.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn and_then<U>(self, step: impl FnOnce(T) -> Rounded<U>) -> Rounded<U> {
        let next = step(self.value);
        (self.flags | next.flags).with(next.value)
    }
}
