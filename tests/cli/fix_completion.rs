//! Unsafe fixes that cast constant macros and retype local variables, and the help that goes with them.

use serde_json::Value;

use crate::project::{M4F, Project, assert_contains};

const INCLUDES: &str = "#include <math.h>\n#include <stdint.h>\n#include <stdio.h>\n";

/// Splits `case`, which has `«before»after»` for each edit, into the text before and after the fix.
fn split_case(case: &str) -> (String, String) {
    let (mut before, mut after) = (INCLUDES.to_owned(), INCLUDES.to_owned());
    for (index, part) in case.split(['«', '»']).enumerate() {
        before += if index % 3 == 2 { "" } else { part };
        after += if index % 3 == 1 { "" } else { part };
    }
    (before + "\n", after + "\n")
}

/// Checks that only an unsafe fix edits `case`, and that it makes exactly the marked edits.
#[track_caller]
fn assert_edits(case: &str) {
    let (before, after) = split_case(case);
    let project = Project::new(&[("a.c", &before)]);
    project.run(&format!("--fix --target {M4F}"));
    assert_eq!(project.text("a.c"), before);
    let run = project.run(&format!("--fix --unsafe-fixes --target {M4F}"));
    assert_eq!(project.text("a.c"), after, "{}{}", run.stdout, run.stderr);
}

/// The findings of a run that requests no fixes.
fn find(source: &str) -> Vec<Value> {
    let project = Project::new(&[("a.c", &format!("{INCLUDES}{source}\n"))]);
    let findings = project.json(&format!("--target {M4F} --select all")).findings;
    assert!(!findings.is_empty(), "no finding in {source}");
    findings
}

#[test]
fn constant_from_a_system_macro_is_cast_with_the_literals_around_it() {
    for case in [
        "float f(float x) { return x * «»(float)»M_PI / 180.0«»f»; }",
        "float f(float x) { return sin«»f»(2 * «»(float)»M_PI * x) - «»(float)»M_SQRT2; }",
        "#define RADIANS(x) ((x) * («»(float)»M_PI / 180.0«»f»))\nfloat f(float x) { return RADIANS(x); }",
        "#define PI «»(float)»M_PI\nint f(float x) { return x > -PI; }",
        "#define MAX(a, b) ((a) > (b) ? (a) : (b))\nfloat f(float x) { return MAX(x, «»(float)»M_E); }",
        "void f(float x) { printf(\"%f\", (double)(x * 180.0«»f» / «»(float)»M_PI)); }",
    ] {
        assert_edits(case);
    }
}

#[test]
fn macro_that_must_remain_double_is_cast_at_its_float_uses() {
    let keep = "double g(double d) { return d * K; }\n";
    for case in [
        "#define K 3.3\nfloat f(float x) { return x * «»(float)»K + 0.1«»f»; }",
        "#define K (-1.0 / 3.0)\nfloat f(float x) { return x * «»(float)»K; }",
        "#define K -0.1\nfloat f(float x) { return x * «»(float)»K; }",
        "#define K 3.3\n#define SCALE(x) ((x) * «»(float)»K / 4096.0«»f»)\nfloat f(float x) { return SCALE(x); }",
        "#define BASE 0.1\n#define K (2.0 * BASE)\nfloat f(float x) { return x * «»(float)»K - «»(float)»BASE; }",
        "#define OF(x) ((x) * 0.1)\n#define K OF(3)\nfloat f(float x) { return x * «»(float)»OF(2); }",
        "#ifdef BIG\n#define K 5.0\n#else\n#define K 3.3\n#endif\nfloat f(float x) { return x * «»(float)»K; }",
    ] {
        assert_edits(&format!("{case}\n{keep}"));
    }
}

#[test]
fn cast_is_put_only_on_a_whole_constant() {
    let keep = "double g(double d) { return d * K; }\n";
    for case in [
        "#define K 0.1 + 0.2\nfloat f(float x) { return x * K; }",
        "float v;\n#define K (v * 0.1)\nfloat f(float x) { return x * K; }",
        "#ifdef MEASURED\n#define K read_supply()\n#else\n#define K 3.3\n#endif\nfloat f(float x) { return x * K; }",
        "#ifdef WHOLE\n#define K 3\n#else\n#define K 3.3\n#endif\nfloat f(int n) { return n / K; }",
        "#define K 3.3\n#define SHOW(v) (puts(#v), (v))\nfloat f(float x) { return x * SHOW(K); }",
        "#define K 3.3\nfloat f(void) { return (float)K; }",
    ] {
        assert_edits(&format!("{case}\n{keep}"));
    }
}

#[test]
fn local_double_that_holds_floats_becomes_a_float() {
    for case in [
        "float f(float x) { «double»float» t = x; return t * t; }",
        "float f(float x) { const «double»float» gain = 0.1«»f»; return x * gain; }",
        "float f(float x) { «double»float» a, b = sqrt«»f»(x); a = b * «»(float)»M_PI; a += 0.1«»f»; return a > 1 ? a : 0; }",
        "float f(float *p) { for (;; p++) { «double»float» t = *p; if (t > 0.1«»f») return (float)t; } }",
        "struct s { int t; }; float f(float x, struct s *p) { «double»float» t = x; p->t = 0; return t; }",
    ] {
        assert_edits(case);
    }
}

#[test]
fn code_that_is_meant_to_be_double_is_not_edited() {
    for case in [
        "double degrees(int32_t n) { return n / 10000000.0; }",
        "double area(float r) { return M_PI * r * r; }",
        "float f(float *p, int n) { double sum = 0; while (n--) sum += *p++; return sum; }",
        "float f(float *p, int n) { double sum = 0; while (n--) sum = sum + *p++; return sum; }",
        "float f(float x) { static double total; total += x; return total; }",
        "float f(int32_t n, float x) { double t = n; return t - x; }",
        "float f(double d, float x) { double t = d; return t * x; }",
        "double f(float x) { double t = x; return t * t; }",
        "int f(float x) { double t = x; return t * 1000; }",
        "float f(float x) { double t = x; printf(\"%f\", t); return t; }",
        "float f(float x) { double t = x; modf(0.5f, &t); return t; }",
        "float f(float x) { double t = x, *p = 0; (void)p; return t; }",
        "float f(float x, double d) { double t = x, u = d; return t + (float)u; }",
        "float f(float x) { volatile double t = x; return t; }",
        "float f(float x) { extern double t; t = x; return t; }",
        "float f(float x) { double t = x; return t * sizeof t; }",
        "float f(float x) { double t = x;\n#ifdef EXACT\nrefine(&t);\n#endif\nreturn t; }",
        "float f(float x) { double t = x; // floatty: ignore[soft-double]\nreturn t; }",
    ] {
        assert_edits(case);
    }
    assert_edits("double f(float x) { double t = x * 0.1«»f»; return t; }");
}

#[test]
fn correction_of_a_defect_precedes_the_promotion_fixes_of_its_statement() {
    assert_edits("int f(double a, double b) { return «fabsf»fabs»(a - b) < 1e-9; }");
}

#[test]
fn help_advises_no_edit_that_is_rejected() {
    for finding in find("double degrees(int32_t n) { return n / 10000000.0; }") {
        assert_eq!(
            (&finding["fix"]["safety"], &finding["cause"]["help"]),
            (&"none".into(), &Value::Null)
        );
    }
    let findings = find("uint64_t now(void);\nfloat seconds(void) { return now() / 1e6; }");
    let promotion = findings.iter().find(|finding| finding["cause"]["name"] == "1e6").unwrap();
    assert_contains(promotion["cause"]["help"].as_str().unwrap(), "`float` has 24 bits");
    assert!(findings.iter().all(|finding| !finding.to_string().contains("1e6f")));
}

#[test]
fn system_constant_is_located_on_the_users_line() {
    for finding in find("float f(float x) { return x * M_PI / 180.0; }") {
        let cause = &finding["cause"];
        assert_eq!((&cause["file"], &cause["line"]), (&"a.c".into(), &4.into()));
        assert_eq!(cause["help"], "write `(float)M_PI` and `180.0f` to work in `float`");
    }
}

#[test]
fn loss_of_precision_is_blamed_on_the_float_function_suffix_or_cast() {
    let list_messages = |source: &str| {
        Vec::from_iter(find(source).iter().map(|finding| finding["cause"].to_string())).join("\n")
    };
    let causes = list_messages("double f(double a, double b) { return fabsf(a - b); }");
    assert_contains(&causes, "`fabsf` takes a `float`");
    assert_contains(&causes, "call `fabs`");
    for literal in ["0.017453292519943f", "0.01745f"] {
        let source = format!("double f(double d) {{ return (float)(d * {literal}); }}");
        let causes = list_messages(&source);
        assert_contains(&causes, &format!("the suffix of `{literal}`"));
        assert_contains(&causes, "remove the cast");
    }
}

#[test]
fn cast_names_the_use_that_keeps_the_macro_double() {
    let findings = find(
        "#define VOLTS 3.3\nfloat f(float x) { return x * VOLTS; }\nvoid g(void) { printf(\"%f\", VOLTS / 2); }",
    );
    let (fix, cause) = (&findings[0]["fix"], &findings[0]["cause"]);
    assert_eq!((&fix["safety"], &fix["line"]), (&"unsafe".into(), &6.into()));
    assert_contains(fix["reason"].as_str().unwrap(), "`VOLTS` is cast");
    assert_eq!(cause["help"], "write `(float)VOLTS` for a `float`");
}
