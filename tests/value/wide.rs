//! `X86Fp80`, `Fp128` and `PpcFp128` as Rust numbers, and the `Float` trait.

use std::num::FpCategory;

use fastrand::Rng;
use floatty::value::{
    ByteOrder, Float, Fp128, Number, ParseError, PpcFp128, Round, Storage, Value, X86Fp80, X87Size,
    bf16, f16,
};
use num_traits::{Bounded, FromPrimitive, Inv, Num, Signed};

use crate::reference::operations::Operation;
use crate::samples;

fn check_float_trait<F: Float>() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..samples::scaled(100) {
        let (values, round) =
            (samples::operands(&mut rng, F::FLOAT_FORMAT), rng.choice(Round::ALL).unwrap());
        let [a, b, c] = values.map(|value| F::from_value(value).unwrap());
        let results = [
            a.add_rounded(b, round),
            a.sub_rounded(b, round),
            a.mul_rounded(b, round),
            a.div_rounded(b, round),
            a.mul_add_rounded(b, c, round),
            a.sqrt_rounded(round),
            a.remainder(b),
            a.fmod(b),
            a.round_to_integral(round),
        ];
        for (operation, result) in Operation::ALL.into_iter().zip(results) {
            assert_eq!(
                result.map(Into::into),
                operation.compute_expected(values, round),
                "{operation:?} {values:?}"
            );
        }
        let operators = [
            (Operation::Add, a + b),
            (Operation::Sub, a - b),
            (Operation::Mul, a * b),
            (Operation::Div, a / b),
            (Operation::Fmod, a % b),
        ];
        for (operation, result) in operators {
            let (found, expected) =
                (result.into(), operation.compute_expected(values, Round::NearestEven).value);
            assert!(
                found == expected || found.is_nan() && expected.is_nan(),
                "{operation:?} {values:?}"
            );
        }
        let order = values[0].compare(values[1]);
        assert_eq!((a.partial_cmp(&b), a == b), (order, order.is_some_and(|order| order.is_eq())));
    }
}

#[test]
fn typed_operations_match_exact_arithmetic() {
    check_float_trait::<f16>();
    check_float_trait::<bf16>();
    check_float_trait::<f32>();
    check_float_trait::<f64>();
    check_float_trait::<X86Fp80>();
    check_float_trait::<Fp128>();
    check_float_trait::<PpcFp128>();
    assert_eq!(Fp128::from_value(1f64.into()), None);
}

macro_rules! wide_type_tests {
    ($($module:ident: $type:ident),*) => {$(
        mod $module {
            use super::*;

            #[test]
            fn constants_match_format_limits() {
                let format = $type::FLOAT_FORMAT;
                let one = Value::from(1.0).convert(format, Round::Zero).value;
                let constants = [$type::ONE, $type::MAX, $type::min_value(), $type::MIN_POSITIVE, $type::EPSILON, $type::INFINITY, $type::NEG_INFINITY, $type::NAN];
                let expected = [
                    one, Value::largest(format), -Value::largest(format), Value::smallest_normal(format),
                    one.next_up().sub(one, Round::Zero).value, Value::infinity(format), (-Value::infinity(format)).canonical().value, Value::nan(format),
                ];
                assert_eq!(constants.map(Value::from), expected);
            }

            #[test]
            fn methods_match_host_doubles() {
                let numbers = [0.0, -0.0, 2.5, -2.5, 3.5, -0.25, 1e300, f64::NEG_INFINITY];
                for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
                    let [x, y] = [a, b].map($type::from);
                    let found = [x.floor(), x.ceil(), x.trunc(), x.round(), x.round_ties_even(), x.abs(), x.copysign(y), x.signum(), -x];
                    let expected = [a.floor(), a.ceil(), a.trunc(), a.round(), a.round_ties_even(), a.abs(), a.copysign(b), a.signum(), -a];
                    assert_eq!(found.map(|number| number.convert::<f64>(Round::Zero).value.to_bits()), expected.map(f64::to_bits), "{a} {b}");
                    assert_eq!([x.min(y), x.max(y)], [a.min(b), a.max(b)].map($type::from));
                    assert_eq!((x.total_cmp(&y), x == y, x.classify()), (a.total_cmp(&b), a == b, a.classify()));
                }
                let nan = $type::NAN;
                assert_eq!((nan.partial_cmp(&nan), nan.classify()), (None, FpCategory::Nan));
            }

            #[test]
            fn iterators_and_num_traits_compute() {
                let numbers = [2, 4, -8].map($type::from);
                assert_eq!([numbers.iter().sum::<$type>(), numbers.into_iter().product()], [-2, -64].map($type::from));
                assert_eq!([numbers[1].inv(), numbers[1].sqrt(), numbers[0].mul_add(numbers[1], numbers[2])], [0.25, 2.0, 0.0].map($type::from));
                assert_eq!($type::from_u64(u64::MAX).unwrap().to_string(), u64::MAX.to_string());
                assert_eq!($type::from_str_radix("-1.8", 16), Ok((-1.5).into()));
                assert_eq!($type::from_str_radix("1g", 16), Err(ParseError::LeftOver { offset: 1 }));
                assert_eq!($type::from_str_radix("1", 2), Err(ParseError::UnsupportedRadix { radix: 2 }));
                assert_eq!(format!("{0:?} {0:+8.2} {0:e}", $type::from(12.375)), "12.375   +12.38 1.2375e1");
            }

            #[test]
            fn bytes_match_storage() {
                let third = $type::from(3).inv();
                for (order, bytes) in [(ByteOrder::Little, third.to_le_bytes()), (ByteOrder::Big, third.to_be_bytes())] {
                    assert_eq!(Storage { format: $type::FORMAT, order, x87_size: X87Size::Ten }.read(&bytes).bits(), third.to_bits());
                }
                let copies = [$type::from_le_bytes(third.to_le_bytes()), $type::from_be_bytes(third.to_be_bytes()), $type::from_ne_bytes(third.to_ne_bytes())];
                assert_eq!(copies, [third; 3]);
            }
        }
    )*};
}

wide_type_tests!(x86_fp80: X86Fp80, fp128: Fp128, ppc_fp128: PpcFp128);
