//! The loop that every query command shares: queries in, one result each out.

use std::error::Error;
use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use anyhow::{Context, ensure};
use floatty::report::Escaped;
use serde::Serialize;

use crate::Outcome;

/// The longest query, in bytes.
const MAX_QUERY_BYTES: u64 = 16 << 20;

const BUFFER_SIZE: usize = 64 << 10;

/// The output format of a query command.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// Human-readable text
    #[default]
    Text,
    /// One object a line
    Json,
}

/// The output of one query: `Serialize` gives its JSON and `Display` its text, without a final newline.
pub trait QueryOutput: Serialize + Display {
    /// Whether the output is a finding, and so makes the exit code 1.
    fn is_finding(&self) -> bool {
        false
    }
}

/// The output of a query, or its error. Query errors are common, so they are not `anyhow`'s errors,
/// each of which may capture a backtrace.
pub type QueryResult<A> = Result<A, Box<dyn Error>>;

/// The meaning of a blank line of standard input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlankLine {
    Ignored,
    /// A query, such as an empty format string.
    Query,
}

/// Evaluates each of `queries` or, if there are none, each non-blank line of standard input.
pub fn run<A: QueryOutput>(
    queries: &[String],
    output: Output,
    evaluate_query: impl FnMut(&str) -> QueryResult<A>,
) -> anyhow::Result<Outcome> {
    run_with(queries, output, BlankLine::Ignored, evaluate_query)
}

/// Like [`run`], with a choice for blank lines.
///
/// A line comes without its line end but with its spaces, which matter in a format string.
/// An `Err` from `evaluate_query` is printed instead of the result, and the run continues.
pub fn run_with<A: QueryOutput>(
    queries: &[String],
    output: Output,
    blank_line: BlankLine,
    mut evaluate_query: impl FnMut(&str) -> QueryResult<A>,
) -> anyhow::Result<Outcome> {
    let out = BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock());
    let mut printer = Printer { out, output, outcome: Outcome::Clean };
    for query in queries {
        printer.print(evaluate_query(query))?;
    }
    if queries.is_empty() {
        let mut lines = Lines::new(io::stdin().lock());
        while let Some(line) = lines.next()? {
            if blank_line == BlankLine::Query || !line.trim_ascii_start().is_empty() {
                printer.print(evaluate_query(&String::from_utf8_lossy(line)))?;
            }
            // A client on a pipe waits for each result before it sends the next query.
            if lines.would_block() {
                printer.flush()?;
            }
        }
    }
    printer.flush()?;
    Ok(printer.outcome)
}

struct Printer<W> {
    out: W,
    output: Output,
    outcome: Outcome,
}

impl<W: Write> Printer<W> {
    fn print(&mut self, result: QueryResult<impl QueryOutput>) -> anyhow::Result<()> {
        match result {
            Ok(result) => self.write(&result),
            Err(error) => self.write(&QueryError { error: error.to_string() }),
        }
        .context("cannot write to standard output")
    }

    fn write(&mut self, result: &impl QueryOutput) -> io::Result<()> {
        if result.is_finding() {
            self.outcome = Outcome::Flagged;
        }
        match self.output {
            Output::Text => write!(self.out, "{}", Escaped(&result.to_string()))?,
            Output::Json => serde_json::to_writer(&mut self.out, result)?,
        }
        self.out.write_all(b"\n")
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        self.out.flush().context("cannot write to standard output")
    }
}

#[derive(Serialize)]
struct QueryError {
    error: String,
}

impl Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.error)
    }
}

impl QueryOutput for QueryError {
    fn is_finding(&self) -> bool {
        true
    }
}

/// The lines of the input, each rejected as soon as it exceeds [`MAX_QUERY_BYTES`].
struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    number: u64,
}

impl<R: Read> Lines<R> {
    fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(BUFFER_SIZE, input), line: Vec::new(), number: 0 }
    }

    fn next(&mut self) -> anyhow::Result<Option<&[u8]>> {
        self.line.clear();
        self.number += 1;
        let mut limited = self.input.by_ref().take(MAX_QUERY_BYTES + 1);
        limited.read_until(b'\n', &mut self.line).context("cannot read standard input")?;
        let mut line = self.line.as_slice();
        if self.number == 1 {
            let is_utf16 = line.starts_with(b"\xff\xfe") || line.starts_with(b"\xfe\xff");
            ensure!(!is_utf16, "standard input is UTF-16; queries must be UTF-8");
            ensure!(
                line.ends_with(b"\n") || !line.trim_ascii_end().contains(&b'\r'),
                "the lines of standard input end in CR alone; queries must end in LF or CRLF"
            );
            line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        }
        if line.is_empty() {
            return Ok(None);
        }
        line = line.strip_suffix(b"\n").unwrap_or(line);
        ensure!(
            line.len() as u64 <= MAX_QUERY_BYTES,
            "line {} of standard input exceeds the limit of {} MiB on a query's length",
            self.number,
            MAX_QUERY_BYTES >> 20
        );
        Ok(Some(line.strip_suffix(b"\r").unwrap_or(line)))
    }

    fn would_block(&self) -> bool {
        !self.input.buffer().contains(&b'\n')
    }
}
