//! The options of GCC and Clang that take a value or have aliases: spellings, arity and meaning.
//!
//! An option that is not listed is a single argument, which its consumer matches by name.

use Arity::{EqualsOrSeparate, Flag, Joined, JoinedOrSeparate, Separate};
use OptionKind::*;

/// The syntax of a compiler's options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionStyle {
    /// GCC's and Clang's.
    #[default]
    Gnu,
    /// That of `cl` and `clang-cl`, which start with `/` or `-`. GNU's are accepted too.
    Microsoft,
    /// That of IAR's `iccarm`.
    Iar,
    /// That of Arm Compiler 5, `armcc`.
    Armcc,
    /// That of TI's `armcl`.
    TexasInstruments,
    /// That of NVIDIA's `nvcc`. GNU's are accepted too.
    Nvcc,
}

impl OptionStyle {
    /// The options that name a response file, besides `@FILE`.
    pub const fn response_file_options(self) -> &'static [&'static str] {
        match self {
            Self::Gnu | Self::Microsoft => &[],
            Self::Nvcc => &["--options-file", "-optf"],
            Self::Iar => &["-f", "--f"],
            Self::Armcc => &["--via"],
            Self::TexasInstruments => &["--cmd_file", "-@"],
        }
    }
}

/// The meaning of an option that takes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionKind {
    /// `-D`.
    Define,
    /// `-U`.
    Undefine,
    /// `-I`.
    IncludeDirectory,
    /// `-iquote`.
    QuoteDirectory,
    /// `-isystem`.
    SystemDirectory,
    /// `-idirafter`.
    AfterDirectory,
    /// `-iprefix`.
    IncludePrefix,
    /// `-iwithprefixbefore`.
    PrefixedIncludeDirectory,
    /// `-iwithprefix`.
    PrefixedAfterDirectory,
    /// `-iwithsysroot`.
    SysrootDirectory,
    /// `--embed-dir`.
    EmbedDirectory,
    /// `--sysroot`.
    Sysroot,
    /// `-include`.
    Include,
    /// `-imacros`.
    IncludeMacros,
    /// `-include-pch`.
    PrecompiledHeader,
    /// `--target`.
    Target,
    /// `-arch`.
    Architecture,
    /// `--offload-arch`, or an option of nvcc that names a GPU.
    GpuArchitecture,
    /// `-target-feature`.
    TargetFeature,
    /// `-x`.
    Language,
    /// `--std`.
    Standard,
    /// `-HV`.
    HlslVersion,
    /// `-T`: a shader profile, or a linker script.
    Profile,
    /// GCC's `--specs`.
    Specs,
    /// Clang's `--config`.
    ConfigFile,
    /// `--cpu`: a vendor's name for a processor.
    Processor,
    /// `--fpu`: a vendor's name for a floating-point unit.
    FloatUnit,
}

impl OptionKind {
    /// The canonical spelling, which takes its value as the next argument.
    pub fn name(self) -> &'static str {
        let row = GNU_OPTIONS.iter().find(|row| row.meaning == Meaning::Value(self));
        row.expect("every kind has a row in GNU_OPTIONS").name
    }

    /// Whether the option defines a macro or affects which headers are read.
    pub const fn is_for_preprocessor(self) -> bool {
        matches!(self, Define | Undefine) || self.is_header_path()
    }

    /// Whether the value is a header, or a directory of headers.
    pub const fn is_header_path(self) -> bool {
        matches!(
            self,
            IncludeDirectory
                | QuoteDirectory
                | SystemDirectory
                | AfterDirectory
                | IncludePrefix
                | PrefixedIncludeDirectory
                | PrefixedAfterDirectory
                | SysrootDirectory
                | EmbedDirectory
                | Sysroot
                | Include
                | IncludeMacros
                | PrecompiledHeader
        )
    }
}

/// Where an option's value is.
#[derive(Clone, Copy)]
pub(super) enum Arity {
    /// The option has no value.
    Flag,
    /// `-Xvalue`.
    Joined,
    /// `-X value`.
    Separate,
    /// `-Xvalue` or `-X value`.
    JoinedOrSeparate,
    /// `-X=value` or `-X value`.
    EqualsOrSeparate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Value(OptionKind),
    /// The option stands for these GNU arguments, which spaces separate.
    Alias(&'static str),
    /// The value is a GNU argument.
    Forward,
    /// The value is a list of GNU arguments, which commas or spaces separate.
    ForwardList,
    /// The option names an output, is for another tool, or affects no type and no macro.
    Ignored,
    /// All remaining arguments are for the linker.
    LinkerArguments,
}

pub(super) struct OptionRow {
    pub name: &'static str,
    pub arity: Arity,
    pub meaning: Meaning,
}

pub(super) const fn row(name: &'static str, arity: Arity, kind: OptionKind) -> OptionRow {
    OptionRow { name, arity, meaning: Meaning::Value(kind) }
}

pub(super) const fn alias(name: &'static str, arguments: &'static str) -> OptionRow {
    OptionRow { name, arity: Flag, meaning: Meaning::Alias(arguments) }
}

pub(super) const fn ignored(name: &'static str, arity: Arity) -> OptionRow {
    OptionRow { name, arity, meaning: Meaning::Ignored }
}

/// The first matching row applies. The first row of a kind is its canonical spelling.
pub(super) const GNU_OPTIONS: &[OptionRow] = &[
    row("-D", JoinedOrSeparate, Define),
    row("--define-macro", EqualsOrSeparate, Define),
    row("-U", JoinedOrSeparate, Undefine),
    row("--undefine-macro", EqualsOrSeparate, Undefine),
    row("-I", JoinedOrSeparate, IncludeDirectory),
    row("--include-directory", EqualsOrSeparate, IncludeDirectory),
    row("-iquote", JoinedOrSeparate, QuoteDirectory),
    row("-idirafter", JoinedOrSeparate, AfterDirectory),
    row("--include-directory-after", EqualsOrSeparate, AfterDirectory),
    row("-isystem-after", JoinedOrSeparate, AfterDirectory),
    row("-isystem", JoinedOrSeparate, SystemDirectory),
    row("-iprefix", JoinedOrSeparate, IncludePrefix),
    row("--include-prefix", EqualsOrSeparate, IncludePrefix),
    row("-iwithprefixbefore", JoinedOrSeparate, PrefixedIncludeDirectory),
    row("--include-with-prefix-before", EqualsOrSeparate, PrefixedIncludeDirectory),
    row("-iwithprefix", JoinedOrSeparate, PrefixedAfterDirectory),
    row("--include-with-prefix", EqualsOrSeparate, PrefixedAfterDirectory),
    row("--include-with-prefix-after", EqualsOrSeparate, PrefixedAfterDirectory),
    row("-iwithsysroot", JoinedOrSeparate, SysrootDirectory),
    row("--embed-dir", EqualsOrSeparate, EmbedDirectory),
    row("--sysroot", EqualsOrSeparate, Sysroot),
    row("-isysroot", JoinedOrSeparate, Sysroot),
    row("-include-pch", JoinedOrSeparate, PrecompiledHeader),
    row("-include", JoinedOrSeparate, Include),
    row("--include", EqualsOrSeparate, Include),
    row("-imacros", JoinedOrSeparate, IncludeMacros),
    row("--imacros", EqualsOrSeparate, IncludeMacros),
    row("--target", EqualsOrSeparate, Target),
    row("-target", EqualsOrSeparate, Target),
    row("-arch", Separate, Architecture),
    row("--offload-arch", EqualsOrSeparate, GpuArchitecture),
    row("--cuda-gpu-arch", EqualsOrSeparate, GpuArchitecture),
    row("-target-feature", Separate, TargetFeature),
    row("-x", JoinedOrSeparate, Language),
    row("--language", EqualsOrSeparate, Language),
    row("--std", EqualsOrSeparate, Standard),
    row("-HV", Separate, HlslVersion),
    row("-T", Separate, Profile),
    row("--specs", EqualsOrSeparate, Specs),
    row("-specs", EqualsOrSeparate, Specs),
    row("--config", EqualsOrSeparate, ConfigFile),
    row("--cpu", EqualsOrSeparate, Processor),
    row("--fpu", EqualsOrSeparate, FloatUnit),
    OptionRow { name: "-Xclang", arity: EqualsOrSeparate, meaning: Meaning::Forward },
    OptionRow { name: "-Xpreprocessor", arity: Separate, meaning: Meaning::Forward },
    alias("--ansi", "-ansi"),
    alias("--trigraphs", "-trigraphs"),
    alias("--no-standard-includes", "-nostdinc"),
    alias("--no-warnings", "-w"),
    alias("--optimize", "-O1"),
    alias("--signed-char", "-fsigned-char"),
    alias("--unsigned-char", "-funsigned-char"),
    ignored("--", Flag),
    ignored("-o", JoinedOrSeparate),
    ignored("--output", EqualsOrSeparate),
    ignored("-MF", JoinedOrSeparate),
    ignored("-MJ", JoinedOrSeparate),
    ignored("-MQ", JoinedOrSeparate),
    ignored("-MT", JoinedOrSeparate),
    ignored("-dependency-file", Separate),
    ignored("--serialize-diagnostics", Separate),
    ignored("-serialize-diagnostics", Separate),
    ignored("-index-store-path", Separate),
    ignored("-aux-info", EqualsOrSeparate),
    ignored("-dumpbase", Separate),
    ignored("-dumpbase-ext", Separate),
    ignored("-dumpdir", Separate),
    ignored("--param", EqualsOrSeparate),
    ignored("-mllvm", EqualsOrSeparate),
    ignored("-Wa,", Joined),
    ignored("--for-assembler", EqualsOrSeparate),
    ignored("-Xanalyzer", Separate),
    ignored("-Xassembler", Separate),
    ignored("-Xlinker", Separate),
];
