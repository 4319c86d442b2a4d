//! The syntax of a suppression comment: `floatty: ignore[rule, …]`.

use std::ops::Range;

use memchr::memmem;

use crate::lint::rule::{Rule, RuleSet};

pub const MARKER: &[u8] = b"floatty:";

/// The code that a directive applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Line,
    Function,
    File,
}

/// One `floatty: ignore…` of a comment. Its ranges are byte ranges of the file.
#[derive(Clone)]
pub struct Directive {
    pub range: Range<usize>,
    /// `None` if the directive is malformed, so that it suppresses nothing.
    pub scope: Option<Scope>,
    pub rules: RuleSet,
    pub unknown_names: Vec<Range<usize>>,
}

/// The directives in the `comment` range of `text`.
pub fn parse_directives(text: &[u8], comment: Range<usize>) -> Vec<Directive> {
    let markers = memmem::find_iter(&text[comment.clone()], MARKER);
    let mut starts: Vec<_> = markers.map(|offset| comment.start + offset).collect();
    starts.push(comment.end);
    starts
        .array_windows()
        .filter_map(|&[start, end]| parse_directive(&text[..end], start))
        .collect()
}

/// Parses the directive whose marker is at `start`. It ends no later than `text`.
fn parse_directive(text: &[u8], start: usize) -> Option<Directive> {
    let offset_of = |suffix: &[u8]| text.len() - suffix.len();
    let rest = text[start + MARKER.len()..].trim_ascii_start().strip_prefix(b"ignore")?;
    let is_in_keyword = |byte: &&u8| byte.is_ascii_alphabetic() || b"-_".contains(byte);
    let (suffix, rest) = rest.split_at(rest.iter().take_while(is_in_keyword).count());
    let scope = match suffix {
        b"" => Some(Scope::Line),
        b"-function" => Some(Scope::Function),
        b"-file" => Some(Scope::File),
        _ => None,
    };
    let mut directive = Directive {
        range: start..offset_of(rest),
        scope: None,
        rules: RuleSet::NONE,
        unknown_names: Vec::new(),
    };
    if scope.is_some()
        && let Some(list) = rest.trim_ascii_start().strip_prefix(b"[")
        && let Some(length) = memchr::memchr(b']', list)
    {
        let mut offset = offset_of(list);
        (directive.scope, directive.range.end) = (scope, offset + length + 1);
        for item in list[..length].split(|&byte| byte == b',') {
            let name = offset + item.len() - item.trim_ascii_start().len();
            match parse_rule_name(String::from_utf8_lossy(item).trim()) {
                Some(rules) => directive.rules = directive.rules | rules.with_covered_rules(),
                None => directive.unknown_names.push(name..name + item.trim_ascii().len()),
            }
            offset += item.len() + 1;
        }
    }
    Some(directive)
}

fn parse_rule_name(name: &str) -> Option<RuleSet> {
    match name {
        "" => Some(RuleSet::NONE),
        "all" => {
            Some(RuleSet::ALL - RuleSet::from_iter([Rule::Unchecked, Rule::UnusedSuppression]))
        }
        _ => name.parse().ok(),
    }
}
