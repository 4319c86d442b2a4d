//! Frames and parses messages. The reader of `lsp_server` stops at the first malformed one.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Why a message cannot be dispatched.
pub struct Rejection {
    /// Null if the message has none.
    id: Value,
    code: ErrorCode,
    message: String,
}

impl Rejection {
    /// Writes the error response. A `Response` of `lsp_server` cannot have a null id.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.message});
        let body = json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The body of the next message, or `None` at the end of `input`. Text without a valid
/// `Content-Length` header is skipped.
pub fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, mut length) = (Vec::new(), None);
    while input.read_until(b'\n', &mut line)? > 0 {
        if let Some(length) = length.filter(|_| line.trim_ascii().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body).filter(|body| body.len() as u64 == length));
        }
        // The header may follow the rest of a skipped message on the same line.
        let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = text.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
        line.clear();
    }
    Ok(None)
}

pub fn parse_message(body: &[u8]) -> Result<Message, Rejection> {
    let value: Value = serde_json::from_slice(body).map_err(|error| Rejection {
        id: Value::Null,
        code: ErrorCode::ParseError,
        message: format!("the message is not JSON: {error}"),
    })?;
    let id = value.get("id").cloned().unwrap_or_default();
    match value.is_object().then(|| serde_json::from_value(value).ok()).flatten() {
        // A request with an invalid id parses as a notification.
        Some(message) if id.is_null() || !matches!(message, Message::Notification(_)) => {
            Ok(message)
        }
        _ => Err(Rejection {
            id: if id.is_string() || id.is_number() { id } else { Value::Null },
            code: ErrorCode::InvalidRequest,
            message: "the message is not a JSON-RPC request, response or notification".into(),
        }),
    }
}
