//! Checks in a function's text that every mention of a retyped variable has been analyzed.
//!
//! Trees show neither the other declarators of a declaration, nor uses in skipped groups, unchecked
//! statements, operands of `#` or lambda captures.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lint::constraints::EditSite;
use crate::source::{FileOffset, RawItem, RawToken, Sources, Symbol, TokenKind};

#[derive(Default)]
struct FunctionLocals {
    /// By the `double` keyword: its site, and the name of one declarator.
    declarations: BTreeMap<FileOffset, (EditSite, Symbol)>,
    /// The uses that were analyzed, and the declarators whose initializers were.
    analyzed_names: FxHashSet<FileOffset>,
}

/// By the location of the function's name.
#[derive(Default)]
pub struct LocalDeclarations(BTreeMap<FileOffset, FunctionLocals>);

impl LocalDeclarations {
    /// Records that `mention` of the variable `name`, which `keyword` declares, has been analyzed.
    pub fn add(
        &mut self,
        function: FileOffset,
        keyword: FileOffset,
        site: &EditSite,
        name: Symbol,
        mention: FileOffset,
    ) {
        let locals = self.0.entry(function).or_default();
        locals.declarations.entry(keyword).or_insert_with(|| (site.clone(), name));
        locals.analyzed_names.insert(mention);
    }

    /// Each keyword that must not be edited, with a variable's name and the text that prevents it.
    /// A function is scanned only if one of its keywords `is_editable`.
    pub fn find_blocked(
        &self,
        sources: &Sources,
        is_editable: impl Fn(&EditSite) -> bool,
    ) -> Vec<(EditSite, Arc<str>, FileOffset)> {
        let mut blocked = Vec::new();
        for (&start, FunctionLocals { declarations, analyzed_names }) in &self.0 {
            if !declarations.values().any(|(site, _)| is_editable(site)) {
                continue;
            }
            let tokens = read_function(sources, start);
            let locate = |token: &RawToken| FileOffset { offset: token.offset, ..start };
            let is_analyzed = |token: &RawToken| analyzed_names.contains(&locate(token));
            let parse = |keyword: &FileOffset| {
                let index = tokens.binary_search_by_key(keyword, locate).ok()?;
                parse_declarators(&tokens, index, is_analyzed)
            };
            let declarators: Vec<_> = declarations.keys().map(parse).collect();
            let declared: FxHashSet<_> =
                declarators.iter().flatten().flatten().map(|name| name.offset).collect();
            let mut other_mentions = FxHashMap::default();
            for [previous, token] in tokens.array_windows() {
                let is_member = matches!(previous.kind, TokenKind::Dot | TokenKind::Arrow);
                if !is_member && !declared.contains(&token.offset) && !is_analyzed(token) {
                    other_mentions.entry(token.text).or_insert(locate(token));
                }
            }
            for ((&keyword, (site, name)), declarators) in declarations.iter().zip(declarators) {
                let obstacle = declarators.map_or(Some(keyword), |names| {
                    names.iter().find_map(|name| other_mentions.get(name.text).copied())
                });
                let name = || sources.names.text(*name).into();
                blocked.extend(obstacle.map(|obstacle| (site.clone(), name(), obstacle)));
            }
        }
        blocked
    }
}

/// The tokens from `start` to the end of the next braces, including those of directives.
fn read_function(sources: &Sources, start: FileOffset) -> Vec<RawToken<'_>> {
    let (mut tokens, mut depth) = (Vec::new(), 0);
    for item in sources.raw_items(start.file, start.offset) {
        match item {
            RawItem::Directive(_, directive) => tokens.extend(directive),
            RawItem::Token(token) => {
                tokens.push(token);
                match token.kind {
                    TokenKind::LBrace => depth += 1,
                    TokenKind::RBrace if depth <= 1 => break,
                    TokenKind::RBrace => depth -= 1,
                    _ => {}
                }
            }
        }
    }
    tokens
}

/// The names in the declaration whose type is `tokens[keyword]`, if it has only automatic or
/// constant scalars whose initializers were analyzed.
fn parse_declarators<'a>(
    tokens: &[RawToken<'a>],
    keyword: usize,
    is_analyzed: impl Fn(&RawToken) -> bool,
) -> Option<Vec<RawToken<'a>>> {
    use TokenKind::*;
    let before = tokens[..keyword].iter().rev();
    let mut prefix: Vec<_> = before
        .take_while(|token| !matches!(token.kind, Semicolon | LBrace | RBrace))
        .map(|token| token.text)
        .take(4)
        .collect();
    let mut rest = tokens[keyword + 1..].iter().peekable();
    prefix.extend(rest.next_if(|token| token.text == b"const").map(|token| token.text));
    let is_constant = prefix.iter().any(|word| matches!(*word, b"const" | b"constexpr"));
    let is_allowed = |word: &&[u8]| match *word {
        b"const" | b"constexpr" | b"register" | b"endif" => true,
        b"static" => is_constant,
        _ => false,
    };
    if !prefix.iter().all(is_allowed) {
        return None;
    }
    let mut names = Vec::new();
    loop {
        let name = rest.next().filter(|name| name.kind == Identifier)?;
        names.push(*name);
        let mut next = rest.next()?;
        if next.kind == Eq && is_analyzed(name) {
            let mut depth = 0;
            next = rest.find(|token| {
                depth += i32::from(matches!(token.kind, LParen | LBracket | LBrace));
                depth -= i32::from(matches!(token.kind, RParen | RBracket | RBrace));
                depth <= 0 && matches!(token.kind, Comma | Semicolon)
            })?;
        }
        match next.kind {
            Comma => {}
            Semicolon => return Some(names),
            _ => return None,
        }
    }
}
