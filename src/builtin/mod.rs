//! Overloaded built-in functions: WGSL's, DXIL's operations, and those of OpenCL C and HLSL.
//!
//! Each language's overloads are a table under `spec/builtins`, and one matcher serves them all.
//! [`wgsl`] and [`dxil`] have types of their own. OpenCL C and HLSL use those of the model, through
//! [`call`].

mod c_family;
pub mod dxil;
mod hlsl;
mod matcher;
mod notation;
mod opencl;
mod table;
pub mod wgsl;

use core::fmt::{self, Display};

pub use c_family::{BuiltinArgument, BuiltinCall, OverloadError};
pub use matcher::Mismatch;

pub use crate::dialect::short_names::type_named;
use crate::dialect::{Dialect, Language};

/// Resolves a call of a built-in function of OpenCL C or HLSL. `None` if the dialect has no such
/// function.
///
/// ```
/// use floatty::builtin::{self, BuiltinArgument};
/// use floatty::dialect::Dialect;
/// use floatty::types::{Integer, Real};
///
/// let opencl = Dialect::builder("spir64".parse()?).flags(["-x", "cl"]).build()?;
/// let (float, int) = (BuiltinArgument::Value(Real::Float.into()), BuiltinArgument::Value(Integer::Int.into()));
/// let call = builtin::call(&opencl, "pow", &[float, int]).unwrap()?;
/// assert_eq!(call.parameters, [Some(Real::Float.into()); 2]);
/// assert!(builtin::call(&opencl, "sin", &[int]).unwrap().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn call(
    dialect: &Dialect,
    name: &str,
    arguments: &[BuiltinArgument<'_>],
) -> Option<Result<BuiltinCall, OverloadError>> {
    let outcome = match dialect.language() {
        Language::OpenCl => opencl::call(dialect, name, arguments),
        Language::Hlsl => hlsl::call(dialect, name, arguments),
        Language::C | Language::Cxx => None,
    };
    Some(outcome?.map_err(|mismatch| OverloadError { name: name.into(), mismatch }))
}

/// Whether [`call`] knows `name` in this dialect.
pub fn exists(dialect: &Dialect, name: &str) -> bool {
    match dialect.language() {
        Language::OpenCl => opencl::exists(dialect, name),
        Language::Hlsl => hlsl::exists(dialect, name),
        Language::C | Language::Cxx => false,
    }
}

/// Displays as `a, b or c`.
struct Alternatives<'a, T>(&'a [T]);

impl<T: Display> Display for Alternatives<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, item) in self.0.iter().enumerate() {
            match index {
                0 => write!(f, "{item}")?,
                _ if index + 1 == self.0.len() => write!(f, " or {item}")?,
                _ => write!(f, ", {item}")?,
            }
        }
        Ok(())
    }
}
