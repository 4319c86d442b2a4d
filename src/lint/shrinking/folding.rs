//! Which expressions one compiler evaluates itself. [`Tree::constant`] gives Clang's answer.

use super::form::find_builtin_family;
use crate::dialect::{CodeGenerator, Simplification};
use crate::format::Format;
use crate::ir::{EvaluationContext, ExprId, ExprKind, Tree};
use crate::promote::{Constant, Op};
use crate::value::{Flags, IntegerFormat, Round, Rounded, Value};

/// When an expression is evaluated.
#[derive(Clone, Copy, PartialEq)]
pub enum Folding {
    /// When the program runs.
    Runtime,
    /// In the compiler, with the value if it is real and known here.
    Folded(Option<Value>),
}

impl Folding {
    pub fn is_folded(self) -> bool {
        self != Self::Runtime
    }

    pub fn value(self) -> Option<Value> {
        match self {
            Self::Folded(value) => value,
            Self::Runtime => None,
        }
    }
}

/// The folding of each expression of `tree`, by index.
pub fn fold_tree(tree: &Tree, generator: CodeGenerator) -> Vec<Folding> {
    let mut foldings = Vec::with_capacity(tree.ids().len());
    for id in tree.ids() {
        foldings.push(fold_expr(tree, generator, &foldings, id));
    }
    foldings
}

fn fold_expr(tree: &Tree, generator: CodeGenerator, foldings: &[Folding], id: ExprId) -> Folding {
    let get_folding = |operand: ExprId| foldings[operand.index()];
    let is_folded = |operand: ExprId| {
        get_folding(operand).is_folded()
            || matches!(tree[operand].kind, ExprKind::Function(_) | ExprKind::String(_))
            || tree[operand].evaluation_context >= EvaluationContext::Dead
    };
    let fold_if =
        |condition, value| if condition { Folding::Folded(value) } else { Folding::Runtime };
    if let Some(constant) = tree.constant(id) {
        let is_evaluated = match tree[id].kind {
            ExprKind::Variable { .. }
            | ExprKind::Member { .. }
            | ExprKind::Subscript { .. }
            | ExprKind::Dereference(_) => generator.simplifies(Simplification::ConstantObject),
            ExprKind::Comma { .. } => tree.operands(id).all(is_folded),
            _ => {
                tree.operands(id).all(|id| is_folded(id) || tree.constant(id).is_none())
                    && permits_folding(generator, find_raised_flags(tree, id))
            }
        };
        return fold_if(is_evaluated, get_real(constant));
    }
    let has_folded_operands = || tree.operands(id).all(is_folded);
    match tree[id].kind {
        ExprKind::Parentheses(operand) | ExprKind::GenericSelection(operand) => {
            get_folding(operand)
        }
        ExprKind::Assign { value, .. } if !tree[id].ty.is_volatile() => get_folding(value),
        ExprKind::Binary { op, left, right, .. }
            if let Some(result) =
                compute(op, get_folding(left).value(), get_folding(right).value()) =>
        {
            fold_if(permits_folding(generator, result.flags), Some(result.value))
        }
        ExprKind::Conversion { .. }
        | ExprKind::Cast { conversion: Some(_), .. }
        | ExprKind::Unary { .. }
        | ExprKind::Binary { rule: Some(_), .. } => fold_if(has_folded_operands(), None),
        ExprKind::Call { arguments, .. }
            if generator.simplifies(Simplification::ConstantCall)
                && has_folded_operands()
                && let Some(family) = find_builtin_family(tree, id) =>
        {
            let get_argument = |index| get_folding(*tree.list(arguments).get(index)?).value();
            let power = || compute_exact_power(get_argument(0)?, get_argument(1)?);
            Folding::Folded(match family {
                "pow" => power(),
                "fabs" => get_argument(0).map(Value::abs),
                _ => None,
            })
        }
        _ => Folding::Runtime,
    }
}

fn get_real(constant: Constant) -> Option<Value> {
    match constant {
        Constant::Real(value) => Some(value),
        _ => None,
    }
}

/// The exceptions that the constant operation `id` would raise if it ran.
fn find_raised_flags(tree: &Tree, id: ExprId) -> Flags {
    let get_value = |operand| tree.constant(operand).and_then(get_real);
    match tree[id].kind {
        ExprKind::Binary { op, left, right, .. } => compute(op, get_value(left), get_value(right))
            .map_or(Flags::NONE, |result| result.flags),
        ExprKind::Conversion { operand, .. } | ExprKind::Cast { operand, .. }
            if let Some((from, to)) = get_value(operand).zip(get_value(id))
                && to.convert(from.format(), Round::NearestEven).value != from =>
        {
            Flags::INEXACT
        }
        _ => Flags::NONE,
    }
}

fn compute(op: Op, left: Option<Value>, right: Option<Value>) -> Option<Rounded<Value>> {
    let (left, right) = left.zip(right).filter(|(left, right)| left.format() == right.format())?;
    Some(match op {
        Op::Add => left.add(right, Round::NearestEven),
        Op::Sub => left.sub(right, Round::NearestEven),
        Op::Mul => left.mul(right, Round::NearestEven),
        Op::Div => left.div(right, Round::NearestEven),
        _ => return None,
    })
}

fn permits_folding(generator: CodeGenerator, flags: Flags) -> bool {
    let traps = [Flags::OVERFLOW, Flags::INVALID, Flags::DIVIDE_BY_ZERO];
    let is_trapping = traps.into_iter().any(|flag| flags.contains(flag));
    (!is_trapping || generator.simplifies(Simplification::TrappingConstant))
        && (flags.is_empty() || generator.simplifies(Simplification::InexactConstant))
}

/// `pow(base, exponent)`, if `exponent` is a small integer and no step rounds.
fn compute_exact_power(base: Value, exponent: Value) -> Option<Value> {
    let count = exponent.abs().to_integer(IntegerFormat::new(7, false), Round::NearestEven);
    let one = make_real(1, base.format());
    (0..count.flags.is_empty().then_some(count.value)?).try_fold(one, |power, _| {
        let step = if exponent.is_negative() { Value::div } else { Value::mul };
        let result = step(power, base, Round::NearestEven);
        result.flags.is_empty().then_some(result.value)
    })
}

pub fn make_real(integer: i128, format: Format) -> Value {
    Value::from_i128(integer, format, Round::NearestEven).value
}
