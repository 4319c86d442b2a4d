//! The library against Clang 22 and GCC 16.

use std::collections::BTreeMap;

use floatty::dialect::Compiler::{self, Clang, Gcc};
use floatty::dialect::Dialect;
use floatty::format_string::Argument;

use crate::calls::{self, Call, Generator};
use crate::oracle::Setting;
use crate::support;

pub const fn setting(
    name: &'static str,
    compiler: Compiler,
    target: &'static str,
    flags: &'static str,
) -> Setting {
    Setting { name, compiler, target, flags }
}

pub const LINUX: &str = "x86_64-unknown-linux-gnu";

pub const SETTINGS: [Setting; 18] = [
    setting("x86_64", Clang, LINUX, ""),
    setting("i686-gnu89", Clang, "i686-unknown-linux-gnu", "-msse2 -std=gnu89"),
    setting("aarch64", Clang, "aarch64-unknown-linux-gnu", ""),
    setting("cortex-m", Clang, "thumbv7em-none-eabihf", "-fshort-enums"),
    setting("ppc64le", Clang, "powerpc64le-unknown-linux-gnu", ""),
    setting("msvc", Clang, "x86_64-pc-windows-msvc", ""),
    setting("mingw32", Clang, "i686-w64-windows-gnu", "-msse2"),
    setting("apple", Clang, "arm64-apple-macosx", ""),
    setting("android", Clang, "aarch64-linux-android", ""),
    setting("avr", Clang, "avr", ""),
    setting("c++", Clang, LINUX, "-x c++"),
    setting("opencl", Clang, "spir64", "-x cl"),
    setting("opencl-no-fp64", Clang, "spir64", "-x cl -Xclang -cl-ext=-cl_khr_fp64"),
    setting("gcc-x86_64", Gcc, LINUX, ""),
    setting("gcc-i686-gnu89", Gcc, LINUX, "-m32 -std=gnu89"),
    setting("gcc-long-double-64", Gcc, LINUX, "-mlong-double-64"),
    setting("gcc-long-double-128", Gcc, LINUX, "-mlong-double-128"),
    setting("gcc-c++", Gcc, LINUX, "-x c++"),
];

pub fn random_calls(dialect: &Dialect, seed: u64, count: usize) -> Vec<Call> {
    let mut generator = Generator::new(dialect, seed);
    (0..count).map(|_| generator.call()).collect()
}

fn grid(dialect: &Dialect) -> Vec<Call> {
    let (types, mut grid) = (calls::types(dialect), Vec::new());
    for &family in calls::families(dialect) {
        for format in calls::directives(dialect, family) {
            let call =
                |ty: &String| Call { family, format: format.clone(), types: vec![ty.clone()] };
            grid.extend(types.iter().map(call));
        }
    }
    grid
}

/// The calls on which we and the compiler differ.
fn differences(setting: &Setting, answered: impl Iterator<Item = (Call, String)>) -> Vec<String> {
    let dialect = setting.dialect();
    let differ = |(call, theirs): (Call, String)| {
        let ours = setting.answer(&call.problems(&dialect));
        (ours != theirs)
            .then(|| format!("{}: {call}: ours {ours:?}, theirs {theirs:?}", setting.name))
    };
    answered.filter_map(differ).collect()
}

fn assert_none(differences: &[String]) {
    assert!(
        differences.is_empty(),
        "{} differences:\n{}",
        differences.len(),
        differences.join("\n")
    );
}

#[test]
fn recorded_calls_get_the_compilers_answers() {
    let mut all = Vec::new();
    for (setting, seed) in SETTINGS.iter().zip(0..) {
        let recording =
            support::recording(&format!("format_string/{}.calls", setting.name), || {
                let calls = random_calls(&setting.dialect(), seed, 1200);
                let answered = calls.iter().zip(setting.ask(&calls));
                answered.map(|(call, answer)| format!("{call}|{answer}\n")).collect()
            });
        assert_eq!(recording.lines().count(), 1200);
        let answered = recording.lines().map(|line| line.rsplit_once('|').unwrap());
        all.extend(differences(
            setting,
            answered.map(|(call, answer)| (Call::parse(call), answer.into())),
        ));
    }
    assert_none(&all);
}

/// A line for each set of types that some directives take: a `+` or `-` for each of
/// [`calls::types`], then the family and those directives.
fn record_grid(setting: &Setting) -> String {
    let dialect = setting.dialect();
    let (types, grid) = (calls::types(&dialect), grid(&dialect));
    let answers = setting.ask(&grid);
    let mut rows = BTreeMap::<_, String>::new();
    for (calls, answers) in grid.chunks(types.len()).zip(answers.chunks(types.len())) {
        let cells: String =
            answers.iter().map(|answer| if answer.is_empty() { '+' } else { '-' }).collect();
        *rows.entry((calls[0].function(), cells)).or_default() += &format!(" {}", calls[0].format);
    }
    let rows =
        rows.iter().map(|((function, cells), formats)| format!("{cells} {function}{formats}\n"));
    format!("{}\n{}", types.join(","), rows.collect::<String>())
}

#[test]
fn every_directive_takes_the_types_that_the_compilers_take() {
    let mut wrong = Vec::new();
    for setting in SETTINGS {
        let name = format!("format_string/{}.grid", setting.name);
        let (recording, dialect) =
            (support::recording(&name, || record_grid(&setting)), setting.dialect());
        let (types, rows) = recording.split_once('\n').unwrap();
        let types: Vec<_> =
            types.split(',').map(|name| Argument::parse(&dialect, name).unwrap()).collect();
        for row in rows.lines() {
            let [cells, function, formats @ ..] = &row.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{name}: {row}");
            };
            let check = if *function == "scanf" { Dialect::scanf } else { Dialect::printf };
            for format in formats {
                for (ty, cell) in types.iter().zip(cells.chars()) {
                    if check(&dialect, format, &[*ty]).is_empty() != (cell == '+') {
                        wrong.push(format!(
                            "{}: {function} \"{format}\",{ty}: ours differs from {cell}",
                            setting.name
                        ));
                    }
                }
            }
        }
    }
    assert_none(&wrong);
}

#[test]
#[ignore = "needs Clang 22 and GCC 16"]
fn fresh_calls_get_the_live_compilers_answers() {
    let mut all = Vec::new();
    for (setting, seed) in SETTINGS.iter().zip(1000..) {
        let dialect = setting.dialect();
        let calls = [grid(&dialect), random_calls(&dialect, seed, 10_000)].concat();
        let answers = setting.ask(&calls);
        let accepted = answers.iter().filter(|answer| answer.is_empty()).count();
        println!("{}: {} calls, {accepted} accepted", setting.name, calls.len());
        all.extend(differences(setting, calls.into_iter().zip(answers)));
    }
    assert_none(&all);
}
