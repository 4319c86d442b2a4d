//! `floatty check` on the languages that libclang reads.
//!
//! ```sh
//! cargo test --test clang -- --include-ignored
//! ```

#![cfg(feature = "cli")]

mod cases;
mod conversion_bugs;
mod devices;
mod espressif;
mod failures;
mod fixes;
#[allow(dead_code, reason = "these tests use a part of this module")]
#[path = "../cli/project.rs"]
mod project;
mod reports;
#[path = "../support/mod.rs"]
mod support;
mod suppression;
mod templates;
