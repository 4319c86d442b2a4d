//! Inputs on which `rustc_apfloat`, LLVM's APFloat or `half` go wrong, with the right answers.

use floatty::format::Format::{self, BFloat, Double, Float, Fp128, Half, PpcFp128, X86Fp80};
use floatty::value::Round::{self, NearestEven, Up, Zero};
use floatty::value::{ArithmeticOp, Flags, Number, Rounded, Value, bf16, f16, paths};

const LARGEST_PAIR: u128 = 0x7c8f_ffff_ffff_fffe_7fef_ffff_ffff_ffff;
const SIGNALING: u128 = 0x7ff0_0000_0000_0001;
const QUIETED: u128 = 0x7ff8_0000_0000_0001;

#[track_caller]
fn assert_gives(found: Rounded<Value>, bits: u128, flags: &str) {
    let names = found.flags.names().collect::<Vec<_>>().join(" ");
    assert_eq!(
        (found.value, names.as_str()),
        (Value::from_bits(found.value.format(), bits), flags)
    );
}

/// Checks the kernel and the APFloat path.
#[track_caller]
fn assert_converts(value: Value, to: Format, round: Round, bits: u128, flags: &str) {
    assert_gives(value.convert(to, round), bits, flags);
    assert_gives(paths::convert_with_apfloat(value, to, round), bits, flags);
}

fn parse(text: &str, format: Format, round: Round) -> Rounded<Value> {
    Value::parse(text, format, round).unwrap()
}

fn pair(high: f64, low: f64) -> Value {
    Value::from_bits(PpcFp128, u128::from(low.to_bits()) << 64 | u128::from(high.to_bits()))
}

fn two_to(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

#[test]
fn overflow_is_raised_when_mode_stops_at_largest_value() {
    let half = |text| parse(text, Half, Zero);
    assert_converts(65536f32.into(), Half, Zero, 0x7bff, "overflow inexact");
    for found in [
        Value::from_u128(65536, Half, Zero),
        half("65536"),
        half("256").value.mul(half("256").value, Zero),
    ] {
        assert_gives(found, 0x7bff, "overflow inexact");
    }
}

#[test]
fn underflow_is_raised_when_tiny_value_rounds_up_to_least_normal() {
    assert_converts(
        Value::from_bits(Float, 0x387f_e000),
        Half,
        NearestEven,
        0x0400,
        "underflow inexact",
    );
    assert_converts(Value::from_bits(Float, 0x387f_f000), Half, NearestEven, 0x0400, "inexact");
}

#[test]
fn long_decimals_have_right_value_and_flags() {
    for round in Round::ALL {
        assert_gives(
            parse("277555756156289135105907917022705078125e-54", BFloat, round),
            0x25a0,
            "",
        );
        assert_gives(
            parse(&Value::smallest_subnormal(Float).exact_decimal().to_string(), Float, round),
            1,
            "",
        );
    }
    assert_gives(parse(&format!("1.{}1", "0".repeat(39)), Half, NearestEven), 0x3c00, "inexact");
    assert_gives(parse(&format!("0.{}1e40001", "0".repeat(40_000)), Half, NearestEven), 0x3c00, "");
}

#[test]
fn million_digits_are_read() {
    let tie = format!("9007199254740993.{}", "0".repeat(1_000_000));
    assert_gives(parse(&tie, Double, NearestEven), 0x4340 << 48, "inexact");
    assert_gives(parse(&(tie + "1"), Double, NearestEven), 0x4340 << 48 | 1, "inexact");
    let third = format!("0.{}", "3".repeat(1_000_000));
    assert_gives(parse(&third, X86Fp80, NearestEven), 0x3ffd_aaaa_aaaa_aaaa_aaab, "inexact");
}

#[test]
fn printing_is_shortest() {
    assert_eq!(Value::from_bits(Half, 0x3555).to_string(), "0.3333");
    assert_eq!(Value::largest(Half).to_string(), "65500");
    assert_eq!([0.1, 1e23].map(|host| Value::from(host).to_string()), ["0.1", "1e23"]);
    assert_eq!(Value::smallest_subnormal(Fp128).to_string(), "6e-4966");
    assert_eq!((-Value::nan(Half)).exact_decimal().to_string(), "-nan");
}

#[test]
fn invalid_x87_encodings_are_kept_but_never_produced() {
    const INDEFINITE: u128 = 0xffff_c000 << 48;
    for bits in [0x3fff_4000 << 48, 0x3fff << 64, 0x7fff << 64, 0x7fff_4000 << 48] {
        let value = Value::from_bits(X86Fp80, bits);
        assert_eq!(value.bits(), bits);
        assert_converts(value, X86Fp80, Zero, INDEFINITE, "invalid");
        assert_gives(value.add(1.0.into(), NearestEven), INDEFINITE, "invalid");
    }
    assert_converts(Value::from_bits(X86Fp80, 1 << 63), X86Fp80, Zero, 3 << 63, "");
}

#[test]
fn pair_counts_whatever_its_gap() {
    let wide = pair(1.0, two_to(-200));
    assert_converts(wide, Double, Up, 0x3ff0 << 48 | 1, "inexact");
    assert_converts(
        pair(1.0 + two_to(-24), two_to(-200)),
        Float,
        NearestEven,
        0x3f80_0001,
        "inexact",
    );
    assert_converts(pair(1.0, two_to(-60)), Fp128, NearestEven, 0x3fff << 112 | 1 << 52, "");
    assert_eq!(
        pair(1.0, -two_to(-200)).to::<i32>(Zero),
        Rounded { value: 0, flags: Flags::INEXACT }
    );
    assert_eq!(
        pair(two_to(127), 1.0).to::<u128>(Zero),
        Rounded { value: (1 << 127) + 1, flags: Flags::NONE }
    );
    assert_eq!(
        pair(two_to(63), -1.0).to::<u64>(Zero),
        Rounded { value: (1 << 63) - 1, flags: Flags::NONE }
    );
    assert_gives(wide.div(pair(1.0, 0.0), Up), pair(1.0, two_to(-105)).bits(), "inexact");
    assert_eq!(wide.to_string().len(), "1.".len() + 200);
}

#[test]
fn pair_overflows_at_top_of_its_range() {
    assert_gives(parse("1e400", PpcFp128, Zero), LARGEST_PAIR, "overflow inexact");
    assert_gives(
        parse("1.797693134862315808e308", PpcFp128, NearestEven),
        0x7ff0 << 48,
        "overflow inexact",
    );
    assert_converts(
        Value::from_bits(Fp128, 0x7ffe << 112),
        PpcFp128,
        Zero,
        LARGEST_PAIR,
        "overflow inexact",
    );
    assert_eq!(Value::largest(PpcFp128).bits(), LARGEST_PAIR);
}

#[test]
fn signaling_nan_comes_out_quiet() {
    let (signaling, one) = (Value::from_bits(PpcFp128, SIGNALING), pair(1.0, 0.0));
    assert_eq!(signaling.to_string(), "nan");
    assert_converts(signaling, Double, Zero, QUIETED, "invalid");
    assert_converts(signaling, PpcFp128, Zero, QUIETED, "invalid");
    assert_converts(Value::from_bits(Double, SIGNALING), Double, Zero, QUIETED, "invalid");
    assert_gives(signaling.div(one, NearestEven), QUIETED, "invalid");
    assert_gives(signaling.compute_pairwise(ArithmeticOp::Add, one), QUIETED, "invalid");
}

#[test]
fn pair_arithmetic_has_right_signs_and_flags() {
    let cases = [
        (-1.0, ArithmeticOp::Mul, 0.0, pair(-0.0, 0.0), ""),
        (f64::INFINITY, ArithmeticOp::Mul, -2.0, pair(f64::NEG_INFINITY, 0.0), ""),
        (-0.0, ArithmeticOp::Add, 0.0, pair(0.0, 0.0), ""),
        (0.0, ArithmeticOp::Mul, f64::INFINITY, Value::nan(PpcFp128), "invalid"),
        (1.0, ArithmeticOp::Add, two_to(-60), pair(1.0, two_to(-60)), ""),
    ];
    for (left, operation, right, result, flags) in cases {
        let (left, right) = (pair(left, 0.0), pair(right, 0.0));
        assert_gives(left.compute(operation, right, NearestEven), result.bits(), flags);
        assert_gives(left.compute_pairwise(operation, right), result.bits(), flags);
    }
}

#[test]
fn double_is_rounded_once_into_16_bits() {
    let cases = [
        (0x3ff0_0200_0000_0001, 0x3c01),
        (0x40ef_fdff_ffff_ffff, 0x7bff),
        (0x3ff0_0200_8000_0000, 0x3c01),
    ];
    for (double, half) in cases {
        assert_eq!(f64::from_bits(double).convert::<f16>(NearestEven).value.to_bits(), half);
    }
    assert_eq!(
        f64::from_bits(0x3ff0_1000_0000_0001).convert::<bf16>(NearestEven).value.to_bits(),
        0x3f81
    );
    assert_gives(parse("1.00048828126", Half, NearestEven), 0x3c01, "inexact");
}
