//! Finds the files of a run: named ones, those in a directory, and those of the build.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::WalkBuilder;

use super::compile_command::CompileCommand;
use super::database::{Entry, read_database};
use super::error::{ProjectError, Result};
use super::file_kind::FileKind;
use super::paths::real_path;
use super::precompiled_header::PrecompiledHeaders;
use super::settings::Settings;

/// A source file, in any language.
pub struct InputFile {
    pub path: PathBuf,
    /// Whether the user named this file itself.
    pub is_explicit: bool,
    /// Each way in which the build compiles it. Outside a build there is one, with no arguments.
    pub commands: Vec<Rc<CompileCommand>>,
}

pub struct Inputs {
    pub files: Vec<InputFile>,
    /// The sources that are excluded, and those of the build that were not asked for.
    pub excluded_paths: Vec<PathBuf>,
}

/// By real path, so that each file appears once however it was reached.
type InputMap = BTreeMap<PathBuf, InputFile>;

pub fn find_inputs(paths: &[PathBuf], settings: &Settings) -> Result<Inputs> {
    let mut excluded_paths = Vec::new();
    let inputs = match &settings.build_directory {
        Some(build) => {
            let entries = read_database(build)?;
            match settings.is_database_discovered {
                true => find_near_database(&entries, build, paths, settings, &mut excluded_paths)?,
                false => find_in_build(&entries, paths, settings, &mut excluded_paths)?,
            }
        }
        None if paths.is_empty() => find_in_paths(&[".".into()], settings)?,
        None => find_in_paths(paths, settings)?,
    };
    let (included, excluded): (InputMap, InputMap) =
        inputs.into_iter().partition(|(real, input)| {
            (input.is_explicit && !settings.force_exclude)
                || !settings.excludes.contains(real, &input.path)
        });
    excluded_paths.extend(excluded.into_values().map(|input| input.path));
    Ok(Inputs { files: included.into_values().collect(), excluded_paths })
}

fn find_in_paths(paths: &[PathBuf], settings: &Settings) -> Result<InputMap> {
    let mut inputs = InputMap::new();
    let empty_command = Rc::<CompileCommand>::default();
    for path in paths {
        let is_explicit = !is_directory(path, settings)?;
        for path in if is_explicit { vec![path.clone()] } else { walk_directory(path)? } {
            let input = get_or_add_input(&mut inputs, &path);
            input.is_explicit |= is_explicit;
            input.commands = vec![empty_command.clone()];
        }
    }
    Ok(inputs)
}

/// The inputs for a `database` that the user did not name, and that may not cover `paths`.
fn find_near_database(
    entries: &[Entry],
    database: &Path,
    paths: &[PathBuf],
    settings: &Settings,
    excluded_paths: &mut Vec<PathBuf>,
) -> Result<InputMap> {
    let current_dir = [PathBuf::from(".")];
    // In the build directory, the sources are elsewhere.
    let is_in_build = database.parent().is_some_and(|parent| parent.as_os_str().is_empty());
    let paths = if paths.is_empty() && !is_in_build { &current_dir } else { paths };
    let mut inputs = find_in_build(entries, paths, settings, excluded_paths)?;
    let real_files: Vec<_> = entries.iter().map(|entry| real_path(&entry.file)).collect();
    let headers = PrecompiledHeaders::new(entries);
    let is_covered = |path: &Path| {
        let real = real_path(path);
        real_files.iter().any(|file| file.starts_with(&real))
    };
    for directory in paths.iter().filter(|path| path.is_dir() && !is_covered(path)) {
        for path in walk_directory(directory)? {
            let command = match find_nearest_file(&real_files, &real_path(&path)) {
                Some(index) => parse_command(&entries[index], &headers)?,
                None => CompileCommand::default(),
            };
            get_or_add_input(&mut inputs, &path).commands = vec![Rc::new(command)];
        }
    }
    Ok(inputs)
}

fn parse_command(entry: &Entry, headers: &PrecompiledHeaders) -> Result<CompileCommand> {
    let mut command = entry.parse_command()?;
    headers.replace_with_sources(&mut command.args, &entry.file);
    Ok(command)
}

/// The build's files that are at or under `paths`, or all of them if there is no path.
fn find_in_build(
    entries: &[Entry],
    paths: &[PathBuf],
    settings: &Settings,
    excluded_paths: &mut Vec<PathBuf>,
) -> Result<InputMap> {
    let requested: HashSet<_> = paths.iter().map(|path| real_path(path)).collect();
    let real_files: Vec<_> = entries.iter().map(|entry| real_path(&entry.file)).collect();
    let (mut inputs, mut distinct_commands) =
        (InputMap::new(), HashSet::<Rc<CompileCommand>>::new());
    let headers = PrecompiledHeaders::new(entries);
    let has_sources = entries.iter().any(Entry::is_source);
    let mut add_command = |input: &mut InputFile, entry: &Entry| -> Result<()> {
        let mut command = Rc::new(parse_command(entry, &headers)?);
        match distinct_commands.get(&command) {
            Some(equal) => command = equal.clone(),
            None => _ = distinct_commands.insert(command.clone()),
        }
        if !input.commands.contains(&command) {
            input.commands.push(command);
        }
        Ok(())
    };
    for (entry, file) in entries.iter().zip(&real_files) {
        // A header is checked where it is included.
        if has_sources && !requested.contains(file) && entry.is_included_header() {
            continue;
        }
        let is_requested =
            paths.is_empty() || file.ancestors().any(|path| requested.contains(path));
        // The command of an excluded file is not parsed, since it may be invalid.
        if requested.contains(file)
            || (is_requested && !settings.excludes.contains(file, &entry.file))
        {
            add_command(get_or_add_input(&mut inputs, &entry.file), entry)?;
        } else {
            excluded_paths.push(entry.file.clone());
        }
    }
    for path in paths {
        if !is_directory(path, settings)? {
            let input = get_or_add_input(&mut inputs, path);
            input.is_explicit = true;
            if input.commands.is_empty() {
                let nearest = find_nearest_file(&real_files, &real_path(path));
                add_command(
                    input,
                    &entries
                        [nearest.ok_or_else(|| ProjectError::NoSimilarCommand(path.clone()))?],
                )?;
            }
        }
    }
    Ok(inputs)
}

/// The index of the file that shares the most leading directories with `unlisted_file`, among those
/// in its language. A `.h` file is taken for C if the build has any.
fn find_nearest_file(files: &[PathBuf], unlisted_file: &Path) -> Option<usize> {
    let expected = FileKind::from_path(unlisted_file).unwrap_or(FileKind::C);
    let is_header = FileKind::from_source_path(unlisted_file).is_none();
    let rank_language = |file: &Path| match (FileKind::from_source_path(file)?, expected) {
        (FileKind::Unsupported(_), _) => None,
        (FileKind::Clang(_), FileKind::Builtin(_)) => is_header.then_some(0),
        (kind, _) => Some(1 + u8::from(kind == expected)),
    };
    let count_shared =
        |file: &Path| file.iter().zip(unlisted_file).take_while(|(a, b)| a == b).count();
    (0..files.len())
        .rev()
        .filter(|&index| rank_language(&files[index]).is_some())
        .max_by_key(|&index| (rank_language(&files[index]), count_shared(&files[index])))
}

fn get_or_add_input<'a>(inputs: &'a mut InputMap, path: &Path) -> &'a mut InputFile {
    let new = || InputFile { path: path.to_owned(), is_explicit: false, commands: Vec::new() };
    inputs.entry(real_path(path)).or_insert_with(new)
}

fn is_directory(path: &Path, settings: &Settings) -> Result<bool> {
    Ok(!settings.file_system.is_file(path)
        && fs::metadata(path).map_err(ProjectError::reading(path))?.is_dir())
}

/// The sources under `directory` that are neither hidden nor ignored, in order.
fn walk_directory(directory: &Path) -> Result<Vec<PathBuf>> {
    // Inside a repository, the walker disregards the ignore files above its root.
    let is_in_repository =
        real_path(directory).ancestors().any(|ancestor| ancestor.join(".git").exists());
    let mut walker = WalkBuilder::new(directory);
    let mut sources = Vec::new();
    for entry in walker.require_git(is_in_repository).sort_by_file_name(Ord::cmp).build() {
        match entry {
            Ok(entry)
                if FileKind::from_source_path(entry.path()).is_some() && entry.path().is_file() =>
            {
                sources.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
            }
            Err(error) if error.is_io() => return Err(ProjectError::reading(directory)(error)),
            // Git also skips a pattern that it cannot parse.
            Ok(_) | Err(_) => {}
        }
    }
    Ok(sources)
}
