//! The sign and range of expressions, from their operands and from earlier statements of the same
//! function. `docs/rules/float-cast-range.md` lists what is known.

mod facts;
mod interval;
mod key;
mod library;

use self::facts::Facts;
pub use self::interval::{Evidence, Range, Witness};
pub use self::key::Key;
use crate::ir::{
    DeclarationKind, EvaluationContext, ExprId, ExprKind, FloatTest, FunctionId, LibraryFunction,
    Role, Tree,
};
use crate::promote::{Constant, Op, UnaryOp};
use crate::types::{Integer, Type};

/// The ranges of the current tree. It must see each tree of a function, in order.
#[derive(Default)]
pub struct RangeAnalysis {
    function: Option<FunctionId>,
    facts: Facts,
    ranges: Vec<Range>,
    keys: Vec<Key>,
}

impl RangeAnalysis {
    pub fn get_range(&self, id: ExprId) -> Range {
        self.ranges.get(id.index()).copied().unwrap_or(Range::UNKNOWN)
    }

    /// `None` outside a function, and in a tree without a floating type.
    pub fn get_key(&self, id: ExprId) -> Option<Key> {
        self.keys.get(id.index()).copied()
    }

    pub fn analyze_tree(&mut self, tree: &Tree) {
        self.ranges.clear();
        self.keys.clear();
        if std::mem::replace(&mut self.function, tree.enclosing_function) != self.function {
            self.facts.clear();
        }
        // Expressions elsewhere are constants, often in long tables.
        let is_floating = |id| tree.arithmetic(id).is_some_and(Type::is_floating);
        if tree.enclosing_function.is_none() || !tree.ids().any(is_floating) {
            return;
        }
        let mut initializations = tree.initializations().iter().peekable();
        for id in tree.ids() {
            self.keys.push(Key::from_expr(tree, id, &self.keys));
            self.ranges.push(self.compute_range(tree, id));
            if tree[id].evaluation_context != EvaluationContext::Evaluated {
                continue;
            }
            self.record_effect(tree, id);
            while let Some(&(value, declaration)) =
                initializations.next_if(|&&(value, _)| value <= id)
            {
                if tree.declaration(declaration).kind == DeclarationKind::Local {
                    let range = self.get_range(value);
                    self.facts.add_assignment(tree, Key::from_variable(declaration), range, true);
                }
            }
        }
        self.record_guards(tree);
    }

    fn compute_range(&self, tree: &Tree, id: ExprId) -> Range {
        let Some(Type::Scalar(scalar)) = tree.arithmetic(id) else { return Range::UNKNOWN };
        match (tree.constant(id), scalar.integer(), scalar.real()) {
            (Some(Constant::Real(value)), ..) => Range::from_value(value),
            (Some(Constant::Integer(value)), ..) => Range::from_point(value as f64),
            (_, Some(integer), _) => self.compute_integer_range(tree, id, integer),
            (.., Some(real)) => {
                let range = self.compute_real_range(tree, id).round_to(tree.dialect.format(real));
                self.apply_fact(tree, id, range)
            }
            _ => Range::UNKNOWN,
        }
    }

    fn apply_fact(&self, tree: &Tree, id: ExprId, computed: Range) -> Range {
        let get_fact = || self.facts.get(tree, self.keys[id.index()]);
        match tree[id].kind {
            // These share the key of an operand.
            ExprKind::Parentheses(_)
            | ExprKind::GenericSelection(_)
            | ExprKind::Conversion { .. }
            | ExprKind::Cast { .. }
            | ExprKind::Assign { .. } => computed,
            ExprKind::Variable { .. } => get_fact().unwrap_or(computed),
            // An operand may have changed since the fact was recorded, so its bounds do not apply.
            _ => get_fact().map_or(computed, |fact| Range {
                low: computed.low,
                high: computed.high,
                ..fact
            }),
        }
    }

    fn compute_real_range(&self, tree: &Tree, id: ExprId) -> Range {
        let get_range = |operand| self.get_range(operand);
        match tree[id].kind {
            ExprKind::Parentheses(operand)
            | ExprKind::GenericSelection(operand)
            | ExprKind::Conversion { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::Unary { op: UnaryOp::Plus, operand, .. }
            | ExprKind::Comma { right: operand, .. }
            | ExprKind::Assign { value: operand, .. } => get_range(operand),
            ExprKind::Unary { op: UnaryOp::Minus, operand, .. } => get_range(operand).negate(),
            ExprKind::Binary { op: Op::Mul, left, right, .. }
                if self.keys[left.index()] == self.keys[right.index()] =>
            {
                get_range(left).abs().map(|value| value * value)
            }
            ExprKind::Binary { op, left, right, .. }
            | ExprKind::CompoundAssign { op, target: left, value: right, .. } => {
                get_range(left).compute(op, get_range(right))
            }
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                match tree.constant(condition) {
                    Some(truth) => get_range(if truth.is_zero() { otherwise } else { then }),
                    None => {
                        let [then, otherwise] = [then, otherwise].map(get_range).map(|range| {
                            range.as_point().map_or(range, |_| range.with_evidence(Evidence::Clamp))
                        });
                        otherwise.join(then)
                    }
                }
            }
            ExprKind::Call { callee, arguments }
                if let Some(function) = tree.function(callee).and_then(|callee| callee.library) =>
            {
                library::compute_call_range(tree, function, tree.list(arguments), &self.ranges)
            }
            _ => Range::UNKNOWN,
        }
    }

    /// Integer variables have only the range of their type, since a tree without a floating type
    /// is not visited and may assign them.
    fn compute_integer_range(&self, tree: &Tree, id: ExprId, integer: Integer) -> Range {
        let get_range = |operand| self.get_range(operand).without_witnesses();
        let is_signed = tree.dialect.is_signed(integer);
        let full = compute_type_range(tree.dialect.width(integer), is_signed);
        let range = match tree[id].kind {
            ExprKind::Member { bit_width: Some(width), .. } => {
                compute_type_range(width.into(), is_signed)
            }
            ExprKind::Parentheses(operand) => get_range(operand),
            ExprKind::Conversion { operand, .. } | ExprKind::Cast { operand, .. }
                if integer != Integer::Bool =>
            {
                get_range(operand).map(f64::trunc)
            }
            ExprKind::Unary { op: UnaryOp::Minus, operand, .. } => get_range(operand).negate(),
            ExprKind::Binary { op, left, right, .. } => {
                match (op, get_range(left), get_range(right)) {
                    (Op::BitAnd, mask @ Range { low: 0.0.., .. }, Range { low: ..0.0, .. })
                    | (Op::BitAnd, _, mask @ Range { low: 0.0.., .. })
                    | (Op::Rem, Range { low: 0.0.., .. }, mask @ Range { low: 0.0.., .. })
                    | (Op::Shr, mask @ Range { low: 0.0.., .. }, _) => Range::new(0.0, mask.high),
                    (_, left, right) => left.compute(op, right).map(f64::trunc),
                }
            }
            _ => full,
        };
        if full.low <= range.low && range.high <= full.high { range } else { full }
    }

    fn record_effect(&mut self, tree: &Tree, id: ExprId) {
        if let Some((left, op, right)) = find_comparison(tree, id) {
            self.record_comparison(tree, left, op, right);
            return self.record_comparison(tree, right, swap_operands(op), left);
        }
        match tree[id].kind {
            ExprKind::Assign { target, .. }
            | ExprKind::CompoundAssign { target, .. }
            | ExprKind::Increment { operand: target, .. }
                if is_real(tree, target) =>
            {
                let is_exact = id == tree.root() && is_local(tree, target);
                self.facts.add_assignment(
                    tree,
                    self.keys[target.index()],
                    self.get_range(id),
                    is_exact,
                );
            }
            ExprKind::AddressOf(operand) if is_real(tree, operand) => {
                // In C++, `?:` can select an lvalue.
                let mut pending = vec![operand];
                while let Some(id) = pending.pop() {
                    self.facts.mark_escaped(self.keys[id.index()]);
                    if let ExprKind::Conditional { then, otherwise, .. } =
                        tree[tree.ignore_parens(id)].kind
                    {
                        pending.extend([then, otherwise]);
                    }
                }
            }
            ExprKind::Call { callee, arguments }
                if let Some(function) = tree.function(callee)
                    && let [operand] = *tree.list(arguments)
                    && tree.sources.names.bytes(function.name).ends_with(b"signbit") =>
            {
                self.facts.add_comparison(
                    tree,
                    self.keys[operand.index()],
                    self.get_range(operand),
                    Op::Lt,
                    Range::UNKNOWN,
                );
            }
            _ => {}
        }
    }

    fn record_comparison(&mut self, tree: &Tree, operand: ExprId, op: Op, other: ExprId) {
        if tree.constant(operand).is_some() {
            return;
        }
        let limit = self.get_range(other);
        // A limit on `fabs(x)` is one on `x`.
        let argument = find_fabs_argument(tree, operand);
        for id in [operand].into_iter().chain(argument) {
            self.facts.add_comparison(tree, self.keys[id.index()], self.get_range(id), op, limit);
        }
    }

    /// Records the comparisons that must all hold for the first branch of an `if` to run.
    fn record_guards(&mut self, tree: &Tree) {
        let Role::IfCondition(region) = tree.role else { return };
        let (mut next, mut pending) = (Some(tree.root()), Vec::new());
        while let Some(id) = next.take().or_else(|| pending.pop()) {
            let id = tree.ignore_paren_implicit_casts(id);
            if let ExprKind::Binary { op: Op::And, left, right, .. } = tree[id].kind {
                next = Some(left);
                pending.push(right);
            } else if let Some((left, op, right)) = find_comparison(tree, id) {
                for (operand, op, other) in [(left, op, right), (right, swap_operands(op), left)] {
                    if let Some(limit) = self.get_range(other).as_point()
                        && is_local(tree, operand)
                    {
                        let (key, range) = (self.keys[operand.index()], self.get_range(operand));
                        self.facts.add_guard(region, key, range, op, limit);
                    }
                }
            }
        }
    }
}

/// The values of an integer type.
fn compute_type_range(width: u32, is_signed: bool) -> Range {
    let end = compute_integer_end(width, is_signed);
    Range::new(if is_signed { -end } else { 0.0 }, end - 1.0)
}

/// One more than the maximum of an integer type.
pub fn compute_integer_end(width: u32, is_signed: bool) -> f64 {
    match width.saturating_sub(is_signed.into()) {
        value_bits @ ..64 => (1_u64 << value_bits) as f64,
        value_bits => 2_f64.powf(value_bits.into()),
    }
}

/// The operands and the operator, if `id` compares real floating values.
pub fn find_comparison(tree: &Tree, id: ExprId) -> Option<(ExprId, Op, ExprId)> {
    let (left, op, right) = match tree[id].kind {
        ExprKind::Binary { op, left, right, .. } if op.is_comparison() => (left, op, right),
        ExprKind::Call { callee, arguments } if let [left, right] = *tree.list(arguments) => {
            let op = match tree.function(callee)?.library? {
                LibraryFunction::Test(FloatTest::IsGreater) => Op::Gt,
                LibraryFunction::Test(FloatTest::IsGreaterEqual) => Op::Ge,
                LibraryFunction::Test(FloatTest::IsLess) => Op::Lt,
                LibraryFunction::Test(FloatTest::IsLessEqual) => Op::Le,
                _ => return None,
            };
            (left, op, right)
        }
        _ => return None,
    };
    is_real(tree, left).then_some((left, op, right))
}

/// The operator that gives the same result with its operands exchanged.
fn swap_operands(op: Op) -> Op {
    match op {
        Op::Lt => Op::Gt,
        Op::Le => Op::Ge,
        Op::Gt => Op::Lt,
        Op::Ge => Op::Le,
        _ => op,
    }
}

fn find_fabs_argument(tree: &Tree, id: ExprId) -> Option<ExprId> {
    let ExprKind::Call { callee, arguments } = tree[tree.ignore_paren_implicit_casts(id)].kind
    else {
        return None;
    };
    let is_fabs = tree.function(callee)?.math_function()?.family == "fabs";
    tree.list(arguments).first().copied().filter(|_| is_fabs)
}

fn is_real(tree: &Tree, id: ExprId) -> bool {
    tree.arithmetic(id).and_then(Type::real).is_some()
}

fn is_local(tree: &Tree, id: ExprId) -> bool {
    matches!(
        tree[tree.ignore_paren_implicit_casts(id)].kind,
        ExprKind::Variable { declaration, .. } if tree.declaration(declaration).kind == DeclarationKind::Local
    )
}
