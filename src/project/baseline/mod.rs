//! The baseline: findings that are recorded in a file, and so are not reported.

mod coverage;
mod format;

use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::{mem, slice};

pub(super) use self::coverage::Coverage;
use self::format::{BaselineFile, FileEntries, RuleName};
use super::error::{ProjectError, Result};
use super::options::BaselineMode;
use super::paths::{absolute_path, real_path, relative_path};
use super::replacement::Replacement;
use super::text_file::read_text;
use crate::lint::{Finding, Rule};

/// What a run did with its baseline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BaselineSummary {
    /// The baseline file.
    pub path: PathBuf,
    /// Whether the file was only read, or also written.
    pub mode: BaselineMode,
    /// How many findings are not reported because the file records them.
    pub baselined_count: usize,
    /// How many of those are `unchecked` findings.
    pub unchecked_count: usize,
    /// How many recorded findings no longer occur. An update removes them.
    pub unmatched_count: usize,
}

pub(super) struct Baseline {
    contents: BaselineFile,
    real_path: PathBuf,
    summary: BaselineSummary,
}

impl Baseline {
    /// Reads the file at `path`. For an update it may be missing or empty.
    pub fn load(path: &Path, mode: BaselineMode) -> Result<Self> {
        let text = match path.try_exists().map_err(ProjectError::reading(path))? {
            true => read_text(path)?,
            false if mode == BaselineMode::Update => String::new(),
            false => return Err(ProjectError::MissingBaseline(path.to_owned())),
        };
        let contents = match mode {
            BaselineMode::Update if text.is_empty() => BaselineFile::default(),
            _ => serde_json::from_str(&text)
                .map_err(|error| ProjectError::InvalidBaseline(path.to_owned(), error.into()))?,
        };
        let summary = BaselineSummary {
            path: path.to_owned(),
            mode,
            baselined_count: 0,
            unchecked_count: 0,
            unmatched_count: 0,
        };
        Ok(Self { contents, real_path: resolve_path(path), summary })
    }

    /// Removes the recorded findings from `findings`. An update first records all of them.
    pub fn apply(
        mut self,
        findings: &mut Vec<Finding>,
        coverage: &Coverage,
    ) -> Result<BaselineSummary> {
        let is_update = self.summary.mode == BaselineMode::Update;
        let (mut current, mut is_reported) = (BaselineFile::default(), Vec::new());
        for in_file in findings.chunk_by(|a, b| a.span.file.as_os_str() == b.span.file.as_os_str())
        {
            let name = self.encode_path(&resolve_path(&in_file[0].span.file));
            let mut entries = self.contents.files.get_mut(&name);
            for finding in in_file {
                let is_matched =
                    entries.as_mut().is_some_and(|entries| take_entry(entries, finding));
                let is_baselined = is_matched || is_update;
                is_reported.push(!is_baselined);
                self.summary.baselined_count += usize::from(is_baselined);
                self.summary.unchecked_count +=
                    usize::from(is_baselined && finding.rule == Rule::Unchecked);
            }
            if is_update {
                let entries = current.files.entry(name).or_default();
                for finding in in_file {
                    add_entry(entries, function_name(finding), &finding.code, finding.rule, 1);
                }
            }
        }
        let mut is_reported = is_reported.into_iter();
        findings.retain(|_| is_reported.next() == Some(true));
        self.split_unmatched_entries(coverage, &mut current);
        if is_update {
            current.paths = self.merge_paths(coverage).collect();
            self.write(&current)
                .map_err(|error| ProjectError::Write(self.summary.path.clone(), error))?;
        }
        Ok(self.summary)
    }

    /// Removes the recorded findings from `findings`, which are all those of the file at `real_path`.
    pub fn remove_recorded(&self, real_path: &Path, findings: &mut Vec<Finding>) {
        if let Some(mut entries) = self.contents.files.get(&self.encode_path(real_path)).cloned() {
            findings.retain(|finding| !take_entry(&mut entries, finding));
        }
    }

    /// Counts the unmatched entries that the run covers. An update keeps the others in `updated`.
    fn split_unmatched_entries(&mut self, coverage: &Coverage, updated: &mut BaselineFile) {
        let paths = self.contents.paths.iter().map(|path| self.decode_path(path));
        let is_complete = coverage.includes_all(paths);
        for (name, entries) in mem::take(&mut self.contents.files) {
            let is_file_covered = coverage.includes_file(&self.decode_path(&name), is_complete);
            for (function, lines) in entries {
                for (code, counts) in lines {
                    for (RuleName(rule), count) in
                        counts.into_iter().filter(|&(_, count)| count > 0)
                    {
                        if is_file_covered && coverage.includes_rule(rule) {
                            self.summary.unmatched_count += count as usize;
                        } else if self.summary.mode == BaselineMode::Update {
                            let entries = updated.files.entry(name.clone()).or_default();
                            add_entry(entries, &function, &code, rule, count);
                        }
                    }
                }
            }
        }
    }

    /// The recorded paths and those of the run, without any that another contains.
    fn merge_paths(&self, coverage: &Coverage) -> impl Iterator<Item = String> {
        let recorded = self.contents.paths.iter().map(|path| self.decode_path(path));
        let mut paths: Vec<_> =
            recorded.filter(|path| path.exists()).chain(coverage.roots.iter().cloned()).collect();
        paths.sort_unstable();
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        paths.into_iter().map(|path| self.encode_path(&path))
    }

    fn write(&self, contents: &BaselineFile) -> io::Result<()> {
        let (replacement, file) = Replacement::create(&self.real_path)?;
        let mut writer = BufWriter::new(file);
        serde_json::to_writer_pretty(&mut writer, contents)?;
        writeln!(writer)?;
        writer.into_inner()?.sync_all()?;
        Replacement::commit(slice::from_ref(&replacement)).map_err(|(_, error)| error)
    }

    fn directory(&self) -> &Path {
        self.real_path.parent().unwrap_or(&self.real_path)
    }

    fn encode_path(&self, path: &Path) -> String {
        let relative = relative_path(self.directory(), path);
        let components: Vec<_> = relative.iter().map(|name| name.to_string_lossy()).collect();
        if components.is_empty() { ".".to_owned() } else { components.join("/") }
    }

    fn decode_path(&self, name: &str) -> PathBuf {
        let mut path = self.directory().to_owned();
        for component in Path::new(name).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = path.pop(),
                _ => path.push(component),
            }
        }
        path
    }
}

/// The real path of a file that need not exist.
fn resolve_path(path: &Path) -> PathBuf {
    let path = real_path(&absolute_path(path));
    match path.parent().zip(path.file_name()) {
        Some((directory, name)) => real_path(directory).join(name),
        None => path,
    }
}

fn function_name(finding: &Finding) -> &str {
    finding.function.as_deref().unwrap_or_default()
}

/// Decrements the count of the entry for `finding`, and returns whether it was positive.
fn take_entry(entries: &mut FileEntries, finding: &Finding) -> bool {
    let count = entries
        .get_mut(function_name(finding))
        .and_then(|lines| lines.get_mut(&*finding.code)?.get_mut(&RuleName(finding.rule)));
    count.filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

fn add_entry(entries: &mut FileEntries, function: &str, code: &str, rule: Rule, count: u32) {
    let counts =
        entries.entry(function.to_owned()).or_default().entry(code.to_owned()).or_default();
    *counts.entry(RuleName(rule)).or_default() += count;
}
