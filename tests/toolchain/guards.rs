//! Checking an untrusted project runs none of its code.

use std::os::unix::fs::symlink;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::*;
use crate::project::{Json, Project, assert_contains};
use crate::support;

const GCC: &str = "bin/arm-none-eabi-gcc";
const QUERY: &str = "-E -dM -v -x c -";
const ARGUMENTS: &str = "-p build --select double-promotion";

/// A toolchain outside any project.
fn make_sdk() -> (Project, MockCompiler) {
    let sdk = Project::new(&[]);
    let compiler = MockCompiler::new(&sdk, GCC);
    (sdk, compiler)
}

fn set_command(project: &Project, command: &str) {
    write_database(project, &[("a.c", &format!("{command} -c a.c"))]);
}

fn make_queried_project(command: &str) -> Project {
    make_project(&make_probe("QUERIED"), command)
}

#[test]
fn compiler_runs_once_for_each_set_of_relevant_options_in_an_empty_directory() {
    let (_sdk, compiler) = make_sdk();
    let probe = make_probe("QUERIED");
    let project = Project::new(&[("a.c", &probe), ("b.c", &probe), ("c.c", &probe)]);
    write_database(
        &project,
        &[
            ("a.c", &compiler.make_command("-mthumb -DA -Ia -Wall -o a.o -c a.c")),
            ("b.c", &compiler.make_command("-mthumb -DB -g -MF b.d -c b.c")),
            ("c.c", &compiler.make_command("-Os -c c.c")),
        ],
    );
    assert_eq!(project.json(ARGUMENTS).counts(), [3, 3, 0, 0]);
    let expected = [format!("{QUERY} -mthumb files=[]"), format!("{QUERY} -Os files=[]")];
    assert_eq!(compiler.read_log(), expected);
}

#[test]
fn only_allowlisted_options_are_passed() {
    let (_sdk, compiler) = make_sdk();
    let options = "-fplugin=./p.so -fpass-plugin=p.so -wrapper ./w -B. -B tools --prefix=. \
        -Xclang -load -Xclang p.so -Wp,-fplugin=p.so -mllvm -load=p.so -mdynconfig=p.so \
        -mmcu=../../p -no-canonical-prefixes -fuse-ld=./ld -include p.h -o out -save-temps \
        --gcc-toolchain=. -resource-dir . --config=./p.cfg @p.rsp -fshort-enums";
    let project = make_queried_project(&compiler.make_command(options));
    project.write("p.h", "");
    project.write("p.cfg", "-fplugin=q.so -B.");
    project.write("p.rsp", "-specs=p.cfg -ffast-math");
    let run = project.run(ARGUMENTS);
    assert_contains(&run.stderr, "`-fplugin=./p.so` is not supported");
    let options = "-ffast-math -fshort-enums files=[]";
    let expected = [format!("-print-file-name=p.cfg {options}"), format!("{QUERY} {options}")];
    assert_eq!(compiler.read_log(), expected);
}

#[test]
fn compiler_in_the_project_runs_only_if_the_command_line_allows_it() {
    let project = make_queried_project(&format!("./{GCC}"));
    let compiler = MockCompiler::new(&project, GCC);
    assert_contains(&project.run(ARGUMENTS).stderr, "was not run because it is inside the project");
    project.run(&format!("{ARGUMENTS} --query-driver other/*,*"));
    project.write("floatty.toml", "query-driver = true");
    project.run(ARGUMENTS);
    project.write("floatty.toml", "query-driver = \"**\"");
    assert_contains(&project.error(ARGUMENTS), "query-driver");
    assert_eq!(compiler.read_log(), [""; 0]);
    for pattern in ["bin/*", "**/*-gcc", compiler.path.to_str().unwrap()] {
        let run = project.json(&format!("{ARGUMENTS} --no-config --query-driver {pattern}"));
        assert_eq!(run.locations(), PROBE_FINDING, "{pattern}");
    }
    assert_contains(&project.error("-p build --no-config --query-driver [a"), "--query-driver");
}

#[test]
fn links_and_search_path_do_not_hide_a_compiler_in_the_project() {
    let (outside, project) = (Project::new(&[("sdk/README", "")]), make_queried_project("cc"));
    let compiler = MockCompiler::new(&project, GCC);
    symlink(&compiler.path, outside.path("gcc")).unwrap();
    symlink(project.path("bin"), outside.path("bin")).unwrap();
    let parent_path = format!("sdk/../{GCC}");
    for name in ["gcc", GCC, &parent_path] {
        set_command(&project, outside.path(name).to_str().unwrap());
        let arguments = format!("{ARGUMENTS} --query-driver {}/**", outside.path("sdk").display());
        assert_contains(&project.run(&arguments).stderr, "inside the project");
    }
    set_command(&project, "arm-none-eabi-gcc");
    for directory in [project.path("bin"), "bin".into()] {
        for arguments in [ARGUMENTS, "--target arm-none-eabi --compiler gcc"] {
            assert_contains(
                &run_with_path(&project, arguments, &directory).stderr,
                "inside the project",
            );
        }
    }
    assert_eq!(compiler.read_log(), [""; 0]);
}

#[test]
fn project_is_the_work_tree_and_the_directory_of_the_database() {
    let source = Project::new(&[(".git/HEAD", ""), ("module/.git", ""), ("module/a.c", "")]);
    let (build, elsewhere) = (Project::new(&[]), Project::new(&[]));
    for compiler in [MockCompiler::new(&source, GCC), MockCompiler::new(&build, GCC)] {
        // The entry's `directory` and `file` claim that the project is smaller.
        let command = compiler.make_command("-c a.c");
        let entry =
            json!({ "directory": source.path("module"), "file": "a.c", "command": command });
        build.write("compile_commands.json", json!([entry]).to_string());
        let arguments = format!("-p {}", build.path("").display());
        let mut in_submodule = source.command(&arguments);
        in_submodule.current_dir(source.path("module"));
        let by_path =
            elsewhere.command(&format!("{arguments} {}", source.path("module").display()));
        for mut command in [in_submodule, by_path, elsewhere.command(&arguments)] {
            assert_contains(&support::run(&mut command, "").stderr, "inside the project");
        }
        assert_eq!(compiler.read_log(), [""; 0]);
    }
}

#[test]
fn program_without_a_compilers_name_is_not_run() {
    let sdk = Project::new(&[]);
    for name in ["python3", "clang-tidy", "arm-none-eabi-gcc-ar"] {
        let program = MockCompiler::new(&sdk, name);
        let project = make_queried_project(&program.make_command(""));
        assert_contains(&project.run(ARGUMENTS).stderr, "a compiler's name");
        symlink(&program.path, project.path("gcc")).unwrap();
        set_command(&project, "./gcc");
        assert_contains(&project.run(ARGUMENTS).stderr, "a compiler's name");
        assert_eq!(program.read_log(), [""; 0]);
    }
}

#[test]
fn launcher_and_its_environment_are_skipped() {
    let (sdk, compiler) = make_sdk();
    let launcher = MockCompiler::new(&sdk, "ccache");
    symlink(&launcher.path, sdk.path("arm-none-eabi-gcc")).unwrap();
    let masquerade = sdk.path("arm-none-eabi-gcc").display().to_string();
    for command in [launcher.make_command(&compiler.make_command("")), masquerade] {
        let project = make_queried_project(&command);
        let run = run_with_path(&project, &format!("{ARGUMENTS} --output json"), &sdk.path("bin"));
        assert_eq!(Json::new(run).locations(), PROBE_FINDING);
    }
    assert_eq!(launcher.read_log(), [""; 0]);
}

#[test]
fn environment_does_not_lead_the_compiler_into_the_project() {
    let sdk = Project::new(&[]);
    let print = "echo \"$PATH,$COMPILER_PATH,$GCC_EXEC_PREFIX,$LIBRARY_PATH,$EXTRA\" > \"$0.env\"";
    let compiler = MockCompiler::with_prologue(&sdk, GCC, print);
    let project = make_queried_project(&format!("env EXTRA=1 {}", compiler.make_command("")));
    let mut command = project.command(ARGUMENTS);
    command.env("PATH", format!("{}:.:/usr/bin:/bin", project.path("build").display()));
    for name in ["COMPILER_PATH", "GCC_EXEC_PREFIX", "LIBRARY_PATH"] {
        command.env(name, project.path(""));
    }
    support::run(&mut command, "");
    assert_eq!(sdk.text(&format!("{GCC}.env")), "/usr/bin:/bin,,,,\n");
}

#[test]
fn specs_are_passed_only_as_a_real_path_outside_the_project() {
    let (sdk, compiler) = make_sdk();
    let project = make_project(&make_probe("QUERIED && FROM_SPECS == 2"), "cc");
    project.write(
        "own.specs",
        "%rename cpp old\n\n*cpp:\n%(old) %{mthumb:-DFROM_SPECS=2;:-DFROM_SPECS=1}\n",
    );
    symlink(project.path("own.specs"), sdk.path("link.specs")).unwrap();
    let link = format!("--specs {}", sdk.path("link.specs").display());
    for option in ["--specs=own.specs", "-specs ./own.specs", &link] {
        set_command(&project, &compiler.make_command(&format!("-mthumb {option}")));
        let run = check_without_warnings(&project, "--select double-promotion");
        assert_eq!(run.locations(), PROBE_FINDING, "{option}");
    }
    assert!(compiler.read_log().iter().all(|line| !line.contains("-specs")));
    sdk.write("sdk.specs", "");
    symlink(sdk.path("sdk.specs"), project.path("link.specs")).unwrap();
    set_command(&project, &compiler.make_command("--specs=./link.specs"));
    project.run(ARGUMENTS);
    let expected = format!("{QUERY} -specs={} files=[]", sdk.path("sdk.specs").display());
    assert_eq!(compiler.read_log().last(), Some(&expected));
}

#[test]
fn sysroot_is_passed_only_if_it_is_apart_from_the_project() {
    let (sdk, compiler) = make_sdk();
    let project = make_project(&format!("#include <board.h>\n{}", make_probe("BOARD")), "cc");
    project.write("root/usr/include/board.h", "#define BOARD 1");
    project.write("root/lib/specs", "");
    symlink(project.path("root"), sdk.path("link")).unwrap();
    sdk.write("partial/usr/include/board.h", "#define BOARD 1");
    symlink(project.path("root/lib"), sdk.path("partial/lib")).unwrap();
    for sysroot in ["root".into(), sdk.path("link"), sdk.path("partial")] {
        set_command(&project, &compiler.make_command(&format!("--sysroot={}", sysroot.display())));
        assert_eq!(project.json(ARGUMENTS).locations(), ["a.c:3 double-promotion"]);
    }
    set_command(&project, &compiler.make_command("-isysroot .."));
    project.run(ARGUMENTS);
    assert_eq!(compiler.read_log(), vec![format!("{QUERY} files=[]"); 4]);
    let sysroot = format!("--sysroot={}", sdk.path("bin").display());
    set_command(&project, &compiler.make_command(&sysroot));
    project.run(ARGUMENTS);
    assert_eq!(compiler.read_log()[4], format!("{QUERY} {sysroot} files=[]"));
}

#[test]
fn queries_can_be_disabled() {
    let (_sdk, compiler) = make_sdk();
    let project = make_queried_project(&compiler.make_command(""));
    assert_eq!(project.json("-p build --no-query-driver").counts(), [1, 0, 0, 0]);
    project.write("floatty.toml", "query-driver = false");
    assert_eq!(project.json("-p build").counts(), [1, 0, 0, 0]);
    assert_eq!(compiler.read_log(), [""; 0]);
}

#[test]
fn failed_query_is_reported_and_the_model_is_used() {
    for (prologue, expected) in [
        ("echo 'gcc: error: no license' >&2; exit 1", "no license"),
        ("exit", "neither GCC's nor Clang's"),
    ] {
        let sdk = Project::new(&[]);
        let compiler = MockCompiler::with_prologue(&sdk, GCC, prologue);
        let project = make_project(&make_probe("__arm__"), &compiler.make_command(""));
        let run = project.run(&format!("{ARGUMENTS} --output json"));
        assert_contains(&run.stderr, expected);
        assert_eq!(Json::new(run).locations(), PROBE_FINDING);
    }
}

#[test]
fn compiler_that_hangs_is_killed_and_not_run_again() {
    let sdk = Project::new(&[]);
    let compiler = MockCompiler::with_prologue(&sdk, GCC, "sleep 100");
    let project = Project::new(&[("a.c", "")]);
    let commands = ["-O1 -c a.c", "-O2 -c a.c"].map(|options| compiler.make_command(options));
    write_database(&project, &[("a.c", &commands[0]), ("a.c", &commands[1])]);
    let start = Instant::now();
    assert_contains(&project.run(ARGUMENTS).stderr, "timeout of 10 seconds");
    assert!(start.elapsed() < Duration::from_secs(60));
    assert_eq!(compiler.read_log().len(), 1);
}

#[test]
fn project_without_git_includes_the_parent_of_a_discovered_build_directory() {
    let project = Project::new(&[("src/a.c", "")]);
    let compiler = MockCompiler::new(&project, GCC);
    write_database(&project, &[("src/a.c", &compiler.make_command("-c src/a.c"))]);
    for directory in ["src", "build"] {
        let run = support::run(project.command("").current_dir(project.path(directory)), "");
        assert_contains(&run.stderr, "inside the project");
    }
    assert_eq!(compiler.read_log(), [""; 0]);
}
