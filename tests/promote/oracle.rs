//! Runs a live compiler on many cases in few invocations.

use std::collections::HashSet;
use std::fmt;

use floatty::dialect::Compiler;

use crate::cases::{Case, Extra};
use crate::dialects::Setting;
use crate::{clang, gcc};

/// What a compiler says of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Rejected,
    Crashed,
    /// `extra` is the evaluation format or the bits, if asked for and seen. `vararg` is empty in
    /// a language without variadic calls.
    Typed {
        ty: String,
        vararg: String,
        extra: String,
    },
}

impl Answer {
    pub fn is_typed(&self) -> bool {
        matches!(self, Self::Typed { .. })
    }

    pub fn parse(line: &str) -> Self {
        match line.split(';').collect::<Vec<_>>()[..] {
            ["refused"] => Self::Rejected,
            ["crashed"] => Self::Crashed,
            [ty, vararg, extra] => {
                let vararg = if vararg == "=" { ty } else { vararg };
                Self::Typed { ty: ty.into(), vararg: vararg.into(), extra: extra.into() }
            }
            _ => panic!("not an answer: {line}"),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected => f.write_str("refused"),
            Self::Crashed => f.write_str("crashed"),
            Self::Typed { ty, vararg, extra } if ty == vararg => write!(f, "{ty};=;{extra}"),
            Self::Typed { ty, vararg, extra } => write!(f, "{ty};{vararg};{extra}"),
        }
    }
}

/// The most cases in one run, which bounds the cost of finding one that crashes the compiler.
const MAX_BATCH_SIZE: usize = 2000;

pub fn ask(setting: &Setting, cases: &[Case]) -> Vec<Answer> {
    let is_clang = setting.compiler == Compiler::Clang;
    let types = if is_clang { clang::types } else { gcc::types };
    let extras = if is_clang { clang::extras } else { gcc::extras };
    let cases: Vec<_> = cases.iter().collect();
    let typed = cases
        .chunks(MAX_BATCH_SIZE)
        .flat_map(|batch| isolate(batch, &|cases| types(setting, cases)));
    let mut answers: Vec<_> = typed.map(|answer| answer.unwrap_or(Answer::Crashed)).collect();
    let (asked, mut open): (Vec<_>, Vec<_>) = cases
        .into_iter()
        .zip(&mut answers)
        .filter(|(case, answer)| has_extra(case, answer))
        .unzip();
    let seen = asked
        .chunks(MAX_BATCH_SIZE)
        .flat_map(|batch| isolate(batch, &|cases| extras(setting, cases)));
    let x87 = std::cell::LazyCell::new(|| x87_formats(setting));
    for (answer, seen) in open.iter_mut().zip(seen) {
        if let (Answer::Typed { ty, extra, .. }, Some(seen)) = (answer, seen) {
            let is_x87 = !ty.contains("vector") && x87.contains(&seen.as_str());
            *extra = if is_x87 { "x86_fp80".into() } else { seen };
        }
    }
    answers
}

fn has_extra(case: &Case, answer: &Answer) -> bool {
    let Answer::Typed { ty, .. } = answer else { return false };
    let is_floating =
        ["loat", "double", "f16", "fp16", "half", "ibm"].iter().any(|part| ty.contains(part));
    match case.extra {
        Extra::Nothing => false,
        Extra::Evaluation => is_floating,
        Extra::Bits => !ty.contains("_Complex"),
    }
}

/// Runs `cases` together, or in halves where the compiler fails; `None` for a case that fails
/// alone.
fn isolate<T>(cases: &[&Case], run: &dyn Fn(&[&Case]) -> Option<Vec<T>>) -> Vec<Option<T>> {
    match run(cases) {
        Some(answers) => {
            assert_eq!(answers.len(), cases.len());
            answers.into_iter().map(Some).collect()
        }
        None if cases.len() == 1 => vec![None],
        None => cases.chunks(cases.len().div_ceil(2)).flat_map(|half| isolate(half, run)).collect(),
    }
}

/// The formats whose additions the assembly does on the x87.
fn x87_formats(setting: &Setting) -> Vec<&'static str> {
    let assembly =
        if setting.compiler == Compiler::Clang { clang::assembly } else { gcc::assembly };
    let is_x86 = setting.target.starts_with("x86_64") || setting.target.starts_with("i686");
    let is_on_x87 = |ty: &&str| {
        let source = format!("{ty} a, b; void f(void) {{ a += b; }}");
        is_x86 && assembly(setting, &source).contains("fadd")
    };
    ["float", "double"].into_iter().filter(is_on_x87).collect()
}

/// Each diagnostic's line number, with the text after its position.
pub fn diagnostics(stderr: &str) -> impl Iterator<Item = (usize, &str)> {
    stderr.lines().filter_map(|line| {
        let mut parts = line.splitn(4, ':').skip(1);
        Some((parts.next()?.parse().ok()?, parts.nth(1)?.trim_start()))
    })
}

pub fn lines_with_errors(stderr: &str) -> HashSet<usize> {
    diagnostics(stderr)
        .filter(|(_, text)| text.starts_with("error") || text.starts_with("sorry"))
        .map(|(line, _)| line)
        .collect()
}

/// A function for each evaluation, and an object for each constant, named by the case's index.
pub fn extras_source(
    cases: &[&Case],
    function: &str,
    object: &str,
    type_of: &str,
    keep: &str,
) -> String {
    let lines = cases.iter().enumerate().map(
        |(index, Case { declarations, expression, extra })| match extra {
            Extra::Bits => {
                format!("{object} {type_of}({expression}) case_{index}_ = {expression};\n")
            }
            _ => format!(
                "{function} void case_{index}_(void) {{ {declarations} {keep}({expression}); }}\n"
            ),
        },
    );
    lines.collect()
}

/// The index in a name that [`extras_source`] made, if `line` has one.
pub fn case_index(line: &str) -> Option<usize> {
    line.split_once("case_")?.1.split_once('_')?.0.parse().ok()
}
