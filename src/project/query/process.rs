//! Runs a compiler in an empty directory, with a timeout.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::trust::TrustPolicy;

const TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_micros(250);
/// Predefined macros take less than 100 kB.
const OUTPUT_LIMIT: u64 = 4 << 20;

/// Variables that redirect the search for subprograms and specs, add options, or write files.
const REMOVED_VARIABLES: [&str; 8] = [
    "CCC_OVERRIDE_OPTIONS",
    "COMPILER_PATH",
    "DEPENDENCIES_OUTPUT",
    "GCC_EXEC_PREFIX",
    "GCC_ROOT",
    "LIBRARY_PATH",
    "LPATH",
    "SUNPRO_DEPENDENCIES",
];
const SEARCH_PATH_VARIABLES: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it exceeded the timeout of {} seconds", TIMEOUT.as_secs())]
    Timeout,
    #[error("it failed: {0}")]
    Failed(String),
    #[error("its output is neither GCC's nor Clang's")]
    UnknownOutput,
}

pub struct CompilerOutput {
    pub stdout: String,
    pub stderr: String,
}

pub fn run_compiler(
    program: &Path,
    arguments: &[OsString],
    policy: &TrustPolicy,
) -> Result<CompilerOutput, QueryError> {
    let working_directory = tempfile::tempdir()?;
    // Unlike pipes, files need no reader thread, and a surviving subprocess cannot block the read.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&working_directory).env("LC_ALL", "C");
    command.env("PWD", working_directory.path());
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    for name in REMOVED_VARIABLES.into_iter().chain(SEARCH_PATH_VARIABLES) {
        command.env_remove(name);
    }
    for name in SEARCH_PATH_VARIABLES {
        command.envs(policy.filter_search_path(name).map(|list| (name, list)));
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    let deadline = Instant::now() + TIMEOUT;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if Instant::now() < deadline => thread::sleep(POLL_INTERVAL),
            None => {
                kill_process_tree(&mut child)?;
                child.wait()?;
                return Err(QueryError::Timeout);
            }
        }
    };
    let output = CompilerOutput { stdout: read_output(stdout)?, stderr: read_output(stderr)? };
    if status.success() {
        return Ok(output);
    }
    let message = output.stderr.lines().find(|line| line.contains("error: "));
    Err(QueryError::Failed(message.map_or_else(|| status.to_string(), String::from)))
}

#[cfg(unix)]
fn kill_process_tree(child: &mut Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group};
    Ok(kill_process_group(Pid::from_child(child), Signal::KILL)?)
}

#[cfg(not(unix))]
fn kill_process_tree(child: &mut Child) -> io::Result<()> {
    child.kill()
}

fn read_output(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_LIMIT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
