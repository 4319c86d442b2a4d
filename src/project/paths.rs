//! Operations on paths.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// `path` without symbolic links, or unchanged if it does not exist.
pub fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// `path` from the root, keeping the symbolic links after its last `..`.
pub fn absolute_path(path: &Path) -> PathBuf {
    let prefix = path.ancestors().find(|prefix| prefix.ends_with("..")).unwrap_or(Path::new(""));
    real_path(&prefix.join("."))
        .join(path.strip_prefix(prefix).unwrap_or(path))
        .components()
        .collect()
}

/// The deepest ancestor of `directory`, itself included, that contains `path`.
pub fn common_ancestor<'a>(directory: &'a Path, path: &Path) -> &'a Path {
    directory.ancestors().find(|ancestor| path.starts_with(ancestor)).unwrap_or(Path::new(""))
}

/// `path` relative to `directory`. Both are absolute.
pub fn relative_path(directory: &Path, path: &Path) -> PathBuf {
    let shared_count = common_ancestor(directory, path).components().count();
    let parents = directory.components().skip(shared_count).map(|_| Component::ParentDir);
    parents
        .chain(path.components().skip(shared_count))
        .filter(|&part| part != Component::RootDir)
        .collect()
}
