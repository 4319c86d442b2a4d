//! An expression as a directive sees it.

use crate::format_string::{Alias, Argument, Base, Form};
use crate::ir::{ExprId, ExprKind, Length, Tree, TypeKind};
use crate::promote::{Constant, Op, UnaryOp};
use crate::source::literal::{self, Encoding};
use crate::types::Integer;

/// The argument `id`, before its promotion.
pub fn describe_argument(tree: &Tree, id: ExprId) -> Argument<'static> {
    let written = tree.ignore_paren_implicit_casts(id);
    let (types, mut ty) = (tree.types, tree[written].ty);
    let is_read_only = matches!(tree[written].kind, ExprKind::String(_))
        && tree.dialect.policy.format_calls.literals_are_const;
    let is_const = is_read_only || types.pointee(ty).is_some_and(|pointee| pointee.is_const());
    let mut pointers = 0_u8;
    // Only the argument itself decays: an array behind a pointer stays an array.
    while let Some(pointee) = types.pointee(ty)
        && (pointers == 0 || matches!(types.kind(ty), TypeKind::Pointer(_)))
    {
        (ty, pointers) = (pointee, pointers.saturating_add(1));
    }
    let base = match types.kind(ty) {
        TypeKind::Arithmetic(arithmetic) => Base::Arithmetic(arithmetic),
        TypeKind::Enum { underlying, .. } => Base::Enum(underlying),
        TypeKind::Void => Base::Void,
        TypeKind::Poison | TypeKind::Opaque => Base::Unknown,
        _ => Base::Other,
    };
    let aliases = types.typedefs(ty).map(|name| Alias::named(&tree.sources.names.text(name)));
    let alias = aliases.min_by_key(|&alias| alias == Alias::Other);
    let alias = alias.or_else(|| implied_alias(tree, written));
    Argument { base, pointers, is_const, alias, form: classify_form(tree, id), spelling: None }
}

/// The typedef that the language gives to the result of an expression.
fn implied_alias(tree: &Tree, id: ExprId) -> Option<Alias> {
    match tree[id].kind {
        ExprKind::TypeTrait(_) => Some(Alias::Size),
        ExprKind::Binary { op: Op::Sub, right, .. } => {
            tree.types.pointee(tree[right].ty).map(|_| Alias::PtrDiff)
        }
        _ => {
            let first = tree.sources.names.bytes(tree.string(id)?.first()?.symbol);
            (literal::encoding(first) == Encoding::Wide).then_some(Alias::WChar)
        }
    }
}

fn classify_form(tree: &Tree, id: ExprId) -> Form {
    let written = tree.ignore_paren_implicit_casts(id);
    match (tree[written].kind, tree.types.kind(tree[written].ty)) {
        (_, TypeKind::Array { length: Length::Fixed(length), .. }) => {
            length.try_into().map_or(Form::Plain, Form::Array)
        }
        (ExprKind::Member { bit_width: Some(width), .. }, _) => Form::BitField(width),
        // In parentheses, Clang takes a character constant for the `int` that it is.
        (ExprKind::Character, TypeKind::Arithmetic(ty))
            if written == id && ty == Integer::Int.into() =>
        {
            match tree.constant(id) {
                Some(Constant::Integer(0..=0xff)) => Form::Character,
                _ => Form::Plain,
            }
        }
        _ if is_boolean_valued(tree, written) => Form::Truth,
        _ => Form::Plain,
    }
}

/// Whether the form of the expression shows that its value is 0 or 1.
fn is_boolean_valued(tree: &Tree, mut id: ExprId) -> bool {
    let mut pending = Vec::new();
    loop {
        id = tree.ignore_paren_implicit_casts(id);
        let next = match tree[id].kind {
            _ if tree.arithmetic(id) == Some(Integer::Bool.into()) => None,
            ExprKind::Unary { op: UnaryOp::Not, .. } => None,
            ExprKind::Binary { op, .. } if op.is_comparison() || op.is_logical() => None,
            ExprKind::Unary { op: UnaryOp::Plus, operand: inner, .. }
            | ExprKind::Comma { right: inner, .. }
            | ExprKind::Assign { value: inner, .. } => Some(inner),
            ExprKind::Binary { op: Op::BitAnd | Op::BitOr | Op::BitXor, left, right, .. }
            | ExprKind::Conditional { then: left, otherwise: right, .. } => {
                pending.push(left);
                Some(right)
            }
            _ => return false,
        };
        let Some(next) = next.or_else(|| pending.pop()) else { return true };
        id = next;
    }
}
