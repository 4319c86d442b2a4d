//! Applies an [`Operator`] to encodings: in the format's own word if all operands have one
//! single-exponent format, and otherwise in 128 bits or big integers.

use core::hint::{cold_path, select_unpredictable as select};

use super::operators::{Integral, Operator};
use crate::format::Format;
use crate::value::exact::Exact;
use crate::value::finite::Finite;
use crate::value::kernel::Kernel;
use crate::value::layout::Layout;
use crate::value::packed::{Packed, is_unsupported};
use crate::value::word::Word;
use crate::value::{Class, Flags, Float, Round, Rounded, Value};

/// [`array::map`] for at most three elements. It is inlined in every optimized profile.
macro_rules! map_operands {
    ($operands:expr, |$operand:ident| $body:expr) => {{
        let mut results = [{
            let $operand = $operands[0];
            $body
        }; N];
        if N > 1 {
            results[1] = {
                let $operand = $operands[1];
                $body
            };
        }
        if N > 2 {
            results[2] = {
                let $operand = $operands[2];
                $body
            };
        }
        results
    }};
}
pub(super) use map_operands;

/// Applies `O` to numbers of one type. Only [`Operator::compute_encoded`] is inlined.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::value) fn apply<O: Operator<N>, F: Float, const N: usize>(
    operands: [F; N],
    round: Round,
) -> Rounded<F> {
    if const { matches!(F::FLOAT_FORMAT, Format::PpcFp128) } {
        return apply_general::<O, N>(operands.map(Into::into), round).map(F::from_value_bits);
    }
    let (words, format) = (map_operands!(operands, |number| number.to_word()), F::FLOAT_FORMAT);
    let (round, mut flags) = (if O::IS_EXACT { Round::Zero } else { round }, Flags::NONE);
    if let Some(result) = O::compute_encoded(words, format, round) {
        if result.is_in_normal_range(format) {
            return result.encode_normal(format, round).map(F::from_word);
        }
        if !result.significand.is_zero() {
            cold_path();
            let Finite { negative, exponent, significand } = result;
            let bits = encode_out_of_range::<F>(&mut flags, round, negative, exponent, significand);
            return flags.with(F::from_word(bits));
        }
    }
    cold_path();
    let bits = apply_to_any::<O, F, N>(&mut flags, round, words[0], words[N - 1], words[N / 2]);
    flags.with(F::from_word(bits))
}

/// Gives `result` the sign that `O` specifies, if it is zero.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sign_zero<O: Operator<N>, W: Word, const N: usize>(
    result: Finite<W>,
    operands: [Finite<W>; N],
    round: Round,
) -> Finite<W> {
    let zero_is_negative =
        O::is_zero_negative(map_operands!(operands, |number| number.negative), round);
    Finite {
        negative: select(result.significand.is_zero(), zero_is_negative, result.negative),
        ..result
    }
}

/// The fields of a [`Finite`] are separate parameters so that they are passed in registers.
#[inline(never)]
fn encode_out_of_range<F: Float>(
    flags: &mut Flags,
    round: Round,
    negative: bool,
    exponent: i32,
    significand: F::Word,
) -> F::Word {
    Finite { negative, exponent, significand }
        .encode_branchless(F::FLOAT_FORMAT, round)
        .split_flags(flags)
}

/// The array with these elements at indices 0, `N - 1` and `N / 2`. As separate parameters, the
/// first two are passed in registers.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn collect_operands<T: Copy, const N: usize>(first: T, last: T, middle: T) -> [T; N] {
    let mut operands = [middle; N];
    (operands[N - 1], operands[0]) = (last, first);
    operands
}

#[inline(never)]
fn apply_to_any<O: Operator<N>, F: Float, const N: usize>(
    flags: &mut Flags,
    round: Round,
    first: F::Word,
    last: F::Word,
    middle: F::Word,
) -> F::Word {
    let (words, format) = (collect_operands::<_, N>(first, last, middle), F::FLOAT_FORMAT);
    // Subnormal operands, and zeros that need no special case, take no further branch.
    let fields = map_operands!(words, |bits| format.stored_field(bits)
        | u32::from(is_unsupported(bits, format)) << 16);
    if fields[0].max(fields[N / 2]).max(fields[N - 1]) <= 2 * format.max_exponent() as u32 {
        let numbers = map_operands!(words, |bits| Finite::decode(bits, format));
        let classes = map_operands!(numbers, |number| Class::Finite(number));
        if !O::is_invalid(classes) & O::special_result(classes).is_none() {
            let result = sign_zero::<O, _, N>(O::compute(numbers, round), numbers, round);
            return result.encode_branchless(format, round).split_flags(flags);
        }
    }
    let quiet = Kernel { from: format, to: format, round: Round::NearestEven };
    let result = find_special_result::<O, _, N>(
        map_operands!(words, |bits| Class::<F::Word>::decode(bits, format)),
        format,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |index| quiet.convert(words[index]),
    );
    result.expect("an operand is not finite, or the operator has a special case").split_flags(flags)
}

/// Rounds to an integral value. In a magnitude, the carry out of the fraction increments the
/// exponent, so this needs no normalization.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::value) fn round_to_integral<F: Float>(number: F, round: Round) -> Rounded<F> {
    let (bits, format) = (number.to_word(), F::FLOAT_FORMAT);
    if const { matches!(F::FLOAT_FORMAT, Format::PpcFp128) } {
        return apply_general::<Integral, 1>([number.into()], round).map(F::from_value_bits);
    }
    let Packed { negative, magnitude } = Packed::decode(bits, format);
    if (magnitude > format.infinity()) | is_unsupported(bits, format) {
        cold_path();
        return number.convert(Round::NearestEven);
    }
    let (exponent, fraction_bits) =
        (format.stored_field(bits) as i32 - format.bias(), format.fraction_bits() as i32);
    let shift = (fraction_bits - exponent).clamp(0, fraction_bits) as u32;
    let mask = F::Word::mask(shift);
    let at_least_one = (magnitude + (round.increment(negative, magnitude, shift) & mask)) & !mask;
    let rounds_to_one = match round {
        Round::NearestEven => magnitude > format.power_of_two(-1),
        Round::NearestAway => exponent == -1,
        _ => round.points_outward(negative) & !magnitude.is_zero(),
    };
    let below_one = select(rounds_to_one, format.power_of_two(0), F::Word::ZERO);
    Flags::NONE.with(F::from_word(
        Packed { negative, magnitude: select(exponent < 0, below_one, at_least_one) }
            .encode(format),
    ))
}

/// Applies `O` to values of any formats. The result has the format of the first.
pub(super) fn apply_general<O: Operator<N>, const N: usize>(
    operands: [Value; N],
    round: Round,
) -> Rounded<Value> {
    let format = operands[0].format();
    let quiet = |index: usize| operands[index].convert(format, round).map(Value::bits);
    let classes = operands.map(Value::class);
    if let Some(result) = find_special_result::<O, _, N>(classes, format, quiet) {
        return result.map(|bits| Value::from_masked_bits(format, bits));
    }
    let numbers = classes.map(Class::finite_or_zero);
    let result = match numbers.iter().all(|number| number.fits_fp128()) {
        true => O::compute(numbers, round),
        false => O::compute_exact(operands.map(Exact::from_value), round).finite(),
    };
    Value::from_finite(sign_zero::<O, _, N>(result, numbers, round), format, round)
}

/// The result, if it needs no computation. `quiet` converts the NaN operand at an index into `format`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn find_special_result<O: Operator<N>, W: Word, const N: usize>(
    classes: [Class<W>; N],
    format: Format,
    quiet: impl Fn(usize) -> Rounded<W>,
) -> Option<Rounded<W>> {
    // Only `remainder` and `fmod` have a special result that can be inexact, and they have no mode.
    let round = Round::NearestEven;
    if O::is_invalid(classes) {
        return Some(
            Flags::INVALID.with(Class::Nan { negative: false }.encode(format, round).value),
        );
    }
    if let Some(nan) = propagate_nan(map_operands!(classes, |class| class.is_nan()), quiet) {
        return Some(nan);
    }
    let result = O::special_result(classes)?;
    let encoded = result.value.encode(format, round);
    Some((result.flags | encoded.flags).with(encoded.value))
}

/// The first NaN operand, with the flags that quieting each NaN operand raises.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn propagate_nan<T, const N: usize>(
    is_nan: [bool; N],
    quiet: impl Fn(usize) -> Rounded<T>,
) -> Option<Rounded<T>> {
    let (mut first, mut flags) = (None, Flags::NONE);
    for index in (0..N).rev() {
        if is_nan[index] {
            let nan = quiet(index);
            (first, flags) = (Some(nan.value), flags | nan.flags);
        }
    }
    Some(flags.with(first?))
}
