//! Semantic analysis: each method takes operands that are typed already and adds their operator to the tree.
//!
//! Every arithmetic rule comes from [`promote`](crate::promote). What is left here is pointers,
//! aggregates, names and calls. No method fails: what cannot be typed is reported once and becomes
//! poison, and poison is never reported again.

mod access;
mod builtin_call;
mod builtin_fold;
mod call;
mod conversion;
mod cxx;
mod declare;
mod image;
mod intrinsic;
mod literal;
mod operator;
mod overload;
mod swizzle;
mod type_trait;

use rustc_hash::{FxHashMap, FxHashSet};

pub use cxx::Reference;
pub use declare::{ConstantInitializer, FunctionDeclaration};
pub use image::ObjectRepresentation;

use self::declare::ConstantBinding;
use super::builtins::Builtin;
use super::error::SemaErrorKind;
use super::keyword::keywords;
use super::scope::{Binding, Scopes};
use crate::dialect::{Dialect, Language};
use crate::ir::{Builder, ExprId, FunctionId, TypeId};
use crate::source::{Interner, Location, Symbol};
use crate::types::Integer;

/// What to do with code that a compiler rejects although its meaning is plain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// Accept it, since older compilers and warning flags allow it in real code.
    Lenient,
    /// Reject it.
    Strict,
}

/// The errors that are still to be reported, and what suppresses follow-on errors.
#[derive(Default)]
pub struct Diagnostics {
    pub errors: Vec<(Location, SemaErrorKind)>,
    /// Undeclared names that were reported, or that unreadable code may have declared.
    pub reported_undeclared_names: FxHashSet<Symbol>,
    /// Whether the current statement uses such a name, which explains a syntax error in it.
    pub has_seen_unknown_name: bool,
    /// Whether a header was not found, so that nothing may be assumed of an undeclared name.
    pub has_missing_header: bool,
}

/// The semantic analysis of one translation unit.
pub struct Sema<'d> {
    pub dialect: &'d Dialect,
    pub strictness: Strictness,
    pub ir: Builder<'d>,
    pub scopes: Scopes,
    pub diagnostics: Diagnostics,
    /// Whether calling an undeclared name declares it.
    pub declares_implicitly: bool,
    constant_bindings: Vec<ConstantBinding>,
    images: Vec<ObjectRepresentation>,
    builtins: FxHashMap<FunctionId, Builtin>,
    /// References to file-scope functions that may be declared later: the caller, and the name.
    deferred_references: Vec<(Option<FunctionId>, Symbol)>,
}

impl<'d> Sema<'d> {
    pub fn new(dialect: &'d Dialect, strictness: Strictness, names: &mut Interner) -> Self {
        let mut scopes = Scopes::default();
        for (spelling, keyword) in keywords(dialect) {
            scopes.bind(names.intern(spelling.as_bytes()), Binding::Keyword(keyword));
        }
        Self {
            dialect,
            strictness,
            ir: Builder::new(dialect),
            scopes,
            diagnostics: Diagnostics::default(),
            declares_implicitly: false,
            constant_bindings: Vec::new(),
            images: Vec::new(),
            builtins: FxHashMap::default(),
            deferred_references: Vec::new(),
        }
    }

    /// Removes everything but the keywords, and opens a scope for the next query's names.
    pub fn start_query(&mut self) {
        self.scopes.leave_to(0);
        self.scopes.enter();
        self.ir.clear();
        self.diagnostics = Diagnostics::default();
        self.constant_bindings.clear();
        self.images.clear();
        self.builtins.clear();
        self.deferred_references.clear();
    }

    /// Records that the current code needs the file-scope function `name`, as an attribute says.
    pub fn add_reference_by_name(&mut self, name: Symbol) {
        self.deferred_references.push((self.ir.enclosing_function, name));
    }

    /// Completes the call graph.
    pub fn finish_translation_unit(&mut self) {
        for &(caller, name) in &self.deferred_references {
            if let Binding::Function(callee) = self.scopes.get(name) {
                self.ir.call_graph.add_edge(caller, callee, None);
            }
        }
    }

    #[cold]
    pub fn report(&mut self, location: Location, error: SemaErrorKind) {
        self.diagnostics.errors.push((location, error));
    }

    /// Reports what only [`Strictness::Strict`] rejects.
    pub fn report_if_strict(&mut self, location: Location, error: SemaErrorKind) {
        if self.strictness == Strictness::Strict {
            self.report(location, error);
        }
    }

    /// Reports `error` and returns the poison type.
    pub fn report_and_poison(&mut self, location: Location, error: SemaErrorKind) -> TypeId {
        self.report(location, error);
        TypeId::POISON
    }

    /// Whether the language follows C++ where that and C differ.
    pub fn follows_cxx(&self) -> bool {
        matches!(self.dialect.language(), Language::Cxx | Language::Hlsl)
    }

    /// The type of a comparison of pointers.
    fn boolean_type(&mut self) -> TypeId {
        self.ir.types.intern_arithmetic(if self.follows_cxx() {
            Integer::Bool
        } else {
            Integer::Int
        })
    }

    /// Reports that an operator does not take these operands, unless one of them is poison.
    #[cold]
    fn report_invalid_operands(
        &mut self,
        operator: &'static str,
        operands: &[ExprId],
        location: Location,
    ) -> TypeId {
        let types: Vec<_> = operands.iter().map(|&id| self.ir.type_of(id)).collect();
        if !types.iter().any(|ty| ty.is_poison()) {
            self.report(location, SemaErrorKind::Operands { operator, types });
        }
        TypeId::POISON
    }
}
