//! The table of ratios: a peer's time over ours, each the best of many short passes.

use std::time::Duration;

use floatty::format::Format::{Double, Half, X86Fp80};

use crate::cases::Contender::{self, ApFloat, Slice, SoftFloat, Text, Typed, Unflagged};
use crate::cases::{Case, Work};

/// A goal's name, our contender, the peers whose best counts, and the ratio to reach.
type Goal = (&'static str, Contender, &'static [Contender], f64);

const SOFTWARE: &[Contender] = &[ApFloat, SoftFloat];

fn goals(work: Work) -> Vec<Goal> {
    let (from, to) = match work {
        Work::Parse(_) => return vec![("parsing / rustc_apfloat", Text, &[ApFloat], 2.0)],
        Work::Print(_) => {
            return vec![("shortest printing / rustc_apfloat", Text, &[ApFloat], 2.0)];
        }
        Work::Convert(from, to) if from == to => return Vec::new(),
        Work::Convert(from, to) => (from, to),
    };
    let (narrows, in_lanes) = (!to.contains(from), Double.contains(from) && Double.contains(to));
    let all: [(bool, Goal); 9] = [
        (narrows && to != X86Fp80, ("typed narrowing / rustc_apfloat", Typed, &[ApFloat], 5.0)),
        (
            narrows && to == X86Fp80,
            ("typed narrowing into x87 / rustc_apfloat", Typed, &[ApFloat], 3.0),
        ),
        (narrows, ("typed narrowing / SoftFloat", Typed, &[SoftFloat], 1.5)),
        (!narrows, ("typed widening / best software", Typed, SOFTWARE, 1.0)),
        (narrows, ("Value narrowing / rustc_apfloat", Contender::Value, &[ApFloat], 3.0)),
        (
            in_lanes && from != Double,
            ("slices from 16 and 32 bits / best software", Slice, SOFTWARE, 10.0),
        ),
        (in_lanes && from == Double, ("slices from double / best software", Slice, SOFTWARE, 4.0)),
        (
            from != Double,
            ("unflagged float to half and back / half", Unflagged, &[Contender::Half], 2.0),
        ),
        (
            (from, to) == (Double, Half),
            ("unflagged double to half / half", Unflagged, &[Contender::Half], 1.0),
        ),
    ];
    all.into_iter().filter_map(|(applies, goal)| applies.then_some(goal)).collect()
}

/// The sweeps over all cases. Spreading a case's passes over the run keeps a busy spell from
/// deciding its figure.
const SWEEPS: usize = 12;

/// The passes in a row, of which the first few warm the caches and the branch predictor.
const PASSES: u64 = 8;

/// The best pass of each contender in each case. Slow ones make fewer.
fn measure(cases: &mut [Case]) -> Vec<Vec<Duration>> {
    let mut bests: Vec<_> =
        cases.iter().map(|case| vec![Duration::MAX; case.contenders.len()]).collect();
    for sweep in 0..SWEEPS {
        let contenders = cases.iter_mut().flat_map(|case| &mut case.contenders);
        for ((_, passes), best) in contenders.zip(bests.iter_mut().flatten()) {
            let count = match best.as_millis() {
                ..4 => PASSES,
                4..100 => 1,
                _ => u64::from(sweep < 2),
            };
            *best = passes(count).into_iter().fold(*best, Duration::min);
        }
    }
    bests
}

pub fn print(mut cases: Vec<Case>) {
    let mut results: Vec<(Goal, f64, String)> = Vec::new();
    println!("nanoseconds an element");
    for (bests, case) in measure(&mut cases).into_iter().zip(&cases) {
        let each = bests.into_iter().map(|time| time.as_nanos() as f64 / case.elements as f64);
        let times: Vec<_> =
            case.contenders.iter().map(|&(contender, _)| contender).zip(each).collect();
        let cells: Vec<_> =
            times.iter().map(|(contender, time)| format!("{contender:?} {time:.2}")).collect();
        println!("{:<34}{}", case.name(), cells.join("  "));
        let best = |among: &[Contender]| {
            times
                .iter()
                .filter(|(one, _)| among.contains(one))
                .map(|&(_, time)| time)
                .reduce(f64::min)
        };
        for goal @ (_, ours, peers, _) in goals(case.work) {
            results.extend(
                best(peers).zip(best(&[ours])).map(|(peer, ours)| (goal, peer / ours, case.name())),
            );
        }
    }
    results.sort_by(|a, b| a.0.0.cmp(b.0.0).then(a.1.total_cmp(&b.1)));
    println!("\n{:<44}  goal   least  median", "the peer's time over ours");
    for group in results.chunk_by(|a, b| a.0.0 == b.0.0) {
        let ((name, _, _, goal), least, _) = group[0];
        println!("{name:<44}{goal:>6.1}{least:>8.2}{:>8.2}", group[group.len() / 2].1);
        for (_, ratio, case) in group.iter().filter(|(_, ratio, _)| *ratio < goal) {
            println!("    short: {case}: {ratio:.2}");
        }
    }
    #[cfg(feature = "cli")]
    println!(
        "\nconvert --input, float to half, 256 MiB: {:.2} times a copy's time (goal: at most 1.5)",
        file_ratio()
    );
}

#[cfg(feature = "cli")]
fn file_ratio() -> f64 {
    use std::{fs, process::Command, time::Instant};

    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (input, out) = (directory.path().join("input"), directory.path().join("out"));
    let floats = crate::data::Data::Mixed.encodings(floatty::format::Format::Float, Half, 1 << 16);
    let bytes: Vec<_> = floats.into_iter().flat_map(|bits| (bits as u32).to_le_bytes()).collect();
    fs::write(&input, bytes.repeat(1 << 10)).unwrap();
    let mut convert = Command::new(env!("CARGO_BIN_EXE_floatty"));
    convert
        .args(["convert", "--from", "float", "--to", "half", "--input"])
        .arg(&input)
        .arg("--out")
        .arg(&out);
    let best = |work: &mut dyn FnMut()| {
        let time = |_| {
            let start = Instant::now();
            work();
            let time = start.elapsed();
            fs::remove_file(&out).unwrap();
            time
        };
        (0..5).map(time).min().unwrap()
    };
    let copy = best(&mut || _ = fs::copy(&input, &out).unwrap());
    best(&mut || assert!(convert.output().unwrap().status.success())).div_duration_f64(copy)
}
