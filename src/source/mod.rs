//! Source files, locations in them and in macro expansions, and the raw lexer.

mod file;
mod file_system;
mod interner;
pub(crate) mod lexer;
mod lines;
pub(crate) mod literal;
mod location;
mod mapping;
mod outline;
mod raw;
mod scan;
mod token;

use std::borrow::Cow;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::file::{File, Origin};
pub use self::file::{FileId, OpenError};
#[cfg(feature = "project")]
pub(crate) use self::file_system::buffer_key;
pub use self::file_system::{DiskFileSystem, FileReader, FileSystem, OverlayFileSystem};
pub(crate) use self::interner::Interner;
pub use self::interner::Symbol;
use self::lexer::{Lexer, Syntax};
pub(crate) use self::lines::RawTokenKind;
use self::location::Expansion;
pub(crate) use self::location::LineNote;
pub use self::location::{FileOffset, Location, MacroExpansion};
pub(crate) use self::outline::Outline;
pub(crate) use self::raw::{RawItem, RawToken, lex_directives, lex_raw, lex_raw_from};
pub use self::token::PragmaState;
pub(crate) use self::token::{Token, TokenKind};

/// The main file's positions start here, above those of every header.
const MAIN_BASE: u32 = 1 << 31;

/// The files and macro expansions of the current translation unit. Headers stay loaded for the next.
///
/// Keep one for each thread.
#[derive(Debug)]
pub struct Sources {
    pub(crate) names: Interner,
    pub(crate) syntax: Syntax,
    file_system: Arc<dyn FileSystem>,
    /// The main file, then the others in the order of their positions.
    files: Vec<File>,
    next_base: u32,
    generation: u32,
    expansions: Vec<Expansion>,
}

/// The text of a translation unit's main file.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// A file of the [`FileSystem`].
    File(&'a Path),
    /// Text in memory.
    Text {
        /// The path to report, and to look beside for headers.
        name: &'a Path,
        /// The text.
        bytes: &'a [u8],
    },
}

impl Sources {
    /// Sources that read from disk.
    pub fn new() -> Self {
        Self::with_file_system(Arc::new(DiskFileSystem))
    }

    /// Sources that read through `file_system`.
    pub fn with_file_system(file_system: Arc<dyn FileSystem>) -> Self {
        let mut main = File::default();
        main.base = MAIN_BASE;
        Self {
            names: Interner::new(),
            syntax: Syntax::default(),
            file_system,
            files: vec![main],
            next_base: 1,
            generation: 0,
            expansions: Vec::new(),
        }
    }

    /// The file system that files are read through.
    pub fn file_system(&self) -> &dyn FileSystem {
        &*self.file_system
    }

    /// Unloads every file. All [`Symbol`]s, [`FileId`]s and [`Location`]s become invalid.
    pub fn clear(&mut self) {
        let generation = self.generation.wrapping_add(1);
        *self = Self { generation, ..Self::with_file_system(self.file_system.clone()) };
    }

    /// Changes with each call of [`clear`](Self::clear).
    pub(crate) fn generation(&self) -> u32 {
        self.generation
    }

    /// The approximate memory that headers and symbols use, in bytes.
    pub(crate) fn memory_usage(&self) -> usize {
        self.next_base as usize + self.names.memory_usage()
    }

    /// Whether a file other than the main one is loaded.
    pub(crate) fn has_headers(&self) -> bool {
        self.files.len() > 1
    }

    /// The symbol for `spelling`.
    pub fn intern(&mut self, spelling: &str) -> Symbol {
        self.names.intern(spelling.as_bytes())
    }

    /// The spelling of `symbol`.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        self.names.text(symbol)
    }

    /// The path by which the file was found.
    pub fn path(&self, file: FileId) -> &Path {
        &self.file(file).path
    }

    /// The file's bytes, as they are on disk.
    pub fn bytes(&self, file: FileId) -> &[u8] {
        &self.file(file).bytes
    }

    /// Whether the file was included as a system header.
    pub(crate) fn is_system(&self, file: FileId) -> bool {
        self.file(file).is_system
    }

    /// The line and the column in bytes, both from 1. A byte-order mark takes no column.
    pub fn line_column(&self, file_offset: FileOffset) -> (u32, u32) {
        let (line, start) = self.file(file_offset.file).line(file_offset.offset);
        (line, file_offset.offset - start + 1)
    }

    /// Starts a translation unit whose main file, [`FileId::MAIN`], is `input`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read as source text.
    pub fn start_unit(&mut self, input: Input) -> Result<(), OpenError> {
        self.expansions.clear();
        let main = &mut self.files[0];
        let mut text = mem::take(&mut main.bytes).into_owned();
        text.clear();
        let (Input::File(name) | Input::Text { name, .. }) = input;
        name.clone_into(&mut main.path);
        match input {
            Input::File(path) => file::read(&*self.file_system, path, &mut text)?,
            Input::Text { bytes, .. } => text.extend_from_slice(bytes),
        }
        file::validate(&text)?;
        main.set_text(text.into(), self.syntax);
        Ok(())
    }

    /// Reads the header at `path`, which then stays loaded.
    ///
    /// # Errors
    ///
    /// If the file cannot be read as source text.
    pub fn load_header(&mut self, path: PathBuf) -> Result<FileId, OpenError> {
        let mut bytes = Vec::new();
        file::read(&*self.file_system, &path, &mut bytes)?;
        self.add_file(path, Origin::Disk, bytes.into())
    }

    /// The location of a token that is spelled at `file_offset`, outside any macro.
    pub fn location(&self, file_offset: FileOffset) -> Location {
        Location::at(self.file(file_offset.file).base + file_offset.offset)
    }

    /// Adds a file that outlives the translation unit.
    pub(crate) fn add_file(
        &mut self,
        path: PathBuf,
        origin: Origin,
        bytes: Cow<'static, [u8]>,
    ) -> Result<FileId, OpenError> {
        file::validate(&bytes)?;
        let end = self.next_base + bytes.len() as u32 + 1;
        if end > MAIN_BASE {
            return Err(OpenError::TooLarge);
        }
        let mut file = File::default();
        (file.path, file.origin, file.base) =
            (path, origin, mem::replace(&mut self.next_base, end));
        file.set_text(bytes, self.syntax);
        self.files.push(file);
        Ok(FileId(self.files.len() as u32 - 1))
    }

    pub(crate) fn file(&self, file: FileId) -> &File {
        &self.files[file.0 as usize]
    }

    pub(crate) fn file_mut(&mut self, file: FileId) -> &mut File {
        &mut self.files[file.0 as usize]
    }

    /// A lexer that starts at `position` in `file`, and the interner for its tokens.
    pub(crate) fn lexer(&mut self, file: FileId, position: u32) -> (Lexer<'_>, &mut Interner) {
        let file = &self.files[file.0 as usize];
        (file.lexer(position - file.base, self.syntax), &mut self.names)
    }

    pub(crate) fn decompose_position(&self, position: u32) -> FileOffset {
        if position >= MAIN_BASE || position == 0 {
            return FileOffset { file: FileId::MAIN, offset: position.saturating_sub(MAIN_BASE) };
        }
        let index = self.files[1..].partition_point(|file| file.base <= position);
        FileOffset { file: FileId(index as u32), offset: position - self.files[index].base }
    }
}

impl Default for Sources {
    fn default() -> Self {
        Self::new()
    }
}
