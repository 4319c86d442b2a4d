//! The language server: diagnostics, code actions and hovers for an editor's open documents.
//!
//! [`serve`] runs it on standard input and output. [`Server`] is the same server without I/O or threads.
//!
//! ```
//! use floatty::project::ProjectOptions;
//! use floatty::server::Server;
//!
//! let (mut server, mut output) = (Server::new(ProjectOptions::default()), Vec::new());
//! let request = br#"{"id": 1, "method": "initialize", "params": {"processId": null, "rootUri": null, "capabilities": {}}}"#;
//! server.handle_message(request, &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains(r#""hoverProvider":true"#));
//! # Ok::<(), std::io::Error>(())
//! ```

mod actions;
mod capabilities;
mod diagnostics;
mod dispatch;
mod hover;
mod stdio;
mod suppression;
mod text;
mod transport;
mod uri;
mod workspace;

pub use dispatch::{Exit, Server};
pub use stdio::serve;
