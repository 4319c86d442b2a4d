//! `floatty server`: its arguments and its exit status.

use floatty::server::{Exit, serve};

use crate::Outcome;
use crate::project_args::ProjectArgs;

#[derive(clap::Args)]
#[command(after_help = "Compiler flags follow `--`. Paths are relative to the workspace root.")]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// Has no effect; some clients always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(args: &Args, compiler_arguments: &[String]) -> anyhow::Result<Outcome> {
    Ok(match serve(args.project.to_project_options(compiler_arguments))? {
        Exit::AfterShutdown => Outcome::Clean,
        Exit::WithoutShutdown => Outcome::Flagged,
    })
}
