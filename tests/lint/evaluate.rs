//! Runs an expression with the library's own arithmetic.

use std::cmp::Ordering;

use floatty::format::Format;
use floatty::ir::{ExprId, ExprKind, MathFunction, Tree};
use floatty::promote::{Constant, Op, UnaryOp};
use floatty::types::Type;
use floatty::value::{Round, Value};

const NEAREST: Round = Round::NearestEven;

pub struct Evaluator<'a> {
    pub tree: Tree<'a>,
    pub variables: &'a [(&'a str, Constant)],
    /// Whether to fuse a product into a sum wherever C allows it.
    pub fuses: bool,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, id: ExprId) -> Constant {
        let tree = &self.tree;
        match tree[id].kind {
            ExprKind::Variable { declaration, .. } => {
                let name = self.tree.declaration(declaration).name;
                let name = tree.sources.text(name);
                self.variables.iter().find(|variable| variable.0 == name).unwrap().1
            }
            ExprKind::NumericLiteral { .. } | ExprKind::TypeTrait(_) => tree.constant(id).unwrap(),
            ExprKind::Parentheses(operand)
            | ExprKind::GenericSelection(operand)
            | ExprKind::Comma { right: operand, .. }
            | ExprKind::Assign { value: operand, .. } => self.evaluate(operand),
            ExprKind::Conversion { operand, .. } | ExprKind::Cast { operand, .. } => {
                self.convert(self.evaluate(operand), operand, tree.arithmetic(id).unwrap())
            }
            ExprKind::Unary { op: UnaryOp::Minus, operand, .. } => match self.evaluate(operand) {
                Constant::Integer(integer) => Constant::Integer(-integer),
                value => Constant::Real(-real(value)),
            },
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                self.evaluate(if self.evaluate(condition).is_zero() { otherwise } else { then })
            }
            ExprKind::Binary { op, left, right, .. } => {
                self.evaluate_binary(op, left, self.evaluate(left), right)
            }
            ExprKind::CompoundAssign { op, target, value, widening: Some(widening), .. } => {
                let old = self.convert(self.evaluate(target), target, widening.to);
                self.convert(self.evaluate_binary(op, target, old, value), value, widening.from)
            }
            ExprKind::Call { callee, arguments } => {
                let name = tree.sources.text(tree.function(callee).unwrap().name);
                let argument = real(self.evaluate(tree.list(arguments)[0]));
                Constant::Real(call_host_function(
                    MathFunction::from_name(&name).unwrap().family,
                    argument,
                ))
            }
            kind => panic!("{kind:?} is not evaluated"),
        }
    }

    fn convert(&self, value: Constant, typed_as: ExprId, to: Type) -> Constant {
        let dialect = self.tree.dialect;
        let conversion = dialect.cast(to, &self.tree.arithmetic(typed_as).unwrap().into()).unwrap();
        dialect.fold_conversion(&conversion, value).unwrap()
    }

    fn evaluate_binary(
        &self,
        op: Op,
        left: ExprId,
        left_value: Constant,
        right: ExprId,
    ) -> Constant {
        let (a, b) = (real(left_value), real(self.evaluate(right)));
        let compare_as = |orders: &[Ordering]| {
            Constant::Integer(a.compare(b).is_some_and(|order| orders.contains(&order)).into())
        };
        let (wide_a, wide_b) = match self.exact_product(left) {
            Some(product) => (product, to_fp128(b)),
            None => (to_fp128(a), self.exact_product(right).unwrap_or(to_fp128(b))),
        };
        let result = match op {
            Op::Lt => return compare_as(&[Ordering::Less]),
            Op::Ge => return compare_as(&[Ordering::Greater, Ordering::Equal]),
            Op::Eq => return compare_as(&[Ordering::Equal]),
            Op::Add => wide_a.add(wide_b, NEAREST),
            Op::Sub => wide_a.sub(wide_b, NEAREST),
            Op::Mul => a.mul(b, NEAREST),
            _ => a.div(b, NEAREST),
        };
        Constant::Real(result.value.convert(a.format(), NEAREST).value)
    }

    /// The unrounded value of a product that no change of format separates from its parent.
    fn exact_product(&self, id: ExprId) -> Option<Value> {
        let tree = &self.tree;
        match tree[tree.ignore_parens(id)].kind {
            _ if !self.fuses || tree.constant(id).is_some() => None,
            ExprKind::Binary { op: Op::Mul, left, right, .. } => {
                let [a, b] = [left, right].map(|factor| to_fp128(real(self.evaluate(factor))));
                Some(a.mul(b, NEAREST).value)
            }
            ExprKind::Unary { operand, .. } => self.exact_product(operand).map(|product| -product),
            ExprKind::Comma { right, .. } => self.exact_product(right),
            ExprKind::Cast { operand, .. } if tree.arithmetic(operand) == tree.arithmetic(id) => {
                self.exact_product(operand)
            }
            _ => None,
        }
    }
}

fn real(constant: Constant) -> Value {
    match constant {
        Constant::Real(value) => value,
        _ => panic!("{constant:?} is not real"),
    }
}

fn to_fp128(value: Value) -> Value {
    value.convert(Format::Fp128, NEAREST).value
}

/// The host's functions, in the argument's own format.
fn call_host_function(family: &str, argument: Value) -> Value {
    macro_rules! on_host {
        ($host:ty) => {{
            let x = <$host>::from_bits(argument.bits() as _);
            let result = match family {
                "sqrt" => x.sqrt(),
                "fabs" => x.abs(),
                "floor" => x.floor(),
                "round" => x.round(),
                _ => x.sin(),
            };
            Value::from_bits(argument.format(), result.to_bits().into())
        }};
    }
    if argument.format() == Format::Float { on_host!(f32) } else { on_host!(f64) }
}
