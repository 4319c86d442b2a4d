//! `floatty server`, through the protocol.
//!
//! ```sh
//! cargo test --test server -- --include-ignored
//! ```

#![cfg(feature = "cli")]

mod actions;
mod client;
mod cxx;
mod diagnostics;
mod hover;
mod neovim;
mod protocol;
mod settings;
#[path = "../support/mod.rs"]
mod support;
