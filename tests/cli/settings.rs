//! floatty.toml, and the options that override it.

use serde_json::json;

use crate::project::{
    CONDITIONAL_PROMOTION, Json, M4F, PROMOTION, Project, assert_contains, utf16,
};
use crate::support;

const SETTINGS: &str = r#"
targets = ["thumbv7em-none-eabihf"]
flags = ["-Iinclude"]
select = ["all"]
ignore = ["soft-double", "soft-float", "float-narrowing"]
exclude = ["vendor", "./src/*_test.c"]
"#;

fn project() -> Project {
    Project::new(&[
        ("floatty.toml", SETTINGS),
        ("include/enabled.h", "#define ENABLED"),
        ("src/a.c", &format!("#include <enabled.h>\n{CONDITIONAL_PROMOTION}")),
        ("src/a_test.c", PROMOTION),
        ("vendor/lib/b.c", PROMOTION),
    ])
}

#[test]
fn settings_file_applies_from_any_working_directory() {
    let project = project();
    let run = project.json("");
    assert_eq!(run.locations(), ["src/a.c:3 double-promotion"]);
    assert_eq!(run.findings[0]["targets"], json!([M4F]));

    let mut inside = project.command("--output json");
    inside.current_dir(project.path("src"));
    assert_eq!(Json::new(support::run(&mut inside, "")).locations(), ["a.c:3 double-promotion"]);

    let mut outside = Project::command(&project, "--output json");
    outside.current_dir(support::repository("")).arg(project.path(""));
    assert_eq!(Json::new(support::run(&mut outside, "")).counts(), [1, 1, 0, 0]);
}

#[test]
fn command_line_overrides_settings_file() {
    let project = project();
    assert_eq!(project.json("--target avr").counts(), [1, 0, 0, 0]);
    assert_eq!(project.json("--select soft-double").locations(), ["src/a.c:3 soft-double"; 2]);
    assert_eq!(project.json("--ignore double-promotion").counts(), [1, 0, 0, 0]);
    assert_eq!(project.json("--no-config").counts(), [3, 2, 1, 0]);
    assert_eq!(project.json("--no-config --exclude src").counts(), [1, 1, 0, 0]);
}

#[test]
fn named_file_is_checked_though_excluded_unless_forced() {
    let project = project();
    assert_eq!(project.json("vendor/lib/b.c").counts(), [1, 1, 0, 0]);
    let forced = project.json("vendor/lib/b.c --force-exclude");
    assert_eq!((forced.counts(), forced.code), ([0; 4], 0));
}

#[test]
fn excluded_header_is_neither_reported_nor_edited() {
    const HEADER: &str = "static inline float half(float x) { return x / 2.0; }\n";
    let project = Project::new(&[("a.c", "#include \"vendor/v.h\"\n"), ("vendor/v.h", HEADER)]);
    assert_eq!(project.json("").code, 1);
    assert_eq!(project.json("--fix --exclude vendor/").code, 0);
    assert_eq!(project.text("vendor/v.h"), HEADER);
}

#[test]
fn file_accepts_bom_and_crlf_and_reports_invalid_content() {
    let project = project();
    let clean = project.run("").stdout;
    project.write("floatty.toml", format!("\u{feff}{}", SETTINGS.replace('\n', " \r\n\t")));
    assert_eq!(project.run("").stdout, clean);
    project.write("floatty.toml", utf16(SETTINGS));
    assert_contains(&project.error(""), "floatty.toml is UTF-16");
    project.write("floatty.toml", "\ntarget = []");
    assert_contains(&project.error(""), "unknown field `target`, expected one of `targets`");
    project.write("floatty.toml", "\nignore = ['formats']");
    assert_contains(&project.error(""), "line 2");
}
