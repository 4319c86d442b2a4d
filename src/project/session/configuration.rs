//! How one file is checked: its project, and the files that this was read from.

use std::path::{Path, PathBuf};

use super::tracking::FileStamp;
use crate::lint::{Report, Safety};
use crate::project::baseline::Baseline;
use crate::project::database::{list_database_candidates, resolve_database_path};
use crate::project::error::{ProjectError, Result};
use crate::project::file_listing::find_root;
use crate::project::inputs::find_inputs;
use crate::project::jobs::{JobFile, JobList};
use crate::project::options::{BaselineMode, FixMode, ProjectOptions, RunOptions, SettingsFile};
use crate::project::paths::real_path;
use crate::project::run::{Project, remove_excluded, restrict_fixes};
use crate::project::settings;
use crate::project::workers::{Configurations, check_files};
use crate::source::buffer_key;

/// A whole project is checked only if libclang reads at most this many of its files.
const MAX_CLANG_FILE_COUNT: usize = 16;

pub const FIX_MODE: FixMode = FixMode::Propose(Safety::Unsafe);

/// What `check FILE` loads.
pub struct FileProject {
    pub project: Project,
    /// `None` if the file is excluded, or cannot be checked.
    configurations: Option<Configurations>,
    pub baseline: Option<Baseline>,
}

impl FileProject {
    /// Loads the file at `path`. `stamps` receives the files that the result depends on.
    pub fn load(
        path: &Path,
        options: &ProjectOptions,
        stamps: &mut Vec<FileStamp>,
    ) -> Result<Self> {
        let real = buffer_key(path);
        let directory = real.parent().unwrap_or(&real);
        let mut options = options.clone();
        options.paths = vec![path.to_owned()];
        options.force_exclude = true;
        options.untrusted_directories.push(directory.to_owned());
        stamps.extend(list_candidates(directory, &options).map(FileStamp::new));
        let result = Self::load_with(&options);
        stamps.extend(match &result {
            Ok(loaded) => loaded.list_inputs().map(FileStamp::new).collect(),
            Err(error) => Vec::from_iter(find_error_path(error).map(FileStamp::new)),
        });
        result
    }

    fn load_with(options: &ProjectOptions) -> Result<Self> {
        let project = Project::load(options)?;
        let group = project.jobs.groups.iter().find(|group| !group.files.is_empty());
        let baseline = project.settings.baseline.as_ref();
        Ok(Self {
            configurations: group.map(Configurations::new).transpose()?,
            baseline: baseline
                .map(|path| Baseline::load(path, BaselineMode::Compare))
                .transpose()?,
            project,
        })
    }

    fn list_inputs(&self) -> impl Iterator<Item = PathBuf> {
        let settings = &self.project.settings;
        let database = settings.build_directory.as_deref().map(resolve_database_path);
        database.into_iter().chain(settings.baseline.clone())
    }

    /// The file as the build names it, and the ways in which it is read.
    pub fn job(&self) -> Option<(&JobFile, &Configurations)> {
        let mut files = self.project.jobs.groups.iter().flat_map(|group| &group.files);
        files.next().zip(self.configurations.as_ref())
    }

    /// Checks every file of the project around `path`, unless that would take too long.
    pub fn check_whole_project(&self, path: &Path) -> Result<Option<Report>> {
        let settings = &self.project.settings;
        let real = buffer_key(path);
        let root = find_root(real.parent().unwrap_or(&real), &real_path(".".as_ref()));
        let paths = [root.to_owned(), path.to_owned()];
        let jobs = JobList::new(find_inputs(&paths, settings)?, settings)?;
        let clang_groups = jobs.groups.iter().filter(|group| !group.clang_invocations.is_empty());
        if clang_groups.map(|group| group.files.len()).sum::<usize>() > MAX_CLANG_FILE_COUNT {
            return Ok(None);
        }
        let mut report = check_files(&jobs, settings, RunOptions::default(), &|_, _| {})?.report;
        remove_excluded(&mut report, &jobs, settings);
        restrict_fixes(&mut report, &jobs, settings, FIX_MODE)?;
        Ok(Some(report))
    }
}

/// The paths where a settings file or a database would apply to a file in `directory`.
fn list_candidates(directory: &Path, options: &ProjectOptions) -> impl Iterator<Item = PathBuf> {
    let current_dir = real_path(".".as_ref());
    let outer = current_dir.ancestors().take_while(|ancestor| !directory.starts_with(ancestor));
    let settings_files: Vec<_> = match &options.settings_file {
        SettingsFile::Nearest => {
            directory.ancestors().chain(outer).map(|path| path.join(settings::FILE_NAME)).collect()
        }
        SettingsFile::Path(path) => vec![path.clone()],
        SettingsFile::Disabled => Vec::new(),
    };
    settings_files.into_iter().chain(list_database_candidates(directory))
}

/// The file whose repair may resolve `error`.
fn find_error_path(error: &ProjectError) -> Option<PathBuf> {
    match error {
        ProjectError::Read(path, _)
        | ProjectError::Utf16(path)
        | ProjectError::MissingBaseline(path)
        | ProjectError::InvalidBaseline(path, _) => Some(path.clone()),
        ProjectError::Command(_, inner) => find_error_path(inner),
        _ => None,
    }
}
