//! Slices with explicit AVX2 instructions, which no optimization setting can take away.
//!
//! Eight elements at a time are loaded as floats, exactly or with a sticky bit, and then rounded
//! into the target format. The flags follow from the extremes of the inexact elements; once `inexact`
//! is raised, a range check shows that a block raises nothing new.

mod avx512;
mod extremes;
mod instructions;
pub mod integers;
mod load;
mod range;
mod store;

use bytemuck::cast;
use fearless_simd::Simd;
use fearless_simd::x86::Avx2;

use super::{Path, has_default_environment, is_exact_in};
use crate::format::Format;
use crate::value::{Flags, Number, NumberFormat, Round, Rounding};
use extremes::Extremes;
use range::{Limits, Range};

const LANES: usize = 8;
const HALF_LANES: usize = LANES / 2;

/// The elements of one range check.
const BLOCK: usize = 16 * LANES;

/// Encodings of floats, or results of one format.
type Lanes = fearless_simd::i32x8<Avx2>;
type Mask = fearless_simd::mask32x8<Avx2>;

const MAGNITUDE_MASK: i32 = i32::MAX;
const INFINITY: i32 = f32::INFINITY.to_bits().cast_signed();
const QUIET_BIT: i32 = 1 << (f32::MANTISSA_DIGITS - 2);

pub const fn supports(from: NumberFormat, to: NumberFormat) -> bool {
    const fn is_supported(format: NumberFormat) -> bool {
        match format {
            NumberFormat::Float(format) => Format::Double.contains(format),
            NumberFormat::Small(format) => format.is_signed(),
            NumberFormat::Integer(_) => false,
        }
    }
    is_supported(from)
        && is_supported(to)
        && (is_exact_in(from, Format::Float) || is_exact_in(to, Format::Float))
}

/// Whether the conversion is from `double` to `float`, where the load does all the rounding.
const fn is_double_to_float<S: Number, T: Number>() -> bool {
    S::FORMAT.bits() == 64 && T::FORMAT.bits() == 32
}

/// Whether an instruction of the conversion reads the rounding or flushing bits of MXCSR.
#[cfg_attr(not(debug_assertions), inline(always))]
fn reads_environment<S: Number, T: Number>(round: Round) -> bool {
    match const { (S::FORMAT, T::FORMAT) } {
        (NumberFormat::Float(Format::Double), _) | (_, NumberFormat::Float(Format::Double)) => true,
        // A subnormal float that is read as zero still gives the nearest half.
        (_, NumberFormat::Float(Format::Half)) => !round.is_nearest(),
        (_, to) => matches!(to, NumberFormat::Small(_)),
    }
}

/// Converts between types of [supported](supports) formats. `None` means that the caller must: the
/// path, length, rounding or environment is not supported, or the extremes do not determine the flags.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn convert<S: Number, T: Number, const FLAGGED: bool>(
    path: Path,
    mut source: &[S],
    mut target: &mut [T],
    rounding: Rounding,
) -> Option<Flags> {
    let avx2 = path.avx2()?;
    if source.len() < HALF_LANES
        || (T::FORMAT.bits() >= 32 && rounding.saturates())
        || (is_double_to_float::<S, T>() && rounding.round == Round::NearestAway)
        || (reads_environment::<S, T>(rounding.round) && !has_default_environment())
    {
        return None;
    }
    if const { FLAGGED && !is_widening(S::FORMAT, T::FORMAT) } && source.len() >= 4 * BLOCK {
        return convert_blocks(avx2, source, target, rounding);
    }
    if const { !FLAGGED && avx512::supports(S::FORMAT, T::FORMAT) }
        && let Path::Avx512(avx512) = path
        && source.len() > 4 * LANES
        && rounding == Rounding::default()
    {
        let count = (source.len() - HALF_LANES) / (2 * LANES) * (2 * LANES);
        avx512::convert(avx512, &source[..count], &mut target[..count]);
        (source, target) = (&source[count..], &mut target[count..]);
    }
    convert_run::<S, T, FLAGGED>(avx2, source, target, rounding)
}

const fn is_widening(from: NumberFormat, to: NumberFormat) -> bool {
    matches!(to, NumberFormat::Float(to @ (Format::Float | Format::Double)) if is_exact_in(from, to))
}

/// Evaluates `$body` with AVX2. The default `$rounding` gets code in which it is a constant.
macro_rules! vectorize {
    ($avx2:ident, $rounding:ident => $body:expr) => {
        if $rounding == Rounding::default() {
            $avx2.vectorize(
                #[cfg_attr(not(debug_assertions), inline(always))]
                move || {
                    let $rounding = Rounding::default();
                    $body
                },
            )
        } else {
            $avx2.vectorize(
                #[cfg_attr(not(debug_assertions), inline(always))]
                move || $body,
            )
        }
    };
}

/// Alternates between runs whose flags are computed and blocks that pass the range check.
#[inline(never)]
fn convert_blocks<S: Number, T: Number>(
    avx2: Avx2,
    source: &[S],
    target: &mut [T],
    rounding: Rounding,
) -> Option<Flags> {
    // The first run takes the remainder, so that only whole blocks follow it.
    let (mut start, mut run_length, mut flags) = (0, BLOCK + source.len() % BLOCK, Flags::NONE);
    while start < source.len() {
        let end = source.len().min(start + run_length);
        flags |= convert_run::<S, T, true>(
            avx2,
            &source[start..end],
            &mut target[start..end],
            rounding,
        )?;
        let mut count = 0;
        if flags.contains(Flags::INEXACT) {
            let (source, target) = (&source[end..], &mut target[end..]);
            count = vectorize!(avx2, rounding => convert_while_in_range(avx2, source, target, rounding, flags));
        }
        // The backoff bounds the work that is repeated for data that keeps failing the check.
        (start, run_length) =
            (end + count, if count == 0 { run_length / BLOCK * 2 * BLOCK } else { BLOCK });
    }
    Some(flags)
}

/// Converts whole blocks until one may raise a flag outside `raised`. Returns the element count.
#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_while_in_range<S: Number, T: Number>(
    avx2: Avx2,
    source: &[S],
    target: &mut [T],
    rounding: Rounding,
    raised: Flags,
) -> usize {
    const UNROLL_COUNT: usize = 4;
    let limits = Limits::new::<T>().relax(raised);
    let (inputs, outputs) = (source.as_chunks::<BLOCK>().0, target.as_chunks_mut::<BLOCK>().0);
    for block in 0..inputs.len() {
        let mut range = Range::new(avx2);
        let inputs = inputs[block].as_chunks::<LANES>().0.as_chunks::<UNROLL_COUNT>().0;
        let outputs = outputs[block].as_chunks_mut::<LANES>().0.as_chunks_mut::<UNROLL_COUNT>().0;
        for group in 0..inputs.len() {
            for index in 0..UNROLL_COUNT {
                let lanes = inputs[group][index];
                range.include::<S, T>(avx2, lanes);
                outputs[group][index] =
                    convert_lanes::<S, T, false>(avx2, lanes, rounding, &mut Extremes::new(avx2));
            }
        }
        if !range.is_within::<S>(limits) {
            return block * BLOCK;
        }
    }
    inputs.len() * BLOCK
}

/// Converts at least [`HALF_LANES`] elements.
#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_run<S: Number, T: Number, const FLAGGED: bool>(
    avx2: Avx2,
    source: &[S],
    target: &mut [T],
    rounding: Rounding,
) -> Option<Flags> {
    vectorize!(avx2, rounding => convert_all::<S, T, FLAGGED>(avx2, source, target, rounding))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_all<S: Number, T: Number, const FLAGGED: bool>(
    avx2: Avx2,
    source: &[S],
    target: &mut [T],
    rounding: Rounding,
) -> Option<Flags> {
    let (length, mut extremes) = (source.len(), Extremes::new(avx2));
    let target = &mut target[..length];
    let (inputs, outputs) = (source.as_chunks::<LANES>().0, target.as_chunks_mut::<LANES>().0);
    for index in 0..inputs.len() {
        outputs[index] =
            convert_lanes::<S, T, FLAGGED>(avx2, inputs[index], rounding, &mut extremes);
    }
    if !length.is_multiple_of(LANES) {
        // The last elements are two half vectors, which may overlap earlier elements and each other.
        let start = length.saturating_sub(LANES);
        let halves = [*source[start..].first_chunk::<HALF_LANES>()?, *source.last_chunk()?];
        let results = convert_lanes::<S, T, FLAGGED>(avx2, cast(halves), rounding, &mut extremes);
        let [first, last]: [[T; HALF_LANES]; 2] = cast(results);
        *target[start..].first_chunk_mut()? = first;
        *target.last_chunk_mut()? = last;
    }
    if FLAGGED { extremes.compute_flags::<S, T>(source, rounding) } else { Some(Flags::NONE) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_lanes<S: Number, T: Number, const FLAGGED: bool>(
    avx2: Avx2,
    source: [S; LANES],
    rounding: Rounding,
    extremes: &mut Extremes,
) -> [T; LANES] {
    let (results, floats, inexact) = if const { is_double_to_float::<S, T>() } {
        let (floats, inexact) = load::round_doubles(avx2, cast(source), rounding.round);
        (cast(<[i32; LANES]>::from(floats)), floats, inexact)
    } else {
        let floats = load::load::<S, T, FLAGGED>(avx2, source, rounding.round);
        let (results, inexact) = store::store::<S, T>(avx2, floats, rounding);
        (results, floats, inexact)
    };
    if FLAGGED {
        extremes.include(floats, inexact);
    }
    results
}
