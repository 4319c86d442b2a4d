//! The order of the formats by their sets of values.

use core::fmt;

use super::Format;

/// How one format's set of values relates to another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// The second contains every value of the first, and more.
    Subset,
    /// The first contains every value of the second, and more.
    Superset,
    /// They are the same format.
    Equal,
    /// Each contains a value that the other does not.
    Unordered,
}

impl Order {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Subset => "subset",
            Self::Superset => "superset",
            Self::Equal => "equal",
            Self::Unordered => "unordered",
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Format {
    /// Whether every value of `other` is a value of this format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn contains(self, other: Self) -> bool {
        self as u8 == other as u8
            || self.precision() >= other.span()
                && self.max_exponent() >= other.max_exponent()
                && self.min_subnormal_exponent() <= other.min_subnormal_exponent()
    }

    /// The most bits from the first one of a value to its last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn span(self) -> u32 {
        match self {
            Self::PpcFp128 => (self.max_exponent() - self.min_subnormal_exponent() + 1) as u32,
            _ => self.precision(),
        }
    }

    /// How this format's values relate to those of `other`.
    #[inline]
    pub const fn order(self, other: Self) -> Order {
        match (other.contains(self), self.contains(other)) {
            (true, true) => Order::Equal,
            (true, false) => Order::Subset,
            (false, true) => Order::Superset,
            (false, false) => Order::Unordered,
        }
    }

    /// The least format that contains both, if any contains both.
    pub fn join(self, other: Self) -> Option<Self> {
        Self::ALL.into_iter().find(|bound| bound.contains(self) && bound.contains(other))
    }

    /// The greatest format that both contain, if they both contain any.
    pub fn meet(self, other: Self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&bound| self.contains(bound) && other.contains(bound))
    }
}
