//! What the command line needs before clap reads it.

use std::ffi::OsString;

/// Splits the arguments into clap's and the compiler flags that follow `--`.
///
/// A query may start with a dash (`-inf`, `-1.0f`) and options may follow it, which clap cannot
/// express. So a query command's queries are moved behind a `--` of their own.
pub fn split_arguments(
    mut arguments: impl Iterator<Item = OsString>,
    program: clap::Command,
) -> (Vec<OsString>, Vec<String>) {
    let mut clap_arguments: Vec<_> =
        arguments.by_ref().take_while(|argument| argument != "--").collect();
    let flags = arguments.map(|flag| flag.to_string_lossy().into_owned()).collect();
    let command = clap_arguments.get(1).and_then(|name| program.find_subcommand(name));
    if let Some(command) =
        command.filter(|command| !matches!(command.get_name(), "check" | "server"))
    {
        let rest = clap_arguments.split_off(2);
        clap_arguments.extend(move_queries_last(rest, command));
    }
    (clap_arguments, flags)
}

fn move_queries_last(arguments: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    let takes_value = |name: &str| {
        command
            .get_arguments()
            .any(|option| option.get_long() == Some(name) && option.get_action().takes_values())
    };
    let (mut options, mut queries) = (Vec::new(), vec![OsString::from("--")]);
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        match argument.to_str().and_then(|text| text.strip_prefix("--")) {
            Some(name) if takes_value(name) => {
                options.push(argument);
                options.extend(arguments.next());
            }
            Some(name) if name.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                options.push(argument);
            }
            _ if argument == "-h" => options.push(argument),
            _ => queries.push(argument),
        }
    }
    options.append(&mut queries);
    options
}
