//! The functions and type names that a compiler knows without a declaration.

mod table;
mod type_names;

use std::sync::LazyLock;

pub(super) use type_names::{Predeclared, find_neon_type, find_type};

use super::keyword::{Keyword, keywords};
use crate::dialect::Dialect;
use crate::ir::{
    library::math,
    library::signature::{Family, Index, index},
};
use crate::types::Real;

/// A function that is known without a declaration.
#[derive(Clone, Copy, Debug)]
pub(super) enum Builtin {
    /// One of a family, with the type that its suffix names.
    C(&'static Family, Real),
    /// An overloaded function of OpenCL C or HLSL.
    Gpu,
    /// A PowerPC builtin that takes exact floating types.
    PowerPc,
}

/// The built-in function `name`.
pub(super) fn find_function(dialect: &Dialect, name: &str) -> Option<Builtin> {
    static ATOMICS: LazyLock<Index> = LazyLock::new(|| index(table::ATOMICS));
    if dialect.ppc_builtin(name, &[]).is_some() {
        return Some(Builtin::PowerPc);
    }
    if let Some(name) = name.strip_prefix("__builtin_") {
        return find_compiler_function(name).or_else(|| find_library_function(name));
    }
    if let Some(operation) = atomic_operation(name) {
        return find_without_suffix(&ATOMICS, operation);
    }
    crate::builtin::exists(dialect, name).then_some(Builtin::Gpu)
}

/// The name in [`table::ATOMICS`] of a function in any of the families of atomic operations.
fn atomic_operation(name: &str) -> Option<&str> {
    if let Some(name) = name.strip_prefix("__sync_") {
        return Some(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_'));
    }
    match name.strip_prefix("__c11_atomic_") {
        // GNU's operations of these names take their values through pointers.
        Some("load") => Some("load_n"),
        Some("store") => Some("store_n"),
        Some("exchange") => Some("exchange_n"),
        c11 => c11.or_else(|| name.strip_prefix("__atomic_")),
    }
}

/// The function that exists only as `__builtin_{name}`.
fn find_compiler_function(name: &str) -> Option<Builtin> {
    static GENERAL: LazyLock<Index> = LazyLock::new(|| index(table::GENERAL));
    static MATH: LazyLock<Index> = LazyLock::new(|| index(table::MATH));
    // Each `elementwise_` function gives the type of its operands.
    let key = if name.starts_with("elementwise_") { "elementwise" } else { name };
    find_without_suffix(&GENERAL, key).or_else(|| find_with_suffix(&MATH, name))
}

/// The C library's function `name`, which a compiler assumes where `name` is not declared.
pub(super) fn find_library_function(name: &str) -> Option<Builtin> {
    static LIBRARY: LazyLock<Index> = LazyLock::new(|| index(table::LIBRARY));
    find_without_suffix(&LIBRARY, name).or_else(|| find_with_suffix(&math::LIBRARY, name))
}

fn find_with_suffix(index: &Index, name: &str) -> Option<Builtin> {
    math::find_with_suffix(index, name).map(|(_, family, precision)| Builtin::C(family, precision))
}

/// A function whose name has no suffix for a precision.
fn find_without_suffix(index: &Index, name: &str) -> Option<Builtin> {
    index.get(name).map(|family| Builtin::C(family, Real::Double))
}

/// Whether `__has_builtin(name)` is true.
pub(super) fn is_known(dialect: &Dialect, name: &[u8]) -> bool {
    let Ok(name) = str::from_utf8(name) else { return false };
    let is_operator =
        |(spelling, keyword)| spelling == name && matches!(keyword, Keyword::Operator(_));
    find_function(dialect, name).is_some()
        || (name.starts_with("__builtin_") && keywords(dialect).any(is_operator))
}
