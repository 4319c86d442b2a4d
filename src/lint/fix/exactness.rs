//! How the value of each expression in a region changes when the region is computed in `float`.

use super::constants::Constants;
use super::contraction::{ContractionAnalysis, has_inexact_reciprocal};
use super::locals::Local;
use super::region::{Regions, double_operands};
use super::shrinking::ShrinkAnalysis;
use crate::dialect::{Language, X87};
use crate::format::Format;
use crate::ir::{ExprId, ExprKind, Tree, TypeKind};
use crate::lint::FixReasonKind as Kind;
use crate::lint::math::{MathCall, list_promoted_arguments};
use crate::promote::{Constant, Op};
use crate::types::{Integer, Real, Scalar, Type};
use crate::value::{Flags, Round, Value};

/// How the new value relates to the old, for every input. A later variant guarantees less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exactness {
    /// They are equal.
    Same,
    /// The new is the old rounded to `float`.
    Rounded,
    /// They can differ, for this reason.
    Changed(Kind),
    /// The edit is invalid, because of this expression.
    Invalid(Kind, ExprId),
}

impl Exactness {
    const ROUNDING: Self = Self::Changed(Kind::Rounding);
    const CONTRACTION: Self = Self::Changed(Kind::Contraction);

    /// The result of an operation that is `step` on equal operands, when they are `self`.
    fn then(self, step: Self) -> Self {
        match self {
            Self::Same => step,
            Self::Rounded => step.max(Self::ROUNDING),
            _ => self.max(step),
        }
    }
}

pub(super) struct ExactnessAnalysis<'a> {
    tree: &'a Tree<'a>,
    shrinking: &'a ShrinkAnalysis<'a>,
    contraction: ContractionAnalysis,
    pub constants: Constants,
    table: Vec<Exactness>,
}

impl<'a> ExactnessAnalysis<'a> {
    pub fn new(tree: &'a Tree<'a>, regions: &Regions, shrinking: &'a ShrinkAnalysis<'a>) -> Self {
        let (contraction, constants) = (ContractionAnalysis::new(tree), Constants::new(tree));
        let table = Vec::with_capacity(tree.ids().len());
        let mut this = Self { tree, shrinking, contraction, constants, table };
        for id in tree.ids() {
            let outside_region = Exactness::Invalid(Kind::DoubleOperand, id);
            this.table.push(regions.root(id).map_or(outside_region, |_| this.classify_expr(id)));
        }
        this
    }

    pub fn get(&self, id: ExprId) -> Exactness {
        self.table[id.index()]
    }

    fn classify_expr(&self, id: ExprId) -> Exactness {
        let rule_exactness = self.classify_by_rule(id);
        let rule_exactness = if self.is_ieee(id) {
            rule_exactness
        } else {
            rule_exactness.max(Exactness::Changed(Kind::FloatOptions))
        };
        match (self.tree.constant(id), self.constants.new_value(id)) {
            _ if matches!(rule_exactness, Exactness::Invalid(..)) => rule_exactness,
            _ if self.may_leave_range(id) => Exactness::Invalid(Kind::OutOfRange, id),
            (Some(Constant::Real(old)), Some(new)) if self.constants.is_literal(id) => {
                self.classify_by_value(id, old, new)
            }
            // The value of an object, an enumerator or `sizeof` can differ in another build.
            (Some(Constant::Real(old)), Some(new)) => {
                self.classify_by_value(id, old, new).max(rule_exactness)
            }
            _ => rule_exactness,
        }
    }

    /// Whether a constant that only the C library can evaluate might overflow or underflow.
    fn may_leave_range(&self, id: ExprId) -> bool {
        const FAST_GROWING: &[&str] =
            &["exp", "pow", "sinh", "cosh", "tgamma", "erfc", "ldexp", "scalb", "jn", "yn"];
        let tree = self.tree;
        if !self.constants.needs_library(id) {
            return false;
        }
        let is_extreme = |operand| {
            let narrowed = |value: Value| value.convert(Format::Half, Round::NearestEven).flags;
            let flags = self.constants.new_value(operand).map_or(Flags::NONE, narrowed);
            flags.contains(Flags::OVERFLOW) || flags.contains(Flags::UNDERFLOW)
        };
        match (tree[id].kind, MathCall::from_expr(tree, id)) {
            (ExprKind::Binary { op: Op::Add | Op::Sub, .. }, _) => true,
            (ExprKind::Binary { op: Op::Mul | Op::Div, .. }, _) => !self.constants.is_moderate(id),
            (_, Some(call)) if FAST_GROWING.iter().any(|name| call.family.starts_with(name)) => {
                true
            }
            // `log(0.99999999)` would become `logf(1.0f)`.
            (_, Some(call)) if !matches!(call.family, "sqrt" | "fabs") => double_operands(tree, id)
                .any(|operand| self.get(operand) != Exactness::Same || is_extreme(operand)),
            _ => false,
        }
    }

    fn classify_by_rule(&self, id: ExprId) -> Exactness {
        let tree = self.tree;
        let promoted = list_promoted_arguments(tree, id)
            .into_iter()
            .map(|argument| self.classify_operand(argument));
        let Some(worst) =
            double_operands(tree, id).map(|operand| self.get(operand)).chain(promoted).max()
        else {
            return match tree[id].kind {
                ExprKind::NumericLiteral { .. } => Exactness::ROUNDING,
                ExprKind::Variable { .. } if Local::from_expr(tree, id).is_some() => {
                    Exactness::ROUNDING
                }
                ExprKind::Conversion { operand, .. } if self.contraction.may_contract(tree, id) => {
                    self.classify_operand(operand).max(Exactness::CONTRACTION)
                }
                ExprKind::Conversion { operand, .. } => self.classify_operand(operand),
                _ => Exactness::Invalid(Kind::DoubleOperand, id),
            };
        };
        if tree.arithmetic(id).is_none_or(|ty| ty.real().is_none() && ty.integer().is_none()) {
            return worst.max(Exactness::ROUNDING);
        }
        match tree[id].kind {
            ExprKind::Binary { op, .. } if op.is_comparison() => worst.then(Exactness::Same),
            ExprKind::Binary { op, .. } => worst.then(self.classify_operation(id, op)),
            ExprKind::CompoundAssign { op, target, .. } => {
                worst.max(self.classify_operand(target)).then(self.classify_operation(id, op))
            }
            ExprKind::Call { .. } if let Some(call) = MathCall::from_expr(tree, id) => {
                match call.family {
                    _ if let Some(kind) = call.check_float_function(tree).err() => {
                        Exactness::Invalid(kind, id)
                    }
                    // Rounding is symmetric about zero, so it commutes with these.
                    "fabs" | "copysign" => worst,
                    "floor" | "ceil" | "trunc" | "round" | "roundeven" | "rint" | "nearbyint"
                    | "lrint" | "lround" | "llrint" | "llround" => worst.then(Exactness::Same),
                    "sqrt" => worst.then(Exactness::Rounded),
                    _ => worst.max(Exactness::ROUNDING),
                }
            }
            // The selected branch may contain a product from another statement.
            ExprKind::Conditional { .. } if self.shrinking.exposes_to_contraction(id) => {
                worst.max(Exactness::CONTRACTION)
            }
            _ => worst,
        }
    }

    /// An operand that is widened to `double` now, and would become a `float`.
    pub fn classify_operand(&self, id: ExprId) -> Exactness {
        let (tree, dialect) = (self.tree, self.tree.dialect);
        let too_wide = Exactness::Invalid(Kind::DoubleOperand, id);
        let Some(operand) = tree.operand(id) else { return too_wide };
        match operand.ty {
            Type::Scalar(Scalar::Real(Real::Float)) => Exactness::Same,
            Type::Scalar(Scalar::Integer(integer)) => {
                // The widths of `int`, an enumeration and a bit-field depend on the build.
                let has_fixed_width = !matches!(integer, Integer::Int | Integer::UnsignedInt)
                    && !matches!(tree.types.kind(tree[id].ty), TypeKind::Enum { .. });
                let sign_bits = u32::from(dialect.is_signed(integer));
                let width = operand.bit_width.map_or(dialect.width(integer), u32::from);
                match dialect.width(integer) - sign_bits {
                    0..=24 if has_fixed_width => Exactness::Same,
                    _ if width > 32 + sign_bits && operand.constant.is_none() => {
                        Exactness::Invalid(Kind::WideInteger, id)
                    }
                    _ => Exactness::ROUNDING,
                }
            }
            ty => match ty.element().real().map(|real| dialect.format(real)) {
                Some(format) if Format::Float.contains(format) => Exactness::ROUNDING,
                _ => too_wide,
            },
        }
    }

    /// One of `+ - * /`. A `double` has more than twice the digits of a `float`, so rounding twice
    /// gives what rounding once does.
    fn classify_operation(&self, id: ExprId, op: Op) -> Exactness {
        let divisor = double_operands(self.tree, id)
            .last()
            .and_then(|divisor| self.constants.new_value(divisor));
        let is_division = op == Op::Div && divisor.is_some_and(has_inexact_reciprocal);
        let may_contract = self.contraction.may_contract(self.tree, id)
            || (!is_division && self.shrinking.exposes_to_contraction(id));
        if may_contract { Exactness::CONTRACTION } else { Exactness::Rounded }
    }

    /// Whether code that runs keeps to IEEE 754.
    fn is_ieee(&self, id: ExprId) -> bool {
        let dialect = self.tree.dialect;
        self.rounds_once(id)
            && dialect.language() != Language::OpenCl
            && !dialect.options().unsafe_math
            && !dialect.options().unknown_float_option
    }

    /// Whether each operation rounds to the nearest value of its own type.
    fn rounds_once(&self, id: ExprId) -> bool {
        let tree = self.tree;
        let pragmas = tree.pragmas(id);
        matches!(tree.dialect.flt_eval_method(), 0 | 16)
            && tree.dialect.code_generators().iter().all(|generator| generator.x87 == X87::Unused)
            && !tree.dialect.options().rounding_math
            && !pragmas.fenv_access
            && !pragmas.unsafe_math
            && !tree.enclosing_function_decl().is_some_and(|function| function.has_unsafe_math)
    }

    fn classify_by_value(&self, id: ExprId, old: Value, new: Value) -> Exactness {
        let rounded = old.convert(Format::Float, Round::NearestEven);
        let is_out_of_range = (old.is_finite() && !new.is_finite())
            || (new.is_zero() && !old.is_zero())
            || rounded.flags.contains(Flags::UNDERFLOW);
        let operands_are_same =
            double_operands(self.tree, id).all(|operand| self.get(operand) == Exactness::Same);
        let rounds_once = self.rounds_once(id);
        match rounded.value == new {
            _ if is_out_of_range => Exactness::Invalid(Kind::OutOfRange, id),
            true if rounded.flags.is_empty() && (rounds_once || operands_are_same) => {
                Exactness::Same
            }
            true if rounds_once => Exactness::Rounded,
            true => Exactness::Changed(Kind::FloatOptions),
            false => Exactness::ROUNDING,
        }
    }
}
