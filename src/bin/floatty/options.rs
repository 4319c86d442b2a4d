//! The options that select a dialect.

use std::io::{self, Write};

use floatty::dialect::{Compiler, Dialect, DialectBuilder};
use floatty::report::Escaped;
use floatty::target::Target;

use crate::batch::Output;

/// The options that every query command takes.
#[derive(clap::Args)]
pub struct DialectArgs {
    /// A triple in Clang's, GNU's or Rust's spelling, or an HLSL profile [default: the host]
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<Target>,
    /// The compiler whose types and values to follow where the two differ
    #[arg(long, value_enum, default_value_t)]
    pub compiler: CompilerArg,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    pub output: Output,
}

impl DialectArgs {
    /// The dialect that the options and the compiler `flags` select. Prints its warnings.
    pub fn dialect(&self, flags: &[String]) -> anyhow::Result<Dialect> {
        let dialect =
            self.builder(self.target.clone().unwrap_or_else(Target::host), flags).build()?;
        dialect.warnings().iter().for_each(warn);
        Ok(dialect)
    }

    /// Starts a dialect of `target` with the chosen compiler and `flags`.
    pub fn builder(&self, target: Target, flags: &[String]) -> DialectBuilder {
        Dialect::builder(target).compiler(self.compiler.into()).flags(flags)
    }
}

/// Prints a warning on standard error.
pub fn warn(warning: impl ToString) {
    // A warning that cannot be shown must not prevent the output.
    let _ = writeln!(io::stderr(), "warning: {}", Escaped(&warning.to_string()));
}

/// A compiler, as the command line names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum CompilerArg {
    /// Clang 22
    #[default]
    Clang,
    /// GCC 16
    Gcc,
}

impl From<CompilerArg> for Compiler {
    fn from(name: CompilerArg) -> Self {
        match name {
            CompilerArg::Clang => Self::Clang,
            CompilerArg::Gcc => Self::Gcc,
        }
    }
}
