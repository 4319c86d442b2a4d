//! RISC-V's ISA strings, profiles and processors.

use super::extensions::{Extensions, FeatureTable};
use super::tables::riscv;
use super::{Processor, ProcessorFlagReader};
use crate::dialect::Feature::*;
use crate::dialect::driver_options::DriverOptions;
use crate::target::{Arch, Environment, Os};

/// The processors whose names start with `rv` are profiles.
static RISCV: FeatureTable = FeatureTable {
    extensions: riscv::EXTENSIONS,
    processors: riscv::PROCESSORS,
    gcc_processors: &[
        ("thead-c906", "sifive-u54", ""),
        ("generic", "generic-rv64", ""),
        ("rocket", "rocket-rv64", ""),
    ],
    features: &[
        ("e", &[Embedded]),
        ("m", &[Multiply]),
        ("a", &[Atomic]),
        ("c", &[Compressed]),
        ("f", &[HardFloat, Fma]),
        ("d", &[HardDouble]),
        ("zfhmin", &[HalfConversion]),
        ("zfh", &[HardHalf]),
        ("zfbfmin", &[BFloatConversion]),
        ("zfinx", &[HardFloat, Fma, FloatInIntegerRegisters]),
        ("zdinx", &[HardDouble]),
        ("zhinxmin", &[HalfConversion]),
        ("zhinx", &[HardHalf]),
        ("v", &[Vector]),
    ],
};

/// The extensions that only name a set of others, each after those that it contains.
const SHORTHANDS: [&str; 11] =
    ["a", "b", "zkn", "zks", "zk", "zvkn", "zvknc", "zvkng", "zvks", "zvksc", "zvksg"];

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let driver = reader.driver;
    let march = reader.read("-march=", parse_march);
    let mcpu = reader.read("-mcpu=", |name| RISCV.find_processor(name));
    let mut extensions = march.or(mcpu).unwrap_or_else(|| default_extensions(driver));
    for name in SHORTHANDS {
        extensions.add_if_complete(name);
    }
    resolve_compressed(&mut extensions, driver);
    let is_fast = mcpu.is_some_and(|processor| processor.has("misaligned_fast"))
        || driver.triple.environment() == Environment::Android;
    let is_strict = driver.flags.switch("-mstrict-align").unwrap_or(!is_fast);
    extensions.set("misaligned_fast", !is_strict);
    let mut processor = Processor::from(extensions);
    let features = &mut processor.features;
    let (single, double) = match driver.flags.value("-mabi=") {
        Some(abi) => (abi.ends_with(['f', 'd']), abi.ends_with('d')),
        None if features.has(FloatInIntegerRegisters) || features.has(Embedded) => (false, false),
        None => (features.has(HardFloat), features.has(HardDouble)),
    };
    features.set(HardFloatAbi, single);
    features.set(HardDoubleAbi, double);
    processor
}

/// `c` stands for `zca`, and for the compressed loads and stores of each floating-point width.
fn resolve_compressed(extensions: &mut Extensions, driver: DriverOptions) {
    let has_single = extensions.has("f") && driver.triple.arch() == Arch::RiscV32;
    let parts = [("zca", true), ("zcf", has_single), ("zcd", extensions.has("d"))];
    let mut parts = parts.into_iter().filter(|part| part.1).map(|part| part.0);
    if extensions.has("c") {
        parts.for_each(|part| extensions.add(part));
    } else if parts.all(|part| extensions.has(part)) {
        extensions.add("c");
    }
}

fn parse_march(name: &str) -> Option<Extensions> {
    if let Some(isa) = name.strip_prefix("rv32").or_else(|| name.strip_prefix("rv64")) {
        return isa.starts_with(['i', 'e', 'g']).then(|| add_isa_string(RISCV.with(""), isa));
    }
    let (profile, more) = name.split_once('_').unwrap_or((name, ""));
    Some(add_isa_string(RISCV.find_processor(profile).filter(|_| profile.starts_with("rv"))?, more))
}

fn default_extensions(driver: DriverOptions) -> Extensions {
    let triple = driver.triple;
    let abi = driver.flags.value("-mabi=");
    let isa = match (triple.arch_name().get("riscv32".len()..).unwrap_or_default(), triple.os()) {
        ("a23", _) => return RISCV.get_processor("rva23u64"),
        (written, _) if !matches!(written, "" | "be") => written,
        _ if abi.is_some_and(|abi| abi.ends_with('e')) => "e",
        _ if triple.environment() == Environment::Android => "imacvb",
        (_, Os::Fuchsia) => return add_isa_string(RISCV.get_processor("rva22u64"), "v"),
        _ if driver.is_gcc() => "gc",
        (_, Os::None) if abi.is_none() => "imac",
        _ => "imafdc",
    };
    add_isa_string(RISCV.with(""), isa)
}

/// Reads single letters, then longer names between underscores. Any may have a version: `f2p2`.
fn add_isa_string(mut extensions: Extensions, isa: &str) -> Extensions {
    for part in isa.split('_') {
        let (letters, name) = part.split_at(part.find(['z', 's', 'x']).unwrap_or(part.len()));
        let name = remove_version(name);
        for extension in letters.split_inclusive(|_| true).chain([name]) {
            match extension {
                "g" => extensions.add("i m a d zifencei"),
                _ => extensions.switch(extension, true),
            }
        }
    }
    extensions
}

/// `name` without a trailing version such as `1` or `2p0`.
fn remove_version(name: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let without_minor = name.trim_end_matches(is_digit);
    match without_minor.strip_suffix('p') {
        Some(rest) if without_minor != name && rest.ends_with(is_digit) => {
            rest.trim_end_matches(is_digit)
        }
        _ => without_minor,
    }
}
