//! Keeps compilers' output between runs: starting one takes as long as checking dozens of files.
//!
//! An entry is valid while every path that the compiler mentioned is unchanged. Any failure to read
//! or write the cache is a cache miss.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, iter};

use serde::{Deserialize, Serialize};

use super::process::CompilerOutput;
use super::trust::TrustPolicy;

/// Bounds the effect of a change that no mentioned path reflects.
const MAX_AGE: Duration = Duration::from_hours(24);

/// The environment variables that change a compiler's answer.
#[rustfmt::skip]
const RELEVANT_VARIABLES: [&str; 9] = [
    "PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE", "SDKROOT", "DEVELOPER_DIR",
    "CLANG_NO_DEFAULT_CONFIG", "XTENSA_GNU_CONFIG",
];

/// A file's size and modification time; `None` if it does not exist.
type Stamp = Option<(u64, SystemTime)>;

#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    stamps: Vec<(PathBuf, Stamp)>,
    stdout: String,
    stderr: String,
}

/// The cache file for one run of a compiler.
pub struct CacheSlot {
    path: PathBuf,
    key: String,
    /// The program, and the paths among its arguments.
    inputs: Vec<PathBuf>,
}

impl CacheSlot {
    /// `None` if the run cannot be cached, or the project could write the cache directory's contents.
    pub fn new(program: &Path, arguments: &[OsString], policy: &TrustPolicy) -> Option<Self> {
        let values = arguments.iter().filter_map(|argument| argument.to_str()?.split_once('='));
        let values = Vec::from_iter(values.map(|(_, value)| Path::new(value)));
        // A script may read anything, and a cache directory may be shared between processors.
        if is_script(program).ok()? || values.contains(&Path::new("native")) {
            return None;
        }
        let directory = find_cache_directory()?;
        policy.resolve_outside(directory.ancestors().find(|ancestor| ancestor.exists())?)?;
        let variables = RELEVANT_VARIABLES.map(env::var_os);
        let key = format!("{program:?} {arguments:?} {variables:?}");
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&key);
        let inputs = values.into_iter().chain([program]).filter(|path| path.is_absolute());
        Some(Self {
            path: directory.join(format!("{hash:016x}.json")),
            key,
            inputs: inputs.map(Path::to_owned).collect(),
        })
    }

    pub fn read_output(&self) -> Option<CompilerOutput> {
        (!is_expired(&self.path)).then_some(())?;
        let Entry { key, stamps, stdout, stderr } =
            serde_json::from_slice(&fs::read(&self.path).ok()?).ok()?;
        let is_valid =
            key == self.key && stamps.iter().all(|(path, stamp)| read_stamp(path) == *stamp);
        is_valid.then_some(CompilerOutput { stdout, stderr })
    }

    pub fn write_output(
        self,
        CompilerOutput { stdout, stderr }: &CompilerOutput,
    ) -> io::Result<()> {
        let printed_path = Path::new(stdout.trim());
        // `-print-file-name` does not tell where it looked for a file that it did not find.
        let Some(directory) =
            self.path.parent().filter(|_| stdout.starts_with('#') || printed_path.is_absolute())
        else {
            return Ok(());
        };
        let lines = stderr.lines().filter(|line| !line.starts_with("Configured with:"));
        // A path with spaces is either quoted or the rest of its line.
        let words = lines.flat_map(|line| {
            let rest = line.find(" /").map(|index| &line[index + 1..]);
            line.split([' ', '"']).chain(line.split('"')).chain(rest)
        });
        let mentioned = words.map(Path::new).chain(iter::once(printed_path));
        let paths = mentioned
            .filter(|path| path.is_absolute())
            .chain(self.inputs.iter().map(|path| &**path));
        // A new header directory, specs file or configuration file changes its parent.
        let paths = BTreeSet::from_iter(paths.flat_map(|path| path.ancestors().take(2)));
        let stamps = paths.into_iter().map(|path| (path.to_owned(), read_stamp(path))).collect();
        let entry = Entry { key: self.key, stamps, stdout: stdout.clone(), stderr: stderr.clone() };
        fs::create_dir_all(directory)?;
        let file = tempfile::NamedTempFile::new_in(directory)?;
        fs::write(&file, serde_json::to_vec(&entry)?)?;
        file.persist(&self.path)?;
        let entries = fs::read_dir(directory)?.flatten().map(|entry| entry.path());
        entries.filter(|path| is_expired(path)).try_for_each(fs::remove_file)
    }
}

fn find_cache_directory() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
    let mut bases = named.map(PathBuf::from).chain(env::home_dir().map(|home| home.join(".cache")));
    Some(bases.find(|base| base.is_absolute())?.join("floatty/queries"))
}

fn is_script(program: &Path) -> io::Result<bool> {
    let mut magic = [0; 2];
    File::open(program)?.read_exact(&mut magic)?;
    Ok(magic == *b"#!")
}

fn is_expired(path: &Path) -> bool {
    read_stamp(path).is_some_and(|(_, modified)| modified.elapsed().is_ok_and(|age| age > MAX_AGE))
}

fn read_stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
