//! Vendor compilers for Arm: their options, defaults, macros and keywords.
//!
//! These tables follow the vendors' manuals, and are not tested against the compilers. An extended
//! keyword affects placement or calling conventions and no type, so a macro stands for it.

use super::options::Arity::{EqualsOrSeparate, Flag, Joined, JoinedOrSeparate, Separate};
use super::options::OptionKind::{
    Define, FloatUnit, Include, IncludeDirectory, Processor, SystemDirectory, Undefine,
};
use super::options::{OptionRow, alias, ignored, row};

/// The options that IAR's, Arm's and TI's compilers share.
pub(super) const COMMON_OPTIONS: &[OptionRow] = &[
    row("-D", JoinedOrSeparate, Define),
    row("-U", JoinedOrSeparate, Undefine),
    row("-I", JoinedOrSeparate, IncludeDirectory),
    row("--preinclude", EqualsOrSeparate, Include),
    row("--cpu", EqualsOrSeparate, Processor),
    row("--fpu", EqualsOrSeparate, FloatUnit),
    alias("--c99", "-std=gnu99"),
    alias("--endian=big", "-mbig-endian"),
    alias("--thumb", "-mthumb"),
    alias("--arm", "-marm"),
    ignored("--endian=little", Flag),
    ignored("--debug", Flag),
    ignored("--remarks", Flag),
    ignored("--diag_error", EqualsOrSeparate),
    ignored("--diag_remark", EqualsOrSeparate),
    ignored("--diag_suppress", EqualsOrSeparate),
    ignored("--diag_warning", EqualsOrSeparate),
];

pub(super) const IAR_OPTIONS: &[OptionRow] = &[
    row("--system_include_dir", EqualsOrSeparate, SystemDirectory),
    alias("--c89", "-std=gnu89"),
    alias("--c++", "-xc++"),
    alias("--ec++", "-xc++"),
    alias("--eec++", "-xc++"),
    alias("--char_is_signed", "-fsigned-char"),
    alias("--char_is_unsigned", "-funsigned-char"),
    alias("--enum_is_int", "-fno-short-enums"),
    alias("--cmse", "-mcmse"),
    alias("--endian=b", "-mbig-endian"),
    alias("-On", "-O0"),
    alias("-Ol", "-O1"),
    alias("-Om", "-O1"),
    alias("-Oh", "-O2"),
    alias("-Ohs", "-O2"),
    alias("-Ohz", "-Os"),
    ignored("-o", Separate),
    ignored("--output", EqualsOrSeparate),
    ignored("--dlib_config", EqualsOrSeparate),
    ignored("--cpu_mode", EqualsOrSeparate),
    ignored("--section", EqualsOrSeparate),
    ignored("--source_encoding", EqualsOrSeparate),
    ignored("--aapcs", Joined),
    ignored("--dependencies", Joined),
    ignored("--no_", Joined),
    ignored("--warn", Joined),
    ignored("-l", Joined),
    ignored("-e", Flag),
    ignored("-r", Flag),
    ignored("--endian=l", Flag),
    ignored("--enable_restrict", Flag),
    ignored("--interwork", Flag),
    ignored("--mfc", Flag),
    ignored("--require_prototypes", Flag),
    ignored("--silent", Flag),
    ignored("--strict", Flag),
    ignored("--use_c++_inline", Flag),
    ignored("--vla", Flag),
];

pub(super) const ARMCC_OPTIONS: &[OptionRow] = &[
    row("-J", JoinedOrSeparate, SystemDirectory),
    alias("--c90", "-std=gnu89"),
    alias("--cpp", "-xc++"),
    alias("--cpp11", "-xc++"),
    alias("--gnu", "-D__GNUC__=4 -D__GNUC_MINOR__=7"),
    alias("--signed_chars", "-fsigned-char"),
    alias("--unsigned_chars", "-funsigned-char"),
    alias("--enum_is_int", "-fno-short-enums"),
    alias("--bigend", "-mbig-endian"),
    alias("--bi", "-mbig-endian"),
    ignored("-o", JoinedOrSeparate),
    ignored("--apcs", EqualsOrSeparate),
    ignored("--depend", EqualsOrSeparate),
    ignored("--depend_format", EqualsOrSeparate),
    ignored("--depend_target", EqualsOrSeparate),
    ignored("--depend-target", EqualsOrSeparate),
    ignored("--diag_style", EqualsOrSeparate),
    ignored("--feedback", EqualsOrSeparate),
    ignored("--library_type", EqualsOrSeparate),
    ignored("--omf_browse", EqualsOrSeparate),
    ignored("--no_", Joined),
    ignored("-W", Joined),
    ignored("-Ospace", Flag),
    ignored("-Otime", Flag),
    ignored("--asm", Flag),
    ignored("--interleave", Flag),
    ignored("--li", Flag),
    ignored("--littleend", Flag),
    ignored("--md", Flag),
    ignored("--split_sections", Flag),
];

pub(super) const TI_OPTIONS: &[OptionRow] = &[
    row("--define", EqualsOrSeparate, Define),
    row("--undefine", EqualsOrSeparate, Undefine),
    row("--include_path", EqualsOrSeparate, IncludeDirectory),
    row("--silicon_version", EqualsOrSeparate, Processor),
    row("-mv", JoinedOrSeparate, Processor),
    row("--float_support", EqualsOrSeparate, FloatUnit),
    alias("--c89", "-std=gnu89"),
    alias("--c11", "-std=gnu11"),
    alias("--code_state=16", "-mthumb"),
    alias("-mt", "-mthumb"),
    alias("--code_state=32", "-marm"),
    alias("-me", "-mlittle-endian"),
    alias("--little_endian", "-mlittle-endian"),
    alias("--plain_char=signed", "-fsigned-char"),
    alias("--opt_level=off", "-O0"),
    alias("-Ooff", "-O0"),
    ignored("--abi=eabi", Joined),
    ignored("--c_file", Joined),
    ignored("--compile_only", Joined),
    ignored("--diag_wrap", Joined),
    ignored("--display_error_number", Joined),
    ignored("--gcc", Joined),
    ignored("--gen_func_subsections", Joined),
    ignored("--obj_directory", Joined),
    ignored("--opt_", Joined),
    ignored("--output_file", Joined),
    ignored("--preproc_", Joined),
    ignored("--printf_support", Joined),
    ignored("--symdebug", Joined),
];

#[rustfmt::skip]
pub(super) const IAR_DEFAULTS: &[&str] = &[
    "-std=gnu17", "-fshort-enums", "-Wno-implicit-function-declaration",
    "-U__GNUC__", "-U__clang__", "-U__llvm__",
    "-D__ICCARM__", "-D__IAR_SYSTEMS_ICC__=9", "-D__VER__=9040001",
    "-D__absolute=", "-D__arm=", "-D__big_endian=", "-D__cmse_nonsecure_call=",
    "-D__cmse_nonsecure_entry=", "-D__exception=", "-D__fiq=", "-D__interwork=", "-D__intrinsic=",
    "-D__irq=", "-D__little_endian=", "-D__naked=", "-D__nested=", "-D__no_init=", "-D__nounwind=",
    "-D__ramfunc=", "-D__ro_placement=", "-D__root=", "-D__stackless=", "-D__svc=", "-D__swi=",
    "-D__task=", "-D__thumb=",
    "-D__noreturn=_Noreturn", "-D__packed=__attribute__((__packed__))",
    "-D__weak=__attribute__((__weak__))", "-D__ALIGNOF__=__alignof__",
    "-D__section_begin(name)=((void *)0)", "-D__section_end(name)=((void *)0)",
    "-D__section_size(name)=sizeof(name)",
];

#[rustfmt::skip]
pub(super) const ARMCC_DEFAULTS: &[&str] = &[
    "-std=gnu89", "-O2", "-fshort-enums", "-Wno-implicit-function-declaration",
    "-U__GNUC__", "-U__clang__", "-U__llvm__",
    "-D__CC_ARM", "-D__ARMCC_VERSION=5060960",
    "-D__global_reg(n)=", "-D__irq=", "-D__pure=", "-D__smc(n)=", "-D__softfp=", "-D__svc(n)=",
    "-D__svc_indirect(n)=", "-D__swi(n)=", "-D__value_in_regs=", "-D__writeonly=",
    "-D__align(n)=__attribute__((__aligned__(n)))", "-D__forceinline=__inline",
    "-D__int64=long long", "-D__packed=__attribute__((__packed__))",
    "-D__weak=__attribute__((__weak__))", "-D__ALIGNOF__=__alignof__",
    // An implicit declaration would give these intrinsics the result type `int`.
    "-D__fabs=__builtin_fabs", "-D__fabsf=__builtin_fabsf",
    "-D__sqrt=__builtin_sqrt", "-D__sqrtf=__builtin_sqrtf",
];

#[rustfmt::skip]
pub(super) const TI_DEFAULTS: &[&str] = &[
    "-std=gnu89", "-fshort-enums", "-Wno-implicit-function-declaration",
    "-U__GNUC__", "-U__clang__", "-U__llvm__",
    "-D__TI_ARM__", "-D__TI_COMPILER_VERSION__=20002007", "-D__TI_EABI_SUPPORT__", "-D__interrupt=",
];

/// Unlike Clang, `armclang` uses the processor's floating-point unit by default.
pub(super) const ARMCLANG_DEFAULTS: &[&str] =
    &["-std=gnu11", "-mfloat-abi=softfp", "-D__ARMCC_VERSION=6220000"];

pub(super) const TI_CLANG_DEFAULTS: &[&str] =
    &["-mcpu=cortex-m4", "-mfloat-abi=hard", "-fshort-enums", "-D__ti__"];
