//! The flags about code generation that show in predefined macros and nowhere else.

use super::driver_options::DriverOptions;
use crate::target::{Arch, Os};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "check"), expect(dead_code, reason = "it only serves macros"))]
pub(crate) struct CodeGenOptions {
    pub position: RelocationModel,
    pub openmp: bool,
    pub exceptions: bool,
    pub inlining: bool,
    pub address_sanitizer: bool,
    pub thread_sanitizer: bool,
    /// Arm's `-mcmse`: the code runs in the secure state.
    pub secure: bool,
    /// Arm's `-mno-unaligned-access`.
    pub strict_alignment: bool,
}

/// Where code may be loaded. The number is 1 for a small table of offsets, and 2 for a large one.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "check"), expect(dead_code, reason = "it only serves macros"))]
pub(crate) enum RelocationModel {
    Fixed,
    Library(u8),
    Executable(u8),
}

impl CodeGenOptions {
    pub(super) fn new(driver: DriverOptions) -> Self {
        let flags = driver.flags;
        let sanitizes = |name| {
            let lists = flags.iter().rev().filter_map(|flag| flag.split_once("sanitize="));
            let mut mentions =
                lists.filter(|(_, list)| list.split(',').any(|sanitizer| sanitizer == name));
            mentions.next().is_some_and(|(prefix, _)| prefix == "-f")
        };
        Self {
            position: resolve_relocation_model(driver),
            openmp: flags.switch("-fopenmp").unwrap_or(flags.value("-fopenmp=").is_some()),
            exceptions: flags.switch("-fexceptions") == Some(true),
            inlining: flags.switch("-finline") != Some(false),
            address_sanitizer: sanitizes("address"),
            thread_sanitizer: sanitizes("thread"),
            secure: flags.has("-mcmse"),
            strict_alignment: flags.switch("-munaligned-access") == Some(false)
                || flags.switch("-mstrict-align") == Some(true),
        }
    }
}

fn resolve_relocation_model(driver: DriverOptions) -> RelocationModel {
    use RelocationModel::*;
    let chosen = driver.flags.choice(&[
        ("-fpic", Library(1)),
        ("-fPIC", Library(2)),
        ("-fpie", Executable(1)),
        ("-fPIE", Executable(2)),
        ("-fno-pic", Fixed),
        ("-fno-PIC", Fixed),
        ("-fno-pie", Fixed),
        ("-fno-PIE", Fixed),
    ]);
    let (arch, os) = (driver.triple.arch(), driver.triple.os());
    let is_mips = matches!(arch, Arch::Mips | Arch::Mips64);
    chosen.unwrap_or(match os {
        Os::OpenBsd if matches!(arch, Arch::PowerPc64 | Arch::Sparc64) => Executable(2),
        Os::OpenBsd => Executable(1),
        Os::Linux if is_mips => Executable(1),
        Os::Linux | Os::Fuchsia | Os::IaMcu => Executable(2),
        _ if arch == Arch::Hexagon => Executable(2),
        Os::FreeBsd if is_mips => Library(1),
        Os::Windows if matches!(arch, Arch::X86 | Arch::Arm) => Fixed,
        Os::Windows | Os::Uefi | Os::Haiku | Os::Aix | Os::AmdHsa => Library(2),
        _ if os.is_apple() => Library(2),
        _ => Fixed,
    })
}
