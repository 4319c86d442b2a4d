//! The expressions that start with a keyword and are not calls, mostly because they take types.

use super::{Parsed, Parser};
use crate::c::error::SemaErrorKind;
use crate::c::keyword::{Keyword, Operator, Statement};
use crate::dialect::Typedef;
use crate::ir::{EvaluationContext, ExprId, ExprKind, Length, Qualifiers, TypeId, ValueCategory};
use crate::promote::Constant;
use crate::source::{Location, TokenKind};
use crate::types::Integer;

impl Parser<'_, '_> {
    pub(super) fn parse_builtin_expression(&mut self, operator: Operator) -> Parsed<ExprId> {
        if matches!(operator, Operator::TypeTrait(_) | Operator::Part(_)) {
            return self.parse_cast();
        }
        let location = self.bump().location;
        match operator {
            Operator::BoolLiteral(truth) => {
                Ok(self.sema.build_integer_constant(Integer::Bool, Some(truth.into()), location))
            }
            Operator::Nullptr => {
                let ty = self.sema.ir.types.pointer_to(TypeId::VOID);
                let null = self.sema.ir.push_leaf(ty, location);
                Ok(self.sema.ir.with_constant(null, Some(Constant::Integer(0))))
            }
            Operator::FunctionName => Ok(self.build_function_name(location)),
            Operator::Available if self.is_token(TokenKind::LParen) => self
                .skip_group()
                .map(|()| self.sema.build_integer_constant(Integer::Bool, None, location)),
            Operator::Available => Err(self.report_expected("`(`")),
            Operator::Generic => self.parse_selection(location, Self::parse_generic_associations),
            Operator::ChooseExpr => {
                self.parse_selection(location, Self::parse_choose_expr_operands)
            }
            Operator::TypesCompatible => {
                let (a, b) =
                    self.parse_argument_pair(Self::parse_type_name, Self::parse_type_name)?;
                if self.sema.ir.types.contains_poison(a) || self.sema.ir.types.contains_poison(b) {
                    return Ok(self.sema.ir.push_leaf(TypeId::POISON, location));
                }
                let truth = self.sema.ir.types.are_compatible(a.unqualified(), b.unqualified());
                Ok(self.sema.build_integer_constant(Integer::Int, Some(truth.into()), location))
            }
            Operator::Offsetof => self.parse_offsetof(location),
            Operator::Reinterpret => {
                let (operand, ty) =
                    self.parse_argument_pair(Self::parse_assignment, Self::parse_type_name)?;
                Ok(self.build_reinterpret_cast(ty, operand, location))
            }
            Operator::VaArg => {
                let (list, (type_name, ty)) = self
                    .parse_argument_pair(Self::parse_assignment, |parser| {
                        Ok((parser.token.location, parser.parse_type_name()?))
                    })?;
                let kind = ExprKind::VaArg { list, type_name };
                Ok(self.sema.ir.push(kind, ty.unqualified(), location, location))
            }
            Operator::BitCast => {
                let (ty, operand) =
                    self.parse_argument_pair(Self::parse_type_name, Self::parse_assignment)?;
                let (constant, id) = (
                    self.sema.fold_bit_cast(ty, operand),
                    self.build_reinterpret_cast(ty, operand, location),
                );
                Ok(self.sema.ir.with_constant(id, constant))
            }
            Operator::PointerCast => self.parse_named_cast(false, location),
            Operator::StaticCast | Operator::TypeTrait(_) | Operator::Part(_) => {
                self.parse_named_cast(true, location)
            }
        }
    }

    /// "(" first "," second ")"
    fn parse_argument_pair<A, B>(
        &mut self,
        first: fn(&mut Self) -> Parsed<A>,
        second: fn(&mut Self) -> Parsed<B>,
    ) -> Parsed<(A, B)> {
        self.parse_parenthesized(|parser| {
            let a = first(parser)?;
            parser.expect(TokenKind::Comma)?;
            Ok((a, second(parser)?))
        })
    }

    pub(super) fn build_reinterpret_cast(
        &mut self,
        ty: TypeId,
        operand: ExprId,
        location: Location,
    ) -> ExprId {
        self.sema.ir.pending.push(operand);
        self.sema.ir.push_other(self.sema.ir.pending.len() - 1, ty.unqualified(), location)
    }

    /// `__func__`.
    fn build_function_name(&mut self, location: Location) -> ExprId {
        let name = self.sema.ir.enclosing_function.map(|id| self.sema.ir.arena[id].name);
        let length = name.map_or(0, |name| self.names().bytes(name).len() as u64) + 1;
        let unit = self.sema.ir.types.intern_arithmetic(Integer::Char).with(Qualifiers::CONST);
        let ty = self.sema.ir.types.array_of(unit, Length::Fixed(length));
        let id = self.sema.ir.push_leaf(ty, location);
        self.sema.ir.with_value_category(id, ValueCategory::Object)
    }

    /// "(" branches ")", which evaluates to the selected branch.
    fn parse_selection(
        &mut self,
        location: Location,
        parse_branches: fn(&mut Self) -> Parsed<Option<ExprId>>,
    ) -> Parsed<ExprId> {
        Ok(match self.parse_parenthesized(parse_branches)? {
            Some(chosen) => self.sema.ir.wrap(ExprKind::GenericSelection(chosen), chosen, location),
            None => self.sema.ir.push_leaf(TypeId::POISON, location),
        })
    }

    fn parse_selection_branch(&mut self, is_chosen: bool) -> Parsed<Option<ExprId>> {
        let evaluation_context =
            if is_chosen { EvaluationContext::Evaluated } else { EvaluationContext::Discarded };
        self.with_evaluation_context(evaluation_context, Self::parse_assignment)
            .map(|branch| is_chosen.then_some(branch))
    }

    /// (type-name | assignment) ("," (type-name | "default") ":" assignment)+
    fn parse_generic_associations(&mut self) -> Parsed<Option<ExprId>> {
        let location = self.token.location;
        let controlling = if self.starts_type() {
            self.parse_type_name()?
        } else {
            let operand = self
                .with_evaluation_context(EvaluationContext::Unevaluated, Self::parse_assignment)?;
            self.sema.ir.value_type(operand)
        };
        let (mut chosen, mut default, mut is_unknown) =
            (None, None, self.sema.ir.types.contains_poison(controlling));
        while self.eat(TokenKind::Comma) {
            let is_default = self.eat_keyword(Keyword::Statement(Statement::Default));
            let ty = if is_default { None } else { Some(self.parse_type_name()?) };
            self.expect(TokenKind::Colon)?;
            is_unknown |= ty.is_some_and(|ty| self.sema.ir.types.contains_poison(ty));
            match ty.map(|ty| {
                !self.sema.ir.types.contains_poison(ty)
                    && self.sema.ir.types.are_compatible(ty, controlling)
            }) {
                Some(is_compatible) => {
                    chosen = self.parse_selection_branch(is_compatible)?.or(chosen)
                }
                None => {
                    let progress = |parser: &mut Self| {
                        (parser.sema.ir.arena.nodes.len(), parser.sema.ir.call_graph.edges().len())
                    };
                    let (start, branch, end) =
                        (progress(self), self.parse_selection_branch(true)?, progress(self));
                    default = branch.map(|id| (id, start.0..end.0, start.1..end.1));
                }
            }
        }
        // Only now is it known whether the default is the selected branch.
        match default {
            Some((_, nodes, references)) if chosen.is_some() || is_unknown => {
                self.sema.ir.mark_discarded(nodes);
                self.sema.ir.call_graph.remove_edges(references);
            }
            Some((id, ..)) => chosen = Some(id),
            None if chosen.is_none() && !is_unknown => {
                self.sema.report(location, SemaErrorKind::NoAssociation(controlling))
            }
            None => {}
        }
        Ok(chosen)
    }

    /// constant "," assignment "," assignment
    fn parse_choose_expr_operands(&mut self) -> Parsed<Option<ExprId>> {
        let truth = self.parse_integer_constant()?.map(|value| value != 0);
        self.expect(TokenKind::Comma)?;
        let first = self.parse_selection_branch(truth == Some(true))?;
        self.expect(TokenKind::Comma)?;
        Ok(self.parse_selection_branch(truth == Some(false))?.or(first))
    }

    /// "(" type-name "," name suffix* ")"
    ///
    /// This is the address of that member in an object at address zero.
    fn parse_offsetof(&mut self, location: Location) -> Parsed<ExprId> {
        let (aggregate, member) = self.parse_parenthesized(|parser| {
            let ty = parser.parse_type_name()?;
            parser.expect(TokenKind::Comma)?;
            let name = parser.parse_name()?;
            parser.with_evaluation_context(EvaluationContext::Unevaluated, |parser| {
                let aggregate = parser.sema.ir.push_leaf(ty, location);
                parser.sema.ir.with_value_category(aggregate, ValueCategory::Address(0));
                let member =
                    parser.sema.build_member(aggregate, name, &parser.tokens.sources().names);
                parser.parse_suffixes(member).map(|member| (ty, parser.sema.ir.arena[member]))
            })
        })?;
        let has_layout = self.sema.ir.types.layout(self.sema.dialect, aggregate).is_some();
        let offset = match member.info.value_category {
            _ if !has_layout || member.ty.is_poison() => {
                return Ok(self.sema.ir.push_leaf(TypeId::POISON, location));
            }
            ValueCategory::Address(address) => Some(address.into()),
            _ => None,
        };
        Ok(self.sema.build_integer_constant(
            self.sema.dialect.typedef(Typedef::Size),
            offset,
            location,
        ))
    }
}
