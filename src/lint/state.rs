//! The state of linting one file, once for each of its targets.

use std::cell::LazyCell;
use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::{Files, SourceRange};
use super::fix::FixCollector;
use super::range::RangeAnalysis;
use super::warning_group::IgnoredWarnings;
use super::{Finding, Initializer, Report, Rule, RuleSet};
use crate::ir::{DeclarationId, FunctionId, TranslationUnit, Tree};
use crate::source::{FileOffset, Sources};

/// How many of a rule's findings in one macro call are merged. They all show as one.
const MAX_MERGED: u32 = 1000;

/// How many of a rule's findings in one initializer are kept, if initializers are summarized.
const MAX_INITIALIZER_FINDINGS: usize = 1000;

pub(super) struct LintState {
    pub rules: RuleSet,
    /// Present if fixes are collected.
    pub fixes: Option<FixCollector>,
    pub summarizes_initializers: bool,
    pub has_several_targets: bool,
    /// The target being read.
    pub label: Arc<str>,
    pub files: Files,
    pub ignored_warnings: IgnoredWarnings,
    pub ranges: RangeAnalysis,
    pub has_unchecked_code: bool,
    pub report: Report,
    /// The findings that apply only if the compiler emits their
    /// function, which is known at the end of the translation unit.
    deferred_findings: Vec<(FunctionId, Finding)>,
    initializer: Option<InitializerState>,
    /// The latest object with a braced initializer, and how many of its elements have no finding.
    element_count: (Option<DeclarationId>, usize),
    /// How often each rule has reported each macro call on this target.
    duplicate_counts: FxHashMap<(Rule, FileOffset), u32>,
}

/// The latest braced initializer that has a finding.
struct InitializerState {
    object: DeclarationId,
    description: Arc<Initializer>,
    rules: FxHashMap<Rule, RuleCount>,
}

#[derive(Default)]
struct RuleCount {
    count: usize,
    last_caret: Option<FileOffset>,
    /// The index in the report of the last finding that was kept.
    last_index: Option<usize>,
}

impl LintState {
    pub fn new(rules: RuleSet) -> Self {
        let (label, files, ignored_warnings, deferred_findings, duplicate_counts) =
            Default::default();
        Self {
            rules,
            fixes: None,
            summarizes_initializers: false,
            has_several_targets: false,
            label,
            files,
            ignored_warnings,
            ranges: RangeAnalysis::default(),
            has_unchecked_code: false,
            report: Report::default(),
            deferred_findings,
            initializer: None,
            element_count: (None, 0),
            duplicate_counts,
        }
    }

    /// Counts a finding, and returns whether its macro call has too many to merge another.
    pub fn exceeds_duplicate_limit(
        &mut self,
        sources: &Sources,
        rule: Rule,
        source_range: SourceRange,
    ) -> bool {
        sources.is_from_macro(source_range.token) && {
            let count = self.duplicate_counts.entry((rule, source_range.caret)).or_default();
            *count += 1;
            *count > MAX_MERGED
        }
    }

    /// Counts a finding in an initializer, and returns whether that count replaces it.
    pub fn try_omit(&mut self, tree: &Tree, rule: Rule, source_range: SourceRange) -> bool {
        let Some(object) = tree.initialized_object else { return false };
        self.initializer.take_if(|state| state.object != object);
        let state = self.initializer.get_or_insert_with(|| {
            let declaration = tree.declaration(object);
            let name = tree.sources.names.text(declaration.name).into_owned();
            let span = self.files.make_span(
                tree.sources,
                SourceRange::from_token(tree.sources, declaration.location),
            );
            InitializerState {
                object,
                description: Arc::new(Initializer { name, span }),
                rules: FxHashMap::default(),
            }
        });
        let RuleCount { count, last_caret, last_index } = state.rules.entry(rule).or_default();
        *count += usize::from(last_caret.replace(source_range.caret) != Some(source_range.caret));
        match *last_index {
            Some(index) if self.summarizes_initializers && *count > MAX_INITIALIZER_FINDINGS => {
                self.report.set_omitted_count(index, *count - MAX_INITIALIZER_FINDINGS);
                true
            }
            _ => false,
        }
    }

    pub fn into_report(mut self) -> Report {
        self.report.has_fixes = self.fixes.is_some();
        self.files.names().for_each(|(real, name)| self.report.add_name(real, name));
        self.report
    }

    /// A finding on this target that is its own cause.
    pub fn make_finding(
        &mut self,
        sources: &Sources,
        rule: Rule,
        source_range: SourceRange,
        message: String,
    ) -> Finding {
        let mut finding = Finding::new(rule, self.files.make_span(sources, source_range), message);
        finding.macros = self.files.macro_notes(sources, source_range.token);
        finding.code = self.files.make_code(sources, source_range.caret);
        finding.targets = vec![self.label.clone()];
        finding
    }

    fn add_finding(&mut self, tree: &Tree, mut finding: Finding) {
        let state =
            self.initializer.as_mut().filter(|state| Some(state.object) == tree.initialized_object);
        finding.initializer = state.as_ref().map(|state| state.description.clone());
        match tree.enclosing_function.filter(|_| finding.rule.needs_emitted_code()) {
            Some(function) => self.deferred_findings.push((function, finding)),
            None => {
                let rule = finding.rule;
                let index = self.report.add(finding);
                state
                    .into_iter()
                    .for_each(|state| state.rules.entry(rule).or_default().last_index = index);
            }
        }
    }

    pub fn add_findings(&mut self, tree: &Tree, findings: impl Iterator<Item = Finding>) {
        let function = LazyCell::new(|| {
            tree.enclosing_function_decl()
                .map(|function| Arc::from(tree.sources.text(function.name)))
        });
        for finding in findings {
            self.add_finding(tree, Finding { function: function.clone(), ..finding });
        }
        let fix_count = self.fixes.as_ref().map_or(0, FixCollector::entry_count);
        self.report.enforce_limit(self.deferred_findings.len(), fix_count);
        self.fixes.take_if(|_| self.report.exceeds_fix_limit());
    }

    /// Counts `tree`, which has no finding, and returns whether it is a later element of a
    /// summarized initializer and shares no token with other code.
    pub fn omits_fixes(&mut self, tree: &Tree) -> bool {
        let (object, count) = &mut self.element_count;
        let is_same_object = mem::replace(object, tree.initialized_object) == *object;
        *count = if is_same_object && object.is_some() { *count + 1 } else { 0 };
        self.summarizes_initializers
            && *count > MAX_INITIALIZER_FINDINGS
            && !tree.ids().any(|id| tree.sources.is_from_macro(tree[id].location))
    }

    /// Adds what depends on the whole translation unit to the report, and prepares for the next.
    pub fn finish_unit(&mut self, unit: &TranslationUnit) {
        let findings = mem::take(&mut self.deferred_findings);
        let emitted = (!findings.is_empty()).then(|| unit.call_graph.find_emitted_functions());
        // Unchecked code may call any function.
        let is_emitted = |function| {
            self.has_unchecked_code
                || emitted.as_ref().is_some_and(|emitted| emitted.contains(&function))
        };
        for (_, finding) in findings.into_iter().filter(|&(function, _)| is_emitted(function)) {
            self.report.add(finding);
        }
        if let Some(collector) =
            self.fixes.as_mut().map(mem::take).filter(|_| !self.report.is_truncated())
        {
            self.report.add_constraints(collector.finish(unit, &mut self.files, is_emitted));
        }
        self.files.forget_contents();
        self.ignored_warnings = IgnoredWarnings::default();
        self.duplicate_counts.clear();
        self.initializer = None;
        self.ranges = RangeAnalysis::default();
        self.has_unchecked_code = false;
    }
}
