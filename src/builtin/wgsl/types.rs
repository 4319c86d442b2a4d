//! The types that WGSL's numeric builtins take and give.

use core::fmt;
use core::str::FromStr;

use super::WgslError;

/// A scalar type of WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Element {
    /// The type of a floating constant without a suffix.
    AbstractFloat,
    /// The type of an integer constant without a suffix.
    AbstractInt,
    /// `f32`.
    F32,
    /// `f16`.
    F16,
    /// `i32`.
    I32,
    /// `u32`.
    U32,
    /// `bool`.
    Bool,
}

impl Element {
    /// Every scalar type.
    pub const ALL: [Self; 7] = [
        Self::AbstractFloat,
        Self::AbstractInt,
        Self::F32,
        Self::F16,
        Self::I32,
        Self::U32,
        Self::Bool,
    ];

    /// The type's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AbstractFloat => "abstract-float",
            Self::AbstractInt => "abstract-int",
            Self::F32 => "f32",
            Self::F16 => "f16",
            Self::I32 => "i32",
            Self::U32 => "u32",
            Self::Bool => "bool",
        }
    }

    /// Whether only constants have this type.
    pub const fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractFloat | Self::AbstractInt)
    }

    /// The rank of the automatic conversion to `to`, if there is one. A lower rank is preferred.
    pub fn conversion_rank(self, to: Self) -> Option<u8> {
        match (self, to) {
            _ if self == to => Some(0),
            (Self::AbstractFloat, Self::F32) => Some(1),
            (Self::AbstractFloat, Self::F16) => Some(2),
            (Self::AbstractInt, Self::I32) => Some(3),
            (Self::AbstractInt, Self::U32) => Some(4),
            (Self::AbstractInt, Self::AbstractFloat) => Some(5),
            (Self::AbstractInt, Self::F32) => Some(6),
            (Self::AbstractInt, Self::F16) => Some(7),
            _ => None,
        }
    }

    const fn is_floating(self) -> bool {
        matches!(self, Self::AbstractFloat | Self::F32 | Self::F16)
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|element| element.name() == name)
    }

    /// Reads what follows `vec3` or `mat2x2`: `<f32>`, or the letter of a predeclared alias.
    fn from_suffix(suffix: &str) -> Option<Self> {
        match suffix {
            "f" => Some(Self::F32),
            "h" => Some(Self::F16),
            "i" => Some(Self::I32),
            "u" => Some(Self::U32),
            _ => Self::from_name(suffix.trim_start().strip_prefix('<')?.strip_suffix('>')?.trim()),
        }
    }
}

/// How a type arranges its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Shape {
    /// One element.
    Scalar,
    /// `vecN`.
    Vector(u8),
    /// `matCxR`.
    Matrix {
        /// C, the number of columns.
        columns: u8,
        /// R, the number of rows.
        rows: u8,
    },
    /// The structure that `frexp` gives for a scalar, or for a vector of this length.
    FrexpResult(Option<u8>),
    /// The structure that `modf` gives for a scalar, or for a vector of this length.
    ModfResult(Option<u8>),
}

/// A type of WGSL. It parses from and displays as the spelling of the specification.
///
/// ```
/// use floatty::builtin::wgsl::{Element, Shape, WgslType};
///
/// let ty: WgslType = "vec3h".parse()?;
/// assert_eq!(ty, WgslType { element: Element::F16, shape: Shape::Vector(3) });
/// assert_eq!(ty.to_string(), "vec3<f16>");
/// # Ok::<(), floatty::builtin::wgsl::WgslError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub struct WgslType {
    /// The scalar type.
    pub element: Element,
    /// Its arrangement.
    pub shape: Shape,
}

impl WgslType {
    /// The rank of the automatic conversion to `to`, if there is one: that of the elements.
    pub fn conversion_rank(self, to: Self) -> Option<u8> {
        if self.shape == to.shape { self.element.conversion_rank(to.element) } else { None }
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        let (element, shape) = if let Some(rest) = name.strip_prefix("vec") {
            let (length, suffix) = split_length(rest)?;
            (Element::from_suffix(suffix)?, Shape::Vector(length))
        } else if let Some(rest) = name.strip_prefix("mat") {
            let (columns, rest) = split_length(rest)?;
            let (rows, suffix) = split_length(rest.strip_prefix('x')?)?;
            let element = Element::from_suffix(suffix).filter(|element| element.is_floating())?;
            (element, Shape::Matrix { columns, rows })
        } else if let Some(rest) = name.strip_prefix("__frexp_result_") {
            parse_result_structure(rest, Shape::FrexpResult)?
        } else if let Some(rest) = name.strip_prefix("__modf_result_") {
            parse_result_structure(rest, Shape::ModfResult)?
        } else {
            (Element::from_name(name)?, Shape::Scalar)
        };
        Some(Self { element, shape })
    }
}

fn split_length(text: &str) -> Option<(u8, &str)> {
    let (digit, rest) = text.split_at_checked(1)?;
    Some((digit.parse().ok().filter(|length| (2..=4).contains(length))?, rest))
}

/// Reads `f32`, `vec3_f16` or `vec2_abstract`.
fn parse_result_structure(text: &str, shape: fn(Option<u8>) -> Shape) -> Option<(Element, Shape)> {
    let (length, element) = match text.strip_prefix("vec").and_then(split_length) {
        Some((length, rest)) => (Some(length), rest.strip_prefix('_')?),
        None => (None, text),
    };
    let element = match element {
        "abstract" => Element::AbstractFloat,
        _ => Element::from_name(element).filter(|element| element.is_floating())?,
    };
    Some((element, shape(length)))
}

impl From<Element> for WgslType {
    fn from(element: Element) -> Self {
        Self { element, shape: Shape::Scalar }
    }
}

impl FromStr for WgslType {
    type Err = WgslError;

    fn from_str(name: &str) -> Result<Self, WgslError> {
        Self::from_name(name).ok_or_else(|| WgslError::UnknownType(name.into()))
    }
}

impl fmt::Display for WgslType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = self.element.name();
        let (function, length) = match self.shape {
            Shape::Scalar => return f.write_str(element),
            Shape::Vector(length) => return write!(f, "vec{length}<{element}>"),
            Shape::Matrix { columns, rows } => return write!(f, "mat{columns}x{rows}<{element}>"),
            Shape::FrexpResult(length) => ("frexp", length),
            Shape::ModfResult(length) => ("modf", length),
        };
        let element = if self.element.is_abstract() { "abstract" } else { element };
        match length {
            Some(length) => write!(f, "__{function}_result_vec{length}_{element}"),
            None => write!(f, "__{function}_result_{element}"),
        }
    }
}
