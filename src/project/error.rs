//! Why a run cannot start or finish.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::c::preprocess::SetupError;
use crate::dialect::DialectError;
use crate::lint::Report;
use crate::target::TargetError;

/// How many response files one command may read. This also ends a file that names itself.
pub(super) const RESPONSE_FILE_LIMIT: usize = 256;

pub(super) type Result<T> = std::result::Result<T, ProjectError>;

/// Why a run cannot start or finish. The [`source`](std::error::Error::source) has the details.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum ProjectError {
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("cannot write {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    #[error("{} is UTF-16; save it as UTF-8", .0.display())]
    Utf16(PathBuf),
    #[error("{} changed after it was read; run the command again", .0.display())]
    Modified(PathBuf),
    #[error("cannot use the `exclude` patterns")]
    Exclude(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("cannot use the `per-file-ignores` patterns")]
    PerFileIgnores(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the baseline {} does not exist; create it with `--update-baseline`", .0.display())]
    MissingBaseline(PathBuf),
    #[error("cannot use the baseline {} (restore it, or delete it and run `--update-baseline`)", .0.display())]
    InvalidBaseline(PathBuf, #[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("`--update-baseline` requires `--baseline FILE`, or `baseline` in floatty.toml")]
    NoBaselinePath,
    #[error("in the command for {}", .0.display())]
    Command(PathBuf, #[source] Box<Self>),
    #[error("the entry has neither `arguments` nor `command`")]
    MissingCommand,
    #[error("the command names no program")]
    MissingProgram,
    #[error("a quote is not closed")]
    UnclosedQuote,
    #[error("{0} exceeds the limit of {RESPONSE_FILE_LIMIT} response files in one command")]
    TooManyResponseFiles(String),
    #[error("cannot infer flags for {}: the build compiles no file in its language", .0.display())]
    NoSimilarCommand(PathBuf),
    #[error("found no source file to check")]
    NoInputs,
    #[error("found no source file to check, only {0} in other languages")]
    OnlyOtherLanguages(usize),
    #[error(transparent)]
    Target(#[from] TargetError),
    #[error("cannot determine the target of this file's command: {0}; give one with --target")]
    UnknownTarget(String),
    #[error("the configuration file `{0}` of this file's command was not found")]
    MissingConfigFile(String),
    #[error("cannot use the `--query-driver` patterns")]
    QueryDriver(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("cannot check for {0}")]
    Dialect(Arc<str>, #[source] DialectError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
    #[error(
        "the run exceeds the limit of {} findings or editable tokens; \
         use `--exclude` for generated tables, or check fewer files",
        Report::LIMIT
    )]
    TooManyFindings,
}

impl ProjectError {
    /// For `map_err`: the error of reading `path`.
    pub(super) fn reading<E>(path: &Path) -> impl FnOnce(E) -> Self
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        move |error| Self::Read(path.to_owned(), error.into())
    }
}
