//! Removes temporary files when a signal terminates the process.

use std::io;

use floatty::project::remove_temporary_files_then;

/// Installs the handler for SIGINT and SIGTERM.
#[cfg(unix)]
pub fn install_cleanup_handler() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // A shell reports this status for a process that the signal terminated.
            remove_temporary_files_then(|| std::process::exit(128 + signal));
        }
    })?;
    Ok(())
}

/// Installs the handler for Ctrl-C.
#[cfg(not(unix))]
pub fn install_cleanup_handler() -> io::Result<()> {
    ctrlc::set_handler(|| remove_temporary_files_then(|| std::process::exit(130)))
        .map_err(io::Error::other)
}
