//! LLVM's two vocabularies: the types of its IR, and the value types of its code generator.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{AnyType, split_number, vector};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::lookup::Representation::{Float, Integer};
use crate::types::{Scalar, Type};

fn ir_element(dialect: &Dialect, scalar: Scalar) -> Option<&'static str> {
    match dialect.representation(scalar) {
        Float(format) => Some(format.name()),
        Integer { bits: 1, .. } => Some("i1"),
        Integer { bits: 8, .. } => Some("i8"),
        Integer { bits: 16, .. } => Some("i16"),
        Integer { bits: 32, .. } => Some("i32"),
        Integer { bits: 64, .. } => Some("i64"),
        Integer { bits: 128, .. } => Some("i128"),
        Integer { .. } => None,
    }
}

pub(super) fn write_ir(dialect: &Dialect, any: AnyType) -> Option<String> {
    let element = ir_element(dialect, any.ty.element()).filter(|_| any.count == 1)?;
    Some(match any.ty {
        Type::Scalar(_) => element.into(),
        Type::Complex(_) => format!("{{ {element}, {element} }}"),
        Type::Vector(vector) if any.is_scalable => {
            format!("<vscale x {} x {element}>", vector.lanes)
        }
        Type::Vector(vector) => format!("<{} x {element}>", vector.lanes),
    })
}

pub(super) fn read_ir(dialect: &Dialect, name: &str) -> Option<Vec<AnyType>> {
    let between = |open, close| name.strip_prefix(open)?.strip_suffix(close);
    if let Some(fields) = between('{', '}') {
        let (real, imaginary) = fields.split_once(',')?;
        let element = Some(real.trim()).filter(|&real| real == imaginary.trim())?;
        return Some(dialect.scalars_named(element, ir_element, Type::Complex));
    }
    let Some(inside) = between('<', '>') else {
        return Some(dialect.scalars_named(name, ir_element, Type::Scalar));
    };
    let words: Vec<_> = inside.split_whitespace().take(6).collect();
    let (is_scalable, lanes, element) = match words[..] {
        ["vscale", "x", lanes, "x", element] => (true, lanes, element),
        [lanes, "x", element] => (false, lanes, element),
        _ => return None,
    };
    let (lanes, "") = split_number(lanes)? else { return None };
    let shape = |element| AnyType { is_scalable, ..vector(element, lanes).into() };
    Some(dialect.scalars_named(element, ir_element, shape))
}

fn value_type_element(dialect: &Dialect, scalar: Scalar) -> Option<&'static str> {
    match dialect.representation(scalar) {
        Float(Format::Half) => Some("f16"),
        Float(Format::BFloat) => Some("bf16"),
        Float(Format::Float) => Some("f32"),
        Float(Format::Double) => Some("f64"),
        Float(Format::X86Fp80) => Some("f80"),
        Float(Format::Fp128) => Some("f128"),
        Float(Format::PpcFp128) => Some("ppcf128"),
        Integer { .. } => ir_element(dialect, scalar),
    }
}

/// Whether LLVM 22 lists this vector among its value types.
fn is_listed(element: &str, lanes: u16, is_scalable: bool) -> bool {
    // Every length up to the first, powers of two up to the second, the others, and scalable ones.
    let (every, powers, others, scalable): (u16, u16, &[u16], u16) = match element {
        "f16" | "i16" => (8, 512, &[4096], 32),
        "bf16" => (4, 128, &[4096], 32),
        "f32" => (12, 2048, &[], 16),
        "f64" => (4, 256, &[], 8),
        "i64" => (4, 256, &[], 32),
        "i1" => (8, 4096, &[], 64),
        "i8" => (8, 1024, &[], 64),
        "i32" => (12, 4096, &[24, 48], 32),
        "i128" => (1, 1, &[], 0),
        _ => return false,
    };
    let is_power_up_to = |limit| lanes.is_power_of_two() && lanes <= limit;
    match is_scalable {
        true => is_power_up_to(scalable),
        false => (1..=every).contains(&lanes) || is_power_up_to(powers) || others.contains(&lanes),
    }
}

pub(super) fn write_value_type(dialect: &Dialect, any: AnyType) -> Option<String> {
    let element = value_type_element(dialect, any.ty.element()).filter(|_| any.count == 1)?;
    match any.ty {
        Type::Scalar(_) => Some(element.into()),
        Type::Vector(vector) if is_listed(element, vector.lanes, any.is_scalable) => {
            Some(format!("{}v{}{element}", if any.is_scalable { "nx" } else { "" }, vector.lanes))
        }
        _ => None,
    }
}

pub(super) fn read_value_type(dialect: &Dialect, name: &str) -> Option<Vec<AnyType>> {
    let Some((prefix @ ("" | "nx"), rest)) = name.split_once('v') else {
        return Some(dialect.scalars_named(name, value_type_element, Type::Scalar));
    };
    let ((lanes, element), is_scalable) = (split_number(rest)?, prefix == "nx");
    let shape = |element| AnyType { is_scalable, ..vector(element, lanes).into() };
    is_listed(element, lanes, is_scalable)
        .then(|| dialect.scalars_named(element, value_type_element, shape))
}
