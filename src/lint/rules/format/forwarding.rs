//! A function's format that is passed on to a function of another family.

use super::callee::Callee;
use crate::format_string::Family;
use crate::ir::{ExprId, ExprKind};
use crate::lint::Rule;
use crate::lint::context::{Context, DiagnosticBuilder};
use crate::lint::warning_group::WarningGroup;

/// Reports `format` if it is a parameter that has another family than `callee` expects.
pub fn check_forwarded_format(cx: &mut Context, callee: Callee, format: ExprId) {
    let tree = cx.tree;
    let format = tree.ignore_paren_implicit_casts(format);
    let ExprKind::Variable { declaration, .. } = tree[format].kind else { return };
    let Some(function) = tree.enclosing_function_decl() else { return };
    let parameters = function.prototype.map_or_default(|prototype| tree.parameters(prototype));
    let attributes = [function.format, function.second_format].into_iter().flatten();
    let mut callers = attributes.filter_map(|attribute| Callee::from_attribute(&tree, attribute));
    let Some(caller) = callers.find(|caller| parameters.get(caller.format) == Some(&declaration))
    else {
        return;
    };
    let [found, expected] = [caller, callee].map(|function| match function.function.family {
        Family::Printf | Family::Kernel | Family::Quadmath => "printf",
        Family::Scanf => "scanf",
        Family::Monetary => "strfmon",
    });
    if found != expected {
        let diagnostic =
            DiagnosticBuilder::new(Rule::Format, format).with_warning_group(WarningGroup::Format);
        cx.report(diagnostic, || {
            format!("a `{found}` format is passed where a `{expected}` format is expected")
        });
    }
}
