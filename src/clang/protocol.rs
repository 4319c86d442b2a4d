//! The messages between a front end and its worker process.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::arguments::Invocation;
use super::syntax::Unit;

/// What a worker writes first. The encoding is private to one version.
pub const GREETING: &str = concat!("floatty ", env!("CARGO_PKG_VERSION"), " worker\n");

/// A worker's first message: why it has no usable libclang, if it has none.
pub type Startup = Result<(), String>;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub path: PathBuf,
    pub invocation: Invocation,
    /// The operands of the `#include` directives to precompile.
    pub prefix: Vec<String>,
    /// Whether to follow calls through system headers, to find the functions that are emitted.
    pub needs_call_graph: bool,
    /// The real path and the text of each file to read in place of the one on disk.
    pub buffers: Vec<(PathBuf, String)>,
    /// Where the worker may write. The front end removes it, even after a crash.
    pub scratch_directory: PathBuf,
}

/// The file's unit, preceded by that of its precompiled header if this request built one.
pub type Response = Result<Vec<Unit>, String>;

pub fn write_message(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_vec(message).map_err(|error| io::Error::other(error.to_string()))?;
    output.write_all(&(bytes.len() as u64).to_le_bytes())?;
    output.write_all(&bytes)?;
    output.flush()
}

pub fn read_message<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    input.read_exact(&mut length)?;
    input.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(|error| io::Error::other(error.to_string()))
}
