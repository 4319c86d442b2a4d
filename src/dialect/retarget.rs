//! The flags that change the target itself.

use alloc::format;
use alloc::string::String;

use super::DialectError;
use super::command_line::CommandLine;
use crate::target::{Arch, Target, Triple};

/// The target after `--target`, `-T`, `-arch`, `-m32`, `-mbig-endian` and related ones.
pub(super) fn apply(target: Target, flags: &CommandLine) -> Result<Target, DialectError> {
    let is_shader = target.triple().is_shader();
    // Outside of HLSL, `-T` names a linker script.
    let profile = flags.value("-T=").filter(|_| is_shader || flags.value("-x=") == Some("hlsl"));
    let target = flags.value("-target=").or(profile).map_or(Ok(target), str::parse)?;
    let mut triple = target.triple().clone();
    if let Some(arch) = flags.value("-arch=").filter(|_| triple.os().is_apple()) {
        triple = triple.with_arch(arch)?;
    }
    if triple.arch() == Arch::Dxil && flags.has("-spirv") {
        triple = build_vulkan_triple(&triple, flags)?;
    }
    if let Some(arch) = resolve_arch_width(&triple, flags) {
        triple = triple.with_arch(&arch)?;
    }
    if let Some(environment) = resolve_pointer_abi(&triple, flags) {
        triple = triple.with_environment(&environment)?;
    }
    if let Some(arch) = resolve_byte_order(&triple, flags) {
        triple = triple.with_arch(&arch)?;
    }
    Ok(if triple == *target.triple() { target } else { triple.try_into()? })
}

fn build_vulkan_triple(dxil: &Triple, flags: &CommandLine) -> Result<Triple, DialectError> {
    const FLAG: &str = "-fspv-target-env=";
    let (arch, os) = match flags.value(FLAG) {
        Some("vulkan1.2") => ("spirv1.5", "vulkan1.2"),
        Some("vulkan1.3") | None => ("spirv1.6", "vulkan1.3"),
        Some(other) => {
            return Err(DialectError::unknown_value(
                FLAG,
                other,
                "expected vulkan1.2 or vulkan1.3",
            ));
        }
    };
    Ok(Triple::new(arch, "unknown", os, dxil.environment_name())?)
}

/// The sibling architecture of another width, if the flags ask for it.
fn resolve_arch_width(triple: &Triple, flags: &CommandLine) -> Option<String> {
    let arch = triple.arch();
    let mut is_wide =
        flags.choice(&[("-m16", false), ("-m32", false), ("-m64", true), ("-mx32", true)]);
    if arch.is_mips() {
        let abis =
            [("-mabi=32", false), ("-mabi=o32", false), ("-mabi=n32", true), ("-mabi=64", true)];
        is_wide = flags.choice(&abis).or(is_wide);
    } else if arch.is_riscv() {
        // The first number that is a width stands in `rv32imac` as in `rva22u64`.
        let isa = flags.value("-march=").unwrap_or_default();
        let mut numbers = isa.split(|c: char| !c.is_ascii_digit());
        is_wide = numbers.find(|&n| n == "32" || n == "64").map(|n| n == "64").or(is_wide);
    }
    let big = |suffix| if triple.is_big_endian() { suffix } else { "" };
    let little = |suffix| if triple.is_big_endian() { "" } else { suffix };
    Some(match (arch, is_wide?) {
        (Arch::X86_64, false) => "i386".into(),
        (Arch::X86, true) => "x86_64".into(),
        (Arch::AArch64, false) => format!("arm{}", big("eb")),
        (Arch::Arm, true) => format!("aarch64{}", big("_be")),
        (Arch::RiscV64, false) => "riscv32".into(),
        (Arch::RiscV32, true) => "riscv64".into(),
        (Arch::Sparc64, false) => "sparc".into(),
        (Arch::Sparc, true) => "sparc64".into(),
        (Arch::Wasm64, false) => "wasm32".into(),
        (Arch::Wasm32, true) => "wasm64".into(),
        (Arch::PowerPc64, false) => format!("powerpc{}", little("le")),
        (Arch::PowerPc, true) => format!("powerpc64{}", little("le")),
        (Arch::Mips64, false) => format!("mips{}", little("el")),
        (Arch::Mips, true) => format!("mips64{}", little("el")),
        _ => return None,
    })
}

/// The environment that says whether a 64-bit architecture has 32-bit pointers, if that changes.
fn resolve_pointer_abi(triple: &Triple, flags: &CommandLine) -> Option<String> {
    let (suffix, alternatives): (_, &[_]) = match triple.arch() {
        Arch::X86_64 | Arch::X86 => ("x32", &[("-mx32", true), ("-m64", false), ("-m32", false)]),
        Arch::Mips64 => ("abin32", &[("-mabi=n32", true), ("-mabi=64", false)]),
        Arch::AArch64 => ("_ilp32", &[("-mabi=ilp32", true), ("-mabi=lp64", false)]),
        _ => return None,
    };
    let is_narrow =
        flags.choice(alternatives).filter(|&narrow| narrow != triple.is_ilp32_variant())?;
    let library = triple.environment_name().trim_end_matches(suffix).trim_end_matches("abi64");
    Some(match (is_narrow, library) {
        (true, "") => format!("gnu{suffix}"),
        (true, _) => format!("{library}{suffix}"),
        (false, _) => library.into(),
    })
}

/// The sibling architecture of the other byte order, if the flags ask for it.
fn resolve_byte_order(triple: &Triple, flags: &CommandLine) -> Option<String> {
    let alternatives =
        [("-mbig-endian", true), ("-EB", true), ("-mlittle-endian", false), ("-EL", false)];
    let is_big = flags.choice(&alternatives).filter(|&big| big != triple.is_big_endian())?;
    let name = triple.arch_name();
    Some(match (triple.arch(), is_big) {
        (Arch::Arm, true) => format!("{name}eb"),
        (Arch::Arm, false) => name.replace("eb", ""),
        (Arch::AArch64, true) => "aarch64_be".into(),
        (Arch::AArch64, false) => "aarch64".into(),
        (Arch::Mips | Arch::Mips64, true) => name.trim_end_matches("el").into(),
        (Arch::Mips | Arch::Mips64, false) => format!("{}el", name.trim_end_matches("eb")),
        (Arch::PowerPc64, true) => "powerpc64".into(),
        (Arch::PowerPc64, false) => "powerpc64le".into(),
        _ => return None,
    })
}
