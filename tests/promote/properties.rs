//! Properties of any operands in any dialect.

use std::sync::LazyLock;

use floatty::dialect::{Dialect, Language};
use floatty::format::Format;
use floatty::promote::{Constant, Conversion, Op, Operand, Rule, UnaryOp};
use floatty::types::{Integer, Real, Scalar, Type, Vector, VectorKind};
use floatty::value::Value;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use crate::dialects;

static DIALECTS: LazyLock<Vec<Dialect>> = LazyLock::new(|| {
    let dialects = dialects::all().into_iter().map(|setting| {
        let builder = Dialect::builder(setting.target.parse().unwrap());
        builder.compiler(setting.compiler).language(setting.language).flags(setting.flags).build()
    });
    dialects.map(Result::unwrap).collect()
});

#[derive(Clone, Debug)]
struct Trial {
    dialect: usize,
    op: Op,
    left: Operand,
    right: Operand,
}

impl Arbitrary for Trial {
    fn arbitrary(g: &mut Gen) -> Self {
        let dialect = usize::arbitrary(g) % DIALECTS.len();
        Self { dialect, op: pick(g, &Op::ALL), left: operand(g), right: operand(g) }
    }
}

fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    *g.choose(choices).unwrap()
}

/// Any operand, even one of a type that cannot exist or with a constant of another type.
fn operand(g: &mut Gen) -> Operand {
    let small = pick(g, &[0, 1, 2, 3, 4, 8, 32, 129, u16::MAX]);
    let (named, real) = (pick(g, &Integer::NAMED).into(), pick(g, &Real::ALL).into());
    let bit_precise = pick(g, &[Integer::BitInt(small), Integer::UnsignedBitInt(small)]).into();
    let element: Scalar = pick(g, &[named, named, real, real, real, bit_precise]);
    let kind = pick(g, &[VectorKind::Gnu, VectorKind::Ext, VectorKind::Neon]);
    let vector = Vector { element, lanes: small, kind }.into();
    let ty = pick(g, &[element.into(), element.into(), Type::Complex(element), vector]);
    let (n, value) =
        (i128::arbitrary(g), Value::from_bits(pick(g, &Format::ALL), u128::arbitrary(g)));
    let constants = [
        Constant::Integer(n),
        Constant::Real(value),
        Constant::Complex(value, -value),
        Constant::ComplexInteger(n, 1),
    ];
    let constant = bool::arbitrary(g).then(|| pick(g, &constants));
    Operand {
        ty,
        constant,
        bit_width: pick(g, &[None, None, Some(small)]),
        is_literal: bool::arbitrary(g),
    }
}

fn check(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 7))
        .tests(40_000)
        .max_tests(40_000)
        .quickcheck(property);
}

#[test]
fn the_order_of_operands_matters_only_between_two_vectors() {
    fn property(Trial { dialect, op, left, right }: Trial) {
        let ty = |a, b| DIALECTS[dialect].binary(op, a, b).ok().map(|binary| binary.ty);
        let is_asymmetric = op.is_shift() || left.ty.vector().and(right.ty.vector()).is_some();
        let is_distinct = |side: &Operand| match side.ty.element() {
            // Where nothing promotes it, plain `char` ties with another type and the left one wins.
            Scalar::Integer(Integer::Char)
                if side.ty.integer().is_none()
                    || DIALECTS[dialect].language() == Language::Hlsl =>
            {
                false
            }
            Scalar::Real(real) if DIALECTS[dialect].canonical(real) != real => false,
            _ => DIALECTS[dialect].validate(side.ty).is_ok(),
        };
        if !is_asymmetric && is_distinct(&left) && is_distinct(&right) {
            assert_eq!(ty(&left, &right), ty(&right, &left), "{} and {}", left.ty, right.ty);
        }
    }
    check(property as fn(_) -> _);
}

#[test]
fn promotions_are_idempotent() {
    fn property(Trial { dialect, left, .. }: Trial) -> bool {
        let dialect = &DIALECTS[dialect];
        let plus = |operand| dialect.unary(UnaryOp::Plus, &operand).unwrap().ty;
        let vararg = |operand| dialect.vararg(&operand).unwrap().to;
        // `-ffp-eval-method=extended` takes a variadic float to double, and a double further.
        let is_stable =
            dialect.options().eval_method.is_some() || vararg(vararg(left).into()) == vararg(left);
        is_stable && plus(plus(left).into()) == plus(left)
    }
    check(property as fn(_) -> _);
}

fn has_chained_steps(conversion: &Conversion) -> bool {
    let end = conversion
        .steps()
        .try_fold(conversion.from, |ty, step| (step.from == ty).then_some(step.to));
    end == Some(conversion.to)
}

#[test]
fn nothing_panics_and_steps_lead_from_the_source_to_the_destination() {
    fn property(Trial { dialect, op, left, right }: Trial) -> bool {
        let dialect = &DIALECTS[dialect];
        let binaries = [
            dialect.binary(op, &left, &right),
            dialect.compound_assign(op, &left, &right),
            dialect.conditional(left.ty, &right, &left),
        ];
        let singles = [
            dialect.assign(left.ty, &right),
            dialect.cast(left.ty, &right),
            dialect.condition(&left),
        ];
        let mut conversions: Vec<_> = singles.into_iter().flatten().collect();
        for binary in binaries.iter().flatten() {
            conversions.extend([binary.left, binary.right]);
            left.constant.zip(right.constant).map(|(a, b)| dialect.fold_binary(op, binary, a, b));
        }
        for (op, unary) in
            UnaryOp::ALL.into_iter().filter_map(|op| Some((op, dialect.unary(op, &left).ok()?)))
        {
            conversions.push(unary.operand);
            left.constant.map(|constant| dialect.fold_unary(op, &unary, constant));
        }
        conversions.iter().all(|conversion| {
            right.constant.map(|constant| dialect.fold_conversion(conversion, constant));
            let loss = dialect.loss(conversion);
            has_chained_steps(conversion) && (loss.is_none() || conversion.from != conversion.to)
        })
    }
    check(property as fn(_) -> _);
}

#[test]
fn no_text_panics_as_a_literal() {
    fn property(dialect: usize, pieces: Vec<u8>) -> bool {
        const PIECES: [&str; 16] =
            ["0", "1", "9", "0x", "0b", ".", "e", "p", "-", "'", "f", "i", "u", "l", "wb", "é"];
        let text: String =
            pieces.iter().take(6).map(|&index| PIECES[usize::from(index) % 16]).collect();
        DIALECTS[dialect % DIALECTS.len()].literal(&text).is_err()
            || text.contains(char::is_numeric)
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn a_promotion_allocates_nothing() {
    let dialect = &DIALECTS[0];
    let (left, right) = (Type::Complex(Real::Float.into()).into(), Integer::Short.into());
    let counted = allocation_counter::measure(|| {
        assert_eq!(dialect.binary(Op::Mul, &right, &right).unwrap().rule, Rule::SameType);
        assert_eq!(dialect.binary(Op::Mul, &left, &right).unwrap().right.steps().count(), 2);
    });
    assert_eq!(counted.count_total, 0);
}
