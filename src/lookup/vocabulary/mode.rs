//! Machine modes, as the `mode` attribute takes them.

use alloc::format;
use alloc::string::String;

use super::{split_number, vector};
use crate::dialect::Dialect;
use crate::format::Format;
use crate::lookup::Representation;
use crate::target::Arch;
use crate::types::{Integer, Real, Scalar, Type};

const INTEGER_MODES: [(&str, u32); 5] =
    [("QI", 8), ("HI", 16), ("SI", 32), ("DI", 64), ("TI", 128)];

/// The first letters of the floating modes. Where two stand for one format, the first is its name.
const FLOATING_MODES: [&str; 8] = ["H", "B", "S", "D", "X", "T", "K", "I"];

impl Dialect {
    /// The type that `__attribute__((mode(name)))` gives. `signed` is the sign of the type that the
    /// attribute is written on, and matters to integer modes only.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    ///
    /// let c = Dialect::builder("aarch64-linux-gnu".parse()?).build()?;
    /// assert_eq!(c.type_of_mode("TC", true).unwrap().to_string(), "_Complex long double");
    /// assert_eq!(c.type_of_mode("__word__", false).unwrap().to_string(), "unsigned long");
    /// assert_eq!(c.type_of_mode("XF", true), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn type_of_mode(&self, name: &str, signed: bool) -> Option<Type> {
        let name = name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name);
        if let Some((lanes, element)) = name.strip_prefix('V').and_then(split_number) {
            let element = self.resolve_scalar_mode(element, signed)?;
            return lanes.is_power_of_two().then(|| vector(element, lanes));
        }
        let is_gcc = self.is_gcc();
        match (name.strip_suffix('C'), name.strip_prefix('C')) {
            (Some(letter), _) => Some(Type::Complex(self.resolve_real_mode(letter)?.into())),
            (_, Some(part)) if is_gcc => {
                Some(Type::Complex(self.resolve_integer_mode(part, signed)?))
            }
            _ => self.resolve_scalar_mode(name, signed).map(Type::Scalar),
        }
    }

    fn resolve_scalar_mode(&self, name: &str, signed: bool) -> Option<Scalar> {
        match name.strip_suffix('F') {
            Some(letter) => self.resolve_real_mode(letter).map(Scalar::Real),
            None => self.resolve_integer_mode(name, signed),
        }
    }

    fn resolve_real_mode(&self, letter: &str) -> Option<Real> {
        use Real::*;
        let first = |reals: &[Real], format| {
            reals
                .iter()
                .copied()
                .find(|&real| self.has_real_type(real) && self.format(real) == format)
        };
        let is_gcc = self.is_gcc();
        match (letter, is_gcc) {
            ("H", false) => first(&[Half, Fp16], Format::Half),
            ("H", true) => first(&[Float16, Fp16], Format::Half),
            ("B", true) => first(&[BFloat16], Format::BFloat),
            ("S", _) => first(&[Float], Format::Float),
            ("D", _) => first(&[Double, LongDouble], Format::Double),
            ("X", _) => first(&[LongDouble], Format::X86Fp80),
            ("T", _) => first(&[LongDouble], Format::PpcFp128)
                .or_else(|| first(&[LongDouble, Float128, GnuFloat128], Format::Fp128)),
            ("K", false) => first(&[GnuFloat128], Format::Fp128),
            ("K", true) if self.arch().is_powerpc() => first(&[Float128], Format::Fp128),
            ("I", false) => first(&[Ibm128], Format::PpcFp128),
            ("I", true) => first(&[LongDouble, Ibm128], Format::PpcFp128),
            _ => None,
        }
    }

    fn resolve_integer_mode(&self, name: &str, signed: bool) -> Option<Scalar> {
        let bits = match name {
            "byte" => 8,
            "pointer" => 8 * self.pointer_layout().size,
            "word" => self.word_bits(),
            "unwind_word" => self.unwind_word_bits(),
            _ => INTEGER_MODES.iter().find(|mode| mode.0 == name)?.1,
        };
        let prefers_int = self.is_gcc() || self.arch() == Arch::Avr;
        let integer = match Integer::PAIRS.iter().find(|pair| self.width(pair.0) == bits)?.0 {
            _ if prefers_int && self.width(Integer::Int) == bits => Integer::Int,
            // Clang gives `TI` a type even where the keyword `__int128` is rejected.
            integer if self.is_gcc() && !self.has_integer(integer) => return None,
            integer => integer,
        };
        Some(if signed { integer } else { integer.to_unsigned() }.into())
    }
}

pub(super) fn write(dialect: &Dialect, ty: Type) -> Option<String> {
    let (stem, last) = match dialect.representation(ty.element()) {
        Representation::Float(format) => {
            let has_format =
                |letter| dialect.resolve_real_mode(letter).map(|real| dialect.format(real));
            let letter =
                FLOATING_MODES.into_iter().find(|letter| has_format(letter) == Some(format))?;
            (letter, if ty.is_complex() { "C" } else { "F" })
        }
        Representation::Integer { bits, .. } => {
            let mode = INTEGER_MODES.iter().find(|mode| mode.1 == bits)?.0;
            (if ty.is_complex() { "C" } else { "" }, mode)
        }
    };
    let name = match ty {
        Type::Vector(vector) => format!("V{}{stem}{last}", vector.lanes),
        _ => [stem, last].concat(),
    };
    dialect.type_of_mode(&name, true).map(|_| name)
}
