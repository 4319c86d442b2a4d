//! Finding and entering headers.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cache::Inclusion;
use super::directive::OpenFile;
use super::setup::Directory;
use super::{Limit, Preprocessor, PreprocessorErrorKind};
use crate::c::headers::BuiltinIncludeDir;
use crate::ir;
use crate::source::{FileId, Location, OpenError, Origin, Sources, Symbol, Token, TokenKind};

/// Cached results of header lookups.
#[derive(Debug, Default)]
pub(super) struct Lookups {
    /// By directory and header name.
    headers: FxHashMap<(Symbol, Symbol), Lookup>,
    /// The files that stand for predefined macros and command lines, by their text.
    preludes: FxHashMap<Arc<str>, FileId>,
}

/// A header, nothing, or the reason why what is there cannot be read.
type Lookup = Option<Result<FileId, Arc<OpenError>>>;

impl Lookups {
    /// Whether a header with the file name of `path` has been looked for, with or without success.
    pub fn has_file_name(&self, sources: &Sources, path: &Path) -> bool {
        let real_path = sources.file_system().real_path(path);
        self.headers.iter().any(|(&(_, name), lookup)| {
            Path::new(&*sources.text(name)).file_name() == path.file_name()
                || matches!(lookup, &Some(Ok(file)) if sources.real_path(file).is_some_and(|loaded| **loaded == real_path))
        })
    }

    pub fn memory_usage(&self) -> usize {
        64 * self.headers.len()
    }
}

/// The operand of `#include`.
#[derive(Clone, Copy)]
pub(super) struct HeaderName {
    pub name: Symbol,
    pub is_angled: bool,
}

pub(super) struct FoundHeader {
    file: Result<FileId, Arc<OpenError>>,
    is_system: bool,
    next_directory: Option<usize>,
}

impl Preprocessor<'_> {
    pub(super) fn handle_include(
        &mut self,
        inclusion: Inclusion,
        location: Location,
        operands: &[Token],
        includer: &OpenFile,
    ) {
        let Some((header, _)) = self.parse_header_name(location, operands) else { return };
        let location = operands[0].location;
        let (file, found) = match self.find_header(header, inclusion == Inclusion::Next) {
            Some(found @ FoundHeader { file: Ok(file), .. }) => (file, found),
            Some(FoundHeader { file: Err(error), .. }) => {
                return self.report_missing_include(location, header, Some(&error));
            }
            None => return self.report_missing_include(location, header, None),
        };
        let is_computed = operands[0].kind == TokenKind::Identifier;
        self.facts.inclusions.push(ir::Inclusion { location, header: file, is_computed });
        if self.once_files.contains(&file) {
            return;
        }
        if inclusion == Inclusion::Once {
            self.once_files.insert(file);
        }
        if self.files.len() > Limit::IncludeDepth.value() {
            return self.report_fatal_limit(location, Limit::IncludeDepth);
        }
        // Entering a file counts as many tokens, or a tree of empty headers could take too long.
        self.token_count += 32;
        let is_system = found.is_system || self.sources.is_in_system_header(location);
        let discards_text = includer.discards_text || inclusion == Inclusion::MacrosOnly;
        self.enter_file(file, is_system, found.next_directory, discards_text);
    }

    pub(super) fn enter_file(
        &mut self,
        id: FileId,
        is_system: bool,
        next_directory: Option<usize>,
        discards_text: bool,
    ) {
        let file = self.sources.file_mut(id);
        let position = file.base + file.start();
        // Tokens do not tell one inclusion from another, so the first decides.
        if id == FileId::MAIN || self.entered.insert(id) {
            file.is_system = is_system;
            file.notes.clear();
            if is_system {
                self.facts.system_headers.push(id);
            }
        }
        self.files.push(OpenFile {
            file: id,
            position,
            last_item: None,
            next_directory,
            outer_conditionals: self.conditionals.len(),
            discards_text,
        });
    }

    /// Enters directives that come from the dialect or the command line.
    pub(super) fn enter_prelude(
        &mut self,
        name: &str,
        text: &Arc<str>,
        is_system: bool,
    ) -> Result<(), OpenError> {
        if text.is_empty() {
            return Ok(());
        }
        let file = match self.cache.lookups.preludes.get(text) {
            Some(&file) => file,
            None => {
                let file = self.sources.add_file(
                    name.into(),
                    Origin::Flags,
                    text.as_bytes().to_vec().into(),
                )?;
                self.cache.lookups.preludes.insert(text.clone(), file);
                file
            }
        };
        self.enter_file(file, is_system, None, false);
        Ok(())
    }

    /// Reports a header that is missing or unreadable, once.
    pub(super) fn report_missing_include(
        &mut self,
        location: Location,
        header: HeaderName,
        error: Option<&OpenError>,
    ) {
        if self.missing_headers.insert(header.name) {
            self.facts.has_missing_header = true;
            let name = self.sources.names.text(header.name).into_owned();
            let kind = match error {
                Some(error) => {
                    PreprocessorErrorKind::UnreadableHeader { name, reason: error.to_string() }
                }
                None => PreprocessorErrorKind::MissingHeader(name),
            };
            self.report(location, kind);
        }
    }

    /// The header name that `tokens` start with, perhaps through macros, and the tokens after it.
    pub(super) fn parse_header_name(
        &mut self,
        location: Location,
        tokens: &[Token],
    ) -> Option<(HeaderName, Vec<Token>)> {
        let is_computed = tokens.first().is_some_and(|first| first.kind == TokenKind::Identifier);
        let mut tokens = if is_computed { self.expand_all(tokens) } else { tokens.to_vec() };
        let length = match tokens.first().map(|first| first.kind) {
            Some(TokenKind::Less) => tokens
                .iter()
                .position(|token| token.kind == TokenKind::Greater)
                .map_or(0, |last| last + 1),
            Some(TokenKind::String) => 1,
            _ => 0,
        };
        let text = self.spell_tokens(&tokens[..length]);
        let [open @ (b'<' | b'"'), name @ .., _] = text.as_bytes() else {
            return self.report_expected(location, "a header name in quotes or angle brackets");
        };
        let header = HeaderName { name: self.sources.names.intern(name), is_angled: *open == b'<' };
        tokens.drain(..length);
        Some((header, tokens))
    }

    pub(super) fn find_header(&mut self, header: HeaderName, is_next: bool) -> Option<FoundHeader> {
        let (includer, setup) = (*self.files.last()?, self.setup);
        if !header.is_angled && !is_next {
            let includer_directory = Directory::Disk(self.directory_of(includer.file).to_owned());
            if let Some(file) = look_up_header(
                self.sources,
                &mut self.cache.lookups,
                &includer_directory,
                header.name,
            ) {
                return Some(FoundHeader { file, is_system: false, next_directory: None });
            }
        }
        let default_start = if header.is_angled { setup.search.first_angled } else { 0 };
        let first = includer.next_directory.filter(|_| is_next).unwrap_or(default_start);
        setup.search.directories.iter().enumerate().skip(first).find_map(|(index, directory)| {
            let file =
                look_up_header(self.sources, &mut self.cache.lookups, directory, header.name)?;
            Some(FoundHeader {
                file,
                is_system: index >= setup.search.first_system,
                next_directory: Some(index + 1),
            })
        })
    }

    pub(super) fn directory_of(&self, file: FileId) -> &Path {
        self.sources.path(file).parent().unwrap_or(Path::new(""))
    }

    /// `#pragma once`. The same file may have been read already by another path.
    pub(super) fn handle_pragma_once(&mut self) {
        let Some(&OpenFile { file, .. }) = self.files.last() else { return };
        let identity =
            self.sources.real_path(file).cloned().unwrap_or_else(|| self.sources.path(file).into());
        self.once_files.insert(file);
        if !self.once_identities.insert(identity) && file != FileId::MAIN && self.frames.is_empty()
        {
            self.unread = 0..0;
            self.close_file();
        }
    }
}

/// `#include_next` must not reach the header that a built-in one replaces, and the headers for
/// scalable vectors rely on declarations inside the compiler.
fn may_read_installed_header(name: &str) -> bool {
    !matches!(name, "arm_sve.h" | "arm_sme.h" | "riscv_vector.h")
        && BuiltinIncludeDir::Compiler.find(name).is_none()
}

fn look_up_header(
    sources: &mut Sources,
    lookups: &mut Lookups,
    directory: &Directory,
    name: Symbol,
) -> Lookup {
    let key = (sources.names.intern(directory.path().as_os_str().as_encoded_bytes()), name);
    if let Some(lookup) = lookups.headers.get(&key) {
        return lookup.clone();
    }
    let name = sources.names.text(name).into_owned();
    let path = directory.path().join(&name);
    let file = match directory {
        Directory::InstalledCompiler(_) if !may_read_installed_header(&name) => None,
        Directory::Disk(_) | Directory::InstalledCompiler(_) => {
            sources.file_system().is_file(&path).then(|| sources.load_header(path))
        }
        Directory::BuiltIn(builtin_directory) => builtin_directory
            .find(&name)
            .map(|text| sources.add_file(path, Origin::BuiltIn, text.into_bytes().into())),
    };
    let lookup = file.map(|file| file.map_err(Arc::new));
    lookups.headers.insert(key, lookup.clone());
    lookup
}
