//! Checking format strings: allocations and time in the library, and a batch against Clang.
//!
//! `cargo bench --bench format_string -- ratios` prints the comparison alone.

#![allow(dead_code, reason = "the tests use more of the shared modules")]

#[path = "../../tests/format_string/calls.rs"]
mod calls;
#[path = "../../tests/format_string/oracle.rs"]
mod oracle;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::hint::black_box;

use calls::{Call, Generator};
use criterion::{Criterion, Throughput};
use floatty::dialect::{Compiler, Dialect};
use floatty::format_string::{Argument, Arguments, Family};
use oracle::Setting;

const SETTING: Setting =
    Setting { name: "x86_64", compiler: Compiler::Clang, target: "x86_64-linux-gnu", flags: "" };
const CALLS: usize = 40_000;

fn main() {
    let dialect = SETTING.dialect();
    let mut generator = Generator::new(&dialect, 77);
    let mixed: Vec<_> = (0..CALLS).map(|_| generator.call()).collect();
    let (correct, invalid): (Vec<_>, Vec<_>) =
        mixed.iter().cloned().partition(|call| call.problems(&dialect).is_empty());

    let typed = with_arguments(&dialect, &correct);
    let allocations = allocation_counter::measure(|| check_all(&dialect, &typed)).count_total;
    println!("{} correct calls: {allocations} allocations", correct.len());
    for (name, calls) in [("correct", &correct), ("mixed", &mixed)] {
        batch::compare(name, calls);
    }

    let mut criterion = Criterion::default().configure_from_args();
    for (name, calls) in [("correct", &correct), ("invalid", &invalid)] {
        let typed = with_arguments(&dialect, calls);
        criterion
            .benchmark_group("library")
            .throughput(Throughput::Elements(calls.len() as u64))
            .bench_function(name, |bencher| bencher.iter(|| check_all(&dialect, &typed)));
    }
}

fn with_arguments<'a>(dialect: &Dialect, calls: &'a [Call]) -> Vec<(&'a Call, Vec<Argument<'a>>)> {
    calls.iter().map(|call| (call, call.arguments(dialect))).collect()
}

fn check_all(dialect: &Dialect, calls: &[(&Call, Vec<Argument>)]) {
    for (call, arguments) in calls {
        let (function, arguments) = (call.family.into(), Arguments::Listed(arguments));
        black_box(dialect.format_call(function, call.format.as_bytes(), arguments));
    }
}

mod batch {
    use std::fs::{self, File};
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use super::{Call, Family, SETTING, oracle, support};

    /// Times whole processes: Clang on a file of the calls, and `floatty printf` plus
    /// `floatty scanf` on the same calls as queries.
    pub fn compare(name: &str, calls: &[Call]) {
        let directory = tempfile::tempdir().unwrap();
        let best = |command: &mut Command, input: String| -> Option<Duration> {
            let path = directory.path().join("input");
            fs::write(&path, input).unwrap();
            let time = |_| {
                command.stdin(File::open(&path).unwrap());
                let start = Instant::now();
                let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
                assert!(matches!(status.code(), Some(0 | 1)), "{command:?}: {status}");
                Some(start.elapsed())
            };
            (0..5).map(time).min()?
        };
        let ours =
            [(Family::Printf, "printf"), (Family::Scanf, "scanf")].map(|(family, command)| {
                let query = |call: &Call| format!("{}\t{}\n", call.format, call.types.join("\t"));
                let queries =
                    calls.iter().filter(|call| call.family == family).map(query).collect();
                let arguments = [command, "--target", SETTING.target, "--output", "json"];
                best(support::floatty().args(arguments), queries).unwrap()
            });
        let ours: Duration = ours.iter().sum();
        let source = oracle::source(&SETTING.dialect(), calls).0;
        match best(SETTING.command().arg("-"), source) {
            Some(clang) => println!(
                "{} {name} calls: floatty {ours:.1?}, Clang {clang:.1?}: {:.1} times as fast",
                calls.len(),
                clang.as_secs_f64() / ours.as_secs_f64()
            ),
            None => println!("{} {name} calls: floatty {ours:.1?}; Clang is absent", calls.len()),
        }
    }
}
