//! The extensions of an instruction set, by the names that flags give them.

use core::fmt;

use crate::dialect::Feature;
use crate::dialect::feature::Features;

/// The extensions and processors of one architecture.
pub(super) struct FeatureTable {
    /// Each extension and the list of those that it needs, sorted by name.
    pub extensions: &'static [(&'static str, &'static str)],
    /// Each processor and the list of its extensions.
    pub processors: &'static [(&'static str, &'static str)],
    /// The processors that only GCC has: a list of names, the closest of Clang's processors, and a
    /// list of further extensions.
    pub gcc_processors: &'static [(&'static str, &'static str, &'static str)],
    /// The features that an extension provides.
    pub features: &'static [(&'static str, &'static [Feature])],
}

impl FeatureTable {
    pub const EMPTY: Self =
        Self { extensions: &[], processors: &[], gcc_processors: &[], features: &[] };

    /// The extensions in `list`, with all that they need.
    pub fn with(&'static self, list: &str) -> Extensions {
        let mut extensions = Extensions { table: self, processor: "", rows: [0; 4] };
        extensions.add(list);
        extensions
    }

    pub fn find_processor(&'static self, name: &str) -> Option<Extensions> {
        if let Some(&(processor, list)) =
            self.processors.iter().find(|row| row.0.eq_ignore_ascii_case(name))
        {
            return Some(Extensions { processor, ..self.with(list) });
        }
        let &(_, closest, list) =
            self.gcc_processors.iter().find(|row| contains_name(row.0, name))?;
        let mut extensions = self.find_processor(closest)?;
        extensions.add(list);
        Some(extensions)
    }

    /// As [`find_processor`](Self::find_processor), for a name that is not user input.
    pub fn get_processor(&'static self, name: &str) -> Extensions {
        self.find_processor(name).expect("the processor is in the feature table")
    }

    fn find_row(&self, name: &str) -> Option<usize> {
        self.extensions.binary_search_by_key(&name, |extension| extension.0).ok()
    }
}

/// Whether `name` is in the space-separated `list`, in any case.
pub(super) fn contains_name(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|item| item.eq_ignore_ascii_case(name))
}

/// A set of one architecture's extensions.
#[derive(Clone, Copy)]
pub(crate) struct Extensions {
    table: &'static FeatureTable,
    /// The recorded processor that the set started from; empty if there is none.
    pub processor: &'static str,
    rows: [u64; 4],
}

impl Extensions {
    pub fn has(&self, name: &str) -> bool {
        self.table.find_row(name).is_some_and(|row| self.has_row(row))
    }

    fn has_row(&self, row: usize) -> bool {
        self.rows[row / 64] >> (row % 64) & 1 != 0
    }

    /// In alphabetical order.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.iter().map(|extension| extension.0)
    }

    pub(super) fn features(self) -> Features {
        let present = self.table.features.iter().filter(|row| self.has(row.0));
        present.fold(Features::NONE, |features, row| features.and(row.1))
    }

    fn iter(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut remaining = self.rows;
        core::iter::from_fn(move || {
            let (index, word) = remaining.iter_mut().enumerate().find(|word| *word.1 != 0)?;
            let row = 64 * index + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(self.table.extensions[row])
        })
    }

    /// Enables the extensions in `list`, and what they need.
    pub(super) fn add(&mut self, list: &str) {
        for name in list.split_ascii_whitespace() {
            let row = self.table.find_row(name).expect("the extension is in the feature table");
            if !self.has_row(row) {
                self.rows[row / 64] |= 1 << (row % 64);
                self.add(self.table.extensions[row].1);
            }
        }
    }

    /// Disables the extensions in `list`, and all that need them.
    pub(super) fn remove(&mut self, list: &str) {
        for name in list.split_ascii_whitespace() {
            self.set(name, false);
            for (dependent, _) in self.iter().filter(|extension| contains_name(extension.1, name)) {
                self.remove(dependent);
            }
        }
    }

    /// Applies a flag, and ignores an unknown `name`.
    pub(super) fn switch(&mut self, name: &str, is_on: bool) {
        match self.table.find_row(name) {
            Some(_) if is_on => self.add(name),
            Some(_) => self.remove(name),
            None => {}
        }
    }

    /// Enables the extension `name` if every extension that it needs is enabled.
    pub(super) fn add_if_complete(&mut self, name: &str) {
        let row = self.table.find_row(name).expect("the extension is in the feature table");
        if self.table.extensions[row].1.split(' ').all(|part| self.has(part)) {
            self.add(name);
        }
    }

    /// Changes one extension and no other.
    pub(super) fn set(&mut self, name: &str, is_on: bool) {
        let row = self.table.find_row(name).expect("the extension is in the feature table");
        let word = &mut self.rows[row / 64];
        *word = *word & !(1 << (row % 64)) | u64::from(is_on) << (row % 64);
    }
}

impl Default for Extensions {
    fn default() -> Self {
        FeatureTable::EMPTY.with("")
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
