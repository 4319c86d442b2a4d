//! Comments of any form in a program: they only remove findings, and removing those that are
//! reported as unused changes no other finding.

#![no_main]

use arbitrary::Arbitrary;
use floatty::lint::Rule;
use floatty_fuzz::check;

const LINES: [&str; 12] = [
    "double total;",
    "#define K 0.1",
    "int f(float x) {",
    "float g(x) float x; {",
    "}",
    "{",
    "total += x * K;",
    "return x > 0.3;",
    "float table[] = { 0.7, K };",
    "#if 0",
    "#endif",
    "",
];

#[derive(Arbitrary, Debug)]
struct Line {
    code: u8,
    comment: Option<Comment>,
}

#[derive(Arbitrary, Debug)]
enum Comment {
    Directive { scope: u8, rules: Vec<u8> },
    Text(String),
}

impl Comment {
    fn render(&self) -> String {
        match self {
            Self::Directive { scope, rules } => {
                let names = rules.iter().map(|&index| {
                    Rule::ALL.get(usize::from(index) % 64).map_or("all", |rule| rule.name())
                });
                let scope = ["", "-function", "-file"][usize::from(*scope) % 3];
                format!("{scope}[{}]", Vec::from_iter(names).join(", "))
            }
            // These characters could end the comment or the line, or start a second directive.
            Self::Text(text) => text.replace(['*', '\n', '\r', ':'], ""),
        }
    }
}

fn render_source(lines: &[Line], has_comment: impl Fn(u32) -> bool) -> String {
    let render_line = |(line, number): (&Line, u32)| {
        let code = LINES[usize::from(line.code) % LINES.len()];
        match &line.comment {
            Some(comment) if has_comment(number) => {
                format!("{code} /* floatty: ignore{} */\n", comment.render())
            }
            Some(_) => format!("{code} /* */\n"),
            None => format!("{code}\n"),
        }
    };
    lines.iter().zip(1..).map(render_line).collect()
}

libfuzzer_sys::fuzz_target!(|lines: Vec<Line>| {
    // The lines of the unused comments, and the position and rule of each other finding.
    let check_source = |source: String| {
        let report = check::assert_properties(source.as_bytes(), &[check::configuration(0)])?;
        let (mut unused_lines, mut others) = (Vec::new(), Vec::new());
        for finding in report.findings() {
            match finding.rule {
                Rule::UnusedSuppression if finding.message.starts_with("unknown rule") => {}
                Rule::UnusedSuppression => unused_lines.push(finding.span.caret.line),
                // At the end of a file, its position depends on the length of a comment.
                Rule::Unchecked => {}
                rule => others.push((finding.span.caret, rule)),
            }
        }
        Some((unused_lines, others))
    };
    let Some((unused_lines, findings)) = check_source(render_source(&lines, |_| true)) else {
        return;
    };
    let (_, unsuppressed) = check_source(render_source(&lines, |_| false)).unwrap();
    assert!(findings.iter().all(|finding| unsuppressed.contains(finding)));
    let pruned = render_source(&lines, |number| !unused_lines.contains(&number));
    assert_eq!(check_source(pruned).unwrap().1, findings);
});
