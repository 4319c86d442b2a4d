//! The seven formats, each described once, and their lattice.
//!
//! ```
//! use floatty::format::{Format, Order};
//!
//! assert_eq!(Format::Half.order(Format::BFloat), Order::Unordered);
//! assert_eq!(Format::Half.join(Format::BFloat), Some(Format::Float));
//! assert_eq!("f64".parse(), Ok(Format::Double));
//! ```

mod lattice;
mod unknown_name;

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

pub use lattice::Order;
pub use unknown_name::UnknownName;

/// A binary floating-point format, named as in LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Format {
    /// IEEE 754 binary16.
    Half,
    /// The upper half of a binary32.
    BFloat,
    /// IEEE 754 binary32.
    Float,
    /// IEEE 754 binary64.
    Double,
    /// The x87's 80-bit format, with an explicit integer bit.
    X86Fp80,
    /// IEEE 754 binary128.
    Fp128,
    /// PowerPC's double-double: the sum of two doubles.
    PpcFp128,
}

impl Format {
    /// Every format. None comes before one that it contains.
    pub const ALL: [Self; 7] = [
        Self::Half,
        Self::BFloat,
        Self::Float,
        Self::Double,
        Self::X86Fp80,
        Self::Fp128,
        Self::PpcFp128,
    ];

    /// The name in LLVM IR.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::BFloat => "bfloat",
            Self::Float => "float",
            Self::Double => "double",
            Self::X86Fp80 => "x86_fp80",
            Self::Fp128 => "fp128",
            Self::PpcFp128 => "ppc_fp128",
        }
    }

    /// The other names that parsing takes.
    const fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Half => &["f16", "fp16", "float16", "binary16"],
            Self::BFloat => &["bf16", "bfloat16"],
            Self::Float => &["f32", "fp32", "float32", "binary32", "single"],
            Self::Double => &["f64", "fp64", "float64", "binary64"],
            Self::X86Fp80 => &["f80", "fp80", "float80", "x87"],
            Self::Fp128 => &["f128", "float128", "binary128", "quad"],
            Self::PpcFp128 => &["ppcf128", "ibm128", "double-double"],
        }
    }

    /// The widths of the exponent field and of the significand. All else follows from them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn widths(self) -> (u32, u32) {
        match self {
            Self::Half => (5, 11),
            Self::BFloat => (8, 8),
            Self::Float => (8, 24),
            Self::Double => (11, 53),
            Self::X86Fp80 => (15, 64),
            Self::Fp128 => (15, 113),
            Self::PpcFp128 => (11, 106),
        }
    }

    /// The width of an encoding, without padding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn bits(self) -> u32 {
        match self {
            Self::PpcFp128 => 2 * Self::Double.bits_of_one_part(),
            _ => self.bits_of_one_part(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn bits_of_one_part(self) -> u32 {
        self.exponent_bits() + self.precision() + self.stores_leading_bit() as u32
    }

    /// The width of the exponent field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn exponent_bits(self) -> u32 {
        self.widths().0
    }

    /// The bits of the significand, the leading one included. For `ppc_fp128` these are the bits
    /// that rounding keeps; a pair with a gap between its parts spans more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn precision(self) -> u32 {
        self.widths().1
    }

    /// Whether the encoding stores the significand's leading bit, which the others imply.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn stores_leading_bit(self) -> bool {
        matches!(self, Self::X86Fp80)
    }

    /// IEEE 754's `emax`: the largest value is just below `2^(emax + 1)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn max_exponent(self) -> i32 {
        (1 << (self.exponent_bits() - 1)) - 1
    }

    /// IEEE 754's `emin`: the smallest normal value is `2^emin`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn min_exponent(self) -> i32 {
        // A pair has its full precision only while there is room for a whole double below it.
        let room = if matches!(self, Self::PpcFp128) { Self::Double.precision() } else { 0 };
        1 - self.max_exponent() + room as i32
    }

    /// The smallest positive value is two to this power, and every finite value is a multiple of
    /// it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn min_subnormal_exponent(self) -> i32 {
        self.min_exponent() + 1 - self.precision() as i32
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no format has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format `{0}`; the formats are {names}", names = Format::ALL.map(Format::name).join(", "))]
pub struct UnknownFormat(pub String);

impl FromStr for Format {
    type Err = UnknownFormat;

    /// Takes LLVM's names and the common short ones (`f16`, `bf16`, `binary64`), in any case.
    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let is_text = |name: &str| name.eq_ignore_ascii_case(text);
        Self::ALL
            .into_iter()
            .find(|format| is_text(format.name()) || format.aliases().iter().copied().any(is_text))
            .ok_or_else(|| UnknownFormat(text.into()))
    }
}
