//! How C++ ABIs spell types in a symbol.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{AnyType, simd, split_number, vector};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::target::Arch;
use crate::types::{Integer, Real, Scalar, Type, VectorKind};

const MSVC_COMPLEX: (&str, &str) = ("U?$_Complex@", "@__clang@@");

/// The codes of an integer type: Itanium's and Microsoft's.
const fn integer_codes(integer: Integer) -> Option<(&'static str, &'static str)> {
    Some(match integer {
        Integer::Bool => ("b", "_N"),
        Integer::Char => ("c", "D"),
        Integer::SignedChar => ("a", "C"),
        Integer::UnsignedChar => ("h", "E"),
        Integer::Short => ("s", "F"),
        Integer::UnsignedShort => ("t", "G"),
        Integer::Int => ("i", "H"),
        Integer::UnsignedInt => ("j", "I"),
        Integer::Long => ("l", "J"),
        Integer::UnsignedLong => ("m", "K"),
        Integer::LongLong => ("x", "_J"),
        Integer::UnsignedLongLong => ("y", "_K"),
        Integer::Int128 => ("n", "_L"),
        Integer::UnsignedInt128 => ("o", "_M"),
        _ => return None,
    })
}

fn itanium_element(dialect: &Dialect, scalar: Scalar) -> Option<&'static str> {
    let real = match scalar {
        Scalar::Integer(integer) => return Some(integer_codes(integer)?.0),
        Scalar::Real(real) => real,
    };
    Some(match (real, dialect.format(real)) {
        (Real::BFloat16, _) if matches!(dialect.arch(), Arch::Arm | Arch::AArch64) => "u6__bf16",
        (Real::BFloat16, _) => "DF16b",
        (Real::Float16, _) => "DF16_",
        (Real::Fp16 | Real::Half, _) => "Dh",
        (Real::Float, _) => "f",
        (Real::Double, _) => "d",
        (Real::LongDouble | Real::GnuFloat128, Format::Fp128) if dialect.arch().is_powerpc() => {
            "u9__ieee128"
        }
        (Real::GnuFloat128 | Real::Ibm128, _) | (Real::LongDouble, Format::PpcFp128) => "g",
        (Real::LongDouble, Format::Fp128) if dialect.mangles_quad_long_double_as_float128() => "g",
        (Real::LongDouble | Real::Float80, _) => "e",
        (Real::Float32, _) => "DF32_",
        (Real::Float64, _) => "DF64_",
        (Real::Float128, _) => "DF128_",
        (Real::Float32x, _) => "DF32x",
        (Real::Float64x, _) => "DF64x",
    })
}

pub(super) fn write_itanium(dialect: &Dialect, any: AnyType) -> Option<String> {
    let counted = |name: &str| format!("{}{name}", name.len());
    let element = itanium_element(dialect, any.ty.element())?;
    match any.arithmetic() {
        Some(Type::Scalar(_)) => Some(element.into()),
        Some(Type::Complex(_)) => Some(format!("C{element}")),
        Some(Type::Vector(vector)) => match vector.kind {
            VectorKind::Neon => simd::write_neon_tag(dialect, vector).map(|tag| counted(&tag)),
            _ => Some(format!("Dv{}_{element}", vector.lanes)),
        },
        None if any.is_scalable && (any.count == 1 || dialect.arch().is_riscv()) => {
            Some(format!("u{}", counted(&simd::write_built_in(dialect, any)?)))
        }
        None => simd::write_acle(dialect, any).map(|name| counted(&name)),
    }
}

pub(super) fn read_itanium(dialect: &Dialect, name: &str) -> Option<Vec<AnyType>> {
    if let Some(element) = name.strip_prefix('C') {
        return Some(dialect.scalars_named(element, itanium_element, Type::Complex));
    }
    if let Some((lanes, rest)) = name.strip_prefix("Dv").and_then(split_number) {
        let shape = |element| vector(element, lanes);
        return Some(dialect.scalars_named(rest.strip_prefix('_')?, itanium_element, shape));
    }
    match read_tagged(dialect, name) {
        Some(any) => Some([any].into()),
        None => Some(dialect.scalars_named(name, itanium_element, Type::Scalar)),
    }
}

/// Reads a type that is mangled by a name, such as `13__Float32x4_t` or `19__simd128_float32_t`.
fn read_tagged(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let (_, tag) = split_number(name.strip_prefix('u').unwrap_or(name))?;
    let neon = dialect.neon_types().map(|(_, ty)| ty.into());
    let others =
        [simd::read_acle(dialect, tag), simd::read_rvv(dialect, tag)].into_iter().flatten();
    others.chain(neon).find(|&any| write_itanium(dialect, any).as_deref() == Some(name))
}

fn msvc_element(dialect: &Dialect, scalar: Scalar) -> Option<&'static str> {
    Some(match scalar {
        _ if dialect.is_gcc() => return None,
        Scalar::Integer(integer) => integer_codes(integer)?.1,
        Scalar::Real(Real::Float) => "M",
        Scalar::Real(Real::Double) => "N",
        Scalar::Real(Real::LongDouble) => "O",
        Scalar::Real(Real::Float16) => "U_Float16@__clang@@",
        Scalar::Real(Real::BFloat16) => "U__bf16@__clang@@",
        Scalar::Real(Real::Fp16) => "U_Half@__clang@@",
        Scalar::Real(_) => return None,
    })
}

pub(super) fn write_msvc(dialect: &Dialect, ty: Type) -> Option<String> {
    let element = msvc_element(dialect, ty.element())?;
    match ty {
        Type::Scalar(_) => Some(element.into()),
        Type::Complex(_) => Some([MSVC_COMPLEX.0, element, MSVC_COMPLEX.1].concat()),
        Type::Vector(_) => None,
    }
}

pub(super) fn read_msvc(dialect: &Dialect, name: &str) -> Vec<AnyType> {
    match name.strip_prefix(MSVC_COMPLEX.0).and_then(|rest| rest.strip_suffix(MSVC_COMPLEX.1)) {
        Some(element) => dialect.scalars_named(element, msvc_element, Type::Complex),
        None => dialect.scalars_named(name, msvc_element, Type::Scalar),
    }
}
