//! The cost of a baseline of 100,000 findings.

use std::fs;

use crate::{Cost, support};

const FILE_COUNT: usize = 100;
const FUNCTIONS_PER_FILE: usize = 100;
/// Each has one finding, and so one entry of its own.
const LINES_PER_FUNCTION: usize = 10;

pub const NAME: &str = "a baseline of 100,000 findings";

pub fn measure_baseline() {
    let directory = tempfile::tempdir().unwrap();
    for file in 0..FILE_COUNT {
        let make_function = |function| {
            let make_line = |line| format!("    count += level > {line}.{file}{function}1;\n");
            let body: String = (0..LINES_PER_FUNCTION).map(make_line).collect();
            format!(
                "int count_{function}(float level, int count)\n{{\n{body}    return count;\n}}\n"
            )
        };
        let source: String = (0..FUNCTIONS_PER_FILE).map(make_function).collect();
        fs::write(directory.path().join(format!("{file}.c")), source).unwrap();
    }
    let measure = |arguments: &str| {
        let mut command = support::floatty();
        command.current_dir(directory.path());
        // Short output is the cheapest, so it shows the overhead most.
        command.args(["check", "--no-config", "--jobs", "1", "--output", "short"]);
        command.args(arguments.split(' '));
        Cost::measure_fastest(vec![command]).expect("floatty exits with 0")
    };
    println!("{NAME}");
    let without = measure("--exit-zero");
    without.print("without", without);
    measure("--baseline baseline.json --update-baseline").print("update", without);
    measure("--baseline baseline.json").print("with", without);
}
