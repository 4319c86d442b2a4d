//! A scalar promotion against a bare table, and `floatty expr` against Clang.
//!
//! `cargo bench --bench promote` prints both ratios.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use floatty::dialect::Dialect;
use floatty::promote::{Op, Operand};
use floatty::types::{Integer, Real, Type};

const TARGET: &str = "x86_64-linux-gnu";

fn main() {
    let dialect = Dialect::builder(TARGET.parse().unwrap()).build().unwrap();
    let integers = Integer::PAIRS.into_iter().flat_map(|(a, b)| [a, b]).map(Type::from);
    let types: Vec<_> = integers.chain(dialect.reals().map(Type::from)).collect();
    scalar_promotion(&dialect, &types);
    #[cfg(feature = "cli")]
    batch(&types);
}

/// The shortest of several runs, which is the least disturbed.
fn measure_minimum(runs: usize, mut work: impl FnMut()) -> Duration {
    let timed = (0..runs).map(|_| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    timed.min().unwrap()
}

fn scalar_promotion(dialect: &Dialect, types: &[Type]) {
    const PAIRS: usize = 4096;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut index = || rng.usize(..types.len());
    let pairs: Vec<_> = (0..PAIRS).map(|_| (index(), index())).collect();
    let operands: Vec<Operand> = types.iter().map(|&ty| ty.into()).collect();
    let sum = |a: usize, b: usize| dialect.binary(Op::Add, &operands[a], &operands[b]);
    let mut table = [[Type::from(Real::Float); 32]; 32];
    for &(a, b) in &pairs {
        table[a][b] = sum(a, b).unwrap().ty;
    }
    let table = black_box(&table);
    let bare = time_each(&pairs, |a, b| table[a][b]);
    let scalars: Vec<_> = types.iter().map(|ty| ty.element()).collect();
    let typed = time_each(&pairs, |a, b| dialect.common_type(scalars[a], scalars[b]));
    let whole = time_each(&pairs, sum);
    let allocations = allocation_counter::measure(|| {
        for &(a, b) in &pairs {
            black_box(sum(a, b).ok());
        }
    });
    println!("bare table look-up        {bare:6.2} ns");
    println!("common_type               {typed:6.2} ns  {:4.1} times the table", typed / bare);
    println!("binary, with every step   {whole:6.2} ns  {:4.1} times the table", whole / bare);
    println!("allocations               {:3}", allocations.count_total);
}

/// Nanoseconds for one call of `answer`.
fn time_each<T>(pairs: &[(usize, usize)], answer: impl Fn(usize, usize) -> T) -> f64 {
    let time = measure_minimum(2000, || {
        for &(a, b) in black_box(pairs) {
            black_box(&answer(a, b));
        }
    });
    time.as_secs_f64() * 1e9 / pairs.len() as f64
}

/// Clang only checks each expression, in a function of its own; `expr` also prints the answers.
#[cfg(feature = "cli")]
fn batch(types: &[Type]) {
    const QUERIES: usize = 50_000;
    const FORMS: [&str; 6] =
        ["a + b", "a * b + 1", "a < b", "a ? b : 0.5f", "a / b - 2.0", "-a * (b + a)"];
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut queries, mut source) = (String::new(), String::new());
    for index in 0..QUERIES {
        let [a, b] = [(); 2].map(|()| rng.choice(types).unwrap());
        let query = format!("{a} a; {b} b; {}", rng.choice(FORMS).unwrap());
        source += &format!("void f{index}(void) {{ {query}; }}\n");
        queries += &(query + "\n");
    }
    let time = |command: &mut std::process::Command, input: &str| {
        measure_minimum(5, || assert_eq!(support::run(command, input).code, Some(0))).as_secs_f64()
            * 1e3
    };
    let ours =
        time(support::floatty().args(["expr", "--target", TARGET, "--output", "json"]), &queries);
    let flags = ["-target", TARGET, "-fsyntax-only", "-w", "-xc", "-"];
    let clang = time(support::clang().args(flags), &source);
    println!(
        "{QUERIES} queries: expr {ours:.1} ms, Clang {clang:.1} ms, {:.3} of Clang's time",
        ours / clang
    );
}
