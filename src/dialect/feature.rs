//! Processor features.

use core::ops::{BitOr, BitOrAssign, Sub, SubAssign};

use crate::format::Format;

/// A processor feature that affects floating types, or that programs commonly test for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// Instructions for arithmetic on `float`.
    HardFloat,
    /// Instructions for arithmetic on `double`.
    HardDouble,
    /// Instructions for arithmetic on `fp128`.
    HardQuad,
    /// Instructions for arithmetic on `half`: AVX512-FP16, Arm's `fp16`, RISC-V's Zfh.
    HardHalf,
    /// Instructions for arithmetic on `bfloat`: AVX10.2.
    HardBFloat,
    /// Conversions between `half` and `float`: F16C, Arm's half extension, RISC-V's Zfhmin.
    HalfConversion,
    /// Conversions from `float` to `bfloat`: AVX512-BF16, Arm's `bf16`, RISC-V's Zfbfmin.
    BFloatConversion,
    /// A fused multiply-add.
    Fma,
    /// Floating arguments are passed in floating-point registers.
    HardFloatAbi,
    /// `double` arguments are passed in floating-point registers.
    HardDoubleAbi,
    /// x86: the x87.
    X87,
    /// x86: MMX.
    Mmx,
    /// x86: SSE.
    Sse,
    /// x86: SSE2.
    Sse2,
    /// x86: SSE3.
    Sse3,
    /// x86: SSSE3.
    Ssse3,
    /// x86: SSE4.1.
    Sse41,
    /// x86: SSE4.2.
    Sse42,
    /// x86: AVX.
    Avx,
    /// x86: AVX2.
    Avx2,
    /// x86: AVX-512.
    Avx512,
    /// Arm: code is in the Thumb instruction set.
    Thumb,
    /// Arm: the DSP instructions.
    Dsp,
    /// Arm: the floating-point instructions of Armv8, also known as FPv5.
    FpArmv8,
    /// Arm: Advanced SIMD.
    Neon,
    /// Arm: the M-profile vector extension, Helium.
    Mve,
    /// Arm: Helium's floating-point instructions.
    MveFloat,
    /// AArch64: the scalable vector extension.
    Sve,
    /// RISC-V: the base with sixteen registers, E.
    Embedded,
    /// RISC-V: multiplication and division, M.
    Multiply,
    /// Atomic instructions, on RISC-V and m68k.
    Atomic,
    /// RISC-V: compressed instructions, C.
    Compressed,
    /// RISC-V: floating values live in the integer registers, Zfinx.
    FloatInIntegerRegisters,
    /// RISC-V's V, PowerPC's AltiVec, WebAssembly's SIMD128.
    Vector,
    /// PowerPC: VSX.
    Vsx,
    /// PowerPC: the signal processing engine, which computes in the integer registers.
    Spe,
}

impl Feature {
    /// The feature that computes in a format. No processor has one for double-double.
    #[inline]
    pub(super) fn for_arithmetic(format: Format) -> Option<Self> {
        match format {
            Format::Half => Some(Self::HardHalf),
            Format::BFloat => Some(Self::HardBFloat),
            Format::Float => Some(Self::HardFloat),
            Format::Double => Some(Self::HardDouble),
            Format::X86Fp80 => Some(Self::X87),
            Format::Fp128 => Some(Self::HardQuad),
            Format::PpcFp128 => None,
        }
    }
}

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u64);

impl Features {
    pub const NONE: Self = Self(0);

    pub const fn from_slice(features: &[Feature]) -> Self {
        Self::NONE.and(features)
    }

    pub const fn and(self, features: &[Feature]) -> Self {
        match features {
            [first, rest @ ..] => Self(self.0 | 1 << *first as u32).and(rest),
            [] => self,
        }
    }

    #[inline]
    pub const fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub fn set(&mut self, feature: Feature, is_on: bool) {
        *self = if is_on { *self | feature } else { *self - feature };
    }
}

impl From<Feature> for Features {
    fn from(feature: Feature) -> Self {
        Self::from_slice(&[feature])
    }
}

impl<F: Into<Self>> BitOr<F> for Features {
    type Output = Self;

    fn bitor(self, other: F) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<F: Into<Self>> Sub<F> for Features {
    type Output = Self;

    fn sub(self, other: F) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl<F: Into<Self>> BitOrAssign<F> for Features {
    fn bitor_assign(&mut self, other: F) {
        *self = *self | other;
    }
}

impl<F: Into<Self>> SubAssign<F> for Features {
    fn sub_assign(&mut self, other: F) {
        *self = *self - other;
    }
}
