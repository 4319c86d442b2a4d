//! From libclang's positions to locations and tokens.

use std::iter;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::files::FileCache;
use super::macros::MacroUse;
use crate::clang::syntax::{FileIndex, MacroCall, MacroIndex, Position, Preprocessing, Token};
use crate::source::{FileId, FileOffset, Location, Sources};

pub struct Locations<'a> {
    pub files: &'a mut FileCache,
    pub record: &'a Preprocessing,
    file_ids: Vec<Option<FileId>>,
    /// Sorted by start, each with the index of the call whose arguments contain it.
    pub(super) calls: Vec<(MacroCall, Option<usize>)>,
    pub(super) expansions: FxHashMap<(Location, Option<MacroIndex>), u32>,
    pub(super) reachable_macros: FxHashMap<MacroIndex, Rc<[MacroUse]>>,
}

impl<'a> Locations<'a> {
    pub fn new(files: &'a mut FileCache, record: &'a Preprocessing) -> Self {
        let mut calls = Vec::from_iter(record.macro_calls.iter().map(|&call| (call, None)));
        calls.sort_by_key(|(call, _)| call.start);
        calls.dedup_by_key(|(call, _)| call.start);
        for index in 1..calls.len() {
            let outer = list_enclosing(&calls, Some(index - 1), calls[index].0.start).next();
            calls[index].1 = outer;
        }
        let mut file_ids = vec![None; record.files.len()];
        file_ids[0] = Some(FileId::MAIN);
        let (expansions, reachable_macros) = Default::default();
        Self { files, record, file_ids, calls, expansions, reachable_macros }
    }

    pub fn sources(&mut self) -> &mut Sources {
        &mut self.files.sources
    }

    pub fn load_file(&mut self, index: FileIndex) -> FileId {
        *self.file_ids[index].get_or_insert_with(|| {
            let file = &self.record.files[index];
            let id = self.files.load_header(&file.path);
            self.files.sources.file_mut(id).is_system = file.is_system;
            id
        })
    }

    pub fn locate_position(&mut self, position: Position) -> Location {
        let file = self.load_file(position.file);
        let offset = position.offset.min(self.sources().bytes(file).len() as u32);
        self.sources().location(FileOffset { file, offset })
    }

    pub fn locate(&mut self, token: Token) -> Location {
        if !token.is_from_macro() {
            return self.locate_position(token.position);
        }
        let expansion = self.find_expansion(token);
        let spelling = token.spelling.map(|spelling| self.locate_position(spelling));
        Location { expansion, ..spelling.unwrap_or_default() }
    }

    /// The macro calls that contain `position`, innermost first.
    pub fn list_enclosing_calls(&self, position: Position) -> Vec<MacroCall> {
        let last = self.calls.partition_point(|(call, _)| call.start <= position).checked_sub(1);
        list_enclosing(&self.calls, last, position).map(|index| self.calls[index].0).collect()
    }

    /// The tokens of the file from `start` to the offset `end`, each with its text.
    pub fn list_tokens(&mut self, start: Position, end: u32) -> Vec<(Position, Vec<u8>)> {
        let file = self.load_file(start.file);
        let ranges = self.files.list_tokens(file);
        let bytes = self.files.sources.bytes(file);
        (ranges[ranges.partition_point(|range| range.start < start.offset)..].iter())
            .take_while(|range| range.start < end)
            .map(|range| {
                let text = bytes[range.start as usize..range.end as usize].to_vec();
                (Position { offset: range.start, ..start }, text)
            })
            .collect()
    }

    pub fn read_token(&mut self, position: Position) -> Option<(Position, Vec<u8>)> {
        self.list_tokens(position, position.offset + 1).pop()
    }

    /// The parenthesis that closes the one at `open`, before the offset `end`.
    pub fn find_closing_parenthesis(&mut self, open: Position, end: u32) -> Option<Position> {
        let file = self.load_file(open.file);
        let ranges = self.files.list_tokens(file);
        let (bytes, mut depth) = (self.files.sources.bytes(file), 0);
        let tokens = ranges[ranges.partition_point(|range| range.start < open.offset)..].iter();
        let closing = tokens.take_while(|range| range.start < end).find(|range| {
            let first = bytes[range.start as usize];
            depth += i32::from(first == b'(') - i32::from(first == b')');
            depth == 0
        });
        closing.map(|range| Position { offset: range.start, ..open })
    }

    pub fn find_previous_token(&mut self, position: Position) -> Option<Position> {
        let file = self.load_file(position.file);
        let ranges = self.files.list_tokens(file);
        let index = ranges.partition_point(|range| range.start < position.offset).checked_sub(1)?;
        Some(Position { offset: ranges[index].start, ..position })
    }

    /// The operator `symbol` between operands that start at `left` and `right`. libclang does not
    /// give its location, so this looks before the right operand, wherever that is written.
    pub fn find_operator(&mut self, symbol: &str, left: Token, right: Token) -> Token {
        if right.is_from_macro()
            && let Some(spelling) = right.spelling.and_then(|at| self.match_previous(at, symbol))
        {
            return Token { spelling: Some(spelling), ..right };
        }
        let calls = self.list_enclosing_calls(right.position);
        for start in iter::once(right.position).chain(calls.iter().map(|call| call.start)) {
            let position = self.match_previous(start, symbol);
            if let Some(position) =
                position.filter(|&at| at.file != left.position.file || at > left.position)
            {
                return Token { position, spelling: Some(position) };
            }
        }
        // It is in the body of the innermost macro that contains both operands.
        let call = calls.iter().find(|call| contains(call.start, call.end, left.position));
        let Some(call) = call.or(calls.last()) else { return right };
        let extent = self.record.macros[call.definition].extent;
        let body = extent.map_or_default(|(start, end)| self.list_tokens(start, end));
        let spelling = body.into_iter().find(|(_, text)| text == symbol.as_bytes());
        Token { position: call.start, spelling: spelling.map(|(position, _)| position) }
    }

    fn match_previous(&mut self, position: Position, symbol: &str) -> Option<Position> {
        let previous = self.find_previous_token(position)?;
        let (_, text) = self.list_tokens(previous, position.offset).pop()?;
        (text == symbol.as_bytes()).then_some(previous)
    }
}

pub(super) fn contains(start: Position, end: u32, position: Position) -> bool {
    start.file == position.file && (start.offset..end).contains(&position.offset)
}

/// The indices of the calls that contain `position`, among `last` and the calls around it.
fn list_enclosing(
    calls: &[(MacroCall, Option<usize>)],
    last: Option<usize>,
    position: Position,
) -> impl Iterator<Item = usize> {
    iter::successors(last, |&index| calls[index].1)
        .filter(move |&index| contains(calls[index].0.start, calls[index].0.end, position))
}
