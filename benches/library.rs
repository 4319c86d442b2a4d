//! One call of each entry point of the library that has no baseline to compare with.
//!
//! `cargo bench --bench library`

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use floatty::builtin::wgsl;
use floatty::dialect::Dialect;
use floatty::format::Format;
use floatty::lookup::{Encoding, Operation, Vocabulary};
use floatty::promote::{Op, Operand, UnaryOp};
use floatty::target::Target;
use floatty::types::{Integer, Real, Type, Vector, VectorKind};
use floatty::value::{self, Number, Round, Value};

const TARGET: &str = "aarch64-linux-gnu";

struct Timer(Criterion);

impl Timer {
    /// The input is hidden from the optimizer, so that the call cannot fold.
    fn time<I: Copy, R>(&mut self, name: &str, input: I, call: impl Fn(I) -> R) {
        self.0.bench_function(name, |bencher| bencher.iter(|| call(black_box(input))));
    }
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(150));
    let mut timer = Timer(criterion.configure_from_args());
    let dialect = Dialect::builder(TARGET.parse().unwrap()).build().unwrap();
    values(&mut timer);
    dialects(&mut timer, &dialect);
    promotions(&mut timer, &dialect);
    names(&mut timer, &dialect);
    timer.0.final_summary();
}

fn values(timer: &mut Timer) {
    let round = Round::NearestEven;
    timer.time("join", (Format::Half, Format::BFloat), |(a, b)| a.join(b));
    timer.time("f64 to i32", 1234.5f64, |number| number.convert::<i32>(round));
    timer.time("u128 to f32", u128::MAX / 3, |number| number.convert::<f32>(round));
    for format in [Format::Float, Format::Fp128, Format::PpcFp128] {
        let [a, b] = ["0.1", "3.7"].map(|text| Value::parse(text, format, round).unwrap().value);
        timer.time(&format!("{format} to i64"), b, |b| b.to::<i64>(round));
        timer.time(&format!("{format} compare"), a, |a| a.compare(b));
        timer.time(&format!("{format} next_up"), a, Value::next_up);
        timer.time(&format!("{format} exact_decimal"), a, |a| a.exact_decimal().to_string());
        timer.time(&format!("{format} hexadecimal"), a, |a| a.hexadecimal().to_string());
        for operation in
            [value::ArithmeticOp::Add, value::ArithmeticOp::Mul, value::ArithmeticOp::Div]
        {
            timer.time(&format!("{format} {operation:?}"), a, |a| a.compute(operation, b, round));
        }
    }
}

fn dialects(timer: &mut Timer, dialect: &Dialect) {
    timer.time("parse a target", TARGET, str::parse::<Target>);
    timer.time("build a dialect", ["-march=armv8.2-a+fp16", "-std=c23"], |flags| {
        Dialect::builder(dialect.target().clone()).flags(flags).build()
    });
    timer.time("clone a dialect", dialect, Dialect::clone);
    timer.time("layout", Type::from(Real::LongDouble), |ty| dialect.layout(ty));
}

fn promotions(timer: &mut Timer, c: &Dialect) {
    let (float, short) = (&Operand::from(Real::Float), &Operand::from(Integer::Short));
    let complex = &Operand::from(Type::Complex(Real::Double.into()));
    let vector = Vector { element: Real::Float.into(), lanes: 4, kind: VectorKind::Gnu };
    let tenth = Operand::from(c.literal("0.1").unwrap());
    let sum = c.binary(Op::Add, &tenth, &tenth).unwrap();
    let narrowing = c.assign(float.ty, &tenth).unwrap();
    timer.time("integer literal", "1024u", |text| c.literal(text));
    timer.time("floating literal", "6.02e23f", |text| c.literal(text));
    timer.time("validate", float.ty, |ty| c.validate(ty));
    timer.time("complex operand", complex, |left| c.binary(Op::Mul, left, float));
    timer.time("vector operand", &vector.into(), |left| c.binary(Op::Mul, left, short));
    timer.time("compound_assign", short, |target| c.compound_assign(Op::Mul, target, float));
    timer.time("conditional", short, |left| c.conditional(short.ty, left, float));
    timer.time("unary", short, |operand| c.unary(UnaryOp::Minus, operand));
    timer.time("assign", short, |operand| c.assign(float.ty, operand));
    timer.time("cast", short, |operand| c.cast(float.ty, operand));
    timer.time("vararg", float, |operand| c.vararg(operand));
    timer.time("steps", &narrowing, |conversion| conversion.steps().last());
    timer.time("loss", &narrowing, |conversion| c.loss(conversion));
    timer.time("fold_conversion", tenth.constant.unwrap(), |x| c.fold_conversion(&narrowing, x));
    timer.time("fold_binary", tenth.constant.unwrap(), |x| c.fold_binary(Op::Add, &sum, x, x));
}

fn names(timer: &mut Timer, c: &Dialect) {
    let (quad, float) = (Type::from(Real::LongDouble), Type::from(Real::Float));
    timer.time("types_of_size", 128, |bits| c.types_of_size(bits));
    timer.time("types_of_base_type", "long double", |name| {
        c.types_of_base_type(128, Encoding::Float, Some(name))
    });
    timer.time("types_named", "v4f32", |name| c.types_named(name, Vocabulary::ValueType));
    timer.time("find_types", "float32x4_t", |name| c.find_types(name));
    timer.time("name_of", quad, |ty| c.name_of(ty, Vocabulary::Rust));
    timer.time("routine", quad, |from| c.routine(Operation::Convert { from, to: float }));
    timer.time("printf", "x = %8.3Lf\n", |format| c.printf(format, &[quad.into()]).len());
    let arguments = ["vec3<f16>", "vec3<abstract-float>"].map(|name| name.parse().unwrap());
    timer.time("WGSL call", "pow", |name| name.parse::<wgsl::Builtin>().unwrap().call(&arguments));
}
