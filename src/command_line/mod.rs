//! The syntax of compiler command lines: tables of options, and compiler names.
//!
//! ```
//! use floatty::command_line::{CommandArgument, OptionKind, OptionStyle, parse_arguments};
//!
//! let arguments = parse_arguments(["/DGAIN=2", "/fp:fast"], OptionStyle::Microsoft);
//! let define = |value| CommandArgument::Option { kind: OptionKind::Define, value: Some(value) };
//! let expected = [define("GAIN=2"), CommandArgument::Other("-ffast-math"), define("_M_FP_FAST")];
//! assert_eq!(Vec::from_iter(arguments), expected);
//! ```

mod arm_processor;
pub(crate) mod compiler;
mod microsoft;
mod nvcc;
mod options;
mod parse;
mod support;
mod vendor;

pub use arm_processor::{translate_arm_processor, translate_microchip_device};
pub use compiler::CompilerName;
pub use options::{OptionKind, OptionStyle};
pub use parse::{CommandArgument, parse_arguments};
pub use support::is_supported_option;
