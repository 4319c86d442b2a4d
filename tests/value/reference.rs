//! What `spec/conversions.md` defines, computed with fractions of big integers.
//!
//! It shares no logic and no format parameter with the library, only the types that carry answers.

#![allow(dead_code, reason = "the fuzz targets use a part of this file")]

#[path = "reference/operations.rs"]
pub mod operations;
#[path = "reference/small.rs"]
pub mod small;

use std::cmp::Ordering;

use floatty::format::Format;
use floatty::value::{Flags, IntegerFormat, Round, Rounded, Value};
use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Euclid, ToPrimitive, Zero};

/// Precision, smallest normal exponent and greatest exponent.
fn parameters(format: Format) -> (i64, i64, i64) {
    match format {
        Format::Half => (11, -14, 15),
        Format::BFloat => (8, -126, 127),
        Format::Float => (24, -126, 127),
        Format::Double => (53, -1022, 1023),
        Format::X86Fp80 => (64, -16382, 16383),
        Format::Fp128 => (113, -16382, 16383),
        Format::PpcFp128 => (106, -969, 1023),
    }
}

/// The widths of the exponent and significand fields.
fn fields(format: Format) -> (u32, u32) {
    match format {
        Format::Half => (5, 10),
        Format::BFloat => (8, 7),
        Format::Float => (8, 23),
        Format::Double | Format::PpcFp128 => (11, 52),
        Format::X86Fp80 => (15, 64),
        Format::Fp128 => (15, 112),
    }
}

/// `±numerator / denominator × 2^exponent`.
#[derive(Clone, Debug)]
pub struct Fraction {
    pub negative: bool,
    pub numerator: BigUint,
    pub denominator: BigUint,
    pub exponent: i64,
}

/// What an encoding or a text stands for.
#[derive(Clone, Debug)]
pub enum Real {
    /// The payload has the quiet bit at bit 127.
    Nan {
        negative: bool,
        payload: u128,
        signals: bool,
    },
    Infinite {
        negative: bool,
    },
    Finite(Fraction),
}

/// A number of whole steps, and how the rest compares with half a step if there is a rest.
struct Steps {
    whole: BigUint,
    rest: Option<Ordering>,
}

impl Steps {
    fn round(&self, negative: bool, round: Round) -> BigUint {
        let up = self.rest.is_some_and(|rest| match round {
            Round::NearestEven => rest.is_gt() || rest.is_eq() && self.whole.bit(0),
            Round::NearestAway => rest.is_ge(),
            Round::Zero => false,
            Round::Up => !negative,
            Round::Down => negative,
        });
        &self.whole + u32::from(up)
    }

    fn flags(&self) -> Flags {
        if self.rest.is_some() { Flags::INEXACT } else { Flags::NONE }
    }
}

impl Fraction {
    /// `±integer × 2^exponent`.
    pub fn binary(negative: bool, integer: impl Into<BigUint>, exponent: i64) -> Self {
        Self { negative, numerator: integer.into(), denominator: 1u8.into(), exponent }
    }

    /// A well-formed decimal, with an exponent small enough to raise ten to.
    pub fn decimal(text: &str) -> Self {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = exponent.parse::<i64>().unwrap() - fraction.len() as i64;
        let integer: BigInt = format!("{whole}{fraction}").parse().unwrap();
        let fives = |count: i64| BigUint::from(5u8).pow(count.max(0) as u32);
        let numerator = integer.magnitude() * fives(exponent);
        Self { negative: text.starts_with('-'), numerator, denominator: fives(-exponent), exponent }
    }

    fn signed(&self) -> BigInt {
        BigInt::from_biguint(
            if self.negative { Sign::Minus } else { Sign::Plus },
            self.numerator.clone(),
        )
    }

    /// The sum. One that cancels is positive.
    pub fn plus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let term = |a: &Self, b: &Self| {
            (a.signed() * BigInt::from(b.denominator.clone())) << (a.exponent - exponent)
        };
        let (sign, numerator) = (term(self, other) + term(other, self)).into_parts();
        Self {
            negative: sign == Sign::Minus,
            numerator,
            denominator: &self.denominator * &other.denominator,
            exponent,
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&Self { negative: !other.negative, ..other.clone() })
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.minus(other).signed().cmp(&BigInt::ZERO)
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            negative: self.negative != other.negative,
            numerator: &self.numerator * &other.numerator,
            denominator: &self.denominator * &other.denominator,
            exponent: self.exponent + other.exponent,
        }
    }

    fn inverse(&self) -> Self {
        let Self { negative, numerator, denominator, exponent } = self.clone();
        Self { negative, numerator: denominator, denominator: numerator, exponent: -exponent }
    }

    /// The magnitude in steps of `2^step`.
    fn steps(&self, step: i64) -> Steps {
        let shift = self.exponent - step;
        let divisor = &self.denominator << (-shift).max(0);
        let (whole, rest) = (&self.numerator << shift.max(0)).div_rem_euclid(&divisor);
        Steps { whole, rest: (!rest.is_zero()).then(|| (rest << 1u8).cmp(&divisor)) }
    }

    /// `⌊log₂⌋` of a magnitude other than zero.
    fn log2(&self) -> i64 {
        let upper = self.numerator.bits() as i64 - self.denominator.bits() as i64 + self.exponent;
        upper - i64::from(self.steps(upper).whole.is_zero())
    }

    /// The result in each of [`Round::ALL`].
    fn round(&self, format: Format) -> [Rounded<Value>; 5] {
        let negative = self.negative;
        if self.numerator.is_zero() {
            return [Rounded { value: encode(format, negative, 0, 0), flags: Flags::NONE }; 5];
        }
        let (precision, min, max) = parameters(format);
        let log2 = self.log2();
        let (free_step, step) = (log2 + 1 - precision, log2.max(min) + 1 - precision);
        let (free, bound) = (self.steps(free_step), self.steps(step));
        let largest = (1 << precision) - 1 - if format == Format::PpcFp128 { 1 << 52 } else { 0 };
        Round::ALL.map(|round| {
            let free = free.round(negative, round).to_u128().unwrap();
            let top = free_step + i64::from(free.ilog2());
            if top > max || log2 == max && free > largest {
                let inward = [Round::Zero, if negative { Round::Up } else { Round::Down }];
                let value = match inward.contains(&round) {
                    true => encode(format, negative, largest, max + 1 - precision),
                    false => not_finite(format, negative, 0),
                };
                return Rounded { value, flags: Flags::OVERFLOW | Flags::INEXACT };
            }
            let underflow =
                if top < min && bound.rest.is_some() { Flags::UNDERFLOW } else { Flags::NONE };
            let value =
                encode(format, negative, bound.round(negative, round).to_u128().unwrap(), step);
            Rounded { value, flags: bound.flags() | underflow }
        })
    }
}

fn assemble(format: Format, negative: bool, field: u128, significand: u128) -> Value {
    let (exponent_bits, stored) = fields(format);
    let top = u128::from(negative) << exponent_bits | field;
    Value::from_bits(format, top << stored | significand & ((1 << stored) - 1))
}

/// `±integer × 2^step`, where the step is the format's own at that size, or half of it.
fn encode(format: Format, negative: bool, integer: u128, step: i64) -> Value {
    let (precision, min, max) = parameters(format);
    if format == Format::PpcFp128 {
        let whole = Fraction::binary(negative, integer, step);
        let high = whole.round(Format::Double)[0].value;
        let low = whole.minus(&finite(high).unwrap()).round(Format::Double)[0].value;
        return Value::from_bits(format, low.bits() << 64 | high.bits());
    }
    let carry = integer >> precision;
    let exponent = step + precision - 1 + carry as i64;
    let is_subnormal = integer >> (precision - 1) == 0;
    assert!(is_subnormal || (min..=max).contains(&exponent));
    assemble(
        format,
        negative,
        if is_subnormal { 0 } else { (exponent + max) as u128 },
        integer >> carry,
    )
}

fn not_finite(format: Format, negative: bool, payload: u128) -> Value {
    let (exponent_bits, stored) = fields(format);
    let significand = match format {
        Format::X86Fp80 => 1 << 63 | payload >> 65,
        _ => payload >> (128 - stored),
    };
    assemble(format, negative, (1 << exponent_bits) - 1, significand)
}

/// The number in a finite encoding.
pub fn finite(value: Value) -> Option<Fraction> {
    match Real::from_value(value) {
        Real::Finite(fraction) => Some(fraction),
        _ => None,
    }
}

impl Real {
    pub fn from_value(value: Value) -> Self {
        let (format, bits) = (value.format(), value.bits());
        if format == Format::PpcFp128 {
            let parts = [bits, bits >> 64]
                .map(|part| Self::from_value(Value::from_bits(Format::Double, part)));
            return match parts {
                [Self::Finite(high), Self::Finite(low)] if low.numerator.is_zero() => {
                    Self::Finite(high)
                }
                [Self::Finite(high), Self::Finite(low)] => Self::Finite(high.plus(&low)),
                [Self::Finite(_), decides] | [decides, _] => decides,
            };
        }
        let ((exponent_bits, stored), (precision, _, max)) = (fields(format), parameters(format));
        let negative = bits >> (exponent_bits + stored) != 0;
        let field = (bits >> stored) as i64 % (1 << exponent_bits);
        let (significand, leading) = (bits % (1 << stored), 1 << (precision - 1));
        if format == Format::X86Fp80 && field != 0 && significand < leading {
            return Self::Nan { negative: true, payload: 0, signals: true };
        }
        match (field, significand << (129 - precision)) {
            (0, _) => Self::Finite(Fraction::binary(negative, significand, 2 - max - precision)),
            _ if field <= 2 * max => Self::Finite(Fraction::binary(
                negative,
                significand | leading,
                field + 1 - max - precision,
            )),
            (_, 0) => Self::Infinite { negative },
            (_, payload) => Self::Nan { negative, payload, signals: payload >> 127 == 0 },
        }
    }

    /// The result in each of [`Round::ALL`].
    pub fn round(&self, format: Format) -> [Rounded<Value>; 5] {
        let (value, invalid) = match *self {
            Self::Finite(ref fraction) => return fraction.round(format),
            Self::Infinite { negative } => (not_finite(format, negative, 0), false),
            Self::Nan { negative, payload, signals } => {
                (not_finite(format, negative, payload | 1 << 127), signals)
            }
        };
        [Rounded { value, flags: if invalid { Flags::INVALID } else { Flags::NONE } }; 5]
    }

    /// The integer's bits in each of [`Round::ALL`].
    pub fn to_integer(&self, to: IntegerFormat) -> [Rounded<u128>; 5] {
        let greatest = u128::MAX >> (128 - to.bits()) >> u32::from(to.is_signed());
        let fit = |negative: bool, magnitude: Option<u128>, flags| {
            let limit = if !negative {
                greatest
            } else if to.is_signed() {
                greatest + 1
            } else {
                0
            };
            let (magnitude, flags) =
                magnitude.filter(|&n| n <= limit).map_or((limit, Flags::INVALID), |n| (n, flags));
            let bits = if negative { magnitude.wrapping_neg() } else { magnitude };
            Rounded { value: bits & u128::MAX >> (128 - to.bits()), flags }
        };
        match self {
            Self::Nan { .. } => [Rounded { value: 0, flags: Flags::INVALID }; 5],
            Self::Infinite { negative } => [fit(*negative, None, Flags::NONE); 5],
            Self::Finite(fraction) => {
                let (negative, steps) = (fraction.negative, fraction.steps(0));
                Round::ALL.map(|round| {
                    fit(negative, steps.round(negative, round).to_u128(), steps.flags())
                })
            }
        }
    }
}

/// The answer for one mode, out of those for all five.
pub fn in_mode<T: Copy>(answers: [T; 5], round: Round) -> T {
    answers[Round::ALL.iter().position(|&mode| mode == round).unwrap()]
}

/// What `Value::convert` gives in each of [`Round::ALL`].
pub fn convert(value: Value, to: Format) -> [Rounded<Value>; 5] {
    match Real::from_value(value) {
        Real::Finite(_) if value.format() == Format::PpcFp128 && to == Format::PpcFp128 => {
            [Rounded { value, flags: Flags::NONE }; 5]
        }
        real => real.round(to),
    }
}
