//! What a compiler's program name says.

use super::Compiler;
use crate::command_line::CompilerName;
use crate::target::Target;

/// The target and the compiler that a program's name implies.
///
/// ```
/// use floatty::dialect::{Compiler, Driver};
///
/// let driver = Driver::from_program("/opt/arm/bin/arm-none-eabi-gcc-12");
/// assert_eq!(driver.target, "arm-none-eabi".parse().ok());
/// assert_eq!(driver.compiler, Some(Compiler::Gcc));
/// assert_eq!(Driver::from_program("cc"), Driver::default());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Driver {
    /// The target of a cross compiler.
    pub target: Option<Target>,
    /// The compiler, unless the name is a neutral one such as `cc`.
    pub compiler: Option<Compiler>,
}

impl Driver {
    /// Reads a program's name or path, with either kind of separator.
    pub fn from_program(program: &str) -> Self {
        let name = CompilerName::new(program);
        Self {
            target: name.target().and_then(|target| target.parse().ok()),
            compiler: name.compiler(),
        }
    }
}
