//! Splits a compiler's arguments into options and their values.

use alloc::collections::VecDeque;
use core::iter;

use super::microsoft::MICROSOFT_OPTIONS;
use super::nvcc::NVCC_OPTIONS;
use super::options::{Arity, GNU_OPTIONS, Meaning, OptionKind, OptionRow, OptionStyle};
use super::vendor::{ARMCC_OPTIONS, COMMON_OPTIONS, IAR_OPTIONS, TI_OPTIONS};

/// One argument of a compiler, or an option together with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandArgument<'a> {
    /// An option that takes a value.
    Option {
        /// Its meaning.
        kind: OptionKind,
        /// Its value; `None` if the command line ends first.
        value: Option<&'a str>,
    },
    /// Any other option, or an input file.
    Other(&'a str),
}

/// Parses `arguments`, which exclude the program's name, and translates them to GNU's options.
///
/// `-Xclang`, `-Xpreprocessor`, `-Wp,` and `/clang:` are replaced by the arguments that they
/// forward. Options that name an output or are for another tool are dropped with their values.
pub fn parse_arguments<'a>(
    arguments: impl IntoIterator<Item = &'a str>,
    style: OptionStyle,
) -> impl Iterator<Item = CommandArgument<'a>> {
    let mut parser = Parser { arguments: arguments.into_iter(), style, pending: VecDeque::new() };
    iter::from_fn(move || parser.parse_next())
}

struct Parser<'a, I> {
    arguments: I,
    style: OptionStyle,
    /// The GNU arguments that an alias or `-Wp,` stands for.
    pending: VecDeque<&'a str>,
}

impl<'a, I: Iterator<Item = &'a str>> Parser<'a, I> {
    fn parse_next(&mut self) -> Option<CommandArgument<'a>> {
        loop {
            let (argument, style) = self.read_argument()?;
            let Some((row, joined)) = find_option(argument, style) else {
                return Some(CommandArgument::Other(argument));
            };
            let value = joined.or_else(|| Some(self.read_argument()?.0));
            match row.meaning {
                Meaning::Value(kind)
                    if style == OptionStyle::Nvcc && kind.is_for_preprocessor() =>
                {
                    let value = value.map(|list| self.split_values(kind, list));
                    return Some(CommandArgument::Option { kind, value });
                }
                Meaning::Value(kind) => return Some(CommandArgument::Option { kind, value }),
                Meaning::ForwardList => (value?.trim_matches('"').rsplit([',', ' ']))
                    .filter(|argument| !argument.is_empty())
                    .for_each(|argument| self.pending.push_front(argument)),
                Meaning::Alias(arguments) => {
                    arguments.rsplit(' ').for_each(|argument| self.pending.push_front(argument))
                }
                Meaning::LinkerArguments => return None,
                Meaning::Forward | Meaning::Ignored => {}
            }
        }
    }

    /// Returns the first value in nvcc's `list`, and queues an option of `kind` for each other.
    fn split_values(&mut self, kind: OptionKind, list: &'a str) -> &'a str {
        let is_quoted = kind == OptionKind::Define && list.contains(['\\', '"', '(']);
        let Some((first, rest)) = list.split_once(',').filter(|_| !is_quoted) else { return list };
        for value in rest.rsplit(',') {
            self.pending.push_front(value);
            self.pending.push_front(kind.name());
        }
        first
    }

    /// The next argument and its style, without the option that forwards it.
    fn read_argument(&mut self) -> Option<(&'a str, OptionStyle)> {
        loop {
            let (argument, style) = match self.pending.pop_front() {
                Some(argument) => (argument, OptionStyle::Gnu),
                None => (self.arguments.next()?, self.style),
            };
            if let Some(list) = argument.strip_prefix("-Wp,") {
                list.rsplit(',').for_each(|argument| self.pending.push_front(argument));
                continue;
            }
            // Matching every value against the table would double the time for a large database.
            let may_forward = argument.starts_with("-X") || style == OptionStyle::Microsoft;
            match may_forward.then(|| find_option(argument, style)).flatten() {
                Some((OptionRow { meaning: Meaning::Forward, .. }, joined)) => {
                    let forwarded = joined.or_else(|| self.pending.pop_front());
                    self.pending.push_front(forwarded.or_else(|| self.arguments.next())?);
                }
                _ => return Some((argument, style)),
            }
        }
    }
}

/// The row for `argument`, and the value unless that is the next argument.
fn find_option(argument: &str, style: OptionStyle) -> Option<(&'static OptionRow, Option<&str>)> {
    let find_vendor_row =
        |rows| find_row(rows, argument).or_else(|| find_row(COMMON_OPTIONS, argument));
    let (row, joined) = match style {
        OptionStyle::Gnu => find_row(GNU_OPTIONS, argument),
        OptionStyle::Microsoft => find_row(MICROSOFT_OPTIONS, argument.strip_prefix(['/', '-'])?)
            .or_else(|| find_row(GNU_OPTIONS, argument)),
        OptionStyle::Nvcc => {
            find_row(NVCC_OPTIONS, argument).or_else(|| find_row(GNU_OPTIONS, argument))
        }
        OptionStyle::Iar => find_vendor_row(IAR_OPTIONS),
        OptionStyle::Armcc => find_vendor_row(ARMCC_OPTIONS),
        OptionStyle::TexasInstruments => find_vendor_row(TI_OPTIONS),
    }?;
    // Intel's compilers select a processor with `-xHost` or `-xCORE-AVX2`.
    let is_processor = |value: &str| !value.starts_with(char::is_lowercase) || value == "host";
    (row.meaning != Meaning::Value(OptionKind::Language) || !joined.is_some_and(is_processor))
        .then_some((row, joined))
}

fn find_row<'a>(
    rows: &'static [OptionRow],
    argument: &'a str,
) -> Option<(&'static OptionRow, Option<&'a str>)> {
    rows.iter().find_map(|row| {
        let joined = match (row.arity, argument.strip_prefix(row.name)?) {
            (Arity::Flag, rest @ "") | (Arity::Joined, rest) => Some(rest),
            (_, "") => None,
            (Arity::JoinedOrSeparate, rest) => Some(rest),
            (Arity::EqualsOrSeparate, rest) => Some(rest.strip_prefix('=')?),
            (Arity::Flag | Arity::Separate, _) => return None,
        };
        Some((row, joined))
    })
}
