//! The lexer, the source map, the preprocessor and the built-in headers.

mod against_clang;
mod headers;
mod input;
mod intrinsics;
mod limits;
mod locations;
mod search;
#[path = "../../../../tests/support/tools.rs"]
mod support;

use std::iter;
use std::path::Path;

use crate::c::preprocess::{Cache, Preprocessor, PreprocessorErrorKind, Setup};
use crate::dialect::Dialect;
use crate::ir::PreprocessorFacts;
use crate::source::{Input, Sources, Token, TokenKind};

const LINUX: &str = "x86_64-linux-gnu";

fn dialect(target: &str, flags: &[&str]) -> Dialect {
    Dialect::builder(target.parse().unwrap()).flags(flags).build().unwrap()
}

fn setup(target: &str, flags: &[&str], directory: &Path) -> Setup {
    let owned: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
    Setup::new(&dialect(target, flags), &owned, directory).unwrap()
}

fn text(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Input<'_> {
    Input::Text { name: Path::new("a.c"), bytes: bytes.as_ref() }
}

/// The result of preprocessing a translation unit.
struct Output {
    tokens: Vec<Token>,
    spellings: Vec<String>,
    problems: Vec<PreprocessorErrorKind>,
    facts: PreprocessorFacts,
}

/// What a front end keeps from one translation unit to the next.
#[derive(Default)]
struct Session {
    sources: Sources,
    cache: Cache,
}

fn read(Session { sources, cache }: &mut Session, setup: &Setup, input: Input) -> Output {
    let mut pp = Preprocessor::new(sources, cache, setup, input).unwrap();
    let tokens: Vec<_> =
        iter::repeat_with(|| pp.next()).take_while(|token| token.kind != TokenKind::Eof).collect();
    let problems = pp.take_problems().into_iter().map(|problem| problem.kind).collect();
    let facts = pp.facts;
    let spell =
        |token: &Token| String::from_utf8_lossy(token.spelling(&sources.names)).into_owned();
    Output { spellings: tokens.iter().map(spell).collect(), tokens, problems, facts }
}

fn read_text(source: &(impl AsRef<[u8]> + ?Sized)) -> Output {
    read(&mut Session::default(), &setup(LINUX, &[], Path::new("")), text(source))
}
