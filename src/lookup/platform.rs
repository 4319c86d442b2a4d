//! What this module needs to know of a target's identity.

use crate::dialect::{Compiler, Dialect};
use crate::target::{Arch, Environment, Os};
use crate::types::Integer;

impl Dialect {
    pub(super) fn arch(&self) -> Arch {
        self.target().triple().arch()
    }

    pub(super) fn os(&self) -> Os {
        self.target().triple().os()
    }

    /// The width of the `word` mode. Only x32 has registers wider than its pointers, to Clang.
    pub(super) fn word_bits(&self) -> u32 {
        if self.arch() == Arch::X86_64 { 64 } else { 8 * self.pointer_layout().size }
    }

    pub(super) fn unwind_word_bits(&self) -> u32 {
        if self.arch() == Arch::Mips64 { 64 } else { self.word_bits() }
    }

    /// Whether a `long double` in `fp128` is mangled `g`. These targets had another `long double`
    /// first, and it kept `e`.
    pub(super) fn mangles_quad_long_double_as_float128(&self) -> bool {
        self.arch().is_x86() || self.arch() == Arch::S390x
    }

    /// Apple's runtimes clear the floating and 64-bit result registers, macOS's since 10.5.
    pub(super) fn clears_wide_results_of_nil(&self) -> bool {
        match self.os() {
            Os::MacOs => self.target().triple().deployment_version() >= (10, 5),
            os => os.is_apple(),
        }
    }

    /// Whether the target follows Arm's run-time ABI, with its `__aeabi_` routines.
    pub(crate) fn has_arm_eabi(&self) -> bool {
        let is_apcs = self.layout(Integer::LongLong.into()).align < 8;
        self.arch() == Arch::Arm && !is_apcs && !self.os().is_apple() && self.os() != Os::Windows
    }

    /// Whether Arm's half conversions have GNU's names rather than the ABI's.
    pub(super) fn has_gnu_half_routines(&self) -> bool {
        let is_bare_eabi = self.target().triple().environment() == Environment::Eabi;
        self.has_arm_eabi() && (!is_bare_eabi || self.is_gcc())
    }

    pub(super) fn is_gcc(&self) -> bool {
        self.compiler() == Compiler::Gcc
    }
}
