//! What no comparison with Clang settles: which rule reports what, and the rules of our own.

use floatty::lint::{Rule, RuleSet, Safety};

use crate::harness::{CORTEX_M4F, X86_64, findings, report};

const NAMES: &str =
    "float f, g; double d; int i; _Complex float z; void va(int, ...), old(), takes(double);";

/// The rules that report `statements`, in source order.
fn find_reported_rules(statements: &str, targets: &[&str], rules: impl Into<RuleSet>) -> Vec<Rule> {
    let text = format!(
        "#include <math.h>\n#include <complex.h>\n{NAMES} double t(void) {{ {statements}; }}"
    );
    findings(&text, targets, rules).iter().map(|finding| finding.rule).collect()
}

fn lines(text: &str, target: &str, rules: impl Into<RuleSet>) -> Vec<(Rule, u32)> {
    findings(text, &[target], rules)
        .iter()
        .map(|finding| (finding.rule, finding.span.caret.line))
        .collect()
}

#[test]
fn each_reason_for_a_conversion_has_its_rule() {
    use Rule::*;
    let cases: [(&str, &[Rule]); 15] = [
        ("f * 0.1", &[DoublePromotion]),
        ("f < d", &[DoublePromotion]),
        ("d += f", &[DoublePromotion]),
        ("f *= 0.1", &[DoublePromotion, FloatNarrowing]),
        ("z *= 0.1", &[DoublePromotion]),
        ("d = i ? f : d", &[DoublePromotion]),
        ("d = i ? f : g", &[FloatWidening, FloatWidening]),
        ("takes(f)", &[FloatWidening]),
        ("return f", &[FloatWidening]),
        ("va(0, f)", &[VarargPromotion]),
        ("old(f)", &[VarargPromotion]),
        ("i = f", &[FloatToInt]),
        ("_Bool b = f", &[FloatAsBool]),
        ("if (f) {}", &[FloatAsBool]),
        ("0 ? f * 0.1 == 1e400 : d", &[]),
    ];
    for (statement, expected) in cases {
        assert_eq!(
            find_reported_rules(statement, &[X86_64], RuleSet::ALL),
            expected,
            "{statement}"
        );
    }
}

#[test]
fn math_promotion_needs_a_float_and_no_other_double() {
    let count = |call, target| find_reported_rules(call, &[target], Rule::MathPromotion).len();
    for call in [
        "sin(f)",
        "(sqrt)(f + g)",
        "pow(f, 2)",
        "atan2(f, g)",
        "ldexp(f, i)",
        "lround(f)",
        "cabs(z)",
        "j0(f)",
        "yn(i, f)",
    ] {
        assert_eq!((count(call, X86_64), count(call, "avr")), (1, 0), "{call}");
    }
    for call in
        ["sinf(f)", "sin(d)", "sin(i)", "sin(0.5)", "sin((double)f)", "pow(f, d)", "sizeof sin(f)"]
    {
        assert_eq!(count(call, X86_64), 0, "{call}");
    }
    let own = "static double sin(double x) { return x; } double t(float f) { return sin(f); }";
    assert_eq!(lines(own, X86_64, Rule::MathPromotion), []);
    let without_float_form = "double y1(double); double t(float f) { return y1(f); }";
    assert_eq!(lines(without_float_form, X86_64, Rule::MathPromotion), []);
}

#[test]
fn soft_double_is_not_reported_with_double_fpu_or_narrow_double() {
    for target in [X86_64, "thumbv7em-none-eabihf -mcpu=cortex-m7", "avr"] {
        assert_eq!(
            find_reported_rules("f = d * f < i; z * z * 0.1", &[target], Rule::SoftDouble),
            [],
            "{target}"
        );
    }
}

#[test]
fn constant_may_differ_between_targets_in_precision_alone() {
    let count = |constant| {
        find_reported_rules(&format!("d = {constant}"), &[X86_64, "avr"], Rule::Portability).len()
    };
    for constant in
        ["1e300", "-(1e-60)", "1e30 * 1e30", "(1.0 + 1e-10) - 1.0", "1.0 * sizeof(long)"]
    {
        assert_eq!(count(constant), 1, "{constant}");
    }
    for constant in
        ["0.1", "1.0 / 3", "1e-44", "1e400", "0.0", "sizeof(long)", "(float)1e300", "sizeof 1e300"]
    {
        assert_eq!(count(constant), 0, "{constant}");
    }
    let intentional =
        "#ifdef __AVR__\n#define BIG 1e30\n#else\n#define BIG 1e300\n#endif\ndouble d = BIG;";
    assert_eq!(findings(intentional, &[X86_64, "avr"], Rule::Portability), []);
    let both = |targets: [&str; 2]| findings("double d = 1e300;", &targets, Rule::Portability);
    assert_eq!(both([X86_64, "avr"]), both(["avr", X86_64]));
}

#[test]
fn missing_type_is_portability_or_else_unchecked() {
    let text = "__float128 q;";
    assert_eq!(lines(text, X86_64, RuleSet::ALL), []);
    assert_eq!(lines(text, CORTEX_M4F, RuleSet::ALL), [(Rule::Portability, 1)]);
    assert_eq!(lines(text, CORTEX_M4F, RuleSet::NONE), [(Rule::Unchecked, 1)]);
    let kernel = "kernel void k(global float *p) {\ndouble d = p[0];\n}";
    assert_eq!(
        lines(kernel, "spir64 -x cl -cl-ext=-cl_khr_fp64", RuleSet::ALL),
        [(Rule::Portability, 2)]
    );
}

#[test]
fn powerpc_builtins_take_only_some_types() {
    let text = "int a(double d) { return __builtin_ppc_test_data_class(d, 1); }\n\
        int b(long double l) { return __builtin_ppc_test_data_class(l, 1); }";
    let found = lines(text, "powerpc64le-linux-gnu -mcpu=pwr9", RuleSet::default());
    assert_eq!(found, [(Rule::BuiltinArgument, 2)]);
}

#[test]
fn checking_continues_after_unparsable_code() {
    let text =
        "#include \"absent.h\"\nfloat f;\nvoid t(void) { f = unknown * 0.1;\nf = f * 2.0 > 1; }";
    assert_eq!(
        lines(text, X86_64, RuleSet::default()),
        [(Rule::Unchecked, 1), (Rule::DoublePromotion, 4)]
    );
}

#[test]
fn variadic_promotion_is_distinguished_from_arithmetic_promotion() {
    let text = "int printf(const char *, ...);\nvoid show(float v) { printf(\"%f\", v); }\n\
        int hot(float v) { return v > 36.6; }";
    assert_eq!(lines(text, CORTEX_M4F, Rule::DoublePromotion), [(Rule::DoublePromotion, 3)]);
    assert_eq!(lines(text, CORTEX_M4F, Rule::VarargPromotion), [(Rule::VarargPromotion, 2)]);
    let single = |compiler| format!("{X86_64} {compiler} -fsingle-precision-constant");
    assert_eq!(lines(text, &single("gcc"), Rule::DoublePromotion), []);
    assert_eq!(lines(text, &single(""), Rule::DoublePromotion), [(Rule::DoublePromotion, 3)]);
}

#[test]
fn integer_abs_truncates_a_float() {
    let text = "int abs(int);\nint far_off(float err) { return abs(err) > 2; }";
    assert_eq!(lines(text, CORTEX_M4F, Rule::FloatToInt), [(Rule::FloatToInt, 2)]);
}

#[test]
fn branch_excluded_by_sizeof_has_no_finding() {
    let text = "int bad_f(float), bad_d(double);\n\
        #define BAD(x) (sizeof(x) == sizeof(float) ? bad_f(x) : bad_d(x))\n\
        int wide(double d) { return BAD(d); }\nint slim(float f) { return BAD(f); }\n\
        int real(double d) { return bad_f(d); }";
    assert_eq!(lines(text, X86_64, RuleSet::ALL), [(Rule::FloatNarrowing, 5)]);
}

#[test]
fn comments_suppress_the_rules_that_they_name() {
    let text = "\u{feff}// floatty: ignore[float-to-int]
int a = 1.5;
int b = 1.5; // floatty: ignore[ float-narrowing, float-to-int ] because
int reported = 1.5;
/* floatty: ignore[all]
   since */
// and more
int c = 1.5;
int d = /* floatty:ignore[float-to-int] */ 1.5;
int other_rule = 1.5; // floatty: ignore[float-narrowing]
int in_string = sizeof \"\\\" // floatty: ignore[float-to-int]\" * 1.5;
// floatty: ignore[float-to-int]

int too_far = 1.5;
#define K 1.5 // floatty: ignore[float-to-int]
int e = K;
int misspelled = 1.5; // floatty: ignore[float-to-integer]
int f = '\"' * 1.5; // floatty: ignore[float-to-int]";
    for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
        let mut expected = Vec::from([4, 10, 11, 14, 17].map(|line| (Rule::FloatToInt, line)));
        expected.push((Rule::UnusedSuppression, 17));
        assert_eq!(lines(&text, X86_64, Rule::FloatToInt), expected);
    }
}

#[test]
fn suppression_comments_are_lexed_as_by_the_compiler() {
    let ignore = "floatty: ignore[float-to-int]";
    let cases = [
        (format!("int a = sizeof \"x\\ \n\" * 1.5; // {ignore}"), "", 0),
        (format!("int a = sizeof \"x\\ \n// {ignore}\" * 1.5;"), "", 1),
        (format!("int a = sizeof R\"(\")\" * 1.5; // {ignore}"), "", 0),
        (format!("int a = 1.5, b??(1??); // {ignore}"), "-std=c11", 0),
        (format!("int a = 1.5; // since \\\n {ignore}"), "", 0),
        (format!("#define K \\\n /* {ignore} */ \\\n 1.5\nint a = K;"), "", 0),
        (format!("#define K 1 /* {ignore} */ \\\n * 1.5\nint a = 2.5;"), "", 1),
    ];
    for (text, flags, count) in cases {
        let found = lines(&text, &format!("{X86_64} {flags}"), Rule::FloatToInt);
        assert_eq!(found.len(), count, "{text}");
    }
}

#[test]
fn very_long_expressions_are_checked_whole() {
    let text = format!("float f; int i; void t(void) {{ f = 0.5{}; }}", " + f * i".repeat(20_000));
    let found = findings(&text, &[X86_64], RuleSet::ALL);
    assert_eq!(found.len(), 2 * 20_000 + 1);
    assert!(found.iter().all(|finding| finding.span.snippet.text.len() < 400));
}

#[test]
fn each_page_starts_with_the_name_of_its_rule() {
    for rule in Rule::ALL.iter().copied() {
        assert!(rule.page().starts_with(&format!("# {rule}\n")), "{rule}");
    }
}

#[test]
fn example_on_each_page_triggers_its_rule() {
    for rule in Rule::ALL.iter().copied() {
        let targets: &[&str] = match rule {
            Rule::Format | Rule::WideFormat | Rule::QuadmathFormat | Rule::LibraryLongDouble => {
                continue;
            }
            // Its example needs libclang, so `tests/clang` runs it.
            Rule::DeviceDouble => continue,
            Rule::BuiltinArgument => &["powerpc64le-linux-gnu -mcpu=pwr9"],
            Rule::Portability => &[CORTEX_M4F, "avr"],
            Rule::FastMathNan => &["x86_64-linux-gnu -ffast-math"],
            Rule::FormatFloatSupport => &["arm-none-eabi gcc --specs=nano.specs"],
            _ => &[CORTEX_M4F],
        };
        let example = rule.page().split("```").nth(1).unwrap().strip_prefix("c\n").unwrap();
        let found = findings(example, targets, rule);
        assert!(!found.is_empty() && found.iter().all(|finding| finding.rule == rule), "{rule}");
    }
}

#[test]
fn evaluation_pragma_leaves_its_code_unchecked() {
    let text = "float f; int i;\n#pragma clang fp eval_method(double)\nvoid a(void) { f + i; }\n\
        #pragma clang fp eval_method(source)\nvoid b(void) { f + i; }";
    assert_eq!(
        lines(text, X86_64, Rule::IntToFloat),
        [(Rule::Unchecked, 2), (Rule::IntToFloat, 5)]
    );
}

/// Clang's `arm_neon.h` has macros for the last two, and so gives no warning there.
#[test]
fn conversions_in_intrinsic_macros_are_not_reported() {
    let text = "#include <arm_neon.h>\nvoid f(double d, float32x4_t v) {\nvdupq_n_f32(d);\n\
        vdupq_n_f16(d);\nvsetq_lane_f32(d, v, 0); }";
    assert_eq!(lines(text, "aarch64-linux-gnu", Rule::FloatNarrowing), [(Rule::FloatNarrowing, 3)]);
}

#[test]
fn soft_double_follows_calls_only_where_all_code_was_read() {
    let unused = "static float half(int i) { return i * 0.5; }";
    assert_eq!(lines(unused, CORTEX_M4F, Rule::SoftDouble), []);
    let unsafe_edits = |text| report(text, &[CORTEX_M4F], Rule::SoftDouble).edits(Safety::Unsafe);
    assert!(unsafe_edits(unused).is_empty());
    let unread = format!("{unused}\nint f(void) {{ @ half(1); }}");
    assert!(lines(&unread, CORTEX_M4F, Rule::SoftDouble).contains(&(Rule::SoftDouble, 1)));
    assert_eq!(unsafe_edits(unused.trim_start_matches("static")).len(), 1);
}
