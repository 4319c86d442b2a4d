//! Minimum and maximum, the exponent operations, signs, classes and the total order.

use std::cmp::Ordering;

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Flags, Round, Rounded, Value};

use crate::reference::{self, Real};
use crate::samples;

#[test]
fn classes_signs_and_total_order_match_host_doubles() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..samples::scaled(3000) {
        let [left, right, _] = samples::operands(&mut rng, Format::Double);
        let [a, b] = [left, right].map(|value| f64::from_bits(value.bits() as u64));
        assert_eq!(
            (left.classify(), left.is_normal(), left.is_subnormal()),
            (a.classify(), a.is_normal(), a.is_subnormal())
        );
        assert_eq!(left.is_signaling(), a.is_nan() && a.to_bits() >> 51 & 1 == 0);
        assert_eq!(left.copysign(right), a.copysign(b).into());
        assert_eq!(left.total_cmp(right), a.total_cmp(&b), "{left:?} {right:?}");
        if !left.is_signaling() && !right.is_signaling() {
            for format in [Format::X86Fp80, Format::Fp128, Format::PpcFp128] {
                let [left, right] =
                    [left, right].map(|value| value.convert(format, Round::Zero).value);
                assert_eq!(left.total_cmp(right), a.total_cmp(&b), "{left:?} {right:?}");
            }
        }
    }
}

#[test]
fn total_order_is_consistent_across_formats() {
    let mut values =
        Vec::from_iter(Format::ALL.into_iter().flat_map(|format| samples::values(format, 25)));
    values.sort_by(|left, right| left.total_cmp(*right));
    values.dedup();
    for (index, &left) in values.iter().enumerate() {
        for &right in &values[index + 1..] {
            assert_eq!(
                (left.total_cmp(right), right.total_cmp(left)),
                (Ordering::Less, Ordering::Greater)
            );
            assert_ne!(left.compare(right), Some(Ordering::Greater));
        }
    }
}

#[test]
fn minimum_and_maximum_follow_ieee_754() {
    const OPERATIONS: [fn(Value, Value) -> Rounded<Value>; 8] = [
        Value::minimum,
        Value::maximum,
        Value::minimum_magnitude,
        Value::maximum_magnitude,
        Value::minimum_number,
        Value::maximum_number,
        Value::minimum_magnitude_number,
        Value::maximum_magnitude_number,
    ];
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    let cases = [
        (1.0, -2.0, [-2.0, 1.0, 1.0, -2.0, -2.0, 1.0, 1.0, -2.0]),
        (0.0, -0.0, [-0.0, 0.0, -0.0, 0.0, -0.0, 0.0, -0.0, 0.0]),
        (3.0, -3.0, [-3.0, 3.0, -3.0, 3.0, -3.0, 3.0, -3.0, 3.0]),
        (infinity, 2.0, [2.0, infinity, 2.0, infinity, 2.0, infinity, 2.0, infinity]),
        (nan, -5.0, [nan, nan, nan, nan, -5.0, -5.0, -5.0, -5.0]),
        (nan, nan, [nan; 8]),
    ];
    for (format, (a, b, results)) in
        Format::ALL.into_iter().flat_map(|format| cases.map(|case| (format, case)))
    {
        let convert = |number: f64| Value::from(number).convert(format, Round::Zero).value;
        for (operation, result) in OPERATIONS.into_iter().zip(results) {
            let expected = Rounded { value: convert(result), flags: Flags::NONE };
            assert_eq!(
                [operation(convert(a), convert(b)), operation(convert(b), convert(a))],
                [expected; 2],
                "{a} {b}"
            );
            if a.is_nan() && !b.is_nan() {
                let signaling = Value::from_bits(format, Value::infinity(format).bits() | 1);
                let quiet = Value::from_bits(format, Value::nan(format).bits() | 1);
                let value = if result.is_nan() { quiet } else { convert(b) };
                assert_eq!(
                    operation(convert(b), signaling),
                    Rounded { value, flags: Flags::INVALID }
                );
            }
        }
    }
}

#[test]
fn exponent_operations_match_exact_arithmetic() {
    let mut rng = Rng::with_seed(2);
    for value in Format::ALL.into_iter().flat_map(|format| samples::values(format, 300)) {
        let format = value.format();
        let range = format.max_exponent() * 2;
        let power = [rng.i32(-3..=3), rng.i32(-range..=range)][rng.usize(..2)];
        let scale = |power: i32| {
            let mut real = Real::from_value(value);
            if let Real::Finite(number) = &mut real {
                number.exponent += i64::from(power);
            }
            real.round(format)
        };
        assert_eq!(
            Round::ALL.map(|round| value.scalbn(power, round)),
            scale(power),
            "{value:?} {power}"
        );
        for (power, equivalent) in [(i32::MIN, -40_000), (i32::MAX, 40_000)] {
            assert_eq!(
                value.scalbn(power, Round::Up),
                reference::in_mode(scale(equivalent), Round::Up)
            );
        }

        let (Rounded { value: (fraction, power), .. }, exponent) = (value.frexp(), value.ilogb());
        assert_eq!(fraction, reference::in_mode(scale(-power), Round::Zero).value, "{value:?}");
        if value.is_finite() && !value.is_zero() {
            assert!((0.5..1.0).contains(&fraction.abs().to::<f64>(Round::Zero).value), "{value:?}");
            assert_eq!((exponent.value + 1, exponent.flags), (power, Flags::NONE));
        } else {
            let expected = if value.is_infinite() { i32::MAX } else { i32::MIN };
            assert_eq!((power, exponent.value, exponent.flags), (0, expected, Flags::INVALID));
        }
    }
}
