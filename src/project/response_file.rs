//! Splits a command into arguments, and expands the response files among them.

use std::mem;
use std::path::Path;

use super::error::{ProjectError, RESPONSE_FILE_LIMIT, Result};
use super::text_file::read_text;

/// The rules for quotes and backslashes in a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    Posix,
    /// A backslash separates directories, and escapes only a quote.
    Windows,
}

impl Quoting {
    pub const HOST: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The rules of the system that `command`, or the program of that name, was written for.
    pub fn detect(command: &str) -> Self {
        let command = command.trim_start();
        let program = match command.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => command.split_whitespace().next(),
        };
        let program = program.unwrap_or_default().to_ascii_lowercase();
        let has_drive = matches!(program.as_bytes(), [b'a'..=b'z', b':', b'\\' | b'/', ..]);
        if has_drive || program.ends_with(".exe") { Self::Windows } else { Self::HOST }
    }

    /// `path` with separators that this system accepts.
    pub fn convert_path(self, path: &str) -> String {
        if self == Self::HOST { path.to_owned() } else { path.replace('\\', "/") }
    }
}

/// Splits `command` as a shell does.
pub(super) fn split_command(command: &str, quoting: Quoting) -> Result<Vec<String>> {
    match quoting {
        Quoting::Posix => shlex::split(&command.replace("\r\n", "\n").replace('\r', "\n")),
        Quoting::Windows => split_windows_command(command),
    }
    .ok_or(ProjectError::UnclosedQuote)
}

/// Follows "Parsing C command-line arguments" in Microsoft's documentation.
fn split_windows_command(command: &str) -> Option<Vec<String>> {
    let (mut arguments, mut current) = (Vec::new(), None::<String>);
    let (mut is_quoted, mut backslash_count) = (false, 0);
    for character in command.chars() {
        let preceding_count = mem::take(&mut backslash_count);
        if character.is_ascii_whitespace() && !is_quoted {
            arguments.extend(current.take());
            continue;
        }
        let argument = current.get_or_insert_default();
        if character == '"' {
            argument.truncate(argument.len() - usize::div_ceil(preceding_count, 2));
            if preceding_count % 2 == 0 {
                is_quoted = !is_quoted;
                continue;
            }
        } else if character == '\\' {
            backslash_count = preceding_count + 1;
        }
        argument.push(character);
    }
    arguments.extend(current);
    (!is_quoted).then_some(arguments)
}

/// Replaces each `@FILE` among `arguments` with the arguments in that file. As in GCC and Clang, a
/// response file inside another is also relative to `working_directory`.
///
/// # Errors
///
/// If a file cannot be read or split, or there are more than 256 files.
pub fn expand_response_files(
    arguments: &[String],
    working_directory: &Path,
) -> Result<Vec<String>> {
    expand_with_options(arguments, working_directory, Quoting::HOST, &[])
}

/// Like [`expand_response_files`], where each of `options` also names a response file.
pub(super) fn expand_with_options(
    arguments: &[String],
    working_directory: &Path,
    quoting: Quoting,
    options: &[&str],
) -> Result<Vec<String>> {
    let mut pending: Vec<_> = arguments.iter().rev().cloned().collect();
    let (mut expanded, mut file_count) = (Vec::new(), 0);
    while let Some(argument) = pending.pop() {
        let name = match argument.split_once('=') {
            _ if options.contains(&&*argument) => pending.pop(),
            Some((option, name)) if options.contains(&option) => Some(name.to_owned()),
            _ => argument.strip_prefix('@').map(String::from),
        };
        let Some(name) = name else {
            expanded.push(argument);
            continue;
        };
        file_count += 1;
        if file_count > RESPONSE_FILE_LIMIT {
            return Err(ProjectError::TooManyResponseFiles(name));
        }
        let path = working_directory.join(quoting.convert_path(&name));
        let arguments =
            split_command(&read_text(&path)?, quoting).map_err(ProjectError::reading(&path))?;
        pending.extend(arguments.into_iter().rev());
    }
    Ok(expanded)
}
