//! Recall and precision on real code, by statement.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use floatty::dialect::Compiler::{Clang, Gcc};

use super::build::{Build, CORTEX_M0_PLUS, CORTEX_M4F, Calls, RV32F, parse_calls};
use super::soft_double_rules;
use crate::sets::{self, Set};

fn list_code_bases() -> Vec<Set> {
    if let Some(set) = sets::from_environment() {
        return vec![set];
    }
    let is_double = |name: &str| {
        ["e_", "k_", "s_"].iter().any(|prefix| name.starts_with(prefix)) && name.ends_with(".c")
    };
    let mut newlib = sets::newlib();
    newlib.files.extend(sets::files(&sets::corpus("newlib/libm/math"), is_double));
    // `stb.c` needs threads and directories.
    vec![sets::stb().without(&["stb.c"]), newlib, sets::lua()]
}

/// For each line of `source`, from 0, the number of the line on which its statement starts.
fn find_statement_starts(source: &[u8]) -> Vec<u32> {
    let (mut starts, mut start, mut depth, mut last) = (Vec::new(), 1, 0, b';');
    let mut terminator: Option<&[u8]> = None;
    for (line, number) in source.split(|&byte| byte == b'\n').zip(1..) {
        if depth <= 0 && b";{}):".contains(&last) {
            (start, depth) = (number, 0);
        }
        starts.push(start);
        let is_directive = terminator.is_none() && line.trim_ascii_start().starts_with(b"#");
        let mut rest = line;
        while let [byte, tail @ ..] = rest {
            rest = match (terminator, byte, tail) {
                (Some(end), ..) if rest.starts_with(end) => {
                    terminator = None;
                    &rest[end.len()..]
                }
                (Some(b"\"" | b"'"), b'\\', [_, tail @ ..]) => tail,
                (Some(_), ..) => tail,
                (None, b'/', [b'/', ..]) => break,
                (None, b'/', [b'*', tail @ ..]) => {
                    terminator = Some(b"*/");
                    tail
                }
                (None, b'"' | b'\'', _) => {
                    terminator = Some(&rest[..1]);
                    tail
                }
                _ if is_directive || byte.is_ascii_whitespace() => tail,
                _ => {
                    depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
                    last = *byte;
                    tail
                }
            };
        }
        terminator = terminator.filter(|&end| end == b"*/");
    }
    starts
}

#[test]
fn a_statement_spans_its_continuation_lines() {
    let source = b"a = b + /* ; */\n  c;\nif (f(')',\n  d))\n#define X (\n  e;\nf;";
    assert_eq!(find_statement_starts(source), [1, 1, 3, 3, 5, 6, 7]);
}

fn group_by_statement(calls: impl Iterator<Item = Calls>) -> Calls {
    let (mut starts, mut statements) = (BTreeMap::<PathBuf, _>::new(), Calls::new());
    // System headers have no findings.
    let is_system_header = |file: &Path| {
        file.ancestors()
            .any(|path| path.ends_with("headers/newlib") || path.ends_with("libc/include"))
    };
    for ((file, line), routines) in calls.flatten().filter(|((file, _), _)| !is_system_header(file))
    {
        let starts = (starts.entry(file.clone()))
            .or_insert_with(|| find_statement_starts(&fs::read(&file).unwrap()));
        statements.entry((file, starts[line as usize - 1])).or_default().extend(routines);
    }
    statements
}

/// Counts of statements.
#[derive(Clone, Copy, Default)]
struct Score {
    matched: usize,
    emitted: usize,
    reported: usize,
}

impl Score {
    fn recall(self) -> f64 {
        100.0 * self.matched as f64 / self.emitted as f64
    }

    fn precision(self) -> f64 {
        100.0 * self.matched as f64 / self.reported as f64
    }

    fn print(self, build: Build, name: &str) {
        let (recall, precision, emitted) = (self.recall(), self.precision(), self.emitted);
        println!(
            "{build}, {name}: {emitted} statements, recall {recall:.1}%, precision {precision:.1}%"
        );
    }
}

fn score_code_base(build: Build, set: Set) -> Score {
    let Set { name, files, flags, .. } = set.include("-isystem", "headers/newlib");
    let (version, mut needs_double) = (build.get_version(), HashMap::new());
    let emitted = group_by_statement(files.iter().map(|file| {
        parse_calls(&build.compile_cached(file, &flags, &version), |routine| {
            routine.starts_with("__")
                && *(needs_double.entry(routine.to_owned()))
                    .or_insert_with(|| build.processor.needs_double(routine))
        })
    }));
    let reported = group_by_statement(
        files.iter().map(|file| build.run_floatty(file, &flags, soft_double_rules())),
    );
    for (label, left, right) in [("missed", &emitted, &reported), ("extra", &reported, &emitted)] {
        for ((file, line), routines) in left.iter().filter(|(key, _)| !right.contains_key(key)) {
            println!("{build} {label} {}:{line} {routines:?}", file.display());
        }
    }
    let matched = emitted.keys().filter(|key| reported.contains_key(key)).count();
    let score = Score { matched, emitted: emitted.len(), reported: reported.len() };
    score.print(build, &name);
    score
}

fn assert_agreement(build: Build, min_recall: f64, min_precision: f64) {
    let scores = list_code_bases().into_iter().map(|set| score_code_base(build, set));
    let total = scores.fold(Score::default(), |total, score| Score {
        matched: total.matched + score.matched,
        emitted: total.emitted + score.emitted,
        reported: total.reported + score.reported,
    });
    total.print(build, "total");
    assert!(total.recall() >= min_recall && total.precision() >= min_precision);
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and .ci/corpus"]
fn cortex_m4f_unoptimized_gcc() {
    assert_agreement(Build::new(CORTEX_M4F, Gcc, "-O0"), 98.0, 97.0);
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and .ci/corpus"]
fn cortex_m4f_optimized_gcc() {
    assert_agreement(Build::new(CORTEX_M4F, Gcc, "-Os"), 98.0, 89.0);
}

/// When two statements end in the same call, GCC keeps one instruction for both and attributes it to
/// one line. The other statement still runs the call, but counts as a false report above.
#[test]
#[ignore = "needs arm-none-eabi-gcc and .ci/corpus"]
fn cortex_m4f_optimized_gcc_without_merged_tails() {
    let level = "-Os -fno-crossjumping -fno-tree-tail-merge";
    assert_agreement(Build::new(CORTEX_M4F, Gcc, level), 98.0, 94.0);
}

#[test]
#[ignore = "needs Clang 22, arm-none-eabi-gcc and .ci/corpus"]
fn cortex_m4f_unoptimized_clang() {
    assert_agreement(Build::new(CORTEX_M4F, Clang, "-O0"), 99.0, 98.0);
}

#[test]
#[ignore = "needs Clang 22, arm-none-eabi-gcc and .ci/corpus"]
fn cortex_m4f_optimized_clang() {
    assert_agreement(Build::new(CORTEX_M4F, Clang, "-O2"), 91.0, 87.0);
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and .ci/corpus"]
fn cortex_m0_plus_optimized_gcc() {
    assert_agreement(Build::new(CORTEX_M0_PLUS, Gcc, "-Os"), 98.0, 89.0);
}

#[test]
#[ignore = "needs riscv64-unknown-elf-gcc and .ci/corpus"]
fn rv32f_optimized_gcc() {
    assert_agreement(Build::new(RV32F, Gcc, "-Os"), 98.0, 89.0);
}
