//! The signatures of library and built-in functions, by family.

use std::cmp::Ordering;
use std::num::FpCategory;

use rustc_hash::FxHashMap;

use crate::dialect::Typedef;
use crate::types::{Integer, Real};
use crate::value::MathOp;

/// The type of a built-in function's result or parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Void,
    Integer(Integer),
    /// The unsigned type of a standard typedef's rank.
    Unsigned(Typedef),
    Real(Real),
    /// The real type that the function's suffix names.
    Precision,
    ComplexPrecision,
    /// `void *`.
    Pointer,
    /// `char *`.
    Text,
    /// A parameter that takes its argument as it is.
    Any,
    /// The same, of a real floating type.
    Floating,
    /// The type of the first argument.
    First,
    /// What the first argument points to.
    Pointee,
    /// The element of the first argument.
    Element,
    /// The complex type of the first argument.
    ComplexFirst,
    /// The first argument's element, in as many lanes as there are indices.
    Shuffled,
    /// The common type of the first two arguments.
    Common,
    /// `...`.
    Promoted,
}

/// How a call with constant arguments folds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Never,
    First,
    IsConstant,
    TypeClass,
    Infinity,
    Nan,
    SignalingNan,
    Abs,
    CopySign,
    Math(MathOp),
    Complex,
    /// The argument that compares so to the other.
    Extreme(Ordering),
    /// Whether the argument is of one of these categories.
    Is(&'static [FpCategory]),
    /// Whether the two arguments compare in one of these ways.
    Compares(&'static [Option<Ordering>]),
    Classify,
    InfinitySign,
    SignBit,
    LeadingZeros,
    TrailingZeros,
    FirstOne,
    Ones,
    SwapBytes,
    Length,
}

/// Functions of one shape. Arguments past the last parameter are taken as they are, unless that
/// is [`Slot::Promoted`] or the family [is exact](Self::is_exact).
#[derive(Debug)]
pub(crate) struct Family {
    pub result: Slot,
    pub parameters: &'static [Slot],
    pub fold: Fold,
    /// Separated by spaces.
    names: &'static str,
}

impl Family {
    pub const fn new(result: Slot, parameters: &'static [Slot], names: &'static str) -> Self {
        Self { result, parameters, fold: Fold::Never, names }
    }

    pub const fn with_fold(self, fold: Fold) -> Self {
        Self { fold, ..self }
    }

    /// Whether every parameter is listed, as it is where one is floating.
    pub fn is_exact(&self) -> bool {
        use Slot::{Common, ComplexPrecision, Floating, Precision};
        self.parameters
            .iter()
            .any(|slot| matches!(slot, Common | ComplexPrecision | Floating | Precision))
    }
}

pub(crate) type Index = FxHashMap<&'static str, &'static Family>;

pub(crate) fn index(families: &'static [Family]) -> Index {
    families
        .iter()
        .flat_map(|family| family.names.split_whitespace().map(move |name| (name, family)))
        .collect()
}

pub(crate) const INT: Slot = Slot::Integer(Integer::Int);
pub(crate) const LONG: Slot = Slot::Integer(Integer::Long);
pub(crate) const LONG_LONG: Slot = Slot::Integer(Integer::LongLong);
