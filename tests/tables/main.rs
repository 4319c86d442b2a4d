//! The recorder of the generated tables. Each test questions Clang and fails if a checked-in table
//! differs from the answers; with `FLOATTY_RECORD` set, it rewrites the table.

mod generated;
mod intrinsics;
mod processors;
#[path = "../support/tools.rs"]
mod support;
