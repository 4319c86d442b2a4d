//! Groups findings into reports, labels and rows.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::lint::Finding;

/// The findings with each key, in the order of each key's first finding.
pub fn group_by_key<'a, K: Eq + Hash>(
    findings: impl IntoIterator<Item = &'a Finding>,
    make_key: impl Fn(&'a Finding) -> K,
) -> Vec<Vec<&'a Finding>> {
    let (mut groups, mut group_indices) = (Vec::new(), FxHashMap::default());
    for finding in findings {
        let group = *group_indices.entry(make_key(finding)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[group].push(finding);
    }
    groups
}

/// A finding to mark, and the routines that are called inside its span.
pub struct SecondaryLabel<'a> {
    pub finding: &'a Finding,
    pub routines: Vec<&'a str>,
}

/// The findings of one line. Those that call routines within one expression become one.
pub fn merge_routine_labels<'a>(findings: &[&'a Finding]) -> Vec<SecondaryLabel<'a>> {
    let contains = |outer: &Finding, inner: &Finding| {
        outer.targets == inner.targets
            && outer.span.start <= inner.span.start
            && inner.span.end <= outer.span.end
    };
    let (mut calling, others): (Vec<&Finding>, _) =
        findings.iter().partition(|finding| !finding.routines.is_empty());
    calling.sort_by_key(|finding| (finding.span.start, Reverse(finding.span.end)));
    let mut joined: Vec<_> = others
        .into_iter()
        .map(|finding| SecondaryLabel { finding, routines: Vec::new() })
        .collect();
    for finding in calling {
        let routines = finding.routines.iter().map(String::as_str);
        match joined
            .last_mut()
            .filter(|outer| !outer.routines.is_empty() && contains(outer.finding, finding))
        {
            Some(outer) => {
                outer.routines.extend(routines);
                outer.routines.sort_unstable();
                outer.routines.dedup();
            }
            None => joined.push(SecondaryLabel { finding, routines: routines.collect() }),
        }
    }
    joined
}
