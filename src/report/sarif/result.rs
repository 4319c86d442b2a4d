//! The `result` object of a finding.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::location::Locator;
use crate::lint::{CauseKind, Finding, Fix, Rule, Span};
use crate::report::describe::{describe_fix, safety_name};

/// A fix with more edits appears only in its first result, or the log would grow quadratically.
const MAX_REPEATED_EDITS: usize = 16;

pub struct ResultBuilder {
    locator: Locator,
    /// How many results have had each hash.
    hash_counts: FxHashMap<u64, u32>,
    written_fixes: FxHashSet<*const Fix>,
}

impl ResultBuilder {
    pub fn new(locator: Locator) -> Self {
        Self { locator, hash_counts: FxHashMap::default(), written_fixes: FxHashSet::default() }
    }

    pub fn make_result(&mut self, finding: &Finding) -> Value {
        let Finding { rule, span, targets, .. } = finding;
        let (message, related) = self.make_message(finding);
        let mut result = json!({
            "ruleId": rule.name(),
            "ruleIndex": Rule::ALL.iter().position(|other| other == rule),
            "level": "warning",
            "message": { "text": message },
            "locations": [{ "physicalLocation": self.locator.make_physical_location(span) }],
            "relatedLocations": related,
            "partialFingerprints": { "primaryLocationLineHash": self.make_fingerprint(finding) },
            "properties": { "targets": targets.iter().map(AsRef::as_ref).collect::<Vec<&str>>() },
        });
        if let Some(fix) = finding.fix.as_deref().and_then(|fix| self.make_fix(fix)) {
            result["fixes"] = json!([fix]);
        }
        result
    }

    /// The message and the related locations. GitHub shows only those that the message links to.
    fn make_message(&mut self, finding: &Finding) -> (String, Vec<Value>) {
        let Finding { cause, macros, .. } = finding;
        let (mut sentences, mut related) = (vec![escape_message(&finding.message)], Vec::new());
        let mut make_link = |span: &Span, text: &str| {
            let (id, text) = (related.len(), escape_message(text));
            if !self.locator.find_artifact(&span.file).exists {
                return text;
            }
            let location = self.locator.make_physical_location(span);
            related.push(
                json!({ "id": id, "physicalLocation": location, "message": { "text": text } }),
            );
            format!("[{text}]({id})")
        };
        if cause.kind != CauseKind::Expression {
            sentences.push(format!("Cause: {}", make_link(&cause.span, &cause.message)));
        }
        for note in macros {
            if let Some(span) = note.span.as_ref().filter(|&span| *span != cause.span) {
                let link = make_link(span, &format!("the macro `{}`", note.name));
                sentences.push(format!("Expanded from {link}"));
            }
        }
        sentences.extend(cause.help.iter().map(|help| format!("Help: {}", escape_message(help))));
        sentences
            .extend(describe_fix(finding).map(|note| format!("Note: {}", escape_message(&note))));
        (sentences.join(". ") + ".", related)
    }

    /// Like a baseline entry, it does not depend on line numbers, layout or messages.
    fn make_fingerprint(&mut self, finding: &Finding) -> String {
        let uri = &self.locator.find_artifact(&finding.span.file).uri;
        let function = finding.function.as_deref().unwrap_or_default();
        let hash = compute_fnv_hash([uri, finding.rule.name(), function, &finding.code]);
        let count = self.hash_counts.entry(hash).or_default();
        *count += 1;
        format!("{hash:016x}:{count}")
    }

    fn make_fix(&mut self, fix: &Fix) -> Option<Value> {
        let safety = fix.safety()?;
        let edit_count: usize = fix.edits().iter().map(|file| file.edits.len()).sum();
        if edit_count > MAX_REPEATED_EDITS && !self.written_fixes.insert(ptr::from_ref(fix)) {
            return None;
        }
        let description = match fix.reason() {
            Some(reason) => format!("Unsafe fix: {reason}."),
            None => "Safe fix: every result stays the same.".to_owned(),
        };
        let changes = fix.edits().iter().map(|edits| self.locator.make_artifact_change(edits));
        Some(json!({
            "description": { "text": escape_message(&description) },
            "artifactChanges": Vec::from_iter(changes),
            "properties": { "safety": safety_name(safety) },
        }))
    }
}

/// FNV-1a of null-terminated `fields`. The standard library's hashes may change between releases.
fn compute_fnv_hash(fields: [&str; 4]) -> u64 {
    let bytes = fields.into_iter().flat_map(|field| field.bytes().chain([0]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// In a message, brackets would start a link, and a backslash would escape one (§3.11.6).
fn escape_message(text: &str) -> String {
    escape_braces(text).replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
}

/// Single braces would be placeholders (§3.11.5).
pub fn escape_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
