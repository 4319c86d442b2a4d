//! A million cases of each operation and format, against SoftFloat or exact arithmetic.

use std::cmp::Ordering;

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Flags, NumberFormat, Round, Rounded, Value};

use crate::reference::operations::Operation;
use crate::softfloat::{Input, get_conversion_name, get_type_name};
use crate::{is_defined, samples};

const CASES_PER_MODE: usize = 200_000;

/// Applies the two NaN rules in which `spec/arithmetic.md` differs from SoftFloat for x86: the
/// default NaN is positive, and the first NaN operand propagates in x87 operations too.
fn adjust_nan(operation: Operation, operands: [Value; 3], result: Value) -> Value {
    let nans =
        Vec::from_iter(operands[..operation.operand_count()].iter().filter(|value| value.is_nan()));
    let is_zero_times_infinity =
        [[0, 1], [1, 0]].iter().any(|&[a, b]| operands[a].is_zero() && operands[b].is_infinite());
    match nans[..] {
        _ if !result.is_nan() => result,
        [] => -result,
        [_] if operation == Operation::MulAdd && is_zero_times_infinity => -result,
        [first, _] if result.format() == Format::X86Fp80 => {
            Value::from_bits(result.format(), first.bits() | 1 << 62)
        }
        _ => result,
    }
}

fn get_function_name(operation: Operation) -> String {
    match operation {
        Operation::MulAdd => "mulAdd".into(),
        Operation::Remainder => "rem".into(),
        Operation::Integral => "roundToInt".into(),
        Operation::IntegralExact => "roundToIntExact".into(),
        _ => format!("{operation:?}").to_lowercase(),
    }
}

#[test]
#[ignore = "builds SoftFloat, which needs a C compiler"]
fn softfloat_agrees_on_every_operation() {
    let (mut rng, mut case_count) = (Rng::with_seed(1), 0);
    let formats = [Format::Half, Format::Float, Format::Double, Format::X86Fp80, Format::Fp128];
    for (format, round) in
        formats.into_iter().flat_map(|format| Round::ALL.map(|round| (format, round)))
    {
        let cases = std::iter::repeat_with(|| samples::operands(&mut rng, format))
            .filter(|operands| operands.iter().all(is_defined));
        let cases = Vec::from_iter(cases.take(CASES_PER_MODE));
        let input = Input::new(cases.iter().map(|operands| operands.map(Value::bits)));
        let prefix = get_type_name(NumberFormat::Float(format));
        let mut check = |function: String, agrees: &dyn Fn([Value; 3], Rounded<u128>) -> bool| {
            for (&operands, expected) in
                cases.iter().zip(input.compute(&function, round).unwrap_or_default())
            {
                assert!(
                    agrees(operands, expected),
                    "{function} {operands:?} {round}: SoftFloat has {expected:x?}"
                );
                case_count += 1;
            }
        };
        for operation in Operation::ALL {
            check(format!("{prefix}_{}", get_function_name(operation)), &|operands, expected| {
                operation.apply(operands, round)
                    == expected
                        .map(|bits| adjust_nan(operation, operands, Value::from_bits(format, bits)))
            });
        }
        check(format!("{prefix}_eq"), &|[a, b, _], expected| {
            a.compare_quiet(b).map(|order| u128::from(order == Some(Ordering::Equal))) == expected
        });
        check(format!("{prefix}_lt"), &|[a, b, _], expected| {
            a.compare_signaling(b).map(|order| u128::from(order == Some(Ordering::Less)))
                == expected
        });
        for name in ["i32", "u32", "i64", "u64"] {
            let Ok(to @ NumberFormat::Integer(integer)) = name.parse() else { panic!("{name}") };
            // SoftFloat does not saturate an invalid result.
            check(get_conversion_name(NumberFormat::Float(format), to), &|[a, ..], expected| {
                let found = a.to_integer(integer, round);
                found.flags == expected.flags
                    && (found.value == expected.value || found.flags == Flags::INVALID)
            });
        }
    }
    // SoftFloat has no fmod, and no fused multiply-add for the x87.
    assert_eq!(case_count, (5 * 15 - 1) * 5 * CASES_PER_MODE);
}

fn check_against_exact_arithmetic(format: Format, operations: &[Operation]) {
    let mut rng = Rng::with_seed(2);
    for round in Round::ALL.repeat(CASES_PER_MODE) {
        let operands = samples::operands(&mut rng, format);
        for operation in operations {
            assert_eq!(
                operation.apply(operands, round),
                operation.compute_expected(operands, round),
                "{operation:?} {operands:?} {round}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn bfloat_matches_exact_arithmetic() {
    check_against_exact_arithmetic(Format::BFloat, &Operation::ALL);
}

#[test]
#[ignore = "slow"]
fn double_double_matches_exact_arithmetic() {
    check_against_exact_arithmetic(Format::PpcFp128, &Operation::ALL);
}

#[test]
#[ignore = "slow"]
fn x87_fused_multiply_add_matches_exact_arithmetic() {
    check_against_exact_arithmetic(Format::X86Fp80, &[Operation::MulAdd]);
}
