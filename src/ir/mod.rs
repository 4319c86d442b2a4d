//! Typed expressions, independent of the front end that produced them.
//!
//! A front end adds declarations and expressions to a [`Builder`], and passes each full expression
//! to a [`Visitor`] as a [`Tree`]. There is no statement tree.

mod arena;
mod builder;
mod call_graph;
mod declaration;
mod expr;
mod function;
pub(crate) mod library;
mod pragmas;
mod preprocessor;
mod problem;
mod region;
mod tree;
pub(crate) mod types;
mod visitor;

pub use builder::Builder;
pub use call_graph::{CallEdge, CallGraph, LoopId};
pub use declaration::{
    Declaration, DeclarationId, DeclarationKind, TypeOrigin, TypeSpecifier, TypeSpecifierKind,
};
pub(crate) use expr::ValueCategory;
pub use expr::{
    ConversionContext, EvaluationContext, Expr, ExprId, ExprKind, ExprList, StringId, StringToken,
};
pub use function::{FormatAttribute, FunctionDecl, FunctionId, Prototype};
pub use library::{
    FloatTest, FormatLibraryFunction, FormatProvider, LibraryFunction, MathFunction, NumericLimit,
    Selection,
};
#[cfg(feature = "clang")]
pub(crate) use pragmas::PragmaTable;
pub use pragmas::Pragmas;
pub(crate) use pragmas::WarningPragma;
pub use preprocessor::{Inclusion, PreprocessorFacts};
pub use problem::{Problem, ProblemKind};
pub use region::{Region, RegionId, RegionKind, Role};
pub use tree::Tree;
pub use types::{Arity, Length, Signature, TagId, TypeId, TypeKind, Types};
pub(crate) use types::{Field, Member, Packing, Qualifiers, RecordKind};
pub use visitor::{TranslationUnit, Visitor};
