//! Clang's estimate of how many bits an integer expression needs.
//!
//! It is not an upper bound: sums and products are assumed not to grow.

use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::promote::{Constant, Op, UnaryOp};

#[derive(Clone, Copy)]
pub struct Estimate {
    /// The bits needed, with the sign's if there is one.
    pub width: u32,
    is_signed: bool,
    /// Whether C calls it an integer constant expression, which asks more than that it folds.
    pub is_constant_expression: bool,
}

impl Estimate {
    const TRUTH: Self = Self::new(1, false);

    const fn new(width: u32, is_signed: bool) -> Self {
        Self { width, is_signed, is_constant_expression: false }
    }

    fn from_type(tree: &Tree, id: ExprId) -> Self {
        let integer = tree.arithmetic(id).and_then(|ty| ty.element().integer());
        let dialect = tree.dialect;
        integer.map_or(Self::new(u32::MAX, true), |integer| {
            Self::new(dialect.width(integer), dialect.is_signed(integer))
        })
    }

    fn from_value(value: i128, ty: Self) -> Self {
        match ty.is_signed && value < 0 {
            true => Self::new(i128::BITS + 1 - value.leading_ones(), true),
            false => Self::new(i128::BITS - value.leading_zeros(), false),
        }
    }

    /// Whether the type of `to` is wide enough for these values, but may change their sign.
    pub fn may_change_sign(self, tree: &Tree, to: ExprId) -> bool {
        match Self::from_type(tree, to) {
            to if to.is_signed => !self.is_signed && self.width == to.width,
            to => self.is_signed && self.width <= to.width,
        }
    }

    fn magnitude(self) -> u32 {
        self.width.saturating_sub(self.is_signed.into())
    }

    fn join(self, other: Self) -> Self {
        let is_signed = self.is_signed || other.is_signed;
        Self::new(self.magnitude().max(other.magnitude()) + u32::from(is_signed), is_signed)
    }

    fn mask(self, other: Self) -> Self {
        let masks = [self, other].into_iter().filter(|estimate| !estimate.is_signed);
        masks.min_by_key(|estimate| estimate.width).unwrap_or_else(|| self.join(other))
    }

    fn remainder(self, divisor: Self) -> Self {
        let magnitude = self.magnitude().min(divisor.magnitude());
        Self::new(magnitude + u32::from(self.is_signed), self.is_signed)
    }

    fn without_low_bits(self, count: u32) -> Self {
        Self::new(self.width.saturating_sub(count).max(self.is_signed.into()), self.is_signed)
    }

    /// The estimate after a conversion to a type with the range `ty`.
    fn clamp_to(self, ty: Self) -> Self {
        Self::new(self.width.min(ty.width), self.is_signed && ty.is_signed)
    }
}

/// The estimate for each expression of a tree.
pub struct Estimates(Vec<Estimate>);

impl Estimates {
    pub fn new(tree: &Tree) -> Self {
        let mut estimates = Self(Vec::with_capacity(tree.ids().len()));
        for id in tree.ids() {
            let ty = Estimate::from_type(tree, id);
            let estimate = match tree.constant(id) {
                Some(Constant::Integer(value)) => Estimate {
                    is_constant_expression: estimates.is_constant_expression(tree, id),
                    ..Estimate::from_value(value, ty)
                },
                _ if ty.width == u32::MAX => ty,
                _ => Estimate {
                    is_constant_expression: false,
                    ..estimates.estimate_expr(tree, id, ty)
                },
            };
            estimates.0.push(estimate);
        }
        estimates
    }

    pub fn get(&self, id: ExprId) -> Estimate {
        self.0[id.index()]
    }

    fn estimate_expr(&self, tree: &Tree, id: ExprId, ty: Estimate) -> Estimate {
        match tree[id].kind {
            ExprKind::Conversion { operand, .. } if self.get(operand).width < ty.width => {
                self.get(operand).clamp_to(ty)
            }
            ExprKind::Parentheses(operand)
            | ExprKind::GenericSelection(operand)
            | ExprKind::Increment { operand, .. }
            | ExprKind::Comma { right: operand, .. }
            | ExprKind::Assign { value: operand, .. } => self.get(operand),
            ExprKind::Member { bit_width: Some(width), .. } => {
                Estimate::new(width.into(), ty.is_signed)
            }
            ExprKind::Unary { op, operand, .. } => estimate_unary(op, self.get(operand), ty),
            ExprKind::Binary { op, .. } if op.is_comparison() || op.is_logical() => Estimate::TRUTH,
            ExprKind::Binary { op, left, right, rule: Some(_), .. }
            | ExprKind::CompoundAssign {
                op: op @ (Op::BitAnd | Op::Shr),
                target: left,
                value: right,
                ..
            } => self.estimate_binary(tree, op, left, right, ty),
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                match tree.constant(condition) {
                    _ if tree.is_binary_conditional(id) => ty,
                    Some(truth) => self.get(if truth.is_zero() { otherwise } else { then }),
                    None => self.get(then).join(self.get(otherwise)),
                }
            }
            _ => ty,
        }
    }

    fn estimate_binary(
        &self,
        tree: &Tree,
        op: Op,
        left: ExprId,
        right: ExprId,
        ty: Estimate,
    ) -> Estimate {
        let (l, r) = (self.get(left), self.get(right));
        let constant = match tree.constant(right) {
            Some(Constant::Integer(value)) if r.is_constant_expression => Some(value),
            _ => None,
        };
        match (op, constant) {
            (Op::Shl, _) => {
                let literal = tree.ignore_paren_implicit_casts(left);
                let is_one = matches!(tree[literal].kind, ExprKind::NumericLiteral { .. })
                    && tree.constant(literal) == Some(Constant::Integer(1));
                Estimate::new(ty.width, ty.is_signed && !is_one)
            }
            (Op::Shr, Some(count @ 0..)) => {
                l.without_low_bits(count.try_into().unwrap_or(u32::MAX))
            }
            (Op::Shr, _) => l,
            // A negative divisor is read as a large unsigned one.
            (Op::Div, Some(..0)) => l.without_low_bits(ty.width - 1),
            (Op::Div, Some(divisor)) => {
                l.without_low_bits(divisor.checked_ilog2().unwrap_or(u32::MAX))
            }
            (Op::Div, None) => Estimate::new(l.width, l.is_signed || r.is_signed),
            (Op::Rem, _) => l.remainder(r).clamp_to(ty),
            // `&=` cuts a wider mask to its target's width.
            (Op::BitAnd, Some(mask @ 0..)) if r.width > ty.width => {
                l.mask(Estimate::from_value(mask & ((1 << ty.width) - 1), ty))
            }
            (Op::BitAnd, _) => l.mask(r).clamp_to(ty),
            _ => l.join(r).clamp_to(ty),
        }
    }

    /// Whether `id`, which folds to an integer, is an integer constant expression.
    fn is_constant_expression(&self, tree: &Tree, id: ExprId) -> bool {
        let is_one = |operand| self.get(operand).is_constant_expression;
        match tree[id].kind {
            ExprKind::Variable { .. } => tree.dialect.language() == Language::OpenCl,
            ExprKind::Member { .. }
            | ExprKind::Subscript { .. }
            | ExprKind::Dereference(_)
            | ExprKind::AddressOf(_)
            | ExprKind::Comma { .. }
            | ExprKind::StmtExpr(_) => false,
            ExprKind::TypeTrait(_) | ExprKind::Call { .. } | ExprKind::Other(_) => true,
            ExprKind::Cast { operand, conversion } => {
                let is_literal = matches!(
                    tree[tree.ignore_paren_implicit_casts(operand)].kind,
                    ExprKind::NumericLiteral { .. }
                );
                conversion.is_some() && (is_literal || is_one(operand))
            }
            _ => tree.operands(id).all(is_one),
        }
    }
}

fn estimate_unary(op: UnaryOp, operand: Estimate, ty: Estimate) -> Estimate {
    match op {
        UnaryOp::Not => Estimate::TRUTH,
        UnaryOp::Minus if ty.is_signed => Estimate::new(operand.width + 1, true).clamp_to(ty),
        UnaryOp::Complement if ty.is_signed => {
            Estimate::new(operand.magnitude() + 1, true).clamp_to(ty)
        }
        _ => operand,
    }
}
