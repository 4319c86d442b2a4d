//! Runs the server on standard input and output.

use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, iter, panic, thread};

use super::dispatch::{Exit, Server};
use super::transport::read_body;
use crate::project::{ProjectOptions, STACK_SIZE};

/// How often files are compared with the disk. Not every client can watch them.
const SCAN_INTERVAL: Duration = Duration::from_secs(1);

/// Serves one client, until it sends `exit` or closes standard input.
///
/// The process changes its working directory to the client's workspace root, so that it finds the
/// same settings as `check` does there.
///
/// # Errors
///
/// If a thread cannot be started, or a standard stream fails.
pub fn serve(options: ProjectOptions) -> io::Result<Exit> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        iter::from_fn(|| read_body(&mut input).transpose()).try_for_each(|body| sender.send(body))
    })?;
    let builder = thread::Builder::new().stack_size(STACK_SIZE);
    let thread = builder.spawn(move || run_loop(Server::new(options), &receiver))?;
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn run_loop(mut server: Server, receiver: &Receiver<io::Result<Vec<u8>>>) -> io::Result<Exit> {
    let mut output = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let (mut last_scan, mut has_entered_root) = (Instant::now(), false);
    loop {
        let first = match receiver.recv_timeout(SCAN_INTERVAL.saturating_sub(last_scan.elapsed())) {
            Ok(body) => Some(body),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return Ok(server.exit_kind()),
        };
        // All edits that arrived during a check are applied before the next.
        for body in first.into_iter().chain(receiver.try_iter()) {
            if let Some(exit) = server.handle_message(&body?, &mut output)? {
                return Ok(exit);
            }
            if let Some(root) = server.workspace_root().filter(|_| !has_entered_root) {
                // A root that does not exist has no settings either.
                _ = env::set_current_dir(root);
                has_entered_root = true;
            }
        }
        let is_scan_due = last_scan.elapsed() >= SCAN_INTERVAL;
        if is_scan_due {
            server.request_disk_scan();
        }
        server.publish_diagnostics(&mut output)?;
        if is_scan_due {
            last_scan = Instant::now();
        }
    }
}
