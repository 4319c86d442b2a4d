//! The vector types of Arm's, RISC-V's and Intel's intrinsics.
//!
//! These names mean the same wherever they are read, so they are known on every target that has
//! their element. Only the names that a compiler builds in are tied to its architecture.

use alloc::format;
use alloc::string::String;

use super::{AnyType, split_number, vector};
use crate::dialect::{Dialect, Typedef};
use crate::format::Format;
use crate::target::Arch;
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

/// The bits of a scalable vector at its shortest: SVE's, and those of one RISC-V register.
const SVE_BITS: u32 = 128;
const RVV_BITS: u32 = 64;

/// The elements of Arm's and RISC-V's names. Polynomials come last: they repeat integer types.
const ELEMENTS: [&str; 15] = [
    "float16", "bfloat16", "float32", "float64", "int8", "int16", "int32", "int64", "uint8",
    "uint16", "uint32", "uint64", "poly8", "poly16", "poly64",
];

const X86_ELEMENTS: [(&str, Scalar); 5] = [
    ("", Scalar::Real(Real::Float)),
    ("d", Scalar::Real(Real::Double)),
    ("h", Scalar::Real(Real::Float16)),
    ("bh", Scalar::Real(Real::BFloat16)),
    ("i", Scalar::Integer(Integer::LongLong)),
];

fn bits(dialect: &Dialect, element: Scalar) -> u32 {
    dialect.representation(element).bits()
}

/// The type that one of [`ELEMENTS`] stands for on Arm.
fn element_named(dialect: &Dialect, name: &str) -> Option<Scalar> {
    let real = |real, format| (dialect.format(real) == format).then_some(Scalar::Real(real));
    let (family, width) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let typedef = match (family, width) {
        ("float", "16") => return real(Real::Fp16, Format::Half),
        ("bfloat", "16") => return real(Real::BFloat16, Format::BFloat),
        ("float", "32") => return real(Real::Float, Format::Float),
        ("float", "64") if dialect.arch() == Arch::Arm => return None,
        ("float", "64") => return real(Real::Double, Format::Double),
        ("poly", "32") => return None,
        (_, "8") => Typedef::Int8,
        (_, "16") => Typedef::Int16,
        (_, "32") => Typedef::Int32,
        (_, "64") => Typedef::Int64,
        _ => return None,
    };
    match (family, dialect.typedef(typedef)) {
        ("int", integer) => Some(integer.into()),
        ("poly", integer) if dialect.arch() == Arch::Arm => Some(integer.into()),
        ("uint" | "poly", integer) => Some(integer.to_unsigned().into()),
        _ => None,
    }
}

/// The first of [`ELEMENTS`] that is stored as `element` is.
fn element_name(dialect: &Dialect, element: Scalar) -> Option<&'static str> {
    let stored = |scalar| dialect.representation(scalar);
    let is_same = |name: &&str| element_named(dialect, name).map(stored) == Some(stored(element));
    ELEMENTS.into_iter().find(is_same)
}

fn neon_vector(dialect: &Dialect, element: Scalar, lanes: u16) -> Option<Type> {
    let fits = matches!(u32::from(lanes) * bits(dialect, element), 64 | 128);
    fits.then_some(Vector { element, lanes, kind: VectorKind::Neon }.into())
}

/// Splits the `x2`, `x3` or `x4` of a tuple off the end of `text`.
fn read_count(text: &str, max_count: u16) -> Option<u8> {
    match text.strip_prefix('x').and_then(split_number) {
        Some((count @ 2.., "")) if count <= max_count => u8::try_from(count).ok(),
        _ => text.is_empty().then_some(1),
    }
}

fn count_suffix(any: AnyType) -> String {
    if any.count == 1 { String::new() } else { format!("x{}", any.count) }
}

fn capitalize(name: &str) -> String {
    let (initial, rest) = name.split_at(1);
    initial.to_ascii_uppercase() + rest
}

impl Dialect {
    /// The scalar and vector typedefs of `<arm_neon.h>`, tuples aside, such as `float32x4_t`.
    pub fn neon_types(&self) -> impl Iterator<Item = (String, Type)> {
        let elements =
            ELEMENTS.into_iter().filter_map(|name| Some((name, element_named(self, name)?)));
        let elements = elements
            .filter(|(_, element)| element.real().is_none_or(|real| self.has_real_type(real)));
        elements.flat_map(move |(name, element)| {
            let vectors = [64, 128].into_iter().filter_map(move |size| {
                let lanes = (size / bits(self, element)) as u16;
                Some((format!("{name}x{lanes}_t"), neon_vector(self, element, lanes)?))
            });
            // `<stdint.h>` has the integers.
            let is_own = !name.contains("int");
            is_own.then(|| (format!("{name}_t"), element.into())).into_iter().chain(vectors)
        })
    }

    /// The NEON type that the compiler builds in under `name`, such as `__Float32x4_t`.
    pub fn builtin_type(&self, name: &str) -> Option<Type> {
        let name = name.strip_prefix("__").filter(|_| self.arch() == Arch::AArch64)?;
        let mut rest = name.chars();
        let initial = rest.next().filter(char::is_ascii_uppercase)?.to_ascii_lowercase();
        let ty = read_neon(self, &format!("{initial}{}", rest.as_str()))?.arithmetic()?;
        (ty.vector()?.lanes > 1 || self.is_gcc()).then_some(ty)
    }
}

fn read_neon(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let name = name.strip_suffix("_t")?;
    let Some((element, rest)) = name.split_once('x') else {
        let element = element_named(dialect, name)?;
        return Some(Type::from(element).into());
    };
    let (lanes, rest) = split_number(rest)?;
    let ty = neon_vector(dialect, element_named(dialect, element)?, lanes)?;
    Some(AnyType { count: read_count(rest, 4)?, ..ty.into() })
}

/// Reads what follows `sv`.
fn read_sve(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let name = name.strip_suffix("_t").filter(|name| !name.starts_with("poly"))?;
    let (element, rest) = name.split_at(name.find('x').unwrap_or(name.len()));
    let element = element_named(dialect, element)?;
    let lanes = (SVE_BITS / bits(dialect, element)) as u16;
    Some(AnyType { count: read_count(rest, 4)?, ..AnyType::scalable(element, lanes) })
}

pub(super) fn read_acle(dialect: &Dialect, name: &str) -> Option<AnyType> {
    if let Some(rest) = name.strip_prefix("__SV") {
        let any = read_sve(dialect, &rest.to_ascii_lowercase())?;
        return (write_built_in_sve(dialect, any)? == name).then_some(any);
    }
    let any = match name.strip_prefix("__clang_sv").or(name.strip_prefix("sv")) {
        Some(rest) => read_sve(dialect, rest),
        None => dialect.builtin_type(name).map(AnyType::from).or_else(|| read_neon(dialect, name)),
    };
    any.filter(|any| any.ty.element().real().is_none_or(|real| dialect.has_real_type(real)))
}

pub(super) fn write_acle(dialect: &Dialect, any: AnyType) -> Option<String> {
    let (element, count) = (element_name(dialect, any.ty.element())?, count_suffix(any));
    let name = match any.ty {
        Type::Vector(_) if any.is_scalable => format!("sv{element}{count}_t"),
        Type::Vector(vector) => format!("{element}x{}{count}_t", vector.lanes),
        Type::Scalar(_) => format!("{element}_t"),
        Type::Complex(_) => return None,
    };
    let lanes = |any: AnyType| any.ty.vector().map(|vector| vector.lanes);
    (lanes(read_acle(dialect, &name)?) == lanes(any)).then_some(name)
}

fn write_built_in_sve(dialect: &Dialect, any: AnyType) -> Option<String> {
    let name = write_acle(dialect, any).filter(|_| any.is_scalable)?;
    Some(match any.count {
        1 => format!("__SV{}", capitalize(&name["sv".len()..])),
        _ => format!("__clang_{name}"),
    })
}

/// How Clang prints a scalable vector or a tuple, once typedefs are resolved.
pub(super) fn write_built_in(dialect: &Dialect, any: AnyType) -> Option<String> {
    let rvv = || Some(format!("__rvv_{}", &write_rvv(dialect, any)?[1..]));
    match any.is_scalable {
        false => Some(format!("struct {}", write_acle(dialect, any)?)),
        true if dialect.arch().is_riscv() => rvv(),
        true => write_built_in_sve(dialect, any).or_else(rvv),
    }
}

/// Reads what [`write_built_in`] writes.
pub(super) fn read_built_in(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let any = read_acle(dialect, name.trim_start_matches("struct "));
    let any = any.or_else(|| read_rvv(dialect, name))?;
    (any.arithmetic().is_none() && write_built_in(dialect, any)? == name).then_some(any)
}

/// The name by which the Arm ABIs mangle a NEON vector.
pub(super) fn write_neon_tag(dialect: &Dialect, vector: Vector) -> Option<String> {
    let element = element_name(dialect, vector.element)?;
    neon_vector(dialect, vector.element, vector.lanes)?;
    Some(match dialect.arch() == Arch::AArch64 && !dialect.os().is_apple() {
        true => format!("__{}x{}_t", capitalize(element), vector.lanes),
        false => {
            format!("__simd{}_{element}_t", u32::from(vector.lanes) * bits(dialect, vector.element))
        }
    })
}

pub(super) fn read_rvv(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let name = name.strip_prefix("__rvv_").or(name.strip_prefix('v'))?.strip_suffix("_t")?;
    let (element, rest) = name.split_once('m')?;
    let element = match element_named(dialect, element).filter(|_| !element.starts_with("poly"))? {
        Scalar::Real(Real::Fp16) => Real::Float16.into(),
        element => element,
    };
    let (factor @ (1 | 2 | 4 | 8), count) = split_number(rest.trim_start_matches('f'))? else {
        return None;
    };
    let (size, registers) = match rest.len() - count.len() {
        1 => (RVV_BITS * u32::from(factor), factor),
        2 if factor > 1 => (RVV_BITS / u32::from(factor), 1),
        _ => return None,
    };
    let lanes = (size / bits(dialect, element)) as u16;
    let count = read_count(count, 8 / registers)?;
    let exists = lanes > 0 && element.real().is_none_or(|real| dialect.has_real_type(real));
    exists.then(|| AnyType { count, ..AnyType::scalable(element, lanes) })
}

pub(super) fn write_rvv(dialect: &Dialect, any: AnyType) -> Option<String> {
    let Vector { element, lanes, .. } = any.ty.vector().filter(|_| any.is_scalable)?;
    let size =
        Some(u32::from(lanes) * bits(dialect, element)).filter(|size| size.is_power_of_two())?;
    let (element, count) = (element_name(dialect, element)?, count_suffix(any));
    let name = match size < RVV_BITS {
        true => format!("v{element}mf{}{count}_t", RVV_BITS / size),
        false => format!("v{element}m{}{count}_t", size / RVV_BITS),
    };
    read_rvv(dialect, &name).map(|_| name)
}

pub(super) fn read_x86(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let (size @ (128 | 256 | 512), suffix) = split_number(name.strip_prefix("__m")?)? else {
        return None;
    };
    let element = X86_ELEMENTS.iter().find(|element| element.0 == suffix)?.1;
    let lanes = size / bits(dialect, element) as u16;
    element
        .real()
        .is_none_or(|real| dialect.has_real_type(real))
        .then(|| vector(element, lanes).into())
}

pub(super) fn write_x86(dialect: &Dialect, ty: Type) -> Option<String> {
    let Vector { element, lanes, .. } = ty.vector()?;
    let stored = |scalar| dialect.representation(scalar);
    let suffix = X86_ELEMENTS.iter().find(|known| stored(known.1) == stored(element))?.0;
    let name = format!("__m{}{suffix}", u32::from(lanes) * bits(dialect, element));
    read_x86(dialect, &name).map(|_| name)
}
