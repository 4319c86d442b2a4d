//! `--output text`: one report for each cause, with its findings as labels.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Level, Origin, Renderer, Snippet, Title,
};

use super::describe::{ReportKey, describe_fix};
use super::escape::OneLine;
use super::grouping::{SecondaryLabel, group_by_key, merge_routine_labels};
use crate::lint::{CauseKind, Finding, Initializer, Safety, Span};
use crate::project::Results;

/// How many lines of a cause's findings are rendered. The others are listed by number.
const MAX_LINES_RENDERED: usize = 3;

/// How many findings are rendered, which matters for lines with many findings.
const MAX_FINDINGS_RENDERED: usize = 12;

/// How many findings of an initializer are rendered. The others are counted.
const MAX_ELEMENTS_RENDERED: usize = 2;

/// How many macros are rendered for a finding. The others are named.
const MAX_MACROS_RENDERED: usize = 3;

/// How many notes of each kind a report has. A macro may expand to a whole table.
const MAX_NOTES_RENDERED: usize = 3;

/// How many reports in a row render the same line. A generated table may be one line.
const MAX_REPEATS: usize = 8;

pub fn write(out: &mut impl Write, results: &Results, has_color: bool) -> io::Result<()> {
    let renderer = if has_color { Renderer::styled() } else { Renderer::plain() };
    let causes = group_by_key(&results.findings, ReportKey::new);
    for same_line_reports in
        causes.chunk_by(|a, b| is_on_one_line(&a[0].cause.span, &b[0].cause.span))
    {
        for (repeat, findings) in same_line_reports.iter().enumerate() {
            let span = &findings[0].cause.span;
            let is_local = || findings.iter().all(|finding| is_on_one_line(&finding.span, span));
            let elements = if repeat >= MAX_REPEATS && is_local() {
                vec![make_origin(span)]
            } else {
                Body::new(findings, results.has_several_targets).into_elements()
            };
            writeln!(out, "{}\n", renderer.render(&[make_title(findings).elements(elements)]))?;
        }
    }
    Ok(())
}

fn make_title(findings: &[&Finding]) -> Title<'static> {
    let rules: BTreeSet<_> = findings.iter().map(|finding| finding.rule).collect();
    let rules: Vec<_> = rules.into_iter().map(|rule| rule.name()).collect();
    let title = match shared_initializer(findings) {
        Some(Initializer { name, .. }) => {
            format!(
                "{} findings in the initializer of `{name}`",
                findings.iter().copied().map(Finding::count).sum::<usize>()
            )
        }
        None => findings[0].cause.message.clone(),
    };
    Level::WARNING.primary_title(escape_line(&title)).id(rules.join(", "))
}

/// The initializer of a report's findings, unless they also have one cause to name instead.
fn shared_initializer<'a>(findings: &[&'a Finding]) -> Option<&'a Initializer> {
    let has_several_causes = findings.iter().any(|finding| finding.cause != findings[0].cause);
    findings[0].initializer.as_deref().filter(|_| has_several_causes)
}

fn make_origin(Span { file, caret, .. }: &Span) -> Element<'static> {
    let origin = Origin::path(escape_line(&file.to_string_lossy()));
    origin.line(caret.line as usize).char_column(caret.column as usize).into()
}

/// The content below a report's title.
#[derive(Default)]
struct Body<'a> {
    lines: Vec<Line<'a>>,
    notes: Vec<String>,
    help: Option<&'a str>,
}

/// A line of source, given by the first span on it, and what is marked there.
struct Line<'a> {
    span: &'a Span,
    annotations: Vec<Annotation<'a>>,
}

impl<'a> Body<'a> {
    fn new(findings: &[&'a Finding], name_targets: bool) -> Self {
        let (first, cause) = (findings[0], &findings[0].cause);
        let lines = findings.chunk_by(|a, b| is_on_one_line(&a.span, &b.span));
        let on_first_lines: usize = lines.take(MAX_LINES_RENDERED).map(<[_]>::len).sum();
        let is_table = shared_initializer(findings).is_some();
        let (rendered, listed) =
            findings.split_at(on_first_lines.min(if first.initializer.is_some() {
                MAX_ELEMENTS_RENDERED
            } else {
                MAX_FINDINGS_RENDERED
            }));
        let same_targets = findings.iter().all(|finding| finding.targets == first.targets);
        let mut body = Self { help: cause.help.as_deref(), ..Self::default() };
        body.add_annotation(&cause.span, AnnotationKind::Primary, None);
        for on_line in rendered.chunk_by(|a, b| is_on_one_line(&a.span, &b.span)) {
            for secondary_label in merge_routine_labels(on_line) {
                body.add_secondary_label(&secondary_label, is_table, !same_targets);
            }
        }
        body.add_macros(first);
        match listed {
            [_, ..] if first.initializer.is_some() => {
                let count =
                    findings.iter().copied().map(Finding::count).sum::<usize>() - rendered.len();
                body.notes.push(format!("{count} more in this initializer"));
            }
            _ => body.add_line_numbers(listed),
        }
        body.add_fix_notes(findings);
        if name_targets && same_targets {
            body.add_note(format!("on {}", first.targets.join(", ")));
        }
        body
    }

    fn add_secondary_label(
        &mut self,
        secondary_label: &SecondaryLabel<'a>,
        is_table: bool,
        name_targets: bool,
    ) {
        let SecondaryLabel { finding, routines } = secondary_label;
        let is_title = finding.cause.kind == CauseKind::Expression && !is_table;
        let targets = name_targets.then(|| format!("(on {})", finding.targets.join(", ")));
        let message = (!is_title).then(|| match routines[..] {
            [] => finding.message.clone(),
            _ => format!("computed in software: calls `{}`", routines.join("`, `")),
        });
        let label = [message, targets].into_iter().flatten().collect::<Vec<_>>().join(" ");
        if !label.is_empty() {
            self.add_annotation(&finding.span, AnnotationKind::Context, Some(label));
        }
        finding.notes.iter().take(MAX_NOTES_RENDERED).for_each(|note| self.add_note(note.clone()));
        if let count @ 1.. = finding.notes.len().saturating_sub(MAX_NOTES_RENDERED) {
            self.add_note(format!("{count} more messages at this location"));
        }
    }

    /// One note for each kind of fix and kind of reason.
    fn add_fix_notes(&mut self, findings: &[&Finding]) {
        let with_fix = findings.iter().copied().filter(|finding| finding.fix.is_some());
        let groups = group_by_key(with_fix, |finding| {
            finding.fix.as_ref().and_then(|fix| fix.reason()).map(|reason| reason.kind)
        });
        let describe = |group: &Vec<&Finding>| match group[0].fix.as_ref()?.safety() {
            Some(Safety::Safe) => Some("the fix is safe".to_owned()),
            _ => describe_fix(group[0]),
        };
        self.notes.extend(groups.iter().filter_map(describe).take(MAX_NOTES_RENDERED));
    }

    fn add_macros(&mut self, finding: &'a Finding) {
        let mut others = Vec::new();
        for (depth, note) in finding.macros.iter().enumerate() {
            match &note.span {
                Some(span) if *span == finding.cause.span => {}
                Some(span) if depth < MAX_MACROS_RENDERED => {
                    let label = format!("in the macro `{}`", note.name);
                    self.add_annotation(span, AnnotationKind::Context, Some(label));
                }
                _ => others.push(note.name.as_str()),
            }
        }
        if !others.is_empty() {
            self.add_note(format!("through `{}`", others.join("`, `")));
        }
    }

    fn add_line_numbers(&mut self, findings: &[&Finding]) {
        for in_file in findings.chunk_by(|a, b| a.span.file == b.span.file) {
            let mut lines: Vec<_> =
                in_file.iter().map(|finding| finding.span.caret.line.to_string()).collect();
            lines.dedup();
            let (file, count) = (in_file[0].span.file.display(), in_file.len());
            self.notes.push(format!("{count} more at {file}:{}", lines.join(", ")));
        }
    }

    fn add_note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn add_annotation(&mut self, span: &'a Span, kind: AnnotationKind, label: Option<String>) {
        let annotation =
            kind.span(span.snippet.highlight()).label(label.as_deref().map(escape_line));
        let is_same_snippet =
            |other: &Span| is_on_one_line(other, span) && other.snippet.text == span.snippet.text;
        match self.lines.iter_mut().find(|line| is_same_snippet(line.span)) {
            Some(line) => line.annotations.push(annotation),
            None => self.lines.push(Line { span, annotations: vec![annotation] }),
        }
    }

    fn into_elements(self) -> Vec<Element<'a>> {
        let mut elements = Vec::<Element>::new();
        for Line { span, annotations } in self.lines {
            let Span { file, caret, snippet, .. } = span;
            let source =
                Snippet::source(replace_c1_controls(&snippet.text)).line_start(caret.line as usize);
            let annotated = source.annotations(annotations);
            if snippet.skipped == 0 && !snippet.text.is_empty() {
                elements.push(annotated.path(escape_line(&file.to_string_lossy())).into());
            } else {
                // The renderer cannot compute the column in a truncated line.
                elements.push(make_origin(span));
                elements.extend((!snippet.text.is_empty()).then(|| annotated.into()));
            }
        }
        elements
            .extend(self.notes.iter().map(|note| Level::NOTE.message(escape_line(note)).into()));
        elements.extend(self.help.map(|help| Level::HELP.message(escape_line(help)).into()));
        elements
    }
}

fn is_on_one_line(a: &Span, b: &Span) -> bool {
    a.caret.line == b.caret.line && a.file == b.file
}

fn escape_line(text: &str) -> String {
    OneLine(text).to_string()
}

/// The renderer shows ASCII's control characters as symbols, but lets the C1 controls through.
/// Their replacement has as many bytes, so annotation offsets stay valid.
fn replace_c1_controls(source: &str) -> Cow<'_, str> {
    match source.is_ascii() {
        true => source.into(),
        false => source.replace(|c: char| c.is_control() && !c.is_ascii(), "¿").into(),
    }
}
