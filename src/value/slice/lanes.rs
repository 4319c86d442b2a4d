//! The kernel in loops that the compiler turns into vector instructions.

use core::hint::select_unpredictable as select;

use crate::format::Format;
use crate::value::kernel::Kernel;
use crate::value::packed::Packed;
use crate::value::word::Word;
use crate::value::{Flags, Number, NumberFormat, Round};

/// The elements that are tried together as all ordinary.
const BLOCK: usize = 256;

/// After a block that was not, the elements converted before the next try.
const RETRY_INTERVAL: usize = 8 * BLOCK;

/// Whether `format` fits a vector lane.
pub const fn supports(format: NumberFormat) -> bool {
    matches!(format, NumberFormat::Float(format) if Format::Double.contains(format))
}

/// Converts between types of [supported](supports) formats.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn convert<S: Number, T: Number, const FLAGGED: bool>(
    source: &[S],
    target: &mut [T],
    round: Round,
) -> Flags {
    let (NumberFormat::Float(from), NumberFormat::Float(to)) = (S::FORMAT, T::FORMAT) else {
        unreachable!("only floating-point formats fit a lane");
    };
    // The usual mode gets loops in which it is a constant.
    let flags = match round {
        Round::NearestEven => {
            convert_blocks(Kernel { from, to, round: Round::NearestEven }, source, target)
        }
        _ => convert_blocks(Kernel { from, to, round }, source, target),
    };
    flags.when(FLAGGED)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_blocks<S: Number, T: Number>(kernel: Kernel, source: &[S], target: &mut [T]) -> Flags {
    let (mut flags, mut start) = (Flags::NONE, 0);
    while start < source.len() {
        let mut end = source.len().min(start + BLOCK);
        flags |= match try_convert_normal(kernel, &source[start..end], &mut target[start..end]) {
            Some(flags) => flags,
            None => {
                end = source.len().min(start + RETRY_INTERVAL);
                convert_branchless(kernel, &source[start..end], &mut target[start..end])
            }
        };
        start = end;
    }
    flags
}

/// Converts as if each element were ordinary or zero, and gives the flags if that was so.
#[cfg_attr(not(debug_assertions), inline(always))]
fn try_convert_normal<S: Number, T: Number>(
    kernel: Kernel,
    source: &[S],
    target: &mut [T],
) -> Option<Flags> {
    // No ordinary value is invalid, so that flag is free to mark the others.
    let mut flags = Flags::NONE;
    for index in 0..source.len().min(target.len()) {
        let (number, result) = (source[index], &mut target[index]);
        let packed = Packed::decode(number.to_word(), kernel.from);
        let is_zero = packed.magnitude.is_zero();
        let mut rounded = kernel.convert_normal::<S::Word, T::Word>(packed);
        rounded.value.magnitude = select(is_zero, T::Word::ZERO, rounded.value.magnitude);
        *result = T::from_word(rounded.value.encode(kernel.to));
        flags |= rounded.flags
            | Flags::INVALID.when(!kernel.is_normal_in_both(number.to_word()) & !is_zero);
    }
    (!flags.contains(Flags::INVALID)).then_some(flags)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_branchless<S: Number, T: Number>(
    kernel: Kernel,
    source: &[S],
    target: &mut [T],
) -> Flags {
    let mut flags = Flags::NONE;
    for index in 0..source.len().min(target.len()) {
        let (number, result) = (source[index], &mut target[index]);
        let rounded = kernel
            .convert_branchless::<S::Word, T::Word>(Packed::decode(number.to_word(), kernel.from));
        *result = T::from_word(rounded.value.encode(kernel.to));
        flags |= rounded.flags;
    }
    flags
}
