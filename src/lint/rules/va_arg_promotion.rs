//! `va-arg-promotion`: `va_arg` of a floating type that is promoted when passed.

use crate::ir::{EvaluationContext, ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::text_fix::{TextEdit, find_text_range, get_text, report_with_fix};
use crate::lint::warning_group::WarningGroup;

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let tree = cx.tree;
        if let ExprKind::VaArg { type_name, .. } = tree[id].kind
            && tree[id].evaluation_context != EvaluationContext::Dead
            && let Some(named) = tree.arithmetic(id).filter(|ty| ty.real().is_some())
            && let Ok(promotion) = tree.dialect.vararg(&named.into())
            && let passed = promotion.to
            && passed != named
        {
            let diagnostic = DiagnosticBuilder::new(Rule::VaArgPromotion, id)
                .with_caret(type_name)
                .with_warning_group(WarningGroup::Varargs);
            let make_message = || {
                let message = format!(
                    "a `{named}` argument is passed as `{passed}`, so reading it as `{named}` is undefined"
                );
                let help = Some(format!("read a `{passed}`, and convert that"));
                DiagnosticMessage {
                    help,
                    ..DiagnosticMessage::from_conversion(message, named, passed)
                }
            };
            // A typedef or a macro may be `long double` in another configuration.
            let make_edits = || {
                let range = find_text_range(&tree, type_name, type_name);
                let is_keyword = get_text(&tree, &range)? == named.to_string();
                is_keyword.then(|| [TextEdit { range, after: passed.to_string() }])
            };
            report_with_fix(cx, diagnostic, make_message, make_edits);
        }
    }
}
