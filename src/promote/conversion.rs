//! A conversion, and the steps that it is made of.

use super::{Conversion, Rule};
use crate::dialect::policy::Promotion;
use crate::types::{Integer, Scalar, Type, Vector};

/// One implicit cast, as a compiler would put it in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// What the cast does.
    pub kind: StepKind,
    /// The type before it.
    pub from: Type,
    /// The type after it.
    pub to: Type,
    /// The rule that asks for it.
    pub rule: Rule,
}

/// What a [`Step`] does. The first five act on each part or lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// From one integer type to another.
    IntegerCast,
    /// From one floating type to another.
    FloatingCast,
    /// From an integer to a floating type.
    IntegerToFloating,
    /// From a floating type to an integer, toward zero.
    FloatingToInteger,
    /// A comparison with zero.
    ToBool,
    /// Adds an imaginary part of zero.
    RealToComplex,
    /// Drops the imaginary part.
    ComplexToReal,
    /// Copies a scalar into every lane.
    Splat,
    /// Keeps the first lanes, or the first lane as a scalar.
    Truncate,
    /// Keeps the bits and changes the type.
    Reinterpret,
}

impl Conversion {
    /// A conversion that starts with no promotion.
    #[inline]
    pub(super) fn direct(from: Type, to: Type, rule: Rule) -> Self {
        Self::after(Promotion::none(from.element()), from, to, rule)
    }

    /// The same conversion, carried on to `to`.
    pub(super) fn then(self, to: Type, rule: Rule) -> Self {
        Self { to, rule, ..self }
    }

    /// The operand's type after its promotion, before conversion to the common type.
    pub fn promoted(&self) -> Type {
        self.from.with_element(self.promoted)
    }

    /// Whether the bits are kept and the value is not.
    pub fn reinterprets(&self) -> bool {
        self.rule == Rule::Reinterpret && self.from != self.to
    }

    /// The casts that lead from `from` to `to`, in order; none if the two are equal.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::promote::{Op, StepKind};
    /// use floatty::types::{Integer, Real};
    ///
    /// let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
    /// let sum = c.binary(Op::Add, &Integer::Short.into(), &Real::Float.into())?;
    /// let kinds: Vec<_> = sum.left.steps().map(|step| step.kind).collect();
    /// assert_eq!(kinds, [StepKind::IntegerCast, StepKind::IntegerToFloating]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        let mut from = self.from;
        self.intermediate_types().into_iter().filter_map(move |(to, rule)| {
            let from = core::mem::replace(&mut from, to);
            (from != to).then(|| Step { kind: StepKind::between(from, to, rule), from, to, rule })
        })
    }

    /// The intermediate types: promoted, truncated to the shape of `to`, with its element, and
    /// `to`.
    fn intermediate_types(&self) -> [(Type, Rule); 4] {
        let Self { from, to, rule, .. } = *self;
        if from == to || rule == Rule::Reinterpret {
            return [(to, rule); 4];
        }
        let promoted = self.promoted();
        let truncated = match (promoted, to) {
            (Type::Complex(_), Type::Scalar(BOOL)) => to,
            (Type::Complex(_), Type::Complex(_)) => promoted,
            (Type::Vector(source), Type::Vector(Vector { lanes, .. })) if lanes <= source.lanes => {
                Vector { lanes, ..source }.into()
            }
            _ => self.promoted.into(),
        };
        [
            (promoted, self.promotion_rule),
            (truncated, rule),
            (truncated.with_element(to.element()), rule),
            (to, rule),
        ]
    }
}

const BOOL: Scalar = Scalar::Integer(Integer::Bool);

impl StepKind {
    fn between(from: Type, to: Type, rule: Rule) -> Self {
        match (from, to) {
            _ if rule == Rule::Reinterpret => Self::Reinterpret,
            _ if to.element() == BOOL && from.element() != BOOL => Self::ToBool,
            (Type::Scalar(_), Type::Complex(_)) => Self::RealToComplex,
            (Type::Scalar(_), Type::Vector(_)) => Self::Splat,
            (Type::Complex(_), Type::Scalar(_)) => Self::ComplexToReal,
            (Type::Vector(_), Type::Scalar(_)) => Self::Truncate,
            (Type::Vector(a), Type::Vector(b)) if a.lanes != b.lanes => Self::Truncate,
            _ if from.element() == to.element() => Self::Reinterpret,
            _ => match (from.is_floating(), to.is_floating()) {
                (false, false) => Self::IntegerCast,
                (false, true) => Self::IntegerToFloating,
                (true, false) => Self::FloatingToInteger,
                (true, true) => Self::FloatingCast,
            },
        }
    }
}
