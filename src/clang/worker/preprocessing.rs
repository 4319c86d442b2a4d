//! Collects files, token locations and the preprocessing record.

use std::env;
use std::path::{Path, PathBuf};

use clang::source::{File, Location, SourceLocation};
use clang::token::TokenKind;
use clang::{Entity, EntityKind, TranslationUnit};
use rustc_hash::FxHashMap;

use crate::clang::arguments::to_argument;
use crate::clang::syntax::{
    self, FileIndex, Macro, MacroCall, MacroIndex, Position, Preprocessing, Token,
};

/// The device, inode and time; and the path of a buffer that has no file on disk, and so no inode.
type FileKey = ((u64, u64, u64), Option<PathBuf>);

fn identify_file(file: File) -> FileKey {
    let id @ (_, inode, _) = file.get_id();
    (id, (inode == 0).then(|| file.get_path()))
}

/// It holds no cursor, so that a precompiled header's recorder can continue in another unit.
#[derive(Clone, Default)]
pub struct Recorder {
    pub record: Preprocessing,
    /// A precompiled header makes paths absolute. Those under this directory become relative again.
    base_directory: Option<PathBuf>,
    file_indices: FxHashMap<FileKey, FileIndex>,
    macro_indices: FxHashMap<(String, Option<Position>), MacroIndex>,
    /// What each identifier in a macro's body names, at the end of the unit.
    macros_by_name: FxHashMap<String, Option<MacroIndex>>,
}

impl Recorder {
    /// Starts a unit in which `source` is the file to report and `parsed_path` the one that
    /// libclang was given. They differ for a precompiled header.
    pub fn start_unit(&mut self, unit: &TranslationUnit, source: &Path, parsed_path: &Path) {
        self.macros_by_name.retain(|_, index| index.is_some());
        self.record.inherited_call_count = self.record.macro_calls.len();
        let main = syntax::File { path: source.to_owned(), is_system: false };
        match self.record.files.first_mut() {
            Some(first) => *first = main,
            None => self.record.files.push(main),
        }
        let path = to_argument(parsed_path);
        match unit.get_file(path) {
            Some(file) if source == parsed_path => {
                _ = self.file_indices.insert(identify_file(file), 0)
            }
            Some(file) => {
                self.base_directory = env::current_dir().ok().filter(|_| source.is_relative());
                let index = self.intern_file(file, 0);
                self.record.forced_headers.push(index);
            }
            None => {}
        }
    }

    pub fn add_skipped_ranges<'tu>(&mut self, unit: &'tu TranslationUnit<'tu>) {
        for range in unit.get_skipped_ranges() {
            if !range.is_in_system_header()
                && let Some(start) = self.find_position(range.get_start())
            {
                self.record
                    .skipped_ranges
                    .push((start, range.get_end().get_file_location().offset));
            }
        }
    }

    /// Adds a cursor of the preprocessing record.
    pub fn add_entity(&mut self, entity: Entity) -> Option<()> {
        match entity.get_kind() {
            EntityKind::InclusionDirective => {
                let header = self.intern_file(entity.get_file()?, 0);
                match self.find_position(entity.get_location()?) {
                    Some(position) => self.record.inclusions.push((position, header)),
                    None => self.record.forced_headers.push(header),
                }
            }
            EntityKind::MacroExpansion => {
                let (start, end) = self.find_extent(entity)?;
                let definition = self.intern_macro(entity.get_reference().unwrap_or(entity));
                self.record.macro_calls.push(MacroCall { start, end, definition });
            }
            _ => {}
        }
        Some(())
    }

    pub fn find_position(&mut self, location: SourceLocation) -> Option<Position> {
        self.intern_position(location.get_file_location())
    }

    pub fn find_token(&mut self, location: SourceLocation) -> Option<Token> {
        let position = self.find_position(location)?;
        Some(Token { position, spelling: self.intern_position(location.get_spelling_location()) })
    }

    fn find_extent(&mut self, entity: Entity) -> Option<(Position, u32)> {
        let range = entity.get_range()?;
        Some((self.find_position(range.get_start())?, range.get_end().get_file_location().offset))
    }

    fn intern_position(&mut self, Location { file, offset, .. }: Location) -> Option<Position> {
        Some(Position { file: self.intern_file(file?, offset), offset })
    }

    fn intern_file(&mut self, file: File, offset: u32) -> FileIndex {
        *self.file_indices.entry(identify_file(file)).or_insert_with(|| {
            let is_system = file.get_offset_location(offset).is_in_system_header();
            // libclang names a header beside `a.cpp` as `./a.h`.
            let name = file.get_path();
            let path = name.strip_prefix(".").unwrap_or(&name);
            let relative =
                self.base_directory.as_ref().and_then(|base| path.strip_prefix(base).ok());
            self.record
                .files
                .push(syntax::File { path: relative.unwrap_or(path).to_owned(), is_system });
            self.record.files.len() - 1
        })
    }

    /// `entity` is a definition, or a use of a built-in macro such as `__LINE__`.
    fn intern_macro(&mut self, entity: Entity) -> MacroIndex {
        let is_definition = entity.get_kind() == EntityKind::MacroDefinition;
        let name = entity.get_name().unwrap_or_default();
        let extent = is_definition.then(|| self.find_extent(entity)).flatten();
        let key = (name.clone(), extent.map(|(start, _)| start));
        let next_index = self.record.macros.len();
        let index = *self.macro_indices.entry(key).or_insert(next_index);
        if index != next_index {
            return index;
        }
        self.record.macros.push(Macro {
            extent,
            name,
            uses: Vec::new(),
            is_function_like: false,
            has_operator: false,
            has_pragma: false,
        });
        let Some(((start, _), range)) = extent.zip(entity.get_range()) else { return index };
        // `#pragma GCC system_header` takes effect after the start of the file.
        self.record.files[start.file].is_system |= entity.is_in_system_header();
        let is_system = self.record.files[start.file].is_system;
        let name_end = start.offset + self.record.macros[index].name.len() as u32;
        for token in range.tokenize().into_iter().skip(1) {
            let spelling = token.get_spelling();
            self.record.macros[index].is_function_like |=
                spelling == "(" && token.get_location().get_file_location().offset == name_end;
            self.record.macros[index].has_operator |=
                spelling == "##" || (spelling == "#" && !is_system);
            self.record.macros[index].has_pragma |= spelling == "_Pragma";
            if token.get_kind() == TokenKind::Identifier
                && let Some(used) = self.find_macro(spelling, token.get_location())
            {
                let offset = token.get_location().get_file_location().offset;
                self.record.macros[index].uses.push((offset, used));
            }
        }
        index
    }

    /// The record has no nested expansions, but `clang_getCursor` resolves a name in a definition.
    fn find_macro(&mut self, name: String, location: SourceLocation) -> Option<MacroIndex> {
        if let Some(&known) = self.macros_by_name.get(&name) {
            return known;
        }
        let index = (location.get_entity())
            .filter(|entity| entity.get_kind() == EntityKind::MacroExpansion)
            .and_then(|entity| entity.get_reference())
            .map(|definition| self.intern_macro(definition));
        self.macros_by_name.insert(name, index);
        index
    }
}
