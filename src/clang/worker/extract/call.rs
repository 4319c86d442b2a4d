//! Calls of functions, members, constructors and overloaded operators.

use clang::{Entity, EntityKind as Kind, TypeKind};

use super::Extractor;
use super::expression::Usage;
use crate::clang::syntax::{ExpressionKind, Node, Position, Token};
use crate::clang::worker::cursor::{
    ignore_implicit, ignore_reference, is_function, is_member_function, list_operands,
    to_arithmetic,
};
use crate::ir::ConversionContext;
use crate::types::Real;

/// Clang points at the start of a call of these operators, and at the operator of any other.
const OPERATORS_WITHOUT_CARET: [&str; 5] =
    ["operator()", "operator[]", "operator->", "operator++", "operator--"];

impl<'tu> Extractor<'tu> {
    /// Adds the callee and the arguments. Returns the kind of node that takes them, and its caret.
    pub(super) fn add_call_operands(
        &mut self,
        call: Entity<'tu>,
    ) -> (ExpressionKind, Option<Token>) {
        let (children, mut arguments) =
            (list_operands(call), call.get_arguments().unwrap_or_default());
        let function = call.get_reference().filter(|&function| is_function(function));
        let name = children.iter().take(2).map(|&child| ignore_implicit(child)).find(|child| {
            matches!(child.get_kind(), Kind::DeclRefExpr | Kind::MemberRefExpr)
                && function.is_some()
                && child.get_reference() == function
        });
        let (mut caret, mut callee_type) =
            (None, function.and_then(|function| function.get_type()));
        match (function, name) {
            (Some(function), Some(name)) => {
                let is_operator = name.get_kind() == Kind::DeclRefExpr && is_operator(function);
                let object = match name.get_kind() {
                    Kind::MemberRefExpr => list_operands(name).pop(),
                    _ => (is_operator && is_member_function(function) && !arguments.is_empty())
                        .then(|| arguments.remove(0)),
                };
                if let Some(object) = object {
                    self.add_expression(object);
                    self.nodes.push(Node::Detach);
                }
                let token = self.find_token(name);
                let has_caret = is_operator
                    && !OPERATORS_WITHOUT_CARET
                        .contains(&&*function.get_name().unwrap_or_default());
                caret = (has_caret || name.get_kind() == Kind::MemberRefExpr).then_some(token);
                self.add_callee(name, function, token);
            }
            (Some(function), None) if function.get_kind() == Kind::Constructor => {
                let token = self.find_start(call);
                self.add_callee(call, function, token);
            }
            _ if children.len() > arguments.len() => {
                callee_type = children[0].get_type().map(|ty| ty.get_canonical_type());
                callee_type = callee_type.map(|ty| ty.get_pointee_type().unwrap_or(ty));
                self.add_expression(children[0]);
            }
            _ => return (self.add_other_operands(call, &children), None),
        }
        let parameter_count = (callee_type.filter(|ty| ty.is_variadic()))
            .map_or(usize::MAX, |ty| ty.get_argument_types().map_or(0, |types| types.len()));
        let is_type_exposed =
            !function.is_some_and(|function| stays_selected(function, &arguments));
        for (index, &argument) in arguments.iter().enumerate() {
            let reason = match index < parameter_count {
                true => ConversionContext::Argument,
                false => ConversionContext::Variadic,
            };
            self.add_used(
                argument,
                Usage::Converted { reason, context: call, to: None, is_type_exposed },
            );
        }
        (ExpressionKind::Call { argument_count: arguments.len() }, caret)
    }

    fn add_callee(&mut self, name: Entity<'tu>, function: Entity<'tu>, token: Token) {
        let kind = self.describe_callee(function);
        self.push_expression(name, kind, (token, None), None);
        // Only the overloads of `std` are known, and a fix finds that qualifier in the text.
        let start = self.find_start(name).spelling;
        let is_known = match &name.get_children()[..] {
            [namespace] if namespace.get_name().as_deref() == Some("std") => {
                start.map(|at| Position { offset: at.offset + "std::".len() as u32, ..at })
                    == token.spelling
            }
            children => !children.iter().any(Entity::is_reference),
        };
        if !is_known {
            self.nodes.push(Node::ExposeType);
        }
    }
}

fn is_operator(function: Entity) -> bool {
    function.get_name().is_some_and(|name| {
        name.strip_prefix("operator").is_some_and(|rest| {
            rest.starts_with(|first: char| !first.is_alphanumeric() && first != '_')
        })
    })
}

/// Whether overload resolution still selects `function` if `double` arguments become `float`.
///
/// A function that is not a template wins whenever every argument matches exactly. A variadic
/// function with C linkage has no rival in practice.
fn stays_selected(function: Entity, arguments: &[Entity]) -> bool {
    let Some(parameters) = function.get_type().and_then(|ty| ty.get_argument_types()) else {
        return false;
    };
    if function.is_variadic() {
        return function.is_in_system_header() && function.get_template().is_none();
    }
    let mut inexact = parameters.into_iter().zip(arguments).filter(|&(parameter, &argument)| {
        let parameter = ignore_reference(parameter);
        let written = ignore_implicit(argument).get_type().map(|ty| ty.get_canonical_type());
        let is_same_number = to_arithmetic(parameter).is_some_and(|ty| {
            ty != Real::Double.into() && written.and_then(to_arithmetic) == Some(ty)
        });
        let is_enum =
            [Some(parameter), written].iter().flatten().any(|ty| ty.get_kind() == TypeKind::Enum);
        let is_same_type = written == Some(parameter) && parameter.get_kind() != TypeKind::Double;
        !is_same_type && (!is_same_number || is_enum)
    });
    let becomes_exact = |(parameter, argument): (clang::Type, &Entity)| {
        let written = ignore_implicit(*argument).get_type().and_then(to_arithmetic);
        (ignore_reference(parameter).get_kind(), written)
            == (TypeKind::Float, Some(Real::Double.into()))
    };
    function.get_template().is_none() && inexact.all(becomes_exact)
}
