//! Which types a dialect has, and how each is stored.

use super::driver_options::DriverOptions;
use super::processor::Processor;
use super::{Compiler, Dialect, Feature, IntegerInfo, Language, Options, abi};
use crate::format::Format;
use crate::target::{Arch, DataModel, FloatLayout, Layout, Os};
use crate::types::{Integer, Real};

pub(super) fn resolve_real_layouts(
    driver: DriverOptions,
    model: &DataModel,
    options: &Options,
) -> [FloatLayout; Real::ALL.len()] {
    let DriverOptions { triple, language, .. } = driver;
    let sixteen_bits = |format| FloatLayout::new(format, 2, model.short.align.min(2));
    let quad = FloatLayout::new(Format::Fp128, 16, model.float128_align);
    let binary64 = match model.double.format {
        Format::Double => model.double,
        _ => FloatLayout::new(Format::Double, 8, model.long_long.align),
    };
    Real::ALL.map(|real| match real {
        Real::BFloat16 => sixteen_bits(Format::BFloat),
        Real::Half if language == Language::Hlsl && !options.sixteen_bit_types => model.float,
        Real::Float16 | Real::Fp16 | Real::Half => sixteen_bits(Format::Half),
        Real::Float | Real::Float32 => model.float,
        Real::Double => model.double,
        Real::Float64 | Real::Float32x => binary64,
        Real::LongDouble => model.long_double,
        Real::Float64x | Real::Float80 if model.long_double.format == Format::X86Fp80 => {
            model.long_double
        }
        // AMD's device pass accepts the host's `__float128`, and computes with a `double`.
        Real::GnuFloat128 if model.has_float128 && triple.os() == Os::AmdHsa => {
            FloatLayout { format: Format::Double, ..quad }
        }
        Real::GnuFloat128 | Real::Float128 | Real::Float64x => quad,
        Real::Ibm128 => FloatLayout::DOUBLE_DOUBLE,
        Real::Float80 if triple.arch() == Arch::X86 => FloatLayout::PACKED_X87,
        Real::Float80 => FloatLayout::X87,
    })
}

pub(super) fn resolve_available_reals(
    driver: DriverOptions,
    model: &DataModel,
    processor: &Processor,
    options: &Options,
) -> [bool; Real::ALL.len()] {
    let (arch, is_gcc) = (driver.triple.arch(), driver.is_gcc());
    let is_opencl = driver.language == Language::OpenCl;
    let has = |feature| processor.features.has(feature);
    let is_x87_disabled = arch.is_x86() && !has(Feature::X87) && !is_gcc;
    let has_float16 = match arch {
        Arch::X86 | Arch::X86_64 => has(Feature::Sse2),
        Arch::Arm if is_gcc => {
            has(Feature::HardHalf) || driver.flags.value("-mfp16-format=") == Some("ieee")
        }
        Arch::Hexagon => processor.extensions.processor >= "hexagonv68",
        _ => model.has_float16,
    };
    let has_bfloat16 = match arch {
        Arch::X86 | Arch::X86_64 => has(Feature::Sse2),
        Arch::Arm => {
            (processor.features | processor.unusable_features).has(Feature::HardFloat) || is_gcc
        }
        _ => model.has_bfloat16,
    };
    let has_quad = model.has_float128
        || model.long_double.format == Format::Fp128
        || abi::has_vsx_quad(driver, processor);
    let has_binary64 = model.long_double.format != Format::Float;
    Real::ALL.map(|real| match real {
        Real::Float => true,
        Real::Double => options.fp64_extension,
        _ if driver.language == Language::Hlsl => real == Real::Half,
        Real::Half => is_opencl && options.fp16_extension,
        Real::Fp16 if is_opencl => options.fp16_extension,
        Real::LongDouble if is_opencl => options.fp64_extension,
        Real::LongDouble => !(is_x87_disabled && model.long_double.format == Format::X86Fp80),
        Real::Float16 => has_float16,
        Real::BFloat16 => has_bfloat16,
        Real::Fp16 => !is_gcc || has_float16 && matches!(arch, Arch::Arm | Arch::AArch64),
        Real::GnuFloat128 => model.has_float128,
        Real::Ibm128 => model.has_ibm128,
        Real::Float80 => is_gcc && arch.is_x86(),
        Real::Float32 => is_gcc,
        Real::Float64 | Real::Float32x => is_gcc && has_binary64,
        Real::Float128 | Real::Float64x => is_gcc && has_quad,
    })
}

pub(super) fn resolve_integers(
    driver: DriverOptions,
    model: &DataModel,
) -> [IntegerInfo; Integer::NAMED.len()] {
    Integer::NAMED.map(|integer| {
        let underlying = match integer {
            Integer::Char if model.char_is_signed => Integer::SignedChar,
            Integer::Char | Integer::Char8 | Integer::Bool => Integer::UnsignedChar,
            Integer::WChar => model.wchar,
            Integer::Char16 => Integer::UnsignedShort,
            Integer::Char32 => model.char32,
            _ => integer,
        };
        let layout = match underlying.to_signed() {
            _ if integer == Integer::Bool && driver.language == Language::Hlsl => model.int,
            Integer::Short => model.short,
            Integer::Int => model.int,
            Integer::Long => model.long,
            Integer::LongLong => model.long_long,
            Integer::Int128 => Layout::new(16, model.int128_align),
            _ => Layout::natural(1),
        };
        let width = if integer == Integer::Bool { 1 } else { 8 * layout.size as u16 };
        IntegerInfo { layout, width, is_signed: underlying.to_signed() == underlying }
    })
}

impl Dialect {
    /// Whether the compiler accepts an integer type as a type of its own.
    pub fn has_integer(&self, integer: Integer) -> bool {
        let is_cxx = self.language == Language::Cxx;
        match integer {
            Integer::Int128 | Integer::UnsignedInt128 => self.model.has_int128,
            Integer::Short | Integer::UnsignedShort if self.language == Language::Hlsl => {
                self.options.sixteen_bit_types
            }
            Integer::WChar => is_cxx,
            Integer::Char8 => is_cxx && self.standard.year >= 2020,
            Integer::Char16 | Integer::Char32 => is_cxx && self.standard.year >= 2011,
            Integer::BitInt(24) | Integer::UnsignedBitInt(24) if self.has_int24() => true,
            Integer::BitInt(_) | Integer::UnsignedBitInt(_) if !self.model.has_bit_int => false,
            Integer::BitInt(width) => (2..=self.max_bit_int_width()).contains(&width.into()),
            Integer::UnsignedBitInt(width) => {
                (1..=self.max_bit_int_width()).contains(&width.into())
            }
            _ => true,
        }
    }

    /// Whether the compiler has `__int24` and `__uint24`, which are modeled as `_BitInt(24)`.
    pub fn has_int24(&self) -> bool {
        self.compiler == Compiler::Gcc && self.target.triple().arch() == Arch::Avr
    }

    /// The value of `BITINT_MAXWIDTH`.
    pub fn max_bit_int_width(&self) -> u32 {
        let arch = self.target.triple().arch();
        match self.compiler {
            Compiler::Gcc if self.language == Language::Cxx => 0,
            Compiler::Gcc => 65535,
            Compiler::Clang if arch.is_x86() => 1 << 23,
            Compiler::Clang => 128,
        }
    }
}
