//! Compilers, and what their program names imply.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use super::options::OptionStyle;
use super::vendor;
use crate::format::UnknownName;

/// The compiler whose types and values to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Compiler {
    /// Clang 22.
    #[default]
    Clang,
    /// GCC 16.
    Gcc,
}

impl Compiler {
    /// Every compiler.
    pub const ALL: &[Self] = &[Self::Clang, Self::Gcc];

    /// The name in options and settings: `clang` or `gcc`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Clang => "clang",
            Self::Gcc => "gcc",
        }
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Compiler {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("compiler", name, Self::ALL, Self::name)
    }
}

/// Prefixes of wrappers around the host's compiler, as in `musl-gcc`.
const HOST_PREFIXES: [&str; 3] = ["afl", "llvm", "musl"];

/// Compilers for the host that are neither GCC nor Clang by name.
const HOST_NAMES: [&str; 14] = [
    "c++", "c89", "c99", "cc", "hipcc", "icc", "icpc", "icpx", "icx", "mpic++", "mpicc", "mpicxx",
    "nvcc", "tcc",
];

/// The part of a name that selects a driver with GNU options.
const TOOLS: [&str; 14] = [
    "gcc",
    "g++",
    "clang",
    "clang++",
    "armclang",
    "armclang++",
    "tiarmclang",
    "tiarmclang++",
    "emcc",
    "em++",
    "icx",
    "icpx",
    "cc",
    "c++",
];

/// What may follow the tool in a driver's name, besides a version. `gcc-ar` is not a driver.
const FLAVORS: [&str; 5] = ["cl", "devel", "mp", "posix", "win32"];

/// Programs that run the command that follows them.
const LAUNCHERS: [&str; 6] = ["buildcache", "ccache", "distcc", "env", "icecc", "sccache"];

/// The name of a program in a compile command.
///
/// ```
/// use floatty::command_line::CompilerName;
/// use floatty::dialect::Compiler;
///
/// let name = CompilerName::new("/opt/arm/bin/arm-none-eabi-gcc-12");
/// assert_eq!((name.compiler(), name.target()), (Some(Compiler::Gcc), Some("arm-none-eabi")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CompilerName(String);

impl CompilerName {
    /// The name of `program`, a path with either kind of separator, in lower case and without `.exe`.
    pub fn new(program: &str) -> Self {
        let name = program.rsplit(['/', '\\']).next().unwrap_or(program).to_ascii_lowercase();
        Self(name.trim_end_matches(".exe").into())
    }

    /// The compiler, unless the name is a neutral one such as `cc`.
    pub fn compiler(&self) -> Option<Compiler> {
        match self.split_tool()?.tool {
            "gcc" | "g++" => Some(Compiler::Gcc),
            "cc" | "c++" | "icx" | "icpx" => None,
            _ => Some(Compiler::Clang),
        }
    }

    /// The target of a cross compiler, even one that the model does not support.
    pub fn target(&self) -> Option<&str> {
        if let OptionStyle::Iar | OptionStyle::Armcc | OptionStyle::TexasInstruments =
            self.option_style()
        {
            return Some("arm-none-eabi");
        }
        let NameParts { prefix, tool, .. } = self.split_tool()?;
        match (prefix, tool.trim_end_matches('+')) {
            ("", "emcc" | "em") => Some("wasm32-unknown-emscripten"),
            ("", "tiarmclang") | ("starm", "clang") => Some("arm-none-eabi"),
            _ => (!prefix.is_empty() && !HOST_PREFIXES.contains(&prefix)).then_some(prefix),
        }
    }

    /// The major version in a name such as `gcc-12`.
    pub fn major_version(&self) -> Option<u32> {
        self.split_tool()?.suffix.split(['-', '.']).find_map(|part| part.parse().ok())
    }

    /// The syntax of the compiler's options.
    pub fn option_style(&self) -> OptionStyle {
        match &*self.0 {
            "cl" | "icl" | "icx-cl" => OptionStyle::Microsoft,
            name if name.starts_with("clang-cl") => OptionStyle::Microsoft,
            "nvcc" => OptionStyle::Nvcc,
            "iccarm" => OptionStyle::Iar,
            "armcc" => OptionStyle::Armcc,
            "armcl" | "cl470" => OptionStyle::TexasInstruments,
            _ => OptionStyle::Gnu,
        }
    }

    /// The GNU options that describe the compiler's defaults, macros and keywords.
    pub fn implied_options(&self) -> &'static [&'static str] {
        match (self.option_style(), self.split_tool().map_or(&*self.0, |parts| parts.tool)) {
            (OptionStyle::Iar, _) => vendor::IAR_DEFAULTS,
            (OptionStyle::Armcc, _) => vendor::ARMCC_DEFAULTS,
            (OptionStyle::TexasInstruments, _) => vendor::TI_DEFAULTS,
            (_, "icc" | "icpc" | "icx" | "icpx") => &["-fp-model=fast"],
            (_, "armclang" | "armclang++") => vendor::ARMCLANG_DEFAULTS,
            (_, "tiarmclang" | "tiarmclang++") => vendor::TI_CLANG_DEFAULTS,
            _ => &[],
        }
    }

    /// Whether this is the name of a driver that accepts GCC's options, and not of a related tool
    /// such as `gcc-ar` or `clang-tidy`.
    pub fn is_gnu_driver(&self) -> bool {
        let is_version = |part: &str| part.chars().all(is_version_character);
        self.split_tool().is_some_and(|parts| {
            parts.suffix.split('-').all(|part| is_version(part) || FLAVORS.contains(&part))
        })
    }

    /// Whether the compiler treats even `.c` files as C++.
    pub fn is_cxx(&self) -> bool {
        self.0.contains("++") || matches!(&*self.0, "icpc" | "icpx" | "mpicxx")
    }

    /// Whether the name determines the target, if only as the host.
    pub fn is_known(&self) -> bool {
        self.compiler().is_some()
            || self.target().is_some()
            || self.option_style() == OptionStyle::Microsoft
            || HOST_NAMES.contains(&self.split_tool().map_or(&*self.0, |parts| parts.tool))
    }

    /// Whether the program, such as `ccache`, runs the command that follows it.
    pub fn is_launcher(&self) -> bool {
        LAUNCHERS.contains(&&*self.0)
    }

    fn split_tool(&self) -> Option<NameParts<'_>> {
        let mut rest = &*self.0;
        while !rest.is_empty() {
            let (prefix, part) = rest.rsplit_once('-').unwrap_or(("", rest));
            let tool = part.trim_end_matches(is_version_character);
            if TOOLS.contains(&tool) {
                let suffix = &self.0[rest.len() - part.len() + tool.len()..];
                return Some(NameParts { prefix, tool, suffix });
            }
            rest = prefix;
        }
        None
    }
}

/// `arm-none-eabi`, `gcc` and `-12` in `arm-none-eabi-gcc-12`.
struct NameParts<'a> {
    prefix: &'a str,
    tool: &'a str,
    suffix: &'a str,
}

fn is_version_character(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

impl fmt::Display for CompilerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
