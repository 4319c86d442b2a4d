//! A first pass over a full expression: the functions that it names, the bodies that it contains,
//! and whether a rule needs it.

use clang::{Entity, EntityKind as Kind, EntityVisitResult, Type, TypeKind};
use rustc_hash::FxHashSet;

use super::{Extractor, Scope};
use crate::clang::syntax::Statement;
use crate::clang::worker::cursor::{
    evaluate, find_value_type, ignore_reference, is_function, is_templated, to_arithmetic,
};
use crate::ir::{DeclarationKind, EvaluationContext};

#[derive(Default)]
pub(super) struct Summary {
    pub has_floating_type: bool,
    has_call: bool,
    has_string: bool,
    /// Whether it depends on a template parameter, or has an error. Clang checks neither.
    pub is_dependent: bool,
}

impl Summary {
    pub fn needs_lint(&self) -> bool {
        !self.is_dependent && (self.has_floating_type || (self.has_call && self.has_string))
    }

    fn add_type(&mut self, ty: Type, scope: Scope) {
        let canonical = ty.get_canonical_type();
        self.is_dependent |= canonical.get_kind() == TypeKind::Dependent
            || (scope.is_pattern && is_dependent(canonical));
        self.has_floating_type = self.has_floating_type
            || to_arithmetic(canonical.get_pointee_type().unwrap_or(canonical))
                .is_some_and(|ty| ty.is_floating());
    }
}

impl<'tu> Extractor<'tu> {
    pub(super) fn scan(&mut self, entity: Entity<'tu>, mut scope: Scope, summary: &mut Summary) {
        (scope.surroundings.initialized, scope.surroundings.role) = Default::default();
        if self.scan_node(entity, scope, summary) == EntityVisitResult::Recurse {
            self.scan_operands(entity, scope, summary);
        }
    }

    /// One traversal by libclang is much faster than a list of children for each node.
    fn scan_operands(&mut self, entity: Entity<'tu>, scope: Scope, summary: &mut Summary) {
        entity.visit_children(|child, _| self.scan_node(child, scope, summary));
    }

    /// Returns `Recurse` if the operands of `entity` remain to be scanned in `scope`.
    fn scan_node(
        &mut self,
        entity: Entity<'tu>,
        scope: Scope,
        summary: &mut Summary,
    ) -> EntityVisitResult {
        // In the rest of a dependent expression, only the bodies matter.
        let is_settled = scope.is_pattern && summary.is_dependent;
        if !entity.is_expression() {
            summary.is_dependent |=
                scope.is_pattern && !is_settled && names_template_parameter(entity);
            return EntityVisitResult::Continue;
        }
        if !scope.is_system
            && !is_settled
            && let Some(ty) = find_value_type(entity)
        {
            summary.add_type(ty, scope);
        }
        match entity.get_kind() {
            Kind::LambdaExpr | Kind::BlockExpr => self.visit_lambda(entity, scope),
            Kind::StmtExpr => self.visit_children(entity, scope),
            Kind::UnaryExpr => {
                let scope = scope.with_context(EvaluationContext::Unevaluated);
                self.scan_operands(entity, scope, summary);
            }
            Kind::CallExpr | Kind::DeclRefExpr | Kind::MemberRefExpr if !is_settled => {
                let Some(scope) = self.scan_reference(entity, scope, summary) else {
                    return EntityVisitResult::Recurse;
                };
                self.scan_operands(entity, scope, summary);
            }
            kind => {
                summary.has_string |= kind == Kind::StringLiteral;
                return EntityVisitResult::Recurse;
            }
        }
        EntityVisitResult::Continue
    }

    /// Returns the scope of the operands, if `entity` is a call that runs at compile time.
    fn scan_reference(
        &mut self,
        entity: Entity<'tu>,
        scope: Scope,
        summary: &mut Summary,
    ) -> Option<Scope> {
        let is_call = entity.get_kind() == Kind::CallExpr;
        summary.has_call |= is_call;
        summary.is_dependent |= scope.is_pattern && names_template_parameter(entity);
        let function = entity.get_reference().filter(|&named| is_function(named))?;
        let constant_scope = (is_call && self.needs_call_graph && evaluate(entity).is_some())
            .then(|| scope.with_context(EvaluationContext::ConstantEvaluated));
        summary.has_string |= function.is_variadic();
        // The callee of any other call is a child, and makes the reference.
        if !is_call || function.get_kind() == Kind::Constructor {
            self.add_reference(function, constant_scope.unwrap_or(scope));
        }
        constant_scope
    }

    /// The body counts as code of the enclosing function.
    fn visit_lambda(&mut self, lambda: Entity<'tu>, outer: Scope) {
        let mut scope = Scope { has_deduced_result: true, ..outer };
        scope.surroundings.initialized_object = None;
        if scope.surroundings.context == EvaluationContext::ConstantEvaluated {
            scope.surroundings.context = EvaluationContext::Evaluated;
        }
        let children = lambda.get_children();
        let is_generic = children.iter().any(|child| {
            child.is_declaration()
                && child.get_type().map(ignore_reference).is_some_and(is_dependent)
        });
        let scope = if is_generic { scope.into_pattern() } else { scope };
        if !scope.is_system && !scope.is_pattern {
            self.mark_captured_variables(lambda);
        }
        // The body may run at any later time, and any number of times.
        self.with_region(Statement::EnterLoop, outer, |this| {
            children.into_iter().for_each(|child| this.visit_statement(child, scope));
        });
    }

    /// A call of `lambda` can change the floating variables that it captures, as it can a global.
    fn mark_captured_variables(&mut self, lambda: Entity<'tu>) {
        let start = self.find_start(lambda).position;
        lambda.visit_children(|child, parent| {
            // An implicit conversion reads the value.
            if child.get_kind() == Kind::DeclRefExpr
                && parent.get_kind() != Kind::UnexposedExpr
                && child.get_type().and_then(to_arithmetic).is_some_and(|ty| ty.is_floating())
                && let Some(variable) = child.get_reference()
                && self.find_token(variable).position < start
            {
                let index = self.intern_declaration(variable);
                self.unit.declarations[index].kind = DeclarationKind::Global;
            }
            EntityVisitResult::Recurse
        });
    }
}

/// Clang spells a template parameter in a canonical type as `type-parameter-DEPTH-INDEX`.
fn is_dependent(canonical: Type) -> bool {
    (canonical.get_kind() == TypeKind::Unexposed || to_arithmetic(canonical).is_none()) && {
        let spelling = canonical.get_display_name();
        spelling.contains("type-parameter-") || spelling == "auto"
    }
}

/// Whether `entity` refers to a template parameter, to a member of the template that it is in, or
/// to a constant that is computed from one of those.
fn names_template_parameter(entity: Entity) -> bool {
    is_dependent_name(entity, &mut FxHashSet::default())
}

fn is_dependent_name<'tu>(entity: Entity<'tu>, visited: &mut FxHashSet<Entity<'tu>>) -> bool {
    entity.get_reference().is_some_and(|named| match named.get_kind() {
        Kind::TemplateTypeParameter
        | Kind::NonTypeTemplateParameter
        | Kind::TemplateTemplateParameter => true,
        Kind::FieldDecl | Kind::Method | Kind::EnumConstantDecl => is_templated(named),
        Kind::VarDecl if is_integer_constant(named) && visited.insert(named) => named
            .visit_children(|part, _| {
                let has_dependent_type = part.is_expression()
                    && part.get_type().is_some_and(|ty| {
                        ty.get_kind() == TypeKind::Dependent
                            || is_dependent(ty.get_canonical_type())
                    });
                match has_dependent_type || is_dependent_name(part, visited) {
                    true => EntityVisitResult::Break,
                    false => EntityVisitResult::Recurse,
                }
            }),
        _ => false,
    })
}

fn is_integer_constant(variable: Entity) -> bool {
    variable.get_type().is_some_and(|ty| {
        ty.get_canonical_type().is_const_qualified()
            && to_arithmetic(ty).is_some_and(|ty| !ty.is_floating())
    })
}
