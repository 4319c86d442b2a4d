//! `float-loop-counter`: a floating variable that a loop both tests and steps.

use rustc_hash::FxHashSet;

use crate::ir::{DeclarationId, ExprId, ExprKind, RegionId, Role, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::promote::Op;

#[derive(Default)]
pub struct RuleCheck {
    /// The floating variables in the condition of each loop, until they are reported.
    tested: FxHashSet<(RegionId, DeclarationId)>,
}

impl Check for RuleCheck {
    fn finish_tree(&mut self, cx: &mut Context) {
        let tree = cx.tree;
        let Some(region) =
            tree.regions.last().filter(|_| cx.is_rule_enabled(Rule::FloatLoopCounter))
        else {
            return;
        };
        if tree.role == Role::LoopCondition {
            let variables = tree.ids().filter_map(|id| find_floating_variable(&tree, id));
            self.tested.extend(variables.map(|declaration| (region.id, declaration)));
        }
        for id in tree.ids() {
            if let Some(target) = find_stepped_target(&tree, id)
                && let Some(declaration) = find_floating_variable(&tree, target)
                && self.tested.remove(&(region.id, declaration))
            {
                cx.report(DiagnosticBuilder::new(Rule::FloatLoopCounter, id), || {
                    let name = tree.sources.text(tree.declaration(declaration).name);
                    let ty = tree.spell_value_type(tree[target].ty);
                    DiagnosticMessage {
                        help: Some(format!("count with an integer, and compute `{name}` from it")),
                        ..format!("the loop counter `{name}` is a `{ty}`, so rounding can change the number of iterations").into()
                    }
                });
            }
        }
    }

    fn finish_unit(&mut self) {
        self.tested.clear();
    }
}

fn find_floating_variable(tree: &Tree, id: ExprId) -> Option<DeclarationId> {
    let ExprKind::Variable { declaration, .. } = tree[tree.ignore_paren_implicit_casts(id)].kind
    else {
        return None;
    };
    tree.arithmetic(id)?.real().map(|_| declaration)
}

/// What `id` modifies as a counter. Outside the third expression of `for`, only a constant step
/// tells a counter from an accumulator.
fn find_stepped_target(tree: &Tree, id: ExprId) -> Option<ExprId> {
    match tree[id].kind {
        ExprKind::Increment { operand, .. } => Some(operand),
        ExprKind::CompoundAssign { op: Op::Add | Op::Sub, target, value, .. }
            if tree.constant(value).is_some() =>
        {
            Some(target)
        }
        ExprKind::CompoundAssign { target, .. } | ExprKind::Assign { target, .. } => {
            (tree.role == Role::LoopIncrement).then_some(target)
        }
        _ => None,
    }
}
