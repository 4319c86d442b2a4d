//! Records which files a result depends on, and detects when they change on disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fs, io};

use crate::source::{FileReader, FileSystem, OverlayFileSystem, buffer_key};

/// The state of a file on disk at some time.
#[derive(Debug)]
pub struct FileStamp {
    path: PathBuf,
    /// `None` if there is no file.
    state: Option<(SystemTime, u64)>,
}

impl FileStamp {
    pub fn new(path: PathBuf) -> Self {
        Self { state: read_state(&path), path }
    }

    pub fn is_outdated(&self) -> bool {
        read_state(&self.path) != self.state
    }
}

fn read_state(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Debug, Default)]
struct Dependencies {
    real_paths: HashMap<PathBuf, PathBuf>,
    /// By real path.
    stamps: HashMap<PathBuf, FileStamp>,
}

/// A file system that records each path that is asked for, whether or not it exists.
#[derive(Debug)]
pub struct TrackingFileSystem {
    inner: Arc<OverlayFileSystem>,
    dependencies: Mutex<Dependencies>,
}

impl TrackingFileSystem {
    pub fn new(inner: Arc<OverlayFileSystem>) -> Self {
        Self { inner, dependencies: Mutex::default() }
    }

    pub fn depends_on(&self, real_path: &Path) -> bool {
        self.lock().stamps.contains_key(real_path)
    }

    /// Whether a dependency that is not a buffer has changed since it was first asked for.
    pub fn is_outdated(&self) -> bool {
        let buffers = self.inner.list_buffers();
        self.lock().stamps.iter().any(|(real_path, stamp)| {
            stamp.is_outdated() && buffers.iter().all(|(buffer, _)| buffer != real_path)
        })
    }

    pub fn clear(&self) {
        *self.lock() = Dependencies::default();
    }

    fn record(&self, path: &Path) {
        let Dependencies { real_paths, stamps } = &mut *self.lock();
        if !real_paths.contains_key(path) {
            let real_path = buffer_key(path);
            real_paths.insert(path.to_owned(), real_path.clone());
            stamps.entry(real_path).or_insert_with(|| FileStamp::new(path.to_owned()));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Dependencies> {
        self.dependencies.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for TrackingFileSystem {
    fn open(&self, path: &Path) -> io::Result<Box<dyn FileReader>> {
        self.record(path);
        self.inner.open(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.record(path);
        self.inner.is_file(path)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.inner.real_path(path)
    }

    fn list_buffers(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        self.inner.list_buffers()
    }
}
