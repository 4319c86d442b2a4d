//! Checks calls with a real compiler, and writes its warnings and our problems in one notation.
//!
//! Clang's answer lists each warning's location: `@3` is byte 3 of the format and `#1` the first
//! argument, followed for a mismatch by the expected type. GCC's answer is `no` or nothing.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::Command;

use floatty::dialect::{Compiler, Dialect, Language};
use floatty::format_string::{Base, FormatProblem, Kind};

use crate::calls::Call;
use crate::support;

/// A compiler, a target and flags.
#[derive(Clone, Copy)]
pub struct Setting {
    pub name: &'static str,
    pub compiler: Compiler,
    pub target: &'static str,
    pub flags: &'static str,
}

impl Setting {
    pub fn dialect(&self) -> Dialect {
        let builder = Dialect::builder(self.target.parse().unwrap()).compiler(self.compiler);
        builder.flags(self.flags.split_whitespace()).build().unwrap()
    }

    /// The compiler, set to give the warnings of the `format` rule and no others.
    pub fn command(&self) -> Command {
        let mut command = match self.compiler {
            Compiler::Clang => support::clang(),
            _ => support::gcc(),
        };
        match self.compiler {
            Compiler::Clang => command
                .args(["-target", self.target, "-fno-caret-diagnostics", "-ferror-limit=0"])
                .args(["-Wno-everything", "-Wformat", "-Wno-format-security"]),
            _ => command.args(["-fdiagnostics-plain-output", "-Wno-psabi", "-Wformat"]),
        };
        command.args(["-Wno-format-overflow", "-Wno-format-truncation", "-Wno-nonnull"]);
        command.args(["-fsyntax-only", "-x", "c"]).args(self.flags.split_whitespace());
        command
    }

    /// The compiler's answer to each call.
    pub fn ask(&self, calls: &[Call]) -> Vec<String> {
        let (source, columns) = source(&self.dialect(), calls);
        let run = support::run(self.command().arg("-"), source);
        let errors: Vec<_> =
            run.stderr.lines().filter(|line| line.contains("error")).take(5).collect();
        assert_eq!(run.code, Some(0), "{}: {errors:#?}", self.name);
        let mut answers = vec![Vec::new(); calls.len()];
        for warning in run.stderr.lines().filter(|line| line.contains("[-Wformat")) {
            let mut parts = warning.splitn(4, ':').skip(1);
            let mut number = || parts.next().unwrap().parse::<usize>().unwrap();
            let (index, column) = (number() - 1, number());
            answers[index].push(match self.compiler {
                Compiler::Clang => format_location(&calls[index], &columns[index], column, warning),
                _ => "no".into(),
            });
        }
        answers.into_iter().map(join).collect()
    }

    /// Our answer, in the compiler's notation.
    pub fn answer(&self, problems: &[FormatProblem]) -> String {
        let describe = |problem: &FormatProblem| match (problem.kind, problem.argument) {
            _ if self.compiler == Compiler::Gcc => "no".into(),
            (Kind::Mismatch { expected, .. }, Some(index)) if problem.points_at_argument() => {
                let is_vector =
                    matches!(expected.base, Base::Arithmetic(ty) if ty.vector().is_some());
                format!(
                    "#{}{}",
                    index + 1,
                    if is_vector { "".into() } else { format!(" {expected}") }
                )
            }
            (_, Some(index)) if problem.points_at_argument() => format!("#{}", index + 1),
            _ => format!("@{}", problem.caret),
        };
        join(problems.iter().map(describe).collect())
    }
}

fn join(mut locations: Vec<String>) -> String {
    locations.sort();
    locations.dedup();
    locations.join(";")
}

/// Where a warning points, given the columns of the format's first byte and of each argument.
fn format_location(call: &Call, columns: &[usize], column: usize, warning: &str) -> String {
    if let Some(index) = columns[1..].iter().position(|&start| start == column) {
        return format!("#{}{}", index + 1, expected(warning).unwrap_or_default());
    }
    let mut offset = column.saturating_sub(columns[0]);
    let bytes = call.format.bytes().take_while(|&byte| {
        offset.checked_sub(if byte == 0 { 4 } else { 1 }).inspect(|&left| offset = left).is_some()
    });
    format!("@{}", bytes.count())
}

fn expected(warning: &str) -> Option<String> {
    let named = warning.split_once("format specifies type '")?.1.split_once(" but ")?.0;
    let resolved = named.rsplit("(aka '").next()?.split('\'').next()?;
    (!named.contains("vector")).then(|| format!(" {resolved}"))
}

/// A C file with one call a line, the first on line 1, and the columns in each.
pub fn source(dialect: &Dialect, calls: &[Call]) -> (String, Vec<Vec<usize>>) {
    let mut variables = BTreeMap::new();
    let (mut body, mut columns) = (String::new(), Vec::new());
    for (index, call) in calls.iter().enumerate() {
        // Short functions keep the compilers' time linear.
        let mut line =
            if index % 50 == 0 { format!("}} void f{index}(void) {{") } else { "".into() };
        write!(line, "{}(\"", call.function()).unwrap();
        let mut starts = vec![line.len() + 1];
        write!(line, "{}\"", call.format.replace('\0', "\\000")).unwrap();
        for name in &call.types {
            let count = variables.len();
            starts.push(line.len() + 3);
            write!(line, ", v{}", variables.entry(name).or_insert(count)).unwrap();
        }
        writeln!(body, "{line});").unwrap();
        columns.push(starts);
    }
    let mut text = prelude(dialect);
    let space = if dialect.language() == Language::OpenCl { "__constant" } else { "" };
    for (name, number) in variables {
        writeln!(text, "extern {} {space} v{number};", declared(name)).unwrap();
    }
    (format!("{text}void first(void) {{\n#line 1\n{body}}}\n"), columns)
}

/// A specifier for any type name, which keeps a typedef visible to the compiler.
fn declared(name: &str) -> String {
    if name.contains(['[', '(']) && !name.starts_with("_BitInt") {
        return format!("__typeof__({name})");
    }
    name.into()
}

fn prelude(dialect: &Dialect) -> String {
    let mut text = String::from("enum e { E }; struct s { int x; };\n");
    if dialect.language() == Language::OpenCl {
        let fp16 = "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n";
        return text + fp16;
    }
    text += "typedef __SIZE_TYPE__ size_t; typedef __PTRDIFF_TYPE__ ptrdiff_t;
        typedef __INTMAX_TYPE__ intmax_t; typedef __UINT8_TYPE__ uint8_t;
        typedef __WINT_TYPE__ wint_t;
        #ifdef __cplusplus
        #define _Bool bool
        extern \"C\" {
        #else
        typedef __WCHAR_TYPE__ wchar_t;
        typedef __CHAR16_TYPE__ char16_t; typedef __CHAR32_TYPE__ char32_t;
        #endif
        int printf(const char *, ...), scanf(const char *, ...);
        #ifdef __cplusplus
        }
        #endif\n";
    text
}
