//! Unusual but legitimate use loses no data and gives no wrong answer.

use crate::project::{PROMOTION, Project, assert_contains};
use crate::support::{self, floatty};

fn run_query(arguments: &str, input: &str) -> String {
    support::run(floatty().args(arguments.split(' ')), input).stdout
}

fn make_table(length: usize) -> String {
    format!("float table[] = {{\n{}}};\n", "0.1, 0.2, 0.3, 0.4,\n".repeat(length / 4))
}

#[test]
fn findings_in_one_initializer_share_one_text_report() {
    let project = Project::new(&[("a.c", &(make_table(5000) + PROMOTION))]);
    let text = project.run("").stdout;
    assert_contains(&text, "5000 findings in the initializer of `table`");
    assert_contains(&text, "5001 findings from 2 causes");
    assert!(text.lines().count() < 30, "{text}");
    assert_eq!(project.json("").findings.len(), 5001);
    project.run("--fix");
    assert_eq!(project.text("a.c").matches("f,").count(), 5000);
}

#[test]
fn fortified_printf_is_checked_under_either_compiler() {
    let source = "int __printf_chk(int, const char *, ...);\n#define printf(...) __printf_chk(1, __VA_ARGS__)\n\
        void f(float x) { printf(\"%d\", x); }\n";
    for options in ["--compiler clang", "--compiler gcc", "--compiler gcc -- -std=c11"] {
        assert_eq!(Project::new(&[("a.c", source)]).json(options).locations(), ["a.c:3 format"]);
    }
}

#[test]
fn text_for_an_integer_conversion_is_read_to_nearest() {
    assert_contains(&run_query("convert --from float --to i32 2147483647", ""), "invalid");
    assert_contains(
        &run_query("convert --from float --to i32 --output json 0.99999999", ""),
        r#""value":"1""#,
    );
}

#[test]
fn expr_notes_a_change_at_the_limit_of_an_integer_type() {
    for expression in ["(int)2147483647.0f", "(float)2147483647", "(double)18446744073709551615u"] {
        assert_contains(&run_query("expr", expression), "changes the value");
    }
    assert!(!run_query("expr", "(int)-2147483648.0f").contains("changes the value"));
}

#[test]
fn blank_query_line_is_ignored_unless_it_is_a_format() {
    for (command, line, expected_count) in [
        ("expr", "1.0", 2),
        ("convert --from float --to half", "1", 2),
        ("target", "avr", 2),
        ("lattice -", "half float", 2),
        ("printf", "text", 4),
        ("scanf", "text", 4),
    ] {
        let answers =
            run_query(&format!("{command} --output json"), &format!("{line}\n\n \r\n{line}\n"));
        assert_eq!(
            (answers.lines().count(), answers.contains(r#"{"error""#)),
            (expected_count, false)
        );
    }
}

#[test]
fn json_diff_rejects_a_patch_that_is_not_utf8() {
    let project = Project::new(&[]);
    project.write("a.c", b"/* caf\xe9 */\nfloat k = 0.1;\n");
    assert_contains(&project.error("--diff --output json"), "not UTF-8");
}

#[test]
fn options_that_cannot_take_effect_are_errors() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    assert_contains(&project.error("--ignore format,unchecked"), "`unchecked` cannot be ignored");
    assert_contains(&project.error("-- --sysroot=missing"), "sysroot missing is not a directory");
    project.write("floatty.toml", "ignore = [\"unchecked\"]");
    let run = project.run("");
    assert_eq!(run.code, Some(1));
    assert_contains(&run.stderr, "`unchecked` cannot be ignored");
}

#[test]
fn bidirectional_controls_in_a_file_name_are_escaped() {
    let project = Project::new(&[("a\u{202e}b.c", PROMOTION)]);
    for format in ["text", "short", "json", "sarif"] {
        let output = project.run(&format!("--output {format}")).stdout;
        assert!(output.contains("b.c") && !output.contains('\u{202e}'), "{output}");
    }
}

#[test]
fn tables_are_aligned_and_exact() {
    let rules = run_query("explain", "");
    let mut columns = rules.lines().map(|row| {
        row.find(" on ").or(row.find(" off ")).unwrap().min(row.find(" off ").unwrap_or(usize::MAX))
    });
    let first = columns.next();
    assert!(columns.all(|column| Some(column) == first), "{rules}");
    assert_contains(&run_query("lattice", ""), " 65504\n");
}

#[cfg(unix)]
mod unix {
    use std::process::{Command, Stdio};

    use crate::project::Project;
    use crate::support;

    #[test]
    fn array_output_to_a_descriptor_preserves_existing_contents() {
        for (script, expected) in [
            ("$C /dev/stdout >> model.bin", &b"old\x00\x3c"[..]),
            ("$C /dev/fd/3 3>> model.bin", b"old\x00\x3c"),
            ("{ printf a; $C /dev/stdout; printf z; } > model.bin", b"a\x00\x3cz"),
        ] {
            let project = Project::new(&[("model.bin", "old")]);
            project.write("in.bin", 1f32.to_le_bytes());
            let script =
                script.replace("$C", "\"$0\" convert --from float --to half --input in.bin --out");
            let mut shell = Command::new("sh");
            shell.current_dir(project.path("")).args([
                "-c",
                &script,
                env!("CARGO_BIN_EXE_floatty"),
            ]);
            assert_eq!(support::run(&mut shell, "").code, Some(0));
            assert_eq!(project.read("model.bin"), expected, "{script}");
        }
    }

    #[test]
    fn signal_during_a_fix_leaves_no_temporary_file() {
        const FILE_COUNT: usize = 400;
        for signal in ["-INT", "-TERM"] {
            let project = Project::new(&[]);
            (0..FILE_COUNT)
                .for_each(|index| project.write(&format!("{index}.c"), "float k = 0.1;\n"));
            let count_entries = || project.path("").read_dir().unwrap().count();
            // The shell waits with the command ready, so that the signal follows without delay.
            let mut child = project.command("--fix").stdout(Stdio::null()).spawn().unwrap();
            let script = format!("read _; kill {signal} {}", child.id());
            let mut killer =
                Command::new("sh").args(["-c", &script]).stdin(Stdio::piped()).spawn().unwrap();
            while count_entries() <= FILE_COUNT && child.try_wait().unwrap().is_none() {}
            drop(killer.stdin.take());
            killer.wait().unwrap();
            child.wait().unwrap();
            assert_eq!(count_entries(), FILE_COUNT);
            let is_fixed = |index| project.text(&format!("{index}.c")).contains("0.1f");
            assert!((0..FILE_COUNT).all(|index| is_fixed(index) == is_fixed(0)));
        }
    }
}
