//! The Rust type that is stored as a C type is. `f16` and `f128` are not stable yet.

use crate::dialect::Dialect;
use crate::format::Format;
use crate::lookup::Representation::{Float, Integer};
use crate::types::Scalar;

pub(super) fn name(dialect: &Dialect, scalar: Scalar) -> Option<&'static str> {
    let [unsigned_name, signed_name] = match dialect.representation(scalar) {
        Float(Format::Half) => return Some("f16"),
        Float(Format::Float) => return Some("f32"),
        Float(Format::Double) => return Some("f64"),
        Float(Format::Fp128) => return Some("f128"),
        Integer { bits: 1, .. } => return Some("bool"),
        Integer { bits: 8, .. } => ["u8", "i8"],
        Integer { bits: 16, .. } => ["u16", "i16"],
        Integer { bits: 32, .. } => ["u32", "i32"],
        Integer { bits: 64, .. } => ["u64", "i64"],
        Integer { bits: 128, .. } => ["u128", "i128"],
        _ => return None,
    };
    Some(if dialect.is_signed(scalar.integer()?) { signed_name } else { unsigned_name })
}
