//! One way to run a compiler, and the recording of what it says.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::Command;

use floatty::dialect::{Compiler, Dialect};

use crate::support;

/// Predefined macros by name, and the answers of probes, whose names contain a space.
pub type Facts = BTreeMap<String, String>;

/// A line `TRIPLE FLAG… [@ HOST] [| FLAG…]`.
///
/// Only the compiler gets the flags after the bar. They spell a Rust triple in Clang's way, or
/// restore a default that distributions change.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub compiler: Compiler,
    pub line: &'a str,
}

impl<'a> Case<'a> {
    /// The triple, the flags, the host and the compiler's own flags.
    fn parts(self) -> (&'a str, &'a str, Option<&'a str>, &'a str) {
        let (shared, own) = self.line.split_once(" | ").unwrap_or((self.line, ""));
        let (shared, host) = shared.split_once(" @ ").map_or((shared, None), |(s, h)| (s, Some(h)));
        let (triple, flags) = shared.split_once(' ').unwrap_or((shared, ""));
        (triple, flags, host, own)
    }

    pub fn has_host(self) -> bool {
        self.parts().2.is_some()
    }

    /// Whether a cross compiler answers. The recorded ones are GCC 12.
    pub fn is_cross_gcc(self) -> bool {
        self.compiler == Compiler::Gcc && !self.line.starts_with(['x', 'i'])
    }

    pub fn dialect(self) -> Result<Dialect, Box<dyn std::error::Error>> {
        let (triple, flags, host, _) = self.parts();
        let mut builder = Dialect::builder(triple.parse()?)
            .compiler(self.compiler)
            .flags(flags.split_whitespace());
        if let Some(host) = host {
            builder = builder.host(host.parse()?);
        }
        Ok(builder.build()?)
    }

    /// Runs the compiler on `source`.
    pub fn run(self, action: &[&str], source: &str) -> support::Run {
        let (_, flags, _, own) = self.parts();
        let mut command = self.command();
        command.args(flags.split_whitespace()).args(own.split_whitespace());
        support::run(command.args(action).arg("-"), source)
    }

    fn command(self) -> Command {
        let (triple, _, host, _) = self.parts();
        let (mut command, arguments): (_, &[&str]) = match (self.compiler, host) {
            _ if self.is_cross_gcc() => {
                (Command::new(format!("{triple}-gcc")), &["-xc", "-nostdinc"])
            }
            (Compiler::Gcc, _) => (support::gcc(), &["-xc", "-nostdinc"]),
            (_, None) => (
                support::clang(),
                &[
                    "-target",
                    triple,
                    "-xc",
                    "-nostdinc",
                    "-nogpulib",
                    "-cl-no-stdinc",
                    "-ferror-limit=0",
                ],
            ),
            (_, Some(host)) => {
                let language = if triple.starts_with("nvptx") { "cuda" } else { "hip" };
                (
                    support::clang(),
                    &[
                        "-cc1",
                        "-triple",
                        triple,
                        "-aux-triple",
                        host,
                        "-fcuda-is-device",
                        "-x",
                        language,
                    ],
                )
            }
        };
        command.args(arguments).env("LC_ALL", "C");
        command
    }
}

/// The recorded facts of each case, which `ask` gets from the compiler when recording.
///
/// To keep the file small, a case lists only how it differs from the one before.
pub fn recorded<C: AsRef<str>>(
    name: &str,
    lines: impl FnOnce() -> Vec<C>,
    ask: impl Fn(&str) -> Facts,
) -> Vec<(String, Facts)> {
    let text = support::recording(&format!("target/{name}.txt"), || {
        let (mut text, mut before) = (String::new(), Facts::new());
        for line in lines() {
            let facts = ask(line.as_ref());
            writeln!(text, "# {}", line.as_ref()).unwrap();
            for gone in before.keys().filter(|&name| !facts.contains_key(name)) {
                writeln!(text, "{gone}").unwrap();
            }
            for (name, value) in facts.iter().filter(|&(name, v)| before.get(name) != Some(v)) {
                writeln!(text, "{name}={value}").unwrap();
            }
            before = facts;
        }
        text
    });
    let mut cases: Vec<(String, Facts)> = Vec::new();
    for line in text.lines() {
        if let Some(case) = line.strip_prefix("# ") {
            cases.push((case.into(), cases.last().map(|last| last.1.clone()).unwrap_or_default()));
            continue;
        }
        let facts = &mut cases.last_mut().unwrap().1;
        match line.split_once('=') {
            Some((name, value)) => facts.insert(name.into(), value.into()),
            None => facts.remove(line),
        };
    }
    cases
}

/// Fails with every difference, each listed with the cases that show it.
pub fn assert_none(differences: BTreeMap<String, Vec<&str>>) {
    let report = differences.iter().map(|(what, cases)| format!("{what}: {}\n", cases.join("; ")));
    assert!(differences.is_empty(), "\n{}", report.collect::<String>());
}
