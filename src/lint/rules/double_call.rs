//! `double-call`: a call of a function that takes or returns `double`, where that is software.

use crate::format::Format;
use crate::ir::{Arity, EvaluationContext, ExprId, ExprKind, Tree, TypeId};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder};
use crate::lint::runtime_calls::find_callee_signature;
use crate::lint::shrinking::{Instruction, Lowering, ShrinkAnalysis};
use crate::lookup::Operation;
use crate::promote::Op;
use crate::types::Real;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn finish_tree(&mut self, cx: &mut Context) {
        let tree = cx.tree;
        let sum = Operation::Arithmetic(Op::Add, Real::Double.into());
        let has_software_double = || {
            !tree.dialect.computes_in_hardware(Format::Double)
                && tree.dialect.routine(sum).is_some()
        };
        if !cx.is_rule_enabled(Rule::DoubleCall) || !has_software_double() {
            return;
        }
        let mut analysis = None;
        for id in tree.ids() {
            if tree[id].evaluation_context == EvaluationContext::Evaluated
                && let ExprKind::Call { callee, arguments } = tree[id].kind
                && let Some(usage) = describe_double_usage(cx, id, callee, tree.list(arguments))
                && let (Instruction::Call, Lowering::Unchanged) =
                    analysis.get_or_insert_with(|| ShrinkAnalysis::new(tree)).get_lowering(id)
            {
                cx.report(DiagnosticBuilder::new(Rule::DoubleCall, id).with_cause(id), || {
                    make_message(&tree, callee, usage)
                });
            }
        }
    }
}

/// How the function that `call` calls uses `double`, if it does.
fn describe_double_usage(
    cx: &Context,
    call: ExprId,
    callee: ExprId,
    arguments: &[ExprId],
) -> Option<&'static str> {
    let (tree, types) = (&cx.tree, cx.tree.types);
    // The other builtins, such as `signbit` and the atomic operations, only move bits.
    if tree.function(callee).is_some_and(|function| {
        function.is_builtin
            && function.math_function().is_none()
            && !tree.sources.text(function.name).starts_with("__builtin_powi")
    }) {
        return None;
    }
    let is_double =
        |ty: TypeId| types.arithmetic(ty).and_then(|ty| cx.format(ty)) == Some(Format::Double);
    let parameter_count = match find_callee_signature(tree, callee) {
        Some(signature) if signature.arity == Arity::Variadic => types.parameters(signature).len(),
        _ => arguments.len(),
    };
    let takes_double = arguments.iter().take(parameter_count).any(|&id| is_double(tree[id].ty));
    match (takes_double, is_double(tree[call].ty)) {
        (true, true) => Some("takes and returns"),
        (true, false) => Some("takes"),
        (false, true) => Some("returns"),
        (false, false) => None,
    }
}

fn make_message(tree: &Tree, callee: ExprId, usage: &str) -> String {
    let function = match tree.function(callee) {
        Some(function) => format!("`{}`", tree.sources.text(function.name)),
        None => "this function".to_owned(),
    };
    format!("{function} {usage} `double`, which is computed in software")
}
