//! What the caller asks of a run.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use super::file_kind::FrontEndChoice;
use crate::clang::WorkerCommand;
use crate::dialect::Compiler;
use crate::lint::{RuleSet, Safety};
use crate::source::FileSystem;

/// Which `floatty.toml` to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum SettingsFile {
    /// The nearest one above the paths or the working directory, if there is one.
    #[default]
    Nearest,
    /// The file at this path.
    Path(PathBuf),
    /// None, and no search for a compilation database.
    Disabled,
}

/// Which compilers may be run to learn their target, macros and include directories.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum QueryDriver {
    /// Those outside the project, unless `floatty.toml` has `query-driver = false`.
    #[default]
    OutsideProject,
    /// Those outside the project, and those whose paths match one of these globs.
    AlsoMatching(Vec<String>),
    /// None.
    Disabled,
}

/// The files to check and how to read them. Each field takes precedence over `floatty.toml`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProjectOptions {
    /// Files, and directories to walk. Empty means the whole build, or else the working directory.
    pub paths: Vec<PathBuf>,
    /// A compilation database, or its directory.
    pub build_directory: Option<PathBuf>,
    /// The targets, in place of each file's own.
    pub targets: Vec<String>,
    /// The compiler, in place of each file's own.
    pub compiler: Option<Compiler>,
    /// Compiler arguments that follow those of the build and of `floatty.toml`.
    pub compiler_arguments: Vec<String>,
    /// The rules, in place of the `select` and `ignore` of `floatty.toml`.
    pub selected_rules: Option<RuleSet>,
    /// More rules to turn off.
    pub ignored_rules: Option<RuleSet>,
    /// More files to exclude, as patterns of `.gitignore`.
    pub exclude_patterns: Vec<String>,
    /// Whether the patterns also exclude files that `paths` names.
    pub force_exclude: bool,
    /// The file of findings that are not reported.
    pub baseline: Option<PathBuf>,
    /// Which front end reads C.
    pub front_end: Option<FrontEndChoice>,
    /// How to start a process for libclang.
    pub clang_worker: WorkerCommand,
    /// Which compilers may be run.
    pub query_driver: QueryDriver,
    /// More directories whose programs are not run, besides those of the project.
    pub untrusted_directories: Vec<PathBuf>,
    /// Where a [`Session`](super::Session) reads sources, in place of the disk.
    pub(super) file_system: Option<Arc<dyn FileSystem>>,
    /// Which settings file to read.
    pub settings_file: SettingsFile,
}

/// What a run does with fixes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FixMode {
    /// It computes none.
    #[default]
    Off,
    /// It computes the new contents for the fixes that are at least this safe, and writes nothing.
    Propose(Safety),
    /// It writes the fixes that are at least this safe, and then checks the files again.
    Apply(Safety),
}

/// What a run does with the baseline file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BaselineMode {
    /// It omits the findings that the file records, if the project has one.
    #[default]
    Compare,
    /// It records its findings in the file, and reports none.
    Update,
}

/// How to carry out one run.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// What to do with fixes.
    pub fix_mode: FixMode,
    /// What to do with the baseline.
    pub baseline_mode: BaselineMode,
    /// The most threads to use. There is never more than one for each core.
    pub max_threads: Option<NonZero<usize>>,
    /// See [`Checker::summarize_initializers`](crate::lint::Checker::summarize_initializers).
    /// A run with a baseline or with edits never summarizes.
    pub summarize_initializers: bool,
}
