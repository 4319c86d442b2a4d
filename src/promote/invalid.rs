//! What the compiler rejects, and why.

use super::{Op, Rule, UnaryOp};
use crate::types::{Real, Scalar, Type, Vector};

/// Why the compiler rejects a type or an operation.
///
/// ```
/// use floatty::dialect::Dialect;
/// use floatty::promote::{Invalid, Op};
/// use floatty::types::Real;
///
/// let c = Dialect::builder("powerpc64le-linux-gnu".parse()?).flags(["-mfloat128"]).build()?;
/// let (left, right) = (Real::Ibm128, Real::GnuFloat128);
/// let sum = c.binary(Op::Add, &left.into(), &right.into());
/// assert_eq!(sum, Err(Invalid::Unordered { left, right }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Invalid {
    /// The target or the compiler does not support the type.
    #[error("`{0}` is not available on this target with this compiler and these flags")]
    Unavailable(Scalar),
    /// There is no complex type of this element.
    #[error("`{0}` cannot be the element of a complex type")]
    ComplexElement(Scalar),
    /// There is no vector of this element, length and kind.
    #[error("there is no such vector of {} `{}`", .0.lanes, .0.element)]
    VectorType(Vector),
    /// The two floating types do not mix.
    #[error(
        "`{left}` and `{right}` have no common type: neither represents all the values of the other"
    )]
    Unordered { left: Real, right: Real },
    /// The binary operator does not take an operand of this kind.
    #[error("`{}` does not take `{ty}`", op.symbol())]
    Operand { op: Op, ty: Type },
    /// The unary operator does not take an operand of this kind.
    #[error("unary `{}` does not take `{ty}`", op.symbol())]
    UnaryOperand { op: UnaryOp, ty: Type },
    /// One ordering comparison is the left operand of another, without parentheses.
    #[error("`a < b < c` compares the result of `a < b`; put that in parentheses if it is meant")]
    ChainedComparison,
    /// `++` and `--` do not take this type.
    #[error("`++` and `--` do not take `{0}`")]
    Increment(Type),
    /// The type cannot be a condition.
    #[error("`{0}` cannot be a condition")]
    Condition(Type),
    /// The conversion cannot be implicit.
    #[error("`{from}` does not convert implicitly to `{to}`")]
    Implicit { from: Type, to: Type },
    /// An initializer that may not lose value could.
    #[error("this initializer narrows `{from}` to `{to}`")]
    Narrowing { from: Scalar, to: Scalar },
    /// Not even a cast converts between the two.
    #[error("`{from}` cannot be cast to `{to}`")]
    Cast { from: Type, to: Type },
    /// The two vectors differ in their lanes.
    #[error("the vectors `{left}` and `{right}` do not match")]
    Vectors { left: Vector, right: Vector },
    /// The scalar could lose value in a lane of the vector.
    #[error("this `{scalar}` does not fit a lane of `{}` without loss", vector.element)]
    ScalarDoesNotFit { scalar: Type, vector: Vector },
    /// The scalar is of a higher rank or kind than the vector's element.
    #[error("`{scalar}` outranks the vector's element `{}`", vector.element)]
    ScalarOutranks { scalar: Type, vector: Vector },
    /// The two cannot be shifted lane by lane.
    #[error("`{left}` cannot be shifted by `{right}`")]
    VectorShift { left: Type, right: Type },
    /// The vector condition's lanes do not match those of the arms.
    #[error("the condition `{condition}` does not match the lanes of `{arms}`")]
    Select { condition: Vector, arms: Type },
}

impl Invalid {
    /// The rule that is broken.
    pub const fn rule(&self) -> Rule {
        match self {
            Self::Unavailable(_) => Rule::Available,
            Self::ComplexElement(_) | Self::VectorType(_) => Rule::Element,
            Self::Unordered { .. } => Rule::Unordered,
            Self::Operand { .. }
            | Self::UnaryOperand { .. }
            | Self::ChainedComparison
            | Self::Increment(_) => Rule::Operands,
            Self::Condition(_) => Rule::Truth,
            Self::Implicit { .. } => Rule::Assign,
            Self::Narrowing { .. } => Rule::Narrowing,
            Self::Cast { .. } => Rule::Cast,
            Self::Vectors { .. } => Rule::SameVector,
            Self::ScalarDoesNotFit { .. } => Rule::ScalarFits,
            Self::ScalarOutranks { .. } => Rule::ScalarRank,
            Self::VectorShift { .. } => Rule::VectorShift,
            Self::Select { .. } => Rule::Select,
        }
    }
}
