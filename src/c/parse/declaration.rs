//! Declarations, at file scope and in blocks.

use super::declarator::{Declarator, DeclaratorKind};
use super::function::FunctionForm;
use super::specifier::Specifiers;
use super::{Parsed, Parser};
use crate::c::error::SemaErrorKind;
use crate::c::keyword::{Keyword, StorageClass};
use crate::c::scope::Binding;
use crate::c::sema::Strictness;
use crate::dialect::Language;
use crate::ir::{DeclarationKind, EvaluationContext, TypeId, TypeOrigin, TypeSpecifier};
use crate::source::{Token, TokenKind};

impl Parser<'_, '_> {
    /// external-declaration := ";" | "asm" "(" string ")" ";" | declaration
    pub(super) fn parse_external_declaration(&mut self) -> Parsed<()> {
        while self.eat_keyword(Keyword::Extension) {}
        if self.keyword() == Some(Keyword::Asm) && !self.starts_assembly_function() {
            return self.parse_asm_statement();
        }
        match self.token.kind {
            TokenKind::Semicolon => self.expect(TokenKind::Semicolon).map(drop),
            TokenKind::Identifier | TokenKind::LBracket | TokenKind::Star | TokenKind::LParen => {
                self.parse_declaration()
            }
            _ => Err(self.report_expected("a declaration")),
        }
    }

    /// Whether the current `__asm` is Arm Compiler 5's specifier of a function in assembly.
    fn starts_assembly_function(&mut self) -> bool {
        let (next, after) = (self.peek(1), self.peek(2));
        // `asm volatile (` starts a statement.
        self.is_type_start(next) && after.kind != TokenKind::LParen
    }

    /// Whether a declaration starts here, where an expression could too.
    #[inline]
    pub(super) fn starts_declaration(&mut self) -> bool {
        match self.binding_of(self.token) {
            Some(Binding::Keyword(Keyword::StaticAssert | Keyword::Using)) => true,
            Some(Binding::Keyword(Keyword::Extension)) => {
                let next = self.peek(1);
                self.is_type_start(next)
            }
            _ if self.starts_type() => !self.starts_functional_cast(),
            // No statement starts with two names, and `unknown * x;` would do nothing.
            Some(Binding::Unbound) if self.sema.strictness == Strictness::Lenient => {
                matches!(self.peek(1).kind, TokenKind::Identifier | TokenKind::Star)
            }
            _ => false,
        }
    }

    /// declaration := static-assertion | specifiers (function-definition | init-declarators? ";")
    pub(super) fn parse_declaration(&mut self) -> Parsed<()> {
        match self.keyword() {
            Some(Keyword::StaticAssert) => return self.parse_static_assertion(),
            Some(Keyword::Using) => return self.parse_using_declaration(),
            _ => {}
        }
        let specifiers = self.parse_specifiers(DeclaratorKind::Required)?;
        while !self.is_token(TokenKind::Semicolon) {
            let first_index = self.parameters.len();
            let declarator =
                self.parse_declarator_with_parameters(&specifiers, DeclaratorKind::Required)?;
            let name = declarator.name.ok_or_else(|| self.report_expected("a name"))?;
            self.check_redeclaration(name, &specifiers, declarator.ty);
            if specifiers.storage == StorageClass::Typedef {
                let align = declarator.attributes.packing.aligned;
                self.declare_typedef(name, specifiers.type_specifier, declarator.ty, align);
                if declarator.attributes.may_alias
                    && let Binding::Typedef(alias) = self.sema.scopes.get(name.symbol)
                {
                    self.sema.ir.types.set_may_alias(alias);
                }
            } else if self.sema.ir.types.signature(declarator.ty).is_none() {
                self.parse_object_declaration(name, &specifiers, &declarator)?;
            } else if self.starts_function_body(first_index) {
                return self.parse_function_definition(name, &specifiers, declarator, first_index);
            } else {
                self.declare_function(
                    name,
                    &specifiers,
                    &declarator,
                    first_index,
                    FunctionForm::Declaration,
                );
            }
            self.parameters.truncate(first_index);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::Semicolon).map(drop)
    }

    /// A query's names share one scope, where only a function or an equal typedef may come twice.
    fn check_redeclaration(&mut self, name: Token, specifiers: &Specifiers, ty: TypeId) {
        let is_allowed = || match (self.sema.scopes.get(name.symbol), specifiers.storage) {
            (Binding::Unbound | Binding::Function(_), _) | (_, StorageClass::Extern) => true,
            (Binding::Typedef(old), StorageClass::Typedef) => {
                self.sema.ir.types.are_compatible(old, ty)
            }
            // In C++ a tag is a type's name too, which an object may hide.
            (Binding::Typedef(old), _) if self.sema.scopes.tag(name.symbol) == Some(old) => true,
            _ => self.sema.scopes.depth() > 1,
        };
        if self.sema.strictness == Strictness::Strict && !is_allowed() {
            self.sema.report(name.location, SemaErrorKind::Redeclared(name.symbol));
        }
    }

    pub(super) fn declare_typedef(
        &mut self,
        name: Token,
        specifier: Option<TypeSpecifier>,
        ty: TypeId,
        align: Option<u32>,
    ) {
        let declaration = self.sema.add_declaration(DeclarationKind::Typedef, name, specifier);
        let alias = self.sema.ir.types.alias(name.symbol, declaration, ty, align);
        self.sema.scopes.bind(name.symbol, Binding::Typedef(alias));
    }

    /// ("=" initializer)?, or in C++ also a list or "(" assignment ")"
    fn parse_object_declaration(
        &mut self,
        name: Token,
        specifiers: &Specifiers,
        declarator: &Declarator,
    ) -> Parsed<()> {
        let ty = declarator.ty;
        let is_file_scope = self.sema.scopes.depth() == 0;
        let is_direct = matches!(self.token.kind, TokenKind::LBrace | TokenKind::LParen)
            && self.sema.follows_cxx();
        let has_initializer = is_direct || self.is_token(TokenKind::Eq);
        self.sema.check_value_type(ty, name.location);
        let kind = if is_file_scope { DeclarationKind::Global } else { DeclarationKind::Local };
        let declaration = self.sema.add_declaration(kind, name, specifiers.type_specifier);
        if is_file_scope || specifiers.storage == StorageClass::Extern {
            self.sema.declare_linked(declaration, ty);
        } else if !specifiers.is_inferred || !has_initializer {
            self.sema.define_object(declaration, ty, None);
        }
        if !has_initializer {
            return self.check_uninitialized(name, specifiers, declarator);
        }
        if !is_direct {
            self.advance();
        }
        let is_static = is_file_scope || specifiers.storage == StorageClass::Static;
        let evaluation_context = if is_static {
            EvaluationContext::ConstantEvaluated
        } else {
            EvaluationContext::Evaluated
        };
        let initializer = |parser: &mut Self| {
            parser.with_evaluation_context(evaluation_context, |parser| {
                match specifiers.is_inferred {
                    true => parser.parse_inferred_initializer(declarator, is_direct),
                    false => parser.parse_initializer(ty, declarator.reference, name.location),
                }
            })
        };
        let outer_object = self.sema.ir.initialized_object;
        self.sema.ir.initialized_object =
            outer_object.or(self.is_token(TokenKind::LBrace).then_some(declaration));
        let parsed =
            self.with_destination(TypeOrigin::Declaration(declaration), |parser| match specifiers
                .is_constexpr
            {
                true => parser.parse_constexpr_initializer(initializer),
                false => initializer(parser),
            });
        self.sema.ir.initialized_object = outer_object;
        let (ty, constant_initializer) = parsed?;
        // The linker may put another definition in place of a weak one.
        self.sema.define_object(
            declaration,
            ty,
            constant_initializer.filter(|_| !declarator.attributes.is_weak),
        );
        Ok(())
    }

    /// A query's object without an initializer needs a complete type, and no value.
    fn check_uninitialized(
        &mut self,
        name: Token,
        specifiers: &Specifiers,
        &Declarator { ty, reference, .. }: &Declarator,
    ) -> Parsed<()> {
        if self.sema.strictness == Strictness::Lenient || specifiers.storage == StorageClass::Extern
        {
            return Ok(());
        }
        let needs_value = specifiers.is_inferred
            || specifiers.is_constexpr
            || reference.is_some()
            || (ty.is_const() && self.sema.dialect.language() == Language::Cxx);
        if needs_value {
            return Err(self.report_expected("an initializer"));
        }
        self.sema.check_complete(ty, name.location);
        Ok(())
    }

    /// "static_assert" "(" constant ("," string)? ")" ";"
    pub(super) fn parse_static_assertion(&mut self) -> Parsed<()> {
        let location = self.bump().location;
        let value = self.parse_parenthesized(|parser| {
            let value = parser.parse_full_expression(|parser| {
                let condition = parser.with_evaluation_context(
                    EvaluationContext::ConstantEvaluated,
                    Self::parse_assignment,
                )?;
                Ok(parser.sema.ir.truth_value(condition))
            })?;
            if parser.eat(TokenKind::Comma) {
                while parser.eat(TokenKind::String) {}
            }
            Ok(value)
        })?;
        if value == Some(false) {
            self.sema.report(location, SemaErrorKind::StaticAssertion);
        }
        self.expect(TokenKind::Semicolon).map(drop)
    }
}
