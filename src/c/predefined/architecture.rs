//! The macros that describe the processor.

use super::Macros;
use crate::dialect::Feature::{self, *};
use crate::dialect::{Typedef, X87};
use crate::format::Format;
use crate::target::{Arch, ArmProfile, ArmVersion, Environment, Os};
use crate::types::Real;

const ANY_ARM: &[(Feature, &str)] = &[
    (Neon, "__ARM_NEON"),
    (HardHalf, "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC"),
    (BFloatConversion, "__ARM_FEATURE_BF16"),
    (Dsp, "__ARM_FEATURE_DSP"),
    (Thumb, "__thumb__"),
];

impl Macros<'_> {
    pub(super) fn define_architecture(&mut self) {
        let triple = self.triple();
        match (triple.arch(), self.dialect.processor.arm) {
            (Arch::X86 | Arch::X86_64, _) => self.define_x86(),
            (Arch::Arm, Some(version)) => self.define_arm(version),
            (Arch::AArch64, Some(version)) => self.define_aarch64(version),
            (Arch::RiscV32 | Arch::RiscV64, _) => self.define_riscv(),
            (Arch::PowerPc | Arch::PowerPc64, _) => self.define_powerpc(),
            (Arch::Mips | Arch::Mips64, _) => self.define_mips(),
            (Arch::Avr, _) => self.define_avr(),
            (arch, _) => self.define_other_architecture(arch),
        }
        self.define_recorded_macros();
        let has_fma = (self.has_feature(Fma) || self.has_feature(Avx512))
            && self.dialect.options().x87 != X87::ForAll;
        if self.is_gcc() && has_fma {
            self.define_all("__FP_FAST_FMAF");
            self.define_all_if(self.has_feature(HardDouble), "__FP_FAST_FMA");
        }
    }

    fn define_features(&mut self, table: &[(Feature, &str)]) {
        for &(feature, definitions) in table {
            self.define_all_if(self.has_feature(feature), definitions);
        }
    }

    fn define_by_byte_order(&mut self, little: &str, big: &str) {
        self.define_all(if self.dialect.is_big_endian() { big } else { little });
    }

    fn define_x86(&mut self) {
        let triple = self.triple();
        match triple.arch() {
            Arch::X86 => self.define_standard_variants("i386"),
            _ => self.define_all("__x86_64 __x86_64__ __amd64 __amd64__"),
        }
        self.define_all_if(!self.is_gcc(), "__NO_MATH_INLINES");
        let is_sse_math = self.dialect.options().x87 != X87::ForAll;
        self.define_all_if(is_sse_math && self.has_feature(Sse), "__SSE_MATH__");
        self.define_all_if(is_sse_math && self.has_feature(Sse2), "__SSE2_MATH__");
        if self.dialect.has_real_type(Real::GnuFloat128) {
            self.define_all("__SIZEOF_FLOAT128__=16");
            self.define_all_if(!self.is_gcc() && triple.os() != Os::Windows, "__FLOAT128__");
        }
        match self.dialect.format(Real::LongDouble) {
            Format::Fp128 if self.is_gcc() => self.define_all("__LONG_DOUBLE_128__"),
            Format::Double if self.is_gcc() => self.define_all("__LONG_DOUBLE_64__"),
            _ => {}
        }
    }

    /// What the Arm C Language Extensions define in both execution states.
    fn define_arm_common(&mut self, version: ArmVersion) {
        let dialect = self.dialect;
        self.define_features(ANY_ARM);
        self.define_arm_combinations();
        self.define_all_if(
            self.has_feature(BFloatConversion),
            "__ARM_FEATURE_BF16_VECTOR_ARITHMETIC __ARM_BF16_FORMAT_ALTERNATIVE",
        );
        self.define_all_if(
            version.major > 7,
            "__ARM_FEATURE_NUMERIC_MAXMIN __ARM_FEATURE_DIRECTED_ROUNDING",
        );
        self.define_all_if(
            self.has_feature(HardHalf) && self.has_feature(Neon),
            "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC",
        );
        self.define_all_if(dialect.is_big_endian(), "__ARM_BIG_ENDIAN");
        self.define_all_if(
            dialect.has_real_type(Real::Fp16),
            "__ARM_FP16_FORMAT_IEEE __ARM_FP16_ARGS",
        );
        self.define("__ARM_ARCH", version.major);
        self.define_all(match version.profile {
            ArmProfile::Application if version.variant == "S" => "",
            ArmProfile::Classic => "",
            ArmProfile::Application => "__ARM_ARCH_PROFILE='A'",
            ArmProfile::RealTime => "__ARM_ARCH_PROFILE='R'",
            ArmProfile::Baseline | ArmProfile::Mainline => "__ARM_ARCH_PROFILE='M'",
        });
        if self.has_feature(HardFloat) {
            let has_half = self.has_feature(HalfConversion)
                && (dialect.has_real_type(Real::Fp16) || self.has_feature(FpArmv8));
            let widths = 2 * u8::from(has_half) + 4 + 8 * u8::from(self.has_feature(HardDouble));
            self.define("__ARM_FP", format_args!("{widths:#x}"));
            if self.has_feature(Neon) && !self.is_gcc() {
                let is_64_bit = self.triple().arch() == Arch::AArch64;
                let widths = if is_64_bit { widths } else { widths & !8 };
                self.define("__ARM_NEON_FP", format_args!("{widths:#x}"));
            }
        }
        let wchar = dialect.layout(dialect.typedef(Typedef::WChar).into()).size;
        let is_windows = self.triple().os() == Os::Windows;
        self.define("__ARM_SIZEOF_WCHAR_T", if is_windows { 4 } else { wchar });
        self.define("__ARM_SIZEOF_MINIMAL_ENUM", if dialect.options().short_enums { 1 } else { 4 });
    }

    fn define_arm(&mut self, version: ArmVersion) {
        let ArmVersion { major, minor, profile, variant } = version;
        let os = self.triple().os();
        self.define_arm_common(version);
        self.define_all("__arm__ __ARM_32BIT_STATE __VFP_FP__ __APCS_32__");
        self.define_all_if(!self.is_gcc(), "__ARM_ACLE=200");
        self.define_by_byte_order("__ARMEL__", "__ARMEB__");
        self.define_all_if(self.dialect.has_arm_eabi(), "__ARM_EABI__");
        self.define_all_if(self.has_feature(HardFloatAbi), "__ARM_PCS_VFP");
        self.define_all_if(
            !self.has_feature(HardFloatAbi) && !self.has_feature(HardFloat),
            "__SOFTFP__",
        );
        self.define_features(&[(Neon, "__ARM_NEON__"), (Fma, "__ARM_FEATURE_FMA")]);
        let name = match minor {
            1.. if !(self.is_gcc() && profile == ArmProfile::Mainline) => {
                format!("{major}_{minor}")
            }
            _ => major.to_string(),
        };
        match os {
            Os::WatchOs => self.define_all("__ARM_ARCH_7A__ __ARM_ARCH_7K__=2"),
            _ => self.define_joined(&["__ARM_ARCH_", &name, variant, "__"], 1),
        }
        let is_baseline = profile == ArmProfile::Baseline;
        let has_thumb2 = !is_baseline && (major > 6 || variant == "T2");
        self.define_all_if(!is_baseline && profile != ArmProfile::Mainline, "__ARM_ARCH_ISA_ARM");
        if major > 4 || variant == "T" {
            self.define("__ARM_ARCH_ISA_THUMB", 1 + u8::from(has_thumb2));
        }
        if self.has_feature(Thumb) {
            self.define_by_byte_order("__THUMBEL__", "__THUMBEB__");
            self.define_all_if(has_thumb2, "__thumb2__");
        }
        // GCC announces only what the selected instruction set has.
        let is_gcc_thumb_1 = self.is_gcc() && self.has_feature(Thumb) && !has_thumb2;
        let is_minimal = is_baseline && major == 6 || is_gcc_thumb_1;
        if profile == ArmProfile::Application {
            self.define_all_if((major, minor) >= (8, 1), "__ARM_FEATURE_QRDMX");
            self.define_all_if((major, minor) >= (8, 3), "__ARM_FEATURE_COMPLEX");
        }
        self.define_all_if(major > 4 && !is_minimal, "__ARM_FEATURE_CLZ");
        self.define_all_if(major > 5 && !is_minimal, "__ARM_FEATURE_SAT");
        self.define_all_if(major > 5 && self.has_feature(Dsp), "__ARM_FEATURE_SIMD32");
        self.define_all_if(self.has_feature(Dsp) || major > 5 && !is_minimal, "__ARM_FEATURE_QBIT");
        let codegen = self.dialect.codegen;
        let is_strict = major < 7 || is_baseline || codegen.strict_alignment;
        self.define_all_if(!is_strict, "__ARM_FEATURE_UNALIGNED");
        if major > 7 && (is_baseline || profile == ArmProfile::Mainline) {
            self.define("__ARM_FEATURE_CMSE", if codegen.secure { 3 } else { 1 });
        }
        // A bit for each width, from bytes up, that has an exclusive load.
        self.define_all(match (major, profile) {
            _ if is_gcc_thumb_1 && !is_baseline => "",
            (..6, _) | (6, ArmProfile::Baseline) => "",
            (_, ArmProfile::Baseline | ArmProfile::Mainline) => "__ARM_FEATURE_LDREX=0x7",
            (6, _) if !variant.starts_with('K') => "__ARM_FEATURE_LDREX=0x4",
            _ => "__ARM_FEATURE_LDREX=0xf",
        });
        if self.has_feature(Mve) {
            self.define("__ARM_FEATURE_MVE", if self.has_feature(MveFloat) { 3 } else { 1 });
        }
    }

    fn define_aarch64(&mut self, version: ArmVersion) {
        self.define_arm_common(version);
        self.define_all("__aarch64__ __ARM_64BIT_STATE __ARM_ARCH_ISA_A64 __ARM_PCS_AAPCS64");
        self.define_all_if(!self.is_gcc(), "__ARM_ACLE=202420");
        self.define_all("__ARM_FEATURE_CLZ __ARM_FEATURE_FMA __ARM_FEATURE_LDREX=0xf");
        let os = self.triple().os();
        let is_strict = os == Os::OpenBsd || self.dialect.codegen.strict_alignment;
        self.define_all_if(!is_strict, "__ARM_FEATURE_UNALIGNED");
        self.define_all("__ARM_FEATURE_IDIV");
        self.define_by_byte_order("__AARCH64EL__", "__AARCH64EB__");
        self.define_all_if(!self.is_gcc(), "__FP_FAST_FMA __FP_FAST_FMAF");
        self.define_all_if(os.is_apple(), "__arm64 __arm64__ __ARM_NEON__");
    }

    fn define_riscv(&mut self) {
        self.define_all("__riscv");
        self.define("__riscv_xlen", 8 * self.dialect.pointer_layout().size);
        self.define_riscv_widths();
        self.define_all_if(self.has_feature(Compressed), "__riscv_compressed");
        self.define_all_if(self.has_feature(Embedded), "__riscv_abi_rve");
        self.define_all_if(
            self.has_feature(Embedded) && self.dialect.pointer_layout().size == 4,
            "__riscv_32e",
        );
        self.define_all(match (self.has_feature(HardFloatAbi), self.has_feature(HardDoubleAbi)) {
            (_, true) => "__riscv_float_abi_double",
            (true, false) => "__riscv_float_abi_single",
            (false, false) => "__riscv_float_abi_soft",
        });
    }

    fn define_powerpc(&mut self) {
        let dialect = self.dialect;
        let triple = self.triple();
        self.define_all("__powerpc__ __ppc__ __PPC__ __POWERPC__ _ARCH_PPC");
        let os = triple.os();
        // The headers of these two systems give `_BIG_ENDIAN` a meaning of their own.
        self.define_by_byte_order(
            "_LITTLE_ENDIAN",
            if matches!(os, Os::NetBsd | Os::OpenBsd) { "" } else { "_BIG_ENDIAN" },
        );
        self.define_all_if(triple.arch() == Arch::PowerPc64 || os == Os::Aix, "_ARCH_PPC64");
        if triple.arch() == Arch::PowerPc64 {
            self.define_all("__powerpc64__ __PPC64__");
            let is_first_abi = dialect.is_big_endian()
                && matches!(os, Os::Linux | Os::NetBsd)
                && triple.environment() != Environment::Musl;
            self.define_all_if(
                os != Os::Aix,
                if is_first_abi { "_CALL_ELF=1" } else { "_CALL_ELF=2" },
            );
        }
        self.define_all_if(!self.has_feature(HardFloat), "_SOFT_FLOAT _SOFT_DOUBLE");
        self.define_all_if(!self.has_feature(HardFloat) || self.has_feature(Spe), "__NO_FPRS__");
        self.define_all_if(dialect.has_real_type(Real::GnuFloat128), "__FLOAT128__");
        self.define_all(match dialect.format(Real::LongDouble) {
            Format::PpcFp128 => "__LONG_DOUBLE_128__ __LONGDOUBLE128 __LONG_DOUBLE_IBM128__",
            Format::Fp128 => "__LONG_DOUBLE_128__ __LONGDOUBLE128 __LONG_DOUBLE_IEEE128__",
            _ => "",
        });
    }

    fn define_mips(&mut self) {
        let pointer = 8 * self.dialect.pointer_layout().size;
        self.define_all("__mips__ _mips");
        self.define_all_if(self.dialect.standard().gnu, "mips");
        self.define_by_byte_order("_MIPSEL", "_MIPSEB");
        self.define_standard_variants(if self.dialect.is_big_endian() {
            "MIPSEB"
        } else {
            "MIPSEL"
        });
        let triple = self.triple();
        self.define_all(match (triple.arch(), pointer) {
            (Arch::Mips, _) => "__mips=32 __mips_o32 _ABIO32=1 _MIPS_SIM=_ABIO32",
            (_, 32) => "__mips=64 __mips64 __mips_n32 _ABIN32=2 _MIPS_SIM=_ABIN32",
            _ => "__mips=64 __mips64 __mips_n64 _ABI64=3 _MIPS_SIM=_ABI64",
        });
        self.define_all("_MIPS_SZINT=32");
        self.define("_MIPS_SZLONG", pointer);
        self.define("_MIPS_SZPTR", pointer);
        self.define_all(if self.has_feature(HardFloat) {
            "__mips_hard_float"
        } else {
            "__mips_soft_float"
        });
        self.define_all_if(
            self.has_feature(HardFloat) && !self.has_feature(HardDouble),
            "__mips_single_float",
        );
    }

    fn define_other_architecture(&mut self, arch: Arch) {
        self.define_all(match arch {
            Arch::Sparc64 => "__sparcv9 __arch64__",
            Arch::S390x => "__s390__ __s390x__ __zarch__ __LONG_DOUBLE_128__",
            Arch::LoongArch32 => "__loongarch__ __loongarch_grlen=32",
            Arch::LoongArch64 => {
                "__loongarch__ __loongarch64 __loongarch_grlen=64 __loongarch_lp64"
            }
            Arch::Wasm32 => "__wasm __wasm__ __wasm32 __wasm32__",
            Arch::Wasm64 => "__wasm __wasm__ __wasm64 __wasm64__",
            Arch::Msp430 => "MSP430 __MSP430__",
            Arch::Hexagon => "__hexagon__ __qdsp6__",
            Arch::M68k => "__m68k__",
            Arch::Xtensa => "__xtensa__ __XTENSA__ __XTENSA_EL__",
            Arch::Csky => "__csky__=2 __CSKY__=2 __CSKYABI__=2 __CSKYLE__",
            Arch::Bpf => "__bpf__ __BPF__",
            Arch::Nvptx | Arch::Nvptx64 => "__NVPTX__ __PTX__",
            _ if arch == Arch::AmdGcn || self.triple().os() == Os::AmdHsa => {
                "__AMDGCN__ __AMDGPU__ __AMD__"
            }
            _ => "",
        });
        let names: &[_] = match arch {
            Arch::Sparc | Arch::Sparc64 => &["sparc"],
            Arch::M68k => &["mc68000"],
            Arch::Spir => &["SPIR", "SPIR32"],
            Arch::Spir64 => &["SPIR", "SPIR64"],
            Arch::SpirV => &["SPIRV"],
            Arch::SpirV32 => &["SPIRV", "SPIRV32"],
            Arch::SpirV64 => &["SPIRV", "SPIRV64"],
            _ => &[],
        };
        for name in names {
            self.define_standard_variants(name);
        }
        match arch {
            Arch::Sparc => self.define_all_if(
                self.dialect.format(Real::LongDouble) == Format::Fp128,
                "__LONG_DOUBLE_128__",
            ),
            Arch::Wasm32 | Arch::Wasm64 => self.define_all("__FLOAT128__"),
            Arch::Hexagon if let Some(hvx) = self.dialect.processor.hvx => {
                self.define("__HVX_ARCH__", hvx.version);
                self.define("__HVX_LENGTH__", hvx.register_size);
            }
            Arch::Msp430 => {
                // TI's headers keep one letter of one family in lower case.
                if let Some(device) = self.device() {
                    let name = device.to_ascii_uppercase().replace("MSP430I", "MSP430i");
                    self.define_joined(&["__", &name, "__"], 1);
                }
            }
            Arch::LoongArch32 | Arch::LoongArch64 => {
                let registers = 32
                    * (u8::from(self.has_feature(HardFloat))
                        + u8::from(self.has_feature(HardDouble)));
                self.define("__loongarch_frlen", registers);
                if self.has_extension("lsx") {
                    self.define(
                        "__loongarch_simd_width",
                        if self.has_extension("lasx") { 256 } else { 128 },
                    );
                }
                self.define_all(
                    match (self.has_feature(HardFloatAbi), self.has_feature(HardDoubleAbi)) {
                        (_, true) => "__loongarch_hard_float __loongarch_double_float",
                        (true, false) => "__loongarch_hard_float __loongarch_single_float",
                        (false, false) => "__loongarch_soft_float",
                    },
                );
            }
            _ => {}
        }
    }
}
