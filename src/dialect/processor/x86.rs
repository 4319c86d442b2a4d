//! x86 processors and their `-m` switches.

use super::extensions::{Extensions, FeatureTable};
use super::tables::x86;
use super::{FPU, Processor, ProcessorFlagReader};
use crate::dialect::Feature::*;
use crate::dialect::driver_options::DriverOptions;
use crate::target::{Arch, Environment, Os};

static X86: FeatureTable = FeatureTable {
    extensions: x86::EXTENSIONS,
    processors: x86::PROCESSORS,
    gcc_processors: &[
        ("nehemiah", "c3-2", ""),
        ("c7 esther", "c3-2", "sse3"),
        ("eden-x2", "prescott", ""),
        ("nano nano-1000 nano-2000", "x86-64", "ssse3"),
        ("eden-x4 nano-3000 nano-x2 nano-x4", "x86-64", "sse4.1"),
        ("lujiazui", "silvermont", "aes xsave bmi bmi2 lzcnt adx rdseed"),
        ("yongfeng shijidadao", "skylake", "sha"),
        ("znver6", "znver5", "avxvnniint8 avxifma avxneconvert avx512fp16"),
    ],
    features: &[
        ("mmx", &[Mmx]),
        ("sse", &[Sse]),
        ("sse2", &[Sse2]),
        ("sse3", &[Sse3]),
        ("ssse3", &[Ssse3]),
        ("sse4.1", &[Sse41]),
        ("sse4.2", &[Sse42]),
        ("avx", &[Avx]),
        ("avx2", &[Avx2]),
        ("fma", &[Fma]),
        ("f16c", &[HalfConversion]),
        ("avx512f", &[Avx512]),
        ("avx512bf16", &[BFloatConversion]),
        ("avx512fp16", &[HardHalf]),
        ("avx10.2", &[HardBFloat]),
    ],
};

/// The first implies the second unless a flag disables it; disabling the first keeps the second.
const DEFAULT_IMPLIED_FEATURES: [(&str, &str); 4] =
    [("sse", "-mmmx"), ("sse4.2", "-mpopcnt"), ("sse4.2", "-mcrc32"), ("avx", "-mxsave")];

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let driver = reader.driver;
    let named = reader.read("-march=", |name| match name {
        "native" => detect_native_extensions(),
        _ => X86.find_processor(name),
    });
    // Here `-mcpu` only tunes.
    reader.read("-mcpu=", |name| {
        (matches!(name, "generic" | "native") || X86.find_processor(name).is_some()).then_some(())
    });
    let mut extensions = named.unwrap_or_else(|| X86.get_processor(default_processor(driver)));
    if named.is_none() && driver.triple.arch_name() == "x86_64h" {
        extensions.remove("rdrnd pclmul fsgsbase");
    }
    if driver.triple.arch() == Arch::X86 {
        extensions.add("sahf");
    }
    if driver.triple.environment() == Environment::Android && !driver.is_gcc() {
        // Android's ABI promises these, whatever the processor.
        extensions.add(if driver.triple.arch() == Arch::X86 { "ssse3" } else { "sse4.2 cx16" });
    }
    add_default_implied_features(&mut extensions, driver);
    for (name, is_on) in driver.flags.machine_switches() {
        apply_switch(&mut extensions, name, is_on, driver);
    }
    add_default_implied_features(&mut extensions, driver);
    let mut processor = Processor::from(extensions);
    let has_x87 = resolve_x87(driver);
    processor.features.set(X87, has_x87);
    if has_x87 || extensions.has("sse2") {
        processor.features |= FPU;
    } else if extensions.has("sse") {
        processor.features |= HardFloat;
    }
    processor
}

fn resolve_x87(driver: DriverOptions) -> bool {
    let settings = driver.flags.machine_switches().filter_map(|switch| match switch {
        ("x87" | "80387" | "hard-float", is_on) => Some(is_on),
        ("general-regs-only", true) => Some(false),
        ("soft-float", true) if driver.is_gcc() => Some(false),
        _ => None,
    });
    settings.last().unwrap_or(true)
}

fn apply_switch(extensions: &mut Extensions, name: &str, is_on: bool, driver: DriverOptions) {
    let name = match (name, is_on) {
        ("general-regs-only", true) => return extensions.remove("mmx sse"),
        ("sse4", true) => "sse4.2",
        ("sse4", false) => "sse4.1",
        _ => name.trim_end_matches("-256").trim_end_matches("-512"),
    };
    let before = *extensions;
    extensions.switch(name, is_on);
    // GCC's switches imply less than Clang's.
    let unimplied: &[_] = match name {
        _ if !driver.is_gcc() => &[],
        "vaes" => &["aes", "avx2"],
        _ if name.starts_with("avx") => &["fma", "f16c"],
        _ => &[],
    };
    for absent in unimplied.iter().filter(|name| !before.has(name)) {
        extensions.set(absent, false);
    }
}

fn add_default_implied_features(extensions: &mut Extensions, driver: DriverOptions) {
    for (feature, flag) in DEFAULT_IMPLIED_FEATURES {
        if extensions.has(feature) && driver.flags.switch(flag) != Some(false) {
            extensions.set(&flag[2..], true);
        }
    }
}

fn default_processor(driver: DriverOptions) -> &'static str {
    let triple = driver.triple;
    let is_64_bit = triple.arch() == Arch::X86_64;
    match triple.os() {
        _ if triple.arch_name() == "x86_64h" => "haswell",
        Os::MacOs if is_64_bit && triple.deployment_version() >= (10, 12) => "penryn",
        os if is_64_bit && os.is_apple() => "core2",
        _ if is_64_bit => "x86-64",
        _ if driver.is_gcc() || triple.environment() == Environment::Android => "i686",
        Os::MacOs | Os::FreeBsd => "i686",
        Os::OpenBsd | Os::Haiku => "i586",
        Os::NetBsd => "i486",
        os if os.is_apple() => "yonah",
        _ => "pentium4",
    }
}

/// What `-march=native` finds on this machine.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
fn detect_native_extensions() -> Option<Extensions> {
    let mut extensions = X86.with("sse2 fxsr");
    macro_rules! detect {
        ($($name:tt $(as $ours:tt)?),*) => {$(
            if std::is_x86_feature_detected!($name) {
                extensions.add([$($ours,)? $name][0]);
            }
        )*};
    }
    detect! {
        "sse3", "ssse3", "sse4.1", "sse4.2", "sse4a", "avx", "avx2", "fma", "f16c", "aes", "sha",
        "pclmulqdq" as "pclmul", "gfni", "vaes", "vpclmulqdq", "avxvnni", "avx512f", "avx512cd",
        "avx512bw", "avx512dq", "avx512vl", "avx512ifma", "avx512vnni", "avx512vpopcntdq",
        "avx512vbmi", "avx512vbmi2", "avx512bitalg", "avx512bf16", "avx512fp16", "bmi1" as "bmi",
        "bmi2", "lzcnt", "movbe", "adx", "rdrand" as "rdrnd", "rdseed", "cmpxchg16b" as "cx16"
    }
    Some(extensions)
}

#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
fn detect_native_extensions() -> Option<Extensions> {
    None
}
