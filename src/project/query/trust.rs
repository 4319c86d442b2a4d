//! Which programs and files a query may use. The database can only enlarge the project.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use ignore::overrides::{Override, OverrideBuilder};

use crate::command_line::CompilerName;
use crate::project::error::{ProjectError, Result};
use crate::project::paths::real_path;

/// Where GCC looks for a file named `specs` in a sysroot.
const SYSROOT_SPECS: [&str; 2] = ["lib/specs", "usr/lib/specs"];

/// The untrusted directories, and the compilers that the user allows in addition.
#[derive(Clone, Debug)]
pub struct TrustPolicy {
    /// Real paths.
    project_roots: BTreeSet<PathBuf>,
    /// Each pattern, with the directory that it is relative to.
    allowed_programs: Vec<Override>,
}

/// Why an installed program is not run.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Rejection {
    #[error("it is inside the project")]
    InsideProject,
    #[error("it does not resolve to a program with a compiler's name")]
    NotCompiler,
}

impl TrustPolicy {
    /// The project is the working directory, each directory among `paths`, and every Git work tree
    /// that contains one of them or a file among `paths`.
    pub fn new(paths: impl IntoIterator<Item = PathBuf>, patterns: &[String]) -> Result<Self> {
        let current_dir = fs::canonicalize(".").map_err(ProjectError::reading(".".as_ref()))?;
        let allowed_programs = compile_patterns(patterns, &current_dir)
            .map_err(|error| ProjectError::QueryDriver(error.into()))?;
        let mut policy = Self { project_roots: BTreeSet::new(), allowed_programs };
        policy.add_roots(paths.into_iter().map(|path| current_dir.join(path)));
        policy.add_roots([current_dir]);
        Ok(policy)
    }

    /// Adds the work tree around each of the absolute `paths`, or else the path if it is a directory.
    pub fn add_roots(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths.into_iter().map(|path| real_path(&path)) {
            self.project_roots.extend(find_work_tree(&path).or(path.is_dir().then_some(path)));
        }
    }

    /// Adds the work tree around each of `files`.
    pub fn add_work_trees<'a>(&mut self, files: impl Iterator<Item = &'a Path>) {
        let directories = BTreeSet::from_iter(files.filter_map(Path::parent));
        let real_paths = directories.into_iter().flat_map(fs::canonicalize);
        self.project_roots.extend(real_paths.filter_map(|directory| find_work_tree(&directory)));
    }

    /// The path to execute for the installed program at `path`, whose real path is `real`.
    pub fn authorize_program(
        &self,
        path: &Path,
        real: &Path,
    ) -> std::result::Result<PathBuf, Rejection> {
        let is_driver = CompilerName::new(&real.to_string_lossy()).is_gnu_driver();
        if is_driver && !self.contains(real) {
            // A link in the project would make GCC search the project for its subprograms.
            return Ok(real.to_owned());
        }
        // A wrapper may select the compiler by the name of its link.
        let link = path.parent().zip(path.file_name());
        let link = link.map_or(real.to_owned(), |(parent, name)| real_path(parent).join(name));
        let is_allowed = |path: &Path| {
            self.allowed_programs.iter().any(|pattern| {
                path.starts_with(pattern.path()) && pattern.matched(path, false).is_whitelist()
            })
        };
        match is_allowed(&link) || is_allowed(real) {
            true => Ok(link),
            false if self.contains(real) => Err(Rejection::InsideProject),
            false => Err(Rejection::NotCompiler),
        }
    }

    /// The real path of `path`, if it exists outside the project.
    pub fn resolve_outside(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok().filter(|real| !self.contains(real))
    }

    /// The real path of a sysroot or a GCC installation, if a search in it stays outside the project.
    pub fn resolve_search_root(&self, path: &Path) -> Option<PathBuf> {
        self.resolve_outside(path).filter(|real| {
            !self.project_roots.iter().any(|root| root.starts_with(real))
                && !SYSROOT_SPECS.iter().any(|name| self.contains(&real_path(&real.join(name))))
        })
    }

    /// The list of directories in the environment variable `name`, without the project's.
    pub fn filter_search_path(&self, name: &str) -> Option<OsString> {
        let list = env::var_os(name)?;
        let is_trusted =
            |path: &PathBuf| path.is_absolute() && self.resolve_outside(path).is_some();
        env::join_paths(env::split_paths(&list).filter(is_trusted)).ok()
    }

    fn contains(&self, real: &Path) -> bool {
        self.project_roots.iter().any(|root| real.starts_with(root))
    }
}

/// The outermost one, so that a submodule or a stray `.git` does not shrink the project.
fn find_work_tree(real: &Path) -> Option<PathBuf> {
    real.ancestors().filter(|parent| parent.join(".git").exists()).last().map(Path::to_owned)
}

/// A pattern is anchored at the working directory, unless it is absolute or starts with `**`.
fn compile_patterns(
    patterns: &[String],
    current_dir: &Path,
) -> std::result::Result<Vec<Override>, ignore::Error> {
    let compile = |pattern: &String| {
        let base = if pattern.starts_with("**") { current_dir.ancestors().last() } else { None };
        let literal = Path::new(pattern)
            .ancestors()
            .skip(1)
            .find(|prefix| !prefix.to_string_lossy().contains(['*', '?', '[', '{']));
        let literal = literal.unwrap_or(Path::new(""));
        let rest = Path::new(pattern).strip_prefix(literal).unwrap_or(literal);
        let directory = real_path(&base.unwrap_or(current_dir).join(literal));
        let glob = rest.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        OverrideBuilder::new(directory).add(&format!("/{glob}"))?.build()
    };
    patterns.iter().map(compile).collect()
}
