//! CPU time and peak memory of `floatty check`, with all rules on one core, beside compilers that
//! read the same files.
//!
//! ```sh
//! .ci/corpus
//! cargo bench --bench check [-- PART_OF_A_NAME]
//! ```
//!
//! `FLOATTY_FILES`, `FLOATTY_TARGET` and `FLOATTY_FLAGS` name other code, as for `tests/corpus`.

mod baseline;
#[path = "../../tests/corpus/sets.rs"]
mod sets;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use sets::Set;
use wait4::Wait4;

/// Each figure is the best of at least this many runs, and of more until they add up to `MIN_TOTAL_CPU_TIME`.
const MIN_RUN_COUNT: usize = 2;
const MIN_TOTAL_CPU_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
struct Cost {
    cpu: Duration,
    peak_bytes: u64,
}

impl Cost {
    /// The cost of running `commands` one after another, unless one is missing or fails.
    fn measure_sequence(commands: &mut [Command]) -> Option<Self> {
        commands.iter_mut().try_fold(Self::default(), |cost, command| {
            let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
            let outcome = child.wait4().ok().filter(|outcome| outcome.status.success())?;
            Some(cost.add_sequential(Self {
                cpu: outcome.rusage.utime + outcome.rusage.stime,
                peak_bytes: outcome.rusage.maxrss,
            }))
        })
    }

    fn measure_fastest(mut commands: Vec<Command>) -> Option<Self> {
        let mut costs: Vec<Self> = Vec::new();
        while costs.len() < MIN_RUN_COUNT
            || costs.iter().map(|cost| cost.cpu).sum::<Duration>() < MIN_TOTAL_CPU_TIME
        {
            costs.push(Self::measure_sequence(&mut commands)?);
        }
        costs.into_iter().min_by_key(|cost| cost.cpu)
    }

    fn add_sequential(self, next: Self) -> Self {
        Self { cpu: self.cpu + next.cpu, peak_bytes: self.peak_bytes.max(next.peak_bytes) }
    }

    fn print(self, tool: &str, floatty: Self) {
        println!(
            "  {tool:<8}{:>10.1} ms {:>7.2}×{:>10.1} MB {:>7.2}×",
            self.cpu.as_secs_f64() * 1e3,
            self.cpu.div_duration_f64(floatty.cpu),
            self.peak_bytes as f64 / 1e6,
            self.peak_bytes as f64 / floatty.peak_bytes as f64,
        );
    }
}

/// A compiler gets one process a file, as in a build.
fn measure_compiler(set: &Set, compiler: impl Fn() -> Command) -> Option<Cost> {
    let command = |file| {
        let mut command = compiler();
        command.arg(file);
        command
    };
    Cost::measure_fastest(set.files.iter().map(command).collect())
}

/// Prints a set's table, and returns floatty's cost and Clang's.
fn measure_set(set: &Set) -> [Cost; 2] {
    println!("{} (files: {})", set.name, set.files.len());
    let check = set.floatty(&["--select", "all", "--jobs", "1", "--exit-zero"]);
    let floatty = Cost::measure_fastest(vec![check]).expect("floatty runs");
    floatty.print("floatty", floatty);
    let clang =
        measure_compiler(set, || set.clang()).expect("Clang 22 is installed and reads the set");
    clang.print("Clang", floatty);
    let is_c = set.files.iter().all(|file| file.extension().is_some_and(|name| name == "c"));
    if set.target.is_none() && is_c {
        let host_compiler = |tool, program: fn() -> Command, mode: &[&str]| {
            let compiler = || {
                let mut command = program();
                command.args(mode).args(&set.flags);
                command
            };
            match measure_compiler(set, compiler) {
                Some(cost) => cost.print(tool, floatty),
                None => println!("  {tool:<8}is not installed, or rejects a file"),
            }
        };
        host_compiler("GCC", support::gcc, &["-fsyntax-only"]);
        // tcc has no mode that stops before code generation, and no SSE intrinsics.
        // It unlinks its output before writing, so that must not be `/dev/null`.
        let object = concat!(env!("CARGO_TARGET_TMPDIR"), "/tcc.o");
        host_compiler("tcc", || Command::new("tcc"), &["-c", "-o", object, "-DSTBI_NO_SIMD"]);
    }
    [floatty, clang]
}

fn main() {
    // `cargo test --all-targets` runs this program too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("CPU time and peak memory, each also as a multiple of floatty's");
    if let Some(set) = sets::from_environment() {
        measure_set(&set);
        return;
    }
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_selected = |set: &&Set| filter.as_ref().is_none_or(|part| set.name.contains(part));

    if filter.as_ref().is_none_or(|part| baseline::NAME.contains(part)) {
        baseline::measure_baseline();
    }

    let open_set = [sets::stb(), sets::sqlite(), sets::lua(), sets::newlib()];
    let costs: Vec<_> = open_set.iter().filter(is_selected).map(measure_set).collect();
    if costs.len() == open_set.len() {
        let total =
            |tool: usize| costs.iter().fold(Cost::default(), |sum, c| sum.add_sequential(c[tool]));
        println!("the four together");
        total(0).print("floatty", total(0));
        total(1).print("Clang", total(0));
    }

    let directory = tempfile::tempdir().unwrap();
    let empty = directory.path().join("empty.c");
    fs::write(&empty, "").unwrap();
    let cxx_sets = [sets::stk(), sets::nanoflann(), sets::imath()]
        .map(|set| Set { name: format!("C++: {}", set.name), ..set });
    for set in [sets::darktable(), Set::new("an empty file", vec![empty])]
        .iter()
        .chain(&cxx_sets)
        .filter(is_selected)
    {
        measure_set(set);
    }
}
