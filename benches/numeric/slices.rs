//! Slices beside `as` loops, the F16C instruction, `half` and ml_dtypes. No peer reports flags.

use std::hint::black_box;
use std::io::{Seek, Write};
use std::process::Command;
use std::time::Duration;

use fastrand::Rng;
use floatty::value::{
    F8E4M3FN, F8E4M3FNUZ, F8E5M2, Number, Round, convert_slice, convert_slice_unflagged, f16,
};
use half::slice::HalfFloatSliceExt;

use crate::{Report, measure};

const COUNT: usize = 1 << 14;
const PASSES: usize = 16;

const INTEGERS: [&str; 2] =
    ["slices of integers: unflagged / `as` loop", "slices of integers: with flags / `as` loop"];
const DOUBLES: [&str; 2] = [
    "slices from double to float: unflagged / `as` loop",
    "slices from double to float: with flags / `as` loop",
];
const DIRECTED: [&str; 2] =
    ["slices to half, directed: unflagged / F16C", "slices to half, directed: with flags / F16C"];
const HALF: [&str; 2] =
    ["slices of half, long: unflagged / half", "slices of half, long: with flags / half"];
const SHORT: [&str; 2] = [
    "slices of 4 to 16 elements: unflagged / half",
    "slices of 4 to 16 elements: with flags / half",
];
const FP8: [&str; 2] =
    ["slices of FP8: unflagged / ml_dtypes", "slices of FP8: with flags / ml_dtypes"];

/// Times `convert` on each run of `length` elements.
fn time_slices<S, T: Number, R>(
    source: &[S],
    length: usize,
    convert: impl Fn(&[S], &mut [T]) -> R,
) -> impl FnMut() -> Duration {
    let mut target = vec![T::default(); source.len()];
    move || {
        measure(|| {
            for _ in 0..PASSES {
                for (source, target) in black_box(source)
                    .chunks(black_box(length))
                    .zip(black_box(&mut target).chunks_mut(length))
                {
                    black_box(convert(source, target));
                }
            }
        })
    }
}

fn compare<S: Number, T: Number>(
    report: &mut Report,
    rows: [&'static str; 2],
    source: &[S],
    length: usize,
    round: Round,
    mut peer: impl FnMut() -> Duration,
) {
    report.compare(
        &format!("{length} {} to {}, {round}", S::FORMAT, T::FORMAT),
        COUNT * PASSES,
        &mut [
            (
                rows[0],
                &mut time_slices(source, length, |source, target| {
                    convert_slice_unflagged::<S, T>(source, target, round)
                }),
            ),
            (
                rows[1],
                &mut time_slices(source, length, |source, target| {
                    convert_slice::<S, T>(source, target, round)
                }),
            ),
        ],
        &mut peer,
    );
}

fn convert_all<T: Number>(numbers: &[f64], scale: f64) -> Vec<T> {
    numbers.iter().map(|number| (number * scale).convert(Round::NearestEven).value).collect()
}

pub fn measure_all(report: &mut Report) {
    let mut rng = Rng::with_seed(1);
    // Nearly a normal distribution, as the weights of a model have.
    let numbers = Vec::from_iter((0..COUNT).map(|_| (0..12).map(|_| rng.f64() - 0.5).sum::<f64>()));
    let (floats, halves) = (convert_all::<f32>(&numbers, 1.0), convert_all::<f16>(&numbers, 1.0));
    macro_rules! compare_casts {
        ($rows:expr, $round:ident: $($from:ty => $to:ty, $scale:expr);*) => {$(
            let source = convert_all::<$from>(&numbers, $scale);
            let cast = |source: &[$from], target: &mut [$to]| target.iter_mut().zip(source).for_each(|(result, &number)| *result = number as $to);
            compare::<$from, $to>(report, $rows, &source, COUNT, Round::$round, time_slices(&source, COUNT, cast));
        )*};
    }
    compare_casts!(INTEGERS, Zero: f32 => i32, 1e6; f32 => i16, 1e3; f32 => u8, 50.0; f64 => i32, 1e6; f64 => i64, 1e12; f32 => i64, 1e6);
    compare_casts!(INTEGERS, NearestEven: i32 => f32, 1e8; i16 => f32, 1e3; u8 => f32, 50.0; i32 => f64, 1e8; i64 => f64, 1e12; u64 => f32, 1e12);
    compare_casts!(DOUBLES, NearestEven: f64 => f32, 1.0);

    for (rows, length) in [(SHORT, 4), (SHORT, 8), (SHORT, 12), (SHORT, 16), (HALF, COUNT)] {
        let narrow = time_slices(&floats, length, |source, target: &mut [f16]| {
            target.convert_from_f32_slice(source)
        });
        compare::<f32, f16>(report, rows, &floats, length, Round::NearestEven, narrow);
        let widen =
            time_slices(&halves, length, |source, target| source.convert_to_f32_slice(target));
        compare::<f16, f32>(report, rows, &halves, length, Round::NearestEven, widen);
    }
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        for round in [Round::Zero, Round::Up, Round::Down] {
            let peer = time_slices(&floats, COUNT, |source, target| {
                truncate_with_f16c(avx2, source, target)
            });
            compare::<f32, f16>(report, DIRECTED, &floats, COUNT, round, peer);
        }
    }
    compare_with_ml_dtypes::<F8E4M3FN>(report, "float8_e4m3fn", &numbers);
    compare_with_ml_dtypes::<F8E5M2>(report, "float8_e5m2", &numbers);
    compare_with_ml_dtypes::<F8E4M3FNUZ>(report, "float8_e4m3fnuz", &numbers);
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
fearless_simd::kernel!(
    /// The instruction takes the same time in every mode.
    fn truncate_with_f16c(avx2: Avx2, source: &[f32], target: &mut [f16]) {
        use std::arch::x86_64::{_MM_FROUND_TO_ZERO, _mm256_cvtps_ph};
        for (&floats, halves) in source.as_chunks::<8>().0.iter().zip(target.as_chunks_mut::<8>().0)
        {
            *halves = bytemuck::cast(_mm256_cvtps_ph::<_MM_FROUND_TO_ZERO>(bytemuck::cast(floats)));
        }
    }
);

fn compare_with_ml_dtypes<T: Number>(report: &mut Report, dtype: &str, numbers: &[f64]) {
    let Some(python) = std::env::var_os("FLOATTY_PYTHON") else { return };
    let time_ml_dtypes = |source: &[u8], from: &str, to: &str| {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(source).and_then(|()| input.rewind()).unwrap();
        let arguments = ["-c", include_str!("ml_dtypes_timer.py"), from, to, &PASSES.to_string()];
        let output = Command::new(&python).args(arguments).stdin(input).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Duration::from_nanos(str::from_utf8(&output.stdout).unwrap().trim().parse().unwrap())
    };
    let (floats, bytes) = (convert_all::<f32>(numbers, 1.0), convert_all::<T>(numbers, 1.0));
    compare::<f32, T>(report, FP8, &floats, COUNT, Round::NearestEven, || {
        time_ml_dtypes(bytemuck::cast_slice(&floats), "float32", dtype)
    });
    compare::<T, f32>(report, FP8, &bytes, COUNT, Round::NearestEven, || {
        time_ml_dtypes(bytemuck::cast_slice(&bytes), dtype, "float32")
    });
}
