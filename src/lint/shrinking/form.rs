//! Recognizes each [`ShrinkableForm`] by its operator and the structure of its operands.

use crate::dialect::ShrinkableForm;
use crate::format::Format;
use crate::ir::{ExprId, ExprKind, FloatTest, LibraryFunction, Tree};
use crate::lint::math::is_math_wrapper;
use crate::promote::UnaryOp;

/// The math functions that never set `errno`, and so have no side effect.
const PURE_FAMILIES: &[&str] = &[
    "sin",
    "cos",
    "tan",
    "atan",
    "tanh",
    "asinh",
    "cbrt",
    "erf",
    "fabs",
    "copysign",
    "fmax",
    "fmin",
    "floor",
    "ceil",
    "trunc",
    "round",
    "roundeven",
    "rint",
    "nearbyint",
];

/// How much of a `?:` a compiler sees when it converts an operand to `double`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Branching {
    /// None, so the conversion stays where it is written.
    Absent,
    /// The operand contains a `?:`, or another construct that a compiler may rearrange.
    Possible,
    /// The operand is a `?:` into whose branches the conversion moves, as when one is constant.
    Outermost,
}

#[derive(Clone, Copy)]
struct Structure {
    branching: Branching,
    has_side_effects: bool,
    has_comma: bool,
}

/// The facts that are the same for every compiler.
pub struct FormAnalysis<'a> {
    tree: Tree<'a>,
    structures: Vec<Structure>,
}

impl<'a> FormAnalysis<'a> {
    pub fn new(tree: Tree<'a>) -> Self {
        let mut this = Self { tree, structures: Vec::with_capacity(tree.ids().len()) };
        for id in tree.ids() {
            let has_side_effects = has_own_side_effect(&tree, id)
                || tree.operands(id).any(|operand| this.get_structure(operand).has_side_effects);
            let has_comma = matches!(tree[id].kind, ExprKind::Comma { .. })
                || tree.operands(id).any(|operand| this.get_structure(operand).has_comma);
            let branching = this.find_branching(id);
            this.structures.push(Structure { branching, has_side_effects, has_comma });
        }
        this
    }

    /// The form that `id` has if its operands are widened `float` values or suitable constants.
    pub fn find_form(&self, id: ExprId) -> Option<ShrinkableForm> {
        let tree = &self.tree;
        let has_conditional_operand = || {
            (tree.operands(id))
                .any(|operand| self.get_structure(operand).branching == Branching::Outermost)
        };
        let has_constant = || tree.operands(id).any(|operand| tree.constant(operand).is_some());
        // A comparison with a constant moves into the branches too.
        let comparison =
            || (has_constant() || !has_conditional_operand()).then_some(ShrinkableForm::Comparison);
        Some(match tree[id].kind {
            ExprKind::Binary { op, .. } if op.is_comparison() => comparison()?,
            ExprKind::Call { callee, .. }
                if let Some(LibraryFunction::Test(test)) = find_builtin(tree, callee) =>
            {
                comparison().filter(|_| is_comparison(test))?
            }
            ExprKind::Binary { .. } | ExprKind::CompoundAssign { .. } => {
                if has_conditional_operand() {
                    has_constant().then_some(ShrinkableForm::ConditionalOperand)?
                } else if tree.operands(id).any(|id| self.get_structure(id).has_side_effects) {
                    ShrinkableForm::ArithmeticWithSideEffects
                } else {
                    ShrinkableForm::Arithmetic
                }
            }
            ExprKind::Conditional { .. } => ShrinkableForm::Conditional,
            ExprKind::Call { .. } => match find_builtin_family(tree, id)? {
                "fabs" => ShrinkableForm::AbsoluteValue,
                "copysign" => ShrinkableForm::CopySign,
                _ => ShrinkableForm::MathCall,
            },
            _ => return None,
        })
    }

    /// Whether a compiler certainly leaves the conversion of `id` to `double` where it is written.
    pub fn is_branch_free(&self, id: ExprId) -> bool {
        self.get_structure(id).branching == Branching::Absent
    }

    /// Whether `id` contains a comma operator, into which a compiler may move a conversion.
    pub fn has_comma(&self, id: ExprId) -> bool {
        self.get_structure(id).has_comma
    }

    fn get_structure(&self, id: ExprId) -> Structure {
        self.structures[id.index()]
    }

    fn find_branching(&self, id: ExprId) -> Branching {
        let tree = &self.tree;
        let get_branching = |operand| self.get_structure(operand).branching;
        let outermost = || tree.operands(id).map(get_branching).max().unwrap_or(Branching::Absent);
        match tree[id].kind {
            _ if tree.constant(id).is_some() => Branching::Absent,
            // Two widenings in a row become one.
            ExprKind::Conversion { operand, .. } | ExprKind::Cast { operand, .. }
                if matches!(
                    find_real_format(tree, operand),
                    Some(Format::Half | Format::BFloat)
                ) =>
            {
                outermost().max(Branching::Possible)
            }
            ExprKind::Unary { op: UnaryOp::Not, .. } => Branching::Outermost,
            ExprKind::Binary { op, .. } if op.is_comparison() => Branching::Outermost,
            ExprKind::Binary { op, .. } if op.is_logical() => Branching::Possible,
            ExprKind::Binary { .. } => outermost().min(Branching::Possible),
            ExprKind::Parentheses(_)
            | ExprKind::GenericSelection(_)
            | ExprKind::Conversion { .. }
            | ExprKind::Cast { .. }
            | ExprKind::Unary { .. } => outermost(),
            ExprKind::Conditional { then, otherwise, .. }
                if [then, otherwise].into_iter().any(|branch| {
                    tree.constant(branch).is_some()
                        || self.get_structure(branch).has_side_effects
                        || get_branching(branch) == Branching::Outermost
                }) =>
            {
                Branching::Outermost
            }
            ExprKind::Call { .. } => match find_builtin_family(tree, id) {
                Some("fabs") => outermost(),
                Some(_) => outermost().min(Branching::Possible),
                None => Branching::Absent,
            },
            ExprKind::Function(_)
            | ExprKind::Variable { .. }
            | ExprKind::Member { .. }
            | ExprKind::Subscript { .. }
            | ExprKind::Dereference(_) => Branching::Absent,
            _ => Branching::Possible,
        }
    }
}

fn has_own_side_effect(tree: &Tree, id: ExprId) -> bool {
    match tree[id].kind {
        ExprKind::Assign { .. } | ExprKind::CompoundAssign { .. } | ExprKind::Increment { .. } => {
            true
        }
        ExprKind::Call { callee, .. }
            if tree.constant(id).is_none() && is_math_wrapper(tree, callee) =>
        {
            true
        }
        ExprKind::Call { arguments, .. } if tree.constant(id).is_none() => {
            find_builtin_family(tree, id).is_none_or(|family| {
                tree.dialect.options().math_errno
                    && !PURE_FAMILIES.contains(&family)
                    && tree.list(arguments).iter().any(|&id| tree.constant(id).is_none())
            })
        }
        _ => tree[id].ty.is_volatile(),
    }
}

/// The family of the math function that `call` calls, if the compiler may assume its meaning.
pub fn find_builtin_family(tree: &Tree, call: ExprId) -> Option<&'static str> {
    let ExprKind::Call { callee, .. } = tree[call].kind else { return None };
    match find_builtin(tree, callee)? {
        LibraryFunction::Math(function) => Some(function.family),
        _ => None,
    }
}

/// The library function that `callee` names, if the compiler may assume its meaning.
pub fn find_builtin(tree: &Tree, callee: ExprId) -> Option<LibraryFunction> {
    let function = tree.function(callee)?;
    function.library.filter(|_| {
        let name = tree.sources.text(function.name);
        name.starts_with("__builtin_")
            || !function.is_internal && tree.dialect.allows_builtin(&name)
    })
}

/// The format of `id`, if it is a real scalar.
pub fn find_real_format(tree: &Tree, id: ExprId) -> Option<Format> {
    Some(tree.dialect.format(tree.arithmetic(id)?.real()?))
}

pub fn is_comparison(test: FloatTest) -> bool {
    use FloatTest::*;
    matches!(test, IsGreater | IsGreaterEqual | IsLess | IsLessEqual | IsLessGreater | IsUnordered)
}
