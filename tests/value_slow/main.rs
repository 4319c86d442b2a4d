//! The slow checks of values: `cargo test --profile quick --test value_slow -- --ignored`.

mod arithmetic;
#[path = "../value/reference.rs"]
mod reference;
#[allow(dead_code, reason = "shared with the quick tests")]
#[path = "../value/samples.rs"]
mod samples;
#[path = "../value/small_probes.rs"]
mod small_probes;
#[path = "../value/softfloat.rs"]
mod softfloat;

use floatty::format::Format;
use floatty::value::{
    Datum, Flags, Number, NumberFormat, Round, Rounded, Value, bf16, convert_slice, f16,
};

/// Floats that differ only below a quarter of the target's last place round alike, the first apart,
/// which lies on a boundary. So the reference is asked about the ends of each such run.
fn check_every_float<T: Number>(to: Format, bits: impl Fn(T) -> u16) {
    let run = 1 << (Format::Float.precision() - to.precision() - 2);
    let (mut source, mut target) = (vec![0f32; run as usize], vec![T::default(); run as usize]);
    for first in (0..=u32::MAX).step_by(run as usize) {
        source
            .iter_mut()
            .zip(0..run)
            .for_each(|(float, offset)| *float = f32::from_bits(first + offset));
        let [boundary, inside, last] = [0, 1, run - 1].map(|offset| {
            let answers =
                reference::convert(Value::from_bits(Format::Float, (first + offset).into()), to);
            answers.map(|answer| (answer.value.bits() as u16, answer.flags))
        });
        assert_eq!(inside, last, "{first:#x}");
        let single = |float: &f32, round| {
            let rounded = float.convert(round);
            (bits(rounded.value), rounded.flags)
        };
        assert!(
            source[1..].iter().all(|float| single(float, Round::NearestEven) == inside[0]),
            "{first:#x}"
        );
        for (mode, round) in Round::ALL.into_iter().enumerate() {
            assert_eq!(single(&source[0], round), boundary[mode], "{first:#x} {round}");
            let flags: Flags = convert_slice(&source, &mut target, round);
            let wrong = target[1..]
                .iter()
                .fold(0, |wrong, &result| wrong | (bits(result) ^ inside[mode].0));
            let expected = (boundary[mode].0, 0, boundary[mode].1 | inside[mode].1);
            assert_eq!((bits(target[0]), wrong, flags), expected, "{first:#x} {round}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_float_converts_to_half() {
    check_every_float(Format::Half, f16::to_bits);
}

#[test]
#[ignore = "slow"]
fn every_float_converts_to_bfloat() {
    check_every_float(Format::BFloat, bf16::to_bits);
}

#[test]
#[ignore = "slow"]
fn every_tf32_value_and_tie_rounds_correctly() {
    small_probes::check_all(1);
}

/// SoftFloat leaves the x87's non-canonical encodings undefined.
fn is_defined(value: &Value) -> bool {
    !value.format().stores_leading_bit()
        || (value.fields().exponent != 0) == (value.bits() >> 63 & 1 != 0)
}

fn encodings(format: NumberFormat) -> Vec<u128> {
    let mut rng = fastrand::Rng::with_seed(1);
    let values = match format {
        NumberFormat::Integer(_) => {
            return (0..20_000)
                .map(|_| samples::significand(&mut rng, format.bits()) >> rng.u32(..format.bits()))
                .collect();
        }
        NumberFormat::Float(format) if format.bits() == 16 => samples::all(format).collect(),
        NumberFormat::Float(format) => samples::values(format, 100_000),
        _ => unreachable!("unknown format {format}"),
    };

    values.into_iter().filter(is_defined).map(Value::bits).collect()
}

/// SoftFloat puts a bfloat NaN's payload one place off, so those payloads are not compared.
fn agree(from: NumberFormat, ours: Rounded<Datum>, theirs: Rounded<Datum>) -> bool {
    let is_nan = |answer: Rounded<Datum>| answer.value.float().is_some_and(Value::is_nan);
    let has_bfloat = [from, ours.value.format()].contains(&bf16::FORMAT);
    ours == theirs || has_bfloat && is_nan(ours) && is_nan(theirs) && ours.flags == theirs.flags
}

#[test]
#[ignore = "builds SoftFloat, which needs a C compiler"]
fn softfloat_agrees_on_pairs_that_it_has() {
    let (mut compared, mut differences) = (0, Vec::new());
    for from in Format::ALL.map(Format::name).into_iter().chain(["i32", "u32", "i64", "u64"]) {
        let from = from.parse().unwrap();
        let source = encodings(from);
        let input = softfloat::Input::new(source.iter().map(|&bits| [bits; 3]));
        for (to, round) in Format::ALL
            .into_iter()
            .flat_map(|to| Round::ALL.map(|round| (NumberFormat::Float(to), round)))
        {
            let Some(answers) = input.compute(&softfloat::get_conversion_name(from, to), round)
            else {
                continue;
            };
            assert_eq!(answers.len(), source.len());
            compared += 1;
            let ours =
                source.iter().map(|&bits| (bits, Datum::from_bits(from, bits).convert(to, round)));
            differences.extend(ours.zip(answers.iter().map(|answer| answer.map(|bits| Datum::from_bits(to, bits)))).find(|((_, ours), theirs)| !agree(from, *ours, *theirs)).map(|((bits, ours), theirs)| {
                format!("{from} {bits:#x} to {to}, {round}: {ours:x?}, but SoftFloat has {theirs:x?}")
            }));
        }
    }
    assert_eq!(compared, 42 * Round::ALL.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
