//! Restrictions on fixes that come from project files which no translation unit has read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};

use super::constraints::{Dependency, DependencySource, FixConstraints};
use super::unparsed::{Mention, UseKind, scan_definitions, scan_mentions};
use super::{FilePosition, FixReason, FixReasonKind, Position};
use crate::ir::MathFunction;
use crate::source::{RawItem, RawToken, lex_directives, lex_raw, lex_raw_from};

/// Reads a file, or returns `None` if it is unreadable.
pub(super) type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

impl FixConstraints {
    /// Whether a file outside the run could make a candidate unsafe.
    pub(super) fn depend_on_project_files(&self) -> bool {
        let needs_search = |dependency: &Dependency| dependency.source != DependencySource::Name;
        self.candidates.iter().any(|candidate| candidate.fixed_rule.is_some())
            && (!self.skipped_includes.is_empty()
                || self.edits_macros()
                || self
                    .candidates
                    .iter()
                    .flat_map(|candidate| &candidate.dependencies)
                    .any(needs_search))
    }

    fn edits_macros(&self) -> bool {
        self.replacements().any(|replacement| replacement.enclosing_macro.is_some())
    }

    /// Adds the restrictions from `files`, the real paths of the project's sources and headers.
    pub(super) fn add_project_files(&mut self, files: &[PathBuf], read_file: ReadFile) {
        let dependencies: BTreeSet<_> =
            self.candidates.iter().flat_map(|candidate| &candidate.dependencies).cloned().collect();
        let mut files_by_name = FxHashMap::<&[u8], Vec<&Path>>::default();
        for file in files {
            for name in list_include_names(file) {
                files_by_name.entry(name).or_default().push(file);
            }
        }
        self.restrict_ambiguous_headers(&dependencies, &files_by_name, read_file);
        self.restrict_redefined_names(&dependencies, &files_by_name, read_file);
        self.restrict_wide_macros(&dependencies, files, read_file);
        if self.edits_macros() {
            // A checked file may be outside the project.
            let checked = self.skipped_groups.keys().map(|file| file.0.to_path_buf());
            let files = BTreeSet::from_iter(checked.chain(files.iter().cloned()));
            self.restrict_used_macros(&Vec::from_iter(files), read_file);
        }
    }

    /// Another include path can select another header of the same name.
    fn restrict_ambiguous_headers(
        &mut self,
        dependencies: &BTreeSet<Dependency>,
        files_by_name: &FxHashMap<&[u8], Vec<&Path>>,
        read_file: ReadFile,
    ) {
        let mut dependencies_by_header = BTreeMap::<&Path, Vec<_>>::new();
        for dependency in dependencies {
            if let DependencySource::Header(header) = &dependency.source {
                dependencies_by_header.entry(header).or_default().push(dependency);
            }
        }
        for (header, dependencies) in dependencies_by_header {
            let [name, _] = list_include_names(header);
            for &other in
                files_by_name.get(name).into_iter().flatten().filter(|&&other| other != header)
            {
                let text = read_file(other).filter(|text| Some(text) != read_file(header).as_ref());
                let text = text.unwrap_or_default();
                let mut wide = FxHashSet::default();
                scan_definitions(lex_raw(&text), |mention, token| {
                    if let Mention::Declaration { is_narrow: false, .. }
                    | Mention::MacroDefinition = mention
                    {
                        wide.insert(token.text);
                    }
                });
                for &dependency in &dependencies {
                    let kind = match wide.contains(dependency.name.as_bytes()) {
                        true => FixReasonKind::ConditionalType,
                        false => FixReasonKind::ConditionalDeclaration,
                    };
                    let reason = FixReason::named(kind, &dependency.name);
                    self.dependencies.add(
                        dependency.clone(),
                        reason.with_location(compute_file_position(other, &text, 0)),
                    );
                }
            }
        }
    }

    /// A header that only a skipped group includes can define or declare a name, or contain a pragma.
    fn restrict_redefined_names(
        &mut self,
        dependencies: &BTreeSet<Dependency>,
        files_by_name: &FxHashMap<&[u8], Vec<&Path>>,
        read_file: ReadFile,
    ) {
        let mut pending: Vec<_> =
            self.skipped_includes.iter().map(|name| name.as_bytes().to_vec()).collect();
        let (mut visited, mut float_option) = (FxHashSet::default(), None);
        while let Some(name) = pending.pop() {
            for &file in files_by_name.get(&name[..]).into_iter().flatten() {
                if self.checked_files.contains(file.as_os_str()) || !visited.insert(file) {
                    continue;
                }
                let text = read_file(file).unwrap_or_default();
                scan_definitions(lex_raw(&text), |mention, token| match mention {
                    Mention::Include => pending.push(token.text.to_vec()),
                    Mention::FloatOption => {
                        let reason = FixReason::from(FixReasonKind::FloatOptions)
                            .with_location(compute_file_position(file, &text, token.offset));
                        float_option.get_or_insert(reason);
                    }
                    Mention::MacroDefinition | Mention::Declaration { is_outer: true, .. } => {
                        let kind = match mention {
                            Mention::Declaration { is_narrow: true, .. } => {
                                FixReasonKind::ConditionalDeclaration
                            }
                            _ => FixReasonKind::ConditionalType,
                        };
                        let name = String::from_utf8_lossy(token.text).into();
                        if let Some(dependency) =
                            dependencies.get(&Dependency { name, source: DependencySource::Name })
                        {
                            let reason = FixReason::named(kind, &dependency.name);
                            let location = compute_file_position(file, &text, token.offset);
                            self.dependencies
                                .add(dependency.clone(), reason.with_location(location));
                        }
                    }
                    _ => {}
                });
            }
        }
        if let Some(reason) = float_option {
            dependencies
                .iter()
                .for_each(|name| self.dependencies.add(name.clone(), reason.clone()));
        }
    }

    /// A header that this build does not select can define a conditional macro in `double`.
    fn restrict_wide_macros(
        &mut self,
        dependencies: &BTreeSet<Dependency>,
        files: &[PathBuf],
        read_file: ReadFile,
    ) {
        let source = DependencySource::ConditionalMacro;
        let macros = dependencies.iter().filter(|dependency| dependency.source == source);
        let names: BTreeSet<_> = macros.map(|dependency| dependency.name.clone()).collect();
        let files = if names.is_empty() { &[] } else { files };
        for (file, text) in Searcher::new(&names).find_files(files, read_file) {
            scan_definitions(lex_directives(&text), |mention, token| {
                if mention == Mention::WideMacro
                    && let Some(name) = find_name(&names, token)
                {
                    let reason = FixReason::named(FixReasonKind::ConditionalType, &name)
                        .with_location(compute_file_position(file, &text, token.offset));
                    self.dependencies.add(Dependency { name, source: source.clone() }, reason);
                }
            });
        }
    }

    /// Unchecked code can use an edited macro, directly or through other macros.
    fn restrict_used_macros(&mut self, files: &[PathBuf], read_file: ReadFile) {
        let edited: BTreeSet<_> = (self.replacements())
            .filter_map(|replacement| Some(replacement.enclosing_macro.as_ref()?.name.clone()))
            .collect();
        let users = self.find_macro_users(&edited, files, read_file);
        for name in edited {
            for kind in [UseKind::Other, UseKind::Integer, UseKind::Exact] {
                let (mut pending, mut reached) = (vec![&name], BTreeSet::new());
                while let Some(name) = pending.pop() {
                    let is_relevant =
                        kind != UseKind::Integer || !self.runtime_macros.contains(name);
                    if is_relevant && reached.insert(name) {
                        pending.extend(users.macros.get(name).into_iter().flatten());
                    }
                }
                let location = reached
                    .iter()
                    .find_map(|&user| users.locations.get(&(user.clone(), kind)).cloned());
                if let Some(location) = location {
                    let reason = FixReason::named(FixReasonKind::UncheckedMacroUse, &name);
                    self.macros.add((name.clone(), kind), reason.with_location(location));
                }
            }
        }
    }

    fn find_macro_users(
        &self,
        macros: &BTreeSet<Arc<str>>,
        files: &[PathBuf],
        read_file: ReadFile,
    ) -> MacroUsers {
        let mut users = MacroUsers::default();
        let (mut names, mut searched) = (macros.clone(), macros.clone());
        while !names.is_empty() {
            let searcher = Searcher::new(&names);
            for (file, text) in searcher.find_files(files, read_file) {
                let is_c = file.extension().is_some_and(|extension| extension == "c");
                let mut visit = |mention: Mention, token: RawToken| {
                    let Some(name) = find_name(&names, token) else { return };
                    match mention {
                        Mention::InMacro { name: (start, end) } => {
                            let user =
                                String::from_utf8_lossy(&text[start as usize..end as usize]).into();
                            users.macros.entry(name).or_default().insert(user);
                        }
                        Mention::Use(kind) => {
                            let key = (name, if is_c { kind } else { UseKind::Exact });
                            let locate = || compute_file_position(file, &text, token.offset);
                            users.locations.entry(key).or_insert_with(locate);
                        }
                        _ => {}
                    }
                };
                if self.checked_files.contains(file.as_os_str()) {
                    scan_mentions(lex_directives(&text), &mut visit);
                    for group in self.lex_skipped_groups(file, &text, &searcher) {
                        scan_mentions(group, &mut visit);
                    }
                } else {
                    scan_mentions(lex_raw(&text), visit);
                }
            }
            let found = users.macros.values().flatten();
            names = found.filter(|&name| searched.insert(name.clone())).cloned().collect();
        }
        users
    }

    /// The items of each skipped group of `file` in which `searcher` has a match.
    fn lex_skipped_groups<'t>(
        &self,
        file: &Path,
        text: &'t [u8],
        searcher: &Searcher,
    ) -> impl Iterator<Item = impl Iterator<Item = RawItem<'t>>> {
        let groups = self.skipped_groups.get(file.as_os_str()).into_iter().flatten();
        groups
            .filter(move |&&(start, end)| {
                text.get(start as usize..end as usize).is_none_or(|group| searcher.is_match(group))
            })
            .map(move |&(start, end)| {
                lex_raw_from(text, start).take_while(move |item| item.offset() < end)
            })
    }

    /// A skipped group of any checked file can replace a math function.
    pub(super) fn restrict_by_skipped_functions(&mut self, read_file: ReadFile) {
        let functions =
            self.replacements().filter_map(|edit| MathFunction::from_name(&edit.before));
        let names: BTreeSet<_> = functions.map(|function| function.family.into()).collect();
        let files = self.skipped_groups.keys().filter(|_| !names.is_empty());
        let files: Vec<_> = files.map(|file| file.0.to_path_buf()).collect();
        let (searcher, mut declared) = (Searcher::new(&names), BTreeSet::new());
        for (file, text) in searcher.find_files(&files, read_file) {
            for group in self.lex_skipped_groups(file, &text, &searcher) {
                scan_definitions(group, |mention, token| {
                    if let Mention::Declaration { .. } = mention {
                        declared.insert(String::from_utf8_lossy(token.text).into_owned());
                    }
                });
            }
        }
        declared.iter().for_each(|name| self.block_function(name));
    }

    /// An unchecked file that includes an edited one can first define or declare its names.
    pub(super) fn restrict_by_includers(
        &mut self,
        list_files: impl FnOnce() -> Vec<PathBuf>,
        read_file: ReadFile,
    ) {
        let safe = || self.candidates.iter().filter(|candidate| candidate.unsafe_reason.is_none());
        let to_name = |file: &Path| Some(Arc::from(file.file_name()?.to_string_lossy()));
        let edits = safe().flat_map(|candidate| candidate.replacements.iter());
        let edited_files = BTreeSet::from_iter(edits.map(|edit| &*edit.site.file));
        let mut names: BTreeSet<_> = edited_files.into_iter().filter_map(to_name).collect();
        let dependencies: BTreeSet<_> = safe()
            .flat_map(|candidate| &candidate.dependencies)
            .filter(|dependency| dependency.source == DependencySource::Name)
            .map(|dependency| dependency.name.clone())
            .collect();
        let files = if names.is_empty() { Vec::new() } else { list_files() };
        let mut searched = names.clone();
        while !names.is_empty() {
            let spellings = BTreeSet::from_iter(
                names.iter().flat_map(|name| list_include_names(Path::new(&**name))),
            );
            let mut includers = Vec::new();
            for (file, text) in Searcher::new(&names).find_files(&files, read_file) {
                let (mut mentions, mut preceding_count) = (Vec::new(), None);
                scan_definitions(lex_raw(&text), |mention, token| match mention {
                    Mention::Include if spellings.contains(token.text) => {
                        preceding_count = Some(mentions.len());
                    }
                    Mention::MacroDefinition | Mention::Declaration { is_outer: true, .. } => {
                        mentions.extend(find_name(&dependencies, token).zip(Some(token.offset)));
                    }
                    _ => {}
                });
                let Some(count) = preceding_count else { continue };
                includers.extend(to_name(file));
                mentions.truncate(if self.checked_files.contains(file.as_os_str()) {
                    0
                } else {
                    count
                });
                for (name, offset) in mentions {
                    let reason = FixReason::named(FixReasonKind::Includer, &name)
                        .with_location(compute_file_position(file, &text, offset));
                    self.dependencies
                        .add(Dependency { name, source: DependencySource::Name }, reason);
                }
            }
            names = includers.into_iter().filter(|name| searched.insert(name.clone())).collect();
        }
    }
}

/// Where the project mentions some macros.
#[derive(Default)]
struct MacroUsers {
    /// The macros whose bodies contain each name.
    macros: FxHashMap<Arc<str>, BTreeSet<Arc<str>>>,
    /// The first use of each kind in an unchecked file.
    locations: BTreeMap<(Arc<str>, UseKind), Option<FilePosition>>,
}

fn find_name(names: &BTreeSet<Arc<str>>, token: RawToken) -> Option<Arc<str>> {
    names.get(str::from_utf8(token.text).ok()?).cloned()
}

/// Finds the text that may contain one of some names, so that no other text is lexed.
struct Searcher(Option<AhoCorasick>);

impl Searcher {
    fn new(names: &BTreeSet<Arc<str>>) -> Self {
        Self(AhoCorasick::new(names.iter().map(|name| name.as_bytes())).ok())
    }

    fn is_match(&self, text: &[u8]) -> bool {
        self.0.as_ref().is_none_or(|automaton| automaton.is_match(text))
    }

    /// The matching files, with their text.
    fn find_files<'f>(
        &self,
        files: &'f [PathBuf],
        read_file: ReadFile,
    ) -> impl Iterator<Item = (&'f Path, Vec<u8>)> {
        let texts = files.iter().filter_map(|file| Some((&**file, read_file(file)?)));
        texts.filter(|(_, text)| self.is_match(text))
    }
}

/// The two forms in which a [`Mention::Include`] can name `path`.
fn list_include_names(path: &Path) -> [&[u8]; 2] {
    [path.file_name(), path.file_stem()].map(|name| name.unwrap_or_default().as_encoded_bytes())
}

fn compute_file_position(file: &Path, text: &[u8], offset: u32) -> Option<FilePosition> {
    let before = text.get(..offset as usize)?;
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |index| index + 1);
    let line = memchr::memchr_iter(b'\n', before).count() as u32 + 1;
    let position = Position { line, column: offset - line_start as u32 + 1 };
    Some(FilePosition { file: file.into(), position })
}
