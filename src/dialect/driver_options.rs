//! The inputs from which a dialect is resolved.

use super::command_line::CommandLine;
use super::{Compiler, Language};
use crate::target::{Target, Triple};

/// The target, compiler, language and flags, before types and options are resolved.
#[derive(Clone, Copy)]
pub(super) struct DriverOptions<'a> {
    pub triple: &'a Triple,
    pub host: Option<&'a Target>,
    pub compiler: Compiler,
    pub language: Language,
    pub flags: &'a CommandLine,
}

impl DriverOptions<'_> {
    pub fn is_gcc(&self) -> bool {
        self.compiler == Compiler::Gcc
    }
}
