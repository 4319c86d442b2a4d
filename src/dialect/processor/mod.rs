//! The processor: a triple's default, changed by `-march`, `-mcpu`, `-mfpu` and related ones.

mod aarch64;
mod arm;
mod extensions;
mod others;
mod powerpc;
mod riscv;
mod tables;
mod vector_units;
mod wasm;
mod x86;

use alloc::string::String;
use alloc::vec::Vec;

use self::extensions::{Extensions, contains_name};
use self::vector_units::Hvx;
use super::driver_options::DriverOptions;
use super::feature::Features;
use super::{Feature, Warning};
use crate::format::Format;
use crate::target::{Arch, ArmVersion, Target};

/// Instructions for both standard widths.
const FPU: Features = Features::from_slice(&[Feature::HardFloat, Feature::HardDouble]);

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "check"), expect(dead_code, reason = "some fields only serve macros"))]
pub(crate) struct Processor {
    pub features: Features,
    /// The features that Clang's macros announce, although the instruction set cannot use them.
    pub unusable_features: Features,
    pub extensions: Extensions,
    pub hvx: Option<Hvx>,
    /// The version of the architecture, on Arm and AArch64.
    pub arm: Option<ArmVersion>,
    /// The device that `-mmcu` names.
    pub device: Option<String>,
}

impl Processor {
    pub(super) fn new(driver: DriverOptions, warnings: &mut Vec<Warning>) -> Self {
        let mut reader = ProcessorFlagReader {
            driver,
            unread: ["-march=", "-mcpu=", "-mfpu="].into(),
            warnings,
        };
        let processor = match driver.triple.arch() {
            Arch::Arm => arm::resolve(&mut reader),
            Arch::AArch64 => aarch64::resolve(&mut reader),
            Arch::X86 | Arch::X86_64 => x86::resolve(&mut reader),
            Arch::RiscV32 | Arch::RiscV64 => riscv::resolve(&mut reader),
            Arch::Wasm32 | Arch::Wasm64 => wasm::resolve(&mut reader),
            _ => others::resolve(&mut reader),
        };
        while let Some(prefix) = reader.unread.pop() {
            reader.read(prefix, |_| None::<()>);
        }
        Self { device: driver.flags.value("-mmcu=").map(String::from), ..processor }
    }

    /// Applies the hardware formats of a custom `target`.
    pub(super) fn apply_custom_hardware(&mut self, target: &Target) {
        for format in Format::ALL {
            if let (Some(feature), Some(is_on)) =
                (Feature::for_arithmetic(format), target.hardware(format))
            {
                self.features.set(feature, is_on);
            }
        }
    }
}

impl From<Extensions> for Processor {
    fn from(extensions: Extensions) -> Self {
        Self { features: extensions.features(), extensions, ..Self::default() }
    }
}

/// Reads the flags that name a processor, and warns of the names that it does not know.
struct ProcessorFlagReader<'a> {
    driver: DriverOptions<'a>,
    /// The flags that the architecture has not read yet. Any value of one that remains is unknown.
    unread: Vec<&'a str>,
    warnings: &'a mut Vec<Warning>,
}

impl<'a> ProcessorFlagReader<'a> {
    /// Applies `parse` to the value of the last flag that starts with `prefix`.
    fn read<T>(&mut self, prefix: &'a str, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        self.unread.retain(|&unread| unread != prefix);
        let value = self.driver.flags.value(prefix)?;
        let known = parse(value);
        if known.is_none() {
            self.warnings.push(Warning::UnknownProcessor([prefix, value].concat()));
        }
        known
    }

    /// As [`read`](Self::read), for a name that `+extensions` may follow.
    fn read_extended<T>(
        &mut self,
        prefix: &'a str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<(T, &'a str)> {
        self.read(prefix, |value| {
            let (name, extensions) = value.split_once('+').unwrap_or((value, ""));
            Some((parse(name)?, extensions))
        })
    }
}

/// The value of the row whose names, which spaces separate, include `name`.
fn look_up<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|row| contains_name(row.1, name)).map(|row| row.0)
}

/// The value for `name` in a recorded table.
fn find_by_name<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|row| row.0.eq_ignore_ascii_case(name)).map(|row| row.1)
}

/// The name under which a recorded table of Arm `versions` has the architecture `version` itself.
fn find_version_name(
    versions: &[(&'static str, &str)],
    version: ArmVersion,
) -> Option<&'static str> {
    let mut names = versions.iter().map(|row| row.0).filter(|name| name.starts_with("armv"));
    names.find(|name| ArmVersion::parse(&name["arm".len()..]) == Some(version))
}
