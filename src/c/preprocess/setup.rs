//! The front end's options from a command line: mostly search directories and macros.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::c::headers::BuiltinIncludeDir;
use crate::c::predefined;
use crate::command_line::{CommandArgument, OptionKind, OptionStyle, parse_arguments};
use crate::dialect::{Dialect, Language};
use crate::source::lexer::Syntax;
use crate::target::Os;

/// Everything that the preprocessor needs to know before it reads a file.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) dialect: Dialect,
    pub(super) syntax: Syntax,
    pub(super) search: Search,
    /// Directives for the predefined macros, and for the command line.
    pub(super) predefined: Arc<str>,
    pub(super) command_line: Arc<str>,
    allows_implicit_declarations: bool,
}

/// Why flags make no [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The flag ends the command line, but needs a value.
    #[error("`{0}` needs a value")]
    MissingValue(&'static str),
    /// The value of `--sysroot` or `-isysroot` is not a directory.
    #[error("the sysroot {} is not a directory; pass an existing one with `--sysroot`", .0.display())]
    MissingSysroot(PathBuf),
}

/// A directory that an installed compiler searches by default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SystemDirectory {
    /// The compiler's own headers, such as `stdarg.h`. The built-in ones take precedence.
    Compiler(PathBuf),
    /// The headers of the C library, or of any other library.
    Library(PathBuf),
}

/// What an installed compiler predefines and searches, in place of the built-in model.
#[derive(Clone, Copy, Debug)]
pub struct CompilerDefaults<'a> {
    /// The output of `-dM`.
    pub macros: &'a str,
    /// The default include directories, in order.
    pub include_directories: &'a [SystemDirectory],
}

/// The prefixes of the macros that the built-in headers use, and that an old compiler may lack.
const LIMIT_MACRO_PREFIXES: [&str; 6] =
    ["__INT", "__UINT", "__FLT_", "__DBL_", "__LDBL_", "__SIG_"];

/// Where headers are looked for, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    pub directories: Vec<Directory>,
    /// Those before it serve only names in quotes.
    pub first_angled: usize,
    pub first_system: usize,
    /// For `#embed`.
    pub resources: Vec<PathBuf>,
    /// Where the compiler runs. Only `#embed` looks there.
    pub working_directory: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Directory {
    Disk(PathBuf),
    BuiltIn(BuiltinIncludeDir),
    /// An installed compiler's own headers. Only those that are not built in are read.
    InstalledCompiler(PathBuf),
}

impl Directory {
    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) | Self::InstalledCompiler(path) => path,
            Self::BuiltIn(builtin_directory) => Path::new(builtin_directory.name()),
        }
    }
}

impl Setup {
    /// Reads the flags that affect preprocessing and ignores the rest. Relative paths in them
    /// start from `directory`.
    pub fn new(dialect: &Dialect, flags: &[String], directory: &Path) -> Result<Self, SetupError> {
        Self::from_parts(dialect, &[(flags, directory)])
    }

    /// Like [`new`](Self::new), for a command line whose parts each have their own directory.
    pub fn from_parts(dialect: &Dialect, parts: &[(&[String], &Path)]) -> Result<Self, SetupError> {
        Self::with_defaults(dialect, parts, None)
    }

    /// Like [`from_parts`](Self::from_parts), with the `defaults` of an installed compiler.
    pub fn with_defaults(
        dialect: &Dialect,
        parts: &[(&[String], &Path)],
        defaults: Option<CompilerDefaults>,
    ) -> Result<Self, SetupError> {
        let mut flags = PreprocessorArgs::default();
        for (part, directory) in parts {
            flags.read(part, directory)?;
        }
        if let Some(sysroot) = flags.sysroot.take_if(|root| !root.join(".").is_dir()) {
            return Err(SetupError::MissingSysroot(sysroot));
        }
        let mut setup = Self::bare(dialect);
        setup.syntax.trigraphs = flags.trigraphs.unwrap_or(setup.syntax.trigraphs);
        setup.allows_implicit_declarations = flags.allows_implicit_declarations;
        setup.search = flags.build_search(dialect, defaults);
        let modeled = predefined::macros(dialect);
        setup.predefined = match defaults {
            Some(defaults) => merge_macros(defaults.macros, &modeled).into(),
            None => modeled.into(),
        };
        let is_opencl = dialect.language() == Language::OpenCl;
        let language = if is_opencl { "#include <opencl-c.h>\n" } else { "" };
        setup.command_line =
            (flags.macros + language + &flags.macro_files + &flags.includes).into();
        Ok(setup)
    }

    pub(crate) fn select_syntax(dialect: &Dialect) -> Syntax {
        let standard = dialect.standard();
        let is_cxx = dialect.language() == Language::Cxx;
        Syntax {
            trigraphs: !standard.gnu && standard.year < 2023 && dialect.language() == Language::C,
            digit_separators: standard.year >= if is_cxx { 2014 } else { 2023 },
            utf8_characters: standard.year >= if is_cxx { 2017 } else { 2023 },
            raw_strings: if is_cxx {
                standard.year >= 2011
            } else {
                standard.gnu && standard.year >= 1999
            },
        }
    }

    /// A setup with no macros and no headers.
    pub fn bare(dialect: &Dialect) -> Self {
        Self {
            dialect: dialect.clone(),
            syntax: Self::select_syntax(dialect),
            search: Search::default(),
            predefined: Arc::default(),
            command_line: Arc::default(),
            allows_implicit_declarations: false,
        }
    }

    /// Whether a function may be called without a declaration: in C89, and until C23 if a flag
    /// turns off that error.
    pub(in crate::c) fn allows_implicit_functions(&self) -> bool {
        let year = self.dialect.standard().year;
        self.dialect.language() == Language::C
            && (year < 1999 || (year < 2023 && self.allows_implicit_declarations))
    }
}

/// The `queried` definitions, and those among `modeled` that the built-in headers also need.
fn merge_macros(queried: &str, modeled: &str) -> String {
    fn get_name(line: &str) -> Option<&str> {
        line.strip_prefix("#define ")?.split([' ', '(']).next()
    }
    // Before version 10, GCC defines `__has_include` as a macro. The parser has no blocks.
    let is_supported = |name: &str| !name.starts_with("__has_") && name != "__BLOCKS__";
    let names: HashSet<_> = queried.lines().filter_map(get_name).collect();
    let is_missing = |name: &str| {
        (LIMIT_MACRO_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || name.ends_with("_WIDTH__"))
            && !names.contains(name)
    };
    (queried.lines().filter(|line| get_name(line).is_some_and(is_supported)))
        .chain(modeled.lines().filter(|line| get_name(line).is_some_and(is_missing)))
        .flat_map(|line| [line, "\n"])
        .collect()
}

#[derive(Default)]
struct PreprocessorArgs<'a> {
    macros: String,
    macro_files: String,
    includes: String,
    /// Each directory's flag, its value and the directory that the value starts from.
    directories: Vec<(OptionKind, String, &'a Path)>,
    /// The value of the last `-iprefix`.
    include_prefix: &'a str,
    /// That of the first part of the command line.
    working_directory: Option<&'a Path>,
    sysroot: Option<PathBuf>,
    omits_standard: bool,
    trigraphs: Option<bool>,
    allows_implicit_declarations: bool,
}

impl<'a> PreprocessorArgs<'a> {
    fn read(&mut self, flags: &'a [String], directory: &'a Path) -> Result<(), SetupError> {
        self.working_directory.get_or_insert(directory);
        for argument in parse_arguments(flags.iter().map(String::as_str), OptionStyle::Gnu) {
            match argument {
                CommandArgument::Option { kind, value } if kind.is_for_preprocessor() => {
                    let value = value.ok_or_else(|| SetupError::MissingValue(kind.name()))?;
                    self.add_option(kind, value, directory);
                }
                CommandArgument::Other("-nostdinc" | "-nostdlibinc") => {
                    self.omits_standard = true;
                }
                CommandArgument::Other(
                    "-fpermissive"
                    | "-w"
                    | "-Wno-everything"
                    | "-Wno-implicit"
                    | "-Wno-error=implicit"
                    | "-Wno-implicit-function-declaration"
                    | "-Wno-error=implicit-function-declaration",
                ) => self.allows_implicit_declarations = true,
                CommandArgument::Other("-trigraphs" | "-ftrigraphs") => self.trigraphs = Some(true),
                CommandArgument::Other("-fno-trigraphs") => self.trigraphs = Some(false),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_option(&mut self, kind: OptionKind, value: &'a str, directory: &'a Path) {
        // A forced header is searched for in the working directory first, and then like any other.
        let header =
            || Some(directory.join(value)).filter(|path| path.is_file()).unwrap_or(value.into());
        let line = value.lines().next().unwrap_or_default();
        match kind {
            OptionKind::Define => {
                let (name, body) = line.split_once('=').unwrap_or((line, "1"));
                // The blank line is for a final backslash to splice.
                self.macros += &format!("#define {name} {body}\n\n");
            }
            OptionKind::Undefine => self.macros += &format!("#undef {line}\n"),
            OptionKind::Include => self.add_include(&header()),
            // Without its source beside it, a precompiled header is reported as missing.
            OptionKind::PrecompiledHeader => {
                self.add_include(&directory.join(value).with_extension(""));
            }
            OptionKind::IncludePrefix => self.include_prefix = value,
            OptionKind::PrefixedIncludeDirectory => {
                let path = [self.include_prefix, value].concat();
                self.directories.push((OptionKind::IncludeDirectory, path, directory));
            }
            OptionKind::PrefixedAfterDirectory => {
                let path = [self.include_prefix, value].concat();
                self.directories.push((OptionKind::AfterDirectory, path, directory));
            }
            OptionKind::SysrootDirectory => {
                self.directories.push((
                    OptionKind::SystemDirectory,
                    format!("={value}"),
                    directory,
                ));
            }
            OptionKind::IncludeMacros => {
                self.macro_files += &format!("#__include_macros \"{}\"\n", header().display());
            }
            OptionKind::Sysroot => self.sysroot = Some(directory.join(value)),
            _ => self.directories.push((kind, value.to_owned(), directory)),
        }
    }

    /// CMake names one header with both `-include-pch` and `-include`.
    fn add_include(&mut self, header: &Path) {
        let directive = format!("#include \"{}\"\n", header.display());
        if !self.includes.ends_with(&directive) {
            self.includes += &directive;
        }
    }

    /// The directories given with `flag`. A leading `=` or `$SYSROOT` stands for the system root.
    fn directories_for(&self, flag: OptionKind) -> impl Iterator<Item = PathBuf> {
        let root = self.sysroot.as_deref().unwrap_or(Path::new("/"));
        self.directories.iter().filter(move |given| given.0 == flag).map(|(_, value, directory)| {
            match value.strip_prefix('=').or_else(|| value.strip_prefix("$SYSROOT")) {
                Some(inside) => root.join(inside.trim_start_matches('/')),
                None => directory.join(value),
            }
        })
    }

    fn build_search(&self, dialect: &Dialect, defaults: Option<CompilerDefaults>) -> Search {
        let on_disk = |flag| self.directories_for(flag).map(Directory::Disk);
        let system: Vec<_> = on_disk(OptionKind::SystemDirectory)
            .chain(self.list_default_directories(dialect, defaults))
            .chain(on_disk(OptionKind::AfterDirectory))
            .chain(self.list_builtin_libraries(dialect, defaults).map(Directory::BuiltIn))
            .collect();
        let mut directories: Vec<_> = on_disk(OptionKind::QuoteDirectory).collect();
        let first_angled = directories.len();
        let mut add = |new: &mut dyn Iterator<Item = Directory>| {
            for directory in new {
                if !directories[first_angled..].contains(&directory) {
                    directories.push(directory);
                }
            }
            directories.len()
        };
        // A system directory stays one, and keeps its position, even if `-I` names it too.
        let first_system = add(&mut on_disk(OptionKind::IncludeDirectory)
            .filter(|directory| !system.contains(directory)));
        add(&mut system.into_iter());
        Search {
            directories,
            first_angled,
            first_system,
            resources: self.directories_for(OptionKind::EmbedDirectory).collect(),
            working_directory: self.working_directory.map(Path::to_owned).unwrap_or_default(),
        }
    }

    /// The substitutes for the C library. Those beyond ISO C apply only if there is no real one.
    fn list_builtin_libraries(
        &self,
        dialect: &Dialect,
        defaults: Option<CompilerDefaults>,
    ) -> impl Iterator<Item = BuiltinIncludeDir> {
        let triple = dialect.target().triple();
        let is_linux = triple.os() == Os::Linux;
        let is_posix = is_linux
            || triple.os().is_apple()
            || matches!(triple.os(), Os::FreeBsd | Os::NetBsd | Os::OpenBsd | Os::DragonFly);
        let environment = triple.environment_name();
        let is_glibc = is_linux && (environment.is_empty() || environment.starts_with("gnu"));
        let has_library = |directory: &Directory| directory.path().join("stdio.h").is_file();
        let is_substituted = is_posix
            && !self.omits_standard
            && dialect.language() != Language::OpenCl
            && !self.list_default_directories(dialect, defaults).iter().any(has_library);
        let is_vendor = ["#define __ICCARM__ ", "#define __ARMCC_VERSION "];
        let is_vendor = is_vendor.iter().any(|definition| self.macros.contains(definition));
        [
            (BuiltinIncludeDir::Library, true),
            (BuiltinIncludeDir::Vendor, is_vendor),
            (BuiltinIncludeDir::Posix, is_substituted),
            (BuiltinIncludeDir::Glibc, is_substituted && is_glibc),
        ]
        .into_iter()
        .filter_map(|(directory, is_searched)| is_searched.then_some(directory))
    }

    /// The compiler's directories and the C library's.
    fn list_default_directories(
        &self,
        dialect: &Dialect,
        defaults: Option<CompilerDefaults>,
    ) -> Vec<Directory> {
        let queried = defaults.map_or(&[][..], |defaults| defaults.include_directories);
        let mut directories = Vec::from_iter(queried.iter().map(|directory| match directory {
            SystemDirectory::Compiler(path) => Directory::InstalledCompiler(path.clone()),
            SystemDirectory::Library(path) => Directory::Disk(path.clone()),
        }));
        // A sysroot inside the project is withheld from the compiler, which then cannot list it.
        let is_unlisted = |root: &PathBuf| {
            let root = root.canonicalize().unwrap_or_else(|_| root.clone());
            !queried.iter().any(
                |listed| matches!(listed, SystemDirectory::Library(path) if path.starts_with(&root)),
            )
        };
        let is_modeled = defaults.is_none() || self.sysroot.as_ref().is_some_and(is_unlisted);
        let modeled = if is_modeled { self.standard_directories(dialect) } else { Vec::new() };
        let index =
            queried.iter().position(|listed| matches!(listed, SystemDirectory::Compiler(_)));
        let index = index.unwrap_or(0);
        let builtin = [Directory::BuiltIn(BuiltinIncludeDir::Compiler)].into_iter();
        directories.splice(index..index, builtin.chain(modeled.into_iter().map(Directory::Disk)));
        directories
    }

    /// The C library's directories: those of the system root, or the host's for the host.
    fn standard_directories(&self, dialect: &Dialect) -> Vec<PathBuf> {
        let is_host = dialect.target().is_host() && dialect.language() == Language::C;
        let root = match &self.sysroot {
            _ if self.omits_standard => return Vec::new(),
            Some(root) => root,
            None if is_host => Path::new("/"),
            None => return Vec::new(),
        };
        let multiarch = format!("usr/include/{}", multiarch(&dialect.target().to_string()));
        ["usr/local/include", &multiarch, "include", "usr/include"]
            .into_iter()
            .map(|directory| root.join(directory))
            .filter(|directory| directory.is_dir())
            .collect()
    }
}

/// Debian's or Android's name for the directory of a Linux target's own headers.
fn multiarch(triple: &str) -> String {
    let environment = triple.split_once("-linux-").map_or("gnu", |(_, environment)| environment);
    let is_android = environment.starts_with("android");
    let arch = match triple.split('-').next().unwrap_or_default() {
        "i386" | "i486" | "i586" | "i686" if is_android => "i686",
        "i486" | "i586" | "i686" => "i386",
        "arm64" => "aarch64",
        "ppc64le" => "powerpc64le",
        arch if arch.starts_with("arm") || arch.starts_with("thumb") => "arm",
        arch if arch.starts_with("riscv64") => "riscv64",
        arch => arch,
    };
    // Android's API level is not a part of the name.
    let environment = match arch {
        "arm" if is_android => "androideabi",
        _ if is_android => "android",
        _ => environment,
    };
    format!("{arch}-linux-{environment}")
}
