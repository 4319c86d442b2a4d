//! The arguments that a compiler adds by itself: defaults, configuration files, specs and its library.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::compile_command::CompileArgs;
use super::config_file::{find_config_file, read_config_file};
use super::error::{ProjectError, Result};
use super::query::CompilerInfo;
use super::specs::evaluate_specs;
use super::text_file::read_text;
use super::toolchain::Toolchain;
use crate::command_line::{OptionKind, OptionStyle};
use crate::dialect::Compiler;

/// newlib's specs, which define no macro. Without the toolchain, the built-in library stands in.
const LIBRARY_SPECS: [&str; 4] = ["nano.specs", "nosys.specs", "rdimon.specs", "rdpmon.specs"];

/// The arguments in each file that `--config` names among `given`.
pub fn read_config_args(
    given: &[CompileArgs],
    toolchain: Option<&Toolchain>,
) -> Result<Vec<CompileArgs>> {
    let mut args = Vec::new();
    for part in given {
        let directory = &part.working_directory;
        for name in part.find_values(OptionKind::ConfigFile) {
            let search_directories = list_config_directories(part, toolchain);
            let path = find_config_file(name, directory, &search_directories)
                .ok_or_else(|| ProjectError::MissingConfigFile(name.to_owned()))?;
            args.push(CompileArgs::parse(&read_config_file(&path)?, OptionStyle::Gnu, directory)?);
        }
    }
    Ok(args)
}

fn list_config_directories(args: &CompileArgs, toolchain: Option<&Toolchain>) -> Vec<PathBuf> {
    let named = ["--config-user-dir=", "--config-system-dir="].into_iter().filter_map(|option| {
        let value = args.list_flags().filter_map(|flag| flag.strip_prefix(option)).last()?;
        Some(args.working_directory.join(value))
    });
    let program = toolchain.and_then(Toolchain::find_program);
    named
        .chain(program.and_then(|program| program.real_path.parent().map(Path::to_owned)))
        .collect()
}

/// The arguments in each specs file among `given` that a query has not `applied`.
pub fn read_specs_args(
    given: &[CompileArgs],
    applied: &[String],
    toolchain: Option<&Toolchain>,
    warnings: &mut BTreeSet<String>,
) -> Result<Vec<CompileArgs>> {
    let mut args = Vec::new();
    for part in given {
        let directory = &part.working_directory;
        for name in part.find_values(OptionKind::Specs) {
            if applied.iter().any(|applied| applied == name) {
                continue;
            }
            let installed = toolchain.and_then(|toolchain| toolchain.find_specs(name));
            let path = installed.unwrap_or_else(|| directory.join(name));
            if !path.is_file() {
                let warning = format!("the specs file `{name}` was not found, and is ignored");
                warnings.extend((!LIBRARY_SPECS.contains(&name)).then_some(warning));
                continue;
            }
            let flags = Vec::from_iter(given.iter().flat_map(CompileArgs::list_flags));
            let mut options = evaluate_specs(&read_text(&path)?, &flags);
            if options.is_incomplete {
                warnings.insert(format!(
                    "the specs file `{name}` has directives that are not supported, and are ignored"
                ));
            }
            // Arm's `nano.specs` names a directory in the toolchain's default sysroot.
            for argument in options.arguments.iter_mut().filter(|word| word.starts_with("=/")) {
                if let Some(headers) = toolchain.and_then(Toolchain::find_library_headers) {
                    *argument = format!("{}/..{}", headers.display(), &argument[1..]);
                }
            }
            args.push(CompileArgs::parse(&options.arguments, OptionStyle::Gnu, directory)?);
        }
    }
    Ok(args)
}

/// The arguments that add a cross compiler's own C library, unless `given` selects another.
pub fn make_library_args(toolchain: &Toolchain, given: &[CompileArgs]) -> Option<CompileArgs> {
    let selects_library = |argument: &String| {
        ["-nostdinc", "-nostdlibinc", OptionKind::Sysroot.name()].contains(&argument.as_str())
    };
    let is_needed = !given.iter().flat_map(|args| &args.arguments).any(selects_library);
    let working_directory = is_needed.then(|| toolchain.find_library_headers())??;
    let arguments = vec![OptionKind::SystemDirectory.name().into(), ".".into()];
    Some(CompileArgs { arguments, working_directory, ..CompileArgs::default() })
}

/// The compiler's default options, without those that `given` overrides.
pub fn make_default_args(
    toolchain: Option<&Toolchain>,
    compiler: Option<Compiler>,
    info: Option<&CompilerInfo>,
    given: &[CompileArgs],
) -> CompileArgs {
    let implied = toolchain.map_or(&[][..], |toolchain| toolchain.name.implied_options());
    let mut arguments = Vec::from_iter(implied.iter().copied().map(String::from));
    match (info, toolchain) {
        (Some(info), _) => {
            arguments.retain(|option| !option.starts_with("-D"));
            arguments.extend(info.standard.iter().map(|standard| format!("-std={standard}")));
            arguments.extend(info.default_options.iter().cloned());
        }
        (None, Some(toolchain)) if compiler == Some(Compiler::Gcc) => {
            let version = toolchain.find_gcc_version();
            arguments.extend(version.into_iter().flat_map(list_gcc_defaults));
            if toolchain.name.target() == Some("avr") && matches!(version, Some(..10)) {
                arguments.push("-mlong-double=32".into());
            }
        }
        _ => {}
    }
    let given_names = Vec::from_iter(given.iter().flat_map(CompileArgs::list_flags).map(get_name));
    arguments.retain(|option| !given_names.contains(&get_name(option)));
    let working_directory = given.first().map(|args| args.working_directory.clone());
    CompileArgs {
        arguments,
        working_directory: working_directory.unwrap_or_default(),
        ..CompileArgs::default()
    }
}

/// The name of `option`. Either of `-march` and `-mcpu` replaces the default processor.
fn get_name(option: &str) -> &str {
    match option.split('=').next().unwrap_or(option) {
        "-march" => "-mcpu",
        name => name,
    }
}

/// The default standards of a major version of GCC, from its release notes.
fn list_gcc_defaults(version: u32) -> [String; 3] {
    let c = match version {
        ..5 => 89,
        5..8 => 11,
        8..15 => 17,
        15.. => 23,
    };
    let cxx = match version {
        ..6 => 98,
        6..11 => 14,
        11..16 => 17,
        16.. => 20,
    };
    [format!("-std=gnu{c}"), format!("-std=gnu++{cxx}"), format!("-D__GNUC__={version}")]
}
