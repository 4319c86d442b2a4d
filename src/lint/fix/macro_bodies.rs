//! The replacement lists of macros, as they are spelled.

use rustc_hash::FxHashMap;

use crate::source::{FileOffset, Location, RawItem, RawToken, Sources, TokenKind};

#[derive(Clone, Copy)]
pub struct MacroBody {
    /// The offsets of its first and last token.
    pub bounds: [u32; 2],
    /// Whether it has arithmetic or a cast to `float`. Otherwise it may be a type, or another name
    /// for an object or a function.
    pub is_computation: bool,
}

/// By the name in the `#define`.
#[derive(Default)]
pub struct MacroBodies(FxHashMap<Location, Option<MacroBody>>);

impl MacroBodies {
    /// The body of the macro at `definition`, unless it is empty or not in a file.
    pub fn get(&mut self, sources: &Sources, definition: Location) -> Option<MacroBody> {
        use TokenKind::*;
        *self.0.entry(definition).or_insert_with(|| {
            let body = read_macro_body(sources, sources.spelling(definition)?.0);
            let is_computation = body.array_windows().any(|[before, token, after]| {
                let is_operator = matches!(token.kind, Plus | Minus | Star | Slash)
                    && matches!(before.kind, Identifier | Number | RParen | RBracket)
                    && matches!(after.kind, Identifier | Number | LParen);
                is_operator || (before.kind, token.text, after.kind) == (LParen, b"float", RParen)
            });
            Some(MacroBody { bounds: [body.first()?.offset, body.last()?.offset], is_computation })
        })
    }
}

/// The replacement list of the `#define` whose name is at `name`.
pub fn read_macro_body(sources: &Sources, name: FileOffset) -> Vec<RawToken<'_>> {
    let hash = memchr::memrchr(b'#', &sources.bytes(name.file)[..name.offset as usize]);
    let directive = hash.and_then(|hash| sources.raw_items(name.file, hash as u32).next());
    let Some(RawItem::Directive(_, mut tokens)) = directive else { return Vec::new() };
    let head_length = match &tokens[..] {
        [_, name, next, ..]
            if next.kind == TokenKind::LParen
                && next.offset == name.offset + name.text.len() as u32 =>
        {
            tokens.iter().position(|token| token.kind == TokenKind::RParen).map_or(0, |end| end + 1)
        }
        _ => tokens.len().min(2),
    };
    tokens.split_off(head_length)
}

/// Whether an unparsed macro body is empty, as for `#undef`, or looks like a floating constant.
pub fn is_floating_constant(body: &[RawToken]) -> bool {
    let is_floating = |token: &RawToken| {
        token.kind == TokenKind::Number
            && (token.text.contains(&b'.')
                || (token.text.iter().any(|byte| b"eE".contains(byte))
                    && !token.text.iter().any(|byte| b"xX".contains(byte))))
    };
    let may_be_variable = |token: &RawToken| {
        token.kind == TokenKind::Identifier
            && token.text != b"float"
            && token.text.iter().any(u8::is_ascii_lowercase)
    };
    body.is_empty() || (body.iter().any(is_floating) && !body.iter().any(may_be_variable))
}
