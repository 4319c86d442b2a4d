//! `integer-division` and `integer-quotient`: a truncated quotient that becomes a floating value.

use crate::ir::{EvaluationContext, ExprId, ExprKind, FunctionDecl, MathFunction, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::math::list_promoted_arguments;
use crate::promote::{Constant, Op, UnaryOp};
use crate::types::{Real, Type};

/// Parts of the names of a dividend and a divisor that split an index.
const INDEX_NAMES: &[&str] = &["index", "idx"];
const INTERLEAVING_NAMES: &[&str] = &["chan", "chnl", "cols", "column", "stride", "per_row"];

/// How far above a quotient a conversion back to an integer is searched for.
const MAX_ANCESTORS: usize = 5;

#[derive(Default)]
pub struct RuleCheck;

/// A division of integers, and the way from it to a floating type.
#[derive(Clone, Copy)]
struct Quotient {
    id: ExprId,
    dividend: ExprId,
    divisor: ExprId,
    /// The conversion or cast to a floating type, or the argument that a `cmath` overload converts.
    conversion: ExprId,
    path: Path,
}

/// The integer operators between a quotient and its conversion.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Path {
    Direct,
    /// Multiplication by a constant other than the divisor.
    Scaled,
    Product,
    Sum,
}

/// What takes a converted quotient.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Consumer {
    /// It is stored or returned.
    Value,
    /// It is scaled, or passed to a function.
    Operand,
    /// It is rounded, or compared with a fraction, which shows that it should have a fraction.
    Rounding,
    /// It is compared with or added to a variable, as an index or a coordinate is.
    Index,
    /// Its fraction would be discarded anyway.
    Floor,
}

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        let is_checked = |cx: &Context| {
            cx.tree[id].evaluation_context != EvaluationContext::Dead
                && (cx.is_rule_enabled(Rule::IntegerDivision)
                    || cx.is_rule_enabled(Rule::IntegerQuotient))
        };
        match cx.tree[id].kind {
            ExprKind::Conversion { operand, conversion, .. }
            | ExprKind::Cast { operand, conversion: Some(conversion) }
                if conversion.from.integer().is_some()
                    && conversion.to.is_floating()
                    && is_checked(cx) =>
            {
                check_converted(cx, id, operand, conversion.to)
            }
            ExprKind::Call { .. } if is_checked(cx) => {
                for argument in list_promoted_arguments(&cx.tree, id) {
                    check_converted(cx, argument, argument, Real::Double.into());
                }
            }
            _ => {}
        }
    }
}

/// Checks each quotient that contributes to `operand` through arithmetic alone.
fn check_converted(cx: &mut Context, conversion: ExprId, operand: ExprId, to: Type) {
    let tree = cx.tree;
    let (mut next, mut pending) = (Some((operand, Path::Direct)), Vec::new());
    while let Some((id, path)) = next.take().or_else(|| pending.pop()) {
        let id = tree.ignore_parens(id);
        let Some(from) = tree.arithmetic(id).filter(|ty| ty.integer().is_some()) else { continue };
        match tree[id].kind {
            ExprKind::Binary { op: Op::Div, left: dividend, right: divisor, .. } => {
                let quotient = Quotient { id, dividend, divisor, conversion, path };
                if !quotient.is_exact(&tree) && !cx.is_system_macro(tree[id].location) {
                    let rule = if quotient.is_suspicious(cx) {
                        Rule::IntegerDivision
                    } else {
                        Rule::IntegerQuotient
                    };
                    cx.report(DiagnosticBuilder::new(rule, id), || {
                        quotient.make_message(&tree, from, to)
                    });
                }
                pending.extend([(dividend, Path::Sum), (divisor, Path::Sum)]);
            }
            ExprKind::Binary { op: op @ (Op::Add | Op::Sub | Op::Mul), left, right, .. } => {
                let extend_path = |operand, other| {
                    let step = match (op, get_integer(&tree, other)) {
                        (Op::Mul, Some(factor))
                            if find_constant_divisor(&tree, operand) != Some(factor) =>
                        {
                            Path::Scaled
                        }
                        (Op::Mul, _) => Path::Product,
                        _ => Path::Sum,
                    };
                    (operand, path.max(step))
                };
                pending.extend([extend_path(left, right), extend_path(right, left)]);
            }
            ExprKind::Conditional { then, otherwise, .. } => {
                pending.extend([(then, path), (otherwise, path)])
            }
            ExprKind::Conversion { operand, .. }
            | ExprKind::Unary { op: UnaryOp::Plus | UnaryOp::Minus, operand, .. } => {
                next = Some((operand, path))
            }
            _ => {}
        }
    }
}

fn get_integer(tree: &Tree, id: ExprId) -> Option<i128> {
    let Constant::Integer(value) = tree.constant(id)? else { return None };
    Some(value)
}

fn find_constant_divisor(tree: &Tree, id: ExprId) -> Option<i128> {
    let ExprKind::Binary { op: Op::Div, right, .. } =
        tree[tree.ignore_paren_implicit_casts(id)].kind
    else {
        return None;
    };
    get_integer(tree, right)
}

impl Quotient {
    fn is_exact(self, tree: &Tree) -> bool {
        let Some(divisor) = get_integer(tree, self.divisor) else { return false };
        let is_multiple =
            |id| get_integer(tree, id).is_some_and(|value| value.checked_rem(divisor) == Some(0));
        divisor.unsigned_abs() == 1
            || is_multiple(self.dividend)
            || matches!(
                tree[tree.ignore_paren_implicit_casts(self.dividend)].kind,
                ExprKind::Binary { op: Op::Mul, left, right, .. } if is_multiple(left) || is_multiple(right)
            )
    }

    /// Whether the quotient is evidently meant as a ratio. `docs/rules/integer-division.md` lists
    /// the forms.
    fn is_suspicious(self, cx: &Context) -> bool {
        let tree = &cx.tree;
        let operands = [self.dividend, self.divisor].map(|id| tree.ignore_paren_implicit_casts(id));
        let [dividend, divisor] = operands.map(|id| tree[id].kind);
        let consumer = self.classify_consumer(cx);
        if consumer == Consumer::Floor || matches!(divisor, ExprKind::TypeTrait(_)) {
            return false;
        }
        if let (Some(quotient), Some(divisor_value)) =
            (get_integer(tree, self.id), get_integer(tree, self.divisor))
        {
            let is_written = |id: ExprId| {
                matches!(tree[id].kind, ExprKind::NumericLiteral { .. })
                    && tree[id].location.expansion == tree[self.id].location.expansion
            };
            let is_fraction = quotient == 0 || operands.into_iter().all(is_written);
            return is_fraction
                || divisor_value != 2 && quotient.unsigned_abs() < 10 && self.path < Path::Sum;
        }
        if self.path > Path::Scaled || is_rounded_up(tree, operands[0]) {
            return false;
        }
        match get_integer(tree, self.divisor) {
            _ if consumer == Consumer::Rounding => true,
            _ if consumer == Consumer::Index => false,
            Some(value) => {
                let is_formula = match dividend {
                    ExprKind::Binary { op: Op::Add, left, right, .. } => {
                        tree.constant(left).or(tree.constant(right)).is_none()
                    }
                    ExprKind::Binary { op: Op::Mul, .. } => value > 4,
                    _ => false,
                };
                is_scale(value.unsigned_abs()) || is_formula && consumer == Consumer::Value
            }
            None => {
                let is_nested = |kind| matches!(kind, ExprKind::Binary { op: Op::Div, .. });
                !is_nested(dividend)
                    && !is_nested(divisor)
                    && !has_name_with(tree, operands[0], INDEX_NAMES)
                    && !has_name_with(tree, operands[1], INTERLEAVING_NAMES)
            }
        }
    }

    fn classify_consumer(self, cx: &Context) -> Consumer {
        let tree = &cx.tree;
        let mut converted = self.conversion;
        let Some(mut parent) = cx.parent_expr(converted) else { return Consumer::Value };
        let is_cast = matches!(tree[converted].kind, ExprKind::Cast { .. });
        let is_constant_divisor = tree.constant(self.divisor).is_some();
        if let ExprKind::Conversion { conversion, .. } = tree[parent].kind {
            if !conversion.to.is_floating() {
                return Consumer::Index;
            }
            let Some(outer) = cx.parent_expr(parent) else { return Consumer::Value };
            (converted, parent) = (parent, outer);
        }
        match tree[parent].kind {
            ExprKind::Call { callee, .. } => {
                match tree.function(callee).and_then(FunctionDecl::math_function) {
                    Some(MathFunction { family: "floor" | "trunc" | "log2" | "ldexp", .. }) => {
                        Consumer::Floor
                    }
                    Some(MathFunction {
                        family:
                            "ceil" | "round" | "lround" | "llround" | "rint" | "lrint" | "nearbyint",
                        ..
                    }) => Consumer::Rounding,
                    _ if is_cast && is_constant_divisor || is_converted_back(cx, converted) => {
                        Consumer::Index
                    }
                    _ => Consumer::Operand,
                }
            }
            ExprKind::Binary { op, left, right, .. } => {
                let other = if tree.ignore_parens(left) == converted { right } else { left };
                let constant =
                    tree.constant(other).and(cx.state.ranges.get_range(other).as_point());
                match (op, constant) {
                    (Op::Add, Some(0.5)) if get_integer(tree, self.divisor) != Some(2) => {
                        Consumer::Rounding
                    }
                    (_, Some(constant)) if op.is_comparison() && constant.fract() != 0.0 => {
                        Consumer::Rounding
                    }
                    _ if op.is_comparison() => Consumer::Index,
                    (Op::Mul, None)
                        if !is_cast
                            && !is_constant_divisor
                            && !is_converted_back(cx, converted) =>
                    {
                        Consumer::Operand
                    }
                    (_, None) if tree.constant(other).is_none() => Consumer::Index,
                    _ => Consumer::Operand,
                }
            }
            _ => Consumer::Value,
        }
    }

    fn make_message(self, tree: &Tree, from: Type, to: Type) -> DiagnosticMessage {
        let message = match get_integer(tree, self.id) {
            Some(value) => {
                format!("`{from}` division gives {value} before the conversion to `{to}`")
            }
            None => {
                format!("`{from}` division discards the fraction before the conversion to `{to}`")
            }
        };
        let help = format!(
            "cast an operand to `{to}`, or cast the quotient to `{from}` if it should be truncated"
        );
        DiagnosticMessage {
            help: Some(help),
            ..DiagnosticMessage::from_conversion(message, from, to)
        }
    }
}

/// Whether a constant divisor converts a unit or normalizes to a full scale.
fn is_scale(divisor: u128) -> bool {
    let is_power_of_ten =
        divisor.checked_ilog10().is_some_and(|digits| 10_u128.pow(digits) == divisor);
    let is_full_scale = divisor.is_power_of_two() || divisor.wrapping_add(1).is_power_of_two();
    is_power_of_ten
        || divisor >= 127 && is_full_scale
        || [60, 90, 180, 360, 3600].contains(&divisor)
}

/// Whether `dividend` is adjusted for the truncation, as in `(a + b - 1) / b` or `(a + b / 2) / b`.
fn is_rounded_up(tree: &Tree, dividend: ExprId) -> bool {
    let get_kind = |id| tree[tree.ignore_paren_implicit_casts(id)].kind;
    match tree[dividend].kind {
        ExprKind::Binary { op: Op::Sub, left, right, .. } => {
            matches!(get_kind(right), ExprKind::Binary { op: Op::Rem, .. })
                || get_integer(tree, right) == Some(1)
                    && matches!(get_kind(left), ExprKind::Binary { op: Op::Add, .. })
        }
        ExprKind::Binary { op: Op::Add, right, .. } => {
            get_integer(tree, right).is_some_and(|addend| addend > 1)
                || matches!(
                    get_kind(right),
                    ExprKind::Binary { op: Op::Div | Op::Shr | Op::Sub, .. }
                )
        }
        _ => false,
    }
}

/// Whether the variable, member or function that gives `id` has one of `parts` in its name.
fn has_name_with(tree: &Tree, id: ExprId, parts: &[&str]) -> bool {
    let named = if let ExprKind::Call { callee, .. } = tree[id].kind { callee } else { id };
    let name = match tree[named].kind {
        ExprKind::Variable { declaration, .. } => tree.declaration(declaration).name,
        ExprKind::Function(function) => tree[function].name,
        ExprKind::Member { name, .. } => name,
        _ => return false,
    };
    let name = tree.sources.text(name).to_ascii_lowercase();
    parts.iter().any(|part| name.contains(part))
}

/// Whether the floating value `id` becomes an integer again, after a few operators and calls.
fn is_converted_back(cx: &Context, id: ExprId) -> bool {
    let ancestors = std::iter::successors(cx.parent_expr(id), |&parent| cx.parent_expr(parent));
    ancestors.take(MAX_ANCESTORS).any(|ancestor| match cx.tree[ancestor].kind {
        ExprKind::Conversion { conversion, .. }
        | ExprKind::Cast { conversion: Some(conversion), .. } => !conversion.to.is_floating(),
        _ => false,
    })
}
