//! The rules about runtime routines, against what real compilers emit and link.

mod build;
mod corpus;
mod link;
mod selection;

use floatty::dialect::Compiler::{Clang, Gcc};
use floatty::lint::{Rule, RuleSet};

use self::build::{Build, CORTEX_M0_PLUS, CORTEX_M4F, Calls, RV32F, is_float_routine, parse_calls};
use crate::support::{recording, repository};

fn soft_double_rules() -> RuleSet {
    [Rule::SoftDouble, Rule::SoftDoubleVararg].into_iter().collect()
}

/// Compares the lines of `source` that `rules` report with the recorded calls that `is_selected`.
fn assert_recorded_calls(
    source: &str,
    build: Build,
    rules: RuleSet,
    is_selected: impl FnMut(&str) -> bool,
) {
    let file = repository(&format!("tests/lint/{source}.c"));
    // An optimizer inverts and merges comparisons, so only unoptimized code has fixed names.
    let format_calls = |calls: Calls| -> String {
        let format_line = |((_, line), routines)| match build.level {
            "-O0" => format!("{line} {}\n", Vec::from_iter(routines).join(" ")),
            _ => format!("{line}\n"),
        };
        calls.into_iter().map(format_line).collect()
    };
    let expected = recording(&format!("lint/{source}-{build}.txt"), || {
        let mut flags = vec!["-g1".to_owned()];
        flags.extend((build.compiler == Gcc).then(|| "-fno-ipa-icf".to_owned()));
        format_calls(parse_calls(&build.compile(&file, &flags), is_selected))
    });
    assert_eq!(format_calls(build.run_floatty(&file, &[], rules)), expected, "{build}");
}

#[test]
fn each_kind_of_operation_names_its_routine() {
    for processor in [CORTEX_M4F, CORTEX_M0_PLUS, RV32F] {
        let build = Build::new(processor, Clang, "-O0");
        let needs_double = |routine: &str| processor.needs_double(routine);
        assert_recorded_calls("soft_double", build, soft_double_rules(), needs_double);
    }
}

#[test]
fn soft_double_follows_the_compiler_and_optimization_level() {
    for (compiler, level) in [(Gcc, "-O0"), (Gcc, "-Os"), (Clang, "-O0"), (Clang, "-O2")] {
        let build = Build::new(CORTEX_M4F, compiler, level);
        let needs_double = |routine: &str| CORTEX_M4F.needs_double(routine);
        assert_recorded_calls("shrinking", build, soft_double_rules(), needs_double);
    }
}

#[test]
fn soft_float_names_its_routine() {
    for compiler in [Gcc, Clang] {
        for processor in [CORTEX_M0_PLUS, CORTEX_M4F] {
            let build = Build::new(processor, compiler, "-O0");
            assert_recorded_calls("soft_float", build, Rule::SoftFloat.into(), is_float_routine);
        }
    }
}
