//! Local `double` variables that can become `float`.

use super::collector::FixCollector;
use super::context::FixContext;
use crate::ir::{DeclarationId, DeclarationKind, ExprId, ExprKind, Tree, TypeSpecifierKind};
use crate::lint::constraints::Replacement;
use crate::types::Real;

/// A variable that is declared in a function's body with the keyword `double`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Local(pub DeclarationId);

impl Local {
    /// The variable that `id` names.
    pub fn from_expr(tree: &Tree, id: ExprId) -> Option<Self> {
        let ExprKind::Variable { declaration, .. } = tree[id].kind else { return None };
        Self::new(tree, declaration, id)
    }

    /// The variable that `value` initializes, or is assigned to.
    pub fn from_value(cx: &FixContext, value: ExprId) -> Option<Self> {
        let tree = &cx.tree;
        match cx.parents.get(value).map(|parent| tree[parent].kind) {
            Some(
                ExprKind::Assign { target, value: assigned }
                | ExprKind::CompoundAssign { target, value: assigned, .. },
            ) if assigned == value => Self::from_expr(tree, target),
            Some(_) => None,
            None => Self::from_initializer(tree, value),
        }
    }

    /// The variable whose whole initializer is `value`.
    pub fn from_initializer(tree: &Tree, value: ExprId) -> Option<Self> {
        let initializations = tree.initializations();
        let index = initializations.binary_search_by_key(&value, |&(id, _)| id).ok()?;
        Self::new(tree, initializations[index].1, value)
            .filter(|_| tree.initialized_object.is_none())
    }

    /// `typed` is an expression that has the type of the variable.
    fn new(tree: &Tree, id: DeclarationId, typed: ExprId) -> Option<Self> {
        let declaration = tree.declaration(id);
        let specifier = declaration.type_specifier?;
        let is_local = declaration.kind == DeclarationKind::Local
            && specifier.kind == TypeSpecifierKind::Keyword
            && tree.arithmetic(typed) == Some(Real::Double.into())
            && !tree.sources.is_from_macro(specifier.location)
            && !tree.sources.is_from_macro(declaration.location)
            && !tree.parameters(tree.enclosing_function_decl()?.prototype?).contains(&id);
        is_local.then_some(Self(id))
    }

    /// The edit of the declaration. `mention` is the use of the name that is being analyzed, or
    /// `None` for the initializer.
    pub fn make_replacement(
        self,
        cx: &mut FixContext,
        collector: &mut FixCollector,
        mention: Option<ExprId>,
    ) -> Option<Replacement> {
        let (tree, sources) = (cx.tree, cx.tree.sources);
        let declaration = tree.declaration(self.0);
        let keyword = declaration.type_specifier?.location;
        let extent = 0.."double".len() as u32;
        let replacement =
            collector.make_replacement(sources, cx.files, keyword, extent, "float".to_owned())?;
        let function = tree.declaration(tree.enclosing_function_decl()?.prototype?.declaration);
        let name = mention.map_or(declaration.location, |id| tree[id].location);
        let [function, keyword, name] =
            [function.location, keyword, name].map(|location| sources.expansion_location(location));
        collector.locals.add(function, keyword, &replacement.site, declaration.name, name);
        Some(replacement)
    }
}
