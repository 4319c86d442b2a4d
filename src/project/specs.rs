//! Reads the compiler options in a GCC specs file that is not passed to GCC.
//!
//! The syntax is in "Specifying Subprocesses and the Switches to Pass to Them" in GCC's manual.

/// The specs that add options to the preprocessor or the C compiler.
const COMPILER_SPECS: [&str; 6] =
    ["cpp", "cpp_options", "cpp_unique_options", "cc1", "cc1_options", "self_spec"];

const NESTING_LIMIT: usize = 16;

/// The options that a specs file adds.
#[derive(Debug, Default)]
pub struct SpecsOptions {
    pub arguments: Vec<String>,
    /// Whether the file has a directive that may add options and was not evaluated.
    pub is_incomplete: bool,
}

/// Evaluates the specs file `text` for a command with the arguments `given`.
pub fn evaluate_specs(text: &str, given: &[&str]) -> SpecsOptions {
    let mut evaluator = Evaluator { given, output: String::new(), is_incomplete: false };
    let text = text.replace("\r\n", "\n").replace("\\\n", " ");
    let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    while let Some(line) = lines.next() {
        evaluator.is_incomplete |= line.starts_with("%include");
        let Some((name, first_line)) = line.split_once(':') else { continue };
        let body = lines.by_ref().take_while(|line| !line.is_empty());
        let body = Vec::from_iter([first_line].into_iter().chain(body)).join(" ");
        if name.strip_prefix('*').is_some_and(|name| COMPILER_SPECS.contains(&name)) {
            evaluator.expand(body.trim_start().trim_start_matches('+'), 0);
            evaluator.output.push(' ');
        }
    }
    let arguments = evaluator.output.split_whitespace().map(String::from).collect();
    SpecsOptions { arguments, is_incomplete: evaluator.is_incomplete }
}

struct Evaluator<'a> {
    given: &'a [&'a str],
    output: String,
    is_incomplete: bool,
}

impl Evaluator<'_> {
    fn expand(&mut self, mut spec: &str, depth: usize) {
        while let Some((text, directive)) = spec.split_once('%') {
            self.output += text;
            spec = if let Some(rest) = directive.strip_prefix('(') {
                // The previous value of a renamed spec holds the compiler's defaults.
                rest.split_once(')').map_or("", |(_, rest)| rest)
            } else if let Some(rest) = directive.strip_prefix('{')
                && depth < NESTING_LIMIT
                && let Some((branches, rest)) = split_outside_braces(rest, '}')
            {
                self.expand_conditional(branches, depth + 1);
                rest
            } else {
                // The rest of the spec cannot be interpreted without this directive.
                self.is_incomplete = true;
                self.output.truncate(self.output.rfind(" -").unwrap_or(0));
                return;
            };
        }
        self.output += spec;
    }

    /// Expands the first true branch of `%{condition:text; condition:text; :text}`.
    fn expand_conditional(&mut self, mut branches: &str, depth: usize) {
        while !branches.is_empty() {
            let (branch, rest) = split_outside_braces(branches, ';').unwrap_or((branches, ""));
            if let Some((condition, text)) = branch.split_once(':') {
                self.is_incomplete |= condition.contains('%');
                let is_true = |all: &str| all.split('&').all(|term| self.is_given(term.trim()));
                if condition.trim().is_empty() || condition.split('|').any(is_true) {
                    return self.expand(text, depth);
                }
            }
            branches = rest;
        }
    }

    /// Evaluates `name`, `name*` or `!name`, where `name` is an option without its first dash.
    fn is_given(&self, term: &str) -> bool {
        let name = term.trim_start_matches('!');
        let mut options = self.given.iter().filter_map(|option| option.strip_prefix('-'));
        let is_given = match name.strip_suffix('*') {
            Some(prefix) => options.any(|option| option.starts_with(prefix)),
            None => options.any(|option| option == name),
        };
        is_given != term.starts_with('!')
    }
}

fn split_outside_braces(text: &str, separator: char) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|character| {
        let is_separator = character == separator && depth == 0;
        depth += i32::from(character == '{') - i32::from(character == '}');
        is_separator
    })
}
