//! Runs the rules on the trees of any front end.

use std::fmt;
use std::sync::Arc;

use super::context::Context;
use super::files::SourceRange;
use super::fix::FixCollector;
use super::rules::Checks;
use super::state::LintState;
use super::unused_suppression::check_comments;
use super::{PerFileIgnores, Report, Rule, RuleSet};
use crate::ir::{Problem, ProblemKind, TranslationUnit, Tree, Visitor};
use crate::source::Sources;

/// A [`Visitor`] that checks one file, for one or more targets in turn.
///
/// [`Checker`](super::Checker) drives it with the built-in front end. To use another, pass it that
/// front end's trees, and end each target with [`Visitor::finish`].
pub struct Linter {
    state: LintState,
    checks: Checks,
}

impl Linter {
    /// A linter that reports `rules`, and computes no fixes.
    pub fn new(rules: RuleSet) -> Self {
        Self { state: LintState::new(rules), checks: Checks::default() }
    }

    /// Sets whether each finding gets its [`Fix`](super::Fix).
    #[must_use]
    pub fn collect_fixes(mut self, is_enabled: bool) -> Self {
        self.state.fixes = is_enabled.then(FixCollector::default);
        self
    }

    /// Sets whether to summarize initializers, as
    /// [`Checker::summarize_initializers`](super::Checker::summarize_initializers) does.
    #[must_use]
    pub fn summarize_initializers(mut self, is_enabled: bool) -> Self {
        self.state.summarizes_initializers = is_enabled;
        self
    }

    /// Sets the rules that are off by file.
    #[must_use]
    pub fn per_file_ignores(mut self, ignores: Option<Arc<dyn PerFileIgnores>>) -> Self {
        self.state.files.per_file_ignores = ignores;
        self
    }

    /// Sets whether more than one target will be checked, which [`Rule::Portability`] then compares.
    #[must_use]
    pub fn compare_targets(mut self, is_enabled: bool) -> Self {
        self.state.has_several_targets = is_enabled;
        self
    }

    /// Sets the name of the target for the trees that follow.
    pub fn set_target(&mut self, label: Arc<str>) {
        self.state.label = label;
    }

    /// The findings for all targets.
    pub fn into_report(self) -> Report {
        self.state.into_report()
    }
}

impl fmt::Debug for Linter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Linter").field("rules", &self.state.rules).finish_non_exhaustive()
    }
}

impl Visitor for Linter {
    fn expressions(&mut self, tree: &Tree) {
        if !self.state.report.is_truncated() && !tree.pragmas(tree.root()).eval_method {
            if Rule::READING_RANGES.iter().any(|&rule| self.state.rules.contains(rule)) {
                self.state.ranges.analyze_tree(tree);
            }
            let mut cx = Context::new(*tree, &mut self.state);
            self.checks.check_tree(&mut cx);
            cx.finish();
        }
    }

    fn problem(&mut self, problem: &Problem, sources: &Sources) {
        let state = &mut self.state;
        state.has_unchecked_code = true;
        let rule = match problem.kind {
            ProblemKind::MissingType => Rule::Portability,
            ProblemKind::BuiltinArgument => Rule::BuiltinArgument,
            ProblemKind::Unreadable | ProblemKind::MissingHeader => Rule::Unchecked,
        };
        // The code is unchecked in any case, so say that if the more specific rule is off.
        let rule = if state.rules.contains(rule) { rule } else { Rule::Unchecked };
        let source_range = SourceRange::from_problem(sources, problem);
        if !state.files.is_suppressed(sources, rule, source_range)
            && !state.exceeds_duplicate_limit(sources, rule, source_range)
        {
            let mut finding = state.make_finding(sources, rule, source_range, problem.to_string());
            finding.problem_kind = Some(problem.kind);
            finding.cause.help = problem.help.map(String::from);
            state.report.add(finding);
        }
    }

    fn finish(&mut self, unit: &TranslationUnit) {
        check_comments(&mut self.state, unit);
        self.checks.finish_unit();
        self.state.finish_unit(unit);
    }
}
