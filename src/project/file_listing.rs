//! Lists the sources and headers of the project, including those that a run does not read.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::file_kind::FileKind;
use super::options::FixMode;
use super::paths::real_path;
use super::settings;

/// A run without edits does not search a project that has this many directory entries, plus
/// [`ENTRIES_PER_INPUT`] for each input: the search would take far longer than the check.
const MIN_ENTRY_LIMIT: usize = 2000;
const ENTRIES_PER_INPUT: usize = 20;

/// The real paths of the C-family files in the project of `inputs`. Ignored, hidden and excluded
/// files count, since another build may use them.
pub fn list_project_files<'a>(
    inputs: impl Iterator<Item = &'a Path>,
    fix_mode: FixMode,
) -> Vec<PathBuf> {
    let inputs: BTreeSet<_> = inputs.map(real_path).collect();
    let directories: BTreeSet<_> = inputs.iter().filter_map(|input| input.parent()).collect();
    let current_dir = real_path(".".as_ref());
    let mut roots = Vec::from_iter(BTreeSet::from_iter(
        directories.into_iter().map(|directory| find_root(directory, &current_dir)),
    ));
    roots.dedup_by(|inner, outer| inner.starts_with(outer));
    let walk = |root| {
        let inputs = inputs.clone();
        // A directory with this tag, such as Cargo's, has only copies and generated files.
        let is_cache = move |directory: &Path| {
            directory.join("CACHEDIR.TAG").exists()
                && !inputs.iter().any(|input| input.starts_with(directory))
        };
        WalkBuilder::new(root)
            .standard_filters(false)
            .filter_entry(move |entry| {
                let is_directory = entry.file_type().is_some_and(|kind| kind.is_dir());
                entry.file_name() != ".git" && !(is_directory && is_cache(entry.path()))
            })
            .build()
    };
    let limit = match fix_mode {
        FixMode::Off => MIN_ENTRY_LIMIT + ENTRIES_PER_INPUT * inputs.len(),
        FixMode::Propose(_) | FixMode::Apply(_) => usize::MAX,
    };
    let mut entries: Vec<_> = roots.into_iter().flat_map(walk).flatten().take(limit).collect();
    if entries.len() == limit {
        entries.clear();
    }
    let entries = entries.into_iter();
    let files =
        entries.filter(|entry| FileKind::may_use_macros(entry.path())).filter_map(|entry| {
            // The roots are real paths, so only a link needs to be resolved.
            match entry.file_type()? {
                kind if kind.is_symlink() => {
                    Some(real_path(entry.path())).filter(|path| path.is_file())
                }
                kind => kind.is_file().then(|| entry.into_path()),
            }
        });
    BTreeSet::from_iter(files.chain(inputs.iter().filter(|input| input.is_file()).cloned()))
        .into_iter()
        .collect()
}

/// The Git work tree that contains `directory`; else the outermost of it, the working directory and
/// the directory of a `floatty.toml`. The home directory and those above it are not projects.
pub fn find_root<'a>(directory: &'a Path, current_dir: &Path) -> &'a Path {
    let home = env::home_dir().unwrap_or_default();
    let candidates = || {
        directory
            .ancestors()
            .take_while(|ancestor| !home.starts_with(ancestor) && ancestor.parent().is_some())
    };
    let is_root =
        |ancestor: &&Path| *ancestor == current_dir || ancestor.join(settings::FILE_NAME).is_file();
    let work_tree = candidates().find(|ancestor| ancestor.join(".git").exists());
    work_tree.or_else(|| candidates().filter(is_root).last()).unwrap_or(directory)
}
