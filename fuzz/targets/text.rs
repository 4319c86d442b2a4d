//! A decimal is read as exact fractions and Rust read it, and every way to print a value reads back.

#![no_main]

use floatty::format::Format;
use floatty::value::{Datum, NumberFormat, Round, SmallFormat, Value};
use floatty_fuzz::reference::{Fraction, Real};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, rest @ ..] = input else { return };
    let format = Format::ALL[usize::from(choice % 8) % Format::ALL.len()];
    if let Some(&bits) = rest.first_chunk() {
        assert_reads_back(Value::from_bits(format, u128::from_le_bytes(bits)).canonical().value);
    }
    let Ok(text) = str::from_utf8(rest.trim_ascii()) else { return };
    let small =
        NumberFormat::Small(SmallFormat::ALL[usize::from(choice / 8) % SmallFormat::ALL.len()]);
    let read_small =
        |text: &str| Datum::parse(text, small, Round::NearestEven).map(|parsed| parsed.value);
    if let Ok(datum) = read_small(text)
        && !datum.float().is_some_and(Value::is_nan)
    {
        assert_eq!(read_small(&datum.to_string()), Ok(datum));
    }
    let read = |format, round| Value::parse(text, format, round);
    if let Ok(double) = text.parse::<f64>()
        && !double.is_nan()
    {
        assert_eq!(read(Format::Double, Round::NearestEven).unwrap().value, Value::from(double));
        let precision = usize::from(choice / 8);
        assert_eq!(
            format!("{0:.precision$} {0:.precision$e}", Value::from(double)),
            format!("{double:.precision$} {double:.precision$e}")
        );
        if is_cheap_decimal(text) {
            let expected = Real::Finite(Fraction::decimal(text)).round(format);
            assert_eq!(Round::ALL.map(|round| read(format, round).unwrap()), expected);
        }
    }
    if let Ok(parsed) = read(format, Round::NearestEven) {
        assert_reads_back(parsed.value);
    }
});

/// Whether the reference can raise ten to the number's exponent in good time.
fn is_cheap_decimal(number: &str) -> bool {
    let exponent = number.split_once(['e', 'E']).map_or("0", |(_, exponent)| exponent);
    !number.contains(['n', 'N']) && exponent.parse::<i16>().is_ok()
}

fn assert_reads_back(value: Value) {
    let exact = [value.exact_decimal().to_string(), value.hexadecimal().to_string()];
    for text in exact.iter().chain([&value.to_string()]) {
        let read = Value::parse(text, value.format(), Round::NearestEven).unwrap();
        assert!(read.value == value || read.value.is_nan() && value.is_nan(), "{value:?}: {text}");
        assert!(read.flags.is_empty() || !exact.contains(text), "{value:?}: {text}");
    }
}
