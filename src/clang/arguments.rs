//! The options that libclang gets. They are built from an allowlist, so that a compilation database
//! cannot make it load a plugin or write a file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::command_line::{CommandArgument, OptionKind, OptionStyle, parse_arguments};
use crate::dialect::{Dialect, Language};
use crate::target::Arch;
use crate::types::Integer;

/// Options without a value that change what the source means. Each also has a `-fno-` form.
const LANGUAGE_OPTIONS: &str = "access-control aligned-allocation aligned-new asm blocks builtin \
    char8_t cxx-exceptions declspec dollars-in-identifiers exceptions fast-math finite-math-only \
    gnu-keywords gnu89-inline math-errno ms-compatibility ms-extensions objc-arc operator-names \
    PIC pic PIE pie rtti short-wchar sized-deallocation threadsafe-statics trigraphs";
const OTHER_OPTIONS: &str = "-ffreestanding -nostdinc -nostdinc++ -nostdlibinc -pthread -trigraphs \
    -stdlib=libc++ -stdlib=libstdc++ -O -O0 -O1 -O2 -O3 -Og -Os -Oz -Ofast";
/// The starts of options whose value is a number.
const LIMIT_OPTIONS: &str =
    "-fbracket-depth= -fconstexpr-depth= -fconstexpr-steps= -ftemplate-depth= -fpack-struct=";
/// The starts of options that select a processor or its features, after `-m` or `-mno-`.
const PROCESSOR_OPTIONS: &str = "abi= aes altivec arch= arm avx bmi cmse cpu= double= f16c \
    float-abi= fma fpu= hard-float long-double- lzcnt mcu= mmx pclmul popcnt sha simd128 soft-float \
    sse ssse thumb vsx";
/// The starts of a toolchain's macros that describe its target and not its language features.
const TARGET_MACROS: &str =
    "__ARM_ __AVR __SOFTFP__ __USES_INITFINI__ __VFP_FP__ __XCHAL_ __XTENSA __riscv __xtensa";
/// libclang 19 has no Xtensa target. Hexagon has the same sizes, and the `asm` constraint `a`.
const XTENSA_SUBSTITUTE: &str = "--target=hexagon-unknown-elf -fno-short-enums -nostdlibinc \
    -U__hexagon__ -D__xtensa__ -D__XTENSA__ -D__XTENSA_EL__";

/// A language that libclang reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after its language")]
pub enum SourceLanguage {
    C,
    Cxx,
    Cuda,
    Hip,
    ObjectiveC,
    ObjectiveCxx,
}

impl SourceLanguage {
    /// The value of `-x`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cxx => "c++",
            Self::Cuda => "cuda",
            Self::Hip => "hip",
            Self::ObjectiveC => "objective-c",
            Self::ObjectiveCxx => "objective-c++",
        }
    }

    /// The language whose arithmetic rules apply.
    pub const fn base_language(self) -> Language {
        if self.is_cxx() { Language::Cxx } else { Language::C }
    }

    pub(super) const fn is_cxx(self) -> bool {
        !matches!(self, Self::C | Self::ObjectiveC)
    }

    /// Whether it is CUDA or HIP.
    pub const fn has_device_code(self) -> bool {
        matches!(self, Self::Cuda | Self::Hip)
    }
}

/// One entry of a toolchain's search path for system headers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SystemHeaders {
    /// libclang's own `stddef.h` and intrinsics, which replace the compiler's.
    Builtin,
    /// A directory of the C or C++ library.
    Directory(PathBuf),
}

/// One of the two compilations of a CUDA or HIP file. Each parses the functions of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Side {
    Device,
    Host,
}

/// How libclang reads a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invocation {
    pub(super) language: SourceLanguage,
    pub(super) arguments: Vec<String>,
    /// These are dropped if libclang rejects them.
    pub(super) processor_options: Vec<String>,
    /// These are added if libclang rejects the target.
    pub(super) substitute_target_options: Vec<String>,
    pub(super) system_headers: Vec<SystemHeaders>,
    pub(super) quote_directories: Vec<PathBuf>,
    pub(super) include_directories: Vec<PathBuf>,
    pub(super) system_directories: Vec<PathBuf>,
    /// The root of a CUDA or ROCm toolkit.
    pub(super) toolkit: Option<PathBuf>,
    /// Whether the built-in headers are used even if a toolkit is installed.
    pub(super) ignores_toolkit: bool,
    /// The highest one that CUDA is compiled for, such as 86 for `sm_86`.
    pub(super) compute_capability: Option<u16>,
    pub(super) side: Side,
    /// Whether other files may call this file's device functions.
    pub(super) has_relocatable_device_code: bool,
}

impl Invocation {
    /// Takes what is allowed from a command line in GNU style, whose `parts` each have the
    /// directory that their relative paths start from.
    pub fn new(language: SourceLanguage, dialect: &Dialect, parts: &[(&[String], &Path)]) -> Self {
        let mut invocation = Self {
            language,
            arguments: translate_dialect(dialect),
            processor_options: Vec::new(),
            substitute_target_options: match dialect.target().triple().arch() {
                Arch::Xtensa => XTENSA_SUBSTITUTE.split_whitespace().map(String::from).collect(),
                _ => Vec::new(),
            },
            system_headers: Vec::new(),
            quote_directories: Vec::new(),
            include_directories: Vec::new(),
            system_directories: Vec::new(),
            toolkit: None,
            ignores_toolkit: false,
            compute_capability: None,
            side: Side::Device,
            has_relocatable_device_code: false,
        };
        for &(arguments, directory) in parts {
            for argument in parse_arguments(arguments.iter().map(String::as_str), OptionStyle::Gnu)
            {
                match argument {
                    CommandArgument::Option { kind, value: Some(value) } => {
                        invocation.add_option(kind, value, directory);
                    }
                    CommandArgument::Other(flag) => invocation.add_flag(flag, directory),
                    _ => {}
                }
            }
        }
        invocation
    }

    /// The language that the file is read as.
    pub fn language(&self) -> SourceLanguage {
        self.language
    }

    /// Uses a toolchain's search path in place of libclang's.
    pub fn set_system_headers(&mut self, search_path: Vec<SystemHeaders>) {
        self.arguments.push("-nostdlibinc".into());
        self.system_headers = search_path;
    }

    /// Takes the target's macros and the types of `stdint.h` from `definitions`, the `#define`
    /// lines of a GCC. On Arm its `int32_t` is `long`, which selects other overloads than `int`.
    pub fn add_toolchain_macros(&mut self, definitions: &str) {
        let is_type = |name: &str| {
            let is_integer = name.starts_with("__INT") || name.starts_with("__UINT");
            is_integer && name.ends_with("_TYPE__")
        };
        let options = (definitions.lines())
            .filter_map(|line| line.strip_prefix("#define ")?.split_once(' '))
            .filter(|(name, _)| is_type(name) || starts_with_any(name, TARGET_MACROS))
            .map(|(name, body)| format!("-D{name}={body}"));
        self.arguments.splice(..0, options);
    }

    /// Uses the CUDA or ROCm toolkit at `root`, unless the command line names another.
    pub fn set_default_toolkit(&mut self, root: PathBuf) {
        self.toolkit.get_or_insert(root);
    }

    fn add_option(&mut self, kind: OptionKind, value: &str, directory: &Path) {
        let path = directory.join(value);
        let path = match kind {
            OptionKind::Define | OptionKind::Undefine if !value.is_empty() => {
                return self.arguments.push(format!("{}{value}", kind.name()));
            }
            // A forced header is searched for in the working directory, and then like any other.
            OptionKind::Include | OptionKind::IncludeMacros if !path.is_file() => value.into(),
            OptionKind::Include | OptionKind::IncludeMacros | OptionKind::Sysroot => path,
            OptionKind::QuoteDirectory => self.quote_directories.push_mut(path).clone(),
            OptionKind::IncludeDirectory => {
                self.include_directories.push(path.clone());
                path
            }
            OptionKind::GpuArchitecture if self.language == SourceLanguage::Cuda => {
                self.compute_capability = self.compute_capability.max(parse_capability(value));
                return;
            }
            OptionKind::SystemDirectory | OptionKind::AfterDirectory if value.starts_with('=') => {
                value.into()
            }
            OptionKind::SystemDirectory | OptionKind::AfterDirectory => {
                self.system_directories.push_mut(path).clone()
            }
            _ => return,
        };
        self.arguments.extend([kind.name().into(), to_argument(&path)]);
    }

    fn add_flag(&mut self, flag: &str, directory: &Path) {
        let strip = |prefix| {
            let name = flag.strip_prefix(prefix)?;
            Some(name.strip_prefix("no-").unwrap_or(name))
        };
        let is_listed = |name, list: &str| list.split_whitespace().any(|listed| listed == name);
        if let Some(("--cuda-path" | "--rocm-path" | "--hip-path", root)) = flag.split_once('=') {
            self.toolkit = Some(directory.join(root));
        } else if matches!(flag, "-nogpuinc" | "-nocudainc" | "--no-offload-inc") {
            self.ignores_toolkit = true;
        } else if strip("-f") == Some("gpu-rdc") {
            self.has_relocatable_device_code = !flag.starts_with("-fno-");
        } else if strip("-m").is_some_and(|name| starts_with_any(name, PROCESSOR_OPTIONS)) {
            self.processor_options.push(flag.into());
        } else if strip("-f").is_some_and(|name| is_listed(name, LANGUAGE_OPTIONS))
            || is_listed(flag, OTHER_OPTIONS)
            || starts_with_any(flag, LIMIT_OPTIONS)
        {
            self.arguments.push(flag.into());
        } else if flag == "-fopenmp" {
            // libclang does not show the statements under a directive, so only the macro is kept.
            self.arguments.push("-D_OPENMP=201511".into());
        }
    }
}

/// The options for what `dialect` has resolved, including the defaults of another compiler.
fn translate_dialect(dialect: &Dialect) -> Vec<String> {
    let (standard, options) = (dialect.standard(), dialect.options());
    let family = if standard.gnu { "gnu" } else { "c" };
    let suffix = if dialect.language() == Language::Cxx { "++" } else { "" };
    let edition = match standard.year {
        2029 => "2y".to_owned(),
        year => format!("{:02}", year % 100),
    };
    let flags = [
        Some(if dialect.is_signed(Integer::Char) { "-fsigned-char" } else { "-funsigned-char" }),
        options.short_enums.then_some("-fshort-enums"),
        // Clang ignores GCC's spelling, and accepts OpenCL's in every language.
        options.single_precision_constant.then_some("-cl-single-precision-constant"),
    ];
    [format!("--target={}", dialect.target().triple()), format!("-std={family}{suffix}{edition}")]
        .into_iter()
        .chain(flags.into_iter().flatten().map(String::from))
        .collect()
}

/// The number in `sm_86`, or in nvcc's `arch=compute_86,code=sm_86`.
fn parse_capability(architecture: &str) -> Option<u16> {
    let (_, rest) = architecture.split_once('_')?;
    rest.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

fn starts_with_any(text: &str, prefixes: &str) -> bool {
    prefixes.split_whitespace().any(|prefix| text.starts_with(prefix))
}

/// `path` in a form that cannot be taken for an option or a response file.
pub(super) fn to_argument(path: &Path) -> String {
    match path.to_string_lossy() {
        text if text.is_empty() || text.starts_with(['-', '@']) => format!("./{text}"),
        text => text.into_owned(),
    }
}
