//! What a rule is given: a tree to read, and a way to report.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use super::cause::{self, CauseExpr, Origins, Outcome};
use super::files::SourceRange;
use super::fix::{self, FixContext};
use super::parent_map::ParentMap;
use super::state::LintState;
use super::warning_group::WarningGroup;
use super::{Finding, Rule};
use crate::format::Format;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::source::{FileOffset, Location};
use crate::types::{Real, Type};

/// A diagnostic that may still be suppressed, so its message and spans are not computed yet.
pub(super) struct DiagnosticBuilder {
    rule: Rule,
    subject: ExprId,
    warning_group: Option<WarningGroup>,
    caret: Option<Location>,
    text: Option<Range<FileOffset>>,
    cause_source: Option<ExprId>,
    operands: [Option<ExprId>; 2],
}

impl DiagnosticBuilder {
    /// A finding of `rule` that marks `subject` and points where Clang would.
    pub fn new(rule: Rule, subject: ExprId) -> Self {
        Self {
            rule,
            subject,
            warning_group: None,
            caret: None,
            text: None,
            cause_source: None,
            operands: [None; 2],
        }
    }

    /// Lets pragmas that ignore `warning_group` suppress the diagnostic.
    pub fn with_warning_group(self, warning_group: WarningGroup) -> Self {
        Self { warning_group: Some(warning_group), ..self }
    }

    /// Points at another token.
    pub fn with_caret(self, caret: Location) -> Self {
        Self { caret: Some(caret), ..self }
    }

    /// Marks just `text`, such as a directive inside a string, and points at its start.
    pub fn with_text_range(self, text: Range<FileOffset>) -> Self {
        Self { text: Some(text), ..self }
    }

    /// Takes as the cause whatever gave `expression` its floating type.
    pub fn with_cause(self, expression: ExprId) -> Self {
        Self { cause_source: Some(expression), ..self }
    }

    /// Lets a comment on the declaration of a `double` that gives `left` or `right` its type suppress
    /// the diagnostic. The finding stays its own cause, since `float` would not remove it.
    pub fn with_operands(self, left: ExprId, right: Option<ExprId>) -> Self {
        Self { operands: [Some(left), right], ..self }
    }

    /// An expression of the `double` computation whose fix removes the finding.
    fn find_fix_subject(&self, cause: Option<CauseExpr>) -> Option<ExprId> {
        cause.filter(|cause| !cause.is_loss).map(|cause| cause.id).or(self.cause_source)
    }
}

/// The text of a finding.
#[derive(Default)]
pub(super) struct DiagnosticMessage {
    pub message: String,
    pub types: Option<(String, String)>,
    pub routines: Vec<String>,
    /// What to write instead, unless the cause has better advice.
    pub help: Option<String>,
    /// Other targets where the finding applies.
    pub targets: Vec<Arc<str>>,
}

impl DiagnosticMessage {
    /// A message about a value of type `from` that becomes a `to`.
    pub fn from_conversion(message: String, from: Type, to: Type) -> Self {
        Self { types: Some((from.to_string(), to.to_string())), ..message.into() }
    }
}

impl From<String> for DiagnosticMessage {
    fn from(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

pub(super) struct Context<'a> {
    pub tree: Tree<'a>,
    pub state: &'a mut LintState,
    /// The literals, calls and other expressions that diagnostics were traced to.
    pub causes: Vec<(ExprId, Outcome)>,
    /// The findings of this tree, each with the expression whose fix removes it.
    pub findings: Vec<(Option<ExprId>, Finding)>,
    parents: ParentMap<'a>,
    origins: OnceCell<Origins>,
}

impl<'a> Context<'a> {
    pub fn new(tree: Tree<'a>, state: &'a mut LintState) -> Self {
        let (causes, findings, origins) = Default::default();
        Self { tree, state, causes, findings, parents: ParentMap::new(tree), origins }
    }

    /// Collects the tree's fixes, if they are requested, and adds its findings to the report.
    pub fn finish(mut self) {
        let is_omitted = self.findings.is_empty() && self.state.omits_fixes(&self.tree);
        if let Some(collector) = self.state.fixes.as_mut().filter(|_| !is_omitted) {
            let mut cx = FixContext {
                tree: self.tree,
                parents: &self.parents,
                files: &mut self.state.files,
            };
            fix::collect_fix_candidates(&mut cx, collector, &self.causes, &mut self.findings);
        }
        self.state.add_findings(&self.tree, self.findings.into_iter().map(|(_, finding)| finding));
    }

    /// Whether `rule` must be checked: it is selected, or a comment that names it may be unused.
    #[inline]
    pub fn is_rule_enabled(&self, rule: Rule) -> bool {
        self.state.rules.contains(rule) || self.state.rules.contains(Rule::UnusedSuppression)
    }

    /// The format of the type's element, if that is floating.
    #[inline]
    pub fn format(&self, ty: Type) -> Option<Format> {
        Some(self.tree.dialect.format(ty.element().real()?))
    }

    /// Whether `token` is written in the body of a system header's macro.
    pub fn is_system_macro(&self, token: Location) -> bool {
        let sources = self.tree.sources;
        sources.is_from_macro(token) && sources.is_spelled_in_system_header(token)
    }

    /// The expression that takes `id` as an operand, through any parentheses.
    pub fn parent_expr(&self, id: ExprId) -> Option<ExprId> {
        self.parents.get(id)
    }

    /// Reports `diagnostic`, unless its rule is not selected or it is suppressed.
    #[inline]
    pub fn report<D: Into<DiagnosticMessage>>(
        &mut self,
        diagnostic: DiagnosticBuilder,
        make_message: impl FnOnce() -> D,
    ) {
        self.try_report(diagnostic, make_message);
    }

    /// Like [`Self::report`], and returns whether `diagnostic` was reported.
    #[inline]
    pub fn try_report<D: Into<DiagnosticMessage>>(
        &mut self,
        diagnostic: DiagnosticBuilder,
        make_message: impl FnOnce() -> D,
    ) -> bool {
        let unsuppressed = if self.is_rule_enabled(diagnostic.rule) {
            self.filter_suppressed(&diagnostic)
        } else {
            None
        };
        if let Some((source_range, cause_expr)) = unsuppressed
            && !self.state.exceeds_duplicate_limit(self.tree.sources, diagnostic.rule, source_range)
            && !self.state.try_omit(&self.tree, diagnostic.rule, source_range)
        {
            self.add_finding(&diagnostic, source_range, cause_expr, make_message().into());
        }
        unsuppressed.is_some()
    }

    fn filter_suppressed(
        &mut self,
        diagnostic: &DiagnosticBuilder,
    ) -> Option<(SourceRange, Option<CauseExpr>)> {
        let (sources, subject) = (self.tree.sources, self.tree[diagnostic.subject]);
        let caret = diagnostic.caret.unwrap_or(subject.location);
        if sources.is_in_system_header(caret) {
            return None;
        }
        let source_range = match &diagnostic.text {
            Some(text) => SourceRange::from_text(caret, text.clone()),
            None => SourceRange::from_expression(sources, &subject, caret),
        };
        let cause_expr = diagnostic.cause_source.and_then(|cause_source| {
            self.origins.get_or_init(|| Origins::new(&self.tree)).cause_expr(
                &self.tree,
                &self.parents,
                cause_source,
            )
        });
        let operand_declarations =
            diagnostic.operands.map(|operand| self.find_wide_declaration(operand?));
        let is_ignored = diagnostic.warning_group.is_some_and(|warning_group| {
            self.state.ignored_warnings.contains(&self.tree, subject.pragmas, warning_group)
        });
        let (files, rule) = (&mut self.state.files, diagnostic.rule);
        // Without short circuits, so that every matching comment counts as used.
        let mut is_suppressed_anywhere =
            is_ignored | files.is_suppressed(sources, rule, source_range);
        let cause_tokens =
            cause_expr.into_iter().flat_map(|cause| list_cause_tokens(&self.tree, cause.id));
        for token in cause_tokens.chain(operand_declarations.into_iter().flatten()) {
            is_suppressed_anywhere |= files.is_suppressed_on_line(sources, rule, token);
        }
        if !self.state.rules.contains(rule) {
            return None;
        }
        let outcome = if is_suppressed_anywhere {
            Outcome::Suppressed
        } else {
            Outcome::Reported(diagnostic.rule)
        };
        self.causes
            .extend(diagnostic.find_fix_subject(cause_expr).map(|subject| (subject, outcome)));
        (!is_suppressed_anywhere).then_some((source_range, cause_expr))
    }

    /// The declaration that gives `id` a floating type wider than `float`.
    fn find_wide_declaration(&self, id: ExprId) -> Option<Location> {
        let real = self.tree.arithmetic(id)?.element().real()?;
        if real != Real::Double && Format::Float.contains(self.tree.dialect.format(real)) {
            return None;
        }
        let origin = self.origins.get_or_init(|| Origins::new(&self.tree)).find_origin(id)?;
        find_declaration(&self.tree, origin)
    }

    fn add_finding(
        &mut self,
        diagnostic: &DiagnosticBuilder,
        source_range: SourceRange,
        cause_expr: Option<CauseExpr>,
        content: DiagnosticMessage,
    ) {
        let DiagnosticMessage { message, types, routines, help, targets } = content;
        let mut finding =
            self.state.make_finding(self.tree.sources, diagnostic.rule, source_range, message);
        match cause::describe_cause(
            &self.tree,
            &mut self.state.files,
            cause_expr,
            source_range.token,
            self.state.fixes.is_some(),
        ) {
            Some(cause) if cause_expr.is_some() || help.is_none() => finding.cause = cause,
            _ => finding.cause.help = help,
        }
        (finding.types, finding.routines) = (types, routines);
        let instantiation = self.tree.enclosing_function_decl().and_then(|decl| decl.instantiation);
        finding.notes.extend(
            instantiation
                .map(|name| format!("in the instantiation `{}`", self.tree.sources.text(name))),
        );
        finding.targets.extend(targets);
        finding.targets.sort_unstable();
        self.findings.push((diagnostic.find_fix_subject(cause_expr), finding));
    }
}

/// The tokens on whose lines a comment suppresses every finding that was traced to `cause_expr`.
fn list_cause_tokens(tree: &Tree, cause_expr: ExprId) -> impl Iterator<Item = Location> + use<> {
    find_declaration(tree, cause_expr).into_iter().chain([tree[cause_expr].location])
}

/// The location of the declaration of `id`, if that is a variable or a member.
fn find_declaration(tree: &Tree, id: ExprId) -> Option<Location> {
    match tree[id].kind {
        ExprKind::Variable { declaration, .. }
        | ExprKind::Member { declaration: Some(declaration), .. } => {
            Some(tree.declaration(declaration).location)
        }
        _ => None,
    }
}
