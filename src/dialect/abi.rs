//! What flags, the language and a host change in a target's data model.

use super::driver_options::DriverOptions;
use super::processor::Processor;
use super::{DialectError, Feature, Language};
use crate::format::Format;
use crate::target::{Arch, DataModel, Environment, FloatLayout, Layout, Os};
use crate::types::Integer;

pub(super) fn resolve_data_model(
    driver: DriverOptions,
    mut model: DataModel,
    processor: &Processor,
) -> Result<DataModel, DialectError> {
    let DriverOptions { flags, triple, .. } = driver;
    if let Some(host) = driver.host {
        model = merge_host_model(driver, model, host.data_model());
    }
    let signedness = [
        ("-fsigned-char", true),
        ("-fno-unsigned-char", true),
        ("-funsigned-char", false),
        ("-fno-signed-char", false),
    ];
    model.char_is_signed = flags.choice(&signedness).unwrap_or(model.char_is_signed);
    if flags.switch("-fshort-wchar") == Some(true) {
        model.wchar = Integer::UnsignedShort;
    }
    if driver.is_gcc() {
        apply_gcc_abi(driver, &mut model, processor);
    }
    if triple.arch() == Arch::Arm && flags.value("-mabi=") == Some("apcs-gnu") {
        model = model.with_apcs();
    }
    if triple.arch() == Arch::S390x && processor.extensions.has("vx") {
        model.max_vector_align = 8;
    }
    match triple.arch() {
        Arch::X86 | Arch::X86_64 => {
            apply_x86_flags(driver, &mut model)?;
            apply_x86_vector_alignment(driver, &mut model, processor);
        }
        Arch::PowerPc if processor.features.has(Feature::Spe) => model.long_double = model.double,
        Arch::PowerPc | Arch::PowerPc64 => apply_powerpc_flags(driver, &mut model)?,
        Arch::Avr => apply_avr_flags(driver, &mut model)?,
        Arch::S390x | Arch::Sparc if driver.is_gcc() => {
            if flags.value("-mlong-double-") == Some("64") {
                model.long_double = model.double;
            }
        }
        _ => reject_flags(driver, &["-mlong-double-", "-mdouble=", "-mfloat128"])?,
    }
    Ok(match driver.language {
        Language::OpenCl => apply_opencl_widths(model),
        Language::Hlsl => DataModel { int64: Integer::Long, ..model },
        Language::C | Language::Cxx => model,
    })
}

/// Whether the C library has functions for each `long double`, as glibc has on PowerPC and s390x.
pub(super) fn library_follows_flags(driver: DriverOptions) -> bool {
    let triple = driver.triple;
    let is_glibc = triple.os() == Os::Linux && triple.environment() != Environment::Musl;
    is_glibc && (triple.arch().is_powerpc() || triple.arch() == Arch::S390x)
}

/// Rejects the flags that start with any of `prefixes`, which belong to other architectures.
fn reject_flags(driver: DriverOptions, prefixes: &[&str]) -> Result<(), DialectError> {
    let is_foreign = |flag: &&str| prefixes.iter().any(|prefix| flag.starts_with(prefix));
    match driver.flags.iter().find(is_foreign) {
        Some(flag) => Err(DialectError::rejected(flag, "is not supported on this target")),
        None => Ok(()),
    }
}

/// The device pass of CUDA and HIP shares the host's structs, yet keeps its own `long double`.
fn merge_host_model(driver: DriverOptions, device_model: DataModel, host: &DataModel) -> DataModel {
    let is_amd = driver.triple.os() == Os::AmdHsa;
    let shares_pointers = is_amd || matches!(driver.triple.arch(), Arch::Nvptx | Arch::Nvptx64);
    let pointer = if shares_pointers { host.pointer } else { device_model.pointer };
    let shared = DataModel {
        pointer,
        va_list: pointer,
        long_double: device_model.long_double,
        has_int128: device_model.has_int128 && pointer.size == 8,
        has_float16: device_model.has_float16,
        has_bfloat16: device_model.has_bfloat16,
        has_ibm128: false,
        char_is_signed: device_model.char_is_signed,
        ..*host
    };
    match is_amd {
        true => shared,
        false => DataModel {
            has_float128: false,
            max_vector_align: device_model.max_vector_align,
            max_bit_int_align: host.long_long.align,
            ..shared
        },
    }
}

/// Whether GCC has `fp128` on PowerPC. `-mno-float128` takes away only the keyword `__float128`.
pub(super) fn has_vsx_quad(driver: DriverOptions, processor: &Processor) -> bool {
    processor.features.has(Feature::Vsx) && driver.triple.os() == Os::Linux
}

/// Where GCC's ABI is not Clang's.
fn apply_gcc_abi(driver: DriverOptions, model: &mut DataModel, processor: &Processor) {
    let triple = driver.triple;
    model.has_float128 = triple.arch().is_x86() || has_vsx_quad(driver, processor);
    match triple.arch() {
        Arch::Arm if triple.os() == Os::None => model.wint = Integer::UnsignedInt,
        Arch::X86 if model.wchar == Integer::Int && triple.os() == Os::Linux => {
            model.wchar = Integer::Long;
        }
        Arch::X86_64 if model.wchar == Integer::Int && triple.is_ilp32_variant() => {
            model.wchar = Integer::Long;
        }
        Arch::AArch64 if triple.is_ilp32_variant() => model.intptr = Integer::Int,
        Arch::Msp430 => model.char32 = Integer::UnsignedLong,
        Arch::Avr => model.long_double = FloatLayout::new(Format::Double, 8, 1),
        _ => {}
    }
}

fn apply_x86_flags(driver: DriverOptions, model: &mut DataModel) -> Result<(), DialectError> {
    reject_flags(driver, &["-mdouble=", "-mfloat128"])?;
    let flags = driver.flags;
    let is_32_bit = driver.triple.arch() == Arch::X86;
    if flags.switch("-malign-double") == Some(true) {
        (model.double.layout, model.long_long) = (Layout::natural(8), Layout::natural(8));
        if !driver.is_gcc() {
            model.max_bit_int_align = 8;
            model.long_double.layout = Layout::new(model.long_double.layout.size, 8);
        }
    }
    match flags.value("-mlong-double-") {
        Some("64") if driver.is_gcc() => model.long_double = model.double,
        Some("64") => {
            model.long_double = FloatLayout::new(Format::Double, 8, model.double.layout.align)
        }
        Some("80") if is_32_bit && model.double.layout.align == 4 => {
            model.long_double = FloatLayout::PACKED_X87;
        }
        Some("80") => model.long_double = FloatLayout::X87,
        Some("128") => model.long_double = FloatLayout::QUAD,
        Some(other) => {
            return Err(DialectError::unknown_value(
                "-mlong-double-",
                other,
                "expected 64, 80 or 128",
            ));
        }
        None => {}
    }
    let is_padded = driver.is_gcc() && flags.has("-m128bit-long-double");
    if is_padded && model.long_double.format == Format::X86Fp80 {
        model.long_double.layout = Layout::natural(16);
    }
    Ok(())
}

/// The alignments that follow the width of the vector registers.
fn apply_x86_vector_alignment(driver: DriverOptions, model: &mut DataModel, processor: &Processor) {
    let widths = [(Feature::Avx512, 64), (Feature::Avx, 32)];
    let widest = widths.into_iter().find(|entry| processor.features.has(entry.0));
    let register = widest.map_or(16, |entry| entry.1);
    if driver.is_gcc() {
        model.biggest_align = register;
    } else if driver.triple.os().is_apple() {
        model.max_vector_align = register;
    }
}

fn apply_powerpc_flags(driver: DriverOptions, model: &mut DataModel) -> Result<(), DialectError> {
    reject_flags(driver, &["-mdouble="])?;
    let flags = driver.flags;
    match flags.value("-mlong-double-") {
        Some("64") => model.long_double = model.double,
        Some("128") => model.long_double = FloatLayout::DOUBLE_DOUBLE,
        Some(other) => {
            return Err(DialectError::unknown_value("-mlong-double-", other, "expected 64 or 128"));
        }
        None => {}
    }
    let is_ieee = flags.choice(&[("-mabi=ieeelongdouble", true), ("-mabi=ibmlongdouble", false)]);
    if is_ieee == Some(true) && model.long_double == FloatLayout::DOUBLE_DOUBLE {
        model.long_double = FloatLayout::QUAD;
    }
    model.has_float128 = flags.switch("-mfloat128").unwrap_or(model.has_float128);
    model.has_ibm128 = !driver.is_gcc() || model.long_double.layout.size == 16;
    Ok(())
}

fn apply_avr_flags(driver: DriverOptions, model: &mut DataModel) -> Result<(), DialectError> {
    reject_flags(driver, &["-mlong-double-", "-mfloat128"])?;
    let float = model.float;
    let width = |flag| match driver.flags.value(flag) {
        Some("32") => Ok(Some(float)),
        Some("64") => Ok(Some(FloatLayout::new(Format::Double, 8, 1))),
        Some(other) => Err(DialectError::unknown_value(flag, other, "expected 32 or 64")),
        None => Ok(None),
    };
    model.double = width("-mdouble=")?.unwrap_or(model.double);
    let long_double = width("-mlong-double=")?.filter(|_| driver.is_gcc());
    if !driver.is_gcc() || model.double != float {
        model.long_double = model.double;
    } else if let Some(long_double) = long_double {
        model.long_double = long_double;
    }
    Ok(())
}

/// OpenCL C fixes the widths that C leaves to the target.
fn apply_opencl_widths(model: DataModel) -> DataModel {
    let (signed, unsigned) = match model.pointer.size {
        8 => (Integer::Long, Integer::UnsignedLong),
        _ => (Integer::Int, Integer::UnsignedInt),
    };
    DataModel {
        int: Layout::natural(4),
        long: Layout::natural(8),
        long_long: Layout::natural(16),
        float: FloatLayout::new(Format::Float, 4, 4),
        double: FloatLayout::new(Format::Double, 8, 8),
        long_double: FloatLayout::QUAD,
        int64: Integer::Long,
        intmax: Integer::LongLong,
        max_bit_int_align: 16,
        ..model.with_size_types(signed, unsigned)
    }
}
