//! Clang's configuration files, as described in the Clang Compiler User's Manual.

use std::io;
use std::path::{Path, PathBuf};

use super::error::{ProjectError, RESPONSE_FILE_LIMIT, Result};
use super::response_file::{Quoting, split_command};
use super::text_file::read_text;

/// The path for `--config=name`. A name without a directory is searched for in `search_directories`.
pub fn find_config_file(
    name: &str,
    working_directory: &Path,
    search_directories: &[PathBuf],
) -> Option<PathBuf> {
    match name.contains(std::path::is_separator) {
        true => Some(working_directory.join(name)).filter(|path| path.is_file()),
        false => search_directories.iter().map(|path| path.join(name)).find(|path| path.is_file()),
    }
}

/// The arguments in the file at `path`, and in the files that it includes.
pub fn read_config_file(path: &Path) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    append_arguments(path, &mut arguments, &mut 0)?;
    Ok(arguments)
}

fn append_arguments(
    path: &Path,
    arguments: &mut Vec<String>,
    file_count: &mut usize,
) -> Result<()> {
    *file_count += 1;
    if *file_count > RESPONSE_FILE_LIMIT {
        return Err(ProjectError::TooManyResponseFiles(path.display().to_string()));
    }
    let path = &std::path::absolute(path).map_err(ProjectError::reading(path))?;
    let directory = path.parent().unwrap_or(path);
    // A device or a pipe may never end.
    if path.exists() && !path.is_file() {
        return Err(ProjectError::reading(path)(io::Error::other("not a regular file")));
    }
    let text = read_text(path)?;
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let words = split_command(&lines.join("\n").replace("\\\n", ""), Quoting::HOST);
    for word in words.map_err(ProjectError::reading(path))? {
        let word = word.replace("<CFGDIR>", &directory.to_string_lossy());
        match word.strip_prefix('@').or_else(|| word.strip_prefix("--config=")) {
            Some(name) => append_arguments(&directory.join(name), arguments, file_count)?,
            None => arguments.push(word),
        }
    }
    Ok(())
}
