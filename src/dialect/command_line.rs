//! A compiler's command line, as a list of flags. The last of conflicting flags takes precedence.

use alloc::string::String;
use alloc::vec::Vec;

use crate::command_line::{CommandArgument, OptionStyle, parse_arguments};

/// The flags, each spelled `-name` or `-name=value`.
#[derive(Clone, Debug, Default)]
pub(super) struct CommandLine {
    flags: Vec<String>,
    /// Every argument as it was given, with those for the linker.
    arguments: Vec<String>,
}

impl CommandLine {
    pub fn extend(&mut self, arguments: impl IntoIterator<Item: AsRef<str>>) {
        let arguments = Vec::from_iter(arguments);
        let arguments = arguments.iter().map(|argument| argument.as_ref().trim());
        self.arguments.extend(arguments.clone().map(String::from));
        for argument in parse_arguments(arguments, OptionStyle::Gnu) {
            match argument {
                CommandArgument::Option { kind, value: Some(value) }
                    if !kind.is_for_preprocessor() =>
                {
                    self.flags.push([with_single_dash(kind.name()), "=", value].concat());
                }
                CommandArgument::Other(flag)
                    if flag.starts_with(['-', '/']) && !flag.starts_with("-W") =>
                {
                    self.flags.push(with_single_dash(flag).into());
                }
                _ => {}
            }
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.flags.iter().map(String::as_str)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.iter().any(|given| given == flag)
    }

    /// Whether any argument contains `text`, even one that is passed on to the linker.
    pub fn has_argument_with(&self, text: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(text))
    }

    /// What follows `prefix` in each flag that starts with it.
    pub fn values<'a>(&'a self, prefix: &'a str) -> impl DoubleEndedIterator<Item = &'a str> {
        self.iter().filter_map(move |flag| flag.strip_prefix(prefix))
    }

    /// What follows `prefix` in the last flag that starts with it.
    pub fn value<'a>(&'a self, prefix: &'a str) -> Option<&'a str> {
        self.values(prefix).next_back()
    }

    /// The value for whichever of `alternatives` comes last on the command line.
    pub fn choice<T: Copy>(&self, alternatives: &[(&str, T)]) -> Option<T> {
        let parse = |flag| {
            alternatives
                .iter()
                .find(|alternative| alternative.0 == flag)
                .map(|alternative| alternative.1)
        };
        self.iter().rev().find_map(parse)
    }

    /// Each `-mname`, `-mno-name` and `-target-feature` in order, and whether it turns `name` on.
    pub fn machine_switches(&self) -> impl Iterator<Item = (&str, bool)> {
        self.iter().filter_map(|flag| match flag.strip_prefix("-target-feature=") {
            Some(signed) => signed.split_at_checked(1).map(|(sign, name)| (name, sign == "+")),
            None => {
                let name = flag.strip_prefix("-m")?;
                Some(name.strip_prefix("no-").map_or((name, true), |name| (name, false)))
            }
        })
    }

    /// Whether a flag such as `-fname` comes after every `-fno-name`; `None` if neither is given.
    pub fn switch(&self, flag: &str) -> Option<bool> {
        let (group, name) = flag.split_at(2);
        self.iter().rev().filter_map(|given| given.strip_prefix(group)).find_map(|rest| {
            let negated = rest.strip_prefix("no-");
            (negated.unwrap_or(rest) == name).then_some(negated.is_none())
        })
    }
}

fn with_single_dash(flag: &str) -> &str {
    flag.strip_prefix('-').filter(|rest| rest.starts_with('-')).unwrap_or(flag)
}
