//! The versions that end the parts of a triple.

use core::fmt;

use super::Triple;

/// The version of a shader model, of DXIL, of SPIR-V or of a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version {
    /// The number before the point.
    pub major: u8,
    /// The number after the point.
    pub minor: u8,
}

impl Version {
    /// The newest version of DXIL.
    pub const NEWEST_DXIL: Self = Self::new(1, 9);

    /// The minor version that stands for the `x` of `lib_6_x`.
    pub(super) const OFFLINE_MINOR: u8 = 15;

    /// The version `major.minor`.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    /// Reads the `6` or `6.2` that ends a part of a triple.
    pub(super) fn parse_suffix(name: &str) -> Option<Self> {
        let digits = &name[name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len()..];
        let mut numbers = digits.split('.');
        let major = numbers.next()?.parse().ok()?;
        Some(Self::new(major, numbers.next().map_or(Some(0), |minor| minor.parse().ok())?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl Triple {
    /// The version that follows the system's name, as in `freebsd14.1`.
    pub fn os_version(&self) -> Option<Version> {
        Version::parse_suffix(self.os_name())
    }

    /// The oldest release of an Apple system that a program is to run on.
    pub(crate) fn deployment_version(&self) -> (u8, u8) {
        match (self.os_version(), self.os_name().starts_with("darwin")) {
            (Some(Version { major: kernel @ 25.., .. }), true) => (kernel.saturating_add(1), 0),
            (Some(Version { major: kernel @ 20.., .. }), true) => (kernel - 9, 0),
            (Some(Version { major: kernel, .. }), true) => (10, kernel.saturating_sub(4)),
            (Some(Version { major, minor }), false) => (major, minor),
            (None, _) => (11, 0),
        }
    }
}
