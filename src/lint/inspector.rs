//! Describes the expression at a position: its type, its conversions and the routines that it calls.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::parent_map::ParentMap;
use super::runtime_calls::{list_routine_names, visit_call_sites};
use crate::ir::{ConversionContext, ExprId, ExprKind, Problem, Tree, Visitor};
use crate::source::{FileId, Sources};
use crate::types::Type;

/// An expression, and how it is computed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExpressionInfo {
    /// Its bytes in the inspected file.
    pub range: Range<usize>,
    /// Its type, as Clang spells it.
    pub type_name: String,
    /// The steps in it, operands first. For a name or a literal, those of its operator.
    pub steps: Vec<Step>,
}

/// A subexpression that is converted implicitly, calls a runtime routine, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its bytes in the inspected file. For text from a macro, those of the macro's use.
    pub range: Range<usize>,
    /// Its conversions. A compound assignment has two.
    pub conversions: Vec<ImplicitConversion>,
    /// The runtime routines that remain after the compiler's optimizations.
    pub routines: Vec<String>,
}

/// A change of type without a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImplicitConversion {
    /// The type before.
    pub from: Type,
    /// The type after.
    pub to: Type,
    /// What requires it.
    pub context: ConversionContext,
}

/// A [`Visitor`] that finds the innermost expression at a byte of a file, in one translation unit.
#[derive(Debug)]
pub struct Inspector {
    real_path: PathBuf,
    offset: usize,
    found: Option<ExpressionInfo>,
}

impl Inspector {
    /// Looks at `offset` in the file at `real_path`, which may be a header.
    pub fn new(real_path: &Path, offset: usize) -> Self {
        Self { real_path: real_path.to_owned(), offset, found: None }
    }

    /// The expression, if its full expression involves a floating type.
    pub fn into_info(self) -> Option<ExpressionInfo> {
        self.found
    }

    fn is_inspected_file(&self, sources: &Sources, file: FileId) -> bool {
        sources.real_path(file).is_some_and(|path| path.as_os_str() == self.real_path.as_os_str())
    }

    /// The bytes of `id`, if they are in the inspected file.
    fn find_range(&self, tree: &Tree, id: ExprId) -> Option<Range<usize>> {
        let start = tree.sources.expansion_location(tree[id].start);
        self.is_inspected_file(tree.sources, start.file).then_some(())?;
        let end = tree.sources.expansion_end(tree[id].end);
        (end.file == start.file && start.offset < end.offset)
            .then_some(start.offset as usize..end.offset as usize)
    }

    fn describe_expression(&self, tree: &Tree, mut subject: ExprId) -> Option<ExpressionInfo> {
        let parents = ParentMap::new(*tree);
        let include_conversions = |mut id| {
            while let Some(parent) = parents.get(id).filter(|&parent| is_conversion(tree, parent)) {
                id = parent;
            }
            id
        };
        if let ExprKind::Function(_) = tree[subject].kind {
            subject = parents.get(subject).unwrap_or(subject);
        }
        let mut root = include_conversions(subject);
        if tree.operands(subject).next().is_none() {
            root = parents.get(root).map_or(root, include_conversions);
        }
        Some(ExpressionInfo {
            range: self.find_range(tree, subject)?,
            type_name: tree.spell_type(tree[subject].ty),
            steps: self.list_steps(tree, root),
        })
    }

    fn list_steps(&self, tree: &Tree, root: ExprId) -> Vec<Step> {
        let mut routines = BTreeMap::new();
        visit_call_sites(*tree, |site| {
            routines.insert(site.id, list_routine_names(site.calls.iter()));
        });
        let mut is_inside = vec![false; tree.ids().len()];
        is_inside[root.index()] = true;
        for id in tree.ids().rev() {
            if is_inside[id.index()] {
                tree.operands(id).for_each(|operand| is_inside[operand.index()] = true);
            }
        }
        let steps = tree.ids().filter(|id| is_inside[id.index()]).filter_map(|id| {
            let conversions = list_conversions(tree, id);
            let routines = routines.remove(&id).unwrap_or_default();
            (!conversions.is_empty() || !routines.is_empty()).then_some(())?;
            Some(Step { range: self.find_range(tree, id)?, conversions, routines })
        });
        steps.collect()
    }
}

impl Visitor for Inspector {
    fn expressions(&mut self, tree: &Tree) {
        // All of a macro's expansion has one range, and the outermost expression comes last.
        let candidates = tree.ids().rev().filter(|&id| !is_conversion(tree, id)).filter_map(|id| {
            let range = self.find_range(tree, id).filter(|range| range.contains(&self.offset))?;
            Some((id, range.len()))
        });
        let max_length = self.found.as_ref().map_or(usize::MAX, |found| found.range.len());
        if let Some((id, length)) = candidates.min_by_key(|&(_, length)| length)
            && length < max_length
            && !tree[id].ty.is_poison()
            && let Some(info) = self.describe_expression(tree, id)
        {
            self.found = Some(info);
        }
    }

    fn problem(&mut self, _: &Problem, _: &Sources) {}
}

fn is_conversion(tree: &Tree, id: ExprId) -> bool {
    matches!(tree[id].kind, ExprKind::Conversion { .. })
}

fn list_conversions(tree: &Tree, id: ExprId) -> Vec<ImplicitConversion> {
    let convert = |from, to, context| ImplicitConversion { from, to, context };
    let mut conversions = match tree[id].kind {
        ExprKind::Conversion { conversion, reason, .. } => {
            vec![convert(conversion.from, conversion.to, reason)]
        }
        ExprKind::CompoundAssign { widening: Some(widening), .. } => vec![
            convert(widening.from, widening.to, ConversionContext::Operand),
            convert(widening.to, widening.from, ConversionContext::Assignment),
        ],
        _ => Vec::new(),
    };
    conversions.retain(|conversion| conversion.from != conversion.to);
    conversions
}
