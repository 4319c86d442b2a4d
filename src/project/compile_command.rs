//! A build's command for one file: its compiler, and the arguments that affect checking.

use std::env;
use std::path::{Path, PathBuf};

use super::error::{ProjectError, Result};
use super::file_kind::FileKind;
use super::response_file::{Quoting, expand_with_options, split_command};
use super::toolchain::Toolchain;
use crate::clang::SourceLanguage;
use crate::command_line::{
    CommandArgument, OptionKind, OptionStyle, is_supported_option, parse_arguments,
    translate_arm_processor, translate_microchip_device,
};

/// The environment variables that add include directories.
const INCLUDE_VARIABLES: [(&str, OptionKind); 2] =
    [("CPATH=", OptionKind::IncludeDirectory), ("C_INCLUDE_PATH=", OptionKind::SystemDirectory)];

/// Compiler arguments in GNU style, without those that name outputs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CompileArgs {
    pub arguments: Vec<String>,
    /// The directory that paths in `arguments` are relative to.
    pub working_directory: PathBuf,
    /// The value of `--target`, which is not among `arguments`.
    pub target: Option<String>,
    /// The value of `-x`, which is not among `arguments`.
    pub language: Option<String>,
}

impl CompileArgs {
    pub fn parse(
        arguments: &[String],
        style: OptionStyle,
        working_directory: &Path,
    ) -> Result<Self> {
        let arguments = expand_with_options(arguments, working_directory, Quoting::HOST, &[])?;
        Ok(Self::translate(&arguments, style, Quoting::HOST, working_directory))
    }

    /// Translates `arguments`, which have no response files, to GNU style.
    fn translate(
        arguments: &[String],
        style: OptionStyle,
        quoting: Quoting,
        working_directory: &Path,
    ) -> Self {
        let mut parsed =
            Self { working_directory: working_directory.to_owned(), ..Self::default() };
        let (mut processor, mut float_unit, mut processor_options) = (None, None, Vec::new());
        for argument in parse_arguments(arguments.iter().map(String::as_str), style) {
            match argument {
                CommandArgument::Option { kind: OptionKind::Target, value } => {
                    parsed.target = value.map(String::from)
                }
                CommandArgument::Option { kind: OptionKind::Language, value } => {
                    parsed.language =
                        value.filter(|&language| language != "none").map(String::from);
                }
                CommandArgument::Option { kind: OptionKind::Processor, value } => processor = value,
                CommandArgument::Option { kind: OptionKind::FloatUnit, value } => {
                    float_unit = value
                }
                CommandArgument::Option { kind, value: Some(path) } if kind.is_header_path() => {
                    parsed.arguments.extend([kind.name().into(), quoting.convert_path(path)]);
                }
                CommandArgument::Option { kind, value } => {
                    parsed
                        .arguments
                        .extend([kind.name()].into_iter().chain(value).map(String::from));
                }
                CommandArgument::Other(argument) => {
                    let device = argument.strip_prefix("-mprocessor=");
                    if let Some(options) = device.and_then(translate_microchip_device) {
                        parsed.target = Some("arm-none-eabi".into());
                        processor_options.extend(options.iter().copied().map(String::from));
                    }
                    parsed.arguments.push(argument.to_owned());
                }
            }
        }
        if processor.or(float_unit).is_some() {
            processor_options = translate_arm_processor(processor, float_unit, style);
        }
        parsed.arguments.splice(..0, processor_options);
        parsed
    }

    pub fn parse_arguments(&self) -> impl Iterator<Item = CommandArgument<'_>> {
        parse_arguments(self.arguments.iter().map(String::as_str), OptionStyle::Gnu)
    }

    /// The value of each option of `kind`.
    pub fn find_values(&self, kind: OptionKind) -> impl Iterator<Item = &str> {
        self.parse_arguments().filter_map(move |argument| match argument {
            CommandArgument::Option { kind: found, value } if found == kind => value,
            _ => None,
        })
    }

    /// The arguments that are not an option with a value.
    pub fn list_flags(&self) -> impl Iterator<Item = &str> {
        self.parse_arguments().filter_map(|argument| match argument {
            CommandArgument::Other(flag) => Some(flag),
            CommandArgument::Option { .. } => None,
        })
    }

    /// The options that may affect the findings and are not applied.
    pub fn list_unsupported_options(&self) -> impl Iterator<Item = &str> {
        // An option of `cl` starts like an absolute path.
        let is_option = |flag: &&str| {
            flag.starts_with('-')
                || flag.strip_prefix('/').is_some_and(|name| {
                    !name.split(':').next().unwrap_or(name).contains(['/', '.'])
                })
        };
        self.list_flags().filter(is_option).filter(|option| !is_supported_option(option))
    }
}

/// Splits each of `flags` that holds several arguments, such as `"-O2 -DX"` or `"-I include"`.
pub fn split_joined_flags(flags: &[String], warnings: &mut Vec<String>) -> Vec<String> {
    let is_joined = |words: &Vec<String>| {
        let [first, rest @ ..] = &words[..] else { return false };
        let mut parsed = parse_arguments([first.as_str()], OptionStyle::Gnu);
        // The value of `-DX=a - b` or `-Imy directory` has spaces too.
        let has_value =
            matches!(parsed.next(), Some(CommandArgument::Option { value: Some(_), .. }));
        let is_option = |word: &String| {
            word.len() > 2 && (is_supported_option(word) || word.starts_with("--"))
                || ["-D", "-I", "-U", "-include", "-isystem", "-std="]
                    .iter()
                    .any(|name| word.starts_with(name))
        };
        first.starts_with('-') && !rest.is_empty() && (!has_value || rest.iter().any(is_option))
    };
    let mut arguments = Vec::new();
    for flag in flags {
        match split_command(flag, Quoting::HOST).ok().filter(is_joined) {
            Some(words) => {
                let count = words.len();
                warnings
                    .push(format!("`{flag}` is read as {count} arguments; list them separately"));
                arguments.extend(words);
            }
            None => arguments.push(flag.clone()),
        }
    }
    arguments
}

/// How a build compiles a file, without the file's name. Equal commands share one configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CompileCommand {
    pub args: CompileArgs,
    pub toolchain: Option<Toolchain>,
    /// The target that the compiler's name or mode implies.
    pub implied_target: Option<String>,
}

impl CompileCommand {
    /// Parses a whole `command` that compiles `file` in `working_directory`.
    pub fn parse(command: &[String], working_directory: &Path, file: &Path) -> Result<Self> {
        let (index, toolchain) =
            find_compiler(command, working_directory).ok_or(ProjectError::MissingProgram)?;
        let quoting = Quoting::detect(&format!("\"{}\"", command[index]));
        let (mut style, mut implied_target) = (toolchain.name.option_style(), toolchain.target());
        // CMake's maps of C++ modules exist only after a build.
        let is_module_map = |word: &&String| word.starts_with('@') && word.ends_with(".modmap");
        let mut arguments = expand_with_options(
            &Vec::from_iter(
                command[index + 1..].iter().filter(|word| !is_module_map(word)).cloned(),
            ),
            working_directory,
            quoting,
            style.response_file_options(),
        )?;
        let mode = arguments.iter().rev().find_map(|option| option.strip_prefix("--driver-mode="));
        let is_cxx = mode.map_or(toolchain.name.is_cxx(), |mode| mode == "g++");
        if mode == Some("cl") {
            style = OptionStyle::Microsoft;
            implied_target.get_or_insert_with(|| "x86_64-pc-windows-msvc".into());
        }
        remove_input_file(&mut arguments, file);
        let mut args = CompileArgs::translate(&arguments, style, quoting, working_directory);
        args.arguments.extend(command[..index].iter().flat_map(|word| translate_variable(word)));
        let implied_language = match FileKind::from_path(file) {
            Some(FileKind::Clang(SourceLanguage::Cxx)) if toolchain.name.to_string() == "hipcc" => {
                Some("hip")
            }
            Some(FileKind::Clang(_)) => None,
            _ => is_cxx.then_some("c++"),
        };
        args.language = args.language.or(implied_language.map(String::from));
        Ok(Self { args, toolchain: Some(toolchain), implied_target })
    }
}

/// Removes the argument that names `file`, so that the commands of different files are equal.
fn remove_input_file(arguments: &mut Vec<String>, file: &Path) {
    let is_file = |argument: &String| {
        !argument.starts_with('-')
            && argument.rsplit(['/', '\\']).next()
                == file.file_name().and_then(|name| name.to_str())
    };
    if let Some(index) = arguments.iter().rposition(is_file) {
        arguments.remove(index);
    }
}

/// The options for an `assignment` before the compiler, such as `CPATH=include`.
fn translate_variable(assignment: &str) -> impl Iterator<Item = String> {
    INCLUDE_VARIABLES.into_iter().flat_map(move |(prefix, kind)| {
        let directories = assignment.strip_prefix(prefix).into_iter().flat_map(env::split_paths);
        directories.flat_map(move |path| [kind.name().into(), path.display().to_string()])
    })
}

/// The compiler and its index, after any launchers and environment variables. Every program
/// before a known compiler counts as a launcher.
fn find_compiler(command: &[String], working_directory: &Path) -> Option<(usize, Toolchain)> {
    let is_variable =
        |argument: &str| argument.split_once('=').is_some_and(|(name, _)| !name.contains('/'));
    let programs: Vec<_> = (command.iter().enumerate())
        .take_while(|(_, argument)| !argument.starts_with(['-', '@']))
        .filter(|(_, argument)| !is_variable(argument))
        .map(|(index, argument)| (index, Toolchain::new(argument, working_directory)))
        .collect();
    let known = programs.iter().find(|(_, program)| program.name.is_known());
    let first = || programs.iter().find(|(_, program)| !program.name.is_launcher());
    known.or_else(first).or(programs.last()).cloned()
}
