//! `device-double`: `double` arithmetic that reaches CUDA or HIP device code.

use crate::format::Format;
use crate::ir::{EvaluationContext, ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder};
use crate::lint::shrinking::{Instruction, Lowering, ShrinkAnalysis};
use crate::types::{Real, Type};

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn finish_tree(&mut self, cx: &mut Context) {
        let tree = cx.tree;
        let is_device_code = tree.enclosing_function_decl().is_some_and(|decl| decl.is_device_code);
        if !is_device_code || !cx.is_rule_enabled(Rule::DeviceDouble) {
            return;
        }
        let analysis = ShrinkAnalysis::new(tree);
        for id in tree.ids() {
            if tree[id].evaluation_context == EvaluationContext::Evaluated
                && let (instruction, Lowering::Unchanged) = analysis.get_lowering(id)
                && let Some((cause_source, message)) = describe_instruction(cx, id, instruction)
            {
                let diagnostic = DiagnosticBuilder::new(Rule::DeviceDouble, id);
                cx.report(diagnostic.with_cause(cause_source), || message.to_owned());
            }
        }
    }
}

/// The expression that gives `instruction` its type and a message, if it computes in `double`.
/// A conversion alone is not arithmetic.
fn describe_instruction(
    cx: &Context,
    id: ExprId,
    instruction: Instruction,
) -> Option<(ExprId, &'static str)> {
    const OPERATION: &str = "`double` arithmetic runs on the device";
    let is_double = |ty: Type| cx.format(ty) == Some(Format::Double);
    match (instruction, cx.tree[id].kind) {
        (Instruction::Arithmetic { ty, .. } | Instruction::Compare { ty, .. }, _) => {
            is_double(ty).then_some((id, OPERATION))
        }
        (Instruction::Update { op: Some(_), ty, value, .. }, _) => {
            is_double(ty).then_some((value, OPERATION))
        }
        (Instruction::Call | Instruction::AbsoluteValue(_), ExprKind::Call { callee, .. }) => {
            let is_double = cx.tree.function(callee)?.math_function()?.precision == Real::Double;
            is_double.then_some((id, "a `double` math function runs on the device"))
        }
        _ => None,
    }
}
