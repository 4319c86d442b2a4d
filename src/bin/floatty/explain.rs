//! `floatty explain`: the pages of the rules.

use std::io::{self, Write};

use floatty::lint::Rule;

use crate::Outcome;
use crate::batch::Output;
use crate::options::DialectArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The rule to describe; without one, all rules are listed
    rule: Option<Rule>,
    #[command(flatten)]
    dialect_args: DialectArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut out = io::stdout().lock();
    match (args.dialect_args.output, args.rule) {
        (Output::Text, Some(rule)) => out.write_all(rule.page().as_bytes())?,
        (Output::Text, None) => {
            let width = Rule::ALL.iter().map(|rule| rule.name().len() + 2).max().unwrap_or(0);
            for rule in Rule::ALL.iter().copied() {
                let default = if rule.is_default() { "on" } else { "off" };
                writeln!(out, "{rule:<width$}{default:<5}{}", rule.summary())?;
            }
        }
        (Output::Json, named) => {
            for rule in
                Rule::ALL.iter().copied().filter(|&rule| named.is_none_or(|named| named == rule))
            {
                let object = serde_json::json!({
                    "rule": rule.name(),
                    "default": rule.is_default(),
                    "summary": rule.summary(),
                    "page": rule.page(),
                });
                writeln!(out, "{object}")?;
            }
        }
    }
    Ok(Outcome::Clean)
}
