//! The ranges of library functions.

use std::f64::consts::{FRAC_PI_2, PI};

use super::interval::{Evidence, Range};
use crate::ir::{ExprId, ExprKind, LibraryFunction, Selection, Tree};
use crate::promote::Op;

/// How many factors of an angle are searched for a constant.
const MAX_FACTORS: usize = 8;

/// The range of a call of `function`. `ranges` has that of each of the `arguments`.
pub fn compute_call_range(
    tree: &Tree,
    function: LibraryFunction,
    arguments: &[ExprId],
    ranges: &[Range],
) -> Range {
    let [x, y, z] =
        [0, 1, 2].map(|index| arguments.get(index).map_or(Range::UNKNOWN, |id| ranges[id.index()]));
    let family = match function {
        LibraryFunction::Math(function) => function.family,
        LibraryFunction::Select(Selection::Min) => "fmin",
        LibraryFunction::Select(Selection::Max) => "fmax",
        LibraryFunction::Select(Selection::Clamp) => return x.select_maximum(y).select_minimum(z),
        _ => return Range::UNKNOWN,
    };
    let make_symmetric = |bound: f64| {
        let range = Range::new(-bound, bound);
        if x.is_compared { range } else { range.with_evidence(Evidence::Function(family)) }
    };
    // The result has the sign of the first argument.
    let make_odd = |bound| match x {
        Range { low: 0.0.., .. } => Range::new(0.0, bound),
        Range { high: ..=0.0, .. } => Range::new(-bound, 0.0),
        _ => make_symmetric(bound),
    };
    // The result is positive for an argument from 0 to `first_zero`.
    let make_wave = |first_zero: f64| {
        let is_bounded = x.high - x.low < 2.0 * PI;
        let factor = arguments.first().map(|&angle| find_constant_factor(tree, angle, ranges));
        let is_fraction_of_lobe = factor.is_some_and(|factor| {
            [first_zero, first_zero / 2.0].iter().any(|lobe| (factor / lobe - 1.0).abs() < 1e-3)
        });
        if is_bounded || is_fraction_of_lobe { Range::new(-1.0, 1.0) } else { make_symmetric(1.0) }
    };
    match family {
        "sin" => make_wave(PI),
        "cos" => make_wave(FRAC_PI_2),
        "atan2" => make_odd(PI),
        "asin" | "atan" => make_odd(FRAC_PI_2),
        "tanh" | "erf" => make_odd(1.0),
        "acos" => Range::new(0.0, PI),
        "fabs" => x.abs(),
        "floor" => x.map(f64::floor),
        "ceil" => x.map(f64::ceil),
        "trunc" => x.map(f64::trunc),
        "round" => x.map(f64::round),
        "rint" | "nearbyint" | "roundeven" => x.map(f64::round_ties_even),
        "fmin" => x.select_minimum(y),
        "fmax" => x.select_maximum(y),
        "sqrt" => x.restrict_to_at_least(0.0).map(f64::sqrt),
        "log" if x.low >= 0.0 => x.without_witnesses().map(f64::ln),
        "log2" if x.low >= 0.0 => x.without_witnesses().map(f64::log2),
        "log10" if x.low >= 0.0 => x.without_witnesses().map(f64::log10),
        "fmod" => {
            let bound = y.abs().high.next_down().max(0.0);
            let unchanged = x.restrict_to_at_most(bound).restrict_to_at_least(-bound);
            unchanged.join(Range::new(0.0, 0.0))
        }
        "pow" if x.low >= 0.0 || y.as_point().is_some_and(|power| power % 2.0 == 0.0) => {
            Range::NON_NEGATIVE
        }
        "exp" | "exp2" | "exp10" | "cosh" | "hypot" | "cabs" | "fdim" | "erfc" => {
            Range::NON_NEGATIVE
        }
        _ => Range::UNKNOWN,
    }
}

/// The product of the constant factors of `angle`: π for `M_PI * i / n`, and for `M_PI * i / 256`,
/// where the divisor is taken for the length of a table.
fn find_constant_factor(tree: &Tree, angle: ExprId, ranges: &[Range]) -> f64 {
    let (mut product, mut pending) = (1.0, vec![angle]);
    for _ in 0..MAX_FACTORS {
        let Some(id) = pending.pop().map(|id| tree.ignore_paren_implicit_casts(id)) else { break };
        match (ranges[id.index()].as_point(), tree[id].kind) {
            (Some(factor), _) => product *= factor,
            (_, ExprKind::Binary { op: Op::Mul, left, right, .. }) => pending.extend([left, right]),
            (_, ExprKind::Binary { op: Op::Div, left, right, .. }) => {
                // Dividing by 180 converts degrees, and a small divisor selects a part of the period.
                let divisor = ranges[right.index()].as_point();
                product /=
                    divisor.filter(|&divisor| divisor <= 4.0 || divisor == 180.0).unwrap_or(1.0);
                pending.push(left);
            }
            _ => {}
        }
    }
    product
}
