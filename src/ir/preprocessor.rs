//! What the preprocessor did in a translation unit that no expression shows.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::pragmas::PragmaTable;
use crate::source::{FileId, Location, Symbol};

/// The facts that fixes need in order to reason about other configurations.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PreprocessorFacts {
    /// The byte ranges outside system headers that conditional directives skipped, each from the
    /// `#` of the directive that opens the group.
    pub skipped_ranges: Vec<(FileId, Range<u32>)>,
    /// Every `#include` that found its header, even if a guard then skipped it.
    pub inclusions: Vec<Inclusion>,
    /// The files that were included as system headers.
    pub system_headers: Vec<FileId>,
    /// The names that code outside system headers defines as macros, or binds to another symbol
    /// through an alias or an assembler label.
    pub user_defined_names: Vec<Symbol>,
    /// Where the numbers and identifiers are spelled that `##`, or `#` in a user's macro, consumed.
    pub macro_operator_operands: FxHashSet<Location>,
    /// Whether a header was missing or unreadable.
    pub has_missing_header: bool,
    pub(crate) pragmas: PragmaTable,
}

/// One `#include` directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inclusion {
    /// The operand of the directive.
    pub location: Location,
    /// The file that it names.
    pub header: FileId,
    /// Whether a macro gives the header's name.
    pub is_computed: bool,
}
