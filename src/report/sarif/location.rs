//! URIs and regions.

use std::fs;
use std::path::{self, Path, PathBuf};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::lint::{Edit, FileEdits, Span};
use crate::project::paths::{absolute_path, real_path};

/// Converts paths and byte columns, and caches what that reads from disk.
pub struct Locator {
    /// GitHub resolves a relative URI from the root of the repository.
    root: PathBuf,
    artifacts: FxHashMap<PathBuf, Artifact>,
    column_maps: FxHashMap<PathBuf, ColumnMap>,
}

pub struct Artifact {
    pub uri: String,
    /// False for a built-in header, and for a name that only a `#line` directive gives.
    pub exists: bool,
}

impl Locator {
    /// The root is the work tree that contains the working directory, or else `sample_file`.
    /// Outside a repository it is the working directory.
    pub fn new(sample_file: Option<&Path>) -> Self {
        let (current_dir, sample_file) = (real_path(".".as_ref()), sample_file.map(real_path));
        let root = (current_dir.ancestors())
            .chain(sample_file.iter().flat_map(|file| file.ancestors()))
            .find(|directory| directory.is_absolute() && directory.join(".git").exists())
            .unwrap_or(&current_dir);
        let (artifacts, column_maps) = Default::default();
        Self { root: root.to_owned(), artifacts, column_maps }
    }

    pub fn find_artifact(&mut self, file: &Path) -> &Artifact {
        self.artifacts.entry(file.to_owned()).or_insert_with(|| {
            // GitHub does not follow symbolic links.
            let path = real_path(&absolute_path(file));
            let uri = make_uri(path.strip_prefix(&self.root).unwrap_or(&path));
            Artifact { uri, exists: path.exists() }
        })
    }

    pub fn make_physical_location(&mut self, Span { file, caret, snippet, .. }: &Span) -> Value {
        // What was cut from the front of a very long line is taken to be ASCII.
        let column = |offset: usize| {
            let before =
                snippet.text.get(..offset).map_or(offset, |prefix| prefix.encode_utf16().count());
            1 + snippet.skipped as usize + before
        };
        let columns = [snippet.caret(), snippet.highlight().end.max(snippet.caret())].map(column);
        json!({
            "artifactLocation": { "uri": self.find_artifact(file).uri },
            "region": make_region(caret.line.max(1), columns),
        })
    }

    pub fn make_artifact_change(
        &mut self,
        FileEdits { real_path, edits, .. }: &FileEdits,
    ) -> Value {
        let map = (self.column_maps.entry(real_path.clone()))
            .or_insert_with(|| ColumnMap::new(&fs::read(real_path).unwrap_or_default()));
        let make_replacement = |Edit { range, position, after, .. }: &Edit| {
            let line_start = (range.start + 1).saturating_sub(position.column as usize);
            let column =
                |offset| 1 + map.count_code_units(offset) - map.count_code_units(line_start);
            json!({
                "deletedRegion": make_region(position.line, [range.start, range.end].map(column)),
                "insertedContent": { "text": after },
            })
        };
        let replacements: Vec<_> = edits.iter().map(make_replacement).collect();
        json!({
            "artifactLocation": { "uri": self.find_artifact(real_path).uri },
            "replacements": replacements,
        })
    }
}

/// For each multibyte character of a file, the offset of its end in bytes and in UTF-16 code units.
struct ColumnMap(Vec<(usize, usize)>);

impl ColumnMap {
    fn new(text: &[u8]) -> Self {
        let (mut ends, mut bytes, mut units) = (Vec::new(), 0, 0);
        for chunk in text.utf8_chunks() {
            for character in chunk.valid().chars() {
                (bytes, units) = (bytes + character.len_utf8(), units + character.len_utf16());
                ends.extend((!character.is_ascii()).then_some((bytes, units)));
            }
            (bytes, units) = (bytes + chunk.invalid().len(), units + chunk.invalid().len());
        }
        Self(ends)
    }

    /// The length of the first `offset` bytes in code units.
    fn count_code_units(&self, offset: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|&(bytes, _)| bytes <= offset)];
        before.last().map_or(offset, |&(bytes, units)| units + offset - bytes)
    }
}

fn make_region(line: u32, [start, end]: [usize; 2]) -> Value {
    json!({ "startLine": line, "startColumn": start, "endLine": line, "endColumn": end })
}

fn make_uri(file: &Path) -> String {
    let mut uri = String::from(match (file.is_absolute(), file.starts_with("/")) {
        (true, true) => "file://",
        (true, false) => "file:///",
        (false, _) => "",
    });
    for &byte in file.as_os_str().as_encoded_bytes() {
        match char::from(byte) {
            c if path::is_separator(c) => uri.push('/'),
            c if c.is_ascii_alphanumeric() || "-._~".contains(c) => uri.push(c),
            _ => uri.push_str(&format!("%{byte:02X}")),
        }
    }
    uri
}
