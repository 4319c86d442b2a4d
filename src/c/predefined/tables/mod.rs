//! The macros that `tests/tables` records from Clang, as operands of `-D`.

pub mod aarch64;
pub mod arm32;
pub mod avr;
pub mod hexagon;
pub mod loongarch;
pub mod mips;
pub mod powerpc;
pub mod riscv;
pub mod s390x;
pub mod wasm;
pub mod x86;
