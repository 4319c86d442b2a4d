//! Checks the files of a job list on several threads. Reports merge in any order to the same result.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, ptr, thread};

use super::batches::{Batch, list_batches};
use super::clang_invocation::ClangInvocation;
use super::error::{ProjectError, Result};
use super::invocation::CompilerInvocation;
use super::jobs::{JobFile, JobGroup, JobList};
use super::options::RunOptions;
use super::settings::Settings;
use crate::clang::{self, Prefix, ReadError};
use crate::lint::{Checker, Configuration, Report, RuleSet};
use crate::source::OpenError;

/// Twice what the deepest nesting that the front end accepts needs without optimization.
pub const STACK_SIZE: usize = 64 << 20;

/// Receives the number of files that are done, and the total.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// The result of one pass over the files.
#[derive(Default)]
pub struct PassResult {
    pub report: Report,
    /// How many files could be read.
    pub file_count: usize,
}

impl PassResult {
    fn add(&mut self, report: Report) -> Result<()> {
        self.report.merge(report);
        (!self.report.is_truncated()).ok_or(ProjectError::TooManyFindings)
    }
}

pub fn check_files(
    list: &JobList,
    settings: &Settings,
    options: RunOptions,
    progress: Progress,
) -> Result<PassResult> {
    let batches = list_batches(&list.groups)?;
    let file_count = batches.iter().map(|batch| batch.files.len()).sum();
    let (next_index, done_count) = (AtomicUsize::new(0), AtomicUsize::new(0));
    // An error comes with its batch's index, so that the same one is reported on every run.
    let work = || {
        let mut worker = Worker::new(settings, options);
        loop {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            let Some(batch) = batches.get(index) else { return Ok(worker.result) };
            for file in &batch.files {
                worker.check_file(batch, file).map_err(|error| (index, error))?;
                progress(done_count.fetch_add(1, Ordering::Relaxed) + 1, file_count);
            }
        }
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let spawn = || thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        let mut handles = vec![spawn().map_err(ProjectError::Thread)?];
        // If the system cannot start another thread, the existing ones process all jobs.
        handles.extend(
            (1..count_threads(options.max_threads, batches.len())).map_while(|_| spawn().ok()),
        );
        let joined = handles.into_iter().map(|handle| handle.join());
        Result::Ok(
            joined
                .map(|result| result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
                .collect(),
        )
    })?;
    results.sort_by_key(|result| result.as_ref().err().map_or(usize::MAX, |&(index, _)| index));
    let mut merged = PassResult { report: list.unsupported.clone(), file_count: 0 };
    for result in results {
        let PassResult { report, file_count } = result.map_err(|(_, error)| error)?;
        merged.file_count += file_count;
        merged.add(report)?;
    }
    Ok(merged)
}

fn count_threads(max_threads: Option<NonZero<usize>>, file_count: usize) -> usize {
    match max_threads.map_or(file_count, NonZero::get).min(file_count) {
        0 | 1 => 1,
        count => thread::available_parallelism().map_or(1, |cores| cores.get().min(count)),
    }
}

/// A checker that collects fixes and follows `settings`.
pub fn create_checker(settings: &Settings) -> Checker {
    Checker::with_fixes()
        .with_per_file_ignores(settings.per_file_ignores.clone())
        .with_clang_worker(settings.clang_worker.clone())
        .with_file_system(settings.file_system.clone())
}

/// The ways in which the files of a group are read, by front end.
#[derive(Debug)]
pub struct Configurations {
    pub builtin: Vec<Configuration>,
    pub clang: Vec<clang::Configuration>,
}

impl Configurations {
    pub fn new(group: &JobGroup) -> Result<Self> {
        Ok(Self {
            builtin: (group.invocations.iter().map(CompilerInvocation::build_configuration))
                .collect::<Result<_>>()?,
            clang: (group.clang_invocations.iter().map(ClangInvocation::build_configuration))
                .collect::<Result<_>>()?,
        })
    }

    /// Adds `file` to `result`. There is one of the `prefixes` for each libclang configuration.
    pub fn check_file(
        &self,
        checker: &mut Checker,
        file: &JobFile,
        prefixes: &[Prefix],
        rules: RuleSet,
        result: &mut PassResult,
    ) -> Result<()> {
        let (builtin, clang) =
            (Vec::from_iter(&self.builtin), Vec::from_iter(self.clang.iter().zip(prefixes)));
        let outcomes = [
            (!builtin.is_empty()).then(|| Ok(checker.check(&file.path, &builtin, rules)?)),
            (!clang.is_empty()).then(|| checker.check_with_clang(&file.path, &clang, rules)),
        ];
        result.file_count += usize::from(outcomes.iter().flatten().any(|it| it.is_ok()));
        for outcome in outcomes.into_iter().flatten() {
            result.add(match outcome {
                Ok(report) => report,
                Err(ReadError::Open(OpenError::Io(error))) if file.is_explicit => {
                    return Err(ProjectError::reading(&file.path)(error));
                }
                // A build may list a file that it has not generated yet. That must not stop the rest.
                Err(error) => {
                    Report::unchecked(&file.path, &error.to_string(), &self.list_labels())
                }
            })?;
        }
        Ok(())
    }

    /// The target of each configuration, those for libclang last.
    pub fn list_labels(&self) -> Vec<Arc<str>> {
        let builtin = self.builtin.iter().map(|configuration| &configuration.label);
        builtin
            .chain(self.clang.iter().map(|configuration| &configuration.label))
            .cloned()
            .collect()
    }
}

struct Worker<'a> {
    checker: Checker,
    rules: RuleSet,
    /// The configurations of the last file's group. A group's files are adjacent in the queue.
    cached: Option<(&'a JobGroup, Configurations)>,
    result: PassResult,
}

impl<'a> Worker<'a> {
    fn new(settings: &Settings, options: RunOptions) -> Self {
        let checker = create_checker(settings);
        let checker =
            if options.summarize_initializers { checker.summarize_initializers() } else { checker };
        Self { checker, rules: settings.rules, cached: None, result: PassResult::default() }
    }

    fn check_file(&mut self, batch: &Batch<'a>, file: &JobFile) -> Result<()> {
        let cached = match self.cached.take() {
            Some(cached) if ptr::eq(cached.0, batch.group) => cached,
            _ => (batch.group, Configurations::new(batch.group)?),
        };
        let (_, configurations) = self.cached.insert(cached);
        configurations.check_file(
            &mut self.checker,
            file,
            &batch.prefixes,
            self.rules,
            &mut self.result,
        )
    }
}
