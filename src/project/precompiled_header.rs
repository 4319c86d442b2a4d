//! Replaces each precompiled header in a command with its source.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::compile_command::CompileArgs;
use super::database::Entry;
use super::paths::absolute_path;
use crate::command_line::OptionKind;

const EXTENSIONS: [&str; 2] = ["gch", "pch"];

/// The source of each precompiled header that the build produces, by the output's path.
pub struct PrecompiledHeaders(HashMap<PathBuf, PathBuf>);

impl PrecompiledHeaders {
    pub fn new(entries: &[Entry]) -> Self {
        let headers = entries.iter().filter(|entry| !entry.is_source());
        let outputs = headers.filter_map(|entry| Some((entry.find_output()?, entry.file.clone())));
        Self(outputs.map(|(output, source)| (absolute_path(&output), source)).collect())
    }

    /// Rewrites `-include` and `-include-pch` in the `args` that compile `file`.
    pub fn replace_with_sources(&self, args: &mut CompileArgs, file: &Path) {
        for index in 1..args.arguments.len() {
            let (option, name) = (&args.arguments[index - 1], &args.arguments[index]);
            let source = if option == OptionKind::Include.name() {
                self.find_included_source(name, args, file)
            } else if option == OptionKind::PrecompiledHeader.name() {
                self.find_source(&args.working_directory.join(name), file)
            } else {
                None
            };
            if let Some(source) = source {
                args.arguments[index - 1] = OptionKind::Include.name().into();
                args.arguments[index] = source.display().to_string();
            }
        }
    }

    /// Meson passes `-include NAME`, with only `NAME.gch` on the include path.
    fn find_included_source(&self, name: &str, args: &CompileArgs, file: &Path) -> Option<PathBuf> {
        for directory in [""].into_iter().chain(args.find_values(OptionKind::IncludeDirectory)) {
            let header = args.working_directory.join(directory).join(name);
            if header.is_file() {
                return None;
            }
            let outputs = EXTENSIONS.map(|extension| header.with_added_extension(extension));
            if let Some(source) = outputs.iter().find_map(|output| self.find_source(output, file)) {
                return Some(source);
            }
        }
        None
    }

    fn find_source(&self, output: &Path, file: &Path) -> Option<PathBuf> {
        let sibling = Some(output.with_extension("")).filter(|header| header.is_file());
        sibling.or_else(|| self.0.get(&absolute_path(output)).cloned()).or_else(|| {
            // Meson's manual puts the header in a directory `pch`, beside the target's sources.
            let name = output.file_stem().filter(|_| output.exists())?;
            let directories =
                file.ancestors().skip(1).flat_map(|path| [path.join("pch"), path.into()]);
            directories.map(|directory| directory.join(name)).find(|header| header.is_file())
        })
    }
}
