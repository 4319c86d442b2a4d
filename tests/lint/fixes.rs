//! Which edits are made, and which are rejected.

use std::fs;
use std::path::Path;

use floatty::lint::{Checker, Report, Rule, RuleSet, Safety};

use crate::harness::{CORTEX_M4F, X86_64, apply_fixes, configuration, report};
use crate::support::repository;

const PRELUDE: &str = "double sqrt(double), fabs(double), floor(double), sin(double), exp(double), \
    log(double), pow(double, double), modf(double, double *), nextafter(double, double), tan(double), copysign(double, double), fmin(double, double); \
    float sqrtf(float), fabsf(float), floorf(float), sinf(float), expf(float), logf(float), powf(float, float), \
    modff(float, float *), nextafterf(float, float), copysignf(float, float), fminf(float, float); float f, g; double d; short s; int i; long long ll;\n";

/// The safest level at which `before` becomes `after`, or `None` if it is never edited.
fn find_safety(before: &str, after: &str, targets: &[&str]) -> Option<Safety> {
    let [before, after] = [before, after].map(|text| format!("{PRELUDE}{text}"));
    let rules =
        report(&before, targets, RuleSet::ALL).findings().into_iter().map(|finding| finding.rule);
    assert!(!Vec::from_iter(rules).contains(&Rule::Unchecked), "{before}");
    let levels = [Safety::Safe, Safety::Unsafe]
        .map(|safety| (safety, apply_fixes(&before, targets, safety)));
    let (safety, text) = levels.into_iter().find(|(_, text)| *text != before)?;
    assert_eq!(text, after);
    Some(safety)
}

/// `§` marks each position where an `f` would go.
fn assert_safety(marked: &str, targets: &[&str], expected: Option<Safety>) {
    assert_eq!(
        find_safety(&marked.replace('§', ""), &marked.replace('§', "f"), targets),
        expected,
        "{marked}"
    );
}

fn in_function(statement: &str) -> String {
    format!("void t(void) {{ {statement} }}")
}

#[test]
fn specification_tables_match_the_fixes() {
    let page = fs::read_to_string(repository("spec/fixes.md")).unwrap();
    let mut rows = 0;
    for line in page.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<_> = line.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let expected = match cells[3] {
            "safe" => Some(Safety::Safe),
            "unsafe" => Some(Safety::Unsafe),
            "none" => None,
            other => panic!("{other} is no kind of fix"),
        };
        let [before, after] =
            [cells[1], cells[2]].map(|statement| in_function(&format!("{statement};")));
        assert_eq!(find_safety(&before, &after, &[CORTEX_M4F]), expected, "{line}");
        rows += 1;
    }
    assert!(rows > 25);
}

#[test]
fn macro_is_edited_only_if_every_use_agrees() {
    let with_uses = |uses: &str| {
        format!(
            "#define K 2.0§\n#define TEXT(x) #x\n#define JOIN(a, b) a##b\n\
        #define SHOW(x) TEXT(x)\n#define SINGLE(x) JOIN(x, f)\n{}",
            in_function(uses)
        )
    };
    for uses in ["f = f * K; g = K;", "f = f * K; g = g * K + 1.0§;"] {
        assert_safety(&with_uses(uses), &[X86_64], Some(Safety::Unsafe));
    }
    for other_use in [
        "SHOW(K);",
        "__asm__(\"\" :: \"x\"(K));",
        "d = d * K;",
        "d = K;",
        "i = sizeof(K);",
        "g = SINGLE(K);",
        "g = g * K * 1e300;",
    ] {
        let [before, after] = ["K", "(float)K"]
            .map(|operand| with_uses(&format!("f = f * {operand}; {other_use}")).replace('§', ""));
        assert_eq!(find_safety(&before, &after, &[X86_64]), Some(Safety::Unsafe));
    }
}

#[test]
fn argument_is_edited_only_if_every_copy_agrees() {
    let both = "#define BOTH(x) f = f * x; d = d * x;\nvoid t(void) { BOTH(2.0) }";
    assert_safety(both, &[X86_64], None);
    let twice = "#define TWICE(x) f = f * x; g = g * x;\nvoid t(void) { TWICE(2.0§) }";
    assert_safety(twice, &[X86_64], Some(Safety::Unsafe));
}

#[test]
fn every_target_must_agree() {
    let text = "TYPE x;\nvoid t(void) { x = x * 3.0§; }";
    assert_safety(
        text,
        &["x86_64-linux-gnu -DTYPE=float", "avr -DTYPE=float"],
        Some(Safety::Unsafe),
    );
    assert_safety(
        text,
        &["x86_64-linux-gnu -DTYPE=float", "aarch64-linux-gnu -DTYPE=double"],
        None,
    );
}

#[test]
fn runtime_fix_is_unsafe_without_ieee_arithmetic() {
    for flags in [
        "gcc -mfpmath=387",
        "-ffast-math",
        "-funsafe-math-optimizations",
        "-freciprocal-math",
        "-ffp-model=fast",
        "-fdenormal-fp-math=preserve-sign",
        "-frounding-math",
        "-ffp-eval-method=double",
    ] {
        let target = format!("{X86_64} {flags}");
        assert_safety(&in_function("f = f / 3.0§;"), &[&target], Some(Safety::Unsafe));
    }
}

#[test]
fn attribute_can_disable_ieee_arithmetic_for_one_function() {
    for (options, expected) in [
        (r#""fast-math""#, Safety::Unsafe),
        (r#"2, "-Ofast""#, Safety::Unsafe),
        (r#""O3""#, Safety::Safe),
    ] {
        let attribute = format!("__attribute__((optimize({options})))");
        let body = in_function("f = f / 3.0§;");
        for text in [format!("{attribute} {body}"), format!("void t(void) {attribute}; {body}")] {
            assert_safety(&text, &[X86_64], Some(expected));
        }
        assert_safety(
            &format!("{attribute} void other(void) {{}} {body}"),
            &[X86_64],
            Some(Safety::Safe),
        );
    }
}

#[test]
fn contraction_across_statements_allows_only_what_is_narrowed_anyway() {
    use Safety::{Safe, Unsafe};

    let (gcc, clang) =
        (format!("{CORTEX_M4F} gcc"), format!("{CORTEX_M4F} clang -ffp-contract=fast"));
    for (statement, with_gcc, with_clang) in [
        ("f = f * 3.0§;", Safe, Unsafe),
        ("f /= 4.0§;", Safe, Unsafe),
        ("f = i ? g : 0.1§;", Safe, Unsafe),
        ("f = s * 3.0§;", Unsafe, Unsafe),
        ("f = -fabs§(f) / 0.25§;", Unsafe, Unsafe),
        ("f = fabs§(f) / g;", Unsafe, Unsafe),
        ("f += 1.5§ / 0.0§;", Unsafe, Unsafe),
        ("f = -fabs§(f) / 3.0§;", Safe, Safe),
    ] {
        assert_safety(&in_function(statement), &[&gcc], Some(with_gcc));
        assert_safety(&in_function(statement), &[&clang], Some(with_clang));
    }
}

#[test]
fn math_function_that_the_program_defines_is_not_edited() {
    for text in [
        "float sqrtf(float x) { return sqrt(x); }",
        "float sqrtf(float x) { return __builtin_sqrt(x); }",
        "float root(float x) { return sqrt(x); } float sqrtf(float x) { return root(x); }",
        "float mine(float x) { return floor(x); } float floorf(float) __attribute__((alias(\"mine\")));",
        "#pragma weak floorf = mine\nfloat mine(float x) { return floor(x); }",
        "float floorf(float) __asm__(\"mine\"); float mine(float x) { return floor(x); }",
        "float mine(float) __asm__(\"floorf\"); float mine(float x) { return floor(x); }",
        "#define sqrtf(x) (x * 0.5f)\nvoid t(void) { f = sqrt(f); }",
        "double floor(double x) { return (long)x; } void t(void) { f = floor(f); }",
    ] {
        assert_safety(text, &[X86_64], None);
    }
}

#[test]
fn arithmetic_on_a_constant_table_may_still_be_fused() {
    let with = |statement| format!("const float k[] = {{0.1f}}; {}", in_function(statement));
    assert_safety(&with("f = k[0] * 3.0§ + 1.0§;"), &[X86_64], Some(Safety::Unsafe));
    assert_safety(&with("f = k[0] * 3.0§;"), &[X86_64], Some(Safety::Safe));
}

#[test]
fn suppressed_code_is_not_edited() {
    let comment = "void t(void) {\nf = f * 2.0; // floatty: ignore[double-promotion]\n}";
    assert_safety(comment, &[X86_64], None);
    let pragma =
        "#pragma GCC diagnostic ignored \"-Wdouble-promotion\"\nvoid t(void) { f = f * 2.0; }";
    assert_safety(pragma, &[X86_64], None);
}

#[test]
fn macro_used_in_skipped_code_gets_no_safe_fix() {
    let text = "#define K 0.1\nfloat f = K, g = 0.3;\n#ifdef WIDE\ndouble d = K;\n#endif";
    assert_eq!(apply_fixes(text, &[X86_64], Safety::Safe), text.replace("0.3", "0.3f"));
}

#[test]
fn macro_that_unreadable_code_uses_is_not_edited() {
    let text = "#define K 0.1\n#define J 0.3\nfloat f = K, g = J;\nvoid t(void) { @ K; }";
    let expected = text.replace("0.3", "0.3f").replace("= K", "= (float)K");
    assert_eq!(apply_fixes(text, &[X86_64], Safety::Unsafe), expected);
}

#[test]
fn argument_may_have_a_copy_in_unreadable_code() {
    let text = "#define INIT(x) float a = x; EACH(i) { double b = x; }\n\
        void t(void) { float c = 0.3; INIT(0.1) float e = 0.3; }";
    let after = apply_fixes(text, &[X86_64], Safety::Safe);
    assert!(after.contains("c = 0.3f; INIT(0.1)"), "{after}");
}

#[test]
fn directive_is_not_fixed_when_arguments_are_misaligned() {
    for arguments in [r#""100% done in %f s", d"#, r#""%d: %s %f", "x", d"#, r#""%d", d, i"#] {
        let call = in_function(&format!("printf({arguments});"));
        assert_safety(&format!("int printf(const char *, ...); {call}"), &[X86_64], None);
    }
}

#[test]
fn pragma_can_disable_ieee_arithmetic() {
    for (pragma, expected) in [
        ("clang fp reciprocal(on)", Safety::Unsafe),
        ("float_control(precise, off)", Safety::Unsafe),
        ("GCC optimize(\"Ofast\")", Safety::Unsafe),
        ("GCC optimize(\"O3\")", Safety::Safe),
    ] {
        let text = format!("#pragma {pragma}\n{}", in_function("f = f / 3.0§;"));
        assert_safety(&text, &[X86_64], Some(expected));
    }
}

#[test]
fn other_bytes_are_preserved_and_spliced_literal_is_not_edited() {
    let text =
        "\u{feff}float f; // \u{e9}\r\nvoid t(void) {\tf = f * 3.0; \r\nf = f * 2.\\\r\n0; }";
    assert_eq!(apply_fixes(text, &[X86_64], Safety::Safe), text.replace("3.0", "3.0f"));
}

#[test]
fn directive_is_found_after_any_kind_of_splice() {
    let targets = ["x86_64-linux-gnu -std=c11"];
    let source = |format: &str| {
        format!("int printf(const char *, ...); void t(double d) {{ printf(\"{format}\", d); }}")
    };
    for gap in ["\\\n", "\\\r\n", "\\\r", "\\ \t\n", "\\ \r\n", "??/\n", "??(", "??/t", "\\\n\\\n"]
    {
        let around = |directive| source(&format!("a{gap}long{gap} text {directive}{gap}b"));
        assert_eq!(apply_fixes(&around("%d"), &targets, Safety::Unsafe), around("%f"), "{gap:?}");
    }
    for directive in ["%\\\nd", "%l\\ \nd", "%??=x", "%\\x64", "%\" \"d"] {
        assert_eq!(apply_fixes(&source(directive), &targets, Safety::Unsafe), source(directive));
    }
}

#[test]
fn edit_position_ignores_line_directives() {
    let text = "#line 100 \"grammar.y\"\nfloat t(float f) { return f * 2.0; }";
    let files = report(text, &[X86_64], RuleSet::ALL).edits(Safety::Safe);
    assert_eq!((&*files[0].file, files[0].edits[0].position.line), (Path::new("text.c"), 2));
}

#[test]
fn edits_are_rejected_once_the_file_has_changed() {
    let text = "float t(float f) { return f * 2.0; }";
    let edits = report(text, &[X86_64], RuleSet::ALL).edits(Safety::Safe);
    assert_eq!(edits[0].apply(text.replace("float t", "FLOAT t").as_bytes()), None);
}

/// Checks each of `sources` in a directory that contains `header` as `shared.h`.
fn check_with_header(header: &str, sources: &[&str], flags: &str) -> Report {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("shared.h"), header).unwrap();
    let configuration = configuration(&format!("{X86_64} {flags}{}", directory.path().display()));
    let check = |(text, n): (&&str, u8)| {
        let name = format!("{n}.c");
        let (name, mut checker) = (Path::new(&name), Checker::with_fixes());
        checker.check_text(name, text.as_bytes(), &[&configuration], RuleSet::ALL).unwrap()
    };
    sources.iter().zip(0..).map(check).collect()
}

#[test]
fn shared_header_is_edited_only_if_every_file_agrees() {
    let header = "static inline real twice(real x) { return x * 2.0; }";
    let [narrow, wide] =
        ["float", "double"].map(|ty| format!("typedef {ty} real;\n#include <shared.h>"));
    let agreeing = check_with_header(header, &[&narrow, &narrow], "-I");
    assert_eq!([Safety::Safe, Safety::Unsafe].map(|level| agreeing.edits(level).len()), [0, 1]);
    assert_eq!(check_with_header(header, &[&narrow, &wide], "-I").edits(Safety::Unsafe), []);
}

#[test]
fn header_macro_fix_is_unsafe_and_system_macro_is_not_edited() {
    let (header, source) =
        ("#define K 2.0", "#include <shared.h>\nfloat t(float f) { return f * K; }");
    let mut own = check_with_header(header, &[source], "-I");
    assert_eq!([Safety::Safe, Safety::Unsafe].map(|safety| own.edits(safety).len()), [0, 1]);
    own.exclude(|path, _| path.ends_with("shared.h"));
    for report in [own, check_with_header(header, &[source], "-isystem")] {
        let files = report.edits(Safety::Unsafe);
        let edits = files.iter().flat_map(|file| &file.edits);
        assert_eq!(Vec::from_iter(edits.map(|edit| &*edit.after)), ["(float)K"]);
    }
}

#[test]
fn argument_that_is_also_an_asm_operand_is_not_edited() {
    let with_body = |body| format!("#define USE(x) {body}\n{}", in_function("USE(f * 2.0§);"));
    assert_safety(&with_body("g = (x)"), &[X86_64], Some(Safety::Unsafe));
    assert_safety(&with_body("g = (x); __asm__(\"\" : : [v] \"x\"(x))"), &[X86_64], None);
}
