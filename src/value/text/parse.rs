//! Reading what `strtod` reads, correctly rounded in every mode and in time linear in the length.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::scale::{
    MAX_DECIMAL_EXPONENT, Scale, log2_of_power_of_ten, scale_big, scale_short, scale_to_word,
};
use crate::format::Format;
use crate::value::finite::EXPONENT_LIMIT;
use crate::value::layout::Layout;
use crate::value::typed::format_table;
use crate::value::word::Word;
use crate::value::{Class, Flags, Float, IntegerFormat, Round, Rounded, Value};

/// Why a text is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It does not start with a number.
    #[error("expected a decimal or hexadecimal number, `inf` or `nan`")]
    NoDigits,
    /// An `e` or `p` has no digits after it.
    #[error("the exponent has no digits")]
    NoExponent,
    /// Something follows the number.
    #[error("unexpected text after the number, at byte {offset}")]
    LeftOver {
        /// Where the number ends.
        offset: usize,
    },
    /// `from_str_radix` was given a radix other than 10 or 16.
    #[error("radix {radix} is not supported; expected 10 or 16")]
    UnsupportedRadix {
        /// The radix.
        radix: u32,
    },
}

impl Value {
    /// Reads a decimal or hexadecimal number of any length, `inf`, `infinity` or `nan(payload)`, and
    /// rounds it once.
    ///
    /// # Errors
    ///
    /// If C's `strtod` would not consume the whole text.
    #[inline]
    pub fn parse(text: &str, format: Format, round: Round) -> Result<Rounded<Self>, ParseError> {
        type Parser = fn(&str, Round) -> Result<Rounded<Value>, ParseError>;
        static PARSERS: [Parser; 7] = format_table!(F => |text, round| match parse_short::<F>(text, round) {
            Some(result) => Ok(result),
            None => Value::parse_general(text, F::FLOAT_FORMAT, round),
        });
        PARSERS[format as usize](text, round)
    }

    #[inline(never)]
    fn parse_general(
        text: &str,
        format: Format,
        round: Round,
    ) -> Result<Rounded<Self>, ParseError> {
        let (negative, literal) = scan(text)?;
        let (integer, lsb_exponent) = match literal {
            Literal::Decimal(digits) => digits.binary(format),
            Literal::Hexadecimal(digits) => digits.binary(),
            Literal::Infinity => {
                return Ok(Flags::NONE.with(Self::from_magnitude(
                    negative,
                    format.infinity(),
                    format,
                )));
            }
            Literal::Nan { payload } => {
                return Ok(Flags::NONE.with(Self::from_magnitude(
                    negative,
                    nan(payload, format),
                    format,
                )));
            }
        };
        Ok(Self::from_scaled(negative, integer, lsb_exponent, format, round))
    }
}

/// Reads a decimal of at most 19 significant digits into a format of at most 64 bits, if
/// [`scale_short`] determines the result.
#[cfg_attr(not(debug_assertions), inline(always))]
fn parse_short<F: Float>(text: &str, round: Round) -> Option<Rounded<Value>> {
    if const { F::FLOAT_FORMAT.bits() > u64::BITS } {
        return None;
    }
    let mut rest = text.as_bytes();
    let negative = take_sign(&mut rest);
    let digits = Digits::<10>::take(&mut rest).ok()?;
    let count = digits.whole.len() + digits.fraction.len();
    if !rest.is_empty()
        || (count > Digits::<10>::IN_U64 && !has_leading_zeros(text, count - Digits::<10>::IN_U64))
    {
        return None;
    }
    let number =
        scale_short(negative, digits.short, digits.exponent - digits.fraction.len() as i64)?;
    Some(
        number
            .encode(F::FLOAT_FORMAT, round)
            .map(|bits| Value::from_masked_bits(F::FLOAT_FORMAT, bits.into())),
    )
}

/// Whether the first `count` digits of `text` are zeros.
#[inline(never)]
fn has_leading_zeros(text: &str, count: usize) -> bool {
    text.bytes().filter(u8::is_ascii_digit).take(count).all(|digit| digit == b'0')
}

/// The magnitude of a quiet NaN with as many low bits of `payload` as fit.
fn nan(payload: u128, format: Format) -> u128 {
    // A pair keeps its payload in the high part.
    let below = if format == Format::PpcFp128 { Format::Double.precision() } else { 0 };
    let payload = (payload << below) & u128::mask(format.fraction_bits());
    format.infinity::<u128>() | format.quiet_bit::<u128>() | payload
}

impl IntegerFormat {
    /// Reads what [`Value::parse`] reads, and rounds it once to an integer.
    pub(in crate::value) fn parse(
        self,
        text: &str,
        round: Round,
    ) -> Result<Rounded<u128>, ParseError> {
        // More digits than the widest integer and its quarters have, and an exponent beyond them.
        const DIGITS: usize = 50;
        let near = |exponent: i64| exponent.clamp(-999, 999) as i32;
        let (negative, literal) = scan(text)?;
        let quarters = match literal {
            Literal::Decimal(digits) => {
                let (integer, places) = digits.truncate_digits(DIGITS);
                scale_big(integer, 2, near(digits.exponent + places))
            }
            Literal::Hexadecimal(digits) => {
                let (integer, places) = digits.truncate_digits(DIGITS);
                scale_big(integer, 2 + near(digits.exponent + 4 * places), 0)
            }
            Literal::Infinity => return Ok(self.round(Class::Infinite { negative }, round)),
            Literal::Nan { .. } => return Ok(self.round(Class::Nan { negative }, round)),
        };
        Ok(self.round_quarters(negative, quarters, round))
    }
}

/// A number as it is written, without its sign.
enum Literal<'a> {
    Decimal(Digits<'a, 10>),
    Hexadecimal(Digits<'a, 16>),
    Infinity,
    Nan { payload: u128 },
}

/// Whether the number is negative, and the rest of it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn scan(text: &str) -> Result<(bool, Literal<'_>), ParseError> {
    let mut rest = text.as_bytes();
    while let [b' ' | b'\t'..=b'\r', after @ ..] = rest {
        rest = after;
    }
    let negative = take_sign(&mut rest);
    let literal = if take(&mut rest, "0x") {
        Literal::Hexadecimal(Digits::take(&mut rest)?)
    } else if matches!(rest, [b'0'..=b'9' | b'.', ..]) {
        Literal::Decimal(Digits::take(&mut rest)?)
    } else if take(&mut rest, "infinity") || take(&mut rest, "inf") {
        Literal::Infinity
    } else if take(&mut rest, "nan") {
        let (payload, after) = split_payload(rest).unwrap_or((0, rest));
        rest = after;
        Literal::Nan { payload }
    } else {
        return Err(ParseError::NoDigits);
    };
    match rest {
        [] => Ok((negative, literal)),
        _ => Err(ParseError::LeftOver { offset: text.len() - rest.len() }),
    }
}

/// Takes a sign, if there is one, and tells whether it was a minus.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_sign(rest: &mut &[u8]) -> bool {
    let Some(&first) = rest.first() else { return false };
    *rest = &rest[usize::from(matches!(first, b'+' | b'-'))..];
    first == b'-'
}

/// Takes `word`, in any case, if the text starts with it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take(rest: &mut &[u8], word: &str) -> bool {
    match rest.split_at_checked(word.len()) {
        Some((start, after)) if start.eq_ignore_ascii_case(word.as_bytes()) => *rest = after,
        _ => return false,
    }
    true
}

/// The C integer in a NaN's parenthesis, or 0 if it contains another word, and the text after it.
fn split_payload(text: &[u8]) -> Option<(u128, &[u8])> {
    let inside = text.strip_prefix(b"(")?;
    let length = inside.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
    let (word, after) = inside.split_at(length);
    let (digits, radix) = match word {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (word, 8),
        _ => (word, 10),
    };
    let payload = u128::from_str_radix(str::from_utf8(digits).ok()?, radix).unwrap_or(0);
    Some((payload, after.strip_prefix(b")")?))
}

/// The digits of a number and its exponent.
#[derive(Clone, Copy)]
struct Digits<'a, const RADIX: u32> {
    whole: &'a [u8],
    fraction: &'a [u8],
    /// All the digits as one integer, which wraps if they are many.
    short: u64,
    exponent: i64,
}

impl<'a, const RADIX: u32> Digits<'a, RADIX> {
    /// How many digits each word is sure to hold.
    const IN_U64: usize = u64::MAX.ilog(RADIX as u64) as usize;
    const IN_U128: usize = u128::MAX.ilog(RADIX as u128) as usize;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(rest: &mut &'a [u8]) -> Result<Self, ParseError> {
        let mut short = 0;
        let whole = Self::take_run(rest, &mut short);
        let mut fraction = &rest[..0];
        if let [b'.', after @ ..] = *rest {
            *rest = after;
            if RADIX == 10 {
                take_groups_of_eight(rest, &mut short);
            }
            Self::take_run(rest, &mut short);
            fraction = &after[..after.len() - rest.len()];
        }
        if whole.is_empty() && fraction.is_empty() {
            return Err(ParseError::NoDigits);
        }
        let exponent =
            if take(rest, if RADIX == 10 { "e" } else { "p" }) { take_exponent(rest)? } else { 0 };
        Ok(Self { whole, fraction, short, exponent })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_run(rest: &mut &'a [u8], integer: &mut u64) -> &'a [u8] {
        let start = *rest;
        while let [first, after @ ..] = *rest
            && let Some(digit) = char::from(*first).to_digit(RADIX)
        {
            *integer = integer.wrapping_mul(RADIX.into()).wrapping_add(digit.into());
            *rest = after;
        }
        &start[..start.len() - rest.len()]
    }

    /// The digits from the first that is not zero.
    fn significant(&self) -> impl Iterator<Item = u8> {
        let digit = |&byte: &u8| char::from(byte).to_digit(RADIX).unwrap_or(0) as u8;
        self.whole.iter().chain(self.fraction).map(digit).skip_while(|&digit| digit == 0)
    }

    /// Up to `limit` digits and a sticky one for the rest, and the power of the radix at that one.
    fn truncate_digits(&self, limit: usize) -> (BigUint, i64) {
        let mut digits = self.significant();
        let mut kept: Vec<u8> = digits.by_ref().take(limit).collect();
        let (dropped, is_truncated) = count_rest(digits);
        kept.push(is_truncated.into());
        let integer = BigUint::from_radix_be(&kept, RADIX).expect("the digits are of this radix");
        (integer, dropped - 1 - self.fraction.len() as i64)
    }

    /// As many leading digits as a `u128` is sure to hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leading(&self) -> Leading {
        if self.whole.len() + self.fraction.len() <= Self::IN_U64 {
            return Leading { integer: self.short.into(), dropped: 0, is_truncated: false };
        }
        let mut digits = self.significant();
        let kept = digits.by_ref().take(Self::IN_U128);
        let integer =
            kept.fold(0, |integer, digit| integer * u128::from(RADIX) + u128::from(digit));
        let (dropped, is_truncated) = count_rest(digits);
        Leading { integer, dropped, is_truncated }
    }
}

struct Leading {
    integer: u128,
    /// How many digits follow.
    dropped: i64,
    /// Whether any of them is not zero.
    is_truncated: bool,
}

/// How many `digits` there are, and whether any is not zero.
fn count_rest(digits: impl Iterator<Item = u8>) -> (i64, bool) {
    digits.fold((0, false), |(count, any), digit| (count + 1, any | (digit != 0)))
}

/// Appends decimal digits to `integer`, eight at a time, while eight are left.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_groups_of_eight(rest: &mut &[u8], integer: &mut u64) {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    while let Some((group, after)) = rest.split_first_chunk() {
        let digits = u64::from_le_bytes(*group) ^ (EACH_BYTE * u64::from(b'0'));
        if (digits | digits.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0) != 0 {
            break;
        }
        // Each step joins neighboring lanes; the lower one has the more significant digits.
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        *integer = integer
            .wrapping_mul(100_000_000)
            .wrapping_add(quads.wrapping_mul(10_000 << 32 | 1) >> 32);
        *rest = after;
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn take_exponent(rest: &mut &[u8]) -> Result<i64, ParseError> {
    // No text is long enough for its digits to make up for an exponent of this size.
    const SATURATED: i64 = 1 << 58;
    let negative = take_sign(rest);
    let (length, mut size) = (rest.len(), 0);
    while let [digit @ b'0'..=b'9', after @ ..] = *rest {
        (size, *rest) = (SATURATED.min(size * 10 + i64::from(digit - b'0')), after);
    }
    if rest.len() == length {
        return Err(ParseError::NoExponent);
    }
    Ok(if negative { -size } else { size })
}

impl Digits<'_, 16> {
    /// The number as `integer × 2^lsb_exponent`, with a sticky last bit.
    fn binary(&self) -> (u128, i32) {
        let Leading { integer, dropped, is_truncated } = self.leading();
        let lsb_exponent = self.exponent + 4 * (dropped - self.fraction.len() as i64);
        let limit = i64::from(EXPONENT_LIMIT);
        (integer | u128::from(is_truncated), lsb_exponent.clamp(-limit, limit) as i32)
    }
}

impl Digits<'_, 10> {
    /// An `integer × 2^lsb_exponent` that rounds into `format` as the number does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn binary(&self, format: Format) -> (u128, i32) {
        let Leading { integer, dropped, is_truncated } = self.leading();
        let decimal = self.exponent + dropped - self.fraction.len() as i64;
        if integer == 0 || (decimal == 0 && !is_truncated) {
            return (integer, 0);
        }
        if decimal.abs() > MAX_DECIMAL_EXPONENT.into() {
            return (1, decimal.signum() as i32 * EXPONENT_LIMIT);
        }
        // Two or three bits more than the format has: one to round by, and a sticky one.
        let decimal = decimal as i32;
        let lsb_exponent =
            integer.ilog2() as i32 + log2_of_power_of_ten(decimal) - format.precision() as i32 - 1;
        let scale = Scale::new(-lsb_exponent, decimal);
        let scaled = scale.apply(integer) | u128::from(is_truncated);
        if is_truncated && scale.apply(integer + 1) != scaled {
            return (self.scale_all(format, -lsb_exponent), lsb_exponent);
        }
        (scaled, lsb_exponent)
    }

    /// Scales every digit that can matter, with a sticky one for the rest.
    #[cold]
    fn scale_all(self, format: Format, binary: i32) -> u128 {
        // A value or a midpoint has no more decimal digits than there are binary places in it.
        let limit = format.precision() as i32 - format.min_subnormal_exponent() + 4;
        let (integer, places) = self.truncate_digits(limit as usize);
        scale_to_word(integer, binary, (self.exponent + places) as i32)
    }
}
