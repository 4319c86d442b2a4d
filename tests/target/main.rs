//! Targets, flags and predefined macros, against the recorded answers of Clang and GCC.

#![cfg(feature = "check")]

mod api;
mod case;
#[cfg(feature = "cli")]
mod command;
mod compilers;
mod facts;
mod probe;
mod rust;
mod shaders;
#[path = "../support/mod.rs"]
mod support;
