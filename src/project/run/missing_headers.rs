//! Reports each missing header once for a run.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::ir::ProblemKind;
use crate::lint::Finding;

fn is_missing_header(finding: &Finding) -> bool {
    finding.problem_kind == Some(ProblemKind::MissingHeader)
}

/// Keeps the first of the `findings` for each missing header, with the targets of all of them.
pub fn merge_missing_headers(findings: &mut Vec<Finding>) {
    let mut duplicates = HashMap::new();
    findings.retain_mut(|finding| {
        if !is_missing_header(finding) {
            return true;
        }
        match duplicates.entry(finding.message.clone()) {
            Entry::Vacant(entry) => {
                entry.insert((0, Vec::new()));
                true
            }
            Entry::Occupied(entry) => {
                let (count, targets) = entry.into_mut();
                *count += 1;
                targets.append(&mut finding.targets);
                false
            }
        }
    });
    for finding in findings.iter_mut().filter(|finding| is_missing_header(finding)) {
        let (count, targets) = duplicates.remove(&finding.message).unwrap_or_default();
        finding.targets.extend(targets);
        finding.targets.sort_unstable();
        finding.targets.dedup();
        finding.notes.extend((count > 0).then(|| format!("{} directives include it", count + 1)));
    }
}
