//! Projects with a compilation database, and mock compilers.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::project::{Json, PROMOTION, Project};
use crate::support::{self, Run};

/// Has one `double-promotion`, on line 2, if `condition` is true for the preprocessor.
pub fn make_probe(condition: &str) -> String {
    format!("#if {condition}\n{PROMOTION}#endif\n")
}

/// The findings of a probe whose condition is true.
pub const PROBE_FINDING: [&str; 1] = ["a.c:2 double-promotion"];

/// Writes `build/compile_commands.json` from pairs of a file and a command that runs at the root.
pub fn write_database(project: &Project, commands: &[(&str, &str)]) {
    let entries = commands.iter().map(
        |(file, command)| json!({ "directory": project.path(""), "file": file, "command": command }),
    );
    project.write("build/compile_commands.json", json!(Vec::from_iter(entries)).to_string());
}

/// A project that compiles `source`, as `a.c`, with `command`.
pub fn make_project(source: &str, command: &str) -> Project {
    let project = Project::new(&[("a.c", source)]);
    write_database(&project, &[("a.c", &format!("{command} -c a.c"))]);
    project
}

/// The findings of `double-promotion` and `unchecked` by the built-in model, which must not warn.
#[track_caller]
pub fn check_with_model(project: &Project) -> Vec<String> {
    check_without_warnings(project, "--no-query-driver --select double-promotion").locations()
}

#[track_caller]
pub fn check_without_warnings(project: &Project, arguments: &str) -> Json {
    let run = project.run(&format!("-p build --output json {arguments}"));
    assert_eq!(run.stderr, "");
    Json::new(run)
}

/// Runs `floatty check` with `directory` first in `PATH`.
pub fn run_with_path(project: &Project, arguments: &str, directory: &Path) -> Run {
    let path = format!("{}:/usr/bin:/bin", directory.display());
    support::run(project.command(arguments).env("PATH", path), "")
}

/// A script that answers a query as GCC 12 for Arm does, and logs each run.
pub struct MockCompiler {
    pub path: PathBuf,
}

impl MockCompiler {
    pub fn new(directory: &Project, name: &str) -> Self {
        Self::with_prologue(directory, name, "")
    }

    pub fn with_prologue(directory: &Project, name: &str, prologue: &str) -> Self {
        let path = directory.path(name);
        let log = path.with_added_extension("log");
        let script = format!(
            "#!/bin/sh\n\
             echo \"$* files=[$(ls -A)]\" >> '{}'\n\
             {prologue}\n\
             case $1 in -print-file-name=*) echo \"${{1#*=}}\"; exit;; esac\n\
             echo 'Target: arm-none-eabi' >&2\n\
             printf '#define %s\\n' '__GNUC__ 12' '__STDC_VERSION__ 201710L' 'QUERIED 1'\n",
            log.display()
        );
        // A file that this process has open for writing cannot be executed, and another test's
        // child may inherit the descriptor; so a child process writes the script.
        directory.write(&format!("{name}.txt"), script);
        let mut copy = std::process::Command::new("cp");
        assert!(copy.arg(path.with_added_extension("txt")).arg(&path).status().unwrap().success());
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        Self { path }
    }

    /// One line for each run: the arguments, and the files in the working directory.
    pub fn read_log(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path.with_added_extension("log")).unwrap_or_default();
        log.lines().map(String::from).collect()
    }

    pub fn make_command(&self, options: &str) -> String {
        format!("{} {options}", self.path.display())
    }
}
