//! The macros that describe an AVR device.

use super::Macros;
use super::tables::avr::{DEVICES, MACRO_SETS};

impl Macros<'_> {
    pub(super) fn define_avr(&mut self) {
        self.define_all("AVR __AVR __AVR__");
        let Some(device) = self.device() else { return };
        // A device that Clang does not know most likely has the core of its nearest namesake.
        let count_common_bytes =
            |name: &str| name.bytes().zip(device.bytes()).take_while(|(a, b)| a == b).count();
        let exact = DEVICES.iter().find(|row| row.0 == device);
        let nearest = exact.or_else(|| DEVICES.iter().max_by_key(|row| count_common_bytes(row.0)));
        let Some(&(_, own_macro, set_index)) = nearest else { return };
        if exact.is_some() {
            self.define_all(own_macro);
        } else {
            // avr-libc picks a header by this macro, in which only the family is lower case.
            let families = ["XMEGA", "MEGA", "TINY"];
            let name = families.iter().fold(device.to_ascii_uppercase(), |name, family| {
                name.replacen(family, &family.to_ascii_lowercase(), 1)
            });
            self.define_joined(&["__AVR_", &name, "__"], 1);
        }
        let macros = MACRO_SETS[set_index];
        self.define_all(macros);
        let is_xmega = macros.contains("__AVR_ARCH__=10") && !macros.contains("__AVR_TINY__");
        self.define_all_if(is_xmega && self.is_gcc(), "__AVR_XMEGA__");
    }
}
