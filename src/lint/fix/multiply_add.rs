//! Which functions can contain a contracted multiply-add, once calls are inlined.
//!
//! An exact edit that changes the generated code can enable vectorization, and so change which
//! product is contracted, anywhere in the function or in a loop that calls it.

use std::ops::BitOrAssign;

use rustc_hash::{FxHashMap, FxHashSet};

use super::contraction::{has_inexact_reciprocal, operator};
use crate::ir::{
    CallGraph, EvaluationContext, ExprId, ExprKind, FunctionDecl, FunctionId, LoopId, Tree,
};
use crate::promote::{Constant, Op};

/// The halves of a multiply-add that some code contains.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Operations {
    has_product: bool,
    has_sum: bool,
}

impl Operations {
    const BOTH: Self = Self { has_product: true, has_sum: true };

    fn from_expr(tree: &Tree, id: ExprId) -> Self {
        let last_operand = tree.operands(id).last();
        let is_floating = last_operand
            .and_then(|operand| tree.arithmetic(operand))
            .is_some_and(|ty| ty.is_floating());
        if !is_floating
            || tree[id].evaluation_context != EvaluationContext::Evaluated
            || tree.constant(id).is_some()
        {
            return Self::default();
        }
        let divisor = last_operand.and_then(|operand| tree.constant(operand));
        let (has_product, has_sum) = match (operator(tree, id), tree[id].kind) {
            (Some(Op::Mul), _) => (true, tree.arithmetic(id).is_some_and(|ty| ty.is_complex())),
            // Inlining can make any divisor a power of two.
            (Some(Op::Div), _) => (
                !matches!(divisor, Some(Constant::Real(value)) if has_inexact_reciprocal(value)),
                false,
            ),
            (Some(Op::Add | Op::Sub), _) | (_, ExprKind::Increment { .. }) => (false, true),
            // `pow(x, 2)` becomes a product.
            (_, ExprKind::Call { callee, .. }) => {
                let math = tree.function(callee).and_then(FunctionDecl::math_function);
                (math.is_some_and(|math| math.family == "pow"), false)
            }
            _ => (false, false),
        };
        Self { has_product, has_sum }
    }
}

impl BitOrAssign for Operations {
    fn bitor_assign(&mut self, other: Self) {
        self.has_product |= other.has_product;
        self.has_sum |= other.has_sum;
    }
}

#[derive(Default)]
pub struct MultiplyAdds {
    functions: FxHashMap<FunctionId, Operations>,
    loops: FxHashMap<LoopId, Operations>,
}

impl MultiplyAdds {
    pub fn add_tree(&mut self, tree: &Tree) {
        let Some(function) = tree.enclosing_function else { return };
        let mut operations = Operations::default();
        tree.ids().for_each(|id| operations |= Operations::from_expr(tree, id));
        *self.functions.entry(function).or_default() |= operations;
        if let Some(enclosing_loop) = tree.enclosing_loop {
            *self.loops.entry(enclosing_loop).or_default() |= operations;
        }
    }

    /// Records that `function` has code that was not read, which may contain anything.
    pub fn add_unknown_code(&mut self, function: FunctionId) {
        self.functions.insert(function, Operations::BOTH);
    }

    /// The functions that contain a multiply-add or may be inlined into a loop that does.
    pub fn find_affected_functions(mut self, call_graph: &CallGraph) -> FxHashSet<FunctionId> {
        let edges = || {
            call_graph
                .edges()
                .iter()
                .filter_map(|edge| Some((edge.caller?, edge.callee, edge.enclosing_loop)))
        };
        let (mut callers, mut callees) = <(FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>)>::default();
        for (caller, callee, _) in edges() {
            callers.entry(callee).or_default().push(caller);
            callees.entry(caller).or_default().push(callee);
        }
        let mut pending: Vec<_> = self.functions.keys().copied().collect();
        while let Some(callee) = pending.pop() {
            let inlined = self.functions[&callee];
            for &caller in callers.get(&callee).into_iter().flatten() {
                let operations = self.functions.entry(caller).or_default();
                let before = *operations;
                *operations |= inlined;
                pending.extend((*operations != before).then_some(caller));
            }
        }
        let loop_calls = || edges().filter_map(|(_, callee, in_loop)| Some((callee, in_loop?)));
        for (callee, in_loop) in loop_calls() {
            *self.loops.entry(in_loop).or_default() |=
                self.functions.get(&callee).copied().unwrap_or_default();
        }
        let mut affected = FxHashSet::default();
        pending.extend(
            loop_calls()
                .filter(|(_, in_loop)| self.loops[in_loop] == Operations::BOTH)
                .map(|(callee, _)| callee),
        );
        while let Some(function) = pending.pop() {
            if affected.insert(function) {
                pending.extend(callees.get(&function).into_iter().flatten());
            }
        }
        let with_both =
            self.functions.iter().filter(|(_, operations)| **operations == Operations::BOTH);
        affected.extend(with_both.map(|(&function, _)| function));
        affected
    }
}
