//! Descriptions that several output formats share.

use super::escape::FileLocation;
use crate::lint::{Cause, Finding, FixReason, FixReasonKind, Initializer, Safety};

/// Why a finding has no safe fix, if fixes were computed.
pub fn describe_fix(finding: &Finding) -> Option<String> {
    let reason =
        finding.fix.as_ref()?.reason().filter(|reason| reason.kind != FixReasonKind::NoEdit)?;
    let prefix = if reason.kind.is_blocking() { "no fix" } else { "the fix is unsafe" };
    Some(format!("{prefix}: {}", describe_reason(reason)))
}

/// The reason, followed by its location.
pub fn describe_reason(reason: &FixReason) -> String {
    match &reason.location {
        Some(location) => format!("{reason} ({})", FileLocation(&location.file, location.position)),
        None => reason.to_string(),
    }
}

pub const fn safety_name(safety: Safety) -> &'static str {
    match safety {
        Safety::Safe => "safe",
        Safety::Unsafe => "unsafe",
    }
}

/// What the findings of one report have in common.
#[derive(PartialEq, Eq, Hash)]
pub enum ReportKey<'a> {
    Initializer(&'a Initializer),
    Cause(&'a Cause),
}

impl<'a> ReportKey<'a> {
    pub fn new(finding: &'a Finding) -> Self {
        finding.initializer.as_deref().map_or(Self::Cause(&finding.cause), Self::Initializer)
    }
}
