//! Constructs trees.

use super::arena::Arena;
use super::call_graph::{CallGraph, LoopId};
use super::declaration::{Declaration, DeclarationId, TypeOrigin};
use super::expr::{
    ConversionContext, EvaluationContext, Expr, ExprId, ExprInfo, ExprKind, ExprList, StringId,
    StringToken, ValueCategory,
};
use super::function::{FunctionDecl, FunctionId, Prototype};
use super::preprocessor::PreprocessorFacts;
use super::region::{Region, RegionId, RegionKind, Role};
use super::tree::Tree;
use super::types::{TypeId, TypeKind, Types};
use super::visitor::TranslationUnit;
use crate::dialect::Dialect;
use crate::promote::{Constant, Conversion, Literal, Operand};
use crate::source::{Location, PragmaState, Sources, Symbol};
use crate::types::Type;

/// Accumulates the declarations of one translation unit, and its expressions one tree at a time.
///
/// Add each operand before its operator. Pass each full expression to a [`Visitor`](super::Visitor)
/// with [`tree`](Self::tree), then call [`clear_expressions`](Self::clear_expressions). The public
/// fields describe the code that is added next.
#[derive(Debug)]
pub struct Builder<'d> {
    dialect: &'d Dialect,
    /// The types of the translation unit.
    pub types: Types,
    /// The uses of functions so far.
    pub call_graph: CallGraph,
    /// The token that ends each new expression.
    pub last_token: Location,
    /// The pragma settings in force.
    pub pragmas: PragmaState,
    /// Whether the code can run.
    pub evaluation_context: EvaluationContext,
    /// The function whose body contains the code.
    pub enclosing_function: Option<FunctionId>,
    /// The outermost loop that contains the code.
    pub enclosing_loop: Option<LoopId>,
    /// The object whose braced initializer contains the code.
    pub initialized_object: Option<DeclarationId>,
    /// How its statement uses the root. [`clear_expressions`](Self::clear_expressions) resets it.
    pub role: Role,
    regions: Vec<Region>,
    region_count: u32,
    pub(crate) arena: Arena,
    /// The operands of the calls and lists that are still open, innermost last.
    pub(crate) pending: Vec<ExprId>,
    /// Whether the expressions contain anything that a rule checks.
    pub(crate) needs_lint: bool,
    /// The first expression with a poison type since this was last reset.
    pub(crate) first_poison: Option<Location>,
}

impl<'d> Builder<'d> {
    /// A builder for an empty translation unit.
    pub fn new(dialect: &'d Dialect) -> Self {
        Self {
            dialect,
            types: Types::new(),
            call_graph: CallGraph::default(),
            last_token: Location::default(),
            pragmas: PragmaState::default(),
            evaluation_context: EvaluationContext::Evaluated,
            enclosing_function: None,
            enclosing_loop: None,
            initialized_object: None,
            role: Role::Other,
            regions: Vec::new(),
            region_count: 0,
            arena: Arena::default(),
            pending: Vec::new(),
            needs_lint: false,
            first_poison: None,
        }
    }

    /// Removes every type, declaration and expression, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.types.clear();
        self.arena.clear();
        self.call_graph.remove_edges(0..self.call_graph.edges().len());
        self.evaluation_context = EvaluationContext::Evaluated;
        self.pending.clear();
    }

    /// Removes the expressions, whose ids become invalid. Types and declarations remain.
    #[inline]
    pub fn clear_expressions(&mut self) {
        self.arena.clear_expressions();
        self.role = Role::Other;
    }

    /// The expressions since the last [`clear_expressions`](Self::clear_expressions).
    pub fn tree<'a>(
        &'a self,
        sources: &'a Sources,
        preprocessor: Option<&'a PreprocessorFacts>,
    ) -> Tree<'a> {
        Tree {
            dialect: self.dialect,
            sources,
            types: &self.types,
            preprocessor,
            enclosing_function: self.enclosing_function,
            enclosing_loop: self.enclosing_loop,
            initialized_object: self.initialized_object,
            pragma_table: preprocessor.map(|facts| &facts.pragmas),
            regions: &self.regions,
            role: self.role,
            arena: &self.arena,
        }
    }

    /// The argument for [`Visitor::finish`](super::Visitor::finish).
    pub fn translation_unit<'a>(
        &'a self,
        sources: &'a Sources,
        preprocessor: Option<&'a PreprocessorFacts>,
    ) -> TranslationUnit<'a> {
        TranslationUnit { sources, call_graph: &self.call_graph, preprocessor }
    }

    /// Adds a declaration.
    #[inline]
    pub fn add_declaration(&mut self, declaration: Declaration) -> DeclarationId {
        self.arena.declarations.push(declaration);
        DeclarationId(self.arena.declarations.len() as u32 - 1)
    }

    /// Adds a function. Each overload is a function of its own.
    #[inline]
    pub fn add_function(&mut self, function: FunctionDecl) -> FunctionId {
        self.arena.functions.push(function);
        FunctionId(self.arena.functions.len() as u32 - 1)
    }

    /// Adds the prototype that `declaration` starts and the token `end` ends.
    pub fn add_prototype(
        &mut self,
        declaration: DeclarationId,
        parameters: impl IntoIterator<Item = DeclarationId>,
        end: Location,
    ) -> Prototype {
        let first_parameter = self.arena.parameters.len() as u32;
        self.arena.parameters.extend(parameters);
        let parameter_count = self.arena.parameters.len() as u32 - first_parameter;
        Prototype { declaration, end, first_parameter, parameter_count }
    }

    /// Records text that determines the type of `id`, the latest cast or initializer conversion.
    #[inline]
    pub fn add_type_origin(&mut self, id: ExprId, origin: TypeOrigin) {
        self.arena.type_origins.push((id, origin));
    }

    /// The id that the next region gets.
    pub fn next_region_id(&self) -> RegionId {
        RegionId(self.region_count)
    }

    /// Starts a region inside the current one.
    pub fn enter_region(&mut self, kind: RegionKind) {
        self.regions.push(Region { id: self.next_region_id(), kind });
        self.region_count = self.region_count.saturating_add(1);
    }

    /// Ends the innermost region.
    pub fn leave_region(&mut self) {
        self.regions.pop();
    }

    /// Records a label or a `case`. The code after it is a new region, since jumps can reach it.
    pub fn add_label(&mut self) {
        if let Some(region) = self.regions.pop() {
            self.enter_region(region.kind);
        }
    }

    /// Records that the converted `value` initializes `declaration`, or an element of it.
    #[inline]
    pub fn add_initialization(&mut self, declaration: DeclarationId, value: ExprId) {
        if self.arithmetic(value).is_some_and(Type::is_floating) {
            self.arena.initializations.push((value, declaration));
        }
    }

    /// Records that the pointer or array `value` is converted to the pointer type `to` without a cast.
    #[inline]
    pub fn add_pointer_conversion(&mut self, value: ExprId, to: TypeId) {
        if self.is_floating_reinterpretation(self.type_of(value), to) {
            self.needs_lint = true;
            self.arena.pointer_conversions.push((value, to));
        }
    }

    /// Whether the pointer types lead to different arithmetic types, of which one is floating.
    pub(crate) fn is_floating_reinterpretation(&self, from: TypeId, to: TypeId) -> bool {
        let referent = |ty| self.types.arithmetic(self.types.find_referent(ty)?);
        referent(to).is_some_and(|to| {
            referent(from)
                .is_some_and(|from| from != to && (from.is_floating() || to.is_floating()))
        })
    }

    /// Adds the operands of a call or another list.
    pub fn add_list(&mut self, operands: impl IntoIterator<Item = ExprId>) -> ExprList {
        let first_index = self.pending.len();
        self.pending.extend(operands);
        self.close_list(first_index)
    }

    /// Adds the adjacent tokens of a string literal.
    pub fn add_string(&mut self, pieces: impl IntoIterator<Item = StringToken>) -> StringId {
        let start = self.arena.string_pieces.len() as u32;
        self.arena.string_pieces.extend(pieces);
        StringId { start, end: self.arena.string_pieces.len() as u32 }
    }

    /// Adds the numeric `literal` that is spelled `spelling` at `location`.
    #[inline]
    pub fn push_literal(
        &mut self,
        literal: &Literal,
        spelling: Symbol,
        location: Location,
    ) -> ExprId {
        let kind = ExprKind::NumericLiteral { spelling, flags: literal.flags, rule: literal.rule };
        let ty = self.types.intern_arithmetic(literal.ty);
        let id = self.push(kind, ty, location, location);
        self.info_mut(id).is_literal = true;
        self.info_mut(id).has_unrounded = literal.unrounded.is_some();
        self.with_constant(id, Some(literal.constant));
        self.arena.constants.extend(literal.unrounded.map(Constant::Real));
        id
    }

    /// Adds an expression whose caret is `location`, from `start` to [`last_token`](Self::last_token).
    #[inline]
    pub fn push(
        &mut self,
        kind: ExprKind,
        ty: TypeId,
        location: Location,
        start: Location,
    ) -> ExprId {
        let (end, evaluation_context, pragmas) =
            (self.last_token, self.evaluation_context, self.pragmas);
        self.add(Expr {
            kind,
            ty,
            location,
            start,
            end,
            evaluation_context,
            pragmas,
            info: ExprInfo::default(),
        })
    }

    /// Adds an expression that stands where `inner` does, with its value and its object.
    pub fn wrap(&mut self, kind: ExprKind, inner: ExprId, start: Location) -> ExprId {
        self.add(Expr { kind, location: start, start, end: self.last_token, ..self.arena[inner] })
    }

    /// Adds an expression of no special kind, whose operands are those pending since `first_index`.
    pub(crate) fn push_other(&mut self, first_index: usize, ty: TypeId, start: Location) -> ExprId {
        let operands = self.close_list(first_index);
        self.push(ExprKind::Other(operands), ty, start, start)
    }

    /// Adds an expression without operands.
    pub(crate) fn push_leaf(&mut self, ty: TypeId, start: Location) -> ExprId {
        self.push_other(self.pending.len(), ty, start)
    }

    #[inline]
    pub(crate) fn add(&mut self, expr: Expr) -> ExprId {
        match self.types.kind(expr.ty) {
            TypeKind::Arithmetic(ty) => self.needs_lint |= ty.is_floating(),
            TypeKind::Poison => drop(self.first_poison.get_or_insert(expr.location)),
            _ => {}
        }
        self.arena.nodes.push(expr);
        ExprId(self.arena.nodes.len() as u32 - 1)
    }

    pub(crate) fn close_list(&mut self, first_index: usize) -> ExprList {
        let start = self.arena.lists.len() as u32;
        self.arena.lists.extend(self.pending.drain(first_index..));
        ExprList { start, end: self.arena.lists.len() as u32 }
    }

    #[inline]
    pub(crate) fn info_mut(&mut self, id: ExprId) -> &mut ExprInfo {
        &mut self.arena.nodes[id.index()].info
    }

    /// Sets the value of the expression `id`, and returns `id`.
    #[inline]
    pub fn with_constant(&mut self, id: ExprId, constant: Option<Constant>) -> ExprId {
        if let Some(constant) = constant {
            self.info_mut(id).constant = Some(self.arena.constants.len() as u32);
            self.arena.constants.push(constant);
        }
        id
    }

    pub(crate) fn with_value_category(
        &mut self,
        id: ExprId,
        value_category: ValueCategory,
    ) -> ExprId {
        self.info_mut(id).value_category = value_category;
        id
    }

    /// The type of the expression `id`.
    #[inline]
    pub fn type_of(&self, id: ExprId) -> TypeId {
        self.arena[id].ty
    }

    /// The type of the expression's value, once an array or function has decayed.
    pub(crate) fn value_type(&mut self, id: ExprId) -> TypeId {
        self.types.decay(self.type_of(id))
    }

    /// The type of the expression `id`, if it is arithmetic.
    #[inline]
    pub fn arithmetic(&self, id: ExprId) -> Option<Type> {
        self.types.arithmetic(self.type_of(id))
    }

    /// The expression `id` as [`promote`](crate::promote) takes it, if it is arithmetic.
    #[inline]
    pub fn operand(&self, id: ExprId) -> Option<Operand> {
        Some(self.arena.operand(id, self.arithmetic(id)?))
    }

    /// The value of an integer or of a pointer, if it is constant.
    pub(crate) fn integer_value(&self, id: ExprId) -> Option<i128> {
        match self.arena.constant(id)? {
            Constant::Integer(value) => Some(value),
            _ => None,
        }
    }

    /// The Boolean value of a condition, if it is constant.
    pub(crate) fn truth_value(&self, id: ExprId) -> Option<bool> {
        self.arena.constant(id).map(|constant| !constant.is_zero())
    }

    /// Marks a run of expressions as a branch that is not chosen.
    pub(crate) fn mark_discarded(&mut self, nodes: std::ops::Range<usize>) {
        for expr in &mut self.arena.nodes[nodes] {
            expr.evaluation_context = EvaluationContext::Discarded;
        }
    }

    /// Applies an implicit conversion, and folds it. A conversion that keeps the type adds no node.
    #[inline]
    pub fn convert(
        &mut self,
        operand: ExprId,
        conversion: Conversion,
        reason: ConversionContext,
        context: Location,
    ) -> ExprId {
        if conversion.from == conversion.to {
            return operand;
        }
        let kind = ExprKind::Conversion { operand, conversion, reason, context };
        let ty = self.types.intern_arithmetic(conversion.to);
        let id = self.add(Expr { kind, ty, info: ExprInfo::default(), ..self.arena[operand] });
        let constant = match self.arena.unrounded(operand) {
            Some(unrounded) if conversion.to.is_floating() => {
                self.dialect.fold_conversion(&conversion, unrounded)
            }
            _ => self.fold_conversion(operand, &conversion),
        };
        self.with_constant(id, constant)
    }

    #[inline]
    pub(crate) fn fold_conversion(
        &self,
        operand: ExprId,
        conversion: &Conversion,
    ) -> Option<Constant> {
        self.dialect.fold_conversion(conversion, self.arena.constant(operand)?)
    }
}
