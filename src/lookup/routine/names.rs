//! What each runtime library calls its routines.

use super::Routine;
use super::integers::{Direction, Word};
use crate::dialect::{Dialect, Feature};
use crate::format::Format;
use crate::promote::Op;
use crate::target::{Arch, Os};

/// A system of names. A routine that a target's own system omits has libgcc's name.
#[derive(Clone, Copy)]
enum Library {
    Libgcc,
    /// `__aeabi_dmul`.
    Arm,
    /// `__dtoi64`.
    ArmWindows,
    /// `__mspabi_mpyd`.
    Msp430,
    /// `__gcc_qmul`.
    DoubleDouble,
    /// `_Q_mul` or `_Qp_mul`, with that prefix.
    SparcQuad(&'static str),
}

/// The library of the operations whose widest operand is in `format`.
fn library(dialect: &Dialect, format: Format) -> Library {
    match (dialect.arch(), format) {
        (Arch::Arm, _) if dialect.has_arm_eabi() => Library::Arm,
        (Arch::Arm, _) if dialect.os() == Os::Windows => Library::ArmWindows,
        (Arch::Msp430, _) => Library::Msp430,
        (_, Format::PpcFp128) => Library::DoubleDouble,
        (Arch::Sparc, Format::Fp128) if dialect.has_feature(Feature::HardDouble) => {
            Library::SparcQuad("_Q_")
        }
        (Arch::Sparc64, Format::Fp128) if dialect.has_feature(Feature::HardDouble) => {
            Library::SparcQuad("_Qp_")
        }
        _ => Library::Libgcc,
    }
}

/// The first letter of a format's machine mode, as libgcc's names have it.
fn mode(dialect: &Dialect, format: Format) -> &'static str {
    match format {
        Format::Half => "h",
        Format::BFloat => "b",
        Format::Float => "s",
        Format::Double => "d",
        Format::X86Fp80 => "x",
        Format::Fp128 if dialect.arch().is_powerpc() => "k",
        Format::Fp128 | Format::PpcFp128 => "t",
    }
}

/// A format's letter to Arm and TI, which write `f` where others write `s`.
fn letter(format: Format) -> &'static str {
    match format {
        Format::Half => "h",
        Format::Float => "f",
        _ => "d",
    }
}

const fn mnemonic(op: Op) -> &'static str {
    match op {
        Op::Add => "add",
        Op::Sub => "sub",
        Op::Mul => "mul",
        Op::Div => "div",
        Op::Lt => "lt",
        Op::Le => "le",
        Op::Gt => "gt",
        Op::Ge => "ge",
        Op::Eq => "eq",
        _ => "ne",
    }
}

pub(super) fn arithmetic(dialect: &Dialect, op: Op, format: Format) -> Routine {
    let (mnemonic, letter) = (mnemonic(op), letter(format));
    match (library(dialect, format), op.is_comparison()) {
        (Library::Arm, false) => Routine::from_parts(["__aeabi_", letter, mnemonic]),
        (Library::Arm, true) => Routine::from_parts([
            "__aeabi_",
            letter,
            "cmp",
            if op == Op::Ne { "eq" } else { mnemonic },
        ]),
        (Library::Msp430, false) => {
            Routine::from_parts(["__mspabi_", if op == Op::Mul { "mpy" } else { mnemonic }, letter])
        }
        (Library::Msp430, true) => Routine::from_parts(["__mspabi_cmp", letter]),
        (Library::DoubleDouble, _) => Routine::from_parts(["__gcc_q", mnemonic]),
        (Library::SparcQuad(prefix), false) => Routine::from_parts([prefix, mnemonic]),
        (Library::SparcQuad(prefix), true) => Routine::from_parts([prefix, "f", mnemonic]),
        (_, false) => Routine::from_parts(["__", mnemonic, mode(dialect, format), "f3"]),
        (_, true) => Routine::from_parts(["__", mnemonic, mode(dialect, format), "f2"]),
    }
}

pub(super) fn unordered(dialect: &Dialect, format: Format) -> Routine {
    match library(dialect, format) {
        Library::Arm => Routine::from_parts(["__aeabi_", letter(format), "cmpun"]),
        Library::DoubleDouble => Routine::from_parts(["__gcc_qunord"]),
        Library::SparcQuad(prefix) => Routine::from_parts([prefix, "cmp"]),
        _ => Routine::from_parts(["__unord", mode(dialect, format), "f2"]),
    }
}

pub(super) fn complex(dialect: &Dialect, op: Op, format: Format) -> Routine {
    // On PowerPC this makes Clang pass `fp128` to the routine for double-double.
    let mode =
        if format == Format::Fp128 && !dialect.is_gcc() { "t" } else { mode(dialect, format) };
    Routine::from_parts(["__", mnemonic(op), mode, "c3"])
}

pub(super) fn resizing(dialect: &Dialect, from: Format, to: Format) -> Routine {
    use Format::*;
    let widens = from.bits() < to.bits() || to == PpcFp128;
    let (narrow, wide) = if widens { (from, to) } else { (to, from) };
    let (from_mode, to_mode) = (mode(dialect, from), mode(dialect, to));
    let quad = |prefix| match widens {
        true => Routine::from_parts([prefix, from_mode, "toq"]),
        false => Routine::from_parts([prefix, "qto", to_mode]),
    };
    match (library(dialect, wide), narrow) {
        (Library::Arm, Half)
            if dialect.has_gnu_half_routines() && (wide == Float || dialect.is_gcc()) =>
        {
            Routine::from_parts(["__gnu_", letter(from), "2", letter(to), "_ieee"])
        }
        (Library::Arm, Half | Float) => {
            Routine::from_parts(["__aeabi_", letter(from), "2", letter(to)])
        }
        (Library::Msp430, Float) => Routine::from_parts(["__mspabi_cvt", letter(from), letter(to)]),
        (Library::DoubleDouble, Float | Double) => quad("__gcc_"),
        (Library::SparcQuad(prefix), Float | Double) => quad(prefix),
        _ => Routine::from_parts([
            if widens { "__extend" } else { "__trunc" },
            from_mode,
            "f",
            to_mode,
            "f2",
        ]),
    }
}

pub(super) fn integer(
    dialect: &Dialect,
    format: Format,
    word: Word,
    direction: Direction,
) -> Routine {
    use Direction::*;
    let (letter, mode) = (letter(format), mode(dialect, format));
    // The signed and the unsigned spelling of a 32-bit integer, then of a 64-bit one.
    let pick = |names: [&'static str; 4]| {
        names[2 * usize::from(word.bits > 32) + usize::from(!word.signed)]
    };
    let library = match library(dialect, format) {
        _ if word.bits > 64 || format == Format::Half => Library::Libgcc,
        Library::DoubleDouble if word.bits > 32 => Library::Libgcc,
        library => library,
    };
    match (library, direction) {
        (Library::Arm, ToInteger) => {
            Routine::from_parts(["__aeabi_", letter, "2", pick(["i", "ui", "l", "ul"]), "z"])
        }
        (Library::Arm, FromInteger) => {
            Routine::from_parts(["__aeabi_", pick(["i", "ui", "l", "ul"]), "2", letter])
        }
        (Library::ArmWindows, ToInteger) => {
            Routine::from_parts(["__", mode, "to", pick(["i", "u", "i64", "u64"])])
        }
        (Library::ArmWindows, FromInteger) => {
            Routine::from_parts(["__", pick(["i", "u", "i64", "u64"]), "to", mode])
        }
        (Library::Msp430, ToInteger) => {
            Routine::from_parts(["__mspabi_fix", letter, pick(["li", "ul", "lli", "ull"])])
        }
        (Library::Msp430, FromInteger) => {
            Routine::from_parts(["__mspabi_flt", pick(["li", "ul", "lli", "ull"]), letter])
        }
        (Library::DoubleDouble, ToInteger) if word.signed => Routine::from_parts(["__gcc_qtou"]),
        (Library::DoubleDouble, FromInteger) => {
            Routine::from_parts(["__gcc_", pick(["i", "u", "", ""]), "toq"])
        }
        (Library::SparcQuad(prefix), _) => {
            let integer = match dialect.arch() {
                Arch::Sparc => pick(["i", "u", "ll", "ull"]),
                _ => pick(["i", "ui", "x", "ux"]),
            };
            Routine::from_parts(if direction == ToInteger {
                [prefix, "qto", integer]
            } else {
                [prefix, integer, "toq"]
            })
        }
        _ => libgcc_integer(mode, word, direction),
    }
}

fn libgcc_integer(mode: &'static str, word: Word, direction: Direction) -> Routine {
    let integer = match word.bits {
        32 => "si",
        64 => "di",
        _ => "ti",
    };
    Routine::from_parts(match direction {
        Direction::ToInteger => {
            [if word.signed { "__fix" } else { "__fixuns" }, mode, "f", integer]
        }
        Direction::FromInteger => {
            [if word.signed { "__float" } else { "__floatun" }, integer, mode, "f"]
        }
    })
}
