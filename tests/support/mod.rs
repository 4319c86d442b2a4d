//! What the integration tests and benchmarks share.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part of this module")]

mod tools;

pub use tools::*;

/// The `floatty` program of this build.
#[cfg(feature = "cli")]
pub fn floatty() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_floatty"))
}
