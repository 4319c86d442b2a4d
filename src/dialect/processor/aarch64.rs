//! AArch64's processors and extensions.

use super::extensions::FeatureTable;
use super::tables::aarch64;
use super::{Processor, ProcessorFlagReader, find_by_name, find_version_name};
use crate::dialect::Feature::*;
use crate::target::{ArmVersion, Os, Triple};

/// The versions of the architecture are among the processors.
static AARCH64: FeatureTable = FeatureTable {
    extensions: aarch64::EXTENSIONS,
    processors: aarch64::PROCESSORS,
    gcc_processors: &[],
    features: &[
        ("fp", &[HardFloat, HardDouble, HalfConversion, Fma, FpArmv8]),
        ("simd", &[Neon]),
        ("fp16", &[HardHalf]),
        ("bf16", &[BFloatConversion]),
        ("sve", &[Sve]),
    ],
};

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let driver = reader.driver;
    let find_processor = |name: &str| {
        let extensions = AARCH64.find_processor(name)?;
        let version = find_by_name(aarch64::VERSIONS, extensions.processor)?;
        Some((ArmVersion::parse(version)?, extensions))
    };
    let march = reader.read_extended("-march=", |name| {
        let version = ArmVersion::parse(name.strip_prefix("arm")?)?;
        Some((version, AARCH64.find_processor(find_version_name(aarch64::VERSIONS, version)?)?))
    });
    // GCC names a big.LITTLE pair, whose cores have the same extensions.
    let mcpu = reader.read_extended("-mcpu=", |name| find_processor(name.split('.').next()?));
    let default = || {
        (
            find_processor(default_processor(driver.triple))
                .expect("the name is in the feature table"),
            "",
        )
    };
    let ((version, mut extensions), list) = march.or(mcpu).unwrap_or_else(default);
    // From Armv8.4 on, `crypto` stands for more, and so does `fp16` until Armv9.
    let is_recent = (version.major, version.minor) >= (8, 4) || version.variant == "R";
    let gains_fml = is_recent && version.major == 8 && !extensions.has("fp16");
    for entry in list.split('+') {
        match (entry, entry.strip_prefix("no")) {
            ("crypto", _) if is_recent => extensions.add("aes sha3 sm4"),
            ("crypto", _) => extensions.add("aes sha2"),
            (_, Some("simd")) => extensions.remove("simd sve"),
            (_, Some("crypto")) => extensions.remove("aes sha2 sm4"),
            (_, negated) => extensions.switch(negated.unwrap_or(entry), negated.is_none()),
        }
    }
    if gains_fml && extensions.has("fp16") && extensions.has("simd") && !list.contains("nofp16fml")
    {
        extensions.add("fp16fml");
    }
    if driver.flags.has("-mgeneral-regs-only") || driver.triple.environment_name() == "softfloat" {
        extensions.remove("fp");
    }
    Processor { arm: Some(version), ..extensions.into() }
}

fn default_processor(triple: &Triple) -> &'static str {
    let runs_on_macos = matches!(triple.environment_name(), "sim" | "simulator" | "macabi");
    match (triple.arch_name(), triple.os()) {
        ("aarch64v8r", _) => "cortex-r82",
        (_, os) if runs_on_macos || os == Os::MacOs => "apple-m1",
        ("arm64e" | "arm64_32", _) | (_, Os::VisionOs | Os::WatchOs) => "apple-a12",
        (_, os) if os.is_apple() => "apple-a7",
        _ => "generic",
    }
}
