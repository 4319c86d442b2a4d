//! The text and the raw tokens of the files that a unit refers to.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::source::{FileId, FileSystem, Input, OpenError, Origin, RawItem, Sources, lex_raw};

/// Above this many bytes of headers the cache starts again.
const MEMORY_BUDGET: usize = 64 << 20;

/// Headers stay loaded for the next unit.
#[derive(Debug, Default)]
pub struct FileCache {
    pub(super) sources: Sources,
    headers: FxHashMap<PathBuf, FileId>,
    token_ranges: FxHashMap<FileId, Rc<[Range<u32>]>>,
}

impl FileCache {
    pub fn new(file_system: Arc<dyn FileSystem>) -> Self {
        let (headers, token_ranges) = Default::default();
        Self { sources: Sources::with_file_system(file_system), headers, token_ranges }
    }

    pub fn file_system(&self) -> &dyn FileSystem {
        self.sources.file_system()
    }

    pub fn clear(&mut self) {
        self.sources.clear();
        (self.headers, self.token_ranges) = Default::default();
    }

    pub fn start_unit(&mut self, input: Input) -> Result<(), OpenError> {
        if self.sources.memory_usage() > MEMORY_BUDGET {
            self.clear();
        }
        self.token_ranges.remove(&FileId::MAIN);
        self.sources.start_unit(input)
    }

    /// A header that is no longer readable is empty, so that its findings keep their file.
    pub(super) fn load_header(&mut self, path: &Path) -> FileId {
        let sources = &mut self.sources;
        *self.headers.entry(path.to_owned()).or_insert_with(|| {
            (sources.load_header(path.to_owned()))
                .or_else(|_| sources.add_file(path.to_owned(), Origin::Disk, Cow::Borrowed(b"")))
                .unwrap_or(FileId::MAIN)
        })
    }

    /// The byte ranges of the tokens of `file`, those in directives included.
    pub(super) fn list_tokens(&mut self, file: FileId) -> Rc<[Range<u32>]> {
        let lex = || {
            let mut tokens = Vec::new();
            for item in lex_raw(self.sources.bytes(file)) {
                match item {
                    RawItem::Token(token) => tokens.push(token),
                    RawItem::Directive(_, operands) => tokens.extend(operands),
                }
            }
            tokens
                .iter()
                .map(|token| token.offset..token.offset + token.text.len() as u32)
                .collect()
        };
        self.token_ranges.entry(file).or_insert_with(lex).clone()
    }
}
