//! Questions to Clang's driver.

use std::collections::{BTreeMap, BTreeSet};

use crate::support;

/// What Clang reports for one command line.
#[derive(Clone, Default)]
pub struct Answer {
    pub macros: BTreeMap<String, String>,
    /// The target features that the driver enables.
    pub features: BTreeSet<String>,
}

impl Answer {
    /// `None` if Clang rejects `flags`.
    pub fn query(flags: &str) -> Option<Self> {
        let run = run_clang(&format!("{flags} -v -E -dM -nostdinc -xc -"));
        (run.code == Some(0)).then_some(())?;
        let definitions = run.stdout.lines().filter_map(|line| line.strip_prefix("#define "));
        let pairs = definitions.map(|line| line.split_once(' ').unwrap_or((line, "")));
        let features = run.stderr.split(" -target-feature +").skip(1);
        Some(Self {
            macros: pairs.map(|(name, value)| (name.into(), value.into())).collect(),
            features: features
                .filter_map(|rest| rest.split(' ').next())
                .map(String::from)
                .collect(),
        })
    }

    /// Each macro as the operand of `-D`.
    pub fn list_definitions(&self) -> BTreeSet<String> {
        let format = |(name, value): (&String, &String)| match &**value {
            "1" => name.clone(),
            _ => format!("{name}={value}"),
        };
        self.macros.iter().map(format).collect()
    }
}

/// The name of the macro in an item of [`Answer::list_definitions`].
pub fn get_macro_name(definition: &str) -> &str {
    definition.split('=').next().unwrap()
}

fn run_clang(flags: &str) -> support::Run {
    support::run(support::clang().args(flags.split_whitespace()), "")
}

/// The names that the back end lists. The driver rejects those that are only for tuning.
pub fn list_processors(target: &str) -> Vec<String> {
    let listing = run_clang(&format!("{target} --print-supported-cpus")).stderr;
    listing.lines().filter_map(|line| line.strip_prefix('\t')).map(String::from).collect()
}

/// The names under `heading` in the list of extensions.
pub fn list_extensions(target: &str, heading: &str) -> Vec<String> {
    let listing = run_clang(&format!("{target} --print-supported-extensions")).stdout;
    let rows = listing.split_once(heading).unwrap().1.lines().skip(1);
    let names = rows.map_while(|row| row.split_whitespace().next());
    names.map(String::from).collect()
}

/// Each `name` for which the target has the flags `-mname` and `-mno-name`.
pub fn list_switches(target: &str) -> Vec<String> {
    let listing = run_clang("--autocomplete=-mno-").stdout;
    let names = listing.lines().filter_map(|line| line.split('\t').next()?.strip_prefix("-mno-"));
    // `-miamcu` selects another target, and `-mdirect-move` only stands for `-mvsx`.
    let is_switch = |name: &&str| !name.ends_with('=') && !matches!(*name, "iamcu" | "direct-move");
    let mut names = Vec::from_iter(names.filter(is_switch).map(String::from));
    // Clang stops at the first kind of error, so repeat until it names no further flag.
    loop {
        let flags = String::from_iter(names.iter().map(|name| format!(" -m{name}")));
        let errors = run_clang(&format!("{target}{flags} -fsyntax-only -xc -")).stderr;
        let is_rejection = |line: &&str| {
            ["unsupported option", "unknown argument", "unused"].iter().any(|s| line.contains(s))
        };
        let rejections =
            errors.lines().filter(is_rejection).filter_map(|line| line.split('\'').nth(1));
        let rejections = BTreeSet::from_iter(rejections);
        let count = names.len();
        names.retain(|name| !rejections.contains(&*format!("-m{name}")));
        if names.len() == count {
            return names;
        }
    }
}
