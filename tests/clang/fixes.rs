//! An edit of C++ keeps the same overloads selected and the program compiling.

use crate::project::Project;
use crate::support::{self, run};

const PRELUDE: &str = "#include <algorithm>\n#include <array>\n#include <cassert>\n#include <cmath>\n\
    void pick(float); void pick(double); void only(float); void mixed(float, float, long);\n\
    template <class T> void mixed(T, T, int); struct Box { Box(float); Box(double); };\n";

/// `body` after `options`, once Clang has confirmed that it still compiles.
fn apply_fixes(body: &str, options: &str) -> String {
    let project = Project::new(&[("a.cpp", &format!("{PRELUDE}{body}"))]);
    let checked = project.json(&format!("--select all {options}"));
    assert_eq!(checked.summary["unchecked"], 0, "{:?}", checked.locations());
    let output = run(support::clang().arg("-fsyntax-only").arg(project.path("a.cpp")), "");
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    project.text("a.cpp")[PRELUDE.len()..].to_owned()
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn unsafe_fixes_edit_where_no_type_is_observed() {
    let expected = "float a(float f) { return f * 0.1f; }\n\
        bool b(float f) { return f > 0.1f; }\n\
        void c(float f) { only(f * 0.1f); pick(float(f * 0.1f)); }\n\
        float d(float f) { return sinf(f * 0.1f); }\n\
        struct S { float x = 0.1f, y; S() : y(0.1f) {} };\n\
        float table[] = {0.1f};\n";
    let body = expected.replace("0.1f", "0.1").replace("sinf", "sin");
    assert_eq!(apply_fixes(&body, "--fix --unsafe-fixes"), expected);
}

/// Checks `lines`, in which `«old→new»` marks each edit that `options` must make.
fn check_edits(lines: &[&str], options: &str) {
    let text = lines.join("\n") + "\n";
    let [before, expected] = [0, 1].map(|side| {
        let pieces =
            text.split(['«', '»']).map(|piece| piece.split('→').nth(side).unwrap_or(piece));
        String::from_iter(pieces)
    });
    let after = apply_fixes(&before, options);
    let differences =
        Vec::from_iter(after.lines().zip(expected.lines()).filter(|(left, right)| left != right));
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn macro_is_edited_if_every_use_allows_and_cast_otherwise() {
    let lines = [
        "#ifndef PI\n#define PI 3.14«→f»\n#endif\n#if defined(PI)\n#define TWO_PI (2 * PI)\n#endif",
        "float a(float f) { return f * PI; } float b(float f) { return f * TWO_PI; }",
        "float c(float f) { return sinf(f * «M_PI→static_cast<float>(M_PI)»); }",
        "#define RADIANS(x) ((x) * «M_PI→static_cast<float>(M_PI)» / 180.0«→f»)",
        "float d(float f) { assert(f > 0.1«→f»); return RADIANS(f); }",
        "#define GAIN 0.1\ntemplate <class T> T e(T x) { return std::min(x, GAIN); }",
        "float g(float f) { return f * «GAIN→static_cast<float>(GAIN)»; }",
        "#define INNER 0.1\n#define OUTER INNER\ntemplate <class T> T h(T x) { return x + OUTER; }",
        "float i(float f) { return f * «INNER→static_cast<float>(INNER)»; }",
        "#define THIRD (1.0 / 3)\nvoid j() { pick(THIRD); }",
        "float k(float f) { return f * «THIRD→static_cast<float>(THIRD)»; }",
        "#define SCALE(n) ((n) / 7.0)\n#define SEVENTH (SCALE(1))\nauto l = SCALE(2);",
        "float m(float f) { return f * «→(float)»SCALE(3) * «SEVENTH→static_cast<float>(SEVENTH)»; }",
        "#define RATE 0.1\n#define TWICE(f, d) (only((f) * RATE), pick((d) * RATE))",
        "void n(float f, double d) { TWICE(f, d); }",
        "#define SINE(x) sin(x)\nfloat o(float f) { return SINE(f * 0.1); }",
    ];
    check_edits(&lines, "--fix --unsafe-fixes");
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn math_overload_becomes_the_float_one() {
    let lines = [
        "float a(float f) { return std::tan(f * 0.1«→f») + std::pow(f, 0.1«→f»); }",
        "float separated(float f) { return std::sin(f * 1'000.1«→f»); }",
        "float b(float f) { return std::abs(f * 0.1«→f»); }",
        "float c(float f, int i) { return «std::pow→powf»(f, 2) * «std::sqrt→sqrtf»(i); }",
        "float d(float f) { return «std::ldexp→ldexpf»(f * 0.1«→f», 2); }",
        "float e(float f) { using std::pow; return «pow→powf»(f, 2); }",
        "float g(float f) { return f * std::pow(10, 50); }",
        "float h(float f, long long i) { return std::pow(f, i); }",
        "float i(float f, double d) { return std::atan2(f * 0.1, d); }",
        "float j(float f, long double l) { return std::atan2(f * 0.1, l); }",
        "float k(float f) { using std::hypot; return hypot(f * 0.1, 0.1, 0.1); }",
        "namespace own { using ::sin; } float l(float f) { return own::sin(f * 0.1); }",
        "void m(float f) { pick(std::sin(f * 0.1)); auto x = std::pow(f, 2); double *p = &x; }",
    ];
    check_edits(&lines, "--fix --unsafe-fixes");
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn local_is_retyped_unless_its_type_is_observed() {
    let lines = [
        "struct S { float get(float); }; void take(double &); void view(const double &);",
        "float S::get(float f) { «double→float» t = f, u = t + 0.1«→f»; return t * u; }",
        "float a(float f) { double t = f; take(t); return t; }",
        "float b(float f) { const double t = f; view(t); return t; }",
        "float c(float f) { double t = f; auto &r = t; take(r); return t; }",
        "float d(float f) { double t = f; pick(t); return t; }",
        "float e(float f) { double t = f; decltype(t) u = 0; take(u); return t; }",
        "float g(float f) { double t = f; [&](auto x) { pick(t * x); }; return t; }",
        "float h(float f, int i) { double t = std::sqrt(i); return t * f; }",
        "template <class T> float i(float f) { double t = f; return t; } float j = i<int>(1);",
    ];
    check_edits(&lines, "--fix --unsafe-fixes");
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn safe_fixes_need_types_that_no_build_can_change() {
    let lines = [
        "float a(float f, short s) { float t = f / 3.0«→f»; return static_cast<float>(s) / 3.0«→f»; }",
        "bool b(float f) { return f > 0.5«→f» && f > 0.1; }",
        "float table[] = {0.1«→f»}; struct Pair { float x, y; } pair = {0.1, 0.1};",
        "struct S { float x = 0.1«→f», y; S() : y(0.1«→f») {} void set(); };",
        "void S::set() { x = this->y / 3.0«→f»; }",
        "struct Base { float z; }; struct Derived : Base { float get() { return z / 3.0; } };",
        "float global; float c() { return global / 3.0; }",
        "void d(float f) { only(f / 3.0); }",
        "using real = float; float e(real r) { auto t = r; return r / 3.0 > 1 ? t / 3.0 : 0; }",
        "template <class T> T g(T x) { return x / 3.0; } float h = g(1.0f);",
        "float i(float v, double w) { {\n#ifdef WIDE\ndouble &v = w;\n#endif\n; return v / 3.0; } }",
        "#pragma clang fp reassociate(on)\nfloat j(float f) { return f / 3.0; }",
    ];
    check_edits(&lines, "--fix");
    let attribute = "__attribute__((optimize(\"fast-math\"))) float a(float f) { return f / 3.0; }";
    check_edits(&[attribute], "--fix");
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn no_fix_edits_a_type_that_a_conditional_selects() {
    let lines = [
        "#ifdef WIDE\nusing real = double;\n#else\nusing real = float;\n#endif",
        "real a(real r) { return r * 0.1; }",
        "real b(const std::array<real, 2> &r) { auto t = r[0]; float u = t * 0.1; return u; }",
        "float c(float f) { return f * 0.1«→f»; }",
    ];
    check_edits(&lines, "--fix --unsafe-fixes");
}

#[test]
#[ignore = "needs libclang"]
fn precompiled_header_does_not_change_the_edits() {
    let header = "#pragma once\n#define GAIN 0.1\n#define RATE 0.3\n\
        inline float scale(float f) { return f * GAIN; }\ntemplate <class T> T mix(T x) { return x * RATE; }\n";
    let source = "#include \"common.h\"\nfloat a(float f) { return f * GAIN * RATE; }\n";
    let names = ["a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp"];
    for count in [1, names.len()] {
        let sources = names[..count].iter().map(|&name| (name, source));
        let project = Project::new(&Vec::from_iter(sources.chain([("common.h", header)])));
        project.run("--jobs 1 --fix --unsafe-fixes");
        assert_eq!(project.text("common.h"), header.replace("0.1", "0.1f"));
        assert_eq!(project.text("a.cpp"), source.replace("RATE", "static_cast<float>(RATE)"));
    }
}

#[test]
#[ignore = "needs libclang and Clang 22"]
fn no_fix_edits_a_type_that_is_observed() {
    let body = "void a(float f) { pick(f * 0.1); mixed(f, 0.1, 1); Box b = f * 0.1, c[] = {f * 0.1}; }\n\
        double b(float f, double d) { return std::max(f * 0.1, d); }\n\
        auto c(float f) { return f * 0.1; }\n\
        void d(float f) { auto x = f * 0.1; double *p = &x; std::array y{f * 0.1, 1.0}; }\n\
        void e(float f) { decltype(f * 0.1) x = 0; double *p = &x; [f] { return f * 0.1; }(); }\n\
        template <class T> T g(T x) { return x * 0.1; } float h(float f) { return g(f); }\n\
        #define BOTH(x) (x + x##f)\n\
        float k(float f) { return f * BOTH(0.1); }\n";
    assert_eq!(apply_fixes(body, "--fix --unsafe-fixes"), body);
}

#[test]
#[ignore = "needs libclang"]
fn shared_header_is_judged_by_both_languages() {
    let header = "static inline void f(float x) { take(x * 0.1); }\n";
    let project = Project::new(&[
        ("shared.h", header),
        ("a.c", "void take(float);\n#include \"shared.h\"\n"),
        ("b.cpp", "void take(float); void take(double);\n#include \"shared.h\"\n"),
    ]);
    assert!(project.run("a.c --diff --unsafe-fixes").stdout.contains("0.1f"));
    project.run("--fix --unsafe-fixes");
    assert_eq!(project.text("shared.h"), header);
}
