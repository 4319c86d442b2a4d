//! `vararg-promotion`: a variadic or unprototyped argument widened.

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
        if implicit.reason == ConversionContext::Variadic {
            report_if_widened(cx, implicit, Rule::VarargPromotion, "argument without a parameter");
        }
    }
}
