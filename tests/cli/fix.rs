//! What `--fix` and `--diff` do to files. Which edits are right is tested with the rules.

use crate::project::{PROMOTION, Project, assert_contains};
use crate::support;

const HALF: &str = "float half(float x) { return x / 2.0; }\n";
const HALF_FIXED: &str = "float half(float x) { return x / 2.0f; }\n";

#[test]
fn fix_preserves_other_bytes_and_is_idempotent() {
    let source = |suffix: &str| {
        let body = format!("float half(float x) {{\r\n\treturn x / 2.0{suffix}; \x0c\r}}");
        [b"\xef\xbb\xbf/* caf\xe9 \x83\x41 */\r\n", body.as_bytes()].concat()
    };
    let project = Project::new(&[]);
    project.write("a.c", source(""));
    let first = project.json("--fix");
    assert_eq!((first.code, first.summary["edits"][0]["after"].as_str()), (0, Some("2.0f")));
    assert_eq!(project.read("a.c"), source("f"));
    assert_contains(&project.run("--fix --unsafe-fixes").stdout, "made no edits");
    assert_eq!(project.read("a.c"), source("f"));
    assert_eq!(project.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn unsafe_fix_requires_its_option_and_is_listed() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    assert_eq!(project.json("--fix").locations(), ["a.c:1 double-promotion"]);
    assert_eq!(project.text("a.c"), PROMOTION);
    let run = project.run("--fix --unsafe-fixes");
    assert_contains(&run.stdout, "a.c:1:31: unsafe fix: `36.6` to `36.6f` can change rounding");
    assert_eq!((run.code, project.text("a.c")), (Some(0), PROMOTION.replace("36.6", "36.6f")));
}

#[test]
fn diff_is_a_patch_and_writes_nothing() {
    let source = format!("{HALF}{}float g(float x) {{ return x * 4.0; }}", "\n".repeat(7));
    let project = Project::new(&[("a b.c", &source)]);
    let expected = format!(
        "--- a/a b.c\t\n+++ b/a b.c\t\n@@ -1,4 +1,4 @@\n-{HALF}+{HALF_FIXED} \n \n \n\
         @@ -6,4 +6,4 @@\n \n \n \n\
         -float g(float x) {{ return x * 4.0; }}\n\\ No newline at end of file\n\
         +float g(float x) {{ return x * 4.0f; }}\n\\ No newline at end of file\n"
    );
    for options in ["--diff", "--fix --diff"] {
        let run = project.run(options);
        assert_eq!((run.code, &run.stdout), (Some(1), &expected));
        assert_contains(&run.stderr, "would make 2 edits in 1 file");
        assert_eq!(project.text("a b.c"), source);
    }
    assert_eq!(project.json("--diff").summary["diff"], expected);
}

#[test]
fn system_header_is_never_edited() {
    let project = Project::new(&[("a.c", "#include <half.h>\n"), ("sys/half.h", HALF)]);
    project.json("--fix --unsafe-fixes -- -isystem sys");
    assert_eq!(project.text("sys/half.h"), HALF);
    project.json("--fix -- -I sys");
    assert_eq!(project.text("sys/half.h"), HALF_FIXED);
}

#[test]
fn patch_names_its_files_from_one_directory() {
    let project = Project::new(&[("src/a.c", HALF), ("build/empty", "")]);
    let mut absolute = project.command("--diff");
    let run = support::run(absolute.arg(project.path("src")), "");
    assert!(run.stdout.starts_with("--- a/src/a.c\n+++ b/src/a.c\n"), "{}", run.stdout);
    let outside =
        support::run(project.command("../src --diff").current_dir(project.path("build")), "");
    assert_eq!(outside.stdout, run.stdout);
    let root = project.path("src").parent().unwrap().to_owned();
    assert_contains(&outside.stderr, &format!("apply the patch in {}\n", root.display()));
}

#[test]
fn excludes_match_files_outside_the_working_directory() {
    let project = Project::new(&[("vendor/v.c", HALF), ("a.c", HALF), ("build/empty", "")]);
    for pattern in ["vendor/", "v.c", "../vendor"] {
        let mut command = project.command(&format!(".. --fix --exclude {pattern}"));
        assert_eq!(support::run(command.current_dir(project.path("build")), "").code, Some(0));
        assert_eq!([project.text("vendor/v.c"), project.text("a.c")], [HALF, HALF_FIXED]);
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::{HALF, HALF_FIXED};
    use crate::project::{Project, assert_contains};
    use crate::support;

    #[test]
    fn fix_keeps_links_and_permissions() {
        let project = Project::new(&[("real/a.c", HALF)]);
        fs::set_permissions(project.path("real/a.c"), Permissions::from_mode(0o751)).unwrap();
        symlink("real/a.c", project.path("link.c")).unwrap();
        assert_eq!(project.json("link.c real --fix").counts(), [1, 0, 0, 0]);
        assert!(project.path("link.c").is_symlink());
        assert_eq!(project.text("real/a.c"), HALF_FIXED);
        let mode = fs::metadata(project.path("real/a.c")).unwrap().permissions().mode();
        assert_eq!(mode & 0o7777, 0o751);
    }

    #[test]
    fn fix_keeps_extended_attributes() {
        let project = Project::new(&[("a.c", HALF)]);
        // Not every file system has them.
        let is_set = xattr::set(project.path("a.c"), "user.origin", b"here").is_ok();
        project.json("--fix");
        let kept = xattr::get(project.path("a.c"), "user.origin").ok().flatten();
        assert_eq!((project.text("a.c"), kept.is_some()), (HALF_FIXED.into(), is_set));
    }

    #[test]
    fn file_is_excluded_by_the_link_that_leads_to_it() {
        let project = Project::new(&[("sdk/h.h", HALF), ("app/a.c", "#include \"vendor/h.h\"\n")]);
        symlink("../sdk", project.path("app/vendor")).unwrap();
        assert_eq!(project.json("app --exclude vendor/ --fix --unsafe-fixes").code, 0);
        assert_eq!(project.text("sdk/h.h"), HALF);
    }

    #[test]
    fn patch_names_the_file_behind_a_link_and_quotes_a_tab() {
        let project = Project::new(&[("real/a\tb.c", HALF)]);
        symlink("real/a\tb.c", project.path("link.c")).unwrap();
        assert_contains(&project.run("link.c --diff").stdout, "--- \"a/real/a\\011b.c\"\n");
    }

    #[test]
    fn failed_write_leaves_every_file_unchanged() {
        let large = format!("{HALF}{}", "\n".repeat(1 << 16));
        let project = Project::new(&[("a.c", HALF), ("b.c", &large)]);
        // A limit on the size of files simulates a full disk.
        let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" check --fix";
        let mut shell = Command::new("sh");
        shell.current_dir(project.path("")).args(["-c", script, env!("CARGO_BIN_EXE_floatty")]);
        let run = support::run(&mut shell, "");
        assert_eq!(run.code, Some(2));
        assert_contains(&run.stderr, "cannot write b.c");
        assert_eq!((project.text("a.c"), project.text("b.c")), (HALF.into(), large));
        assert_eq!(project.path("").read_dir().unwrap().count(), 2);
    }

    #[test]
    fn file_saved_during_the_run_is_not_edited() {
        let project = Project::new(&[("a.c", HALF)]);
        assert!(Command::new("mkfifo").arg(project.path("b.c")).status().unwrap().success());
        let mut command = project.command("a.c b.c --fix --jobs 1");
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        // Opening the pipe waits for its reader, which by then is done with a.c.
        let pipe = fs::File::create(project.path("b.c")).unwrap();
        let saved = format!("{HALF}int added;\n");
        project.write("a.c", &saved);
        drop(pipe);
        let output = child.wait_with_output().unwrap();
        assert_contains(&String::from_utf8_lossy(&output.stderr), "a.c changed after it was read");
        assert_eq!((output.status.code(), project.text("a.c")), (Some(2), saved));
    }
}
