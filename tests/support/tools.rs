//! Real compilers, and recordings of their answers.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

/// Clang 22: `$FLOATTY_CLANG`, or `clang-22`.
pub fn clang() -> Command {
    make_command("FLOATTY_CLANG", "clang-22")
}

/// GCC 16 for x86: `$FLOATTY_GCC`, or the name that conda-forge gives it. Pass `-x c++` for C++.
pub fn gcc() -> Command {
    make_command("FLOATTY_GCC", "x86_64-conda-linux-gnu-gcc")
}

fn make_command(variable: &str, default: &str) -> Command {
    let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| default.into()));
    command.env("LC_ALL", "C");
    command
}

/// What a program printed, and its exit code unless a signal ended it.
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub code: Option<i32>,
}

/// Runs `command` with `input` on its standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // A program that rejects its arguments exits without reading.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        code: output.status.code(),
    }
}

/// A path inside the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of `tests/recordings/{name}`. With `FLOATTY_RECORD` set, `run_compiler` first runs the
/// real compiler and its output replaces the file.
pub fn recording(name: &str, run_compiler: impl FnOnce() -> String) -> String {
    let path = repository("tests/recordings").join(name);
    if env::var_os("FLOATTY_RECORD").is_some() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, run_compiler()).unwrap();
    }
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
