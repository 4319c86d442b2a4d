//! One translation unit, checked again whenever a file that it depends on changes.

use std::error::Error;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memmem;

use super::configuration::{FIX_MODE, FileProject};
use super::tracking::{FileStamp, TrackingFileSystem};
use crate::clang::{Prefix, choose_buffer_prefix};
use crate::lint::{Checker, ExpressionInfo, Inspector, Report};
use crate::project::error::ProjectError;
use crate::project::options::ProjectOptions;
use crate::project::run::{remove_excluded, restrict_fixes};
use crate::project::workers::{PassResult, create_checker};
use crate::source::{FileSystem, OverlayFileSystem};

/// The files that a fix was verified against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FixScope {
    /// The unit's own; the project's other files are only searched for names.
    Unit,
    Project,
}

pub struct Unit {
    /// The main file, as the editor names it.
    path: PathBuf,
    buffers: Arc<OverlayFileSystem>,
    file_system: Arc<TrackingFileSystem>,
    /// The error is a message for the user.
    project: Result<FileProject, String>,
    project_stamps: Vec<FileStamp>,
    /// It caches headers, and `file_system` has recorded everything that it caches.
    checker: Option<Checker>,
    /// The start of the main file, which decides the headers that it includes.
    preamble: Vec<u8>,
    /// Its fixes are not yet restricted by other files. `None` if they are outdated.
    report: Option<Report>,
}

impl Unit {
    pub fn load(path: &Path, options: &ProjectOptions, buffers: &Arc<OverlayFileSystem>) -> Self {
        let mut project_stamps = Vec::new();
        let project = FileProject::load(path, options, &mut project_stamps);
        let text = (&**buffers as &dyn FileSystem).read_bytes(path).unwrap_or_default();
        Self {
            path: path.to_owned(),
            buffers: buffers.clone(),
            file_system: Arc::new(TrackingFileSystem::new(buffers.clone())),
            project: project.map_err(|error| describe_error(&error)),
            project_stamps,
            checker: None,
            preamble: find_preamble(&text).to_vec(),
            report: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn project(&self) -> Result<&FileProject, &str> {
        self.project.as_ref().map_err(String::as_str)
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    pub fn depends_on(&self, real_path: &Path) -> bool {
        self.file_system.depends_on(real_path)
    }

    /// Whether the settings, the compilation database or the baseline changed after they were loaded.
    pub fn is_project_outdated(&self) -> bool {
        self.project_stamps.iter().any(FileStamp::is_outdated)
    }

    /// Invalidates the unit if a source or header has changed on disk.
    pub fn scan_disk(&mut self) {
        if self.file_system.is_outdated() {
            self.invalidate();
        }
    }

    pub fn invalidate(&mut self) {
        (self.checker, self.report) = (None, None);
    }

    /// Frees the cached headers and the worker process, and keeps the findings.
    pub fn release_checker(&mut self) {
        self.checker = None;
    }

    /// Invalidates what depends on the main file's buffer, which now contains `text`.
    pub fn invalidate_main_buffer(&mut self, real_path: &Path, text: &[u8]) {
        let preamble = find_preamble(text);
        if self.uses_builtin_front_end() && preamble == self.preamble {
            self.report = None;
            self.checker.iter_mut().for_each(|checker| checker.invalidate(real_path));
        } else {
            preamble.clone_into(&mut self.preamble);
            self.invalidate_dependencies(real_path);
        }
    }

    /// Invalidates the unit after an edit of the buffer `real_path` that can change its set of headers.
    pub fn invalidate_dependencies(&mut self, real_path: &Path) {
        if self.uses_builtin_front_end() || self.file_system.is_outdated() {
            return self.invalidate();
        }
        // The worker keeps its precompiled header, and the next check records all headers again.
        self.report = None;
        self.checker.iter_mut().for_each(|checker| checker.invalidate(real_path));
        self.file_system.clear();
    }

    fn uses_builtin_front_end(&self) -> bool {
        let job = self.project().ok().and_then(FileProject::job);
        job.is_some_and(|(_, configurations)| !configurations.builtin.is_empty())
    }

    /// Computes the findings, if they are outdated.
    pub fn update(&mut self) {
        if self.report.is_none() {
            let report = self.check();
            self.report =
                Some(report.unwrap_or_else(|message| Report::unchecked(&self.path, &message, &[])));
        }
    }

    /// The findings, with their fixes verified against `scope`, if that is possible.
    pub fn verify_fixes(&self, scope: FixScope) -> Option<Report> {
        let loaded = self.project().ok()?;
        if scope == FixScope::Project {
            return loaded.check_whole_project(&self.path).ok()?;
        }
        let (mut report, project) = (self.report.clone()?, &loaded.project);
        restrict_fixes(&mut report, &project.jobs, &project.settings, FIX_MODE).ok()?;
        Some(report)
    }

    /// The expression at `offset` in the file at `real_path`, for each target that has one there.
    pub fn inspect(&mut self, real_path: &Path, offset: usize) -> Vec<(Arc<str>, ExpressionInfo)> {
        let Ok(loaded) = &self.project else { return Vec::new() };
        let Some((file, configurations)) = loaded.job() else { return Vec::new() };
        let checker = get_checker(&mut self.checker, loaded, &self.file_system);
        let mut infos = Vec::new();
        for configuration in &configurations.builtin {
            let mut inspector = Inspector::new(real_path, offset);
            let result = checker.inspect(&file.path, configuration, &mut inspector);
            infos.push(result.ok().and_then(|()| inspector.into_info()));
        }
        for input in configurations.clang.iter().zip(&choose_prefixes(loaded, &*self.buffers)) {
            let mut inspector = Inspector::new(real_path, offset);
            let result = checker.inspect_with_clang(&file.path, input, &mut inspector);
            infos.push(result.ok().and_then(|()| inspector.into_info()));
        }
        let labeled = configurations.list_labels().into_iter().zip(infos);
        labeled.filter_map(|(label, info)| Some((label, info?))).collect()
    }

    fn check(&mut self) -> Result<Report, String> {
        let loaded = self.project.as_ref().map_err(String::clone)?;
        let (jobs, settings) = (&loaded.project.jobs, &loaded.project.settings);
        let mut pass = PassResult { report: jobs.unsupported.clone(), file_count: 0 };
        if let Some((file, configurations)) = loaded.job() {
            let checker = get_checker(&mut self.checker, loaded, &self.file_system);
            let prefixes = choose_prefixes(loaded, &*self.buffers);
            let result =
                configurations.check_file(checker, file, &prefixes, settings.rules, &mut pass);
            result.map_err(|error| describe_error(&error))?;
        }
        remove_excluded(&mut pass.report, jobs, settings);
        Ok(pass.report)
    }
}

fn get_checker<'a>(
    checker: &'a mut Option<Checker>,
    loaded: &FileProject,
    file_system: &Arc<TrackingFileSystem>,
) -> &'a mut Checker {
    checker.get_or_insert_with(|| {
        file_system.clear();
        create_checker(&loaded.project.settings).with_file_system(file_system.clone())
    })
}

/// The headers to precompile, for each libclang configuration.
fn choose_prefixes(loaded: &FileProject, file_system: &dyn FileSystem) -> Vec<Prefix> {
    let Some((file, configurations)) = loaded.job() else { return Vec::new() };
    let invocations = configurations.clang.iter().map(|configuration| &configuration.invocation);
    invocations
        .map(|invocation| choose_buffer_prefix(invocation, &file.path, file_system))
        .collect()
}

/// `text` up to the end of the last line that looks like an `#include` or an `#import`.
fn find_preamble(text: &[u8]) -> &[u8] {
    let is_directive = |&start: &usize| text[..start].trim_ascii_end().ends_with(b"#");
    let starts = ["include", "import"].into_iter().flat_map(|name| memmem::find_iter(text, name));
    let Some(start) = starts.filter(is_directive).max() else { return &[] };
    &text[..memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |end| start + end)]
}

/// The message of `error`, followed by those of its sources.
fn describe_error(error: &ProjectError) -> String {
    let chain = iter::successors(Some(error as &dyn Error), |&error| error.source());
    Vec::from_iter(chain.map(ToString::to_string)).join(": ")
}
