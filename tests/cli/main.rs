//! `floatty check` and `floatty explain`, run as users run them on small projects.

#![cfg(feature = "cli")]

mod baseline;
mod database;
mod fix;
mod fix_completion;
mod fix_safety;
mod inputs;
mod output;
mod project;
mod robustness;
mod sarif;
mod settings;
mod statistics;
#[path = "../support/mod.rs"]
mod support;
mod suppression;
