//! Findings, as plain data that outlives the sources.

use std::sync::Arc;

use super::constraints::{EditSite, Replacement};
use super::{Fix, FixReason, Rule, Span};
use crate::ir::ProblemKind;

/// A macro that a finding came through.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct MacroNote {
    /// The macro's name.
    pub name: String,
    /// The text in its definition, unless it is predefined or comes from the command line.
    pub span: Option<Span>,
}

/// The kind of a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CauseKind {
    /// A macro whose body contains the literal, the call or the operation.
    Macro,
    /// A literal, such as `0.1`.
    Literal,
    /// A call, such as one of `sin`.
    Call,
    /// A cast to a wider type.
    Cast,
    /// A variable, a member or an element that is declared with a wider type.
    Variable,
    /// The finding's own expression: it has no other cause.
    Expression,
}

impl CauseKind {
    /// The kind's name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Macro => "macro",
            Self::Literal => "literal",
            Self::Call => "call",
            Self::Cast => "cast",
            Self::Variable => "variable",
            Self::Expression => "expression",
        }
    }
}

/// What to change so that a finding goes away. Findings of one cause have equal `Cause`s.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Cause {
    /// Where it is written; for a user's macro, the text in its definition.
    pub span: Span,
    /// The kind of cause.
    pub kind: CauseKind,
    /// The literal's spelling, or the name of the macro, function or variable; else empty.
    pub name: String,
    /// A heading for its findings: "the literal `0.1` is a `double`". For
    /// [`CauseKind::Expression`] it is the finding's message.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
}

/// An object with a braced initializer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Initializer {
    /// The object's name.
    pub name: String,
    /// The name in its declaration.
    pub span: Span,
}

/// Where the fix of a finding comes from, until all uses are known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FixLink {
    /// The fix that edits this site.
    Site(EditSite),
    /// The fix that makes these replacements or their alternatives, which also give the help text.
    Region(Arc<[Replacement]>),
    Blocked(FixReason),
}

/// One rule's result for one location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The expression, directive or construct.
    pub span: Span,
    /// The rule that reports it.
    pub rule: Rule,
    /// What is wrong, in one line that stands alone.
    pub message: String,
    /// The type found and the type that it becomes or should have, as Clang spells them.
    pub types: Option<(String, String)>,
    /// The runtime routines that are called here, for [`Rule::SoftDouble`].
    pub routines: Vec<String>,
    /// More that the rule found at this location, in the same macro or on another target.
    pub notes: Vec<String>,
    /// The macros that the text came through, innermost first.
    pub macros: Vec<MacroNote>,
    /// What to change.
    pub cause: Cause,
    /// The name of the function whose body contains the finding.
    pub function: Option<Arc<str>>,
    /// The caret's line without comments and optional white space. With `function`, it identifies
    /// the finding after lines are moved or indented.
    pub code: Arc<str>,
    /// The labels of the configurations where it applies, sorted.
    pub targets: Vec<Arc<str>>,
    /// The fix, or why there is none. `None` unless the checker was asked for fixes.
    pub fix: Option<Arc<Fix>>,
    /// Why the front end could not read the code, if that is what this reports.
    pub problem_kind: Option<ProblemKind>,
    /// The braced initializer that contains the finding.
    pub initializer: Option<Arc<Initializer>>,
    /// How many later findings of this rule in `initializer` were only counted; see
    /// [`Checker::summarize_initializers`](super::Checker::summarize_initializers).
    pub omitted_count: usize,
    pub(super) fix_link: Option<Arc<FixLink>>,
}

impl Finding {
    /// How many findings this stands for: itself and the [omitted](Self::omitted_count) ones.
    pub fn count(&self) -> usize {
        1 + self.omitted_count
    }

    /// A finding that is its own cause, as yet on no target.
    pub(super) fn new(rule: Rule, span: Span, message: String) -> Self {
        let cause = Cause {
            span: span.clone(),
            kind: CauseKind::Expression,
            name: String::new(),
            message: String::new(),
            help: None,
        };
        Self {
            span,
            rule,
            message,
            types: None,
            routines: Vec::new(),
            notes: Vec::new(),
            macros: Vec::new(),
            cause,
            function: None,
            code: Arc::default(),
            targets: Vec::new(),
            fix: None,
            problem_kind: None,
            initializer: None,
            omitted_count: 0,
            fix_link: None,
        }
    }

    /// Merges the same rule's finding at the same location. The order of merging does not matter.
    pub(super) fn merge(&mut self, mut other: Self) {
        if other.precedence() < self.precedence() {
            std::mem::swap(self, &mut other);
        }
        self.omitted_count = self.omitted_count.max(other.omitted_count);
        self.fix_link = self.fix_link.take().max(other.fix_link);
        other.notes.push(other.message);
        merge_sorted_set(&mut self.notes, other.notes);
        self.notes.retain(|note| *note != self.message);
        merge_sorted_set(&mut self.routines, other.routines);
        merge_sorted_set(&mut self.targets, other.targets);
    }

    fn precedence(&self) -> impl Ord {
        (
            &self.message,
            self.cause.kind,
            &self.cause,
            &self.span,
            &self.types,
            &self.macros,
            &self.function,
        )
    }

    pub(super) fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let definitions = self.macros.iter_mut().filter_map(|note| note.span.as_mut());
        [&mut self.span, &mut self.cause.span].into_iter().chain(definitions)
    }
}

fn merge_sorted_set<T: Ord>(set: &mut Vec<T>, more: Vec<T>) {
    set.extend(more);
    set.sort_unstable();
    set.dedup();
}
