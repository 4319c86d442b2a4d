//! One way to read a file with libclang.

use std::fs;
use std::path::{Path, PathBuf};

use super::compile_command::{CompileArgs, CompileCommand};
use super::error::Result;
use super::invocation::CompilerInvocation;
use super::toolchain::Toolchain;
use crate::c::preprocess::SystemDirectory;
use crate::clang::{Configuration, Invocation, SourceLanguage, SystemHeaders};
use crate::command_line::OptionKind;
use crate::dialect::{Compiler, Language};

/// The inputs of a [`Configuration`].
#[derive(Debug)]
pub struct ClangInvocation {
    pub base: CompilerInvocation,
    language: SourceLanguage,
    /// The root of the toolkit that the build's `nvcc` or `hipcc` is in.
    toolkit: Option<PathBuf>,
}

impl ClangInvocation {
    pub fn new(
        mut base: CompilerInvocation,
        language: SourceLanguage,
        command: &CompileCommand,
    ) -> Self {
        // nvcc and hipcc are based on LLVM, and optimize device code whatever the host's level is.
        if language.has_device_code() {
            let is_debug =
                command.args.list_flags().any(|flag| flag == "--cuda-noopt-device-debug");
            let arguments = vec![if is_debug { "-O0" } else { "-O3" }.into()];
            base.args.push(CompileArgs { arguments, ..CompileArgs::default() });
            base.compiler = Some(Compiler::Clang);
        }
        if base.compiler_info.is_none() && language.base_language() == Language::Cxx {
            let library = command.toolchain.as_ref().and_then(Toolchain::find_library_headers);
            // They go before the C library, and only where that is used.
            let index =
                base.args.iter().position(|args| Some(&args.working_directory) == library.as_ref());
            if let Some((index, args)) =
                index.zip(library.and_then(|path| make_cxx_library_args(&path)))
            {
                base.args.insert(index, args);
            }
        }
        let toolkit = (command.toolchain.as_ref())
            .filter(|toolchain| matches!(&*toolchain.name.to_string(), "nvcc" | "hipcc"))
            .and_then(|driver| {
                driver.find_program()?.real_path.ancestors().nth(2).map(Path::to_owned)
            });
        Self { base, language, toolkit }
    }

    pub fn build_configuration(&self) -> Result<Configuration> {
        let dialect = self.base.build_dialect()?;
        let parts = Vec::from_iter(
            self.base.args.iter().map(|args| (&args.arguments[..], &*args.working_directory)),
        );
        let mut invocation = Invocation::new(self.language, &dialect, &parts);
        if let Some(info) = &self.base.compiler_info {
            let to_headers = |directory: &SystemDirectory| match directory {
                SystemDirectory::Compiler(_) => SystemHeaders::Builtin,
                SystemDirectory::Library(path) => SystemHeaders::Directory(path.clone()),
            };
            invocation
                .set_system_headers(info.include_directories.iter().map(to_headers).collect());
            if info.compiler == Compiler::Gcc {
                invocation.add_toolchain_macros(&info.macros);
            }
        }
        if let Some(root) = &self.toolkit {
            invocation.set_default_toolkit(root.clone());
        }
        Ok(Configuration { dialect, invocation, label: self.base.label.clone() })
    }
}

/// The options for the libstdc++ that a GNU toolchain keeps under its C library's `headers`.
fn make_cxx_library_args(headers: &Path) -> Option<CompileArgs> {
    let list_entries = |directory: &Path| {
        fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path())
    };
    let root = list_entries(&headers.join("c++")).max()?;
    let target = list_entries(&root).filter(|path| path.join("bits/c++config.h").is_file()).max();
    let directories = [Some(root.clone()), target, Some(root.join("backward"))];
    let arguments = directories.into_iter().flatten().flat_map(|directory| {
        [OptionKind::SystemDirectory.name().into(), directory.display().to_string()]
    });
    Some(CompileArgs { arguments: arguments.collect(), ..CompileArgs::default() })
}
