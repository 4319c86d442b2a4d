//! A compiler and its options, as an entry of a compilation database: `command` and `arguments` give
//! the same findings, warnings or error, and a launcher before the compiler changes nothing.

#![no_main]

use std::fs;
use std::path::Path;

use floatty::project::{FrontEndChoice, Project, ProjectOptions, QueryDriver, RunOptions};
use serde_json::{Value, json};

/// Between them, these have every style of options.
const COMPILERS: [&str; 8] =
    ["gcc", "clang", "arm-none-eabi-gcc", "cl", "clang-cl", "iccarm", "armcc", "armcl"];

const SOURCE: &str =
    "#ifndef GAIN\n#define GAIN 0.1\n#endif\nfloat f(float x) { return x * GAIN; }\n";

/// Everything that a run reports for the database with `key` set to `value`.
fn describe_run(directory: &Path, key: &str, value: Value) -> String {
    let database = json!([{"directory": directory, "file": "a.c", key: value}]);
    fs::write(directory.join("compile_commands.json"), database.to_string()).unwrap();
    let mut options = ProjectOptions::default();
    options.build_directory = Some(directory.into());
    options.query_driver = QueryDriver::Disabled;
    options.front_end = Some(FrontEndChoice::Builtin);
    let result = Project::load(&options).and_then(|project| {
        let warnings = Vec::from_iter(project.warnings().map(String::from));
        Ok((warnings, project.run(RunOptions::default(), &|_, _| {})?))
    });
    format!("{result:?}")
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, Ok(line))) =
        input.split_first().map(|(first, rest)| (first, str::from_utf8(rest)))
    else {
        return;
    };
    let options = line.split_ascii_whitespace();
    // A path with a directory could name any file. Only an option of `cl` starts with a slash.
    if options
        .clone()
        .any(|word| word.strip_prefix('/').unwrap_or(word).contains(['/', '\\', '\'']))
    {
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    fs::write(directory.join("a.c"), SOURCE).unwrap();
    let compiler = COMPILERS[usize::from(choice) % COMPILERS.len()];
    let mut arguments = Vec::from_iter([compiler].into_iter().chain(options).chain(["a.c"]));
    let expected = describe_run(directory, "arguments", json!(arguments));
    let command = format!("{compiler} '{}'", arguments[1..].join("' '"));
    assert_eq!(describe_run(directory, "command", json!(command)), expected);
    arguments.insert(0, "ccache");
    assert_eq!(describe_run(directory, "arguments", json!(arguments)), expected);
});
