//! Files of static assertions about types and constants, which both Clang and the front end must accept.

use crate::{LINUX, read, read_for, support};

const CASES: [&str; 3] = ["declarations.c", "expressions.c", "initializers.c"];
const TARGETS: [&str; 4] = [LINUX, "thumbv7em-none-eabihf", "x86_64-pc-windows-msvc", "avr"];

fn include_directives(case: &str) -> String {
    format!("#include \"{case}\"\n")
}

#[test]
#[ignore = "needs Clang 22"]
fn live_clang_accepts_the_cases() {
    for target in TARGETS {
        for case in CASES {
            let mut clang = support::clang();
            clang
                .args(["-fsyntax-only", "-w", "-Wno-implicit-int", "-fno-ms-compatibility"])
                .args([&format!("--target={target}"), "-xc", "-"])
                .current_dir(support::repository("tests/front_end/cases"));
            let run = support::run(&mut clang, include_directives(case));
            assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{target} {case}");
        }
    }
}

#[test]
fn static_assertions_pass_on_every_target() {
    for target in TARGETS {
        for case in CASES {
            assert_eq!(
                read_for(target, &[], &include_directives(case)).problems,
                [""; 0],
                "{target} {case}"
            );
        }
    }
}

#[test]
fn assertion_fails_if_false_or_not_constant() {
    let found = read("#include \"assertions.h\"\nint i;\nHAS_TYPE(i, long);\nASSERT(i);\n");
    assert_eq!(
        found.problems,
        ["3: static assertion failed", "4: expected an integer constant expression"]
    );
}
