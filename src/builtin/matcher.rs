//! Overload resolution. Languages differ only in how they rank one argument against one parameter.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::Alternatives;
use super::table::{Notation, Overload};

/// Why no overload takes a call's arguments. Types are spelled as in the call's language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// No overload has this many parameters.
    #[error("the number of arguments must be {}, not {found}", Alternatives(.expected))]
    Count {
        /// The number of arguments.
        found: usize,
        /// The numbers of parameters that overloads have.
        expected: Vec<usize>,
    },
    /// An argument fits none of the overloads that take the arguments before it.
    #[error("argument {} is {found}, where {} would fit", .index + 1, Alternatives(.fits))]
    Argument {
        /// The argument's position, from 0.
        index: usize,
        /// Its type.
        found: String,
        /// The parameter types that those overloads have there.
        fits: Vec<String>,
    },
    /// Several overloads fit, and none is the best for every argument.
    #[error("the call is ambiguous: it could take {}", Alternatives(.candidates))]
    Ambiguous {
        /// The parameter lists than which no other overload is better.
        candidates: Vec<String>,
    },
}

/// The overload that is no worse than any other for every argument.
///
/// `rank` is the cost of passing an argument as a parameter, if it can be passed at all.
pub(super) fn resolve<'t, N: Notation, A: Display, R: Ord>(
    overloads: impl Iterator<Item = &'t Overload<N>> + Clone,
    arguments: &[A],
    rank: impl Fn(&A, &N::Type) -> Option<R>,
) -> Result<&'t Overload<N>, Mismatch> {
    match &find_best_viable(overloads, arguments, rank)?[..] {
        [best] => Ok(best),
        several => {
            let lists = several.iter().map(|overload| format_parameters(&overload.parameters));
            Err(Mismatch::Ambiguous { candidates: lists.collect() })
        }
    }
}

/// The overloads that are viable and than which no other is better. There is at least one.
pub(super) fn find_best_viable<'t, N: Notation, A: Display, R: Ord>(
    overloads: impl Iterator<Item = &'t Overload<N>> + Clone,
    arguments: &[A],
    rank: impl Fn(&A, &N::Type) -> Option<R>,
) -> Result<Vec<&'t Overload<N>>, Mismatch> {
    let count_viable_arguments = |overload: &Overload<N>| {
        let pairs = arguments.iter().zip(&overload.parameters);
        pairs.take_while(|(argument, parameter)| rank(argument, parameter).is_some()).count()
    };
    let is_no_worse = |a: &Overload<N>, b: &Overload<N>| {
        let mut triples = arguments.iter().zip(&a.parameters).zip(&b.parameters);
        triples.all(|((argument, a), b)| rank(argument, a) <= rank(argument, b))
    };
    let is_better = |a: &Overload<N>, b: &Overload<N>| is_no_worse(a, b) && !is_no_worse(b, a);

    let candidates = overloads.clone().filter(|o| o.parameters.len() == arguments.len());
    let mut best: Vec<&Overload<N>> = Vec::new();
    for viable in
        candidates.clone().filter(|overload| count_viable_arguments(overload) == arguments.len())
    {
        if !best.iter().any(|other| is_better(other, viable)) {
            best.retain(|other| !is_better(viable, other));
            best.push(viable);
        }
    }
    if !best.is_empty() {
        return Ok(best);
    }
    let Some(index) = candidates.clone().map(count_viable_arguments).max() else {
        let expected = deduplicate(overloads.map(|overload| overload.parameters.len()));
        return Err(Mismatch::Count { found: arguments.len(), expected });
    };
    let closest = candidates.filter(|overload| count_viable_arguments(overload) == index);
    let fits = deduplicate(closest.map(|overload| overload.parameters[index].to_string()));
    Err(Mismatch::Argument { index, found: arguments[index].to_string(), fits })
}

fn format_parameters(parameters: &[impl Display]) -> String {
    let names: Vec<_> = parameters.iter().map(ToString::to_string).collect();
    alloc::format!("({})", names.join(", "))
}

/// `items` in their order, each once.
pub(super) fn deduplicate<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}
