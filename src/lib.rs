//! What C-family compilers do with floating-point types, on every target, without a compiler.
//!
//! A [`Dialect`](dialect::Dialect) is a target, a language, a compiler and its flags. It answers
//! with plain data: the type of an operation, each operand's conversion, and the rule behind it.
//!
//! ```
//! use floatty::dialect::Dialect;
//! use floatty::format::Format;
//! use floatty::promote::Op;
//! use floatty::types::Real;
//!
//! let x86 = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
//! let sum = x86.binary(Op::Add, &Real::Float16.into(), &Real::Float16.into())?;
//! assert_eq!((sum.ty, sum.evaluation), (Real::Float16.into(), Some(Format::Float)));
//!
//! let avr = Dialect::builder("avr".parse()?).build()?;
//! assert_eq!(avr.format(Real::Double), Format::Float);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | type operators, calls and literals | [`promote`] |
//! | convert, parse and print values | [`value`] |
//! | compare formats | [`mod@format`] |
//! | check `printf` and `scanf` calls | [`format_string`] |
//! | find the type of a size or a name | [`lookup`] |
//! | resolve a GPU builtin | [`builtin`] |
//!
//! # Features
//!
//! Without any, the crate is `no_std` and needs only `alloc`. On a target without atomic
//! compare-and-swap, such as Cortex-M0, it has every module except `builtin`.
//!
//! | feature | adds |
//! |---|---|
//! | `std` | run-time choice of vector instructions for slices |
//! | `check` | source files (`source`), typed expressions (`ir`), the C front end (`c`) and the rules (`lint`) |
//! | `project` | checking and fixing a whole project (`project`), and the output formats (`report`) |
//! | `server` | the language server (`server`) |
//! | `cli` (default) | the `floatty` program |
//! | `arbitrary` | `Arbitrary` for the model's types |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

#[cfg(target_has_atomic = "ptr")]
pub mod builtin;
#[cfg(feature = "check")]
pub mod c;
#[cfg(feature = "clang")]
pub mod clang;
pub mod command_line;
pub mod dialect;
pub mod format;
pub mod format_string;
#[cfg(feature = "check")]
pub mod ir;
#[cfg(feature = "check")]
pub mod lint;
pub mod lookup;
#[cfg(feature = "project")]
pub mod project;
pub mod promote;
#[cfg(feature = "project")]
pub mod report;
#[cfg(feature = "server")]
pub mod server;
#[cfg(feature = "check")]
pub mod source;
pub mod target;
pub mod types;
pub mod value;

/// The Rust examples of the README and the manual, which run as documentation tests.
#[cfg(all(doctest, feature = "check"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/conversions.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/lookup.md")]
#[doc = include_str!("../docs/shaders.md")]
#[doc = include_str!("../docs/targets.md")]
struct Manual;
