//! `--output json`: one object a finding, then the summary.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::describe::safety_name;
use super::diff::Patch;
use super::escape::write_json;
use super::statistics::Statistics;
use super::totals::Totals;
use crate::lint::{self, Position, Span};
use crate::project::{Changes, Results};

/// `statistics` take the place of the findings.
pub fn write(
    out: &mut impl Write,
    results: &Results,
    statistics: Option<&Statistics>,
    patch: Option<&Patch>,
) -> io::Result<()> {
    let diff = patch.map(|patch| str::from_utf8(&patch.text)).transpose().map_err(|_| {
        io::Error::other(
            "the patch is not UTF-8, which JSON requires; use `--diff` without `--output json`",
        )
    })?;
    match statistics {
        Some(statistics) => write_json(out, &StatisticsLine { statistics })?,
        None => results
            .findings
            .iter()
            .try_for_each(|finding| write_json(out, &Finding::new(finding)))?,
    }
    write_json(out, &SummaryLine { summary: Summary::new(results, diff) })
}

#[derive(Serialize)]
struct Location<'a> {
    file: Cow<'a, str>,
    line: u32,
    column: u32,
}

impl<'a> Location<'a> {
    fn new(file: &'a Path, Position { line, column }: Position) -> Self {
        Self { file: file.to_string_lossy(), line, column }
    }

    fn from_span(span: &'a Span) -> Self {
        Self::new(&span.file, span.caret)
    }
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'static str,
    #[serde(flatten)]
    location: Location<'a>,
    message: &'a str,
    targets: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    routines: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    macros: Vec<Macro<'a>>,
    cause: Cause<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Fix<'a> {
    safety: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    location: Option<Location<'a>>,
}

impl<'a> Fix<'a> {
    fn new(fix: &'a lint::Fix) -> Self {
        let location = fix.reason().and_then(|reason| reason.location.as_ref());
        Self {
            safety: fix.safety().map_or("none", safety_name),
            reason: fix.reason().map(ToString::to_string),
            location: location.map(|location| Location::new(&location.file, location.position)),
        }
    }
}

#[derive(Serialize)]
struct Macro<'a> {
    name: &'a str,
    #[serde(flatten)]
    location: Option<Location<'a>>,
}

#[derive(Serialize)]
struct Cause<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(flatten)]
    location: Location<'a>,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

impl<'a> Finding<'a> {
    fn new(finding: &'a lint::Finding) -> Self {
        let lint::Finding { span, rule, message, types, routines, notes, cause, .. } = finding;
        let (from, to) = types.as_ref().map(|(from, to)| (from.as_str(), to.as_str())).unzip();
        let convert_note = |note: &'a lint::MacroNote| Macro {
            name: &note.name,
            location: note.span.as_ref().map(Location::from_span),
        };
        Self {
            rule: rule.name(),
            location: Location::from_span(span),
            message,
            targets: finding.targets.iter().map(AsRef::as_ref).collect(),
            function: finding.function.as_deref(),
            from,
            to,
            routines,
            notes,
            macros: finding.macros.iter().map(convert_note).collect(),
            cause: Cause {
                kind: cause.kind.name(),
                name: &cause.name,
                location: Location::from_span(&cause.span),
                message: &cause.message,
                help: cause.help.as_deref(),
            },
            fix: finding.fix.as_deref().map(Fix::new),
        }
    }
}

#[derive(Serialize)]
struct StatisticsLine<'a> {
    statistics: &'a Statistics<'a>,
}

#[derive(Serialize)]
struct SummaryLine<'a> {
    summary: Summary<'a>,
}

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    edits: Option<Vec<Edit<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<&'a str>,
}

#[derive(Serialize)]
struct Edit<'a> {
    rule: &'static str,
    #[serde(flatten)]
    location: Location<'a>,
    before: &'a str,
    after: &'a str,
    safety: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl<'a> Summary<'a> {
    fn new(results: &'a Results, diff: Option<&'a str>) -> Self {
        let edits = results.changes.edits().map(|(file, edit)| Edit {
            rule: edit.rule.name(),
            location: Location::new(file, edit.position),
            before: &edit.before,
            after: &edit.after,
            safety: safety_name(edit.safety),
            reason: edit.reason.as_ref().map(ToString::to_string),
        });
        let edits = (!matches!(results.changes, Changes::None)).then(|| edits.collect());
        Self { totals: Totals::new(results), edits, diff }
    }
}
