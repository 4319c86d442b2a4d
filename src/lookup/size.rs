//! The floating types of a bit size, refined by what debug information says.

use alloc::vec::Vec;

use super::Vocabulary;
use crate::dialect::Dialect;
use crate::format::Format;
use crate::types::{Real, Type};

/// The width under which compilers ask for the x87's format, whatever its size on the target.
const X87_MODE_BITS: u32 = 96;

/// The DWARF encodings of floating types. Neither says which format is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Encoding {
    /// `DW_ATE_float`.
    Float,
    /// `DW_ATE_complex_float`. The size covers both parts.
    ComplexFloat,
}

impl Encoding {
    /// The encoding with this `DW_AT_encoding` value, if it is a floating one.
    pub const fn from_dwarf(value: u8) -> Option<Self> {
        match value {
            3 => Some(Self::ComplexFloat),
            4 => Some(Self::Float),
            _ => None,
        }
    }

    const fn parts(self) -> u32 {
        match self {
            Self::Float => 1,
            Self::ComplexFloat => 2,
        }
    }

    fn make_type(self, real: Real) -> Type {
        match self {
            Self::Float => real.into(),
            Self::ComplexFloat => Type::Complex(real.into()),
        }
    }
}

/// Why no type fits a description.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// No type has the size.
    #[error("no {} type of this target has {bits} bits", match .encoding {
        Encoding::Float => "real floating",
        Encoding::ComplexFloat => "complex",
    })]
    Size {
        /// The size asked for.
        bits: u32,
        /// Whether it was of a real or a complex type.
        encoding: Encoding,
    },
    /// The name is that of an integer or a decimal type.
    #[error("the name is not that of a binary floating type")]
    NotFloating,
    /// The name is that of another architecture's type.
    #[error("`{0}` does not exist on this architecture")]
    Foreign(Real),
    /// The name is that of a type with another size: the target or the flags are not the program's.
    #[error("`{named}` has {actual} bits with this target and these flags, not {bits}")]
    Contradiction {
        /// The size asked for.
        bits: u32,
        /// The type that the name stands for.
        named: Type,
        /// That type's size.
        actual: u32,
    },
}

impl Dialect {
    /// The real floating types that take `bits` bits in memory or have a value of that many,
    /// most likely first.
    pub fn types_of_size(&self, bits: u32) -> Vec<Type> {
        self.types_of_base_type(bits, Encoding::Float, None).unwrap_or_default()
    }

    /// Every type that a DWARF base type could be, most likely first.
    ///
    /// A name that starts with `complex` overrides `encoding`. One that is neither a C type's nor a
    /// format's, such as a typedef's, says nothing.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::lookup::Encoding;
    ///
    /// let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
    /// // Clang calls every complex type `complex`; GCC adds the element.
    /// let named = |name| c.types_of_base_type(256, Encoding::ComplexFloat, Some(name));
    /// assert_eq!(named("complex")?.len(), 2);
    /// assert_eq!(named("complex long double")?.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn types_of_base_type(
        &self,
        bits: u32,
        encoding: Encoding,
        name: Option<&str>,
    ) -> Result<Vec<Type>, LookupError> {
        let (encoding, element) = split_complex(name.unwrap_or_default(), encoding);
        let storage = |real: Real| 8 * self.layout(real.into()).size * encoding.parts();
        let fits = |&real: &Real| {
            let (format, parts) = (self.format(real), encoding.parts());
            let is_x87_mode = format == Format::X86Fp80 && bits == X87_MODE_BITS * parts;
            bits == storage(real) || bits == format.bits() * parts || is_x87_mode
        };
        let named = self.reals_named(element)?;
        let reals: Vec<_> = match named.first() {
            Some(&real) if !named.iter().any(fits) => {
                let (named, actual) = (encoding.make_type(real), storage(real));
                return Err(LookupError::Contradiction { bits, named, actual });
            }
            Some(_) => named,
            None if encoding == Encoding::Float => self.reals_by_likelihood().collect(),
            None => self
                .reals_by_likelihood()
                .filter(|&real| self.may_be_complex(real, element))
                .collect(),
        };
        let types: Vec<_> =
            reals.into_iter().filter(fits).map(|real| encoding.make_type(real)).collect();
        if types.is_empty() { Err(LookupError::Size { bits, encoding }) } else { Ok(types) }
    }

    /// The types that the name of a base type stands for, or none if it is not known.
    fn reals_named(&self, name: &str) -> Result<Vec<Real>, LookupError> {
        let with_format = |format| -> Vec<_> {
            self.reals_by_likelihood().filter(|&real| self.format(real) == format).collect()
        };
        Ok(match Real::from_name(name) {
            Some(real @ Real::Ibm128) if !self.arch().is_powerpc() => {
                return Err(LookupError::Foreign(real));
            }
            Some(real @ Real::Float80) if !self.arch().is_x86() => {
                return Err(LookupError::Foreign(real));
            }
            Some(real) if self.has_real_type(real) => [self.canonical(real)].into(),
            // The program had the type, so another compiler or other flags built it.
            Some(real) => [with_format(self.format(real)).first().map_or(real, |&own| own)].into(),
            None if name.starts_with("_Decimal") || self.names_integer(name) => {
                return Err(LookupError::NotFloating);
            }
            None => name.parse().map(with_format).unwrap_or_default(),
        })
    }

    fn names_integer(&self, name: &str) -> bool {
        self.types_named(name, Vocabulary::C).iter().any(|any| any.ty.integer().is_some())
    }

    /// Whether a program can have a complex type of this element. Only a mode gives GCC its complex
    /// bfloat, which it then calls `__unknown__`.
    fn may_be_complex(&self, real: Real, name: &str) -> bool {
        match real {
            Real::BFloat16 => self.is_gcc() || name == "__unknown__",
            _ => self.complex_of(real.into()).is_some(),
        }
    }
}

/// Takes the word for "complex" off a name.
fn split_complex(name: &str, encoding: Encoding) -> (Encoding, &str) {
    let name = name.trim();
    let is_complex = |word| matches!(word, "complex" | "_Complex" | "__complex__");
    match (name.split_once(' ').unwrap_or((name, "")), name.rsplit_once(' ')) {
        ((first, element), _) if is_complex(first) => (Encoding::ComplexFloat, element.trim()),
        (_, Some((element, last))) if is_complex(last) => (Encoding::ComplexFloat, element.trim()),
        _ => (encoding, name),
    }
}
