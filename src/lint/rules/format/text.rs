//! The strings that a format argument can be, and where their bytes are written.

use std::ops::Range;

use super::callee::knows_gnu_function;
use crate::dialect::Typedef;
use crate::ir::{ExprId, ExprKind, Length, LibraryFunction, StringToken, Tree, TypeKind};
use crate::promote::{Constant, Op};
use crate::source::Location;
use crate::source::literal::{self, Encoding};

/// A format, with one byte for each code unit.
#[derive(Default)]
pub struct Text {
    pub bytes: Vec<u8>,
    pub is_wide: bool,
    /// Its array is too short for the final NUL.
    pub is_unterminated: bool,
    /// It is written in the call, and not in a variable's initializer.
    pub is_in_call: bool,
    /// It initializes an array, which a longer string might not fit.
    pub is_in_array: bool,
    literal_tokens: Vec<LiteralToken>,
    /// How many units of the literal come before the format.
    skipped: usize,
    /// For each token, the offset in its symbol of each of its units and of its closing quote.
    offsets: Vec<u32>,
}

/// One token of a literal.
struct LiteralToken {
    token: Location,
    /// The units of the literal that it contains.
    units: Range<usize>,
    /// Where each byte of its symbol is in its spelling, if the two differ.
    spliced: Option<Vec<u32>>,
}

/// Every constant string that the expression `format` can be, in source order.
pub fn find_alternatives(tree: &Tree, format: ExprId) -> Vec<Text> {
    let integer = |id| match tree.constant(id)? {
        Constant::Integer(integer) => i64::try_from(integer).ok(),
        _ => None,
    };
    let (mut texts, mut pending) = (Vec::new(), Vec::new());
    let mut next = Some((format, 0_i64));
    while let Some((id, offset)) = next.take().or_else(|| pending.pop()) {
        let id = tree.ignore_paren_implicit_casts(id);
        let moved = |base, by: Option<i64>| Some((base, offset.checked_add(by?)?));
        next = match tree[id].kind {
            _ if let Some(text) = Text::read(tree, id, offset) => {
                texts.push(text);
                continue;
            }
            _ if integer(id) == Some(0) => continue,
            ExprKind::Cast { operand, .. } => Some((operand, offset)),
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                let is_false = tree.constant(condition).map(|value| value.is_zero());
                pending.extend(is_false.is_none().then_some((otherwise, offset)));
                Some((if is_false == Some(true) { otherwise } else { then }, offset))
            }
            ExprKind::Binary { op: Op::Add, left, right, .. } => {
                moved(left, integer(right)).or_else(|| moved(right, integer(left)))
            }
            ExprKind::Binary { op: Op::Sub, left, right, .. } => {
                moved(left, integer(right).and_then(i64::checked_neg))
            }
            ExprKind::AddressOf(element) => {
                match tree[tree.ignore_paren_implicit_casts(element)].kind {
                    ExprKind::Subscript { base, index } => moved(base, integer(index)),
                    _ => None,
                }
            }
            ExprKind::Call { callee, arguments }
                if let Some(function) = tree.function(callee)
                    && function.format_args != 0 =>
            {
                let arguments = tree.list(arguments).iter().zip(1..u32::BITS).rev();
                let formats =
                    arguments.filter(|(_, number)| function.format_args >> number & 1 == 1);
                pending.extend(formats.map(|(&argument, _)| (argument, offset)));
                continue;
            }
            ExprKind::Call { callee, arguments }
                if let Some(function) = tree.function(callee)
                    && let Some(LibraryFunction::Gettext(index)) = function.library
                    && knows_gnu_function(tree, function) =>
            {
                tree.list(arguments).get(usize::from(index)).map(|&message| (message, offset))
            }
            _ => None,
        };
        if next.is_none() && !tree.dialect.policy.format_calls.checks_every_branch {
            break;
        }
    }
    texts
}

impl Text {
    /// The string that `id` is or names, without its first `skipped` units.
    fn read(tree: &Tree, id: ExprId, skipped: i64) -> Option<Self> {
        let mut text = Self::decode(tree, tree.string(id)?)?;
        text.is_in_call = matches!(tree[id].kind, ExprKind::String(_));
        if let TypeKind::Array { length, .. } = tree.types.kind(tree[id].ty) {
            text.is_in_array = !text.is_in_call;
            if let Length::Fixed(length) = length
                && length <= text.bytes.len() as u64
            {
                text.bytes.truncate(length as usize);
                text.is_unterminated = !text.bytes.contains(&0);
                text.bytes.pop();
            }
        }
        text.skipped =
            usize::try_from(skipped).ok().filter(|&offset| offset <= text.bytes.len())?;
        text.bytes.drain(..text.skipped);
        Some(text)
    }

    fn decode(tree: &Tree, tokens: &[StringToken]) -> Option<Self> {
        let dialect = tree.dialect;
        let spelling = |token: &StringToken| tree.sources.names.bytes(token.symbol);
        let unit_bits = tokens.iter().map(|token| match literal::encoding(spelling(token)) {
            Encoding::Plain | Encoding::Utf8 => 8,
            Encoding::Utf16 => 16,
            Encoding::Utf32 => 32,
            Encoding::Wide => dialect.width(dialect.typedef(Typedef::WChar)),
        });
        let unit_bits = unit_bits.max()?;
        let size = tokens.iter().map(|token| spelling(token).len()).sum();
        let (mut bytes, mut offsets) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let mut literal_tokens = Vec::with_capacity(tokens.len());
        for token in tokens {
            let start = bytes.len();
            let push_unit = |unit: u32, offset| {
                bytes.push(if unit_bits == 8 || unit < 0x80 { unit as u8 } else { 0xff });
                offsets.push(offset as u32);
            };
            literal::decode(spelling(token), unit_bits, push_unit).ok()?;
            offsets.push(spelling(token).len() as u32 - 1);
            let spliced = tree.sources.spliced_offsets(token.location);
            literal_tokens.push(LiteralToken {
                token: token.location,
                units: start..bytes.len(),
                spliced,
            });
        }
        Some(Self { bytes, is_wide: unit_bits > 8, literal_tokens, offsets, ..Self::default() })
    }

    /// The token that contains the first of `bytes`, and their range in its spelling, which is cut at
    /// the token's end.
    pub fn locate(&self, bytes: Range<usize>) -> (Location, Range<u32>) {
        let (start, end) = (bytes.start + self.skipped, bytes.end + self.skipped);
        let index = self.literal_tokens.partition_point(|token| token.units.end <= start);
        let index = index.min(self.literal_tokens.len() - 1);
        let LiteralToken { token, units, spliced } = &self.literal_tokens[index];
        let [start, end] = [start, end].map(|unit| self.offsets[unit.min(units.end) + index]);
        let spelling_offset = |index: u32| {
            spliced
                .as_ref()
                .and_then(|offsets| offsets.get(index as usize))
                .map_or(index, |&offset| offset)
        };
        // A splice that follows the last byte is not part of the range.
        (
            *token,
            spelling_offset(start)..if end > start {
                spelling_offset(end - 1) + 1
            } else {
                spelling_offset(start)
            },
        )
    }
}
