//! From a size or a name to a type, and from a type or an operation to its names.
//!
//! Everything here is a method of [`Dialect`], since neither a size nor a name determines a format
//! without the target. `spec/lookup.md` has the rules.
//!
//! ```
//! use floatty::dialect::Dialect;
//! use floatty::lookup::{Encoding, Vocabulary};
//! use floatty::types::Real;
//!
//! let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
//! assert_eq!(c.types_of_size(128), [Real::LongDouble.into(), Real::GnuFloat128.into()]);
//!
//! let quad = c.types_of_base_type(128, Encoding::Float, Some("__float128"))?;
//! assert_eq!(quad, [Real::GnuFloat128.into()]);
//! assert_eq!(c.name_of(quad[0], Vocabulary::Mode).unwrap(), "TF");
//! assert_eq!(c.types_named("TF", Vocabulary::Mode), [quad[0].into()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod platform;
mod predicates;
mod routine;
mod size;
mod vocabulary;

pub use predicates::PpcBuiltinError;
pub use routine::{Operation, Routine};
pub use size::{Encoding, LookupError};
pub use vocabulary::{AnyType, UnknownVocabulary, Vocabulary};

use crate::dialect::Dialect;
use crate::format::Format;
use crate::types::{Integer, Real, Scalar};

/// Where several floating types fit, the order of likelihood.
const REALS: [Real; Real::ALL.len()] = [
    Real::Float,
    Real::Double,
    Real::LongDouble,
    Real::Half,
    Real::Float16,
    Real::Fp16,
    Real::BFloat16,
    Real::GnuFloat128,
    Real::Ibm128,
    Real::Float128,
    Real::Float80,
    Real::Float32,
    Real::Float64,
    Real::Float32x,
    Real::Float64x,
];

/// The same for integer types.
const INTEGERS: [Integer; 14] = [
    Integer::Int,
    Integer::UnsignedInt,
    Integer::SignedChar,
    Integer::UnsignedChar,
    Integer::Char,
    Integer::Short,
    Integer::UnsignedShort,
    Integer::Long,
    Integer::UnsignedLong,
    Integer::LongLong,
    Integer::UnsignedLongLong,
    Integer::Int128,
    Integer::UnsignedInt128,
    Integer::Bool,
];

/// The machine representation of a scalar, independent of its C name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Representation {
    Float(Format),
    Integer { bits: u32, signed: bool },
}

impl Representation {
    const fn bits(self) -> u32 {
        match self {
            Self::Float(format) => format.bits(),
            Self::Integer { bits, .. } => bits,
        }
    }
}

impl Dialect {
    fn reals_by_likelihood(&self) -> impl Iterator<Item = Real> + Clone {
        REALS.into_iter().filter(|&real| self.has_real_type(real) && self.canonical(real) == real)
    }

    /// The real and standard integer types of this dialect, the most common of each kind first.
    pub fn scalars(&self) -> impl Iterator<Item = Scalar> {
        let integers = INTEGERS.into_iter().filter(|&integer| self.has_integer(integer));
        self.reals_by_likelihood().map(Scalar::Real).chain(integers.map(Scalar::Integer))
    }

    fn representation(&self, scalar: Scalar) -> Representation {
        match scalar {
            Scalar::Real(real) => Representation::Float(self.format(real)),
            Scalar::Integer(integer) => Representation::Integer {
                bits: self.width(integer),
                signed: self.is_signed(integer),
            },
        }
    }

    /// The most likely type that is stored as `representation`.
    fn scalar_stored_as(&self, representation: Representation) -> Option<Scalar> {
        self.scalars().find(|&scalar| self.representation(scalar) == representation)
    }
}
