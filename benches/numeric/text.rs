//! Printing and parsing beside zmij, fast-float2 and libquadmath.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;
use floatty::format::Format;
use floatty::value::{Float, Number, Round, Value};

use crate::data::Data;
use crate::softfloat::Input;
use crate::{Report, measure};

const COUNT: usize = 1 << 16;

const PRINTING: &str = "text: write_shortest / zmij";
const DISPLAY: &str = "text: Display / zmij in write!";
const PARSING: &str = "text: parsing / fast-float2";
const HEXADECIMAL: &str = "text: hexadecimal fp128 / libquadmath";

fn time_each<I, R>(inputs: &[I], work: impl Fn(&I, &mut String) -> R) -> impl FnMut() -> Duration {
    let mut text = String::new();
    move || {
        measure(|| {
            for input in black_box(inputs) {
                text.clear();
                black_box(&work(input, &mut text));
            }
            black_box(&text).len()
        })
    }
}

fn measure_format<F: Float + zmij::Float + fast_float2::FastFloat>(
    report: &mut Report,
    name: &str,
    doubles: &[f64],
) {
    let numbers =
        Vec::from_iter(doubles.iter().map(|double| double.convert::<F>(Round::NearestEven).value));
    let values: Vec<Value> = numbers.iter().map(|&number| number.into()).collect();
    let texts = Vec::from_iter(values.iter().map(Value::to_string));
    let format = black_box(F::FLOAT_FORMAT);
    report.compare(
        &format!("print {format}, {name}"),
        COUNT,
        &mut [(PRINTING, &mut time_each(&values, |value, text| value.write_shortest(text)))],
        &mut time_each(&numbers, |&number, text| text.push_str(zmij::Buffer::new().format(number))),
    );
    report.compare(
        &format!("display {format}, {name}"),
        COUNT,
        &mut [(DISPLAY, &mut time_each(&values, |value, text| write!(text, "{value}")))],
        &mut time_each(&numbers, |&number, text| {
            write!(text, "{}", zmij::Buffer::new().format(number))
        }),
    );
    report.compare(
        &format!("parse {format}, {name}"),
        COUNT,
        &mut [(
            PARSING,
            &mut time_each(&texts, |text, _| Value::parse(text, format, Round::NearestEven)),
        )],
        &mut time_each(&texts, |text, _| fast_float2::parse::<F, _>(text)),
    );
}

pub fn measure_all(report: &mut Report) {
    let mut rng = Rng::with_seed(1);
    type Generator = fn(&mut Rng) -> f64;
    let generators: [(&str, Generator); 3] = [
        ("uniform", |rng| rng.f64() * 200.0 - 100.0),
        ("any exponent", |rng| (rng.f64() - 0.5) * 2f64.powi(rng.i32(-120..120))),
        ("short", |rng| f64::from(rng.u32(..100_000)) / 100.0),
    ];
    for (name, generate) in generators {
        let doubles = Vec::from_iter((0..COUNT).map(|_| generate(&mut rng)));
        measure_format::<f32>(report, name, &doubles);
        measure_format::<f64>(report, name, &doubles);
    }
    let encodings = Data::Ordinary.encodings(Format::Fp128, Format::Fp128, COUNT);
    let input = Input::new(encodings.iter().map(|&bits| [bits; 3]));
    report.compare(
        "hexadecimal fp128",
        COUNT,
        &mut [(
            HEXADECIMAL,
            &mut time_each(&encodings, |&bits, text| {
                write!(text, "{}", Value::from_bits(Format::Fp128, bits).hexadecimal())
            }),
        )],
        &mut || input.measure("quadmath_hexadecimal", 2).unwrap().into_iter().min().unwrap(),
    );
}
