//! Starts a worker process and exchanges messages with it.

use std::ffi::OsString;
use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, iter, thread};

use super::protocol::{GREETING, Request, Response, Startup, read_message, write_message};
use super::worker::find_packaged_library;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);
/// Loading the library from a cold disk may take longer than a short timeout for a file.
const MIN_STARTUP_TIMEOUT: Duration = Duration::from_secs(60);
/// The search for libclang runs `llvm-config` from the first, and loads a library from the others.
const SEARCH_PATH_VARIABLES: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH"];

/// How to start a process that calls [`serve`](super::serve) of this version of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkerCommand {
    /// The program.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// How long one file may take. The process is then killed.
    pub timeout: Duration,
    /// The variables to replace, or to remove if `None`.
    search_paths: Vec<(&'static str, Option<OsString>)>,
}

impl WorkerCommand {
    /// The worker of the `floatty` program at `program`.
    pub fn for_floatty(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            arguments: vec!["clang-worker".into()],
            timeout: DEFAULT_TIMEOUT,
            search_paths: Vec::new(),
        }
    }

    /// Restricts the search for libclang, which runs code from the directories in `PATH` and
    /// similar variables. `filter` maps a variable's name to its trusted directories.
    #[must_use]
    pub fn with_search_paths(self, filter: impl Fn(&str) -> Option<OsString>) -> Self {
        // An empty list stands for the working directory.
        let restrict = |name| (name, filter(name).filter(|list| !list.is_empty()));
        Self { search_paths: SEARCH_PATH_VARIABLES.map(restrict).into(), ..self }
    }
}

/// The `floatty` program in `PATH`.
impl Default for WorkerCommand {
    fn default() -> Self {
        Self::for_floatty("floatty")
    }
}

/// Why a worker gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum ExchangeError {
    #[error("libclang crashed on this file, or exceeded its stack or memory limit")]
    Ended,
    #[error(
        "libclang exceeded the timeout of {} s on this file; `--clang-timeout` changes it",
        .0.as_secs_f64()
    )]
    Timeout(Duration),
}

#[derive(Debug)]
pub struct WorkerProcess {
    child: Child,
    input: ChildStdin,
    /// A read from a pipe cannot time out, so a thread reads and forwards the responses.
    responses: Receiver<Response>,
    timeout: Duration,
}

impl WorkerProcess {
    /// The error says why there is no usable libclang.
    pub fn start(command: &WorkerCommand) -> Result<Self, String> {
        Self::spawn(command).map_err(|error| {
            format!("cannot run libclang in `{}`: {error}", command.program.display())
        })?
    }

    fn spawn(command: &WorkerCommand) -> io::Result<Result<Self, String>> {
        let mut child = Command::new(&command.program);
        child.args(&command.arguments);
        if env::var_os("LIBCLANG_PATH").is_none() {
            child.envs(find_packaged_library().map(|directory| ("LIBCLANG_PATH", directory)));
        }
        // libclang would otherwise parse on a new thread, with a small stack and its own heap.
        child.env("LIBCLANG_NOTHREADS", "1");
        for (name, list) in &command.search_paths {
            match list {
                Some(list) => child.env(name, list),
                None => child.env_remove(name),
            };
        }
        let mut child =
            child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((response_sender, responses), (startup_sender, startup)) = (channel(), channel());
        let process = Self { child, input, responses, timeout: command.timeout };
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            let _ = startup_sender.send(read_startup(&mut output));
            iter::from_fn(|| read_message(&mut output).ok())
                .try_for_each(|response| response_sender.send(response))
        })?;
        let startup = startup.recv_timeout(command.timeout.max(MIN_STARTUP_TIMEOUT));
        Ok(startup.map_err(|_| io::ErrorKind::TimedOut)??.map(|()| process))
    }

    /// After an error the process is unusable.
    pub fn exchange(&mut self, request: &Request) -> Result<Response, ExchangeError> {
        write_message(&mut self.input, request).map_err(|_| ExchangeError::Ended)?;
        self.responses.recv_timeout(self.timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => ExchangeError::Timeout(self.timeout),
            RecvTimeoutError::Disconnected => ExchangeError::Ended,
        })
    }
}

fn read_startup(output: &mut impl Read) -> io::Result<Startup> {
    let mut greeting = [0; GREETING.len()];
    output.read_exact(&mut greeting)?;
    (greeting == GREETING.as_bytes())
        .ok_or_else(|| io::Error::other("it is not a worker of this version"))?;
    read_message(output).map_err(|_| io::Error::other("it ended while it loaded the library"))
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        // An error means that it has ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
