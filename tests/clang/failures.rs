//! A file that libclang cannot read is `unchecked`, and costs no other file.

use crate::project::{Json, PROMOTION, Project, assert_contains};
use crate::support;

const ONE_UNCHECKED_FILE: [&str; 3] =
    ["a.cpp:1 double-promotion", "b.cpp:1 unchecked", "c.cpp:1 double-promotion"];

#[test]
fn without_libclang_each_file_is_unchecked() {
    let names = ["a.c", "b.cpp", "c.cu", "d.m"];
    let project = Project::new(&names.map(|name| (name, PROMOTION)));
    let mut command = project.command("--output json");
    let run = Json::new(support::run(command.env("LIBCLANG_PATH", project.path("")), ""));
    assert_eq!(
        run.locations(),
        ["a.c:1 double-promotion", "b.cpp:1 unchecked", "c.cu:1 unchecked", "d.m:1 unchecked"]
    );
    assert_eq!((run.counts(), run.code), ([1, 1, 3, 0], 1));
    assert_contains(run.findings[1]["message"].as_str().unwrap(), "install libclang 19 or later");
}

#[test]
fn builtin_front_end_leaves_cxx_unchecked() {
    let project = Project::new(&[("a.cpp", PROMOTION), ("floatty.toml", "frontend = \"builtin\"")]);
    assert_eq!(project.json("").locations(), ["a.cpp:1 unchecked"]);
}

#[test]
#[ignore = "needs libclang"]
fn crash_costs_one_file() {
    let deep = format!("float f(float x) {{ return {}x; }}", "- ".repeat(300_000));
    for text in [&deep, "#pragma clang __debug crash", "#pragma clang __debug llvm_fatal_error"] {
        let project = Project::new(&[("a.cpp", PROMOTION), ("b.cpp", text), ("c.cpp", PROMOTION)]);
        assert_eq!(project.json("-j1").locations(), ONE_UNCHECKED_FILE);
        assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 3);
    }
}

#[test]
#[ignore = "needs libclang"]
fn timeout_costs_one_file() {
    let endless = "constexpr int spin() { for (;;) {} return 0; }\nconstexpr int value = spin();";
    let project = Project::new(&[("a.cpp", PROMOTION), ("b.cpp", endless), ("c.cpp", PROMOTION)]);
    let run = project.json("-j1 --clang-timeout 5 -- -fconstexpr-steps=4000000000");
    assert_eq!(run.locations(), ONE_UNCHECKED_FILE);
    assert_contains(run.findings[1]["message"].as_str().unwrap(), "timeout of 5 s");
}

/// The search for libclang runs `llvm-config`.
#[cfg(unix)]
#[test]
fn worker_does_not_search_the_project_for_libclang() {
    use std::os::unix::fs::PermissionsExt;

    use floatty::clang::WorkerCommand;
    use floatty::project::{ProjectOptions, RunOptions};

    let project = Project::new(&[("a.cpp", PROMOTION)]);
    let mock = Project::new(&[("worker", "#!/bin/sh\necho \"$PATH\" >\"$0.log\"")]);
    std::fs::set_permissions(mock.path("worker"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let untrusted = std::env::split_paths(&path).find(|path| path.is_dir()).unwrap();
    let mut options = ProjectOptions::default();
    options.paths = vec![project.path("a.cpp")];
    options.untrusted_directories = vec![untrusted.clone()];
    options.clang_worker = WorkerCommand::for_floatty(mock.path("worker"));
    let loaded = floatty::project::Project::load(&options).unwrap();
    assert_eq!(loaded.run(RunOptions::default(), &|_, _| {}).unwrap().findings.len(), 1);
    assert!(std::env::split_paths(mock.text("worker.log").trim()).all(|path| path != untrusted));
}

#[test]
#[ignore = "needs libclang"]
fn errors_are_unchecked_and_the_rest_is_checked() {
    let project = Project::new(&[
        ("a.cpp", &format!("#include \"missing.h\"\nUnknown u;\n{PROMOTION}")),
        ("b.cpp", &format!("int i = undeclared;\n{PROMOTION}")),
    ]);
    assert_eq!(
        project.json("").locations(),
        [
            "a.cpp:1 unchecked",
            "a.cpp:3 double-promotion",
            "b.cpp:1 unchecked",
            "b.cpp:2 double-promotion"
        ]
    );
}

#[test]
#[ignore = "needs libclang"]
fn options_outside_the_allowlist_have_no_effect() {
    let project = Project::new(&[("a.cpp", PROMOTION)]);
    let options = "-fplugin=missing.so -Xclang -load -Xclang missing.so -MD -MF a.d -save-temps \
        -ftime-trace=trace.json -Xclang -stats-file=stats -Xclang -module-dependency-dir -Xclang deps \
        -fmodules -fmodules-cache-path=cache -fno-tree-loop-distribute-patterns";
    assert_eq!(
        project.json(&format!("a.cpp -- {options}")).locations(),
        ["a.cpp:1 double-promotion"]
    );
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1);
}
