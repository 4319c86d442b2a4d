//! Which `double` operations of a tree a compiler computes in `float`, or not at all.
//!
//! [`FormAnalysis`] recognizes the forms that [`CodeGenerator`] has a policy for, and fixes read it
//! for every compiler that may build the code. [`ShrinkAnalysis`] applies one compiler's policy to
//! them: a pass over the operands finds what `float` can compute, and a pass from the root finds
//! where only a `float` is needed.

mod folding;
mod form;
mod instruction;

use std::cell::OnceCell;

pub use form::FormAnalysis;
pub use instruction::Instruction;

use self::folding::{Folding, fold_tree, make_real};
use self::form::{find_builtin_family, find_real_format, is_comparison};
use self::instruction::{InstructionSelector, find_reciprocal};
use super::range::Key;
use crate::dialect::{CodeGenerator, ShrinkableForm, Simplification};
use crate::format::Format;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::promote::{Conversion, Op};
use crate::types::{Integer, Type};
use crate::value::{Round, Value};

/// What a compiler makes of an [`Instruction`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lowering {
    /// It runs in its declared types.
    Unchanged,
    /// It runs with `float` in place of `double`.
    Float,
    /// It needs no floating-point operation.
    Removed,
}

/// How well the compiler can compute a `double` value in `float`. A later variant guarantees less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precision {
    /// It is a widened `float`.
    Exact,
    /// Each branch of it is.
    ExactBranches,
    /// `float` gives it correctly rounded.
    Rounded,
    Double,
}

/// The type in which an expression's consumer takes its `double` value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    Double,
    Float,
    Integer,
}

#[derive(Clone, Copy)]
struct Node {
    instruction: Instruction,
    precision: Precision,
    /// The type of the integer that this `double` value is an exact conversion of.
    source_integer: Option<Integer>,
    demand: Demand,
    lowering: Lowering,
}

/// The code that the dialect's compiler generates for a tree at its optimization level.
pub struct ShrinkAnalysis<'a> {
    tree: Tree<'a>,
    generator: CodeGenerator,
    forms: FormAnalysis<'a>,
    foldings: Vec<Folding>,
    nodes: Vec<Node>,
    keys: OnceCell<Vec<Key>>,
}

impl<'a> ShrinkAnalysis<'a> {
    pub fn new(tree: Tree<'a>) -> Self {
        let generator = tree.dialect.code_generator();
        let generator = (tree.pragmas(tree.root()).is_optimizing)
            .map_or(generator, |is_optimizing| generator.with_optimize_pragma(is_optimizing));
        let (forms, foldings) = (FormAnalysis::new(tree), fold_tree(&tree, generator));
        let nodes = Vec::with_capacity(tree.ids().len());
        let mut this = Self { tree, generator, forms, foldings, nodes, keys: OnceCell::new() };
        for id in tree.ids() {
            let selector = InstructionSelector { tree: &tree, generator, foldings: &this.foldings };
            let instruction = selector.select(id);
            let (precision, source_integer) = match this.is_double(id) {
                true => (this.find_precision(id, instruction), this.find_integer(instruction)),
                false => (Precision::Double, None),
            };
            let (demand, lowering) = (Demand::Double, Lowering::Unchanged);
            this.nodes.push(Node { instruction, precision, source_integer, demand, lowering });
        }
        for id in tree.ids().rev() {
            this.nodes[id.index()].lowering = this.lower_expr(id);
        }
        this
    }

    /// What `id` does, and in which type.
    pub fn get_lowering(&self, id: ExprId) -> (Instruction, Lowering) {
        let Node { instruction, lowering, .. } = self.nodes[id.index()];
        (instruction, lowering)
    }

    fn is_double(&self, id: ExprId) -> bool {
        find_real_format(&self.tree, id) == Some(Format::Double)
    }

    fn has_format(&self, ty: Type, format: Format) -> bool {
        ty.real().is_some_and(|real| self.tree.dialect.format(real) == format)
    }

    fn get_precision(&self, id: ExprId) -> Precision {
        self.nodes[id.index()].precision
    }

    fn is_folded(&self, id: ExprId) -> bool {
        self.foldings[id.index()].is_folded()
    }

    fn shrinks_form_of(&self, id: ExprId) -> bool {
        self.forms.find_form(id).is_some_and(|form| self.generator.shrinks(form))
    }

    fn find_integer(&self, instruction: Instruction) -> Option<Integer> {
        match instruction {
            Instruction::Copy(operand) => self.nodes[operand.index()].source_integer,
            Instruction::Convert { from, .. } => (from.integer())
                .filter(|&integer| self.tree.dialect.width(integer) <= Format::Double.precision()),
            _ => None,
        }
    }

    fn find_precision(&self, id: ExprId, instruction: Instruction) -> Precision {
        use Precision::*;
        let shrinks = |form| self.generator.shrinks(form);
        let rounded_if = |condition| if condition { Rounded } else { Double };
        let change_sign = |operand| {
            let kind = self.tree[self.tree.ignore_parens(operand)].kind;
            rounded_if(
                self.get_precision(operand) <= Rounded
                    && !matches!(kind, ExprKind::Conditional { .. })
                    && shrinks(ShrinkableForm::SignChange),
            )
        };
        match instruction {
            Instruction::Constant if self.foldings[id.index()].value().is_some_and(fits_float) => {
                Exact
            }
            Instruction::Constant => Rounded,
            Instruction::Copy(operand) => self.get_precision(operand),
            Instruction::Convert { .. } if self.forms.has_comma(id) => Double,
            Instruction::Convert { operand, from, .. } if self.has_format(from, Format::Float) => {
                if self.merges_conversion(operand) {
                    Rounded
                } else {
                    Exact
                }
            }
            Instruction::Convert { .. } => rounded_if(
                self.find_integer(instruction).is_some() && shrinks(ShrinkableForm::IntegerToFloat),
            ),
            Instruction::Negate(operand) => change_sign(operand),
            Instruction::AbsoluteValue(operand) if self.shrinks_form_of(id) => {
                match self.get_precision(operand) {
                    exact @ (Exact | ExactBranches) => exact,
                    _ => change_sign(operand),
                }
            }
            // An optimizer may convert the selected integer instead of each branch.
            Instruction::Select(branches)
                if branches.iter().any(|id| self.nodes[id.index()].source_integer.is_some())
                    && !branches.into_iter().any(|id| self.is_folded(id)) =>
            {
                Double
            }
            Instruction::Select(branches)
                if branches.into_iter().all(|id| self.is_math_call(id))
                    && self.shares_widening(branches) =>
            {
                Double
            }
            Instruction::Arithmetic { operands, .. } if self.shares_widening(operands) => Double,
            Instruction::Select([then, otherwise]) if self.shrinks_form_of(id) => {
                self.get_precision(then).max(self.get_precision(otherwise)).max(ExactBranches)
            }
            Instruction::Arithmetic { operands, .. } => rounded_if(
                operands.into_iter().all(|operand| self.get_precision(operand) == Exact)
                    && self.shrinks_arithmetic(id, operands[1]),
            ),
            Instruction::Call if self.shrinks_form_of(id) => self.find_call_precision(id),
            _ => Double,
        }
    }

    fn is_math_call(&self, id: ExprId) -> bool {
        find_builtin_family(&self.tree, self.tree.ignore_parens(id)).is_some()
    }

    /// Whether `id` is a volatile read or a call that the compiler cannot merge with an equal one.
    fn is_evaluated_again(&self, id: ExprId) -> bool {
        let id = self.tree.ignore_paren_implicit_casts(id);
        self.tree[id].ty.is_volatile()
            || matches!(self.tree[id].kind, ExprKind::Call { .. }) && !self.is_math_call(id)
    }

    /// Whether one of `operands` is a math call whose argument is also widened for the other.
    fn shares_widening(&self, operands: [ExprId; 2]) -> bool {
        if !self.generator.simplifies(Simplification::SharedWidening)
            || !operands.into_iter().any(|id| self.is_math_call(id))
        {
            return false;
        }
        let keys = self.keys.get_or_init(|| Key::list_all(&self.tree));
        let [left, right] = operands.map(|id| {
            let inputs = match self.tree[self.tree.ignore_parens(id)].kind {
                ExprKind::Call { arguments, .. } if self.is_math_call(id) => {
                    self.tree.list(arguments)
                }
                _ => &[id],
            };
            let is_shareable = |&&id: &&ExprId| !self.is_folded(id) && !self.is_evaluated_again(id);
            Vec::from_iter(inputs.iter().filter(is_shareable).map(|id| keys[id.index()]))
        });
        // Two equal calls become one, whose argument has no other use.
        keys[operands[0].index()] != keys[operands[1].index()]
            && left.iter().any(|key| right.contains(key))
    }

    /// Whether the widening of the `float` value `id` becomes the conversion of an integer.
    fn merges_conversion(&self, id: ExprId) -> bool {
        let Instruction::Convert { from, .. } =
            self.nodes[self.tree.ignore_parens(id).index()].instruction
        else {
            return false;
        };
        let is_exact = |integer| self.tree.dialect.width(integer) <= Format::Float.precision();
        self.generator.simplifies(Simplification::MergedConversions)
            && from.integer().is_some_and(is_exact)
    }

    /// Whether the compiler computes `id` in `float`, given that its operands are exact.
    fn shrinks_arithmetic(&self, id: ExprId, right: ExprId) -> bool {
        match self.tree[id].kind {
            // An expanded `pow` exists only after the front end.
            ExprKind::Call { .. } => self.generator.shrinks(ShrinkableForm::Indirect),
            ExprKind::Binary { op: Op::Div, .. } | ExprKind::CompoundAssign { op: Op::Div, .. }
                if let Some(divisor) = self.foldings[right.index()].value()
                    && let Some(reciprocal) = find_reciprocal(self.generator, divisor) =>
            {
                fits_float(reciprocal) && self.shrinks_form_of(id)
            }
            _ => self.shrinks_form_of(id),
        }
    }

    fn find_call_precision(&self, id: ExprId) -> Precision {
        let arguments = || self.tree.operands(id).skip(1);
        if arguments().any(|argument| self.get_precision(argument) != Precision::Exact) {
            return Precision::Double;
        }
        match find_builtin_family(&self.tree, id) {
            Some("floor" | "ceil" | "trunc" | "round" | "roundeven" | "rint" | "nearbyint") => {
                Precision::Exact
            }
            Some("fmax" | "fmin") if !arguments().any(|id| self.is_folded(id)) => Precision::Exact,
            Some("sqrt" | "copysign") => Precision::Rounded,
            _ => Precision::Double,
        }
    }

    /// Decides the lowering of `id`, and passes its demand on to its operands.
    fn lower_expr(&mut self, id: ExprId) -> Lowering {
        let Node { instruction, precision, demand, .. } = self.nodes[id.index()];
        let is_narrowed = demand == Demand::Float && precision <= Precision::Rounded;
        match instruction {
            Instruction::Copy(operand) => self.require([operand], demand, Lowering::Removed),
            // The conversion moves into each branch, even if another branch stays `double`.
            Instruction::Select(branches) if self.shrinks_form_of(id) => {
                self.require(branches, demand, Lowering::Removed)
            }
            Instruction::Negate(operand) | Instruction::AbsoluteValue(operand) if is_narrowed => {
                self.require([operand], demand, Lowering::Removed)
            }
            Instruction::Arithmetic { operands, .. } if is_narrowed => {
                self.require(operands, demand, Lowering::Float)
            }
            Instruction::Call if is_narrowed => {
                self.require(self.tree.operands(id).skip(1), demand, Lowering::Float)
            }
            Instruction::Call
                if find_builtin_family(&self.tree, id) == Some("copysign")
                    && self.generator.simplifies(Simplification::InlineCopySign) =>
            {
                Lowering::Removed
            }
            Instruction::Convert { operand, to, .. } if self.is_double(operand) => {
                self.lower_narrowing(operand, to)
            }
            Instruction::Convert { .. } if demand == Demand::Integer => Lowering::Removed,
            Instruction::Convert { .. } if is_narrowed => Lowering::Float,
            Instruction::Update { op, widening: Some(Conversion { from, .. }), value, .. }
                if self.has_format(from, Format::Float)
                    && self.get_precision(value) == Precision::Exact
                    && self.shrinks_update(id, op, value) =>
            {
                self.require([value], Demand::Float, Lowering::Float)
            }
            Instruction::Compare { op, operands, .. } if self.is_double(operands[0]) => {
                self.lower_comparison(id, op, operands)
            }
            Instruction::Test { test, operands, .. }
                if is_comparison(test) && self.is_double(operands[0]) =>
            {
                self.lower_comparison(id, Op::Lt, operands)
            }
            _ => Lowering::Unchanged,
        }
    }

    fn shrinks_update(&self, id: ExprId, op: Option<Op>, value: ExprId) -> bool {
        let negates = self.foldings[value.index()].value() == Some(make_real(-1, Format::Double));
        match op {
            Some(_) => self.shrinks_arithmetic(id, value),
            None => !negates || self.generator.shrinks(ShrinkableForm::SignChange),
        }
    }

    /// Lowers the conversion of the `double` value `operand` to the type `to`.
    fn lower_narrowing(&mut self, operand: ExprId, to: Type) -> Lowering {
        let Node { precision, source_integer, .. } = self.nodes[operand.index()];
        if self.has_format(to, Format::Float) {
            let is_narrowed = precision <= Precision::Rounded;
            let lowering = if is_narrowed { Lowering::Removed } else { Lowering::Unchanged };
            return self.require([operand], Demand::Float, lowering);
        }
        let (from_float, from_integer) = match to.integer() {
            Some(Integer::Bool) => (ShrinkableForm::Comparison, ShrinkableForm::IntegerComparison),
            Some(_) => (ShrinkableForm::FloatToInteger, ShrinkableForm::IntegerToInteger),
            None => return Lowering::Unchanged,
        };
        if precision <= Precision::ExactBranches && self.generator.shrinks(from_float) {
            self.require([operand], Demand::Float, Lowering::Float)
        } else if source_integer.is_some() && self.generator.shrinks(from_integer) {
            self.require([operand], Demand::Integer, Lowering::Removed)
        } else {
            Lowering::Unchanged
        }
    }

    fn lower_comparison(&mut self, id: ExprId, op: Op, operands: [ExprId; 2]) -> Lowering {
        let has_constant = operands.into_iter().any(|operand| self.is_folded(operand));
        let variables = || operands.into_iter().filter(|&operand| !self.is_folded(operand));
        let limit = if has_constant { Precision::ExactBranches } else { Precision::Exact };
        let is_exact = |operand| self.get_precision(operand) <= limit;
        let get_sign = |operand: ExprId| {
            let (dialect, integer) =
                (self.tree.dialect, self.nodes[operand.index()].source_integer?);
            Some(dialect.is_signed(integer) || dialect.width(integer) < dialect.width(Integer::Int))
        };
        let sign = variables().next().and_then(get_sign);
        if self.shares_widening(operands) {
            Lowering::Unchanged
        } else if self.shrinks_form_of(id) && operands.into_iter().all(is_exact) {
            self.require(operands, Demand::Float, Lowering::Float)
        } else if matches!(op, Op::Eq | Op::Ne)
            && has_constant
            && variables().all(is_exact)
            && self.generator.shrinks(ShrinkableForm::InexactEquality)
        {
            self.require(operands, Demand::Float, Lowering::Removed)
        } else if sign.is_some()
            && variables().all(|operand| get_sign(operand) == sign)
            && self.generator.shrinks(ShrinkableForm::IntegerComparison)
        {
            self.require(operands, Demand::Integer, Lowering::Removed)
        } else {
            Lowering::Unchanged
        }
    }

    /// Sets the demand of `operands`, and returns `lowering`.
    fn require(
        &mut self,
        operands: impl IntoIterator<Item = ExprId>,
        demand: Demand,
        lowering: Lowering,
    ) -> Lowering {
        operands.into_iter().for_each(|operand| self.nodes[operand.index()].demand = demand);
        lowering
    }
}

/// Whether `float` represents `value`, and not as a subnormal.
fn fits_float(value: Value) -> bool {
    let narrowed = value.convert(Format::Float, Round::NearestEven);
    let smallest_normal = Value::smallest_normal(Format::Float);
    let is_subnormal = !value.is_zero()
        && narrowed.value.abs().compare(smallest_normal).is_some_and(|order| order.is_lt());
    narrowed.flags.is_empty() && !is_subnormal
}
