//! How one conversion is shown.

use std::fmt::{self, Display};

use floatty::value::{Datum, Fields, NumberFormat, Round, Rounded, Value};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::FlagNames;
use crate::batch::QueryOutput;

/// An exact decimal longer than this is left to the hexadecimal form beside it.
const MAX_DECIMAL_LENGTH: usize = 80;

pub struct Converted {
    /// The query in the source format.
    pub source: Rounded<Datum>,
    pub result: Rounded<Datum>,
}

impl Converted {
    fn flags(&self) -> FlagNames {
        FlagNames(self.source.flags | self.result.flags)
    }
}

impl QueryOutput for Converted {}

impl Serialize for Converted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Converted", 3)?;
        object.serialize_field("bits", &format_args!("{}", self.result.value.bits_hex()))?;
        object.serialize_field("value", &format_args!("{}", self.result.value))?;
        object.serialize_field("flags", &self.flags())?;
        object.end()
    }
}

impl Display for Converted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (source, result) = (self.source.value, self.result.value);
        write!(f, "{} {}", result.format(), with_bits(result))?;
        let note = if self.source.flags.is_empty() { "" } else { ", rounded from the text" };
        write_row(f, "from", format_args!("{} {}{note}", source.format(), with_bits(source)))?;
        if let Some(value) = result.float() {
            write_details(f, result, value)?;
        }
        if let Some(ulps) = result.ulps_above(source) {
            write_row(f, "error", format_args!("{} ulp", format_ulps(ulps)))?;
        }
        write_row(f, "flags", self.flags())
    }
}

fn write_row(f: &mut fmt::Formatter<'_>, label: &str, text: impl Display) -> fmt::Result {
    write!(f, "\n  {label:<8}{text}")
}

fn with_bits(datum: Datum) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{datum} ({})", datum.bits_hex()))
}

fn write_details(f: &mut fmt::Formatter<'_>, result: Datum, value: Value) -> fmt::Result {
    match value.parts() {
        Some([high, low]) => {
            write_row(f, "high", describe_fields(high.into()))?;
            write_row(f, "low", describe_fields(low.into()))?;
        }
        None => write_row(f, "fields", describe_fields(result))?,
    }
    if value.is_finite() {
        let (hexadecimal, decimal) = (value.hexadecimal(), value.exact_decimal().to_string());
        match decimal.len() {
            ..=MAX_DECIMAL_LENGTH => {
                write_row(f, "exactly", format_args!("{hexadecimal} = {decimal}"))?
            }
            _ => write_row(f, "exactly", hexadecimal)?,
        }
    }
    for (label, next, round) in
        [("below", value.next_down(), Round::Down), ("above", value.next_up(), Round::Up)]
    {
        // The value of a small format is a `float`, whose neighbor rounds outward to that of the format.
        let neighbor = Datum::from(next).convert(result.format(), round).value;
        if neighbor != result
            && !value.is_nan()
            && neighbor.float().is_some_and(|neighbor| !neighbor.is_nan())
        {
            write_row(f, label, with_bits(neighbor))?;
        }
    }
    Ok(())
}

fn describe_fields(datum: Datum) -> String {
    let (Some(Fields { negative, exponent, significand, significand_bits }), Some(value)) =
        (datum.fields(), datum.float())
    else {
        return String::new();
    };
    let (exponent_bits, bias, min_exponent, is_signed) = match (datum.format(), value.format()) {
        (NumberFormat::Small(small), _) => {
            (small.exponent_bits(), small.exponent_bias(), small.min_exponent(), small.is_signed())
        }
        (_, format) => (format.exponent_bits(), format.max_exponent(), format.min_exponent(), true),
    };
    let meaning = match exponent as i32 - bias {
        _ if value.is_zero() => "zero".into(),
        _ if value.is_nan() => "NaN".into(),
        _ if value.is_infinite() => "infinite".into(),
        power if power < min_exponent => format!("subnormal, 2^{min_exponent}"),
        power => format!("2^{power}"),
    };
    let (exponent_width, width) = (exponent_bits as usize, significand_bits as usize);
    let exponent = format!("exponent {exponent:0exponent_width$b} ({meaning})");
    match is_signed {
        true => {
            format!("sign {}, {exponent}, significand {significand:0width$b}", u8::from(negative))
        }
        false => exponent,
    }
}

fn format_ulps(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        0.001..1000.0 => format!("{number:+.4}").trim_end_matches('0').trim_end_matches('.').into(),
        _ => format!("{number:+.2e}"),
    }
}
