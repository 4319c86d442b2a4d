//! Reads files of settings and flags.

use std::fs;
use std::path::Path;

use super::error::{ProjectError, Result};

/// The text of the file at `path`, without a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(ProjectError::reading(path))?;
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(ProjectError::Utf16(path.to_owned()));
    }
    Ok(String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes)).into_owned())
}
