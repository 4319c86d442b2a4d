//! Reading and printing, against the reference and the standard library.

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Flags, ParseError, Round, Rounded, Value};
use num_bigint::BigUint;

use crate::reference::{self, Fraction, Real};
use crate::samples;

fn parse_all(text: &str, format: Format) -> [Rounded<Value>; 5] {
    Round::ALL.map(|round| Value::parse(text, format, round).unwrap())
}

fn check_decimal(text: &str, format: Format) {
    assert_eq!(
        parse_all(text, format),
        Real::Finite(Fraction::decimal(text)).round(format),
        "{text}"
    );
}

/// The digits of a decimal without the zeros around them, and the exponent of the last.
fn digits(text: &str) -> (String, i64) {
    let (digits, exponent) =
        text.trim_start_matches('-').split_once('e').unwrap_or((text.trim_start_matches('-'), "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let all = format!("{whole}{fraction}");
    let zeros = all.len() - all.trim_end_matches('0').len();
    (
        all.trim_matches('0').into(),
        exponent.parse::<i64>().unwrap() + zeros as i64 - fraction.len() as i64,
    )
}

fn finite_samples(format: Format, count: usize) -> impl Iterator<Item = Value> {
    // Decimals at the ends of a 15-bit exponent's range run to thousands of digits.
    let count = if format.exponent_bits() == 15 { count / 4 } else { count };
    samples::values(format, count).into_iter().filter(|value| value.is_finite() && !value.is_zero())
}

#[test]
fn decimals_of_any_size_round_once() {
    let mut rng = Rng::with_seed(6);
    for format in Format::ALL {
        for _ in 0..samples::scaled(400) {
            let length = rng.choice([3, 20, 45]).unwrap();
            let mut text: String = (0..rng.usize(1..length)).map(|_| rng.digit(10)).collect();
            text.insert(rng.usize(..=text.len()), '.');
            let reach =
                rng.choice([2, 30, 30, 45 - format.min_subnormal_exponent() * 3 / 10]).unwrap();
            check_decimal(&format!("{text}e{}", rng.i32(-reach..=reach)), format);
        }
    }
}

#[test]
fn decimals_at_and_around_values_and_midpoints_round_once() {
    let mut rng = Rng::with_seed(7);
    for value in Format::ALL.into_iter().flat_map(|format| finite_samples(format, 80)) {
        // A value, a midpoint, or the quarter at which tininess is decided.
        let Fraction { numerator, exponent, .. } = reference::finite(value).unwrap();
        let (quarters, exponent) = (numerator * 4u8 + rng.u8(..4), exponent - 2);
        let whole =
            (quarters << exponent.max(0)) * BigUint::from(5u8).pow((-exponent).max(0) as u32);
        let (places, more) = (exponent.min(0), rng.u32(1..60));
        let longer = &whole * BigUint::from(10u8).pow(more);
        check_decimal(&format!("{whole}e{places}"), value.format());
        for near in [&longer + 1u8, &longer - 1u8] {
            check_decimal(&format!("-{near}e{}", places - i64::from(more)), value.format());
        }
    }
}

#[test]
fn hexadecimals_round_once() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..samples::scaled(2000) {
        let format = rng.choice(Format::ALL).unwrap();
        let integer =
            (BigUint::from(samples::significand(&mut rng, 128)) << rng.u8(..40)) + rng.u8(..2);
        let mut text = format!("{:01$x}", integer, rng.usize(..50));
        let places = rng.usize(..=text.len());
        text.insert(text.len() - places, '.');
        let exponent =
            i64::from(rng.i32(format.min_subnormal_exponent() - 170..format.max_exponent()));
        let text = format!("0x{text}p{}", exponent + 4 * places as i64);
        assert_eq!(
            parse_all(&text, format),
            Real::Finite(Fraction::binary(false, integer, exponent)).round(format),
            "{text}"
        );
    }
}

#[test]
fn grammar_is_that_of_strtod() {
    let double = |text| {
        Value::parse(text, Format::Double, Round::NearestEven)
            .map(|parsed| parsed.value.bits() as u64)
    };
    let accepted = [
        (".5", 0.5),
        ("1.", 1.0),
        ("+1E+2", 100.0),
        (" \t-0", -0.0),
        ("0x1.8", 1.5),
        ("0X.8P1", 1.0),
        ("0x1e", 30.0),
        ("+inf", f64::INFINITY),
        ("-InFiNiTy", f64::NEG_INFINITY),
        ("1e99999999999999999999999", f64::INFINITY),
        ("0e99999999999999999999999", 0.0),
        ("-0x1p-99999999999999999999999", -0.0),
    ];
    for (text, expected) in accepted {
        assert_eq!(double(text), Ok(expected.to_bits()), "{text}");
    }
    for (text, bits) in [
        ("NAN", 0x7ff8 << 48),
        ("-nan()", 0xfff8 << 48),
        ("nan(0x1f)", 0x7ff8 << 48 | 31),
        ("nan(a_b)", 0x7ff8 << 48),
    ] {
        assert_eq!(double(text), Ok(bits), "{text}");
    }
    for text in ["", "-", ".", "e5", "0x", "0x.p1", "--1", "snan", "é"] {
        assert_eq!(double(text), Err(ParseError::NoDigits), "{text}");
    }
    for text in ["1e", "1e+", "0x1p"] {
        assert_eq!(double(text), Err(ParseError::NoExponent), "{text}");
    }
    for text in ["nan123", "nan(1", "infinit", "1.0f", "1.0.", "1.0 ", "100é"] {
        assert_eq!(double(text), Err(ParseError::LeftOver { offset: 3 }), "{text}");
    }
}

/// The text reads back; no shorter one does; and none as short is nearer.
fn check_shortest(value: Value) {
    let text = value.to_string();
    let read = |text: &str| Real::Finite(Fraction::decimal(text)).round(value.format())[0].value;
    assert_eq!(read(&text), value, "{text}");
    let (digits, exponent) = digits(&text);
    let integer: BigUint = digits.parse().unwrap();
    let shorter = [&integer / 10u8, &integer / 10u8 + 1u8]
        .map(|integer| format!("{integer}e{}", exponent + 1));
    assert!(digits.len() == 1 || shorter.iter().all(|text| read(text) != value), "{value:?}");
    let distance = |text: &str| Fraction {
        negative: false,
        ..Fraction::decimal(text).minus(&reference::finite(value).unwrap())
    };
    for rival in [&integer - 1u8, &integer + 1u8].map(|integer| format!("{integer}e{exponent}")) {
        assert!(
            distance(&rival).compare(&distance(&text)).is_ge() || read(&rival) != value,
            "{value:?}"
        );
    }
}

#[test]
fn every_16_bit_value_prints_shortest() {
    let all = samples::all(Format::Half).chain(samples::all(Format::BFloat));
    all.filter(|value| value.is_finite() && !value.is_zero() && !value.is_negative())
        .for_each(check_shortest);
}

#[test]
fn wider_values_print_shortest() {
    let all = Format::ALL.into_iter().flat_map(|format| finite_samples(format, 400));
    all.map(|value| value.abs().canonical().value)
        .filter(|value| value.is_finite())
        .for_each(check_shortest);
}

#[test]
fn doubles_print_as_few_digits_as_standard_library() {
    for value in finite_samples(Format::Double, 3000) {
        let (ours, host) = (value.to_string(), f64::from_bits(value.bits() as u64));
        assert_eq!(ours.parse(), Ok(host));
        assert_eq!(digits(&ours).0.len(), digits(&format!("{host:e}")).0.len(), "{value:?}");
    }
}

#[test]
fn exact_forms_are_exact() {
    for value in Format::ALL.into_iter().flat_map(|format| finite_samples(format, 100)) {
        let decimal = Fraction::decimal(&value.exact_decimal().to_string());
        assert!(decimal.compare(&reference::finite(value).unwrap()).is_eq(), "{value:?}");
        assert_eq!(
            parse_all(&value.hexadecimal().to_string(), value.format()),
            Real::from_value(value).round(value.format())
        );
    }
}

#[test]
fn text_is_laid_out_as_specified() {
    for text in [
        "0",
        "-0",
        "1.5",
        "100000000000000000000",
        "1e21",
        "0.000001",
        "-1.25e-7",
        "inf",
        "-inf",
        "nan",
    ] {
        let parsed = Value::parse(text, Format::Double, Round::NearestEven).unwrap();
        assert_eq!(parsed.value.to_string(), text);
    }
    assert_eq!(format!("{:>+6}|{:<5}|", Value::from(1.5), Value::from(-2.0)), "  +1.5|-2   |");
    assert_eq!(Value::from(-0.75).hexadecimal().to_string(), "-0x1.8p-1");
    let long = format!("0x0.{}1p4000004", "0".repeat(1_000_000));
    assert_eq!(
        parse_all(&long, Format::Double),
        [Rounded { value: 1.0.into(), flags: Flags::NONE }; 5]
    );
}

#[test]
fn format_options_match_host_doubles() {
    let finite = samples::values(Format::Double, 400).into_iter().filter(|value| value.is_finite());
    let ties = [0.5, 1.5, 2.5, 0.125, 0.375, 9.5, 99.5, 9.995, 0.049].map(Value::from);
    for (index, value) in finite.chain(ties.repeat(4)).enumerate() {
        let (host, precision) = (f64::from_bits(value.bits() as u64), [0, 1, 2, 30][index % 4]);
        macro_rules! assert_same_text {
            ($($template:literal),*) => {$(
                for format in [Format::Double, Format::X86Fp80, Format::PpcFp128] {
                    let value = value.convert(format, Round::Zero).value;
                    assert_eq!(format!($template, value, precision), format!($template, host, precision), "{value:?}");
                }
            )*};
        }
        assert_same_text!("{:.1$}", "{:+012.1$}", "{:*<9.1$e}", "{:^+9.1$E}");
        assert_eq!(format!("{value:e}").parse(), Ok(host));
        assert_eq!(format!("{value:e}").len(), format!("{host:e}").len(), "{value:?}");
    }
    assert_eq!(
        format!("{:5.2}|{:<+5e}|", Value::nan(Format::Half), Value::infinity(Format::Half)),
        "  nan|+inf |"
    );
}

#[test]
fn fast_and_general_printers_agree() {
    let powers = (-9..24)
        .chain(99..101)
        .flat_map(|exponent| ["1", "-1.25", "9.99"].map(|digits| format!("{digits}e{exponent}")));
    for format in [Format::Float, Format::Double] {
        let powers = powers
            .clone()
            .map(|text| Value::parse(&text, format, Round::NearestEven).unwrap().value);
        for value in powers
            .flat_map(|power| [power.next_down(), power, power.next_up()])
            .chain(samples::values(format, 3000))
        {
            let mut text = String::new();
            value.write_shortest(&mut text).unwrap();
            // A width selects the general printer.
            assert_eq!([&text, &value.to_string()], [&format!("{value:1}"); 2]);
        }
    }
}

#[test]
fn short_decimals_round_once() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..samples::scaled(1500) {
        let format = rng.choice(&Format::ALL[..4]).copied().unwrap();
        let number = samples::value(&mut rng, format).to::<f64>(Round::Zero).value;
        let text = match rng.u8(..3) {
            0 if number.is_finite() => format!("{number:.*e}", rng.usize(..20)),
            1 => format!(
                "{}",
                f64::from(rng.i32(..) >> rng.u32(..32)) / f64::from(1 << rng.u32(..20))
            ),
            _ => format!(
                "0.{:01$}e{2}",
                rng.u64(..) >> rng.u32(..64),
                rng.usize(..25),
                rng.i32(-30..30)
            ),
        };
        let found = Round::ALL.map(|round| Value::parse(&text, format, round).unwrap());
        assert_eq!(found, Real::Finite(Fraction::decimal(&text)).round(format), "{text}");
    }
}
