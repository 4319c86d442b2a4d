//! The rules that comments and `per-file-ignores` suppress in a file.

mod comment;
mod functions;

use std::fmt::Debug;
use std::ops::Range;
use std::path::Path;

use memchr::memmem;

pub(super) use self::comment::Directive;
use self::comment::{MARKER, Scope, parse_directives};
use self::functions::find_function_definitions;
use super::{Rule, RuleSet};
use crate::source::{FileId, RawTokenKind, Sources};

/// Turns rules off by file. Their findings are suppressed as by an `ignore-file` comment.
pub trait PerFileIgnores: Debug + Send + Sync {
    /// The rules that are off in the file at `real_path`, which was reached as `name`.
    fn find_ignored_rules(&self, real_path: &Path, name: &Path) -> RuleSet;
}

/// A byte range in which rules are suppressed.
struct Region {
    range: Range<usize>,
    rules: RuleSet,
    /// The rules that had a finding in the range.
    reported_rules: RuleSet,
}

/// The suppressions of one file.
pub(super) struct Suppressions {
    ignored_rules: RuleSet,
    /// For each [`Scope`], sorted and disjoint.
    regions: [Vec<Region>; 3],
    /// Each directive, with its index in the regions of its scope.
    directives: Vec<(Directive, Option<usize>)>,
}

impl Suppressions {
    /// Reads the comments of `file`, in which `ignored_rules` are off anyway.
    pub fn read(sources: &Sources, file: FileId, ignored_rules: RuleSet) -> Self {
        let (regions, directives) = Default::default();
        let ignored_rules = ignored_rules.with_covered_rules();
        let mut suppressions = Self { ignored_rules, regions, directives };
        let text = sources.bytes(file);
        if memmem::find(text, MARKER).is_some() {
            suppressions.read_lines(sources, file);
            suppressions.read_functions(sources, file);
            suppressions.add_region(Scope::File, 0..usize::MAX, 0..suppressions.directives.len());
        }
        suppressions
    }

    /// Collects all directives, and adds the regions of those that apply to a line.
    fn read_lines(&mut self, sources: &Sources, file: FileId) {
        // The directives from this index on apply to the next line of code.
        let mut first_pending = 0;
        let (mut line_start, mut has_code, mut has_comment) = (0, false, false);
        for (kind, range) in sources.raw_layout(file) {
            match kind {
                RawTokenKind::Space => {}
                RawTokenKind::Token => has_code = true,
                RawTokenKind::Comment => {
                    let directives = parse_directives(sources.bytes(file), range);
                    self.directives
                        .extend(directives.into_iter().map(|directive| (directive, None)));
                    has_comment = true;
                }
                RawTokenKind::LineEnd => {
                    let pending = first_pending..self.directives.len();
                    if has_code || !has_comment {
                        first_pending = pending.end;
                    }
                    if has_code {
                        self.add_region(Scope::Line, line_start..range.end, pending);
                    }
                    (line_start, has_code, has_comment) = (range.end, false, false);
                }
            }
        }
    }

    fn read_functions(&mut self, sources: &Sources, file: FileId) {
        if self.directives.iter().all(|(directive, _)| directive.scope != Some(Scope::Function)) {
            return;
        }
        let (text, mut first_pending) = (sources.bytes(file), 0);
        let mut functions =
            find_function_definitions(sources.raw_items(file, 0)).into_iter().peekable();
        while let Some(function) = functions.next() {
            // A comment on the line of the closing brace belongs to the function that ends there.
            let gap = &text[function.end..functions.peek().map_or(text.len(), |next| next.start)];
            let end = function.end + memchr::memchr2(b'\n', b'\r', gap).unwrap_or(gap.len());
            let count =
                self.directives.partition_point(|(directive, _)| directive.range.start < end);
            self.add_region(Scope::Function, function, first_pending..count);
            first_pending = count;
        }
    }

    /// Applies to `range` those directives at `indices` that have `scope`.
    fn add_region(&mut self, scope: Scope, range: Range<usize>, indices: Range<usize>) {
        let (regions, mut rules) = (&mut self.regions[scope as usize], None);
        for (directive, region_index) in &mut self.directives[indices] {
            if directive.scope == Some(scope) {
                *region_index = Some(regions.len());
                rules = Some(rules.unwrap_or(RuleSet::NONE) | directive.rules);
            }
        }
        regions.extend(rules.map(|rules| Region { range, rules, reported_rules: RuleSet::NONE }));
    }

    /// Records a finding of `rule` that is located at `offset`, and returns whether it is suppressed.
    pub fn match_location(&mut self, rule: Rule, offset: u32) -> bool {
        // No scope is skipped, so that each matching comment counts as used.
        [Scope::Line, Scope::Function, Scope::File]
            .into_iter()
            .fold(self.ignored_rules.contains(rule), |is_suppressed, scope| {
                self.match_scope(scope, rule, offset) || is_suppressed
            })
    }

    /// Like [`Self::match_location`], for a finding whose cause or macro is spelled at `offset`.
    pub fn match_line(&mut self, rule: Rule, offset: u32) -> bool {
        self.match_scope(Scope::Line, rule, offset)
    }

    fn match_scope(&mut self, scope: Scope, rule: Rule, offset: u32) -> bool {
        let (regions, offset) = (&mut self.regions[scope as usize], offset as usize);
        let index = regions.partition_point(|region| region.range.end <= offset);
        regions.get_mut(index).filter(|region| region.range.contains(&offset)).is_some_and(
            |region| {
                region.reported_rules = region.reported_rules | rule.into();
                region.rules.contains(rule)
            },
        )
    }

    /// Each directive, and whether it has suppressed a finding.
    pub fn directives(&self) -> impl Iterator<Item = (&Directive, bool)> {
        self.directives.iter().map(|(directive, region_index)| {
            let is_used = directive.scope.zip(*region_index).is_some_and(|(scope, index)| {
                let region = &self.regions[scope as usize][index];
                directive.rules - region.reported_rules != directive.rules
            });
            (directive, is_used)
        })
    }
}
