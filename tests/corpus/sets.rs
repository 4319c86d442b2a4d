//! The code bases that `floatty check` is compared and timed on. `.ci/corpus` unpacks them.

#![allow(dead_code, reason = "the tests and the benchmark each use a part of this module")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support;

pub const CORTEX_M4F: &str = "thumbv7em-none-eabihf";

/// Files that are all read with the same target and flags.
#[derive(Clone)]
pub struct Set {
    pub name: String,
    pub files: Vec<PathBuf>,
    /// `None` is the host.
    pub target: Option<String>,
    pub flags: Vec<String>,
}

impl Set {
    pub fn new(name: &str, files: Vec<PathBuf>) -> Self {
        assert!(!files.is_empty(), "{name} has no files");
        Self { name: name.into(), files, target: None, flags: Vec::new() }
    }

    pub fn target(self, target: &str) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    pub fn flags<'a>(mut self, flags: impl IntoIterator<Item = &'a str>) -> Self {
        self.flags.extend(flags.into_iter().map(String::from));
        self
    }

    /// Adds a flag whose value is a directory of the corpus.
    pub fn include(self, flag: &str, directory: &str) -> Self {
        self.flags([flag, corpus(directory).to_str().unwrap()])
    }

    /// The same code on another target, with that target's real C library.
    pub fn cross(self, target: &str, library: &str) -> Self {
        Self { name: format!("{} on {target}", self.name), ..self }
            .target(target)
            .include("-isystem", &format!("headers/{library}"))
    }

    /// Leaves out the files that need what a target does not support.
    pub fn without(mut self, names: &[&str]) -> Self {
        self.files.retain(|file| !names.iter().any(|name| file.ends_with(name)));
        self
    }

    /// `clang -fsyntax-only` with the set's target and flags, still without a file.
    pub fn clang(&self) -> Command {
        let mut command = support::clang();
        command.arg("-fsyntax-only");
        if let Some(target) = &self.target {
            // Some targets would fall back to the host's C library.
            command.arg(format!("--target={target}")).arg("-nostdlibinc");
        }
        command.args(&self.flags);
        command
    }

    /// `floatty check` with `options` on the whole set.
    pub fn floatty(&self, options: &[&str]) -> Command {
        let mut command = support::floatty();
        command.arg("check").args(options).args(&self.files);
        command.args(self.target.iter().flat_map(|target| ["--target", target]));
        command.arg("--").args(&self.flags);
        command
    }
}

pub fn stb() -> Set {
    Set::new("stb", files(&corpus("stb"), |name| name.ends_with(".c")))
}

pub fn sqlite() -> Set {
    Set::new("sqlite3.c", vec![corpus("sqlite/sqlite3.c")]).flags([
        "-DSQLITE_ENABLE_RTREE",
        "-DSQLITE_ENABLE_GEOPOLY",
        "-DSQLITE_ENABLE_FTS5",
        "-DSQLITE_ENABLE_MATH_FUNCTIONS",
    ])
}

pub fn lua() -> Set {
    Set::new("Lua", files(&corpus("lua"), |name| name.ends_with(".c")))
}

/// The single-precision half of newlib's libm, for Cortex-M.
pub fn newlib() -> Set {
    let real = files(&corpus("newlib/libm/math"), |n| n.contains("f_") && n.ends_with(".c"));
    let complex = files(&corpus("newlib/libm/complex"), |name| name.ends_with("f.c"));
    Set::new("newlib's libm", [real, complex].concat())
        .target(CORTEX_M4F)
        .include("-isystem", "newlib/libc/include")
        .include("-I", "newlib/libm/common")
}

pub fn darktable() -> Set {
    let kernels = files(&corpus("darktable-kernels"), |name| name.ends_with(".cl"));
    Set::new("darktable's kernels", kernels).target("spir64")
}

/// One of the C++ and Objective-C files that are written for these tests.
pub fn clang_case(name: &str) -> Set {
    Set::new(name, vec![support::repository("tests/clang/cases").join(name)])
}

pub fn imath() -> Set {
    Set { name: "Imath".into(), ..clang_case("imath.cpp") }.include("-I", "imath")
}

/// Many files that share the C++ library's streams and containers.
pub fn stk() -> Set {
    Set::new("STK", files(&corpus("stk"), |name| name.ends_with(".cpp")))
}

pub fn nanoflann() -> Set {
    let directory = corpus("nanoflann/share/doc/libnanoflann-dev/examples");
    Set::new("nanoflann", files(&directory, |name| name.ends_with("_adaptor_example.cpp")))
        .include("-I", "nanoflann/include")
}

/// Any other code: `$FLOATTY_FILES` (files and directorys), `$FLOATTY_TARGET` and `$FLOATTY_FLAGS`.
/// The lists are separated by white space.
pub fn from_environment() -> Option<Set> {
    let paths = env::var("FLOATTY_FILES").ok()?;
    let sources = paths.split_whitespace().map(Path::new).flat_map(|path| match path.is_dir() {
        true => {
            files(path, |name| [".c", ".cl", ".cc", ".cpp"].iter().any(|end| name.ends_with(end)))
        }
        false => vec![path.to_owned()],
    });
    let set = Set::new("$FLOATTY_FILES", sources.collect())
        .flags(env::var("FLOATTY_FLAGS").unwrap_or_default().split_whitespace());
    Some(Set { target: env::var("FLOATTY_TARGET").ok(), ..set })
}

/// A path inside `$FLOATTY_CORPUS`, or else inside `target/corpus`.
pub fn corpus(path: &str) -> PathBuf {
    let root = env::var_os("FLOATTY_CORPUS")
        .map_or_else(|| support::repository("target/corpus"), PathBuf::from);
    let path = root.join(path);
    assert!(path.exists(), "{} is missing: run .ci/corpus", path.display());
    path
}

/// The files of `directory` whose names satisfy `is_selected`, in order.
pub fn files(directory: &Path, is_selected: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(directory)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.file_name().to_str().is_some_and(&is_selected))
        .map(|entry| entry.path())
        .collect();
    files.sort();
    files
}
