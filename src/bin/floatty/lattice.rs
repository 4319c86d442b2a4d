//! `floatty lattice`: how two formats relate, or a Hasse diagram of all seven.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::io::{self, BufRead, IsTerminal, Write};

use floatty::format::{Format, Order};
use floatty::value::Value;
use serde::ser::{Serialize, SerializeStruct};

use crate::Outcome;
use crate::batch::{self, Output, QueryOutput};
use crate::options::DialectArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Two formats, or `-` to read a pair a line from standard input [default: draw the lattice]
    #[arg(value_name = "FORMAT")]
    formats: Vec<String>,

    #[command(flatten)]
    dialect_args: DialectArgs,
}

pub fn run(Args { formats, dialect_args }: Args) -> anyhow::Result<Outcome> {
    let queries = match (formats.as_slice(), dialect_args.output) {
        ([], Output::Text) => {
            write!(io::stdout(), "{}\n{}", render_hasse_diagram(), render_table())?;
            return Ok(Outcome::Clean);
        }
        // JSON has no diagram: it compares the pairs that are piped in, or else all of them.
        ([], Output::Json)
            if io::stdin().is_terminal() || io::stdin().lock().fill_buf()?.is_empty() =>
        {
            Format::ALL.iter().flat_map(|a| Format::ALL.map(|b| format!("{a} {b}"))).collect()
        }
        ([], _) => Vec::new(),
        ([dash], _) if dash == "-" => Vec::new(),
        _ if formats.iter().all(|query| query.trim().contains(char::is_whitespace)) => formats,
        _ => vec![formats.join(" ")],
    };
    batch::run(&queries, dialect_args.output, |query| {
        match *query.split_whitespace().collect::<Vec<_>>() {
            [left, right] => Ok(Relation { left: left.parse()?, right: right.parse()? }),
            _ => {
                Err(format!("expected two formats, such as `half bfloat`, found `{query}`").into())
            }
        }
    })
}

struct Relation {
    left: Format,
    right: Format,
}

impl QueryOutput for Relation {}

impl Serialize for Relation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { left, right } = *self;
        let mut object = serializer.serialize_struct("Relation", 5)?;
        object.serialize_field("left", left.name())?;
        object.serialize_field("right", right.name())?;
        object.serialize_field("order", left.order(right).name())?;
        object.serialize_field("join", &left.join(right).map(Format::name))?;
        object.serialize_field("meet", &left.meet(right).map(Format::name))?;
        object.end()
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { left, right } = *self;
        match left.order(right) {
            Order::Equal => write!(f, "{left} equals {right}"),
            Order::Unordered => write!(f, "{left} and {right} are unordered"),
            order => write!(f, "{left} is a {order} of {right}"),
        }?;
        for (container, other) in [(left, right), (right, left)] {
            if let Some(witness) = Value::find_unrepresentable(container, other) {
                write!(f, "\n  only {container} holds {}", witness.hexadecimal())?;
            }
        }
        let [join, meet] =
            [left.join(right), left.meet(right)].map(|bound| bound.map_or("none", Format::name));
        write!(f, "\n  join: {join}\n  meet: {meet}")
    }
}

/// The length of the longest chain of formats below this one.
fn compute_height(format: Format) -> usize {
    let below = Format::ALL.into_iter().filter(|below| below.order(format) == Order::Subset);
    below.map(|below| compute_height(below) + 1).max().unwrap_or(0)
}

/// The formats of one height, each with the column that it is centered on.
fn lay_out_level(level_height: usize) -> Vec<(Format, usize)> {
    const CENTER: usize = 12;
    const SPREAD: usize = 6;
    let formats: Vec<_> =
        Format::ALL.into_iter().filter(|&format| compute_height(format) == level_height).collect();
    let first = CENTER - SPREAD * formats.len().saturating_sub(1);
    formats.into_iter().zip((first..).step_by(2 * SPREAD)).collect()
}

/// The Hasse diagram: each format is joined to those just below it.
fn render_hasse_diagram() -> String {
    let top = Format::ALL.into_iter().map(compute_height).max().unwrap_or(0);
    let mut lines = Vec::new();
    for height in (0..=top).rev() {
        let formats = lay_out_level(height);
        lines
            .push(render_centered(formats.iter().map(|&(format, column)| (format.name(), column))));
        let below = height.checked_sub(1).map_or(Vec::new(), lay_out_level);
        let pairs = formats.iter().flat_map(|upper| below.iter().map(move |lower| (upper, lower)));
        let edges = pairs.filter(|(upper, lower)| upper.0.contains(lower.0)).map(
            |(&(_, from), &(_, to))| {
                let stroke = match to.cmp(&from) {
                    Ordering::Less => "╱",
                    Ordering::Equal => "│",
                    Ordering::Greater => "╲",
                };
                (stroke, from.midpoint(to))
            },
        );
        lines.push(render_centered(edges));
    }
    lines.join("\n")
}

/// One line with each text centered on its column.
fn render_centered<'a>(texts: impl Iterator<Item = (&'a str, usize)>) -> String {
    texts.fold(String::new(), |line, (text, column)| {
        format!("{line:0$}{text}", column - text.chars().count() / 2)
    })
}

fn render_table() -> String {
    let row = |[name, bits, precision, min, max, largest, smallest]: [&dyn Display; 7]| {
        format!("{name:<9} {bits:>4} {precision:>9} {min:>6} {max:>5}  {smallest:<14}  {largest}\n")
    };
    let header =
        row([&"format", &"bits", &"precision", &"emin", &"emax", &"largest", &"least positive"]);
    Format::ALL.into_iter().fold(header, |table, format| {
        let (largest, smallest) = (Value::largest(format), Value::smallest_subnormal(format));
        // The shortest text that reads back as the largest half is 65500, not its value.
        let exact = largest.exact_decimal().to_string();
        let largest = [exact, largest.to_string()].into_iter().min_by_key(String::len);
        let largest = largest.unwrap_or_default();
        let (min, max) = (format.min_exponent(), format.max_exponent());
        table
            + &row([&format, &format.bits(), &format.precision(), &min, &max, &largest, &smallest])
    })
}
