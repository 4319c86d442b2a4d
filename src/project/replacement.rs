//! Atomic replacement of a file through a temporary file in the same directory.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Every temporary file of this process that exists.
static TEMPORARY_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn lock_temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file, then calls `terminate`. No file is created or renamed meanwhile.
///
/// Call it on a termination signal, which runs no destructors.
pub fn remove_temporary_files_then(terminate: impl FnOnce()) {
    let mut paths = lock_temporary_paths();
    for path in paths.drain(..) {
        let _ = fs::remove_file(path);
    }
    terminate();
}

/// The new contents of a file. Dropping it before [`commit`](Self::commit) discards them.
#[derive(Debug)]
pub struct Replacement {
    temporary_path: PathBuf,
    destination: PathBuf,
}

impl Replacement {
    /// Creates the temporary file for `destination`, an absolute path without symbolic links.
    /// It gets the owner, permissions and extended attributes of the file that it replaces.
    ///
    /// # Errors
    ///
    /// If `destination` is not writable, or no file can be created in its directory.
    pub fn create(destination: &Path) -> io::Result<(Self, File)> {
        // A rename would succeed without write permission on the file, so open it.
        let original = match File::options().write(true).open(destination) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let mut paths = lock_temporary_paths();
        let directory = destination.parent().unwrap_or(destination);
        let (file, temporary_path) = tempfile::Builder::new()
            .prefix(".floatty-")
            .make_in(directory, |path| File::create_new(path))?
            .keep()?;
        paths.push(temporary_path.clone());
        drop(paths);
        let replacement = Self { temporary_path, destination: destination.to_owned() };
        original.map_or(Ok(()), |original| copy_access_rights(&original, &file))?;
        Ok((replacement, file))
    }

    /// Renames each temporary file to its destination. A signal cannot interrupt the sequence.
    ///
    /// # Errors
    ///
    /// If a rename fails: the index of that replacement, and the error.
    pub fn commit(replacements: &[Self]) -> Result<(), (usize, io::Error)> {
        let _lock = lock_temporary_paths();
        replacements.iter().enumerate().try_for_each(|(index, replacement)| {
            fs::rename(&replacement.temporary_path, &replacement.destination)
                .map_err(|error| (index, error))
        })
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let mut paths = lock_temporary_paths();
        // The file does not exist after a commit.
        let _ = fs::remove_file(&self.temporary_path);
        paths.retain(|path| path.as_os_str() != self.temporary_path.as_os_str());
    }
}

/// Gives `copy` the owner, permissions and extended attributes of `original`.
fn copy_access_rights(original: &File, copy: &File) -> io::Result<()> {
    let metadata = original.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        // Only root can give a file away, and only a member can give it to a group.
        let _ = fchown(copy, None, Some(metadata.gid()));
        let _ = fchown(copy, Some(metadata.uid()), None);
        copy_attributes(original, copy)?;
    }
    copy.set_permissions(metadata.permissions())
}

/// Linux keeps access control lists among these, and a new file may have inherited one from its directory.
#[cfg(unix)]
fn copy_attributes(original: &File, copy: &File) -> io::Result<()> {
    use xattr::FileExt;

    // A file system without attributes cannot list them.
    for name in [original, copy].into_iter().flat_map(|file| file.list_xattr()).flatten() {
        match original.get_xattr(&name)? {
            value if value == copy.get_xattr(&name)? => {}
            Some(value) => copy.set_xattr(&name, &value)?,
            None => copy.remove_xattr(&name)?,
        }
    }
    Ok(())
}
