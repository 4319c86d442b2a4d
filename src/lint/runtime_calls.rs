//! The runtime routines that each expression calls, after the compiler has shrunk what it can.

use super::shrinking::{Instruction, Lowering, ShrinkAnalysis};
use crate::dialect::{ClassificationMethod, Dialect};
use crate::format::Format;
use crate::ir::{EvaluationContext, ExprId, ExprKind, FloatTest, Signature, Tree};
use crate::lookup::{Operation, Routine};
use crate::promote::{Conversion, Op};
use crate::types::{Real, Scalar, Type};

/// One call of a runtime routine.
#[derive(Clone, Copy)]
pub(super) struct RuntimeCall {
    pub operation: Operation,
    pub routine: Routine,
}

impl RuntimeCall {
    /// Whether the routine emulates arithmetic in `format`, or converts from or to it.
    pub fn has_format(&self, dialect: &Dialect, format: Format) -> bool {
        let has_format = |ty| find_format(dialect, ty) == Some(format);
        match self.operation {
            // Complex products call a routine everywhere, but with an FPU it is no emulation.
            Operation::Arithmetic(_, ty) if ty.is_complex() => {
                has_format(ty) && !dialect.computes_in_hardware(format)
            }
            Operation::Arithmetic(_, ty) | Operation::Unordered(ty) => has_format(ty),
            Operation::Convert { from, to } => has_format(from) != has_format(to),
        }
    }
}

/// An expression that calls runtime routines.
pub(super) struct CallSite<'a> {
    pub id: ExprId,
    pub instruction: Instruction,
    pub calls: &'a [RuntimeCall],
}

/// Calls `visit` for each expression of `tree` that can run and calls a runtime routine.
pub(super) fn visit_call_sites(tree: Tree, mut visit: impl FnMut(CallSite)) {
    let evaluated_ids =
        || tree.ids().filter(|&id| tree[id].evaluation_context == EvaluationContext::Evaluated);
    if !evaluated_ids().any(|id| may_call_routine(&tree, id)) {
        return;
    }
    let (dialect, analysis, mut calls) = (tree.dialect, ShrinkAnalysis::new(tree), Vec::new());
    for id in evaluated_ids() {
        let (instruction, lowering) = analysis.get_lowering(id);
        calls.clear();
        visit_operations(dialect, instruction, |operation| {
            let operation = match lowering {
                Lowering::Unchanged => operation,
                Lowering::Float => narrow_operation(dialect, operation),
                Lowering::Removed => return,
            };
            calls.extend(
                dialect.routine(operation).map(|routine| RuntimeCall { operation, routine }),
            );
        });
        if !calls.is_empty() {
            visit(CallSite { id, instruction, calls: &calls });
        }
    }
}

/// The routines' names. On Arm one routine serves both `==` and `!=`, and is named once.
pub(super) fn list_routine_names<'a>(calls: impl Iterator<Item = &'a RuntimeCall>) -> Vec<String> {
    let mut names: Vec<_> = calls.map(|call| call.routine.to_string()).collect();
    names.dedup();
    names
}

/// The signature of the function or function pointer `callee`.
pub(super) fn find_callee_signature(tree: &Tree, callee: ExprId) -> Option<Signature> {
    let ty = tree[callee].ty;
    tree.types.signature(tree.types.pointee(ty).unwrap_or(ty))
}

/// A quick test that spares most trees the analysis, and nearly all on a target with an FPU.
fn may_call_routine(tree: &Tree, id: ExprId) -> bool {
    let dialect = tree.dialect;
    let is_software = |ty: Type| {
        find_format(dialect, ty)
            .is_some_and(|format| ty.is_complex() || !dialect.computes_in_hardware(format))
    };
    tree.arithmetic(id).is_some_and(is_software)
        || match tree[id].kind {
            ExprKind::Conversion { conversion: Conversion { from, to, .. }, .. }
            | ExprKind::Cast { conversion: Some(Conversion { from, to, .. }), .. }
            | ExprKind::CompoundAssign { widening: Some(Conversion { from, to, .. }), .. } => {
                dialect.routine(Operation::Convert { from, to }).is_some()
            }
            _ => false,
        }
}

fn visit_operations(dialect: &Dialect, instruction: Instruction, mut visit: impl FnMut(Operation)) {
    match instruction {
        Instruction::Convert { from, to, .. } => visit(Operation::Convert { from, to }),
        Instruction::Arithmetic { op, ty, .. } | Instruction::Compare { op, ty, .. } => {
            visit(Operation::Arithmetic(op, ty));
        }
        Instruction::Update { op, ty, widening, .. } => {
            let convert = |from, to| Operation::Convert { from, to };
            let operations = [
                widening.map(|widening| convert(widening.from, widening.to)),
                op.map(|op| Operation::Arithmetic(op, ty)),
                widening.map(|widening| convert(widening.to, widening.from)),
            ];
            operations.into_iter().flatten().for_each(visit);
        }
        Instruction::Test { test, ty, .. } => {
            for comparison in list_comparisons(dialect, test) {
                visit(
                    comparison.map_or(Operation::Unordered(ty), |op| Operation::Arithmetic(op, ty)),
                );
            }
        }
        _ => {}
    }
}

/// The comparisons that implement `test`. `None` is the test for a NaN.
fn list_comparisons(dialect: &Dialect, test: FloatTest) -> &'static [Option<Op>] {
    use {ClassificationMethod::*, FloatTest::*};
    match (test, dialect.code_generator().classification_method()) {
        (IsNan | IsInf | IsInfSign | IsFinite | IsUnordered, _)
            if dialect.options().finite_math =>
        {
            &[]
        }
        (IsUnordered, _) | (IsNan, GuardedComparisons | OptimizedBitTests) => &[None],
        (IsLessGreater, _) => &[None, Some(Op::Eq)],
        (IsGreater | IsInf | IsInfSign, GuardedComparisons) => &[None, Some(Op::Le)],
        (IsGreaterEqual, GuardedComparisons) => &[None, Some(Op::Lt)],
        (IsLess, GuardedComparisons) => &[None, Some(Op::Ge)],
        (IsLessEqual | IsFinite, GuardedComparisons) => &[None, Some(Op::Gt)],
        (IsNormal, GuardedComparisons) => &[None, Some(Op::Gt), Some(Op::Lt)],
        (FpClassify, GuardedComparisons) => &[None, Some(Op::Le), Some(Op::Ge), Some(Op::Eq)],
        (IsGreater, _) => &[Some(Op::Gt)],
        (IsGreaterEqual, _) => &[Some(Op::Ge)],
        (IsLess, _) => &[Some(Op::Lt)],
        (IsLessEqual, _) => &[Some(Op::Le)],
        (IsInfSign, BitTests) => &[Some(Op::Eq)],
        (FpClassify, _) => &[None, Some(Op::Ne), Some(Op::Eq), Some(Op::Lt)],
        (IsNan | IsInf | IsInfSign | IsFinite | IsNormal, _) => &[],
    }
}

/// `operation` with `float` in place of the `double` format.
fn narrow_operation(dialect: &Dialect, operation: Operation) -> Operation {
    let narrow = |ty: Type| match find_format(dialect, ty) {
        Some(Format::Double) => ty.with_element(Scalar::Real(Real::Float)),
        _ => ty,
    };
    match operation {
        Operation::Arithmetic(op, ty) => Operation::Arithmetic(op, narrow(ty)),
        Operation::Unordered(ty) => Operation::Unordered(narrow(ty)),
        Operation::Convert { from, to } => {
            Operation::Convert { from: narrow(from), to: narrow(to) }
        }
    }
}

fn find_format(dialect: &Dialect, ty: Type) -> Option<Format> {
    Some(dialect.format(ty.element().real()?))
}
