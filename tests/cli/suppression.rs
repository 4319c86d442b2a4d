//! The scopes of suppression comments, `per-file-ignores` and `unused-suppression`.

use crate::project::{M4F, PROMOTION, Project, assert_contains};

/// Asserts that exactly the lines of `source` that end in `// reported` have findings.
#[track_caller]
fn assert_reported_lines(source: &str, arguments: &str) {
    let lines = source.lines().zip(1..).filter(|(line, _)| line.ends_with("// reported"));
    let expected: Vec<u64> = lines.map(|(_, number)| number).collect();
    let findings = Project::new(&[("a.c", source)]).json(arguments).findings;
    let mut lines: Vec<_> =
        findings.iter().map(|finding| finding["line"].as_u64().unwrap()).collect();
    lines.dedup();
    assert_eq!(lines, expected, "{findings:#?}");
}

#[test]
fn function_comment_applies_to_the_definition_that_follows_or_encloses_it() {
    let source = "\
// floatty: ignore-function[float-to-int]

int declared(void);
struct __attribute__((packed)) { int i; } global = { 1.5 }; // reported
struct pair { int a, b; };
struct pair follows(void)
{
    { int i = 1.5; }
    float f = 0.1; // reported
    return (struct pair){ '}', 1.5 };
}
int next(void) { return 1.5; } // reported
int encloses(int i) {
#ifdef OTHER
    if (i > 1) {
#else
    if (i) {
#endif
        return 1.5;
    }
    /* floatty: ignore-function[all] */
    return 2.5;
}
int same_line(void) { return 1.5; } // floatty: ignore-function[float-to-int]
int last(void) { return 1.5; } // reported
// floatty: ignore-function[float-to-int]
int old_style(i) int i; { return 1.5; }
";
    assert_reported_lines(source, "-- -std=c99");
}

#[test]
fn file_comment_applies_only_to_findings_in_its_file() {
    let header =
        "#define K 1.5\nint early = 1.5;\n// floatty: ignore-file[float-to-int]\nfloat f = 0.1;";
    let project = Project::new(&[("a.h", header), ("a.c", "#include \"a.h\"\nint i = K;\n")]);
    assert_eq!(project.json("").locations(), ["a.c:2 float-to-int", "a.h:4 float-narrowing"]);
}

#[test]
fn comment_on_a_cause_applies_to_its_findings() {
    let source = "\
double total; // floatty: ignore[soft-double, double-promotion]
struct { double sum; } state; // floatty: ignore[all]
double other;
float add(float x) {
    total += x;
    state.sum += x;
    other += x; // reported
    return total; // reported
}
";
    assert_reported_lines(source, &format!("--target {M4F}"));
}

#[test]
fn unused_comments_are_reported_on_request() {
    let source = "\
int a = 1.5; // floatty: ignore[float-to-int, float-narrowing]
int b = 1; // floatty: ignore[all] // reported
// floatty: ignore-function[float-to-int] // reported
int f(void) { return 1; }
// floatty: ignore-file[format] // reported
#if 0
int c = 1.5; // floatty: ignore[float-to-int]
#endif
int d = 1; // floatty: ignore[float-to-int, unused-suppression]
int e = 1; // floatty: ignore-next-line[float-to-int] // reported
double total; // floatty: ignore[float-narrowing]
float g(void) { return total; }
// floatty: ignore[float-to-int] // reported
";
    assert_reported_lines(source, "--select unused-suppression");
    assert_reported_lines(source, "--select all");
    assert_reported_lines(&source.replace("// reported", ""), "");
}

#[test]
fn comment_is_used_if_any_file_or_target_needs_it() {
    let project = Project::new(&[
        ("a.h", "#define K 1.5 // floatty: ignore[float-to-int]\n"),
        ("a.c", "#include \"a.h\"\nint i = K;\n"),
        (
            "b.c",
            "#include \"a.h\"\ndouble f(double x) { return x / 3; } // floatty: ignore[soft-double]",
        ),
    ]);
    let options = "--select unused-suppression --target x86_64-linux-gnu";
    assert_eq!(project.json(&format!("{options} --target {M4F}")).locations(), [""; 0]);
    let expected = ["a.h:1 unused-suppression", "b.c:2 unused-suppression"];
    assert_eq!(project.json(&format!("{options} b.c")).locations(), expected);
}

#[test]
fn unknown_rule_name_is_always_reported() {
    let header = "int i; // floatty: ignore-file[format, soft-doubles]\n";
    let project = Project::new(&[("a.h", header), ("a.c", "#include \"a.h\"\n")]);
    let run = project.json("--select format");
    assert_eq!(run.locations(), ["a.h:1 unused-suppression"]);
    assert_eq!(run.findings[0]["column"], 40);
    assert_contains(run.findings[0]["message"].as_str().unwrap(), "unknown rule `soft-doubles`");
}

#[test]
fn per_file_ignores_turn_rules_off_by_pattern() {
    let source = format!("{PROMOTION}int i = 1.5;\n");
    let project = Project::new(&[
        (
            "floatty.toml",
            "[per-file-ignores]\n'vendor/' = ['all']\n'*_f64.c' = ['double-promotion']",
        ),
        ("src/a.c", &source),
        ("src/a_f64.c", &source),
        ("vendor/b.c", &format!("{source}#error\n")),
    ]);
    let expected = [
        "src/a.c:1 double-promotion",
        "src/a.c:2 float-to-int",
        "src/a_f64.c:2 float-to-int",
        "vendor/b.c:3 unchecked",
    ];
    assert_eq!(project.json("").locations(), expected);
    assert_eq!(project.json("src/a_f64.c").locations(), expected[2..3]);
    project.write("floatty.toml", "[per-file-ignores]\n'!src/a.c' = ['all']");
    assert_eq!(project.json("src").locations(), expected[..2]);
    project.write("floatty.toml", "[per-file-ignores]\n'a.c' = ['promotion']");
    assert_contains(&project.error(""), "unknown rule \"promotion\"");
    project.write("floatty.toml", "[per-file-ignores]\n'{a.c' = ['format']");
    assert_contains(&project.error(""), "cannot use the `per-file-ignores` patterns");
}

#[test]
fn every_kind_of_suppression_blocks_the_fix() {
    let source = "float f(float x) { return x * 0.1; }\n";
    for (comment, settings, is_edited) in [
        ("", "", true),
        ("// floatty: ignore-file[double-promotion]\n", "", false),
        ("// floatty: ignore-function[double-promotion]\n", "", false),
        ("", "[per-file-ignores]\n'a.c' = ['double-promotion']", false),
    ] {
        let text = format!("{comment}{source}");
        let project = Project::new(&[("a.c", &text), ("floatty.toml", settings)]);
        project.run("--fix --unsafe-fixes");
        assert_eq!(project.text("a.c") != text, is_edited, "{comment}{settings}");
    }
}

#[test]
fn suppressing_soft_double_covers_variadic_arguments() {
    let source = "void log_all(int, ...);\nvoid f(float x) { log_all(1, x); }\n";
    for (comment, settings, expected_count) in [
        ("", "", 1),
        ("// floatty: ignore-file[soft-double]\n", "", 0),
        ("", "[per-file-ignores]\n'a.c' = ['soft-double']", 0),
    ] {
        let project =
            Project::new(&[("a.c", &format!("{comment}{source}")), ("floatty.toml", settings)]);
        let run =
            project.json(&format!("--target {M4F} --select soft-double-vararg,unused-suppression"));
        assert_eq!(run.findings.len(), expected_count, "{:?}", run.findings);
    }
}

#[test]
fn comment_on_a_double_declaration_covers_conversions_and_comparisons_of_its_value() {
    let source = "\
double total; // floatty: ignore[float-to-int, float-as-bool, float-equal]
struct clock { double time; }; // floatty: ignore[float-to-int]
float level = 0.1; // floatty: ignore[all]
double other;
int truncate(void) { return total * 2; }
void add(int *count, struct clock *clock) { *count += clock->time; }
_Bool test(void) { return total; }
int compare(void) { return 1 == total; }
int compare_time(struct clock *clock) { return clock->time == 1; } // reported
int truncate_other(void) { return other; } // reported
int truncate_float(void) { return level; } // reported
";
    assert_reported_lines(source, "--select float-to-int,float-as-bool,float-equal");
}
