//! Every pair of formats and every integer, against the reference.

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{
    F4E2M1FN, F8E4M3FN, F8E5M2, Fp128, IntegerFormat, Number, NumberFormat, PpcFp128, Round,
    Rounded, Tf32, Value, X86Fp80, bf16, f16, paths,
};
use num_traits::ToPrimitive;

use crate::reference::{self, Fraction, Real};
use crate::samples;

fn check(value: Value, convert: impl Fn(Value, Format, Round) -> Rounded<Value>) {
    for to in Format::ALL {
        assert_eq!(
            Round::ALL.map(|round| convert(value, to, round)),
            reference::convert(value, to),
            "{value:?}"
        );
    }
}

#[test]
fn every_half_converts_to_every_format() {
    samples::all(Format::Half).for_each(|value| check(value, Value::convert));
}

#[test]
fn every_bfloat_converts_to_every_format() {
    samples::all(Format::BFloat).for_each(|value| check(value, Value::convert));
}

#[test]
fn ties_and_edges_convert_to_every_format() {
    for format in Format::ALL.into_iter().filter(|format| format.bits() > 16) {
        samples::values(format, 2500).into_iter().for_each(|value| check(value, Value::convert));
    }
}

#[test]
fn apfloat_alone_gives_same_bits_and_flags() {
    for format in Format::ALL {
        samples::values(format, 500)
            .into_iter()
            .for_each(|value| check(value, paths::convert_with_apfloat));
    }
}

#[test]
fn values_round_to_integers_of_any_width() {
    let mut rng = Rng::with_seed(1);
    for value in Format::ALL.into_iter().flat_map(|format| samples::values(format, 1500)) {
        let real = Real::from_value(value);
        for bits in [1, 128, rng.u32(1..=128)] {
            let to = IntegerFormat::new(bits, rng.bool());
            assert_eq!(
                Round::ALL.map(|round| value.to_integer(to, round)),
                real.to_integer(to),
                "{value:?} to {to}"
            );
        }
    }
}

#[test]
fn integers_round_to_every_format() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..samples::scaled(1500) {
        let unsigned = samples::significand(&mut rng, 128) >> rng.u32(..128) >> 1 << rng.u32(..2);
        let signed = if rng.bool() { unsigned as i128 } else { (unsigned as i128).wrapping_neg() };
        for to in Format::ALL {
            let expected =
                |negative, size: u128| Real::Finite(Fraction::binary(negative, size, 0)).round(to);
            assert_eq!(
                Round::ALL.map(|round| Value::from_u128(unsigned, to, round)),
                expected(false, unsigned),
                "{unsigned}"
            );
            let found = Round::ALL.map(|round| Value::from_i128(signed, to, round));
            assert_eq!(found, expected(signed < 0, signed.unsigned_abs()), "{signed}");
        }
    }
}

/// A Rust type's encoding.
pub trait Bits: Number {
    fn new(bits: u128) -> Self;
    fn bits(self) -> u128;
}

macro_rules! bits {
    ($($type:ty),*: $new:expr, $bits:expr) => {$(
        impl Bits for $type {
            fn new(bits: u128) -> Self {
                $new(bits as _)
            }

            fn bits(self) -> u128 {
                $bits(self) as u128 & u128::MAX >> (128 - Self::FORMAT.bits())
            }
        }
    )*};
}

bits!(f16, bf16, f32, f64, X86Fp80, Fp128, PpcFp128: Self::from_bits, Self::to_bits);
bits!(F8E4M3FN, F8E5M2, F4E2M1FN, Tf32: Self::from_bits, Self::to_bits);
bits!(i8, u8, i16, u16, i32, u32, i64, u64, i128, u128: std::convert::identity::<Self>, std::convert::identity);

/// The reference's answers for an encoding of any number format.
pub fn expected(bits: u128, from: NumberFormat, to: NumberFormat) -> [Rounded<u128>; 5] {
    let real = match (from, to) {
        (NumberFormat::Float(from), NumberFormat::Float(to)) => {
            return reference::convert(Value::from_bits(from, bits), to)
                .map(|answer| answer.map(Value::bits));
        }
        (NumberFormat::Float(from), _) => Real::from_value(Value::from_bits(from, bits)),
        (NumberFormat::Integer(from), _) => {
            let signed = (bits << (128 - from.bits())) as i128 >> (128 - from.bits());
            let negative = from.is_signed() && signed < 0;
            Real::Finite(Fraction::binary(
                negative,
                if negative { signed.unsigned_abs() } else { bits },
                0,
            ))
        }
        _ => unreachable!("unknown format {from}"),
    };
    match to {
        NumberFormat::Float(to) => real.round(to).map(|answer| answer.map(Value::bits)),
        NumberFormat::Integer(to) => real.to_integer(to),
        _ => unreachable!("unknown format {to}"),
    }
}

/// Encodings of any number format.
pub fn encodings(format: NumberFormat, count: usize) -> Vec<u128> {
    let mut rng = Rng::with_seed(3);
    match format {
        NumberFormat::Float(format) => {
            samples::values(format, count).into_iter().map(Value::bits).collect()
        }
        NumberFormat::Integer(format) => (0..samples::scaled(count))
            .map(|_| samples::significand(&mut rng, format.bits()))
            .collect(),
        _ => unreachable!("unknown format {format}"),
    }
}

fn check_typed<S: Bits, T: Bits>(sources: &[u128]) {
    for &bits in sources {
        let found = Round::ALL.map(|round| S::new(bits).convert(round).map(T::bits));
        assert_eq!(
            found,
            expected(bits, S::FORMAT, T::FORMAT),
            "{} {bits:#x} to {}",
            S::FORMAT,
            T::FORMAT
        );
    }
}

/// Calls `$check` for each pair of one of the sources and one of the targets.
macro_rules! pairs {
    ($check:ident($data:expr); $($from:ty),* => $targets:tt) => {$(
        let data = $data(<$from>::FORMAT);
        pairs!(@from $check, data, $from, $targets);
    )*};
    (@from $check:ident, $data:ident, $from:ty, [$($to:ty),*]) => {
        $($check::<$from, $to>(&$data);)*
    };
}
pub(crate) use pairs;

#[test]
fn typed_floats_convert_to_integers() {
    pairs!(check_typed(|format| encodings(format, 600));
        f16, bf16, f32, f64, X86Fp80, Fp128, PpcFp128 => [i8, u16, i32, u32, i64, u64, i128, u128]);
}

#[test]
fn typed_integers_convert_to_every_type() {
    pairs!(check_typed(|format| encodings(format, 200));
        i8, u8, i32, u32, i64, u64, i128, u128 => [f16, bf16, f32, f64, X86Fp80, Fp128, PpcFp128, u8, i32, u64, i128]);
}

#[test]
fn every_16_bit_value_converts_to_integers() {
    for value in samples::all(Format::Half).chain(samples::all(Format::BFloat)) {
        let real = Real::from_value(value);
        for to in [8, 16, 32, 64, 128]
            .into_iter()
            .flat_map(|bits| [true, false].map(|signed| IntegerFormat::new(bits, signed)))
        {
            assert_eq!(
                Round::ALL.map(|round| value.to_integer(to, round)),
                real.to_integer(to),
                "{value:?} to {to}"
            );
        }
    }
}

#[test]
fn to_primitive_agrees_with_that_of_f64() {
    for value in samples::values(Format::Double, 500) {
        let (host, wide) = (f64::new(value.bits()), value.to::<Fp128>(Round::Zero).value);
        assert_eq!(
            (wide.to_i8(), wide.to_u64(), wide.to_i128()),
            (host.to_i8(), host.to_u64(), host.to_i128()),
            "{host}"
        );
        assert!(
            host.is_nan() || value.to_f32() == host.to_f32() && wide.to_f64() == Some(host),
            "{host}"
        );
    }
}
