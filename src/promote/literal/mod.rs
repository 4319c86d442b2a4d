//! The types and values of numbers in source.

mod floating;
mod integer;

use alloc::borrow::Cow;

use super::{Constant, Operand, Rule};
use crate::dialect::Dialect;
use crate::types::{Scalar, Type};
use crate::value::{Flags, Value};

/// An integer, floating or imaginary literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Literal {
    /// Its type.
    pub ty: Type,
    /// Its value.
    pub constant: Constant,
    /// Where Clang reads a `double` and makes it a `float`, the `double`. An implicit conversion of
    /// the bare literal to another floating type starts from this.
    pub unrounded: Option<Value>,
    /// What rounding the text to the type's format raised.
    pub flags: Flags,
    /// The rule that decided the type.
    pub rule: Rule,
}

impl From<Literal> for Operand {
    #[inline]
    fn from(literal: Literal) -> Self {
        Self { constant: Some(literal.constant), is_literal: true, ..literal.ty.into() }
    }
}

/// Why a number is no literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidLiteral {
    /// There are no digits, or a digit is invalid in the base.
    #[error("the number has no digits, or a digit that is invalid in its base")]
    Digits,
    /// A digit separator is misplaced, or the language has none.
    #[error("a digit separator must be between digits, and needs C23 or C++14")]
    Separator,
    /// An exponent has no digits, or a hexadecimal floating literal has no exponent.
    #[error("the number's exponent is missing")]
    Exponent,
    /// The compiler knows no such suffix.
    #[error("the compiler does not support the number's suffix")]
    Suffix,
    /// The suffix names a type that is not available.
    #[error("the suffix names `{0}`, which is not available here")]
    Unavailable(Scalar),
    /// No integer type represents the value.
    #[error("the number is too large for any integer type")]
    TooLarge,
}

impl InvalidLiteral {
    /// The rule that is broken.
    pub const fn rule(&self) -> Rule {
        match self {
            Self::Unavailable(_) => Rule::Available,
            Self::TooLarge => Rule::IntegerLiteral,
            _ => Rule::LiteralSyntax,
        }
    }
}

/// A number split into its parts.
struct Number<'a> {
    radix: u32,
    /// All but the suffix.
    body: &'a str,
    /// The body without its `0x` or `0b`.
    digits: &'a str,
    suffix: &'a str,
    is_floating: bool,
}

impl Dialect {
    /// Types and reads a preprocessing number.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::types::{Integer, Real};
    ///
    /// let avr = Dialect::builder("avr".parse()?).build()?;
    /// assert_eq!(avr.literal("40000")?.ty, Integer::Long.into());
    /// assert_eq!(avr.literal("0x1p-3L")?.ty, Real::LongDouble.into());
    /// assert!(avr.literal("1f").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Where the compiler rejects the number.
    pub fn literal(&self, text: &str) -> Result<Literal, InvalidLiteral> {
        if let Some(literal) = Self::parse_small_decimal(text) {
            return Ok(literal);
        }
        let text = self.without_separators(text)?;
        let mut number = self.split_number(&text)?;
        let is_library_literal = self.policy.literals.has_library_imaginary
            && matches!(number.suffix, "i" | "if" | "il");
        let plain = self.without_imaginary(number.suffix);
        number.suffix = plain.as_deref().unwrap_or(number.suffix);
        let literal = match number.is_floating {
            true => self.parse_floating_literal(&number, is_library_literal)?,
            false => self.parse_integer_literal(&number)?,
        };
        if plain.is_none() {
            return Ok(literal);
        }
        let (imaginary, zero) = literal.constant.parts();
        let constant = Constant::from_parts(zero, imaginary).ok_or(InvalidLiteral::Suffix)?;
        Ok(Literal {
            ty: Type::Complex(literal.ty.element()),
            constant,
            unrounded: None,
            ..literal
        })
    }

    fn without_separators<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, InvalidLiteral> {
        if !text.bytes().any(|byte| byte == b'\'') {
            return Ok(text.into());
        }
        let radix = if matches!(text.get(..2), Some("0x" | "0X")) { 16 } else { 10 };
        let is_digit = |c: char| c.is_digit(radix);
        let is_between_digits = |(offset, _): (usize, &str)| {
            text[..offset].ends_with(is_digit) && text[offset + 1..].starts_with(is_digit)
        };
        match self.policy.literals.has_separators && text.match_indices('\'').all(is_between_digits)
        {
            true => Ok(text.replace('\'', "").into()),
            false => Err(InvalidLiteral::Separator),
        }
    }

    fn split_number<'a>(&self, text: &'a str) -> Result<Number<'a>, InvalidLiteral> {
        let (radix, start) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', b'0'..=b'9', ..] => (2, 2),
            [b'0', b'o' | b'O', b'0'..=b'9', ..] => (8, 2),
            _ => (10, 0),
        };
        let bytes = text.as_bytes();
        let run = |from: usize, radix| {
            from + bytes[from..]
                .iter()
                .take_while(|&&byte| char::from(byte).is_digit(radix))
                .count()
        };
        let whole = run(start, radix.max(10));
        let has_point = bytes.get(whole) == Some(&b'.');
        let mut end = if has_point { run(whole + 1, radix.max(10)) } else { whole };
        if end - start == usize::from(has_point) {
            return Err(InvalidLiteral::Digits);
        }
        let marker = if radix == 16 { b'p' } else { b'e' };
        if bytes.get(end).is_some_and(|byte| byte.to_ascii_lowercase() == marker) {
            let digits = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
            end = Some(run(digits, 10))
                .filter(|&end| end > digits)
                .ok_or(InvalidLiteral::Exponent)?;
        } else if has_point && radix == 16 {
            return Err(InvalidLiteral::Exponent);
        }
        let is_floating = end > whole;
        if is_floating && radix < 10 {
            return Err(InvalidLiteral::Digits);
        }
        let radix = if radix == 10 && !is_floating && bytes[0] == b'0' { 8 } else { radix };
        let (body, suffix) = text.split_at(end);
        Ok(Number { radix, body, digits: &body[start..], suffix, is_floating })
    }

    /// The rest of a suffix that makes the literal imaginary.
    fn without_imaginary<'a>(&self, suffix: &'a str) -> Option<Cow<'a, str>> {
        let (before, after) = suffix.split_once(['i', 'I', 'j', 'J'])?;
        // Neither `i64` nor the middle of `ll` or `f16` is a valid position for it.
        let splits_suffix = after.starts_with(|c: char| c.is_ascii_digit() || c == 'x')
            || before.chars().last().is_some_and(|last| {
                after.starts_with(last) || (after.starts_with(['b', 'B']) && "wW".contains(last))
            });
        (self.policy.literals.has_imaginary && !splits_suffix).then(|| match (before, after) {
            ("", rest) | (rest, "") => rest.into(),
            _ => [before, after].concat().into(),
        })
    }
}
