//! `--baseline` and `--update-baseline`.

use serde_json::{Value, json};

use crate::project::{CLEAN, Json, M4F, PROMOTION, Project, assert_contains};
use crate::support;

const FILTER: &str = "\
int above(float v) {
    if (v > 0.1) { // the threshold
        return 1;
    }
    return 0;
}
int below(float v) {
    return v < 0.2;
}
";

/// A project whose `floatty.toml` names a baseline that records all its findings.
fn make_project(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write("floatty.toml", "baseline = 'baseline.json'");
    update_baseline(&project, "");
    project
}

#[track_caller]
fn update_baseline(project: &Project, arguments: &str) {
    let run = project.run(&format!("--update-baseline {arguments}"));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
}

/// The summary's `findings`, `baselined` and `unmatched`.
fn count_findings(project: &Project, arguments: &str) -> [u64; 3] {
    let run = project.json(arguments);
    assert_eq!(run.code, i32::from(!run.findings.is_empty()));
    ["findings", "baselined", "unmatched"].map(|key| run.summary[key].as_u64().unwrap())
}

#[test]
fn recorded_findings_pass_and_a_new_one_fails() {
    let project = Project::new(&[("a.c", FILTER), ("b.c", "#include \"missing.h\"\n")]);
    let options = format!("--target {M4F} --baseline baseline.json");
    assert_contains(&project.error(&options), "create it with `--update-baseline`");
    assert_contains(&project.error("--update-baseline"), "requires `--baseline FILE`");
    update_baseline(&project, &options);
    let run = project.run(&options);
    assert_eq!(run.code, Some(0));
    assert_contains(&run.stdout, "7 baselined, 1 of them `unchecked`");
    project.write("a.c", format!("{PROMOTION}{FILTER}"));
    assert_eq!(count_findings(&project, &options), [3, 7, 0]);
}

#[test]
fn file_is_versioned_sorted_and_relative_to_itself() {
    let project = Project::new(&[("src/a.c", FILTER), ("ci/README", "")]);
    update_baseline(&project, "--baseline ci/baseline.json");
    let text = project.text("ci/baseline.json");
    let entries = json!({
        "above": { "if(v>0.1)": { "double-promotion": 1 } },
        "below": { "return v<0.2;": { "double-promotion": 1 } },
    });
    let expected = json!({ "version": 1, "paths": [".."], "files": { "../src/a.c": entries } });
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), expected);
    assert!(text.find("above") < text.find("below"));

    let mut inside = project.command("--output json --baseline ../ci/baseline.json");
    inside.current_dir(project.path("src"));
    assert_eq!(Json::new(support::run(&mut inside, "")).summary["baselined"], 2);
}

#[test]
fn entries_survive_changes_of_layout() {
    let long_line = format!("float table[] = {{ {} }};\n", "0.1, 0.2, 0.3, ".repeat(60));
    let source = format!("{long_line}{FILTER}");
    let project = make_project(&[("a.c", &source)]);
    let (above, below) = FILTER.split_at(FILTER.find("int below").unwrap());
    for text in [
        format!("\n\n{CLEAN}{below}{long_line}{above}"),
        format!("\u{feff}{}", source.replace('\n', " \r\n")),
        source.replace('\n', "\r"),
        source.replace("    ", "\t").replace("float table", "          float table"),
        source.replace(", ", ",").replace("v > 0.1", " v>0.1 /* V */ "),
        source.replace(") { // the threshold", ")\n{"),
    ] {
        project.write("a.c", &text);
        assert_eq!(count_findings(&project, ""), [0, 182, 0], "{text}");
    }
}

#[test]
fn finding_that_resembles_a_recorded_one_is_new() {
    let project = make_project(&[("a.c", FILTER)]);
    let line = "    return v < 0.2;\n";
    for (text, expected) in [
        (FILTER.replace(line, &line.repeat(2)), [1, 2, 0]),
        (FILTER.replace(line, "return 0;\n").replacen("    return 0;\n", line, 1), [1, 1, 1]),
        (FILTER.replace("0.2", "0.3"), [1, 1, 1]),
    ] {
        project.write("a.c", &text);
        assert_eq!(count_findings(&project, ""), expected, "{text}");
    }
    project.write("a.c", FILTER);
    project.write("copy.c", FILTER);
    assert_eq!(count_findings(&project, ""), [2, 2, 0]);
}

#[test]
fn partial_update_keeps_the_entries_that_it_does_not_cover() {
    let header = "#ifdef ENABLED\nstatic inline int hot(float v) { return v > 36.6; }\n#endif\n";
    let project = make_project(&[
        ("a/a.c", &format!("#include \"shared.h\"\n{FILTER}")),
        ("a/shared.h", header),
        ("b/b.c", "#define ENABLED\n#include \"../a/shared.h\"\nint i = 1.5;\n"),
    ]);
    let recorded = project.text("baseline.json");
    for arguments in ["a", "a/a.c", "b", "--exclude b", "--select format", ""] {
        assert_eq!(count_findings(&project, arguments)[2], 0, "{arguments}");
        update_baseline(&project, arguments);
        assert_eq!(project.text("baseline.json"), recorded, "{arguments}");
    }
    project.write("a/a.c", CLEAN);
    assert_contains(&project.run("a").stdout, "baseline.json has 2 findings without a match");
    update_baseline(&project, "a");
    assert_eq!(count_findings(&project, ""), [0, 2, 0]);

    std::fs::remove_file(project.path("b/b.c")).unwrap();
    assert_eq!(count_findings(&project, ""), [0, 0, 2]);
    update_baseline(&project, "");
    assert_contains(&project.text("baseline.json"), "\"files\": {}");
}

#[test]
fn damaged_file_is_an_error_and_is_not_replaced() {
    let project = make_project(&[("a.c", FILTER)]);
    let text = project.text("baseline.json");
    for (damaged, message) in [
        (text.replace("\"version\": 1", "\"version\": 2"), "unknown version 2"),
        (text.replace("\"version\": 1,", ""), "missing field `version`"),
        (text[..text.len() / 2].to_owned(), "EOF"),
        (text.replacen('\n', "\n<<<<<<< HEAD\n", 1), "line 2"),
        (text.replace("double-promotion", "promotion"), "unknown rule \"promotion\""),
    ] {
        project.write("baseline.json", &damaged);
        assert_contains(&project.error(""), message);
        assert_contains(
            &project.error("--update-baseline"),
            "cannot use the baseline baseline.json",
        );
        assert_eq!(project.text("baseline.json"), damaged);
    }
    project.write("baseline.json", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(count_findings(&project, ""), [0, 2, 0]);
}

#[test]
fn every_finding_of_a_large_initializer_is_compared() {
    let make_table =
        |last: &str| format!("float table[] = {{\n{}{last}}};\n", "0.1,\n".repeat(1500));
    let project = make_project(&[("a.c", &make_table(""))]);
    assert_contains(&project.run("").stdout, "1500 baselined");
    project.write("a.c", make_table("0.7\n"));
    let run = project.run("");
    assert_eq!(run.code, Some(1));
    assert_contains(&run.stdout, "a.c:1502:1");
}

#[test]
fn fix_edits_baselined_findings() {
    let project = make_project(&[("a.c", FILTER)]);
    assert_eq!(count_findings(&project, "--fix --unsafe-fixes"), [0, 0, 2]);
    assert_contains(&project.text("a.c"), "v < 0.2f;");
}

#[test]
fn missing_header_is_recorded_for_each_file_that_includes_it() {
    let source = "#include \"absent.h\"\n";
    let project = make_project(&[("a.c", source), ("b.c", source)]);
    for arguments in ["", "a.c", "b.c"] {
        assert_eq!(project.json(arguments).locations(), [""; 0], "{arguments}");
    }
    project.write("c.c", source);
    project.write("d.c", source);
    assert_eq!(project.json("").locations(), ["c.c:1 unchecked"]);
}
