//! The values that an expression can have, and the extremes that it evidently reaches.

use crate::format::Format;
use crate::promote::Op;
use crate::value::{Round, Value};

/// Why an expression is taken to reach a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It is a constant, which another path may replace.
    Constant,
    /// A comparison lets this value pass.
    Comparison,
    /// A clamp or a branch of `?:` selects it.
    Clamp,
    /// It is an extreme of this function of `math.h`.
    Function(&'static str),
}

/// A value that an expression evidently reaches. An infinite value with [`Evidence::Function`] has
/// a known sign and an unknown magnitude.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    pub value: f64,
    pub evidence: Evidence,
}

impl Witness {
    pub fn is_sign_only(self) -> bool {
        self.value.is_infinite() && matches!(self.evidence, Evidence::Function(_))
    }
}

/// Bounds are rounded toward zero, so none passes an integer type's limit unless the value does.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub lowest: Option<Witness>,
    pub highest: Option<Witness>,
    /// The function compares the value, or an operand, and may so exclude any part of the range.
    pub is_compared: bool,
}

impl Range {
    pub const UNKNOWN: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const NON_NEGATIVE: Self = Self::new(0.0, f64::INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high, lowest: None, highest: None, is_compared: false }
    }

    /// A range that reaches both bounds.
    pub fn with_evidence(self, evidence: Evidence) -> Self {
        let make_witness = |value| Some(Witness { value, evidence });
        Self { lowest: make_witness(self.low), highest: make_witness(self.high), ..self }
    }

    pub fn from_point(value: f64) -> Self {
        match value.is_nan() {
            true => Self::UNKNOWN,
            false => Self::new(value, value).with_evidence(Evidence::Constant),
        }
    }

    pub fn from_value(value: Value) -> Self {
        Self::from_point(match value.format() {
            Format::Float => f32::from_bits(value.bits() as u32).into(),
            Format::Double => f64::from_bits(value.bits() as u64),
            _ => value.to::<f64>(Round::Zero).value,
        })
    }

    /// The only value of the range.
    pub fn as_point(&self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The constant that the expression has, at least in the first iteration of a loop.
    pub fn as_initial_point(&self) -> Option<f64> {
        let (lowest, highest) = (self.lowest?, self.highest?);
        (lowest.value == highest.value && lowest.evidence == Evidence::Constant)
            .then_some(lowest.value)
    }

    pub fn without_bounds(self) -> Self {
        Self { low: f64::NEG_INFINITY, high: f64::INFINITY, ..self }
    }

    pub fn without_witnesses(self) -> Self {
        Self { lowest: None, highest: None, ..self }
    }

    /// The image under a function that never decreases.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let map_witness = |witness: Option<Witness>| {
            let witness = witness?;
            let value = function(witness.value);
            let is_lost = value.is_nan() || witness.is_sign_only() && value != witness.value;
            (!is_lost).then_some(Witness { value, ..witness })
        };
        let (low, high) = (function(self.low), function(self.high));
        Self {
            low: if low.is_nan() { f64::NEG_INFINITY } else { low },
            high: if high.is_nan() { f64::INFINITY } else { high },
            lowest: map_witness(self.lowest),
            highest: map_witness(self.highest),
            ..self
        }
    }

    /// The range after rounding to `format`. Only `float` both changes an `f64` and reaches the
    /// limits of the integer types.
    pub fn round_to(self, format: Format) -> Self {
        if format == Format::Float { self.map(|value| (value as f32).into()) } else { self }
    }

    pub fn negate(self) -> Self {
        let negate = |witness: Witness| Witness { value: -witness.value, ..witness };
        Self {
            low: -self.high,
            high: -self.low,
            lowest: self.highest.map(negate),
            highest: self.lowest.map(negate),
            ..self
        }
    }

    pub fn abs(self) -> Self {
        match self {
            _ if self.low >= 0.0 => self,
            _ if self.high <= 0.0 => self.negate(),
            _ => Self {
                low: 0.0,
                high: self.high.max(-self.low),
                lowest: None,
                highest: self.highest.filter(|witness| witness.value > 0.0),
                ..self
            },
        }
    }

    /// The range of a value that is either this one or `other`.
    pub fn join(self, other: Self) -> Self {
        let by_value = |a: &Witness, b: &Witness| a.value.total_cmp(&b.value);
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            lowest: self.lowest.into_iter().chain(other.lowest).min_by(by_value),
            highest: other.highest.into_iter().chain(self.highest).max_by(by_value),
            is_compared: self.is_compared || other.is_compared,
        }
    }

    /// The part of the range that is at most `limit`.
    pub fn restrict_to_at_most(self, limit: f64) -> Self {
        let is_kept = |witness: &Witness| witness.value <= limit;
        Self {
            low: self.low.min(limit),
            high: self.high.min(limit),
            lowest: self.lowest.filter(is_kept),
            highest: self.highest.filter(is_kept),
            ..self
        }
    }

    pub fn restrict_to_at_least(self, limit: f64) -> Self {
        self.negate().restrict_to_at_most(-limit).negate()
    }

    /// The range of the lesser of this value and `other`.
    pub fn select_minimum(self, other: Self) -> Self {
        let (value, limit) = match (self.as_initial_point(), other.as_initial_point()) {
            (_, Some(limit)) => (self, limit),
            (Some(limit), None) => (other, limit),
            (None, None) => return Self::new(self.low.min(other.low), self.high.min(other.high)),
        };
        let mut range = value.restrict_to_at_most(limit);
        if value.high >= limit && range.highest.is_none() {
            range.highest = Some(Witness { value: limit, evidence: Evidence::Clamp });
        }
        range
    }

    pub fn select_maximum(self, other: Self) -> Self {
        self.negate().select_minimum(other.negate()).negate()
    }

    /// The range of `self op other` in exact arithmetic.
    pub fn compute(self, op: Op, other: Self) -> Self {
        let range = match op {
            Op::Add => self.add(other),
            Op::Sub => self.add(other.negate()),
            Op::Mul => self.multiply(other),
            Op::Div => self.divide(other),
            _ => Self::UNKNOWN,
        };
        Self { is_compared: self.is_compared || other.is_compared, ..range }
    }

    /// Two varying operands may be correlated, so their sum has no witness.
    fn add(self, other: Self) -> Self {
        let (value, addend) = match (self.as_initial_point(), other.as_initial_point()) {
            (_, Some(addend)) => (self, addend),
            (Some(addend), None) => (other, addend),
            (None, None) => (Self::UNKNOWN, 0.0),
        };
        let shift = |witness: Option<Witness>| {
            let witness = witness.filter(|witness| !witness.is_sign_only())?;
            Some(Witness { value: witness.value + addend, ..witness })
        };
        let (lowest, highest) = (shift(value.lowest), shift(value.highest));
        // `map` discards the NaN that opposite infinities give.
        Self { lowest, highest, ..Self::new(self.low + other.low, self.high + other.high) }
            .map(|value| value)
    }

    fn multiply(self, other: Self) -> Self {
        let products = [self.low, self.high].map(|left| {
            // An infinite bound is not reached, so its product with zero is zero.
            [other.low, other.high]
                .map(|right| if left == 0.0 || right == 0.0 { 0.0 } else { left * right })
        });
        let products = products.as_flattened().iter().copied();
        let low = products.clone().fold(f64::INFINITY, f64::min);
        let high = products.fold(f64::NEG_INFINITY, f64::max);
        let witnesses = match (self.as_initial_point(), other.as_initial_point()) {
            (_, Some(factor)) => self.scale(factor, |value, magnitude| value * magnitude),
            (Some(factor), None) => other.scale(factor, |value, magnitude| value * magnitude),
            (None, None) => self.scale_by_unknown(other).join(other.scale_by_unknown(self)),
        };
        Self { low, high, ..witnesses }
    }

    fn divide(self, other: Self) -> Self {
        let divide_by = |divisor| self.scale(divisor, |value, magnitude| value / magnitude);
        match other.as_initial_point() {
            Some(0.0) => Self::UNKNOWN,
            Some(divisor) if other.as_point().is_some() => divide_by(divisor),
            Some(divisor) => divide_by(divisor).without_bounds(),
            None if other.low >= 0.0 => self.multiply(Self::NON_NEGATIVE),
            None if other.high <= 0.0 => self.multiply(Self::NON_NEGATIVE).negate(),
            None => self.scale_by_unknown(other),
        }
    }

    /// Applies `operation` to each value and the magnitude of `constant`, then its sign.
    fn scale(self, constant: f64, operation: fn(f64, f64) -> f64) -> Self {
        let range = self.map(|value| operation(value, constant.abs()));
        if constant < 0.0 { range.negate() } else { range }
    }

    /// A function that reaches both signs still does after a product with an unrelated value.
    fn scale_by_unknown(self, factor: Self) -> Self {
        let is_unrelated = !factor.is_compared && factor.lowest.or(factor.highest).is_none();
        match (self.lowest, self.highest) {
            (
                Some(Witness { value: ..0.0, evidence: evidence @ Evidence::Function(_) }),
                Some(highest),
            ) if highest.value > 0.0 && is_unrelated => Self::UNKNOWN.with_evidence(evidence),
            _ => Self::UNKNOWN,
        }
    }
}
