//! The routines that convert between integers and floating types.

use super::{Routine, names};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::promote::Op;
use crate::target::{Arch, Os};
use crate::types::Integer;

/// An integer that routines take and give.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// 32, 64 or 128.
    pub bits: u32,
    pub signed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    ToInteger,
    FromInteger,
}

use Direction::{FromInteger, ToInteger};

impl Dialect {
    pub(super) fn integer_routine(
        &self,
        format: Format,
        integer: Integer,
        direction: Direction,
    ) -> Option<Routine> {
        let word = self.word_for(integer, direction)?;
        match format {
            Format::Half | Format::BFloat => {
                self.sixteen_bit_routine(format, integer, word, direction)
            }
            Format::PpcFp128 if self.has_unit_for(format) => {
                self.double_double_routine(integer, word, direction)
            }
            _ => self.direct_routine(format, word, direction),
        }
    }

    fn direct_routine(&self, format: Format, word: Word, direction: Direction) -> Option<Routine> {
        let has_instruction =
            self.has_unit_for(format) && word.bits <= self.widest_converted_integer();
        (!has_instruction).then(|| names::integer(self, format, word, direction))
    }

    /// Most targets convert a 16-bit format by way of `float`.
    fn sixteen_bit_routine(
        &self,
        format: Format,
        integer: Integer,
        word: Word,
        direction: Direction,
    ) -> Option<Routine> {
        let is_half = format == Format::Half;
        let is_direct = match self.arch() {
            // Every half fits a register, so no routine is needed for a wider result.
            Arch::AArch64
                if is_half && direction == ToInteger && self.has_unit_for(Format::Float) =>
            {
                return None;
            }
            Arch::X86_64 if word.bits == 128 => {
                is_half && self.os() != Os::Windows || self.is_gcc() && direction == FromInteger
            }
            _ => self.has_unit_for(format),
        };
        if is_direct {
            return self.direct_routine(format, word, direction);
        }
        if direction == ToInteger {
            let word = Word { bits: word.bits.max(self.min_integer_result_bits()), ..word };
            let widening = || self.resizing_routine(format, Format::Float).filter(|_| is_half);
            return self.direct_routine(Format::Float, word, direction).or_else(widening);
        }
        // GCC avoids rounding twice: it takes a format that represents the integer exactly.
        let is_exact = |format: &Format| {
            self.has_unit_for(*format) && format.precision() >= self.width(integer)
        };
        let exact = [Format::Float, Format::Double, Format::X86Fp80].into_iter().find(is_exact);
        let middle = exact.filter(|_| self.is_gcc()).unwrap_or(Format::Float);
        self.direct_routine(middle, word, direction)
            .or_else(|| self.resizing_routine(middle, format))
    }

    /// The unsigned conversions are made from the signed ones, with a correction.
    fn double_double_routine(
        &self,
        integer: Integer,
        word: Word,
        direction: Direction,
    ) -> Option<Routine> {
        let format = Format::PpcFp128;
        match (self.width(integer), word.signed, direction) {
            (32, false, ToInteger) => self.arithmetic_routine(Op::Sub, format),
            (..=32, ..) => None,
            (.., ToInteger) => Some(names::integer(self, format, word, direction)),
            (.., FromInteger) => {
                Some(names::integer(self, format, Word { signed: true, ..word }, direction))
            }
        }
    }

    /// The integer through which `integer` is converted. There is none for a very wide `_BitInt`.
    fn word_for(&self, integer: Integer, direction: Direction) -> Option<Word> {
        use Arch::*;
        let (width, signed) = (self.width(integer), self.is_signed(integer));
        if (self.arch(), width, signed, direction) == (LoongArch64, 32, false, ToInteger) {
            return Some(Word { bits: 64, signed: true });
        }
        if width >= 32 {
            let bits = width.next_power_of_two();
            return (bits <= 128).then_some(Word { bits, signed });
        }
        // Either sign of routine would do for a narrow integer, and code generators choose.
        let is_always_signed = match self.arch() {
            _ if self.is_gcc() => false,
            X86_64 => true,
            PowerPc64 if width == 1 => true,
            Arm | LoongArch64 | Mips | Mips64 | PowerPc | PowerPc64 | Sparc | Sparc64 => {
                direction == ToInteger
            }
            _ => false,
        };
        let bits = if direction == ToInteger { self.min_integer_result_bits() } else { 32 };
        Some(Word { bits, signed: signed || is_always_signed })
    }

    /// The bits to which the code generator widens a result that it has to widen at all.
    fn min_integer_result_bits(&self) -> u32 {
        if matches!(self.arch(), Arch::RiscV64 | Arch::LoongArch64) { 64 } else { 32 }
    }

    /// The widest integer that the floating-point unit converts, in bits.
    fn widest_converted_integer(&self) -> u32 {
        use Arch::*;
        match self.arch() {
            Arm | RiscV32 | PowerPc | Mips | Sparc | LoongArch32 | M68k | Xtensa | Csky => 32,
            _ => 64,
        }
    }
}
