//! `--statistics`: causes, functions and files, ranked by software calls and then by findings.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::hash::Hash;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::describe::ReportKey;
use super::escape::OneLine;
use super::grouping::group_by_key;
use super::totals::FixCounts;
use crate::lint::{CauseKind, Finding, Rule};

/// How many rows of each table the text has. JSON has all.
const MAX_ROWS: usize = 15;

#[derive(Serialize)]
pub struct Statistics<'a> {
    causes: Vec<Row<'a>>,
    functions: Vec<Row<'a>>,
    files: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    calls: usize,
    findings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes: Option<FixCounts>,
}

/// A cause, a function or a file.
#[derive(Serialize)]
struct Subject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    file: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    /// On how many lines a cause is written. `file` and `line` give the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    locations: Option<usize>,
}

impl<'a> Subject<'a> {
    fn from_file(file: &'a Path) -> Self {
        Self { kind: None, name: "", file: file.to_string_lossy(), line: None, locations: None }
    }

    fn from_function(finding: &'a Finding) -> Self {
        let name = finding.function.as_deref().unwrap_or_default();
        Self { name, ..Self::from_file(&finding.span.file) }
    }

    fn from_cause(findings: &[&'a Finding]) -> Self {
        let (finding, cause) = (findings[0], &findings[0].cause);
        let spans = findings.iter().map(|finding| &finding.cause.span);
        let lines: FxHashSet<_> =
            spans.map(|span| (span.file.as_os_str(), span.caret.line)).collect();
        let locations = Some(lines.len());
        let (kind, name, span) = match CauseKey::new(finding) {
            CauseKey::Report(ReportKey::Initializer(initializer)) => {
                ("initializer", &*initializer.name, &initializer.span)
            }
            _ if cause.kind == CauseKind::Expression => {
                (cause.kind.name(), &*cause.message, &cause.span)
            }
            _ => (cause.kind.name(), &*cause.name, &cause.span),
        };
        Self {
            kind: Some(kind),
            name,
            line: Some(span.caret.line),
            locations,
            ..Self::from_file(&span.file)
        }
    }

    fn describe(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let location = match self.locations {
            Some(count @ 2..) => format!("{}{line} and {} more", self.file, count - 1),
            _ => format!("{}{line}", self.file),
        };
        match (self.kind, self.name) {
            (None, "") => location,
            (None, name) => format!("{name} ({location})"),
            (Some(kind), "") => format!("{kind} ({location})"),
            (Some(kind), name) => format!("{kind} {name} ({location})"),
        }
    }
}

/// All uses of one macro or function are one row, even if each has a cause of its own.
#[derive(PartialEq, Eq, Hash)]
enum CauseKey<'a> {
    Name(CauseKind, &'a str),
    Report(ReportKey<'a>),
}

impl<'a> CauseKey<'a> {
    fn new(finding: &'a Finding) -> Self {
        match finding.cause.kind {
            kind @ (CauseKind::Macro | CauseKind::Call) => Self::Name(kind, &finding.cause.name),
            _ => Self::Report(ReportKey::new(finding)),
        }
    }
}

impl<'a> Statistics<'a> {
    pub fn new(findings: &'a [Finding]) -> Self {
        let checked = || findings.iter().filter(|finding| finding.rule != Rule::Unchecked);
        Self {
            causes: rank_groups(checked(), CauseKey::new, Subject::from_cause),
            functions: rank_groups(
                checked().filter(|finding| finding.function.is_some()),
                |finding| (finding.span.file.as_os_str(), &finding.function),
                |group| Subject::from_function(group[0]),
            ),
            files: rank_groups(
                checked(),
                |finding| finding.span.file.as_os_str(),
                |group| Subject::from_file(&group[0].span.file),
            ),
        }
    }

    pub fn write_tables(&self, out: &mut impl Write) -> io::Result<()> {
        [("cause", &self.causes), ("function", &self.functions), ("file", &self.files)]
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .try_for_each(|(heading, rows)| write_table(out, heading, rows))
    }
}

/// One row for each key.
fn rank_groups<'a, K: Eq + Hash>(
    findings: impl Iterator<Item = &'a Finding>,
    make_key: impl Fn(&'a Finding) -> K,
    make_subject: impl Fn(&[&'a Finding]) -> Subject<'a>,
) -> Vec<Row<'a>> {
    let make_row = |group: Vec<&'a Finding>| Row {
        subject: make_subject(&group),
        calls: group.iter().map(|finding| finding.routines.len() * finding.count()).sum(),
        findings: group.iter().map(|finding| finding.count()).sum(),
        fixes: FixCounts::new(group),
    };
    let mut rows: Vec<_> = group_by_key(findings, make_key).into_iter().map(make_row).collect();
    rows.sort_by_key(|row| Reverse((row.calls, row.findings)));
    rows
}

fn write_table(out: &mut impl Write, heading: &str, rows: &[Row]) -> io::Result<()> {
    writeln!(out, "  calls  findings  fixable  {heading}")?;
    let mut write_row = |rows: &[Row], label: &str| {
        let calls: usize = rows.iter().map(|row| row.calls).sum();
        let findings: usize = rows.iter().map(|row| row.findings).sum();
        let fixes = rows.iter().filter_map(|row| row.fixes);
        let fixable = fixes.map(|fixes| fixes.safe_count + fixes.unsafe_count).reduce(|a, b| a + b);
        let fixable = fixable.map(|count| count.to_string()).unwrap_or_default();
        writeln!(out, "{calls:>7}  {findings:>8}  {fixable:>7}  {}", OneLine(label))
    };
    let (listed, others) = rows.split_at(rows.len().min(MAX_ROWS));
    listed.chunks(1).try_for_each(|row| write_row(row, &row[0].subject.describe()))?;
    if !others.is_empty() {
        write_row(others, &format!("{} more", others.len()))?;
    }
    writeln!(out)
}
