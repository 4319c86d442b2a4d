//! Single operations beside SoftFloat and libgcc. A typed call is not inlined, and takes the mode
//! as an argument.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Flags, Float, Fp128, Number, Round, Rounded, Value, X86Fp80, f16};

use crate::data::Data;
use crate::softfloat::{Input, get_conversion_name, get_type_name};
use crate::{Report, measure};

/// More calls than a branch predictor can memorize.
const COUNT: usize = 1 << 17;

const BASIC: [&str; 2] = [
    "scalar add, mul, div, mul_add: typed / SoftFloat",
    "scalar add, mul, div, mul_add: Value / SoftFloat",
];
const BASIC_MIXED: [&str; 2] = [
    "scalar add, mul, div, mul_add: typed / SoftFloat, mixed data",
    "scalar add, mul, div, mul_add: Value / SoftFloat, mixed data",
];
const LIBGCC: [&str; 2] =
    ["scalar fp128 operations: typed / libgcc", "scalar fp128 operations: Value / libgcc"];
const OTHER: [&str; 2] = [
    "scalar sqrt, remainder, integral: typed / SoftFloat",
    "scalar sqrt, remainder, integral: Value / SoftFloat",
];
const COMPARISON: [&str; 2] =
    ["scalar comparison: typed / SoftFloat", "scalar comparison: Value / SoftFloat"];
const INTEGERS: [&str; 2] = [
    "scalar to and from integers: typed / SoftFloat",
    "scalar to and from integers: Value / SoftFloat",
];

pub fn measure_all(report: &mut Report) {
    if [BASIC, LIBGCC, OTHER, COMPARISON, INTEGERS]
        .as_flattened()
        .iter()
        .any(|row| report.includes(row))
    {
        for data in [Data::Ordinary, Data::Mixed] {
            measure_format::<f16>(report, data);
            measure_format::<f32>(report, data);
            measure_format::<f64>(report, data);
            measure_format::<X86Fp80>(report, data);
            measure_format::<Fp128>(report, data);
        }
    }
}

/// Times `function` on each element of `inputs`.
fn time_calls<I: Copy, O: Copy + Default>(
    inputs: &[I],
    function: impl Fn(I, Round, &mut O) -> Flags,
) -> impl FnMut() -> Duration {
    let mut outputs = vec![O::default(); inputs.len()];
    move || {
        measure(|| {
            let (round, mut flags) = (black_box(Round::NearestEven), Flags::NONE);
            for (&input, output) in black_box(inputs).iter().zip(black_box(&mut outputs)) {
                flags |= function(input, round, output);
            }
            flags
        })
    }
}

fn store_result<T>(result: Rounded<T>, output: &mut T) -> Flags {
    *output = result.value;
    result.flags
}

struct Operands<S> {
    data: Data,
    typed: Vec<[S; 3]>,
    input: Input,
}

impl<S: Copy> Operands<S> {
    fn new(data: Data, typed: Vec<[S; 3]>, to_bits: impl Fn(S) -> u128) -> Self {
        let input = Input::new(typed.iter().map(|operands| operands.map(&to_bits)));
        Self { data, typed, input }
    }

    /// `typed` and `dynamic` do what the peer's `function` does, if that exists.
    fn compare<T: Copy + Default, D: Copy + Default>(
        &self,
        report: &mut Report,
        rows: [&'static str; 2],
        function: &str,
        typed: impl Fn(S, S, S, Round) -> Rounded<T> + Copy,
        dynamic: impl Fn([S; 3], Round) -> Rounded<D>,
    ) {
        #[inline(never)]
        fn call<S, T>(
            function: impl Fn(S, S, S, Round) -> Rounded<T>,
            output: &mut T,
            round: Round,
            a: S,
            b: S,
            c: S,
        ) -> Flags {
            store_result(function(a, b, c, round), output)
        }
        if rows.iter().any(|row| report.includes(row)) && self.input.measure(function, 1).is_some()
        {
            // Mixed data is reported apart, since mispredicted branches dominate its times.
            let rows = if rows == BASIC && self.data == Data::Mixed { BASIC_MIXED } else { rows };
            report.compare(
                &format!("{function}, {:?}", self.data),
                COUNT,
                &mut [
                    (
                        rows[0],
                        &mut time_calls(&self.typed, |[a, b, c], round, output| {
                            call(typed, output, round, a, b, c)
                        }),
                    ),
                    (
                        rows[1],
                        &mut time_calls(&self.typed, |operands, round, output| {
                            store_result(dynamic(operands, round), output)
                        }),
                    ),
                ],
                &mut || self.input.measure(function, 2).unwrap().into_iter().min().unwrap(),
            );
        }
    }
}

fn measure_format<F: Float>(report: &mut Report, data: Data) {
    let (format, mut rng) = (black_box(F::FLOAT_FORMAT), Rng::with_seed(2));
    let to_value = move |number: F| Value::from_bits(format, number.into().bits());
    let from_value =
        |value: Value| F::from_value(Value::from_bits(F::FLOAT_FORMAT, value.bits())).unwrap();
    let mut scale = |value: Value, exponents| {
        value.frexp().value.0.scalbn(rng.i32(exponents), Round::Zero).value
    };
    let pool = Vec::from_iter(
        data.encodings(format, format, COUNT)
            .into_iter()
            .map(|bits| Value::from_bits(format, bits)),
    );
    let mut make_operands = |exponents: std::ops::Range<i32>, adjust: fn(Value) -> Value| {
        // Normal operands are close enough for most results to be normal too.
        let pool = Vec::from_iter(pool.iter().map(|&value| {
            let keeps_exponent = !value.is_normal()
                || value.ilogb().value >= format.max_exponent() - 1 && data == Data::Mixed;
            from_value(adjust(if keeps_exponent { value } else { scale(value, exponents.clone()) }))
        }));
        let typed = (0..COUNT)
            .map(|index| [0, COUNT / 3, COUNT / 2].map(|offset| pool[(index + offset) % COUNT]));
        Operands::new(data, typed.collect(), |number| number.into().bits())
    };
    let limit = (format.max_exponent() / 2).min(20);
    let (operands, positive) = (
        make_operands(1 - limit..limit, |value| value),
        make_operands(1 - limit..limit, Value::abs),
    );
    let prefix = get_type_name(F::FORMAT);
    macro_rules! compare {
        ($operands:ident, $rows:expr, $name:expr, |$a:ident, $b:ident, $c:ident, $round:ident| $typed:expr, $dynamic:expr) => {
            $operands.compare(
                report,
                $rows,
                &format!($name),
                |$a, $b, $c, $round| $typed,
                |numbers, $round| {
                    let [$a, $b, $c] = numbers.map(to_value);
                    $dynamic.map(from_value)
                },
            )
        };
    }
    compare!(
        operands,
        BASIC,
        "{prefix}_add",
        |a, b, _c, round| a.add_rounded(b, round),
        a.add(b, round)
    );
    compare!(
        operands,
        BASIC,
        "{prefix}_mul",
        |a, b, _c, round| a.mul_rounded(b, round),
        a.mul(b, round)
    );
    compare!(
        operands,
        BASIC,
        "{prefix}_div",
        |a, b, _c, round| a.div_rounded(b, round),
        a.div(b, round)
    );
    compare!(
        operands,
        BASIC,
        "{prefix}_mulAdd",
        |a, b, c, round| a.mul_add_rounded(b, c, round),
        a.mul_add(b, c, round)
    );
    compare!(
        positive,
        OTHER,
        "{prefix}_sqrt",
        |a, _b, _c, round| a.sqrt_rounded(round),
        a.sqrt(round)
    );
    compare!(
        operands,
        OTHER,
        "{prefix}_roundToInt",
        |a, _b, _c, round| a.round_to_integral(round),
        a.round_to_integral(round)
    );
    // The time of a remainder grows with the gap between the exponents, which mixed data makes huge.
    if data == Data::Ordinary {
        compare!(
            operands,
            OTHER,
            "{prefix}_rem",
            |a, b, _c, _round| a.remainder(b),
            a.remainder(b)
        );
    }
    let mut compare_less = |rows, function: &str| {
        let unflagged = |value| Rounded { value, flags: Flags::NONE };
        operands.compare(
            report,
            rows,
            function,
            |a, b, _, _| unflagged(a < b),
            |[a, b, _], _| {
                unflagged(to_value(a).compare(to_value(b)) == Some(std::cmp::Ordering::Less))
            },
        );
    };
    compare_less(COMPARISON, &format!("{prefix}_lt"));
    if format == Format::Fp128 {
        compare_less(LIBGCC, "libgcc_lt");
        compare!(
            operands,
            LIBGCC,
            "libgcc_add",
            |a, b, _c, round| a.add_rounded(b, round),
            a.add(b, round)
        );
        compare!(
            operands,
            LIBGCC,
            "libgcc_mul",
            |a, b, _c, round| a.mul_rounded(b, round),
            a.mul(b, round)
        );
        compare!(
            operands,
            LIBGCC,
            "libgcc_div",
            |a, b, _c, round| a.div_rounded(b, round),
            a.div(b, round)
        );
    }

    let in_range = make_operands(0..format.max_exponent().min(31), |value| value);
    in_range.compare(
        report,
        INTEGERS,
        &get_conversion_name(F::FORMAT, i32::FORMAT),
        |a, _, _, round| a.convert::<i32>(round),
        |[a, ..], round| to_value(a).to::<i32>(round),
    );
    in_range.compare(
        report,
        INTEGERS,
        &get_conversion_name(F::FORMAT, i64::FORMAT),
        |a, _, _, round| a.convert::<i64>(round),
        |[a, ..], round| to_value(a).to::<i64>(round),
    );
    if data == Data::Ordinary {
        let shift = if format == Format::Half { 48 } else { 0 };
        let integers = Operands::new(
            data,
            (0..COUNT).map(|_| [rng.i64(..) >> rng.u32(shift..56); 3]).collect(),
            |integer| integer as u128,
        );
        integers.compare(
            report,
            INTEGERS,
            &get_conversion_name(i64::FORMAT, F::FORMAT),
            |a, _, _, round| a.convert::<F>(round),
            |[a, ..], round| Value::from_i128(a.into(), format, round).map(from_value),
        );
    }
}
