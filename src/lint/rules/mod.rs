//! One module for each rule. The list in [`rule`](super::rule) declares them.

use super::check::Check;
use super::context::Context;
use super::implicit::{self, Compound};
use super::rule::with_rule_list;
use crate::ir::EvaluationContext;

macro_rules! define_checks {
    ($($variant:ident $name:literal $default:literal $summary:literal $(in $module:ident)?;)*) => {
        $($(mod $module;)?)*

        /// The `RuleCheck` of every module.
        #[derive(Default)]
        pub(super) struct Checks {
            $($($module: $module::RuleCheck,)?)*
        }

        impl Checks {
            pub fn finish_unit(&mut self) {
                $($(self.$module.finish_unit();)?)*
            }

            pub fn check_tree(&mut self, cx: &mut Context) {
                for id in cx.tree.ids() {
                    let evaluation_context = cx.tree[id].evaluation_context;
                    if evaluation_context == EvaluationContext::UnreachableBranch {
                        continue;
                    }
                    $($(self.$module.check_parsed_expr(cx, id);)?)*
                    if evaluation_context > EvaluationContext::UnreachableBranch {
                        continue;
                    }
                    implicit::visit_conversions(cx, id, &mut |cx, conversion| {
                        if cx.tree[conversion.source].evaluation_context < EvaluationContext::UnreachableBranch {
                            $($(self.$module.check_conversion(cx, conversion);)?)*
                        }
                    });
                    if let Some(compound) = Compound::from_expr(&cx.tree, id) {
                        $($(self.$module.check_compound(cx, &compound);)?)*
                    }
                    $($(self.$module.check_expr(cx, id);)?)*
                }
                $($(self.$module.finish_tree(cx);)?)*
            }
        }
    };
}

with_rule_list!(define_checks);
