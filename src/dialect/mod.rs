//! Target, language, compiler and flags, resolved once.
//!
//! A [`Dialect`] is the only reader of compiler flags, and answers every question about types.

mod abi;
mod builder;
mod code_generator;
pub(crate) mod codegen_options;
mod command_line;
mod driver;
mod driver_options;
mod error;
mod feature;
mod float_formats;
mod language;
mod layout;
mod math_assumptions;
mod options;
mod out_of_range;
pub(crate) mod policy;
mod processor;
mod resolve;
mod retarget;
pub(crate) mod short_names;
mod types;

use alloc::string::String;
use alloc::vec::Vec;

pub use crate::command_line::compiler::Compiler;
pub use crate::target::Layout;
pub use builder::DialectBuilder;
pub use code_generator::{
    ClassificationMethod, CodeGenerator, ShrinkStage, ShrinkableForm, Simplification,
};
pub use driver::Driver;
pub use error::{DialectError, Warning};
pub use feature::Feature;
pub use layout::Typedef;
pub use options::{
    EvalMethod, ExcessPrecision, FpContract, Language, LaxVectors, MissingFloatFormats,
    Optimization, Options, Standard, X87,
};

use crate::format::Format;
use crate::target::{DataModel, Environment, FloatLayout, Os, Target};
use crate::types::{Integer, Real};
use codegen_options::CodeGenOptions;
use policy::Policy;
use processor::Processor;

/// A language as one compiler reads it for one target under some flags.
///
/// ```
/// use floatty::dialect::Dialect;
/// use floatty::format::Format;
/// use floatty::types::Real;
///
/// let firmware = Dialect::builder("arm-none-eabi".parse()?)
///     .flags(["-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"])
///     .build()?;
/// assert_eq!(firmware.format(Real::LongDouble), Format::Double);
/// assert!(firmware.computes_in_hardware(Format::Float));
/// assert!(!firmware.computes_in_hardware(Format::Double));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dialect {
    target: Target,
    compiler: Compiler,
    language: Language,
    standard: Standard,
    /// The target's model, after the flags.
    model: DataModel,
    pub(crate) processor: Processor,
    #[cfg_attr(not(feature = "check"), expect(dead_code, reason = "it only serves macros"))]
    pub(crate) codegen: CodeGenOptions,
    options: Options,
    code_generators: Vec<CodeGenerator>,
    reals: [FloatLayout; Real::ALL.len()],
    has_real: [bool; Real::ALL.len()],
    integers: [IntegerInfo; Integer::NAMED.len()],
    warnings: Vec<Warning>,
    /// The functions that `-fno-builtin-NAME` names.
    disabled_builtins: Vec<String>,
    pub(crate) policy: Policy,
}

#[derive(Clone, Copy, Debug)]
struct IntegerInfo {
    layout: Layout,
    width: u16,
    is_signed: bool,
}

impl Dialect {
    /// Starts a dialect of `target`: C as Clang reads it, or HLSL on a target for shaders.
    pub fn builder(target: Target) -> DialectBuilder {
        DialectBuilder::new(target)
    }

    /// The flags that were not understood and may affect the results.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The target, after flags such as `-m32` and `--target`.
    #[inline]
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The compiler.
    #[inline]
    pub fn compiler(&self) -> Compiler {
        self.compiler
    }

    /// The language.
    #[inline]
    pub fn language(&self) -> Language {
        self.language
    }

    /// The edition of the language.
    #[inline]
    pub fn standard(&self) -> Standard {
        self.standard
    }

    /// What the flags say, apart from layout.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether the flags let the compiler take a function called `name` for the C library's.
    pub fn allows_builtin(&self, name: &str) -> bool {
        self.options.builtins && !self.disabled_builtins.iter().any(|disabled| disabled == name)
    }

    /// Whether every common C library for the target has `hh`, `ll`, `j`, `z`, `t` and `L` in its
    /// `printf` and `scanf`. newlib, newlib-nano, avr-libc and `msvcrt.dll` each omit some.
    pub fn has_c99_formats(&self) -> bool {
        let triple = self.target.triple();
        let is_msvcrt = triple.os() == Os::Windows && triple.environment() == Environment::Gnu;
        triple.is_device()
            || !(is_msvcrt || matches!(triple.os(), Os::None | Os::Rtems | Os::IaMcu))
    }

    /// Whether the compiler accepts the type's keyword and computes with the type.
    #[inline]
    pub fn has_real_type(&self, real: Real) -> bool {
        self.has_real[real as usize]
    }

    /// The real floating types that the dialect [has](Self::has_real_type).
    pub fn reals(&self) -> impl Iterator<Item = Real> + Clone {
        Real::ALL.into_iter().filter(|&real| self.has_real_type(real))
    }

    /// The format of a type. A type that the dialect does not support has one too, since a literal
    /// such as `1.0q` can have that type.
    #[inline]
    pub fn format(&self, real: Real) -> Format {
        self.reals[real as usize].format
    }

    /// The number of bits that make up an integer type's value and sign: 1 for `bool`.
    #[inline]
    pub fn width(&self, integer: Integer) -> u32 {
        integer.index().map_or_else(u32::from, |index| self.integers[index].width.into())
    }

    /// Whether an integer type has negative values.
    #[inline]
    pub fn is_signed(&self, integer: Integer) -> bool {
        match integer.index() {
            Ok(index) => self.integers[index].is_signed,
            Err(_) => matches!(integer, Integer::BitInt(_)),
        }
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        self.target.triple().is_big_endian()
    }

    /// Whether the processor has a feature, and the flags let the compiler use it.
    #[inline]
    pub fn has_feature(&self, feature: Feature) -> bool {
        self.processor.features.has(feature)
    }

    /// Whether instructions, not runtime routines, add and multiply values of a format.
    ///
    /// A 16-bit format that is widened to `float` first does not count.
    #[inline]
    pub fn computes_in_hardware(&self, format: Format) -> bool {
        Feature::for_arithmetic(format).is_some_and(|feature| self.has_feature(feature))
    }
}
