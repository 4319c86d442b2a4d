//! Type names that need no declaration.

use crate::builtin;
use crate::dialect::Dialect;
use crate::target::Arch;
use crate::types::{Integer, Type};

/// What a predeclared type name stands for.
#[derive(Clone, Copy)]
pub enum Predeclared {
    Arithmetic(Type),
    Opaque,
}

/// The type that `name` stands for when nothing declares it.
pub fn find_type(dialect: &Dialect, name: &str) -> Option<Predeclared> {
    Some(Predeclared::Arithmetic(match name {
        "__builtin_va_list" | "__builtin_ms_va_list" | "__builtin_opaque_t" => {
            return Some(Predeclared::Opaque);
        }
        "__int128_t" => Integer::Int128.into(),
        "__int24" if dialect.has_int24() => Integer::BitInt(24).into(),
        "__uint24" if dialect.has_int24() => Integer::UnsignedBitInt(24).into(),
        "__uint128_t" => Integer::UnsignedInt128.into(),
        _ => builtin::type_named(dialect, name).or_else(|| dialect.builtin_type(name))?,
    }))
}

/// The type that `<arm_neon.h>` declares as `name`, on a target that has the header.
pub fn find_neon_type(dialect: &Dialect, name: &str) -> Option<Predeclared> {
    let is_arm = matches!(dialect.target().triple().arch(), Arch::Arm | Arch::AArch64);
    if !is_arm || !name.ends_with("_t") {
        return None;
    }
    dialect.neon_types().find(|(own, _)| own == name).map(|(_, ty)| Predeclared::Arithmetic(ty))
}
