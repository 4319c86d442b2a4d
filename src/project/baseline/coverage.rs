//! The part of a project for which a run has all findings.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::lint::{Rule, RuleSet};
use crate::project::file_kind::FileKind;
use crate::project::options::ProjectOptions;
use crate::project::paths::{common_ancestor, real_path};
use crate::project::settings::Settings;

/// What a run checks. All paths are real paths.
#[derive(Debug)]
pub struct Coverage {
    /// The files and directories that the inputs were searched in.
    pub roots: Vec<PathBuf>,
    inputs: HashSet<PathBuf>,
    rules: RuleSet,
    is_whole_build: bool,
    /// Whether the caller excludes files that other runs may check.
    has_extra_excludes: bool,
}

impl Coverage {
    pub fn new<'a>(
        options: &ProjectOptions,
        settings: &Settings,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Self {
        let inputs: HashSet<_> = inputs.map(real_path).collect();
        let is_whole_build = options.paths.is_empty() && settings.build_directory.is_some();
        let roots = if is_whole_build {
            let directories = inputs.iter().filter_map(|input| input.parent());
            Vec::from_iter(directories.reduce(|a, b| common_ancestor(a, b)).map(Path::to_owned))
        } else if options.paths.is_empty() {
            vec![real_path(".".as_ref())]
        } else {
            options.paths.iter().map(|path| real_path(path)).collect()
        };
        let has_extra_excludes = !options.exclude_patterns.is_empty();
        Self { roots, inputs, rules: settings.rules, is_whole_build, has_extra_excludes }
    }

    pub fn includes_rule(&self, rule: Rule) -> bool {
        rule == Rule::Unchecked || self.rules.contains(rule)
    }

    /// Whether the run checks everything in `paths`.
    pub fn includes_all(&self, mut paths: impl Iterator<Item = PathBuf>) -> bool {
        !self.has_extra_excludes
            && (self.is_whole_build || paths.all(|path| self.is_in_roots(&path) || !path.exists()))
    }

    /// Whether the run has all findings of `file`. Those of a header depend on the files that
    /// include it, so they need a run that `is_complete`.
    pub fn includes_file(&self, file: &Path, is_complete: bool) -> bool {
        let is_source = FileKind::from_source_path(file).is_some();
        if !file.exists() {
            is_complete || self.is_in_roots(file)
        } else if is_source {
            self.inputs.contains(file)
        } else {
            is_complete
        }
    }

    fn is_in_roots(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| path.starts_with(root))
    }
}
