//! The built-in C front end: it preprocesses, parses and types a file, and produces [`ir`](crate::ir).
//!
//! It runs no compiler and knows no rule. [`FrontEnd`] reads translation units, and [`ExpressionParser`]
//! single expressions. The types that their functions take and return are re-exported here.

mod builtins;
mod error;
mod expression_parser;
mod front_end;
mod headers;
mod keyword;
mod parse;
pub mod predefined;
pub mod preprocess;
mod scope;
pub(crate) mod sema;

pub use expression_parser::ExpressionParser;
pub use front_end::FrontEnd;

pub use crate::ir::{ExprKind, Problem, Tree, Visitor};
pub use crate::source::{Input, OpenError};

/// The type that [`Visitor::problem`] takes.
pub mod source {
    pub use crate::source::Sources;
}
