//! The functions of the `printf` and `scanf` families.

use crate::format_string::Family::{self, Monetary, Printf, Quadmath, Scanf};

/// A library function that takes a format string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatLibraryFunction {
    /// The grammar of its format.
    pub family: Family,
    /// The index of the format among the arguments.
    pub format_index: u8,
    /// Whether the other arguments come in a `va_list`.
    pub takes_va_list: bool,
    /// Whether its name starts with `__builtin_`.
    pub has_builtin_prefix: bool,
    /// Who knows it without a `format` attribute.
    pub provider: FormatProvider,
}

/// Who knows that a function without a `format` attribute takes a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatProvider {
    /// Clang and GCC, as a builtin.
    Both,
    /// Clang alone.
    Clang,
    /// GCC alone, as an extension.
    Gcc,
    /// glibc, whose fortified headers call it in place of the standard function.
    Glibc,
    /// Neither compiler.
    Neither,
}

impl FormatLibraryFunction {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let plain = name.strip_prefix("__builtin_").unwrap_or(name);
        let unprefixed =
            plain.strip_prefix("__").filter(|_| plain.ends_with("_chk")).unwrap_or(plain);
        let stem = unprefixed.strip_prefix('v').unwrap_or(unprefixed);
        let (family, format_index, provider) = find_stem(stem)?;
        Some(Self {
            family,
            format_index,
            takes_va_list: stem != unprefixed,
            has_builtin_prefix: plain != name,
            provider,
        })
    }
}

/// The family of a function, the index of its format and who knows it. `name` omits the `v` of a
/// form that takes a `va_list`, and the `__` of a fortified one.
fn find_stem(name: &str) -> Option<(Family, u8, FormatProvider)> {
    use FormatProvider::{Both, Clang, Gcc, Glibc, Neither};
    Some(match name {
        "printf" => (Printf, 0, Both),
        "fprintf" | "sprintf" => (Printf, 1, Both),
        "snprintf" => (Printf, 2, Both),
        "scanf" => (Scanf, 0, Both),
        "fscanf" | "sscanf" => (Scanf, 1, Both),
        "asprintf" => (Printf, 1, Clang),
        "printf_unlocked" => (Printf, 0, Gcc),
        "fprintf_unlocked" => (Printf, 1, Gcc),
        "strfmon" => (Monetary, 2, Gcc),
        "printf_chk" => (Printf, 1, Glibc),
        "fprintf_chk" => (Printf, 2, Glibc),
        "sprintf_chk" => (Printf, 3, Glibc),
        "snprintf_chk" => (Printf, 4, Glibc),
        "wprintf" | "wprintf_s" => (Printf, 0, Neither),
        "fwprintf" | "fwprintf_s" | "wprintf_chk" => (Printf, 1, Neither),
        "swprintf" | "swprintf_s" | "_snwprintf" | "fwprintf_chk" => (Printf, 2, Neither),
        "swprintf_chk" => (Printf, 4, Neither),
        "wscanf" => (Scanf, 0, Neither),
        "fwscanf" | "swscanf" => (Scanf, 1, Neither),
        "quadmath_snprintf" => (Quadmath, 2, Neither),
        _ => return None,
    })
}
