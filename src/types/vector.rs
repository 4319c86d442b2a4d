//! Vector types.

use core::fmt;

use super::Scalar;

/// How a vector type was declared, which decides the operands that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum VectorKind {
    /// `__attribute__((vector_size(N)))`.
    Gnu,
    /// `__attribute__((ext_vector_type(N)))`, and the vectors of OpenCL C and HLSL.
    Ext,
    /// `__attribute__((neon_vector_type(N)))`.
    Neon,
}

/// A vector type of a fixed length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub struct Vector {
    /// The type of each lane.
    pub element: Scalar,
    /// The number of lanes.
    pub lanes: u16,
    /// How the type was declared.
    pub kind: VectorKind,
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { element, lanes, kind } = self;
        match kind {
            VectorKind::Gnu => {
                write!(f, "__attribute__((__vector_size__({lanes} * sizeof({element})))) {element}")
            }
            VectorKind::Ext => write!(f, "{element} __attribute__((ext_vector_type({lanes})))"),
            VectorKind::Neon => write!(f, "__attribute__((neon_vector_type({lanes}))) {element}"),
        }
    }
}
