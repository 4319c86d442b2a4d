//! Finds the functions and the initializers in declarations.

use clang::source::SourceRange;
use clang::{Entity, EntityKind as Kind, StorageClass};

use super::expression::Usage;
use super::{Extractor, Scope, find_math_name};
use crate::clang::worker::cursor::{
    evaluate, has_keyword, ignore_implicit, is_array, is_deduced, is_function, is_templated,
    list_operands,
};
use crate::ir::{ConversionContext, EvaluationContext};

impl<'tu> Extractor<'tu> {
    pub(super) fn visit_declaration(&mut self, entity: Entity<'tu>, scope: Scope) {
        let kind = entity.get_kind();
        let is_container =
            matches!(kind, Kind::Namespace | Kind::LinkageSpec | Kind::UnexposedDecl);
        if !scope.is_system && entity.is_in_system_header() {
            return self.visit_system_declaration(entity);
        }
        match kind {
            _ if is_function(entity) => {
                if !scope.is_system {
                    self.inheritance.user_names.extend(find_math_name(entity));
                    self.visit_function_declaration(entity, scope);
                }
            }
            Kind::VarDecl | Kind::FieldDecl | Kind::ParmDecl => self.visit_variable(entity, scope),
            Kind::ClassTemplate
            | Kind::ClassTemplatePartialSpecialization
            | Kind::TypeAliasTemplateDecl => self.visit_members(entity, scope.into_pattern()),
            // A structured binding is unexposed, and has its initializer as a child.
            _ if is_container && scope.surroundings.function.is_some() => {
                self.visit_children(entity, scope);
            }
            // So is a variable template.
            Kind::UnexposedDecl if !list_operands(entity).is_empty() => {
                self.visit_members(entity, scope.into_pattern());
            }
            _ => self.visit_members(entity, scope),
        }
    }

    fn visit_system_declaration(&mut self, entity: Entity<'tu>) {
        match entity.get_kind() {
            Kind::FunctionDecl if entity.get_template().is_none() => {
                self.inheritance.library_names.extend(find_math_name(entity));
            }
            Kind::LinkageSpec => {
                for child in entity.get_children() {
                    self.visit_declaration(child, Scope::default());
                }
            }
            _ => {}
        }
    }

    fn visit_members(&mut self, entity: Entity<'tu>, scope: Scope) {
        let context = match entity.get_kind() {
            Kind::EnumConstantDecl | Kind::StaticAssert | Kind::UnexposedDecl => {
                EvaluationContext::ConstantEvaluated
            }
            _ => EvaluationContext::Unevaluated,
        };
        for child in entity.get_children() {
            if child.is_declaration() {
                self.visit_declaration(child, scope);
            } else if child.is_expression() {
                self.visit_statement(child, scope.with_context(context));
            }
        }
    }

    fn visit_function_declaration(&mut self, function: Entity<'tu>, scope: Scope) {
        if function.is_definition() {
            self.intern_function(function);
            return;
        }
        let mut scope = if is_templated(function) { scope.into_pattern() } else { scope };
        for parameter in function.get_children() {
            if parameter.get_kind() == Kind::ParmDecl && !list_operands(parameter).is_empty() {
                scope.surroundings.function = Some(self.intern_function(function));
                self.visit_variable(parameter, scope);
            }
        }
    }

    pub(super) fn visit_variable(&mut self, variable: Entity<'tu>, mut scope: Scope) {
        let mut operands = list_operands(variable);
        let initializer = operands.pop_if(|&mut last| is_initializer(variable, last));
        for operand in operands {
            self.visit_statement(operand, scope.with_context(EvaluationContext::Unevaluated));
        }
        let Some(initializer) = initializer else { return };
        // The definition of a static member is outside its class template.
        if variable.get_kind() == Kind::VarDecl && is_templated(variable) {
            scope = scope.into_pattern();
        }
        if variable.get_kind() == Kind::FieldDecl {
            let class = variable.get_semantic_parent();
            scope.surroundings.function = class.map(|class| self.intern_function(class));
        } else if self.is_constant_initialized(variable, scope) {
            scope = scope.with_context(EvaluationContext::ConstantEvaluated);
        }
        let is_type_exposed =
            variable.get_type().is_none_or(is_deduced) || has_deduced_arguments(variable);
        scope.surroundings.initialized =
            (!scope.is_system).then(|| self.intern_declaration(variable));
        let list = ignore_implicit(initializer);
        if list.get_kind() == Kind::InitListExpr && !scope.is_system && !scope.is_pattern {
            scope.surroundings.initialized_object = scope.surroundings.initialized;
            return self.visit_list(list, is_type_exposed, scope);
        }
        let reason = ConversionContext::Initializer;
        let usage = Usage::Converted { reason, context: variable, to: None, is_type_exposed };
        self.visit_full_expression(initializer, usage, scope);
    }

    fn is_constant_initialized(&self, variable: Entity<'tu>, scope: Scope) -> bool {
        if variable.get_kind() != Kind::VarDecl || scope.is_pattern {
            return false;
        }
        let is_static = scope.surroundings.function.is_none()
            || variable.get_storage_class() == Some(StorageClass::Static);
        if !self.language.is_cxx() {
            return is_static;
        }
        let is_const = variable
            .get_type()
            .is_some_and(|ty| ty.get_canonical_type().is_const_qualified() || is_array(ty));
        (is_static || is_const)
            && (evaluate(variable).is_some() || has_keyword(variable, &["constexpr", "constinit"]))
    }
}

/// Whether the last expression under `variable` is its initializer, and not a part of its type.
fn is_initializer(variable: Entity, expression: Entity) -> bool {
    if variable.is_bit_field() {
        return false;
    }
    if variable.get_type().is_some_and(is_array) {
        return expression.get_type().is_some_and(is_array);
    }
    let name = variable.get_location().map(|location| location.get_expansion_location());
    let end = expression.get_range().map(|range| range.get_end().get_expansion_location());
    name.zip(end).is_none_or(|(name, end)| name.file != end.file || name.offset <= end.offset)
}

/// Whether the type of `variable` names a class template without its arguments.
fn has_deduced_arguments(variable: Entity) -> bool {
    let children = variable.get_children();
    let template_count =
        children.iter().filter(|child| child.get_kind() == Kind::TemplateRef).count();
    template_count > 0
        && variable.get_range().zip(variable.get_location()).is_none_or(|(range, name)| {
            let tokens = SourceRange::new(range.get_start(), name).tokenize();
            tokens.iter().filter(|token| token.get_spelling() == "<").count() < template_count
        })
}
