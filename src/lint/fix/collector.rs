//! Collects the fix constraints of one translation unit.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::local_declarations::LocalDeclarations;
use super::macro_bodies::{is_floating_constant, read_macro_body};
use super::multiply_add::MultiplyAdds;
use super::preprocessor_index::{PreprocessorIndex, is_repeated_header};
use super::provenance::{Provenance, Trace};
use crate::ir::{ExprKind, FunctionId, MathFunction, PreprocessorFacts, TranslationUnit, Tree};
use crate::lint::constraints::{
    EditSite, EnclosingMacro, Fallback, FixCandidate, FixConstraints, RealPath, Replacement,
};
use crate::lint::edit::compute_digest;
use crate::lint::files::Files;
use crate::lint::{FilePosition, FixReason, FixReasonKind, Position};
use crate::source::{FileId, FileOffset, Location, MacroExpansion, Sources, Symbol};

/// A candidate whose properties depend on the rest of the translation unit.
struct DeferredCandidate {
    candidate: FixCandidate,
    function: Option<FunctionId>,
    changes_generated_code: bool,
}

#[derive(Default)]
pub struct FixCollector {
    constraints: FixConstraints,
    candidates: Vec<DeferredCandidate>,
    pub(super) index: PreprocessorIndex,
    multiply_adds: MultiplyAdds,
    /// The start and the length of each edit that corrects a defect in the current tree.
    pub(super) corrected_ranges: BTreeMap<EditSite, usize>,
    /// By the name of the macro.
    pub(super) cast_sites: FxHashMap<Symbol, BTreeSet<EditSite>>,
    pub(super) locals: LocalDeclarations,
    /// The location of each function's name.
    function_starts: FxHashMap<FunctionId, FileOffset>,
    /// The macro expansions whose tokens have been analyzed.
    visited_expansions: FxHashSet<Location>,
    runtime_macros: FxHashSet<Symbol>,
    digested_files: FxHashSet<FileId>,
}

impl FixCollector {
    pub fn entry_count(&self) -> usize {
        self.candidates.len() + self.constraints.entry_count()
    }

    pub(super) fn add_tree(&mut self, tree: &Tree) {
        self.multiply_adds.add_tree(tree);
        for id in tree.ids().filter(|&id| tree.constant(id).is_none()) {
            if let ExprKind::Variable { .. } | ExprKind::Call { .. } = tree[id].kind {
                let expansions = tree.sources.expansion_stack(tree[id].location);
                self.runtime_macros.extend(expansions.map(|expansion| expansion.name));
            }
        }
        let Some(id) = tree.enclosing_function else { return };
        if tree[id].math_function().is_some() {
            self.constraints.block_function(&tree.sources.text(tree[id].name));
        }
        if let Some(prototype) = tree[id].prototype {
            let start =
                tree.sources.expansion_location(tree.declaration(prototype.declaration).location);
            self.function_starts.insert(id, start);
        }
    }

    /// The replacement of the bytes `within` the spelling of `token`, if the user wrote them.
    pub fn make_replacement(
        &mut self,
        sources: &Sources,
        files: &mut Files,
        token: Location,
        within: Range<u32>,
        after: String,
    ) -> Option<Replacement> {
        let (start, _) = user_spelling(sources, token)?;
        let file_offset = FileOffset { offset: start.offset + within.start, ..start };
        let bytes = sources.bytes(file_offset.file);
        let before =
            str::from_utf8(bytes.get(file_offset.offset as usize..)?.get(..within.len())?).ok()?;
        if before.contains(['\\', '\n', '\r']) {
            return None;
        }
        let site = edit_site(sources, files, file_offset);
        if self.digested_files.insert(file_offset.file) {
            self.constraints.digests.insert((site.file.clone(), compute_digest(bytes)));
        }
        self.mark_expansion_visited(sources, token);
        let enclosing_macro = sources.expansion_stack(token).next().and_then(|expansion| {
            Some(EnclosingMacro {
                definition: definition_site(sources, files, expansion)?,
                name: sources.names.text(expansion.name).into(),
                has_arguments: expansion.has_arguments,
            })
        });
        let (line, column) = sources.line_column(file_offset);
        Some(Replacement {
            site,
            position: Position { line, column },
            before: before.to_owned(),
            after,
            enclosing_macro,
            fallback: Fallback::None,
        })
    }

    /// Runs `trace` for an edit of the token at `edit`.
    pub fn trace_provenance(
        &mut self,
        tree: Tree,
        edit: Location,
        trace: impl FnOnce(&mut Provenance),
    ) -> Trace {
        let Some(facts) = tree.preprocessor else {
            let reason =
                Some((FixReasonKind::UnknownType.into(), tree.sources.expansion_location(edit)));
            return Trace { reason, dependencies: Vec::new() };
        };
        self.index.update(tree.sources, facts);
        let mut provenance = Provenance::new(tree, &mut self.index, edit);
        trace(&mut provenance);
        provenance.finish()
    }

    /// Adds the candidate of a rule that reports a defect. It takes precedence over the promotion
    /// fixes of the same tree.
    pub fn add_correction(&mut self, tree: &Tree, candidate: FixCandidate) {
        let ranges =
            candidate.replacements.iter().map(|edit| (edit.site.clone(), edit.before.len()));
        self.corrected_ranges.extend(ranges);
        self.add_candidate(tree, candidate, false);
    }

    /// Adds `candidate`, or blocks its edits if its reason is blocking.
    pub fn add_candidate(
        &mut self,
        tree: &Tree,
        candidate: FixCandidate,
        changes_generated_code: bool,
    ) {
        match candidate.unsafe_reason.as_ref().filter(|reason| reason.kind.is_blocking()) {
            Some(reason) => {
                for replacement in candidate.alternatives() {
                    self.block_site(replacement.site.clone(), reason.clone());
                }
            }
            None => {
                let function = tree.enclosing_function;
                self.candidates.push(DeferredCandidate {
                    candidate,
                    function,
                    changes_generated_code,
                });
            }
        }
    }

    /// Why an earlier use has blocked `site`.
    pub(super) fn find_blocking_reason(&self, site: &EditSite) -> Option<&FixReason> {
        self.constraints.sites.get(site)
    }

    pub fn block_site(&mut self, site: EditSite, reason: FixReason) {
        self.constraints.sites.add(site, reason);
    }

    pub(super) fn mark_expansion_visited(&mut self, sources: &Sources, token: Location) {
        self.visited_expansions
            .extend(sources.expansion_stack(token).next().map(|expansion| expansion.call_site));
    }

    /// Whether `candidate` has a finding, and no use so far has blocked one of its required edits.
    fn may_fix_finding(&self, candidate: &FixCandidate) -> bool {
        let is_blocked = |edit: &Replacement| {
            edit.fallback == Fallback::None && self.find_blocking_reason(&edit.site).is_some()
        };
        candidate.fixed_rule.is_some() && !candidate.replacements.iter().any(is_blocked)
    }

    fn block_conditional_casts(&mut self, sources: &Sources, files: &mut Files) {
        for (name, sites) in &self.cast_sites {
            let definitions = self.index.skipped_names.definitions.get(sources.names.bytes(*name));
            if let Some(&definition) = (definitions.into_iter().flatten())
                .find(|&&definition| !is_floating_constant(&read_macro_body(sources, definition)))
            {
                let reason =
                    FixReason::named(FixReasonKind::ConditionalConstant, &sources.text(*name))
                        .with_location(file_position(sources, files, definition));
                sites
                    .iter()
                    .for_each(|site| self.constraints.sites.add(site.clone(), reason.clone()));
            }
        }
    }

    fn block_skipped_functions(&mut self) {
        let skipped = &self.index.skipped_names;
        let declared = skipped.declarations.keys().chain(skipped.narrow_declarations.keys());
        for name in declared.filter_map(|name| str::from_utf8(name).ok()) {
            self.constraints.block_function(name);
        }
    }

    fn add_preprocessor_facts(
        &mut self,
        sources: &Sources,
        facts: &PreprocessorFacts,
        files: &mut Files,
    ) {
        for &name in &facts.user_defined_names {
            self.constraints.block_function(&sources.text(name));
        }
        // Skipped groups are read only where they can restrict a fix.
        if self.candidates.iter().any(|deferred| self.may_fix_finding(&deferred.candidate)) {
            self.index.update(sources, facts);
            self.block_skipped_functions();
            self.block_conditional_casts(sources, files);
        }
        for groups in facts.skipped_ranges.chunk_by(|a, b| a.0 == b.0) {
            let (file, offset) = (groups[0].0, groups[0].1.start);
            let Some(path) = sources.real_path(file) else { continue };
            let is_repeated = is_repeated_header(sources, facts, FileOffset { file, offset });
            let ranges = groups[usize::from(is_repeated)..].iter();
            let known = self.constraints.skipped_groups.entry(RealPath(path.clone())).or_default();
            known.extend(ranges.map(|(_, range)| (range.start, range.end)));
        }
        self.block_macro_operands(sources, facts, files);
        self.add_skipped_code(sources);
        let real_path = |file| sources.real_path(file).cloned().map(RealPath);
        let headers = facts.inclusions.iter().map(|inclusion| inclusion.header);
        self.constraints.checked_files.extend(headers.chain([FileId::MAIN]).filter_map(real_path));
        self.constraints
            .read_only_files
            .extend(facts.system_headers.iter().copied().filter_map(real_path));
    }

    /// The constraints of the whole translation unit. A rule about generated code has no finding in
    /// a function unless it `is_emitted`.
    pub fn finish(
        mut self,
        unit: &TranslationUnit,
        files: &mut Files,
        is_emitted: impl Fn(FunctionId) -> bool,
    ) -> FixConstraints {
        self.block_unvisited_macros(unit.sources, files);
        for (site, name, file_offset) in self
            .locals
            .find_blocked(unit.sources, |site| self.constraints.sites.get(site).is_none())
        {
            let reason = FixReason::named(FixReasonKind::DoubleVariable, &name);
            let location = file_position(unit.sources, files, file_offset);
            self.constraints.sites.add(site, reason.with_location(location));
        }
        if let Some(facts) = unit.preprocessor {
            self.add_preprocessor_facts(unit.sources, facts, files);
        }
        let float_option = self.index.skipped_names.float_option.map(|file_offset| {
            let location = file_position(unit.sources, files, file_offset);
            FixReason::from(FixReasonKind::FloatOptions).with_location(location)
        });
        let has_missing_header = unit.preprocessor.is_some_and(|facts| facts.has_missing_header);
        let unit_reason = float_option
            .or_else(|| has_missing_header.then(|| FixReasonKind::MissingHeader.into()));
        let constraints = &mut self.constraints;
        let runtime_macros = self.runtime_macros.iter().map(|&name| unit.sources.text(name).into());
        constraints.runtime_macros.extend(runtime_macros);
        constraints.skipped_includes.extend(self.index.skipped_names.includes);

        let affected = self.multiply_adds.find_affected_functions(unit.call_graph);
        for DeferredCandidate { mut candidate, function, changes_generated_code } in self.candidates
        {
            if changes_generated_code
                && function.is_some_and(|function| affected.contains(&function))
            {
                candidate.unsafe_reason =
                    candidate.unsafe_reason.max(Some(FixReasonKind::Contraction.into()));
            }
            candidate.unsafe_reason = candidate.unsafe_reason.max(unit_reason.clone());
            candidate
                .fixed_rule
                .take_if(|rule| rule.needs_emitted_code() && !function.is_none_or(&is_emitted));
            constraints.candidates.insert(candidate);
        }
        self.constraints
    }

    /// An edit to the operand of `#` changes a string, and one to that of `##` may not compile.
    fn block_macro_operands(
        &mut self,
        sources: &Sources,
        facts: &PreprocessorFacts,
        files: &mut Files,
    ) {
        let edited_offsets: FxHashSet<_> = (self.candidates.iter())
            .flat_map(|deferred| deferred.candidate.alternatives())
            .map(|replacement| replacement.site.offset)
            .collect();
        for (file_offset, _) in
            facts.macro_operator_operands.iter().filter_map(|&token| user_spelling(sources, token))
        {
            let text = &sources.bytes(file_offset.file)[file_offset.offset as usize..];
            let length = text
                .iter()
                .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_')
                .count();
            let is_number = matches!(text.first(), Some(b'0'..=b'9' | b'.'));
            if is_number
                || edited_offsets.contains(&file_offset.offset)
                || str::from_utf8(&text[..length]).ok().and_then(MathFunction::from_name).is_some()
            {
                let reason = FixReason::from(FixReasonKind::MacroOperator)
                    .with_location(file_position(sources, files, file_offset));
                self.block_site(edit_site(sources, files, file_offset), reason);
            }
        }
    }

    /// Blocks the macros that are expanded where no expression was analyzed, as in `unchecked` code
    /// or a system header's function.
    fn block_unvisited_macros(&mut self, sources: &Sources, files: &mut Files) {
        let mut blocked = FxHashSet::default();
        for expansion in sources.expansions() {
            if !self.visited_expansions.contains(&expansion.call_site)
                && blocked.insert(expansion.definition_location)
                && may_be_edited(sources, expansion)
                && let Some(definition) = definition_site(sources, files, expansion)
            {
                let reason = FixReason::named(
                    FixReasonKind::UncheckedMacroUse,
                    &sources.names.text(expansion.name),
                );
                let location =
                    file_position(sources, files, sources.expansion_location(expansion.call_site));
                self.block_site(definition, reason.with_location(location));
            }
        }
    }

    /// A skipped group inside a function may contain a multiply-add.
    fn add_skipped_code(&mut self, sources: &Sources) {
        let mut functions: Vec<_> = self
            .candidates
            .iter()
            .filter(|deferred| deferred.changes_generated_code)
            .filter_map(|deferred| deferred.function)
            .collect();
        functions.dedup();
        for function in functions {
            let Some(&start) = self.function_starts.get(&function) else { continue };
            if self.index.skips_operations_in_function(sources, start) {
                self.multiply_adds.add_unknown_code(function);
            }
        }
    }
}

pub(super) fn edit_site(sources: &Sources, files: &mut Files, file_offset: FileOffset) -> EditSite {
    EditSite {
        file: files.real_path(sources, sources.path(file_offset.file)),
        offset: file_offset.offset,
    }
}

/// The position of `file_offset`, if it is in a file on disk.
pub fn file_position(
    sources: &Sources,
    files: &mut Files,
    file_offset: FileOffset,
) -> Option<FilePosition> {
    sources.real_path(file_offset.file)?;
    let (line, column) = sources.line_column(file_offset);
    Some(FilePosition {
        file: files.real_path(sources, sources.path(file_offset.file)),
        position: Position { line, column },
    })
}

/// Whether the macro's first line could have a token that a fix edits, or continues on another.
fn may_be_edited(sources: &Sources, expansion: MacroExpansion) -> bool {
    let Some((name, length)) = user_spelling(sources, expansion.definition_location) else {
        return false;
    };
    let rest = &sources.bytes(name.file)[(name.offset + length) as usize..];
    let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
    !line.iter().all(|byte| byte.is_ascii_digit() || b"xuUlL()<>|&+- \t".contains(byte))
}

/// The site of the macro's name in its definition, if that is in a user's file.
fn definition_site(
    sources: &Sources,
    files: &mut Files,
    expansion: MacroExpansion,
) -> Option<EditSite> {
    Some(edit_site(sources, files, user_spelling(sources, expansion.definition_location)?.0))
}

pub(super) fn user_spelling(sources: &Sources, token: Location) -> Option<(FileOffset, u32)> {
    sources.spelling(token).filter(|_| !sources.is_spelled_in_system_header(token))
}
