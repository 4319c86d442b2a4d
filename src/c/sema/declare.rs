//! Declaring names, and finding them again.

use super::operator::OperandClass;
use super::{ObjectRepresentation, Sema, Strictness};
use crate::c::builtins::{self, Builtin, Predeclared};
use crate::c::error::SemaErrorKind;
use crate::c::scope::Binding;
use crate::dialect::Language;
use crate::ir::{
    Arity, Declaration, DeclarationId, DeclarationKind, EvaluationContext, ExprId, ExprKind,
    FormatAttribute, FunctionDecl, FunctionId, Length, LibraryFunction, MathFunction, Prototype,
    StringId, TypeId, TypeKind, TypeSpecifier, ValueCategory,
};
use crate::promote::Constant;
use crate::source::{Interner, Location, Symbol, Token};
use crate::types::{Integer, Real, Type};

/// A name whose value is known.
pub(super) struct ConstantBinding {
    ty: TypeId,
    declaration: DeclarationId,
    value: ConstantValue,
}

#[derive(Clone, Copy)]
enum ConstantValue {
    Enumerator(i128),
    Scalar(Constant),
    Constexpr(Constant),
    String(StringId),
    Image(u32),
}

/// What an initializer put into an object, if that can be folded.
pub enum ConstantInitializer {
    Scalar(Constant),
    /// The scalar of a `constexpr` object, whose name counts as a literal.
    Constexpr(Constant),
    String(StringId),
    Image(ObjectRepresentation),
}

/// What one declaration says of a function.
#[derive(Clone, Copy)]
pub struct FunctionDeclaration {
    pub ty: TypeId,
    pub prototype: Prototype,
    pub is_static: bool,
    pub is_overloadable: bool,
    pub format: Option<FormatAttribute>,
    pub second_format: Option<FormatAttribute>,
    pub finite_math: Option<bool>,
    pub format_args: u32,
    pub has_unsafe_math: bool,
}

impl Sema<'_> {
    /// Records the declaration of `name`, without binding it.
    #[inline]
    pub fn add_declaration(
        &mut self,
        kind: DeclarationKind,
        name: Token,
        type_specifier: Option<TypeSpecifier>,
    ) -> DeclarationId {
        self.ir.add_declaration(Declaration {
            kind,
            name: name.symbol,
            location: name.location,
            type_specifier,
        })
    }

    /// Declares an object that other declarations may name too, and keeps what they have said.
    pub fn declare_linked(&mut self, declaration: DeclarationId, ty: TypeId) {
        let is_unsized =
            matches!(self.ir.types.kind(ty), TypeKind::Array { length: Length::Unknown, .. });
        match self.scopes.get(self.ir.arena[declaration].name) {
            Binding::Constant(_) if self.scopes.depth() == 0 => {}
            Binding::Variable(old, _) if is_unsized && self.ir.types.are_compatible(old, ty) => {}
            _ => self.define_object(declaration, ty, None),
        }
    }

    /// Declares an object, with what its initializer put there.
    pub fn define_object(
        &mut self,
        declaration: DeclarationId,
        ty: TypeId,
        constant_initializer: Option<ConstantInitializer>,
    ) {
        let value = match constant_initializer.filter(|_| ty.is_const() && !ty.is_volatile()) {
            None => {
                return self
                    .scopes
                    .bind(self.ir.arena[declaration].name, Binding::Variable(ty, declaration));
            }
            Some(ConstantInitializer::Scalar(constant)) => ConstantValue::Scalar(constant),
            Some(ConstantInitializer::Constexpr(constant)) => ConstantValue::Constexpr(constant),
            Some(ConstantInitializer::String(string)) => ConstantValue::String(string),
            Some(ConstantInitializer::Image(image)) => {
                self.images.push(image);
                ConstantValue::Image(self.images.len() as u32 - 1)
            }
        };
        self.bind_constant(declaration, ty, value);
    }

    /// The value of an object of type `ty` after `value`, already converted, initializes it.
    pub fn fold_initializer(&self, ty: TypeId, value: ExprId) -> Option<ConstantInitializer> {
        if !ty.is_const() {
            return None;
        }
        if let Some(arithmetic) = self.ir.types.arithmetic(ty) {
            let constant = self.ir.arena.constant(value)?;
            return Some(ConstantInitializer::Scalar(self.dialect.stored(arithmetic, constant)));
        }
        self.ir
            .arena
            .string(value)
            .filter(|_| self.ir.types.pointee(ty).is_some_and(TypeId::is_const))
            .map(ConstantInitializer::String)
    }

    pub fn declare_enumerator(&mut self, name: Token, ty: TypeId, value: i128) {
        let declaration = self.add_declaration(DeclarationKind::Enumerator, name, None);
        self.bind_constant(declaration, ty, ConstantValue::Enumerator(value));
    }

    fn bind_constant(&mut self, declaration: DeclarationId, ty: TypeId, value: ConstantValue) {
        self.scopes.bind(
            self.ir.arena[declaration].name,
            Binding::Constant(self.constant_bindings.len() as u32),
        );
        self.constant_bindings.push(ConstantBinding { ty, declaration, value });
    }

    /// Declares a function, or adds to what earlier declarations said of it.
    pub fn declare_function(&mut self, name: Symbol, new: FunctionDeclaration) -> FunctionId {
        let earlier = match self.scopes.get(name) {
            Binding::Function(id) if !self.builtins.contains_key(&id) => Some(id),
            _ => None,
        };
        let same = earlier.and_then(|last| match new.is_overloadable {
            true => self
                .overloads(last)
                .find(|&overload| self.ir.types.are_compatible(self.ir.arena[overload].ty, new.ty)),
            false => Some(last),
        });
        let id = same.unwrap_or_else(|| self.add_function(name, new.ty, earlier));
        let keeps_prototype = self.arity(new.ty) == Some(Arity::Unprototyped)
            && self.arity(self.ir.arena[id].ty) != Some(Arity::Unprototyped);
        let function = &mut self.ir.arena[id];
        function.ty = if keeps_prototype { function.ty } else { new.ty };
        function.prototype = function.prototype.filter(|_| keeps_prototype).or(Some(new.prototype));
        function.is_internal |= new.is_static || new.is_overloadable;
        function.has_unsafe_math |= new.has_unsafe_math;
        function.finite_math = new.finite_math.or(function.finite_math);
        let earlier_formats = [new.second_format, function.format, function.second_format];
        function.format = new.format.or(function.format);
        let format_index = function.format.map(|format| format.string);
        function.second_format =
            earlier_formats.into_iter().flatten().find(|other| Some(other.string) != format_index);
        function.format_args |= new.format_args;
        id
    }

    /// `last` and the overloads that were declared before it.
    pub(super) fn overloads(&self, last: FunctionId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(Some(last), |&id| self.ir.arena[id].earlier_overload)
    }

    fn arity(&self, function: TypeId) -> Option<Arity> {
        self.ir.types.signature(function).map(|signature| signature.arity)
    }

    pub(super) fn add_function(
        &mut self,
        name: Symbol,
        ty: TypeId,
        earlier: Option<FunctionId>,
    ) -> FunctionId {
        let id = self.ir.add_function(FunctionDecl {
            earlier_overload: earlier,
            ..FunctionDecl::new(name, ty)
        });
        // A declaration in a block names the same function as the one at file scope.
        if self.scopes.depth() > 0 {
            self.deferred_references.push((Some(id), name));
        }
        self.scopes.bind(name, Binding::Function(id));
        id
    }

    /// Records which library function `id` is. Most declared functions are never used, so this is
    /// done at a use or a definition.
    pub fn resolve_library_function(&mut self, id: FunctionId, names: &Interner) {
        let function = &mut self.ir.arena[id];
        if !std::mem::replace(&mut function.is_library_resolved, true) {
            function.library =
                LibraryFunction::from_name(&names.text(function.name)).filter(|library| {
                    !function.is_internal || matches!(library, LibraryFunction::Format(_))
                });
        }
        if let Some(MathFunction { family, precision: Real::Double }) = function.math_function() {
            let name = names.get([family, "f"].concat().as_bytes());
            function.float_variant = match name.map(|name| self.scopes.get(name)) {
                Some(Binding::Function(id)) => Some(id),
                _ => None,
            };
        }
    }

    /// Records that the current code needs the function `id`, unless that code cannot run.
    pub(super) fn add_reference(&mut self, id: FunctionId) {
        // An unevaluated operand may be one of `asm`.
        if !matches!(
            self.ir.evaluation_context,
            EvaluationContext::Dead
                | EvaluationContext::UnreachableBranch
                | EvaluationContext::Discarded
        ) {
            self.ir.call_graph.add_edge(self.ir.enclosing_function, id, self.ir.enclosing_loop);
        }
    }

    /// An identifier as an expression. `is_called` tells that a `(` follows.
    pub fn build_name_reference(
        &mut self,
        token: Token,
        is_called: bool,
        names: &Interner,
    ) -> ExprId {
        let (name, location) = (token.symbol, token.location);
        let variable = |declaration, string| ExprKind::Variable { declaration, string };
        let mut is_literal = false;
        let (kind, ty, value_category, constant) = match self.scopes.get(name) {
            Binding::Variable(ty, declaration) => {
                (variable(declaration, None), ty, ValueCategory::Object, None)
            }
            Binding::Function(id) => {
                self.resolve_library_function(id, names);
                // A call of an overloaded name refers to the overload that its arguments select.
                if !(is_called && self.ir.arena[id].is_overloaded()) {
                    self.add_reference(id);
                }
                (ExprKind::Function(id), self.ir.arena[id].ty, ValueCategory::Object, None)
            }
            Binding::Constant(index) => {
                let ConstantBinding { ty, declaration, value } =
                    self.constant_bindings[index as usize];
                match value {
                    ConstantValue::Enumerator(value) => (
                        ExprKind::Enumerator(declaration),
                        ty,
                        ValueCategory::Value,
                        Some(Constant::Integer(value)),
                    ),
                    ConstantValue::Scalar(constant) | ConstantValue::Constexpr(constant) => {
                        is_literal = matches!(value, ConstantValue::Constexpr(_));
                        (variable(declaration, None), ty, ValueCategory::Object, Some(constant))
                    }
                    ConstantValue::String(string) => {
                        (variable(declaration, Some(string)), ty, ValueCategory::Object, None)
                    }
                    ConstantValue::Image(image) => (
                        variable(declaration, None),
                        ty,
                        ValueCategory::Image { image, offset: 0 },
                        None,
                    ),
                }
            }
            _ if self.declare_intrinsic(name, names)
                || is_called && self.declare_implicitly(name, &names.text(name)) =>
            {
                return self.build_name_reference(token, is_called, names);
            }
            _ => {
                let ty = self.report_undeclared(name, location);
                return self.ir.push_leaf(ty, location);
            }
        };
        let id = self.ir.push(kind, ty, location, location);
        self.ir.with_value_category(id, value_category);
        self.ir.info_mut(id).is_literal = is_literal;
        self.ir.with_constant(id, constant)
    }

    /// Reports a name that has no declaration, at its first occurrence.
    pub fn report_undeclared(&mut self, name: Symbol, location: Location) -> TypeId {
        self.diagnostics.has_seen_unknown_name = true;
        if self.diagnostics.reported_undeclared_names.insert(name) {
            self.report(location, SemaErrorKind::Undeclared(name));
        }
        TypeId::POISON
    }

    /// Declares a built-in function, or where that is allowed any that is called without a declaration.
    fn declare_implicitly(&mut self, name: Symbol, text: &str) -> bool {
        let assumes_int = self.declares_implicitly && !self.diagnostics.has_missing_header;
        let builtin: Option<Builtin> = builtins::find_function(self.dialect, text)
            .or_else(|| builtins::find_library_function(text).filter(|_| assumes_int));
        if builtin.is_none() && (!assumes_int || text.starts_with("__builtin_")) {
            return false;
        }
        let int = self.ir.types.intern_arithmetic(Integer::Int);
        let ty = self.ir.types.function(int, [], Arity::Unprototyped);
        let id = self.add_function(name, ty, None);
        self.ir.arena[id].is_builtin = builtin.is_some();
        self.builtins.extend(builtin.map(|builtin| (id, builtin)));
        true
    }

    pub fn is_predeclared_type(&self, name: Symbol, names: &Interner) -> bool {
        self.find_predeclared(&names.text(name)).is_some()
    }

    /// A query has the types of `<arm_neon.h>` without including it.
    fn find_predeclared(&self, name: &str) -> Option<Predeclared> {
        let is_query = self.strictness == Strictness::Strict;
        builtins::find_type(self.dialect, name)
            .or_else(|| is_query.then(|| builtins::find_neon_type(self.dialect, name))?)
    }

    /// The type that an identifier without a binding names, such as `float4` or `__uint128_t`.
    pub fn predeclared_type(
        &mut self,
        name: Symbol,
        location: Location,
        names: &Interner,
    ) -> Option<TypeId> {
        Some(match self.find_predeclared(&names.text(name))? {
            Predeclared::Arithmetic(ty) => self.declared_type(ty, location),
            Predeclared::Opaque => self.ir.types.opaque(),
        })
    }

    /// Reports a value or an object of type `half` in OpenCL C without `cl_khr_fp16`, where one can
    /// only point to it.
    #[inline]
    pub fn check_value_type(&mut self, ty: TypeId, location: Location) {
        if self.dialect.language() != Language::OpenCl
            || self.ir.evaluation_context == EvaluationContext::Unevaluated
        {
            return;
        }
        match self.ir.types.kind(ty) {
            TypeKind::Array { element, .. } => self.check_value_type(element, location),
            TypeKind::Arithmetic(ty) => {
                if let Err(invalid) = self.dialect.validate(ty) {
                    self.report(location, SemaErrorKind::MissingType(invalid));
                }
            }
            _ => {}
        }
    }

    /// The length that `length` gives an array.
    pub fn array_length(&mut self, length: ExprId) -> Length {
        match (self.ir.integer_value(length).map(u64::try_from), self.classify_operand(length)) {
            (Some(Ok(length)), _) => Length::Fixed(length),
            (None, OperandClass::Integer) => Length::Variable,
            _ if self.ir.type_of(length).is_poison() => Length::Unreadable,
            _ => {
                self.report_if_strict(self.ir.arena[length].location, SemaErrorKind::NotConstant);
                Length::Unreadable
            }
        }
    }

    /// An arithmetic type that the source spells, which the dialect may not support.
    #[inline]
    pub fn declared_type(&mut self, ty: Type, location: Location) -> TypeId {
        match self.dialect.validate(ty) {
            Ok(()) => self.ir.types.intern_arithmetic(match ty.element().real() {
                Some(real) => ty.with_element(self.dialect.canonical(real).into()),
                None => ty,
            }),
            Err(_) if ty == Real::Half.into() => self.ir.types.intern_arithmetic(ty),
            Err(invalid)
                if ty.element().real().is_some_and(|real| !self.dialect.has_real_type(real)) =>
            {
                self.report_and_poison(location, SemaErrorKind::MissingType(invalid))
            }
            Err(invalid) => self.report_and_poison(location, SemaErrorKind::Invalid(invalid)),
        }
    }
}
