//! Positions and ranges in files, as plain data that outlives the sources.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// A line and a column, both from 1. As in Clang, the column counts bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, after `#line`.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// A range of source text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file that contains it.
    pub file: Arc<Path>,
    /// Where Clang points.
    pub caret: Position,
    /// The first byte.
    pub start: Position,
    /// Just past the last byte.
    pub end: Position,
    /// The caret's line, for display.
    pub snippet: Snippet,
    pub(super) offsets: (u32, u32),
}

impl Span {
    /// The bytes of the span in the file that was read. A `#line` directive does not affect them.
    pub fn byte_range(&self) -> Range<usize> {
        self.offsets.0 as usize..self.offsets.1 as usize
    }
}

/// One line of source, or the part of a very long line around the caret.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Snippet {
    /// The text, without its line end. It may contain control characters.
    pub text: Arc<str>,
    /// How many bytes of the line were cut off before the text.
    pub skipped: u32,
    pub(super) caret: u32,
    pub(super) marked: (u32, u32),
}

impl Snippet {
    /// The caret's offset in the text.
    pub fn caret(&self) -> usize {
        self.caret as usize
    }

    /// The part of the text that lies in the span. It starts and ends between characters.
    pub fn highlight(&self) -> Range<usize> {
        self.marked.0 as usize..self.marked.1 as usize
    }
}

/// A position in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FilePosition {
    /// The file.
    pub file: Arc<Path>,
    /// The position, ignoring `#line`.
    pub position: Position,
}
