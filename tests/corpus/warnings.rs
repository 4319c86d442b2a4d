//! Clang's warnings and our findings, brought to one form.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::sets::Set;
use crate::support::run;

/// A Clang flag, the tags that its warnings carry, and the rules that together correspond to it.
struct Flag {
    name: &'static str,
    tags: &'static [&'static str],
    rules: &'static [&'static str],
}

pub const DOUBLE_PROMOTION: &str = "-Wdouble-promotion";

const FLAGS: [Flag; 6] = [
    Flag {
        name: DOUBLE_PROMOTION,
        tags: &[],
        rules: &["double-promotion", "vararg-promotion", "float-widening"],
    },
    Flag { name: "-Wimplicit-float-conversion", tags: &[], rules: &["float-narrowing"] },
    Flag {
        name: "-Wfloat-conversion",
        tags: &["-Wliteral-conversion", "-Wfloat-zero-conversion", "-Wfloat-overflow-conversion"],
        rules: &["float-to-int", "float-as-bool"],
    },
    Flag {
        name: "-Wimplicit-int-float-conversion",
        tags: &["-Wimplicit-const-int-float-conversion"],
        rules: &["int-to-float"],
    },
    Flag { name: "-Wliteral-range", tags: &[], rules: &["literal-range"] },
    Flag {
        name: "-Wformat",
        tags: &[
            "-Wformat-extra-args",
            "-Wformat-insufficient-args",
            "-Wformat-invalid-specifier",
            "-Wformat-zero-length",
        ],
        rules: &["format"],
    },
];

/// What two warnings must share to be the same one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: PathBuf,
    pub line: usize,
    /// A Clang flag, or `unchecked`.
    pub flag: &'static str,
}

pub struct Warning {
    pub location: Location,
    pub column: usize,
    pub message: String,
}

impl Warning {
    fn new(file: &str, line: usize, column: usize, flag: &'static str, message: &str) -> Self {
        // A name from `#line` need not exist.
        let file = fs::canonicalize(file).unwrap_or_else(|_| file.into());
        Self { location: Location { file, line, flag }, column, message: message.into() }
    }
}

/// Clang's warnings on one file of the set, or its first error.
pub fn collect_clang_warnings(set: &Set, file: &Path) -> Result<Vec<Warning>, String> {
    let mut clang = set.clang();
    clang.args(["-fno-caret-diagnostics", "-Wno-everything"]);
    clang.args(FLAGS.iter().flat_map(|flag| flag.tags.iter().chain([&flag.name])));
    let output = run(clang.arg(file), "");
    if output.code != Some(0) {
        let error = output.stderr.lines().find(|line| line.contains("error: "));
        return Err(error.unwrap_or(&output.stderr).into());
    }
    Ok(output.stderr.lines().filter_map(parse_warning).collect())
}

/// Reads `FILE:LINE:COLUMN: warning: MESSAGE [TAG]`.
fn parse_warning(text: &str) -> Option<Warning> {
    let (position, rest) = text.split_once(": warning: ")?;
    let (message, tag) = rest.strip_suffix(']')?.rsplit_once(" [")?;
    let flag = FLAGS.iter().find(|flag| flag.name == tag || flag.tags.contains(&tag))?;
    let (position, column) = position.rsplit_once(':')?;
    let (file, line) = position.rsplit_once(':')?;
    Some(Warning::new(file, line.parse().ok()?, column.parse().ok()?, flag.name, message))
}

/// Our findings on the whole set, under the rules that stand for a Clang flag.
pub fn collect_floatty_warnings(set: &Set) -> Vec<Warning> {
    let rules = FLAGS.map(|flag| flag.rules.join(",")).join(",");
    let output = run(&mut set.floatty(&["--select", &rules, "--output", "json"]), "");
    assert!(matches!(output.code, Some(0 | 1)), "exit {:?}: {}", output.code, output.stderr);
    let mut objects: Vec<Value> =
        output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects.pop().unwrap()["summary"]["files"], set.files.len());
    let warning = |finding: &Value| {
        let text = |key| finding[key].as_str().unwrap();
        let number = |key| finding[key].as_u64().unwrap() as usize;
        let flag = FLAGS.iter().find(|flag| flag.rules.contains(&text("rule")));
        let flag = flag.map_or("unchecked", |flag| flag.name);
        Warning::new(text("file"), number("line"), number("column"), flag, text("message"))
    };
    objects.iter().map(warning).collect()
}
