//! `Display`, `LowerExp` and `UpperExp`: the shortest decimal, or one of a given precision.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, LowerExp, UpperExp, Write};

use super::scale::scale_big;
use super::shortest::{find_shortest, log10_of_power_of_two};
use crate::format::Format;
use crate::value::exact::{Exact, round_quarters};
use crate::value::packed::Packed;
use crate::value::{Class, Datum, NumberFormat, Round, Value};

const ZEROS: &str = "00000000000000000000";

#[derive(Clone, Copy)]
pub(super) enum Notation {
    /// Positional from 10⁻⁶ up to 10²¹ or with a precision, and scientific otherwise.
    Automatic,
    /// Scientific, with this letter before the exponent.
    Scientific(char),
}

/// Implements the formatting traits of `$type` by converting it into `$target`.
macro_rules! forward_formatting {
    ($type:ty => $target:ty) => {
        $crate::value::text::forward_formatting!($type => $target; Display: Display, Debug: Display, LowerExp: LowerExp, UpperExp: UpperExp);
    };
    ($type:ty => $target:ty; $($trait:ident: $via:ident),*) => {$(
        impl core::fmt::$trait for $type {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::$via::fmt(&<$target>::from(*self), f)
            }
        }
    )*};
}
pub(in crate::value) use forward_formatting;

forward_formatting!(Value => Datum; LowerExp: LowerExp, UpperExp: UpperExp);

impl Display for Value {
    /// The fewest digits that read back, to nearest-even, as the same value; otherwise `inf`, `-inf`
    /// or `nan`. A double-double wider than 106 bits cannot read back, and shows every digit. With
    /// a precision, the exact value is rounded to that many decimal places, ties to even.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_none()
            && f.precision().is_none()
            && !f.sign_plus()
            && let Some(result) = self.write_with_zmij(f)
        {
            return result;
        }
        Display::fmt(&Datum::from(*self), f)
    }
}

impl Value {
    /// Writes what `Display` does without options, and avoids the cost of `write!`.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    #[inline]
    pub fn write_shortest(self, output: &mut impl Write) -> fmt::Result {
        self.write_with_zmij(output).unwrap_or_else(|| write!(output, "{}", Datum::from(self)))
    }

    /// Writes the value if it is a finite `float` or `double`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_with_zmij(self, output: &mut impl Write) -> Option<fmt::Result> {
        let (float, double) = (f32::from_bits(self.low as u32), f64::from_bits(self.low));
        let mut buffer = zmij::Buffer::new();
        // The limits are where this library's positional notation starts, zmij's starts, zmij's
        // ends, and this library's ends.
        let (text, magnitude, limits) = match self.format {
            Format::Float if float.is_finite() => (
                buffer.format_finite(float),
                f64::from(float.abs()),
                [1e-6f32, 1e-6, 1e13, 1e21].map(f64::from),
            ),
            Format::Double if double.is_finite() => {
                (buffer.format_finite(double), double.abs(), [1e-6, 1e-5, 1e16, 1e21])
            }
            _ => return None,
        };
        Some(if (limits[1]..limits[2]).contains(&magnitude) || magnitude == 0.0 {
            output.write_str(text.strip_suffix(".0").unwrap_or(text))
        } else if magnitude < limits[0] {
            output.write_str(text)
        } else if magnitude >= limits[3] {
            // zmij writes a plus sign before the two or three digits of the exponent.
            if magnitude < 1e100 {
                write_without_plus::<2>(output, text)
            } else {
                write_without_plus::<3>(output, text)
            }
        } else {
            write_as_positional(output, text)
        })
    }
}

/// Writes zmij's scientific `text` without the plus sign of its exponent.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_without_plus<const DIGIT_COUNT: usize>(
    output: &mut impl Write,
    text: &str,
) -> fmt::Result {
    let exponent_start = text.len() - DIGIT_COUNT;
    output.write_str(&text[..exponent_start - 1])?;
    output.write_str(&text[exponent_start..])
}

/// Writes zmij's scientific `text`, whose exponent is -6 or from 13 to 20, in positional notation.
fn write_as_positional(output: &mut impl Write, text: &str) -> fmt::Result {
    let sign_length = usize::from(text.starts_with('-'));
    let (signed_digit, rest) = text.split_at(sign_length + 1);
    let rest = rest.strip_prefix('.').unwrap_or(rest);
    let pieces = match *rest.as_bytes() {
        [.., b'+', tens, units] => {
            let (fraction, exponent) =
                (&rest[..rest.len() - "e+13".len()], 10 * (tens - b'0') + (units - b'0'));
            [signed_digit, fraction, &ZEROS[fraction.len()..exponent.into()]]
        }
        _ => [
            &"-0.00000"[1 - sign_length..],
            &signed_digit[sign_length..],
            &rest[..rest.len() - "e-6".len()],
        ],
    };
    pieces.into_iter().try_for_each(|piece| output.write_str(piece))
}

macro_rules! datum_formatting {
    ($($trait:ident: $notation:expr),*) => {$(
        impl $trait for Datum {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let NumberFormat::Integer(format) = self.format() else { return self.write_float(f, $notation) };
                match format.decode(self.bits()) {
                    (true, magnitude) => $trait::fmt(&magnitude.wrapping_neg().cast_signed(), f),
                    (false, magnitude) => $trait::fmt(&magnitude, f),
                }
            }
        }
    )*};
}

datum_formatting!(Display: Notation::Automatic, LowerExp: Notation::Scientific('e'), UpperExp: Notation::Scientific('E'));

impl Datum {
    fn write_float(self, f: &mut fmt::Formatter<'_>, notation: Notation) -> fmt::Result {
        let value = self.float().ok_or(fmt::Error)?;
        let number = match value.class() {
            Class::Nan { .. } => return f.pad_integral(true, "", "nan"),
            Class::Infinite { negative } => return f.pad_integral(!negative, "", "inf"),
            Class::Finite(number) => number,
        };
        let non_negative = !number.negative;
        if let Some(precision) = f.precision() {
            let exponent =
                if number.significand == 0 { 0 } else { log10_of_power_of_two(number.exponent) };
            return f.pad_integral(
                non_negative,
                "",
                &format_with_precision(value, exponent, precision, notation),
            );
        }
        let (digits, exponent) = match self.format() {
            _ if number.significand == 0 => (0, 0),
            NumberFormat::Small(format) => {
                find_shortest(format.decode(self.bits() as u32).resize(), format)
            }
            NumberFormat::Float(Format::PpcFp128) => {
                let rounded = number.round(Format::PpcFp128, Round::Zero);
                if !rounded.flags.is_empty() {
                    let ((digits, exponent), mut text) = (value.exact_digits(), String::new());
                    write_decimal(&mut text, &digits, exponent, notation)?;
                    return f.pad_integral(non_negative, "", &text);
                }
                find_shortest(rounded.value, Format::PpcFp128)
            }
            _ => find_shortest(Packed::decode(value.bits(), value.format), value.format),
        };
        let (mut decimal, mut text) = (Buffer::new(), Buffer::new());
        write!(decimal, "{digits}")?;
        write_decimal(&mut text, decimal.as_str(), exponent, notation)?;
        f.pad_integral(non_negative, "", text.as_str())
    }
}

/// The magnitude of a finite `value` with `precision` digits after the point. Its decimal exponent
/// is `exponent` or one more.
fn format_with_precision(
    value: Value,
    mut exponent: i32,
    precision: usize,
    notation: Notation,
) -> String {
    let Exact { integer, lsb_exponent } = Exact::from_value(value);
    let round_digits = |exponent: i32| {
        let quarters =
            scale_big(integer.magnitude().clone(), lsb_exponent + 2, precision as i32 - exponent);
        let digits = round_quarters(false, quarters, Round::NearestEven).value.to_string();
        "0".repeat((precision + 1).saturating_sub(digits.len())) + &digits
    };
    let insert_point = |mut digits: String| {
        if precision > 0 {
            digits.insert(digits.len() - precision, '.');
        }
        digits
    };
    let Notation::Scientific(letter) = notation else { return insert_point(round_digits(0)) };
    let mut digits = round_digits(exponent);
    if digits.len() > precision + 1 {
        exponent += 1;
        digits = round_digits(exponent);
    }
    alloc::format!("{}{letter}{exponent}", insert_point(digits))
}

/// Writes `digits × 10^exponent` without trailing zeros after the point.
pub(super) fn write_decimal(
    text: &mut (impl Write + ?Sized),
    digits: &str,
    exponent: i32,
    notation: Notation,
) -> fmt::Result {
    let point = digits.len() as i32 + exponent;
    let digits = &digits[..digits.trim_end_matches('0').len().max(1)];
    let pieces = match (notation, point) {
        (Notation::Automatic, -5..=0) => ["0.", &ZEROS[..-point as usize], digits],
        (Notation::Automatic, 1..=21) => match digits.split_at_checked(point as usize) {
            Some((whole, fraction)) if !fraction.is_empty() => [whole, ".", fraction],
            _ => [digits, &ZEROS[..point as usize - digits.len()], ""],
        },
        _ => {
            let letter = if let Notation::Scientific(letter) = notation { letter } else { 'e' };
            let (first, rest) = digits.split_at(1);
            let dot = if rest.is_empty() { "" } else { "." };
            return write!(text, "{first}{dot}{rest}{letter}{}", point - 1);
        }
    };
    pieces.into_iter().try_for_each(|piece| text.write_str(piece))
}

/// A stack buffer that fits the longest shortest form.
struct Buffer {
    bytes: [u8; 48],
    length: usize,
}

impl Buffer {
    fn new() -> Self {
        Self { bytes: [0; 48], length: 0 }
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("only whole strings are written")
    }
}

impl Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}
