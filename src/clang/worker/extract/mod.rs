//! Walks the cursors of a translation unit, and collects what the rules need.

mod call;
mod declaration;
mod expression;
mod function;
mod initializer;
mod scan;
mod statement;
mod types;

use std::path::Path;

use clang::diagnostic::Severity;
use clang::{Entity, EntityKind, TranslationUnit};
use rustc_hash::{FxHashMap, FxHashSet};

use super::preprocessing::Recorder;
use crate::clang::arguments::SourceLanguage;
use crate::clang::protocol::Request;
use crate::clang::syntax::{
    DeclarationIndex, FunctionIndex, Node, Role, Statement, Surroundings, Token, Unit,
};
use crate::ir::{EvaluationContext, MathFunction};

/// What a unit needs to know of its precompiled header, whose cursors it does not visit.
#[derive(Clone, Default)]
pub struct Inheritance {
    recorder: Recorder,
    /// The names of the math functions that system headers declare in the global namespace.
    library_names: FxHashSet<String>,
    /// The names of math functions that other code declares, or defines as macros.
    user_names: FxHashSet<String>,
}

/// Where the walk is.
#[derive(Clone, Copy, Default)]
struct Scope {
    surroundings: Surroundings,
    /// In a template as it is written, whose expressions may depend on its parameters.
    is_pattern: bool,
    /// In a system header, of which only the references to functions matter.
    is_system: bool,
    has_deduced_result: bool,
}

impl Scope {
    fn with_context(mut self, context: EvaluationContext) -> Self {
        self.surroundings.context = self.surroundings.context.max(context);
        self
    }

    fn with_role(mut self, role: Role) -> Self {
        self.surroundings.role = role;
        self
    }

    fn into_pattern(mut self) -> Self {
        (self.is_pattern, self.surroundings.is_in_template) = (true, true);
        self
    }
}

struct Extractor<'tu> {
    unit: Unit,
    inheritance: Inheritance,
    language: SourceLanguage,
    needs_call_graph: bool,
    declaration_indices: FxHashMap<Entity<'tu>, DeclarationIndex>,
    function_indices: FxHashMap<Entity<'tu>, FunctionIndex>,
    /// By [`FunctionIndex`]. The walk visits each in turn, while it adds more.
    functions: Vec<Entity<'tu>>,
    referenced_functions: FxHashSet<FunctionIndex>,
    /// The static data members and variable templates that expressions name, which are not listed.
    pending_variables: Vec<Entity<'tu>>,
    visited_members: FxHashSet<Entity<'tu>>,
    loop_count: u32,
    /// The scope of the function that contains `nodes`.
    enclosing_class: Option<Entity<'tu>>,
    /// The full expression that is being added.
    nodes: Vec<Node>,
    /// Stands in for the location of an expression that has none, such as a default argument.
    last_token: Token,
}

/// `parsed_path` is the main file of `parsed`: that of `request`, or its precompiled header.
pub fn extract_unit<'tu>(
    parsed: &'tu TranslationUnit<'tu>,
    parsed_path: &Path,
    request: &Request,
    mut inheritance: Inheritance,
) -> (Unit, Inheritance) {
    inheritance.recorder.start_unit(parsed, &request.path, parsed_path);
    inheritance.recorder.add_skipped_ranges(parsed);
    let mut extractor = Extractor {
        unit: Unit::default(),
        inheritance,
        language: request.invocation.language,
        needs_call_graph: request.needs_call_graph,
        declaration_indices: FxHashMap::default(),
        function_indices: FxHashMap::default(),
        functions: Vec::new(),
        referenced_functions: FxHashSet::default(),
        pending_variables: Vec::new(),
        visited_members: FxHashSet::default(),
        loop_count: 0,
        enclosing_class: None,
        nodes: Vec::new(),
        last_token: Token::default(),
    };
    extractor.add_errors(parsed);
    for child in parsed.get_entity().get_children() {
        match child.get_kind() {
            EntityKind::MacroDefinition if child.is_in_system_header() => {}
            EntityKind::MacroDefinition => {
                extractor.inheritance.user_names.extend(find_math_name(child))
            }
            _ if !child.is_preprocessing() => extractor.visit_declaration(child, Scope::default()),
            _ if child.is_in_system_header() && !expands_user_macro(child) => {}
            _ => _ = extractor.inheritance.recorder.add_entity(child),
        }
    }
    extractor.visit_functions();
    let Extractor { mut unit, inheritance, .. } = extractor;
    unit.preprocessing = inheritance.recorder.record.clone();
    (unit, inheritance)
}

impl<'tu> Extractor<'tu> {
    fn add_errors(&mut self, parsed: &'tu TranslationUnit<'tu>) {
        let is_missing_header = |message: &str| message.contains("file not found");
        for diagnostic in parsed.get_diagnostics() {
            if diagnostic.get_severity() >= Severity::Error {
                let position = self.inheritance.recorder.find_position(diagnostic.get_location());
                self.unit.errors.push((position, diagnostic.get_text()));
            }
        }
        // The errors after a missing header follow from it.
        let first = self.unit.errors.iter().position(|(_, message)| is_missing_header(message));
        let later = self.unit.errors.split_off(first.unwrap_or(self.unit.errors.len()));
        self.unit
            .errors
            .extend(later.into_iter().filter(|(_, message)| is_missing_header(message)));
    }

    /// Runs `visit` in the region that `start` opens. A template has no regions, since the
    /// assignments in its dependent expressions are not seen.
    fn with_region(&mut self, start: Statement, scope: Scope, visit: impl FnOnce(&mut Self)) {
        if scope.is_pattern || scope.is_system {
            return visit(self);
        }
        self.unit.statements.push(start);
        visit(self);
        self.unit.statements.push(Statement::Leave);
    }

    /// The token at the cursor's own location: a name, or else its start.
    fn find_token(&mut self, entity: Entity) -> Token {
        let token = entity.get_location().and_then(|at| self.inheritance.recorder.find_token(at));
        token.unwrap_or(self.last_token)
    }

    fn find_start(&mut self, entity: Entity) -> Token {
        let start = entity.get_range().map(|range| range.get_start());
        start.and_then(|at| self.inheritance.recorder.find_token(at)).unwrap_or(self.last_token)
    }
}

fn expands_user_macro(entity: Entity) -> bool {
    entity.get_kind() == EntityKind::MacroExpansion
        && entity.get_reference().is_some_and(|definition| {
            !definition.is_in_system_header()
                && definition.get_location().is_some_and(|at| at.get_file_location().file.is_some())
        })
}

fn find_math_name(function: Entity) -> Option<String> {
    function.get_name().filter(|name| MathFunction::from_name(name).is_some())
}
