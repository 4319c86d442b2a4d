//! The end of a run, for people: the edits, the available fixes, and counts.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::describe::{ReportKey, describe_fix, describe_reason};
use super::diff::Patch;
use super::escape::{FileLocation, OneLine};
use super::totals::FixCounts;
use crate::lint::{Finding, FixReasonKind, Rule, Safety, Span};
use crate::project::{BaselineMode, BaselineSummary, Changes, Results};

pub fn write(out: &mut impl Write, results: &Results, patch: Option<&Patch>) -> io::Result<()> {
    write_edits(out, &results.changes, patch)?;
    write_fix_counts(out, &results.findings)?;
    if !results.targets.is_empty() {
        writeln!(out, "checked for {}", OneLine(&results.targets.join(", ")))?;
    }
    let width = (results.count_checked() + results.count_rule(Rule::Unchecked)).to_string().len();
    for rule in Rule::ALL.iter().copied() {
        match results.count_rule(rule) {
            0 => {}
            count => writeln!(out, "{count:>width$} {rule}")?,
        }
    }
    write_totals(out, results)
}

/// The last line of a run, and before it what happened to the baseline.
pub fn write_totals(out: &mut impl Write, results: &Results) -> io::Result<()> {
    results.baseline.iter().try_for_each(|baseline| write_baseline(out, baseline))?;
    write!(out, "{}", format_count(results.count_checked(), "finding"))?;
    let checked = results.findings.iter().filter(|finding| finding.rule != Rule::Unchecked);
    let causes = checked.map(ReportKey::new).collect::<FxHashSet<_>>().len();
    if causes < results.count_checked() {
        write!(out, " from {}", format_count(causes, "cause"))?;
    }
    write!(out, " in {}", format_count(results.file_count, "file"))?;
    match results.count_rule(Rule::Unchecked) {
        0 => {}
        count => write!(out, "; {} could not be checked", format_count(count, "location"))?,
    }
    if let Some(baseline) = &results.baseline {
        write!(out, "; {} baselined", baseline.baselined_count)?;
        if baseline.unchecked_count > 0 {
            write!(out, ", {} of them `unchecked`", baseline.unchecked_count)?;
        }
    }
    if results.skipped_count > 0 {
        write!(
            out,
            "; skipped {} in other languages",
            format_count(results.skipped_count, "file")
        )?;
    }
    writeln!(out)?;
    Ok(())
}

fn write_baseline(out: &mut impl Write, baseline: &BaselineSummary) -> io::Result<()> {
    let path = baseline.path.to_string_lossy();
    let (path, unmatched) = (OneLine(&path), format_count(baseline.unmatched_count, "finding"));
    let recorded = format_count(baseline.baselined_count, "finding");
    match (baseline.mode, baseline.unmatched_count) {
        (BaselineMode::Update, 0) => writeln!(out, "recorded {recorded} in {path}"),
        (BaselineMode::Update, _) => {
            writeln!(out, "recorded {recorded} in {path}, and removed {unmatched}")
        }
        (BaselineMode::Compare, 0) => Ok(()),
        (BaselineMode::Compare, _) => writeln!(
            out,
            "{path} has {unmatched} without a match; prune it with `--update-baseline`"
        ),
    }
}

fn write_fix_counts(out: &mut impl Write, findings: &[Finding]) -> io::Result<()> {
    let Some(FixCounts { safe_count, unsafe_count, unavailable_count }) = FixCounts::new(findings)
    else {
        return Ok(());
    };
    let omitted_count = findings.iter().map(|finding| finding.omitted_count).sum();
    let parts = [
        (safe_count, "with a safe fix (`--fix`)"),
        (unsafe_count, "with an unsafe fix (`--fix --unsafe-fixes`)"),
        (unavailable_count, "with no fix"),
        (omitted_count, "only counted (`--statistics` classifies them)"),
    ];
    let parts = parts.into_iter().filter(|&(count, _)| count > 0);
    let parts: Vec<_> = parts.map(|(count, text)| format!("{count} {text}")).collect();
    writeln!(out, "findings: {}", parts.join(", "))
}

/// Gives each reason why the run has no edit for a finding, once for each line.
pub fn write_fix_reasons(out: &mut impl Write, results: &Results) -> io::Result<()> {
    // A run has the edits of either all unsafe fixes or none.
    let has_unsafe_edits = results.changes.edits().any(|(_, edit)| edit.safety == Safety::Unsafe);
    let mut printed = FxHashSet::default();
    for finding in &results.findings {
        let Span { file, caret, .. } = &finding.span;
        let safety = finding.fix.as_ref().and_then(|fix| fix.safety());
        if !(has_unsafe_edits && safety == Some(Safety::Unsafe))
            && let Some(reason) = describe_fix(finding)
            && printed.insert((file, caret.line, reason.clone()))
        {
            writeln!(out, "{}: {}", FileLocation(file, *caret), OneLine(&reason))?;
        }
    }
    Ok(())
}

/// Safe edits are only counted. Each unsafe one is named.
fn write_edits(out: &mut impl Write, changes: &Changes, patch: Option<&Patch>) -> io::Result<()> {
    let verb = match changes {
        Changes::None => return Ok(()),
        Changes::Applied(_) => "made",
        Changes::Proposed(_) => "would make",
    };
    let mut unsafe_edits = 0;
    for (file, edit) in changes.edits().filter(|(_, edit)| edit.safety == Safety::Unsafe) {
        unsafe_edits += 1;
        let (location, before, after) =
            (FileLocation(file, edit.position), OneLine(&edit.before), OneLine(&edit.after));
        write!(out, "{location}: unsafe fix: `{before}` to `{after}`")?;
        match edit.reason.as_deref() {
            Some(reason) if reason.kind == FixReasonKind::Rounding => {
                writeln!(out, " can change rounding")?
            }
            Some(reason) => writeln!(out, ": {}", OneLine(&describe_reason(reason)))?,
            None => writeln!(out)?,
        }
    }
    let files: FxHashSet<_> = changes.edits().map(|(file, _)| file).collect();
    write!(out, "{verb} {}", format_count(changes.edits().count(), "edit"))?;
    if !files.is_empty() {
        write!(out, " in {}", format_count(files.len(), "file"))?;
    }
    if unsafe_edits > 0 {
        write!(out, ", {unsafe_edits} of them unsafe")?;
    }
    if let Some(Patch { directory: Some(directory), .. }) = patch {
        write!(out, "; apply the patch in {}", OneLine(&directory.to_string_lossy()))?;
    }
    writeln!(out)
}

fn format_count(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
