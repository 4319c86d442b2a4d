//! What a compiler prints for `-E -dM -v`.

use std::path::{Path, PathBuf};

use super::allowlist::is_allowed_option;
use super::process::CompilerOutput;
use crate::c::preprocess::SystemDirectory;
use crate::dialect::Compiler;
use crate::format::Format;
use crate::project::config_file::read_config_file;
use crate::project::paths::real_path;

/// An installed compiler's description of itself, for one language and one set of options.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompilerInfo {
    /// The compiler that it is, or is derived from.
    pub compiler: Compiler,
    /// Its target triple.
    pub target: String,
    /// The major, minor and patch version.
    pub version: [u32; 3],
    /// The language standard, as a value of `-std`.
    pub standard: Option<String>,
    /// One `#define` line for each predefined macro.
    pub macros: String,
    /// The directories that it searches by default, in order.
    pub include_directories: Vec<SystemDirectory>,
    /// The options that its configuration, specs and configuration files add.
    pub default_options: Vec<String>,
}

impl CompilerInfo {
    pub(super) fn parse(CompilerOutput { stdout, stderr }: CompilerOutput) -> Option<Self> {
        let target = stderr.lines().find_map(|line| line.strip_prefix("Target: "))?.trim();
        let (compiler, version_macros) = match find_macro(&stdout, "__clang__") {
            Some(_) => {
                (Compiler::Clang, ["__clang_major__", "__clang_minor__", "__clang_patchlevel__"])
            }
            None => (Compiler::Gcc, ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"]),
        };
        find_macro(&stdout, "__clang__").or_else(|| find_macro(&stdout, "__GNUC__"))?;
        let mut default_options = parse_default_options(&stderr);
        default_options.extend(list_avr_options(&stdout));
        Some(Self {
            compiler,
            target: target.to_owned(),
            version: version_macros.map(|name| find_integer(&stdout, name).unwrap_or(0)),
            standard: find_standard(&stdout),
            include_directories: parse_include_directories(&stderr),
            default_options,
            macros: stdout,
        })
    }

    /// The value of the predefined macro `name`, if it is an integer literal.
    pub fn get_integer_macro(&self, name: &str) -> Option<u32> {
        find_integer(&self.macros, name)
    }

    /// Whether instructions compute in `format`, if the macros tell.
    pub fn computes_in_hardware(&self, format: Format) -> Option<bool> {
        let is_defined = |name| find_macro(&self.macros, name).is_some();
        let (arm_bit, width, riscv_macro) = match format {
            Format::Float => (4, 32, "__riscv_zfinx"),
            Format::Double => (8, 64, "__riscv_zdinx"),
            _ => return None,
        };
        if is_defined("__arm__") {
            // Thumb-1 cannot encode floating-point instructions, although Clang describes the unit.
            let is_thumb1 = is_defined("__thumb__") && !is_defined("__thumb2__");
            let units = self.get_integer_macro("__ARM_FP").unwrap_or(0);
            Some(units & arm_bit != 0 && !is_thumb1 && !is_defined("__SOFTFP__"))
        } else if is_defined("__riscv") {
            Some(self.get_integer_macro("__riscv_flen") >= Some(width) || is_defined(riscv_macro))
        } else {
            let is_xtensa_gcc = is_defined("__XTENSA__") && self.compiler == Compiler::Gcc;
            (is_xtensa_gcc && format == Format::Float).then(|| !is_defined("__XTENSA_SOFT_FLOAT__"))
        }
    }
}

fn find_macro<'a>(macros: &'a str, name: &str) -> Option<&'a str> {
    let prefix = format!("#define {name} ");
    let start = memchr::memmem::find(macros.as_bytes(), prefix.as_bytes())? + prefix.len();
    macros[start..].lines().next()
}

fn find_integer(macros: &str, name: &str) -> Option<u32> {
    let literal = find_macro(macros, name)?.trim().trim_end_matches('L');
    match literal.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => literal.parse().ok(),
    }
}

fn find_standard(macros: &str) -> Option<String> {
    let prefix = if find_macro(macros, "__STRICT_ANSI__").is_some() { "c" } else { "gnu" };
    // A draft has a date between those of two editions.
    let edition = match find_integer(macros, "__cplusplus") {
        Some(..=199711) => "++98",
        Some(..=201103) => "++11",
        Some(..=201402) => "++14",
        Some(..=201703) => "++17",
        Some(..=202002) => "++20",
        Some(..=202302) => "++23",
        Some(_) => "++26",
        None => match find_integer(macros, "__STDC_VERSION__") {
            None => find_macro(macros, "__STDC__").and(Some("89"))?,
            Some(..=199409) => "89",
            Some(..=199901) => "99",
            Some(..=201112) => "11",
            Some(..=201710) => "17",
            Some(..=202311) => "23",
            Some(_) => "2y",
        },
    };
    Some(format!("{prefix}{edition}"))
}

/// The sizes of `double` and `long double` on AVR depend on the compiler's version and configuration.
fn list_avr_options(macros: &str) -> impl Iterator<Item = String> {
    let sizes = [("-mdouble", "__SIZEOF_DOUBLE__"), ("-mlong-double", "__SIZEOF_LONG_DOUBLE__")];
    sizes.into_iter().filter_map(|(option, name)| {
        find_macro(macros, "__AVR__")?;
        Some(format!("{option}={}", find_integer(macros, name)?.checked_mul(8)?))
    })
}

fn parse_include_directories(log: &str) -> Vec<SystemDirectory> {
    let lines = log.lines().skip_while(|line| !line.starts_with("#include <...> search starts"));
    let paths = lines.skip(1).map_while(|line| line.strip_prefix(' ')).map(Path::new);
    // A framework directory has a suffix, and so is not a directory.
    let paths = paths.filter(|path| path.is_absolute() && path.is_dir()).map(real_path);
    let mut paths = Vec::from_iter(paths);
    // Without the target's C library, Clang falls back on the host's glibc, which cannot be read.
    if !paths.iter().any(|path| path.join("bits").is_dir()) {
        paths.retain(|path| !path.join("gnu-versions.h").is_file());
    }
    paths.into_iter().map(classify_directory).collect()
}

fn classify_directory(path: PathBuf) -> SystemDirectory {
    let is_compilers = path.ends_with("include-fixed")
        || path.join("stdarg.h").is_file() && !path.join("stdio.h").is_file();
    if is_compilers { SystemDirectory::Compiler(path) } else { SystemDirectory::Library(path) }
}

/// The options in GCC's command for `cc1`, and in the configuration files that Clang names.
fn parse_default_options(log: &str) -> Vec<String> {
    let mut options = Vec::new();
    for line in log.lines() {
        if let Some(path) = line.strip_prefix("Configuration file: ") {
            options.extend(read_config_file(path.as_ref()).into_iter().flatten());
        } else if line.starts_with(' ') && line.contains(" -E -quiet ") {
            options.extend(line.split_whitespace().map(String::from));
        }
    }
    // `-march=native` expands to a `-mno-` for every extension that the processor lacks.
    options.retain(|option| is_allowed_option(option) && !option.starts_with("-mno-"));
    options
}
