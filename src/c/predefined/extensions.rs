//! The macros of a processor and its extensions.

use super::Macros;
use super::tables::{aarch64, arm32, hexagon, loongarch, mips, powerpc, riscv, s390x, wasm, x86};
use crate::dialect::Feature;
use crate::target::Arch;

/// The macros of each name, sorted by name.
type MacroTable = &'static [(&'static str, &'static str)];

/// The macros of x86's extensions that GCC does not have, or defines for no `-march`.
const CLANG_ONLY_MACROS: [&str; 5] =
    ["__AVX10_1_512__", "__AVX10_2_512__", "__INVPCID__", "__RDPRU__", "__SHSTK__"];

/// The macros of the extensions and those of the processors.
fn get_tables(arch: Arch) -> (MacroTable, MacroTable) {
    match arch {
        Arch::AArch64 => (aarch64::EXTENSIONS, aarch64::PROCESSORS),
        Arch::Arm => (arm32::EXTENSIONS, arm32::PROCESSORS),
        Arch::Hexagon => (hexagon::EXTENSIONS, hexagon::PROCESSORS),
        Arch::LoongArch32 | Arch::LoongArch64 => (loongarch::EXTENSIONS, loongarch::PROCESSORS),
        Arch::Mips | Arch::Mips64 => (mips::EXTENSIONS, mips::PROCESSORS),
        Arch::PowerPc | Arch::PowerPc64 => (powerpc::EXTENSIONS, powerpc::PROCESSORS),
        Arch::RiscV32 | Arch::RiscV64 => (riscv::EXTENSIONS, riscv::PROCESSORS),
        Arch::S390x => (s390x::EXTENSIONS, s390x::PROCESSORS),
        Arch::Wasm32 | Arch::Wasm64 => (wasm::EXTENSIONS, wasm::PROCESSORS),
        Arch::X86 | Arch::X86_64 => (x86::EXTENSIONS, x86::PROCESSORS),
        _ => (&[], &[]),
    }
}

fn find_macros(table: MacroTable, name: &str) -> &'static str {
    table.binary_search_by_key(&name, |row| row.0).map_or("", |index| table[index].1)
}

impl Macros<'_> {
    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.dialect.processor.extensions.has(name)
    }

    pub(super) fn define_recorded_macros(&mut self) {
        let (arch, extensions) = (self.triple().arch(), self.dialect.processor.extensions);
        let (extension_macros, processor_macros) = get_tables(arch);
        let is_gcc_for_x86 = self.is_gcc() && arch.is_x86();
        for definition in
            extensions.names().flat_map(|name| find_macros(extension_macros, name).split(' '))
        {
            self.define_all_if(
                !is_gcc_for_x86 || !CLANG_ONLY_MACROS.contains(&definition),
                definition,
            );
        }
        for definition in find_macros(processor_macros, extensions.processor).split(' ') {
            // The two compilers agree only on the macros of x86's first generations.
            self.define_all_if(!is_gcc_for_x86 || definition.starts_with("__i"), definition);
        }
    }

    /// The macros that need two extensions together.
    pub(super) fn define_arm_combinations(&mut self) {
        let has_crypto = self.has_extension("aes") && self.has_extension("sha2");
        self.define_all_if(has_crypto, "__ARM_FEATURE_CRYPTO");
        if self.has_feature(Feature::Sve) {
            self.define_all_if(self.has_extension("bf16"), "__ARM_FEATURE_SVE_BF16");
            self.define_all_if(self.has_extension("i8mm"), "__ARM_FEATURE_SVE_MATMUL_INT8");
        }
    }

    /// The macros for the widths of registers and elements.
    pub(super) fn define_riscv_widths(&mut self) {
        let extensions = self.dialect.processor.extensions;
        self.define_all_if(!extensions.has("misaligned_fast"), "__riscv_misaligned_avoid");
        let widest = |double, single| match (extensions.has(double), extensions.has(single)) {
            (true, _) => 64,
            (_, has_single) => 32 * u8::from(has_single),
        };
        if extensions.has("f") {
            self.define("__riscv_flen", if extensions.has("q") { 128 } else { widest("d", "f") });
        }
        let lengths = extensions
            .names()
            .filter_map(|name| name.strip_prefix("zvl")?.strip_suffix('b')?.parse::<u32>().ok());
        if let Some(length) = lengths.max() {
            self.define("__riscv_v_min_vlen", length);
            self.define("__riscv_v_elen", widest("zve64x", "zve32x"));
            self.define("__riscv_v_elen_fp", widest("zve64d", "zve32f"));
        }
        // Clang's intrinsics can serve single functions, so it announces them on any processor.
        self.define_all_if(
            !self.is_gcc() || extensions.has("zve32x"),
            "__riscv_v_intrinsic=1000000",
        );
    }
}
