//! Lowers a full expression, and recomputes its conversions and constants.

use std::ops::Range;

use super::Lowering;
use crate::clang::syntax::{
    Expression, ExpressionKind as Kind, FullExpression, Node, Number, Position, Token, TypeKind,
};
use crate::format::Format;
use crate::ir::{EvaluationContext, ExprId, ExprKind, StringToken, TypeId, TypeOrigin};
use crate::promote::{Constant, Op};
use crate::source::Location;
use crate::types::Real;
use crate::value::{Round, Value};

/// An expression that awaits its operator.
#[derive(Clone, Copy)]
struct Operand {
    id: ExprId,
    start: Token,
    /// The index of the first node of its subtree.
    first_index: usize,
    /// The node whose type overload resolution or deduction can observe.
    exposed: Option<ExprId>,
}

impl Operand {
    fn to_node_range(self) -> Range<usize> {
        self.first_index..self.id.index() + 1
    }
}

impl<'a> Lowering<'a> {
    /// Returns the root.
    pub(super) fn add_nodes(&mut self, expression: &'a FullExpression) -> Option<ExprId> {
        let mut stack = Vec::<Operand>::new();
        let mut exposes_every_type = expression.surroundings.is_in_template;
        for node in &expression.nodes {
            match (node, stack.last_mut()) {
                (Node::Expression(expression), _) => {
                    // A conversion function makes built-in operators compete with overloaded ones.
                    if let Kind::Function(index) = expression.kind {
                        exposes_every_type |=
                            self.unit.functions[index].name.starts_with("operator ");
                    }
                    let operands = stack.split_off(stack.len() - count_operands(&expression.kind));
                    let next_index = self.sema.ir.arena.nodes.len();
                    let first_index =
                        operands.first().map_or(next_index, |first| first.first_index);
                    let id = self.add_expression(expression, &operands);
                    // A fix selects the overload of a math function itself.
                    let exposed_count =
                        if self.is_double_math_call(id) { 1 } else { operands.len() };
                    self.expose_types(&operands[..exposed_count]);
                    stack.push(Operand { id, start: expression.start, first_index, exposed: None });
                }
                (Node::Convert { to, reason, context }, Some(top))
                    if self.sema.ir.arithmetic(top.id).is_some()
                        && !matches!(to.kind, TypeKind::Pointer(_)) =>
                {
                    let (to, context) = (self.lower_type(to), self.locations.locate(*context));
                    top.id = self.sema.convert_for_assignment(
                        to.unqualified(),
                        top.id,
                        *reason,
                        context,
                    );
                }
                (Node::Convert { to, .. }, Some(top)) => {
                    let to = self.lower_type(to);
                    self.sema.ir.add_pointer_conversion(top.id, to);
                }
                (Node::Bind, Some(top)) => top.id = self.add_address(top.id),
                (Node::Test { context }, Some(top)) => {
                    top.id = self.sema.convert_condition(top.id, self.locations.locate(*context));
                }
                (Node::ExposeType, Some(top)) => top.exposed = Some(top.id),
                (Node::Detach, _) => _ = stack.pop(),
                _ => {}
            }
        }
        self.expose_types(&stack);
        for node in &mut self.sema.ir.arena.nodes {
            node.info.is_type_exposed |= exposes_every_type;
        }
        Some(stack.pop()?.id)
    }

    fn expose_types(&mut self, operands: &[Operand]) {
        for id in operands.iter().filter_map(|operand| operand.exposed) {
            // An edit cannot change the type of a comparison or of a `float`.
            let ty = self.sema.ir.arithmetic(id);
            self.sema.ir.info_mut(id).is_type_exposed |=
                ty.is_none_or(|ty| ty.element().real() == Some(Real::Double));
        }
    }

    fn is_double_math_call(&self, id: ExprId) -> bool {
        let arena = &self.sema.ir.arena;
        let ExprKind::Call { callee, .. } = arena[id].kind else { return false };
        let ExprKind::Function(function) = arena[callee].kind else { return false };
        arena[function].math_function().is_some_and(|math| math.precision == Real::Double)
    }

    fn add_address(&mut self, operand: ExprId) -> ExprId {
        let ir = &mut self.sema.ir;
        let pointer = ir.types.pointer_to(ir.type_of(operand));
        let start = ir.arena[operand].start;
        ir.push(ExprKind::AddressOf(operand), pointer, start, start)
    }

    fn add_expression(&mut self, expression: &'a Expression, operands: &[Operand]) -> ExprId {
        let ty = match expression.kind {
            Kind::Function(index) => self.sema.ir.arena[self.functions[index]].ty,
            _ => self.lower_type(&expression.ty),
        };
        let start = self.locations.locate(expression.start);
        let caret = self.find_caret(expression, operands);
        let location = self.locations.locate(caret);
        self.sema.ir.pragmas = self.pragmas.get_state(caret.position);
        self.sema.ir.last_token = self.find_last_token(expression, operands).unwrap_or(location);
        self.mark_unreachable_operands(&expression.kind, operands);
        let ids = Vec::from_iter(operands.iter().map(|operand| operand.id));
        let is_arithmetic =
            |ids: &[ExprId]| ids.iter().all(|&id| self.sema.ir.arithmetic(id).is_some());
        let has_arithmetic_operands = match expression.kind {
            Kind::Conditional => is_arithmetic(&ids[1..]),
            _ => is_arithmetic(&ids),
        };
        let typed = (has_arithmetic_operands && self.sema.ir.types.arithmetic(ty).is_some())
            .then(|| self.add_arithmetic(&expression.kind, &ids, ty, (location, start)))
            .flatten();
        let id = typed.unwrap_or_else(|| {
            let kind = self.lower_kind(expression, &ids, location);
            let id = self.sema.ir.push(kind, ty, location, start);
            if let Kind::Member { bit_width, .. } = expression.kind {
                self.sema.ir.info_mut(id).bit_width = bit_width;
            }
            let constant = expression.value.and_then(|value| self.lower_constant(value, ty));
            self.sema.ir.with_constant(id, constant)
        });
        if matches!(expression.kind, Kind::Number(_) | Kind::Function(_)) {
            self.sema.ir.info_mut(id).is_type_exposed |=
                self.locations.has_unseen_uses(expression.start);
        }
        if let Kind::Cast(specifier) = expression.kind {
            let origin = TypeOrigin::TypeName(self.lower_specifier(specifier));
            self.sema.ir.add_type_origin(id, origin);
        }
        id
    }

    fn find_caret(&mut self, expression: &Expression, operands: &[Operand]) -> Token {
        let symbol = match (&expression.kind, operands) {
            (Kind::Binary(op), _) => op.symbol().to_owned(),
            (Kind::CompoundAssign(op), _) => format!("{}=", op.symbol()),
            (Kind::Assign, _) => "=".to_owned(),
            (Kind::Comma, _) => ",".to_owned(),
            (Kind::Increment(_), [operand])
                if operand.start == expression.start && !operand.start.is_from_macro() =>
            {
                let position = self.locations.find_previous_token(expression.end);
                return position.map_or(expression.start, |position| Token {
                    position,
                    spelling: Some(position),
                });
            }
            _ => return expression.caret.unwrap_or(expression.start),
        };
        self.locations.find_operator(&symbol, operands[0].start, operands[1].start)
    }

    /// `None` if that is the token under the caret.
    fn find_last_token(
        &mut self,
        expression: &Expression,
        operands: &[Operand],
    ) -> Option<Location> {
        match expression.kind {
            Kind::Number(_) | Kind::Character | Kind::Function(_) | Kind::Member { .. } => None,
            Kind::Variable(_) | Kind::Enumerator(_) if expression.start.is_from_macro() => None,
            Kind::Parentheses
                if expression.start.is_from_macro()
                    && let Some(closing) =
                        self.locations.find_closing_in_macro(expression.start) =>
            {
                Some(self.locations.locate(closing))
            }
            Kind::Unary(_)
            | Kind::Dereference
            | Kind::AddressOf
            | Kind::Binary(_)
            | Kind::Assign
            | Kind::CompoundAssign(_)
            | Kind::Comma
            | Kind::Conditional => Some(self.sema.ir.arena[operands.last()?.id].end),
            _ => {
                let last = self.locations.find_previous_token(expression.end)?;
                (last >= expression.start.position).then(|| self.locations.locate_position(last))
            }
        }
    }

    fn mark_unreachable_operands(&mut self, kind: &Kind, operands: &[Operand]) {
        let truth = operands.first().and_then(|first| self.sema.ir.truth_value(first.id));
        let (operand, context) = match (kind, truth) {
            (Kind::TypeTrait { has_operand: true }, _) => {
                (operands[0], EvaluationContext::Unevaluated)
            }
            (Kind::Binary(Op::And), Some(false)) | (Kind::Binary(Op::Or), Some(true)) => {
                (operands[1], EvaluationContext::Dead)
            }
            (Kind::Conditional, Some(truth)) => {
                (operands[1 + usize::from(truth)], EvaluationContext::UnreachableBranch)
            }
            _ => return,
        };
        for node in &mut self.sema.ir.arena.nodes[operand.to_node_range()] {
            node.evaluation_context = node.evaluation_context.max(context);
        }
    }

    /// Adds an expression that `promote` types. `None` for any other kind.
    fn add_arithmetic(
        &mut self,
        kind: &Kind,
        operands: &[ExprId],
        ty: TypeId,
        (location, start): (Location, Location),
    ) -> Option<ExprId> {
        let sema = &mut self.sema;
        Some(match (kind, operands) {
            // A template argument has its parameter's name, and a user-defined literal a suffix.
            (Kind::Number(spelling), _) => {
                let literal = sema.dialect.literal(spelling).ok()?;
                sema.ir.push_literal(&literal, self.locations.sources().intern(spelling), location)
            }
            (Kind::Parentheses, &[inner]) => {
                sema.ir.wrap(ExprKind::Parentheses(inner), inner, start)
            }
            (Kind::Selection, &[inner]) => {
                sema.ir.wrap(ExprKind::GenericSelection(inner), inner, start)
            }
            (Kind::Cast(_), &[operand]) => sema.build_cast(ty, operand, start),
            (&Kind::Unary(op), &[operand]) => sema.build_unary(op, operand, location),
            (&Kind::Binary(op), &[left, right]) => sema.build_binary(op, left, right, location),
            (Kind::Assign, &[target, value]) => sema.build_assignment(target, value, location),
            (&Kind::CompoundAssign(op), &[target, value]) => {
                sema.build_compound_assignment(op, target, value, location)
            }
            (Kind::Comma, &[left, right]) => sema.build_comma(left, right, location),
            (Kind::Conditional, &[condition, then, otherwise]) => {
                sema.build_conditional([condition, then, otherwise], location)
            }
            _ => return None,
        })
    }

    /// The node for an expression that keeps libclang's type.
    fn lower_kind(
        &mut self,
        expression: &'a Expression,
        operands: &[ExprId],
        location: Location,
    ) -> ExprKind {
        match (&expression.kind, operands) {
            (Kind::Character, _) => ExprKind::Character,
            (Kind::String(text), _) => {
                let pieces = self.split_string(text, expression.start, expression.end);
                ExprKind::String(self.sema.ir.add_string(pieces))
            }
            (&Kind::Variable(index), _) => {
                let string =
                    self.unit.declarations[index].string.as_ref().map(|(text, start, end)| {
                        let pieces = self.split_string(text, *start, *end);
                        self.sema.ir.add_string(pieces)
                    });
                ExprKind::Variable { declaration: self.declarations[index], string }
            }
            (&Kind::Enumerator(index), _) => ExprKind::Enumerator(self.declarations[index]),
            (&Kind::Function(index), _) => ExprKind::Function(self.functions[index]),
            (Kind::Parentheses, &[inner]) => ExprKind::Parentheses(inner),
            (Kind::Selection, &[inner]) => ExprKind::GenericSelection(inner),
            (Kind::Cast(_), &[operand]) => ExprKind::Cast { operand, conversion: None },
            (&Kind::Unary(op), &[operand]) => {
                ExprKind::Unary { op, operand, evaluation: None, rule: None }
            }
            (&Kind::Increment(op), &[operand]) => ExprKind::Increment { op, operand },
            (Kind::Dereference, &[operand]) => ExprKind::Dereference(operand),
            (Kind::AddressOf, &[operand]) => ExprKind::AddressOf(operand),
            (&Kind::Binary(op), &[left, right]) => {
                let [left, right] = [left, right].map(|operand| match op.is_logical() {
                    true => self.sema.convert_condition(operand, location),
                    false => operand,
                });
                ExprKind::Binary { op, left, right, evaluation: None, rule: None }
            }
            (Kind::Assign, &[target, value]) => {
                self.sema.ir.add_pointer_conversion(value, self.sema.ir.type_of(target));
                ExprKind::Assign { target, value }
            }
            (Kind::ReferenceCast, &[object]) => {
                let (operand, ty) = (self.add_address(object), self.lower_type(&expression.ty));
                let (kind, pointer) = (
                    ExprKind::Cast { operand, conversion: None },
                    self.sema.ir.types.pointer_to(ty),
                );
                ExprKind::Dereference(self.sema.ir.push(kind, pointer, location, location))
            }
            // The type's name ends before the closing parenthesis.
            (Kind::VaArg, &[list]) => {
                let parenthesis = self.locations.find_previous_token(expression.end);
                let name = parenthesis.and_then(|at| self.locations.find_previous_token(at));
                ExprKind::VaArg {
                    list,
                    type_name: name.map_or(location, |at| self.locations.locate_position(at)),
                }
            }
            (&Kind::CompoundAssign(op), &[target, value]) => {
                ExprKind::CompoundAssign { op, target, value, widening: None, evaluation: None }
            }
            (Kind::Comma, &[left, right]) => ExprKind::Comma { left, right },
            (Kind::Conditional, &[condition, then, otherwise]) => {
                let condition = self.sema.convert_condition(condition, location);
                ExprKind::Conditional { condition, then, otherwise, rule: None, context: location }
            }
            (Kind::Subscript, &[base, index]) => ExprKind::Subscript { base, index },
            (&Kind::Member { declaration, bit_width }, &[base]) => {
                let declaration = self.declarations[declaration];
                let name = self.sema.ir.arena[declaration].name;
                ExprKind::Member { base, name, declaration: Some(declaration), bit_width }
            }
            (Kind::Call { .. }, &[callee, ref arguments @ ..]) => ExprKind::Call {
                callee,
                arguments: self.sema.ir.add_list(arguments.iter().copied()),
            },
            (Kind::TypeTrait { .. }, _) => ExprKind::TypeTrait(operands.first().copied()),
            _ => ExprKind::Other(self.sema.ir.add_list(operands.iter().copied())),
        }
    }

    /// The tokens of a string literal. If macros contribute, `text` stands for them all.
    fn split_string(&mut self, text: &str, start: Token, end: Position) -> Vec<StringToken> {
        let tokens = self.locations.list_tokens(start.position, end.offset);
        let first_macro = tokens.iter().find(|(_, text)| !text.ends_with(b"\""));
        if start.is_from_macro() || first_macro.is_some() || tokens.is_empty() {
            let position = first_macro.map_or(start.position, |&(position, _)| position);
            let location = self.locations.locate(Token { position, spelling: None });
            return vec![StringToken { symbol: self.locations.sources().intern(text), location }];
        }
        let to_piece = |(position, text): (Position, Vec<u8>)| StringToken {
            symbol: self.locations.sources().names.intern(&text),
            location: self.locations.locate_position(position),
        };
        tokens.into_iter().map(to_piece).collect()
    }

    /// libclang rounds to binary64, so the value of a wider type is unknown.
    fn lower_constant(&self, value: Number, ty: TypeId) -> Option<Constant> {
        match (value, self.sema.ir.types.arithmetic(ty)?.real()) {
            (Number::Integer(value), None) => Some(Constant::Integer(value)),
            (Number::Real(bits), Some(real)) => {
                let (value, format) =
                    (Value::from_bits(Format::Double, bits.into()), self.sema.dialect.format(real));
                let is_exact = matches!(
                    format,
                    Format::Half | Format::BFloat | Format::Float | Format::Double
                );
                is_exact.then(|| Constant::Real(value.convert(format, Round::NearestEven).value))
            }
            _ => None,
        }
    }
}

fn count_operands(kind: &Kind) -> usize {
    match *kind {
        Kind::Number(_)
        | Kind::Character
        | Kind::String(_)
        | Kind::Variable(_)
        | Kind::Enumerator(_)
        | Kind::Function(_) => 0,
        Kind::Parentheses
        | Kind::Selection
        | Kind::Cast(_)
        | Kind::ReferenceCast
        | Kind::VaArg
        | Kind::Unary(_)
        | Kind::Increment(_)
        | Kind::Dereference
        | Kind::AddressOf
        | Kind::Member { .. } => 1,
        Kind::Binary(_)
        | Kind::Assign
        | Kind::CompoundAssign(_)
        | Kind::Comma
        | Kind::Subscript => 2,
        Kind::Conditional => 3,
        Kind::Call { argument_count } => 1 + argument_count,
        Kind::TypeTrait { has_operand } => has_operand.into(),
        Kind::Other { operand_count } => operand_count,
    }
}
