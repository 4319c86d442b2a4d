//! The C front end, through its public API.

#![cfg(feature = "check")]

#[path = "../support/mod.rs"]
mod support;

mod assertions;
mod layout;
mod limits;
mod queries;
mod records;
mod recovery;

use floatty::c::preprocess::Setup;
use floatty::c::{ExprKind, FrontEnd, Input, Problem, Tree, Visitor};
use floatty::dialect::Dialect;
use floatty::source::{Location, Sources};

const LINUX: &str = "x86_64-unknown-linux-gnu";

fn dialect(target: &str, flags: &[&str]) -> Dialect {
    Dialect::builder(target.parse().unwrap()).flags(flags).build().unwrap()
}

/// What the front end found, each item behind its line number.
#[derive(Default)]
struct Collector {
    conversions: Vec<String>,
    problems: Vec<String>,
}

fn line_number(sources: &Sources, location: Location) -> u32 {
    sources.line_column(sources.expansion_location(location)).0
}

impl Visitor for Collector {
    fn expressions(&mut self, tree: &Tree<'_>) {
        for expr in tree.ids().map(|id| tree[id]) {
            if let ExprKind::Conversion { conversion, reason, .. } = expr.kind {
                let (line, from, to) =
                    (line_number(tree.sources, expr.location), conversion.from, conversion.to);
                self.conversions.push(format!(
                    "{line}: {from} to {to}, {reason:?}, {:?}",
                    expr.evaluation_context
                ));
            }
        }
    }

    fn problem(&mut self, problem: &Problem, sources: &Sources) {
        self.problems.push(format!("{}: {problem}", line_number(sources, problem.location)));
    }
}

fn read_for(target: &str, flags: &[&str], source: &str) -> Collector {
    let (dialect, name) =
        (dialect(target, flags), support::repository("tests/front_end/cases/a.c"));
    let flags = Vec::from_iter(flags.iter().map(|flag| flag.to_string()));
    let setup = Setup::new(&dialect, &flags, &support::repository("")).unwrap();
    let mut found = Collector::default();
    let input = Input::Text { name: &name, bytes: source.as_bytes() };
    FrontEnd::new().read(&dialect, &setup, input, &mut found).unwrap();
    found
}

fn read(source: &str) -> Collector {
    read_for(LINUX, &[], source)
}
