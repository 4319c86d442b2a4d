//! The names in C++ that another configuration could bind to another declaration.
//!
//! Base classes, namespaces and overloads can replace a declaration without a conditional around
//! it. That leaves local variables, the members of the function's own class and the math functions.

use super::context::FixContext;
use super::preprocessor_index::PreprocessorIndex;
use crate::ir::{ConversionContext, Declaration, DeclarationKind, ExprId, ExprKind, Tree};
use crate::lint::math::{is_double, is_float};
use crate::lint::{FixReason, FixReasonKind as Kind};
use crate::source::Symbol;

/// Why the types in the region at `root`, or that of its destination, depend on name lookup.
pub(super) fn find_lookup_dependency(
    cx: &FixContext,
    index: &mut PreprocessorIndex,
    root: ExprId,
) -> Option<FixReason> {
    let tree = &cx.tree;
    let mut pending = vec![root];
    if let Some(conversion) = cx.parents.get(root).filter(|_| is_double(tree, root)) {
        match (tree[conversion].kind, cx.parents.get(conversion).map(|id| tree[id].kind)) {
            (_, Some(ExprKind::Assign { target, .. })) if is_float(tree, conversion) => {
                pending.push(target)
            }
            (
                ExprKind::Conversion { reason: ConversionContext::Argument, .. },
                Some(ExprKind::Call { callee, .. }),
            ) => pending.push(callee),
            (ExprKind::Cast { .. }, _) => {}
            _ if is_float(tree, conversion) => {}
            // The integer type is not traced, and may be a class in another build.
            _ => return Some(Kind::UnknownType.into()),
        }
    }
    while let Some(id) = pending.pop() {
        if let Some(name) = find_unresolved_name(tree, index, id) {
            return Some(FixReason::named(Kind::NameLookup, &tree.sources.text(name)));
        }
        pending.extend(tree.operands(id));
    }
    None
}

fn find_unresolved_name(tree: &Tree, index: &mut PreprocessorIndex, id: ExprId) -> Option<Symbol> {
    // Only a parser can tell a use from a declaration such as `double &x = d;` or `double x{d};`.
    let mut is_skipped = |name: &[u8]| index.skipped_names.contains_word(tree.sources, name);
    let spell = |name| tree.sources.names.bytes(name);
    match tree[id].kind {
        ExprKind::Variable { declaration, .. } | ExprKind::Enumerator(declaration) => {
            let Declaration { kind, name, .. } = *tree.declaration(declaration);
            let is_inner = matches!(kind, DeclarationKind::Local | DeclarationKind::Member);
            (!is_inner || (is_skipped(spell(name)) && follows_directive(tree, id))).then_some(name)
        }
        ExprKind::Member { name, .. } => Some(name),
        ExprKind::Function(function) => {
            let (name, is_math) = (tree[function].name, tree[function].math_function().is_some());
            (!is_math || is_skipped(spell(name)) || is_skipped(b"using")).then_some(name)
        }
        _ => None,
    }
}

/// Whether a directive may lie between the start of the function and `id`.
fn follows_directive(tree: &Tree, id: ExprId) -> bool {
    let prototype = tree.enclosing_function_decl().and_then(|function| function.prototype);
    prototype.is_none_or(|prototype| {
        let [start, end] = [tree.declaration(prototype.declaration).location, tree[id].location]
            .map(|location| tree.sources.expansion_location(location));
        let directive = tree.sources.outline(end.file).last_directive(end.offset);
        start.file != end.file
            || start > end
            || directive.is_some_and(|directive| directive.start > start.offset)
    })
}
