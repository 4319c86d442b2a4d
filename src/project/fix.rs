//! Writes edits to files, so that an interruption or a full disk loses nothing.

use std::fs;
use std::io::{self, Write};

use super::error::{ProjectError, Result};
use super::replacement::Replacement;
use crate::lint::FileEdits;

/// A file's contents before and after its edits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rewrite {
    /// The file and its edits.
    pub edits: FileEdits,
    /// The contents that were checked.
    pub old: Vec<u8>,
    /// The contents after the edits.
    pub new: Vec<u8>,
}

/// Applies the edits in memory. It fails if any file has changed since it was checked.
pub(super) fn compute_rewrites(files: Vec<FileEdits>) -> Result<Vec<Rewrite>> {
    let rewrite = |edits: FileEdits| {
        let old = fs::read(&edits.real_path).map_err(ProjectError::reading(&edits.file))?;
        let new =
            edits.apply(&old).ok_or_else(|| ProjectError::Modified(edits.file.to_path_buf()))?;
        Ok(Rewrite { edits, old, new })
    };
    files.into_iter().map(rewrite).collect()
}

/// Edits in different files can depend on each other, so no file is replaced until all the new
/// contents are on disk.
pub(super) fn write_rewrites(rewrites: &[Rewrite]) -> Result<()> {
    let write_error =
        |rewrite: &Rewrite, error| ProjectError::Write(rewrite.edits.file.to_path_buf(), error);
    let stage =
        |rewrite| write_temporary_file(rewrite).map_err(|error| write_error(rewrite, error));
    let replacements = rewrites.iter().map(stage).collect::<Result<Vec<_>>>()?;
    // Writing took time, and an editor may have saved meanwhile.
    for Rewrite { edits, old, .. } in rewrites {
        if !fs::read(&edits.real_path).is_ok_and(|current| current == *old) {
            return Err(ProjectError::Modified(edits.file.to_path_buf()));
        }
    }
    Replacement::commit(&replacements)
        .map_err(|(index, error)| write_error(&rewrites[index], error))
}

/// Writes the new contents beside the file itself, not beside a link to it.
fn write_temporary_file(Rewrite { edits, new, .. }: &Rewrite) -> io::Result<Replacement> {
    let (replacement, mut file) = Replacement::create(&edits.real_path)?;
    file.write_all(new)?;
    file.sync_all()?;
    Ok(replacement)
}
