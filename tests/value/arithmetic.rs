//! Arithmetic and comparison, against the reference and the host's own doubles.

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{ArithmeticOp, Flags, Round, Value, paths};

use crate::reference::operations::Operation;
use crate::{reference, samples};

const OPERATIONS: [ArithmeticOp; 4] =
    [ArithmeticOp::Add, ArithmeticOp::Sub, ArithmeticOp::Mul, ArithmeticOp::Div];

/// Pairs of operands, mostly of one format, and often of nearly the same size.
fn operands(format: Format, count: usize) -> impl Iterator<Item = (Value, Value)> {
    let mut rng = Rng::with_seed(4);
    samples::values(format, count).into_iter().map(move |left| {
        let other = rng.choice(Format::ALL).unwrap();
        let right = match rng.u8(..5) {
            0 => Value::from_bits(format, left.bits() ^ rng.u128(..4)),
            1 => samples::value(&mut rng, other),
            2 => left.convert(other, Round::Up).value,
            _ => samples::value(&mut rng, format),
        };
        (left, right)
    })
}

fn check_operations(operands: [Value; 3], round: Round) {
    for operation in Operation::ALL {
        assert_eq!(
            operation.apply(operands, round),
            operation.compute_expected(operands, round),
            "{operation:?} {operands:?} {round}"
        );
    }
}

#[test]
fn results_match_exact_arithmetic() {
    let mut rng = Rng::with_seed(5);
    for format in Format::ALL {
        for _ in 0..samples::scaled(500) {
            check_operations(samples::operands(&mut rng, format), rng.choice(Round::ALL).unwrap());
        }
    }
}

#[test]
fn operands_of_mixed_formats_are_rounded_once() {
    let mut rng = Rng::with_seed(6);
    for (left, right) in Format::ALL.into_iter().flat_map(|format| operands(format, 200)) {
        let addend = -left.convert(Format::Fp128, Round::Zero).value.mul(right, Round::Zero).value;
        check_operations([left, right, addend], rng.choice(Round::ALL).unwrap());
    }
}

#[test]
fn special_operands_match_reference_in_every_combination() {
    for format in Format::ALL {
        let signaling = Value::from_bits(format, Value::infinity(format).bits() | 1);
        let magnitudes =
            [Value::zero, Value::largest, Value::infinity, Value::nan].map(|limit| limit(format));
        let values = Vec::from_iter(
            magnitudes.into_iter().flat_map(|value| [value, -value]).chain([signaling]),
        );
        for index in 0..values.len().pow(3) {
            let operands =
                [0, 1, 2].map(|digit| values[index / values.len().pow(digit) % values.len()]);
            check_operations(operands, Round::ALL[index % 5]);
        }
    }
}

#[test]
fn kernel_agrees_with_apfloat() {
    let mut rng = Rng::with_seed(7);
    for format in Format::ALL.into_iter().filter(|&format| format != Format::PpcFp128) {
        for operation in OPERATIONS.repeat(samples::scaled(300)) {
            let ([left, right, _], round) =
                (samples::operands(&mut rng, format), rng.choice(Round::ALL).unwrap());
            let expected = paths::compute_with_apfloat(operation, left, right, round);
            assert_eq!(
                left.compute(operation, right, round),
                expected,
                "{left:?} {operation:?} {right:?} {round}"
            );
        }
    }
}

#[test]
fn fused_multiply_add_avoids_double_rounding() {
    let [near_one, factor] =
        [0x3ff0_0000_0000_0001, 0x3c9f_ffff_ffff_fffe].map(f64::from_bits).map(Value::from);
    assert_eq!(near_one.mul_add(factor, near_one, Round::NearestEven).value, near_one);
}

#[test]
fn zeros_and_infinities_behave_as_hosts_in_every_format() {
    let specials = [0.0, -0.0, 2.0, -1.0, f64::INFINITY, f64::NEG_INFINITY];
    for (format, a, b) in Format::ALL
        .into_iter()
        .flat_map(|f| specials.map(|a| specials.map(|b| (f, a, b))))
        .flatten()
    {
        let into = |host: f64| Value::from(host).convert(format, Round::Zero).value;
        for (operation, host) in OPERATIONS.into_iter().zip([a + b, a - b, a * b, a / b]) {
            let expected = match host {
                _ if host.is_nan() => (Value::nan(format), Flags::INVALID),
                _ if host.is_infinite() && a.is_finite() && b.is_finite() => {
                    (into(host), Flags::DIVIDE_BY_ZERO)
                }
                _ => (into(host), Flags::NONE),
            };
            let found = into(a).compute(operation, into(b), Round::NearestEven);
            assert_eq!((found.value, found.flags), expected, "{a} {operation:?} {b}");
        }
    }
}

#[test]
fn pairwise_results_are_flagged_correctly() {
    for (left, right) in operands(Format::PpcFp128, 1500) {
        let found = left.compute_pairwise(ArithmeticOp::Add, right);
        if let [Some(a), Some(b), Some(sum)] = [left, right, found.value].map(reference::finite) {
            assert_eq!(
                found.flags.is_empty(),
                a.plus(&b).compare(&sum).is_eq(),
                "{left:?} + {right:?}"
            );
        }
        let product = left.compute_pairwise(ArithmeticOp::Mul, right).value;
        assert_eq!(product.is_nan(), left.mul(right, Round::NearestEven).value.is_nan());
    }
}

#[test]
fn comparison_is_exact_across_formats() {
    for (left, right) in Format::ALL.into_iter().flat_map(|format| operands(format, 1000)) {
        let host = |value: Value| value.to::<f64>(Round::Zero).value;
        let expected = match (reference::finite(left), reference::finite(right)) {
            (Some(a), Some(b)) => Some(a.compare(&b)),
            _ => host(left).partial_cmp(&host(right)),
        };
        assert_eq!(left.compare(right), expected, "{left:?} and {right:?}");
        assert_eq!((-right).compare(-left), expected, "{left:?} and {right:?}");
    }
}
