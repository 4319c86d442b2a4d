//! `check` reads whole kernels, and finds what Clang finds in them.

use std::collections::BTreeSet;

use crate::support::{clang, floatty, recording, repository, run};

/// The `line:column` of each warning.
fn parse_locations(output: &str) -> BTreeSet<String> {
    let location = |line: &str| Some(line.split_once(".cl:")?.1.split_once(": warning")?.0.into());
    output.lines().filter_map(location).collect()
}

#[test]
fn kernel_diagnostic_locations_match_clang() {
    for (name, version) in [("calls", "-cl-std=CL1.2"), ("atomics", "-cl-std=CL2.0")] {
        let path = repository(&format!("tests/builtin/kernels/{name}.cl"));
        let expected = recording(&format!("builtin/{name}.cl.txt"), || {
            let flags = "double-promotion implicit-float-conversion float-conversion format \
                         literal-conversion literal-range implicit-int-float-conversion";
            let mut command = clang();
            command.args(["--target=spir64", "-fsyntax-only", "-Wno-everything", version]);
            let output = run(
                command.args(flags.split(' ').map(|warning| format!("-W{warning}"))).arg(&path),
                "",
            );
            assert_eq!(output.code, Some(0), "{}", output.stderr);
            parse_locations(&output.stderr).into_iter().map(|location| location + "\n").collect()
        });
        let options =
            ["check", "--output", "short", "--select", "all", "--ignore", "math-promotion"];
        let found = run(floatty().args(options).arg(&path).args(["--", version]), "").stdout;
        assert!(found.contains("[double-promotion]") && !found.contains("[unchecked]"), "{found}");
        assert_eq!(parse_locations(&found), expected.lines().map(String::from).collect());
    }
}
