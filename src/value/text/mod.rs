//! Decimal and hexadecimal text, in and out.

mod exact_forms;
mod parse;
mod print;
mod scale;
mod shortest;

pub use parse::ParseError;
pub(super) use print::forward_formatting;
