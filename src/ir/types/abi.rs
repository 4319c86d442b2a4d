//! The ways in which targets differ over records and enumerations.

use crate::dialect::Dialect;
use crate::target::{Arch, Environment};

/// Whether a bit-field without a name raises its record's alignment, as Arm's ABIs ask.
pub fn aligns_unnamed_bit_fields(dialect: &Dialect) -> bool {
    let triple = dialect.target().triple();
    matches!(triple.arch(), Arch::Arm | Arch::AArch64) && !triple.os().is_apple()
}

/// Whether MSVC's rules apply: an enumeration is an `int`, and `#pragma pack` yields to `aligned`.
pub fn is_microsoft(dialect: &Dialect) -> bool {
    dialect.target().triple().environment() == Environment::Msvc
}
