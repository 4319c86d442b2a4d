//! `float-as-bool`: a truth test or a conversion to `bool`.

use super::float_to_int::report_unless_exact;
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::Context;
use crate::lint::implicit::Implicit;
use crate::types::Integer;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn check_conversion(&mut self, cx: &mut Context, implicit: &Implicit) {
        if implicit.to.element().integer() == Some(Integer::Bool) {
            let message = || format!("`{}` value is used as a truth value", implicit.from);
            report_unless_exact(cx, implicit, Rule::FloatAsBool, Integer::Bool, message);
        }
    }
}
