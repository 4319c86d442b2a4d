//! Objective-C's type encodings, and the kinds of `CFNumber`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::AnyType;
use crate::dialect::Dialect;
use crate::format::Format;
use crate::lookup::Representation;
use crate::types::{Integer, Real, Scalar, Type};

/// Clang writes a space for a floating type that has no code.
fn element_code(dialect: &Dialect, scalar: Scalar) -> Option<&'static str> {
    let has_short_long = dialect.width(Integer::Long) == 32;
    Some(match scalar {
        Scalar::Real(Real::Float) => "f",
        Scalar::Real(Real::Double) => "d",
        Scalar::Real(Real::LongDouble) => "D",
        Scalar::Real(_) => " ",
        Scalar::Integer(integer) => match integer {
            Integer::Bool => "B",
            Integer::Char if !dialect.is_signed(integer) => "C",
            Integer::Char | Integer::SignedChar => "c",
            Integer::UnsignedChar => "C",
            Integer::Short => "s",
            Integer::UnsignedShort => "S",
            Integer::Int => "i",
            Integer::UnsignedInt => "I",
            Integer::Long if has_short_long => "l",
            Integer::UnsignedLong if has_short_long => "L",
            Integer::Long | Integer::LongLong => "q",
            Integer::UnsignedLong | Integer::UnsignedLongLong => "Q",
            Integer::Int128 => "t",
            Integer::UnsignedInt128 => "T",
            _ => return None,
        },
    })
}

pub(super) fn write_encoding(dialect: &Dialect, ty: Type) -> Option<String> {
    let element = element_code(dialect, ty.element())?;
    match ty {
        Type::Scalar(_) => Some(element.into()),
        Type::Complex(_) => Some(format!("j{element}")),
        Type::Vector(_) => None,
    }
}

pub(super) fn read_encoding(dialect: &Dialect, name: &str) -> Vec<AnyType> {
    match name.strip_prefix('j') {
        Some(element) => dialect.scalars_named(element, element_code, Type::Complex),
        None => dialect.scalars_named(name, element_code, Type::Scalar),
    }
}

/// The value type of a kind of `CFNumber`.
#[derive(Clone, Copy, PartialEq)]
enum NumberType {
    Stored(Representation),
    Exactly(Scalar),
    /// `double` where pointers have 64 bits, and `float` elsewhere.
    CgFloat,
}

const fn signed(bits: u32) -> NumberType {
    NumberType::Stored(Representation::Integer { bits, signed: true })
}

/// `kCFNumber…Type`, in the order of their numbers from 1.
const NUMBER_KINDS: [(&str, NumberType); 16] = [
    ("SInt8", signed(8)),
    ("SInt16", signed(16)),
    ("SInt32", signed(32)),
    ("SInt64", signed(64)),
    ("Float32", NumberType::Stored(Representation::Float(Format::Float))),
    ("Float64", NumberType::Stored(Representation::Float(Format::Double))),
    ("Char", NumberType::Exactly(Scalar::Integer(Integer::Char))),
    ("Short", NumberType::Exactly(Scalar::Integer(Integer::Short))),
    ("Int", NumberType::Exactly(Scalar::Integer(Integer::Int))),
    ("Long", NumberType::Exactly(Scalar::Integer(Integer::Long))),
    ("LongLong", NumberType::Exactly(Scalar::Integer(Integer::LongLong))),
    ("Float", NumberType::Exactly(Scalar::Real(Real::Float))),
    ("Double", NumberType::Exactly(Scalar::Real(Real::Double))),
    ("CFIndex", NumberType::Exactly(Scalar::Integer(Integer::Long))),
    ("NSInteger", NumberType::Exactly(Scalar::Integer(Integer::Long))),
    ("CGFloat", NumberType::CgFloat),
];

pub(super) fn write_number_kind(dialect: &Dialect, scalar: Scalar) -> Option<String> {
    let find_kind = |number_type| NUMBER_KINDS.iter().find(|kind| kind.1 == number_type);
    let stored = NumberType::Stored(dialect.representation(scalar));
    let (name, _) = find_kind(NumberType::Exactly(scalar)).or_else(|| find_kind(stored))?;
    Some(format!("kCFNumber{name}Type"))
}

pub(super) fn read_number_kind(dialect: &Dialect, name: &str) -> Option<Type> {
    let (_, number_type) = match name.parse::<usize>() {
        Ok(number) => NUMBER_KINDS.get(number.checked_sub(1)?)?,
        Err(_) => {
            let name = name.strip_prefix("kCFNumber")?.strip_suffix("Type")?;
            NUMBER_KINDS.iter().find(|kind| kind.0 == name)?
        }
    };
    Some(Type::Scalar(match *number_type {
        NumberType::Stored(representation) => dialect.scalar_stored_as(representation)?,
        NumberType::Exactly(scalar) => scalar,
        NumberType::CgFloat if dialect.pointer_layout().size == 8 => Real::Double.into(),
        NumberType::CgFloat => Real::Float.into(),
    }))
}
