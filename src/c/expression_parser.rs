//! Reads single expressions.

use std::fmt;
use std::path::Path;

use super::parse::Parser;
use super::preprocess::{Cache, Preprocessor, Setup};
use super::sema::{Sema, Strictness};
use crate::dialect::Dialect;
use crate::ir::{Problem, Tree, Visitor};
use crate::source::{Input, Location, Sources};

/// Parses and types queries: declarations, then one expression. It rejects what the compiler would.
///
/// ```
/// use floatty::{c::ExpressionParser, dialect::Dialect, types::Real};
///
/// let dialect = Dialect::builder("aarch64-linux-gnu".parse()?).build()?;
/// let mut queries = ExpressionParser::new(&dialect);
/// let tree = queries.read("__fp16 a; a * a")?;
/// assert_eq!(tree.arithmetic(tree.root()), Some(Real::Float.into()));
/// assert!(queries.read("float f; f % 2").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ExpressionParser<'d> {
    sources: Sources,
    cache: Cache,
    /// What each query is first read with.
    setup: Setup,
    /// With the compiler's predefined names. Few queries need them, and they take time to read.
    full: Option<Setup>,
    sema: Sema<'d>,
    /// Of the names that `sema` has bound its keywords to.
    generation: u32,
}

impl fmt::Debug for ExpressionParser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExpressionParser").field("setup", &self.setup).finish_non_exhaustive()
    }
}

impl<'d> ExpressionParser<'d> {
    /// Prepares to read queries in the language of `dialect`.
    pub fn new(dialect: &'d Dialect) -> Self {
        let mut sources = Sources::new();
        let sema = Sema::new(dialect, Strictness::Strict, &mut sources.names);
        let generation = sources.generation();
        Self {
            sources,
            cache: Cache::default(),
            setup: Setup::bare(dialect),
            full: None,
            sema,
            generation,
        }
    }

    /// Reads each query after the macros and forced headers of `setup`, which is slower.
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { full: Some(setup.clone()), setup, ..self }
    }

    /// Types one query, whose expression is the tree's [root](Tree::root).
    pub fn read(&mut self, query: &str) -> Result<Tree<'_>, Problem> {
        let mut outcome = self.parse(query, Predefined::Nothing);
        if outcome.is_err()
            && (self.sema.diagnostics.has_missing_header
                || !self.sema.diagnostics.reported_undeclared_names.is_empty())
        {
            outcome = self.parse(query, Predefined::Everything);
        }
        outcome.map(|()| self.sema.ir.tree(&self.sources, None))
    }

    fn parse(&mut self, query: &str, predefined: Predefined) -> Result<(), Problem> {
        let dialect = self.sema.dialect;
        if predefined == Predefined::Everything && self.full.is_none() {
            self.full = Setup::new(dialect, &[], Path::new("")).ok();
        }
        let full = self.full.as_ref().filter(|_| predefined == Predefined::Everything);
        let input = Input::Text { name: Path::new("query"), bytes: query.as_bytes() };
        let mut tokens = Preprocessor::new(
            &mut self.sources,
            &mut self.cache,
            full.unwrap_or(&self.setup),
            input,
        )
        .map_err(|error| Problem::unreadable(Location::default(), error))?;
        let sources = tokens.sources_mut();
        if sources.generation() != self.generation {
            self.generation = sources.generation();
            self.sema = Sema::new(dialect, Strictness::Strict, &mut sources.names);
        }
        self.sema.start_query();
        let mut first = FirstProblem(None);
        Parser::new(tokens, &mut self.sema, &mut first).parse_query();
        first.0.map_or(Ok(()), Err)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Predefined {
    Nothing,
    Everything,
}

struct FirstProblem(Option<Problem>);

impl Visitor for FirstProblem {
    fn expressions(&mut self, _: &Tree<'_>) {}

    fn problem(&mut self, problem: &Problem, _: &Sources) {
        self.0.get_or_insert_with(|| problem.clone());
    }
}
