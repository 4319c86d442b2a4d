//! Fixes and their edits, as plain data.

use std::hash::BuildHasher;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{FixReason, Position, Rule};

/// What an edit can do to the program's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Safety {
    /// Every result stays the same in every configuration, except for the bits of a NaN.
    Safe,
    /// Rounding or printed output can change.
    Unsafe,
}

/// A replacement of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to replace, counted in the file as it is on disk.
    pub range: Range<usize>,
    /// Where they start.
    pub position: Position,
    /// Their contents when the file was read.
    pub before: String,
    /// The replacement.
    pub after: String,
    /// What the edit can do to results.
    pub safety: Safety,
    /// Why the edit is unsafe.
    pub reason: Option<Arc<FixReason>>,
    /// The rule whose finding it fixes.
    pub rule: Rule,
}

/// The edits to one file, in order. They do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdits {
    /// The file's name, as in findings.
    pub file: Arc<Path>,
    /// The file itself, with symbolic links resolved.
    pub real_path: PathBuf,
    /// The edits.
    pub edits: Vec<Edit>,
    pub(super) digest: Option<u64>,
}

impl FileEdits {
    /// The file's new contents, or `None` if `original` is not the text that was checked.
    pub fn apply(&self, original: &[u8]) -> Option<Vec<u8>> {
        if self.digest != Some(compute_digest(original)) {
            return None;
        }
        let mut edited = Vec::with_capacity(original.len() + self.edits.len());
        let mut done = 0;
        for edit in &self.edits {
            if original.get(edit.range.clone())? != edit.before.as_bytes() {
                return None;
            }
            edited.extend_from_slice(&original[done..edit.range.start]);
            edited.extend_from_slice(edit.after.as_bytes());
            done = edit.range.end;
        }
        edited.extend_from_slice(&original[done..]);
        Some(edited)
    }
}

pub(super) fn compute_digest(contents: &[u8]) -> u64 {
    FxBuildHasher.hash_one(contents)
}

/// The fix for a finding, or the reason why there is none.
///
/// Findings whose edits depend on each other share one fix, which must be applied as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Edits that change no result.
    Safe(Vec<FileEdits>),
    /// Edits that can change a result, and why.
    Unsafe(Vec<FileEdits>, FixReason),
    /// Why there is no edit.
    Unavailable(FixReason),
}

impl Fix {
    /// The edits, by file.
    pub fn edits(&self) -> &[FileEdits] {
        match self {
            Self::Safe(edits) | Self::Unsafe(edits, _) => edits,
            Self::Unavailable(_) => &[],
        }
    }

    /// The safety of the edits, if there are any.
    pub fn safety(&self) -> Option<Safety> {
        match self {
            Self::Safe(_) => Some(Safety::Safe),
            Self::Unsafe(..) => Some(Safety::Unsafe),
            Self::Unavailable(_) => None,
        }
    }

    /// Why the fix is not safe.
    pub fn reason(&self) -> Option<&FixReason> {
        match self {
            Self::Safe(_) => None,
            Self::Unsafe(_, reason) | Self::Unavailable(reason) => Some(reason),
        }
    }
}
