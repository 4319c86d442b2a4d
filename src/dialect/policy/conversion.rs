//! The results that a dialect tabulates for plain scalars. `promote` computes all the others.

use super::{Promotion, Rule};
use crate::format::Format;
use crate::types::{Scalar, Type};

/// What happens to one operand. `from` equals `to` where nothing does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conversion {
    /// The operand's own type.
    pub from: Type,
    /// The type that the operation receives.
    pub to: Type,
    /// The rule that chose `to`.
    pub rule: Rule,
    /// What the element becomes first, and why. Apart, so that there is no padding to copy.
    pub(crate) promoted: Scalar,
    pub(crate) promotion_rule: Rule,
}

impl Conversion {
    #[inline]
    pub(crate) fn after(promotion: Promotion, from: Type, to: Type, rule: Rule) -> Self {
        Self { from, to, rule, promoted: promotion.to, promotion_rule: promotion.rule }
    }
}

/// How a binary operator, a compound assignment or `?:` treats its two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binary {
    /// What happens to the left operand.
    pub left: Conversion,
    /// What happens to the right operand.
    pub right: Conversion,
    /// The type of the result.
    pub ty: Type,
    /// The format that the result is rounded to, if this is floating arithmetic.
    pub evaluation: Option<Format>,
    /// The rule that decided the type.
    pub rule: Rule,
}
