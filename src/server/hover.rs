//! The hover: an expression's type, its implicit conversions and the routines that it calls.

use std::ops::Range;

use gen_lsp_types::{Hover, MarkupContent, MarkupKind, TextDocumentPositionParams};

use super::text::Text;
use super::workspace::Workspace;
use crate::ir::ConversionContext;
use crate::lint::{ExpressionInfo, ImplicitConversion, Step};

const MAX_STEP_COUNT: usize = 24;
/// How many bytes of an expression are quoted.
const MAX_QUOTE_LENGTH: usize = 60;

pub fn make_hover(workspace: &mut Workspace, params: &TextDocumentPositionParams) -> Option<Hover> {
    let (path, document) = workspace.get_document(&params.text_document.uri)?;
    let text = &document.text;
    let infos = workspace.session.inspect(&path, text.to_offset(params.position));
    let range = text.to_range(infos.first()?.1.range.clone());
    let mut sections = Vec::<(Vec<&str>, &ExpressionInfo)>::new();
    for (target, info) in &infos {
        match sections.iter_mut().find(|(_, other)| *other == info) {
            Some((targets, _)) if targets.contains(&&**target) => {}
            Some((targets, _)) => targets.push(target),
            None => sections.push((vec![target], info)),
        }
    }
    let sections = sections.iter().map(|(targets, info)| describe_expression(info, targets, text));
    let value = Vec::from_iter(sections).join("\n\n");
    let contents = match workspace.client.has_markdown_hover {
        true => MarkupContent::new(MarkupKind::Markdown, make_code_block(&value)),
        false => MarkupContent::new(MarkupKind::PlainText, value),
    };
    Some(Hover::new(contents.into(), range))
}

fn describe_expression(info: &ExpressionInfo, targets: &[&str], text: &Text) -> String {
    let (subject, targets) = (quote(text, &info.range), targets.join(", "));
    let mut lines = vec![format!("`{subject}` has type {} on {targets}", info.type_name)];
    lines.extend(info.steps.iter().take(MAX_STEP_COUNT).map(|step| describe_step(step, text)));
    let omitted_count = info.steps.len().saturating_sub(MAX_STEP_COUNT);
    lines.extend((omitted_count > 0).then(|| format!("and {omitted_count} more")));
    lines.join("\n  ")
}

fn describe_step(step: &Step, text: &Text) -> String {
    let mut parts = Vec::from_iter(step.conversions.iter().map(describe_conversion));
    parts
        .extend((!step.routines.is_empty()).then(|| format!("calls {}", step.routines.join(", "))));
    format!("`{}`: {}", quote(text, &step.range), parts.join("; "))
}

fn describe_conversion(
    ImplicitConversion { from, to, context, .. }: &ImplicitConversion,
) -> String {
    let context = match context {
        ConversionContext::Operand => "operand",
        ConversionContext::ConditionalBranch => "branch of ?:",
        ConversionContext::Assignment => "assignment",
        ConversionContext::Initializer => "initializer",
        ConversionContext::Argument => "argument",
        ConversionContext::Variadic => "variadic argument",
        ConversionContext::Return => "return value",
        ConversionContext::Condition => "condition",
    };
    format!("{from} to {to} ({context})")
}

/// The start of the text in `range`, on one line.
fn quote(text: &Text, range: &Range<usize>) -> String {
    let source = String::from_utf8_lossy(text.bytes().get(range.clone()).unwrap_or_default());
    let line = Vec::from_iter(source.split_whitespace()).join(" ");
    match line.floor_char_boundary(MAX_QUOTE_LENGTH) {
        length if length < line.len() => format!("{}…", &line[..length]),
        _ => line,
    }
}

/// `text` in a fence that nothing in it can close.
fn make_code_block(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}
