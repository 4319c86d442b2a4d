//! `float-pointer`: a pointer conversion between a floating type and another arithmetic type.

use crate::ir::{EvaluationContext, ExprId, ExprKind, Tree, TypeId, TypeKind};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::warning_group::WarningGroup;
use crate::types::{Scalar, Type};

/// The number of parameters that C guarantees. Searching no further keeps the time linear.
const MAX_PARAMETERS: usize = 127;

#[derive(Default)]
pub struct RuleCheck;

/// An object of type `from` that is accessed as a `to`.
#[derive(Clone, Copy)]
struct Reinterpretation {
    from: Type,
    to: Type,
    from_size: u64,
    to_size: u64,
}

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let tree = cx.tree;
        if let ExprKind::Cast { operand, conversion: None } = tree[id].kind
            && let Some(target) = tree.types.pointee(tree[id].ty)
            && tree.types.arithmetic(target).is_some()
            && let source = skip_untyped_casts(&tree, operand)
            && let Some(found) = Reinterpretation::new(&tree, tree[source].ty, tree[id].ty)
            && !found.is_permitted(&tree, target)
            && !cx.is_system_macro(tree[id].location)
            && is_accessed(cx, id, source, found)
        {
            found.report(
                cx,
                DiagnosticBuilder::new(Rule::FloatPointer, id)
                    .with_warning_group(WarningGroup::StrictAliasing),
                id,
            );
        }
    }

    fn finish_tree(&mut self, cx: &mut Context) {
        let tree = cx.tree;
        for &(id, to) in tree.pointer_conversions() {
            if let Some(found) = Reinterpretation::new(&tree, tree[id].ty, to) {
                let diagnostic = DiagnosticBuilder::new(Rule::FloatPointer, id)
                    .with_caret(tree[id].start)
                    .with_warning_group(WarningGroup::IncompatiblePointerTypes);
                found.report(cx, diagnostic, id);
            }
        }
    }
}

impl Reinterpretation {
    /// `None` if the pointer types lead to types that may share an object: a complex or vector
    /// type and its element, or a character type and any other.
    fn new(tree: &Tree, from: TypeId, to: TypeId) -> Option<Self> {
        let find_referent = |ty| tree.types.arithmetic(tree.types.find_referent(ty)?);
        let (from, to) = (find_referent(from)?, find_referent(to)?);
        let is_byte = |ty: Type| ty.integer().is_some() && tree.dialect.layout(ty).size == 1;
        let is_compatible = from.element() == to.element()
            || is_byte(from)
            || is_byte(to)
            || from.vector().or(to.vector()).is_some();
        let [from_size, to_size] = [from, to].map(|ty| tree.dialect.layout(ty).size.into());
        (!is_compatible && (from.is_floating() || to.is_floating())).then_some(Self {
            from,
            to,
            from_size,
            to_size,
        })
    }

    /// Whether a cast to a pointer to `target` has a defined use.
    fn is_permitted(self, tree: &Tree, target: TypeId) -> bool {
        let may_alias = !tree.dialect.options().strict_aliasing || tree.types.may_alias(target);
        match (self.from.element(), self.to.element()) {
            (Scalar::Real(from), Scalar::Real(to)) => {
                tree.dialect.format(from) == tree.dialect.format(to)
            }
            _ => may_alias,
        }
    }

    fn report(self, cx: &mut Context, diagnostic: DiagnosticBuilder, id: ExprId) {
        let Self { from, to, from_size, to_size } = self;
        if cx.tree[id].evaluation_context >= EvaluationContext::Dead {
            return;
        }
        cx.report(diagnostic, || {
            let (message, help) = match from_size == to_size {
                true => (
                    format!("an object of type `{from}` is accessed as `{to}`"),
                    "copy the bits with `memcpy`, or convert the value".to_owned(),
                ),
                false => (
                    format!("an object of type `{from}`, {from_size} bytes, is accessed as `{to}`, {to_size} bytes"),
                    format!("use a temporary of type `{to}`, and convert its value"),
                ),
            };
            DiagnosticMessage { help: Some(help), ..DiagnosticMessage::from_conversion(message, from, to) }
        });
    }
}

/// A cast through `void *` hides the conversion from a compiler's warning, and changes nothing else.
fn skip_untyped_casts(tree: &Tree, mut id: ExprId) -> ExprId {
    while let ExprKind::Cast { operand, .. } = tree[tree.ignore_parens(id)].kind
        && tree
            .types
            .pointee(tree[id].ty)
            .is_some_and(|pointee| tree.types.kind(pointee) == TypeKind::Void)
    {
        id = operand;
    }
    id
}

/// Whether the object that `source` points to is evidently accessed through the result of `cast`.
/// Allocated memory can change its type, and a pointer can be cast only to be copied from.
fn is_accessed(cx: &Context, cast: ExprId, source: ExprId, found: Reinterpretation) -> bool {
    let tree = &cx.tree;
    let is_declared_object = match tree[tree.ignore_parens(source)].kind {
        ExprKind::AddressOf(_) => true,
        _ => matches!(tree.types.kind(tree[source].ty), TypeKind::Array { .. }),
    };
    let is_between_reals = found.from.is_floating() && found.to.is_floating();
    match cx.parent_expr(cast).map(|parent| tree[parent].kind) {
        Some(ExprKind::Dereference(_) | ExprKind::Subscript { .. }) => true,
        Some(ExprKind::Cast { .. }) => false,
        Some(ExprKind::Binary { op, .. }) if op.is_comparison() => false,
        Some(ExprKind::Call { callee, arguments }) => {
            (is_declared_object || is_between_reals)
                && !is_vector_intrinsic(tree, callee)
                && has_parameter_of_type(tree, callee, tree.list(arguments), cast, found.to)
        }
        _ => is_declared_object,
    }
}

/// Whether `callee` is an x86 intrinsic such as `_mm_loadu_ps`, whose accesses may alias any type.
fn is_vector_intrinsic(tree: &Tree, callee: ExprId) -> bool {
    tree.function(callee).is_some_and(|function| {
        let name = tree.sources.names.bytes(function.name);
        name.starts_with(b"_mm") && (name.ends_with(b"_ps") || name.ends_with(b"_pd"))
    })
}

/// Whether the parameter for `argument` points to `pointee`, and so not to `void`.
fn has_parameter_of_type(
    tree: &Tree,
    callee: ExprId,
    arguments: &[ExprId],
    argument: ExprId,
    pointee: Type,
) -> bool {
    let types = tree.types;
    let mut listed = arguments.iter().take(MAX_PARAMETERS);
    let Some(index) = listed.position(|&other| tree.ignore_parens(other) == argument) else {
        return false;
    };
    let signature = types.pointee(tree[callee].ty).and_then(|function| types.signature(function));
    let parameter = signature.and_then(|signature| types.parameters(signature).get(index));
    parameter.and_then(|&ty| types.arithmetic(types.pointee(ty)?)) == Some(pointee)
}
