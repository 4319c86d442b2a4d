//! Calls in OpenCL C and HLSL.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Mismatch;
use crate::dialect::short_names::write_type;
use crate::types::Type;

/// The type of an argument, as far as overload resolution looks at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinArgument<'a> {
    /// A value of an arithmetic type.
    Value(Type),
    /// A pointer, with its pointee if that is an arithmetic type or an atomic one.
    Pointer(Option<Type>),
    /// An image, a sampler or an event, by the name of its type: `image2d_t`.
    Opaque(&'a str),
}

/// The overload that a call takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BuiltinCall {
    /// The type to which each argument is converted; `None` where that is not arithmetic.
    pub parameters: Vec<Option<Type>>,
    /// The type of the call, if it is arithmetic.
    pub result: Option<Type>,
    /// The name of the call's type, if it is opaque: `event_t`. With neither, the call is `void`.
    pub handle: Option<&'static str>,
}

/// A call that no overload of a built-in function takes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot call `{name}`: {mismatch}")]
#[non_exhaustive]
pub struct OverloadError {
    /// The function's name.
    pub name: String,
    /// What is wrong with the arguments.
    pub mismatch: Mismatch,
}

impl fmt::Display for BuiltinArgument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value(ty) => write_type(ty, f),
            Self::Pointer(Some(pointee)) => write!(f, "{} *", Self::Value(pointee)),
            Self::Pointer(None) => f.write_str("void *"),
            Self::Opaque(name) => f.write_str(name),
        }
    }
}
