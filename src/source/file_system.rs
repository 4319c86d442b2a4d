//! Access to files, on disk or in an editor's unsaved buffers.

use std::collections::HashMap;
use std::fmt::Debug;
use std::fs;
use std::io::{self, Cursor, Read, Seek};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

/// An open file.
pub trait FileReader: Read + Seek {
    /// The size in bytes; 0 for a pipe or a device.
    fn size(&self) -> io::Result<u64>;
}

impl FileReader for fs::File {
    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }
}

impl FileReader for Cursor<Arc<[u8]>> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.get_ref().len() as u64)
    }
}

/// The files that a front end can read.
pub trait FileSystem: Debug + Send + Sync {
    /// Opens the file at `path`.
    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>>;

    /// Whether `path` is a regular file.
    fn is_file(&self, path: &Path) -> bool;

    /// `path` without symbolic links, or unchanged if it does not exist.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// The real path and the contents of each file that is read from memory and not from disk.
    fn list_buffers(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        Vec::new()
    }
}

/// The operating system's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskFileSystem;

impl FileSystem for DiskFileSystem {
    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }
}

/// The files on disk, with buffers in memory in place of some of them.
///
/// After changing a buffer, call `invalidate` on each checker or front end that may have read it.
#[derive(Debug, Default)]
pub struct OverlayFileSystem {
    buffers: RwLock<HashMap<PathBuf, Arc<[u8]>>>,
}

impl OverlayFileSystem {
    /// Makes `contents` the text of `path`, which need not exist on disk.
    pub fn set_buffer(&self, path: &Path, contents: impl Into<Arc<[u8]>>) {
        let mut buffers = self.buffers.write().unwrap_or_else(PoisonError::into_inner);
        buffers.insert(buffer_key(path), contents.into());
    }

    /// Reads `path` from disk again.
    pub fn remove_buffer(&self, path: &Path) {
        self.buffers.write().unwrap_or_else(PoisonError::into_inner).remove(&buffer_key(path));
    }

    fn find_buffer(&self, path: &Path) -> Option<Arc<[u8]>> {
        let buffers = self.buffers.read().unwrap_or_else(PoisonError::into_inner);
        buffers.get(&buffer_key(path)).cloned()
    }
}

/// The real path that `path` has, or would have once it is saved.
pub(crate) fn buffer_key(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |ancestor: &Path| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(fs::canonicalize(ancestor).ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}

impl FileSystem for OverlayFileSystem {
    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        match self.find_buffer(path) {
            Some(contents) => Ok(Box::new(Cursor::new(contents))),
            None => DiskFileSystem.open(path),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        DiskFileSystem.is_file(path) || self.find_buffer(path).is_some()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.find_buffer(path).map_or_else(|| DiskFileSystem.real_path(path), |_| buffer_key(path))
    }

    fn list_buffers(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        let buffers = self.buffers.read().unwrap_or_else(PoisonError::into_inner);
        buffers.iter().map(|(path, contents)| (path.clone(), contents.clone())).collect()
    }
}
