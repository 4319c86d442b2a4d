//! The names that types have outside C, in both directions.

mod c;
mod llvm;
mod mangling;
mod mode;
mod objc;
mod rust;
mod simd;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::dialect::Dialect;
use crate::format::Format;
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

/// A system of names for types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Vocabulary {
    /// `long double`, `_Complex float`.
    C,
    /// LLVM IR: `x86_fp80`, `<4 x float>`, `<vscale x 4 x float>`, `{ float, float }`.
    LlvmIr,
    /// LLVM's machine value types: `f80`, `v8bf16`, `nxv4f32`.
    ValueType,
    /// Machine modes: `TF`, `SC`, `V4SF`.
    Mode,
    /// Arm's C language extensions, NEON and SVE: `float32x4_t`, `__Float32x4_t`, `svfloat32_t`.
    Acle,
    /// RISC-V's vector intrinsics: `vfloat32m1_t`, `__rvv_float32m1_t`.
    Rvv,
    /// Intel's vector intrinsics: `__m128h`, `__m512d`.
    X86,
    /// Rust: `f64`.
    Rust,
    /// The Itanium C++ ABI's manglings: `e`, `Cf`, `Dv4_f`.
    Itanium,
    /// Microsoft's manglings: `M`, `N`, `O`.
    Msvc,
    /// Objective-C's `@encode`: `d`, `jf`.
    ObjC,
    /// Core Foundation's `CFNumberType`, by name or number: `kCFNumberFloat32Type`, `5`.
    CfNumber,
}

impl Vocabulary {
    /// Every vocabulary, in order of precedence for an ambiguous name.
    pub const ALL: [Self; 12] = [
        Self::C,
        Self::LlvmIr,
        Self::ValueType,
        Self::Mode,
        Self::Acle,
        Self::Rvv,
        Self::X86,
        Self::Rust,
        Self::Itanium,
        Self::Msvc,
        Self::ObjC,
        Self::CfNumber,
    ];

    /// The vocabulary's own name, then the others that it parses from.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::LlvmIr => &["llvm", "ir", "llvm-ir"],
            Self::ValueType => &["value-type", "vt", "mvt"],
            Self::Mode => &["mode", "machine-mode"],
            Self::Acle => &["acle", "neon", "sve"],
            Self::Rvv => &["rvv"],
            Self::X86 => &["x86"],
            Self::Rust => &["rust"],
            Self::Itanium => &["itanium", "mangling"],
            Self::Msvc => &["msvc"],
            Self::ObjC => &["objc", "objective-c"],
            Self::CfNumber => &["cfnumber"],
        }
    }
}

/// A name that no [`Vocabulary`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown vocabulary `{0}`; expected one of {names}", names = Vocabulary::ALL.map(|vocabulary| vocabulary.names()[0]).join(", "))]
pub struct UnknownVocabulary(pub String);

impl FromStr for Vocabulary {
    type Err = UnknownVocabulary;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|vocabulary| vocabulary.names().contains(&name));
        found.ok_or_else(|| UnknownVocabulary(name.into()))
    }
}

impl fmt::Display for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

/// An arithmetic type, or one of the vector types that C has no arithmetic on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub struct AnyType {
    /// The type itself; of a scalable vector, the shortest; of a tuple, one member.
    pub ty: Type,
    /// Whether the processor multiplies the number of lanes, as in `svfloat32_t`.
    pub is_scalable: bool,
    /// The number of vectors in a tuple, such as 2 for `float32x4x2_t`; otherwise 1.
    pub count: u8,
}

impl From<Type> for AnyType {
    fn from(ty: Type) -> Self {
        Self { ty, is_scalable: false, count: 1 }
    }
}

impl AnyType {
    /// The arithmetic type, unless this is a scalable vector or a tuple.
    pub fn arithmetic(self) -> Option<Type> {
        (self == self.ty.into()).then_some(self.ty)
    }

    fn scalable(element: Scalar, lanes: u16) -> Self {
        Self { is_scalable: true, ..vector(element, lanes).into() }
    }
}

/// The vector as C would declare it: `vector_size` takes only powers of two, and no `bool`.
fn vector(element: Scalar, lanes: u16) -> Type {
    let is_gnu = lanes.is_power_of_two() && element != Integer::Bool.into();
    let kind = if is_gnu { VectorKind::Gnu } else { VectorKind::Ext };
    Vector { element, lanes, kind }.into()
}

/// Splits a positive number without leading zeros off the front of `text`.
fn split_number(text: &str) -> Option<(u16, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    Some((digits.parse().ok().filter(|_| !digits.starts_with('0'))?, rest))
}

impl Dialect {
    /// Every type of this dialect that has `name` in `vocabulary`, most likely first.
    pub fn types_named(&self, name: &str, vocabulary: Vocabulary) -> Vec<AnyType> {
        let one = |ty: Option<AnyType>| ty.map(|ty| Vec::from([ty]));
        match vocabulary {
            Vocabulary::C => one(c::read(self, name)),
            Vocabulary::LlvmIr => llvm::read_ir(self, name),
            Vocabulary::ValueType => llvm::read_value_type(self, name),
            Vocabulary::Mode => one(self.type_of_mode(name, true).map(AnyType::from)),
            Vocabulary::Acle => one(simd::read_acle(self, name)),
            Vocabulary::Rvv => one(simd::read_rvv(self, name)),
            Vocabulary::X86 => one(simd::read_x86(self, name)),
            Vocabulary::Rust => Some(self.scalars_named(name, rust::name, Type::Scalar)),
            Vocabulary::Itanium => mangling::read_itanium(self, name),
            Vocabulary::Msvc => Some(mangling::read_msvc(self, name)),
            Vocabulary::ObjC => Some(objc::read_encoding(self, name)),
            Vocabulary::CfNumber => one(objc::read_number_kind(self, name).map(AnyType::from)),
        }
        .unwrap_or_default()
    }

    /// The types that have `name` in the first vocabulary that knows it. The single letters and
    /// numbers of `msvc`, `objc` and `cfnumber` would make a type of any typing error, so those
    /// are read only by [`types_named`](Self::types_named).
    pub fn find_types(&self, name: &str) -> Vec<AnyType> {
        let guessable = Vocabulary::ALL.into_iter().take_while(|&v| v != Vocabulary::Msvc);
        let mut readings = guessable.map(|vocabulary| self.types_named(name, vocabulary));
        // A format has other names than LLVM's, such as `bfloat16`.
        let find_by_format =
            || Some(self.types_named(name.parse::<Format>().ok()?.name(), Vocabulary::LlvmIr));
        readings.find(|types| !types.is_empty()).or_else(find_by_format).unwrap_or_default()
    }

    /// The complex type of a scalar, if the dialect has one. A complex type is its own.
    pub fn complex_of(&self, ty: Type) -> Option<Type> {
        let complex = Type::Complex(ty.element());
        (ty.is_complex() || ty.vector().is_none() && self.validate(complex).is_ok())
            .then_some(complex)
    }

    /// The name of a type in `vocabulary`, if it has one.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::lookup::Vocabulary;
    /// use floatty::types::{Real, Type};
    ///
    /// let avr = Dialect::builder("avr".parse()?).build()?;
    /// assert_eq!(avr.name_of(Type::from(Real::Double), Vocabulary::Rust).unwrap(), "f32");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name_of(&self, ty: impl Into<AnyType>, vocabulary: Vocabulary) -> Option<String> {
        let any = ty.into();
        match (vocabulary, any.arithmetic()) {
            (Vocabulary::C, _) => c::write(self, any),
            (Vocabulary::LlvmIr, _) => llvm::write_ir(self, any),
            (Vocabulary::ValueType, _) => llvm::write_value_type(self, any),
            (Vocabulary::Acle, _) => simd::write_acle(self, any),
            (Vocabulary::Rvv, _) => simd::write_rvv(self, any),
            (Vocabulary::Itanium, _) => mangling::write_itanium(self, any),
            (Vocabulary::Mode, Some(ty)) => mode::write(self, ty),
            (Vocabulary::X86, Some(ty)) => simd::write_x86(self, ty),
            (Vocabulary::Msvc, Some(ty)) => mangling::write_msvc(self, ty),
            (Vocabulary::ObjC, Some(ty)) => objc::write_encoding(self, ty),
            (Vocabulary::Rust, Some(Type::Scalar(scalar))) => {
                rust::name(self, scalar).map(Into::into)
            }
            (Vocabulary::CfNumber, Some(Type::Scalar(scalar))) => {
                objc::write_number_kind(self, scalar)
            }
            _ => None,
        }
    }

    /// The scalars that `spell` gives `name` to, each made into a type by `shape`.
    fn scalars_named<T: Into<AnyType>>(
        &self,
        name: &str,
        spell: fn(&Self, Scalar) -> Option<&'static str>,
        shape: impl Fn(Scalar) -> T,
    ) -> Vec<AnyType> {
        // In C, GCC's `__float128` is an alias, yet it has a mangling of its own.
        let quad = Real::GnuFloat128;
        let is_named = |scalar| spell(self, scalar) == Some(name);
        let aliased = (self.has_real_type(quad) && is_named(quad.into()))
            .then(|| self.canonical(quad).into());
        let scalars = self.scalars().filter(|&scalar| is_named(scalar) || aliased == Some(scalar));
        let types = scalars.map(|scalar| shape(scalar).into());
        types
            .filter(|any: &AnyType| !any.ty.is_complex() || self.validate(any.ty).is_ok())
            .collect()
    }
}
