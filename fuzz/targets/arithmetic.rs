//! Every operation and comparison agrees with exact fractions, within a format and across formats.

#![no_main]

use floatty::format::Format;
use floatty::value::paths::compute_with_apfloat;
use floatty::value::{ArithmeticOp, Round, Value};
use floatty_fuzz::reference::operations::Operation;
use floatty_fuzz::reference::{self, Real};

libfuzzer_sys::fuzz_target!(|input: ([Value; 3], u8, ArithmeticOp, Round, i16)| {
    let (mixed, choice, basic, round, power) = input;
    let (operation, format) =
        (Operation::ALL[usize::from(choice) % Operation::ALL.len()], mixed[0].format());
    for operands in [mixed, mixed.map(|value| Value::from_bits(format, value.bits()))] {
        assert_eq!(operation.apply(operands, round), operation.compute_expected(operands, round));

        let [left, right, _] = operands;
        if ![format, right.format()].contains(&Format::PpcFp128) {
            assert_eq!(
                left.compute(basic, right, round),
                compute_with_apfloat(basic, left, right, round)
            );
        }
        assert_eq!(left.compute_pairwise(basic, right).value.format(), format);
        check_order(left, right);
    }

    let mut scaled = Real::from_value(mixed[0]);
    if let Real::Finite(number) = &mut scaled {
        number.exponent += i64::from(power);
    }
    assert_eq!(Round::ALL.map(|round| mixed[0].scalbn(power.into(), round)), scaled.round(format));
});

fn check_order(left: Value, right: Value) {
    let (order, total) = (left.compare(right), left.total_cmp(right));
    match (reference::finite(left), reference::finite(right)) {
        (Some(a), Some(b)) => assert_eq!(order, Some(a.compare(&b))),
        _ => assert_eq!(order.is_none(), left.is_nan() || right.is_nan()),
    }
    assert_eq!((total.reverse(), total.is_eq()), (right.total_cmp(left), left == right));
    if let Some(order) = order.filter(|order| order.is_ne()) {
        assert_eq!(total, order);
        let expected = if order.is_lt() { [left, right] } else { [right, left] };
        let expected = expected.map(|value| value.convert(left.format(), Round::NearestEven));
        assert_eq!([left.minimum(right), left.maximum_number(right)], expected);
    }
}
