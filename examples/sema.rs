//! A small semantic analyser with its own syntax tree, which inserts implicit casts through the
//! library's public API alone.
//!
//! Run it with `cargo run --example sema [TRIPLE]`.

use std::error::Error;
use std::fmt;

use floatty::dialect::Dialect;
use floatty::promote::{Constant, Conversion, Op, Operand, StepKind, UnaryOp};
use floatty::types::{Integer, Real, Type};

/// What a parser would hand over.
enum Syntax {
    Number(&'static str),
    Variable(&'static str, Type),
    Unary(UnaryOp, Box<Syntax>),
    Binary(Box<Syntax>, Op, Box<Syntax>),
    Assign(Box<Syntax>, Box<Syntax>),
    VariadicArgument(Box<Syntax>),
}

/// An expression in which every conversion is a node.
struct Typed {
    node: Node,
    operand: Operand,
}

enum Node {
    Leaf(&'static str),
    Cast(StepKind, Box<Typed>),
    Unary(UnaryOp, Box<Typed>),
    Binary(Box<Typed>, &'static str, Box<Typed>),
}

impl Typed {
    fn new(node: Node, ty: Type, constant: Option<Constant>) -> Box<Self> {
        Box::new(Self { node, operand: Operand { constant, ..ty.into() } })
    }
}

struct Sema(Dialect);

impl Sema {
    fn check(&self, syntax: &Syntax) -> Result<Box<Typed>, Box<dyn Error>> {
        let c = &self.0;
        Ok(match syntax {
            Syntax::Number(text) => {
                Box::new(Typed { node: Node::Leaf(text), operand: c.literal(text)?.into() })
            }
            Syntax::Variable(name, ty) => {
                c.validate(*ty)?;
                Typed::new(Node::Leaf(name), *ty, None)
            }
            Syntax::Unary(op, operand) => {
                let operand = self.check(operand)?;
                let unary = c.unary(*op, &operand.operand)?;
                let operand = self.convert(operand, &unary.operand);
                let value = operand.operand.constant.and_then(|it| c.fold_unary(*op, &unary, it));
                Typed::new(Node::Unary(*op, operand), unary.ty, value)
            }
            Syntax::Binary(left, op, right) => {
                let (left, right) = (self.check(left)?, self.check(right)?);
                let binary = c.binary(*op, &left.operand, &right.operand)?;
                let left = self.convert(left, &binary.left);
                let right = self.convert(right, &binary.right);
                let constants = left.operand.constant.zip(right.operand.constant);
                let value = constants.and_then(|(a, b)| c.fold_binary(*op, &binary, a, b));
                Typed::new(Node::Binary(left, op.symbol(), right), binary.ty, value)
            }
            Syntax::Assign(target, value) => {
                let (target, value) = (self.check(target)?, self.check(value)?);
                let conversion = c.assign(target.operand.ty, &value.operand)?;
                let value = self.convert(value, &conversion);
                Typed::new(Node::Binary(target, "=", value), conversion.to, None)
            }
            Syntax::VariadicArgument(argument) => {
                let argument = self.check(argument)?;
                let conversion = c.vararg(&argument.operand)?;
                self.convert(argument, &conversion)
            }
        })
    }

    /// Wraps `expression` in a cast for each step, and warns where a variable can lose its value.
    fn convert(&self, mut expression: Box<Typed>, conversion: &Conversion) -> Box<Typed> {
        let (constant, loss) = (expression.operand.constant, self.0.loss(conversion));
        if constant.is_none() && !loss.is_none() {
            let Conversion { from, to, rule, .. } = conversion;
            println!("warning: `{from}` to `{to}` can lose {loss} [{rule}]");
        }
        for step in conversion.steps() {
            expression = Typed::new(Node::Cast(step.kind, expression), step.to, None);
        }
        expression.operand.constant =
            constant.and_then(|it| self.0.fold_conversion(conversion, it));
        expression
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.node {
            Node::Leaf(text) => f.write_str(text),
            Node::Cast(kind, operand) => write!(f, "{kind:?}<{}>({operand})", self.operand.ty),
            Node::Unary(op, operand) => write!(f, "{}{operand}", op.symbol()),
            Node::Binary(left, op, right) => write!(f, "({left} {op} {right})"),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let triple = std::env::args().nth(1).unwrap_or("aarch64-linux-gnu".into());
    let sema = Sema(Dialect::builder(triple.parse()?).build()?);
    let number = |text| Box::new(Syntax::Number(text));
    let variable = |name, ty: Type| Box::new(Syntax::Variable(name, ty));
    let gain = || variable("gain", Real::Float.into());
    let scaled = Box::new(Syntax::Binary(gain(), Op::Mul, number("0.1")));
    let program = [
        Syntax::Assign(gain(), scaled),
        Syntax::Binary(variable("count", Integer::Short.into()), Op::Add, gain()),
        Syntax::Unary(UnaryOp::Minus, variable("sample", Real::Fp16.into())),
        Syntax::VariadicArgument(gain()),
        Syntax::Binary(number("1.0L"), Op::Div, number("180")),
        Syntax::Binary(gain(), Op::Rem, number("2")),
    ];
    for statement in &program {
        match sema.check(statement).as_deref() {
            Ok(
                typed @ Typed {
                    operand: Operand { constant: Some(Constant::Real(value)), .. }, ..
                },
            ) => {
                println!("{typed}: {} = {value}", typed.operand.ty);
            }
            Ok(typed) => println!("{typed}: {}", typed.operand.ty),
            Err(why) => println!("error: {why}"),
        }
    }
    Ok(())
}
