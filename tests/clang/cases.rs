//! Findings about generated code, against what real compilers generate for `cases/`.

use std::collections::BTreeSet;
use std::process::Command;

use crate::project::{Json, Project};
use crate::support::{self, repository, run};

/// The lines of `name` where `rule` has a finding, with `options` after the file.
fn find_reported_lines(name: &str, rule: &str, options: &str) -> BTreeSet<u64> {
    let text = std::fs::read_to_string(repository("tests/clang/cases").join(name)).unwrap();
    let Json { findings, .. } =
        Project::new(&[(name, &text)]).json(&format!("--select {rule} {name} {options}"));
    assert!(findings.iter().all(|finding| finding["rule"] == rule), "{findings:#?}");
    findings.iter().map(|finding| finding["line"].as_u64().unwrap()).collect()
}

/// The lines of `name` for which `compiler` generates an instruction that `is_selected`.
pub fn find_compiled_lines(
    compiler: &mut Command,
    name: &str,
    is_selected: fn(&str) -> bool,
) -> BTreeSet<u64> {
    let output =
        run(compiler.args(["-o", "-"]).arg(repository("tests/clang/cases").join(name)), "");
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    let (mut lines, mut line) = (BTreeSet::new(), None::<u64>);
    for text in output.stdout.lines() {
        match Vec::from_iter(text.split_whitespace())[..] {
            // The other files are headers.
            [".loc", file, number, ..] => line = (file == "1").then(|| number.parse().unwrap()),
            _ => lines.extend(line.filter(|_| is_selected(text.trim()))),
        }
    }
    assert!(lines.len() > 5, "the compiler generated too few instructions: {lines:?}");
    lines
}

pub fn is_double_arithmetic(instruction: &str) -> bool {
    instruction.contains(".f64")
        && ["add.", "mul.", "fma.", "setp."].iter().any(|name| instruction.starts_with(name))
}

#[test]
#[ignore = "needs libclang and arm-none-eabi-g++"]
fn soft_double_is_in_the_code_that_gcc_emits() {
    let flags = "-std=c++20 -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16";
    let mut gcc = Command::new("arm-none-eabi-g++");
    let expected =
        find_compiled_lines(gcc.args(["-S", "-g"]).args(flags.split(' ')), "emitted.cpp", |text| {
            text == "bl\t__aeabi_dmul"
        });
    let options = format!("--target arm-none-eabi --compiler gcc -- {flags}");
    assert_eq!(find_reported_lines("emitted.cpp", "soft-double", &options), expected);
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn device_double_is_in_the_ptx() {
    let mut clang = support::clang();
    clang.args([
        "-S",
        "--cuda-device-only",
        "-nocudainc",
        "-nocudalib",
        "-O2",
        "-gline-tables-only",
    ]);
    let expected = find_compiled_lines(&mut clang, "kernels.cu", is_double_arithmetic);
    for options in ["-- -fgpu-rdc", "-- -fgpu-rdc -x hip"] {
        assert_eq!(
            find_reported_lines("kernels.cu", "device-double", options),
            expected,
            "{options}"
        );
    }
}
