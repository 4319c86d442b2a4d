//! Overloaded builtins, against the recorded answers of Tint and Clang.

#[path = "../support/mod.rs"]
mod support;

mod c_family;
#[cfg(feature = "cli")]
mod command;
mod dxil;
mod hlsl;
#[cfg(feature = "cli")]
mod kernels;
mod opencl;
mod wgsl;

/// Compares each line `question => answer` of a recording against `ours`, and returns their number.
fn compare(recording: &str, mut ours: impl FnMut(&str, &str) -> Result<(), String>) -> usize {
    let cases: Vec<_> = recording.lines().filter_map(|line| line.split_once(" => ")).collect();
    let disagreement = |&(question, answer): &(&str, &str)| {
        ours(question, answer).err().map(|ours| format!("{question} => {answer}, not {ours}"))
    };
    let disagreements: Vec<_> = cases.iter().filter_map(disagreement).collect();
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    cases.len()
}

/// Splits `name(a, b)`.
fn split_call(call: &str) -> (&str, Vec<&str>) {
    let (name, arguments) = call.strip_suffix(')').unwrap().split_once('(').unwrap();
    (name, arguments.split_terminator(", ").collect())
}
