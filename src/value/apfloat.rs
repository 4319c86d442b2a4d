//! The general path, through APFloat: arithmetic across formats, and the conversions that the kernel
//! does not handle. Tests also compare the kernels with it.
//!
//! An operation loads its operands into a format
//! wider than any of ours, computes there with a sticky bit, and rounds once as it stores. So each
//! fault of APFloat that `spec/conversions.md` lists is either repaired in [`load`] or [`store`],
//! or never reached.

use core::marker::PhantomData;

use rustc_apfloat::ieee::{
    BFloatS, Double, DoubleS, HalfS, IeeeFloat, QuadS, Semantics, SingleS, X87DoubleExtendedS,
};
use rustc_apfloat::ppc::DoubleDouble;
use rustc_apfloat::{ExpInt, Float, FloatConvert, Round as Mode, Status, StatusAnd};

use super::packed::{indefinite, is_unsupported};
use super::{ArithmeticOp, Flags, Round, Rounded, Value, double_double};
use crate::format::Format;

/// A format with no encoding, of `PRECISION` bits.
struct Abstract<const PRECISION: usize>;

impl<const PRECISION: usize> Semantics for Abstract<PRECISION> {
    const BITS: usize = 0;
    const EXP_BITS: usize = 20;
    const PRECISION: usize = PRECISION;
}

/// Represents any operand that has a single exponent, and the range of any result.
type Wide = IeeeFloat<Abstract<119>>;

/// [`Wide`] and a sticky bit.
type Sticky = IeeeFloat<Abstract<120>>;

/// The precision of `S` without its range, by which IEEE 754 defines overflow and tininess.
struct Unbounded<S>(PhantomData<S>);

impl<S: Semantics> Semantics for Unbounded<S> {
    const BITS: usize = 0;
    const EXP_BITS: usize = 20;
    const PRECISION: usize = S::PRECISION;
}

/// What a number is rounded to before it is split into a pair.
struct PairS;

impl Semantics for PairS {
    const BITS: usize = 0;
    const EXP_BITS: usize = Format::PpcFp128.exponent_bits() as usize;
    const PRECISION: usize = Format::PpcFp128.precision() as usize;
    const MAX_EXP: ExpInt = Format::PpcFp128.max_exponent();
    const MIN_EXP: ExpInt = Format::PpcFp128.min_exponent();
}

/// Converts any value into any format.
#[cold]
pub fn convert(value: Value, to: Format, round: Round) -> Rounded<Value> {
    if let Some([high, low]) = value.parts()
        && value.is_finite()
    {
        if to == Format::PpcFp128 {
            return Flags::NONE.with(value);
        }
        if !low.is_zero() {
            let sum = compute_sticky(ArithmeticOp::Add, high, low, Round::NearestEven);
            return sum.and_then(|sum| store(sum, to, round));
        }
    }
    load(value).and_then(|wide| store(convert_exact(wide), to, round))
}

/// Computes in the left operand's format. A pair counts by its class and sign alone, so it is right
/// only where the result does not depend on more.
pub fn compute(operation: ArithmeticOp, left: Value, right: Value, round: Round) -> Rounded<Value> {
    compute_sticky(operation, left, right, round)
        .and_then(|result| store(result, left.format(), round))
}

/// What LLVM's double-double algorithms make of two pairs.
pub(super) fn compute_pairwise(operation: ArithmeticOp, left: u128, right: u128) -> u128 {
    let [left, right] = [left, right].map(DoubleDouble::from_bits);
    apply(operation, left, right, Mode::NearestTiesToEven).value.to_bits()
}

fn compute_sticky(
    operation: ArithmeticOp,
    left: Value,
    right: Value,
    round: Round,
) -> Rounded<Sticky> {
    let (left, right) = (load(left), load(right));
    let mut result = apply(operation, left.value, right.value, Mode::TowardZero);
    if result.value.is_zero() {
        // The mode gives the sign of a sum that cancels.
        result = apply(operation, left.value, right.value, map_rounding_mode(round));
    }
    let mut value: Sticky = convert_exact(result.value);
    if result.status.contains(Status::INEXACT) {
        value = value.abs().next_up().value.copy_sign(value);
    }
    let flags = Flags::INVALID.when(result.status.contains(Status::INVALID_OP))
        | Flags::DIVIDE_BY_ZERO.when(result.status.contains(Status::DIV_BY_ZERO));
    (left.flags | right.flags | flags).with(value)
}

fn apply<F: Float>(operation: ArithmeticOp, left: F, right: F, mode: Mode) -> StatusAnd<F> {
    match operation {
        ArithmeticOp::Add => left.add_r(right, mode),
        ArithmeticOp::Sub => left.sub_r(right, mode),
        ArithmeticOp::Mul => left.mul_r(right, mode),
        ArithmeticOp::Div => left.div_r(right, mode),
    }
}

/// The value, with a NaN made quiet.
fn load(value: Value) -> Rounded<Wide> {
    fn from<S: Semantics>(bits: u128) -> Rounded<Wide> {
        let value = IeeeFloat::<S>::from_bits(bits);
        Flags::INVALID.when(value.is_signaling()).with(convert_exact(value))
    }
    let bits = value.bits();
    match value.format() {
        Format::Half => from::<HalfS>(bits),
        Format::BFloat => from::<BFloatS>(bits),
        Format::Float => from::<SingleS>(bits),
        Format::Double => from::<DoubleS>(bits),
        format @ Format::X86Fp80 if is_unsupported(bits, format) => {
            Flags::INVALID.with(from::<X87DoubleExtendedS>(indefinite(format)).value)
        }
        Format::X86Fp80 => from::<X87DoubleExtendedS>(bits),
        Format::Fp128 => from::<QuadS>(bits),
        Format::PpcFp128 => match double_double::deciding_part(bits) {
            Some(part) => from::<DoubleS>(part.into()),
            None => from::<QuadS>(convert(value, Format::Fp128, Round::Zero).value.bits()),
        },
    }
}

fn store(value: Sticky, format: Format, round: Round) -> Rounded<Value> {
    fn into<S: Semantics>(value: Sticky, round: Round) -> Rounded<u128> {
        round_into::<S>(value, IeeeFloat::largest(), round).map(Float::to_bits)
    }
    let bits = match format {
        Format::Half => into::<HalfS>(value, round),
        Format::BFloat => into::<BFloatS>(value, round),
        Format::Float => into::<SingleS>(value, round),
        Format::Double => into::<DoubleS>(value, round),
        Format::X86Fp80 => into::<X87DoubleExtendedS>(value, round),
        Format::Fp128 => into::<QuadS>(value, round),
        Format::PpcFp128 => round_into(value, largest_pair(), round).map(split),
    };
    bits.map(|bits| Value::from_bits(format, bits))
}

/// Rounds, and raises the overflow and underflow that APFloat misses.
fn round_into<S: Semantics>(
    value: Sticky,
    largest: IeeeFloat<S>,
    round: Round,
) -> Rounded<IeeeFloat<S>> {
    let rounded: StatusAnd<IeeeFloat<S>> = value.convert_r(map_rounding_mode(round), &mut false);
    let inexact = rounded.status.contains(Status::INEXACT);
    if !value.is_finite_non_zero() || (S::MIN_EXP..S::MAX_EXP).contains(&value.ilogb()) {
        return Flags::INEXACT.when(inexact).with(rounded.value);
    }
    let unbounded: IeeeFloat<Unbounded<S>> =
        value.convert_r(map_rounding_mode(round), &mut false).value;
    if unbounded.abs() > convert_exact(largest) {
        let infinite = round.overflows_to_infinity(value.is_negative());
        let limit = if infinite { IeeeFloat::INFINITY } else { largest };
        return (Flags::OVERFLOW | Flags::INEXACT)
            .with(limit.copy_sign(value.convert(&mut false).value));
    }
    let tiny = unbounded.ilogb() < S::MIN_EXP;
    (Flags::INEXACT | Flags::UNDERFLOW.when(tiny)).when(inexact).with(rounded.value)
}

/// The last value that still has a finite nearest double.
fn largest_pair() -> IeeeFloat<PairS> {
    let double: IeeeFloat<PairS> = convert_exact(Double::largest());
    let half_ulp =
        IeeeFloat::from_u128(1).value.scalbn(Double::MAX_EXP - Double::PRECISION as ExpInt);
    (double + half_ulp).value.next_down().value
}

fn split(value: IeeeFloat<PairS>) -> u128 {
    let whole: Wide = convert_exact(value);
    let high: Double = whole.convert(&mut false).value;
    let low = if high.is_finite_non_zero() {
        convert_exact((whole - convert_exact(high)).value)
    } else {
        Double::ZERO
    };
    double_double::join([high, low].map(|part| part.to_bits() as u64))
}

/// Converts a value that the target is known to hold.
fn convert_exact<S: Semantics, T: Semantics>(value: IeeeFloat<S>) -> IeeeFloat<T> {
    value.convert(&mut false).value
}

fn map_rounding_mode(round: Round) -> Mode {
    match round {
        Round::NearestEven => Mode::NearestTiesToEven,
        Round::NearestAway => Mode::NearestTiesToAway,
        Round::Zero => Mode::TowardZero,
        Round::Up => Mode::TowardPositive,
        Round::Down => Mode::TowardNegative,
    }
}
