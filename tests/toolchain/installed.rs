//! Queries of real compilers. Each compiler also compiles the source, which confirms its assertions.

use std::fs;
use std::process::Command;

use crate::commands::MICROSOFT_CASES;
use crate::harness::*;
use crate::project::{Json, Project};
use crate::support;

/// The standard output of `command`, which must succeed.
#[track_caller]
fn run_compiler(project: &Project, command: &str) -> String {
    let run =
        support::run(Command::new("sh").args(["-c", command]).current_dir(project.path("")), "");
    assert_eq!(run.code, Some(0), "{command}: {}", run.stderr);
    run.stdout
}

/// Both `command` and floatty, with each of `modes`, accept `source`.
#[track_caller]
fn assert_accepted(command: &str, source: &str, modes: &[&str]) {
    let project = make_project(&format!("{source}\n"), command);
    run_compiler(&project, &format!("{command} -c a.c"));
    for mode in modes {
        let run = check_without_warnings(&project, &format!("--select double-promotion {mode}"));
        assert_eq!(
            (run.counts()[0], run.counts()[2]),
            (1, 0),
            "{command} {mode}: {:?}",
            run.findings
        );
    }
}

const QUERY_AND_MODEL: &[&str] = &["", "--no-query-driver"];

#[test]
#[ignore = "needs Debian's cross compilers and picolibc"]
fn specs_select_the_c_library() {
    let source = "#include <stdio.h>\n#include <math.h>\n_Static_assert(__PICOLIBC__ >= 1, \"\");";
    assert_accepted("arm-none-eabi-gcc --specs=picolibc.specs", source, QUERY_AND_MODEL);
    let source = "#include <stdio.h>\n_Static_assert(_NANO_FORMATTED_IO, \"\");";
    assert_accepted(
        "arm-none-eabi-gcc --specs=nano.specs -specs=nosys.specs",
        source,
        QUERY_AND_MODEL,
    );
}

#[test]
#[ignore = "needs Debian's cross compilers"]
fn default_standard_is_the_compilers() {
    for program in ["gcc-12", "arm-none-eabi-gcc", "avr-gcc", "clang-22"] {
        assert_accepted(program, "typedef enum { false, true } bool;", QUERY_AND_MODEL);
    }
}

#[test]
#[ignore = "needs Debian's cross compilers"]
fn standard_headers_and_limits_are_read_with_the_queried_macros() {
    let headers = [
        "float", "limits", "stdarg", "stdbool", "stddef", "stdint", "inttypes", "math", "stdio",
        "stdlib",
    ];
    let source = headers.map(|name| format!("#include <{name}.h>\n")).concat()
        + "_Static_assert(INT32_MAX == 2147483647 && UINT8_C(255) == UCHAR_MAX && FLT_DIG == 6, \"\");\n\
           float limit(float x) { return fabs(x) < FLT_MAX && x > DBL_EPSILON ? x : INFINITY; }";
    for command in [
        "gcc",
        "clang-22",
        "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard",
        "avr-gcc -mmcu=atmega328p",
    ] {
        assert_accepted(command, &source, &[""]);
    }
    assert_accepted("gcc", "#include <sanitizer/asan_interface.h>\n", &[""]);
}

#[test]
#[ignore = "needs Debian's cross compilers"]
fn target_option_finds_the_installed_gcc() {
    let project =
        Project::new(&[("a.c", "#include <strings.h>\nint first(int x) { return ffs(x); }\n")]);
    run_compiler(&project, "arm-none-eabi-gcc -Werror -c a.c");
    assert_eq!(project.json("--target arm-none-eabi --compiler gcc").counts(), [1, 0, 0, 0]);
    assert_eq!(project.json("--target arm-none-eabi").counts(), [1, 0, 1, 0]);
}

#[test]
#[ignore = "needs Debian's cross compilers"]
fn int32_type_is_the_compilers() {
    for (program, expected) in [("xtensa-lx106-elf-gcc", "int"), ("arm-none-eabi-gcc", "long")] {
        let source = format!(
            "#include <stdint.h>\n_Static_assert(_Generic((int32_t)0, {expected}: 1), \"\");"
        );
        assert_accepted(&format!("{program} -ffreestanding"), &source, QUERY_AND_MODEL);
    }
}

#[test]
#[ignore = "needs Debian's cross compilers"]
fn software_double_agrees_with_the_assembly() {
    for command in [
        "arm-none-eabi-gcc -mcpu=arm1176jzf-s -mthumb -mfloat-abi=softfp",
        "arm-none-eabi-gcc -mcpu=arm1176jzf-s -mfloat-abi=softfp",
        "arm-none-eabi-gcc -mcpu=arm926ej-s -mfloat-abi=softfp",
        "clang-22 --target=arm-none-eabi -mcpu=arm1176jzf-s -mthumb -mfloat-abi=softfp",
        "clang-22 --target=arm-none-eabi -mcpu=arm926ej-s -mfloat-abi=softfp",
        "riscv64-unknown-elf-gcc",
        "riscv64-unknown-elf-gcc -march=rv32imafc -mabi=ilp32f",
        "xtensa-lx106-elf-gcc",
    ] {
        let project = make_project("double scale(double x) { return x * 0.1; }\n", command);
        let assembly = run_compiler(&project, &format!("{command} -S -o - a.c"));
        let has_call = assembly.contains("__aeabi_dmul") || assembly.contains("__muldf3");
        for mode in QUERY_AND_MODEL {
            let run = check_without_warnings(&project, &format!("--select soft-double {mode}"));
            assert_eq!(run.counts(), [1, has_call.into(), 0, 0], "{command} {mode}");
        }
    }
}

#[test]
#[ignore = "needs Clang 22"]
fn microsoft_options_agree_with_clang_cl() {
    for (options, condition) in MICROSOFT_CASES {
        let source = format!("#if !({condition})\n#error\n#endif");
        assert_accepted(&format!("clang-22 --driver-mode=cl {options}"), &source, QUERY_AND_MODEL);
    }
}

#[test]
#[ignore = "needs GCC and Clang 22"]
fn preprocessor_options_agree_with_the_compilers() {
    let source = format!("#include <a.h>\n{}", make_probe("X && !Y && FROM_HEADER"));
    for command in [
        "gcc --define-macro=X -Xassembler -DY -iprefix sdk/ -iwithprefixbefore include",
        "gcc --specs=./own.specs",
        "clang-22 --config=./own.cfg",
    ] {
        let project = make_project(&source, command);
        project.write("sdk/include/a.h", "#define FROM_HEADER 1\n");
        project.write("own.specs", "*cpp:\n+ -DX %{!O2:-Isdk/include}\n");
        project.write("own.cfg", "-DX\n-I<CFGDIR>/sdk/include\n");
        assert!(run_compiler(&project, &format!("{command} -E a.c")).contains("36.6"));
        assert_eq!(check_without_warnings(&project, "").locations(), ["a.c:3 double-promotion"]);
    }
}

#[test]
#[ignore = "needs GCC, Clang 22 and avr-gcc"]
fn compilers_accept_the_source_cases() {
    for (command, source) in crate::source::ACCEPTED_CASES {
        let warnings = "-Werror=conversion -Werror=double-promotion -Werror=format";
        run_compiler(
            &make_project(source, command),
            &format!("{command} {warnings} -fsyntax-only a.c"),
        );
    }
}

#[test]
#[ignore = "needs GCC"]
fn cached_answer_is_used_until_a_specs_file_changes() {
    let (sdk, cache) =
        (Project::new(&[("sdk/a.specs", "*cpp:\n+ -DLEVEL=1\n")]), Project::new(&[]));
    let command = format!("gcc --specs={}", sdk.path("sdk/a.specs").display());
    let project = make_project(&make_probe("LEVEL == 2"), &command);
    let count_findings = |cache_home| {
        let mut command = project.command("-p build --output json");
        Json::new(support::run(command.env("XDG_CACHE_HOME", cache_home), "")).counts()[1]
    };
    assert_eq!(count_findings(project.path("cache")), 0);
    assert!(!project.path("cache").exists());
    assert_eq!(count_findings(cache.path("")), 0);
    let entry =
        fs::read_dir(cache.path("floatty/queries")).unwrap().next().unwrap().unwrap().path();
    let altered = fs::read_to_string(&entry).unwrap().replace("LEVEL 1", "LEVEL 2");
    fs::write(&entry, altered).unwrap();
    assert_eq!(count_findings(cache.path("")), 1);
    sdk.write("sdk/a.specs", "*cpp:\n+ -DLEVEL=30\n");
    assert_eq!(count_findings(cache.path("")), 0);
    fs::write(&entry, "{").unwrap();
    assert_eq!(count_findings(cache.path("")), 0);
}

#[test]
#[ignore = "needs Clang 22"]
fn clang_warns_in_the_same_openmp_clauses() {
    let project = make_project(crate::source::OPENMP_SOURCE, "clang-22 -fopenmp");
    let log = run_compiler(&project, "clang-22 -fopenmp -Wdouble-promotion -fsyntax-only a.c 2>&1");
    let warnings = log.lines().filter(|line| line.ends_with("[-Wdouble-promotion]"));
    let lines = warnings.filter_map(|warning| warning.split(':').nth(1));
    let mut expected = Vec::from_iter(lines.map(|line| format!("a.c:{line} double-promotion")));
    // Clang checks a chunk size twice.
    expected.dedup();
    assert_eq!(check_with_model(&project), expected);
}
