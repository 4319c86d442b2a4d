//! The architectures on which only a few flags affect floating point.

use super::{FPU, Processor, ProcessorFlagReader, look_up, powerpc, vector_units};
use crate::dialect::Feature::*;
use crate::dialect::driver_options::DriverOptions;
use crate::dialect::feature::Features;
use crate::target::{Arch, Os};

const NONE: Features = Features::NONE;
const SINGLE: Features = Features::from_slice(&[HardFloat]);
const FUSED: Features = FPU.and(&[Fma]);

const M68K: &[(Features, &str)] = &[
    (NONE, "generic 68000 68010 m68000 m68010 cpu32"),
    (FPU.and(&[Atomic]), "68020 68030 68040 68060 m68020 m68030 m68040 m68060"),
];

const LOONGARCH_UNITS: &[(Features, &str)] = &[(NONE, "none 0"), (SINGLE, "32"), (FPU, "64")];

/// Processors whose names change nothing here, so that only other names produce a warning.
const NEUTRAL: &[(Arch, &str)] = &[
    (
        Arch::Sparc,
        "v7 v8 v9 supersparc hypersparc ultrasparc ultrasparc3 niagara niagara2 niagara3 niagara4
         leon leon2 leon3 leon4 gr712rc gr740 ut699 at697e at697f",
    ),
    (Arch::Msp430, "msp430 msp430x msp430xv2"),
    (Arch::Bpf, "v1 v2 v3 v4 probe"),
    (Arch::Xtensa, "esp32 esp32s2 esp32s3 esp8266"),
];

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let driver = reader.driver;
    let (arch, flags) = (driver.triple.arch(), driver.flags);
    let plain = |features| Processor { features, ..Processor::default() };
    let Processor { features: unit, mut extensions, .. } = match arch {
        Arch::PowerPc | Arch::PowerPc64 => powerpc::resolve(reader),
        Arch::M68k => plain(resolve_m68k(reader)),
        _ => {
            let extensions = vector_units::resolve_extensions(reader).unwrap_or_else(|| {
                for prefix in ["-march=", "-mcpu="] {
                    reader.read(prefix, |name| is_known(arch, name).then_some(()));
                }
                Default::default()
            });
            Processor { extensions, ..plain(default_unit(reader, extensions.processor)) }
        }
    };
    let alternatives = [
        ("-msoft-float", true),
        ("-mfloat-abi=soft", true),
        ("-mno-fpu", true),
        ("-mhard-float", false),
        ("-mfloat-abi=hard", false),
        ("-mfpu", false),
    ];
    let is_soft = flags.choice(&alternatives).unwrap_or_else(|| is_soft_by_default(driver));
    let mut features = match flags.choice(&[("-msingle-float", true), ("-mdouble-float", false)]) {
        _ if is_soft => NONE,
        Some(true) => unit - HardDouble,
        _ => unit,
    };
    if is_soft || !features.has(HardDouble) && !arch.is_powerpc() {
        for vector_unit in ["altivec", "lsx", "vx"] {
            extensions.switch(vector_unit, false);
        }
    }
    let (single, double) = match flags.value("-mabi=").unwrap_or(driver.triple.environment_name()) {
        "lp64s" | "ilp32s" | "gnusf" | "muslsf" => (false, false),
        "lp64f" | "ilp32f" | "gnuf32" | "muslf32" => (true, false),
        // The default ABI of LoongArch does not follow its default processor.
        _ if arch == Arch::LoongArch32 && !is_soft && unit == NONE => (true, true),
        _ => (features.has(HardFloat), features.has(HardDouble)),
    };
    features.set(HardFloatAbi, single);
    features.set(HardDoubleAbi, double);
    Processor { features, hvx: vector_units::resolve_hvx(driver, extensions), ..extensions.into() }
}

fn is_soft_by_default(driver: DriverOptions) -> bool {
    let environment = driver.triple.environment_name();
    match driver.triple.arch() {
        Arch::Csky => !environment.ends_with("hf"),
        Arch::Mips | Arch::Mips64 if !driver.is_gcc() => driver.triple.os() == Os::FreeBsd,
        _ => environment == "softfloat",
    }
}

fn is_known(arch: Arch, name: &str) -> bool {
    let is_numbered = |prefix| {
        name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    match arch {
        _ if name == "generic" => true,
        Arch::Nvptx | Arch::Nvptx64 => is_numbered("sm_"),
        Arch::AmdGcn => is_numbered("gfx"),
        Arch::Avr => name.starts_with("at") || name.starts_with("avr"),
        Arch::Sparc64 => is_known(Arch::Sparc, name),
        _ => look_up(NEUTRAL, name) == Some(arch),
    }
}

fn default_unit(reader: &mut ProcessorFlagReader, processor: &str) -> Features {
    let DriverOptions { triple, flags, .. } = reader.driver;
    match triple.arch() {
        Arch::Avr | Arch::Msp430 | Arch::Bpf | Arch::Custom => NONE,
        Arch::Hexagon => match processor.strip_prefix("hexagonv") {
            Some("5" | "55" | "60" | "62" | "65" | "66") => SINGLE | Fma,
            _ => FUSED,
        },
        // The ESP32 and the ESP32-S3 have a unit for `float`; the ESP32-S2 has none.
        Arch::Xtensa => match flags.value("-mcpu=").unwrap_or(triple.vendor_name()) {
            "esp" | "esp32" | "esp32s3" => SINGLE,
            _ => NONE,
        },
        Arch::S390x => FUSED | HardQuad,
        arch @ (Arch::LoongArch32 | Arch::LoongArch64) => {
            let default = if arch == Arch::LoongArch64 { FPU } else { NONE };
            reader.read("-mfpu=", |name| look_up(LOONGARCH_UNITS, name)).unwrap_or(default)
        }
        Arch::Nvptx | Arch::Nvptx64 | Arch::AmdGcn | Arch::Dxil => FUSED | HardHalf,
        arch if arch.is_spir() => FUSED.and(&[HardHalf, HardBFloat]),
        _ => FPU,
    }
}

fn resolve_m68k(reader: &mut ProcessorFlagReader) -> Features {
    let driver = reader.driver;
    let named = reader.read("-mcpu=", |name| look_up(M68K, name));
    let has_unit = driver.flags.has("-m68881") || driver.triple.os() == Os::Linux;
    let features = named.unwrap_or(if has_unit { FPU } else { NONE });
    // Clang calls routines even where there is a unit.
    if driver.is_gcc() { features } else { features - FPU }
}
