//! Neighbors, errors in ulps, and numbers whose format may be an integer's.

use floatty::format::Format;
use floatty::value::{Datum, IntegerFormat, NumberFormat, Round, Value};

use crate::conversion::{encodings, expected};
use crate::reference::{Fraction, Real};
use crate::samples;

#[test]
fn neighbors_are_those_of_standard_library() {
    for value in samples::values(Format::Double, 1000) {
        let host = f64::from_bits(value.bits() as u64);
        assert_eq!(
            [value.next_down(), value.next_up()],
            [host.next_down(), host.next_up()].map(Value::from)
        );
    }
}

#[test]
fn inexact_value_rounds_to_two_neighbors() {
    for (value, to) in samples::values(Format::Fp128, 300)
        .into_iter()
        .flat_map(|value| Format::ALL.map(|to| (value, to)))
    {
        let [down, up] = [Round::Down, Round::Up].map(|round| value.convert(to, round).value);
        if down != up {
            assert_eq!((down.next_up(), up.next_down()), (up, down), "{value:?}");
        }
        let error = Datum::from(up).ulps_above(value.into());
        assert!(
            error.is_none_or(|ulps| value.abs().compare(Value::largest(to)).unwrap().is_gt()
                || (ulps > 0.0) == (down != up) && ulps <= 1.0),
            "{value:?}"
        );
    }
}

#[test]
fn data_of_any_format_convert() {
    let formats = ["half", "x86_fp80", "ppc_fp128", "i8", "u24", "i128", "u128"]
        .map(|name| name.parse().unwrap());
    for (from, to) in formats.into_iter().flat_map(|from| formats.map(|to| (from, to))) {
        for bits in encodings(from, 50) {
            let found = Round::ALL
                .map(|round| Datum::from_bits(from, bits).convert(to, round).map(Datum::bits));
            assert_eq!(found, expected(bits, from, to), "{from} {bits:#x} to {to}");
        }
    }
}

#[test]
fn text_rounds_once_into_integer() {
    let (max, long) = (u128::MAX, "0".repeat(70));
    let texts = [
        "0",
        "-0.5",
        "2.5",
        "-128.5",
        "127.5",
        "1e3",
        "1e-2000",
        "1e2000",
        "0e2000",
        &format!("{max}"),
        &format!("{max}.5"),
        &format!("{}.5{long}1", max - 1),
        &format!("{}", i128::MIN),
        &format!("0.{long}25e71"),
    ];
    for to in [8, 128]
        .into_iter()
        .flat_map(|bits| [true, false].map(|signed| IntegerFormat::new(bits, signed)))
    {
        let parse = |text: &str| {
            Round::ALL.map(|round| {
                Datum::parse(text, NumberFormat::Integer(to), round).unwrap().map(Datum::bits)
            })
        };
        for text in texts {
            assert_eq!(
                parse(text),
                Real::Finite(Fraction::decimal(text)).to_integer(to),
                "{text} as {to}"
            );
        }
        assert_eq!(parse(&format!("{max:#x}.8")), parse(&format!("{max}.5")));
        assert_eq!(parse("-0x5p-1"), parse("-2.5"));
        assert_eq!(parse("inf"), parse("1e2000"));
    }
    assert_eq!(
        Datum::from_bits("i128".parse().unwrap(), 1 << 127).to_string(),
        i128::MIN.to_string()
    );
}
