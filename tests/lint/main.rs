//! The rules, their causes and their fixes.

#![cfg(feature = "cli")]

mod assembly;
mod clang;
mod conversion_bugs;
mod differential;
mod evaluate;
mod expressions;
mod file_system;
mod fixes;
mod harness;
mod ir_builder;
mod reports;
mod rules;
mod same_results;
#[path = "../corpus/sets.rs"]
mod sets;
mod shrinking;
#[path = "../support/mod.rs"]
mod support;
