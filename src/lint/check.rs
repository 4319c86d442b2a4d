//! The hooks that a rule implements.

use super::context::Context;
use super::implicit::{Compound, Implicit};
use crate::ir::ExprId;

/// One rule's checks. A value lives for all targets of one file, and may keep state.
pub(super) trait Check: Default {
    /// Called for each expression, even in an unevaluated operand. Clang makes some checks there.
    fn check_parsed_expr(&mut self, _cx: &mut Context, _id: ExprId) {}

    /// Called for each expression outside an unevaluated operand.
    fn check_expr(&mut self, _cx: &mut Context, _id: ExprId) {}

    /// Called for each implicit conversion from or to a floating type.
    fn check_conversion(&mut self, _cx: &mut Context, _conversion: &Implicit) {}

    /// Called for each compound assignment with arithmetic operands.
    fn check_compound(&mut self, _cx: &mut Context, _compound: &Compound) {}

    /// Called after the other hooks, once for each tree.
    fn finish_tree(&mut self, _cx: &mut Context) {}

    /// Called at the end of each target's translation unit, whose ids are invalid afterward.
    fn finish_unit(&mut self) {}
}
