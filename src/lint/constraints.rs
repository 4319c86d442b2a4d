//! What each use of a token permits.
//!
//! One token of a macro or a header is used in many expressions, files and targets. Each use either
//! accepts the token's edit, together with the other edits that it needs, or blocks it.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::iter;
use std::path::Path;
use std::sync::Arc;

use super::unparsed::UseKind;
use super::{FixReason, FixReasonKind, Position, Rule};
use crate::ir::MathFunction;

/// The start of an edit, in a file that is identified by its real path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EditSite {
    // First, because paths are slow to compare.
    pub offset: u32,
    pub file: Arc<Path>,
}

/// A normalized path. It is ordered by its bytes, which is much faster than by its components.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RealPath(pub Arc<Path>);

impl Borrow<OsStr> for RealPath {
    fn borrow(&self) -> &OsStr {
        self.0.as_os_str()
    }
}

impl Ord for RealPath {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.as_os_str().cmp(other.0.as_os_str())
    }
}

impl PartialOrd for RealPath {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One edit of a [`FixCandidate`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Replacement {
    pub site: EditSite,
    pub position: Position,
    pub before: String,
    pub after: String,
    /// The macro whose body contains the text.
    pub enclosing_macro: Option<EnclosingMacro>,
    pub fallback: Fallback,
}

impl Replacement {
    /// This replacement and the casts that can stand in for it, in order of preference.
    pub fn alternatives(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |replacement| match &replacement.fallback {
            Fallback::Cast(cast) => Some(cast),
            Fallback::None | Fallback::Omit => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EnclosingMacro {
    /// The name in the `#define`.
    pub definition: EditSite,
    pub name: Arc<str>,
    pub has_arguments: bool,
}

/// What a candidate does if one of its replacements is blocked.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fallback {
    /// It is blocked too.
    #[default]
    None,
    /// It casts the use of a constant macro that contains the token.
    Cast(Arc<Replacement>),
    /// It makes its other edits.
    Omit,
}

/// A name whose meaning an edit depends on. Files outside the translation unit can change it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Dependency {
    pub name: Arc<str>,
    pub source: DependencySource,
}

/// How other files can change the meaning of a [`Dependency`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum DependencySource {
    /// They can define or declare the name.
    Name,
    /// They can replace this header, through which the edited file gets the declaration.
    Header(Arc<Path>),
    /// They can define this macro with a computation in `double`.
    ConditionalMacro,
}

/// Edits that one use accepts, provided that all of them are made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FixCandidate {
    pub replacements: Arc<[Replacement]>,
    /// `None` if the edits are safe at this use.
    pub unsafe_reason: Option<FixReason>,
    /// `None` if this use has no finding but is compatible with the edits.
    pub fixed_rule: Option<Rule>,
    pub dependencies: Vec<Dependency>,
}

impl FixCandidate {
    /// Every replacement, with its alternatives.
    pub fn alternatives(&self) -> impl Iterator<Item = &Replacement> {
        self.replacements.iter().flat_map(Replacement::alternatives)
    }
}

/// For each key, the most severe reason given so far.
#[derive(Clone, Debug)]
pub(super) struct Restrictions<K>(BTreeMap<K, FixReason>);

impl<K: Ord> Restrictions<K> {
    pub fn add(&mut self, key: K, reason: FixReason) {
        let existing = self.0.entry(key).or_insert_with(|| reason.clone());
        if reason > *existing {
            *existing = reason;
        }
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&FixReason>
    where
        K: Borrow<Q>,
    {
        self.0.get(key)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &FixReason)> {
        self.0.iter()
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, reason)| self.add(key, reason));
    }
}

impl<K> Default for Restrictions<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

/// What every use of every token permits.
#[derive(Clone, Debug, Default)]
pub(super) struct FixConstraints {
    pub candidates: BTreeSet<FixCandidate>,
    /// By token, or by the name in a `#define` for the macro's whole body.
    pub sites: Restrictions<EditSite>,
    /// By the name of a macro and the kind of its unchecked use, for the body of each definition.
    pub macros: Restrictions<(Arc<str>, UseKind)>,
    /// The macros that read an object or call a function, and so are never constants.
    pub runtime_macros: BTreeSet<Arc<str>>,
    /// By the name of a `double` math function.
    pub functions: Restrictions<Arc<str>>,
    pub dependencies: Restrictions<Dependency>,
    /// Excluded files, and the system headers of any translation unit.
    pub read_only_files: BTreeSet<RealPath>,
    /// The real path of each file that a translation unit has read.
    pub checked_files: BTreeSet<RealPath>,
    /// By real path, the start and end of each group that some translation unit skipped.
    pub skipped_groups: BTreeMap<RealPath, BTreeSet<(u32, u32)>>,
    /// The file names of the headers that skipped groups include.
    pub skipped_includes: BTreeSet<Arc<str>>,
    /// A digest of each file that has a candidate, as it was read.
    pub digests: BTreeSet<(Arc<Path>, u64)>,
}

impl FixConstraints {
    pub fn merge(&mut self, other: Self) {
        self.candidates.extend(other.candidates);
        self.sites.merge(other.sites);
        self.macros.merge(other.macros);
        self.runtime_macros.extend(other.runtime_macros);
        self.functions.merge(other.functions);
        self.dependencies.merge(other.dependencies);
        self.read_only_files.extend(other.read_only_files);
        self.checked_files.extend(other.checked_files);
        self.skipped_includes.extend(other.skipped_includes);
        self.digests.extend(other.digests);
        for (file, groups) in other.skipped_groups {
            self.skipped_groups.entry(file).or_default().extend(groups);
        }
    }

    /// Blocks the calls of every precision, if the program's own `name` is that of a math function.
    pub fn block_function(&mut self, name: &str) {
        // Most names are those of macros in upper case, which need no lookup.
        if name.trim_start_matches('_').starts_with(|first: char| first.is_ascii_lowercase())
            && let Some(function) = MathFunction::from_name(name)
        {
            let reason = FixReason::named(FixReasonKind::UserFunction, name);
            self.functions.add(function.family.into(), reason);
        }
    }

    /// The number of tokens with a constraint, counted once for each use that differs.
    pub fn entry_count(&self) -> usize {
        self.candidates.len() + self.sites.iter().len()
    }

    /// The digest of `file`, unless the file changed between two reads.
    pub fn digest(&self, file: &Arc<Path>) -> Option<u64> {
        let mut digests = self.digests.range((file.clone(), 0)..=(file.clone(), u64::MAX));
        digests.next().filter(|_| digests.next().is_none()).map(|&(_, digest)| digest)
    }

    /// Every replacement of every candidate, with its alternatives.
    pub fn replacements(&self) -> impl Iterator<Item = &Replacement> {
        self.candidates.iter().flat_map(FixCandidate::alternatives)
    }
}
