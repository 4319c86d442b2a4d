//! The operations of DXIL that have floating overloads.
//!
//! The table was read from DXC's and LLVM's sources; no compiler has confirmed it.
//!
//! ```
//! use floatty::builtin::dxil::{Operation, DxilType};
//! use floatty::target::Target;
//!
//! let pixel_shader: Target = "ps_6_2".parse()?;
//! let frac: Operation = "Frc".parse()?;
//! assert_eq!((frac.name(), frac.opcode()), ("Frac", 22));
//! assert_eq!(frac.call(pixel_shader.triple(), &[DxilType::Half])?.result, DxilType::Half);
//! assert!(frac.call(pixel_shader.triple(), &[DxilType::Double]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::Alternatives;
use super::matcher::{Mismatch, deduplicate, resolve};
use super::table::{Function, Notation, Table, parse_version};
use crate::target::{Stage, Triple, Version};

static TABLE: Table<Dxil> = Table::new(include_str!("../../spec/builtins/dxil.txt"));

#[derive(Clone, Copy)]
struct Dxil;

#[derive(Clone)]
struct Constraints {
    since: Version,
    /// The names of the stages, or none for all.
    stages: Vec<&'static str>,
}

impl Notation for Dxil {
    type Type = DxilType;
    type Constraints = Constraints;

    fn parse_type(text: &str) -> Option<DxilType> {
        text.parse().ok()
    }

    fn parse_constraints(text: &'static str) -> Option<Constraints> {
        let mut words = text.split_whitespace();
        Some(Constraints { since: parse_version(words.next()?)?, stages: words.collect() })
    }
}

/// The type of an operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum DxilType {
    /// `half`: binary16 with 16-bit types, and `min16float` without.
    Half,
    /// `float`.
    Float,
    /// `double`.
    Double,
    /// `i1`.
    I1,
    /// `i32`.
    I32,
    /// `splitdouble`, the two `i32` halves of a double.
    SplitDouble,
    /// `fouri32`, a mask of lanes.
    FourI32,
    /// `void`.
    Void,
}

impl DxilType {
    /// Each type, in the order of declaration, with its name.
    const NAMES: [(Self, &str); 8] = [
        (Self::Half, "half"),
        (Self::Float, "float"),
        (Self::Double, "double"),
        (Self::I1, "i1"),
        (Self::I32, "i32"),
        (Self::SplitDouble, "splitdouble"),
        (Self::FourI32, "fouri32"),
        (Self::Void, "void"),
    ];

    /// The type's name.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    const fn is_floating(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }
}

impl FromStr for DxilType {
    type Err = DxilError;

    fn from_str(name: &str) -> Result<Self, DxilError> {
        let entry = Self::NAMES.iter().find(|entry| entry.1 == name);
        entry.map(|entry| entry.0).ok_or_else(|| DxilError::UnknownType(name.into()))
    }
}

impl fmt::Display for DxilType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The overload that a call takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DxilCall {
    /// The type of the call.
    pub result: DxilType,
    /// The lowest version of DXIL that has the overload.
    pub since: Version,
}

/// Why a name, a type or a call is not DXIL.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DxilError {
    /// No operation with a floating overload has this name.
    #[error("`{0}` is not a DXIL operation with a floating overload")]
    UnknownOperation(String),
    /// No type has this name.
    #[error("`{0}` is not a DXIL type; expected half, float, double, i1 or i32")]
    UnknownType(String),
    /// No overload takes the operands. DXIL converts nothing.
    #[error("{mismatch}; the overloads are {overloads}")]
    NoOverload {
        /// What is wrong with the operands.
        mismatch: Mismatch,
        /// The operation's families of overloads.
        overloads: String,
    },
    /// The overload came with a later version.
    #[error(
        "this overload of `{name}` needs DXIL {since} (shader model 6.{}), \
         and the target has {found}",
        .since.minor
    )]
    TooNew {
        /// The operation.
        name: &'static str,
        /// The lowest version that has the overload.
        since: Version,
        /// The target's version.
        found: Version,
    },
    /// The operation is for other stages.
    #[error("`{name}` is for {} shaders, not {found}", Alternatives(.stages))]
    WrongStage {
        /// The operation.
        name: &'static str,
        /// The names of its stages.
        stages: &'static [&'static str],
        /// The target's stage.
        found: Stage,
    },
}

/// An operation. It parses from LLVM's name or DXC's, and displays as its families of overloads.
#[derive(Clone, Copy)]
pub struct Operation(Function<Dxil>);

impl Operation {
    /// Every operation, in the order of the names.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.functions().map(Self).filter(|operation| operation.0.name == operation.name())
    }

    /// LLVM's name for the operation.
    pub fn name(&self) -> &'static str {
        self.0.names().next().unwrap_or(self.0.name)
    }

    /// DXC's name for the operation.
    pub fn dxc_name(&self) -> &'static str {
        self.0.names().last().unwrap_or(self.0.name)
    }

    /// The opcode.
    pub fn opcode(&self) -> u32 {
        self.0.number().expect("the tests read every opcode")
    }

    /// The floating types for which the operation is overloaded, in any version.
    pub fn overloads(&self) -> Vec<DxilType> {
        let overloads = self.0.overloads().iter();
        deduplicate(overloads.filter_map(|o| o.types().copied().find(|ty| ty.is_floating())))
    }

    /// The lowest version of DXIL that has the operation.
    pub fn since(&self) -> Version {
        self.0
            .overloads()
            .iter()
            .map(|o| o.constraints.since)
            .fold(Version::NEWEST_DXIL, Version::min)
    }

    /// Resolves a call. A triple that is not DXIL's stands for the newest version and any stage.
    pub fn call(&self, triple: &Triple, operands: &[DxilType]) -> Result<DxilCall, DxilError> {
        let overload = resolve(self.0.overloads().iter(), operands, |a, b| (a == b).then_some(()))
            .map_err(|mismatch| DxilError::NoOverload { mismatch, overloads: self.to_string() })?;
        let (name, Constraints { since, stages }) = (self.0.name, &overload.constraints);
        if let Some(found) = triple.dxil_version().filter(|found| found < since) {
            return Err(DxilError::TooNew { name, since: *since, found });
        }
        let allows = |stage: Stage| {
            stages.is_empty() || stage == Stage::Library || stages.contains(&stage.name())
        };
        match triple.stage() {
            Some(found) if !allows(found) => Err(DxilError::WrongStage { name, stages, found }),
            _ => Ok(DxilCall { result: overload.result, since: *since }),
        }
    }
}

impl PartialEq for Operation {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Operation {}

impl core::hash::Hash for Operation {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl FromStr for Operation {
    type Err = DxilError;

    fn from_str(name: &str) -> Result<Self, DxilError> {
        TABLE.get(name).map(Self).ok_or_else(|| DxilError::UnknownOperation(name.into()))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
