//! What the name and the location of a build's compiler imply, without running it.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use crate::command_line::{CompilerName, OptionStyle};
use crate::dialect::Compiler;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Toolchain {
    /// A path, or a bare name to search for in `PATH`.
    program: PathBuf,
    pub name: CompilerName,
}

/// A program that exists on this machine.
pub struct InstalledProgram {
    pub path: PathBuf,
    pub real_path: PathBuf,
}

impl InstalledProgram {
    fn get_real_name(&self) -> CompilerName {
        CompilerName::new(&self.real_path.to_string_lossy())
    }
}

impl Toolchain {
    pub fn new(program: &str, working_directory: &Path) -> Self {
        let is_path = program.contains(['/', '\\']);
        let path = if is_path { working_directory.join(program) } else { program.into() };
        Self { program: path, name: CompilerName::new(program) }
    }

    /// A neutral name such as `cc` is usually a symbolic link to the real compiler.
    pub fn compiler(&self) -> Option<Compiler> {
        self.name.compiler().or_else(|| self.find_program()?.get_real_name().compiler())
    }

    /// False for the compilers that are known to have options of their own.
    pub fn may_accept_gnu_options(&self) -> bool {
        self.name.option_style() == OptionStyle::Gnu || self.name.is_gnu_driver()
    }

    /// The target of a cross compiler.
    pub fn target(&self) -> Option<String> {
        if self.name.option_style() != OptionStyle::Microsoft {
            return self.name.target().map(String::from);
        }
        // Visual Studio keeps each `cl` in a directory that is named after its target.
        let path = self.program.to_string_lossy().to_ascii_lowercase();
        let arch = match path.rsplit(['/', '\\']).nth(1) {
            Some("x86") => "i686",
            Some("arm64") => "aarch64",
            _ => "x86_64",
        };
        Some(format!("{arch}-pc-windows-msvc"))
    }

    /// The installed compiler. A link to a launcher such as ccache stands for the next program of
    /// that name in `PATH`.
    pub fn find_program(&self) -> Option<InstalledProgram> {
        let name = match self.program.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("exe") => self.program.clone(),
            _ => self.program.with_added_extension(env::consts::EXE_EXTENSION),
        };
        let resolve = |path: PathBuf| {
            let real_path = fs::canonicalize(&path).ok().filter(|real| real.is_file())?;
            Some(InstalledProgram { path: path::absolute(path).ok()?, real_path })
        };
        let is_compiler = |program: &InstalledProgram| !program.get_real_name().is_launcher();
        if name.components().nth(1).is_some()
            && let Some(program) = Some(resolve(name.clone())?).filter(is_compiler)
        {
            return Some(program);
        }
        let (directories, file_name) = (env::var_os("PATH")?, name.file_name()?);
        let candidates = env::split_paths(&directories).map(|directory| directory.join(file_name));
        candidates.filter_map(resolve).find(is_compiler)
    }

    /// The headers of a cross compiler's C library, where GNU toolchains and Debian put them.
    pub fn find_library_headers(&self) -> Option<PathBuf> {
        let suffixes = ["include", "sysroot/usr/include", "libc/usr/include"];
        (self.list_target_directories(&["", "lib"]).into_iter())
            .flat_map(|directory| suffixes.map(|suffix| directory.join(suffix)))
            .find(|directory| directory.join("stdio.h").is_file())
    }

    /// The specs file `name` of the installation.
    pub fn find_specs(&self, name: &str) -> Option<PathBuf> {
        let libraries = self.list_target_directories(&["", "lib"]).into_iter();
        (self.list_version_directories().into_iter())
            .chain(libraries.map(|directory| directory.join("lib")))
            .map(|directory| directory.join(name))
            .find(|path| path.is_file())
    }

    /// GCC's major version, from its name or from its installation.
    pub fn find_gcc_version(&self) -> Option<u32> {
        let parse_version =
            |path: &PathBuf| path.file_name()?.to_str()?.split(['.', '-']).next()?.parse().ok();
        (self.name.major_version())
            .or_else(|| self.find_program()?.get_real_name().major_version())
            .or_else(|| self.list_version_directories().iter().filter_map(parse_version).max())
    }

    /// The directories `lib/gcc/TARGET/VERSION` of the installation.
    fn list_version_directories(&self) -> Vec<PathBuf> {
        let targets = self.list_target_directories(&["lib/gcc", "lib/gcc-cross"]);
        let entries = targets.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut directories: Vec<_> = entries.map(|entry| entry.path()).collect();
        directories.sort();
        directories
    }

    /// The directories that are named after the target, in each of the installation's `parents`.
    fn list_target_directories(&self, parents: &[&str]) -> Vec<PathBuf> {
        let (Some(target), Some(program)) = (self.name.target(), self.find_program()) else {
            return Vec::new();
        };
        let Some(root) = program.real_path.ancestors().nth(2) else { return Vec::new() };
        let real_name = program.get_real_name();
        let mut targets = vec![target];
        targets.extend(real_name.target());
        // Espressif's drivers for all Xtensa chips share one installation.
        targets.extend(target.starts_with("xtensa-esp").then_some("xtensa-esp-elf"));
        let parents = parents.iter().map(|parent| root.join(parent));
        parents.flat_map(|parent| targets.iter().map(move |target| parent.join(target))).collect()
    }
}
