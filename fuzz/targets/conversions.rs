//! The kernel, each vector path, APFloat and the exact reference give the same bits and flags.

#![no_main]

use std::sync::LazyLock;

use floatty::format::Format;
use floatty::value::paths::{Path, convert_with_apfloat};
use floatty::value::{
    Datum, Flags, IntegerFormat, Number, NumberFormat, Round, Rounding, SmallFormat, Storage,
    Value, bf16, f16,
};
use floatty_fuzz::reference::small::Table;
use floatty_fuzz::reference::{self, Real};

libfuzzer_sys::fuzz_target!(|input: (
    Value,
    Format,
    IntegerFormat,
    Rounding,
    SmallFormat,
    Vec<u64>
)| {
    let (value, to, integer, rounding, small, words) = input;
    check_small(small, rounding, &words);
    let round = rounding.round;
    let expected = reference::convert(value, to);
    assert_eq!(Round::ALL.map(|round| value.convert(to, round)), expected);
    assert_eq!(Round::ALL.map(|round| convert_with_apfloat(value, to, round)), expected);
    let integers = Round::ALL.map(|round| value.to_integer(integer, round));
    assert_eq!(integers, Real::from_value(value).to_integer(integer));

    let words = words.into_iter();
    match value.format() {
        Format::Half => slices(words.map(|bits| f16::from_bits(bits as u16)), to, round),
        Format::BFloat => slices(words.map(|bits| bf16::from_bits(bits as u16)), to, round),
        Format::Float => slices(words.map(|bits| f32::from_bits(bits as u32)), to, round),
        Format::Double => slices(words.map(f64::from_bits), to, round),
        _ => {}
    }
});

/// Converts doubles into `format`, singly and as an array.
fn check_small(format: SmallFormat, rounding: Rounding, doubles: &[u64]) {
    static TABLES: LazyLock<Vec<Table>> =
        LazyLock::new(|| SmallFormat::ALL.iter().map(|&format| Table::new(format)).collect());
    let (table, to) = (&TABLES[format as usize], Storage::new(NumberFormat::Small(format)));
    let doubles = doubles.repeat(5);
    let (source, mut target) = (
        Vec::from_iter(doubles.iter().flat_map(|bits| bits.to_le_bytes())),
        vec![0; doubles.len() * to.size()],
    );
    let (found, mut flags) =
        (Storage::new(f64::FORMAT).convert(&source, to, &mut target, rounding), Flags::NONE);
    for (&bits, element) in doubles.iter().zip(target.chunks(to.size())) {
        let expected = table
            .convert(f64::from_bits(bits), rounding)
            .map(|bits| Datum::from_bits(to.format, bits.into()));
        assert_eq!(
            Datum::from_bits(f64::FORMAT, bits.into()).convert(to.format, rounding),
            expected
        );
        assert_eq!(to.read(element), expected.value);
        flags |= expected.flags;
    }
    assert_eq!(found, flags);
}

fn slices<S: Number + Into<Value>>(source: impl Iterator<Item = S>, to: Format, round: Round) {
    // A few elements, repeated, fill whole vectors and leave a remainder.
    let source = source.collect::<Vec<_>>().repeat(9);
    match to {
        Format::Half => paths::<S, f16>(&source, to, round),
        Format::BFloat => paths::<S, bf16>(&source, to, round),
        Format::Float => paths::<S, f32>(&source, to, round),
        Format::Double => paths::<S, f64>(&source, to, round),
        _ => {}
    }
}

fn paths<S, T>(source: &[S], to: Format, round: Round)
where
    S: Number + Into<Value>,
    T: Number + Into<Value>,
{
    let each: Vec<_> = source.iter().map(|&number| number.into().convert(to, round)).collect();
    let flags = each.iter().fold(Flags::NONE, |flags, one| flags | one.flags);
    for path in Path::available() {
        let [mut flagged, mut unflagged] = [(); 2].map(|()| vec![T::default(); source.len()]);
        assert_eq!(path.convert(source, &mut flagged, round), flags, "{path:?}");
        path.convert_unflagged(source, &mut unflagged, round);
        for (&found, one) in flagged.iter().zip(&each).chain(unflagged.iter().zip(&each)) {
            assert_eq!(found.into(), one.value, "{path:?}");
        }
    }
}
