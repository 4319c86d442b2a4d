//! The interface between a front end and its client.

use super::call_graph::CallGraph;
use super::preprocessor::PreprocessorFacts;
use super::problem::Problem;
use super::tree::Tree;
use crate::source::Sources;

/// Receives what a front end finds in a translation unit, in source order.
pub trait Visitor {
    /// A full expression that contains a floating type, a conversion from or to a pointer to one, or
    /// a call that may have a format string. Those of system headers' function bodies are left out.
    fn expressions(&mut self, tree: &Tree<'_>);

    /// A piece of source that could not be read or typed. Parsing continues after it.
    fn problem(&mut self, problem: &Problem, sources: &Sources);

    /// The end of the translation unit. Its locations and ids are invalid afterward.
    fn finish(&mut self, _unit: &TranslationUnit<'_>) {}
}

/// What is known once a whole translation unit has been read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TranslationUnit<'a> {
    /// Its files.
    pub sources: &'a Sources,
    /// Its uses of functions.
    pub call_graph: &'a CallGraph,
    /// What the preprocessor did, if the front end knows.
    pub preprocessor: Option<&'a PreprocessorFacts>,
}
