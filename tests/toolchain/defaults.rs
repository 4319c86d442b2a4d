//! What `check` does without options.

use crate::harness::*;
use crate::project::{Json, Project};
use crate::support;

#[test]
fn database_is_found_in_the_directory_its_build_and_its_parents() {
    let probe = make_probe("FROM_BUILD");
    let project = Project::new(&[("a.c", &probe), ("src/b.c", &probe), ("tools/c.c", &probe)]);
    write_database(
        &project,
        &[("a.c", "cc -DFROM_BUILD -c a.c"), ("src/b.c", "cc -DFROM_BUILD -c src/b.c")],
    );
    let run = project.run("--output json");
    assert_eq!(run.stderr, "note: using build/compile_commands.json\n");
    assert_eq!(Json::new(run).counts(), [2, 2, 0, 0]);
    for (directory, file_count) in [("src", 1), ("tools", 1), ("build", 2)] {
        let run =
            support::run(project.command("--output json").current_dir(project.path(directory)), "");
        assert_eq!(Json::new(run).counts(), [file_count, file_count, 0, 0], "{directory}");
    }
    assert_eq!(project.json("a.c").locations(), PROBE_FINDING);
}

#[test]
fn database_is_not_used_if_the_user_describes_the_build() {
    let project = make_project(&make_probe("FROM_BUILD"), "cc -DFROM_BUILD");
    for arguments in ["--no-config", "--target x86_64-linux-gnu", "-- -O2"] {
        let run = project.run(arguments);
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{arguments}");
    }
    project.write("floatty.toml", "flags = [\"-O2\"]");
    assert_eq!(project.run("").code, Some(0));
    project.write("floatty.toml", "ignore = [\"format\"]");
    assert_eq!(project.run("").code, Some(1));
}

#[test]
fn missing_header_is_one_finding_for_the_run() {
    let both = "#include <board.h>\n#include \"config.h\"\n";
    let project = Project::new(&[("a.c", both), ("b.c", both), ("c.c", "\n#include <board.h>\n")]);
    let run = project.json("");
    assert_eq!(run.locations(), ["a.c:1 unchecked", "a.c:2 unchecked"]);
    assert_eq!(run.findings[0]["notes"][0], "3 directives include it");
    assert_eq!(run.code, 1);
}

#[test]
fn text_output_names_the_targets() {
    let project = Project::new(&[("a.c", "")]);
    let output = project.run("--target msp430 --target avr").stdout;
    assert_eq!(output, "checked for avr, msp430\nno findings in 1 file\n");
}
