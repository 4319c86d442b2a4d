//! printf and scanf formats: the library, the commands and the lint rules.

#[path = "../support/mod.rs"]
mod support;

mod calls;
#[cfg(feature = "cli")]
mod command;
mod compilers;
mod library;
mod oracle;
#[cfg(feature = "check")]
mod rules;
