//! A loaded project, and a run over it.

mod missing_headers;

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use self::missing_headers::merge_missing_headers;
use super::baseline::{Baseline, Coverage};
use super::display_paths::DisplayPaths;
use super::error::{ProjectError, Result};
use super::file_listing::list_project_files;
use super::fix::{compute_rewrites, write_rewrites};
use super::inputs::find_inputs;
use super::jobs::JobList;
use super::options::{BaselineMode, FixMode, ProjectOptions, RunOptions};
use super::paths::real_path;
use super::results::{Changes, Results};
use super::settings::{self, Settings};
use super::workers::{PassResult, Progress, check_files};
use crate::lint::Report;

/// An edit only ever narrows a literal or a call, so a few passes always reach the fixpoint.
const MAX_FIX_PASSES: usize = 16;

/// The files to check, each with its targets and compiler arguments.
#[derive(Debug)]
pub struct Project {
    pub(super) settings: Settings,
    pub(super) jobs: JobList,
    /// The baseline file, and the part of it that a run can confirm.
    baseline: Option<(PathBuf, Coverage)>,
}

impl Project {
    /// Reads the settings and the compilation database, and finds the files.
    ///
    /// # Errors
    ///
    /// If one of those cannot be read, a target or an argument is invalid, or there is no file.
    pub fn load(options: &ProjectOptions) -> Result<Self> {
        let settings = Settings::load(options)?;
        let mut jobs = JobList::new(find_inputs(&options.paths, &settings)?, &settings)?;
        jobs.warnings.extend(settings.warnings.iter().cloned());
        if settings.ignores_unchecked {
            jobs.warnings.insert(format!(
                "in {}, the rule `unchecked` cannot be ignored",
                settings::FILE_NAME
            ));
        }
        let inputs = jobs.groups.iter().flat_map(|group| &group.files).map(|file| &*file.path);
        let baseline =
            settings.baseline.clone().map(|path| (path, Coverage::new(options, &settings, inputs)));
        Ok(Self { settings, jobs, baseline })
    }

    /// The compilation database in use, if it was found by searching and not named by the caller.
    pub fn discovered_database(&self) -> Option<&Path> {
        self.settings.build_directory.as_deref().filter(|_| self.settings.is_database_discovered)
    }

    /// What was not understood and may affect the findings.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.jobs.warnings.iter().map(String::as_str)
    }

    /// Checks the files, and proposes or applies fixes.
    ///
    /// # Errors
    ///
    /// If a named file cannot be read, an edited one cannot be written or has changed, there are
    /// too many findings, or the baseline cannot be read or written.
    pub fn run(&self, mut options: RunOptions, progress: Progress) -> Result<Results> {
        let baseline = match (&self.baseline, options.baseline_mode) {
            (Some((path, coverage)), mode) => Some((Baseline::load(path, mode)?, coverage)),
            (None, BaselineMode::Compare) => None,
            (None, BaselineMode::Update) => return Err(ProjectError::NoBaselinePath),
        };
        options.summarize_initializers &= baseline.is_none() && options.fix_mode == FixMode::Off;
        let mut paths = DisplayPaths::new(self.settings.build_directory.is_some());
        let mut pass = self.check(options, progress)?;
        let changes = match options.fix_mode {
            FixMode::Off => Changes::None,
            FixMode::Propose(safety) => {
                Changes::Proposed(compute_rewrites(paths.rename_edits(pass.report.edits(safety)))?)
            }
            FixMode::Apply(safety) => {
                let mut applied = Vec::new();
                for _ in 0..MAX_FIX_PASSES {
                    let rewrites = compute_rewrites(paths.rename_edits(pass.report.edits(safety)))?;
                    if rewrites.is_empty() {
                        break;
                    }
                    write_rewrites(&rewrites)?;
                    applied.extend(rewrites.into_iter().map(|rewrite| rewrite.edits));
                    drop(pass);
                    pass = self.check(options, progress)?;
                }
                Changes::Applied(applied)
            }
        };
        let mut findings = paths.rename_findings(pass.report.into_findings());
        let baseline = baseline
            .map(|(baseline, coverage)| baseline.apply(&mut findings, coverage))
            .transpose()?;
        // After the baseline, so that a recorded `#include` does not hide one in another file.
        merge_missing_headers(&mut findings);
        let invocations = self.jobs.groups.iter().flat_map(|group| &group.invocations);
        let targets: BTreeSet<_> = invocations.map(|invocation| &invocation.label).collect();
        Ok(Results {
            findings,
            baseline,
            file_count: pass.file_count,
            skipped_count: self.jobs.skipped_count,
            targets: targets.into_iter().cloned().collect(),
            has_several_targets: self.jobs.has_several_targets(),
            changes,
        })
    }

    fn check(&self, options: RunOptions, progress: Progress) -> Result<PassResult> {
        let Self { settings, jobs, .. } = self;
        let mut pass = check_files(jobs, settings, options, progress)?;
        remove_excluded(&mut pass.report, jobs, settings);
        restrict_fixes(&mut pass.report, jobs, settings, options.fix_mode)?;
        Ok(pass)
    }
}

/// Drops the findings and edits in the excluded files that `jobs` does not name.
pub(super) fn remove_excluded(report: &mut Report, jobs: &JobList, settings: &Settings) {
    if !settings.excludes.is_empty() {
        let files = jobs.groups.iter().flat_map(|group| &group.files);
        let explicit: HashSet<_> =
            files.filter(|file| file.is_explicit).map(|file| real_path(&file.path)).collect();
        report.exclude(|real, name| {
            settings.excludes.contains(real, name) && !explicit.contains(real)
        });
    }
}

/// Restricts the fixes of `report` by the project's files that `jobs` does not read.
pub(super) fn restrict_fixes(
    report: &mut Report,
    jobs: &JobList,
    settings: &Settings,
    fix_mode: FixMode,
) -> Result<()> {
    if fix_mode != FixMode::Off && report.exceeds_fix_limit() {
        return Err(ProjectError::TooManyFindings);
    }
    let files = jobs.groups.iter().flat_map(|group| &group.files);
    let inputs = files.map(|file| &file.path).chain(&jobs.unread_paths).map(|path| &**path);
    let project_files = LazyCell::new(|| list_project_files(inputs, fix_mode));
    let read_file = |path: &Path| settings.file_system.read_bytes(path);
    report.add_project_files(|| project_files.clone(), read_file);
    if fix_mode != FixMode::Off {
        report.add_unchecked_includers(|| project_files.clone(), read_file);
    }
    Ok(())
}
