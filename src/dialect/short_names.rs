//! The short type names that OpenCL C and HLSL predeclare.

#![cfg_attr(
    not(target_has_atomic = "ptr"),
    expect(
        dead_code,
        reason = "`builtin`, which these targets omit, is the only caller of two functions"
    )
)]

use core::fmt;

use super::{Dialect, Language};
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

/// Where a scalar type has a short name.
#[derive(Clone, Copy)]
enum Scope {
    Both,
    OpenCl,
    Hlsl,
    /// HLSL with `-enable-16bit-types`.
    Hlsl16,
}

/// The first name of a type is the one displayed.
const SCALARS: [(&str, Scalar, Scope); 22] = [
    ("float", Scalar::Real(Real::Float), Scope::Both),
    ("double", Scalar::Real(Real::Double), Scope::Both),
    ("half", Scalar::Real(Real::Half), Scope::Both),
    ("int", Scalar::Integer(Integer::Int), Scope::Both),
    ("uint", Scalar::Integer(Integer::UnsignedInt), Scope::Both),
    ("char", Scalar::Integer(Integer::Char), Scope::OpenCl),
    ("uchar", Scalar::Integer(Integer::UnsignedChar), Scope::OpenCl),
    ("short", Scalar::Integer(Integer::Short), Scope::OpenCl),
    ("ushort", Scalar::Integer(Integer::UnsignedShort), Scope::OpenCl),
    ("long", Scalar::Integer(Integer::Long), Scope::OpenCl),
    ("ulong", Scalar::Integer(Integer::UnsignedLong), Scope::OpenCl),
    ("bool", Scalar::Integer(Integer::Bool), Scope::Hlsl),
    ("dword", Scalar::Integer(Integer::UnsignedInt), Scope::Hlsl),
    ("int32_t", Scalar::Integer(Integer::Int), Scope::Hlsl),
    ("uint32_t", Scalar::Integer(Integer::UnsignedInt), Scope::Hlsl),
    ("int64_t", Scalar::Integer(Integer::Long), Scope::Hlsl),
    ("uint64_t", Scalar::Integer(Integer::UnsignedLong), Scope::Hlsl),
    ("float32_t", Scalar::Real(Real::Float), Scope::Hlsl),
    ("float64_t", Scalar::Real(Real::Double), Scope::Hlsl),
    ("int16_t", Scalar::Integer(Integer::Short), Scope::Hlsl16),
    ("uint16_t", Scalar::Integer(Integer::UnsignedShort), Scope::Hlsl16),
    ("float16_t", Scalar::Real(Real::Half), Scope::Hlsl16),
];

/// The type that OpenCL C or HLSL predeclares as `name`, such as `uint`, `half3` or `int64_t2`.
/// Whether the device has that type is a question for [`Dialect::validate`].
pub fn type_named(dialect: &Dialect, name: &str) -> Option<Type> {
    let (ty, scope) = parse_name(name)?;
    let lanes = ty.vector().map(|vector| vector.lanes);
    let is_declared = match (dialect.language(), scope) {
        (Language::OpenCl, Scope::Both | Scope::OpenCl) => lanes != Some(1),
        (Language::Hlsl, Scope::Hlsl16) if !dialect.options().sixteen_bit_types => false,
        (Language::Hlsl, Scope::Both | Scope::Hlsl | Scope::Hlsl16) => lanes <= Some(4),
        _ => false,
    };
    is_declared.then_some(ty)
}

/// Reads a type's name in either language.
pub fn parse_type(name: &str) -> Option<Type> {
    parse_name(name).map(|(ty, _)| ty)
}

fn parse_name(name: &str) -> Option<(Type, Scope)> {
    let (element, lanes) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let &(_, element, scope) = SCALARS.iter().find(|scalar| scalar.0 == element)?;
    let ty = match lanes {
        "" => Type::Scalar(element),
        "1" | "2" | "3" | "4" | "8" | "16" => {
            Vector { element, lanes: lanes.parse().ok()?, kind: VectorKind::Ext }.into()
        }
        _ => return None,
    };
    Some((ty, scope))
}

pub fn write_type(ty: Type, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (SCALARS.iter().find(|scalar| scalar.1 == ty.element()), ty) {
        (Some((name, ..)), Type::Scalar(_)) => f.write_str(name),
        (Some((name, ..)), Type::Vector(vector)) => write!(f, "{name}{}", vector.lanes),
        _ => write!(f, "{ty}"),
    }
}
