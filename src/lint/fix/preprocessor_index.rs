//! Answers which text of a translation unit another preprocessor configuration could change.

use std::collections::{BTreeMap, VecDeque};
use std::iter;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::macro_bodies::MacroBodies;
use super::skipped_names::SkippedNames;
use crate::ir::{Inclusion, PreprocessorFacts};
use crate::source::{FileId, FileOffset, MacroExpansion, RawItem, Sources, TokenKind};

/// How a declaration reaches an edit.
#[derive(Clone, Debug)]
pub enum Visibility {
    /// In every configuration that compiles the edit, through these headers.
    Unconditional(Rc<[Arc<Path>]>),
    /// Under a conditional that does not enclose the edit.
    Conditional {
        /// Whether another configuration selects other text, and not merely none.
        has_alternatives: bool,
    },
    /// From a file that the edited file does not include.
    External,
}

/// An outermost use of a macro, with all the expansions inside it.
pub struct MacroCall {
    /// The offset of its last token.
    pub last: u32,
    pub outermost: MacroExpansion,
    /// The first expansion of each function-like macro, and of each macro that supplied the name of
    /// one.
    pub callers: Vec<MacroExpansion>,
}

impl MacroCall {
    fn add_expansion(&mut self, sources: &Sources, expansion: MacroExpansion) {
        if !expansion.has_arguments {
            return;
        }
        for caller in iter::once(expansion).chain(sources.expansion_stack(expansion.call_site)) {
            let definition = caller.definition_location;
            if self.callers.iter().all(|known| known.definition_location != definition) {
                self.callers.push(caller);
            }
        }
    }
}

/// Built incrementally, as the front end advances.
#[derive(Default)]
pub struct PreprocessorIndex {
    /// One id for each file, although several paths may lead to it.
    canonical_files: FxHashMap<Arc<Path>, FileId>,
    /// By the canonical id of the header.
    inclusions: FxHashMap<FileId, Vec<Inclusion>>,
    inclusion_count: usize,
    /// By header, edited file, and start of the innermost group around the edit.
    visibilities: FxHashMap<(FileId, FileId, Option<u32>), Visibility>,
    /// By the location of the macro's name.
    macro_calls: BTreeMap<FileOffset, MacroCall>,
    expansion_count: usize,
    last_call: Option<FileOffset>,
    pub macro_bodies: MacroBodies,
    pub skipped_names: SkippedNames,
    /// The start and the end of each group that was skipped.
    skipped_groups: BTreeMap<FileOffset, u32>,
    skipped_count: usize,
}

impl PreprocessorIndex {
    /// Indexes what the preprocessor has done since the last call.
    pub fn update(&mut self, sources: &Sources, facts: &PreprocessorFacts) {
        for &inclusion in &facts.inclusions[self.inclusion_count..] {
            let header = self.canonical_file(sources, inclusion.header);
            self.inclusions.entry(header).or_default().push(inclusion);
            self.inclusion_count += 1;
            self.visibilities.clear();
        }
        for (range, expansion) in sources.macro_calls(self.expansion_count) {
            self.expansion_count += 1;
            if !sources.is_system_at(range.start) {
                self.add_expansion(sources, range, expansion);
            }
        }
        for (file, range) in &facts.skipped_ranges[self.skipped_count..] {
            self.skipped_count += 1;
            self.add_skipped_group(sources, facts, *file, range.clone());
        }
    }

    fn add_expansion(
        &mut self,
        sources: &Sources,
        range: Range<FileOffset>,
        expansion: MacroExpansion,
    ) {
        let outer = self.last_call.and_then(|start| {
            let call = self.macro_calls.get_mut(&start)?;
            (start..=FileOffset { offset: call.last, ..start })
                .contains(&range.start)
                .then_some(call)
        });
        if let Some(outer) = outer {
            outer.last = outer.last.max(range.end.offset);
            outer.add_expansion(sources, expansion);
        } else {
            let mut call =
                MacroCall { last: range.end.offset, outermost: expansion, callers: Vec::new() };
            call.add_expansion(sources, expansion);
            self.macro_calls.insert(range.start, call);
            self.last_call = Some(range.start);
        }
    }

    fn add_skipped_group(
        &mut self,
        sources: &Sources,
        facts: &PreprocessorFacts,
        file: FileId,
        range: Range<u32>,
    ) {
        let start = FileOffset { file, offset: range.start };
        if is_repeated_header(sources, facts, start)
            || self.skipped_groups.insert(start, range.end).is_some()
        {
            return;
        }
        self.skipped_names.add_group(sources, file, range);
    }

    fn canonical_file(&mut self, sources: &Sources, file: FileId) -> FileId {
        sources
            .real_path(file)
            .map_or(file, |path| *self.canonical_files.entry(path.clone()).or_insert(file))
    }

    /// The last outermost macro call that starts at or before `file_offset`, in the same file.
    pub fn last_macro_call(&self, file_offset: FileOffset) -> Option<(FileOffset, &MacroCall)> {
        let (&start, call) = self
            .macro_calls
            .range(FileOffset { offset: 0, ..file_offset }..=file_offset)
            .next_back()?;
        Some((start, call))
    }

    /// The outermost macro call that contains `file_offset`.
    pub fn enclosing_macro_call(&self, file_offset: FileOffset) -> Option<&MacroCall> {
        self.last_macro_call(file_offset)
            .map(|(_, call)| call)
            .filter(|call| file_offset.offset <= call.last)
    }

    /// The outermost macro calls that start in `file` at one of `offsets`.
    pub fn macro_calls_in(
        &self,
        file: FileId,
        offsets: Range<u32>,
    ) -> impl Iterator<Item = (u32, &MacroCall)> {
        let calls = self.macro_calls.range(FileOffset { file, offset: offsets.start }..);
        calls
            .take_while(move |(start, _)| start.file == file && start.offset < offsets.end)
            .map(|(start, call)| (start.offset, call))
    }

    /// Whether a skipped group in the function whose name is at `start` has an arithmetic operator.
    pub fn skips_operations_in_function(&self, sources: &Sources, start: FileOffset) -> bool {
        use TokenKind::*;
        let (mut depth, mut skipped_end) = (0, 0);
        for item in sources.raw_items(start.file, start.offset) {
            match item {
                RawItem::Directive(range, _) => {
                    let group =
                        self.skipped_groups.get(&FileOffset { offset: range.start, ..start });
                    skipped_end = skipped_end.max(group.copied().unwrap_or(0));
                }
                RawItem::Token(token) => match (token.kind, token.offset < skipped_end) {
                    (Star | StarEq | Slash | SlashEq | Plus | PlusEq | Minus | MinusEq, true) => {
                        return true;
                    }
                    (LBrace, false) => depth += 1,
                    (RBrace, false) if depth <= 1 => break,
                    (RBrace, false) => depth -= 1,
                    _ => {}
                },
            }
        }
        false
    }

    /// How the text at `declaration` reaches `edit`.
    pub fn find_visibility(
        &mut self,
        sources: &Sources,
        declaration: FileOffset,
        edit: FileOffset,
    ) -> Visibility {
        let [from, to] =
            [declaration.file, edit.file].map(|file| self.canonical_file(sources, file));
        let edit = FileOffset { file: to, ..edit };
        let own = self.find_condition(sources, FileOffset { file: from, ..declaration }, edit);
        let group =
            sources.outline(to).enclosing_groups(edit.offset).next().map(|group| group.range.start);
        let inherited = self.visibilities.get(&(from, to, group)).cloned().unwrap_or_else(|| {
            let visibility = self.find_file_visibility(sources, from, edit);
            self.visibilities.insert((from, to, group), visibility.clone());
            visibility
        });
        match (own, inherited) {
            (None, inherited) | (Some(false), inherited @ Visibility::Conditional { .. }) => {
                inherited
            }
            (Some(has_alternatives), _) => Visibility::Conditional { has_alternatives },
        }
    }

    /// Whether the conditionals around `file_offset` that do not enclose `edit` have alternatives; `None`
    /// if there is no such conditional.
    fn find_condition(
        &mut self,
        sources: &Sources,
        file_offset: FileOffset,
        edit: FileOffset,
    ) -> Option<bool> {
        let outline = sources.outline(file_offset.file);
        let groups = outline.enclosing_groups(file_offset.offset);
        groups
            .filter(|group| file_offset.file != edit.file || !group.range.contains(&edit.offset))
            .map(|group| group.has_alternatives())
            .max()
    }

    fn find_file_visibility(
        &mut self,
        sources: &Sources,
        header: FileId,
        edit: FileOffset,
    ) -> Visibility {
        if let Some(visibility) = self.search_includers(sources, header, edit) {
            return visibility;
        }
        let main_file =
            FileOffset { file: self.canonical_file(sources, FileId::MAIN), offset: u32::MAX };
        match self.search_includers(sources, header, main_file) {
            Some(conditional @ Visibility::Conditional { .. }) => conditional,
            _ => Visibility::External,
        }
    }

    /// The least conditional chain of `#include` directives from `edit`'s file to `header`.
    fn search_includers(
        &mut self,
        sources: &Sources,
        header: FileId,
        edit: FileOffset,
    ) -> Option<Visibility> {
        // One queue each for no condition, a condition without alternatives, and one with them.
        let mut queues: [VecDeque<(FileId, Option<FileId>)>; 3] = Default::default();
        queues[0].push_back((header, None));
        let mut included_files = FxHashMap::default();
        while let Some(level) = queues.iter().position(|queue| !queue.is_empty())
            && let Some((file, included)) = queues[level].pop_front()
        {
            if included_files.contains_key(&file) {
                continue;
            }
            included_files.insert(file, included);
            if file == edit.file {
                let headers = iter::successors(included, |file| included_files[file]);
                return Some(match level {
                    0 => Visibility::Unconditional(
                        headers.filter_map(|file| sources.real_path(file).cloned()).collect(),
                    ),
                    _ => Visibility::Conditional { has_alternatives: level == 2 },
                });
            }
            for inclusion in self.inclusions.get(&file).cloned().unwrap_or_default() {
                let directive = sources.expansion_location(inclusion.location);
                let includer = self.canonical_file(sources, directive.file);
                let condition =
                    self.find_condition(sources, FileOffset { file: includer, ..directive }, edit);
                let edge_level = match condition {
                    _ if inclusion.is_computed => 2,
                    Some(has_alternatives) => 1 + usize::from(has_alternatives),
                    None => 0,
                };
                queues[level.max(edge_level)].push_back((includer, Some(file)));
            }
        }
        None
    }
}

/// Whether the group at `start` is a whole header that its guard skipped, since it was read before.
pub fn is_repeated_header(sources: &Sources, facts: &PreprocessorFacts, start: FileOffset) -> bool {
    let is_same_file = |file| {
        sources.bytes(file).len() == sources.bytes(start.file).len()
            && sources.real_path(file) == sources.real_path(start.file)
    };
    let mut inclusions = facts.inclusions.iter().filter(|inclusion| is_same_file(inclusion.header));
    inclusions.nth(1).is_some() && sources.outline(start.file).is_include_guard(start.offset)
}
