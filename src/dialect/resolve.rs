//! From flags to [`Options`].

use super::driver_options::DriverOptions;
use super::float_formats;
use super::math_assumptions::assumes_absent;
use super::options::NarrowConversion;
use super::processor::Processor;
use super::{
    Dialect, DialectError, EvalMethod, ExcessPrecision, Feature, FpContract, Language, LaxVectors,
    Optimization, Options, Standard, X87, language,
};
use crate::target::{Arch, DataModel, Environment, Os, Target, Version};

pub(super) fn options(
    driver: DriverOptions,
    standard: Standard,
    processor: &Processor,
    library: &DataModel,
) -> Result<Options, DialectError> {
    let DriverOptions { triple, language, flags, .. } = driver;
    let is_opencl = language == Language::OpenCl;
    let freestanding = flags.choice(&[("-ffreestanding", true), ("-fhosted", false)]) == Some(true);
    let fast_math = resolve_fast_math(driver);
    let excess_precision = resolve_excess_precision(driver, standard, fast_math)?;
    let (native_float16, native_bfloat16) =
        resolve_native_halves(driver, processor, excess_precision);
    let hlsl_version = language::hlsl_version(flags)?;
    Ok(Options {
        short_enums: flags.switch("-fshort-enums").unwrap_or_else(|| resolve_short_enums(driver)),
        ms_bitfields: flags
            .switch("-mms-bitfields")
            .unwrap_or_else(|| resolve_ms_bitfields(driver)),
        ms_extensions: flags
            .switch("-fms-extensions")
            .unwrap_or(triple.environment() == Environment::Msvc),
        pack_struct: resolve_pack_struct(driver),
        builtins: flags.switch("-fbuiltin").unwrap_or(true) && !freestanding,
        freestanding,
        single_precision_constant: match driver.is_gcc() {
            true => flags.switch("-fsingle-precision-constant") == Some(true),
            false => flags.has("-cl-single-precision-constant"),
        },
        lax_vectors: resolve_lax_vectors(driver),
        eval_method: resolve_eval_method(driver, fast_math)?,
        excess_precision,
        native_float16,
        native_bfloat16,
        native_fp16: is_opencl || flags.has("-fnative-half-type"),
        x87: resolve_x87(driver, processor)?,
        fp_contract: resolve_fp_contract(driver, standard, fast_math),
        fast_math,
        unsafe_math: fast_math || resolve_unsafe_math(driver),
        unknown_float_option: flags.iter().any(is_unknown_float_option),
        finite_math: flags.switch("-ffinite-math-only").unwrap_or(fast_math),
        assumes_no_nans: assumes_absent(driver, "nans", fast_math),
        assumes_no_infinities: assumes_absent(driver, "infinities", fast_math),
        strict_aliasing: flags.switch("-fstrict-aliasing") != Some(false),
        missing_printf_floats: float_formats::PRINTF.find_missing(driver),
        missing_scanf_floats: float_formats::SCANF.find_missing(driver),
        has_optimize_attribute: driver.is_gcc(),
        narrow_conversion: NarrowConversion::new(driver),
        math_errno: flags
            .switch("-fmath-errno")
            .unwrap_or(!fast_math && resolve_math_errno(driver)),
        rounding_math: flags.switch("-frounding-math").unwrap_or(flags.has("-ffp-model=strict")),
        optimization: match flags.value("-O") {
            None if is_opencl => Optimization::Speed,
            None | Some("0" | "d") => Optimization::None,
            Some("s" | "z") => Optimization::Size,
            Some(_) => Optimization::Speed,
        },
        threads: flags.has("-pthread"),
        gnu89_inline: flags.switch("-fgnu89-inline") == Some(true) || standard.year < 1999,
        fp16_extension: !is_opencl || language::has_extension(flags, &["cl_khr_fp16"]),
        fp64_extension: !is_opencl
            || language::has_extension(flags, &["cl_khr_fp64", "__opencl_c_fp64"]),
        sixteen_bit_types: resolve_sixteen_bit_types(driver, hlsl_version)?,
        opencl_version: language::opencl_version(flags)?,
        hlsl_version,
        library_long_double: library.long_double.format,
    })
}

fn resolve_ms_bitfields(driver: DriverOptions) -> bool {
    let triple = driver.host.map_or(driver.triple, Target::triple);
    matches!(triple.os(), Os::Windows | Os::Uefi) && triple.environment() != Environment::Cygwin
}

fn resolve_short_enums(driver: DriverOptions) -> bool {
    let triple = driver.triple;
    let is_bare_arm = triple.arch() == Arch::Arm && triple.os() == Os::None;
    triple.arch() == Arch::Hexagon || triple.os() == Os::Zos || driver.is_gcc() && is_bare_arm
}

fn resolve_pack_struct(driver: DriverOptions) -> Option<u32> {
    let given = driver.flags.value("-fpack-struct=").and_then(|bytes| bytes.parse::<u32>().ok());
    let bare = (driver.flags.switch("-fpack-struct") == Some(true)).then_some(1);
    given.filter(|bytes| bytes.is_power_of_two()).or(bare)
}

fn resolve_fast_math(driver: DriverOptions) -> bool {
    let alternatives = [
        ("-ffast-math", true),
        ("-cl-fast-relaxed-math", true),
        ("-ffp-model=aggressive", true),
        ("-fno-fast-math", false),
        ("-ffp-model=precise", false),
        ("-ffp-model=strict", false),
    ];
    driver.flags.choice(&alternatives).unwrap_or(driver.flags.value("-O") == Some("fast"))
}

fn resolve_unsafe_math(DriverOptions { flags, .. }: DriverOptions) -> bool {
    let parts = [
        "-funsafe-math-optimizations",
        "-fassociative-math",
        "-freciprocal-math",
        "-fapprox-func",
        "-mdaz-ftz",
    ];
    parts.into_iter().any(|part| flags.switch(part) == Some(true))
        || flags.value("-ffp-model=") == Some("fast")
        || flags
            .value("-fdenormal-fp-math=")
            .is_some_and(|mode| !matches!(mode, "ieee" | "ieee,ieee"))
}

/// Whether `flag` seems to control floating-point semantics, and has no field in [`Options`].
fn is_unknown_float_option(flag: &str) -> bool {
    #[rustfmt::skip]
    const KEYWORDS: &[&str] = &[
        "approx", "contract", "cx-", "daz", "denorm", "fast", "float", "fma", "fpcvt", "ftz", "fused",
        "honor", "ieee", "math", "prec-", "precision", "recip", "signaling", "signed-zero",
    ];
    // The names after `-f`, `-m`, `-fno-` or `-mno-` that are modeled or cannot change a result.
    #[rustfmt::skip]
    const KNOWN: &[&str] = &[
        "approx-func", "associative-math", "bfloat16-excess-precision", "daz-ftz",
        "denormal-fp-math", "double-float", "excess-precision", "fast-math", "finite-math-only",
        "float-abi", "float128", "float16-excess-precision", "fma", "fma4", "fp-contract",
        "fp-eval-method", "fp-exception-behavior", "fp-model", "fp16-format", "fp32", "fp64", "fpmath",
        "fpu", "fpxx", "hard-float", "math-errno", "reciprocal-math", "rounding-math",
        "single-float", "single-precision-constant", "soft-float", "trapping-math",
        "unsafe-math-optimizations", "avx512fp16", "avx512ifma", "avxifma",
    ];
    let name = flag.split('=').next().unwrap_or(flag)[1..].to_ascii_lowercase();
    let is_path = name.contains(['/', '\\', '.'])
        || (flag.starts_with('-') && flag[1..].starts_with(['l', 'L', 'i']));
    let switch = name.strip_prefix(['f', 'm']).map(|rest| rest.trim_start_matches("no-"));
    let is_known = switch.is_some_and(|switch| KNOWN.contains(&switch)) || name == "fp:precise";
    // As a prefix, `fp` would also match `-fpic` and `-fpack-struct`.
    let has_fp = name.split(['-', '_', ':']).any(|word| word.ends_with("fp") || word == "fpmode");
    !is_path && !is_known && (has_fp || KEYWORDS.iter().any(|keyword| name.contains(keyword)))
}

fn resolve_math_errno(driver: DriverOptions) -> bool {
    use Arch::{AmdGcn, Nvptx, Nvptx64, SpirV32, SpirV64, Wasm32, Wasm64};
    let (triple, os) = (driver.triple, driver.triple.os());
    let never_sets_errno = driver.language == Language::OpenCl
        || os.is_apple()
        || matches!(
            os,
            Os::FreeBsd | Os::NetBsd | Os::OpenBsd | Os::DragonFly | Os::Haiku | Os::Fuchsia
        )
        || matches!(
            triple.environment(),
            Environment::Musl | Environment::Android | Environment::Ohos
        )
        || matches!(triple.arch(), Wasm32 | Wasm64 | Nvptx | Nvptx64 | AmdGcn | SpirV32 | SpirV64);
    driver.is_gcc() || !never_sets_errno
}

fn resolve_lax_vectors(driver: DriverOptions) -> LaxVectors {
    let is_strict = driver.is_gcc() || driver.language == Language::OpenCl;
    let alternatives = [
        ("-flax-vector-conversions", LaxVectors::Integer),
        ("-flax-vector-conversions=integer", LaxVectors::Integer),
        ("-flax-vector-conversions=all", LaxVectors::All),
        ("-flax-vector-conversions=none", LaxVectors::None),
        ("-fno-lax-vector-conversions", LaxVectors::None),
    ];
    driver.flags.choice(&alternatives).unwrap_or(if is_strict {
        LaxVectors::None
    } else {
        LaxVectors::All
    })
}

pub(super) fn resolve_fp_contract(
    driver: DriverOptions,
    standard: Standard,
    fast_math: bool,
) -> FpContract {
    let alternatives = [
        ("-ffp-contract=off", FpContract::Off),
        ("-ffp-model=strict", FpContract::Off),
        ("-ffp-contract=on", FpContract::On),
        ("-ffp-model=precise", FpContract::On),
        ("-ffp-contract=fast", FpContract::Fast),
        ("-ffp-contract=fast-honor-pragmas", FpContract::Fast),
        ("-ffp-model=fast", FpContract::Fast),
        ("-ffast-math", FpContract::Fast),
    ];
    driver.flags.choice(&alternatives).unwrap_or(match driver.is_gcc() {
        _ if fast_math => FpContract::Fast,
        true if standard.gnu || driver.language == Language::Cxx => FpContract::Fast,
        true => FpContract::Off,
        false => FpContract::On,
    })
}

fn resolve_eval_method(
    driver: DriverOptions,
    fast_math: bool,
) -> Result<Option<EvalMethod>, DialectError> {
    const FLAG: &str = "-ffp-eval-method=";
    let method = match driver.flags.value(FLAG).filter(|_| !driver.is_gcc()) {
        None => return Ok(None),
        Some("source") => EvalMethod::Source,
        Some("double") => EvalMethod::Double,
        Some("extended") => EvalMethod::Extended,
        Some(other) => {
            return Err(DialectError::unknown_value(
                FLAG,
                other,
                "expected source, double or extended",
            ));
        }
    };
    if fast_math {
        return Err(DialectError::rejected(
            "-ffp-eval-method",
            "cannot be used with `-ffast-math`",
        ));
    }
    Ok(Some(method))
}

fn resolve_excess_precision(
    driver: DriverOptions,
    standard: Standard,
    fast_math: bool,
) -> Result<ExcessPrecision, DialectError> {
    const FLAG: &str = "-fexcess-precision=";
    match driver.flags.value(FLAG) {
        None if driver.is_gcc() && (standard.gnu || fast_math) => Ok(ExcessPrecision::Fast),
        None | Some("standard") => Ok(ExcessPrecision::Standard),
        Some("fast") => Ok(ExcessPrecision::Fast),
        Some("16") if driver.is_gcc() || driver.triple.arch().is_x86() => {
            Ok(ExcessPrecision::Sixteen)
        }
        Some("16") => {
            Err(DialectError::rejected("-fexcess-precision=16", "is supported only on x86"))
        }
        Some(other) => {
            Err(DialectError::unknown_value(FLAG, other, "expected standard, fast or 16"))
        }
    }
}

/// Whether `_Float16` and `__bf16` are each computed in their own format.
fn resolve_native_halves(
    driver: DriverOptions,
    processor: &Processor,
    excess: ExcessPrecision,
) -> (bool, bool) {
    let arch = driver.triple.arch();
    let has_half = processor.features.has(Feature::HardHalf);
    if excess == ExcessPrecision::Sixteen {
        return (true, true);
    }
    if driver.is_gcc() {
        return (has_half, has_half && arch.is_x86());
    }
    let is_requested = |flag| driver.flags.value(flag) == Some("none");
    let is_gpu = arch.is_spir() || matches!(arch, Arch::AmdGcn | Arch::Dxil);
    let is_always_half =
        matches!(arch, Arch::AArch64 | Arch::Hexagon | Arch::Nvptx | Arch::Nvptx64);
    (
        has_half || is_gpu || is_always_half || is_requested("-ffloat16-excess-precision="),
        processor.features.has(Feature::HardBFloat)
            || is_gpu
            || is_requested("-fbfloat16-excess-precision="),
    )
}

pub(super) fn resolve_x87(
    driver: DriverOptions,
    processor: &Processor,
) -> Result<X87, DialectError> {
    let has = |feature| processor.features.has(feature);
    let unit = driver.flags.value("-mfpmath=");
    let x87_for_features = match (has(Feature::Sse), has(Feature::Sse2)) {
        _ if !has(Feature::X87) => return Ok(X87::Unused),
        (true, true) => X87::Unused,
        (true, false) => X87::ForDouble,
        (false, _) => X87::ForAll,
    };
    if !driver.is_gcc() {
        return match (unit, has(Feature::Sse)) {
            (Some("387"), true) => Err(DialectError::rejected("-mfpmath=387", "needs `-mno-sse`")),
            (Some("sse"), false) => Err(DialectError::rejected("-mfpmath=sse", "needs SSE")),
            _ => Ok(x87_for_features),
        };
    }
    Ok(match unit {
        Some("sse") => x87_for_features,
        Some("sse,387" | "387,sse" | "sse+387" | "387+sse" | "both") if has(Feature::Sse) => {
            X87::Mixed
        }
        None if driver.triple.arch() == Arch::X86_64 => x87_for_features,
        None if has(Feature::Sse2) && resolve_fast_math(driver) => x87_for_features,
        _ => X87::ForAll,
    })
}

fn resolve_sixteen_bit_types(
    driver: DriverOptions,
    hlsl_version: u16,
) -> Result<bool, DialectError> {
    const FLAG: &str = "-enable-16bit-types";
    let is_given = driver.flags.has(FLAG) || driver.flags.has("-fnative-half-type");
    if !is_given || driver.language != Language::Hlsl {
        return Ok(false);
    }
    if driver.triple.shader_model().is_some_and(|model| model < Version::new(6, 2)) {
        return Err(DialectError::rejected(FLAG, "needs shader model 6.2 or later"));
    }
    if hlsl_version < 2018 {
        return Err(DialectError::rejected(FLAG, "needs `-HV 2018` or later"));
    }
    Ok(true)
}

impl Dialect {
    /// The value of `FLT_EVAL_METHOD`.
    pub fn flt_eval_method(&self) -> i8 {
        let is_gcc = self.compiler == super::Compiler::Gcc;
        match (self.options.eval_method, self.options.x87) {
            (Some(method), _) => method as i8,
            (None, X87::ForAll) => 2,
            _ if is_gcc && self.has_feature(Feature::HardHalf) && self.standard.gnu => 16,
            (None, X87::Mixed | X87::ForDouble) if is_gcc => -1,
            // Clang looks at SSE alone, even where there is no x87 either.
            _ if !is_gcc
                && self.target.triple().arch().is_x86()
                && !self.has_feature(Feature::Sse) =>
            {
                2
            }
            _ if !is_gcc && self.target.triple().os() == Os::Aix => 1,
            _ => 0,
        }
    }
}
