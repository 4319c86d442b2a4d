//! Functions: their declarations, and their definitions in the prototype style and in K&R's.

use rustc_hash::FxHashMap;

use super::declarator::{Declarator, DeclaratorKind, Parameter};
use super::specifier::Specifiers;
use super::{Parsed, Parser};
use crate::c::keyword::StorageClass;
use crate::c::sema::FunctionDeclaration;
use crate::dialect::Simplification;
use crate::ir::{Arity, DeclarationKind, EvaluationContext, FunctionId, RegionKind, TypeId};
use crate::source::{Symbol, Token, TokenKind};
use crate::types::Integer;

/// Whether a function's declarator has a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionForm {
    Declaration,
    Definition,
}

impl Parser<'_, '_> {
    pub(super) fn declare_function(
        &mut self,
        name: Token,
        specifiers: &Specifiers,
        Declarator { ty, attributes, .. }: &Declarator,
        first_parameter: usize,
        form: FunctionForm,
    ) -> FunctionId {
        let parameters =
            self.parameters[first_parameter..].iter().map(|parameter| parameter.declaration);
        let declaration =
            self.sema.add_declaration(DeclarationKind::Function, name, specifiers.type_specifier);
        let prototype =
            self.sema.ir.add_prototype(declaration, parameters, self.sema.ir.last_token);
        let declaration = FunctionDeclaration {
            ty: *ty,
            prototype,
            is_static: specifiers.storage == StorageClass::Static,
            is_overloadable: attributes.is_overloadable
                || self.tokens.facts().pragmas.get(self.sema.ir.pragmas).overloadable
                || self.sema.follows_cxx(),
            format: attributes.format,
            second_format: attributes.second_format,
            finite_math: attributes.finite_math,
            format_args: attributes.format_args,
            has_unsafe_math: attributes.has_unsafe_math,
        };
        let id = self.sema.declare_function(name.symbol, declaration);
        let is_static = declaration.is_static
            || (self.sema.ir.arena[id].is_internal && !declaration.is_overloadable);
        let is_extern = specifiers.storage == StorageClass::Extern;
        // GNU C and C99 give `inline` and `extern inline` opposite meanings.
        let exports = match attributes.is_gnu_inline || self.sema.dialect.options().gnu89_inline {
            true => form == FunctionForm::Definition && !(specifiers.is_inline && is_extern),
            false => !specifiers.is_inline || is_extern,
        };
        let keeps_unused = form == FunctionForm::Definition
            && !specifiers.is_inline
            && !self.sema.dialect.code_generator().simplifies(Simplification::UnusedStaticFunction);
        if attributes.is_kept || keeps_unused || (exports && !is_static) {
            self.sema.ir.call_graph.add_edge(None, id, None);
        }
        if attributes.is_alias {
            self.tokens.add_alias(name.symbol, self.token.location);
        }
        id
    }

    /// Whether a body follows the declarator whose parameters start at `first_index`.
    pub(super) fn starts_function_body(&mut self, first_index: usize) -> bool {
        let has_identifier_list =
            self.parameters.get(first_index).is_some_and(|parameter| parameter.ty.is_none());
        self.is_token(TokenKind::LBrace) || (has_identifier_list && self.starts_type())
    }

    /// function-definition := declarator declaration* block
    pub(super) fn parse_function_definition(
        &mut self,
        name: Token,
        specifiers: &Specifiers,
        mut declarator: Declarator,
        first_index: usize,
    ) -> Parsed<()> {
        let mut parameters = self.parameters.split_off(first_index);
        let result = self
            .sema
            .ir
            .types
            .signature(declarator.ty)
            .map_or(TypeId::POISON, |parameter| parameter.result);
        if parameters.iter().any(|parameter| parameter.ty.is_none()) {
            self.parse_parameter_declarations(&mut parameters)?;
            declarator.ty = self.build_old_style_type(result, &mut parameters);
        }
        self.parameters.extend(&parameters);
        let id = self.declare_function(
            name,
            specifiers,
            &declarator,
            first_index,
            FunctionForm::Definition,
        );
        self.parameters.truncate(first_index);
        if specifiers.is_assembly || self.tokens.sources().is_in_system_header(self.token.location)
        {
            return self.skip_group();
        }
        self.sema.resolve_library_function(id, &self.tokens.sources().names);
        let outer = (self.result, self.sema.ir.enclosing_function, self.sema.ir.evaluation_context);
        (self.result, self.sema.ir.enclosing_function, self.sema.ir.evaluation_context) =
            (result, Some(id), EvaluationContext::Evaluated);
        let parsed = self.with_scope(|parser| {
            for Parameter { declaration, ty } in parameters {
                if let Some(ty) =
                    ty.filter(|_| parser.sema.ir.arena[declaration].name != Symbol::EMPTY)
                {
                    parser.sema.define_object(declaration, ty, None);
                }
            }
            parser
                .with_region(RegionKind::Function, |parser| parser.parse_nested(Self::parse_block))
        });
        (self.result, self.sema.ir.enclosing_function, self.sema.ir.evaluation_context) = outer;
        parsed
    }

    /// The declarations between a list of identifiers and the body.
    fn parse_parameter_declarations(&mut self, parameters: &mut [Parameter]) -> Parsed<()> {
        let mut listed: FxHashMap<_, _> = parameters
            .iter_mut()
            .map(|parameter| (self.sema.ir.arena[parameter.declaration].name, parameter))
            .collect();
        while !self.is_token(TokenKind::LBrace) {
            let specifiers = self.parse_specifiers(DeclaratorKind::Required)?;
            loop {
                let Declarator { name, ty, .. } =
                    self.parse_declarator(&specifiers, DeclaratorKind::Required)?;
                if let Some(name) = name
                    && let Some(parameter) = listed.get_mut(&name.symbol)
                {
                    let declaration = self.sema.add_declaration(
                        DeclarationKind::Local,
                        name,
                        specifiers.type_specifier,
                    );
                    **parameter =
                        Parameter { declaration, ty: Some(self.adjust_parameter_type(ty)) };
                }
                if !self.eat(TokenKind::Comma) {
                    break;
                }
            }
            self.expect(TokenKind::Semicolon)?;
        }
        Ok(())
    }

    /// Makes each undeclared parameter an `int`, and returns the type that calls see, in which the
    /// parameters are promoted.
    fn build_old_style_type(&mut self, result: TypeId, parameters: &mut [Parameter]) -> TypeId {
        let (dialect, types) = (self.sema.dialect, &mut self.sema.ir.types);
        let int = types.intern_arithmetic(Integer::Int);
        let promote = |parameter: &mut Parameter| {
            let ty = *parameter.ty.get_or_insert(int);
            let promoted = types.arithmetic(ty).and_then(|ty| dialect.vararg(&ty.into()).ok());
            promoted.map_or(ty.unqualified(), |conversion| types.intern_arithmetic(conversion.to))
        };
        let promoted: Vec<_> = parameters.iter_mut().map(promote).collect();
        types.function(result, promoted, Arity::Unprototyped)
    }
}
