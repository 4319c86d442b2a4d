//! Seeded inputs.

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Round, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// Normal in both formats, and within a few dozen binades of one.
    Ordinary,
    /// For the narrower range, a fifth subnormal and a tenth too large; a tenth zero, infinite or NaN.
    Mixed,
}

impl Data {
    /// Encodings of `from`, on their way to `to`.
    pub fn encodings(self, from: Format, to: Format, count: usize) -> Vec<u128> {
        let narrow = if from.max_exponent() < to.max_exponent() { from } else { to };
        let (min, max) = (narrow.min_exponent(), narrow.max_exponent());
        let mut rng = Rng::with_seed(1);
        let mut one = || {
            let exponent = match if self == Self::Mixed { rng.u8(..10) } else { 9 } {
                0 => return rng.choice([Value::zero, Value::infinity, Value::nan]).unwrap()(from),
                1 => (max + 1).min(from.max_exponent() - 1),
                2 | 3 => rng.i32(narrow.min_subnormal_exponent()..min),
                _ => rng.i32(min.max(-60)..(max - 1).min(60)),
            };
            let text = format!(
                "{}0x1.{:032x}p{exponent}",
                if rng.bool() { '-' } else { '+' },
                rng.u128(..)
            );
            Value::parse(&text, from, Round::NearestEven).unwrap().value
        };
        (0..count).map(|_| one().bits()).collect()
    }
}
