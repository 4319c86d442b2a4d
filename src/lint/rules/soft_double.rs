//! `soft-double` and `soft-double-vararg`: an operation that needs the software `double` routines.

use crate::format::Format;
use crate::ir::{Arity, ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::runtime_calls::{
    CallSite, find_callee_signature, list_routine_names, visit_call_sites,
};
use crate::lint::shrinking::Instruction;
use crate::lookup::Operation;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn finish_tree(&mut self, cx: &mut Context) {
        if cx.is_rule_enabled(Rule::SoftDouble) || cx.is_rule_enabled(Rule::SoftDoubleVararg) {
            visit_call_sites(cx.tree, |site| {
                check_double_routines(cx, &site);
                check_float_routines(cx, &site);
            });
        }
    }
}

fn check_double_routines(cx: &mut Context, &CallSite { id, instruction, calls }: &CallSite) {
    let dialect = cx.tree.dialect;
    let calls = || calls.iter().filter(|call| call.has_format(dialect, Format::Double));
    if calls().next().is_none() {
        return;
    }
    let make_message = |message: &str| DiagnosticMessage {
        routines: list_routine_names(calls()),
        ..message.to_owned().into()
    };
    let cause_source = match instruction {
        Instruction::Convert { operand, from, .. } if cx.format(from) == Some(Format::Double) => {
            operand
        }
        Instruction::Convert { from, .. }
            if cx.format(from).is_some_and(|format| Format::Float.contains(format))
                && is_variadic_argument(cx, id) =>
        {
            return cx.report(DiagnosticBuilder::new(Rule::SoftDoubleVararg, id), || {
                make_message("a variadic argument is converted to `double` in software")
            });
        }
        Instruction::Update { value, .. } => value,
        Instruction::Test { operands: [_, last], .. } if !is_operator(cx, id) => last,
        _ => id,
    };
    cx.report(DiagnosticBuilder::new(Rule::SoftDouble, id).with_cause(cause_source), || {
        make_message("`double` is computed in software")
    });
}

fn check_float_routines(cx: &mut Context, site: &CallSite) {
    let dialect = cx.tree.dialect;
    let calls = || site.calls.iter().filter(|call| dialect.routine_uses_double(call.operation));
    let help = match calls().next().map(|call| call.operation) {
        Some(Operation::Convert { .. }) => "use a 32-bit integer if the value fits one",
        Some(_) => "multiply by the divisor's conjugate, and divide by a real value",
        None => return,
    };
    cx.report(DiagnosticBuilder::new(Rule::SoftDouble, site.id), || DiagnosticMessage {
        routines: list_routine_names(calls()),
        help: Some(help.to_owned()),
        .."libgcc implements this `float` operation with software `double`".to_owned().into()
    });
}

fn is_operator(cx: &Context, id: ExprId) -> bool {
    matches!(cx.tree[id].kind, ExprKind::Binary { .. })
}

/// Whether `id` is passed for the `...` of a prototype.
fn is_variadic_argument(cx: &Context, id: ExprId) -> bool {
    let tree = &cx.tree;
    let Some(ExprKind::Call { callee, arguments }) = cx.parent_expr(id).map(|id| tree[id].kind)
    else {
        return false;
    };
    match find_callee_signature(tree, callee) {
        Some(signature) if signature.arity == Arity::Variadic => (tree.list(arguments).iter())
            .take(tree.types.parameters(signature).len())
            .all(|&argument| tree.ignore_parens(argument) != id),
        Some(signature) if signature.arity == Arity::Fixed => false,
        // The compiler's own `printf` needs no declaration.
        _ => tree.format(callee).is_some() || tree.function(callee).is_some_and(|f| f.is_builtin),
    }
}
