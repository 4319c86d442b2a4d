//! Which floating operations become calls into the compiler's runtime library.

mod integers;
mod names;

use core::fmt;

use self::integers::Direction;
use crate::dialect::{Dialect, Feature};
use crate::format::Format;
use crate::promote::Op;
use crate::target::{Arch, ArmProfile};
use crate::types::{Integer, Real, Scalar, Type};

/// An operation whose operands already have their final types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Operation {
    /// One of `+ - * /`, or a comparison, on two operands of this type.
    Arithmetic(Op, Type),
    /// The test for whether either of two real operands of this type is a NaN: `isunordered`.
    Unordered(Type),
    /// A conversion. One to `bool` is a truth test.
    Convert {
        /// The operand's type.
        from: Type,
        /// The result's type.
        to: Type,
    },
}

/// A function of the runtime library. It displays as its symbol.
#[derive(Clone, Copy, Debug)]
pub struct Routine([&'static str; 5]);

impl Routine {
    fn from_parts<const N: usize>(parts: [&'static str; N]) -> Self {
        Self(core::array::from_fn(|index| parts.get(index).copied().unwrap_or_default()))
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| f.write_str(part))
    }
}

impl Dialect {
    /// The routine that unoptimized code calls for `operation`, if it calls any.
    ///
    /// Where several are called, this is the one that does the work: `__aeabi_fadd` for a sum of
    /// halves, rather than the conversions around it.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::lookup::Operation;
    /// use floatty::promote::Op;
    /// use floatty::types::Real;
    ///
    /// let m4 = Dialect::builder("thumbv7em-none-eabihf".parse()?).build()?;
    /// let product = |real: Real| m4.routine(Operation::Arithmetic(Op::Mul, real.into()));
    /// assert_eq!(product(Real::Double).unwrap().to_string(), "__aeabi_dmul");
    /// assert!(product(Real::Float).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn routine(&self, operation: Operation) -> Option<Routine> {
        use Arch::{AmdGcn, Dxil, Nvptx, Nvptx64};
        if self.arch().is_spir() || matches!(self.arch(), AmdGcn | Dxil | Nvptx | Nvptx64) {
            return None;
        }
        match operation {
            Operation::Arithmetic(op, ty) => {
                let real =
                    ty.element().real().filter(|_| op.is_arithmetic() || op.is_comparison())?;
                if ty.is_complex() && matches!(op, Op::Mul | Op::Div) && !self.options().fast_math {
                    return Some(names::complex(self, op, self.complex_format(real)));
                }
                self.arithmetic_routine(op, self.format(real))
            }
            Operation::Unordered(ty) => {
                let format = self.format(ty.element().real().filter(|_| !ty.is_complex())?);
                self.routine_like(Op::Eq, format, &|format| names::unordered(self, format))
            }
            Operation::Convert { from, to } => match (from.element(), to.element()) {
                (Scalar::Real(from), Scalar::Real(to)) => {
                    self.resizing_routine(self.format(from), self.format(to))
                }
                (Scalar::Real(real), Scalar::Integer(Integer::Bool)) => {
                    self.truth_routine(self.format(real))
                }
                (Scalar::Real(real), Scalar::Integer(integer)) => {
                    self.integer_routine(self.format(real), integer, Direction::ToInteger)
                }
                (Scalar::Integer(integer), Scalar::Real(real)) => {
                    self.integer_routine(self.format(real), integer, Direction::FromInteger)
                }
                (Scalar::Integer(_), Scalar::Integer(_)) => None,
            },
        }
    }

    /// Whether `operation` on `float` calls a routine that libgcc implements with software `double`.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::lookup::Operation;
    /// use floatty::types::{Integer, Real};
    ///
    /// let m4 = Dialect::builder("thumbv7em-none-eabihf".parse()?).build()?;
    /// let (float, wide) = (Real::Float.into(), Integer::LongLong.into());
    /// assert!(m4.routine_uses_double(Operation::Convert { from: float, to: wide }));
    /// assert!(!m4.routine_uses_double(Operation::Convert { from: wide, to: float }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn routine_uses_double(&self, operation: Operation) -> bool {
        if self.has_unit_for(Format::Double) || self.routine(operation).is_none() {
            return false;
        }
        let is_float = |ty: Type| {
            ty.element().real().is_some_and(|real| Format::Float.contains(self.format(real)))
        };
        let is_wide = |ty: Type| ty.element().integer().is_some_and(|ty| self.width(ty) > 32);
        // libgcc's generic conversions go through `double`. A port may replace them.
        let (generic_to_integer, generic_from_integer) = match self.arch() {
            Arch::Arm => {
                let profile = self.processor.arm.map(|version| version.profile);
                (true, profile == Some(ArmProfile::Baseline))
            }
            Arch::RiscV32 => (self.has_unit_for(Format::Float), self.has_unit_for(Format::Float)),
            Arch::RiscV64 => (false, false),
            _ => return false,
        };
        match operation {
            Operation::Arithmetic(Op::Div, ty) => {
                ty.is_complex() && is_float(ty) && !self.options().fast_math
            }
            Operation::Convert { from, to } => {
                (generic_to_integer && is_float(from) && is_wide(to))
                    || (generic_from_integer && is_wide(from) && is_float(to))
            }
            _ => false,
        }
    }

    fn complex_format(&self, real: Real) -> Format {
        match self.format(real) {
            Format::Half if self.options().native_float16 => Format::Half,
            Format::Half | Format::BFloat => Format::Float,
            format => format,
        }
    }

    /// Whether instructions load, compare and convert this format. Those for `double` also serve
    /// the two halves of a double-double.
    fn has_unit_for(&self, format: Format) -> bool {
        self.computes_in_hardware(if format == Format::PpcFp128 { Format::Double } else { format })
    }

    fn arithmetic_routine(&self, op: Op, format: Format) -> Option<Routine> {
        self.routine_like(op, format, &|format| names::arithmetic(self, op, format))
    }

    /// The routine for an operation that is a call wherever `op` is, and has this `name`.
    fn routine_like(
        &self,
        op: Op,
        format: Format,
        name: &dyn Fn(Format) -> Routine,
    ) -> Option<Routine> {
        match format {
            Format::Half | Format::BFloat if self.has_unit_for(format) => None,
            Format::Half => self
                .routine_like(op, Format::Float, name)
                .or_else(|| self.resizing_routine(format, Format::Float)),
            Format::BFloat => self.routine_like(op, Format::Float, name).or_else(|| {
                self.resizing_routine(Format::Float, format).filter(|_| op.is_arithmetic())
            }),
            Format::PpcFp128 if op.is_arithmetic() => Some(name(format)),
            Format::Double if op == Op::Div && self.arch() == Arch::Hexagon => {
                Some(Routine::from_parts(["__hexagon_divdf3"]))
            }
            _ => (!self.has_unit_for(format)).then(|| name(format)),
        }
    }

    fn truth_routine(&self, format: Format) -> Option<Routine> {
        let widening =
            || self.resizing_routine(format, Format::Float).filter(|_| format == Format::BFloat);
        self.arithmetic_routine(Op::Ne, format).or_else(widening)
    }

    fn resizing_routine(&self, from: Format, to: Format) -> Option<Routine> {
        use Format::*;
        let through_float =
            || self.resizing_routine(Float, to).or_else(|| self.resizing_routine(from, Float));
        let is_inline = match (from, to) {
            _ if from == to => true,
            // A bfloat is the upper half of a float, but GCC calls a routine to quiet its NaNs.
            (BFloat, Float) => !self.is_gcc() || self.options().finite_math,
            (BFloat, _) | (Half, BFloat) => return through_float(),
            (Half, Float) | (Float, Half) => self.has_feature(Feature::HalfConversion),
            (Half, Double) | (Double, Half) if self.converts_between_half_and_double() => true,
            (Half, _) if !self.widens_half_directly_to(to) => return through_float(),
            (Float, BFloat) if self.has_feature(Feature::BFloatConversion) => true,
            (Float | Double, BFloat) => self.arch() == Arch::AArch64 && self.has_unit_for(Double),
            (Fp128, BFloat) if self.arch() == Arch::AArch64 => {
                return self.resizing_routine(from, Float);
            }
            (Half, _) | (_, Half | BFloat) | (Fp128, PpcFp128) | (PpcFp128, Fp128) => false,
            _ => self.has_unit_for(from) && self.has_unit_for(to),
        };
        (!is_inline).then(|| names::resizing(self, from, to))
    }

    fn converts_between_half_and_double(&self) -> bool {
        let has_instruction = match self.arch() {
            Arch::Arm => self.has_feature(Feature::FpArmv8),
            Arch::X86 | Arch::X86_64 => self.has_feature(Feature::HardHalf),
            _ => self.has_feature(Feature::HalfConversion),
        };
        has_instruction && self.has_unit_for(Format::Double)
    }

    /// Whether a half reaches `wide` by a routine of its own, rather than as a float.
    fn widens_half_directly_to(&self, wide: Format) -> bool {
        match self.arch() {
            Arch::X86 | Arch::X86_64 if self.is_gcc() => true,
            Arch::X86 => wide == Format::X86Fp80,
            Arch::X86_64 => wide != Format::Double,
            Arch::AArch64 => wide == Format::Fp128,
            Arch::S390x => true,
            _ => false,
        }
    }
}
