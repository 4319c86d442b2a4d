//! Findings as diagnostics.

use std::path::Path;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
    Range,
};

use super::capabilities::SERVER_NAME;
use super::text::Text;
use super::workspace::{DocumentCache, Workspace};
use crate::lint::{CauseKind, Finding, Rule, Span};
use crate::project::DocumentFindings;
use crate::report::describe_fix;

/// A generated table can have a million findings, which no editor can display.
const MAX_DIAGNOSTIC_COUNT: usize = 10_000;

/// Converts the findings of one document.
pub struct DiagnosticConverter<'a> {
    text: &'a Text,
    has_several_targets: bool,
    documents: DocumentCache<'a>,
}

impl<'a> DiagnosticConverter<'a> {
    pub fn new(workspace: &'a Workspace, real_path: &Path, text: &'a Text) -> Self {
        let has_several_targets = workspace.session.has_several_targets(real_path);
        Self { text, has_several_targets, documents: DocumentCache::new(workspace) }
    }

    pub fn convert_all(&mut self, selected: &DocumentFindings) -> Vec<Diagnostic> {
        let DocumentFindings { findings, unchecked_in_headers, .. } = selected;
        let shown = findings.iter().take(MAX_DIAGNOSTIC_COUNT);
        let mut diagnostics = Vec::from_iter(shown.map(|finding| self.convert(finding)));
        if let Some(next) = findings.get(MAX_DIAGNOSTIC_COUNT) {
            let count = findings.len() - MAX_DIAGNOSTIC_COUNT;
            let message = format!("{count} more findings are not shown; run `floatty check`");
            diagnostics.push(Diagnostic { message: message.into(), ..self.convert(next) });
        }
        // Later errors in the headers usually follow from the first.
        diagnostics.extend(unchecked_in_headers.first().map(|finding| {
            let (file, line) = (finding.span.file.display(), finding.span.caret.line);
            Diagnostic {
                range: Range::default(),
                message: format!("in {file}:{line}: {}", finding.message).into(),
                related_information: self.relate(&finding.span, &finding.message),
                ..self.convert(finding)
            }
        }));
        diagnostics
    }

    pub fn convert(&mut self, finding: &Finding) -> Diagnostic {
        let cause = &finding.cause;
        let mut lines = vec![finding.message.clone()];
        lines.extend(finding.notes.iter().map(|note| format!("note: {note}")));
        if self.has_several_targets {
            lines.push(format!("note: on {}", finding.targets.join(", ")));
        }
        // Other files can still make a safe fix unsafe, so only the absence of one is certain.
        if finding.fix.as_ref().is_some_and(|fix| fix.safety().is_none()) {
            lines.extend(describe_fix(finding).map(|reason| format!("note: {reason}")));
        }
        lines.extend(cause.help.iter().map(|help| format!("help: {help}")));
        Diagnostic {
            range: self.text.to_range(finding.span.byte_range()).unwrap_or_default(),
            severity: Some(match finding.rule {
                // The compiler's own language server reports the syntax errors as errors.
                Rule::Unchecked => DiagnosticSeverity::Information,
                _ => DiagnosticSeverity::Warning,
            }),
            code: Some(Code::String(finding.rule.name().into())),
            source: Some(SERVER_NAME.into()),
            message: lines.join("\n").into(),
            tags: (finding.rule == Rule::UnusedSuppression)
                .then(|| vec![DiagnosticTag::Unnecessary]),
            related_information: (cause.kind != CauseKind::Expression)
                .then(|| self.relate(&cause.span, &cause.message))
                .flatten(),
            ..Diagnostic::default()
        }
    }

    fn relate(&mut self, span: &Span, message: &str) -> Option<Vec<DiagnosticRelatedInformation>> {
        let document = self.documents.get(&span.file)?;
        let location =
            Location::new(document.uri.clone(), document.text.to_range(span.byte_range())?);
        Some(vec![DiagnosticRelatedInformation::new(location, message.to_owned())])
    }
}
