//! Merges the caller's options with `floatty.toml`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};

use super::compile_command::{CompileArgs, split_joined_flags};
use super::database::{find_database, resolve_database_path};
use super::error::{ProjectError, Result};
use super::excludes::Excludes;
use super::file_kind::FrontEndChoice;
use super::options::{ProjectOptions, QueryDriver, SettingsFile};
use super::paths::{common_ancestor, real_path};
use super::per_file_ignores::IgnoreTable;
use super::query::TrustPolicy;
use super::text_file::read_text;
use crate::clang::WorkerCommand;
use crate::command_line::OptionStyle;
use crate::dialect::Compiler;
use crate::lint::{Rule, RuleSet};
use crate::source::{DiskFileSystem, FileSystem};

pub const FILE_NAME: &str = "floatty.toml";

/// `floatty.toml`. Its paths are relative to its own directory.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct SettingsTable {
    targets: Vec<String>,
    compiler: Option<Parsed<Compiler>>,
    frontend: FrontEndChoice,
    flags: Vec<String>,
    build_dir: Option<PathBuf>,
    select: Option<Vec<Parsed<RuleSet>>>,
    ignore: Vec<Parsed<RuleSet>>,
    exclude: Vec<String>,
    /// It can only disable queries: a project must not be able to allow its own programs.
    query_driver: Option<bool>,
    baseline: Option<PathBuf>,
    per_file_ignores: BTreeMap<String, Vec<Parsed<RuleSet>>>,
}

/// A value that is written as a string.
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

#[derive(Debug)]
pub struct Settings {
    pub file_system: Arc<dyn FileSystem>,
    /// Empty if each file's own arguments and compiler determine its target.
    pub targets: Vec<String>,
    pub compiler: Option<Compiler>,
    pub front_end: FrontEndChoice,
    pub clang_worker: WorkerCommand,
    /// The file's arguments, then the caller's. Both follow those of the build.
    pub args: [CompileArgs; 2],
    pub build_directory: Option<PathBuf>,
    /// Whether `build_directory` is a database that was found by searching.
    pub is_database_discovered: bool,
    /// `None` if no compiler may be run.
    pub trust_policy: Option<TrustPolicy>,
    /// What was not understood and may affect the findings.
    pub warnings: Vec<String>,
    pub rules: RuleSet,
    pub per_file_ignores: Arc<IgnoreTable>,
    pub baseline: Option<PathBuf>,
    pub excludes: Excludes,
    pub force_exclude: bool,
    /// Whether the file ignores `unchecked`. Version 1 of its format accepts that, to no effect.
    pub ignores_unchecked: bool,
}

impl Settings {
    pub fn load(options: &ProjectOptions) -> Result<Self> {
        let path = match &options.settings_file {
            SettingsFile::Nearest => find_nearest_file(&options.paths),
            SettingsFile::Path(path) => Some(path.clone()),
            SettingsFile::Disabled => None,
        };
        let file: SettingsTable = match &path {
            Some(path) => toml::from_str(&read_text(path)?).map_err(ProjectError::reading(path))?,
            None => SettingsTable::default(),
        };
        let current_dir = Path::new("");
        let directory = path.as_deref().and_then(Path::parent).unwrap_or(current_dir);
        let targets = if options.targets.is_empty() { &file.targets } else { &options.targets };
        let union =
            |sets: &[Parsed<RuleSet>]| sets.iter().map(|rules| rules.0).collect::<RuleSet>();
        let file_rules = file.select.as_deref().map_or_else(RuleSet::default, union)
            - union(&file.ignore).with_covered_rules();
        let mut warnings = Vec::new();
        let file_flags = split_joined_flags(&file.flags, &mut warnings);
        let caller_flags = split_joined_flags(&options.compiler_arguments, &mut warnings);
        let named_build =
            options.build_directory.clone().or_else(|| Some(directory.join(file.build_dir?)));
        let is_database_discovered = named_build.is_none()
            && targets.is_empty()
            && file_flags.is_empty()
            && caller_flags.is_empty()
            && options.settings_file != SettingsFile::Disabled;
        let build_directory = match is_database_discovered {
            true => find_nearest_database(&options.paths),
            false => named_build,
        };
        let allowed_programs = match (&options.query_driver, file.query_driver) {
            (QueryDriver::Disabled, _) | (QueryDriver::OutsideProject, Some(false)) => None,
            (QueryDriver::OutsideProject, _) => Some(&[][..]),
            (QueryDriver::AlsoMatching(patterns), _) => Some(&patterns[..]),
        };
        let database = build_directory.as_deref().map(resolve_database_path);
        let mut project_paths = list_project_paths(&options.paths, [database, path.clone()]);
        project_paths.extend_from_slice(&options.untrusted_directories);
        let policy = TrustPolicy::new(project_paths, allowed_programs.unwrap_or_default())?;
        Ok(Self {
            file_system: options.file_system.clone().unwrap_or_else(|| Arc::new(DiskFileSystem)),
            targets: targets.iter().map(|target| target.trim().to_owned()).collect(),
            compiler: options.compiler.or(file.compiler.map(|compiler| compiler.0)),
            front_end: options.front_end.unwrap_or(file.frontend),
            clang_worker: (options.clang_worker.clone())
                .with_search_paths(|name| policy.filter_search_path(name)),
            args: [
                CompileArgs::parse(&file_flags, OptionStyle::Gnu, directory)?,
                CompileArgs::parse(&caller_flags, OptionStyle::Gnu, current_dir)?,
            ],
            is_database_discovered: is_database_discovered && build_directory.is_some(),
            build_directory,
            trust_policy: allowed_programs.map(|_| policy),
            warnings,
            rules: options.selected_rules.unwrap_or(file_rules)
                - options.ignored_rules.unwrap_or(RuleSet::NONE).with_covered_rules(),
            per_file_ignores: Arc::new(IgnoreTable::new(
                file.per_file_ignores.iter().map(|(pattern, rules)| (&**pattern, union(rules))),
                directory,
            )?),
            baseline: options.baseline.clone().or_else(|| Some(directory.join(file.baseline?))),
            excludes: Excludes::new([
                (&file.exclude, directory),
                (&options.exclude_patterns, current_dir),
            ])?,
            force_exclude: options.force_exclude,
            ignores_unchecked: file
                .ignore
                .iter()
                .chain(file.per_file_ignores.values().flatten())
                .any(|rules| rules.0.contains(Rule::Unchecked) && rules.0 != RuleSet::ALL),
        })
    }
}

/// `paths`, and the directory of each of `files` before and after a symbolic link is resolved.
fn list_project_paths(paths: &[PathBuf], files: [Option<PathBuf>; 2]) -> Vec<PathBuf> {
    let files = files.into_iter().flatten().flat_map(|file| [real_path(&file), file]);
    files
        .filter_map(|file| file.parent().map(Path::to_owned))
        .chain(paths.iter().cloned())
        .collect()
}

/// The nearest settings file above all of `paths`, or else above the working directory.
fn find_nearest_file(paths: &[PathBuf]) -> Option<PathBuf> {
    let find_file = |start: &Path| {
        start.ancestors().map(|directory| directory.join(FILE_NAME)).find(|file| file.is_file())
    };
    let file = find_common_ancestor(paths).and_then(|ancestor| find_file(&ancestor));
    file.or_else(|| find_file(&fs::canonicalize(".").ok()?)).map(make_relative)
}

/// The nearest database above all of `paths`, or above the working directory if there is no path.
fn find_nearest_database(paths: &[PathBuf]) -> Option<PathBuf> {
    let start = find_common_ancestor(paths).or_else(|| fs::canonicalize(".").ok())?;
    find_database(&start).map(make_relative)
}

fn find_common_ancestor(paths: &[PathBuf]) -> Option<PathBuf> {
    // An editor's buffer may have no file yet.
    let resolve = |path: &PathBuf| path.ancestors().find_map(|path| fs::canonicalize(path).ok());
    let real_paths = paths.iter().filter_map(resolve);
    real_paths.reduce(|ancestor, path| common_ancestor(&ancestor, &path).to_owned())
}

/// `path` relative to the working directory, if it is inside it.
fn make_relative(path: PathBuf) -> PathBuf {
    path.strip_prefix(real_path(".".as_ref())).unwrap_or(&path).to_owned()
}
