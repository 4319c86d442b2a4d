//! Chooses the headers to precompile.
//!
//! A file starts by including some headers, which start by including others. Listed in the order in
//! which they end, any prefix of them can be read in advance without changing the file's meaning,
//! provided that each has an include guard.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::arguments::Invocation;
use crate::source::{DiskFileSystem, FileSystem, RawItem, RawToken, lex_raw};

/// Building a precompiled header costs about as much as reading it twice.
const MIN_FILE_COUNT: usize = 4;
const MAX_INCLUDE_DEPTH: usize = 64;
const C_HEADERS: &str =
    "assert ctype errno float inttypes limits math stdarg stddef stdint stdio stdlib string time";

/// The headers that several files start with. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prefix {
    /// The operands of `#include` directives.
    pub(super) operands: Vec<String>,
}

/// A prefix for each of `paths`, which are all read under `invocation`. Read the files that have
/// equal prefixes one after another.
pub fn choose_prefixes(invocation: &Invocation, paths: &[&Path]) -> Vec<Prefix> {
    if paths.len() < MIN_FILE_COUNT {
        return vec![Prefix::default(); paths.len()];
    }
    let mut scanner = Scanner::new(invocation, &DiskFileSystem);
    let mut sequences = Vec::from_iter(paths.iter().map(|path| {
        let mut sequence = Vec::new();
        scanner.add_includes(path, &mut Vec::new(), &mut sequence);
        sequence
    }));
    sort_standard_headers(&mut sequences);
    let mut file_counts = FxHashMap::<&[String], usize>::default();
    for sequence in &sequences {
        (1..=sequence.len()).for_each(|end| *file_counts.entry(&sequence[..end]).or_default() += 1);
    }
    let choose = |sequence: &Vec<String>| {
        // A longer prefix is worth another build only if most of the files still share it.
        let min_count = MIN_FILE_COUNT.max(file_counts.get(sequence.get(..1)?)? / 3);
        let mut prefixes = (1..=sequence.len()).rev().map(|end| &sequence[..end]);
        Some(Prefix {
            operands: prefixes.find(|prefix| file_counts[prefix] >= min_count)?.to_vec(),
        })
    };
    sequences.iter().map(|sequence| choose(sequence).unwrap_or_default()).collect()
}

/// Standard headers may be included in any order. With the most common ones first, more of the
/// files that start with some share a prefix.
fn sort_standard_headers(sequences: &mut [Vec<String>]) {
    let count_standard = |sequence: &[String]| {
        sequence.iter().take_while(|operand| is_standard_header(operand)).count()
    };
    let mut file_counts = FxHashMap::<String, usize>::default();
    for operand in sequences.iter().flat_map(|sequence| &sequence[..count_standard(sequence)]) {
        *file_counts.entry(operand.clone()).or_default() += 1;
    }
    for sequence in sequences {
        let end = count_standard(sequence);
        // The C++ library's headers take much longer to read than those of C.
        sequence[..end].sort_by_cached_key(|operand| {
            (Reverse(file_counts[operand]), operand.ends_with(".h>"), operand.clone())
        });
    }
}

fn is_standard_header(operand: &str) -> bool {
    let name = operand.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(".");
    match name.strip_suffix(".h") {
        Some(stem) => C_HEADERS.split(' ').any(|listed| listed == stem),
        None => name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
    }
}

/// The prefix for reading `path` after each edit. It ends before the first header that is a buffer
/// of `file_system`, since that may be edited too.
pub fn choose_buffer_prefix(
    invocation: &Invocation,
    path: &Path,
    file_system: &dyn FileSystem,
) -> Prefix {
    let mut prefix = Prefix::default();
    Scanner::new(invocation, file_system).add_includes(path, &mut Vec::new(), &mut prefix.operands);
    prefix
}

/// The start of a file.
#[derive(Default)]
struct Opening {
    is_guarded: bool,
    /// The operands of the `#include` directives that come before anything else.
    includes: Vec<String>,
}

struct Scanner<'a> {
    invocation: &'a Invocation,
    file_system: &'a dyn FileSystem,
    buffer_paths: Vec<PathBuf>,
    openings: FxHashMap<PathBuf, Rc<Opening>>,
}

impl<'a> Scanner<'a> {
    fn new(invocation: &'a Invocation, file_system: &'a dyn FileSystem) -> Self {
        let buffer_paths = file_system.list_buffers().into_iter().map(|(path, _)| path).collect();
        Self { invocation, file_system, buffer_paths, openings: FxHashMap::default() }
    }

    /// Appends the headers that `path` starts with. `None` if the sequence cannot continue.
    fn add_includes(
        &mut self,
        path: &Path,
        includers: &mut Vec<PathBuf>,
        sequence: &mut Vec<String>,
    ) -> Option<()> {
        for operand in &self.read_opening(path).includes {
            let Some(header) = self.find_user_header(path, operand) else {
                if !sequence.contains(operand) {
                    sequence.push(operand.clone());
                }
                continue;
            };
            let operand = format!("\"{}\"", header.to_str()?);
            if sequence.contains(&operand) {
                continue;
            }
            let is_cyclic = includers.contains(&header) || includers.len() == MAX_INCLUDE_DEPTH;
            (!is_cyclic && self.read_opening(&header).is_guarded).then_some(())?;
            includers.push(header.clone());
            self.add_includes(&header, includers, sequence)?;
            includers.pop();
            (!self.buffer_paths.contains(&header)).then_some(())?;
            sequence.push(operand);
        }
        Some(())
    }

    fn find_user_header(&self, includer: &Path, operand: &str) -> Option<PathBuf> {
        let Invocation { quote_directories, include_directories, .. } = self.invocation;
        let name = operand.get(1..operand.len() - 1)?;
        (includer.parent().into_iter().chain(quote_directories.iter().map(PathBuf::as_path)))
            .filter(|_| operand.starts_with('"'))
            .chain(include_directories.iter().map(PathBuf::as_path))
            .map(|directory| directory.join(name))
            .find(|path| self.file_system.is_file(path))
            .map(|path| self.file_system.real_path(&path))
    }

    fn read_opening(&mut self, path: &Path) -> Rc<Opening> {
        let read =
            || Rc::new(parse_opening(&self.file_system.read_bytes(path).unwrap_or_default()));
        self.openings.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

fn parse_opening(bytes: &[u8]) -> Opening {
    let mut opening = Opening::default();
    let mut tested_name = None;
    for item in lex_raw(bytes) {
        let RawItem::Directive(range, tokens) = item else { break };
        let texts = Vec::from_iter(tokens.iter().map(|token: &RawToken| token.text));
        let may_open_guard = opening.includes.is_empty();
        match (&texts[..], tested_name.take()) {
            ([b"pragma", b"once"], None) => opening.is_guarded = true,
            ([b"ifndef", name], None) if may_open_guard && !opening.is_guarded => {
                tested_name = Some(*name);
            }
            ([b"define", name, ..], Some(tested)) if *name == tested => opening.is_guarded = true,
            ([b"include", [b'"', .., b'"']] | [b"include", b"<", .., b">"], None) => {
                let operand = &bytes[tokens[1].offset as usize..range.end as usize];
                opening.includes.push(String::from_utf8_lossy(operand).into_owned());
            }
            _ => break,
        }
    }
    opening
}
