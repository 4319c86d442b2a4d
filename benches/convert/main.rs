//! Conversion and text, beside `rustc_apfloat`, `half` and, with `FLOATTY_SOFTFLOAT` set, SoftFloat.
//!
//! `cargo bench --bench convert` runs criterion; with `-- --ratios` it prints a table instead.

mod cases;
mod data;
mod ratios;
#[path = "../../tests/value/softfloat.rs"]
mod softfloat;

use std::time::Duration;

use criterion::{Criterion, Throughput};

fn main() {
    if std::env::args().any(|argument| argument == "--ratios") {
        return ratios::print(cases::all().collect());
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(100))
        .configure_from_args();
    for case in cases::all() {
        let mut group = criterion.benchmark_group(case.name());
        group.throughput(Throughput::Elements(case.elements as u64));
        for (contender, mut passes) in case.contenders {
            group.bench_function(format!("{contender:?}"), |bencher| {
                bencher.iter_custom(|count| passes(count).into_iter().sum());
            });
        }
    }
    criterion.final_summary();
}
