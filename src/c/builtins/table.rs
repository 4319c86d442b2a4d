//! The built-in functions that are not mathematical.
//!
//! Only arithmetic parameters are spelled out, as no other conversion is recorded.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::num::FpCategory::{Infinite, Nan, Normal, Subnormal, Zero};

use crate::dialect::Typedef;
use crate::ir::{
    library::signature::Fold::{Compares, Is},
    library::signature::Slot::{
        Any, Common, ComplexFirst, Element, First, Floating, Pointee, Pointer, Promoted, Shuffled,
        Text, Void,
    },
    library::signature::{Family, Fold, INT, LONG, LONG_LONG, Slot},
};
use crate::types::{Integer, Real};

const BOOL: Slot = Slot::Integer(Integer::Bool);
const UINT: Slot = Slot::Integer(Integer::UnsignedInt);
const ULONG: Slot = Slot::Integer(Integer::UnsignedLong);
const ULONG_LONG: Slot = Slot::Integer(Integer::UnsignedLongLong);
const SIZE: Slot = Slot::Unsigned(Typedef::Size);
const U8: Slot = Slot::Unsigned(Typedef::Int8);
const U16: Slot = Slot::Unsigned(Typedef::Int16);
const U32: Slot = Slot::Unsigned(Typedef::Int32);
const U64: Slot = Slot::Unsigned(Typedef::Int64);

/// The compiler's own, named without `__builtin_`.
#[rustfmt::skip]
pub const GENERAL: &[Family] = &[
    // Hints and queries.
    Family::new(LONG, &[LONG, LONG], "expect expect_with_probability").with_fold(Fold::First),
    Family::new(LONG, &[LONG], "unpredictable").with_fold(Fold::First),
    Family::new(INT, &[], "constant_p").with_fold(Fold::IsConstant),
    Family::new(INT, &[], "classify_type").with_fold(Fold::TypeClass),
    Family::new(Void, &[], "va_start va_end va_copy c23_va_start stdarg_start ms_va_start \
        ms_va_end ms_va_copy trap debugtrap verbose_trap unreachable assume prefetch __clear_cache \
        cpu_init unwind_init longjmp eh_return clear_padding nontemporal_store set_flt_rounds \
        memcpy_inline memset_inline"),
    Family::new(INT, &[], "flt_rounds cpu_supports cpu_is setjmp va_arg_pack va_arg_pack_len \
        eh_return_data_regno"),
    Family::new(UINT, &[], "LINE COLUMN"),
    Family::new(Text, &[], "FILE FILE_NAME FUNCTION"),
    Family::new(SIZE, &[], "object_size dynamic_object_size"),
    Family::new(ULONG_LONG, &[], "readcyclecounter readsteadycounter ia32_rdtsc"),
    Family::new(Pointer, &[], "assume_aligned return_address frame_address extract_return_addr \
        frob_return_addr stack_address thread_pointer dwarf_cfa addressof counted_by_ref"),
    Family::new(Pointer, &[SIZE], "alloca_with_align alloca_uninitialized"),
    Family::new(First, &[], "align_up align_down annotation launder nondeterministic_value \
        preserve_access_index speculation_safe_value assoc_barrier arithmetic_fence bitreverseg \
        bswapg"),
    Family::new(Pointee, &[], "nontemporal_load arm_ldrex arm_ldaex"),

    // Floating classification, which takes any floating type.
    Family::new(INT, &[Floating], "isnan").with_fold(Is(&[Nan])),
    Family::new(INT, &[Floating], "isinf").with_fold(Is(&[Infinite])),
    Family::new(INT, &[Floating], "isfinite").with_fold(Is(&[Zero, Subnormal, Normal])),
    Family::new(INT, &[Floating], "isnormal").with_fold(Is(&[Normal])),
    Family::new(INT, &[Floating], "issubnormal").with_fold(Is(&[Subnormal])),
    Family::new(INT, &[Floating], "iszero").with_fold(Is(&[Zero])),
    Family::new(INT, &[Floating], "signbit").with_fold(Fold::SignBit),
    Family::new(INT, &[Floating], "isinf_sign").with_fold(Fold::InfinitySign),
    Family::new(INT, &[Floating], "issignaling"),
    Family::new(INT, &[INT, INT, INT, INT, INT, Floating], "fpclassify").with_fold(Fold::Classify),
    Family::new(INT, &[], "isfpclass"),
    Family::new(INT, &[Common, Common], "isgreater").with_fold(Compares(&[Some(Greater)])),
    Family::new(INT, &[Common, Common], "isgreaterequal").with_fold(Compares(&[Some(Greater), Some(Equal)])),
    Family::new(INT, &[Common, Common], "isless").with_fold(Compares(&[Some(Less)])),
    Family::new(INT, &[Common, Common], "islessequal").with_fold(Compares(&[Some(Less), Some(Equal)])),
    Family::new(INT, &[Common, Common], "islessgreater").with_fold(Compares(&[Some(Less), Some(Greater)])),
    Family::new(INT, &[Common, Common], "isunordered").with_fold(Compares(&[None])),
    Family::new(INT, &[Common, Common], "iseqsig"),
    Family::new(ComplexFirst, &[Floating, Floating], "complex").with_fold(Fold::Complex),

    // Integers.
    Family::new(INT, &[UINT], "clz").with_fold(Fold::LeadingZeros),
    Family::new(INT, &[ULONG], "clzl").with_fold(Fold::LeadingZeros),
    Family::new(INT, &[ULONG_LONG], "clzll").with_fold(Fold::LeadingZeros),
    Family::new(INT, &[UINT], "ctz").with_fold(Fold::TrailingZeros),
    Family::new(INT, &[ULONG], "ctzl").with_fold(Fold::TrailingZeros),
    Family::new(INT, &[ULONG_LONG], "ctzll").with_fold(Fold::TrailingZeros),
    Family::new(INT, &[UINT], "popcount").with_fold(Fold::Ones),
    Family::new(INT, &[ULONG], "popcountl").with_fold(Fold::Ones),
    Family::new(INT, &[ULONG_LONG], "popcountll").with_fold(Fold::Ones),
    Family::new(INT, &[INT], "ffs").with_fold(Fold::FirstOne),
    Family::new(INT, &[LONG], "ffsl").with_fold(Fold::FirstOne),
    Family::new(INT, &[LONG_LONG], "ffsll").with_fold(Fold::FirstOne),
    Family::new(INT, &[INT], "clrsb parity"),
    Family::new(INT, &[LONG], "clrsbl parityl"),
    Family::new(INT, &[LONG_LONG], "clrsbll parityll"),
    Family::new(INT, &[], "clzs ctzs clzg ctzg popcountg"),
    Family::new(U16, &[U16], "bswap16").with_fold(Fold::SwapBytes),
    Family::new(U32, &[U32], "bswap32").with_fold(Fold::SwapBytes),
    Family::new(U64, &[U64], "bswap64").with_fold(Fold::SwapBytes),
    Family::new(U8, &[U8], "bitreverse8 rotateleft8 rotateright8"),
    Family::new(U16, &[U16], "bitreverse16 rotateleft16 rotateright16"),
    Family::new(U32, &[U32], "bitreverse32 rotateleft32 rotateright32"),
    Family::new(U64, &[U64], "bitreverse64 rotateleft64 rotateright64"),
    Family::new(First, &[], "addc addcl addcll subc subcl subcll"),
    Family::new(BOOL, &[], "is_aligned add_overflow sub_overflow mul_overflow \
        add_overflow_p sub_overflow_p mul_overflow_p \
        sadd_overflow saddl_overflow saddll_overflow uadd_overflow uaddl_overflow uaddll_overflow \
        ssub_overflow ssubl_overflow ssubll_overflow usub_overflow usubl_overflow usubll_overflow \
        smul_overflow smull_overflow smulll_overflow umul_overflow umull_overflow umulll_overflow"),

    // Vectors.
    Family::new(First, &[], "shuffle elementwise"),
    Family::new(Shuffled, &[], "shufflevector"),
    Family::new(Element, &[], "reduce_add reduce_mul reduce_min reduce_max reduce_and reduce_or \
        reduce_xor"),

    // What device headers such as CMSIS and avr-libc call.
    Family::new(Void, &[], "arm_nop arm_wfi arm_wfe arm_sev arm_sevl arm_yield arm_dbg arm_isb \
        arm_dsb arm_dmb arm_clrex arm_set_fpscr arm_prefetch arm_wsr arm_wsr64 arm_mcr \
        ia32_pause ia32_lfence ia32_sfence ia32_mfence ia32_ldmxcsr \
        avr_nop avr_sei avr_cli avr_sleep avr_wdr"),
    Family::new(Void, &[ULONG], "avr_delay_cycles"),
    Family::new(UINT, &[], "arm_get_fpscr arm_rbit arm_clz arm_usat arm_rsr arm_mrc ia32_stmxcsr \
        arm_usat16 arm_uxtb16 arm_uxtab16 arm_sel arm_usad8 arm_usada8 arm_uadd8 arm_uadd16 \
        arm_usub8 arm_usub16 arm_uqadd8 arm_uqadd16 arm_uqsub8 arm_uqsub16 arm_uhadd8 arm_uhadd16 \
        arm_uhsub8 arm_uhsub16 arm_uasx arm_usax arm_uqasx arm_uqsax arm_uhasx arm_uhsax"),
    Family::new(INT, &[], "arm_strex arm_stlex arm_ssat arm_ssat16 arm_sxtb16 arm_sxtab16 \
        arm_qadd arm_qsub arm_qdbl arm_qadd8 arm_qadd16 arm_qsub8 arm_qsub16 arm_qasx arm_qsax \
        arm_sadd8 arm_sadd16 arm_ssub8 arm_ssub16 arm_sasx arm_ssax arm_shadd8 arm_shadd16 \
        arm_shsub8 arm_shsub16 arm_shasx arm_shsax arm_smuad arm_smuadx arm_smusd arm_smusdx \
        arm_smlad arm_smladx arm_smlsd arm_smlsdx"),
    Family::new(LONG_LONG, &[], "arm_smlald arm_smlaldx arm_smlsld arm_smlsldx"),
    Family::new(U64, &[], "arm_rbit64 arm_rsr64"),
];

/// The C library's functions, which `__builtin_` may stand before.
#[rustfmt::skip]
pub const LIBRARY: &[Family] = &[
    Family::new(Void, &[INT], "exit _exit _Exit"),
    Family::new(Void, &[], "abort free bzero bcopy"),
    Family::new(INT, &[INT], "abs").with_fold(Fold::Abs),
    Family::new(LONG, &[LONG], "labs").with_fold(Fold::Abs),
    Family::new(LONG_LONG, &[LONG_LONG], "llabs").with_fold(Fold::Abs),
    Family::new(Pointer, &[SIZE], "alloca malloc"),
    Family::new(Pointer, &[SIZE, SIZE], "calloc"),
    Family::new(Pointer, &[Any, SIZE], "realloc"),
    Family::new(Pointer, &[Any, Any, SIZE], "memcpy memmove mempcpy \
        __memcpy_chk __memmove_chk __mempcpy_chk"),
    Family::new(Pointer, &[Any, INT, SIZE], "memset memchr __memset_chk"),
    Family::new(Text, &[], "strcpy stpcpy strncpy stpncpy strcat strncat strchr strrchr strstr \
        strpbrk strdup strndup index rindex __strcpy_chk __stpcpy_chk __strncpy_chk __stpncpy_chk \
        __strcat_chk __strncat_chk"),
    Family::new(SIZE, &[Any], "strlen").with_fold(Fold::Length),
    Family::new(SIZE, &[], "strnlen strspn strcspn wcslen __strlcpy_chk __strlcat_chk"),
    Family::new(INT, &[], "memcmp bcmp strcmp strncmp strcasecmp strncasecmp puts putchar fputs \
        vprintf vfprintf vsprintf vsnprintf vscanf vfscanf vsscanf \
        __vprintf_chk __vfprintf_chk __vsprintf_chk __vsnprintf_chk"),
    Family::new(INT, &[Promoted], "printf fprintf sprintf snprintf scanf fscanf sscanf \
        __printf_chk __fprintf_chk __sprintf_chk __snprintf_chk"),
    Family::new(Slot::Real(Real::Double), &[], "strtod"),
];

/// Named without `__atomic_`, `__c11_atomic_` or `__sync_`.
#[rustfmt::skip]
pub const ATOMICS: &[Family] = &[
    Family::new(Pointee, &[], "load_n"),
    Family::new(Void, &[Any, Pointee], "store_n init"),
    Family::new(Pointee, &[Any, Pointee], "exchange_n lock_test_and_set swap \
        fetch_add fetch_sub fetch_and fetch_or fetch_xor fetch_nand fetch_min fetch_max \
        add_fetch sub_fetch and_fetch or_fetch xor_fetch nand_fetch min_fetch max_fetch \
        fetch_and_add fetch_and_sub fetch_and_and fetch_and_or fetch_and_xor fetch_and_nand \
        add_and_fetch sub_and_fetch and_and_fetch or_and_fetch xor_and_fetch nand_and_fetch"),
    Family::new(Pointee, &[Any, Pointee, Pointee], "val_compare_and_swap"),
    Family::new(BOOL, &[Any, Pointee, Pointee], "bool_compare_and_swap"),
    Family::new(BOOL, &[Any, Any, Pointee], "compare_exchange_n compare_exchange_strong \
        compare_exchange_weak"),
    Family::new(BOOL, &[], "compare_exchange test_and_set is_lock_free always_lock_free"),
    Family::new(Void, &[], "load store exchange clear thread_fence signal_fence synchronize lock_release"),
];

/// The math functions that exist only behind `__builtin_`, with a suffix for their precision.
pub(super) const MATH: &[Family] = &[
    Family::new(Slot::Precision, &[], "inf huge_val").with_fold(Fold::Infinity),
    Family::new(Slot::Precision, &[Any], "nans").with_fold(Fold::SignalingNan),
    Family::new(Slot::Precision, &[Slot::Precision], "canonicalize"),
    Family::new(Slot::Precision, &[Slot::Precision, INT], "powi"),
    Family::new(INT, &[Slot::Precision], "finite isinf isnan signbit"),
];
