//! The architectures whose processors and `-m` switches matter only for their vector units.

use super::ProcessorFlagReader;
use super::extensions::{Extensions, FeatureTable};
use super::tables::{hexagon, loongarch, mips, s390x};
use crate::dialect::driver_options::DriverOptions;
use crate::target::{Arch, Os};

static HEXAGON: FeatureTable = FeatureTable {
    extensions: hexagon::EXTENSIONS,
    processors: hexagon::PROCESSORS,
    ..FeatureTable::EMPTY
};

static LOONGARCH: FeatureTable = FeatureTable {
    extensions: loongarch::EXTENSIONS,
    processors: loongarch::PROCESSORS,
    ..FeatureTable::EMPTY
};

static MIPS: FeatureTable = FeatureTable {
    extensions: mips::EXTENSIONS,
    processors: mips::PROCESSORS,
    gcc_processors: &[("m4k", "mips32", ""), ("m14k 24kc 24kf 34kc 74kc", "mips32r2", "")],
    features: &[],
};

static S390X: FeatureTable = FeatureTable {
    extensions: s390x::EXTENSIONS,
    processors: s390x::PROCESSORS,
    ..FeatureTable::EMPTY
};

/// Hexagon's vector unit.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "check"), expect(dead_code, reason = "it only serves macros"))]
pub(crate) struct Hvx {
    pub version: u8,
    pub register_size: u8,
}

/// `None` for the other architectures.
pub(super) fn resolve_extensions(reader: &mut ProcessorFlagReader) -> Option<Extensions> {
    let DriverOptions { triple, flags, .. } = reader.driver;
    let is_release_6 = triple.arch_name().contains("r6");
    let (table, default) = match (triple.arch(), triple.os()) {
        (Arch::Hexagon, _) => (&HEXAGON, "hexagonv68"),
        (Arch::LoongArch32, _) => (&LOONGARCH, "loongarch32"),
        (Arch::LoongArch64, _) => (&LOONGARCH, "la64v1.0"),
        (Arch::Mips, _) if is_release_6 => (&MIPS, "mips32r6"),
        (Arch::Mips, Os::FreeBsd) => (&MIPS, "mips2"),
        (Arch::Mips, _) => (&MIPS, "mips32r2"),
        (Arch::Mips64, _) if is_release_6 => (&MIPS, "mips64r6"),
        (Arch::Mips64, Os::FreeBsd | Os::OpenBsd) => (&MIPS, "mips3"),
        (Arch::Mips64, _) => (&MIPS, "mips64r2"),
        (Arch::S390x, Os::Zos) => (&S390X, "zEC12"),
        (Arch::S390x, _) => (&S390X, "z196"),
        _ => return None,
    };
    let find_processor =
        |name| table.find_processor(if name == "generic" { default } else { name });
    let named = ["-march=", "-mcpu="].map(|prefix| reader.read(prefix, find_processor));
    // `-mips32r6` and `-mv73` also select a processor.
    let switched = flags.values("-m").rev().find_map(|name| {
        let is_named = |processor: &str| {
            processor.strip_prefix("hexagon").or(processor.strip_prefix('m')) == Some(name)
        };
        table.find_processor(table.processors.iter().find(|row| is_named(row.0))?.0)
    });
    let selected = named.into_iter().flatten().next().or(switched);
    let mut extensions = selected.unwrap_or_else(|| table.get_processor(default));
    for (name, is_on) in flags.machine_switches() {
        match name.split_once('=') {
            Some(("hvx", _)) => extensions.switch("hvx", is_on),
            Some(("simd", "none")) => extensions.switch("lsx", false),
            Some(("simd", unit)) => {
                extensions.switch("lasx", false);
                extensions.switch(unit, true);
            }
            _ => extensions.switch(name, is_on),
        }
    }
    Some(extensions)
}

pub(super) fn resolve_hvx(driver: DriverOptions, extensions: Extensions) -> Option<Hvx> {
    let version =
        extensions.processor.strip_prefix("hexagonv").filter(|_| extensions.has("hvx"))?;
    let version = driver.flags.value("-mhvx=v").unwrap_or(version.trim_end_matches('t'));
    let version = version.parse().ok()?;
    let register_size = match driver.flags.value("-mhvx-length=") {
        Some(length) => length.trim_end_matches(['b', 'B']).parse().ok()?,
        None if version < 66 => 64,
        None => 128,
    };
    Some(Hvx { version, register_size })
}
