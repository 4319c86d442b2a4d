//! 32-bit Arm: the architecture, the floating-point unit, and whether the ABI lets it be used.

use super::extensions::{Extensions, FeatureTable};
use super::tables::arm32;
use super::{FPU, Processor, ProcessorFlagReader, find_by_name, find_version_name};
use crate::dialect::Feature::*;
use crate::dialect::driver_options::DriverOptions;
use crate::dialect::feature::Features;
use crate::target::{ArmProfile, ArmVersion, Environment, Os, Triple};

/// The versions from Armv8 on are among the processors.
static ARM: FeatureTable = FeatureTable {
    extensions: arm32::EXTENSIONS,
    processors: arm32::PROCESSORS,
    gcc_processors: &[
        ("arm740t", "arm720t", ""),
        ("arm1026ej-s", "arm926ej-s", ""),
        (
            "cortex-m0.small-multiply cortex-m0plus.small-multiply cortex-m1.small-multiply",
            "cortex-m0",
            "",
        ),
        ("generic-armv7-a marvell-pj4", "cortex-a8", ""),
    ],
    features: &[],
};

const V4_SINGLE: Features = Features::from_slice(&[HardFloat, HalfConversion, Fma]);
const V5_SINGLE: Features = V4_SINGLE.and(&[FpArmv8]);
const V5: Features = V5_SINGLE.and(&[HardDouble]);
const NEON: Features = FPU.and(&[Neon]);
const NEON_V4: Features = NEON.and(&[HalfConversion, Fma]);
const NEON_V8: Features = V5.and(&[Neon]);

/// Everything that `-mfpu` decides.
const UNIT: Features = NEON_V8.and(&[HardHalf]);

/// A processor's version, the most features that it can be built with, and its extensions.
fn find_processor(name: &str, driver: DriverOptions) -> Option<(ArmVersion, Features, Extensions)> {
    let extensions = ARM.find_processor(name)?;
    let version = ArmVersion::parse(find_by_name(arm32::VERSIONS, extensions.processor)?)?;
    let features = match name {
        "generic-armv7-a" | "marvell-pj4" => FPU,
        // GCC assumes the optional coprocessor of the ARM9E and ARM10E cores.
        _ if driver.is_gcc() && name.starts_with("arm") && version.variant.starts_with("TE") => FPU,
        _ => Features::from_slice(find_by_name(arm32::FEATURES, extensions.processor)?),
    };
    Some((version, features, extensions))
}

fn find_unit(name: &str) -> Option<Features> {
    find_by_name(arm32::UNITS, name).map(Features::from_slice)
}

/// The argument of `-mfloat-abi`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FloatAbi {
    /// No floating-point instructions at all.
    Soft,
    /// The unit computes, but arguments are passed in integer registers.
    SoftFp,
    Hard,
}

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let driver = reader.driver;
    let march =
        reader.read_extended("-march=", |name| ArmVersion::parse(name.strip_prefix("arm")?));
    let mcpu = reader.read_extended("-mcpu=", |name| match name {
        "generic" => Some(None),
        _ => find_processor(name, driver).map(Some),
    });
    let mfpu = reader.read("-mfpu=", |name| match name {
        "auto" => Some(None),
        _ => find_unit(name).map(Some),
    });
    // Where both are given, GCC takes its instructions from `-march` and Clang from `-mcpu`.
    let processor = mcpu.filter(|_| march.is_none() || !driver.is_gcc());
    let (version, mut features, extensions) =
        processor.and_then(|(known, _)| known).unwrap_or_else(|| {
            let version = march.map_or_else(|| default_version(driver), |(version, _)| version);
            (
                version,
                default_unit(driver, version, march.is_some()),
                get_default_extensions(version, driver),
            )
        });
    let lists = [march.map(|(_, list)| list), processor.map(|(_, list)| list)];
    for extension in lists.into_iter().flatten().flat_map(|list| list.split('+')) {
        features = apply_extension(features, extension, version, driver);
    }
    if let Some(unit) = mfpu.flatten() {
        // `-mfpu` does not undo a written `+fp16`, and under GCC does not affect half precision at
        // all.
        let is_written =
            lists.into_iter().flatten().any(|list| list.split('+').any(|e| e.starts_with("fp16")));
        let replaced = if is_written || driver.is_gcc() { UNIT - HardHalf } else { UNIT };
        features = (features - replaced) | unit;
    }
    let features = apply_constraints(features, version, driver);
    let unit_extension = mfpu.flatten().and(driver.flags.value("-mfpu="));
    let unit_extension =
        unit_extension.map(|unit| if unit.starts_with("crypto") { "crypto" } else { "nocrypto" });
    let entries =
        [unit_extension].into_iter().chain(lists).flatten().flat_map(|list| list.split('+'));
    let extensions = resolve_extensions(extensions, version, features, entries);
    // The first Thumb instruction set has no floating-point or DSP instructions.
    let is_thumb_1 =
        features.has(Thumb) && version.profile == ArmProfile::Classic && version.variant != "T2";
    let usable = if is_thumb_1 { features - UNIT - Dsp } else { features };
    let unusable_features = if driver.is_gcc() { Features::NONE } else { features - usable };
    Processor { features: usable, unusable_features, arm: Some(version), ..extensions.into() }
}

fn get_default_extensions(version: ArmVersion, driver: DriverOptions) -> Extensions {
    let name = find_version_name(arm32::VERSIONS, version);
    let mut extensions = name.map_or_else(|| ARM.with(""), |name| ARM.get_processor(name));
    if driver.is_gcc() {
        extensions.remove("aes sha2");
    }
    extensions
}

/// Applies `entries` to the extensions that have no effect on the unit.
fn resolve_extensions<'a>(
    mut extensions: Extensions,
    version: ArmVersion,
    features: Features,
    entries: impl Iterator<Item = &'a str>,
) -> Extensions {
    let is_microcontroller = matches!(version.profile, ArmProfile::Baseline | ArmProfile::Mainline);
    let divides = version.major > 7
        || version.major == 7
            && (is_microcontroller || matches!(version.variant, "VE" | "S" | "K"))
        || version.profile == ArmProfile::RealTime && features.has(Thumb);
    if divides {
        extensions.add("idiv");
    }
    for entry in entries {
        match entry {
            "crypto" if version.major > 7 => extensions.add("aes sha2"),
            "nocrypto" => extensions.remove("aes sha2"),
            _ => extensions.switch(entry.trim_start_matches("no"), !entry.starts_with("no")),
        }
    }
    if !features.has(Neon) {
        extensions.remove("aes sha2 dotprod i8mm");
    }
    extensions
}

fn parse_known_version(version: &str) -> ArmVersion {
    ArmVersion::parse(version).expect("the tables contain known versions")
}

fn default_version(driver: DriverOptions) -> ArmVersion {
    let triple = driver.triple;
    if (triple.arch_name(), triple.os()) == ("armv6", Os::FreeBsd) {
        return parse_known_version("v6kz");
    }
    let is_hard = triple.environment_name().ends_with("hf");
    ArmVersion::from_triple(triple.arch_name()).flatten().unwrap_or_else(|| match triple.os() {
        Os::None if driver.is_gcc() && !is_hard => parse_known_version("v4t"),
        os => parse_known_version(if is_hard || os == Os::Windows { "v7a" } else { "v5te" }),
    })
}

/// The unit that goes with an architecture when no processor is named.
fn default_unit(driver: DriverOptions, version: ArmVersion, is_march: bool) -> Features {
    let triple = driver.triple;
    let is_hard_linux = triple.os() == Os::Linux && triple.environment_name().ends_with("hf");
    if driver.is_gcc() && is_march {
        return if is_hard_linux { FPU } else { Features::NONE };
    }
    let has_neon = triple.arch_name().ends_with("neon")
        || triple.environment() == Environment::Android
        || !matches!(triple.os(), Os::Linux | Os::Fuchsia | Os::None);
    match (version.major, version.variant) {
        (6, "" | "K" | "KZ") => FPU,
        (7, "A") if triple.os() == Os::Windows => NEON | HalfConversion,
        (7, "A") if has_neon => NEON,
        (7, "A") => FPU,
        (7, "VE") => NEON,
        (7, "S" | "K") => NEON_V4,
        (7, "EM") => V4_SINGLE,
        (8, "R") => V5_SINGLE,
        (8, "M_MAIN") if version.minor == 0 => V5,
        (8, "M_MAIN") => V5_SINGLE | HardHalf,
        (8.., "A") => NEON_V8,
        _ => Features::NONE,
    }
}

/// Applies one `+extension`. What `+fp` brings depends on the architecture.
fn apply_extension(
    features: Features,
    name: &str,
    version: ArmVersion,
    driver: DriverOptions,
) -> Features {
    let single = match (version.major, version.profile) {
        (7, ArmProfile::Mainline) => V4_SINGLE,
        (8.., ArmProfile::Mainline) if version.minor > 0 => V5_SINGLE | HardHalf,
        (8.., _) => V5_SINGLE,
        (7, _) if version.variant == "VE" => V4_SINGLE,
        _ => HardFloat.into(),
    };
    let is_microcontroller = version.profile == ArmProfile::Mainline;
    let added = match name {
        "nofp" => return features - UNIT,
        "nofp.dp" => return features - HardDouble - Neon,
        "nosimd" => return features - Neon,
        "nofp16" => return features - HardHalf,
        "nobf16" => return features - BFloatConversion,
        "nodsp" => return features - Dsp - Mve,
        "nomve" => return features - Mve,
        "nomve.fp" => return features - MveFloat,
        // Clang knows no unit for these two architectures, so `+fp` selects none.
        "fp" if !driver.is_gcc()
            && version.major == 7
            && version.profile != ArmProfile::Application =>
        {
            return features - UNIT;
        }
        "fp" if is_microcontroller => single,
        "fp.sp" => single,
        "fp" | "fp.dp" if version.variant == "EM" => V5,
        "fp" | "fp.dp" => single | HardDouble,
        "fpv5" => V5_SINGLE,
        "simd" | "crypto" | "dotprod" => single | NEON,
        "fp16" | "fp16fml" if version.major >= 8 => single | HardHalf | neon_for_gcc(driver),
        "bf16" => NEON_V8 | BFloatConversion,
        "dsp" => Dsp.into(),
        "mve" => Features::from_slice(&[Dsp, Mve]),
        "mve.fp" => single.and(&[Dsp, Mve, MveFloat]),
        unit => find_unit(unit).unwrap_or_default(),
    };
    features | added
}

fn neon_for_gcc(driver: DriverOptions) -> Features {
    if driver.is_gcc() { NEON_V8 } else { Features::NONE }
}

/// Adds what the architecture always has, and drops what the ABI or a missing unit rules out.
fn apply_constraints(
    mut features: Features,
    version: ArmVersion,
    driver: DriverOptions,
) -> Features {
    let is_microcontroller = matches!(version.profile, ArmProfile::Baseline | ArmProfile::Mainline);
    let abi = resolve_float_abi(driver);
    if abi == FloatAbi::Soft || version.profile == ArmProfile::Baseline {
        features -= UNIT.and(&[Mve, BFloatConversion]);
    }
    if !features.has(HardHalf) || !features.has(Mve) {
        features -= MveFloat;
    }
    if version.has_bfloat() && features.has(Neon) {
        features |= BFloatConversion;
    }
    let has_dsp = match is_microcontroller {
        true => version.variant == "EM",
        false => version.major > 5 || version.variant.starts_with("TE"),
    };
    features.set(Dsp, has_dsp || features.has(Dsp));
    features.set(HardFloatAbi, abi == FloatAbi::Hard);
    features.set(HardDoubleAbi, abi == FloatAbi::Hard);
    let os = driver.triple.os();
    let is_thumb =
        driver.flags.choice(&[("-mthumb", true), ("-marm", false), ("-mno-thumb", false)]);
    let prefers_thumb = os.is_apple() && version.major == 7
        || driver.triple.arch_name().starts_with("thumb") && os != Os::Linux;
    features
        .set(Thumb, is_microcontroller || os == Os::Windows || is_thumb.unwrap_or(prefers_thumb));
    features
}

fn resolve_float_abi(driver: DriverOptions) -> FloatAbi {
    let alternatives = [
        ("-mfloat-abi=soft", FloatAbi::Soft),
        ("-msoft-float", FloatAbi::Soft),
        ("-mfloat-abi=softfp", FloatAbi::SoftFp),
        ("-mfloat-abi=hard", FloatAbi::Hard),
        ("-mhard-float", FloatAbi::Hard),
    ];
    let triple = driver.triple;
    driver.flags.choice(&alternatives).unwrap_or(match (triple.os(), triple.environment()) {
        _ if triple.environment_name().ends_with("hf") => FloatAbi::Hard,
        // Two of Rust's triples name a device, and omit its ABI.
        _ if matches!(triple.vendor_name(), "nintendo" | "vex") => FloatAbi::Hard,
        _ if is_rust_freebsd_triple(triple) => FloatAbi::Hard,
        (Os::Windows | Os::WatchOs | Os::Fuchsia, _) => FloatAbi::Hard,
        (Os::OpenBsd | Os::Haiku, _) | (_, Environment::Android) => FloatAbi::SoftFp,
        (os, _) if os.is_apple() => FloatAbi::SoftFp,
        _ => FloatAbi::Soft,
    })
}

/// Rust's two triples for FreeBSD stand for `gnueabihf`, which is all that FreeBSD runs there.
fn is_rust_freebsd_triple(triple: &Triple) -> bool {
    matches!(triple.arch_name(), "armv6" | "armv7")
        && (triple.os_name(), triple.environment_name()) == ("freebsd", "")
}
