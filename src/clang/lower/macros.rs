//! Macro expansions. libclang records only the outermost ones, so the others are inferred from the
//! names in each macro's body.

use std::collections::VecDeque;
use std::iter;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::locations::{Locations, contains};
use crate::clang::syntax::{MacroCall, MacroIndex, Position, Token};
use crate::source::Location;

/// A macro that leads to more macros than this has its nested expansions recorded for one call only.
const MAX_NESTED_MACROS: usize = 256;

/// A macro that another leads to.
#[derive(Clone, Copy)]
pub struct MacroUse {
    pub definition: MacroIndex,
    /// The index of the entry whose body names it, and the position of that name.
    user: Option<(usize, Position)>,
    /// Whether other names lead to it too, whose expansions cannot be told from this one.
    is_ambiguous: bool,
}

impl Locations<'_> {
    /// Records every expansion of the unit, so that a fix knows of those that no expression shows.
    pub fn add_macro_calls(&mut self) {
        let mut calls = self.record.macro_calls[self.record.inherited_call_count..].to_vec();
        calls.sort_by_key(|call| call.start);
        let mut large_macros = FxHashSet::default();
        for call in calls {
            if self.is_definition_test(call.start) {
                continue;
            }
            let mut expansions = vec![self.add_call(call)];
            let reached = self.list_reachable_macros(call.definition);
            if reached.len() <= MAX_NESTED_MACROS || large_macros.insert(call.definition) {
                for entry in reached.iter() {
                    if let Some((user, name)) = entry.user {
                        expansions.push(self.add_nested_call(
                            expansions[user],
                            name,
                            entry.definition,
                        ));
                    }
                }
            }
        }
    }

    /// libclang records the operand of `#ifdef` and `defined` as an expansion.
    fn is_definition_test(&mut self, name: Position) -> bool {
        let file = self.load_file(name.file);
        let before = self
            .sources()
            .bytes(file)
            .get(..name.offset as usize)
            .unwrap_or_default()
            .trim_ascii_end();
        let before = before.strip_suffix(b"(").map_or(before, <[u8]>::trim_ascii_end);
        let word = before.rsplit(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').next();
        matches!(
            word,
            Some(b"defined" | b"ifdef" | b"ifndef" | b"elifdef" | b"elifndef" | b"undef")
        )
    }

    /// The innermost expansion that `token`, which is from a macro, comes from.
    pub(super) fn find_expansion(&mut self, token: Token) -> u32 {
        let Some(call) = self.find_call(token.position) else {
            let name = self.locate_position(token.position);
            return self.add_expansion(None, name, name);
        };
        let mut expansion = self.add_call(call);
        for entry in self.find_chain(token).into_iter().rev() {
            if let Some((_, name)) = entry.user {
                expansion = self.add_nested_call(expansion, name, entry.definition);
            }
        }
        expansion
    }

    /// Whether macros may use `token` in a way that no expression shows, as an operand of `#` or
    /// `##` or in an expansion that is not recorded.
    pub fn has_unseen_uses(&mut self, token: Token) -> bool {
        let macros = &self.record.macros;
        let is_untraced = token.is_from_macro() && token.spelling.is_some() && {
            let chain = self.find_chain(token);
            chain.is_empty() || chain.iter().any(|entry| entry.is_ambiguous)
        };
        is_untraced
            || self.list_enclosing_calls(token.position).into_iter().any(|call| {
                let reached = self.list_reachable_macros(call.definition);
                reached.len() > MAX_NESTED_MACROS
                    || reached.iter().any(|entry| macros[entry.definition].has_operator)
            })
    }

    /// The token that closes the parenthesis `open`, if both are in the body of one macro.
    pub fn find_closing_in_macro(&mut self, open: Token) -> Option<Token> {
        let (_, end) = self.record.macros[self.find_chain(open).first()?.definition].extent?;
        Some(Token { spelling: Some(self.find_closing_parenthesis(open.spelling?, end)?), ..open })
    }

    fn find_call(&self, start: Position) -> Option<MacroCall> {
        let index = self.calls.binary_search_by_key(&start, |(call, _)| call.start).ok()?;
        Some(self.calls[index].0)
    }

    fn add_call(&mut self, call: MacroCall) -> u32 {
        // The call ends with its name or with a parenthesis.
        let name_end = call.start.offset + self.record.macros[call.definition].name.len() as u32;
        let last = if call.end > name_end {
            Position { offset: call.end - 1, ..call.start }
        } else {
            call.start
        };
        let [name, last] = [call.start, last].map(|position| self.locate_position(position));
        self.add_expansion(Some(call.definition), name, last)
    }

    /// Adds the use of `definition` at `name`, in the body of the macro of `expansion`.
    fn add_nested_call(&mut self, expansion: u32, name: Position, definition: MacroIndex) -> u32 {
        // Any other location than the name's marks a call with arguments.
        let offset = name.offset + u32::from(self.record.macros[definition].is_function_like);
        let [name, last] = [name, Position { offset, ..name }]
            .map(|at| Location { expansion, ..self.locate_position(at) });
        self.add_expansion(Some(definition), name, last)
    }

    fn add_expansion(&mut self, index: Option<MacroIndex>, name: Location, last: Location) -> u32 {
        if let Some(&expansion) = self.expansions.get(&(name, index)) {
            return expansion;
        }
        let definition = index.map(|index| &self.record.macros[index]);
        let start =
            definition.and_then(|definition| Some(self.locate_position(definition.extent?.0)));
        let sources = self.sources();
        let symbol = match (definition, sources.spelling(name)) {
            (Some(definition), _) => sources.intern(&definition.name),
            // The name was another macro's argument, so the record lacks the call.
            (None, Some((at, length))) => {
                let text = sources.bytes(at.file)[at.offset as usize..][..length as usize].to_vec();
                sources.names.intern(&text)
            }
            (None, None) => sources.intern(""),
        };
        let expansion =
            sources.add_expansion(symbol, start.unwrap_or_default().position, name, last);
        self.expansions.insert((name, index), expansion);
        expansion
    }

    /// `outermost` and each macro that it leads to, nearest first.
    pub fn list_reachable_macros(&mut self, outermost: MacroIndex) -> Rc<[MacroUse]> {
        let macros = &self.record.macros;
        let list = || {
            let (mut reached, mut indices) = (Vec::<MacroUse>::new(), FxHashMap::default());
            let mut pending = VecDeque::from([(outermost, None)]);
            while let Some((definition, user)) = pending.pop_front() {
                let index = *indices.entry(definition).or_insert(reached.len());
                if let Some(known) = reached.get_mut(index) {
                    known.is_ambiguous = true;
                    continue;
                }
                reached.push(MacroUse { definition, user, is_ambiguous: false });
                let Some((start, _)) = macros[definition].extent else { continue };
                let uses = macros[definition].uses.iter();
                pending.extend(
                    uses.map(|&(offset, used)| (used, Some((index, Position { offset, ..start })))),
                );
            }
            reached.into()
        };
        self.reachable_macros.entry(outermost).or_insert_with(list).clone()
    }

    /// The shortest chain of macros that `token` can come through, innermost first.
    fn find_chain(&mut self, token: Token) -> Vec<MacroUse> {
        let Some((call, spelling)) = self.find_call(token.position).zip(token.spelling) else {
            return Vec::new();
        };
        let reached = self.list_reachable_macros(call.definition);
        let innermost = reached.iter().find(|entry| {
            let extent = self.record.macros[entry.definition].extent;
            extent.is_some_and(|(start, end)| contains(start, end, spelling))
        });
        iter::successors(innermost, |entry| Some(&reached[entry.user?.0])).copied().collect()
    }
}
