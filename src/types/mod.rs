//! Arithmetic types as small `Copy` values.
//!
//! A type here is a name in the language, such as `long double`. Its width and format depend on
//! the target, so they are questions for a [`Dialect`](crate::dialect::Dialect).

mod integer;
mod real;
mod vector;

use core::fmt;

pub use integer::Integer;
pub use real::Real;
pub use vector::{Vector, VectorKind};

/// An integer or real floating type: what complex and vector types are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum Scalar {
    /// An integer type, `bool` included.
    Integer(Integer),
    /// A real floating type.
    Real(Real),
}

impl Scalar {
    /// The integer type, if this is one.
    pub const fn integer(self) -> Option<Integer> {
        match self {
            Self::Integer(integer) => Some(integer),
            Self::Real(_) => None,
        }
    }

    /// The real floating type, if this is one.
    pub const fn real(self) -> Option<Real> {
        match self {
            Self::Real(real) => Some(real),
            Self::Integer(_) => None,
        }
    }
}

/// An arithmetic type. It displays as Clang prints it in C.
///
/// ```
/// use floatty::types::{Real, Type};
///
/// let complex = Type::Complex(Real::Float.into());
/// assert_eq!(complex.to_string(), "_Complex float");
/// assert_eq!(complex.with_element(Real::Double.into()).to_string(), "_Complex double");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum Type {
    /// An integer or a real floating type.
    Scalar(Scalar),
    /// A complex type. GNU C allows an integer element.
    Complex(Scalar),
    /// A vector of a fixed length.
    Vector(Vector),
}

impl Type {
    /// The scalar inside a complex or vector type; a scalar is its own element.
    pub const fn element(self) -> Scalar {
        match self {
            Self::Scalar(element) | Self::Complex(element) => element,
            Self::Vector(vector) => vector.element,
        }
    }

    /// The type of the same shape with another element.
    pub const fn with_element(self, element: Scalar) -> Self {
        match self {
            Self::Scalar(_) => Self::Scalar(element),
            Self::Complex(_) => Self::Complex(element),
            Self::Vector(vector) => Self::Vector(Vector { element, ..vector }),
        }
    }

    /// The integer type, if this is a scalar one.
    pub const fn integer(self) -> Option<Integer> {
        match self {
            Self::Scalar(scalar) => scalar.integer(),
            _ => None,
        }
    }

    /// The real floating type, if this is a scalar one.
    pub const fn real(self) -> Option<Real> {
        match self {
            Self::Scalar(scalar) => scalar.real(),
            _ => None,
        }
    }

    /// The vector type, if this is one.
    pub const fn vector(self) -> Option<Vector> {
        match self {
            Self::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// Whether this is a complex type.
    pub const fn is_complex(self) -> bool {
        matches!(self, Self::Complex(_))
    }

    /// Whether the element is a floating type.
    pub const fn is_floating(self) -> bool {
        matches!(self.element(), Scalar::Real(_))
    }
}

impl From<Integer> for Scalar {
    fn from(integer: Integer) -> Self {
        Self::Integer(integer)
    }
}

impl From<Real> for Scalar {
    fn from(real: Real) -> Self {
        Self::Real(real)
    }
}

impl<S: Into<Scalar>> From<S> for Type {
    fn from(scalar: S) -> Self {
        Self::Scalar(scalar.into())
    }
}

impl From<Vector> for Type {
    fn from(vector: Vector) -> Self {
        Self::Vector(vector)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Real(real) => real.fmt(f),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Complex(element) => write!(f, "_Complex {element}"),
            Self::Vector(vector) => vector.fmt(f),
        }
    }
}
