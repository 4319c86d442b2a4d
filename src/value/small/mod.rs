//! The 8-, 6- and 4-bit formats and TF32: their parameters and names.
//!
//! A `float` represents every value of each, so a conversion from one starts with an exact step to
//! `float`. A conversion to one rounds a `Finite`. Neither depends on the other format of the pair.

mod encoding;
mod types;

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

pub use types::*;

use super::layout::Layout;

/// Which encodings are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The top exponent field has the infinities and the NaNs.
    Ieee,
    /// The largest magnitude of either sign is NaN.
    NanAllOnes,
    /// The encoding of -0 is NaN.
    NanNegativeZero,
    /// Every encoding is a finite number.
    FiniteOnly,
    /// The encoding is an exponent field alone, with no sign and no zero. All ones is NaN.
    ExponentOnly,
}

struct Parameters {
    name: &'static str,
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

/// Invokes `$callback!` with one row for each format: its variant and type, the integer that
/// stores it, its name, the widths of its exponent and fraction, its bias and its special values.
macro_rules! for_each_small_format {
    ($callback:ident) => {
        $callback! {
            /// OCP's E5M2: the upper byte of a `half`.
            F8E5M2: u8, "f8e5m2", 5, 2, 15, Ieee;
            /// OCP's E4M3, which has no infinity. Its largest value is 448.
            F8E4M3FN: u8, "f8e4m3fn", 4, 3, 7, NanAllOnes;
            /// E4M3 with IEEE 754's infinities and NaNs. Its largest value is 240.
            F8E4M3: u8, "f8e4m3", 4, 3, 7, Ieee;
            /// E3M4 with IEEE 754's infinities and NaNs.
            F8E3M4: u8, "f8e3m4", 3, 4, 3, Ieee;
            /// E5M2 with bias 16, no infinity, and NaN in place of -0.
            F8E5M2FNUZ: u8, "f8e5m2fnuz", 5, 2, 16, NanNegativeZero;
            /// E4M3 with bias 8, no infinity, and NaN in place of -0.
            F8E4M3FNUZ: u8, "f8e4m3fnuz", 4, 3, 8, NanNegativeZero;
            /// E4M3 with bias 11, no infinity, and NaN in place of -0.
            F8E4M3B11FNUZ: u8, "f8e4m3b11fnuz", 4, 3, 11, NanNegativeZero;
            /// OCP's E8M0 scale: the powers of two from 2⁻¹²⁷ to 2¹²⁷, and NaN.
            F8E8M0FNU: u8, "f8e8m0fnu", 8, 0, 127, ExponentOnly;
            /// OCP's 6-bit E3M2, which has only finite values.
            F6E3M2FN: u8, "f6e3m2fn", 3, 2, 3, FiniteOnly;
            /// OCP's 6-bit E2M3, which has only finite values.
            F6E2M3FN: u8, "f6e2m3fn", 2, 3, 1, FiniteOnly;
            /// OCP's 4-bit E2M1, which has only finite values.
            F4E2M1FN: u8, "f4e2m1fn", 2, 1, 1, FiniteOnly;
            /// TensorFloat-32: the upper 19 bits of a `float`.
            Tf32: u32, "tf32", 8, 10, 127, Ieee;
        }
    };
}
pub(super) use for_each_small_format;

macro_rules! small_formats {
    ($($(#[$doc:meta])* $variant:ident: $_storage:ty, $name:literal, $exponent_bits:literal, $fraction_bits:literal, $bias:literal, $specials:ident;)*) => {
        /// A storage format of machine learning. These are not [`Format`](crate::format::Format)s: no
        /// C type has one, and they have no place in the lattice.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
        #[non_exhaustive]
        pub enum SmallFormat {
            $($(#[$doc])* $variant),*
        }

        impl SmallFormat {
            /// Every small format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[cfg_attr(not(debug_assertions), inline(always))]
            const fn parameters(self) -> &'static Parameters {
                const TABLE: &[Parameters] = &[$(Parameters {
                    name: $name,
                    exponent_bits: $exponent_bits,
                    fraction_bits: $fraction_bits,
                    bias: $bias,
                    specials: Specials::$specials,
                }),*];
                &TABLE[self as usize]
            }
        }
    };
}

for_each_small_format!(small_formats);

impl SmallFormat {
    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        self.parameters().name
    }

    /// The width of an encoding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn bits(self) -> u32 {
        self.is_signed() as u32 + self.exponent_bits() + self.parameters().fraction_bits
    }

    /// The width of the exponent field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn exponent_bits(self) -> u32 {
        self.parameters().exponent_bits
    }

    /// The exponent field of a normal value minus its exponent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn exponent_bias(self) -> i32 {
        self.parameters().bias
    }

    /// The bits of the significand, the leading one included.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn precision(self) -> u32 {
        self.parameters().fraction_bits + 1
    }

    /// The smallest normal value is two to this power.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn min_exponent(self) -> i32 {
        self.is_signed() as i32 - self.exponent_bias()
    }

    /// The exponent of the largest finite value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn max_exponent(self) -> i32 {
        let reserves_field = matches!(self.specials(), Specials::Ieee | Specials::ExponentOnly);
        (1 << self.exponent_bits()) - 1 - reserves_field as i32 - self.exponent_bias()
    }

    /// Whether the encoding has a sign bit. The format that has none has no zero either.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn is_signed(self) -> bool {
        !matches!(self.specials(), Specials::ExponentOnly)
    }

    /// Whether the format has infinities.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn has_infinity(self) -> bool {
        matches!(self.specials(), Specials::Ieee)
    }

    /// Whether the format has a NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn has_nan(self) -> bool {
        !matches!(self.specials(), Specials::FiniteOnly)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn specials(self) -> Specials {
        self.parameters().specials
    }

    /// The padding bits below an encoding in memory, where TF32 has the layout of a `float`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn padding_bits(self) -> u32 {
        if self.bits() > u8::BITS { u32::BITS - self.bits() } else { 0 }
    }
}

impl Layout for SmallFormat {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precision(self) -> u32 {
        self.precision()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn min_exponent(self) -> i32 {
        self.min_exponent()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn max_exponent(self) -> i32 {
        self.max_exponent()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reserved_magnitudes(self) -> u64 {
        matches!(self.specials(), Specials::NanAllOnes).into()
    }
}

impl fmt::Display for SmallFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a name does not identify a [`SmallFormat`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SmallFormatError {
    /// No small format has the name.
    #[error("unknown small format `{0}`")]
    Unknown(String),
    /// The name is `e4m3`, which means different formats in different ecosystems.
    #[error(
        "`e4m3` is ambiguous: use `f8e4m3fn` for OCP's format, which has no infinity, or `f8e4m3` for the one that has"
    )]
    Ambiguous,
}

impl FromStr for SmallFormat {
    type Err = SmallFormatError;

    /// Takes a [name](Self::name), ml_dtypes's spelling (`float8_e4m3fn`), or the name without its
    /// width (`e4m3fn`), in any case. OCP's `e2m1`, `e2m3`, `e3m2` and `e8m0` are accepted too.
    fn from_str(text: &str) -> Result<Self, SmallFormatError> {
        let name = text.to_ascii_lowercase();
        if name == "e4m3" {
            return Err(SmallFormatError::Ambiguous);
        }
        let has_name = |format: &&Self| {
            let (prefix, suffix) = format.name().split_at(2);
            let ml_dtypes = name.strip_prefix("float").and_then(|rest| rest.split_once('_'));
            let bare = suffix.trim_end_matches("fn").trim_end_matches("fnu");
            name == format.name()
                || suffix.starts_with('e')
                    && (ml_dtypes == Some((&prefix[1..], suffix)) || name == suffix || name == bare)
        };
        Self::ALL
            .iter()
            .find(has_name)
            .copied()
            .ok_or_else(|| SmallFormatError::Unknown(text.into()))
    }
}
