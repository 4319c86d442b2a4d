//! Versions of the Arm architecture, as triples and `-march` spell them.

/// What an Arm architecture is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ArmProfile {
    /// Version 6 and older, from before there were profiles.
    Classic,
    Application,
    RealTime,
    /// Armv6-M and Armv8-M Baseline, which can have no floating-point unit.
    Baseline,
    /// The other microcontrollers.
    Mainline,
}

/// A version of the Arm architecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArmVersion {
    pub major: u8,
    pub minor: u8,
    pub profile: ArmProfile,
    /// What follows the number in the `__ARM_ARCH_…__` macro: `EM` for Armv7E-M.
    pub variant: &'static str,
}

impl ArmVersion {
    /// The spellings that can follow a major version, without their dashes.
    const VARIANTS: [(u8, &[&str], ArmProfile, &str); 21] = [
        (4, &[""], ArmProfile::Classic, ""),
        (4, &["t", "tl"], ArmProfile::Classic, "T"),
        (5, &["", "t"], ArmProfile::Classic, "T"),
        (5, &["e", "te", "tel"], ArmProfile::Classic, "TE"),
        (5, &["tej", "tejl"], ArmProfile::Classic, "TEJ"),
        (6, &["", "j", "l", "hl"], ArmProfile::Classic, ""),
        (6, &["k"], ArmProfile::Classic, "K"),
        (6, &["kz", "z", "zk"], ArmProfile::Classic, "KZ"),
        (6, &["t2"], ArmProfile::Classic, "T2"),
        (6, &["m", "sm"], ArmProfile::Baseline, "M"),
        (7, &["", "a", "l", "hl", "neon"], ArmProfile::Application, "A"),
        (7, &["ve"], ArmProfile::Application, "VE"),
        (7, &["s"], ArmProfile::Application, "S"),
        (7, &["k"], ArmProfile::Application, "K"),
        (7, &["r"], ArmProfile::RealTime, "R"),
        (7, &["m"], ArmProfile::Mainline, "M"),
        (7, &["em"], ArmProfile::Mainline, "EM"),
        (8, &["", "a", "l"], ArmProfile::Application, "A"),
        (8, &["r"], ArmProfile::RealTime, "R"),
        (8, &["m.base"], ArmProfile::Baseline, "M_BASE"),
        (8, &["m.main"], ArmProfile::Mainline, "M_MAIN"),
    ];

    /// Reads what follows `arm` in `-march`: `v7e-m`, `v8.1-m.main`.
    pub fn parse(name: &str) -> Option<Self> {
        let (major, minor, rest) = match name.as_bytes() {
            [b'v', major @ b'8'..=b'9', b'.', minor @ b'1'..=b'9', rest @ ..] => {
                (major - b'0', minor - b'0', rest)
            }
            [b'v', major @ b'4'..=b'9', rest @ ..] => (major - b'0', 0, rest),
            _ => return None,
        };
        let is_spelled =
            |name: &&str| name.as_bytes().iter().eq(rest.iter().filter(|&&c| c != b'-'));
        let &(_, _, profile, variant) =
            Self::VARIANTS.iter().find(|(version, spellings, ..)| {
                *version == major.min(8) && spellings.iter().any(is_spelled)
            })?;
        Some(Self { major, minor, profile, variant })
    }

    /// Whether the version always has the `bf16` extension.
    pub fn has_bfloat(self) -> bool {
        matches!((self.major, self.minor), (8, 6..) | (9, 1..))
    }

    /// Reads a triple's architecture. The inner `None` is a bare `arm` or `thumb`.
    pub fn from_triple(name: &str) -> Option<Option<Self>> {
        let rest = name.strip_prefix("arm").or_else(|| name.strip_prefix("thumb"))?;
        match rest.strip_prefix("eb").or_else(|| rest.strip_suffix("eb")).unwrap_or(rest) {
            "" => Some(None),
            version => Self::parse(version).map(Some),
        }
    }
}
