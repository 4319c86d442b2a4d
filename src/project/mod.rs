//! Checks and fixes a whole project: settings, the compilation database, scheduling and writing.
//!
//! This module prints nothing; [`report`](crate::report) formats its results.
//!
//! ```
//! use floatty::project::{Project, ProjectOptions, RunOptions};
//!
//! let mut options = ProjectOptions::default();
//! options.paths.push("examples/firmware".into());
//! let results = Project::load(&options)?.run(RunOptions::default(), &|_, _| {})?;
//! assert_eq!(results.file_count, 2);
//! # Ok::<(), floatty::project::ProjectError>(())
//! ```

mod baseline;
mod batches;
mod clang_invocation;
mod compile_command;
mod config_file;
mod database;
mod default_args;
mod display_paths;
mod error;
mod excludes;
mod file_kind;
mod file_listing;
mod fix;
mod inputs;
mod invocation;
mod jobs;
mod options;
pub(crate) mod paths;
mod per_file_ignores;
mod precompiled_header;
mod query;
mod replacement;
mod response_file;
mod results;
mod run;
mod session;
mod settings;
mod specs;
mod text_file;
mod toolchain;
mod workers;

pub use baseline::BaselineSummary;
pub use error::ProjectError;
pub use file_kind::FrontEndChoice;
pub use fix::Rewrite;
pub use options::{BaselineMode, FixMode, ProjectOptions, QueryDriver, RunOptions, SettingsFile};
pub use query::CompilerInfo;
pub use replacement::{Replacement, remove_temporary_files_then};
pub use response_file::expand_response_files;
pub use results::{Changes, Results};
pub use run::Project;
pub use session::{DiskScan, DocumentFindings, Session};
pub use workers::Progress;
#[cfg(feature = "server")]
pub(crate) use workers::STACK_SIZE;
