//! The arguments that `check` and `server` share.

use std::env;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use floatty::clang::WorkerCommand;
use floatty::lint::{Rule, RuleSet};
use floatty::project::{FrontEndChoice, ProjectOptions, QueryDriver, SettingsFile};

use crate::options::CompilerArg;

#[derive(clap::Args)]
pub struct ProjectArgs {
    /// Take files, flags, targets and compilers from compile_commands.json in this directory
    #[arg(short = 'p', value_name = "BUILD_DIR")]
    build: Option<PathBuf>,
    /// A target to check for; repeat it for several [default: the host]
    #[arg(long = "target", value_name = "TRIPLE", value_delimiter = ',')]
    targets: Vec<String>,
    /// The build's compiler [default: Clang's types, and fixes that are safe under both]
    #[arg(long)]
    compiler: Option<CompilerArg>,
    /// Also allow the compilers whose paths match to be run, even inside the project
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    query_driver: Vec<String>,
    /// Run no compiler; use the built-in targets, macros and headers
    #[arg(long, conflicts_with = "query_driver")]
    no_query_driver: bool,
    /// Which front end reads each file [default: auto]
    #[arg(long, value_enum)]
    frontend: Option<FrontEndChoice>,
    /// How long libclang may take for one file, which is then unchecked [default: 300]
    #[arg(long, value_name = "SECONDS")]
    clang_timeout: Option<NonZero<u32>>,
    /// Use these rules, or `all`, in place of the default ones
    #[arg(long, value_name = "RULE,...")]
    select: Vec<RuleSet>,
    /// Turn off these rules
    #[arg(long, value_name = "RULE,...", value_parser = parse_ignored_rules)]
    ignore: Vec<RuleSet>,
    /// Exclude the files that match this pattern, written as in .gitignore
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Do not report the findings that this file records
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Read settings from this file [default: the nearest floatty.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no floatty.toml, and do not search for compile_commands.json
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

fn parse_ignored_rules(names: &str) -> anyhow::Result<RuleSet> {
    ensure!(
        !names.split(',').any(|name| name.trim().parse() == Ok(Rule::Unchecked)),
        "the rule `unchecked` cannot be ignored; exclude the file, or suppress one finding with a comment"
    );
    Ok(names.parse()?)
}

impl ProjectArgs {
    pub fn to_project_options(&self, compiler_arguments: &[String]) -> ProjectOptions {
        let union = |sets: &[RuleSet]| sets.iter().copied().reduce(|a, b| a | b);
        let mut options = ProjectOptions::default();
        options.build_directory.clone_from(&self.build);
        options.targets.clone_from(&self.targets);
        options.compiler = self.compiler.map(Into::into);
        options.front_end = self.frontend;
        options.clang_worker = env::current_exe().map_or_default(WorkerCommand::for_floatty);
        if let Some(seconds) = self.clang_timeout {
            options.clang_worker.timeout = Duration::from_secs(seconds.get().into());
        }
        options.compiler_arguments = compiler_arguments.to_vec();
        options.selected_rules = union(&self.select);
        options.ignored_rules = union(&self.ignore);
        options.exclude_patterns.clone_from(&self.exclude);
        options.baseline.clone_from(&self.baseline);
        options.query_driver = match &self.query_driver[..] {
            [] if self.no_query_driver => QueryDriver::Disabled,
            [] => QueryDriver::OutsideProject,
            patterns => QueryDriver::AlsoMatching(patterns.to_vec()),
        };
        options.settings_file = match &self.config {
            Some(path) => SettingsFile::Path(path.clone()),
            None if self.no_config => SettingsFile::Disabled,
            None => SettingsFile::Nearest,
        };
        options
    }
}
