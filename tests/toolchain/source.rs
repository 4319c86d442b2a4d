//! Source that compilers accept, and the built-in headers.

use crate::harness::*;
use crate::project::Project;

/// A command, and a source that it compiles without a floating-point or format warning.
pub const ACCEPTED_CASES: &[(&str, &str)] = &[
    ("clang-22", "void f(int n) { for ([[maybe_unused]] int i = 0; i < n; i++) {} }"),
    (
        "clang-22",
        "void f(int c, void *a) {\n\
             _Static_assert(sizeof *(c ? (float (*)[])a : (float (*)[3])a) == 12, \"\");\n\
             _Static_assert(sizeof ***(c ? (float (*(*)[2])[])a : (float (*(*)[])[3])a) == 12, \"\");\n\
         }",
    ),
    ("clang-22 -std=c17", "#define u8 1 +\n_Static_assert(u8'a' == 'b', \"\");"),
    ("clang-22 -std=c23", "#define u8 1 +\n_Static_assert(u8'a' == 'a', \"\");"),
    ("gcc-12 -w", "int f(void) { return undeclared(1); }"),
    ("clang-22 -Wno-everything", "int f(void) { return undeclared(1); }"),
    ("clang-22 -std=gnu89", "int f(void) { return g(1); }\nint g(a) int a; { return g(); }"),
    ("clang-22", "float _Complex f(float gain) { return gain * 2i; }"),
    ("clang-22", "int printf(const char *, int, ...);\nvoid f(void) { printf(\"%f\", 1); }"),
    ("clang-22 -std=c89", "#include <math.h>\nstatic int sqrtf;"),
    ("clang-22 -std=c99", "#include <float.h>\nint FLT_DECIMAL_DIG;"),
    ("gcc-12 -std=gnu99", "#include <float.h>\nint FLT_DECIMAL_DIG;"),
    (
        "clang-22",
        "#include <stdint.h>\n_Static_assert(sizeof(int_fast16_t) == 8 && UINT_FAST32_MAX == UINT64_MAX, \"\");",
    ),
    (
        "clang-22",
        "#include <stdio.h>\n#if !__GLIBC_PREREQ(2, 17) || !__has_include(<unistd.h>)\n#error\n#endif",
    ),
    ("clang-22", "#include <unistd.h>\nssize_t f(void) { return write(STDOUT_FILENO, \"\", 0); }"),
    (
        "avr-gcc",
        "__int24 a; __uint24 b;\n_Static_assert(sizeof a == 3 && (__uint24)-1 == 0xffffff, \"\");\n\
         float f(void) { return a; }",
    ),
];

#[test]
fn accepted_source_has_no_findings() {
    for (command, source) in ACCEPTED_CASES {
        // A target other than the host's has the built-in library.
        let target = if command.starts_with("avr") { "" } else { "--target s390x-linux-gnu" };
        let project = make_project(source, command);
        let run = check_without_warnings(&project, &format!("--no-query-driver {target}"));
        assert_eq!(run.locations(), [""; 0], "{source}: {:?}", run.findings);
    }
}

#[test]
fn builtin_library_follows_the_targets_environment() {
    for (target, condition) in [
        (
            "riscv64-linux-musl",
            "!__GLIBC__ && __has_include(<unistd.h>) && INT_FAST16_MAX == INT32_MAX",
        ),
        ("arm-linux-gnueabihf", "__GLIBC__ && INT_FAST16_MAX == INT32_MAX"),
        ("x86_64-pc-windows-msvc", "!__GLIBC__ && !__has_include(<unistd.h>)"),
    ] {
        let project =
            Project::new(&[("a.c", &format!("#include <stdint.h>\n{}", make_probe(condition)))]);
        let run = project.json(&format!("--target {target} --select double-promotion"));
        assert_eq!(run.locations(), ["a.c:3 double-promotion"], "{target}");
    }
}

/// Clang warns of a promotion on lines 4, 6 and 9.
pub const OPENMP_SOURCE: &str = r#"#define LIMIT 0.1
void f(int n, float *a) {
    float x = a[0], sum = 0;
#pragma omp parallel for reduction(+: sum) if(parallel: x > LIMIT) schedule(monotonic: dynamic)
    for (int i = 0; i < n; i++) sum += a[i];
    _Pragma("omp parallel for schedule(static, (int)(x * 0.1)) num_threads(n ? n : 1)")
    for (int i = 0; i < n; i++) {
        float y = a[i];
#pragma omp cancel for if(y > 0.1)
    }
}
"#;

#[test]
fn openmp_clauses_are_checked() {
    let expected = [4, 6, 9].map(|line| format!("a.c:{line} double-promotion"));
    assert_eq!(check_with_model(&make_project(OPENMP_SOURCE, "clang -fopenmp")), expected);
    assert_eq!(check_with_model(&make_project(OPENMP_SOURCE, "clang")), [""; 0]);
    let malformed = "int f(float x) {\n#pragma omp parallel if(x x)\n;\nreturn x > 0.1; }";
    let expected = ["a.c:2 unchecked", "a.c:4 double-promotion"];
    assert_eq!(check_with_model(&make_project(malformed, "clang -fopenmp")), expected);
}
