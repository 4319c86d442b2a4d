//! What the earlier statements of a function say about its floating values.

use rustc_hash::{FxHashMap, FxHashSet};

use super::interval::{Evidence, Range, Witness};
use super::key::Key;
use crate::ir::{RegionId, RegionKind, Tree};
use crate::promote::Op;

#[derive(Clone, Copy)]
struct Fact {
    /// The region in which `inside` holds.
    region: RegionId,
    inside: Range,
    /// What is left of it after that region.
    outside: Range,
}

/// The facts of one function.
#[derive(Default)]
pub struct Facts {
    facts: FxHashMap<Key, Fact>,
    /// The variables whose addresses are taken.
    escaped: FxHashSet<Key>,
}

impl Facts {
    pub fn clear(&mut self) {
        // Clearing takes time in proportion to the capacity, which one large function may have set.
        if !self.facts.is_empty() || !self.escaped.is_empty() {
            *self = Self::default();
        }
    }

    /// The range of the expression `key` in the regions of `tree`.
    pub fn get(&self, tree: &Tree, key: Key) -> Option<Range> {
        let fact = self.facts.get(&key)?;
        let Ok(index) = tree.regions.binary_search_by_key(&fact.region, |region| region.id) else {
            return Some(fact.outside);
        };
        // The rest of a loop's body may assign the variable.
        let has_entered_loop =
            tree.regions[index + 1..].iter().any(|region| region.kind == RegionKind::Loop);
        Some(if has_entered_loop { fact.inside.without_bounds() } else { fact.inside })
    }

    fn insert(&mut self, tree: &Tree, key: Key, inside: Range, outside: Range) {
        if let Some(region) = tree.regions.last() {
            self.facts.insert(key, Fact { region: region.id, inside, outside });
        }
    }

    pub fn remove(&mut self, key: Key) {
        self.facts.remove(&key);
    }

    pub fn mark_escaped(&mut self, key: Key) {
        self.remove(key);
        self.escaped.insert(key);
    }

    /// Records that `key` is assigned `value`. `is_exact` tells that it is a local variable, and
    /// that the assignment runs whenever its statement does.
    pub fn add_assignment(&mut self, tree: &Tree, key: Key, value: Range, is_exact: bool) {
        // Unless this is a clamp, the condition that selects it is unknown.
        let earlier =
            self.facts.get(&key).map(|fact| fact.outside).filter(|range| range.is_compared);
        let outside = match (earlier, value.as_initial_point()) {
            (Some(earlier), Some(constant)) => apply_clamp(earlier, constant),
            _ => Range { is_compared: earlier.is_some(), ..Range::UNKNOWN },
        };
        let is_exact = is_exact && !self.escaped.contains(&key);
        self.insert(tree, key, if is_exact { value } else { outside }, outside);
    }

    /// Records the comparison `key op other`, where `key` had the range `range`.
    ///
    /// Without a statement tree it is not known which outcome leads on, so a positive constant is
    /// taken for an upper limit, and the comparison may exclude any value beyond the constant.
    pub fn add_comparison(&mut self, tree: &Tree, key: Key, range: Range, op: Op, other: Range) {
        if range.as_initial_point().is_some() && other.as_initial_point().is_none() {
            return;
        }
        let (mut lowest, mut highest) = (None, None);
        if let Some(limit) = other.as_initial_point() {
            lowest = range.lowest.filter(|witness| witness.value > limit);
            highest = range.highest;
            let greatest_passing = match op {
                Op::Gt | Op::Le => limit,
                _ => find_predecessor(limit),
            };
            if limit > 0.0 && highest.is_none_or(|witness| witness.value > greatest_passing) {
                let is_limit = !matches!(op, Op::Eq | Op::Ne) && range.high >= limit;
                highest = is_limit
                    .then_some(Witness { value: greatest_passing, evidence: Evidence::Comparison });
            }
        }
        let compared = Range { lowest, highest, is_compared: true, ..Range::UNKNOWN };
        self.insert(tree, key, compared, compared);
    }

    /// Records that `key op limit` holds in `region`, where `key` had the range `range`.
    pub fn add_guard(&mut self, region: RegionId, key: Key, range: Range, op: Op, limit: f64) {
        let Some(fact) = self.facts.get_mut(&key).filter(|_| !self.escaped.contains(&key)) else {
            return;
        };
        let range = match fact.region == region {
            true => fact.inside,
            false => Range { low: range.low, high: range.high, ..fact.outside },
        };
        fact.inside = match op {
            Op::Lt => range.restrict_to_at_most(limit.next_down()),
            Op::Le => range.restrict_to_at_most(limit),
            Op::Gt => range.restrict_to_at_least(limit.next_up()),
            Op::Ge => range.restrict_to_at_least(limit),
            _ => return,
        };
        fact.region = region;
    }
}

/// A value below the positive `limit` that rounding to `float` does not bring back to it.
fn find_predecessor(limit: f64) -> f64 {
    (limit as f32).next_down().into()
}

/// The range after `if (x > limit) x = constant;`, where `compared` is that after the comparison.
fn apply_clamp(mut compared: Range, constant: f64) -> Range {
    let clamp = Some(Witness { value: constant, evidence: Evidence::Clamp });
    match compared.highest {
        Some(highest) if constant > 0.0 && constant >= highest.value => compared.highest = clamp,
        _ => {}
    }
    compared
}
