//! What the flags say, apart from layout.

use core::fmt;
use core::str::FromStr;

use crate::format::{Format, UnknownName};

/// A source language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Language {
    /// C.
    C,
    /// C++.
    Cxx,
    /// OpenCL C.
    OpenCl,
    /// HLSL.
    Hlsl,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::C, Self::Cxx, Self::OpenCl, Self::Hlsl];

    /// The name that `-x` takes: `c`, `c++`, `cl` or `hlsl`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cxx => "c++",
            Self::OpenCl => "cl",
            Self::Hlsl => "hlsl",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Language {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("language", name, Self::ALL, Self::name)
    }
}

/// The edition of C or C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standard {
    /// The year in the edition's name, such as 1989 or 2023. OpenCL C gives 1999 and HLSL 2011,
    /// the editions that they build on.
    pub year: u16,
    /// Whether GNU's extensions are on, as under `-std=gnu17`.
    pub gnu: bool,
}

/// The argument of `-ffp-eval-method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EvalMethod {
    /// Each operand keeps its type.
    Source,
    /// Narrower operands become `double`.
    Double,
    /// Narrower operands become `long double`.
    Extended,
}

/// The argument of `-fexcess-precision`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExcessPrecision {
    /// A cast or an assignment rounds to the type.
    Standard,
    /// The compiler may round at any point.
    Fast,
    /// The 16-bit types have no excess precision.
    Sixteen,
}

/// Which of `float` and `double` are computed on the x87, in `x86_fp80`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum X87 {
    /// Neither.
    Unused,
    /// `double` alone, as with SSE but no SSE2.
    ForDouble,
    /// Both.
    ForAll,
    /// Either may be, at GCC's discretion under `-mfpmath=sse,387`.
    Mixed,
}

/// The argument of `-flax-vector-conversions`: which vectors of one size convert implicitly to each
/// other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LaxVectors {
    /// None do.
    None,
    /// Vectors of integers do.
    Integer,
    /// All do.
    All,
}

/// The argument of `-ffp-contract`: where a product may be fused into an addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FpContract {
    /// Nowhere.
    Off,
    /// Inside one expression.
    On,
    /// Across statements too.
    Fast,
}

/// The argument of `-O`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimization {
    /// `-O0`.
    #[default]
    None,
    /// `-O1` and above, and `-Og`.
    Speed,
    /// `-Os` and `-Oz`.
    Size,
}

/// A C library that, as it is linked, omits the floating directives of `printf` or of `scanf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MissingFloatFormats {
    /// The library's name.
    pub library: &'static str,
    /// The linker flags that add the directives.
    pub flags: &'static str,
}

/// The integer through which a compiler converts to a type of fewer than 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NarrowConversion {
    pub width: u32,
    /// Whether it is signed even for an unsigned type.
    pub is_always_signed: bool,
}

/// Every flag that does not change a layout, with the defaults of the target, the language and
/// the compiler filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// An enum has the smallest type that represents its values.
    pub short_enums: bool,
    /// Bit-fields are laid out as MSVC does.
    pub ms_bitfields: bool,
    /// `__declspec`, `__int64` and related ones are keywords.
    pub ms_extensions: bool,
    /// The maximum alignment of a member under `-fpack-struct`.
    pub pack_struct: Option<u32>,
    /// The compiler knows the C library's functions by name.
    pub builtins: bool,
    /// There is no hosted C library.
    pub freestanding: bool,
    /// A floating literal without a suffix is a `float`.
    pub single_precision_constant: bool,
    /// Which vectors convert implicitly to each other.
    pub lax_vectors: LaxVectors,
    /// Clang's `-ffp-eval-method`, if given.
    pub eval_method: Option<EvalMethod>,
    /// Where excess precision is dropped.
    pub excess_precision: ExcessPrecision,
    /// `_Float16` is computed in `half`, not in `float`.
    pub native_float16: bool,
    /// `__bf16` is computed in `bfloat`, not in `float`.
    pub native_bfloat16: bool,
    /// `__fp16` is an arithmetic type, and does not turn into `float`.
    pub native_fp16: bool,
    /// What is computed on the x87.
    pub x87: X87,
    /// Where a product may be fused into an addition.
    pub fp_contract: FpContract,
    /// `-ffast-math` is on.
    pub fast_math: bool,
    /// Results may deviate from IEEE 754's: by `-ffast-math`, a part of it, or flushing to zero.
    pub unsafe_math: bool,
    /// An option that is not modeled, such as `/fp:fast`, may change floating-point semantics.
    pub unknown_float_option: bool,
    /// No value is taken to be infinite or a NaN.
    pub finite_math: bool,
    /// The optimizer assumes that no value is a NaN.
    pub assumes_no_nans: bool,
    /// The optimizer assumes that no value is infinite.
    pub assumes_no_infinities: bool,
    /// `-fno-strict-aliasing` is not in force.
    pub strict_aliasing: bool,
    /// The C library, if its `printf` is linked without the floating directives.
    pub missing_printf_floats: Option<MissingFloatFormats>,
    /// The C library, if its `scanf` is linked without the floating directives.
    pub missing_scanf_floats: Option<MissingFloatFormats>,
    /// The compiler obeys the `optimize` attribute.
    pub has_optimize_attribute: bool,
    pub(super) narrow_conversion: NarrowConversion,
    /// The functions of `math.h` set `errno`.
    pub math_errno: bool,
    /// The rounding mode may change at run time.
    pub rounding_math: bool,
    /// What the optimizer aims for.
    pub optimization: Optimization,
    /// `-pthread` is given.
    pub threads: bool,
    /// `inline` means what it did in GNU C89.
    pub gnu89_inline: bool,
    /// OpenCL's `cl_khr_fp16` is supported. Always true in other languages.
    pub fp16_extension: bool,
    /// OpenCL's `cl_khr_fp64` is supported. Always true in other languages.
    pub fp64_extension: bool,
    /// HLSL's `-enable-16bit-types` is given.
    pub sixteen_bit_types: bool,
    /// The version of OpenCL C, as in `__OPENCL_C_VERSION__`: 120 for 1.2.
    pub opencl_version: u16,
    /// The version of HLSL, as in `__HLSL_VERSION`: 2021, or 2028 for 202x.
    pub hlsl_version: u16,
    /// What the target's C library reads for `%Lf`. Few libraries follow the flags.
    pub library_long_double: Format,
}
