//! One directive, parsed into its parts.

use core::fmt;
use core::ops::Range;

use super::Decimal;

/// A directive, with the offset in the format of each part that can be invalid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Directive {
    /// The offset of the `%`.
    pub start: usize,
    /// The `n` of `%n$`, counted from 1.
    pub position: Option<usize>,
    pub flags: DirectiveFlags,
    /// The flags that are written more than once.
    pub repeated: DirectiveFlags,
    /// The offset just past the last flag.
    pub flags_end: usize,
    pub width: Option<Amount>,
    pub precision: Option<Amount>,
    /// The `N` of OpenCL's `vN`.
    pub lanes: Option<u16>,
    /// scanf's `m`, or the `a` that GNU C89 has for it.
    pub allocation: Option<u8>,
    pub length: Length,
    pub length_offset: usize,
    pub conversion: Conversion,
    pub letter: u8,
    pub letter_offset: usize,
    pub end: usize,
}

impl Directive {
    /// A directive of which only the `%` has been read.
    pub fn starting_at(start: usize) -> Self {
        Self {
            start,
            position: None,
            flags: DirectiveFlags::NONE,
            repeated: DirectiveFlags::NONE,
            flags_end: start + 1,
            width: None,
            precision: None,
            lanes: None,
            allocation: None,
            length: Length::None,
            length_offset: start,
            conversion: Conversion::Unknown,
            letter: 0,
            letter_offset: start,
            end: start,
        }
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The width and the precision, where they come from an argument, each with its position.
    pub fn stars(&self) -> impl Iterator<Item = (Amount, Option<usize>)> {
        [self.width, self.precision].into_iter().flatten().filter_map(|amount| {
            let Source::Argument(position) = amount.source else { return None };
            Some((amount, position))
        })
    }

    /// Whether the conversion takes an argument.
    pub fn takes_argument(&self) -> bool {
        use Conversion::{Errno, Percent, Unknown};
        !matches!(self.conversion, Errno | Percent | Unknown)
            && !self.flags.has(DirectiveFlags::SUPPRESS)
    }
}

/// A width or a precision.
#[derive(Clone, Copy, Debug)]
pub(super) struct Amount {
    /// The offset of a width's first character, or of a precision's dot.
    pub start: usize,
    /// Where Clang points: at `start`, or one further for a `*` without a position.
    pub caret: usize,
    pub end: usize,
    pub source: Source,
}

/// Where an [`Amount`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Digits(usize),
    /// A dot with nothing after it.
    Empty,
    /// `*`, or `*n$`.
    Argument(Option<usize>),
}

/// A set of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DirectiveFlags(u8);

impl DirectiveFlags {
    const CHARACTERS: [u8; 8] = *b"'0+ #-I*";

    pub const NONE: Self = Self(0);
    pub const ZERO: Self = Self::from_characters("0");
    pub const PLUS: Self = Self::from_characters("+");
    pub const SPACE: Self = Self::from_characters(" ");
    pub const LEFT: Self = Self::from_characters("-");
    pub const SUPPRESS: Self = Self::from_characters("*");

    /// The flag that each byte stands for.
    const BY_BYTE: [Self; 256] = {
        let (mut table, mut bit) = ([Self::NONE; 256], 0);
        while bit < Self::CHARACTERS.len() {
            table[Self::CHARACTERS[bit] as usize] = Self(1 << bit);
            bit += 1;
        }
        table
    };

    /// The flag `byte`, or no flag.
    pub const fn from_byte(byte: u8) -> Self {
        Self::BY_BYTE[byte as usize]
    }

    pub const fn from_characters(text: &str) -> Self {
        let (mut flags, mut rest) = (Self::NONE, text.as_bytes());
        while let [byte, tail @ ..] = rest {
            (flags, rest) = (flags.with(Self::from_byte(*byte)), tail);
        }
        flags
    }

    /// Whether any of `other` is in the set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> {
        Self::CHARACTERS.into_iter().filter(move |&byte| self.has(Self::from_byte(byte)))
    }
}

/// A length modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Length {
    None,
    Char,
    Short,
    Long,
    LongLong,
    /// BSD's `q`.
    Quad,
    IntMax,
    Size,
    /// glibc's `Z`.
    OldSize,
    PtrDiff,
    LongDouble,
    /// C23's `wN`.
    Exact(u8),
    /// C23's `wfN`.
    Fast(u8),
    Decimal(Decimal),
    /// libquadmath's `Q`.
    Float128,
    /// OpenCL's `hl`.
    Lane32,
    /// Microsoft's `I`.
    MsPointer,
    MsInt32,
    MsInt64,
    /// Microsoft's `w`.
    MsWide,
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::Char => "hh",
            Self::Short => "h",
            Self::Long => "l",
            Self::LongLong => "ll",
            Self::Quad => "q",
            Self::IntMax => "j",
            Self::Size => "z",
            Self::OldSize => "Z",
            Self::PtrDiff => "t",
            Self::LongDouble => "L",
            Self::Exact(bits) => return write!(f, "w{bits}"),
            Self::Fast(bits) => return write!(f, "wf{bits}"),
            Self::Decimal(Decimal::D32) => "H",
            Self::Decimal(Decimal::D64) => "D",
            Self::Decimal(Decimal::D128) => "DD",
            Self::Float128 => "Q",
            Self::Lane32 => "hl",
            Self::MsPointer => "I",
            Self::MsInt32 => "I32",
            Self::MsInt64 => "I64",
            Self::MsWide => "w",
        })
    }
}

/// Conversion letters that take the same types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conversion {
    /// `d` and `i`.
    Signed,
    /// `u`.
    Unsigned,
    /// `b`, `o` and `x`, in either case.
    Radix,
    /// `a`, `e`, `f` and `g`, in either case.
    Real,
    Char,
    String,
    /// `C`.
    WideChar,
    /// `S`.
    WideString,
    /// scanf's `[…]`.
    Set,
    Pointer,
    /// `n`.
    Count,
    /// Microsoft's `Z`.
    CountedString,
    /// glibc's `m`.
    Errno,
    /// The kernel's `b` and `D`, which take a string after their value.
    Described,
    Percent,
    Unknown,
}

impl Conversion {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Signed | Self::Unsigned | Self::Radix)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Char | Self::String | Self::WideChar | Self::WideString | Self::Set)
    }
}
