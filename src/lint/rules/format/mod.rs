//! `format`, `wide-format`, `quadmath-format`, `library-long-double` and `format-float-support`: a
//! call whose format does not suit its arguments or its library.
//! [`format_string`](crate::format_string) checks formats; this module finds the calls and the
//! locations.

mod argument;
mod callee;
mod fix;
mod forwarding;
mod text;

use std::ops::Range;

use self::callee::Callee;
use self::text::Text;
use crate::dialect::Dialect;
use crate::format_string::{Argument, Arguments, FormatProblem, Function, Kind};
use crate::ir::{EvaluationContext, ExprId, ExprKind, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::warning_group::WarningGroup;
use crate::source::FileOffset;
use crate::types::Real;

/// A call of a function that takes a format, as one rule checks it.
struct Call<'a> {
    id: ExprId,
    rule: Rule,
    callee: Callee,
    format: ExprId,
    arguments: &'a [ExprId],
}

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_parsed_expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Call { callee, arguments } = cx.tree[id].kind
            && is_checked(&cx.tree, id)
        {
            for callee in Callee::from_expr(&cx.tree, callee).into_iter().flatten() {
                check_call(cx, id, callee, cx.tree.list(arguments));
            }
        }
    }
}

fn check_call(cx: &mut Context, id: ExprId, callee: Callee, all_arguments: &[ExprId]) {
    let Some(&format) = all_arguments.get(callee.format) else { return };
    let arguments = callee.first.and_then(|first| all_arguments.get(first..)).unwrap_or_default();
    let call = |rule| Call { id, rule, callee, format, arguments };
    if let Some(rule) = callee.rule.filter(|&rule| cx.is_rule_enabled(rule)) {
        call(rule).check(cx);
        forwarding::check_forwarded_format(cx, callee, format);
    }
    let dialect = cx.tree.dialect;
    if dialect.format(Real::LongDouble) != dialect.options().library_long_double {
        call(Rule::LibraryLongDouble).check_library(cx, Dialect::check_long_double_abi);
    }
    if callee.is_library
        && cx.is_rule_enabled(Rule::FormatFloatSupport)
        && cx.tree[id].evaluation_context == EvaluationContext::Evaluated
    {
        call(Rule::FormatFloatSupport).check_library(cx, Dialect::check_float_support);
    }
}

/// Finds the directives that the target's C library does not handle.
type LibraryCheck = fn(&Dialect, Function, &[u8]) -> Vec<FormatProblem<'static>>;

fn is_checked(tree: &Tree, call: ExprId) -> bool {
    tree.dialect.policy.format_calls.checks_unevaluated_call
        || tree[call].evaluation_context < EvaluationContext::Unevaluated
}

impl Call<'_> {
    fn check(&self, cx: &mut Context) {
        let (tree, function) = (cx.tree, self.callee.function);
        let listed: Vec<_> =
            self.arguments.iter().map(|&id| argument::describe_argument(&tree, id)).collect();
        let arguments = self.callee.first.map_or(Arguments::VaList, |_| Arguments::Listed(&listed));
        // An argument is unused only if every string that the format can be leaves it so.
        let mut first_unused = Vec::new();
        for text in text::find_alternatives(&tree, self.format) {
            if !self.is_readable(cx, &text) {
                continue;
            }
            let collects_fixes = cx.state.fixes.is_some();
            let mut result =
                tree.dialect.check_format(function, &text.bytes, arguments, collects_fixes);
            // `100% done` contains no directive to correct, and those after it consume the wrong arguments.
            let is_aligned =
                !result.problems.iter().any(|problem| misaligns_arguments(&problem.kind));
            let unused = result.problems.pop_if(|problem| problem.kind == Kind::UnusedArgument);
            let mut edits = Vec::new();
            for mut problem in result.problems {
                let supported = problem.fix.as_ref().and_then(|fix| {
                    fix::to_supported_directive(
                        tree.dialect,
                        function,
                        &text.bytes[problem.span.clone()],
                        fix,
                    )
                });
                problem.fix = supported.or(problem.fix);
                let index = cx.findings.len();
                if self.report(cx, &text, &problem)
                    && collects_fixes
                    && is_aligned
                    && let Some(after) = problem.fix
                {
                    let argument =
                        problem.argument.and_then(|index| self.arguments.get(index).copied());
                    let finding = Some(fix::FixedFinding { rule: self.rule, index, argument });
                    edits.push(fix::DirectiveEdit { span: problem.span, after, finding });
                }
            }
            if let Some(respellings) = result.respellings {
                let respellings = respellings.into_iter().filter(|_| is_aligned);
                edits.extend(respellings.map(|(span, after)| fix::DirectiveEdit {
                    span,
                    after,
                    finding: None,
                }));
                fix::collect_fix_candidates(cx, function, &text, edits);
            }
            if result.is_complete {
                first_unused.push(unused.map(|problem| (text, problem)));
            }
        }
        let unused: Option<Vec<_>> = first_unused.into_iter().collect();
        if let Some((text, problem)) =
            unused.iter().flatten().max_by_key(|(_, problem)| problem.argument)
        {
            self.report(cx, text, problem);
        }
    }

    fn check_library(&self, cx: &mut Context, find_problems: LibraryCheck) {
        for text in text::find_alternatives(&cx.tree, self.format) {
            for problem in find_problems(cx.tree.dialect, self.callee.function, &text.bytes) {
                self.report(cx, &text, &problem);
            }
        }
    }

    /// Whether the function can read `text` at all. If not, that is reported.
    fn is_readable(&self, cx: &mut Context, text: &Text) -> bool {
        let description = match (text.is_wide, self.callee.function.is_wide) {
            (true, false) => "the format is a wide string, but the function takes a narrow one",
            (false, true) => "the format is a narrow string, but the function takes a wide one",
            _ if text.is_unterminated => "the format's array has no room for its final NUL",
            _ => return true,
        };
        let diagnostic = DiagnosticBuilder::new(self.rule, self.bare_format(cx))
            .with_warning_group(WarningGroup::Format);
        cx.report(diagnostic, || description.to_owned());
        false
    }

    /// Reports `problem`, and returns whether it was not suppressed.
    fn report(&self, cx: &mut Context, text: &Text, problem: &FormatProblem) -> bool {
        let (tree, rule) = (cx.tree, self.rule);
        let argument = problem.argument.and_then(|index| self.arguments.get(index).copied());
        let diagnostic = match argument.filter(|_| problem.points_at_argument()) {
            Some(id) if problem.kind == Kind::TruthAsCharacter && is_infix(&tree[id].kind) => {
                DiagnosticBuilder::new(rule, id)
            }
            Some(id)
                if problem.kind == Kind::UnusedArgument && cx.is_system_macro(tree[id].start) =>
            {
                return false;
            }
            Some(id) => DiagnosticBuilder::new(rule, id).with_caret(tree[id].start),
            None if text.is_in_call && !text.bytes.is_empty() => {
                self.make_string_diagnostic(cx, text, problem.caret..problem.span.end)
            }
            None => DiagnosticBuilder::new(rule, self.bare_format(cx)),
        };
        cx.try_report(diagnostic.with_warning_group(select_warning_group(&problem.kind)), || {
            let found = argument.map(|id| tree[tree.ignore_paren_implicit_casts(id)].ty);
            let found = found.map(|ty| tree.spell_type(ty));
            make_message(problem, text, found)
        })
    }

    fn make_string_diagnostic(
        &self,
        cx: &Context,
        text: &Text,
        bytes: Range<usize>,
    ) -> DiagnosticBuilder {
        let sources = cx.tree.sources;
        let (token, range) = text.locate(bytes);
        let diagnostic = DiagnosticBuilder::new(self.rule, self.id).with_caret(token);
        match sources.spelling(token).filter(|_| !sources.is_from_macro(token)) {
            Some((start, _)) => {
                let file_offset = |offset| FileOffset { offset: start.offset + offset, ..start };
                diagnostic.with_text_range(file_offset(range.start)..file_offset(range.end))
            }
            None => diagnostic,
        }
    }

    /// The format argument, inside any parentheses and casts.
    fn bare_format(&self, cx: &Context) -> ExprId {
        let mut id = cx.tree.ignore_paren_implicit_casts(self.format);
        while let ExprKind::Cast { operand, .. } = cx.tree[id].kind {
            id = cx.tree.ignore_paren_implicit_casts(operand);
        }
        id
    }
}

/// Whether the directives and the arguments may be misaligned.
fn misaligns_arguments(kind: &Kind) -> bool {
    matches!(kind, Kind::MissingArgument | Kind::UnusedArgument | Kind::UnknownConversion(_))
}

fn is_infix(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::Binary { .. } | ExprKind::Assign { .. })
}

fn select_warning_group(kind: &Kind) -> WarningGroup {
    match kind {
        Kind::UnusedArgument => WarningGroup::FormatExtraArgs,
        Kind::MissingArgument => WarningGroup::FormatInsufficientArgs,
        Kind::UnknownConversion(_) => WarningGroup::FormatInvalidSpecifier,
        Kind::Empty => WarningGroup::FormatZeroLength,
        _ => WarningGroup::Format,
    }
}

/// The message for `problem`, whose argument's type is spelled `found`.
fn make_message(problem: &FormatProblem, text: &Text, found: Option<String>) -> DiagnosticMessage {
    let directive = problem.directive(&text.bytes);
    let mut help = problem.fix.as_ref().map(|fix| format!("write `{fix}`"));
    let (mut kind, mut types) = (problem.kind, None);
    match &mut kind {
        Kind::Mismatch { expected, found: argument, cast } => {
            *argument = Argument { spelling: found.as_deref(), ..*argument };
            types = Some((argument.to_string(), expected.to_string()));
            help = help.or(cast.map(|ty| format!("no directive fits: cast it to `{ty}`")));
        }
        Kind::MissingFloatSupport(missing) => {
            help = Some(format!("link with `{}`, or scale the value to an integer", missing.flags));
        }
        Kind::LibraryLongDouble { .. } => {
            help = Some("use a `double`, and the directive for it".to_owned());
        }
        _ => {}
    }
    let message = match directive {
        Some(directive) => format!("`{}`: {kind}", directive.replace('\n', "\\n")),
        None => kind.to_string(),
    };
    DiagnosticMessage { types, help, ..message.into() }
}
