//! The facts about other configurations that fixes need, from libclang's preprocessing record.

use super::locations::Locations;
use crate::clang::syntax::Unit;
use crate::ir::{Inclusion, PreprocessorFacts};

/// The operands of `#` and `##` are not listed: their expressions are marked as exposed.
pub fn collect_facts(locations: &mut Locations, unit: &Unit) -> PreprocessorFacts {
    let record = &unit.preprocessing;
    // The code that an error hides may define or declare anything.
    let mut facts =
        PreprocessorFacts { has_missing_header: !unit.errors.is_empty(), ..Default::default() };
    for &(start, end) in &record.skipped_ranges {
        let file = locations.load_file(start.file);
        if end as usize <= locations.sources().bytes(file).len() {
            facts.skipped_ranges.push((file, start.offset..end));
        }
    }
    for &(position, header) in &record.inclusions {
        let location = locations.locate_position(position);
        let file = locations.load_file(position.file);
        let rest =
            locations.sources().bytes(file).get(position.offset as usize..).unwrap_or_default();
        let words = rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"_\"<".contains(byte));
        let mut words = words.filter(|word| !word.is_empty()).take(2);
        let is_computed = !words.any(|word| word.contains(&b'"') || word.contains(&b'<'));
        let header = locations.load_file(header);
        facts.inclusions.push(Inclusion { location, header, is_computed });
    }
    let system_files = (0..record.files.len()).filter(|&index| record.files[index].is_system);
    facts.system_headers.extend(system_files.map(|index| locations.load_file(index)));
    facts
}
