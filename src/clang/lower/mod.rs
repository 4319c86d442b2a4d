//! Lowers a worker's unit to `ir`. Operators and conversions are typed by the semantic analysis of
//! the built-in front end, so that no rule is written twice.

mod declarations;
mod expression;
mod files;
mod locations;
mod macros;
mod pragmas;
mod preprocessor;
mod specifiers;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::files::FileCache;
use self::locations::Locations;
use self::pragmas::PragmaMap;
use self::preprocessor::collect_facts;
use super::arguments::SourceLanguage;
use super::syntax::{self, FullExpression, FunctionIndex, QualifiedType, Statement, Unit};
use crate::c::preprocess::Setup;
use crate::c::sema::{Sema, Strictness};
use crate::dialect::Dialect;
use crate::ir::{
    DeclarationId, FunctionId, LoopId, PreprocessorFacts, Problem, RegionKind, Role, TypeId,
    Visitor,
};

struct Lowering<'a> {
    unit: &'a Unit,
    language: SourceLanguage,
    sema: Sema<'a>,
    locations: Locations<'a>,
    pragmas: PragmaMap,
    facts: PreprocessorFacts,
    types: FxHashMap<&'a QualifiedType, TypeId>,
    /// By the unit's indices.
    declarations: Vec<DeclarationId>,
    functions: Vec<FunctionId>,
}

/// `files` must have started a unit with the main file of `unit`.
pub fn lower_unit(
    unit: &Unit,
    dialect: &Dialect,
    language: SourceLanguage,
    files: &mut FileCache,
    visitor: &mut dyn Visitor,
) {
    files.sources.syntax = Setup::select_syntax(dialect);
    // The files were loaded without translating them.
    files.sources.syntax.trigraphs = false;
    let sema = Sema::new(dialect, Strictness::Lenient, &mut files.sources.names);
    let mut locations = Locations::new(files, &unit.preprocessing);
    locations.add_macro_calls();
    let mut facts = collect_facts(&mut locations, unit);
    let pragmas = PragmaMap::read(&mut locations, dialect.compiler(), &mut facts.pragmas);
    let (types, declarations, functions) = Default::default();
    let mut lowering = Lowering {
        unit,
        language,
        sema,
        locations,
        pragmas,
        facts,
        types,
        declarations,
        functions,
    };
    for (position, message) in &unit.errors {
        let location = lowering.locations.locate_position(position.unwrap_or_default());
        visitor.problem(&Problem::unreadable(location, message), lowering.locations.sources());
    }
    lowering.add_declarations();
    lowering.add_call_graph();
    for statement in &unit.statements {
        let ir = &mut lowering.sema.ir;
        match statement {
            Statement::Expression(expression) => {
                lowering.visit_full_expression(expression, visitor)
            }
            Statement::EnterFunction => ir.enter_region(RegionKind::Function),
            Statement::EnterBranch => ir.enter_region(RegionKind::Branch),
            Statement::EnterLoop => ir.enter_region(RegionKind::Loop),
            Statement::Leave => ir.leave_region(),
            Statement::Label => ir.add_label(),
        }
    }
    let sources = &lowering.locations.files.sources;
    visitor.finish(&lowering.sema.ir.translation_unit(sources, Some(&lowering.facts)));
}

impl<'a> Lowering<'a> {
    fn add_call_graph(&mut self) {
        let call_graph = &mut self.sema.ir.call_graph;
        for (function, &id) in self.unit.functions.iter().zip(&self.functions) {
            if function.is_exported {
                call_graph.add_edge(None, id, None);
            }
        }
        for reference in &self.unit.references {
            let caller = reference.caller.map(|caller| self.functions[caller]);
            call_graph.add_edge(
                caller,
                self.functions[reference.callee],
                reference.enclosing_loop.map(LoopId),
            );
        }
        for index in find_device_functions(self.unit) {
            self.sema.ir.arena[self.functions[index]].is_device_code = true;
        }
    }

    fn visit_full_expression(&mut self, expression: &'a FullExpression, visitor: &mut dyn Visitor) {
        let (surroundings, ir) = (expression.surroundings, &mut self.sema.ir);
        ir.enclosing_function = surroundings.function.map(|index| self.functions[index]);
        ir.enclosing_loop = surroundings.enclosing_loop.map(LoopId);
        ir.initialized_object =
            surroundings.initialized_object.map(|index| self.declarations[index]);
        ir.evaluation_context = surroundings.context;
        ir.role = match surroundings.role {
            syntax::Role::Other => Role::Other,
            syntax::Role::IfCondition => Role::IfCondition(ir.next_region_id()),
            syntax::Role::LoopCondition => Role::LoopCondition,
            syntax::Role::LoopIncrement => Role::LoopIncrement,
        };
        if let Some((root, index)) = self.add_nodes(expression).zip(surroundings.initialized) {
            self.sema.ir.add_initialization(self.declarations[index], root);
            self.add_initializer_origin(root, self.declarations[index]);
        }
        let (sources, ir) = (&self.locations.files.sources, &mut self.sema.ir);
        for (location, error) in self.sema.diagnostics.errors.drain(..) {
            visitor.problem(&error.into_problem(location, &ir.types, &sources.names), sources);
        }
        visitor.expressions(&ir.tree(sources, Some(&self.facts)));
        ir.clear_expressions();
    }
}

/// The functions that a kernel or an exported device function leads to.
fn find_device_functions(unit: &Unit) -> FxHashSet<FunctionIndex> {
    let is_entry = |&index: &FunctionIndex| unit.functions[index].device_role.is_some();
    let mut pending = Vec::from_iter((0..unit.functions.len()).filter(is_entry));
    let mut reached = FxHashSet::from_iter(pending.iter().copied());
    let mut callees = FxHashMap::<_, Vec<_>>::default();
    for reference in &unit.references {
        callees.entry(reference.caller).or_default().push(reference.callee);
    }
    while let Some(caller) = pending.pop() {
        let used = callees.remove(&Some(caller)).into_iter().flatten();
        pending.extend(used.filter(|&callee| reached.insert(callee)));
    }
    reached
}
