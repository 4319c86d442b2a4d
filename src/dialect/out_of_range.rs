//! What processors give for a floating value that an integer type cannot represent.

use super::driver_options::DriverOptions;
use super::options::NarrowConversion;
use super::{Dialect, Feature};
use crate::format::Format;
use crate::target::Arch;
use crate::types::{Integer, Real};

impl NarrowConversion {
    pub fn new(driver: DriverOptions) -> Self {
        let (width, is_always_signed) = match driver.triple.arch() {
            Arch::X86 | Arch::X86_64 => (32, true),
            Arch::Arm | Arch::AArch64 => (32, !driver.is_gcc()),
            Arch::RiscV64 if !driver.is_gcc() => (64, false),
            _ => (32, false),
        };
        Self { width, is_always_signed }
    }
}

impl Dialect {
    /// The result at run time of converting a `from` with the integer part `value` to `to`, on x86,
    /// Arm and RISC-V. It is `None` where it depends on a sequence of instructions or a library.
    ///
    /// C leaves the result undefined if `to` cannot represent `value`, so an optimizer that knows
    /// the value may produce any other.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::types::{Integer, Real};
    ///
    /// let arm = Dialect::builder("aarch64-linux-gnu".parse()?).build()?;
    /// assert_eq!(arm.predict_float_to_integer(Real::Float, Integer::UnsignedInt, -1), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn predict_float_to_integer(&self, from: Real, to: Integer, value: i128) -> Option<i128> {
        let (width, is_signed) = (self.width(to), self.is_signed(to));
        let narrow = self.options.narrow_conversion;
        let (register_width, is_register_signed) = match width {
            8 | 16 => (narrow.width, is_signed || narrow.is_always_signed),
            32 | 64 => (width, is_signed),
            _ => return None,
        };
        if !matches!(self.format(from), Format::Float | Format::Double) {
            return None;
        }
        // x86 gives the minimum for every value that is out of range.
        let convert_or_minimum = |width| {
            let (minimum, maximum) = compute_limits(width, true);
            if (minimum..=maximum).contains(&value) { value } else { minimum }
        };
        let register = match (self.target.triple().arch(), register_width) {
            (Arch::X86_64, _) if is_register_signed => convert_or_minimum(register_width),
            (Arch::X86_64, _) if self.has_feature(Feature::Avx512) => {
                if (0..=compute_limits(width, false).1).contains(&value) { value } else { -1 }
            }
            (Arch::X86_64, _) if width == 32 || value < 0 => convert_or_minimum(64),
            (Arch::X86, _) if width == 32 && is_signed => convert_or_minimum(32),
            (Arch::Arm | Arch::RiscV32, 32) | (Arch::AArch64 | Arch::RiscV64, _) => {
                let (minimum, maximum) = compute_limits(register_width, is_register_signed);
                value.clamp(minimum, maximum)
            }
            _ => return None,
        };
        let minimum = compute_limits(width, is_signed).0;
        Some((register - minimum).rem_euclid(1 << width) + minimum)
    }
}

fn compute_limits(width: u32, is_signed: bool) -> (i128, i128) {
    if is_signed { (-1 << (width - 1), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) }
}
