//! Triples in Clang's, GNU's and Rust's spellings.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{Arch, Environment, Os, TargetError};

/// The name of a target: an architecture, then an optional vendor, system and environment.
///
/// Parts are told apart by what they name, not by where they stand, so any of the last three may
/// be absent. An unknown architecture is rejected; other unknown parts are kept and have no effect.
/// A triple prints as it was written.
///
/// ```
/// use floatty::target::{Environment, Os, Triple};
///
/// let mingw: Triple = "x86_64-w64-mingw32".parse()?;
/// assert_eq!((mingw.os(), mingw.environment()), (Os::Windows, Environment::Gnu));
/// assert_eq!(mingw.with_arch("i686")?.to_string(), "i686-w64-mingw32");
/// # Ok::<(), floatty::target::TargetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    arch: Arch,
    os: Os,
    environment: Environment,
    /// The four parts as written; an absent one is empty.
    names: [String; 4],
}

impl Triple {
    /// Builds a triple from its four parts. Any but the architecture may be empty.
    pub fn new(arch: &str, vendor: &str, os: &str, environment: &str) -> Result<Self, TargetError> {
        let known = Arch::from_name(arch).ok_or_else(|| TargetError::Architecture(arch.into()))?;
        Self::from_parts(known, [arch, vendor, os, environment])
    }

    /// Reads a triple whose architecture is the user's own.
    pub(super) fn with_custom_architecture(text: &str) -> Result<Self, TargetError> {
        match split_parts(text) {
            ["", ..] => Err(TargetError::Architecture(String::new())),
            names => Self::from_parts(Arch::Custom, names),
        }
    }

    fn from_parts(arch: Arch, names: [&str; 4]) -> Result<Self, TargetError> {
        let [.., os, environment] = names;
        let is_legal = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
        if let Some(illegal) = names.iter().flat_map(|name| name.chars()).find(|&c| !is_legal(c)) {
            return Err(TargetError::Character(illegal));
        }
        let environment = match Environment::from_name(environment) {
            Some(Environment::None) | None => implied_environment(os),
            Some(named) => named,
        };
        Ok(Self { arch, os: Os::from_name(os), environment, names: names.map(String::from) })
    }

    /// The architecture.
    pub fn arch(&self) -> Arch {
        self.arch
    }

    /// The operating system.
    pub fn os(&self) -> Os {
        self.os
    }

    /// The environment, whether written or implied: Windows alone means MSVC.
    pub fn environment(&self) -> Environment {
        self.environment
    }

    /// The architecture as written, with its sub-architecture: `thumbv7em`, `spirv64v1.4`.
    pub fn arch_name(&self) -> &str {
        &self.names[0]
    }

    /// The vendor as written, or nothing.
    pub fn vendor_name(&self) -> &str {
        &self.names[1]
    }

    /// The system as written, with its version, or nothing.
    pub fn os_name(&self) -> &str {
        &self.names[2]
    }

    /// The environment as written, or nothing.
    pub fn environment_name(&self) -> &str {
        &self.names[3]
    }

    /// The same triple with another architecture.
    pub fn with_arch(&self, arch: &str) -> Result<Self, TargetError> {
        Self::new(arch, self.vendor_name(), self.os_name(), self.environment_name())
    }

    /// The same triple with another vendor.
    pub fn with_vendor(&self, vendor: &str) -> Result<Self, TargetError> {
        Self::from_parts(
            self.arch,
            [self.arch_name(), vendor, self.os_name(), self.environment_name()],
        )
    }

    /// The same triple with another system.
    pub fn with_os(&self, os: &str) -> Result<Self, TargetError> {
        Self::from_parts(
            self.arch,
            [self.arch_name(), self.vendor_name(), os, self.environment_name()],
        )
    }

    /// The same triple with another environment.
    pub fn with_environment(&self, environment: &str) -> Result<Self, TargetError> {
        Self::from_parts(
            self.arch,
            [self.arch_name(), self.vendor_name(), self.os_name(), environment],
        )
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        let name = self.arch_name();
        match self.arch {
            Arch::PowerPc | Arch::PowerPc64 => !name.ends_with("le"),
            Arch::Mips | Arch::Mips64 | Arch::Sparc => !name.ends_with("el"),
            Arch::Sparc64 | Arch::S390x | Arch::M68k => true,
            Arch::Arm | Arch::Bpf => name.contains("eb"),
            Arch::Custom => false,
            _ => name.ends_with("be"),
        }
    }

    /// Whether a 64-bit architecture runs with 32-bit pointers: x32, n32 and AArch64's ILP32.
    pub(crate) fn is_ilp32_variant(&self) -> bool {
        let environment = self.environment_name();
        self.arch_name().ends_with("64_32")
            || ["x32", "abin32", "ilp32"].iter().any(|abi| environment.ends_with(abi))
    }
}

fn implied_environment(os: &str) -> Environment {
    match Os::from_name(os) {
        Os::Windows if os.starts_with("mingw") => Environment::Gnu,
        Os::Windows if os.starts_with("win") => Environment::Msvc,
        Os::Windows => Environment::Cygwin,
        _ => Environment::None,
    }
}

impl FromStr for Triple {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let [arch, vendor, os, environment] = split_parts(text);
        Self::new(arch, vendor, os, environment)
    }
}

/// The architecture, the vendor, the system and the environment.
fn split_parts(text: &str) -> [&str; 4] {
    let (arch, rest) = split_first_part(text);
    let (second, after_second) = split_first_part(rest);
    let (third, fourth) = split_first_part(after_second);
    let is_os = |name| Os::from_name(name) != Os::None;
    let is_environment = |name| Environment::from_name(name).is_some() && !is_os(name);
    // `none` is the system in `arm-none-eabi`, and the vendor in `arm-none-linux-gnueabi`.
    if is_os(second) || second == "none" && !is_os(third) && fourth.is_empty() {
        [arch, "", second, after_second]
    } else if is_environment(second) && third.is_empty() {
        [arch, "", "", second]
    } else if is_environment(third) && fourth.is_empty() {
        [arch, second, "", third]
    } else {
        [arch, second, third, fourth]
    }
}

fn split_first_part(text: &str) -> (&str, &str) {
    text.split_once('-').unwrap_or((text, ""))
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = self.names.iter().map(String::as_str).filter(|name| !name.is_empty());
        let short = given.collect::<Vec<_>>().join("-");
        if split_parts(&short) == self.names {
            return f.write_str(&short);
        }
        // Without its empty parts it would read back as another triple.
        let last = self.names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        f.write_str(&self.names[..=last].join("-"))
    }
}
