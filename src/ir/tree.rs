//! The read-only view of a full expression.

use std::ops::{Index, Range};

use super::arena::Arena;
use super::call_graph::LoopId;
use super::declaration::{Declaration, DeclarationId, TypeOrigin};
use super::expr::{Expr, ExprId, ExprKind, ExprList, StringToken};
use super::function::{FormatAttribute, FunctionDecl, FunctionId, Prototype};
use super::pragmas::{PragmaTable, Pragmas};
use super::preprocessor::PreprocessorFacts;
use super::region::{Region, Role};
use super::types::{TypeId, Types};
use crate::dialect::Dialect;
use crate::promote::{Constant, Operand};
use crate::source::Sources;
use crate::types::Type;

/// One or more full expressions in a flat arena, each operand before its operator.
///
/// A tree may be as deep as it is long, so walk it with [`Tree::ids`] and not by recursion.
#[derive(Clone, Copy, Debug)]
pub struct Tree<'a> {
    /// The dialect that typed the expressions.
    pub dialect: &'a Dialect,
    /// The files and spellings behind each location and symbol.
    pub sources: &'a Sources,
    /// The types behind each [`TypeId`].
    pub types: &'a Types,
    /// What the preprocessor has done so far, if the front end knows. Without it no fix is safe.
    pub preprocessor: Option<&'a PreprocessorFacts>,
    /// The function whose body contains the expressions.
    pub enclosing_function: Option<FunctionId>,
    /// The outermost loop that contains the expressions.
    pub enclosing_loop: Option<LoopId>,
    /// The object whose braced initializer contains the expressions.
    pub initialized_object: Option<DeclarationId>,
    /// The settings behind each [`Expr::pragmas`].
    pub(crate) pragma_table: Option<&'a PragmaTable>,
    /// The regions that contain the expressions, outermost first. Empty outside a function, or if
    /// the front end does not know them.
    pub regions: &'a [Region],
    /// How its statement uses the root.
    pub role: Role,
    pub(super) arena: &'a Arena,
}

impl Index<FunctionId> for Tree<'_> {
    type Output = FunctionDecl;

    fn index(&self, id: FunctionId) -> &FunctionDecl {
        &self.arena[id]
    }
}

impl Index<ExprId> for Tree<'_> {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.arena[id]
    }
}

impl<'a> Tree<'a> {
    /// The outermost expression, which comes last.
    pub fn root(&self) -> ExprId {
        ExprId(self.arena.nodes.len() as u32 - 1)
    }

    /// Every expression, operands first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ExprId> + ExactSizeIterator + use<> {
        Range { start: 0, end: self.arena.nodes.len() as u32 }.map(ExprId)
    }

    /// The expression's type, if that is arithmetic. An enumeration gives its underlying type.
    pub fn arithmetic(&self, id: ExprId) -> Option<Type> {
        self.types.arithmetic(self[id].ty)
    }

    /// The expression as [`promote`](crate::promote) takes it, if it is arithmetic.
    pub fn operand(&self, id: ExprId) -> Option<Operand> {
        Some(self.arena.operand(id, self.arithmetic(id)?))
    }

    /// The value, in the expression's own type, if the compiler folds it.
    pub fn constant(&self, id: ExprId) -> Option<Constant> {
        self.arena.constant(id)
    }

    /// The expressions of a list, such as a call's arguments.
    pub fn list(&self, list: ExprList) -> &'a [ExprId] {
        self.arena.list(list)
    }

    /// The direct operands, in source order.
    pub fn operands(&self, id: ExprId) -> impl Iterator<Item = ExprId> + use<'a> {
        let (fixed, list) = self[id].kind.operands();
        fixed.into_iter().flatten().chain(self.list(list).iter().copied())
    }

    /// The expression inside any parentheses, `_Generic` and `__builtin_choose_expr`.
    pub fn ignore_parens(&self, id: ExprId) -> ExprId {
        self.arena.ignore_parens(id)
    }

    /// The expression inside any parentheses, selections and implicit conversions.
    pub fn ignore_paren_implicit_casts(&self, mut id: ExprId) -> ExprId {
        loop {
            id = self.ignore_parens(id);
            match self[id].kind {
                ExprKind::Conversion { operand, .. } => id = operand,
                _ => return id,
            }
        }
    }

    /// The function that `callee` names directly, perhaps in parentheses or under `*` or `&`.
    pub fn function(&self, mut callee: ExprId) -> Option<&'a FunctionDecl> {
        loop {
            match self[self.ignore_parens(callee)].kind {
                ExprKind::Function(id) => return Some(&self.arena[id]),
                ExprKind::Dereference(inner) | ExprKind::AddressOf(inner) => callee = inner,
                _ => return None,
            }
        }
    }

    /// The adjacent tokens of the string literal that the expression is, or that initialized the
    /// constant array or constant pointer that it names.
    pub fn string(&self, id: ExprId) -> Option<&'a [StringToken]> {
        self.arena.string(id).map(|string| self.arena.pieces(string))
    }

    /// The `format` attribute of the function or function pointer that `callee` is.
    pub fn format(&self, callee: ExprId) -> Option<FormatAttribute> {
        match self.function(callee) {
            Some(function) => function.format,
            None => {
                let function = self.types.pointee(self[callee].ty)?.unqualified();
                self.arena.pointer_formats.get(&function).copied()
            }
        }
    }

    /// The declaration that `id` identifies.
    pub fn declaration(&self, id: DeclarationId) -> &'a Declaration {
        &self.arena[id]
    }

    /// The declarations of the parameters of `prototype`.
    pub fn parameters(&self, prototype: Prototype) -> &'a [DeclarationId] {
        &self.arena.parameters[prototype.first_parameter as usize..]
            [..prototype.parameter_count as usize]
    }

    /// The text that determines the type of a cast, or of the conversion of an initializer. It is
    /// empty if that is not known.
    pub fn type_origins(&self, id: ExprId) -> impl Iterator<Item = TypeOrigin> + use<'a> {
        let origins = &self.arena.type_origins;
        let first = origins.partition_point(|&(expr, _)| expr < id);
        origins[first..].iter().take_while(move |&&(expr, _)| expr == id).map(|&(_, origin)| origin)
    }

    /// Each floating value that initializes a variable, a member, or an element of either, with
    /// that declaration. The values are converted already, and sorted.
    pub fn initializations(&self) -> &'a [(ExprId, DeclarationId)] {
        &self.arena.initializations
    }

    /// Each pointer that is converted without a cast, with the type that it becomes, if either
    /// type leads to a floating one. These conversions have no node.
    pub fn pointer_conversions(&self) -> &'a [(ExprId, TypeId)] {
        &self.arena.pointer_conversions
    }

    /// The declaration of the [enclosing function](Self::enclosing_function).
    pub fn enclosing_function_decl(&self) -> Option<&'a FunctionDecl> {
        self.enclosing_function.map(|id| &self.arena[id])
    }

    /// The visible `float` counterpart of the `double` math function that `callee` names.
    pub fn float_variant(&self, callee: ExprId) -> Option<&'a FunctionDecl> {
        Some(&self.arena[self.function(callee)?.float_variant?])
    }

    /// The pragma settings in force at the expression.
    pub fn pragmas(&self, id: ExprId) -> Pragmas {
        self.pragma_table.map_or_default(|table| *table.get(self[id].pragmas))
    }

    /// Whether an overload, a deduced type or another use of a template or macro may depend on the
    /// type of the expression.
    pub fn is_type_exposed(&self, id: ExprId) -> bool {
        self[id].info.is_type_exposed
    }

    /// Whether `id` is GNU's `a ?: b`.
    pub fn is_binary_conditional(&self, id: ExprId) -> bool {
        let ExprKind::Conditional { condition, then, .. } = self[id].kind else { return false };
        matches!(self[self.ignore_paren_implicit_casts(then)].kind, ExprKind::Other(_))
            && self[then].location == self[condition].location
    }

    /// `ty` as Clang prints it.
    pub fn spell_type(&self, ty: TypeId) -> String {
        self.types.spell(ty, &self.sources.names)
    }

    /// The type of a value of type `ty`, after an array or function decays, as Clang prints it.
    pub fn spell_value_type(&self, ty: TypeId) -> String {
        self.types.spell_value(ty, &self.sources.names)
    }
}
