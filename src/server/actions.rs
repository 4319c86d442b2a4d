//! Code actions: the fix of a finding, all safe fixes of a file, and suppression comments.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::ptr;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind,
    OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier, TextEdit,
    WorkspaceEdit,
};

use super::capabilities::FIX_ALL_KIND;
use super::diagnostics::DiagnosticConverter;
use super::suppression::make_suppression;
use super::workspace::{Document, DocumentCache, Workspace};
use crate::lint::{FileEdits, Finding, Fix, Safety};
use crate::report::describe_reason;

/// A request for a whole generated table must not take quadratic time.
const MAX_SUPPRESSION_COUNT: usize = 100;

pub fn list_code_actions(workspace: &mut Workspace, params: &CodeActionParams) -> Vec<CodeAction> {
    let Some((path, document)) = workspace.get_document(&params.text_document.uri) else {
        return Vec::new();
    };
    let context = &params.context;
    // A kind also selects the kinds below it: `source` selects `source.fixAll.floatty`.
    let is_requested = |kind: CodeActionKind| match &context.only {
        Some(kinds) => kinds.iter().any(|only| format!("{kind}.").starts_with(&format!("{only}."))),
        None => {
            kind != FIX_ALL_KIND || context.trigger_kind != Some(CodeActionTriggerKind::Automatic)
        }
    };
    let selection = document.text.to_byte_range(params.range);
    let is_selected = |finding: &Finding| is_touching(&finding.span.byte_range(), &selection);
    let mut findings = workspace.session.list_findings(&path).findings;
    let has_findings = !findings.is_empty();
    findings.retain(is_selected);
    let mut actions = Vec::new();
    if !findings.is_empty() && is_requested(CodeActionKind::QuickFix) {
        let fixable = workspace.session.list_fixable_findings(&path, is_selected);
        let mut builder = ActionBuilder::new(workspace, &path, &document);
        actions.extend(builder.list_fixes(&fixable, &findings));
        actions.extend(builder.list_suppressions(&findings));
    }
    if has_findings && is_requested(FIX_ALL_KIND) {
        let is_safe_in_file = |finding: &Finding| {
            finding.fix.as_ref().is_some_and(|fix| {
                fix.safety() == Some(Safety::Safe)
                    && fix.edits().iter().all(|file| file.real_path == path)
            })
        };
        let fixable = workspace.session.list_fixable_findings(&path, is_safe_in_file);
        actions.extend(ActionBuilder::new(workspace, &path, &document).make_fix_all(&fixable));
    }
    actions
}

fn is_touching(left: &Range<usize>, right: &Range<usize>) -> bool {
    left.start <= right.end && right.start <= left.end
}

struct ActionBuilder<'a> {
    document: &'a Document,
    has_versioned_edits: bool,
    documents: DocumentCache<'a>,
    converter: DiagnosticConverter<'a>,
    /// The files whose text was compared with the checked one, and the result.
    verified_files: BTreeMap<&'a Path, bool>,
}

impl<'a> ActionBuilder<'a> {
    fn new(workspace: &'a Workspace, real_path: &Path, document: &'a Document) -> Self {
        Self {
            document,
            has_versioned_edits: workspace.client.has_versioned_edits,
            documents: DocumentCache::new(workspace),
            converter: DiagnosticConverter::new(workspace, real_path, &document.text),
            verified_files: BTreeMap::new(),
        }
    }

    /// An action for each fix of `fixable`. It refers to the diagnostics of `published`.
    fn list_fixes(&mut self, fixable: &'a [Finding], published: &[Finding]) -> Vec<CodeAction> {
        let make_key = |finding: &Finding| (finding.span.byte_range(), finding.rule);
        let published = HashMap::<_, _>::from_iter(
            published.iter().map(|finding| (make_key(finding), finding)),
        );
        let make_action = |(fix, findings): (&'a Fix, Vec<&Finding>)| {
            let resolved = findings.iter().filter_map(|finding| published.get(&make_key(finding)));
            let diagnostics =
                Vec::from_iter(resolved.map(|finding| self.converter.convert(finding)));
            (!diagnostics.is_empty()).then_some(())?;
            Some(CodeAction {
                title: describe_fix(fix, findings[0])?,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(diagnostics),
                is_preferred: Some(fix.safety() == Some(Safety::Safe)),
                edit: Some(self.convert_edits(fix.edits().iter())?),
                ..CodeAction::default()
            })
        };
        group_by_fix(fixable).into_iter().filter_map(make_action).collect()
    }

    fn make_fix_all(&mut self, fixable: &'a [Finding]) -> Option<CodeAction> {
        (!fixable.is_empty()).then_some(())?;
        let files = group_by_fix(fixable).into_iter().flat_map(|(fix, _)| fix.edits());
        Some(CodeAction {
            title: "Apply all safe floatty fixes in this file".into(),
            kind: Some(FIX_ALL_KIND),
            edit: Some(self.convert_edits(files)?),
            ..CodeAction::default()
        })
    }

    fn list_suppressions(&mut self, findings: &[Finding]) -> Vec<CodeAction> {
        let (document, mut seen) = (self.document, HashSet::new());
        let distinct =
            findings.iter().filter(|finding| seen.insert((finding.span.caret.line, finding.rule)));
        let make_action = |finding: &Finding| {
            let (offset, comment) = make_suppression(finding, &document.text)?;
            let edit = TextEdit::new(document.text.to_range(offset..offset)?, comment);
            Some(CodeAction {
                title: format!(
                    "Suppress `{}` on line {}",
                    finding.rule.name(),
                    edit.range.start.line + 1
                ),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![self.converter.convert(finding)]),
                edit: Some(self.make_workspace_edit(vec![(identify(document), vec![edit])])),
                ..CodeAction::default()
            })
        };
        distinct.take(MAX_SUPPRESSION_COUNT).filter_map(make_action).collect()
    }

    /// `None` if a file is no longer the text that was checked, or a position in it is ambiguous.
    fn convert_edits(
        &mut self,
        files: impl Iterator<Item = &'a FileEdits>,
    ) -> Option<WorkspaceEdit> {
        let mut by_path = BTreeMap::new();
        for file in files {
            let document = self.documents.get(&file.real_path)?;
            let is_unchanged = || file.apply(document.text.bytes()).is_some();
            self.verified_files.entry(&file.real_path).or_insert_with(is_unchanged).then_some(())?;
            let (_, edits) =
                by_path.entry(&file.real_path).or_insert_with(|| (identify(document), Vec::new()));
            for edit in &file.edits {
                edits.push(TextEdit::new(
                    document.text.to_range(edit.range.clone())?,
                    edit.after.clone(),
                ));
            }
        }
        Some(self.make_workspace_edit(by_path.into_values().collect()))
    }

    fn make_workspace_edit(
        &self,
        mut files: Vec<(OptionalVersionedTextDocumentIdentifier, Vec<TextEdit>)>,
    ) -> WorkspaceEdit {
        files.iter_mut().for_each(|(_, edits)| edits.sort_by_key(|edit| edit.range));
        let (files, mut edit) = (files.into_iter(), WorkspaceEdit::default());
        if self.has_versioned_edits {
            let changes = files.map(|(identifier, edits)| {
                TextDocumentEdit::new(identifier, edits.into_iter().map(Into::into).collect())
                    .into()
            });
            edit.document_changes = Some(changes.collect());
        } else {
            let changes =
                files.map(|(identifier, edits)| (identifier.text_document_identifier.uri, edits));
            edit.changes = Some(changes.collect());
        }
        edit
    }
}

fn identify(document: &Document) -> OptionalVersionedTextDocumentIdentifier {
    let identifier = TextDocumentIdentifier::new(document.uri.clone());
    OptionalVersionedTextDocumentIdentifier::new(document.version, identifier)
}

/// Each distinct fix in order, with the findings that share it.
fn group_by_fix(findings: &[Finding]) -> Vec<(&Fix, Vec<&Finding>)> {
    let (mut groups, mut indices) = (Vec::new(), HashMap::new());
    for finding in findings {
        let Some(fix) = finding.fix.as_deref() else { continue };
        let index = *indices.entry(ptr::from_ref(fix)).or_insert_with(|| {
            groups.push((fix, Vec::new()));
            groups.len() - 1
        });
        groups[index].1.push(finding);
    }
    groups
}

/// The title of the action, unless `fix` has no edits.
fn describe_fix(fix: &Fix, finding: &Finding) -> Option<String> {
    fix.safety()?;
    let mut title = format!("Fix `{}`", finding.rule.name());
    title.extend(finding.cause.help.iter().map(|help| format!(": {help}")));
    let other_files = fix.edits().iter().filter(|file| file.file != finding.span.file);
    let names = Vec::from_iter(
        other_files.filter_map(|file| Some(file.file.file_name()?.to_string_lossy())),
    );
    title.extend((!names.is_empty()).then(|| format!(" (edits {})", names.join(", "))));
    title.extend(fix.reason().map(|reason| format!(" (unsafe: {})", describe_reason(reason))));
    Some(title)
}
