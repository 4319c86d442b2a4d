//! Formats the [`Results`] of a run: text, short, JSON, SARIF, statistics, and a diff of proposed edits.

mod describe;
mod diff;
mod escape;
mod grouping;
mod json;
mod sarif;
mod statistics;
mod summary;
mod text;
mod totals;

use std::io::{self, Write};

#[cfg(feature = "server")]
pub(crate) use describe::{describe_fix, describe_reason};
pub use escape::Escaped;

use self::diff::Patch;
use self::escape::{FileLocation, OneLine};
use self::statistics::Statistics;
use crate::lint::Finding;
use crate::project::{Changes, Results};

/// The format of a run's findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum OutputFormat {
    /// For people: one report for each cause, with its source
    #[default]
    Text,
    /// One line for each finding, as compilers print them
    Short,
    /// One object for each finding, then a summary
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

/// How to write the results.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// The format.
    pub format: OutputFormat,
    /// Whether ranked causes, functions and files replace the findings. SARIF and patches have no
    /// such form.
    pub has_statistics: bool,
    /// Whether text is styled with ANSI colors.
    pub has_color: bool,
    /// Whether the output is a terminal, so that even a patch must be escaped.
    pub is_terminal: bool,
}

/// Writes `results` to `out`. If `out` is for a program, the summary for people goes to `log`.
///
/// # Errors
///
/// If writing fails, or if a patch that is not UTF-8 would have to be written as JSON.
pub fn write_results(
    results: &Results,
    options: ReportOptions,
    out: &mut impl Write,
    log: &mut impl Write,
) -> io::Result<()> {
    let patch = match &results.changes {
        Changes::Proposed(rewrites) => Some(Patch::new(rewrites)),
        _ => None,
    };
    let statistics = options.has_statistics.then(|| Statistics::new(&results.findings));
    match (options.format, &patch) {
        (OutputFormat::Json, _) => {
            return json::write(out, results, statistics.as_ref(), patch.as_ref());
        }
        (OutputFormat::Sarif, _) => sarif::write(out, log, results)?,
        (_, Some(patch)) if options.is_terminal => {
            write!(
                out,
                "{}",
                Escaped(&String::from_utf8_lossy(&patch.text).replace("\r\n", "\n"))
            )?;
        }
        (_, Some(patch)) => out.write_all(&patch.text)?,
        (_, None) if let Some(statistics) = statistics => {
            statistics.write_tables(out)?;
            return summary::write(out, results, None);
        }
        (OutputFormat::Short, None) => write_short(out, results)?,
        (OutputFormat::Text, None) => {
            text::write(out, results, options.has_color)?;
            return summary::write(out, results, None);
        }
    }
    out.flush()?;
    if !matches!(results.changes, Changes::None) {
        summary::write_fix_reasons(log, results)?;
        summary::write(log, results, patch.as_ref())?;
    } else if results.baseline.is_some() || results.skipped_count > 0 {
        summary::write_totals(log, results)?;
    }
    Ok(())
}

fn write_short(out: &mut impl Write, results: &Results) -> io::Result<()> {
    for Finding { span, rule, message, targets, .. } in &results.findings {
        write!(out, "{}: warning: {}", FileLocation(&span.file, span.caret), OneLine(message))?;
        if results.has_several_targets {
            write!(out, " (on {})", OneLine(&targets.join(", ")))?;
        }
        writeln!(out, " [{rule}]")?;
    }
    Ok(())
}
