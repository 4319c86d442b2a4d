//! A valid program has the properties of `source`, is read whole, and has the same findings in
//! whichever order its targets come.

#![no_main]

use floatty::lint::Rule;
use floatty_fuzz::check;
use floatty_fuzz::program::Program;

libfuzzer_sys::fuzz_target!(|input: ([u8; 2], Program)| {
    let (targets, Program(source)) = input;
    let [first, second] = targets.map(check::c_configuration);
    let report = check::assert_properties(source.as_bytes(), &[first, second]).unwrap();
    let summary = check::summarize_findings(&report);
    assert!(summary.iter().all(|(_, rule, _)| *rule != Rule::Unchecked), "{summary:?}");
    let reversed = check::report(source.as_bytes(), &[second, first]).unwrap();
    assert_eq!(report.findings(), reversed.findings());
});
