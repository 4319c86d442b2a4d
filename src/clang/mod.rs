//! The front end for C++, CUDA, HIP and Objective-C. It also reads C.
//!
//! A worker process loads libclang, parses a file and sends its expressions as they are written.
//! [`FrontEnd`] then recomputes their conversions and constants through [`promote`](crate::promote),
//! and passes them to a [`Visitor`](crate::ir::Visitor). A crash of libclang costs one file.

mod arguments;
mod front_end;
mod lower;
mod prefix;
mod process;
mod protocol;
mod syntax;
mod toolkit;
mod worker;

pub use arguments::{Invocation, SourceLanguage, SystemHeaders};
pub use front_end::{Configuration, FrontEnd, ReadError, ReadOptions};
pub use prefix::{Prefix, choose_buffer_prefix, choose_prefixes};
pub use process::WorkerCommand;
pub use worker::serve;
