//! Whether an edit gives a compiler that contracts across statements any new code.

use super::region::Regions;
use crate::dialect::{CodeGenerator, FpContract, ShrinkStage, ShrinkableForm};
use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::math::is_float;
use crate::lint::shrinking::FormAnalysis;
use crate::promote::Constant;

pub(super) struct ShrinkAnalysis<'a> {
    tree: &'a Tree<'a>,
    regions: &'a Regions,
    forms: FormAnalysis<'a>,
}

impl<'a> ShrinkAnalysis<'a> {
    pub fn new(tree: &'a Tree<'a>, regions: &'a Regions) -> Self {
        Self { tree, regions, forms: FormAnalysis::new(*tree) }
    }

    /// Whether some compiler that contracts across statements computes `id` in `double` now, and
    /// so would see different code after the edit.
    pub fn exposes_to_contraction(&self, id: ExprId) -> bool {
        let tree = self.tree;
        let has_pragma = tree.pragmas(id).fp_contract;
        let stage = |generator: &CodeGenerator| Some(generator.shrink_stage(self.find_form(id)?));
        (tree.dialect.code_generators().iter())
            .filter(|generator| has_pragma || generator.contraction == FpContract::Fast)
            .any(|generator| stage(generator).is_none_or(|stage| stage > ShrinkStage::FirstPass))
    }

    /// The form of `id`, if it is a whole region with simple operands.
    fn find_form(&self, id: ExprId) -> Option<ShrinkableForm> {
        let tree = self.tree;
        self.regions.root(id).filter(|&root| tree.ignore_parens(root) == id)?;
        let form = self.forms.find_form(id).filter(|&form| form != ShrinkableForm::CopySign)?;
        let has_leading_operand =
            matches!(tree[id].kind, ExprKind::Conditional { .. } | ExprKind::Call { .. });
        let mut operands = tree.operands(id).skip(usize::from(has_leading_operand));
        operands.all(|operand| self.is_simple(operand)).then_some(form)
    }

    /// Whether `id` is a finite constant, or a `float` whose widening stays where it is written.
    fn is_simple(&self, id: ExprId) -> bool {
        let tree = self.tree;
        match tree.constant(id) {
            Some(Constant::Real(value)) => value.is_finite(),
            _ => {
                is_float(tree, tree.ignore_paren_implicit_casts(id))
                    && self.forms.is_branch_free(id)
            }
        }
    }
}
