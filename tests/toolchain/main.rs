//! Compile commands of real builds, and the queries of their compilers.

#![cfg(all(feature = "cli", unix))]

mod commands;
mod defaults;
mod guards;
mod harness;
mod installed;
#[allow(dead_code, reason = "this binary uses a part of the module")]
#[path = "../cli/project.rs"]
mod project;
mod source;
#[path = "../support/mod.rs"]
mod support;
mod vendors;
