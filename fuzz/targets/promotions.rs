//! Operators on any types and constants: the order of the operands does not matter where C says
//! so, each conversion's steps lead to its end, and a folded value fits its type.

#![no_main]

use arbitrary::Arbitrary;
use floatty::dialect::{Dialect, Language};
use floatty::promote::{Constant, Conversion, Op, Operand, UnaryOp};
use floatty::types::{Integer, Scalar, Type};
use floatty::value::Value;

#[derive(Arbitrary, Debug)]
struct Input {
    dialect: u8,
    op: Op,
    unary: UnaryOp,
    types: [Type; 2],
    seeds: [Option<Seed>; 2],
}

/// A constant that is cast to an operand's type.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Seed {
    Integer(i32),
    Double(u64),
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Input { op, unary, types, seeds, .. } = input;
    let dialect = floatty_fuzz::dialect(input.dialect);
    let is_alias =
        |ty: Type| ty.element().real().is_some_and(|real| dialect.canonical(real) != real);
    if types.iter().any(|&ty| dialect.validate(ty).is_err() || is_alias(ty)) {
        return;
    }
    let [left, right] = [0, 1].map(|side| operand(dialect, types[side], seeds[side]));

    let binary = dialect.binary(op, &left, &right);
    // Among vectors, complex integers and HLSL's `char`s, compilers break a tie in favor of one
    // side.
    let commutes = |ty: &Type| match ty {
        Type::Scalar(Scalar::Integer(Integer::Char)) => dialect.language() != Language::Hlsl,
        Type::Scalar(_) => true,
        Type::Complex(_) => ty.is_floating(),
        Type::Vector(_) => false,
    };
    if matches!(op, Op::Add | Op::Mul | Op::Eq) && types.iter().all(commutes) {
        let swapped = dialect.binary(op, &right, &left);
        let outcome = |binary: floatty::promote::Binary| (binary.ty, binary.evaluation);
        assert_eq!(binary.ok().map(outcome), swapped.ok().map(outcome));
    }
    if let Ok(binary) = binary {
        let operands =
            (convert(dialect, &binary.left, &left), convert(dialect, &binary.right, &right));
        if let (Some(left), Some(right)) = operands {
            assert_fits(dialect, binary.ty, dialect.fold_binary(op, &binary, left, right));
        }
    }
    if let Ok(result) = dialect.unary(unary, &left)
        && let Some(constant) = convert(dialect, &result.operand, &left)
    {
        assert_fits(dialect, result.ty, dialect.fold_unary(unary, &result, constant));
    }
    if let Ok(compound) = dialect.compound_assign(op, &left.ty.into(), &right) {
        assert_eq!(compound.ty, left.ty);
        convert(dialect, &compound.right, &right);
    }
    if let Ok(arms) = dialect.conditional(Integer::Bool.into(), &left, &right) {
        assert_eq!((arms.left.to, arms.right.to), (arms.ty, arms.ty));
    }
    let singles =
        [dialect.assign(right.ty, &left), dialect.vararg(&left), dialect.condition(&left)];
    for conversion in singles.iter().flatten() {
        convert(dialect, conversion, &left);
    }
});

fn operand(dialect: &Dialect, ty: Type, seed: Option<Seed>) -> Operand {
    let constant = seed.and_then(|seed| {
        let (text, constant) = match seed {
            Seed::Integer(n) => ("1LL", Constant::Integer(n.into())),
            Seed::Double(bits) => ("1.0", Constant::Real(Value::from(f64::from_bits(bits)))),
        };
        let from = dialect.literal(text).ok()?.ty;
        dialect
            .fold_conversion(&dialect.cast(ty, &from.into()).ok()?, dialect.stored(from, constant))
    });
    Operand { constant, ..ty.into() }
}

/// Checks the conversion, and applies it if the operand is a constant.
fn convert(dialect: &Dialect, conversion: &Conversion, operand: &Operand) -> Option<Constant> {
    let end = conversion.steps().fold(operand.ty, |reached, step| {
        assert!(step.from == reached && step.to != reached, "{conversion:?}");
        step.to
    });
    assert_eq!(end, conversion.to, "{conversion:?}");
    assert!(conversion.from != conversion.to || dialect.loss(conversion).is_none());
    let folded = dialect.fold_conversion(conversion, operand.constant?);
    assert_fits(dialect, conversion.to, folded);
    folded
}

fn assert_fits(dialect: &Dialect, ty: Type, constant: Option<Constant>) {
    let Some(constant) = constant else { return };
    match (dialect.stored(ty, constant).parts().0, ty.element().integer()) {
        (Constant::Integer(n), Some(integer)) => {
            let spare = 128u32.saturating_sub(dialect.width(integer));
            let extended = match dialect.is_signed(integer) {
                true => n << spare >> spare,
                false => ((n as u128) << spare >> spare) as i128,
            };
            assert_eq!(n, extended, "{ty}");
        }
        (Constant::Real(value), None) => {
            assert_eq!(value.format(), dialect.format(ty.element().real().unwrap()), "{ty}");
        }
        _ => panic!("{constant:?} is not a {ty}"),
    }
}
