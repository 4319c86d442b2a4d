//! Keeps the findings of an editor's open documents up to date.

mod configuration;
mod tracking;
mod unit;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, iter, mem};

use memchr::memmem;

use self::configuration::FIX_MODE;
use self::tracking::TrackingFileSystem;
use self::unit::{FixScope, Unit};
use super::file_kind::FileKind;
use super::file_listing::list_project_files;
use super::options::ProjectOptions;
use crate::lint::{ExpressionInfo, Finding, FixReasonKind, Report, Rule, Span};
use crate::source::{FileSystem, OverlayFileSystem, buffer_key};

/// How many units keep their cached headers and their libclang process.
const MAX_CHECKER_COUNT: usize = 8;

/// How many sources that mention a header are read, to find one that includes it.
const MAX_INCLUDER_CANDIDATES: usize = 3;

/// The documents whose files [`Session::update`] compares with the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskScan {
    /// Those that must be checked anyway.
    Edited,
    /// All.
    All,
}

/// The findings that an editor shows in one document.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DocumentFindings {
    /// Those in the document. Their byte ranges refer to its text.
    pub findings: Vec<Finding>,
    /// For a source file, the `unchecked` findings in its headers.
    pub unchecked_in_headers: Vec<Finding>,
}

#[derive(Debug)]
struct Document {
    /// As the editor names it.
    path: PathBuf,
    /// The real paths of the main files of the units that provide its findings.
    unit_keys: Vec<PathBuf>,
}

/// Open documents, each checked as [`Project`](super::Project) would check it if all were saved.
///
/// A document is identified by the real path that [`set_text`](Self::set_text) returns. Call
/// [`update`](Self::update) after a change, and before any query. The calling thread needs a stack
/// of 64 MiB.
pub struct Session {
    options: ProjectOptions,
    buffers: Arc<OverlayFileSystem>,
    documents: BTreeMap<PathBuf, Document>,
    units: BTreeMap<PathBuf, Unit>,
    /// The keys of the units that may have a checker, most recently used first.
    recent_keys: VecDeque<PathBuf>,
    /// The units that were checked since the last update.
    checked_keys: BTreeSet<PathBuf>,
    /// For the last document that was asked for, since an editor asks at each cursor movement.
    fix_cache: Option<(PathBuf, [Option<Vec<Finding>>; 2])>,
    /// The files that were read to fill `fix_cache`.
    fix_inputs: Arc<TrackingFileSystem>,
}

impl Session {
    /// A session without documents. The `paths` of `options` are not used.
    pub fn new(mut options: ProjectOptions) -> Self {
        let buffers = Arc::<OverlayFileSystem>::default();
        let fix_inputs = Arc::new(TrackingFileSystem::new(buffers.clone()));
        options.file_system = Some(fix_inputs.clone());
        let (documents, units, recent_keys, checked_keys, fix_cache) = Default::default();
        Self {
            options,
            buffers,
            documents,
            units,
            recent_keys,
            checked_keys,
            fix_cache,
            fix_inputs,
        }
    }

    /// The files as the session sees them.
    pub fn file_system(&self) -> &dyn FileSystem {
        &*self.buffers
    }

    /// Opens or changes the document at `path`, and returns its real path.
    pub fn set_text(&mut self, path: &Path, text: &[u8]) -> PathBuf {
        let key = buffer_key(path);
        self.buffers.set_buffer(&key, text);
        let create = || Document { path: path.to_owned(), unit_keys: Vec::new() };
        self.documents.entry(key.clone()).or_insert_with(create);
        for (unit_key, unit) in &mut self.units {
            if *unit_key == key {
                unit.invalidate_main_buffer(&key, text);
            } else if unit.depends_on(&key) {
                unit.invalidate_dependencies(&key);
            }
        }
        self.fix_cache = None;
        key
    }

    /// Closes a document, so that its file is read from disk again.
    pub fn close(&mut self, real_path: &Path) {
        self.documents.remove(real_path);
        self.buffers.remove_buffer(real_path);
        self.notify_changed(real_path);
        // The file on disk may include headers that the buffer did not.
        let headers = self.documents.iter_mut().filter(|(key, _)| !is_source(key));
        headers.for_each(|(_, document)| document.unit_keys.clear());
    }

    /// Tells the session that the file at `path` was written, created or removed.
    pub fn notify_changed(&mut self, path: &Path) {
        let key = buffer_key(path);
        if !self.documents.contains_key(&key) {
            self.units.values_mut().filter(|unit| unit.depends_on(&key)).for_each(Unit::invalidate);
        }
        self.fix_cache = None;
    }

    /// Checks what is outdated, and returns the documents whose findings may have changed.
    pub fn update(&mut self, scan: DiskScan) -> Vec<PathBuf> {
        for unit in self.units.values_mut() {
            if scan == DiskScan::All || unit.report().is_none() {
                if unit.is_project_outdated() {
                    *unit = Unit::load(unit.path(), &self.options, &self.buffers);
                }
                unit.scan_disk();
            }
        }
        let (sources, headers): (Vec<_>, Vec<_>) =
            self.documents.keys().cloned().partition(|key| is_source(key));
        for key in &sources {
            self.update_unit(key, &self.documents[key].path.clone());
        }
        let mut assignments = Vec::from_iter(sources.iter().map(|key| (key, vec![key.clone()])));
        assignments.extend(headers.iter().map(|key| (key, self.find_header_units(key, &sources))));
        let (checked_keys, mut changed) = (mem::take(&mut self.checked_keys), Vec::new());
        for (key, unit_keys) in assignments {
            let Some(document) = self.documents.get_mut(key) else { continue };
            if document.unit_keys != unit_keys
                || unit_keys.iter().any(|key| checked_keys.contains(key))
            {
                document.unit_keys = unit_keys;
                changed.push(key.clone());
                self.fix_cache = None;
            }
        }
        self.units.retain(|key, _| {
            self.documents.values().any(|document| document.unit_keys.contains(key))
        });
        changed
    }

    /// The findings in a document. Their fixes are not verified against the project's other files.
    pub fn list_findings(&self, real_path: &Path) -> DocumentFindings {
        let reports = self.list_units(real_path).filter_map(Unit::report);
        self.select_findings(real_path, reports.cloned().collect())
    }

    /// Those findings in a document that `is_requested`, with their fixes.
    ///
    /// A fix that edits a header is computed by checking the whole project. If that is too large,
    /// only the fixes within the document remain.
    pub fn list_fixable_findings(
        &mut self,
        real_path: &Path,
        is_requested: impl Fn(&Finding) -> bool,
    ) -> Vec<Finding> {
        self.fix_cache.take_if(|(key, _)| key != real_path || self.fix_inputs.is_outdated());
        if self.fix_cache.is_none() {
            self.fix_inputs.clear();
        }
        let mut findings = self.get_fixes(real_path, FixScope::Unit).to_vec();
        findings.retain(&is_requested);
        let edits_other_file = |finding: &Finding| {
            finding.fix.iter().flat_map(|fix| fix.edits()).any(|file| file.real_path != real_path)
        };
        let needs_project = |finding: &Finding| {
            let Some(fix) = &finding.fix else { return false };
            match fix.reason().map(|reason| reason.kind) {
                // Once they are checked, the macro's other users may accept an edit of its body.
                Some(FixReasonKind::UncheckedMacroUse | FixReasonKind::MacroCast) => {
                    !is_source(real_path) || finding.cause.span.file != finding.span.file
                }
                _ => edits_other_file(finding) || (!is_source(real_path) && fix.safety().is_some()),
            }
        };
        if findings.iter().any(needs_project) {
            match self.get_fixes(real_path, FixScope::Project) {
                [] => findings.retain(|finding| !edits_other_file(finding)),
                verified => {
                    findings =
                        verified.iter().filter(|finding| is_requested(finding)).cloned().collect()
                }
            }
        }
        findings
    }

    /// The expression at `offset` in a document, for each target that has one there.
    pub fn inspect(&mut self, real_path: &Path, offset: usize) -> Vec<(Arc<str>, ExpressionInfo)> {
        let document = self.documents.get(real_path);
        let Some(key) = document.and_then(|document| document.unit_keys.first().cloned()) else {
            return Vec::new();
        };
        self.mark_used(&key);
        self.units.get_mut(&key).map_or_default(|unit| unit.inspect(real_path, offset))
    }

    /// Why a document's project cannot be loaded; or else what was not understood in it.
    pub fn list_warnings(&self, real_path: &Path) -> Result<Vec<&str>, &str> {
        let Some(unit) = self.list_units(real_path).next() else { return Ok(Vec::new()) };
        Ok(unit.project()?.project.warnings().collect())
    }

    /// Whether a document is checked for more than one target.
    pub fn has_several_targets(&self, real_path: &Path) -> bool {
        let mut projects = self.list_units(real_path).filter_map(|unit| unit.project().ok());
        projects.any(|loaded| loaded.project.jobs.has_several_targets())
    }

    fn list_units(&self, real_path: &Path) -> impl Iterator<Item = &Unit> {
        let keys =
            self.documents.get(real_path).into_iter().flat_map(|document| &document.unit_keys);
        keys.filter_map(|key| self.units.get(key))
    }

    fn get_fixes(&mut self, real_path: &Path, scope: FixScope) -> &[Finding] {
        let (key, mut by_scope) =
            self.fix_cache.take().unwrap_or_else(|| (real_path.to_owned(), [None, None]));
        by_scope[scope as usize].get_or_insert_with(|| {
            let report =
                self.list_units(real_path).next().and_then(|unit| unit.verify_fixes(scope));
            report.map_or_default(|report| self.select_findings(real_path, report).findings)
        });
        self.fix_cache.insert((key, by_scope)).1[scope as usize].as_deref().unwrap_or_default()
    }

    /// The findings of `report` for a document, without those in the baseline.
    fn select_findings(&self, real_path: &Path, report: Report) -> DocumentFindings {
        let loaded = self.list_units(real_path).next().and_then(|unit| unit.project().ok());
        let baseline = loaded.and_then(|loaded| loaded.baseline.as_ref());
        let text = LazyCell::new(|| self.file_system().read_bytes(real_path).unwrap_or_default());
        let mut findings = report.into_findings().into_iter().peekable();
        let mut selected = DocumentFindings::default();
        while let Some(file) = findings.peek().map(|finding| finding.span.file.clone()) {
            let is_in_file = |finding: &Finding| finding.span.file.as_os_str() == file.as_os_str();
            let mut in_file = Vec::from_iter(iter::from_fn(|| findings.next_if(is_in_file)));
            let key = buffer_key(&file);
            baseline.inspect(|baseline| baseline.remove_recorded(&key, &mut in_file));
            if key == real_path {
                selected.findings.append(&mut in_file);
            } else if !(is_source(&key) && key.is_file())
                && !self.list_units(real_path).any(|unit| unit.depends_on(&key))
            {
                // A `#line` directive may have given the document's text another name.
                in_file.retain(|finding| is_span_in_text(&finding.span, &text));
                selected.findings.append(&mut in_file);
            } else if is_source(real_path) {
                in_file.retain(|finding| finding.rule == Rule::Unchecked);
                selected.unchecked_in_headers.append(&mut in_file);
            }
        }
        selected
    }

    fn update_unit(&mut self, key: &Path, path: &Path) {
        let load = || Unit::load(path, &self.options, &self.buffers);
        let unit = self.units.entry(key.to_owned()).or_insert_with(load);
        if unit.report().is_none() {
            unit.update();
            self.checked_keys.insert(key.to_owned());
            self.mark_used(key);
        }
    }

    fn mark_used(&mut self, key: &Path) {
        self.recent_keys.retain(|recent| recent != key);
        self.recent_keys.push_front(key.to_owned());
        for key in self.recent_keys.drain(MAX_CHECKER_COUNT.min(self.recent_keys.len())..) {
            self.units.get_mut(&key).map(Unit::release_checker);
        }
    }

    /// The open `sources` that include `header`; else one source of the project; else the header itself.
    fn find_header_units(&mut self, header: &Path, sources: &[PathBuf]) -> Vec<PathBuf> {
        let is_includer = |key: &&PathBuf| self.units[*key].depends_on(header);
        let includers = Vec::from_iter(sources.iter().filter(is_includer).cloned());
        if !includers.is_empty() {
            return includers;
        }
        let Document { path, unit_keys } = &self.documents[header];
        let (path, previous) = (path.clone(), unit_keys.first().cloned());
        if previous.as_deref() != Some(header) && FileKind::may_use_macros(header) {
            let is_includer = |session: &mut Self, key: &PathBuf| {
                session.update_unit(key, key);
                session.units[key].depends_on(header)
            };
            let includer = (previous.filter(|key| is_includer(self, key))).or_else(|| {
                self.list_includer_candidates(header).into_iter().find(|key| is_includer(self, key))
            });
            if let Some(key) = includer {
                return vec![key];
            }
        }
        if FileKind::from_path(header).and_then(FileKind::base_language).is_none() {
            return Vec::new();
        }
        self.update_unit(header, &path);
        vec![header.to_owned()]
    }

    /// Sources that mention the name of `header`, preferring one with the same stem.
    fn list_includer_candidates(&self, header: &Path) -> Vec<PathBuf> {
        let mut sources = list_project_files([header].into_iter(), FIX_MODE);
        sources.retain(|path| is_source(path) && !self.documents.contains_key(path));
        sources.sort_by_key(|path| path.file_stem() != header.file_stem());
        let name = memmem::Finder::new(header.file_name().unwrap_or_default().as_encoded_bytes());
        let mentions_header = |path: &PathBuf| {
            self.file_system().read_bytes(path).is_some_and(|text| name.find(&text).is_some())
        };
        sources.into_iter().filter(mentions_header).take(MAX_INCLUDER_CANDIDATES).collect()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("documents", &self.documents).finish_non_exhaustive()
    }
}

/// Whether `text` has the line of `span` at the position of `span`.
fn is_span_in_text(span: &Span, text: &[u8]) -> bool {
    let start = span.byte_range().start.checked_sub(span.snippet.highlight().start);
    let line = span.snippet.text.as_bytes();
    !line.is_empty()
        && start.and_then(|start| text.get(start..)).is_some_and(|rest| rest.starts_with(line))
}

/// Whether `path` has the extension of a source file in a supported language.
fn is_source(path: &Path) -> bool {
    FileKind::from_source_path(path).and_then(FileKind::base_language).is_some()
}
