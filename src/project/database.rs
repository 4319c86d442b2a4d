//! `compile_commands.json`, as in Clang's "JSON Compilation Database Format Specification".

use std::borrow::Cow;
use std::path::{self, Path, PathBuf};

use serde::Deserialize;

use super::compile_command::CompileCommand;
use super::error::{ProjectError, Result};
use super::file_kind::FileKind;
use super::response_file::{Quoting, split_command};
use super::text_file::read_text;

const FILE_NAME: &str = "compile_commands.json";
const BUILD_DIRECTORY: &str = "build";

/// One command of the build.
#[derive(Deserialize)]
#[serde(expecting = "an object with `directory`, `file`, and `arguments` or `command`")]
pub struct Entry {
    directory: PathBuf,
    /// Absolute, once read.
    pub file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
    output: Option<PathBuf>,
}

/// The database in `directory`, in its `build`, or likewise in the nearest parent, as clangd finds it.
pub fn find_database(directory: &Path) -> Option<PathBuf> {
    list_database_candidates(directory).find(|path| path.is_file())
}

/// The paths that [`find_database`] tries, in order.
pub fn list_database_candidates(directory: &Path) -> impl Iterator<Item = PathBuf> {
    let directories =
        directory.ancestors().flat_map(|path| [path.to_owned(), path.join(BUILD_DIRECTORY)]);
    directories.map(|directory| directory.join(FILE_NAME))
}

/// The directory whose `build` contains `database`.
pub fn find_source_root(database: &Path) -> Option<PathBuf> {
    let database = path::absolute(database).ok()?;
    let directory = database.parent().filter(|directory| directory.ends_with(BUILD_DIRECTORY))?;
    directory.parent().map(Path::to_owned)
}

/// The path of the database at `path`, or in the directory `path`.
pub fn resolve_database_path(path: &Path) -> PathBuf {
    if path.is_file() { path.to_owned() } else { path.join(FILE_NAME) }
}

/// Reads the database at `path`, or in the directory `path`.
pub fn read_database(path: &Path) -> Result<Vec<Entry>> {
    let path = resolve_database_path(path);
    let mut entries: Vec<Entry> =
        serde_json::from_str(&read_text(&path)?).map_err(ProjectError::reading(&path))?;
    let mut directory = path::absolute(&path).map_err(ProjectError::reading(&path))?;
    directory.pop();
    for entry in &mut entries {
        let program = entry.command.as_ref().or_else(|| entry.arguments.as_ref()?.first());
        let quoting = program.map_or(Quoting::HOST, |program| Quoting::detect(program));
        let convert = |path: &Path| quoting.convert_path(&path.to_string_lossy());
        entry.directory = directory.join(convert(&entry.directory));
        entry.file = entry.directory.join(convert(&entry.file));
    }
    Ok(entries)
}

impl Entry {
    /// Whether the file has the extension of a source file.
    pub fn is_source(&self) -> bool {
        FileKind::from_source_path(&self.file).is_some()
    }

    /// Whether the file is a header that the build only includes or precompiles. Bazel's extractor
    /// lists every header, with the command of a source file that includes it.
    pub fn is_included_header(&self) -> bool {
        if self.is_source() {
            return false;
        }
        let Ok(arguments) = self.split_arguments() else { return false };
        let is_input = |argument: &String| Path::new(argument).file_name() == self.file.file_name();
        let is_compiled = match self.parse_command().map(|command| command.args.language) {
            Ok(Some(language)) => !language.ends_with("-header"),
            _ => {
                self.file.extension().is_none_or(|extension| extension != "h" && extension != "hpp")
            }
        };
        !(is_compiled && arguments.iter().any(is_input))
    }

    /// The absolute path of the command's output.
    pub fn find_output(&self) -> Option<PathBuf> {
        let output = self.output.clone().or_else(|| {
            let arguments = self.split_arguments().ok()?;
            Some(arguments.iter().skip_while(|&argument| argument != "-o").nth(1)?.into())
        });
        Some(self.directory.join(output?))
    }

    fn split_arguments(&self) -> Result<Cow<'_, [String]>> {
        match (&self.arguments, &self.command) {
            (Some(arguments), _) => Ok(arguments.into()),
            (None, Some(command)) => {
                split_command(command, Quoting::detect(command)).map(Cow::from)
            }
            (None, None) => Err(ProjectError::MissingCommand),
        }
    }

    pub fn parse_command(&self) -> Result<CompileCommand> {
        let command = (self.split_arguments())
            .and_then(|arguments| CompileCommand::parse(&arguments, &self.directory, &self.file));
        match (command, FileKind::from_source_path(&self.file)) {
            // The file is skipped, so its command does not matter.
            (Err(_), Some(FileKind::Unsupported(_))) => Ok(CompileCommand::default()),
            (command, _) => {
                command.map_err(|error| ProjectError::Command(self.file.clone(), error.into()))
            }
        }
    }
}
