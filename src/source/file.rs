//! The text of one file.

use std::any::Any;
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::{memchr_iter, memrchr2};

use super::lexer::{Lexer, Syntax};
use rustc_hash::FxHashMap;

use super::outline::Outline;
use super::{FileSystem, LineNote, mapping};

/// The longest file that is read, in bytes.
pub(crate) const MAX_FILE_SIZE: usize = 256 << 20;

/// Lines are counted from the last multiple of this many bytes.
const BLOCK: usize = 1024;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Names a file in [`Sources`](super::Sources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub(super) u32);

impl FileId {
    /// The main file of the current translation unit.
    pub const MAIN: Self = Self(0);
}

/// Why a file cannot be read as source text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// An I/O operation failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text has two or four bytes to a character.
    #[error("the file is encoded as UTF-16 or UTF-32; save it as UTF-8")]
    Utf16,
    /// The file is past the limit on size.
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge,
}

/// Where a file's text came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Disk,
    BuiltIn,
    /// Directives that stand for predefined macros and the command line.
    Flags,
}

#[derive(Debug, Default)]
pub(crate) struct File {
    pub path: PathBuf,
    pub origin: Origin,
    pub bytes: Cow<'static, [u8]>,
    /// The position of the first byte.
    pub base: u32,
    /// Whether it was last included as a system header.
    pub is_system: bool,
    /// Sorted by offset.
    pub notes: Vec<LineNote>,
    /// What the lexer reads, if that is not `bytes`.
    mapped: Option<Vec<u8>>,
    /// The line at each multiple of `BLOCK` bytes.
    lines: OnceCell<Vec<(u32, u32)>>,
    real_path: OnceCell<Arc<Path>>,
    pub(super) outline: OnceCell<Outline>,
    /// What a client has derived from the text, by offset.
    derived: RefCell<FxHashMap<u32, Arc<dyn Any + Send + Sync>>>,
}

impl File {
    /// Takes new text, keeping the path and base.
    pub(super) fn set_text(&mut self, bytes: Cow<'static, [u8]>, syntax: Syntax) {
        self.mapped = mapping::map_source_bytes(&bytes, syntax);
        self.bytes = bytes;
        self.lines.take();
        self.real_path.take();
        self.outline.take();
        self.derived.take();
        self.notes.clear();
    }

    pub(super) fn real_path(&self, file_system: &dyn FileSystem) -> &Arc<Path> {
        self.real_path.get_or_init(|| file_system.real_path(&self.path).into())
    }

    /// The result of `derive` for the text at `offset`, which is kept as long as that text.
    pub fn memoize<T: Any + Send + Sync>(&self, offset: u32, derive: impl FnOnce() -> T) -> Arc<T> {
        let known = self.derived.borrow().get(&offset).cloned();
        known.and_then(|known| known.downcast().ok()).unwrap_or_else(|| {
            let derived = Arc::new(derive());
            self.derived.borrow_mut().insert(offset, derived.clone());
            derived
        })
    }

    /// The offset of the first character.
    pub fn start(&self) -> u32 {
        if self.bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() as u32 } else { 0 }
    }

    pub fn lexer(&self, offset: u32, syntax: Syntax) -> Lexer<'_> {
        let text = self.mapped.as_deref().unwrap_or(&self.bytes);
        Lexer::new(text, offset as usize, self.base, syntax)
    }

    /// The number of the line that contains `offset`, and the offset at which that line starts.
    pub(super) fn line(&self, offset: u32) -> (u32, u32) {
        let lines = self.lines.get_or_init(|| {
            let mut line = (1, self.start());
            let later = (0..self.bytes.len() / BLOCK).map(|block| {
                line = self.line_after(line, block * BLOCK, BLOCK);
                line
            });
            iter::once((1, self.start())).chain(later).collect()
        });
        let within = (offset as usize).min(self.bytes.len());
        let (block, length) = (within / BLOCK, within % BLOCK);
        let (number, start) = self.line_after(lines[block], block * BLOCK, length);
        (number, start.min(offset))
    }

    /// The line that is `length` bytes on from `from`, given the one at `from`.
    fn line_after(&self, (number, start): (u32, u32), from: usize, length: usize) -> (u32, u32) {
        let (text, rest) = self.bytes[from..].split_at(length);
        // A CR that an LF follows ends no line.
        let text = text.strip_suffix(b"\r").filter(|_| rest.starts_with(b"\n")).unwrap_or(text);
        let Some(last) = memrchr2(b'\n', b'\r', text) else { return (number, start) };
        let lone = memchr_iter(b'\r', text).filter(|&index| text.get(index + 1) != Some(&b'\n'));
        let ends = memchr_iter(b'\n', text).count() + lone.count();
        (number + ends as u32, (from + last + 1) as u32)
    }
}

/// Appends the bytes of the file at `path` to `bytes`.
pub(super) fn read(
    file_system: &dyn FileSystem,
    path: &Path,
    bytes: &mut Vec<u8>,
) -> Result<(), OpenError> {
    let file = file_system.open(path)?;
    let size = file.size()?;
    if size > MAX_FILE_SIZE as u64 {
        return Err(OpenError::TooLarge);
    }
    bytes.reserve(size as usize + 1);
    // A device or pipe does not know its size.
    file.take(MAX_FILE_SIZE as u64 + 1).read_to_end(bytes)?;
    if bytes.len() > MAX_FILE_SIZE { Err(OpenError::TooLarge) } else { Ok(()) }
}

impl dyn FileSystem + '_ {
    /// The contents of `path`, if it is a readable regular file within the limit on size.
    pub fn read_bytes(&self, path: &Path) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        (self.is_file(path) && read(self, path, &mut bytes).is_ok()).then_some(bytes)
    }
}

/// Rejects text that the lexer would misread.
pub(super) fn validate(bytes: &[u8]) -> Result<(), OpenError> {
    match bytes {
        _ if bytes.len() > MAX_FILE_SIZE => Err(OpenError::TooLarge),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 0, 0xfe, 0xff, ..] => Err(OpenError::Utf16),
        [1..=127, 0, _, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => Err(OpenError::Utf16),
        _ => Ok(()),
    }
}
