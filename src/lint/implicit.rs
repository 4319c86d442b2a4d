//! Implicit conversions, as Clang's warnings see them.
//!
//! Clang compares an expression as it is written with the type that it ends up in. So each branch of
//! a `?:` is checked against the type that the whole result is converted to, and not against the
//! other branch.

use std::cmp::Ordering;

use super::context::Context;
use crate::format::Format;
use crate::ir::{ConversionContext, ExprId, ExprKind, Tree, TypeId, TypeKind};
use crate::source::Location;
use crate::types::{Integer, Real, Scalar, Type};

/// A value that changes its type without a cast.
#[derive(Clone, Copy)]
pub(super) struct Implicit {
    /// The value as it is written, inside any parentheses.
    pub source: ExprId,
    /// The conversion or the `?:` that asks for the new type.
    pub converted: ExprId,
    /// Where Clang points.
    pub caret: Location,
    pub from: Type,
    pub to: Type,
    pub reason: ConversionContext,
    /// The token that causes it.
    pub context: Location,
}

impl Implicit {
    /// How the new floating format ranks against the old one.
    pub fn direction(&self, cx: &Context) -> Option<Ordering> {
        Some(rank(cx.format(self.to)?).cmp(&rank(cx.format(self.from)?)))
    }
}

/// Clang's order of the formats, which unlike the lattice is total.
pub(super) fn rank(format: Format) -> u8 {
    match format {
        Format::BFloat => 0,
        Format::Half => 1,
        Format::Float => 2,
        Format::Double => 3,
        Format::X86Fp80 => 4,
        Format::Fp128 => 5,
        Format::PpcFp128 => 6,
    }
}

type Visit<'v> = &'v mut dyn FnMut(&mut Context, &Implicit);

/// The target of a conversion.
#[derive(Clone, Copy)]
struct Destination {
    converted: ExprId,
    reason: ConversionContext,
    context: Location,
}

/// Gives `visit` each conversion from or to a floating type that the expression `id` asks for.
#[inline]
pub(super) fn visit_conversions(cx: &mut Context, id: ExprId, visit: Visit) {
    let tree = cx.tree;
    match tree[id].kind {
        // A branch's conversion is seen from its `?:`.
        ExprKind::Conversion { reason: ConversionContext::ConditionalBranch, .. } => {}
        ExprKind::Conversion { operand, conversion, reason, context }
            if conversion.from.is_floating() || conversion.to.is_floating() =>
        {
            let (source, to) = (
                tree.ignore_paren_implicit_casts(operand),
                Destination { converted: id, reason, context },
            );
            match tree[source].kind {
                _ if reason == ConversionContext::Condition => {
                    visit_truth_test(cx, source, to, visit)
                }
                ExprKind::Conditional { .. } => visit_branches(cx, source, to, visit),
                ExprKind::Comma { right, .. } => {
                    let to = Destination { context: tree[source].location, ..to };
                    visit_conversion(cx, tree.ignore_paren_implicit_casts(right), to, visit)
                }
                _ => visit_conversion(cx, source, to, visit),
            }
        }
        ExprKind::Conditional { context, .. }
            if tree.arithmetic(id).is_some_and(Type::is_floating) =>
        {
            if let Some(context) = context_if_unconverted(cx, id, context) {
                visit_branches(
                    cx,
                    id,
                    Destination {
                        converted: id,
                        reason: ConversionContext::ConditionalBranch,
                        context,
                    },
                    visit,
                );
            }
        }
        _ => {}
    }
}

/// The token that uses the value of the `?:` at `id`, unless an outer expression checks its branches.
fn context_if_unconverted(cx: &Context, id: ExprId, mut context: Location) -> Option<Location> {
    let tree = &cx.tree;
    let mut ancestors =
        std::iter::successors(cx.parent_expr(id), |&parent| cx.parent_expr(parent)).peekable();
    match ancestors.peek().map(|&parent| tree[parent].kind) {
        Some(ExprKind::Conversion { reason: ConversionContext::Condition, context, .. }) => {
            Some(context)
        }
        Some(ExprKind::Conversion { .. } | ExprKind::Conditional { .. }) => None,
        _ => {
            for parent in ancestors {
                context = tree[parent].location;
                if !matches!(tree[parent].kind, ExprKind::Cast { .. }) {
                    break;
                }
            }
            Some(context)
        }
    }
}

fn visit_branches(cx: &mut Context, conditional: ExprId, destination: Destination, visit: Visit) {
    let tree = cx.tree;
    let mut pending = vec![conditional];
    while let Some(branch) = pending.pop() {
        let source = tree.ignore_paren_implicit_casts(branch);
        if let ExprKind::Conditional { then, otherwise, .. } = tree[source].kind {
            pending.extend([otherwise, then]);
        } else if let Some(mut implicit) = make_implicit(cx, source, destination) {
            // Where the other branch is what asks for the type, that is the reason to give.
            if branch != source && tree.arithmetic(branch) == Some(implicit.to) {
                (implicit.converted, implicit.reason) =
                    (branch, ConversionContext::ConditionalBranch);
            }
            visit(cx, &implicit);
        }
    }
}

/// A truth test.
fn visit_truth_test(cx: &mut Context, source: ExprId, to: Destination, visit: Visit) {
    let Some(mut implicit) = make_implicit(cx, source, to) else { return };
    let operator = cx.parent_expr(to.converted);
    if operator.is_some_and(|operator| cx.tree.is_binary_conditional(operator)) {
        implicit.caret = cx.tree[to.converted].location;
    }
    visit(cx, &implicit);
    // An operator promotes a storage-only half before it tests it, and a statement does not.
    let is_promoted = implicit.from == Real::Fp16.into() && !cx.tree.dialect.options().native_fp16;
    if is_promoted && operator.is_some() {
        visit(
            cx,
            &Implicit { to: Real::Float.into(), reason: ConversionContext::Operand, ..implicit },
        );
    }
}

fn visit_conversion(cx: &mut Context, source: ExprId, to: Destination, visit: Visit) {
    if let Some(implicit) = make_implicit(cx, source, to) {
        visit(cx, &implicit);
    }
}

fn make_implicit(cx: &Context, source: ExprId, destination: Destination) -> Option<Implicit> {
    let (tree, Destination { converted, reason, context }) = (&cx.tree, destination);
    let from = plain_type(tree, tree[source].ty)?;
    let to = match tree.types.kind(tree[converted].ty) {
        // An integer branch may pass through a floating type on its way to an enumeration too.
        TypeKind::Enum { underlying, .. } if !from.is_floating() => underlying.into(),
        _ => plain_type(tree, tree[converted].ty)?,
    };
    let shapes_compare = matches!(
        (from, to),
        (Type::Scalar(_), Type::Scalar(_) | Type::Vector(_)) | (Type::Complex(_), Type::Complex(_))
    );
    let caret = tree[source].location;
    let implicit = Implicit { source, converted, caret, from, to, reason, context };
    (from != to && shapes_compare).then_some(implicit)
}

/// The arithmetic type, unless Clang's warnings skip it: an enumeration, a `_BitInt` or
/// an atomic type.
pub(super) fn plain_type(tree: &Tree, ty: TypeId) -> Option<Type> {
    match tree.types.kind(ty) {
        TypeKind::Arithmetic(Type::Scalar(Scalar::Integer(
            Integer::BitInt(_) | Integer::UnsignedBitInt(_),
        ))) => None,
        TypeKind::Arithmetic(arithmetic) if !ty.is_atomic() => Some(arithmetic),
        _ => None,
    }
}

/// A compound assignment whose operands are arithmetic.
pub(super) struct Compound {
    pub id: ExprId,
    pub value: ExprId,
    /// The type of the target.
    pub stored: Type,
    /// The type of the computation.
    pub computed: Type,
}

impl Compound {
    #[inline]
    pub fn from_expr(tree: &Tree, id: ExprId) -> Option<Self> {
        let ExprKind::CompoundAssign { target, value, widening, .. } = tree[id].kind else {
            return None;
        };
        let (stored, widened) = (plain_type(tree, tree[target].ty)?, widening?.to);
        // A real target stays real beside a complex value.
        let computed = tree.arithmetic(value).filter(|ty| ty.is_complex()).unwrap_or(widened);
        Some(Self { id, value, stored, computed })
    }

    /// Whether it computes in a wider floating format than it stores.
    pub fn is_wider(&self, cx: &Context) -> bool {
        let formats = cx.format(self.stored).zip(cx.format(self.computed));
        formats.is_some_and(|(stored, computed)| rank(stored) < rank(computed))
    }
}
