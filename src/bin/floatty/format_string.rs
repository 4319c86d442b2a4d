//! `floatty printf` and `floatty scanf`.

use std::fmt::{self, Write};

use floatty::dialect::Dialect;
use floatty::format_string::{
    Argument, Arguments, Family, FormatProblem, Function, Kind, TypeNameError,
};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Outcome;
use crate::batch::{self, QueryOutput, QueryResult};
use crate::options::DialectArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The format, taken as it is, without C's escapes [default: one call a line of standard
    /// input, its format and types separated by tabs]
    format: Option<String>,
    /// The type of each argument, such as `double`, `size_t` or `const char *`
    #[arg(value_name = "TYPE")]
    types: Vec<String>,
    /// Check a wide format, as `wprintf` and `wscanf` take
    #[arg(long)]
    wide: bool,
    #[command(flatten)]
    dialect_args: DialectArgs,
}

pub fn printf(args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    run(Family::Printf, args, flags)
}

pub fn scanf(args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    run(Family::Scanf, args, flags)
}

fn run(family: Family, args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    let mut checker = Checker {
        dialect: args.dialect_args.dialect(flags)?,
        function: Function { is_wide: args.wide, ..family.into() },
        type_cache: FxHashMap::default(),
    };
    batch::run_with(
        args.format.as_slice(),
        args.dialect_args.output,
        batch::BlankLine::Query,
        |query| {
            if args.format.is_some() {
                return checker.check(query, args.types.iter().map(String::as_str));
            }
            // For such short fields a plain scan is faster than the search behind `split('\t')`.
            let mut fields = query.split(['\t']);
            checker.check(fields.next().unwrap_or_default(), fields.filter(|name| !is_blank(name)))
        },
    )
}

fn is_blank(field: &str) -> bool {
    field.trim_ascii_start().is_empty()
}

struct Checker {
    dialect: Dialect,
    function: Function,
    /// A batch usually repeats a few type names.
    type_cache: FxHashMap<Box<str>, Argument<'static>>,
}

impl Checker {
    const MAX_CACHED_TYPES: usize = 1024;

    fn check<'a>(
        &mut self,
        format: &str,
        types: impl Iterator<Item = &'a str>,
    ) -> QueryResult<CheckOutput> {
        let mut arguments = Vec::new();
        for name in types {
            arguments.push(self.parse_argument(name)?);
        }
        let (dialect, bytes) = (&self.dialect, format.as_bytes());
        let problems = dialect.format_call(self.function, bytes, Arguments::Listed(&arguments));
        let warnings = dialect.check_long_double_abi(self.function, bytes);
        let describe = |problem| ProblemOutput::new(problem, format);
        Ok(CheckOutput {
            ok: problems.is_empty(),
            problems: problems.iter().map(describe).collect(),
            warnings: warnings.iter().map(describe).collect(),
        })
    }

    fn parse_argument<'a>(&mut self, name: &'a str) -> Result<Argument<'a>, TypeNameError> {
        if let Some(&known) = self.type_cache.get(name) {
            return Ok(known);
        }
        let argument = Argument::parse(&self.dialect, name)?;
        if argument.spelling.is_none() && self.type_cache.len() < Self::MAX_CACHED_TYPES {
            let Argument { base, pointers, is_const, alias, form, .. } = argument;
            let owned = Argument { base, pointers, is_const, alias, form, spelling: None };
            self.type_cache.insert(name.into(), owned);
        }
        Ok(argument)
    }
}

#[derive(Serialize)]
struct CheckOutput {
    ok: bool,
    problems: Vec<ProblemOutput>,
    /// Problems that the compiler does not diagnose, and that therefore do not affect `ok`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<ProblemOutput>,
}

#[derive(Serialize)]
struct ProblemOutput {
    kind: &'static str,
    argument: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<String>,
    fix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cast: Option<String>,
    span: [usize; 2],
    #[serde(skip)]
    directive: Option<String>,
    message: String,
}

impl ProblemOutput {
    fn new(problem: &FormatProblem, format: &str) -> Self {
        let (expected, found, cast) = match problem.kind {
            Kind::Mismatch { expected, found, cast } => (Some(expected), Some(found), cast),
            _ => (None, None, None),
        };
        let mut message = String::with_capacity(96);
        write!(message, "{problem}").expect("writing to a `String` cannot fail");
        Self {
            kind: problem.kind.name(),
            argument: problem.argument.map(|index| index + 1),
            expected: expected.map(|ty| ty.to_string()),
            found: found.map(|ty| ty.to_string()),
            cast: cast.map(|ty| ty.to_string()),
            span: [problem.span.start, problem.span.end],
            directive: problem.directive(format.as_bytes()).map(|text| text.into_owned()),
            message,
            fix: problem.fix.clone(),
        }
    }
}

impl QueryOutput for CheckOutput {
    fn is_finding(&self) -> bool {
        !self.ok
    }
}

impl fmt::Display for CheckOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problems.split_first() {
            Some((first, rest)) => {
                first.fmt(f)?;
                rest.iter().try_for_each(|problem| write!(f, "; {problem}"))?;
            }
            None => f.write_str("ok")?,
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "; warning: {warning}"))
    }
}

impl fmt::Display for ProblemOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one_line = |text: &str| text.replace('\n', "\\n");
        match (self.directive.as_deref().map(one_line), self.argument) {
            (Some(directive), Some(argument)) => write!(f, "`{directive}`, argument {argument}: ")?,
            (Some(directive), None) => write!(f, "`{directive}`: ")?,
            (None, Some(argument)) => write!(f, "argument {argument}: ")?,
            (None, None) => {}
        }
        f.write_str(&one_line(&self.message))?;
        match (&self.fix, &self.cast) {
            (Some(fix), _) => write!(f, " (write `{}`)", one_line(fix)),
            (None, Some(cast)) => write!(f, " (no directive fits: cast it to `{cast}`)"),
            (None, None) => Ok(()),
        }
    }
}
