//! Which fixes are safe, unsafe or not made, when other builds of the project can differ.

use crate::project::{Project, assert_contains};

/// What `--fix` and `--fix --unsafe-fixes` do to the edits of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expected {
    Safe,
    Unsafe,
    NoFix,
}
use Expected::{NoFix, Safe, Unsafe};

/// Checks a project whose files have `§` wherever a fix would put an `f`. Returns the output of the
/// run with unsafe fixes.
#[track_caller]
fn assert_fix(expected: Expected, options: &str, files: &[(&str, &str)]) -> String {
    let mut output = String::new();
    for (level, is_edited) in [("", expected == Safe), ("--unsafe-fixes", expected != NoFix)] {
        let project = Project::new(&[]);
        files.iter().for_each(|(name, text)| project.write(name, text.replace('§', "")));
        let run = project.run(&format!("--fix {level} {options}"));
        assert!(run.code < Some(2), "{}", run.stderr);
        for (name, text) in files {
            let after = text.replace('§', if is_edited { "f" } else { "" });
            assert_eq!(
                project.text(name),
                after,
                "expected {expected:?}, with `{level}`:\n{}",
                run.stdout
            );
        }
        output = run.stdout;
    }
    output
}

#[track_caller]
fn assert_source(expected: Expected, source: &str) -> String {
    assert_fix(
        expected,
        "",
        &[("a.c", &format!("#include <math.h>\n#include <stdint.h>\n{source}\n"))],
    )
}

/// `narrow`, or in another configuration the same with `double` for `float`.
fn in_two_configurations(narrow: &str) -> String {
    format!("#ifdef WIDE\n{}\n#else\n{narrow}\n#endif\n", narrow.replace("float", "double"))
}

#[test]
fn types_that_are_fixed_in_the_text_allow_a_safe_fix() {
    for source in [
        "float f(float x) { return floor§(x); }",
        "float f(int16_t n) { return n / 3.0§; }",
        "float f(float x, float y) { return copysign§(x, y); }",
        "typedef float float32_t; float32_t f(float32_t x) { return x / 3.0§; }",
        "typedef struct { float x; } point; void f(point *p) { p->x = p->x / 3.0§; }",
        "#define N 4\nfloat a[N]; void f(void) { a[N - 1] = a[N - 2] / 3.0§; }",
        "void g(int, float); void f(float x) { g(1, x / 3.0§); }",
        "struct s { int n; float x; } v = {1, 0.1§}, w = {.x = 0.1§};",
        "float table[][2] = {{0.1§, 0.2§}, {0.3§}};",
        "float f(x) float x; { return x / 3.0§; }",
        "#ifndef OFF\nfloat k;\n#ifndef ALSO_OFF\nfloat f(void) { return k / 3.0§; }\n#endif\n#endif",
        "#ifdef A\nstatic double k;\n#else\nstatic float k; float f(void) { return k / 3.0§; }\n#endif",
        "float f(float x) {\n#ifdef DEBUG\n  log_value(\"%f\", x);\n#endif\n  return x / 3.0§; }",
        "#if 0\ndouble old(double x) { double y = x; return y; }\n#endif\nfloat y; float f(float x) { return x / 3.0§; }",
    ] {
        assert_source(Safe, source);
    }
}

#[test]
fn type_selected_by_a_conditional_prevents_any_fix() {
    for (declaration, source) in [
        ("typedef float real_t;", "real_t f(real_t x) { return floor§(x); }"),
        (
            "typedef float real_t;",
            "typedef real_t scalar; float f(scalar *x) { return *x / 3.0§; }",
        ),
        ("typedef float real_t;", "real_t k = 0.1§;"),
        ("typedef float real_t;", "float f(int n) { return (real_t)n / 3.0§; }"),
        ("typedef float real_t;", "struct s { real_t x; } v[] = {{0.1§}};"),
        ("#define REAL float", "REAL f(float x) { return x / 3.0§; }"),
        ("float gain;", "float f(void) { return gain / 3.0§; }"),
        ("float gain;", "void f(float x) { gain = x / 3.0§; }"),
        ("struct s { float x; };", "float f(struct s *p) { return p->x / 3.0§; }"),
        ("float get(void);", "float f(void) { return get() / 3.0§; }"),
        ("void put(float);", "void f(float x) { put(x / 3.0§); }"),
        ("float", "f(float x) { return x / 3.0§; }"),
        (
            "#define VALUE as_float",
            "float as_float; double as_double; float f(void) { return VALUE / 3.0§; }",
        ),
    ] {
        let output = assert_source(NoFix, &(in_two_configurations(declaration) + source));
        assert_contains(&output, "no fix: a conditional selects the type of");
    }
    for source in [
        "#ifdef WIDE\n#define float double\n#endif\nfloat f(float x) { return x / 3.0§; }",
        "#ifdef WIDE\n#define k wide_k\n#endif\nfloat k; float f(void) { return k / 3.0§; }",
        "float f(float x) { {\n#ifdef WIDE\ndouble y = 1, x = y;\n#endif\nreturn x / 3.0§; } }",
        "#include \"config.h\"\n#ifndef SCALAR\n#define SCALAR float\n#endif\nSCALAR f(SCALAR x) { return sqrt§(x); }",
    ] {
        assert_source(NoFix, source);
    }
}

#[test]
fn alternative_in_another_conditional_prevents_any_fix() {
    let alternatives = "#ifndef WIDE\nfloat k;\n#endif\n#ifdef WIDE\ndouble k;\n#endif\n";
    let real = in_two_configurations("typedef float real;");
    for source in [
        format!("struct s {{\n{alternatives}}};\nfloat f(struct s *p) {{ return p->k / 3.0§; }}"),
        format!("float f(float x) {{\n{alternatives}k = x; return k / 3.0§; }}"),
        format!("{real}void f(void (*set)(real)) {{ set(0.1§); }}"),
        format!("{real}float f(real x) {{ __typeof__(x) y = x; return floor§(y); }}"),
        format!("{real}float f(real x) {{ __auto_type y = x; return floor§(y); }}"),
        format!("{real}float f(real x) {{ return floor§(({{ x; }})); }}"),
    ] {
        assert_source(NoFix, &source);
    }
    let header =
        "#ifndef HAVE_POINT\n#define HAVE_POINT\ntypedef struct { float x; } point;\n#endif\n";
    let wide = header.replace("float", "double");
    let function = "#include \"point.h\"\nfloat f(point *p) { return p->x / 3.0§; }\n";
    let skipped = format!("#ifdef WIDE\n#include \"wide.h\"\n#endif\n{function}");
    assert_fix(NoFix, "", &[("point.h", header), ("wide.h", &wide), ("a.c", &skipped)]);
    let missing = format!("#include \"config.h\"\n{function}");
    assert_fix(Unsafe, "", &[("point.h", header), ("a.c", &missing)]);
    let includer = format!("{wide}#include \"a.c\"\n");
    assert_fix(Unsafe, "a.c", &[("point.h", header), ("a.c", function), ("b.cpp", &includer)]);
}

#[test]
fn conditional_that_selects_only_a_value_makes_the_fix_unsafe() {
    let function = "float f(void) { return VOLTS * 0.1§; }\n";
    let declarations = "extern uint16_t adc[2], dac[2];\n";
    for (expected, first, second) in [
        (Unsafe, "#define VOLTS ((float)adc[0] / 4096)", "#define VOLTS ((float)adc[1] / 1024)"),
        (Unsafe, "#define VOLTS adc[0]", "#define VOLTS dac[0]"),
        (Unsafe, "const float VOLTS = 3.3f;", "const float VOLTS = 5;"),
        (NoFix, "#define VOLTS ((float)adc[0] / 4096)", "#define VOLTS ((double)adc[0] / 4096)"),
        (NoFix, "const float VOLTS = 3.3f;", "const real VOLTS = 5;"),
    ] {
        let conditional = format!("#ifndef OTHER\n{first}\n#else\n{second}\n#endif\n");
        assert_source(expected, &format!("{declarations}{conditional}{function}"));
        if first.contains("(float)") {
            let source = format!("#include <stdint.h>\n{declarations}#include BOARD\n{function}");
            let files = [("one.h", first), ("two.h", second), ("a.c", &source)];
            assert_fix(expected, "-- -DBOARD=\"one.h\"", &files);
        }
    }
    let scale = |wide| {
        format!(
            "#ifdef WIDE\n#define SCALE(v) ({wide} * 3)\n#else\n#define SCALE(v) (v * 2)\n#endif\n"
        )
    };
    for (expected, wide) in [(Unsafe, "v"), (NoFix, "v##L"), (NoFix, "(long double)v")] {
        assert_source(
            expected,
            &format!("{}float f(float x) {{ return x * SCALE(0.1§); }}", scale(wide)),
        );
    }
    for (expected, other) in [(Unsafe, "state motors[2];"), (NoFix, "wide_state motors[1];")] {
        let declarations = format!(
            "typedef struct {{ float x; }} state;\n#ifdef DUAL\n{other}\n#else\nstate motors[1];\n#endif\n"
        );
        assert_source(
            expected,
            &format!("{declarations}float f(void) {{ return motors[0].x / 3.0§; }}"),
        );
    }
    let anonymous = "#ifdef TRACE\ntypedef struct { int n; } event;\n#endif\ntypedef struct { float x; } point;\n";
    assert_source(Safe, &format!("{anonymous}float f(point p) {{ return p.x / 3.0§; }}"));
}

#[test]
fn unchecked_includer_that_redefines_a_type_makes_the_fix_unsafe() {
    let source = ("a.c", "float f(float x) { return x / 3.0§; }\n");
    let wrapper = ("wrapper.h", "#include \"a.c\"\n");
    for (expected, includer) in [
        (Unsafe, "#define float double\n#include \"a.c\"\n"),
        (Unsafe, "#define float double\n#include \"wrapper.h\"\n"),
        (Safe, "#include \"a.c\"\n#define float double\n"),
        (Safe, "#define float double // not a.c\n"),
    ] {
        assert_fix(expected, "a.c", &[source, wrapper, ("b.c", includer)]);
    }
}

#[test]
fn floating_point_pragma_in_a_skipped_group_makes_the_fix_unsafe() {
    for (expected, skipped) in [
        (Unsafe, "#pragma GCC optimize(\"Ofast\")"),
        (Unsafe, "#pragma clang fp reciprocal(on)"),
        (Unsafe, "#pragma STDC FENV_ACCESS ON"),
        (Unsafe, "_Pragma(\"GCC optimize(\\\"fast-math\\\")\")"),
        (Unsafe, "#define HOT __attribute__((optimize(\"fast-math\")))"),
        (Unsafe, "#include \"fast.h\""),
        (Safe, "#pragma GCC optimize(\"O3\")"),
        (Safe, "const char *mode = \"fast\";"),
    ] {
        let source =
            format!("#ifdef FAST\n{skipped}\n#endif\nfloat f(float x) {{ return x / 3.0§; }}\n");
        assert_fix(
            expected,
            "",
            &[("a.c", &source), ("fast.h", "#pragma GCC optimize(\"Ofast\")\n")],
        );
    }
}

#[test]
fn conditional_macro_that_takes_the_token_prevents_any_fix() {
    let definitions = "#ifdef WIDE\n#define REAL_C(x) x##L\n#else\n#define REAL_C(x) x\n#endif\n";
    for source in [
        "float gain = REAL_C(0.1§);",
        "#define WRAP(x) REAL_C(x)\nfloat gain = WRAP(0.1§);",
        "#define GAIN REAL_C(0.1§)\nfloat gain = GAIN;",
    ] {
        assert_contains(
            &assert_source(NoFix, &format!("{definitions}{source}")),
            "selects the macro `REAL_C`",
        );
    }
}

#[test]
fn type_or_operand_from_a_typedef_or_a_macro_makes_the_fix_unsafe() {
    for source in [
        "typedef float real; real f(real x) { return x / 3.0§; }",
        "#define REAL float\nfloat f(REAL x) { return x / 3.0§; }",
        "float_t f(float_t x) { return x / 3.0§; }",
        "#define N 3\nfloat k = 1.0§ / N;",
        "enum { N = 3 }; float k = 1.0§ / N;",
        "#define MORE\nfloat f(float x) { return x / 3.0§ MORE; }",
        "#define SAME(x) x\nfloat f(float x) { return SAME(x / 3.0§); }",
        "float f(float x, double d) { return x / 3.0§\n#ifdef MORE\n+ d\n#endif\n; }",
        "struct s {\n#ifdef FIRST\ndouble d;\n#endif\nfloat x; } v = {0.1§};",
        "enum { N = 2 }; struct { float a[N]; double b; } v = {0.1§, 0.2§};",
        "struct point { float x, y; }; struct { struct point p; float z; } v = {0.1§, 0.2§, 0.3§};",
        "float k; __typeof__(k) f(float x) { return x / 3.0§; }",
        "#ifndef OFF\nfloat k;\n#endif\n#ifndef OFF\nfloat f(void) { return k / 3.0§; }\n#endif",
        "float f(float x, float y) { return fmin§(x, y); }",
    ] {
        assert_source(Unsafe, source);
    }
    let source = "#include <stdint.h>\nfloat f(int_fast16_t n) { return n / 3.0§; }\n";
    assert_fix(Unsafe, "--target x86_64-linux-musl --select all", &[("a.c", source)]);
    assert_fix(Unsafe, "-- -DREAL=float", &[("a.c", "REAL f(REAL x) { return x / 3.0§; }\n")]);
}

#[test]
fn type_from_an_includer_makes_the_fix_unsafe() {
    let generic = "#include <math.h>\nREAL f(REAL x) { return sqrt§(x); }\n";
    let includer = |ty, name| format!("#define REAL {ty}\n#include \"{name}\"\n");
    let (narrow, wide) = (includer("float", "f.h"), includer("double", "f.h"));
    assert_fix(Unsafe, "a.c", &[("f.h", generic), ("a.c", &narrow), ("b.c", &wide)]);
    assert_fix(
        Unsafe,
        "",
        &[("f.h", generic), ("a.c", &narrow), ("b.c", &wide), (".gitignore", "b.c")],
    );
    assert_fix(NoFix, "", &[("f.h", generic), ("a.c", &narrow), ("b.c", &wide)]);
    let (narrow, wide) = (includer("float", "f.c"), includer("double", "f.c"));
    assert_fix(Unsafe, "a.c", &[("f.c", generic), ("a.c", &narrow), ("b.cpp", &wide)]);
    let header = "static float f(void) { return k / 3.0§; }\n";
    assert_fix(Unsafe, "", &[("f.h", header), ("a.c", "float k;\n#include \"f.h\"\n")]);
}

#[test]
fn header_counts_as_conditional_if_another_can_replace_it() {
    let header = "#ifndef K_H\n#define K_H\nextern float k;\n#endif\n";
    let wide = header.replace("float", "double");
    let function = "float f(void) { return k / 3.0§; }\n";
    let source = format!("#include \"k.h\"\n#include \"k.h\"\n{function}");
    assert_fix(Safe, "-- -Im4", &[("m4/k.h", header), ("a.c", &source)]);
    assert_fix(
        Safe,
        "-- -Im4",
        &[("m4/k.h", header), ("f.h", &source), ("a.c", "#include \"m4/k.h\"\n#include \"f.h\"\n")],
    );
    assert_fix(
        NoFix,
        "-- -Im4",
        &[("m4/k.h", header), ("m7/k.h", &wide), ("a.c", &source), (".gitignore", "m7")],
    );
    assert_fix(
        Unsafe,
        "-- -Im4",
        &[("m4/k.h", header), ("m7/k.h", "int other;"), ("a.c", &source)],
    );
    let record = "typedef struct { int id; float k; } state;\n";
    let user = "#include \"k.h\"\nfloat f(state *s) { return s->k / 3.0§; }\n";
    for (expected, other) in
        [(Unsafe, record.replace("int id;", "")), (NoFix, record.replace("float", "double"))]
    {
        assert_fix(expected, "-- -Im4", &[("m4/k.h", record), ("test/k.h", &other), ("a.c", user)]);
    }
    let selected =
        format!("#ifdef WIDE\n#include \"wide.h\"\n#else\n#include \"k.h\"\n#endif\n{function}");
    assert_fix(NoFix, "", &[("k.h", header), ("wide.h", &wide), ("a.c", &selected)]);
    let computed = format!("#include HEADER\n{function}");
    assert_fix(NoFix, "-- -DHEADER=\"k.h\"", &[("k.h", header), ("a.c", &computed)]);
    let renamed = format!("#include \"k.h\"\n#ifdef WIDE\n#include \"wide.h\"\n#endif\n{function}");
    assert_fix(NoFix, "", &[("k.h", header), ("wide.h", "#define k wide_k\n"), ("a.c", &renamed)]);
}

#[test]
fn fix_is_unsafe_if_any_possible_compiler_can_contract_differently() {
    let database = r#"[{"directory": ".", "file": "a.c", "command": "gcc -O2 -mfma -c a.c"}]"#;
    let loop_with = |step| {
        format!(
            "#include <math.h>\nfloat f(const float *p, int n, float b) {{ float sum = 0;\n\
             for (int i = 0; i < n; i++) {{ float t = sqrt§(fabs§(p[i])); {step} }} return sum; }}"
        )
    };
    for source in [
        "float f(short s, float b) { float t = s * 4095.0§; return t + b; }",
        "float f(float x, float b) { float t = (x > 0 ? x : 0.0f) * 3.0§; return t + b; }",
        &loop_with("float r = t * b; sum += r;"),
        &loop_with("\n#ifdef SCALED\nt *= b;\n#endif\nsum += t;"),
        "#include <math.h>\nstatic float root(float x) { return sqrt§(x); }\n\
         float f(float *p, float b) { float s = 0; while (*p) s += root(*p++) * b; return s; }",
    ] {
        let files = [("a.c", source), ("compile_commands.json", database)];
        assert_fix(Unsafe, "--select all", &files);
        assert_fix(Unsafe, "--select all -p .", &files);
        assert_fix(Safe, "--select all --compiler clang", &files);
    }
    assert_fix(Safe, "", &[("a.c", &loop_with("sum += t;"))]);
    assert_source(Safe, "float f(float x, float b) { float t = x * 3.0§; return t + b; }");
}

#[test]
fn unknown_floating_point_option_makes_the_fix_unsafe() {
    let source = "float f(float x) { return x / 3.0§; }\n";
    for (command, expected) in [
        ("clang-cl /fp:fast /c", Unsafe),
        ("clang-cl -fp:fast /c", Unsafe),
        ("clang-cl /clang:-ffast-math /c", Unsafe),
        ("gcc -mrecip=all -c", Unsafe),
        ("gcc -fno-signed-zeros -c", Unsafe),
        ("icx -c", Unsafe),
        ("clang-cl /fp:precise /c", Safe),
        ("gcc -fPIC -fpack-struct -mfma -fno-math-errno -I/opt/fast-math -lfastfloat -c", Safe),
    ] {
        let database =
            format!(r#"[{{"directory": ".", "file": "a.c", "command": "{command} a.c"}}]"#);
        assert_fix(expected, "-p .", &[("a.c", source), ("compile_commands.json", &database)]);
    }
}

#[test]
fn possibly_undeclared_float_function_is_not_called() {
    let files = [("a.c", "#include <math.h>\nfloat f(float x) { return sqrt§(x); }\n")];
    assert_contains(
        &assert_fix(NoFix, "--target arm-none-eabi -- -std=c89", &files),
        "may not declare `sqrtf`",
    );
    assert_fix(Safe, "--target arm-none-eabi -- -std=c99", &files);
    let conditional = "double sqrt(double);\n#ifndef OLD\nfloat sqrtf(float);\n#endif\nfloat f(float x) { return sqrt§(x); }";
    assert_fix(NoFix, "", &[("a.c", conditional)]);
    let function = "float f(float x) { return round§(x); }\n";
    let freestanding =
        "#ifdef FREESTANDING\ndouble round(double);\n#else\n#include <math.h>\n#endif\n";
    assert_fix(NoFix, "", &[("a.c", &format!("{freestanding}{function}"))]);
    let replacement =
        "#ifdef NO_ROUNDF\nfloat roundf(float x) { return (int)(x + 0.5f); }\n#endif\n";
    assert_fix(
        NoFix,
        "",
        &[("a.c", &format!("#include <math.h>\n{function}")), ("b.c", replacement)],
    );
}

/// Checks that the unsafe fix of `x / HZ` in `a.c` casts the macro and edits no other file.
#[track_caller]
fn assert_macro_is_cast(preamble: &str, other_file: (&str, &str)) {
    let header = "#define HZ 72000000.0\n#define TWICE (2 * HZ)\n";
    let source = format!("#include \"hz.h\"\n{preamble}\nfloat f(float x) {{ return x / HZ; }}\n");
    let project = Project::new(&[("hz.h", header), ("a.c", &source), other_file]);
    project.run("--fix --unsafe-fixes a.c");
    assert_eq!(project.text("a.c"), source.replace("x / HZ", "x / (float)HZ"));
    assert_eq!(
        (project.text("hz.h"), project.text(other_file.0)),
        (header.into(), other_file.1.into())
    );
}

#[test]
fn no_fix_changes_an_integer_constant() {
    for constant in [
        "_Static_assert((long)(HZ - 1.0) == 71999999L, \"\");",
        "char buffer[(int)(HZ - 71999999.0)];",
        "enum { TICKS = (int)(float)(HZ - 3.0 - 3.0) };",
        "const long reload = HZ - 1.0;",
        "#ifdef CHECKED\n_Static_assert((long)(HZ - 1.0) == 71999999L, \"\");\n#endif",
        "enum { FIRST,\n#ifdef TIMER\nRELOAD = (long)(TWICE - 1.0)\n#endif\n};",
        "#ifdef WIDE\nlong double k = PASTE_L(HZ);\n#endif",
    ] {
        assert_macro_is_cast(constant, ("b.c", ""));
    }
    assert_macro_is_cast("", ("b.c", "BUILD_BUG_ON((long)(HZ - 1.0) != 71999999L);"));
    assert_macro_is_cast("", ("b.c", "struct s { int n : (long)HZ - 71999999; };"));
    assert_source(
        Unsafe,
        "#define HZ 1000.0§\nchar buffer[(int)HZ];\nfloat f(float x) { return x / HZ; }",
    );
    assert_source(
        Unsafe,
        "int adc;\n#define SCALE(n) (n * 0.1§)\n#define VOLTS() SCALE(adc)\nfloat f(void) { return VOLTS(); }\n\
         #ifdef LOG\nint g(void) { int rounded = VOLTS(); return rounded; }\n#endif",
    );
    assert_source(
        NoFix,
        "#define TICKS(s) ((s) * 72000000.0§)\nfloat f(float x) { return TICKS(x); }\n\
         #ifdef TIMER\nCHECK((uint32_t)(TICKS(1) - 1) == 71999999);\n#endif",
    );
}

#[test]
fn macro_that_another_language_uses_is_not_edited() {
    assert_macro_is_cast("", ("b.cpp", "double g(double d) { return std::min(d, HZ); }"));
    assert_macro_is_cast("", ("b.hpp", "double g(double d) { return std::min(d, TWICE); }"));
    assert_macro_is_cast("", ("b.S", ".double HZ"));
    let source = "#define HZ 0.5§\nfloat f(float x) { return x * HZ; }\n";
    assert_fix(Unsafe, "a.c", &[("a.c", source), ("b.cpp", "int unrelated; // HZ")]);
}

#[test]
fn corrected_directive_is_one_that_the_c_library_supports() {
    let call = |directive: &str, argument: &str| {
        format!(
            "#include <stdio.h>\n#include <string.h>\nvoid f(char *s) {{ printf(\"{directive} %s\", {argument}, s); }}\n"
        )
    };
    for (target, argument, expected) in [
        ("arm-none-eabi", "strlen(s)", "%u"),
        ("avr", "strlen(s)", "%u"),
        ("arm-none-eabi", "1LL", "%lu"),
        ("i686-linux-gnu", "strlen(s)", "%zu"),
    ] {
        let project = Project::new(&[("a.c", &call("%lu", argument))]);
        project.run(&format!("--fix --unsafe-fixes --compiler gcc --target {target}"));
        assert_eq!(project.text("a.c"), call(expected, argument), "{target}");
    }
}

#[test]
fn json_gives_the_safety_of_each_fix_and_its_reason() {
    let source = "typedef float real;\nreal a = 0.1;\nfloat b = 0.1;\nfloat c(double d) { return d * 0.1; }\n";
    let findings = Project::new(&[("a.c", source)]).json("--diff").findings;
    let fixes: Vec<_> = findings.iter().map(|finding| &finding["fix"]).collect();
    assert_eq!(Vec::from_iter(fixes.iter().map(|fix| &fix["safety"])), ["unsafe", "safe", "none"]);
    assert_eq!(
        (&fixes[0]["reason"], &fixes[0]["line"]),
        (&"the typedef `real` can differ in another build".into(), &1.into())
    );
}
