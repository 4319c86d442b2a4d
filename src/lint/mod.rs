//! The rules of `floatty check`: findings, their causes and their fixes.
//!
//! A [`Checker`] reads one file under each of its [`Configuration`]s and gives a [`Report`].
//! The rules read the front end's typed expressions and never parse.

mod cause;
mod check;
mod checker;
mod constraints;
mod context;
mod edit;
mod files;
mod finding;
mod fix;
mod fix_reason;
mod help;
mod implicit;
mod inspector;
mod linter;
mod math;
mod normalized_line;
mod parent_map;
mod project_files;
mod range;
mod report;
mod rule;
mod rules;
mod runtime_calls;
mod selection;
mod shrinking;
mod span;
mod special_value;
mod state;
mod suppression;
mod text_fix;
mod unparsed;
mod unused_suppression;
mod warning_group;

pub use checker::{Checker, Configuration};
pub use edit::{Edit, FileEdits, Fix, Safety};
pub use finding::{Cause, CauseKind, Finding, Initializer, MacroNote};
pub use fix_reason::{FixReason, FixReasonKind};
pub use inspector::{ExpressionInfo, ImplicitConversion, Inspector, Step};
pub use linter::Linter;
pub use report::Report;
pub use rule::{Rule, RuleSet, UnknownRule};
pub use span::{FilePosition, Position, Snippet, Span};
pub use suppression::PerFileIgnores;
