//! A project in a temporary directory.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{self, Run};

/// One `double-promotion`, at 1:27, that no safe edit fixes.
pub const PROMOTION: &str = "int hot(float v) { return v > 36.6; }\n";
pub const CLEAN: &str = "int cold(float v) { return v < 4.0f; }\n";
/// Like [`PROMOTION`], but only if `ENABLED` is defined.
pub const CONDITIONAL_PROMOTION: &str =
    "#ifdef ENABLED\nint hot(float v) { return v > 36.6; }\n#endif\n";
pub const M4F: &str = "thumbv7em-none-eabihf";

pub struct Project(TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `floatty check` in the project's directory, with `arguments` split at white space.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = support::floatty();
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.arg("check").args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        support::run(&mut self.command(arguments), "")
    }

    pub fn json(&self, arguments: &str) -> Json {
        Json::new(self.run(&format!("--output json {arguments}")))
    }

    /// The message of a run that must end with exit 2.
    pub fn error(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{}", run.stderr);
        run.stderr
    }
}

pub struct Json {
    pub findings: Vec<Value>,
    pub summary: Value,
    pub code: i32,
}

impl Json {
    pub fn new(run: Run) -> Self {
        let mut findings: Vec<Value> =
            run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let last = findings.pop().unwrap_or_else(|| panic!("no summary: {}", run.stderr));
        Self { findings, summary: last["summary"].clone(), code: run.code.unwrap() }
    }

    /// Each finding as `file:line rule`.
    pub fn locations(&self) -> Vec<String> {
        let location = |finding: &Value| {
            format!("{}:{} {}", finding["file"], finding["line"], finding["rule"])
        };
        self.findings
            .iter()
            .map(|finding| location(finding).replace('"', "").replace(r"\\", "/"))
            .collect()
    }

    /// The summary's `files`, `findings`, `unchecked` and `skipped`.
    pub fn counts(&self) -> [u64; 4] {
        ["files", "findings", "unchecked", "skipped"].map(|key| self.summary[key].as_u64().unwrap())
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub fn utf16(text: &str) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
