//! Loads libclang, and finds the headers that belong to it.

use std::fs;
use std::path::{Path, PathBuf};

use clang::Clang;

/// Before this version `clang_getSpellingLocation` returns the file location.
const MIN_VERSION: u32 = 19;
/// The first version of Apple's Clang that is based on [`MIN_VERSION`].
const MIN_APPLE_VERSION: u32 = 17;

pub struct Library {
    pub clang: Clang,
    /// The directory that contains `include/stddef.h`.
    pub resource_directory: PathBuf,
}

impl Library {
    /// The error says what to install.
    pub fn load() -> Result<Self, String> {
        Self::load_and_validate().map_err(|reason| {
            format!(
                "{reason}; install libclang {MIN_VERSION} or later with its headers (on Debian and \
                 Ubuntu, `libclang1-22` and `libclang-common-22-dev`), or set LIBCLANG_PATH"
            )
        })
    }

    fn load_and_validate() -> Result<Self, String> {
        let clang = Clang::new().map_err(|_| "cannot load libclang")?;
        let description = clang::get_version();
        let min_version =
            if description.starts_with("Apple") { MIN_APPLE_VERSION } else { MIN_VERSION };
        let version = parse_major_version(&description)
            .filter(|&version| version >= min_version)
            .ok_or_else(|| format!("libclang is too old ({description})"))?;
        let resource_directory = clang_sys::get_library()
            .and_then(|library| find_resource_directory(library.path(), version))
            .ok_or_else(|| format!("the built-in headers of libclang {version} are missing"))?;
        Ok(Self { clang, resource_directory })
    }
}

/// The directory of the newest complete libclang in Debian's layout. The general search takes
/// longer than reading a small file, and may choose a library whose headers are missing.
pub fn find_packaged_library() -> Option<PathBuf> {
    let packages = fs::read_dir("/usr/lib").ok()?.flatten().filter_map(|entry| {
        let version: u32 = entry.file_name().to_str()?.strip_prefix("llvm-")?.parse().ok()?;
        let directory = entry.path().join("lib");
        find_resource_directory(&directory.join(format!("libclang-{version}.so.1")), version)?;
        (version >= MIN_VERSION).then_some((version, directory))
    });
    Some(packages.max()?.1)
}

fn parse_major_version(description: &str) -> Option<u32> {
    description.split_once("version ")?.1.split('.').next()?.parse().ok()
}

/// libclang derives this directory from its own path, which fails where a distribution moves it.
fn find_resource_directory(library: &Path, version: u32) -> Option<PathBuf> {
    let library = fs::canonicalize(library).ok()?;
    let suffixes = ["clang".into(), "lib/clang".into(), format!("llvm-{version}/lib/clang")];
    (library.ancestors().skip(1).take(3))
        .flat_map(|root| suffixes.iter().map(|suffix| root.join(suffix).join(version.to_string())))
        .find(|directory| directory.join("include/stddef.h").is_file())
}
