//! WGSL's builtin functions, and overload resolution for the numeric ones.
//!
//! An argument of an abstract type stands for a constant, and any other for a run-time value.
//!
//! ```
//! use floatty::builtin::wgsl::{Builtin, Element};
//!
//! let call = Builtin::Max.call(&[Element::AbstractInt.into(), Element::F16.into()])?;
//! assert_eq!(call.result, Element::F16.into());
//! assert!(Builtin::Max.call(&[Element::F32.into(), Element::F16.into()]).is_err());
//! # Ok::<(), floatty::builtin::wgsl::WgslError>(())
//! ```

mod names;
mod types;

use alloc::format;
use alloc::string::{String, ToString};

pub use names::{Builtin, Successor};
pub use types::{Element, Shape, WgslType};

use super::matcher::{Mismatch, resolve};
use super::table::{Function, Notation, Table};

static TABLE: Table<Wgsl> = Table::new(include_str!("../../../spec/builtins/wgsl.txt"));

struct Wgsl;

#[derive(Clone)]
struct Constraints {
    last_is_constant: bool,
}

impl Notation for Wgsl {
    type Type = WgslType;
    type Constraints = Constraints;

    fn parse_type(text: &str) -> Option<WgslType> {
        WgslType::from_name(text)
    }

    fn parse_constraints(text: &str) -> Option<Constraints> {
        matches!(text, "" | "constant-last")
            .then_some(Constraints { last_is_constant: !text.is_empty() })
    }
}

/// The overload that a call takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WgslCall {
    /// The type to which each argument is converted.
    pub parameters: &'static [WgslType],
    /// The type of the call.
    pub result: WgslType,
}

/// Why a name, a type or a call is not WGSL.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WgslError {
    /// No builtin function has this name.
    #[error("`{0}` is not a builtin function of WGSL")]
    UnknownBuiltin(String),
    /// No numeric type has this name.
    #[error("`{0}` is not a scalar, vector or matrix type of WGSL")]
    UnknownType(String),
    /// The name was a builtin in 2021.
    #[error("`{name}` was retired from WGSL; {successor}")]
    Retired {
        /// The old name.
        name: &'static str,
        /// What to write now.
        successor: Successor,
    },
    /// The builtin works on textures, atomics or memory, and its overloads are not modeled.
    #[error(
        "`{0}` is a builtin of WGSL, but texture, atomic, barrier and memory builtins are known \
         by name only"
    )]
    NameOnly(Builtin),
    /// `bitcast` was called without the type of its result, or with one that it cannot give.
    #[error(
        "`bitcast` expects a concrete numeric scalar or vector result type, as in `bitcast<u32>(f32)`"
    )]
    BitcastResult,
    /// The last argument must be a constant, and is a run-time value.
    #[error("the last argument of `{0}` must be a constant; expected `abstract-int`")]
    NotConstant(Builtin),
    /// No overload takes the arguments.
    #[error("{mismatch}; the overloads are {overloads}")]
    NoOverload {
        /// What is wrong with the arguments.
        mismatch: Mismatch,
        /// The families of overloads, as [`Builtin::overloads`] gives them.
        overloads: String,
    },
}

impl Builtin {
    /// Resolves a call. For `bitcast`, see [`bitcast`].
    pub fn call(self, arguments: &[WgslType]) -> Result<WgslCall, WgslError> {
        self.resolve(&self.function()?, arguments)
    }

    /// The builtin's families of overloads, as text.
    pub fn overloads(self) -> Result<String, WgslError> {
        Ok(self.function()?.to_string())
    }

    /// Whether the builtin's overloads are modeled, rather than its name alone.
    pub fn is_numeric(self) -> bool {
        !matches!(self.function(), Err(WgslError::NameOnly(_)))
    }

    fn function(self) -> Result<Function<Wgsl>, WgslError> {
        match self {
            Self::Bitcast => Err(WgslError::BitcastResult),
            _ => TABLE.get(self.name()).ok_or(WgslError::NameOnly(self)),
        }
    }

    fn resolve(
        self,
        function: &Function<Wgsl>,
        arguments: &[WgslType],
    ) -> Result<WgslCall, WgslError> {
        let is_abstract = |ty: &WgslType| ty.element.is_abstract();
        // Nothing abstract is left at run time.
        let is_constant = arguments.iter().all(is_abstract);
        let overloads = function.overloads().iter();
        let overloads = overloads.filter(|o| is_constant || !o.parameters.iter().any(is_abstract));
        let overload =
            resolve(overloads, arguments, |from, &to| from.conversion_rank(to)).map_err(
                |mismatch| WgslError::NoOverload { mismatch, overloads: function.to_string() },
            )?;
        if overload.constraints.last_is_constant && !arguments.last().is_some_and(is_abstract) {
            return Err(WgslError::NotConstant(self));
        }
        Ok(WgslCall { parameters: &overload.parameters, result: overload.result })
    }
}

/// Resolves a call of `bitcast<to>`.
pub fn bitcast(to: WgslType, arguments: &[WgslType]) -> Result<WgslCall, WgslError> {
    let function = TABLE.get(&format!("bitcast<{to}>")).ok_or(WgslError::BitcastResult)?;
    Builtin::Bitcast.resolve(&function, arguments)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_belongs_to_a_builtin() {
        for function in TABLE.functions() {
            let name = function.name.split('<').next().unwrap();
            assert!(name.parse::<Builtin>().is_ok(), "{name}");
            assert!(!function.overloads().is_empty(), "{name}");
        }
    }
}
