//! The built-in headers. Each is written once, and learns about the target from the predefined
//! macros.

pub(super) mod intrinsics;

/// A group of built-in headers, which has its own position in the search path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltinIncludeDir {
    /// Those that come with a compiler, ahead of the C library's.
    Compiler,
    /// ISO C's library, for when no real one has the header.
    Library,
    /// The most common declarations of POSIX, for a Unix target without a real library.
    Posix,
    /// The macros that identify glibc, for a GNU/Linux target without a real library.
    Glibc,
    /// The intrinsics of IAR's and Arm's compilers, which CMSIS includes.
    Vendor,
}

/// The text of the header `$stem`, among those listed by directory.
macro_rules! headers {
    ($stem:expr, $($directory:literal: $($name:ident)*;)*) => {
        match $stem {
            $($(stringify!($name) => Some(include_str!(concat!($directory, "/", stringify!($name), ".h"))),)*)*
            _ => None,
        }
    };
}

impl BuiltinIncludeDir {
    /// The placeholder for the directory in a header's path.
    pub fn name(self) -> &'static str {
        match self {
            Self::Compiler => "<compiler>",
            Self::Library => "<library>",
            Self::Posix => "<posix>",
            Self::Glibc => "<glibc>",
            Self::Vendor => "<vendor>",
        }
    }

    /// The text of the header called `name`.
    pub fn find(self, name: &str) -> Option<String> {
        let stem = name.strip_suffix(".h")?;
        let text = match self {
            Self::Compiler if stem.starts_with("opencl-c") => {
                Some(concat!("#pragma once\n", include_str!("../opencl.h")))
            }
            Self::Compiler if let Some(text) = intrinsics::find_header(stem) => return Some(text),
            Self::Compiler => headers! { stem,
                "compiler": float inttypes iso646 limits mm_malloc omp quadmath stdalign stdarg stdatomic
                    stdbool stdckdint stdcountof stddef stdint stdnoreturn tgmath unwind;
            },
            Self::Library => headers! { stem,
                "library": __features __types assert complex ctype errno fenv locale math setjmp signal stdbit
                    stdio stdlib string threads time uchar wchar wctype;
            },
            Self::Posix if stem == "sys/types" => Some(include_str!("library/posix/types.h")),
            Self::Posix => headers! { stem, "library/posix": strings unistd; },
            Self::Glibc => headers! { stem, "library/glibc": __glibc features; },
            Self::Vendor => headers! { stem, "compiler/vendor": arm_compat intrinsics; },
        };
        text.map(String::from)
    }
}
