//! The macros that describe the language, the compiler and its options.

use super::Macros;
use crate::dialect::codegen_options::RelocationModel;
use crate::dialect::{Feature, Language, Optimization, Typedef};
use crate::target::{Arch, ArmProfile, Environment, Os};
use crate::types::Integer;

const ALWAYS: &str = "
    __PRAGMA_REDEFINE_EXTNAME
    __STDC_EMBED_NOT_FOUND__=0 __STDC_EMBED_FOUND__=1 __STDC_EMBED_EMPTY__=2
    __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412
    __ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4
    __ATOMIC_SEQ_CST=5";

const CLANG: &str = r#"
    __llvm__ __clang__ __clang_major__=22 __clang_minor__=1 __clang_patchlevel__=8
    __clang_version__="22.1.8" __clang_literal_encoding__="UTF-8"
    __FPCLASS_SNAN=0x0001 __FPCLASS_QNAN=0x0002 __FPCLASS_NEGINF=0x0004 __FPCLASS_NEGNORMAL=0x0008
    __FPCLASS_NEGSUBNORMAL=0x0010 __FPCLASS_NEGZERO=0x0020 __FPCLASS_POSZERO=0x0040
    __FPCLASS_POSSUBNORMAL=0x0080 __FPCLASS_POSNORMAL=0x0100 __FPCLASS_POSINF=0x0200"#;

/// The extensions that every OpenCL device is taken to have.
const OPENCL: &str = "
    CL_VERSION_1_0=100 CL_VERSION_1_1=110 CL_VERSION_1_2=120 CL_VERSION_2_0=200 CL_VERSION_3_0=300
    __IMAGE_SUPPORT__ __opencl_c_int64 cl_khr_byte_addressable_store cl_khr_3d_image_writes
    cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
    cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics
    cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";

const OPENCL_2: &str = "
    cl_khr_subgroups __opencl_c_images __opencl_c_read_write_images
    __opencl_c_generic_address_space __opencl_c_program_scope_global_variables
    __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst";

impl Macros<'_> {
    pub(super) fn define_language(&mut self) {
        self.define_all(ALWAYS);
        self.define_standard();
        self.define_compiler();
        self.define_options();
        self.define_codegen();
        self.define_atomics();
    }

    /// Whether Clang emulates MSVC instead of GCC.
    fn is_msvc(&self) -> bool {
        !self.is_gcc() && self.triple().environment() == Environment::Msvc
    }

    fn define_standard(&mut self) {
        let (standard, options) = (self.dialect.standard(), self.dialect.options());
        self.define_all_if(!self.is_msvc(), "__STDC__");
        self.define_all_if(!standard.gnu && !self.is_msvc(), "__STRICT_ANSI__");
        let has_unicode = !self.is_gcc() || standard.year >= if standard.gnu { 1999 } else { 2011 };
        self.define_all_if(has_unicode, "__STDC_UTF_16__ __STDC_UTF_32__");
        self.define("__STDC_HOSTED__", u8::from(!options.freestanding));
        self.define_all(match (self.dialect.language(), standard.year) {
            (Language::Cxx, ..2011) => "__cplusplus=199711L",
            (Language::Cxx, 2011) => "__cplusplus=201103L",
            (Language::Cxx, 2014) => "__cplusplus=201402L",
            (Language::Cxx, 2017) => "__cplusplus=201703L",
            (Language::Cxx, 2020) => "__cplusplus=202002L",
            (Language::Cxx, _) => "__cplusplus=202302L",
            (Language::Hlsl, _) => "__HLSL__",
            (_, ..1999) => "",
            (_, 1999) => "__STDC_VERSION__=199901L",
            (_, 2011) => "__STDC_VERSION__=201112L",
            (_, 2017) => "__STDC_VERSION__=201710L",
            (_, 2023) => "__STDC_VERSION__=202311L",
            _ => "__STDC_VERSION__=202400L",
        });
        if self.dialect.language() == Language::OpenCl {
            self.define_all(OPENCL);
            self.define_all_if(options.opencl_version >= 120, "cl_khr_depth_images");
            self.define_all_if(options.opencl_version >= 200, OPENCL_2);
            self.define("__OPENCL_C_VERSION__", options.opencl_version);
            self.define_all_if(!self.dialect.is_big_endian(), "__ENDIAN_LITTLE__");
            self.define_all_if(options.fp16_extension, "cl_khr_fp16");
            self.define_all_if(options.fp64_extension, "cl_khr_fp64");
            self.define_all_if(
                options.fp64_extension && options.opencl_version >= 300,
                "__opencl_c_fp64",
            );
            self.define_all_if(options.fast_math, "__FAST_RELAXED_MATH__");
        }
    }

    fn define_compiler(&mut self) {
        if self.is_gcc() {
            self.define_all(
                r#"__GNUC__=16 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=0 __VERSION__="16.2.0""#,
            );
        } else {
            self.define_all(CLANG);
            self.define("__VERSION__", r#""Clang 22.1.8""#);
            self.define_all_if(
                !self.is_msvc(),
                "__GNUC__=4 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=1",
            );
        }
        if !self.is_msvc() {
            let is_old = self.dialect.options().gnu89_inline;
            self.define_all(if is_old { "__GNUC_GNU_INLINE__" } else { "__GNUC_STDC_INLINE__" });
        }
    }

    fn define_options(&mut self) {
        let options = self.dialect.options();
        self.define_all(match options.optimization {
            Optimization::None => "",
            Optimization::Speed => "__OPTIMIZE__",
            Optimization::Size => "__OPTIMIZE__ __OPTIMIZE_SIZE__",
        });
        self.define_all_if(options.fast_math && options.finite_math, "__FAST_MATH__");
        self.define_all_if(!options.math_errno, "__NO_MATH_ERRNO__");
        let has_threads = options.threads || self.is_gcc() && self.dialect.codegen.openmp;
        self.define_all_if(has_threads, "_REENTRANT");
        self.define("__FINITE_MATH_ONLY__", u8::from(options.finite_math));
        let method = self.dialect.flt_eval_method();
        self.define("__FLT_EVAL_METHOD__", method);
        if self.is_gcc() {
            let is_half = method == 0 && self.has_feature(Feature::HardHalf);
            self.define("__FLT_EVAL_METHOD_TS_18661_3__", if is_half { 16 } else { method });
            self.define_all_if(options.rounding_math, "__ROUNDING_MATH__");
            let is_iec = !options.fast_math
                && !options.single_precision_constant
                && self.has_feature(Feature::HardDouble);
            self.define("__GCC_IEC_559", 2 * u8::from(is_iec));
            self.define("__GCC_IEC_559_COMPLEX", 2 * u8::from(is_iec));
        }
    }

    fn define_codegen(&mut self) {
        let codegen = self.dialect.codegen;
        let is_optimized = self.dialect.options().optimization != Optimization::None;
        self.define_all_if(!(is_optimized && codegen.inlining), "__NO_INLINE__");
        let (names, level): (&[_], _) = match codegen.position {
            RelocationModel::Fixed => (&[], 0),
            RelocationModel::Library(level) => (&["__PIC__", "__pic__"], level),
            RelocationModel::Executable(level) => {
                (&["__PIC__", "__pic__", "__PIE__", "__pie__"], level)
            }
        };
        for name in names {
            self.define(name, level);
        }
        let openmp = if self.is_gcc() { "_OPENMP=202111" } else { "_OPENMP=202011" };
        self.define_all_if(codegen.openmp, openmp);
        self.define_all_if(codegen.exceptions, "__EXCEPTIONS");
        self.define_all_if(codegen.address_sanitizer, "__SANITIZE_ADDRESS__");
        self.define_all_if(codegen.thread_sanitizer, "__SANITIZE_THREAD__");
    }

    fn define_atomics(&mut self) {
        let dialect = self.dialect;
        let size_of = |integer: Integer| dialect.layout(integer.into()).size;
        let sizes = [
            ("BOOL", 1),
            ("CHAR", 1),
            ("CHAR16_T", 2),
            ("CHAR32_T", 4),
            ("WCHAR_T", size_of(dialect.typedef(Typedef::WChar))),
            ("SHORT", 2),
            ("INT", size_of(Integer::Int)),
            ("LONG", size_of(Integer::Long)),
            ("LLONG", size_of(Integer::LongLong)),
            ("POINTER", dialect.pointer_layout().size),
        ];
        let widest = self.widest_atomic();
        for (prefix, is_defined) in
            [("__GCC_ATOMIC_", !self.is_msvc()), ("__CLANG_ATOMIC_", !self.is_gcc())]
        {
            for &(name, size) in sizes.iter().filter(|_| is_defined) {
                self.define_joined(&[prefix, name, "_LOCK_FREE"], 1 + u8::from(size <= widest));
            }
        }
        self.define_all_if(!self.is_msvc(), "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL");
        let widest = self.widest_legacy_atomic();
        for size in [1, 2, 4, 8, 16].into_iter().filter(|&size| size <= widest) {
            self.define_joined(&["__GCC_HAVE_SYNC_COMPARE_AND_SWAP_", &size.to_string()], 1);
        }
    }

    /// The size of the widest atomic object that is always lock-free.
    fn widest_atomic(&self) -> u32 {
        let dialect = self.dialect;
        let triple = self.triple();
        match (triple.arch(), dialect.processor.arm) {
            (Arch::Arm, Some(version)) => match (version.profile, version.major) {
                (ArmProfile::Classic, ..6) | (ArmProfile::Baseline, 6)
                    if triple.os() == Os::None =>
                {
                    0
                }
                (ArmProfile::Baseline | ArmProfile::Mainline, _) => 4,
                _ => 8,
            },
            (Arch::Avr | Arch::Msp430 | Arch::M68k | Arch::SpirV, _) => 0,
            (arch, _) if arch.is_riscv() && !self.has_feature(Feature::Atomic) => 0,
            (Arch::X86, _)
                if matches!(
                    dialect.processor.extensions.processor,
                    "i486" | "winchip-c6" | "winchip2" | "c3"
                ) =>
            {
                4
            }
            (Arch::X86 | Arch::X86_64 | Arch::AArch64 | Arch::Mips64, _) => 8,
            (Arch::Wasm32 | Arch::Hexagon, _) => 8,
            _ => dialect.pointer_layout().size,
        }
    }

    /// The size of the widest object that the `__sync` builtins compare and swap.
    fn widest_legacy_atomic(&self) -> u32 {
        let triple = self.triple();
        match (triple.arch(), self.dialect.processor.arm) {
            (Arch::Arm, Some(version))
                if version.major < 6 || version.profile == ArmProfile::Baseline =>
            {
                0
            }
            (Arch::X86_64, _) if self.has_extension("cx16") => 16,
            (Arch::AArch64, _) => 16,
            (Arch::M68k, _) if self.has_feature(Feature::Atomic) => 4,
            (Arch::Sparc, _) if triple.os() == Os::None => 0,
            (Arch::Arm | Arch::Sparc, _) if !self.is_gcc() => 8,
            (
                Arch::Xtensa | Arch::Csky | Arch::Bpf | Arch::Nvptx | Arch::Nvptx64 | Arch::AmdGcn,
                _,
            ) => 0,
            (arch, _) if arch.is_spir() => 0,
            _ => self.widest_atomic(),
        }
    }
}
