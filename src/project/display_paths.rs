//! The paths under which files are shown.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::paths::real_path;
use crate::lint::{FileEdits, Finding, Fix, FixReason};

/// Normalizes the paths that include directories and builds produce, such as `build/../src/./a.h`.
pub struct DisplayPaths {
    current_dir: PathBuf,
    /// Whether absolute paths come from a build, and so are not the user's own choice.
    shortens_absolute: bool,
    cache: FxHashMap<Arc<Path>, Arc<Path>>,
}

impl DisplayPaths {
    pub fn new(shortens_absolute: bool) -> Self {
        Self {
            current_dir: real_path(".".as_ref()),
            shortens_absolute,
            cache: FxHashMap::default(),
        }
    }

    pub fn rename_findings(&mut self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let (mut fixes, mut initializers) = Default::default();
        for Finding { span, cause, macros, fix, initializer, .. } in &mut findings {
            update_shared(fix, &mut fixes, |fix| {
                let reason = self.rename_reason(fix.reason()?)?;
                Some(match fix {
                    Fix::Unsafe(edits, _) => Fix::Unsafe(edits.clone(), reason),
                    _ => Fix::Unavailable(reason),
                })
            });
            update_shared(initializer, &mut initializers, |initializer| {
                let mut initializer = initializer.clone();
                self.rename(&mut initializer.span.file);
                Some(initializer)
            });
            let definitions = macros.iter_mut().filter_map(|note| note.span.as_mut());
            for span in [span, &mut cause.span].into_iter().chain(definitions) {
                self.rename(&mut span.file);
            }
        }
        // Sorting allocates a second copy, and is seldom needed.
        if !findings.is_sorted_by_key(|finding| finding.span.file.as_os_str()) {
            findings.sort_by(|a, b| a.span.file.as_os_str().cmp(b.span.file.as_os_str()));
        }
        findings
    }

    pub fn rename_edits(&mut self, mut files: Vec<FileEdits>) -> Vec<FileEdits> {
        for FileEdits { file, edits, .. } in &mut files {
            self.rename(file);
            for reason in edits.iter_mut().filter_map(|edit| edit.reason.as_mut()) {
                if let Some(renamed) = self.rename_reason(reason) {
                    *reason = Arc::new(renamed);
                }
            }
        }
        files
    }

    /// `None` if `reason` has no location.
    fn rename_reason(&mut self, reason: &FixReason) -> Option<FixReason> {
        let mut location = reason.location.clone()?;
        self.rename(&mut location.file);
        let mut renamed = reason.clone();
        renamed.location = Some(location);
        Some(renamed)
    }

    fn rename(&mut self, file: &mut Arc<Path>) {
        let normalized = self.cache.get(file).cloned().unwrap_or_else(|| {
            let normalized = Arc::from(self.normalize_path(file));
            self.cache.insert(file.clone(), Arc::clone(&normalized));
            normalized
        });
        *file = normalized;
    }

    fn normalize_path(&self, path: &Path) -> PathBuf {
        let is_parent = |part: &Component| *part == Component::ParentDir;
        let mut normalized: PathBuf =
            path.components().filter(|&part| part != Component::CurDir).collect();
        // A symbolic link decides where `..` leads, so only the file system can remove it.
        if normalized.components().skip_while(is_parent).any(|part| is_parent(&part)) {
            normalized = fs::canonicalize(path).unwrap_or(normalized);
        }
        match normalized.strip_prefix(&self.current_dir) {
            Ok(inside) if path.is_relative() || self.shortens_absolute => inside.to_owned(),
            _ => normalized,
        }
    }
}

/// By address, each original value and its replacement. The original keeps its address in use.
type SharedValues<T> = FxHashMap<*const T, (Arc<T>, Arc<T>)>;

/// Replaces `value` with the result of `update`, if any. Values that were shared stay shared.
fn update_shared<T>(
    value: &mut Option<Arc<T>>,
    updated: &mut SharedValues<T>,
    update: impl FnOnce(&T) -> Option<T>,
) {
    let Some(value) = value else { return };
    let key = Arc::as_ptr(value);
    if let Some((_, replacement)) = updated.get(&key) {
        *value = replacement.clone();
    } else if let Some(replacement) = update(value).map(Arc::new) {
        updated.insert(key, (std::mem::replace(value, replacement.clone()), replacement));
    }
}
