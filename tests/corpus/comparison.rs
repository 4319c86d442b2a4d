//! Recall and precision against Clang, by file, line and flag.
//!
//! floatty differs from Clang on purpose in two ways.
//!
//! - `f *= 0.1` is a promotion. Such a finding is excluded only where Clang itself says that the
//!   statement's compound assignment is computed in a wider type.
//! - A branch of `?:` that a constant rules out has no findings. Clang's output does not tell which branches
//!   those are, so they get no allowance and count against recall.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::fs;

use crate::sets::Set;
use crate::warnings::{self, DOUBLE_PROMOTION, Location, Warning};

type WarningsByLocation = BTreeMap<Location, Vec<Warning>>;

pub struct Comparison {
    name: String,
    /// Clang's first error in each file that it rejects. Those files are left out on both sides.
    pub rejected: Vec<String>,
    pub unchecked: Vec<Warning>,
    clang: WarningsByLocation,
    floatty: WarningsByLocation,
    compound_assignments: usize,
}

impl Comparison {
    pub fn new(mut set: Set) -> Self {
        let (mut clang, mut rejected) = (Vec::new(), Vec::new());
        for file in std::mem::take(&mut set.files) {
            match warnings::collect_clang_warnings(&set, &file) {
                Ok(warnings) => {
                    clang.extend(warnings);
                    set.files.push(file);
                }
                Err(error) => rejected.push(error),
            }
        }
        assert!(!set.files.is_empty(), "Clang rejects every file: {rejected:#?}");
        let (unchecked, floatty) = warnings::collect_floatty_warnings(&set)
            .into_iter()
            .partition(|warning| warning.location.flag == "unchecked");
        let (clang, mut floatty) = (group_by_location(clang), group_by_location(floatty));
        let found = floatty.len();
        floatty.retain(|location, _| {
            clang.contains_key(location) || !is_wide_compound(location, &clang)
        });
        let compound_assignments = found - floatty.len();
        let name = format!("{} ({} files)", set.name, set.files.len());
        Self { name, rejected, unchecked, clang, floatty, compound_assignments }
    }

    /// The number of locations with a Clang warning.
    pub fn expected(&self) -> usize {
        self.clang.len()
    }

    pub fn recall(&self) -> f64 {
        compute_matched_fraction(&self.clang, &self.floatty)
    }

    pub fn precision(&self) -> f64 {
        compute_matched_fraction(&self.floatty, &self.clang)
    }
}

fn group_by_location(warnings: Vec<Warning>) -> WarningsByLocation {
    let mut locations = WarningsByLocation::new();
    for warning in warnings {
        locations.entry(warning.location.clone()).or_default().push(warning);
    }
    locations
}

fn find_unmatched<'a>(
    left: &'a WarningsByLocation,
    right: &'a WarningsByLocation,
) -> impl Iterator<Item = &'a Warning> {
    left.values().map(|warnings| &warnings[0]).filter(|first| !right.contains_key(&first.location))
}

fn compute_matched_fraction(left: &WarningsByLocation, right: &WarningsByLocation) -> f64 {
    1.0 - find_unmatched(left, right).count() as f64 / left.len().max(1) as f64
}

/// Clang points at a compound assignment's right side, which may be further down the statement.
fn is_wide_compound(location: &Location, clang: &WarningsByLocation) -> bool {
    let rest = read_source_lines(location).iter().take_while(|line| !line.contains(';')).count();
    let end = Location { line: location.line + rest + 1, flag: "", ..location.clone() };
    location.flag == DOUBLE_PROMOTION
        && clang
            .range(Location { flag: "", ..location.clone() }..end)
            .flat_map(|(_, warnings)| warnings)
            .any(|warning| warning.message.contains("when assigning computation result"))
}

/// The first few lines of source at `location`.
fn read_source_lines(location: &Location) -> Vec<String> {
    let bytes = fs::read(&location.file).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.lines().skip(location.line.saturating_sub(1)).take(10).map(String::from).collect()
}

fn columns(warnings: &[Warning]) -> BTreeSet<usize> {
    warnings.iter().map(|warning| warning.column).collect()
}

impl Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut show = |kind: &str, Warning { location, column, .. }: &Warning, detail: &str| {
            let (file, line, flag) = (location.file.display(), location.line, location.flag);
            let source = read_source_lines(location).into_iter().next().unwrap_or_default();
            writeln!(f, "{kind} {file}:{line}:{column} [{flag}] {detail}")?;
            writeln!(f, "    {:.160}", source.trim())
        };
        self.unchecked
            .iter()
            .try_for_each(|warning| show("unchecked", warning, &warning.message))?;
        find_unmatched(&self.clang, &self.floatty)
            .try_for_each(|warning| show("missed", warning, &warning.message))?;
        find_unmatched(&self.floatty, &self.clang)
            .try_for_each(|warning| show("extra", warning, &warning.message))?;
        let mut other_columns = 0;
        for (location, clang_warnings) in &self.clang {
            let Some(floatty_columns) =
                self.floatty.get(location).map(|warnings| columns(warnings))
            else {
                continue;
            };
            let clang_columns = columns(clang_warnings);
            // The same allowance as above, on a line that has other promotions too.
            let adds_compound = floatty_columns.is_superset(&clang_columns)
                && floatty_columns != clang_columns
                && is_wide_compound(location, &self.clang);
            if floatty_columns != clang_columns && !adds_compound {
                other_columns += 1;
                show(
                    "column",
                    &clang_warnings[0],
                    &format!("Clang {clang_columns:?}, floatty {floatty_columns:?}"),
                )?;
            }
        }
        self.rejected.iter().try_for_each(|error| writeln!(f, "left out: {error}"))?;
        write!(
            f,
            "{}: recall {:.2}% of {} locations, precision {:.2}% of {}, {} unchecked; {} wide \
             compound assignments excluded; columns differ at {other_columns} locations",
            self.name,
            100.0 * self.recall(),
            self.clang.len(),
            100.0 * self.precision(),
            self.floatty.len(),
            self.unchecked.len(),
            self.compound_assignments,
        )
    }
}
