//! Arithmetic, integers, slices and text, each as a ratio to the fastest peer.
//!
//! `cargo bench --bench numeric [-- FILTER]` times the rows whose names contain FILTER. It needs
//! `gcc` and `make` for SoftFloat, and x86-64. The comparison with ml_dtypes runs if
//! `FLOATTY_PYTHON` names an interpreter that has it.

#[path = "../convert/data.rs"]
mod data;
mod scalars;
mod slices;
#[path = "../../tests/value/softfloat.rs"]
mod softfloat;
mod text;

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;

/// Makes one pass over the inputs and returns its CPU time.
type Timer<'a> = &'a mut dyn FnMut() -> Duration;

const SWEEPS: usize = 3;

fn measure<R>(pass: impl FnOnce() -> R) -> Duration {
    let start = ThreadTime::now();
    black_box(pass());
    start.elapsed()
}

struct Report {
    filter: String,
    ratios: Vec<(&'static str, f64)>,
}

impl Report {
    fn includes(&self, row: &str) -> bool {
        row.contains(&self.filter)
    }

    /// Alternates between floatty's timers, each of which belongs to a row, and the peer's.
    fn compare(
        &mut self,
        case: &str,
        element_count: usize,
        ours: &mut [(&'static str, Timer)],
        peer: Timer,
    ) {
        if !ours.iter().any(|(row, _)| self.includes(row)) {
            return;
        }
        let (mut best_times, mut peer_time) = (vec![Duration::MAX; ours.len()], Duration::MAX);
        for _ in 0..SWEEPS {
            peer_time = peer_time.min(peer());
            for ((_, timer), best) in ours.iter_mut().zip(&mut best_times) {
                *best = timer().min(timer()).min(*best);
            }
        }
        let per_element = |time: Duration| time.as_nanos() as f64 / element_count as f64;
        print!("{case:<44} peer {:6.2} ns", per_element(peer_time));
        for (&(row, _), time) in ours.iter().zip(best_times) {
            let ratio = peer_time.div_duration_f64(time);
            print!("   {:6.2} ns {ratio:5.2}x", per_element(time));
            self.ratios.push((row, ratio));
        }
        println!();
    }
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let mut report = Report { filter: filter.unwrap_or_default(), ratios: Vec::new() };
    scalars::measure_all(&mut report);
    slices::measure_all(&mut report);
    text::measure_all(&mut report);

    report.ratios.sort_by(|a, b| a.0.cmp(b.0).then(a.1.total_cmp(&b.1)));
    println!("\n{:<64}   least  median", "the peer's time over floatty's");
    for row in report.ratios.chunk_by(|a, b| a.0 == b.0) {
        println!("{:<64}{:>8.2}{:>8.2}", row[0].0, row[0].1, row[row.len() / 2].1);
    }
}
