//! Unified diffs, byte for byte as `patch -p1` and `git apply` expect them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use super::escape::needs_escape;
use crate::project::Rewrite;
use crate::project::paths::{common_ancestor, real_path, relative_path};

const CONTEXT_LINES: usize = 3;

pub struct Patch {
    pub text: Vec<u8>,
    /// Where to apply it, if not in the working directory. `patch` rejects a name with `..`.
    pub directory: Option<PathBuf>,
}

impl Patch {
    pub fn new(rewrites: &[Rewrite]) -> Self {
        let current_dir = real_path(".".as_ref());
        let root = rewrites
            .iter()
            .fold(&*current_dir, |root, rewrite| common_ancestor(root, &rewrite.edits.real_path));
        let mut text = Vec::new();
        for Rewrite { edits, old, new } in rewrites {
            let name = relative_path(root, &edits.real_path);
            write_header(&mut text, "--- ", &Path::new("a").join(&name));
            write_header(&mut text, "+++ ", &Path::new("b").join(&name));
            write_hunks(&mut text, &split_lines(old), &split_lines(new));
        }
        Self { text, directory: (root != current_dir).then(|| root.to_owned()) }
    }
}

/// `patch` ends a line only at LF, unlike `similar`'s own line splitting.
fn split_lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn write_hunks(diff: &mut Vec<u8>, old: &[&[u8]], new: &[&[u8]]) {
    let format_range = |lines: Range<usize>| {
        format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
    };
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, old, new), CONTEXT_LINES) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let old_range = format_range(first.old_range().start..last.old_range().end);
        let new_range = format_range(first.new_range().start..last.new_range().end);
        diff.extend(format!("@@ -{old_range} +{new_range} @@\n").bytes());
        for (tag, old_lines, new_lines) in hunk.iter().map(|operation| operation.as_tag_tuple()) {
            if tag == DiffTag::Equal {
                old[old_lines].iter().for_each(|line| write_line(diff, b' ', line));
            } else {
                old[old_lines].iter().for_each(|line| write_line(diff, b'-', line));
                new[new_lines].iter().for_each(|line| write_line(diff, b'+', line));
            }
        }
    }
}

fn write_header(diff: &mut Vec<u8>, prefix: &str, file: &Path) {
    let name = file.as_os_str().as_encoded_bytes();
    diff.extend(prefix.bytes());
    if file.to_string_lossy().contains(|c| needs_escape(c) || c == '"') {
        let escaped = name.iter().map(|&byte| match byte {
            b'/' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        });
        return diff.extend(format!("\"{}\"\n", String::from_iter(escaped)).bytes());
    }
    diff.extend(name);
    // The tab tells `patch` where a name with spaces ends.
    diff.extend(if name.contains(&b' ') { "\t\n" } else { "\n" }.bytes());
}

fn write_line(diff: &mut Vec<u8>, sign: u8, text: &[u8]) {
    diff.push(sign);
    diff.extend(text);
    if !text.ends_with(b"\n") {
        diff.extend(b"\n\\ No newline at end of file\n");
    }
}
