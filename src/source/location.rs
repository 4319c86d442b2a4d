//! From a token back to the text: spelling, macro expansions and `#line`.

use std::iter;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{FileId, Origin, Sources, Symbol};

/// Where a token was spelled, and the macro expansion whose body it came from, if any.
///
/// The tokens of a macro's argument keep their own locations. A location has meaning until the
/// next translation unit starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Location {
    /// All files lie end to end in one range of positions. Zero marks a token spelled in no file.
    pub(crate) position: u32,
    /// One more than the expansion's index, or zero.
    pub(crate) expansion: u32,
}

impl Location {
    pub(crate) fn at(position: u32) -> Self {
        Self { position, expansion: 0 }
    }
}

/// A byte in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileOffset {
    /// The file.
    pub file: FileId,
    /// An index into [`Sources::bytes`].
    pub offset: u32,
}

/// One expansion of a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MacroExpansion {
    /// The macro's name.
    pub name: Symbol,
    /// The name in the `#define`.
    pub definition_location: Location,
    /// The name where it was used.
    pub call_site: Location,
    /// Whether the macro is function-like.
    pub has_arguments: bool,
}

/// A [`MacroExpansion`] as it is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expansion {
    pub name: Symbol,
    pub definition_location: u32,
    pub call_site: Location,
    /// The positions of the outermost use's name and last token, so that no chain is walked.
    start: u32,
    end: u32,
    has_arguments: bool,
}

impl Expansion {
    fn as_macro_expansion(&self) -> MacroExpansion {
        MacroExpansion {
            name: self.name,
            definition_location: Location::at(self.definition_location),
            call_site: self.call_site,
            has_arguments: self.has_arguments,
        }
    }
}

/// The effect of a `#line`, a line marker or `#pragma GCC system_header`, from `offset` on.
#[derive(Clone, Debug)]
pub(crate) struct LineNote {
    pub offset: u32,
    /// What to add to the true line number.
    pub shift: i64,
    pub path: Option<Arc<Path>>,
    pub is_system: bool,
}

impl Sources {
    /// Where Clang reports `location`: text from a macro's body is placed at the outermost use,
    /// while a macro's argument keeps its own location.
    pub fn expansion_location(&self, location: Location) -> FileOffset {
        self.decompose_position(self.outermost_start(location))
    }

    /// Just past the token, or past the outermost use of the macro whose body contains it.
    pub fn expansion_end(&self, location: Location) -> FileOffset {
        let file_offset = self.decompose_position(self.outermost_end(location));
        FileOffset { offset: file_offset.offset + self.token_length(file_offset), ..file_offset }
    }

    /// Where the token is spelled, and its length in bytes. There is no such location for a token
    /// that was pasted, stringified, predefined or given on the command line.
    pub fn spelling(&self, location: Location) -> Option<(FileOffset, u32)> {
        self.spelling_offset(location)
            .map(|file_offset| (file_offset, self.token_length(file_offset)))
    }

    pub(super) fn spelling_offset(&self, location: Location) -> Option<FileOffset> {
        let file_offset = self.decompose_position(location.position);
        (location.position != 0 && self.file(file_offset.file).origin != Origin::Flags)
            .then_some(file_offset)
    }

    /// The macros whose bodies the token came through, innermost first.
    pub fn expansion_stack(&self, location: Location) -> impl Iterator<Item = MacroExpansion> {
        iter::successors(self.expansion(location), |inner| self.expansion(inner.call_site))
            .map(Expansion::as_macro_expansion)
    }

    /// Whether the token came from a macro's body.
    #[inline]
    pub fn is_from_macro(&self, location: Location) -> bool {
        location.expansion != 0
    }

    /// Whether [`expansion_location`](Self::expansion_location) is in a system header.
    pub fn is_in_system_header(&self, location: Location) -> bool {
        self.is_system_at(self.expansion_location(location))
    }

    /// Whether the token is spelled in a system header or a predefined macro. A pasted or
    /// stringified token counts as spelled in the macro that made it.
    pub fn is_spelled_in_system_header(&self, location: Location) -> bool {
        let position = match self.expansion(location) {
            Some(expansion) if location.position == 0 => expansion.definition_location,
            _ => location.position,
        };
        self.is_system_at(self.decompose_position(position))
    }

    /// Every expansion of a macro so far.
    pub fn expansions(&self) -> impl Iterator<Item = MacroExpansion> {
        self.expansions.iter().map(Expansion::as_macro_expansion)
    }

    /// The expansions from index `first` on. Each has the offsets of the first and the last token of
    /// its outermost macro call.
    pub(crate) fn macro_calls(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (Range<FileOffset>, MacroExpansion)> {
        let expansions = self.expansions[first..].iter();
        expansions.map(|call| {
            (
                self.decompose_position(call.start)..self.decompose_position(call.end),
                call.as_macro_expansion(),
            )
        })
    }

    /// The path of `file` without symbolic links, if it is on disk.
    pub(crate) fn real_path(&self, file: FileId) -> Option<&Arc<Path>> {
        let file = self.file(file);
        (file.origin == Origin::Disk).then(|| file.real_path(self.file_system()))
    }

    /// The file name and line that `#line` directives give to `file_offset`.
    pub fn presumed_location(&self, file_offset: FileOffset) -> (&Path, u32) {
        let (line, _) = self.line_column(file_offset);
        let note = self.line_note(file_offset);
        let path =
            note.and_then(|note| note.path.as_deref()).unwrap_or(self.path(file_offset.file));
        (path, (i64::from(line) + note.map_or(0, |note| note.shift)) as u32)
    }

    pub(crate) fn is_system_at(&self, file_offset: FileOffset) -> bool {
        self.line_note(file_offset).map_or(self.is_system(file_offset.file), |note| note.is_system)
    }

    pub(crate) fn line_note(&self, file_offset: FileOffset) -> Option<&LineNote> {
        let notes = &self.file(file_offset.file).notes;
        notes[..notes.partition_point(|note| note.offset <= file_offset.offset)].last()
    }

    /// Records an expansion, and returns the value that marks its tokens' locations.
    /// `last` is the closing parenthesis, or the name again.
    #[inline]
    pub(crate) fn add_expansion(
        &mut self,
        name: Symbol,
        definition_location: u32,
        call_site: Location,
        last: Location,
    ) -> u32 {
        let (start, end) = (self.outermost_start(call_site), self.outermost_end(last));
        self.expansions.push(Expansion {
            name,
            definition_location,
            call_site,
            start,
            end,
            has_arguments: last != call_site,
        });
        self.expansions.len() as u32
    }

    fn expansion(&self, location: Location) -> Option<&Expansion> {
        self.expansions.get((location.expansion as usize).checked_sub(1)?)
    }

    fn outermost_start(&self, location: Location) -> u32 {
        self.expansion(location).map_or(location.position, |expansion| expansion.start)
    }

    fn outermost_end(&self, location: Location) -> u32 {
        self.expansion(location).map_or(location.position, |expansion| expansion.end)
    }

    fn token_length(&self, file_offset: FileOffset) -> u32 {
        self.file(file_offset.file).lexer(file_offset.offset, self.syntax).token_length()
    }
}
