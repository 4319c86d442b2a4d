//! The forms of output, and `explain`.

use std::process::Stdio;

use floatty::lint::Rule;
use serde_json::json;

use crate::project::{M4F, PROMOTION, Project, assert_contains};
use crate::support;

const OUTPUT_FORMATS: [&str; 4] = ["text", "short", "json", "sarif"];

#[test]
fn json_has_the_keys_that_scripts_rely_on() {
    let run = Project::new(&[("a.c", PROMOTION)]).json("a.c --target x86_64-linux-gnu");
    let [finding] = &run.findings[..] else { panic!("{:?}", run.findings) };
    let values = ["rule", "file", "line", "column", "targets"].map(|key| &finding[key]);
    assert_eq!(json!(values), json!(["double-promotion", "a.c", 1, 27, ["x86_64-linux-gnu"]]));
    let cause = ["kind", "name", "line", "column"].map(|key| &finding["cause"][key]);
    assert_eq!(json!(cause), json!(["literal", "36.6", 1, 31]));
    assert_eq!(run.counts(), [1, 1, 0, 0]);
}

#[test]
fn short_output_has_one_line_per_finding() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    let targets = "--target avr --target x86_64-linux-gnu --select double-promotion";
    let short = project.run(&format!("--output short {targets}")).stdout;
    assert!(short.starts_with("a.c:1:27: warning: "), "{short}");
    assert!(short.ends_with(" (on x86_64-linux-gnu) [double-promotion]\n"), "{short}");
    assert_eq!(short.lines().count(), 1);
}

#[test]
fn text_output_has_one_report_per_cause_and_lists_every_location() {
    let uses: String = (0..9).map(|n| format!("int f{n}(float v) {{ return v > K; }}\n")).collect();
    let project = Project::new(&[("a.c", &format!("#define K 0.1\n{uses}{PROMOTION}"))]);
    let text = project.run("").stdout;
    assert_eq!(text.matches("warning[").count(), 2, "{text}");
    assert_contains(&text, "#define K 0.1");
    assert_contains(&text, "int f2(");
    assert_contains(&text, "6 more at a.c:5, 6, 7, 8, 9, 10");
    assert!(text.ends_with("10 double-promotion\n10 findings from 2 causes in 1 file\n"), "{text}");
}

#[test]
fn output_grows_with_the_findings_and_not_with_their_line() {
    let source = format!("void f(float x) {{ {} }}", "x = 0.1; ".repeat(2000));
    let project = Project::new(&[("a.c", &source)]);
    for format in OUTPUT_FORMATS {
        let run = project.run(&format!("--output {format}"));
        assert!((2000 * 50..2000 * 1500).contains(&run.stdout.len()), "{}", run.stdout.len());
    }
}

#[test]
fn control_characters_are_never_printed_raw() {
    const NOISE: &str = "\x1b[2J\x07\x7f\u{9b}";
    let source = format!("/*{NOISE}*/ {PROMOTION}#include \"{NOISE}.h\"\n#error {NOISE}\n");
    let name = if cfg!(unix) { format!("{NOISE}\n.c") } else { "a.c".into() };
    let project = Project::new(&[(&name, &source)]);
    for format in OUTPUT_FORMATS {
        let run = project.run(&format!("--output {format}"));
        let printed = run.stdout + &run.stderr;
        assert_contains(&printed, "double-promotion");
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
    let findings = project.json("").findings;
    assert_eq!(findings[0]["file"], name);
    assert_eq!(project.run("--output short").stdout.lines().count(), findings.len());
}

#[test]
fn report_for_a_large_table_fits_on_one_screen() {
    let make_rows = |pattern: &str| -> String {
        (1..=10_000).map(|index| pattern.replace('@', &format!("0.{index}1"))).collect()
    };
    for source in [
        format!("float table[] = {{\n{}}};", make_rows("@,\n")),
        format!("float table[] = {{ {} }};", make_rows("@, ")),
        format!("struct {{ int i; float f; }} table[] = {{\n{}}};", make_rows("{ 1, -@ },\n")),
        format!("#define K 0.1\nfloat table[] = {{\n{}}};", make_rows("K,\n")),
        format!("#define ROWS {}\nfloat table[] = {{ ROWS }};", make_rows("@, ")),
    ] {
        let text = Project::new(&[("a.c", &source)]).run("").stdout;
        assert_contains(&text, "float-narrowing");
        assert!(text.lines().count() <= 24 && text.len() <= 24 * 80, "{text}");
    }
}

#[test]
fn diff_gives_the_reason_of_each_unsafe_fix() {
    let source = "#define REAL float\nint f(REAL x) { return x > 2.0; }\n";
    let safe = "int g(float x) { return x > 0.5; }\n";
    let project = Project::new(&[("a.c", &format!("{source}{PROMOTION}{safe}"))]);
    let reason = "the macro `REAL` can differ in another build";
    let log = project.run("--diff").stderr;
    assert_contains(&log, &format!("a.c:2:24: the fix is unsafe: {reason}"));
    assert_contains(&log, "a.c:3:27: the fix is unsafe: rounding can change");
    assert_contains(&log, "1 with a safe fix (`--fix`), 2 with an unsafe fix");
    let log = project.run("--diff --unsafe-fixes").stderr;
    assert_contains(&log, &format!("unsafe fix: `2.0` to `2.0f`: {reason}"));
    assert!(!log.contains("the fix is unsafe"), "{log}");
}

#[test]
fn patch_quotes_a_file_name_with_a_bidirectional_control() {
    let project = Project::new(&[("a\u{202e}.c", PROMOTION)]);
    let patch = project.run("--diff --unsafe-fixes").stdout;
    assert!(patch.starts_with("--- \"a/a\\342\\200\\256.c\"\n"), "{patch}");
}

#[test]
fn closed_pipe_ends_the_run_quietly() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    for format in OUTPUT_FORMATS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(&format!("--output {format} --target {M4F}"));
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]), "{format}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn full_disk_is_an_error() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    for format in OUTPUT_FORMATS {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = project.command(&format!("--output {format}")).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_contains(&String::from_utf8_lossy(&output.stderr), "No space left");
    }
}

#[test]
fn explain_prints_the_manuals_page() {
    let explain = |name: &[&str]| support::run(support::floatty().arg("explain").args(name), "");
    let list = explain(&[]).stdout;
    for rule in Rule::ALL.iter().copied() {
        let page = std::fs::read_to_string(support::repository(&format!("docs/rules/{rule}.md")));
        assert_eq!(explain(&[rule.name()]).stdout, page.unwrap());
        assert_contains(&list, rule.summary());
    }
    assert_eq!(explain(&["no-such-rule"]).code, Some(2));
}

#[test]
fn unmodeled_intrinsic_header_has_help_that_names_the_clang_front_end() {
    let project = Project::new(&[("a.c", "#include <arm_sve.h>\n#include <arm_absent.h>\n")]);
    let text = project.run("--target aarch64-none-elf").stdout;
    assert_contains(&text, "header `arm_sve.h` not found\n");
    assert_eq!(text.matches("= help: pass `--frontend clang`").count(), 1, "{text}");
}

#[test]
fn message_for_an_invalid_literal_names_it() {
    for literal in ["089", "1e+", "1.0q2", "99999999999999999999999"] {
        let project = Project::new(&[("a.c", &format!("double d = {literal};\n"))]);
        assert_contains(&project.run("").stdout, &format!("invalid literal `{literal}`: "));
    }
}
