//! Functions: their bodies, their properties, and which of them the compiler emits.

use clang::{Entity, EntityKind as Kind, Linkage};

use super::expression::Usage;
use super::{Extractor, Scope};
use crate::clang::syntax::{
    DeviceRole, Function, FunctionDetails, FunctionIndex, Reference, Statement,
};
use crate::clang::worker::cursor::{
    find_class, has_keyword, ignore_reference, is_deduced, is_function, is_instantiation,
    is_member_function, is_templated, list_ancestors, print_declaration, to_arithmetic,
};
use crate::ir::{ConversionContext, EvaluationContext};

impl<'tu> Extractor<'tu> {
    /// The index of a function or a class. A new one is visited later.
    pub(super) fn intern_function(&mut self, entity: Entity<'tu>) -> FunctionIndex {
        *self.function_indices.entry(entity.get_canonical_entity()).or_insert_with(|| {
            let name = entity.get_name().unwrap_or_default();
            self.unit.functions.push(Function { name, ..Function::default() });
            self.functions.push(entity);
            self.functions.len() - 1
        })
    }

    /// Records that the code in `scope` names `function`.
    pub(super) fn add_reference(&mut self, function: Entity<'tu>, scope: Scope) {
        let callee = self.intern_function(function);
        self.referenced_functions.insert(callee);
        let surroundings = scope.surroundings;
        let is_emitted = match surroundings.context {
            EvaluationContext::Evaluated => true,
            // A table of function pointers is constant too.
            EvaluationContext::ConstantEvaluated => !has_keyword(function, &["constexpr"]),
            _ => false,
        };
        if is_emitted && !scope.is_pattern {
            let (caller, enclosing_loop) = (surroundings.function, surroundings.enclosing_loop);
            self.unit.references.push(Reference { caller, callee, enclosing_loop });
        }
    }

    /// Visits each function that was found, and each that those refer to.
    pub(super) fn visit_functions(&mut self) {
        let mut instantiations = Vec::new();
        let mut index = 0;
        loop {
            while let Some(variable) = self.pending_variables.pop() {
                match variable.get_kind() {
                    Kind::UnexposedDecl => self.visit_declaration(variable, Scope::default()),
                    _ => self.visit_instantiated_member(variable),
                }
            }
            let Some(&entity) = self.functions.get(index) else { break };
            let mut scope = Scope::default();
            scope.surroundings.function = Some(index);
            if !is_function(entity) {
                self.visit_class(entity, scope);
            } else {
                self.add_class_references(entity, scope);
                if entity.get_kind() == Kind::Constructor {
                    self.visit_default_initializers(entity);
                }
                if let Some(definition) = entity.get_definition() {
                    scope.surroundings.is_in_template = is_instantiation(definition);
                    instantiations.extend(scope.surroundings.is_in_template.then_some(index));
                    self.visit_definition(definition, index, scope);
                }
            }
            index += 1;
        }
        // Only an explicit instantiation has no reference.
        for index in instantiations {
            self.unit.functions[index].is_exported = !self.referenced_functions.contains(&index);
        }
    }

    /// The members of an instantiated class are not listed, nor are their initializers.
    fn visit_default_initializers(&mut self, constructor: Entity<'tu>) {
        let class = constructor.get_semantic_parent().and_then(|class| class.get_type());
        for field in class.and_then(|class| class.get_fields()).unwrap_or_default() {
            self.visit_instantiated_member(field);
        }
    }

    /// Visits the initializer of `member` once, if that is a data member of an instantiation.
    fn visit_instantiated_member(&mut self, member: Entity<'tu>) {
        let is_instantiated = list_ancestors(member)
            .skip(1)
            .take_while(|&scope| !is_function(scope))
            .any(is_instantiation);
        if is_instantiated
            && !member.is_in_system_header()
            && !is_templated(member)
            && self.visited_members.insert(member)
        {
            let mut scope = Scope::default();
            scope.surroundings.is_in_template = true;
            self.visit_variable(member, scope);
        }
    }

    /// A constructor emits the virtual functions and the destructor, and so does a key function.
    fn add_class_references(&mut self, function: Entity<'tu>, scope: Scope) {
        let Some(class) = function.get_semantic_parent().filter(|_| self.needs_call_graph) else {
            return;
        };
        if function.get_kind() == Kind::Constructor || function.is_virtual_method() {
            self.add_reference(class, scope);
        }
        if is_implicitly_used(function) && !is_templated(function) {
            let mut scope = scope;
            scope.surroundings.function = Some(self.intern_function(class));
            self.add_reference(function, scope);
        }
    }

    /// Adds the calls that libclang does not show: those for bases and members.
    fn visit_class(&mut self, class: Entity<'tu>, scope: Scope) {
        if !self.needs_call_graph || class.is_in_system_header() || is_templated(class) {
            return;
        }
        for member in class.get_children() {
            if is_implicitly_used(member) {
                self.add_reference(member, scope);
            } else if matches!(member.get_kind(), Kind::BaseSpecifier | Kind::FieldDecl)
                && let Some(part) = member.get_type().and_then(find_class)
            {
                let constructor =
                    part.get_children().into_iter().find(Entity::is_default_constructor);
                self.add_reference(constructor.unwrap_or(part), scope);
            }
        }
    }

    fn visit_definition(
        &mut self,
        definition: Entity<'tu>,
        index: FunctionIndex,
        mut scope: Scope,
    ) {
        scope.is_system = definition.is_in_system_header();
        // Only a template of a system header can call back into other code.
        if scope.is_system && !(self.needs_call_graph && scope.surroundings.is_in_template) {
            return;
        }
        if is_templated(definition) {
            scope = scope.into_pattern();
        }
        let children = definition.get_children();
        if !scope.is_pattern {
            if self.needs_call_graph
                && definition.is_inline_function()
                && has_keyword(definition, &["consteval"])
            {
                scope = scope.with_context(EvaluationContext::ConstantEvaluated);
            }
            let has_attribute = |kind| children.iter().any(|child| child.get_kind() == kind);
            let is_exported = !scope.surroundings.is_in_template && is_exported(definition);
            let function = &mut self.unit.functions[index];
            function.is_exported = is_exported;
            function.device_role = match has_attribute(Kind::CudaDeviceAttr) {
                _ if has_attribute(Kind::CudaGlobalAttr) => Some(DeviceRole::Kernel),
                true if is_exported && !has_attribute(Kind::CudaHostAttr) => {
                    Some(DeviceRole::Exported)
                }
                _ => None,
            };
        }
        scope.has_deduced_result = definition.get_result_type().is_none_or(is_deduced);
        let mut previous = definition;
        for child in children {
            let follows_name =
                previous.is_reference() && definition.get_kind() == Kind::Constructor;
            if child.get_kind() == Kind::ParmDecl {
                // A default argument is instantiated only where it is used.
                let is_pattern = scope.surroundings.is_in_template;
                self.visit_variable(child, Scope { is_pattern, ..scope });
            } else if child.is_statement() {
                self.with_region(Statement::EnterFunction, scope, |this| {
                    this.visit_statement(child, scope)
                });
            } else if child.is_expression() && follows_name {
                let (reason, context) = (ConversionContext::Initializer, previous);
                let usage = Usage::Converted { reason, context, to: None, is_type_exposed: false };
                let member =
                    previous.get_reference().filter(|_| previous.get_kind() == Kind::MemberRef);
                let mut scope = scope;
                scope.surroundings.initialized =
                    member.map(|member| self.intern_declaration(member));
                self.visit_full_expression(child, usage, scope);
            } else if child.is_expression() {
                self.visit_statement(child, scope.with_context(EvaluationContext::Unevaluated));
            }
            previous = child;
        }
    }

    /// Adds what only a function in a reported expression needs.
    pub(super) fn describe_function(&mut self, index: FunctionIndex) {
        if self.unit.functions[index].details.is_some() {
            return;
        }
        let (function, name) = (self.functions[index], self.unit.functions[index].name.clone());
        let ty = function.get_type().filter(|_| is_function(function));
        let parameters = ty.and_then(|ty| ty.get_argument_types()).unwrap_or_default();
        let float_name = format!("{name}f");
        let instantiation = (function.get_definition())
            .filter(|&definition| is_function(definition) && is_instantiation(definition))
            .filter(|definition| !definition.is_in_system_header())
            .map(|definition| print_declaration(definition).replace("template<> ", ""));
        let latest = function.get_definition().unwrap_or(function);
        let has_floating_parameter = (parameters.iter())
            .any(|&ty| to_arithmetic(ignore_reference(ty)).is_some_and(|ty| ty.is_floating()));
        let declared = has_floating_parameter.then(|| latest.get_arguments()).flatten();
        self.unit.functions[index].details = Some(FunctionDetails {
            declaration: self.intern_declaration(latest),
            parameter_declarations: (declared.into_iter().flatten())
                .map(|parameter| self.intern_declaration(parameter))
                .collect(),
            result: self.describe_type(function.get_result_type()),
            parameters: parameters.into_iter().map(|ty| self.describe_type(Some(ty))).collect(),
            is_variadic: function.is_variadic(),
            is_library: name.starts_with("__builtin_") || self.is_library_function(function),
            is_numeric_limit: function.is_in_system_header()
                && function.get_semantic_parent().and_then(|class| class.get_name()).as_deref()
                    == Some("numeric_limits"),
            has_float_variant: self.inheritance.library_names.contains(&float_name)
                && !self.inheritance.user_names.contains(&float_name),
            format: function.has_attributes().then(|| find_format_attribute(function)).flatten(),
            instantiation,
        });
    }

    fn is_library_function(&self, function: Entity<'tu>) -> bool {
        let scopes = Vec::from_iter(list_ancestors(function).skip(1));
        let outermost = scopes.iter().rfind(|scope| scope.get_kind() != Kind::LinkageSpec);
        let is_system = function.get_canonical_entity().is_in_system_header();
        function.get_kind() == Kind::FunctionDecl
            && match outermost {
                Some(namespace) => is_system && namespace.get_name().as_deref() == Some("std"),
                None => {
                    let has_c_linkage = !self.language.is_cxx() || !scopes.is_empty();
                    is_system
                        || (has_c_linkage && function.get_linkage() == Some(Linkage::External))
                }
            }
    }
}

fn is_implicitly_used(member: Entity) -> bool {
    member.get_kind() == Kind::Destructor || member.is_virtual_method()
}

fn is_exported(definition: Entity) -> bool {
    let is_method =
        matches!(definition.get_kind(), Kind::ObjCInstanceMethodDecl | Kind::ObjCClassMethodDecl);
    is_method
        || (definition.get_linkage() == Some(Linkage::External) && !definition.is_inline_function())
        || (definition.has_attributes()
            && has_keyword(definition, &["used", "constructor", "destructor"]))
}

fn find_format_attribute(function: Entity) -> Option<(String, u16, u16)> {
    let text = print_declaration(function);
    let (_, rest) = text.split_once("((format(").or_else(|| text.split_once("gnu::format("))?;
    let mut arguments = rest.split_once(')')?.0.split(", ");
    let archetype = arguments.next()?.to_owned();
    let has_object = function.get_kind() == Kind::Constructor
        || (is_member_function(function) && !function.is_static_method());
    let mut numbers = arguments
        .filter_map(|number| Some(number.parse::<u16>().ok()?.saturating_sub(has_object.into())));
    Some((archetype, numbers.next()?, numbers.next()?))
}
