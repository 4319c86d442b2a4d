//! The findings of any number of files and targets, merged.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::constraints::{EditSite, FixConstraints, RealPath};
use super::finding::FixLink;
use super::help::{describe_alternative, describe_edits};
use super::selection::{Decision, Selection};
use super::{
    CauseKind, Edit, FileEdits, Finding, Fix, FixReason, FixReasonKind, Position, Rule, Safety,
    Snippet, Span,
};

/// The result of checking. Reports merge in any order to the same result.
///
/// A rule has at most one finding at a location, however many files and targets reach it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Files have their real paths here, so that two spellings of a header are one file.
    findings: Vec<Finding>,
    /// The index in `findings` for each location and rule.
    indices: BTreeMap<(Position, Rule, Arc<Path>), usize>,
    /// The shortest name by which each real path was reached.
    names: BTreeMap<Arc<Path>, Arc<Path>>,
    /// The comments that suppress a finding in some file or on some target.
    used_suppressions: BTreeSet<(Position, Arc<Path>)>,
    constraints: FixConstraints,
    pub(super) has_fixes: bool,
    is_truncated: bool,
    exceeds_fix_limit: bool,
}

impl Report {
    /// The most findings that a report contains, and the most tokens that it considers editing.
    pub const LIMIT: usize = 1_250_000;

    /// A report that `file` as a whole could not be checked, for `reason`.
    pub fn unchecked(file: &Path, reason: &str, targets: &[Arc<str>]) -> Self {
        let caret = Position { line: 1, column: 1 };
        let snippet = Snippet { text: "".into(), skipped: 0, caret: 0, marked: (0, 0) };
        let span =
            Span { file: file.into(), caret, start: caret, end: caret, snippet, offsets: (0, 0) };
        let mut finding = Finding::new(Rule::Unchecked, span, reason.to_owned());
        finding.targets = targets.to_vec();
        finding.targets.sort_unstable();
        finding.targets.dedup();
        let mut report = Self::default();
        report.add(finding);
        report
    }

    /// Whether checking stopped at [`LIMIT`](Self::LIMIT). Such a report has no edits.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Whether more than [`LIMIT`](Self::LIMIT) tokens had to be considered for editing. Such a
    /// report has all its findings, but no fixes and no edits.
    pub fn exceeds_fix_limit(&self) -> bool {
        self.exceeds_fix_limit
    }

    /// Adds everything in `other`.
    pub fn merge(&mut self, mut other: Self) {
        if other.entry_count() > self.entry_count() {
            mem::swap(self, &mut other);
        }
        self.has_fixes |= other.has_fixes;
        self.is_truncated |= other.is_truncated;
        self.exceeds_fix_limit |= other.exceeds_fix_limit;
        for finding in other.findings {
            self.add(finding);
        }
        other.names.into_iter().for_each(|(real, name)| self.add_name(real, name));
        self.used_suppressions.extend(other.used_suppressions);
        self.add_constraints(other.constraints);
    }

    /// Drops the findings and the edits in each file that `is_excluded`, along with the edits
    /// elsewhere that need them. `unchecked` findings remain.
    ///
    /// `is_excluded` receives a file's real path, and the name that it has in findings.
    pub fn exclude(&mut self, mut is_excluded: impl FnMut(&Path, &Path) -> bool) {
        let names = self.names.iter().filter(|(real, name)| is_excluded(real, name));
        let excluded: BTreeSet<_> = names.map(|(real, _)| real.clone()).collect();
        self.findings.retain(|finding| {
            finding.rule == Rule::Unchecked || !excluded.contains(&finding.span.file)
        });
        self.indices = self.findings.iter().map(finding_key).zip(0..).collect();
        self.constraints.read_only_files.extend(excluded.into_iter().map(RealPath));
    }

    /// Restricts the fixes by the files of the project that the run did not read: other headers of
    /// the same name, and other users of a macro. Call it after the last [`merge`](Self::merge).
    ///
    /// `list_files` returns the real paths of all C-family sources and headers of the project. It
    /// is called only if they can affect a fix.
    pub fn add_project_files(
        &mut self,
        list_files: impl FnOnce() -> Vec<PathBuf>,
        read_file: impl Fn(&Path) -> Option<Vec<u8>>,
    ) {
        if self.constraints.depend_on_project_files() {
            self.constraints.add_project_files(&list_files(), &read_file);
        }
    }

    /// Also restricts the fixes by the unchecked files that include an edited one, and so can
    /// redefine its names, and by the math functions that skipped groups of other files define.
    /// These are rare, and finding them takes a search of every file. The parameters are those of [`add_project_files`](Self::add_project_files).
    pub fn add_unchecked_includers(
        &mut self,
        list_files: impl FnOnce() -> Vec<PathBuf>,
        read_file: impl Fn(&Path) -> Option<Vec<u8>>,
    ) {
        self.constraints.restrict_by_includers(list_files, &read_file);
        self.constraints.restrict_by_skipped_functions(&read_file);
    }

    /// The findings, sorted by file, line, column and rule.
    pub fn findings(&self) -> Vec<Finding> {
        self.finalize_findings(self.findings.clone())
    }

    /// Like [`findings`](Self::findings), without a copy.
    pub fn into_findings(mut self) -> Vec<Finding> {
        let findings = mem::take(&mut self.findings);
        self.indices.clear();
        self.finalize_findings(findings)
    }

    /// The edits of every fix that is at least as safe as `allowed`. There are none unless the
    /// checker was asked for fixes.
    pub fn edits(&self, allowed: Safety) -> Vec<FileEdits> {
        if self.is_truncated {
            return Vec::new();
        }
        let selection = Selection::new(&self.constraints);
        let accepted = (selection.decisions())
            .filter(|decision| decision.unsafe_reason.is_none() || allowed == Safety::Unsafe);
        let mut edits: Vec<_> = accepted.flat_map(|decision| decision.edits).collect();
        edits.sort_unstable_by_key(|&(site, _)| (&site.file, site.offset));
        self.group_by_file(edits)
    }

    fn group_by_file(&self, sorted_edits: Vec<(&EditSite, Edit)>) -> Vec<FileEdits> {
        let mut files = Vec::<FileEdits>::with_capacity(sorted_edits.len().min(1));
        for (site, mut edit) in sorted_edits {
            if let Some(reason) = edit.reason.as_mut().filter(|reason| reason.location.is_some())
                && let Some(location) = &mut Arc::make_mut(reason).location
            {
                location.file = self.display_path(&location.file);
            }
            match files.last_mut() {
                Some(file) if file.real_path.as_os_str() == site.file.as_os_str() => {
                    file.edits.push(edit)
                }
                _ => files.push(FileEdits {
                    file: self.display_path(&site.file),
                    real_path: site.file.to_path_buf(),
                    edits: vec![edit],
                    digest: self.constraints.digest(&site.file),
                }),
            }
        }
        files
    }

    fn finalize_findings(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain(|Finding { rule, span, .. }| {
            *rule != Rule::UnusedSuppression
                || !self.used_suppressions.contains(&(span.caret, span.file.clone()))
        });
        if self.has_fixes && !self.is_truncated && !self.exceeds_fix_limit {
            self.attach_fixes(&mut findings);
        }
        for finding in &mut findings {
            finding.spans_mut().for_each(|span| span.file = self.display_path(&span.file));
            if !finding.routines.is_empty() {
                finding.message += &format!(": calls `{}`", finding.routines.join("`, `"));
            }
            if finding.cause.kind == CauseKind::Expression {
                finding.cause.message.clone_from(&finding.message);
            }
        }
        findings.sort_by_cached_key(|finding| {
            (finding.span.file.clone(), finding.span.caret, finding.rule)
        });
        findings
    }

    fn attach_fixes(&self, findings: &mut [Finding]) {
        let with_display_path = |mut reason: FixReason| {
            reason
                .location
                .iter_mut()
                .for_each(|location| location.file = self.display_path(&location.file));
            reason
        };
        let unavailable =
            |reason: &FixReason| Arc::new(Fix::Unavailable(with_display_path(reason.clone())));
        let selection = Selection::new(&self.constraints);
        let mut fixes = BTreeMap::new();
        for Decision { edits, unsafe_reason } in selection.decisions() {
            let sites: Vec<_> = edits.iter().map(|&(site, _)| site).collect();
            let edits = self.group_by_file(edits);
            let fix = Arc::new(match unsafe_reason {
                Some(reason) => Fix::Unsafe(edits, with_display_path(reason)),
                None => Fix::Safe(edits),
            });
            fixes.extend(sites.into_iter().map(|site| (site, fix.clone())));
        }
        let no_edit = unavailable(&FixReasonKind::NoEdit.into());
        for finding in findings.iter_mut().filter(|finding| finding.rule != Rule::Unchecked) {
            let cause = &mut finding.cause;
            let fix = match finding.fix_link.take().as_deref() {
                Some(FixLink::Site(site)) => (fixes.get(site).cloned())
                    .or_else(|| selection.find_blocking_reason(site).map(unavailable)),
                Some(FixLink::Region(replacements)) => match selection.choose_all(replacements) {
                    Ok(edits) => (edits.first().and_then(|edit| fixes.get(&edit.site).cloned()))
                        .inspect(|_| cause.help = Some(describe_edits(cause, &edits))),
                    Err(reason) => Some(unavailable(&reason)),
                },
                Some(FixLink::Blocked(reason)) => Some(unavailable(reason)),
                None => None,
            };
            let fix = finding.fix.insert(fix.unwrap_or_else(|| no_edit.clone()));
            if cause.help.is_none() {
                cause.help = fix.reason().and_then(describe_alternative);
            }
        }
    }

    /// Adds `finding` and returns its index, unless the report is full.
    pub(super) fn add(&mut self, finding: Finding) -> Option<usize> {
        if self.is_truncated {
            return None;
        }
        let index = *self.indices.entry(finding_key(&finding)).or_insert(self.findings.len());
        match self.findings.get_mut(index) {
            Some(earlier) => earlier.merge(finding),
            None => self.findings.push(finding),
        }
        self.enforce_limit(0, 0);
        Some(index)
    }

    /// Cancels any `unused-suppression` finding at `span`, whichever report has it.
    pub(super) fn mark_suppression_used(&mut self, span: &Span) {
        self.used_suppressions.insert((span.caret, span.file.clone()));
    }

    pub(super) fn set_omitted_count(&mut self, index: usize, count: usize) {
        let omitted_count = &mut self.findings[index].omitted_count;
        *omitted_count = count.max(*omitted_count);
    }

    pub(super) fn add_constraints(&mut self, mut constraints: FixConstraints) {
        if constraints.entry_count() > self.constraints.entry_count() {
            mem::swap(&mut self.constraints, &mut constraints);
        }
        self.constraints.merge(constraints);
        self.enforce_limit(0, 0);
    }

    /// Applies the limit, counting findings and fix constraints that are still to be added.
    pub(super) fn enforce_limit(&mut self, pending_findings: usize, pending_constraints: usize) {
        self.is_truncated |= self.findings.len() + pending_findings > Self::LIMIT;
        self.exceeds_fix_limit |=
            self.constraints.entry_count().max(pending_constraints) > Self::LIMIT;
        if self.exceeds_fix_limit {
            self.constraints = FixConstraints::default();
        }
    }

    pub(super) fn add_name(&mut self, real: Arc<Path>, name: Arc<Path>) {
        let known = self.names.entry(real).or_insert_with(|| name.clone());
        if (name.as_os_str().len(), &name) < (known.as_os_str().len(), known) {
            *known = name;
        }
    }

    fn entry_count(&self) -> usize {
        self.findings.len() + self.constraints.entry_count()
    }

    fn display_path(&self, real: &Arc<Path>) -> Arc<Path> {
        self.names.get(real).unwrap_or(real).clone()
    }
}

/// The position comes first because paths are slow to compare.
fn finding_key(finding: &Finding) -> (Position, Rule, Arc<Path>) {
    (finding.span.caret, finding.rule, finding.span.file.clone())
}

impl FromIterator<Report> for Report {
    fn from_iter<I: IntoIterator<Item = Self>>(reports: I) -> Self {
        let mut merged = Self::default();
        reports.into_iter().for_each(|report| merged.merge(report));
        merged
    }
}
