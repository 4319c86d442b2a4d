//! A table of overloads, as `spec/builtins.md` describes it.
//!
//! A table's lines are indexed when it is first used, and a function's overloads are expanded when
//! that function is first called.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use once_cell::race::OnceBox;

use super::notation::{Choices, Syntax, Variables};
use crate::target::Version;

/// What one language's table is made of.
pub(super) trait Notation: 'static {
    /// The type of a parameter or a result.
    type Type: fmt::Display + Send + Sync;
    /// The availability constraints that follow `@` on a line.
    type Constraints: Clone + Send + Sync;

    fn parse_type(text: &str) -> Option<Self::Type>;
    fn parse_constraints(text: &'static str) -> Option<Self::Constraints>;
}

pub(super) struct Table<N: Notation> {
    text: &'static str,
    index: OnceBox<Index<N>>,
}

struct Index<N: Notation> {
    variables: Variables,
    functions: BTreeMap<String, Entry<N>>,
}

struct Entry<N: Notation> {
    /// The word that lists the function: `ACos/Acos=15` has two names and a number.
    word: &'static str,
    families: Vec<Family>,
    overloads: OnceBox<Vec<Overload<N>>>,
}

/// One line's part in one function.
struct Family {
    signature: &'static str,
    constraints: &'static str,
    /// The variables that the function's name binds.
    choices: Choices,
}

pub(super) struct Overload<N: Notation> {
    pub parameters: Vec<N::Type>,
    pub result: N::Type,
    pub constraints: N::Constraints,
}

/// A function of a table. It displays as its families of overloads.
#[derive(Clone, Copy)]
pub(super) struct Function<N: Notation> {
    pub name: &'static str,
    entry: &'static Entry<N>,
    variables: &'static Variables,
}

impl<N: Notation> Table<N> {
    pub(super) const fn new(text: &'static str) -> Self {
        Self { text, index: OnceBox::new() }
    }

    pub(super) fn get(&'static self, name: &str) -> Option<Function<N>> {
        let Index { variables, functions } = self.index();
        let (name, entry) = functions.get_key_value(name)?;
        Some(Function { name, entry, variables })
    }

    /// Every function, once for each of its names, in alphabetical order.
    pub(super) fn functions(&'static self) -> impl Iterator<Item = Function<N>> {
        let Index { variables, functions } = self.index();
        functions.iter().map(move |(name, entry)| Function { name, entry, variables })
    }

    fn index(&self) -> &Index<N> {
        self.index.get_or_init(|| {
            let mut index = Index { variables: Variables::default(), functions: BTreeMap::new() };
            for line in self.text.lines().filter(|line| !line.starts_with('#')) {
                if let Some((family, words)) = line.split_once(':') {
                    words.split_whitespace().for_each(|word| index.add(family, word));
                } else if let Some((letters, rows)) = line.split_once('=') {
                    index.variables.define(letters, rows);
                }
            }
            Box::new(index)
        })
    }
}

impl<N: Notation> Index<N> {
    fn add(&mut self, family: &'static str, word: &'static str) {
        let (signature, constraints) = family.split_once('@').unwrap_or((family, ""));
        let (signature, constraints) = (signature.trim(), constraints.trim());
        for template in names(word) {
            self.variables.expand(
                template,
                Syntax::Name,
                Choices::default(),
                &mut |name, choices| {
                    let new = || Entry { word, families: Vec::new(), overloads: OnceBox::new() };
                    let entry = self.functions.entry(name).or_insert_with(new);
                    entry.families.push(Family { signature, constraints, choices });
                },
            );
        }
    }
}

fn names(word: &str) -> impl Iterator<Item = &str> {
    word.split_once('=').map_or(word, |(names, _)| names).split('/')
}

impl<N: Notation> Function<N> {
    /// All the names of the function, as the table writes them.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + use<N> {
        names(self.entry.word)
    }

    /// The number that follows the names.
    pub(super) fn number(&self) -> Option<u32> {
        self.entry.word.split_once('=')?.1.parse().ok()
    }

    pub(super) fn overloads(&self) -> &'static [Overload<N>] {
        self.entry.overloads.get_or_init(|| {
            let mut overloads = Vec::new();
            for &Family { signature, constraints, choices } in &self.entry.families {
                let constraints = N::parse_constraints(constraints)
                    .expect("the tests parse every line's constraints");
                self.variables.expand(signature, Syntax::Signature, choices, &mut |text, _| {
                    let overload = Overload::parse(&text, constraints.clone());
                    overloads.push(overload.expect("the tests read every signature"));
                });
            }
            Box::new(overloads)
        })
    }
}

impl<N: Notation> Overload<N> {
    /// Reads `(a, b) -> c`.
    fn parse(text: &str, constraints: N::Constraints) -> Option<Self> {
        let (parameters, result) = text.strip_prefix('(')?.split_once(") -> ")?;
        let parameters = parameters.split_terminator(", ").map(N::parse_type);
        Some(Self {
            parameters: parameters.collect::<Option<_>>()?,
            result: N::parse_type(result)?,
            constraints,
        })
    }

    /// The parameters and the result.
    pub(super) fn types(&self) -> impl Iterator<Item = &N::Type> {
        self.parameters.iter().chain([&self.result])
    }
}

impl<N: Notation> fmt::Display for Function<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut signatures = String::new();
        for family in &self.entry.families {
            let signature = self.variables.expand_partially(family.signature, &family.choices);
            let separator = if signatures.is_empty() { "" } else { ", " };
            write!(f, "{separator}{}{signature}", self.name)?;
            signatures.push_str(&signature);
        }
        self.variables.write_definitions(&signatures, f)
    }
}

/// Reads `1.2`.
pub(super) fn parse_version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version::new(major.parse().ok()?, minor.parse().ok()?))
}
