//! The expressions of `#if`.

use std::ops::Range;

use super::{Limit, Preprocessor, PreprocessorErrorKind};
use crate::dialect::Language;
use crate::source::TokenKind::{self, *};
use crate::source::{Location, Token, literal};

/// A value of type `intmax_t` or `uintmax_t`.
#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self { bits: truth.into(), is_unsigned: false }
    }
}

impl Value {
    fn is_true(self) -> bool {
        self.bits != 0
    }

    fn exact(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

struct Evaluator<'p, 'a> {
    pp: &'p mut Preprocessor<'a>,
    location: Location,
    token: Token,
    depth: usize,
}

impl Preprocessor<'_> {
    /// Whether the expression in `tokens`, a range of the token stack, is true.
    pub(super) fn evaluate_condition(&mut self, location: Location, tokens: Range<usize>) -> bool {
        self.evaluate(location, tokens).is_some_and(|value| value != 0)
    }

    pub(super) fn evaluate(&mut self, location: Location, tokens: Range<usize>) -> Option<i128> {
        self.with_token_stream(tokens, |pp| {
            let token = pp.next_expanded();
            let mut evaluator = Evaluator { pp, location, token, depth: 0 };
            let value = evaluator.evaluate_binary(COMMA, true)?;
            evaluator.expect(Eof, "an operator in `#if`")?;
            Some(value.exact(value.is_unsigned))
        })
    }
}

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;
const PREFIX: u8 = 13;

fn precedence(operator: TokenKind) -> u8 {
    match operator {
        Comma => COMMA,
        Question => CONDITIONAL,
        PipePipe => 3,
        AmpAmp => 4,
        Pipe => 5,
        Caret => 6,
        Amp => 7,
        EqEq | BangEq => 8,
        Less | Greater | LessEq | GreaterEq => 9,
        Shl | Shr => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => 0,
    }
}

impl Evaluator<'_, '_> {
    fn bump(&mut self) {
        self.token = self.pp.next_expanded();
    }

    fn expect(&mut self, kind: TokenKind, description: &'static str) -> Option<()> {
        if self.token.kind == kind {
            Some(())
        } else {
            self.pp.report_expected(self.location, description)
        }
    }

    /// An expression whose operators bind at least as tightly as `min_precedence`. Division by zero is
    /// allowed unless `is_evaluated` is true.
    fn evaluate_binary(&mut self, min_precedence: u8, is_evaluated: bool) -> Option<Value> {
        self.depth += 1;
        if self.depth > Limit::ExpressionDepth.value() {
            self.pp.report_fatal_limit(self.location, Limit::ExpressionDepth);
            return None;
        }
        let mut left = self.evaluate_operand(is_evaluated)?;
        while let operator = self.token.kind
            && precedence(operator) >= min_precedence
        {
            self.bump();
            left = match operator {
                Question => self.evaluate_conditional(left.is_true(), is_evaluated)?,
                AmpAmp | PipePipe => {
                    let is_decided = left.is_true() == (operator == PipePipe);
                    let right = self
                        .evaluate_binary(precedence(operator) + 1, is_evaluated && !is_decided)?;
                    if is_decided { left } else { right }.is_true().into()
                }
                _ => {
                    let right = self.evaluate_binary(precedence(operator) + 1, is_evaluated)?;
                    if is_evaluated && matches!(operator, Slash | Percent) && !right.is_true() {
                        self.pp.report(self.location, PreprocessorErrorKind::DivisionByZero);
                        return None;
                    }
                    apply_operator(operator, left, right)
                }
            };
        }
        self.depth -= 1;
        Some(left)
    }

    fn evaluate_conditional(&mut self, truth: bool, is_evaluated: bool) -> Option<Value> {
        let then = self.evaluate_binary(COMMA, is_evaluated && truth)?;
        self.expect(Colon, "`:` in `#if`")?;
        self.bump();
        let otherwise = self.evaluate_binary(CONDITIONAL, is_evaluated && !truth)?;
        let bits = if truth { then.bits } else { otherwise.bits };
        Some(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned })
    }

    fn evaluate_operand(&mut self, is_evaluated: bool) -> Option<Value> {
        let value = match self.token.kind {
            operator @ (Plus | Minus | Tilde | Bang) => {
                self.bump();
                let value = self.evaluate_binary(PREFIX, is_evaluated)?;
                return Some(match operator {
                    Minus => Value { bits: value.bits.wrapping_neg(), ..value },
                    Tilde => Value { bits: !value.bits, ..value },
                    Bang => (!value.is_true()).into(),
                    _ => value,
                });
            }
            LParen => {
                self.bump();
                let value = self.evaluate_binary(COMMA, is_evaluated)?;
                self.expect(RParen, "`)` in `#if`")?;
                Some(value)
            }
            Identifier => self.evaluate_identifier(),
            Number => parse_integer(self.pp.spelling(self.token)),
            Character => self.evaluate_character(),
            _ => None,
        };
        let value = value
            .or_else(|| self.pp.report_expected(self.location, "an integer operand in `#if`"))?;
        self.bump();
        Some(value)
    }

    fn evaluate_identifier(&mut self) -> Option<Value> {
        let dialect = &self.pp.setup.dialect;
        let has_true = || dialect.language() != Language::C || dialect.standard().year >= 2023;
        match self.pp.spelling(self.token) {
            b"defined" => {}
            name => return Some((name == b"true" && has_true()).into()),
        }
        let is_parenthesized = self.pp.eat_left_parenthesis();
        let name = self.pp.next_unexpanded();
        let is_closed = !is_parenthesized || self.pp.next_unexpanded().kind == RParen;
        (name.kind == Identifier && is_closed).then(|| self.pp.is_defined(name.symbol).into())
    }

    fn evaluate_character(&self) -> Option<Value> {
        let (dialect, spelling) = (&self.pp.setup.dialect, self.pp.spelling(self.token));
        let (_, value) = literal::character(dialect, spelling).ok()?;
        let is_signed = dialect.is_signed(literal::encoding(spelling).unit_type(dialect));
        Some(Value { bits: value as u64, is_unsigned: !is_signed })
    }
}

fn apply_operator(operator: TokenKind, left: Value, right: Value) -> Value {
    let is_unsigned = match operator {
        Shl | Shr => left.is_unsigned,
        _ => left.is_unsigned || right.is_unsigned,
    };
    let (a, b) = (left.exact(is_unsigned), right.exact(is_unsigned));
    let result = match operator {
        Star => a.wrapping_mul(b),
        Slash => a.checked_div(b).unwrap_or(0),
        Percent => a.checked_rem(b).unwrap_or(0),
        Plus => a + b,
        Minus => a - b,
        Shl => a << right.bits.min(64),
        Shr => a >> right.bits.min(63),
        Amp => a & b,
        Caret => a ^ b,
        Pipe => a | b,
        Less => return (a < b).into(),
        Greater => return (a > b).into(),
        LessEq => return (a <= b).into(),
        GreaterEq => return (a >= b).into(),
        EqEq => return (a == b).into(),
        BangEq => return (a != b).into(),
        _ => return right,
    };
    Value { bits: result as u64, is_unsigned }
}

/// The value of an integer constant. Its suffix matters only for its sign.
fn parse_integer(spelling: &[u8]) -> Option<Value> {
    let (radix, mut rest) = match spelling {
        [b'0', b'x' | b'X', rest @ ..] => (16, rest),
        [b'0', b'b' | b'B', rest @ ..] => (2, rest),
        [b'0', b'o' | b'O', rest @ ..] | [b'0', rest @ ..] => (8, rest),
        _ => (10, spelling),
    };
    let mut bits = 0u64;
    while let [byte, after @ ..] = rest {
        match char::from(*byte).to_digit(radix) {
            Some(digit) => bits = bits.checked_mul(radix.into())?.checked_add(digit.into())?,
            None if *byte == b'\'' => {}
            None => break,
        }
        rest = after;
    }
    let (has_u, size) = match rest {
        [b'u' | b'U', size @ ..] | [size @ .., b'u' | b'U'] => (true, size),
        size => (false, size),
    };
    let sizes = ["", "l", "ll", "wb", "z", "i8", "i16", "i32", "i64"];
    let is_integer = sizes.iter().any(|known| size.eq_ignore_ascii_case(known.as_bytes()));
    is_integer.then_some(Value { bits, is_unsigned: has_u || bits > i64::MAX as u64 })
}
