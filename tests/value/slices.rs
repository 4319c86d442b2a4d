//! Each path for slices, and arrays of bytes, against single conversions.

use bytemuck::cast_slice;
use floatty::format::Format;
use floatty::value::paths::Path;
use floatty::value::{
    ByteOrder, Datum, F4E2M1FN, F8E4M3FN, F8E5M2, Flags, Fp128, Number, NumberFormat, PpcFp128,
    Round, Rounding, Storage, Tf32, X86Fp80, X87Size, bf16, convert_slice, f16,
};

use crate::conversion::{Bits, encodings, pairs};
use crate::reference::small::list_roundings;

/// Every path gives each element's bits, with flags and without, and the flags of them all.
pub fn check_paths<S: Bits, T: Bits>(
    source: &[S],
    expected: &[u128],
    flags: Flags,
    round: Rounding,
) {
    for path in Path::available() {
        let context = || format!("{} to {}, {round:?}, {path:?}", S::FORMAT, T::FORMAT);
        let (mut flagged, mut unflagged) =
            (vec![T::default(); source.len()], vec![T::default(); source.len()]);
        assert_eq!(path.convert(source, &mut flagged, round), flags, "{}", context());
        path.convert_unflagged(source, &mut unflagged, round);
        for (index, &bits) in expected.iter().enumerate() {
            let found = (flagged[index].bits(), unflagged[index].bits());
            assert_eq!(found, (bits, bits), "{:#x}: {}", source[index].bits(), context());
        }
    }
}

fn check_slice<S: Bits, T: Bits>(source: &[S], rounding: impl Into<Rounding>) {
    let round = rounding.into();
    let each: Vec<_> = source.iter().map(|number| number.convert(round).map(T::bits)).collect();
    let flags = each.iter().fold(Flags::NONE, |flags, one| flags | one.flags);
    check_paths::<S, T>(
        source,
        &each.iter().map(|one| one.value).collect::<Vec<_>>(),
        flags,
        round,
    );
}

fn check<S: Bits, T: Bits>(encodings: &[u128]) {
    let source: Vec<S> = encodings.iter().map(|&bits| S::new(bits)).collect();
    let one: S = 1u8.convert(Round::Zero).value;
    for round in list_roundings() {
        check_slice::<S, T>(&source, round);
        for length in 0..20 {
            check_slice::<S, T>(&source[length..2 * length], round);
        }
    }
    // Alone among exact values, each element's own flags show, and so does a shortcut wrongly taken.
    for (index, &number) in source.iter().enumerate().take(source.len() / 6) {
        let mut isolated = [one; 67];
        isolated[index % 67] = number;
        check_slice::<S, T>(&isolated, Round::ALL[index % 5]);
    }
}

#[test]
fn every_path_agrees_with_single_conversions() {
    pairs!(check(|format| encodings(format, 1500)); f16, bf16, f32, f64 => [f16, bf16, f32, f64]);
}

#[test]
fn slices_of_wide_types_and_integers_convert() {
    pairs!(check(|format| encodings(format, 100)); f32, X86Fp80, i64 => [Fp128, PpcFp128, u8]);
}

#[test]
fn slices_between_integers_and_floats_agree_with_single_conversions() {
    pairs!(check(|format| encodings(format, 300)); f16, f32, f64 => [i8, u8, i16, u16, i32, u32, i64, u64, i128, u128]);
    pairs!(check(|format| encodings(format, 300)); i8, u8, i16, u16, i32, u32, i64, u64, i128, u128 => [bf16, f32, f64]);
}

#[test]
fn one_subnormal_element_is_found_anywhere_in_long_slice() {
    for index in [0, 255, 256, 2047, 2048, 4999] {
        let mut source = vec![1.5f32; 5000];
        source[index] = 1e-7;
        check_slice::<f32, f16>(&source, Round::NearestEven);
    }
}

/// After `inexact` is raised, a long slice is only range-checked, which must detect each other flag.
fn check_after_inexact_prefix<S: Bits, T: Bits>(encodings: &[u128]) {
    const LENGTH: usize = 653;
    let inexact: S = 1.001f64.convert(Round::Up).value;
    let prefixes = [1.001, 1e-300, -1e300].map(|number| number.convert::<S>(Round::Up).value);
    let roundings = Vec::from_iter(list_roundings());
    for (index, &bits) in encodings.iter().enumerate() {
        let mut source = [inexact; LENGTH];
        source[0] = prefixes[index % prefixes.len()];
        source[LENGTH - 1 - index * 7 % 500] = S::new(bits);
        let rounding = roundings[index % roundings.len()];
        let mut expected = [T::default(); LENGTH];
        let mut flags = Flags::NONE;
        // Only these elements differ from `inexact`.
        expected.fill(inexact.convert(rounding).value);
        for position in [0, 1, LENGTH - 1 - index * 7 % 500] {
            let result = source[position].convert::<T>(rounding);
            (expected[position], flags) = (result.value, flags | result.flags);
        }
        let mut target = [T::default(); LENGTH];
        let context = format!("{bits:#x}, {} to {}, {rounding:?}", S::FORMAT, T::FORMAT);
        assert_eq!(convert_slice(&source, &mut target, rounding), flags, "{context}");
        assert!(cast_slice::<_, u8>(&target) == cast_slice::<_, u8>(&expected), "{context}");
    }
}

/// The values around both limits of the normal range of `T`, with both signs, and the special ones.
fn check_range_limits<S: Bits, T: Bits>(other_encodings: &[u128]) {
    let min_exponent = match T::FORMAT {
        NumberFormat::Float(format) => format.min_exponent(),
        NumberFormat::Small(format) => format.min_exponent(),
        _ => unreachable!("`T` is a floating-point type"),
    };
    let largest: T = f64::INFINITY.convert(Round::Zero.saturating()).value;
    let limits: [S; 4] = [
        S::default(),
        2f64.powi(min_exponent).convert(Round::Zero).value,
        largest.convert(Round::Zero).value,
        f64::INFINITY.convert(Round::Zero).value,
    ];
    let sign = 1 << (S::FORMAT.bits() - 1);
    let neighbors = limits
        .into_iter()
        .flat_map(|limit| [-1, 0, 1].map(|step| limit.bits().saturating_add_signed(step)));
    // Eleven copies pair each value with each rounding.
    let encodings = neighbors.flat_map(|bits| [[bits; 11], [bits | sign; 11]]).flatten();
    check_after_inexact_prefix::<S, T>(&Vec::from_iter(
        encodings.chain(other_encodings.iter().copied()),
    ));
}

#[test]
fn range_check_detects_every_new_flag() {
    pairs!(check_range_limits(|format| encodings(format, 60)); f32, f64 => [f16, bf16, F8E4M3FN, F8E5M2, F4E2M1FN, Tf32]);
    pairs!(check_range_limits(|format| encodings(format, 60)); f64 => [f32]);
    pairs!(check_range_limits(|format| encodings(format, 60)); f16, bf16 => [F8E4M3FN]);
}

/// Runs the tests of slices again, with a library preloaded that sets MXCSR before `main`.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[ignore = "needs gcc"]
fn results_do_not_depend_on_host_environment() {
    use std::process::Command;

    const SOURCE: &str = "__attribute__((constructor)) static void set_mxcsr(void) { __builtin_ia32_ldmxcsr(0x1f80 | BITS); }";
    let directory = tempfile::tempdir().unwrap();
    let (source, library) = (directory.path().join("mxcsr.c"), directory.path().join("mxcsr.so"));
    std::fs::write(&source, SOURCE).unwrap();
    // Denormals-are-zero, flush-to-zero, and rounding down, up and toward zero.
    for bits in [0x40, 0x8000, 0x2000, 0x4000, 0x6000] {
        let options = ["-shared", "-fPIC", &format!("-DBITS={bits}"), "-o"];
        assert!(
            Command::new("gcc").args(options).args([&library, &source]).status().unwrap().success()
        );
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "slices::instructions_that_read_mxcsr_agree_with_single_conversions"])
            .env("LD_PRELOAD", &library)
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "MXCSR bits {bits:#x}: {report}");
    }
}

#[test]
fn instructions_that_read_mxcsr_agree_with_single_conversions() {
    pairs!(check(|format| encodings(format, 100)); f32, f64 => [f16, bf16, f32, f64, F8E4M3FN, i32, i64]);
    pairs!(check(|format| encodings(format, 100)); f16, bf16, i32, i64 => [f32, f64]);
    let tiny = Tf32::from_bits(1);
    assert!(tiny > Tf32::default());
    assert_eq!(f64::from(tiny).to_bits(), (1023 - 136) << 52);
}

#[test]
fn bytes_match_native_layout() {
    let stored = |format, order, x87_size| {
        let storage = Storage { format: NumberFormat::Float(format), order, x87_size };
        let pi = Datum::parse(
            "3.14159265358979323846264338327950288",
            storage.format,
            Round::NearestEven,
        )
        .unwrap()
        .value;
        let mut bytes = vec![0xff; storage.size()];
        storage.write(pi.bits(), &mut bytes);
        assert_eq!(storage.read(&bytes), pi);
        bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    assert_eq!(stored(Format::Float, ByteOrder::Big, X87Size::Ten), "40490fdb");
    assert_eq!(stored(Format::X86Fp80, ByteOrder::Big, X87Size::Ten), "4000c90fdaa22168c235");
    assert_eq!(
        stored(Format::X86Fp80, ByteOrder::Little, X87Size::Twelve),
        "35c26821a2da0fc900400000"
    );
    assert_eq!(
        stored(Format::PpcFp128, ByteOrder::Big, X87Size::Ten),
        "400921fb54442d183ca1a62633145c06"
    );
    assert_eq!(
        stored(Format::PpcFp128, ByteOrder::Little, X87Size::Ten),
        "182d4454fb210940065c143326a6a13c"
    );
}

#[test]
fn arrays_of_bytes_convert_as_their_elements_do() {
    let formats = Format::ALL
        .map(Format::name)
        .into_iter()
        .chain(["i8", "u64"])
        .map(|name| name.parse().unwrap());
    for (index, (from, to)) in
        formats.clone().flat_map(|from| formats.clone().map(move |to| (from, to))).enumerate()
    {
        let order = |bit: usize| if index & bit == 0 { ByteOrder::Little } else { ByteOrder::Big };
        let from = Storage { format: from, order: order(1), x87_size: X87Size::Twelve };
        let to = Storage { format: to, order: order(2), x87_size: X87Size::Ten };
        let (count, round) = (1100, Round::ALL[index % 5]);
        let mut source = vec![0; count * from.size()];
        fastrand::Rng::with_seed(9).fill(&mut source);
        let mut target = vec![0; count * to.size()];
        let (found, mut flags) = (from.convert(&source, to, &mut target, round), Flags::NONE);
        for (source, target) in source.chunks(from.size()).zip(target.chunks(to.size())) {
            let expected = from.read(source).convert(to.format, round);
            assert_eq!(to.read(target), expected.value, "{from:?} to {to:?}");
            flags |= expected.flags;
        }
        assert_eq!(found, flags);
    }
}
