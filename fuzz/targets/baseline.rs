//! Any bytes as a baseline file: it is rejected and left unchanged, or an update makes it match.
//! The same bytes as a source file: the baseline still matches after indentation.

#![no_main]

use std::fs;
use std::path::Path;

use floatty::project::{
    BaselineMode, Project, ProjectError, ProjectOptions, Results, RunOptions, SettingsFile,
};
use floatty_fuzz::check;

const SOURCE: &[u8] = b"int hot(float v) { return v > 36.6; }\n";

fn run_check(directory: &Path, mode: BaselineMode) -> Result<Results, ProjectError> {
    let mut options = ProjectOptions::default();
    options.paths.push(directory.into());
    options.targets.push("thumbv7em-none-eabihf".into());
    options.baseline = Some(directory.join("baseline.json"));
    options.settings_file = SettingsFile::Disabled;
    let mut run_options = RunOptions::default();
    run_options.baseline_mode = mode;
    Project::load(&options)?.run(run_options, &|_, _| {})
}

fn assert_baseline_matches(directory: &Path) {
    let results = run_check(directory, BaselineMode::Compare).unwrap();
    assert_eq!((results.findings, results.baseline.unwrap().unmatched_count), (vec![], 0));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let [source, baseline] = ["a.c", "baseline.json"].map(|name| directory.join(name));
    fs::write(&source, SOURCE).unwrap();
    fs::write(&baseline, input).unwrap();
    match run_check(directory, BaselineMode::Update) {
        Ok(_) => assert_baseline_matches(directory),
        Err(_) => assert_eq!(fs::read(&baseline).unwrap(), input),
    }

    // An `#include` could read any file.
    if check::has_absolute_path(input) || input.contains(&b'#') {
        return;
    }
    fs::remove_file(&baseline).unwrap();
    fs::write(&source, [SOURCE, input].concat()).unwrap();
    run_check(directory, BaselineMode::Update).unwrap();
    fs::write(&source, [b"\r\n\t", SOURCE, b"  ", input].concat()).unwrap();
    assert_baseline_matches(directory);
});
