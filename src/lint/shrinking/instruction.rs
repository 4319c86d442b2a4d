//! What an expression does once a compiler has simplified it, still in its declared types.

use super::folding::{Folding, make_real};
use super::form::{find_builtin, find_builtin_family};
use crate::dialect::{CodeGenerator, Simplification};
use crate::ir::{ExprId, ExprKind, FloatTest, LibraryFunction, Tree};
use crate::promote::{Constant, Conversion, Op, UnaryOp};
use crate::types::{Integer, Type};
use crate::value::{Round, Value};

#[derive(Clone, Copy)]
pub enum Instruction {
    /// Nothing that involves a floating-point operation.
    Other,
    /// A value that the compiler computes.
    Constant,
    /// The operand's value, unchanged.
    Copy(ExprId),
    Negate(ExprId),
    AbsoluteValue(ExprId),
    /// The branches of `?:`.
    Select([ExprId; 2]),
    Convert {
        operand: ExprId,
        from: Type,
        to: Type,
    },
    /// One of `+ - * /`, computed in `ty`.
    Arithmetic {
        op: Op,
        ty: Type,
        operands: [ExprId; 2],
    },
    /// A compound assignment, or an increment. `op` is `None` if it only copies or negates.
    Update {
        op: Option<Op>,
        ty: Type,
        widening: Option<Conversion>,
        value: ExprId,
    },
    Compare {
        op: Op,
        ty: Type,
        operands: [ExprId; 2],
    },
    /// A comparison or classification macro. One with one operand has it twice.
    Test {
        test: FloatTest,
        ty: Type,
        operands: [ExprId; 2],
    },
    /// A call that remains one.
    Call,
}

/// What remains of an operator with a constant operand.
enum Simplified {
    Copy,
    Negate,
    Operator(Op),
}

pub struct InstructionSelector<'a> {
    pub tree: &'a Tree<'a>,
    pub generator: CodeGenerator,
    pub foldings: &'a [Folding],
}

impl InstructionSelector<'_> {
    pub fn select(&self, id: ExprId) -> Instruction {
        self.try_select(id).unwrap_or(Instruction::Other)
    }

    fn try_select(&self, id: ExprId) -> Option<Instruction> {
        let tree = self.tree;
        Some(match tree[id].kind {
            _ if self.foldings[id.index()].is_folded() => Instruction::Constant,
            ExprKind::Parentheses(operand)
            | ExprKind::GenericSelection(operand)
            | ExprKind::StmtExpr(Some(operand))
            | ExprKind::Unary { op: UnaryOp::Plus, operand, .. } => Instruction::Copy(operand),
            ExprKind::Unary { op: UnaryOp::Minus, operand, .. } => Instruction::Negate(operand),
            ExprKind::Conditional { then, otherwise, .. } => Instruction::Select([then, otherwise]),
            ExprKind::Conversion { operand, conversion, .. }
            | ExprKind::Cast { operand, conversion: Some(conversion) } => {
                self.select_conversion(operand, &conversion)?
            }
            ExprKind::Binary { op, left, right, rule: Some(_), .. } if !op.is_logical() => {
                self.select_binary(op, left, right)?
            }
            ExprKind::CompoundAssign { op, value, widening: Some(widening), .. } => {
                let ty = select_type(op, widening.to, tree.arithmetic(value)?);
                let op = match self.simplify(op, ty, value) {
                    Simplified::Operator(op) => Some(op),
                    Simplified::Copy | Simplified::Negate => None,
                };
                Instruction::Update { op, ty, widening: Some(widening), value }
            }
            ExprKind::Increment { op, operand } => {
                let (op, ty) = (self.simplify_subtraction(op), tree.arithmetic(operand)?);
                Instruction::Update { op: Some(op), ty, widening: None, value: id }
            }
            ExprKind::Call { callee, arguments } => {
                self.select_builtin(id, callee, tree.list(arguments)).unwrap_or(Instruction::Call)
            }
            _ => return None,
        })
    }

    fn select_conversion(&self, operand: ExprId, conversion: &Conversion) -> Option<Instruction> {
        let Conversion { from, to, .. } = *conversion;
        let get_format = |ty: Type| Some(self.tree.dialect.format(ty.real()?));
        if !(from.is_floating() || to.is_floating()) || conversion.reinterprets() {
            None
        } else if get_format(from).is_some() && get_format(from) == get_format(to) {
            Some(Instruction::Copy(operand))
        } else {
            (!self.is_constant_choice(operand)).then_some(Instruction::Convert {
                operand,
                from,
                to,
            })
        }
    }

    /// Whether converting `id` is a choice between two constants.
    fn is_constant_choice(&self, id: ExprId) -> bool {
        let tree = self.tree;
        let folds_branches = self.generator.simplifies(Simplification::ConstantBranches);
        let id = tree.ignore_parens(id);
        // A test of a truth value becomes integer arithmetic, and a comma moves out of the test.
        let is_rewritten = |operand| {
            let operand = tree.ignore_paren_implicit_casts(operand);
            match tree[operand].kind {
                ExprKind::Binary { op, .. } => op.is_comparison() || op.is_logical(),
                ExprKind::Unary { op: UnaryOp::Not, .. } | ExprKind::Comma { .. } => true,
                _ => tree.arithmetic(operand) == Some(Integer::Bool.into()),
            }
        };
        let stays_test = || !tree.operands(id).any(is_rewritten);
        match tree[id].kind {
            ExprKind::Binary { op, .. } => op.is_comparison() && stays_test(),
            ExprKind::Unary { op, .. } => op == UnaryOp::Not && folds_branches && stays_test(),
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                let is = |branch, value| tree.constant(branch) == Some(Constant::Integer(value));
                if !(is(then, 1) && is(otherwise, 0)) {
                    let is_folded = |branch: ExprId| self.foldings[branch.index()].is_folded();
                    return folds_branches && is_folded(then) && is_folded(otherwise);
                }
                // A `bool` or a masked bit is used as it is, with no comparison.
                let condition = tree.ignore_paren_implicit_casts(condition);
                tree.arithmetic(condition) != Some(Integer::Bool.into())
                    && !matches!(tree[condition].kind, ExprKind::Binary { op: Op::BitAnd, .. })
            }
            _ => false,
        }
    }

    fn select_binary(&self, op: Op, left: ExprId, right: ExprId) -> Option<Instruction> {
        let (tree, operands) = (self.tree, [left, right]);
        let ty = select_type(op, tree.arithmetic(left)?, tree.arithmetic(right)?);
        if !ty.is_floating() {
            return None;
        }
        if op.is_comparison() {
            return self.select_comparison(op, ty, operands);
        }
        let (simplified, operand) = match (op, self.get_value(left)) {
            (Op::Add | Op::Mul, Some(_)) => (self.simplify(op, ty, left), right),
            // Subtracting from -0 negates.
            (Op::Sub, Some(value)) if value.is_zero() && value.is_negative() => {
                (Simplified::Negate, right)
            }
            _ => (self.simplify(op, ty, right), left),
        };
        Some(match simplified {
            Simplified::Copy => Instruction::Copy(operand),
            Simplified::Negate => Instruction::Negate(operand),
            Simplified::Operator(op) => Instruction::Arithmetic { op, ty, operands },
        })
    }

    fn select_comparison(&self, op: Op, ty: Type, operands: [ExprId; 2]) -> Option<Instruction> {
        // Only a NaN differs from itself, and nothing is below or above itself.
        if ty.real().is_some() && is_same_object(self.tree, operands) {
            if matches!(op, Op::Lt | Op::Gt) || self.tree.dialect.options().finite_math {
                return None;
            }
            if self.generator.simplifies(Simplification::SelfComparison) {
                return Some(Instruction::Test { test: FloatTest::IsUnordered, ty, operands });
            }
        }
        Some(Instruction::Compare { op, ty, operands })
    }

    fn select_builtin(
        &self,
        id: ExprId,
        callee: ExprId,
        arguments: &[ExprId],
    ) -> Option<Instruction> {
        let (tree, &last) = (self.tree, arguments.last()?);
        let ty = tree.arithmetic(last)?;
        if let LibraryFunction::Test(test) = find_builtin(tree, callee)? {
            let first = if let &[first, _] = arguments { first } else { last };
            return Some(Instruction::Test { test, ty, operands: [first, last] });
        }
        match (find_builtin_family(tree, id)?, arguments) {
            ("fabs", _) => Some(Instruction::AbsoluteValue(last)),
            ("pow", &[base, exponent]) => {
                let value = self.get_value(exponent)?;
                let is = |integer| value == make_real(integer, value.format());
                let has_unit_power = self.generator.simplifies(Simplification::UnitPower);
                if is(2) && self.generator.simplifies(Simplification::Square) {
                    Some(Instruction::Arithmetic { op: Op::Mul, ty, operands: [base; 2] })
                } else if is(-1) && has_unit_power {
                    Some(Instruction::Arithmetic { op: Op::Div, ty, operands: [exponent, base] })
                } else {
                    (is(1) && has_unit_power).then_some(Instruction::Copy(base))
                }
            }
            _ => None,
        }
    }

    fn get_value(&self, id: ExprId) -> Option<Value> {
        self.foldings[id.index()].value()
    }

    /// What remains of `x op operand`.
    fn simplify(&self, op: Op, ty: Type, operand: ExprId) -> Simplified {
        match self.get_value(operand) {
            Some(constant) if !ty.is_complex() => self.simplify_with_constant(op, constant),
            _ => Simplified::Operator(op),
        }
    }

    fn simplify_with_constant(&self, op: Op, constant: Value) -> Simplified {
        let is = |integer| constant == make_real(integer, constant.format());
        let ignores_zero_sign = self.tree.dialect.options().fast_math;
        match op {
            Op::Add | Op::Sub
                if constant.is_zero()
                    && (ignores_zero_sign || constant.is_negative() == (op == Op::Add)) =>
            {
                Simplified::Copy
            }
            Op::Mul | Op::Div if is(1) => Simplified::Copy,
            Op::Mul | Op::Div if is(-1) => Simplified::Negate,
            Op::Mul if is(2) => Simplified::Operator(Op::Add),
            Op::Div if let Some(reciprocal) = find_reciprocal(self.generator, constant) => {
                self.simplify_with_constant(Op::Mul, reciprocal)
            }
            _ => Simplified::Operator(self.simplify_subtraction(op)),
        }
    }

    /// The operator that applies `op` with a constant on its right.
    fn simplify_subtraction(&self, op: Op) -> Op {
        let adds = op == Op::Sub && self.generator.simplifies(Simplification::NegatedConstant);
        if adds { Op::Add } else { op }
    }
}

/// The factor by which `generator` multiplies in place of a division by `divisor`.
pub fn find_reciprocal(generator: CodeGenerator, divisor: Value) -> Option<Value> {
    let reciprocal = make_real(1, divisor.format()).div(divisor, Round::NearestEven);
    let simplification = match reciprocal.flags.is_empty() {
        true => Simplification::ExactReciprocal,
        false => Simplification::InexactReciprocal,
    };
    (divisor.is_finite() && reciprocal.value.is_finite() && generator.simplifies(simplification))
        .then_some(reciprocal.value)
}

/// A real operand is combined with each part of a complex one in turn, unless it is divided by it.
fn select_type(op: Op, left: Type, right: Type) -> Type {
    if left.is_complex() || op == Op::Div { right } else { left }
}

/// Whether both name one variable or one member of it, which the compiler then reads once.
fn is_same_object(tree: &Tree, mut operands: [ExprId; 2]) -> bool {
    loop {
        let [a, b] = operands.map(|id| tree[tree.ignore_parens(id)]);
        operands = match (a.kind, b.kind) {
            _ if a.ty.is_volatile() => return false,
            (
                ExprKind::Variable { declaration, .. },
                ExprKind::Variable { declaration: other, .. },
            ) => {
                return declaration == other;
            }
            (ExprKind::Dereference(a), ExprKind::Dereference(b)) => [a, b],
            (
                ExprKind::Member { base: a, name, .. },
                ExprKind::Member { base: b, name: other, .. },
            ) if name == other => [a, b],
            _ => return false,
        };
    }
}
