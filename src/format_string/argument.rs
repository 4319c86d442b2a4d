//! What a directive needs to know about an argument.

use core::fmt;

use crate::types::{Integer, Real, Scalar, Type, Vector};

/// An argument as it is written in the call, before the default argument promotions.
///
/// ```
/// use floatty::format_string::Argument;
/// use floatty::types::Integer;
///
/// let text = Argument { is_const: true, ..Argument::from(Integer::Char).pointer() };
/// assert_eq!(text.to_string(), "const char *");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Argument<'a> {
    /// The type that is left once every pointer is followed.
    pub base: Base,
    /// The number of pointers that lead to `base`. An array counts as one.
    pub pointers: u8,
    /// Whether the outermost pointer points at something `const`.
    pub is_const: bool,
    /// The typedef that named `base`, which a corrected directive follows.
    pub alias: Option<Alias>,
    /// What the expression says beyond its type.
    pub form: Form,
    /// The type's name, where the fields above cannot spell it: `struct point *`.
    pub spelling: Option<&'a str>,
}

/// A type that is not a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Base {
    /// An integer, real, complex or vector type.
    Arithmetic(Type),
    /// An enumeration, with its underlying type.
    Enum(Integer),
    /// One of GCC's decimal floating types.
    Decimal(Decimal),
    /// `void`.
    Void,
    /// `nullptr_t`.
    NullPointer,
    /// A structure, a union, a function, or an array behind a pointer.
    Other,
    /// A type that the caller could not find out. Every directive takes it.
    Unknown,
}

/// A decimal floating type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Decimal {
    /// `_Decimal32`.
    D32,
    /// `_Decimal64`.
    D64,
    /// `_Decimal128`.
    D128,
}

/// A typedef, as far as it affects the choice of a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Alias {
    /// `size_t` or `ssize_t`, for `z`.
    Size,
    /// `ptrdiff_t`, for `t`.
    PtrDiff,
    /// `intmax_t` or `uintmax_t`, for `j`.
    IntMax,
    /// `wchar_t`, for `%ls` and `%lc`.
    WChar,
    /// Any other. It makes a `char` a number, as in `uint8_t`.
    Other,
}

impl Alias {
    /// What the typedef called `name` says about its directive.
    pub fn named(name: &str) -> Self {
        match name {
            "size_t" | "ssize_t" => Self::Size,
            "ptrdiff_t" => Self::PtrDiff,
            "intmax_t" | "uintmax_t" => Self::IntMax,
            "wchar_t" => Self::WChar,
            _ => Self::Other,
        }
    }
}

/// The kinds of expression that are checked by more than their type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Form {
    /// Any other expression.
    #[default]
    Plain,
    /// A bit-field of this width.
    BitField(u16),
    /// A character constant that fits a `char`.
    Character,
    /// A comparison or a logical operation, whose value is 0 or 1.
    Truth,
    /// An array of this many elements.
    Array(u32),
}

impl Argument<'_> {
    /// A pointer to this type.
    pub const fn pointer(self) -> Self {
        Self { pointers: self.pointers.saturating_add(1), is_const: false, ..self }
    }

    /// The type, if it is an arithmetic type or an enumeration and not a pointer.
    pub(super) fn value(&self) -> Option<Type> {
        self.base.arithmetic().filter(|_| self.pointers == 0)
    }
}

impl Base {
    /// The arithmetic type, which for an enumeration is its underlying one.
    pub(super) fn arithmetic(self) -> Option<Type> {
        match self {
            Self::Arithmetic(ty) => Some(ty),
            Self::Enum(integer) => Some(integer.into()),
            _ => None,
        }
    }
}

impl From<Base> for Argument<'_> {
    fn from(base: Base) -> Self {
        Self { base, pointers: 0, is_const: false, alias: None, form: Form::Plain, spelling: None }
    }
}

macro_rules! from_arithmetic {
    ($($source:ty),*) => {$(
        impl From<$source> for Argument<'_> {
            fn from(ty: $source) -> Self {
                Base::Arithmetic(ty.into()).into()
            }
        }
    )*};
}
from_arithmetic!(Type, Scalar, Integer, Real, Vector);

impl fmt::Display for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spelling) = self.spelling {
            return f.write_str(spelling);
        }
        if self.is_const && self.pointers == 1 {
            f.write_str("const ")?;
        }
        self.base.fmt(f)?;
        (1..=self.pointers).try_for_each(|level| {
            f.write_str(if level == 1 { " *" } else { "*" })?;
            let is_const = self.is_const && level == self.pointers - 1;
            f.write_str(if is_const { "const " } else { "" })
        })
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Arithmetic(ty) => return ty.fmt(f),
            Self::Enum(underlying) => return underlying.fmt(f),
            Self::Decimal(Decimal::D32) => "_Decimal32",
            Self::Decimal(Decimal::D64) => "_Decimal64",
            Self::Decimal(Decimal::D128) => "_Decimal128",
            Self::Void => "void",
            Self::NullPointer => "nullptr_t",
            Self::Other => "struct",
            Self::Unknown => "unknown",
        })
    }
}
