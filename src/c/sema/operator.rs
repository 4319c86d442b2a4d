//! Unary, binary, conditional and assignment operators.

use super::{Sema, Strictness};
use crate::c::error::SemaErrorKind;
use crate::dialect::{Dialect, Language, Typedef};
use crate::ir::{ConversionContext, Expr, ExprId, ExprKind, TypeId, TypeKind, ValueCategory};
use crate::promote::{Binary, Constant, Invalid, Op, Operand, UnaryOp};
use crate::source::Location;
use crate::types::{Integer, Type};

impl Sema<'_> {
    /// A prefix operator of the model.
    pub fn build_unary(&mut self, op: UnaryOp, operand: ExprId, location: Location) -> ExprId {
        let untyped_unary = |operand| ExprKind::Unary { op, operand, evaluation: None, rule: None };
        let operand = match op {
            UnaryOp::Real | UnaryOp::Imag => self.with_excess_type(operand, location),
            _ => operand,
        };
        let Some(from) = self.ir.operand(operand) else {
            if op == UnaryOp::Not && self.is_testable(operand) {
                let (ty, truth) = (self.boolean_type(), self.ir.truth_value(operand));
                let id = self.ir.push(untyped_unary(operand), ty, location, location);
                return self.ir.with_constant(id, truth.map(|truth| truth_value(!truth)));
            }
            let ty = self.report_invalid_operands(op.symbol(), &[operand], location);
            return self.ir.push(untyped_unary(operand), ty, location, location);
        };
        let typing = match self.dialect.unary(op, &from) {
            Ok(typing) => typing,
            Err(invalid) => {
                return self.build_invalid_operator(
                    untyped_unary(operand),
                    invalid,
                    location,
                    location,
                );
            }
        };
        let value_category = match (op, self.ir.arena[operand].info.value_category) {
            (UnaryOp::Real | UnaryOp::Imag, value_category)
                if value_category != ValueCategory::Value =>
            {
                ValueCategory::Object
            }
            _ => ValueCategory::Value,
        };
        let constant = from.constant.and_then(|constant| {
            let converted = self.dialect.fold_conversion(&typing.operand, constant)?;
            self.dialect.fold_unary(op, &typing, converted)
        });
        let operand = match op {
            UnaryOp::Not => self.convert_condition(operand, location),
            _ => self.ir.convert(operand, typing.operand, ConversionContext::Operand, location),
        };
        let (evaluation, rule) = (typing.evaluation, Some(typing.rule));
        let ty = self.ir.types.intern_arithmetic(typing.ty);
        let id =
            self.ir.push(ExprKind::Unary { op, operand, evaluation, rule }, ty, location, location);
        self.ir.with_value_category(id, value_category);
        self.ir.with_constant(id, constant)
    }

    /// Widens the operand of `__real__` or `__imag__`, where its excess precision shows in its type.
    fn with_excess_type(&mut self, operand: ExprId, location: Location) -> ExprId {
        let mut sources = vec![operand];
        while let Some(id) = sources.pop() {
            match self.ir.arena[self.ir.arena.ignore_parens(id)].kind {
                ExprKind::Unary { op: UnaryOp::Not, .. } => {}
                ExprKind::Unary { operand, .. } | ExprKind::Comma { right: operand, .. } => {
                    sources.push(operand);
                }
                ExprKind::Conditional { then, otherwise, .. } => sources.extend([then, otherwise]),
                ExprKind::NumericLiteral { .. } if self.is_rounded_to_type(id) => {}
                ExprKind::NumericLiteral { .. }
                | ExprKind::Binary { .. }
                | ExprKind::Conversion { .. } => {
                    let excess =
                        self.ir.arithmetic(operand).and_then(|ty| self.dialect.excess_part(ty));
                    return excess.map_or(operand, |conversion| {
                        self.ir.convert(operand, conversion, ConversionContext::Operand, location)
                    });
                }
                _ => {}
            }
        }
        operand
    }

    fn is_rounded_to_type(&self, id: ExprId) -> bool {
        let value = self.ir.arithmetic(id).zip(self.ir.arena.constant(id));
        value.is_some_and(|(ty, constant)| self.dialect.stored(ty, constant) == constant)
    }

    /// A binary operator of the model.
    pub fn build_binary(
        &mut self,
        op: Op,
        left: ExprId,
        right: ExprId,
        location: Location,
    ) -> ExprId {
        let start = self.ir.arena[left].start;
        let (Some(mut l), Some(mut r)) = (self.ir.operand(left), self.ir.operand(right)) else {
            return self.build_pointer_binary(op, left, right, location);
        };
        if l.ty.vector().is_some() || r.ty.vector().is_some() {
            self.check_vector_operand(op, (left, &mut l), location);
            self.check_vector_operand(op, (right, &mut r), location);
        }
        let typing = match self.dialect.binary(op, &l, &r) {
            Ok(typing) => typing,
            Err(invalid) => {
                return self.build_invalid_operator(
                    untyped_binary(op, left, right),
                    invalid,
                    location,
                    start,
                );
            }
        };
        let (left, right, constant) = if is_logical(op) && typing.ty.vector().is_none() {
            (
                self.convert_condition(left, location),
                self.convert_condition(right, location),
                self.fold_logic(op, left, right),
            )
        } else {
            let left = self.ir.convert(left, typing.left, ConversionContext::Operand, location);
            let right = self.ir.convert(right, typing.right, ConversionContext::Operand, location);
            (left, right, self.fold_binary(op, &typing, left, right))
        };
        let (evaluation, rule) = (typing.evaluation, Some(typing.rule));
        let ty = self.ir.types.intern_arithmetic(typing.ty);
        let id = self.ir.push(
            ExprKind::Binary { op, left, right, evaluation, rule },
            ty,
            location,
            start,
        );
        self.ir.with_constant(id, constant)
    }

    /// Prepares an operand for an operator that has a vector on either side.
    #[cold]
    fn check_vector_operand(
        &mut self,
        op: Op,
        (id, operand): (ExprId, &mut Operand),
        location: Location,
    ) {
        if self.dialect.language() == Language::Cxx
            && self.is_distinct_enumeration(self.ir.type_of(id))
        {
            self.report_invalid_operands(op.symbol(), &[id], location);
        }
        if self.dialect.policy.vectors.needs_literal && operand.constant.is_some() {
            operand.constant = operand.constant.filter(|_| self.is_constant_as_written(id));
        }
    }

    /// Whether the constant `id` is a literal or one of ISO C's integer constant expressions.
    fn is_constant_as_written(&self, id: ExprId) -> bool {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            let Expr { kind, info, .. } = self.ir.arena[id];
            match kind {
                _ if info.is_literal => {}
                ExprKind::TypeTrait(_) => {}
                ExprKind::Variable { .. } | ExprKind::Comma { .. } => return false,
                _ if self.ir.arithmetic(id).is_some_and(Type::is_floating) => return false,
                ExprKind::Parentheses(inner)
                | ExprKind::GenericSelection(inner)
                | ExprKind::Conversion { operand: inner, .. }
                | ExprKind::Cast { operand: inner, .. }
                | ExprKind::Unary { operand: inner, .. } => pending.push(inner),
                ExprKind::Binary { left, right, .. } => pending.extend([left, right]),
                ExprKind::Conditional { condition, then, otherwise, .. } => {
                    pending.extend([condition, then, otherwise]);
                }
                ExprKind::Member { .. } | ExprKind::Subscript { .. } => return false,
                _ => {}
            }
        }
        true
    }

    #[inline]
    fn fold_binary(
        &self,
        op: Op,
        typing: &Binary,
        left: ExprId,
        right: ExprId,
    ) -> Option<Constant> {
        self.dialect.fold_binary(
            op,
            typing,
            self.ir.arena.constant(left)?,
            self.ir.arena.constant(right)?,
        )
    }

    fn fold_logic(&self, op: Op, left: ExprId, right: ExprId) -> Option<Constant> {
        let (left, right, deciding) =
            (self.ir.truth_value(left), self.ir.truth_value(right), Some(op == Op::Or));
        // Clang's warnings know that `x && 0` is 0, but no static initializer would take it.
        let right_decides = right == deciding && self.strictness == Strictness::Lenient;
        let truth = if left == deciding || right_decides { deciding } else { left.and(right) };
        truth.map(truth_value)
    }

    /// A binary operator of which an operand is not arithmetic.
    fn build_pointer_binary(
        &mut self,
        op: Op,
        left: ExprId,
        right: ExprId,
        location: Location,
    ) -> ExprId {
        let start = self.ir.arena[left].start;
        if is_logical(op) && self.is_testable(left) && self.is_testable(right) {
            let (ty, constant) = (self.boolean_type(), self.fold_logic(op, left, right));
            let kind = untyped_binary(
                op,
                self.convert_condition(left, location),
                self.convert_condition(right, location),
            );
            let id = self.ir.push(kind, ty, location, start);
            return self.ir.with_constant(id, constant);
        }
        let (ty, address) = match (op, self.classify_operand(left), self.classify_operand(right)) {
            (Op::Add | Op::Sub, OperandClass::Pointer(pointee), OperandClass::Integer) => {
                (self.ir.value_type(left), self.fold_pointer_offset(left, op, pointee, right))
            }
            (Op::Add, OperandClass::Integer, OperandClass::Pointer(pointee)) => {
                (self.ir.value_type(right), self.fold_pointer_offset(right, op, pointee, left))
            }
            (Op::Sub, OperandClass::Pointer(pointee), OperandClass::Pointer(other)) => {
                if !self.have_same_type(pointee, other) && self.strictness == Strictness::Strict {
                    self.report_invalid_operands("-", &[left, right], location);
                }
                let difference = self.dialect.typedef(Typedef::PtrDiff);
                (
                    self.ir.types.intern_arithmetic(difference),
                    self.fold_pointer_difference(left, right, pointee),
                )
            }
            (
                _,
                OperandClass::Pointer(_) | OperandClass::Integer,
                OperandClass::Pointer(_) | OperandClass::Integer,
            ) if op.is_comparison() => (self.boolean_type(), None),
            _ => (self.report_invalid_operands(op.symbol(), &[left, right], location), None),
        };
        let id = self.ir.push(untyped_binary(op, left, right), ty, location, start);
        self.ir.with_constant(id, address.map(Constant::Integer))
    }

    /// The constant address `count` elements before or after `pointer`.
    fn fold_pointer_offset(
        &self,
        pointer: ExprId,
        op: Op,
        pointee: TypeId,
        count: ExprId,
    ) -> Option<i128> {
        let (address, count) = (self.ir.integer_value(pointer)?, self.ir.integer_value(count)?);
        let bytes = count.checked_mul(self.ir.types.layout(self.dialect, pointee)?.size.into())?;
        if op == Op::Add { address.checked_add(bytes) } else { address.checked_sub(bytes) }
    }

    fn fold_pointer_difference(
        &self,
        left: ExprId,
        right: ExprId,
        pointee: TypeId,
    ) -> Option<i128> {
        let bytes = self.ir.integer_value(left)?.checked_sub(self.ir.integer_value(right)?)?;
        bytes.checked_div(self.ir.types.layout(self.dialect, pointee)?.size.into())
    }

    /// `condition ? then : otherwise`, where `location` is the `?`.
    pub fn build_conditional(
        &mut self,
        [condition, then, otherwise]: [ExprId; 3],
        location: Location,
    ) -> ExprId {
        let start = self.ir.arena[condition].start;
        let tested = self.ir.arithmetic(condition).unwrap_or(Integer::Bool.into());
        if !self.is_testable(condition) {
            self.report_invalid_operands("?:", &[condition], location);
        }
        let condition = self.convert_condition(condition, location);
        let (mut then, mut otherwise, mut rule) = (then, otherwise, None);
        let ty = match (self.ir.operand(then), self.ir.operand(otherwise)) {
            (Some(a), Some(b)) => match self.dialect.conditional(tested, &a, &b) {
                Ok(typing) => {
                    then = self.ir.convert(
                        then,
                        typing.left,
                        ConversionContext::ConditionalBranch,
                        location,
                    );
                    otherwise = self.ir.convert(
                        otherwise,
                        typing.right,
                        ConversionContext::ConditionalBranch,
                        location,
                    );
                    rule = Some(typing.rule);
                    let [a, b] =
                        [then, otherwise].map(|branch| self.ir.type_of(branch).unqualified());
                    if a == b && self.is_distinct_enumeration(a) {
                        a
                    } else {
                        self.ir.types.intern_arithmetic(typing.ty)
                    }
                }
                Err(invalid) => self.report_and_poison(location, SemaErrorKind::Invalid(invalid)),
            },
            _ => self.common_type(then, otherwise, location),
        };
        let chosen = self.ir.truth_value(condition).filter(|_| !ty.is_poison());
        let constant =
            chosen.and_then(|truth| self.ir.arena.constant(if truth { then } else { otherwise }));
        let kind = ExprKind::Conditional { condition, then, otherwise, rule, context: start };
        let id = self.ir.push(kind, ty, start, start);
        self.propagate_lvalue(id, &[then, otherwise]);
        self.ir.with_constant(id, constant)
    }

    /// The type of a `?:` whose branches are not both arithmetic.
    fn common_type(&mut self, then: ExprId, otherwise: ExprId, location: Location) -> TypeId {
        let (a, b) = (self.ir.value_type(then), self.ir.value_type(otherwise));
        match (self.ir.types.kind(a), self.ir.types.kind(b)) {
            (TypeKind::Poison, _) | (_, TypeKind::Poison) => TypeId::POISON,
            (TypeKind::Void, _) | (_, TypeKind::Void) => TypeId::VOID,
            (TypeKind::Pointer(_), _) if self.is_null(otherwise) => a,
            (_, TypeKind::Pointer(_)) if self.is_null(then) => b,
            (TypeKind::Pointer(x), TypeKind::Pointer(y)) => {
                let is_shared = self.ir.types.are_compatible(x.unqualified(), y.unqualified());
                let pointee = match [x, y].into_iter().find(|&ty| self.ir.types.contains_poison(ty))
                {
                    Some(unknown) => unknown,
                    None if is_shared => self.ir.types.build_composite(x, y),
                    None => TypeId::VOID,
                };
                self.ir.types.pointer_to(pointee.with(x.qualifiers()).with(y.qualifiers()))
            }
            (TypeKind::Pointer(_), _)
                if self.classify_operand(otherwise) == OperandClass::Integer =>
            {
                a
            }
            (_, TypeKind::Pointer(_)) if self.classify_operand(then) == OperandClass::Integer => b,
            (x, y) if x == y => a,
            _ => self.report_invalid_operands("?:", &[then, otherwise], location),
        }
    }

    /// Whether the expression is a null pointer constant: 0, perhaps cast to `void *`.
    fn is_null(&self, id: ExprId) -> bool {
        let points_to_void = |pointee| self.ir.types.kind(pointee) == TypeKind::Void;
        self.ir.integer_value(id) == Some(0)
            && self.ir.types.pointee(self.ir.type_of(id)).is_none_or(points_to_void)
    }

    /// The value of `a` as the middle operand of GNU's `a ?: b`.
    pub fn build_opaque_value(&mut self, id: ExprId) -> ExprId {
        self.ir.add(Expr { kind: ExprKind::Other(Default::default()), ..self.ir.arena[id] })
    }

    /// `left, right`.
    pub fn build_comma(&mut self, left: ExprId, right: ExprId, location: Location) -> ExprId {
        let (ty, start) = (self.ir.value_type(right), self.ir.arena[left].start);
        // Clang's warnings see through the left side, but no static initializer would take it.
        let folds =
            self.strictness == Strictness::Lenient || self.ir.arena.constant(left).is_some();
        let constant = self.ir.arena.constant(right).filter(|_| folds);
        let id = self.ir.push(ExprKind::Comma { left, right }, ty, location, start);
        self.propagate_lvalue(id, &[right]);
        self.ir.with_constant(id, constant)
    }

    /// `target = value`.
    pub fn build_assignment(
        &mut self,
        target: ExprId,
        value: ExprId,
        location: Location,
    ) -> ExprId {
        let ty = self.check_modifiable_lvalue(target, "=", location);
        let value = self.convert_for_assignment(
            self.ir.type_of(target),
            value,
            ConversionContext::Assignment,
            location,
        );
        self.push_assignment(ExprKind::Assign { target, value }, target, ty, location)
    }

    /// `target op= value`.
    pub fn build_compound_assignment(
        &mut self,
        op: Op,
        target: ExprId,
        value: ExprId,
        location: Location,
    ) -> ExprId {
        let mut ty = self.check_modifiable_lvalue(target, op.symbol(), location);
        let (mut value, mut widening, mut evaluation) = (value, None, None);
        match (self.ir.operand(target), self.ir.operand(value)) {
            _ if self.is_distinct_enumeration(ty) => {
                ty = self.report_invalid_operands(op.symbol(), &[target], location)
            }
            (Some(left), Some(mut right)) => {
                if left.ty.vector().is_some() {
                    self.check_vector_operand(op, (value, &mut right), location);
                }
                match self.dialect.compound_assign(op, &Operand { constant: None, ..left }, &right)
                {
                    Ok(typing) => {
                        value = self.ir.convert(
                            value,
                            typing.right,
                            ConversionContext::Operand,
                            location,
                        );
                        (widening, evaluation) = (Some(typing.left), typing.evaluation);
                    }
                    Err(invalid) => {
                        ty = self.report_and_poison(location, SemaErrorKind::Invalid(invalid))
                    }
                }
            }
            _ => match (op, self.classify_operand(target), self.classify_operand(value)) {
                (Op::Add | Op::Sub, OperandClass::Pointer(_), OperandClass::Integer) => {}
                _ => ty = self.report_invalid_operands(op.symbol(), &[target, value], location),
            },
        }
        let kind = ExprKind::CompoundAssign { op, target, value, widening, evaluation };
        self.push_assignment(kind, target, ty, location)
    }

    /// Adds an assignment, whose value is promoted as its target is if that is a bit-field.
    fn push_assignment(
        &mut self,
        kind: ExprKind,
        target: ExprId,
        ty: TypeId,
        location: Location,
    ) -> ExprId {
        let id = self.ir.push(kind, ty, location, self.ir.arena[target].start);
        self.ir.info_mut(id).bit_width = self.ir.arena[target].info.bit_width;
        self.propagate_lvalue(id, &[target])
    }

    /// `++` or `--`, which starts at `start`.
    pub fn build_increment(
        &mut self,
        op: Op,
        operand: ExprId,
        location: Location,
        start: Location,
    ) -> ExprId {
        let symbol = if op == Op::Add { "++" } else { "--" };
        let mut ty = self.check_modifiable_lvalue(operand, symbol, location);
        let check = if op == Op::Add { Dialect::increment } else { Dialect::decrement };
        match self.ir.arithmetic(operand).map(|arithmetic| check(self.dialect, arithmetic)) {
            Some(Err(invalid)) => {
                ty = self.report_and_poison(location, SemaErrorKind::Invalid(invalid))
            }
            _ if self.is_distinct_enumeration(ty) => {
                ty = self.report_invalid_operands(symbol, &[operand], location)
            }
            None if self.classify_operand(operand) == OperandClass::Other => {
                ty = self.report_invalid_operands(symbol, &[operand], location)
            }
            Some(Ok(())) | None => {}
        }
        let id = self.ir.push(ExprKind::Increment { op, operand }, ty, location, start);
        let is_prefix = location == start;
        if is_prefix { self.propagate_lvalue(id, &[operand]) } else { id }
    }

    /// The type of an assignment to `target`, which must be a modifiable lvalue.
    fn check_modifiable_lvalue(
        &mut self,
        target: ExprId,
        operator: &'static str,
        location: Location,
    ) -> TypeId {
        let Expr { ty, info, .. } = self.ir.arena[target];
        let is_array = matches!(self.ir.types.kind(ty), TypeKind::Array { .. });
        if info.value_category == ValueCategory::Value || ty.is_const() || is_array {
            self.report_if_strict(location, SemaErrorKind::NotModifiable(operator));
        }
        ty.unqualified()
    }

    #[cold]
    fn build_invalid_operator(
        &mut self,
        kind: ExprKind,
        reason: Invalid,
        location: Location,
        start: Location,
    ) -> ExprId {
        let ty = self.report_and_poison(location, SemaErrorKind::Invalid(reason));
        self.ir.push(kind, ty, location, start)
    }

    /// Whether the expression can be compared with zero. The result's type does not depend on the
    /// operand's, so poison can too.
    fn is_testable(&self, id: ExprId) -> bool {
        !matches!(self.ir.types.kind(self.ir.type_of(id)), TypeKind::Void | TypeKind::Record(_))
    }

    pub(super) fn classify_operand(&self, id: ExprId) -> OperandClass {
        let ty = self.ir.type_of(id);
        match self.ir.types.pointee(ty) {
            Some(pointee) => OperandClass::Pointer(pointee),
            None if self.ir.types.arithmetic(ty).is_some_and(|ty| ty.integer().is_some()) => {
                OperandClass::Integer
            }
            None => OperandClass::Other,
        }
    }
}

/// The class of an operand in pointer arithmetic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OperandClass {
    Pointer(TypeId),
    Integer,
    Other,
}

fn untyped_binary(op: Op, left: ExprId, right: ExprId) -> ExprKind {
    ExprKind::Binary { op, left, right, evaluation: None, rule: None }
}

fn is_logical(op: Op) -> bool {
    matches!(op, Op::And | Op::Or)
}

pub(super) fn truth_value(truth: bool) -> Constant {
    Constant::Integer(truth.into())
}
