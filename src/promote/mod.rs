//! The conversions that a compiler applies to operands, and the constants that it folds.
//!
//! Every question is a method of [`Dialect`](crate::dialect::Dialect). The answer is plain data:
//! each operand's [`Conversion`], the result's type, the format that the operation is rounded to,
//! and the [`Rule`] of `spec/` behind it. What the compiler rejects is an [`Invalid`].
//!
//! ```
//! use floatty::dialect::Dialect;
//! use floatty::promote::{Op, Rule};
//! use floatty::types::Real;
//!
//! let c = Dialect::builder("x86_64-linux-gnu".parse()?).build()?;
//! let product = c.binary(Op::Mul, &Real::Float.into(), &c.literal("0.1")?.into())?;
//! assert_eq!((product.ty, product.rule), (Real::Double.into(), Rule::HigherRank));
//! assert_eq!(product.left.to, Real::Double.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assign;
mod binary;
mod conditional;
mod conversion;
mod fold;
mod invalid;
mod literal;
mod loss;
mod narrowing;
mod operand;
mod operator;
mod spelling;
mod unary;
mod vector;

pub use conversion::{Step, StepKind};
pub use invalid::Invalid;
pub use literal::{InvalidLiteral, Literal};
pub use loss::Loss;
pub use operand::{Constant, Operand};
pub use operator::{Op, UnaryOp};
pub use unary::Unary;

pub use crate::dialect::policy::{Binary, Conversion, Rule};
