//! The directives and conditional groups of one file, independent of any macro's value.

use std::iter;
use std::ops::Range;

use super::{RawItem, RawToken, TokenKind};

/// The text between two directives of one `#if` … `#endif`.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// From the `#` that opens the group to the `#` that closes it.
    pub range: Range<u32>,
    /// From the `#if` to the `#endif`.
    pub conditional: Range<u32>,
    parent: Option<usize>,
}

impl Group {
    /// Whether the conditional has an `#else` or an `#elif`.
    pub fn has_alternatives(&self) -> bool {
        self.range != self.conditional
    }
}

#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// In order of their start. An include guard is the first.
    groups: Vec<Group>,
    /// Each directive, and the innermost group that is open after it.
    directives: Vec<(Range<u32>, Option<usize>)>,
    has_include_guard: bool,
}

impl Outline {
    pub fn new<'a>(items: impl Iterator<Item = RawItem<'a>>) -> Self {
        let mut outline = Self::default();
        // The groups so far of each open conditional.
        let mut open: Vec<Vec<usize>> = Vec::new();
        let (mut top_level_count, mut guard_name, mut defines_guard) = (0, None, false);
        for item in items {
            let RawItem::Directive(range, tokens) = item else {
                top_level_count += usize::from(open.is_empty());
                continue;
            };
            let name = tokens.first().map(|token| token.text).unwrap_or_default();
            top_level_count += usize::from(open.is_empty() && name != b"pragma");
            let operand = tokens.get(1).map(|token| token.text);
            if name != b"pragma"
                && let Some(guard_name) = guard_name.take()
            {
                defines_guard = name == b"define" && operand == Some(guard_name);
            }
            match name {
                b"if" | b"ifdef" | b"ifndef" => {
                    guard_name = find_guard_name(&tokens).filter(|_| outline.groups.is_empty());
                    let parent = open.last().and_then(|groups| groups.last().copied());
                    open.push(vec![outline.open_group(range.start, range.start, parent)]);
                }
                b"else" | b"elif" | b"elifdef" | b"elifndef"
                    if let Some(groups) = open.last_mut() =>
                {
                    let previous = &mut outline.groups[groups[groups.len() - 1]];
                    previous.range.end = range.start;
                    let (start, parent) = (previous.conditional.start, previous.parent);
                    groups.push(outline.open_group(range.start, start, parent));
                }
                b"endif" => {
                    for index in open.pop().unwrap_or_default() {
                        let group = &mut outline.groups[index];
                        group.range.end = group.range.end.min(range.start);
                        group.conditional.end = range.start;
                    }
                }
                _ => {}
            }
            let innermost = open.last().and_then(|groups| groups.last().copied());
            outline.directives.push((range, innermost));
        }
        outline.has_include_guard =
            defines_guard && top_level_count == 1 && !outline.groups[0].has_alternatives();
        outline
    }

    fn open_group(&mut self, start: u32, conditional_start: u32, parent: Option<usize>) -> usize {
        self.groups.push(Group {
            range: start..u32::MAX,
            conditional: conditional_start..u32::MAX,
            parent,
        });
        self.groups.len() - 1
    }

    /// The groups that contain `offset`, innermost first, without the include guard.
    pub fn enclosing_groups(&self, offset: u32) -> impl Iterator<Item = &Group> {
        let count = self.directives.partition_point(|(range, _)| range.start <= offset);
        let innermost = self.directives[..count].last().and_then(|&(_, group)| group);
        iter::successors(innermost, |&index| self.groups[index].parent)
            .filter(|&index| !(self.has_include_guard && index == 0))
            .map(|index| &self.groups[index])
    }

    /// Whether the directive at `offset` opens the include guard.
    pub fn is_include_guard(&self, offset: u32) -> bool {
        self.has_include_guard && self.groups[0].range.start == offset
    }

    /// The last directive that starts at or before `offset`.
    pub fn last_directive(&self, offset: u32) -> Option<Range<u32>> {
        let count = self.directives.partition_point(|(range, _)| range.start <= offset);
        self.directives[..count].last().map(|(range, _)| range.clone())
    }
}

/// The `NAME` of `#ifndef NAME` or `#if !defined(NAME)`.
fn find_guard_name<'a>(tokens: &[RawToken<'a>]) -> Option<&'a [u8]> {
    let is_parenthesis = |kind| matches!(kind, TokenKind::LParen | TokenKind::RParen);
    let spellings: Vec<_> =
        tokens.iter().filter(|token| !is_parenthesis(token.kind)).map(|token| token.text).collect();
    match spellings[..] {
        [b"ifndef", name] | [b"if", b"!", b"defined", name] => Some(name),
        _ => None,
    }
}
