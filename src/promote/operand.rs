//! What the rules need to know of an operand.

use crate::types::{Integer, Real, Scalar, Type, Vector};
use crate::value::Value;

/// The value of a constant expression.
///
/// Where the compiler folds with excess precision, a floating value has a wider format than its
/// type; [`Dialect::stored`](crate::dialect::Dialect::stored) rounds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// An integer, sign- or zero-extended by its type. An `unsigned __int128` wraps.
    Integer(i128),
    /// A real floating value.
    Real(Value),
    /// The real and imaginary parts of a complex floating value.
    Complex(Value, Value),
    /// The real and imaginary parts of a GNU complex integer.
    ComplexInteger(i128, i128),
}

impl Constant {
    /// Whether the value is false as a condition.
    #[inline]
    pub fn is_zero(&self) -> bool {
        match *self {
            Self::Integer(n) => n == 0,
            Self::Real(value) => value.is_zero(),
            Self::Complex(real, imaginary) => real.is_zero() && imaginary.is_zero(),
            Self::ComplexInteger(real, imaginary) => real == 0 && imaginary == 0,
        }
    }

    /// The real and imaginary parts; a value that is not complex has a zero for the second.
    pub fn parts(self) -> (Self, Self) {
        match self {
            Self::Integer(_) => (self, Self::Integer(0)),
            Self::Real(value) => (self, Self::Real(Value::zero(value.format()))),
            Self::Complex(real, imaginary) => (Self::Real(real), Self::Real(imaginary)),
            Self::ComplexInteger(real, imaginary) => {
                (Self::Integer(real), Self::Integer(imaginary))
            }
        }
    }

    pub(super) fn from_parts(real: Self, imaginary: Self) -> Option<Self> {
        match (real, imaginary) {
            (Self::Integer(a), Self::Integer(b)) => Some(Self::ComplexInteger(a, b)),
            (Self::Real(a), Self::Real(b)) => Some(Self::Complex(a, b)),
            _ => None,
        }
    }
}

/// An operand: its type, and the few other facts that can change an answer.
///
/// A type or a [`Literal`](super::Literal) converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    /// The operand's type.
    pub ty: Type,
    /// Its value, if it is a constant expression. A scalar beside a vector is checked by it.
    pub constant: Option<Constant>,
    /// Its width, if it is a bit-field.
    pub bit_width: Option<u16>,
    /// Whether it is a bare literal, which GCC requires of a floating constant beside a vector.
    pub is_literal: bool,
}

macro_rules! operand_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Operand {
            #[inline]
            fn from(ty: $source) -> Self {
                Self { ty: ty.into(), constant: None, bit_width: None, is_literal: false }
            }
        }
    )*};
}

operand_from!(Type, Scalar, Integer, Real, Vector);
