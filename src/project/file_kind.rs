//! The languages that source files are in, and the front ends that read them.

use std::path::Path;

use crate::clang::SourceLanguage;
use crate::dialect::Language;

/// Which front end reads C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FrontEndChoice {
    /// The built-in front end for C and OpenCL C, and libclang for the other languages
    #[default]
    Auto,
    /// Never libclang, so that files in the other languages are unchecked
    Builtin,
    /// libclang for C too
    Clang,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FileKind {
    /// The built-in front end reads it.
    Builtin(Language),
    /// libclang reads it.
    Clang(SourceLanguage),
    /// A description that completes "this file is".
    Unsupported(&'static str),
}

impl FileKind {
    pub const C: Self = Self::Builtin(Language::C);
    pub const UNKNOWN: Self = Self::Unsupported("in another language");

    /// By the file's extension. Headers are not sources: they are checked where they are used.
    pub fn from_source_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "c" => Self::C,
            "cl" => Self::Builtin(Language::OpenCl),
            "cc" | "cp" | "cpp" | "cxx" | "c++" | "C" | "CPP" | "cppm" | "ixx" | "ino" => {
                Self::Clang(SourceLanguage::Cxx)
            }
            "m" => Self::Clang(SourceLanguage::ObjectiveC),
            "mm" => Self::Clang(SourceLanguage::ObjectiveCxx),
            "cu" => Self::Clang(SourceLanguage::Cuda),
            "hip" => Self::Clang(SourceLanguage::Hip),
            "clcpp" => Self::Unsupported("C++ for OpenCL"),
            "hlsl" | "glsl" | "wgsl" | "metal" => Self::Unsupported("a shader"),
            "s" | "S" | "sx" | "asm" => Self::Unsupported("assembly"),
            "f" | "for" | "f90" | "f95" | "F" | "F90" => Self::Unsupported("Fortran"),
            _ => return None,
        })
    }

    /// Whether the file may include a C header or be included by one.
    pub fn may_use_macros(path: &Path) -> bool {
        let is_fragment = matches!(
            path.extension().and_then(|extension| extension.to_str()),
            Some("def" | "inc" | "inl" | "tpp")
        );
        is_fragment || Self::from_path(path).is_some()
    }

    /// By the extension of a source or a header.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "h" | "i" => Self::C,
            "hh" | "hpp" | "hxx" | "h++" | "tcc" | "ipp" => Self::Clang(SourceLanguage::Cxx),
            "cuh" => Self::Clang(SourceLanguage::Cuda),
            _ => return Self::from_source_path(path),
        })
    }

    /// By the value of `-x`.
    pub fn from_language_option(name: &str) -> Self {
        match name.strip_suffix("-header").unwrap_or(name) {
            "c" | "cpp-output" => Self::C,
            "cl" => Self::Builtin(Language::OpenCl),
            "c++" | "c++-cpp-output" | "c++-module" => Self::Clang(SourceLanguage::Cxx),
            "objective-c" => Self::Clang(SourceLanguage::ObjectiveC),
            "objective-c++" => Self::Clang(SourceLanguage::ObjectiveCxx),
            "cuda" | "cu" => Self::Clang(SourceLanguage::Cuda),
            "hip" => Self::Clang(SourceLanguage::Hip),
            _ => Self::UNKNOWN,
        }
    }

    /// The language whose arithmetic rules apply, unless the file is unsupported.
    pub fn base_language(self) -> Option<Language> {
        match self {
            Self::Builtin(language) => Some(language),
            Self::Clang(language) => Some(language.base_language()),
            Self::Unsupported(_) => None,
        }
    }
}
