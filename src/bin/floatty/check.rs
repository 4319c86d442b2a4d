//! `floatty check`: its arguments, its progress bar and its exit status.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, ensure};
use floatty::lint::Safety;
use floatty::project::{BaselineMode, FixMode, Project, Results, RunOptions};
use floatty::report::{Escaped, OutputFormat, ReportOptions, write_results};
use indicatif::{ProgressBar, ProgressStyle};

use crate::options::warn;
use crate::project_args::ProjectArgs;
use crate::{Outcome, signals};

#[derive(clap::Args)]
#[command(after_help = "Compiler flags follow `--`. `floatty explain` lists the rules.")]
#[command(group = clap::ArgGroup::new("editing").multiple(true))]
pub struct Args {
    /// Files, and directories to walk [default: the whole build under -p, else .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
    /// Exclude matching files even when they are named
    #[arg(long)]
    force_exclude: bool,
    /// Make the edits that keep every result the same
    #[arg(long, group = "editing")]
    fix: bool,
    /// Also make the edits that change rounding or printed output
    #[arg(long, requires = "editing")]
    unsafe_fixes: bool,
    /// Show the edits and write nothing
    #[arg(long, group = "editing")]
    diff: bool,
    /// Record the current findings in the baseline file, and exit with 0
    #[arg(long, conflicts_with = "diff")]
    update_baseline: bool,
    /// Rank causes, functions and files by software calls, in place of the findings
    #[arg(long, conflicts_with = "diff")]
    statistics: bool,
    /// Exit with 0 even if there are findings
    #[arg(long)]
    exit_zero: bool,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    output: OutputFormat,
    /// How many files to check at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

impl Args {
    fn to_run_options(&self) -> RunOptions {
        let safety = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let mut options = RunOptions::default();
        options.fix_mode = match (self.diff, self.fix) {
            (true, _) => FixMode::Propose(safety),
            (false, true) => FixMode::Apply(safety),
            (false, false) => FixMode::Off,
        };
        options.max_threads = self.jobs;
        options.baseline_mode =
            if self.update_baseline { BaselineMode::Update } else { BaselineMode::Compare };
        options.summarize_initializers = self.output == OutputFormat::Text && !self.statistics;
        options
    }
}

pub fn run(args: Args, compiler_arguments: &[String]) -> anyhow::Result<Outcome> {
    ensure!(
        !(args.statistics && args.output == OutputFormat::Sarif),
        "`--statistics` has no SARIF form; use `--output json`"
    );
    let mut project_options = args.project.to_project_options(compiler_arguments);
    project_options.paths.clone_from(&args.paths);
    project_options.force_exclude = args.force_exclude;
    let project = Project::load(&project_options)?;
    if let Some(database) = project.discovered_database() {
        // A closed standard error must not stop the check.
        _ = writeln!(io::stderr(), "note: using {}", Escaped(&database.to_string_lossy()));
    }
    project.warnings().for_each(warn);
    let options = args.to_run_options();
    if matches!(options.fix_mode, FixMode::Apply(_)) || args.update_baseline {
        signals::install_cleanup_handler()?;
    }
    // The bar is rendered only on a terminal.
    let style =
        ProgressStyle::with_template("checking [{bar:40}] {pos}/{len}")?.progress_chars("=> ");
    let bar = ProgressBar::no_length().with_style(style);
    let results = project.run(options, &|done_count, total_count| {
        if total_count > 1 {
            bar.set_length(total_count as u64);
            bar.set_position(done_count as u64);
        }
    });
    bar.finish_and_clear();
    let results = results?;
    print_results(&results, &args)?;
    let is_clean = results.findings.is_empty() || args.exit_zero;
    // The process is about to end, and freeing many findings one by one takes time.
    std::mem::forget(results);
    Ok(if is_clean { Outcome::Clean } else { Outcome::Flagged })
}

fn print_results(results: &Results, args: &Args) -> anyhow::Result<()> {
    let mut options = ReportOptions::default();
    options.format = args.output;
    options.has_statistics = args.statistics;
    options.has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    options.is_terminal = io::stdout().is_terminal();
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let mut log = BufWriter::new(io::stderr().lock());
    match write_results(results, options, &mut out, &mut log).and_then(|()| out.flush()) {
        // The reader has closed the pipe, but the exit status must still reflect the findings.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the findings"),
    }
}
