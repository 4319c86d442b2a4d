//! PowerPC's processors and their `-m` switches.

use super::extensions::FeatureTable;
use super::tables::powerpc;
use super::{FPU, Processor, ProcessorFlagReader};
use crate::dialect::Feature::*;
use crate::dialect::driver_options::DriverOptions;
use crate::target::{Arch, Os};

static POWERPC: FeatureTable = FeatureTable {
    extensions: powerpc::EXTENSIONS,
    processors: powerpc::PROCESSORS,
    gcc_processors: &[("440fp", "440", ""), ("e300c3", "603e", ""), ("power5+", "pwr5x", "")],
    features: &[
        ("altivec", &[Vector]),
        ("vsx", &[Vsx]),
        ("power9-vector", &[HardQuad, HalfConversion]),
        ("spe", &[Spe]),
    ],
};

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let DriverOptions { triple, flags, .. } = reader.driver;
    let is_gcc = reader.driver.is_gcc();
    let is_spe = triple.arch_name().ends_with("spe") || triple.environment_name().ends_with("spe");
    let default = match triple.arch() {
        _ if is_spe => "e500",
        _ if triple.os() == Os::Aix => "pwr7",
        Arch::PowerPc64 if triple.is_big_endian() => "ppc64",
        Arch::PowerPc64 => "ppc64le",
        _ => "ppc",
    };
    let named = reader.read("-mcpu=", |name| {
        let mut extensions =
            POWERPC.find_processor(if name == "generic" { default } else { name })?;
        // Clang gives AltiVec to the servers before POWER6, which do not support it.
        if is_gcc
            && name.starts_with('p')
            && !matches!(name, "pwr6" | "pwr6x" | "power6" | "power6x")
            && !extensions.has("vsx")
        {
            extensions.remove("altivec");
        }
        Some(extensions)
    });
    let mut extensions = named.unwrap_or_else(|| POWERPC.get_processor(default));
    let unit = if extensions.has("spe") { FPU } else { FPU | Fma };
    if flags.switch("-mfloat128") == Some(true) {
        extensions.add("vsx");
    }
    for (name, is_on) in flags.machine_switches() {
        extensions.switch(name, is_on);
    }
    if flags.switch("-maltivec") == Some(false) {
        extensions.remove("altivec crypto");
    }
    if !extensions.has("power9-vector") {
        extensions.remove("mma");
    }
    let mut processor = Processor::from(extensions);
    processor.features |= unit;
    processor
}
