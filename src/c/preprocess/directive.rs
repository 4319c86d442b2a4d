//! Reads the open files and executes their directives.

use std::path::Path;
use std::sync::Arc;

use super::cache::{self, CachedItem, CachedItemId, CachedItemKind, Directive, Test};
use super::expand::Binding;
use super::{Limit, Preprocessor, PreprocessorErrorKind};
use crate::source::{FileId, FileOffset, LineNote, Location, Symbol, Token, TokenKind};

/// A file that is being read.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenFile {
    pub file: FileId,
    /// The position of its next item.
    pub position: u32,
    pub last_item: Option<CachedItemId>,
    /// The search directory that `#include_next` starts from, if it was found in one.
    pub next_directory: Option<usize>,
    /// How many conditionals were open before it.
    pub outer_conditionals: usize,
    pub discards_text: bool,
}

/// An `#if` whose `#endif` is still to come.
#[derive(Debug)]
pub(super) struct Conditional {
    location: Location,
    /// The directive that opened the current group.
    opener: Option<CachedItemId>,
    has_chosen: bool,
    has_else: bool,
}

impl Preprocessor<'_> {
    /// Executes directives until there is text to read, or the input ends.
    pub(super) fn advance(&mut self) -> bool {
        while let Some(open) = self.files.last_mut() {
            let (item, id) = cache::read_item(
                self.sources,
                self.cache,
                open.file,
                open.position,
                open.last_item,
            );
            (open.position, open.last_item) = (item.end, id);
            let (open, location) = (*open, Location::at(item.hash));
            if id.is_some() {
                self.token_count += 2 + item.tokens().len();
                if self.token_count > Limit::UnitSize.value() {
                    self.report_fatal_limit(location, Limit::UnitSize);
                    break;
                }
            }
            match item.kind {
                CachedItemKind::Text if open.discards_text => {}
                CachedItemKind::Text => self.unread = item.tokens(),
                CachedItemKind::Define { name, definition } => {
                    self.bind(name, Binding::Macro { definition, is_active: false });
                    if !self.sources.is_system(open.file) {
                        self.facts.user_defined_names.push(name);
                    }
                }
                CachedItemKind::Directive(directive) => {
                    self.handle_directive(directive, &item, &open)
                }
                CachedItemKind::UnterminatedComment => {
                    self.report(location, PreprocessorErrorKind::UnterminatedComment);
                    self.close_file();
                }
                CachedItemKind::End => {
                    if let Some(conditional) = self.conditionals.get(open.outer_conditionals) {
                        self.report(
                            conditional.location,
                            PreprocessorErrorKind::UnterminatedConditional,
                        );
                    }
                    self.close_file();
                }
            }
            if !self.unread.is_empty() {
                return true;
            }
        }
        false
    }

    pub(super) fn close_file(&mut self) {
        if let Some(open) = self.files.pop() {
            self.conditionals.truncate(open.outer_conditionals);
        }
    }

    fn handle_directive(&mut self, directive: Directive, item: &CachedItem, open: &OpenFile) {
        let location = Location::at(item.hash);
        self.token_count_before_expansion = self.token_count;
        match directive {
            Directive::If(_) if self.conditionals.len() == Limit::ConditionalDepth.value() => {
                self.report_fatal_limit(location, Limit::ConditionalDepth);
            }
            Directive::If(test) => {
                let conditional =
                    Conditional { location, opener: None, has_chosen: false, has_else: false };
                self.open_group(conditional, Some(test), item, open);
            }
            Directive::Elif(test) => self.next_group(Some(test), item, open),
            Directive::Else => self.next_group(None, item, open),
            Directive::Endif => drop(self.close_group(item, open)),
            Directive::Define => {
                self.report(location, PreprocessorErrorKind::Expected("a macro name"))
            }
            Directive::Undef => {
                if let Some(name) = self.parse_macro_name(item) {
                    self.bind(name, Binding::None);
                }
            }
            Directive::Include(inclusion) => {
                self.handle_include(inclusion, location, &self.operands(item), open)
            }
            Directive::Embed => self.handle_embed(location, &self.operands(item)),
            Directive::Line | Directive::LineMarker => self.handle_line_directive(directive, item),
            Directive::Error => self.report(
                location,
                PreprocessorErrorKind::Error(self.spell_tokens(&self.operands(item))),
            ),
            Directive::Pragma => self.handle_pragma(location, &self.operands(item)),
            Directive::Ignored => {}
            Directive::Unknown => self.report(location, PreprocessorErrorKind::UnknownDirective),
        }
    }

    fn operands(&self, item: &CachedItem) -> Vec<Token> {
        self.cache.tokens[item.tokens()].to_vec()
    }

    fn parse_macro_name(&mut self, item: &CachedItem) -> Option<Symbol> {
        match self.cache.tokens[item.tokens()].first() {
            Some(name) if name.kind == TokenKind::Identifier => Some(name.symbol),
            _ => self.report_expected(Location::at(item.hash), "a macro name"),
        }
    }

    /// Enters the group after `item` if it is the first whose condition is true, and otherwise skips it.
    fn open_group(
        &mut self,
        conditional: Conditional,
        test: Option<Test>,
        item: &CachedItem,
        open: &OpenFile,
    ) {
        let is_chosen = !conditional.has_chosen
            && match test {
                None => true,
                Some(Test::Expression) => {
                    self.evaluate_condition(Location::at(item.hash), item.tokens())
                }
                Some(test) => self
                    .parse_macro_name(item)
                    .is_some_and(|name| self.is_defined(name) == (test == Test::Defined)),
            };
        let has_chosen = conditional.has_chosen || is_chosen;
        let opener = open.last_item;
        self.conditionals.push(Conditional {
            opener,
            has_chosen,
            has_else: test.is_none(),
            ..conditional
        });
        if !is_chosen && let Some(open) = self.files.last_mut() {
            open.position = cache::group_end(self.sources, open.file, item);
            if !self.sources.is_system(open.file) {
                let base = self.sources.file(open.file).base;
                self.facts.skipped_ranges.push((open.file, item.hash - base..open.position - base));
            }
        }
    }

    fn next_group(&mut self, test: Option<Test>, item: &CachedItem, open: &OpenFile) {
        if let Some(conditional) = self.close_group(item, open) {
            if conditional.has_else {
                self.report(Location::at(item.hash), PreprocessorErrorKind::NoOpenConditional);
            }
            self.open_group(conditional, test, item, open);
        }
    }

    fn close_group(&mut self, item: &CachedItem, open: &OpenFile) -> Option<Conditional> {
        if self.conditionals.len() == open.outer_conditionals {
            self.report(Location::at(item.hash), PreprocessorErrorKind::NoOpenConditional);
            return None;
        }
        let conditional = self.conditionals.pop()?;
        self.cache.set_group_end(conditional.opener, item.start);
        Some(conditional)
    }

    /// `#line 7 "name"`, or the marker `# 7 "name" 3`, whose flag 3 means a system header.
    fn handle_line_directive(&mut self, directive: Directive, item: &CachedItem) {
        let operands = self.expand_all(&self.operands(item));
        let number = operands
            .first()
            .and_then(|&number| self.spell_tokens(&[number]).replace('\'', "").parse::<u32>().ok());
        let Some(number) = number else {
            return self
                .report(Location::at(item.hash), PreprocessorErrorKind::Expected("a line number"));
        };
        let file_offset = self.sources.decompose_position(item.end);
        let mut note = self.note_at(file_offset);
        note.shift = i64::from(number) - i64::from(self.sources.line_column(file_offset).0) - 1;
        if let Some(name) = operands.get(1).and_then(|&name| self.string_value(name)) {
            note.path = Some(Arc::from(Path::new(&*String::from_utf8_lossy(&name))));
            if directive == Directive::LineMarker {
                note.is_system = operands[2..].iter().any(|&flag| self.spelling(flag) == b"3");
            }
        }
        self.add_note(file_offset.file, note);
    }

    /// A note that changes nothing at `file_offset`.
    pub(super) fn note_at(&self, file_offset: FileOffset) -> LineNote {
        let first = LineNote {
            offset: 0,
            shift: 0,
            path: None,
            is_system: self.sources.is_system(file_offset.file),
        };
        LineNote {
            offset: file_offset.offset,
            ..self.sources.line_note(file_offset).cloned().unwrap_or(first)
        }
    }

    pub(super) fn add_note(&mut self, file: FileId, note: LineNote) {
        let notes = &mut self.sources.file_mut(file).notes;
        match notes.binary_search_by_key(&note.offset, |note| note.offset) {
            Ok(index) => notes[index] = note,
            Err(index) => notes.insert(index, note),
        }
    }
}
