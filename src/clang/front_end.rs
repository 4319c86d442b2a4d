//! Reads whole translation units through a worker process.

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::arguments::Invocation;
use super::lower::{FileCache, lower_unit};
use super::prefix::Prefix;
use super::process::{WorkerCommand, WorkerProcess};
use super::protocol::Request;
use super::syntax::Unit;
use crate::dialect::Dialect;
use crate::ir::Visitor;
use crate::source::{FileSystem, Input, OpenError};

/// One way to compile a file.
#[derive(Clone, Debug)]
pub struct Configuration {
    /// The target, compiler, language and flags.
    pub dialect: Dialect,
    /// libclang's options.
    pub invocation: Invocation,
    /// The target's name in findings.
    pub label: Arc<str>,
}

/// Why a file could not be read at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be opened as source.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// There is no usable libclang. The text says what to install.
    #[error("{0}")]
    Unavailable(String),
    /// libclang crashed, timed out, or rejected the target.
    #[error("{0}")]
    Failed(String),
}

/// Choices that affect the cost of reading a file.
#[derive(Clone, Copy, Debug)]
pub struct ReadOptions<'a> {
    /// The headers to precompile, or to reuse from an earlier file.
    pub prefix: &'a Prefix,
    /// Whether the call graph must be complete, which takes a walk of system headers' templates.
    pub needs_call_graph: bool,
}

/// Reads translation units. Keep one for each thread; each starts one process at a time.
#[derive(Debug)]
pub struct FrontEnd {
    command: WorkerCommand,
    /// `None` before the first file and after a crash. The process ends before its directory goes.
    worker: Option<Result<(WorkerProcess, TempDir), String>>,
    files: FileCache,
}

impl FrontEnd {
    /// A front end that runs `command` when it first needs libclang.
    pub fn new(command: WorkerCommand) -> Self {
        Self { command, worker: None, files: FileCache::default() }
    }

    /// Runs `command` in place of the one given to [`new`](Self::new).
    #[must_use]
    pub fn with_command(self, command: WorkerCommand) -> Self {
        Self { command, worker: None, ..self }
    }

    /// Reads files through `file_system`. libclang sees its buffers, and otherwise the disk.
    #[must_use]
    pub fn with_file_system(self, file_system: Arc<dyn FileSystem>) -> Self {
        Self { files: FileCache::new(file_system), ..self }
    }

    /// Discards what may depend on the file at `path`, which was changed, created or removed.
    pub fn invalidate(&mut self, path: &Path) {
        self.files.clear();
        let file_system = self.files.file_system();
        let real_path = file_system.real_path(path);
        // The worker uses no precompiled header that contains a buffer's file.
        if file_system.list_buffers().iter().all(|(buffer, _)| *buffer != real_path) {
            self.worker = None;
        }
    }

    /// Reads the file at `path`. `visitor` also receives the unit of a newly precompiled prefix.
    ///
    /// # Errors
    ///
    /// If there is no translation unit. Errors in the source go to `visitor`.
    pub fn read(
        &mut self,
        dialect: &Dialect,
        invocation: &Invocation,
        path: &Path,
        options: ReadOptions,
        visitor: &mut dyn Visitor,
    ) -> Result<(), ReadError> {
        self.files.start_unit(Input::File(path))?;
        for (index, unit) in self.request_units(invocation, path, options)?.iter().enumerate() {
            if index > 0 {
                self.files.start_unit(Input::File(path))?;
            }
            lower_unit(unit, dialect, invocation.language, &mut self.files, visitor);
        }
        Ok(())
    }

    fn request_units(
        &mut self,
        invocation: &Invocation,
        path: &Path,
        options: ReadOptions,
    ) -> Result<Vec<Unit>, ReadError> {
        let worker = self.worker.get_or_insert_with(|| {
            let process = WorkerProcess::start(&self.command)?;
            let directory = TempDir::with_prefix("floatty-")
                .map_err(|error| format!("cannot create a directory for libclang: {error}"))?;
            Ok((process, directory))
        });
        let (process, directory) =
            worker.as_mut().map_err(|reason| ReadError::Unavailable(reason.clone()))?;
        let request = Request {
            path: path.to_owned(),
            invocation: invocation.clone(),
            prefix: options.prefix.operands.clone(),
            needs_call_graph: options.needs_call_graph,
            buffers: (self.files.file_system().list_buffers().into_iter())
                .map(|(path, contents)| (path, String::from_utf8_lossy(&contents).into_owned()))
                .collect(),
            scratch_directory: directory.path().to_owned(),
        };
        let response = process.exchange(&request).unwrap_or_else(|error| Err(error.to_string()));
        // libclang recovers from some crashes, but its memory is then in doubt.
        response.map_err(|reason| {
            self.worker = None;
            ReadError::Failed(reason)
        })
    }
}
