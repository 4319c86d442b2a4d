//! Lexed headers, kept from one translation unit to the next.
//!
//! A file is read as a series of items, each a run of text or one directive. An item is lexed when it
//! is first reached, so a group that no `#if` selects and a macro that is never used are only
//! scanned. The items of headers are cached, as is the end of each `#if` group. That also makes
//! a header with an include guard cost three items to include again.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::definition::{Definition, Part};
use super::include::Lookups;
use crate::source::lexer::Lexer;
use crate::source::{FileId, Interner, Sources, Symbol, Token, TokenKind};

#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// The tokens of cached items. Above `cached_token_count` it is a stack for the main file's current item
    /// and for macro expansions, so that every token is read from this one vector.
    pub(super) tokens: Vec<Token>,
    cached_token_count: usize,
    items: Vec<CachedItem>,
    item_at: FxHashMap<u32, CachedItemId>,
    pub(super) definitions: Vec<Definition>,
    pub(super) parts: Vec<Part>,
    pub(super) lookups: Lookups,
}

/// An index into the cached items.
pub(super) type CachedItemId = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct CachedItem {
    pub kind: CachedItemKind,
    /// The positions of its start, of its `#` and of the next item.
    pub start: u32,
    pub hash: u32,
    pub end: u32,
    /// Where the group that it opens is closed, or zero if that is not yet known.
    group_end: u32,
    /// The text, or the directive's operands.
    tokens: (u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CachedItemKind {
    Text,
    Define { name: Symbol, definition: u32 },
    Directive(Directive),
    UnterminatedComment,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Directive {
    If(Test),
    Elif(Test),
    Else,
    Endif,
    Define,
    Undef,
    Include(Inclusion),
    Embed,
    Line,
    LineMarker,
    Error,
    Pragma,
    Ignored,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined,
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inclusion {
    Plain,
    Next,
    Once,
    /// For `-imacros`.
    MacrosOnly,
}

impl Directive {
    fn from_name(name: &[u8]) -> Self {
        match name {
            b"if" => Self::If(Test::Expression),
            b"ifdef" => Self::If(Test::Defined),
            b"ifndef" => Self::If(Test::Undefined),
            b"elif" => Self::Elif(Test::Expression),
            b"elifdef" => Self::Elif(Test::Defined),
            b"elifndef" => Self::Elif(Test::Undefined),
            b"else" => Self::Else,
            b"endif" => Self::Endif,
            b"define" => Self::Define,
            b"undef" => Self::Undef,
            b"include" => Self::Include(Inclusion::Plain),
            b"include_next" => Self::Include(Inclusion::Next),
            b"import" => Self::Include(Inclusion::Once),
            b"__include_macros" => Self::Include(Inclusion::MacrosOnly),
            b"embed" => Self::Embed,
            b"line" => Self::Line,
            [b'0'..=b'9', ..] => Self::LineMarker,
            b"error" => Self::Error,
            b"pragma" => Self::Pragma,
            b"" | b"warning" | b"ident" | b"sccs" => Self::Ignored,
            _ => Self::Unknown,
        }
    }
}

impl CachedItem {
    pub fn tokens(&self) -> Range<usize> {
        self.tokens.0 as usize..self.tokens.1 as usize
    }
}

impl Cache {
    /// The approximate memory usage, in bytes.
    pub fn memory_usage(&self) -> usize {
        self.cached_token_count * size_of::<Token>()
            + 2 * size_of_val(&self.items[..])
            + size_of_val(&self.definitions[..])
            + size_of_val(&self.parts[..])
            + self.lookups.memory_usage()
    }

    /// Whether the result of a later `#include` could depend on the file at `path`.
    pub fn depends_on(&self, sources: &Sources, path: &Path) -> bool {
        self.lookups.has_file_name(sources, path)
    }

    /// Whether the token at `index` is on the stack, above the cached ones.
    pub(super) fn is_stacked(&self, index: usize) -> bool {
        index >= self.cached_token_count
    }

    /// Notes where the group that `opener` opens is closed.
    pub(super) fn set_group_end(&mut self, opener: Option<CachedItemId>, position: u32) {
        if let Some(opener) = opener {
            self.items[opener as usize].group_end = position;
        }
    }

    fn read(&mut self, lexer: &mut Lexer, names: &mut Interner) -> CachedItem {
        self.tokens.truncate(self.cached_token_count);
        let start = lexer.position();
        lexer.lex_text(names, &mut self.tokens);
        let hash = lexer.position();
        let kind = if self.tokens.len() > self.cached_token_count {
            CachedItemKind::Text
        } else if lexer.is_at_end() {
            CachedItemKind::End
        } else if lexer.eat_hash() {
            self.read_directive(lexer, names)
        } else {
            CachedItemKind::UnterminatedComment
        };
        let tokens = (self.cached_token_count as u32, self.tokens.len() as u32);
        CachedItem { kind, start, hash, end: lexer.position(), group_end: 0, tokens }
    }

    fn read_directive(&mut self, lexer: &mut Lexer, names: &mut Interner) -> CachedItemKind {
        let directive = lexer.lex_directive_name(Directive::from_name);
        match directive {
            Directive::Define => {
                let name =
                    lexer.next_in_line(names).filter(|name| name.kind == TokenKind::Identifier);
                lexer.skip_line();
                if let Some(name) = name {
                    let definition = self.definitions.len() as u32;
                    self.definitions.push(Definition::new(name.location.position));
                    return CachedItemKind::Define { name: name.symbol, definition };
                }
            }
            Directive::Include(_) | Directive::Embed => {
                self.tokens.extend(lexer.lex_angled_name(names))
            }
            Directive::Else | Directive::Endif | Directive::Ignored => lexer.skip_line(),
            _ => {}
        }
        while let Some(token) = lexer.next_in_line(names) {
            self.tokens.push(token);
        }
        CachedItemKind::Directive(directive)
    }
}

/// The item at `position`, and its id if it is cached. `previous` is the item before it.
#[inline]
pub(super) fn read_item(
    sources: &mut Sources,
    cache: &mut Cache,
    file: FileId,
    position: u32,
    previous: Option<CachedItemId>,
) -> (CachedItem, Option<CachedItemId>) {
    // Items are mostly visited in the order in which they were first read.
    if let Some(previous) = previous
        && let Some(item) = cache.items.get(previous as usize + 1)
        && item.start == position
    {
        return (*item, Some(previous + 1));
    }
    if file != FileId::MAIN
        && let Some(&id) = cache.item_at.get(&position)
    {
        return (cache.items[id as usize], Some(id));
    }
    let (mut lexer, names) = sources.lexer(file, position);
    let item = cache.read(&mut lexer, names);
    if file == FileId::MAIN {
        return (item, None);
    }
    let id = cache.items.len() as CachedItemId;
    cache.cached_token_count = cache.tokens.len();
    cache.items.push(item);
    cache.item_at.insert(position, id);
    (item, Some(id))
}

/// The position of the `#elif`, `#else` or `#endif` that closes the group that `opener` opens, or
/// of the end of the file.
pub(super) fn group_end(sources: &mut Sources, file: FileId, opener: &CachedItem) -> u32 {
    if opener.group_end != 0 {
        return opener.group_end;
    }
    let (mut lexer, _) = sources.lexer(file, opener.end);
    let mut depth = 0u32;
    while let Some(hash) = lexer.skip_to_directive() {
        match lexer.lex_directive_name(Directive::from_name) {
            Directive::If(_) => depth += 1,
            Directive::Elif(_) | Directive::Else | Directive::Endif if depth == 0 => return hash,
            Directive::Endif => depth -= 1,
            _ => {}
        }
    }
    lexer.position()
}
