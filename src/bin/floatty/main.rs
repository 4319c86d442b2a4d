//! The `floatty` program: arguments, files and output. The model is all in the library.

mod arguments;
mod batch;
mod builtin;
mod check;
mod convert;
mod explain;
mod expr;
mod format_string;
mod lattice;
mod lookup;
mod options;
mod project_args;
mod server;
mod signals;
mod target;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use floatty::project::expand_response_files;
use floatty::report::Escaped;

/// A floating-point type model and promotion checker
#[derive(Parser)]
#[command(name = "floatty", version, after_help = "Compiler flags follow `--`, as in clang-tidy.")]
enum Command {
    /// Find floating-point promotions and conversions in C, C++ and CUDA source
    Check(check::Args),
    /// Run a language server on standard input and output
    Server(server::Args),
    /// Describe a rule of `check`
    Explain(explain::Args),
    /// Type an expression and show each conversion in it
    Expr(expr::Args),
    /// Show a target's floating types
    Target(Box<target::Args>),
    /// Compare two formats, or draw all seven
    Lattice(lattice::Args),
    /// Convert values or arrays between formats
    Convert(convert::Args),
    /// Check a printf format against argument types
    Printf(format_string::Args),
    /// Check a scanf format against argument types
    Scanf(format_string::Args),
    /// Find the type that has a bit size or a name
    Lookup(lookup::Args),
    /// Resolve a call of a WGSL or DXIL builtin
    Builtin(builtin::Args),
    /// Run libclang for `check`
    #[command(hide = true)]
    ClangWorker,
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// Everything was answered, and nothing was found.
    Clean,
    /// There were findings, or a query was rejected.
    Flagged,
}

fn main() -> ExitCode {
    let (clap_arguments, flags) =
        arguments::split_arguments(std::env::args_os(), Command::command());
    match run(Command::parse_from(clap_arguments), &flags) {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Flagged) => ExitCode::from(1),
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed too, only the exit code reports the failure.
            let _ = writeln!(io::stderr(), "error: {}", Escaped(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command, flags: &[String]) -> anyhow::Result<Outcome> {
    let flags = &expand_response_files(flags, "".as_ref())?;
    match command {
        Command::Check(args) => check::run(args, flags),
        Command::Server(args) => server::run(&args, flags),
        Command::Explain(args) => explain::run(args),
        Command::Expr(args) => expr::run(args, flags),
        Command::Target(args) => target::run(*args, flags),
        Command::Lattice(args) => lattice::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Printf(args) => format_string::printf(args, flags),
        Command::Scanf(args) => format_string::scanf(args, flags),
        Command::Lookup(args) => lookup::run(args, flags),
        Command::Builtin(args) => builtin::run(args, flags),
        Command::ClangWorker => Ok(floatty::clang::serve().map(|()| Outcome::Clean)?),
        Command::Completions { shell } => {
            // The generator panics when a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "floatty", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Outcome::Clean)
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
