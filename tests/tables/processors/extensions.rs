//! An architecture's extensions: what each implies, and which macros it defines.

use std::collections::{BTreeMap, BTreeSet};

use super::query::{self, Answer};
use super::{Architecture, ExtensionSyntax};

/// The extensions whose macros are all derived. Others without a recorded macro are omitted.
const DERIVED_EXTENSIONS: [(&str, &str); 5] = [
    ("x86", "cx16"),
    ("aarch64", "fp"),
    ("aarch64", "simd"),
    ("aarch64", "fp16"),
    ("aarch64", "bf16"),
];

pub struct Extension {
    /// The facts whose presence shows that the extension is enabled.
    signature: BTreeSet<String>,
    /// The facts that enabling it adds, and likewise the macro definitions.
    added_facts: BTreeSet<String>,
    added_definitions: BTreeSet<String>,
    /// As `added_definitions`, with the derived macros too.
    all_added_definitions: BTreeSet<String>,
}

pub struct Extensions {
    syntax: ExtensionSyntax,
    pub by_name: BTreeMap<String, Extension>,
}

impl Extensions {
    pub fn record(architecture: &Architecture) -> Self {
        let syntax = architecture.syntax;
        let target = architecture.targets[0];
        let names = match syntax {
            ExtensionSyntax::Switch => query::list_switches(target),
            ExtensionSyntax::ArmSuffix(names) => names.split(' ').map(String::from).collect(),
            ExtensionSyntax::AArch64Suffix => query::list_extensions(target, "Description"),
            ExtensionSyntax::IsaString => {
                [query::list_extensions(target, "Description"), vec!["misaligned_fast".into()]]
                    .concat()
            }
        };
        let mut answers = BTreeMap::new();
        let mut query = |flags: String| {
            answers.entry(flags).or_insert_with_key(|flags| Answer::query(flags)).clone()
        };
        let mut by_name = BTreeMap::new();
        for name in names {
            let extension = architecture.baselines.iter().find_map(|&baseline| {
                let after = query(syntax.enable_extension(baseline, &name))?;
                let before = query(baseline.into()).expect(baseline);
                let mut added_facts = &syntax.list_facts(&after) - &syntax.list_facts(&before);
                // Without Advanced SIMD, Clang omits the macros of many other extensions.
                let (before, after) = match baseline.strip_suffix("+nofp") {
                    Some(full) => {
                        (query(full.into())?, query(syntax.enable_extension(full, &name))?)
                    }
                    None => (before, after),
                };
                let mut added_definitions = &after.list_definitions() - &before.list_definitions();
                let mut signature = added_facts.clone();
                if syntax == ExtensionSyntax::IsaString {
                    signature = BTreeSet::from([format!("__riscv_{name}")]);
                    let definitions = after.list_definitions().into_iter();
                    added_definitions.extend(
                        definitions.filter(|d| signature.contains(query::get_macro_name(d))),
                    );
                    added_facts.extend(signature.clone());
                }
                let all_added_definitions = added_definitions.clone();
                added_definitions.retain(|definition| architecture.is_recorded(definition));
                let is_visible = !added_definitions.is_empty()
                    || DERIVED_EXTENSIONS.contains(&(architecture.name, &name));
                (is_visible && !signature.is_empty()).then_some(Extension {
                    signature,
                    added_facts,
                    added_definitions,
                    all_added_definitions,
                })
            });
            by_name.extend(extension.map(|extension| (name, extension)));
        }
        if syntax == ExtensionSyntax::AArch64Suffix {
            // What this name stands for depends on the version.
            by_name.remove("crypto");
        }
        Self { syntax, by_name }
    }

    /// The extensions that are enabled in `answer`.
    pub fn find_enabled(&self, answer: &Answer) -> BTreeSet<&str> {
        let mut enabled = self.find_present(&self.syntax.list_facts(answer));
        if self.syntax == ExtensionSyntax::AArch64Suffix {
            // For a processor, the driver omits the features that its version implies.
            let definitions = answer.list_definitions();
            let announced = self.by_name.iter().filter(|(_, extension)| {
                let added = &extension.all_added_definitions;
                !added.is_empty() && added.is_subset(&definitions)
            });
            enabled.extend(announced.map(|row| &**row.0));
        }
        enabled
    }

    fn find_present(&self, facts: &BTreeSet<String>) -> BTreeSet<&str> {
        let present = self.by_name.iter().filter(|row| row.1.signature.is_subset(facts));
        present.map(|row| &**row.0).collect()
    }

    /// The extensions that `name` enables and that do not enable it in turn.
    pub fn find_implied(&self, name: &str) -> BTreeSet<&str> {
        let extension = &self.by_name[name];
        let mut implied = self.find_present(&extension.added_facts);
        implied.retain(|&other| !extension.signature.is_subset(&self.by_name[other].added_facts));
        implied
    }

    /// `names` without those that another of them implies, separated by spaces.
    pub fn format_minimal_list(&self, names: &BTreeSet<&str>) -> String {
        let implied = BTreeSet::from_iter(names.iter().flat_map(|name| self.find_implied(name)));
        Vec::from_iter(names.difference(&implied).copied()).join(" ")
    }

    /// The macro definitions that enabling `names` adds.
    pub fn list_definitions(&self, names: &BTreeSet<&str>) -> BTreeSet<String> {
        names.iter().flat_map(|&name| self.by_name[name].added_definitions.clone()).collect()
    }

    /// The macro definitions of `name` that none of the extensions that it implies has.
    pub fn list_own_definitions(&self, name: &str) -> BTreeSet<String> {
        let implied = self.list_definitions(&self.find_implied(name));
        let mut own = &self.by_name[name].added_definitions - &implied;
        // RISC-V's `c` and `zca` enable each other, and each keeps the macro with its name.
        own.retain(|definition| {
            let named = query::get_macro_name(definition).strip_prefix("__riscv_");
            named.is_none_or(|other| other == name || !self.by_name.contains_key(other))
        });
        own
    }
}

impl ExtensionSyntax {
    fn enable_extension(self, baseline: &str, name: &str) -> String {
        match (self, name) {
            (Self::Switch, _) => format!("{baseline} -m{name}"),
            (Self::ArmSuffix(_), "idiv") => format!("{baseline} -mhwdiv=arm,thumb"),
            (Self::ArmSuffix(_) | Self::AArch64Suffix, _) => format!("{baseline}+{name}"),
            (Self::IsaString, "i") => baseline.into(),
            (Self::IsaString, "e") => "--target=riscv64 -march=rv64e".into(),
            (Self::IsaString, "misaligned_fast") => format!("{baseline} -mno-strict-align"),
            (Self::IsaString, _) => format!("{baseline}_{name}"),
        }
    }

    /// Many of AArch64's extensions have no macro, but its driver lists all that are enabled.
    fn list_facts(self, answer: &Answer) -> BTreeSet<String> {
        match self {
            Self::AArch64Suffix => answer.features.clone(),
            _ => answer.macros.keys().cloned().collect(),
        }
    }
}
