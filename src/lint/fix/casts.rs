//! Casts of constant macros, for tokens that are in a system header or must remain `double`.

use std::mem;
use std::sync::Arc;

use super::collector::FixCollector;
use super::context::FixContext;
use super::macro_bodies::MacroBodies;
use super::region::{Regions, double_operands};
use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::constraints::{Fallback, Replacement};
use crate::lint::math::{is_double, is_float};
use crate::promote::UnaryOp;
use crate::source::MacroExpansion;

/// For each expression, the innermost cast that contains it. Its fallbacks are the outer ones.
pub(super) struct Casts(Vec<Option<Arc<Replacement>>>);

impl Casts {
    pub fn new(cx: &mut FixContext, collector: &mut FixCollector, regions: &Regions) -> Self {
        let tree = cx.tree;
        if !tree.ids().any(|id| is_constant_primary(&tree, id)) {
            return Self(Vec::new());
        }
        let is_pure = find_pure_expressions(&tree);
        let mut casts = vec![None; tree.ids().len()];
        for id in tree.ids().rev().filter(|&id| regions.root(id).is_some()) {
            let is_cast = cx.parents.get(id).is_some_and(|parent| {
                matches!(tree[parent].kind, ExprKind::Cast { .. }) && is_float(&tree, parent)
            });
            let is_eligible = is_pure[id.index()] && !is_cast && is_constant_primary(&tree, id);
            let expansions = if is_eligible {
                find_whole_expansions(&tree, &mut collector.index.macro_bodies, id)
            } else {
                Vec::new()
            };
            for expansion in expansions.into_iter().rev() {
                if let Some(cast) = make_cast(cx, collector, expansion) {
                    let fallback = casts[id.index()].take().map_or_default(Fallback::Cast);
                    casts[id.index()] = Some(Arc::new(Replacement { fallback, ..cast }));
                }
            }
            for operand in double_operands(&tree, id) {
                casts[operand.index()] = casts[id.index()].clone();
            }
        }
        Self(casts)
    }

    pub fn get(&self, id: ExprId) -> Option<&Arc<Replacement>> {
        self.0.get(id.index())?.as_ref()
    }
}

/// For each expression, whether it has no operand with a side effect, which folding ignores.
fn find_pure_expressions(tree: &Tree) -> Vec<bool> {
    let mut is_pure = Vec::<bool>::with_capacity(tree.ids().len());
    for id in tree.ids() {
        let has_effect = matches!(tree[id].kind, ExprKind::Comma { .. } | ExprKind::StmtExpr(_));
        is_pure.push(!has_effect && tree.operands(id).all(|operand| is_pure[operand.index()]));
    }
    is_pure
}

/// Whether `id` is a real `double` constant from a macro, all of which a cast before it applies to.
fn is_constant_primary(tree: &Tree, id: ExprId) -> bool {
    let kind = tree[id].kind;
    matches!(
        kind,
        ExprKind::NumericLiteral { .. }
            | ExprKind::Parentheses(_)
            | ExprKind::Unary { op: UnaryOp::Plus | UnaryOp::Minus, .. }
    ) && tree.sources.is_from_macro(tree[id].start)
        && is_double(tree, id)
        && tree.arithmetic(id).is_some_and(|ty| !ty.is_complex())
        && tree.constant(id).is_some()
}

/// The macro uses that expand to exactly the constant `id`, innermost first.
fn find_whole_expansions(tree: &Tree, bodies: &mut MacroBodies, id: ExprId) -> Vec<MacroExpansion> {
    let sources = tree.sources;
    let [starting, ending] = [(0, tree[id].start), (1, tree[id].end)].map(|(side, mut token)| {
        let stack = sources.expansion_stack(token);
        let is_boundary = |expansion: &MacroExpansion| {
            let inner = sources.spelling(mem::replace(&mut token, expansion.call_site));
            let bounds = bodies.get(sources, expansion.definition_location).map(|body| body.bounds);
            inner.zip(bounds).is_some_and(|((inner, _), bounds)| inner.offset == bounds[side])
        };
        Vec::from_iter(stack.take_while(is_boundary))
    });
    // In another macro's body, the arguments may be constant in one expansion only.
    let is_always_constant = |expansion: &MacroExpansion| {
        !expansion.has_arguments || !sources.is_from_macro(expansion.call_site)
    };
    let whole = starting.into_iter().filter(|expansion| ending.contains(expansion));
    whole.filter(is_always_constant).collect()
}

fn make_cast(
    cx: &mut FixContext,
    collector: &mut FixCollector,
    expansion: MacroExpansion,
) -> Option<Replacement> {
    let (tree, sources) = (cx.tree, cx.tree.sources);
    let name = sources.names.text(expansion.name);
    let file = sources.path(sources.spelling(expansion.call_site)?.0.file);
    let may_be_c = file.extension().is_some_and(|extension| extension == "h" || extension == "c");
    let after = match tree.dialect.language() == Language::Cxx {
        true if !may_be_c && !expansion.has_arguments => format!("static_cast<float>({name})"),
        _ => format!("(float){name}"),
    };
    let extent = 0..name.len() as u32;
    let cast = collector.make_replacement(sources, cx.files, expansion.call_site, extent, after)?;
    collector.cast_sites.entry(expansion.name).or_default().insert(cast.site.clone());
    Some(cast)
}
