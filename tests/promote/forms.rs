//! The queries of `forms.txt`, which try each language's grammar where the generated ones do not.
//!
//! A line that starts with `@` names the settings for the queries below it.

use crate::cases::{Case, Extra};
use crate::compare::{self, Counts};
use crate::dialects::{self, Setting};
use crate::oracle::{self, Answer};
use crate::{recording, support};

#[test]
fn expr_agrees_with_the_compilers_on_each_form() {
    let (settings, mut groups) = (dialects::all(), Vec::new());
    for section in include_str!("forms.txt").split("@ ").skip(1) {
        let (names, queries) = section.split_once('\n').unwrap();
        for name in names.split(' ') {
            let setting = settings.iter().find(|setting| setting.name() == name).expect(name);
            groups.push((setting, queries.lines().map(case).collect::<Vec<_>>()));
        }
    }
    let format_heading = |setting: &Setting, cases: &[Case]| {
        format!("# {}", recording::format_heading(&setting.name(), cases))
    };
    let text = support::recording("promote/forms.txt", || {
        let mut text = String::new();
        for (setting, cases) in &groups {
            text += &(format_heading(setting, cases) + "\n");
            text.extend(oracle::ask(setting, cases).iter().map(|answer| format!("{answer}\n")));
        }
        text
    });
    let (mut lines, mut counts) = (text.lines(), Counts::default());
    for (setting, cases) in groups {
        assert_eq!(
            lines.next(),
            Some(format_heading(setting, &cases).as_str()),
            "the recording is stale"
        );
        let known: Vec<_> =
            cases.into_iter().map(|case| (case, Answer::parse(lines.next().unwrap()))).collect();
        compare::compare(setting, &known, &mut counts);
    }
    assert_eq!(lines.next(), None, "the recording is stale");
    assert!(counts.disagreements == 0 && counts.excluded.is_empty(), "{counts:?}");
}

#[test]
fn query_uses_command_line_macros_and_headers() {
    let mut expr = support::floatty();
    expr.args("expr --target avr -- -DN=3 -Dfloat=long -include limits.h".split(' '));
    let answers = support::run(&mut expr, "N * CHAR_BIT\nfloat f; f\n").stdout;
    assert!(answers.contains("value       24\n"), "{answers}");
    assert!(answers.contains("type        long\n"), "{answers}");
}

#[test]
fn a_variadic_call_passes_arrays_and_functions_as_pointers() {
    let queries = "const float a[2][3]; a\nfloat g(float); g\nfloat *const p = 0; p\n";
    let answers =
        support::run(support::floatty().args(["expr", "--output", "json"]), queries).stdout;
    let answers = answers.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    let varargs: Vec<_> = answers.map(|answer| answer["vararg"].clone()).collect();
    assert_eq!(varargs, ["const float (*)[3]", "float (*)(float)", "float *"]);
}

#[test]
fn syntax_error_in_header_fails_query() {
    let run = support::run(support::floatty().args(["expr", "((\n#include <stddef.h>\n"]), "");
    assert_eq!((run.stdout.as_str(), run.code), ("error: a header breaks the query\n", Some(1)));
}

fn case(query: &str) -> Case {
    match query.rsplit_once("; ") {
        Some((declarations, expression)) => Case {
            declarations: format!("{declarations}; "),
            expression: expression.into(),
            extra: Extra::Nothing,
        },
        None => Case::constant(query.into()),
    }
}
