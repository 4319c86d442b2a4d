//! Bugs that tools and programs have had with floating types, each cut down to one command. The
//! answers are those of Clang 22, of GCC 16 or of exact arithmetic.

#![cfg(feature = "cli")]

mod support;

use serde_json::{Value, json};

const X86_64: &str = "x86_64-unknown-linux-gnu";
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const CORTEX_M: &str = "thumbv7em-none-eabihf";

const LOG: &str = r#"int printf(const char *, ...);
void show(float v) { printf("%f", v); }
int hot(float v) { return v > 36.6; }
"#;

/// The objects that a command prints for `target`, and its exit code.
fn run(target: &str, arguments: &[&str]) -> (Vec<Value>, i32) {
    let mut command = support::floatty();
    command.args([arguments[0], "--output", "json", "--target", target]).args(&arguments[1..]);
    let run = support::run(&mut command, "");
    let objects = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    (objects.collect(), run.code.unwrap())
}

/// Asserts that `object` has each key of `expected`, with the same value.
#[track_caller]
fn assert_has_fields(object: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "`{key}` of {object}");
    }
}

/// Asserts that a command succeeds with one answer, which has the fields of `expected`.
#[track_caller]
fn assert_answer(target: &str, arguments: &[&str], expected: Value) {
    let (answers, code) = run(target, arguments);
    assert_eq!((answers.len(), code), (1, 0), "{answers:?}");
    assert_has_fields(&answers[0], &expected);
}

#[track_caller]
fn assert_long_double(triple: &str, format: &str, size: u32, align: u32) {
    let (answers, _) = run(X86_64, &["target", triple]);
    let expected = json!({"format": format, "size": size, "align": align});
    assert_eq!(answers[0]["types"]["long double"], expected);
}

#[track_caller]
fn assert_converts(arguments: &str, bits: &str, flags: &[&str]) {
    let arguments: Vec<_> = ["convert"].into_iter().chain(arguments.split(' ')).collect();
    assert_answer(X86_64, &arguments, json!({"bits": bits, "flags": flags}));
}

/// Asserts the rule and the line of each finding in `source`, and the exit that follows from them.
#[track_caller]
fn assert_findings(target: &str, source: &str, options: &str, expected: &[(&str, u32)]) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("case.c");
    std::fs::write(&path, source).unwrap();
    let mut arguments = vec!["check", path.to_str().unwrap()];
    arguments.extend(options.split(' '));
    let (mut findings, code) = run(target, &arguments);
    let summary = json!({"files": 1, "findings": expected.len(), "unchecked": 0});
    assert_has_fields(&findings.pop().unwrap()["summary"], &summary);
    let locations: Vec<_> =
        findings.iter().map(|finding| json!([finding["rule"], finding["line"]])).collect();
    assert_eq!((json!(locations), code), (json!(expected), i32::from(!expected.is_empty())));
}

#[test]
fn long_double_can_have_16_bytes_on_a_32_bit_target() {
    assert_long_double("riscv32-unknown-none-elf", "fp128", 16, 16);
}

#[test]
fn size_does_not_distinguish_android_long_double_from_x87() {
    assert_long_double("x86_64-linux-android", "fp128", 16, 16);
    assert_long_double(X86_64, "x86_fp80", 16, 16);
    assert_long_double("i686-linux-android", "double", 8, 4);
}

#[test]
fn long_double_constant_has_the_targets_encoding() {
    let quotient = ["expr", "1.0L / 180"];
    let x87 = json!({"format": "x86_fp80", "bits": "0x3ff7b60b60b60b60b60b"});
    assert_answer(X86_64, &quotient, x87);
    let quad = json!({"format": "fp128", "bits": "0x3ff76c16c16c16c16c16c16c16c16c17"});
    assert_answer(AARCH64, &quotient, quad);
}

#[test]
fn type_name_distinguishes_quad_from_x87() {
    for (name, format) in [("__float128", "fp128"), ("long double", "x86_fp80")] {
        assert_answer(X86_64, &["lookup", "128", "--name", name], json!({"format": format}));
    }
}

#[test]
fn complex_type_can_have_an_integer_or_a_half_element() {
    let gaussian =
        json!({"type": "_Complex int", "element": "int", "complex": true, "format": null});
    assert_answer(X86_64, &["expr", "_Complex int z; z + z"], gaussian);
    let half = json!({"type": "_Complex _Float16", "format": "half"});
    assert_answer(X86_64, &["expr", "_Complex _Float16 z; z * z"], half);
}

#[test]
fn sum_of_halves_is_kept_in_float_without_half_instructions() {
    let sum = "_Float16 a, b, c; a + b + c";
    let widened = json!({"type": "_Float16", "evaluation": "float", "vararg": "_Float16"});
    assert_answer(X86_64, &["expr", sum], widened);
    assert_answer(X86_64, &["expr", sum, "--", "-mavx512fp16"], json!({"evaluation": "half"}));
}

#[test]
fn suffix_on_each_literal_can_change_the_result() {
    assert_answer(X86_64, &["expr", "(float)(3 * (1.0 / 255.0))"], json!({"bits": "0x3c40c0c1"}));
    assert_answer(X86_64, &["expr", "3 * (1.0f / 255.0f)"], json!({"bits": "0x3c40c0c2"}));
}

#[test]
fn float16_reaches_printf_unpromoted_and_fp16_does_not() {
    let (answers, code) = run(AARCH64, &["printf", "%f", "_Float16"]);
    assert_eq!((&answers[0]["ok"], code), (&json!(false), 1));
    let mismatch = json!({
        "kind": "mismatch", "argument": 1, "expected": "double", "found": "_Float16", "fix": null,
    });
    assert_has_fields(&answers[0]["problems"][0], &mismatch);
    assert_answer(AARCH64, &["printf", "%f", "__fp16"], json!({"ok": true}));
}

#[test]
fn double_just_above_a_tie_is_rounded_to_half_once() {
    assert_converts("--from double --to half 0x1.00a0000000001p1", "0x4003", &["inexact"]);
    // By way of `float`, the value lands on the tie and then rounds to even.
    assert_converts("--from double --to float 0x1.00a0000000001p1", "0x40005000", &["inexact"]);
    assert_converts("--from float --to half --bits 0x40005000", "0x4002", &["inexact"]);
}

#[test]
fn half_has_less_range_than_bfloat() {
    assert_converts("--from bfloat --to half --bits 0x4780", "0x7c00", &["overflow", "inexact"]);
    assert_converts("--from bfloat --to half --bits 0x477f", "0x7bf8", &[]);
}

#[test]
fn double_double_has_more_precision_than_double_but_no_more_range() {
    let (infinity, sum) =
        ("0x00000000000000007ff0000000000000", "0x3c300000000000003ff0000000000000");
    assert_converts("--from fp128 --to ppc_fp128 0x1p1100", infinity, &["overflow", "inexact"]);
    assert_converts("--from fp128 --to ppc_fp128 0x1.000000000000001p0", sum, &[]);
}

#[test]
fn promotion_in_arithmetic_is_selected_apart_from_promotion_in_a_log_call() {
    assert_findings(CORTEX_M, LOG, "--select double-promotion", &[("double-promotion", 3)]);
    assert_findings(CORTEX_M, LOG, "--select vararg-promotion", &[("vararg-promotion", 2)]);
}

#[test]
fn only_gcc_honors_single_precision_constant() {
    let flag = "-fsingle-precision-constant";
    for (compiler, findings, ty) in
        [("gcc", &[][..], "float"), ("clang", &[("double-promotion", 3)], "double")]
    {
        let options = format!("--compiler {compiler} --select double-promotion -- {flag}");
        assert_findings(X86_64, LOG, &options, findings);
        let product = ["expr", "--compiler", compiler, "float x; x * 0.1", "--", flag];
        assert_answer(X86_64, &product, json!({"type": ty}));
    }
}

#[test]
fn integer_abs_drops_a_fraction() {
    let source = "int abs(int);\nint far_off(float err) { return abs(err) > 2; }\n";
    assert_findings(CORTEX_M, source, "--select float-to-int", &[("float-to-int", 2)]);
}

#[test]
fn macro_that_selects_by_size_has_no_finding_in_the_dead_branch() {
    let source = "int bad_f(float), bad_d(double);
        #define BAD(x) (sizeof(x) == sizeof(float) ? bad_f(x) : bad_d(x))
        int wide(double d) { return BAD(d); }
        int slim(float f) { return BAD(f); }
        int real(double d) { return bad_f(d); }";
    let options = "--select float-widening,float-narrowing";
    assert_findings(X86_64, source, options, &[("float-narrowing", 5)]);
}

#[test]
fn a_cast_to_a_64_bit_integer_links_double_routines() {
    let source = "#include <stdint.h>\nuint64_t f(float x) { return (uint64_t)(x * 1000.0f); }";
    assert_findings(CORTEX_M, source, "--compiler gcc", &[("soft-double", 2)]);
}

#[test]
fn software_float_enlarges_an_image() {
    let source = "unsigned f(unsigned count) { return (unsigned)((float)count * 4.25f); }";
    assert_findings("thumbv6m-none-eabi", source, "--select soft-float", &[("soft-float", 1); 3]);
    assert_findings(CORTEX_M, source, "--select soft-float", &[]);
}
