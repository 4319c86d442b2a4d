//! The results of a run.

use std::path::Path;
use std::sync::Arc;

use super::baseline::BaselineSummary;
use super::fix::Rewrite;
use crate::lint::{Edit, FileEdits, Finding, Rule};

/// What a run found and changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// Sorted by position. After fixes are applied, those that remain.
    pub findings: Vec<Finding>,
    /// How many inputs were read.
    pub file_count: usize,
    /// How many inputs were skipped because of their language.
    pub skipped_count: usize,
    /// The targets that were checked, sorted.
    pub targets: Vec<Arc<str>>,
    /// Whether more than one target was checked.
    pub has_several_targets: bool,
    /// What the baseline contributed, if there is one. Its findings are not in `findings`.
    pub baseline: Option<BaselineSummary>,
    /// The edits.
    pub changes: Changes,
}

/// The edits of a run, by its [`FixMode`](super::FixMode).
#[derive(Clone, Debug)]
pub enum Changes {
    /// No fixes were requested.
    None,
    /// These edits were written.
    Applied(Vec<FileEdits>),
    /// These edits would be written.
    Proposed(Vec<Rewrite>),
}

impl Results {
    /// The number of findings of `rule`.
    pub fn count_rule(&self, rule: Rule) -> usize {
        self.findings.iter().filter(|finding| finding.rule == rule).map(Finding::count).sum()
    }

    /// The number of findings other than `unchecked` ones.
    pub fn count_checked(&self) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.rule != Rule::Unchecked)
            .map(Finding::count)
            .sum()
    }
}

impl Changes {
    /// Each edit, with its file.
    pub fn edits(&self) -> impl Iterator<Item = (&Path, &Edit)> {
        let files: Vec<_> = match self {
            Self::None => Vec::new(),
            Self::Applied(files) => files.iter().collect(),
            Self::Proposed(rewrites) => rewrites.iter().map(|rewrite| &rewrite.edits).collect(),
        };
        files.into_iter().flat_map(|file| file.edits.iter().map(|edit| (&*file.file, edit)))
    }
}
