//! The macros that a compiler predefines.
//!
//! These are the ones that headers and programs test: the language, the compiler, the limits of
//! every type, the system and the processor's extensions. A floating limit
//! has the compiler's type and value, and is spelled in hexadecimal.

mod architecture;
mod avr;
mod extensions;
mod language;
mod limits;
mod system;
mod tables;

use std::fmt::{Display, Write};

use crate::dialect::{Compiler, Dialect, Feature};
use crate::target::Triple;

/// One `#define` line for each macro that the compiler predefines in `dialect`.
///
/// ```
/// use floatty::c::predefined;
/// use floatty::dialect::Dialect;
///
/// let avr = Dialect::builder("avr".parse()?).flags(["-mmcu=atmega328p"]).build()?;
/// let macros = predefined::macros(&avr);
/// assert!(macros.contains("#define __DBL_MANT_DIG__ 24\n"));
/// assert!(macros.contains("#define __AVR_ATmega328P__ 1\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn macros(dialect: &Dialect) -> String {
    let mut macros = Macros { dialect, text: String::with_capacity(16 << 10) };
    macros.define_language();
    macros.define_limits();
    macros.define_system();
    macros.define_architecture();
    macros.text
}

struct Macros<'a> {
    dialect: &'a Dialect,
    text: String,
}

impl<'a> Macros<'a> {
    fn is_gcc(&self) -> bool {
        self.dialect.compiler() == Compiler::Gcc
    }

    fn has_feature(&self, feature: Feature) -> bool {
        self.dialect.has_feature(feature) || self.dialect.processor.unusable_features.has(feature)
    }

    fn triple(&self) -> &'a Triple {
        self.dialect.target().triple()
    }

    /// What `-mmcu` names, if that can stand in a macro's name.
    fn device(&self) -> Option<&'a str> {
        let device = self.dialect.processor.device.as_deref();
        device.filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    }

    /// Defines the macro whose name is the parts of `stem`, then `ending`.
    fn define_property(&mut self, stem: &[&str], ending: &str, value: impl Display) {
        self.text.push_str("#define ");
        self.text.extend(stem.iter().copied().chain([ending, " "]));
        writeln!(self.text, "{value}").expect("writing to a `String` cannot fail");
    }

    fn define_joined(&mut self, parts: &[&str], value: impl Display) {
        self.define_property(parts, "", value);
    }

    fn define(&mut self, name: &str, value: impl Display) {
        self.define_joined(&[name], value);
    }

    /// Defines each item of `list` as `-D` would: `NAME` as 1, and `NAME=VALUE` as the value.
    fn define_all(&mut self, list: &str) {
        for definition in list.split_ascii_whitespace() {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            // Most macros come this way, and formatting them would slow the start.
            self.text.extend(["#define ", name, " ", value, "\n"]);
        }
    }

    fn define_all_if(&mut self, condition: bool, list: &str) {
        if condition {
            self.define_all(list);
        }
    }

    /// Defines `__name` and `__name__`, and plain `name` where GNU's extensions allow it.
    fn define_standard_variants(&mut self, name: &str) {
        self.define_joined(&["__", name], 1);
        self.define_joined(&["__", name, "__"], 1);
        self.define_all_if(self.dialect.standard().gnu, name);
    }
}
