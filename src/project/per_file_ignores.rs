//! The `per-file-ignores` table.

use std::path::Path;

use super::error::{ProjectError, Result};
use super::excludes::Excludes;
use crate::lint::{PerFileIgnores, Rule, RuleSet};

/// Patterns, each with the rules that are off in the files that it matches.
#[derive(Debug)]
pub struct IgnoreTable(Vec<Row>);

#[derive(Debug)]
struct Row {
    pattern: Excludes,
    is_negated: bool,
    rules: RuleSet,
}

impl IgnoreTable {
    /// The patterns of `rows` are relative to `directory`.
    pub fn new<'a>(
        rows: impl Iterator<Item = (&'a str, RuleSet)>,
        directory: &Path,
    ) -> Result<Self> {
        let build_row = |(pattern, rules): (&str, RuleSet)| {
            let negated = pattern.trim_start().strip_prefix('!');
            let patterns = [negated.unwrap_or(pattern).to_owned()];
            let pattern =
                Excludes::new([(&patterns, directory), (&[], directory)]).map_err(|error| {
                    match error {
                        ProjectError::Exclude(source) => ProjectError::PerFileIgnores(source),
                        other => other,
                    }
                })?;
            let rules = rules - Rule::Unchecked.into();
            Ok(Row { pattern, is_negated: negated.is_some(), rules })
        };
        rows.map(build_row).collect::<Result<_>>().map(Self)
    }
}

impl PerFileIgnores for IgnoreTable {
    fn find_ignored_rules(&self, real_path: &Path, name: &Path) -> RuleSet {
        let is_match = |row: &&Row| row.pattern.contains(real_path, name) != row.is_negated;
        self.0.iter().filter(is_match).map(|row| row.rules).collect()
    }
}
