//! Names in C.

use alloc::string::{String, ToString};

use super::{AnyType, simd, split_number};
use crate::dialect::{Dialect, Language};
use crate::format_string::{Argument, Base};
use crate::types::{Type, Vector, VectorKind};

pub(super) fn write(dialect: &Dialect, any: AnyType) -> Option<String> {
    match any.arithmetic() {
        Some(ty) => Some(dialect.spell(ty).to_string()),
        None => simd::write_built_in(dialect, any),
    }
}

pub(super) fn read(dialect: &Dialect, name: &str) -> Option<AnyType> {
    let arithmetic = read_arithmetic(dialect, name).or_else(|| read_template(dialect, name));
    arithmetic.map(AnyType::from).or_else(|| simd::read_built_in(dialect, name))
}

/// Reads a name as `printf`'s arguments are read. A vector needs only its element to exist, since
/// other vocabularies lead to shapes that the compiler cannot declare.
fn read_arithmetic(dialect: &Dialect, name: &str) -> Option<Type> {
    let Argument { base: Base::Arithmetic(ty), pointers: 0, .. } =
        Argument::read(dialect, name).ok()?
    else {
        return None;
    };
    dialect.validate(ty.vector().map_or(ty, |vector| vector.element.into())).ok()?;
    Some(ty.element().real().map_or(ty, |real| ty.with_element(dialect.canonical(real).into())))
}

/// Reads HLSL's `vector<T, N>`.
fn read_template(dialect: &Dialect, name: &str) -> Option<Type> {
    let inside = name.strip_prefix("vector<").filter(|_| dialect.language() == Language::Hlsl)?;
    let (element, lanes) = inside.strip_suffix('>')?.split_once(',')?;
    match (read_arithmetic(dialect, element)?, split_number(lanes.trim())?) {
        (Type::Scalar(element), (lanes, "")) => {
            Some(Vector { element, lanes, kind: VectorKind::Ext }.into())
        }
        _ => None,
    }
}
