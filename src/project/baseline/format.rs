//! The contents of a baseline file.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::lint::Rule;

const VERSION: u64 = 1;

/// By function, then by normalized line. The function is empty at file scope.
pub type FileEntries = BTreeMap<String, BTreeMap<String, RuleCounts>>;
pub type RuleCounts = BTreeMap<RuleName, u32>;

/// Paths are relative to the file's directory, with `/` between their components.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct BaselineFile {
    version: Version,
    /// The files and directories that were checked to record the entries.
    pub paths: BTreeSet<String>,
    pub files: BTreeMap<String, FileEntries>,
}

/// Deserializes only from [`VERSION`].
#[derive(Default)]
struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            VERSION => Ok(Self),
            version => Err(de::Error::custom(format_args!(
                "unknown version {version} (this floatty reads version {VERSION})"
            ))),
        }
    }
}

/// A rule that sorts by its name, so that a new release does not reorder the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuleName(pub Rule);

impl Ord for RuleName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.name().cmp(other.0.name())
    }
}

impl PartialOrd for RuleName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Serialize for RuleName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(RuleNameVisitor)
    }
}

struct RuleNameVisitor;

impl de::Visitor<'_> for RuleNameVisitor {
    type Value = RuleName;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a rule")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<RuleName, E> {
        name.parse().map(RuleName).map_err(|_| E::custom(format_args!("unknown rule {name:?}")))
    }
}
