//! Which files are checked, for which targets, and how a run ends.

use serde_json::json;

use crate::project::{
    CLEAN, CONDITIONAL_PROMOTION, Json, M4F, PROMOTION, Project, assert_contains, utf16,
};
use crate::support;

#[test]
fn exit_code_reflects_findings() {
    let project =
        Project::new(&[("hot.c", PROMOTION), ("clean.c", CLEAN), ("lost.c", "#include <x.h>")]);
    let exit = |arguments| project.run(arguments).code.unwrap();
    assert_eq!(["clean.c", "hot.c", "lost.c", "hot.c lost.c --exit-zero"].map(exit), [0, 1, 1, 0]);
    assert_eq!(project.json("lost.c --ignore all").counts(), [1, 0, 1, 0]);
}

#[test]
fn startup_error_reports_its_cause() {
    let project = Project::new(&[("a.c", PROMOTION), ("asm/a.S", ""), ("docs/a.md", "")]);
    assert_contains(&project.error("a.c gone.c --exit-zero"), "cannot read gone.c");
    assert_contains(&project.error("docs"), "no source file");
    assert_contains(&project.error("asm"), "only 1 in other languages");
    assert_contains(&project.error("a.c --target z9000-none"), "z9000");
    assert_contains(&project.error("asm/a.S --target z9000-none"), "z9000");
    assert_contains(&project.error("a.c --select double-promotions"), "float-narrowing");
    assert_contains(&project.error("a.c --unsafe-fixes"), "--fix");
}

#[test]
fn directory_walk_respects_gitignore_and_counts_other_languages() {
    let project = Project::new(&[
        (".gitignore", "\u{feff}build/\r\n*.gen.c\r\n"),
        ("build/a.c", PROMOTION),
        ("src/a.gen.c", PROMOTION),
        ("src/deep/b.c", PROMOTION),
        ("src/a.c", PROMOTION),
        ("src/unused.h", PROMOTION),
        ("src/c.f90", ""),
        ("src/start.S", ""),
        ("README.md", ""),
    ]);
    let all = project.json("");
    assert_eq!(all.locations(), ["src/a.c:1 double-promotion", "src/deep/b.c:1 double-promotion"]);
    assert_eq!(all.counts(), [2, 2, 0, 2]);
    assert_eq!(project.json("src ./src/deep src/a.c").locations(), all.locations());
    assert_eq!(project.json("build/a.c src/unused.h").counts(), [2, 2, 0, 0]);
}

#[test]
fn ignore_file_above_the_repository_has_no_effect() {
    let project =
        Project::new(&[(".gitignore", "*"), ("repo/.git/HEAD", ""), ("repo/a.c", PROMOTION)]);
    assert_eq!(project.json("repo").counts(), [1, 1, 0, 0]);
}

#[test]
fn named_file_in_another_language_is_unchecked() {
    let project = Project::new(&[("a.hlsl", PROMOTION), ("a.c", PROMOTION)]);
    let run = project.json("a.hlsl");
    assert_eq!((run.locations(), run.code), (vec!["a.hlsl:1 unchecked".into()], 1));
    assert_eq!(project.json("a.c -- -x assembler").locations(), ["a.c:1 unchecked"]);
    assert_eq!(project.json("a.hlsl -- -x c").locations(), ["a.hlsl:1 double-promotion"]);
}

#[test]
fn kernel_is_opencl_for_spir64() {
    let project =
        Project::new(&[("k.cl", "kernel void k(global float *p) { p[0] = p[1] * 0.1; }")]);
    let run = project.json("--select double-promotion");
    assert_eq!(run.locations(), ["k.cl:1 double-promotion"]);
    assert_eq!(run.findings[0]["targets"], json!(["spir64"]));
}

#[test]
fn utf16_file_is_reported_and_the_run_continues() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    project.write("b.c", utf16(PROMOTION));
    let run = project.json("");
    assert_eq!(run.locations(), ["a.c:1 double-promotion", "b.c:1 unchecked"]);
    assert_contains(run.findings[1]["message"].as_str().unwrap(), "UTF-16");
}

#[test]
fn paths_may_contain_spaces_and_accents() {
    let project = Project::new(&[("mon café/é t é.c", PROMOTION)]);
    assert_eq!(project.json("").locations(), ["mon café/é t é.c:1 double-promotion"]);
}

#[test]
fn duplicate_finding_appears_once_with_its_targets() {
    let project = Project::new(&[
        ("inc/hot.h", &format!("static inline {PROMOTION}")),
        ("a/a.c", "#include \"../inc/hot.h\"\n"),
        ("b.c", "#include \"hot.h\"\n"),
    ]);
    let targets = format!("--target {M4F} --target avr --target x86_64-linux-gnu");
    let run = project.json(&format!("{targets} --select double-promotion -- -I./inc"));
    assert_eq!(run.locations(), ["inc/hot.h:1 double-promotion"]);
    assert_eq!(run.findings[0]["targets"], json!([M4F, "x86_64-linux-gnu"]));
    assert_eq!(run.counts(), [2, 1, 0, 0]);
    assert_eq!(project.json("a").locations(), run.locations());
}

#[test]
fn flags_can_name_the_target_and_come_from_a_file() {
    let project =
        Project::new(&[("a.c", CONDITIONAL_PROMOTION), ("flags", "-DENABLED\r-target avr\r\n")]);
    assert_eq!(project.json("-- @flags").counts(), [1, 0, 0, 0]);
    assert_eq!(project.json("--target x86_64-linux-gnu -- @flags").counts(), [1, 1, 0, 0]);
}

#[test]
fn unknown_processor_gets_one_warning() {
    let project = Project::new(&[("a.c", CLEAN), ("b.c", CLEAN)]);
    let run = project.run(&format!("--target {M4F} --target thumbv6m-none-eabi -- -mcpu=m99"));
    assert_eq!((run.code, run.stderr.lines().count()), (Some(0), 1), "{}", run.stderr);
}

fn make_large_project() -> Project {
    let project =
        Project::new(&[("k.h", "#define K 0.1\nstatic float g(float x) { return x*K; }")]);
    for n in 0..40 {
        project.write(&format!("{n}/a.c"), "#include \"../k.h\"\nint f(float x) { return x > K; }");
    }
    project
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let project = make_large_project();
    for format in ["text", "json", "sarif"] {
        let print =
            |jobs| project.run(&format!("--output {format} --target {M4F} -j {jobs}")).stdout;
        let alone = print(1);
        assert_contains(&alone, "39/a.c");
        assert_eq!([print(2), print(7)], [alone.as_str(); 2]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn run_finishes_when_thread_stacks_exceed_the_address_space() {
    let project = make_large_project();
    let mut shell = std::process::Command::new("sh");
    let script = "ulimit -v 4194304; exec \"$0\" check --output json --jobs 64";
    shell.current_dir(project.path("")).args(["-c", script, env!("CARGO_BIN_EXE_floatty")]);
    assert_eq!(Json::new(support::run(&mut shell, "")).counts()[0], 40);
}
