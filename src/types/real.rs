//! Real floating types.

use core::fmt;
use core::str::FromStr;

use crate::format::UnknownName;

/// A real floating type. No dialect has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum Real {
    /// `__bf16`.
    BFloat16,
    /// `_Float16`.
    Float16,
    /// `__fp16`, a type for storage only.
    Fp16,
    /// `half` in OpenCL C and HLSL.
    Half,
    /// `float`.
    Float,
    /// `double`.
    Double,
    /// `long double`.
    LongDouble,
    /// `__float128`.
    GnuFloat128,
    /// `__ibm128`.
    Ibm128,
    /// GCC's `__float80`.
    Float80,
    /// GCC's `_Float32`.
    Float32,
    /// GCC's `_Float64`.
    Float64,
    /// GCC's `_Float128`.
    Float128,
    /// GCC's `_Float32x`.
    Float32x,
    /// GCC's `_Float64x`.
    Float64x,
}

impl Real {
    /// Every real floating type, in the order of declaration.
    pub const ALL: [Self; 15] = [
        Self::BFloat16,
        Self::Float16,
        Self::Fp16,
        Self::Half,
        Self::Float,
        Self::Double,
        Self::LongDouble,
        Self::GnuFloat128,
        Self::Ibm128,
        Self::Float80,
        Self::Float32,
        Self::Float64,
        Self::Float128,
        Self::Float32x,
        Self::Float64x,
    ];

    /// The type's spelling in source.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BFloat16 => "__bf16",
            Self::Float16 => "_Float16",
            Self::Fp16 => "__fp16",
            Self::Half => "half",
            Self::Float => "float",
            Self::Double => "double",
            Self::LongDouble => "long double",
            Self::GnuFloat128 => "__float128",
            Self::Ibm128 => "__ibm128",
            Self::Float80 => "__float80",
            Self::Float32 => "_Float32",
            Self::Float64 => "_Float64",
            Self::Float128 => "_Float128",
            Self::Float32x => "_Float32x",
            Self::Float64x => "_Float64x",
        }
    }

    /// The type that is spelled `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|real| real.name() == name)
    }
}

impl FromStr for Real {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("floating type", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
