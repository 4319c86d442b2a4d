//! Expressions as they are written, in postfix order.

use std::mem;

use clang::{Entity, EntityKind as Kind, Type};

use super::scan::Summary;
use super::{Extractor, Scope};
use crate::clang::syntax::{
    Expression, ExpressionKind, FullExpression, Node, Number, Statement, Token,
};
use crate::clang::worker::cursor::{
    evaluate, find_value_type, ignore_implicit, is_function, list_operands, read_token,
    to_arithmetic,
};
use crate::ir::ConversionContext;
use crate::promote::{Op, UnaryOp};

/// What becomes of an expression's value.
#[derive(Clone, Copy)]
pub(super) enum Usage<'tu> {
    /// It is discarded, or a construct that is not modeled takes it.
    Unknown,
    Condition,
    Converted {
        reason: ConversionContext,
        /// The cursor whose location is that of the token that causes the conversion.
        context: Entity<'tu>,
        /// `None` if libclang's implicit conversions show the type.
        to: Option<Type<'tu>>,
        is_type_exposed: bool,
    },
}

impl<'tu> Extractor<'tu> {
    pub(super) fn visit_full_expression(
        &mut self,
        entity: Entity<'tu>,
        usage: Usage<'tu>,
        scope: Scope,
    ) {
        let mut summary = Summary::default();
        if let Usage::Converted { to: Some(to), .. } = usage {
            summary.has_floating_type = to_arithmetic(to).is_some_and(|ty| ty.is_floating());
        }
        self.scan(entity, scope, &mut summary);
        if summary.needs_lint() && !scope.is_system {
            if let Some(function) = scope.surroundings.function {
                self.describe_function(function);
            }
            let function = scope.surroundings.function.map(|index| self.functions[index]);
            self.enclosing_class = function.and_then(|function| function.get_semantic_parent());
            self.add_used(entity, usage);
            let nodes = mem::take(&mut self.nodes);
            self.unit.statements.push(Statement::Expression(FullExpression {
                surroundings: scope.surroundings,
                nodes,
            }));
        }
    }

    pub(super) fn add_used(&mut self, entity: Entity<'tu>, usage: Usage<'tu>) {
        self.add_expression(entity);
        let (reason, context, to, is_type_exposed) = match usage {
            Usage::Condition => {
                let context = self.find_start(entity);
                return self.nodes.push(Node::Test { context });
            }
            Usage::Unknown => (ConversionContext::Initializer, entity, None, true),
            Usage::Converted { reason, context, to, is_type_exposed } => {
                (reason, context, to, is_type_exposed)
            }
        };
        if is_type_exposed && self.language.is_cxx() {
            self.nodes.push(Node::ExposeType);
        }
        if self.language.is_cxx() && to.is_none() && is_bound_variable(entity) {
            return self.nodes.push(Node::Bind);
        }
        let is_c_pointer = |to: Type| {
            !self.language.is_cxx() && to.get_canonical_type().get_pointee_type().is_some()
        };
        let to = to
            .or_else(|| find_assigned_type(entity).or_else(|| entity.get_type()))
            .filter(|&to| to_arithmetic(to).is_some() || is_c_pointer(to));
        if to.is_some() {
            let (to, context) = (self.describe_type(to), self.find_token(context));
            self.nodes.push(Node::Convert { to, reason, context });
        }
    }

    /// Adds `entity` without the implicit conversions around it.
    pub(super) fn add_expression(&mut self, entity: Entity<'tu>) {
        let entity = ignore_implicit(entity);
        let start = self.find_start(entity);
        self.last_token = start;
        let (kind, caret) = match entity.get_kind() {
            Kind::CallExpr => self.add_call_operands(entity),
            Kind::MemberRefExpr => {
                (self.add_member_operands(entity), Some(self.find_token(entity)))
            }
            _ => (self.add_operands(entity), None),
        };
        let is_folded_by_libclang = matches!(
            kind,
            ExpressionKind::Number(_)
                | ExpressionKind::Character
                | ExpressionKind::Variable(_)
                | ExpressionKind::Enumerator(_)
                | ExpressionKind::Subscript
                | ExpressionKind::Member { .. }
                | ExpressionKind::Call { .. }
                | ExpressionKind::TypeTrait { .. }
                | ExpressionKind::Other { .. }
        );
        let value = is_folded_by_libclang.then(|| evaluate(entity)).flatten();
        self.push_expression(entity, kind, (start, caret), value);
    }

    pub(super) fn push_expression(
        &mut self,
        entity: Entity<'tu>,
        kind: ExpressionKind,
        (start, caret): (Token, Option<Token>),
        value: Option<Number>,
    ) {
        let end = entity.get_range().map(|range| range.get_end());
        let end = end.and_then(|end| self.inheritance.recorder.find_position(end));
        let (ty, end) =
            (self.describe_type(find_value_type(entity)), end.unwrap_or(start.position));
        self.nodes.push(Node::Expression(Expression { kind, ty, start, caret, end, value }));
    }

    /// Adds the operands of `entity`, and returns the kind of node that takes them.
    fn add_operands(&mut self, entity: Entity<'tu>) -> ExpressionKind {
        let all_operands = list_operands(entity);
        let last = all_operands.last_chunk::<1>().map_or(&[][..], |last| last);
        let (kind, operands) = match (entity.get_kind(), &all_operands[..]) {
            (Kind::IntegerLiteral | Kind::FloatingLiteral | Kind::ImaginaryLiteral, _) => {
                let spelling = entity.get_location().and_then(read_token);
                return ExpressionKind::Number(spelling.unwrap_or_default());
            }
            (Kind::CharacterLiteral, _) => return ExpressionKind::Character,
            (Kind::StringLiteral, _) => {
                return ExpressionKind::String(entity.get_name().unwrap_or_default());
            }
            (Kind::DeclRefExpr, _) => return self.describe_name(entity),
            (Kind::InitListExpr, _) => return self.add_list_elements(entity),
            (Kind::LambdaExpr | Kind::BlockExpr | Kind::StmtExpr, _) => {
                return ExpressionKind::Other { operand_count: 0 };
            }
            (Kind::ParenExpr, [_]) => (Some(ExpressionKind::Parentheses), last),
            (Kind::UnaryOperator, &[operand]) => (classify_unary(entity, operand), last),
            (Kind::BinaryOperator | Kind::CompoundAssignOperator, both @ [_, _]) => {
                (entity.get_name().and_then(|name| classify_binary(&name)), both)
            }
            (Kind::ConditionalOperator, all @ [_, _, _]) => {
                (Some(ExpressionKind::Conditional), all)
            }
            (Kind::ArraySubscriptExpr, both @ [_, _]) => (Some(ExpressionKind::Subscript), both),
            (Kind::UnaryExpr, _) => {
                (Some(ExpressionKind::TypeTrait { has_operand: !last.is_empty() }), last)
            }
            (
                Kind::CStyleCastExpr
                | Kind::StaticCastExpr
                | Kind::FunctionalCastExpr
                | Kind::ReinterpretCastExpr
                | Kind::ConstCastExpr,
                [.., _],
            ) => match self.language.is_cxx() && is_reference_cast(entity, last[0]) {
                true => (Some(ExpressionKind::ReferenceCast), last),
                false => {
                    let specifier =
                        entity.get_type().and_then(|ty| self.find_specifier(entity, ty));
                    (Some(ExpressionKind::Cast(specifier)), last)
                }
            },
            (Kind::UnexposedExpr, [_])
                if entity.get_location().and_then(read_token).as_deref()
                    == Some("__builtin_va_arg") =>
            {
                (Some(ExpressionKind::VaArg), last)
            }
            // libclang does not say which association is selected, but the type does.
            (Kind::GenericSelectionExpr, [_, associations @ ..])
                if let Some(index) =
                    associations.iter().position(|each| each.get_type() == entity.get_type()) =>
            {
                (Some(ExpressionKind::Selection), &associations[index..=index])
            }
            _ => (None, last),
        };
        let Some(kind) = kind else { return self.add_other_operands(entity, &all_operands) };
        operands.iter().for_each(|&operand| self.add_expression(operand));
        kind
    }

    pub(super) fn add_other_operands(
        &mut self,
        context: Entity<'tu>,
        operands: &[Entity<'tu>],
    ) -> ExpressionKind {
        let reason = match context.get_kind() {
            Kind::ObjCMessageExpr | Kind::CallExpr => ConversionContext::Argument,
            _ => ConversionContext::Initializer,
        };
        for &operand in operands {
            let usage = Usage::Converted { reason, context, to: None, is_type_exposed: true };
            self.add_used(operand, usage);
        }
        ExpressionKind::Other { operand_count: operands.len() }
    }

    fn describe_name(&mut self, name: Entity<'tu>) -> ExpressionKind {
        match name.get_reference() {
            Some(function) if is_function(function) => self.describe_callee(function),
            Some(named) if named.get_kind() == Kind::EnumConstantDecl => {
                ExpressionKind::Enumerator(self.intern_declaration(named))
            }
            Some(named) => ExpressionKind::Variable(self.intern_declaration(named)),
            None => ExpressionKind::Other { operand_count: 0 },
        }
    }

    pub(super) fn describe_callee(&mut self, function: Entity<'tu>) -> ExpressionKind {
        let index = self.intern_function(function);
        self.describe_function(index);
        ExpressionKind::Function(index)
    }

    fn add_member_operands(&mut self, access: Entity<'tu>) -> ExpressionKind {
        let operands = list_operands(access);
        let Some(member) = access.get_reference().filter(|&member| !is_function(member)) else {
            return self.add_other_operands(access, &operands);
        };
        let declaration = self.intern_declaration(member);
        // libclang omits an implicit `this`.
        let is_this = |base: &Entity| ignore_implicit(*base).get_kind() == Kind::ThisExpr;
        let Some(base) = operands.first().copied().filter(|base| !is_this(base)) else {
            if member.get_kind() == Kind::FieldDecl
                && member.get_semantic_parent() != self.enclosing_class
            {
                // Another build may select another base class.
                self.unit.declarations[declaration].specifier = None;
            }
            return ExpressionKind::Variable(declaration);
        };
        self.add_expression(base);
        let bit_width = member.get_bit_field_width().and_then(|width| width.try_into().ok());
        ExpressionKind::Member { declaration, bit_width }
    }
}

/// libclang names a binary operator, but for a unary one the bindings offer only the tokens.
fn classify_unary(entity: Entity, operand: Entity) -> Option<ExpressionKind> {
    let range = entity.get_range()?;
    let is_postfix = range.get_start() == operand.get_range()?.get_start();
    let spelling = match is_postfix {
        true => range.tokenize().last().map(|token| token.get_spelling()).unwrap_or_default(),
        false => read_token(range.get_start())?,
    };
    Some(match &*spelling {
        "--" => ExpressionKind::Increment(Op::Sub),
        _ if is_postfix || spelling == "++" => ExpressionKind::Increment(Op::Add),
        "*" => ExpressionKind::Dereference,
        "&" | "bitand" => ExpressionKind::AddressOf,
        "__extension__" => ExpressionKind::Selection,
        "not" => ExpressionKind::Unary(UnaryOp::Not),
        "compl" => ExpressionKind::Unary(UnaryOp::Complement),
        "__real" => ExpressionKind::Unary(UnaryOp::Real),
        "__imag" => ExpressionKind::Unary(UnaryOp::Imag),
        _ => ExpressionKind::Unary(UnaryOp::ALL.into_iter().find(|op| op.symbol() == spelling)?),
    })
}

fn classify_binary(spelling: &str) -> Option<ExpressionKind> {
    let find_op = |symbol| Op::ALL.into_iter().find(|op| op.symbol() == symbol);
    match spelling {
        "=" => Some(ExpressionKind::Assign),
        "," => Some(ExpressionKind::Comma),
        _ => (find_op(spelling).map(ExpressionKind::Binary))
            .or_else(|| find_op(spelling.strip_suffix('=')?).map(ExpressionKind::CompoundAssign)),
    }
}

/// libclang gives an assignment to an Objective-C property the type of its right operand.
fn find_assigned_type(entity: Entity) -> Option<Type> {
    let is_assignment =
        entity.get_kind() == Kind::BinaryOperator && entity.get_name().as_deref() == Some("=");
    let target = is_assignment.then(|| entity.get_child(0))??;
    find_value_type(target).filter(|_| target.get_kind() == Kind::MemberRefExpr)
}

/// Whether `entity` is a floating variable that is used with no conversion to an rvalue.
fn is_bound_variable(entity: Entity) -> bool {
    let is_mutable = |ty: &Type| !ty.get_canonical_type().is_const_qualified();
    let is_floating = || {
        entity
            .get_type()
            .filter(is_mutable)
            .and_then(to_arithmetic)
            .is_some_and(|ty| ty.is_floating())
    };
    match entity.get_kind() {
        Kind::DeclRefExpr => is_floating(),
        Kind::ParenExpr | Kind::ConditionalOperator => {
            is_floating() && list_operands(entity).pop().is_some_and(is_bound_variable)
        }
        _ => false,
    }
}

/// Whether `entity` names an object, and is used with no conversion to an rvalue.
fn is_lvalue(entity: Entity) -> bool {
    match (entity.get_kind(), &list_operands(entity)[..]) {
        (Kind::DeclRefExpr, _) => {
            entity.get_reference().is_some_and(|named| named.get_kind() != Kind::EnumConstantDecl)
        }
        (Kind::MemberRefExpr | Kind::ArraySubscriptExpr, _) => true,
        (Kind::ParenExpr, &[inner]) => is_lvalue(inner),
        (Kind::UnaryOperator, &[operand]) => {
            matches!(classify_unary(entity, operand), Some(ExpressionKind::Dereference))
        }
        _ => false,
    }
}

/// libclang shows the type of `(int &)f` as `int`, but a cast of the value would convert `f` first.
fn is_reference_cast(cast: Entity, operand: Entity) -> bool {
    let [to, from] = [cast, operand].map(|entity| entity.get_type().and_then(to_arithmetic));
    // Nor is an operand converted if its declaration has an error.
    let has_ampersand = || {
        let tokens = cast.get_range().map_or_default(|range| range.tokenize());
        tokens
            .iter()
            .map(|token| token.get_spelling())
            .take_while(|text| text != ")")
            .any(|text| text == "&")
    };
    to.zip(from).is_some_and(|(to, from)| to != from && (to.is_floating() || from.is_floating()))
        && (cast.get_kind() == Kind::ReinterpretCastExpr
            || (cast.get_kind() == Kind::CStyleCastExpr && is_lvalue(operand) && has_ampersand()))
}
