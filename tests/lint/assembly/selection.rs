//! Which of the rules about `double` routines takes a finding.

use std::fs;

use floatty::lint::{Rule, RuleSet};

use super::soft_double_rules;
use crate::harness::{CORTEX_M4F, X86_64, findings};
use crate::support::{floatty, run};

const DECLARATIONS: &str = "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
    float f; double d; int i; void log_value(double, ...), (*pointer)(int, ...), unprototyped();\n\
    long double wide(void); double (*callback)(void); float single(float);\n";

fn list_rules(statement: &str, target: &str, rules: RuleSet) -> Vec<Rule> {
    let text = format!("{DECLARATIONS}void test(void) {{\n{statement}\n}}");
    findings(&text, &[&format!("{target} -std=gnu17")], rules).iter().map(|f| f.rule).collect()
}

#[test]
fn only_the_conversion_for_an_ellipsis_is_a_vararg_finding() {
    use Rule::{SoftDouble, SoftDoubleVararg};
    for (statement, expected) in [
        ("printf(\"%f\", f);", &[SoftDoubleVararg][..]),
        ("printf(\"%f\", ((double)(f)));", &[SoftDoubleVararg]),
        ("__builtin_printf(\"%f\", (double)f);", &[SoftDoubleVararg]),
        ("pointer(0, f * 2);", &[SoftDoubleVararg]),
        ("log_value(f, f);", &[SoftDouble, SoftDoubleVararg]),
        ("log_value((double)f);", &[SoftDouble]),
        ("unprototyped(f);", &[SoftDouble]),
        ("printf(\"%f\", (double)i);", &[SoftDouble]),
        ("printf(\"%f\", f * 0.1);", &[SoftDouble, SoftDouble]),
        ("printf(\"%f %f\", d, 1.5f);", &[]),
        ("printf(\"%f\", f); // floatty: ignore[soft-double]", &[]),
        ("log_value(f, f); // floatty: ignore[soft-double-vararg]", &[SoftDouble]),
    ] {
        assert_eq!(list_rules(statement, CORTEX_M4F, soft_double_rules()), expected, "{statement}");
    }
    assert_eq!(list_rules("printf(\"%f\", f);", CORTEX_M4F, RuleSet::default()), []);
    assert_eq!(list_rules("printf(\"%f\", f);", X86_64, soft_double_rules()), []);
}

#[test]
fn double_call_reports_the_calls_that_remain() {
    for (statement, flags, count) in [
        ("d = sin(d);", "", 1),
        ("d = atof(\"1\");", "", 1),
        ("i = lround(d);", "", 1),
        ("log_value(1.0);", "", 1),
        ("unprototyped(d);", "", 1),
        ("wide(); callback();", "", 2),
        ("d = __builtin_powi(d, i);", "", 1),
        ("f = single(f) + sinf(f); printf(\"%f\", d);", "", 0),
        ("d = fabs(d) + HUGE_VAL; i = isnan(d) + signbit(d) + sizeof sin(d);", "", 0),
        ("d = fabs(d);", "-fno-builtin", 1),
        ("d = sqrt(2.0);", "clang", 1),
        ("d = sqrt(2.0);", "gcc", 0),
        ("f = sqrt(f);", "gcc -O2", 1),
        ("f = sqrt(f);", "clang -O2", 0),
        ("d = sin(d);", "-mcpu=cortex-m7 -mfpu=fpv5-d16", 0),
    ] {
        let rules =
            list_rules(statement, &format!("{CORTEX_M4F} {flags}"), Rule::DoubleCall.into());
        assert_eq!(rules, vec![Rule::DoubleCall; count], "{statement} {flags}");
    }
}

#[test]
fn ignoring_soft_double_covers_soft_double_vararg() {
    let directory = tempfile::tempdir().unwrap();
    let source = "void print(int, ...); void test(float f) { print(0, f); }";
    fs::write(directory.path().join("a.c"), source).unwrap();
    for (setting, options, expected_code) in [
        ("", &[][..], 1),
        ("", &["--ignore", "soft-double"], 0),
        ("ignore = ['soft-double']", &[], 0),
        ("per-file-ignores = { 'a.c' = ['soft-double'] }", &[], 0),
    ] {
        let settings =
            format!("targets = ['{CORTEX_M4F}']\nselect = ['soft-double-vararg']\n{setting}");
        fs::write(directory.path().join("floatty.toml"), settings).unwrap();
        let output = run(floatty().current_dir(&directory).arg("check").args(options), "");
        assert_eq!(output.code, Some(expected_code), "{setting} {options:?}: {}", output.stderr);
    }
}
