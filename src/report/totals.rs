//! The counts of a run, named as in JSON and SARIF.

use serde::Serialize;

use crate::lint::{Finding, Rule, Safety};
use crate::project::Results;

#[derive(Serialize)]
pub struct Totals {
    files: usize,
    findings: usize,
    unchecked: usize,
    skipped: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    baselined: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unmatched: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes: Option<FixCounts>,
}

impl Totals {
    pub fn new(results: &Results) -> Self {
        Self {
            files: results.file_count,
            findings: results.count_checked(),
            unchecked: results.count_rule(Rule::Unchecked),
            skipped: results.skipped_count,
            baselined: results.baseline.as_ref().map(|baseline| baseline.baselined_count),
            unmatched: results.baseline.as_ref().map(|baseline| baseline.unmatched_count),
            fixes: FixCounts::new(&results.findings),
        }
    }
}

/// How many findings have each kind of fix. That of an omitted finding is not known.
#[derive(Clone, Copy, Default, Serialize)]
pub struct FixCounts {
    #[serde(rename = "safe")]
    pub safe_count: usize,
    #[serde(rename = "unsafe")]
    pub unsafe_count: usize,
    #[serde(rename = "none")]
    pub unavailable_count: usize,
}

impl FixCounts {
    /// `None` if the fix of no finding was computed.
    pub fn new<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Option<Self> {
        let mut counts = None::<Self>;
        for fix in findings.into_iter().filter_map(|finding| finding.fix.as_deref()) {
            let counts = counts.get_or_insert_default();
            *match fix.safety() {
                Some(Safety::Safe) => &mut counts.safe_count,
                Some(Safety::Unsafe) => &mut counts.unsafe_count,
                None => &mut counts.unavailable_count,
            } += 1;
        }
        counts
    }
}
