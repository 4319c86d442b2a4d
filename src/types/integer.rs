//! Integer types.

use core::fmt;

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum Integer {
    /// `_Bool`, or `bool`.
    Bool,
    /// Plain `char`, whose sign belongs to the target.
    Char,
    /// `signed char`.
    SignedChar,
    /// `unsigned char`.
    UnsignedChar,
    /// `short`.
    Short,
    /// `unsigned short`.
    UnsignedShort,
    /// `int`.
    Int,
    /// `unsigned int`.
    UnsignedInt,
    /// `long`.
    Long,
    /// `unsigned long`.
    UnsignedLong,
    /// `long long`.
    LongLong,
    /// `unsigned long long`.
    UnsignedLongLong,
    /// `__int128`.
    Int128,
    /// `unsigned __int128`.
    UnsignedInt128,
    /// C++'s `wchar_t`. In C this and the three below are typedefs.
    WChar,
    /// C++'s `char8_t`.
    Char8,
    /// C++'s `char16_t`.
    Char16,
    /// C++'s `char32_t`.
    Char32,
    /// `_BitInt(N)`.
    BitInt(u16),
    /// `unsigned _BitInt(N)`.
    UnsignedBitInt(u16),
}

impl Integer {
    /// Every integer type but the `_BitInt`s, in the order of declaration.
    pub const NAMED: [Self; 18] = [
        Self::Bool,
        Self::Char,
        Self::SignedChar,
        Self::UnsignedChar,
        Self::Short,
        Self::UnsignedShort,
        Self::Int,
        Self::UnsignedInt,
        Self::Long,
        Self::UnsignedLong,
        Self::LongLong,
        Self::UnsignedLongLong,
        Self::Int128,
        Self::UnsignedInt128,
        Self::WChar,
        Self::Char8,
        Self::Char16,
        Self::Char32,
    ];

    /// The signed and unsigned type of each standard rank and of `__int128`, lowest rank first.
    pub const PAIRS: [(Self, Self); 6] = [
        (Self::SignedChar, Self::UnsignedChar),
        (Self::Short, Self::UnsignedShort),
        (Self::Int, Self::UnsignedInt),
        (Self::Long, Self::UnsignedLong),
        (Self::LongLong, Self::UnsignedLongLong),
        (Self::Int128, Self::UnsignedInt128),
    ];

    /// The type's index in [`NAMED`](Self::NAMED), or else the width of the `_BitInt`.
    #[inline]
    pub(crate) const fn index(self) -> Result<usize, u16> {
        match self {
            Self::BitInt(width) | Self::UnsignedBitInt(width) => Err(width),
            _ => Ok(self.ordinal()),
        }
    }

    /// The variant's index in the declaration. With nothing but constants, the match costs nothing.
    #[inline]
    pub(crate) const fn ordinal(self) -> usize {
        match self {
            Self::Bool => 0,
            Self::Char => 1,
            Self::SignedChar => 2,
            Self::UnsignedChar => 3,
            Self::Short => 4,
            Self::UnsignedShort => 5,
            Self::Int => 6,
            Self::UnsignedInt => 7,
            Self::Long => 8,
            Self::UnsignedLong => 9,
            Self::LongLong => 10,
            Self::UnsignedLongLong => 11,
            Self::Int128 => 12,
            Self::UnsignedInt128 => 13,
            Self::WChar => 14,
            Self::Char8 => 15,
            Self::Char16 => 16,
            Self::Char32 => 17,
            Self::BitInt(_) => 18,
            Self::UnsignedBitInt(_) => 19,
        }
    }

    /// The unsigned type of the same rank; `self` where the language names none.
    pub fn to_unsigned(self) -> Self {
        match self {
            Self::Char => Self::UnsignedChar,
            Self::BitInt(width) => Self::UnsignedBitInt(width),
            _ => Self::PAIRS.iter().find(|pair| pair.0 == self).map_or(self, |pair| pair.1),
        }
    }

    /// The signed type of the same rank; `self` where the language names none.
    pub fn to_signed(self) -> Self {
        match self {
            Self::Char => Self::SignedChar,
            Self::UnsignedBitInt(width) => Self::BitInt(width),
            _ => Self::PAIRS.iter().find(|pair| pair.1 == self).map_or(self, |pair| pair.0),
        }
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bool => "_Bool",
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::UnsignedInt => "unsigned int",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
            Self::Int128 => "__int128",
            Self::UnsignedInt128 => "unsigned __int128",
            Self::WChar => "wchar_t",
            Self::Char8 => "char8_t",
            Self::Char16 => "char16_t",
            Self::Char32 => "char32_t",
            Self::BitInt(width) => return write!(f, "_BitInt({width})"),
            Self::UnsignedBitInt(width) => return write!(f, "unsigned _BitInt({width})"),
        })
    }
}
