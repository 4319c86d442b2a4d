//! `--output sarif`: the Static Analysis Results Interchange Format, version 2.1.0.

mod location;
mod result;

use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use self::location::Locator;
use self::result::{ResultBuilder, escape_braces};
use super::describe::ReportKey;
use super::escape::write_json;
use super::totals::Totals;
use crate::lint::{Finding, Rule};
use crate::project::Results;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// GitHub rejects a run with more results.
const MAX_RESULTS: usize = 25_000;

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    invocations: [Value; 1],
    column_kind: &'static str,
    properties: Totals,
    #[serde(serialize_with = "serialize_results")]
    results: Vec<&'a Finding>,
}

/// Writes the log to `out`, and a warning to `log` if it omits findings.
pub fn write(out: &mut impl Write, log: &mut impl Write, results: &Results) -> io::Result<()> {
    let driver = json!({
        "name": "floatty",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Vec::from_iter(Rule::ALL.iter().copied().map(make_rule_descriptor)),
    });
    let mut invocation = json!({ "executionSuccessful": true });
    if results.findings.len() > MAX_RESULTS {
        let text = format!(
            "the SARIF log has only {MAX_RESULTS} of the {} findings, which is GitHub's limit; \
             use `--baseline` or `--output json`",
            results.findings.len()
        );
        writeln!(log, "warning: {text}")?;
        invocation["toolExecutionNotifications"] =
            json!([{ "level": "warning", "message": { "text": text } }]);
    }
    let run = Run {
        tool: json!({ "driver": driver }),
        invocations: [invocation],
        column_kind: "utf16CodeUnits",
        properties: Totals::new(results),
        results: select_findings(&results.findings),
    };
    write_json(out, &Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}

/// At most [`MAX_RESULTS`] findings, in order. The first finding of each cause or initializer has
/// priority, so that one table cannot displace the rest.
fn select_findings(findings: &[Finding]) -> Vec<&Finding> {
    let mut indices = Vec::from_iter(0..findings.len());
    if findings.len() > MAX_RESULTS {
        let mut keys = FxHashSet::default();
        let (first, repeated): (Vec<_>, Vec<_>) =
            indices.into_iter().partition(|&index| keys.insert(ReportKey::new(&findings[index])));
        indices = first.into_iter().chain(repeated).take(MAX_RESULTS).collect();
        indices.sort_unstable();
    }
    indices.into_iter().map(|index| &findings[index]).collect()
}

/// A tree of values for all results at once would take many times the memory of the findings.
fn serialize_results<S: Serializer>(
    findings: &[&Finding],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let locator = Locator::new(findings.first().map(|finding| &*finding.span.file));
    let mut builder = ResultBuilder::new(locator);
    serializer.collect_seq(findings.iter().map(|finding| builder.make_result(finding)))
}

fn make_rule_descriptor(rule: Rule) -> Value {
    json!({
        "id": rule.name(),
        "shortDescription": { "text": rule.summary() },
        "fullDescription": { "text": rule.summary() },
        "help": { "text": escape_braces(rule.page()), "markdown": escape_braces(rule.page()) },
        "defaultConfiguration": { "enabled": rule.is_default(), "level": "warning" },
    })
}
