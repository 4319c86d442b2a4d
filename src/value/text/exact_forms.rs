//! Writing every digit of a value, in decimal or hexadecimal.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Write};

use num_bigint::BigUint;

use super::print::{Notation, write_decimal};
use crate::value::exact::Exact;
use crate::value::finite::Finite;
use crate::value::{Class, Datum, Value};

impl Value {
    /// The encoding in lower-case hexadecimal, padded to the format's width: `0x3555`.
    pub fn bits_hex(self) -> impl Display {
        Datum::from(self).bits_hex()
    }

    /// Every decimal digit of the value: `0.333251953125`. A NaN keeps its sign.
    pub fn exact_decimal(self) -> impl Display {
        fmt::from_fn(move |f| {
            self.write_exact(f, "0", |text, _| {
                let (digits, exponent) = self.exact_digits();
                write_decimal(text, &digits, exponent, Notation::Automatic)
            })
        })
    }

    /// The magnitude of a finite value as `digits × 10^exponent`.
    pub(super) fn exact_digits(self) -> (String, i32) {
        let Exact { integer, lsb_exponent } = Exact::from_value(self);
        let fives = BigUint::from(5u8).pow((-lsb_exponent).max(0) as u32);
        (((integer.magnitude() << lsb_exponent.max(0)) * fives).to_string(), lsb_exponent.min(0))
    }

    /// The value as a hexadecimal float with a leading 1: `0x1.554p-2`. A NaN keeps its sign.
    pub fn hexadecimal(self) -> impl Display {
        fmt::from_fn(move |f| {
            self.write_exact(f, "0x0p+0", |text, number| {
                text.push_str("0x1.");
                if number.fits_fp128() {
                    let mut fraction = number.significand << (u128::BITS - Finite::<u128>::LEAD);
                    while fraction != 0 {
                        text.push(char::from(b"0123456789abcdef"[(fraction >> 124) as usize]));
                        fraction <<= 4;
                    }
                } else {
                    let (_, magnitude) = Exact::from_value(self).integer.into_parts();
                    let padding = (magnitude.bits() - 1).wrapping_neg() % 4;
                    text.push_str(
                        (magnitude << padding).to_str_radix(16)[1..].trim_end_matches('0'),
                    );
                }
                text.truncate(text.trim_end_matches('.').len());
                write!(text, "p{:+}", number.exponent)
            })
        })
    }

    /// Writes the sign and the special values; `write_number` writes any other magnitude.
    fn write_exact(
        self,
        f: &mut fmt::Formatter<'_>,
        zero: &str,
        write_number: impl FnOnce(&mut String, Finite<u128>) -> fmt::Result,
    ) -> fmt::Result {
        let (class, mut text) = (self.class(), String::with_capacity(48));
        match class {
            Class::Nan { .. } => text.push_str("nan"),
            Class::Infinite { .. } => text.push_str("inf"),
            Class::Finite(_) if class.is_zero() => text.push_str(zero),
            Class::Finite(number) => write_number(&mut text, number)?,
        }
        f.pad_integral(!class.is_negative(), "", &text)
    }
}
