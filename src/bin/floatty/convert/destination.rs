//! The output of an array conversion.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path};

use floatty::project::Replacement;

/// A regular file is replaced atomically. A pipe, a device or an inherited file descriptor is
/// written directly.
pub struct Destination {
    pub file: File,
    replacement: Option<Replacement>,
}

impl Destination {
    pub fn open(path: &Path) -> io::Result<Self> {
        let path = path::absolute(path)?;
        // This also rejects a cycle of symbolic links.
        let is_special = match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            metadata => !metadata?.is_file(),
        };
        let directory = fs::canonicalize(path.parent().unwrap_or(&path))?;
        let path = directory.join(path.file_name().unwrap_or_default());
        if directory == Path::new("/dev/fd")
            || (directory.starts_with("/proc") && directory.ends_with("fd"))
        {
            return Ok(Self { file: open_descriptor(&path)?, replacement: None });
        }
        if let Ok(link_target) = fs::read_link(&path) {
            return Self::open(&directory.join(link_target));
        }
        if is_special {
            return Ok(Self { file: File::options().write(true).open(path)?, replacement: None });
        }
        let (replacement, file) = Replacement::create(&path)?;
        Ok(Self { file, replacement: Some(replacement) })
    }

    pub fn commit(self) -> io::Result<()> {
        drop(self.file);
        Replacement::commit(self.replacement.as_slice()).map_err(|(_, error)| error)
    }
}

/// Opens `/dev/fd/N` without losing what the shell's redirection has already put there.
fn open_descriptor(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if is_stdout(path) {
        use std::os::fd::AsFd;

        // A duplicate shares the file offset with the commands before and after this one.
        return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
    }
    File::options().append(true).open(path)
}

#[cfg(unix)]
pub fn is_stdout(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path| fs::metadata(path).map(|file| (file.dev(), file.ino())).ok();
    identity(path).is_some_and(|out| Some(out) == identity(Path::new("/dev/stdout")))
}

#[cfg(not(unix))]
pub fn is_stdout(_: &Path) -> bool {
    false
}
