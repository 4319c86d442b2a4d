//! Expressions, from the comma operator down to casts and prefix operators.

use super::{Parsed, Parser};
use crate::c::error::SemaErrorKind;
use crate::c::keyword::{Keyword, Operator, TypeTrait};
use crate::c::sema::Strictness;
use crate::dialect::Language;
use crate::ir::{EvaluationContext, ExprId, ExprKind, TypeId, TypeOrigin, ValueCategory};
use crate::promote::{Invalid, Op, UnaryOp};
use crate::source::{Location, Token, TokenKind};
use crate::types::Type;

/// A right-associative operator whose last operand is not yet parsed.
enum PendingOperator {
    Assign { op: Option<Op>, target: ExprId, location: Location },
    Conditional { condition: ExprId, then: ExprId, location: Location },
}

/// The lowest precedence to parse.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Precedence {
    Assignment,
    Conditional,
}

impl Parser<'_, '_> {
    /// expression := assignment ("," assignment)*
    pub(super) fn parse_expression(&mut self) -> Parsed<ExprId> {
        let mut left = self.parse_assignment()?;
        while self.is_token(TokenKind::Comma) {
            let location = self.bump().location;
            let right = self.parse_assignment()?;
            left = self.sema.build_comma(left, right, location);
        }
        Ok(left)
    }

    pub(super) fn parse_nested_expression(&mut self) -> Parsed<ExprId> {
        self.parse_nested(Self::parse_expression)
    }

    /// assignment := conditional (assignment-operator assignment)?
    #[inline]
    pub(super) fn parse_assignment(&mut self) -> Parsed<ExprId> {
        self.parse_right_associative(Precedence::Assignment)
    }

    /// conditional := binary ("?" expression? ":" conditional)?
    pub(super) fn parse_conditional(&mut self) -> Parsed<ExprId> {
        self.parse_right_associative(Precedence::Conditional)
    }

    /// An integer constant that is a part of a type. `None` has been reported, or is poison.
    pub(super) fn parse_integer_constant(&mut self) -> Parsed<Option<i128>> {
        self.parse_full_expression(|parser| {
            let id = parser.with_evaluation_context(EvaluationContext::Unevaluated, |parser| {
                parser.parse_nested(Self::parse_conditional)
            })?;
            let value = parser.sema.ir.integer_value(id);
            if value.is_none() && !parser.sema.ir.type_of(id).is_poison() {
                parser.sema.report(parser.sema.ir.arena[id].location, SemaErrorKind::NotConstant);
            }
            Ok(value)
        })
    }

    fn parse_right_associative(&mut self, min_precedence: Precedence) -> Parsed<ExprId> {
        let first = self.parse_binary(0)?;
        if !self.is_token(TokenKind::Question) && assignment_operator(self.token.kind).is_none() {
            return Ok(first);
        }
        self.with_evaluation_context(EvaluationContext::Evaluated, |parser| {
            parser.parse_right_associative_tail(first, min_precedence)
        })
    }

    /// Reads a run of `?:` and assignments, however long, without recursion.
    fn parse_right_associative_tail(
        &mut self,
        mut value: ExprId,
        min_precedence: Precedence,
    ) -> Parsed<ExprId> {
        // Nearly every chain has one operator, which then needs no allocation.
        let (mut earlier, mut last) = (Vec::new(), None);
        loop {
            let (location, evaluation_context) =
                (self.token.location, self.sema.ir.evaluation_context);
            let operator = assignment_operator(self.token.kind)
                .filter(|_| min_precedence == Precedence::Assignment);
            let pending = if self.eat(TokenKind::Question) {
                PendingOperator::Conditional {
                    condition: value,
                    then: self.parse_middle_operand(value)?,
                    location,
                }
            } else if let Some(op) = operator {
                self.bump();
                PendingOperator::Assign { op, target: value, location }
            } else {
                break;
            };
            value = match pending {
                PendingOperator::Assign { op: None, target, location }
                    if self.is_token(TokenKind::LBrace) && self.sema.follows_cxx() =>
                {
                    self.parse_nested(|parser| {
                        parser.parse_braced_value(parser.sema.ir.type_of(target), location)
                    })?
                }
                _ => self.parse_binary(0)?,
            };
            earlier.extend(last.replace((pending, evaluation_context)));
        }
        for (pending, evaluation_context) in earlier.into_iter().chain(last).rev() {
            self.sema.ir.evaluation_context = evaluation_context;
            value = match pending {
                PendingOperator::Assign { op: None, target, location } => {
                    self.sema.build_assignment(target, value, location)
                }
                PendingOperator::Assign { op: Some(op), target, location } => {
                    self.sema.build_compound_assignment(op, target, value, location)
                }
                PendingOperator::Conditional { condition, then, location } => {
                    self.sema.build_conditional([condition, then, value], location)
                }
            };
        }
        Ok(value)
    }

    /// expression? ":"
    ///
    /// Sets the evaluation context for the third operand.
    fn parse_middle_operand(&mut self, condition: ExprId) -> Parsed<ExprId> {
        let truth = self.sema.ir.truth_value(condition);
        let unreachable_if = |is_unreachable| {
            if is_unreachable {
                EvaluationContext::UnreachableBranch
            } else {
                EvaluationContext::Evaluated
            }
        };
        let then = match self.is_token(TokenKind::Colon) {
            true => self.sema.build_opaque_value(condition),
            false => self.with_evaluation_context(
                unreachable_if(truth == Some(false)),
                Self::parse_nested_expression,
            )?,
        };
        self.expect(TokenKind::Colon)?;
        self.sema.ir.evaluation_context =
            self.sema.ir.evaluation_context.max(unreachable_if(truth == Some(true)));
        Ok(then)
    }

    /// binary := cast (operator cast)*, for the operators that bind tighter than `min_precedence`.
    fn parse_binary(&mut self, min_precedence: u8) -> Parsed<ExprId> {
        let mut left = self.parse_cast()?;
        self.convert_alternative_token();
        let mut previous = min_precedence;
        while let Some((op, precedence)) = binary_operator(self.token.kind)
            && precedence > min_precedence
        {
            let location = self.bump().location;
            if (previous, precedence) == (ORDERING, ORDERING)
                && !self.sema.dialect.policy.operators.chains_comparisons
            {
                self.sema
                    .report_if_strict(location, SemaErrorKind::Invalid(Invalid::ChainedComparison));
            }
            previous = precedence;
            let is_skipped = matches!(op, Op::And | Op::Or)
                && self.sema.ir.truth_value(left) == Some(op == Op::Or);
            let evaluation_context =
                if is_skipped { EvaluationContext::Dead } else { EvaluationContext::Evaluated };
            let right = self.with_evaluation_context(evaluation_context, |parser| {
                parser.parse_binary(precedence)
            })?;
            left = self.sema.build_binary(op, left, right, location);
        }
        Ok(left)
    }

    /// cast := "(" type-name ")" cast | prefix-operator cast | measure | postfix
    pub(super) fn parse_cast(&mut self) -> Parsed<ExprId> {
        let Token { kind, location, .. } = self.token;
        match kind {
            TokenKind::Identifier => match self.keyword() {
                Some(Keyword::Operator(Operator::TypeTrait(type_trait))) => {
                    self.parse_type_trait(type_trait)
                }
                Some(Keyword::Operator(Operator::Part(op))) => self.parse_unary(op),
                Some(Keyword::Punctuator(_)) => {
                    self.convert_alternative_token();
                    self.parse_cast()
                }
                Some(Keyword::Extension) => self.parse_prefix_operand().map(|operand| {
                    self.sema.ir.wrap(ExprKind::GenericSelection(operand), operand, location)
                }),
                _ => self.parse_postfix(),
            },
            TokenKind::LParen if self.starts_parenthesized_type() => {
                let ty = self.parse_parenthesized(Self::parse_type_name)?;
                self.parse_nested(|parser| parser.parse_after_type_name(ty, location))
            }
            TokenKind::Plus => self.parse_unary(UnaryOp::Plus),
            TokenKind::Minus => self.parse_unary(UnaryOp::Minus),
            TokenKind::Tilde => self.parse_unary(UnaryOp::Complement),
            TokenKind::Bang => self.parse_unary(UnaryOp::Not),
            TokenKind::Star | TokenKind::Amp if self.sema.dialect.language() == Language::Hlsl => {
                Err(self.report_expected("an expression"))
            }
            TokenKind::Star => self
                .parse_prefix_operand()
                .map(|operand| self.sema.build_dereference(operand, location)),
            TokenKind::Amp => self
                .parse_prefix_operand()
                .map(|operand| self.sema.build_address_of(operand, location)),
            TokenKind::PlusPlus => self
                .parse_prefix_operand()
                .map(|operand| self.sema.build_increment(Op::Add, operand, location, location)),
            TokenKind::MinusMinus => self
                .parse_prefix_operand()
                .map(|operand| self.sema.build_increment(Op::Sub, operand, location, location)),
            TokenKind::AmpAmp => {
                self.bump();
                self.parse_name()?;
                let address = self.sema.ir.types.pointer_to(TypeId::VOID);
                Ok(self.sema.ir.push_leaf(address, location))
            }
            _ => self.parse_postfix(),
        }
    }

    /// The operand of the prefix operator that is the current token.
    fn parse_prefix_operand(&mut self) -> Parsed<ExprId> {
        self.bump();
        self.parse_nested(Self::parse_cast)
    }

    fn parse_unary(&mut self, op: UnaryOp) -> Parsed<ExprId> {
        let location = self.token.location;
        self.parse_prefix_operand().map(|operand| self.sema.build_unary(op, operand, location))
    }

    /// What follows `(type)`: a compound literal, OpenCL's vector literal, or a cast's operand.
    fn parse_after_type_name(&mut self, ty: TypeId, start: Location) -> Parsed<ExprId> {
        let is_vector = matches!(self.sema.ir.types.arithmetic(ty), Some(Type::Vector(_)));
        let origin = TypeOrigin::TypeName(self.last_type_name);
        let value = if self.is_token(TokenKind::LBrace) {
            let literal = match self.sema.strictness {
                // A query shows the value of `(float){1}`; no rule of `check` needs it.
                Strictness::Strict => self.parse_braced_value(ty, start)?,
                Strictness::Lenient => {
                    let ty =
                        self.with_destination(origin, |parser| parser.parse_compound_literal(ty))?;
                    self.sema.ir.push_leaf(ty, start)
                }
            };
            self.sema.ir.with_value_category(literal, ValueCategory::Object)
        } else if is_vector
            && self.sema.dialect.language() == Language::OpenCl
            && self.is_token(TokenKind::LParen)
            && !self.starts_parenthesized_type()
        {
            self.parse_constructor_call(ty, start)?
        } else {
            let cast = self.parse_cast().map(|operand| self.sema.build_cast(ty, operand, start))?;
            self.sema.ir.add_type_origin(cast, origin);
            return Ok(cast);
        };
        self.parse_suffixes(value)
    }

    /// measure := keyword ("(" type-name ")" | cast)
    fn parse_type_trait(&mut self, type_trait: TypeTrait) -> Parsed<ExprId> {
        let location = self.bump().location;
        let (ty, operand) =
            self.with_evaluation_context(EvaluationContext::Unevaluated, |parser| {
                let start = parser.token.location;
                let operand = if parser.starts_parenthesized_type() {
                    let ty = parser.parse_parenthesized(Self::parse_type_name)?;
                    if !parser.is_token(TokenKind::LBrace) {
                        return Ok((ty, None));
                    }
                    parser.parse_nested(|parser| parser.parse_after_type_name(ty, start))?
                } else {
                    parser.parse_nested(Self::parse_cast)?
                };
                Ok((parser.sema.ir.type_of(operand), Some(operand)))
            })?;
        Ok(self.sema.build_type_trait(type_trait, ty, operand, location))
    }
}

/// The precedence of `<`, `<=`, `>` and `>=`.
const ORDERING: u8 = 7;

/// The operator and its precedence.
#[inline]
fn binary_operator(kind: TokenKind) -> Option<(Op, u8)> {
    Some(match kind {
        TokenKind::PipePipe => (Op::Or, 1),
        TokenKind::AmpAmp => (Op::And, 2),
        TokenKind::Pipe => (Op::BitOr, 3),
        TokenKind::Caret => (Op::BitXor, 4),
        TokenKind::Amp => (Op::BitAnd, 5),
        TokenKind::EqEq => (Op::Eq, 6),
        TokenKind::BangEq => (Op::Ne, 6),
        TokenKind::Less => (Op::Lt, ORDERING),
        TokenKind::LessEq => (Op::Le, ORDERING),
        TokenKind::Greater => (Op::Gt, ORDERING),
        TokenKind::GreaterEq => (Op::Ge, ORDERING),
        TokenKind::Shl => (Op::Shl, 8),
        TokenKind::Shr => (Op::Shr, 8),
        TokenKind::Plus => (Op::Add, 9),
        TokenKind::Minus => (Op::Sub, 9),
        TokenKind::Star => (Op::Mul, 10),
        TokenKind::Slash => (Op::Div, 10),
        TokenKind::Percent => (Op::Rem, 10),
        _ => return None,
    })
}

/// For an assignment, the operator that it applies first, if any.
#[inline]
fn assignment_operator(kind: TokenKind) -> Option<Option<Op>> {
    Some(Some(match kind {
        TokenKind::Eq => return Some(None),
        TokenKind::PlusEq => Op::Add,
        TokenKind::MinusEq => Op::Sub,
        TokenKind::StarEq => Op::Mul,
        TokenKind::SlashEq => Op::Div,
        TokenKind::PercentEq => Op::Rem,
        TokenKind::AmpEq => Op::BitAnd,
        TokenKind::PipeEq => Op::BitOr,
        TokenKind::CaretEq => Op::BitXor,
        TokenKind::ShlEq => Op::Shl,
        TokenKind::ShrEq => Op::Shr,
        _ => return None,
    }))
}
