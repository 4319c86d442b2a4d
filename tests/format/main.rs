//! The lattice: its laws, and that its order is that of the formats' values.

#[path = "../support/mod.rs"]
mod support;

use floatty::format::{Format, Order};
use floatty::value::{Round, Value};
use quickcheck::{Arbitrary, Gen, QuickCheck};

fn pairs() -> impl Iterator<Item = (Format, Format)> {
    Format::ALL.into_iter().flat_map(|a| Format::ALL.map(|b| (a, b)))
}

fn triples() -> impl Iterator<Item = (Format, Format, Format)> {
    pairs().flat_map(|(a, b)| Format::ALL.map(|c| (a, b, c)))
}

#[test]
fn containment_is_a_partial_order() {
    for (a, b, c) in triples() {
        assert_eq!(a.contains(b) && b.contains(a), a == b);
        assert!(!(a.contains(b) && b.contains(c)) || a.contains(c));
        assert_eq!(a.order(b) == Order::Subset, b.order(a) == Order::Superset);
    }
}

#[test]
fn join_and_meet_are_the_tightest_bounds() {
    for (a, b, c) in triples() {
        assert_eq!(c.contains(a) && c.contains(b), a.join(b).is_some_and(|join| c.contains(join)));
        assert_eq!(a.contains(c) && b.contains(c), a.meet(b).is_some_and(|meet| meet.contains(c)));
    }
}

#[test]
fn join_and_meet_obey_the_lattice_laws_where_they_exist() {
    for (one, dual) in [[Format::join, Format::meet], [Format::meet, Format::join]].map(Into::into)
    {
        for (a, b, c) in triples() {
            assert_eq!(one(a, a), Some(a));
            assert_eq!(one(a, b), one(b, a));
            assert_eq!(one(a, b).and_then(|ab| one(ab, c)), one(b, c).and_then(|bc| one(a, bc)));
            assert!(one(a, b).is_none_or(|ab| dual(a, ab) == Some(a)));
        }
    }
}

#[test]
fn only_three_pairs_are_unordered() {
    let unordered: Vec<_> =
        pairs().filter(|&(a, b)| a.order(b) == Order::Unordered && a.name() < b.name()).collect();
    let expected = [
        (Format::BFloat, Format::Half),
        (Format::Fp128, Format::PpcFp128),
        (Format::PpcFp128, Format::X86Fp80),
    ];
    assert_eq!(unordered, expected);
}

fn round_trips(value: Value, format: Format, round: Round) -> bool {
    value.convert(format, round).value.compare(value).is_some_and(|order| order.is_eq())
}

#[test]
fn each_pair_that_is_not_contained_has_a_witness() {
    for (a, b) in pairs() {
        let witness = Value::find_unrepresentable(a, b);
        assert_eq!(witness.is_none(), b.contains(a), "{a} in {b}");
        for round in Round::ALL {
            assert!(witness.is_none_or(|value| value.format() == a
                && value.is_finite()
                && !round_trips(value, b, round)));
        }
    }
}

/// Any bits in any format.
#[derive(Clone, Debug)]
struct Encoding(Value);

impl Arbitrary for Encoding {
    fn arbitrary(generator: &mut Gen) -> Self {
        Self(Value::from_bits(*generator.choose(&Format::ALL).unwrap(), u128::arbitrary(generator)))
    }
}

#[test]
fn every_value_round_trips_through_superset_format() {
    fn property(Encoding(value): Encoding, mode: usize) -> bool {
        let round = Round::ALL[mode % Round::ALL.len()];
        let mut wider = Format::ALL.into_iter().filter(|wider| wider.contains(value.format()));
        value.is_nan()
            || wider.all(|wider| {
                round_trips(value, wider, round) && value.convert(wider, round).flags.is_empty()
            })
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(10_000)
        .quickcheck(property as fn(_, _) -> _);
}

#[test]
fn parameters_are_those_of_the_standard_library() {
    let limits = |format| [Value::largest(format), Value::smallest_normal(format)];
    assert_eq!(limits(Format::Float), [f32::MAX, f32::MIN_POSITIVE].map(Value::from));
    assert_eq!(limits(Format::Double), [f64::MAX, f64::MIN_POSITIVE].map(Value::from));
    assert_eq!(Format::ALL.map(Format::bits), [16, 16, 32, 64, 80, 128, 128]);
}

#[test]
fn names_round_trip() {
    assert!(Format::ALL.into_iter().all(|format| format.to_string().parse() == Ok(format)));
    assert_eq!("BFloat16".parse(), Ok(Format::BFloat));
    assert!("long double".parse::<Format>().is_err());
}

#[cfg(feature = "cli")]
#[test]
fn command_reads_queries_from_arguments_or_stdin() {
    let json = |arguments: &[&str], input| {
        let run = support::run(
            support::floatty().args(["lattice", "--output", "json"]).args(arguments),
            input,
        );
        (run.stdout, run.code.unwrap())
    };
    let unordered =
        r#"{"left":"half","right":"bfloat","order":"unordered","join":"float","meet":null}"#
            .to_owned()
            + "\n";
    assert_eq!(json(&["half", "bfloat"], ""), (unordered.clone(), 0));
    assert_eq!(json(&[], "half bfloat\r\nf16\tbf16\n"), (unordered.repeat(2), 0));
    assert_eq!(json(&[], "").0.lines().count(), 49);
    assert_eq!([json(&["half"], "").1, json(&["half", "quarter"], "").1], [1, 1]);
}
