//! What `tests/tables` records from Clang. Each table is sorted by name.

pub mod aarch64;
pub mod arm32;
pub mod hexagon;
pub mod loongarch;
pub mod mips;
pub mod powerpc;
pub mod riscv;
pub mod s390x;
pub mod wasm;
pub mod x86;
