//! Seeded encodings that crowd where conversions go wrong: ties, near-ties and the ends of ranges.

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Round, Value};

/// `width` bits that end in a run of zeros or ones, give or take one. The run often starts where
/// some format rounds.
pub fn significand(rng: &mut Rng, width: u32) -> u128 {
    let mask = u128::MAX >> (128 - width);
    let kept = match rng.bool() {
        true => rng.choice(Format::ALL).unwrap().precision() + rng.u32(0..3) - 1,
        false => rng.u32(..=width),
    };
    let run = mask.checked_shr(kept).unwrap_or(0);
    let random = rng.u128(..);
    let start = rng.choice([0, mask, mask ^ run.wrapping_add(1), random, random]).unwrap();
    (start & !run).wrapping_add_signed(rng.i128(-1..=1)) & mask
}

/// An exponent near one, near an integer's limit, near an end of some format's range, or anywhere.
fn exponent(rng: &mut Rng, format: Format) -> i32 {
    let other = rng.choice(Format::ALL).unwrap();
    let center = match rng.u8(..9) {
        0 => 0,
        1 => 8 << rng.u8(..5),
        2 | 3 => other.max_exponent(),
        4 | 5 => other.min_exponent(),
        6 => other.min_subnormal_exponent(),
        7 => rng.i32(other.min_subnormal_exponent()..=other.min_exponent()),
        _ => rng.i32(other.min_exponent()..=other.max_exponent()),
    };
    let exponent = center + rng.i32(-2..=1);
    let range = -format.max_exponent()..=format.max_exponent() + 1;
    if range.contains(&exponent) || rng.u8(..8) == 0 {
        exponent
    } else {
        self::exponent(rng, format)
    }
}

fn with_exponent(rng: &mut Rng, format: Format, exponent: i32) -> u128 {
    let field = (exponent + format.max_exponent()).clamp(0, 2 * format.max_exponent() + 1) as u128;
    let stored = format.bits() - 1 - format.exponent_bits();
    let mut significand = significand(rng, format.precision() - 1);
    if format.stores_leading_bit() && (field != 0) != (rng.u8(..16) == 0) {
        significand |= 1 << (stored - 1);
    }
    u128::from(rng.bool()) << (format.bits() - 1) | field << stored | significand
}

/// One encoding, at times an invalid or non-canonical one.
pub fn value(rng: &mut Rng, format: Format) -> Value {
    if format != Format::PpcFp128 {
        let exponent = exponent(rng, format);
        return Value::from_bits(format, with_exponent(rng, format, exponent));
    }
    let high = exponent(rng, Format::Double);
    let low = match rng.u8(..8) {
        0 => exponent(rng, Format::Double),
        1 => high - rng.i32(-1..=2),
        2 => high - rng.i32(0..200),
        3 => rng.i32(-2..=0),
        _ => high - rng.i32(52..=56),
    };
    let [high, low] = [high, low].map(|exponent| with_exponent(rng, Format::Double, exponent));
    Value::from_bits(format, high | if rng.u8(..8) == 0 { low >> 63 << 127 } else { low << 64 })
}

/// How many times more samples to draw: `FLOATTY_SAMPLES`, or 1.
pub fn scaled(count: usize) -> usize {
    count * std::env::var("FLOATTY_SAMPLES").map_or(1, |factor| factor.parse().unwrap())
}

/// About `count` encodings, the format's own limits first.
pub fn values(format: Format, count: usize) -> Vec<Value> {
    let limits = [
        Value::zero,
        Value::smallest_subnormal,
        Value::smallest_normal,
        Value::largest,
        Value::infinity,
        Value::nan,
    ];
    let mut rng = Rng::with_seed(format as u64);
    let limits = limits.into_iter().flat_map(|limit| [limit(format), -limit(format)]);
    limits.chain((0..scaled(count)).map(|_| value(&mut rng, format))).collect()
}

/// Every encoding of a 16-bit format.
pub fn all(format: Format) -> impl Iterator<Item = Value> {
    (0..1 << 16).map(move |bits| Value::from_bits(format, bits))
}

/// Three operands that reach an operation's edge cases: cancellation, exact and nearly exact
/// quotients and roots, ties, and results at the ends of the range.
pub fn operands(rng: &mut Rng, format: Format) -> [Value; 3] {
    let round = rng.choice(Round::ALL).unwrap();
    let perturb = |rng: &mut Rng, value: Value| {
        let shift = if format == Format::PpcFp128 && rng.bool() { 64 } else { 0 };
        let value =
            Value::from_bits(format, value.bits() ^ (rng.u128(..4) * rng.u128(..2)) << shift);
        if rng.bool() { value } else { -value }
    };
    let [mut first, mut second, mut third] = [(); 3].map(|()| {
        let value = value(rng, format);
        // Most double-doubles should be ones that rounding gives.
        if format == Format::PpcFp128 && rng.bool() { value.canonical().value } else { value }
    });
    let precision = format.precision() as i32;
    let align = |rng: &mut Rng, value: Value, with: Value| {
        let exponent =
            with.ilogb().value.saturating_add(rng.i32(-2 * precision - 3..=precision + 3));
        value.scalbn(exponent.saturating_sub(value.ilogb().value), round).value
    };

    match rng.u8(..10) {
        0 => second = perturb(rng, first),
        1..=3 => second = align(rng, second, first),
        4 => first = perturb(rng, first.mul(second, round).value),
        5 => second = perturb(rng, second.div(first, round).value),
        6 => first = perturb(rng, second.mul(second, round).value),
        7 => first = align(rng, first, Value::from(2f64.powi(precision / 2))),
        _ => {}
    }
    let product = first.mul(second, round).value;
    match rng.u8(..4) {
        0 => third = perturb(rng, product),
        1 | 2 => third = align(rng, third, product),
        _ => {}
    }
    [first, second, third]
}
