//! C libraries whose `printf` and `scanf` omit the floating directives unless linked otherwise.

use super::driver_options::DriverOptions;
use super::options::MissingFloatFormats;
use crate::target::Arch;

/// The ways to link the floating directives of one family of functions.
pub(super) struct Family {
    newlib_flags: &'static str,
    avr_flags: &'static str,
    /// The symbol of newlib-nano, and the library of avr-libc.
    names: [&'static str; 2],
}

pub(super) const PRINTF: Family = Family {
    newlib_flags: "-u _printf_float",
    avr_flags: "-Wl,-u,vfprintf -lprintf_flt",
    names: ["_printf_float", "printf_flt"],
};

pub(super) const SCANF: Family = Family {
    newlib_flags: "-u _scanf_float",
    avr_flags: "-Wl,-u,vfscanf -lscanf_flt",
    names: ["_scanf_float", "scanf_flt"],
};

impl Family {
    pub fn find_missing(&self, driver: DriverOptions) -> Option<MissingFloatFormats> {
        let flags = driver.flags;
        let is_nano = flags.has_argument_with("nano.specs") || flags.has_argument_with("-lc_nano");
        let (library, link_flags, name) = match driver.triple.arch() {
            Arch::Avr => ("avr-libc", self.avr_flags, self.names[1]),
            _ if is_nano => ("newlib-nano", self.newlib_flags, self.names[0]),
            _ => return None,
        };
        (!flags.has_argument_with(name))
            .then_some(MissingFloatFormats { library, flags: link_flags })
    }
}
