//! `float-widening`: a value widened by an assignment, an argument or a return.

use super::double_promotion::report_if_widened;
use crate::ir::ConversionContext;
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::Context;
use crate::lint::implicit::Implicit;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn check_conversion(&mut self, cx: &mut Context, implicit: &Implicit) {
        let role = match implicit.reason {
            ConversionContext::Assignment => "value",
            ConversionContext::Initializer => "initializer",
            ConversionContext::Argument => "argument",
            ConversionContext::Return => "result",
            ConversionContext::Operand
            | ConversionContext::ConditionalBranch
            | ConversionContext::Variadic
            | ConversionContext::Condition => return,
        };
        report_if_widened(cx, implicit, Rule::FloatWidening, role);
    }
}
