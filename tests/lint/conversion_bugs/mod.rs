//! The rules for conversion bugs. In each C file here, exactly the lines that end in `// reported`
//! have a finding.

mod compilers;

use std::collections::BTreeSet;
use std::fs;

use floatty::lint::{Rule, RuleSet, Safety};

use crate::harness::{CORTEX_M4F, X86_64, findings, report};
use crate::support::repository;

fn read_cases(name: &str) -> String {
    fs::read_to_string(repository(&format!("tests/lint/conversion_bugs/{name}.c"))).unwrap()
}

fn find_marked_lines(text: &str) -> BTreeSet<u32> {
    let numbered = (1..).zip(text.lines());
    numbered.filter(|(_, line)| line.ends_with("// reported")).map(|(number, _)| number).collect()
}

fn find_reported_lines(text: &str, target: &str, rule: Rule) -> BTreeSet<u32> {
    let found = findings(text, &[target], rule);
    assert!(found.iter().all(|finding| finding.rule == rule), "{found:#?}");
    found.iter().map(|finding| finding.span.caret.line).collect()
}

#[test]
fn exactly_the_marked_lines_are_reported() {
    let default_files = [
        Rule::IntegerDivision,
        Rule::FloatCastRange,
        Rule::NanComparison,
        Rule::FloatMinAsLowest,
        Rule::VaArgPromotion,
        Rule::AbsoluteValue,
        Rule::FloatPointer,
        Rule::FloatLoopCounter,
        Rule::FloatEqual,
        Rule::Format,
    ]
    .map(|rule| (rule.name(), X86_64, rule));
    let other_files = [
        ("fast-math-nan", "x86_64-linux-gnu -ffast-math", Rule::FastMathNan),
        ("format-gnu", "x86_64-linux-gnu gcc", Rule::Format),
    ];
    let mut differences = Vec::new();
    for (name, target, rule) in default_files.into_iter().chain(other_files) {
        let text = read_cases(name);
        let (expected, found) =
            (find_marked_lines(&text), find_reported_lines(&text, target, rule));
        differences.extend(expected.symmetric_difference(&found).map(|&line| {
            format!("{name}.c:{line}: {}", text.lines().nth(line as usize - 1).unwrap())
        }));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn integer_quotient_reports_the_forms_that_integer_division_omits() {
    let text = "float a(int n) { return n / 2; }\nfloat b(int m, int n) { return m / n; }\n\
        float c(void) { return 8 / 4; }";
    assert_eq!(find_reported_lines(text, X86_64, Rule::IntegerQuotient), [1].into());
}

#[test]
fn absolute_value_conversion_reports_the_harmless_forms() {
    let text = "#include <math.h>\ndouble a(int n) { return fabs(n) * 0.5; }\n\
        int b(long double x) { return fabs(x) > 1e-9; }\nvoid c(long long n, double *d) { *d = fabs(n); }\n\
        float d(float x) { return fabsf(x / 2.0); }";
    assert_eq!(find_reported_lines(text, X86_64, Rule::AbsoluteValueConversion), [2, 3, 5].into());
    assert_eq!(find_reported_lines(text, X86_64, Rule::AbsoluteValue), [4].into());
}

/// ACLE passes a variadic `__fp16` as `double`. Clang does so, but has no warning for this.
#[test]
fn va_arg_of_storage_only_half_is_reported() {
    let text = "float f(__builtin_va_list list) { return __builtin_va_arg(list, __fp16); }";
    assert_eq!(find_reported_lines(text, "aarch64-linux-gnu", Rule::VaArgPromotion), [1].into());
}

#[test]
fn fast_math_nan_follows_flags_pragmas_and_attributes() {
    let tests = "int a(float x) { return isnan(x); }\nint b(float x) { return isinf(x); }";
    let keep = "__attribute__((optimize(\"no-fast-math\")))";
    let cases: [(&str, &str, &[u32]); 12] = [
        ("-O2", "", &[]),
        ("-Ofast", "", &[3, 4]),
        ("-ffast-math -fno-finite-math-only", "", &[]),
        ("-fno-finite-math-only -ffast-math", "", &[3, 4]),
        ("-fno-honor-nans", "", &[3]),
        ("-ffast-math -fhonor-nans", "", &[4]),
        ("-ffp-model=fast", "", &[]),
        ("-ffast-math", "#pragma float_control(precise, on)", &[]),
        ("-ffast-math", "#pragma clang diagnostic ignored \"-Wnan-infinity-disabled\"", &[]),
        ("gcc -O2", "#pragma GCC optimize(\"-ffast-math\")", &[3, 4]),
        ("gcc -ffast-math", keep, &[4]),
        ("clang -ffast-math", keep, &[3, 4]),
    ];
    for (flags, prefix, expected) in cases {
        let text = format!("#include <math.h>\n{prefix}\n{tests}");
        let found = find_reported_lines(&text, &format!("{X86_64} {flags}"), Rule::FastMathNan);
        assert_eq!(Vec::from_iter(found), expected, "{flags} {prefix}");
    }
}

#[test]
fn format_float_support_follows_the_linker_flags() {
    let text = "#include <stdio.h>\nvoid a(double d) { printf(\"%d %.2f\", 1, d); }\n\
        void b(float *f) { scanf(\"%g\", f); }\nvoid c(void) { printf(\"%d%%f\", 1); }";
    let cases: [(&str, &[u32]); 7] = [
        ("arm-none-eabi gcc", &[]),
        ("arm-none-eabi gcc --specs=nano.specs", &[2, 3]),
        ("arm-none-eabi gcc -specs=nano.specs -u _printf_float", &[3]),
        ("arm-none-eabi gcc --specs=nano.specs -Wl,-u,_scanf_float", &[2]),
        ("avr", &[2, 3]),
        ("avr -Wl,-u,vfprintf -lprintf_flt", &[3]),
        (X86_64, &[]),
    ];
    for (target, expected) in cases {
        let found = find_reported_lines(text, target, Rule::FormatFloatSupport);
        assert_eq!(Vec::from_iter(found), expected, "{target}");
    }
}

#[test]
fn type_punning_is_permitted_without_strict_aliasing() {
    let text = "int a(float x) { return *(int *)&x; }\ndouble b(float x) { return *(double *)&x; }";
    let target = format!("{X86_64} -fno-strict-aliasing");
    assert_eq!(find_reported_lines(text, &target, Rule::FloatPointer), [2].into());
}

#[test]
fn float_cast_range_gives_the_result_on_each_target() {
    let text = "#include <math.h>\nint f(float x) { return fminf(x, 2147483647.0f); }";
    let [finding] = &findings(text, &[X86_64, CORTEX_M4F], Rule::FloatCastRange)[..] else {
        panic!("expected one finding");
    };
    let messages = format!("{} {}", finding.message, finding.notes.join(" "));
    assert!(messages.contains(&format!("{X86_64}, 2147483648 becomes -2147483648")), "{messages}");
    assert!(
        messages.contains(&format!("{CORTEX_M4F}, 2147483648 becomes 2147483647")),
        "{messages}"
    );
}

#[test]
fn int_to_float_help_uses_the_range() {
    let get_help = |value| {
        let text = format!("float f(unsigned short s, int i) {{ return {value}; }}");
        findings(&text, &[X86_64], Rule::IntToFloat).remove(0).cause.help
    };
    assert!(get_help("(int)s").is_some_and(|help| help.contains("from 0 to 65535")));
    assert_eq!(get_help("i"), None);
}

#[test]
fn fixes_are_unsafe_and_keep_the_surrounding_code() {
    let cases = [
        ("i = x == NAN;", "i = isnan(x);"),
        ("i = NAN != x + 1;", "i = !isnan(x + 1);"),
        ("i = ID(x == NAN);", "i = ID(isnan(x));"),
        ("i = ID(x) + x == NAN;", "i = ID(x) + x == NAN;"),
        ("i = x < NAN;", "i = x < NAN;"),
        ("float m = FLT_MIN; if (x > m) m = x;", "float m = -FLT_MAX; if (x > m) m = x;"),
        ("x = va_arg(list, float);", "x = va_arg(list, double);"),
        ("x = va_arg(list, float_t);", "x = va_arg(list, float_t);"),
        ("i = abs(x) > 0.5f;", "i = fabsf(x) > 0.5f;"),
        ("d = abs(d);", "d = fabs(d);"),
        ("d = fabsf(d);", "d = fabs(d);"),
        ("i = fabsf(i);", "i = abs(i);"),
        ("i = fabs(i);", "i = abs(i);"),
        ("long double l = fabs(1.0L * d);", "long double l = fabsl(1.0L * d);"),
        ("d = fabs(i) / 2;", "d = fabs(i) / 2;"),
        ("i = abs(x) % 2;", "i = abs(x) % 2;"),
    ];
    let make_text = |statement| {
        format!(
            "#include <float.h>\n#include <math.h>\n#include <stdarg.h>\n#include <stdlib.h>\n\
            #define ID(x) x\nvoid f(float x, double d, int i, va_list list) {{ {statement} }}"
        )
    };
    let rules: RuleSet = [
        Rule::NanComparison,
        Rule::FloatMinAsLowest,
        Rule::VaArgPromotion,
        Rule::AbsoluteValue,
        Rule::AbsoluteValueConversion,
    ]
    .into_iter()
    .collect();
    let mut differences = Vec::new();
    for (before, after) in cases {
        let text = make_text(before);
        let report = report(&text, &[X86_64], rules);
        assert_eq!((report.findings().len(), report.edits(Safety::Safe).len()), (1, 0), "{before}");
        let edited =
            report.edits(Safety::Unsafe).pop().map(|file| file.apply(text.as_bytes()).unwrap());
        if edited.unwrap_or(text.into()) != make_text(after).as_bytes() {
            differences.push(format!("{before} {:?}", report.findings()[0].fix));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
