//! Reads whole translation units.

use std::path::Path;

use std::sync::Arc;

use super::parse::Parser;
use super::preprocess::{Cache, Preprocessor, Setup};
use super::sema::{Sema, Strictness};
use crate::dialect::Dialect;
use crate::ir::Visitor;
use crate::source::{FileSystem, Input, OpenError, Sources};

/// Reads translation units, and caches their headers. Keep one for each thread.
///
/// ```
/// use floatty::c::preprocess::Setup;
/// use floatty::c::source::Sources;
/// use floatty::c::{ExprKind, FrontEnd, Input, Problem, Tree, Visitor};
/// use floatty::dialect::Dialect;
///
/// struct Conversions(Vec<String>);
///
/// impl Visitor for Conversions {
///     fn expressions(&mut self, tree: &Tree<'_>) {
///         for id in tree.ids() {
///             if let ExprKind::Conversion { conversion, .. } = tree[id].kind {
///                 self.0.push(format!("{} to {}", conversion.from, conversion.to));
///             }
///         }
///     }
///
///     fn problem(&mut self, problem: &Problem, _: &Sources) {
///         panic!("{problem}");
///     }
/// }
///
/// let dialect = Dialect::builder("thumbv7em-none-eabihf".parse()?).build()?;
/// let setup = Setup::new(&dialect, &[], ".".as_ref())?;
/// let bytes = b"float half_of(float x) { return x * 0.5; }";
/// let mut found = Conversions(Vec::new());
/// FrontEnd::new().read(&dialect, &setup, Input::Text { name: "a.c".as_ref(), bytes }, &mut found)?;
/// assert_eq!(found.0, ["float to double", "double to float"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct FrontEnd {
    sources: Sources,
    cache: Cache,
}

impl FrontEnd {
    /// A front end that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A front end that reads files through `file_system`.
    pub fn with_file_system(file_system: Arc<dyn FileSystem>) -> Self {
        Self { sources: Sources::with_file_system(file_system), cache: Cache::default() }
    }

    /// Tells the front end that the file at `path` was changed, created or removed. Without this
    /// call it keeps using the headers that it has read.
    pub fn invalidate(&mut self, path: &Path) {
        if self.cache.depends_on(&self.sources, path) {
            self.sources.clear();
            self.cache = Cache::default();
        }
    }

    /// Reads one translation unit. It fails only if the main file cannot be opened as source.
    pub fn read(
        &mut self,
        dialect: &Dialect,
        setup: &Setup,
        input: Input<'_>,
        visitor: &mut dyn Visitor,
    ) -> Result<(), OpenError> {
        let mut tokens = Preprocessor::new(&mut self.sources, &mut self.cache, setup, input)?;
        let mut sema = Sema::new(dialect, Strictness::Lenient, &mut tokens.sources_mut().names);
        Parser::new(tokens, &mut sema, visitor).parse_translation_unit();
        Ok(())
    }
}
