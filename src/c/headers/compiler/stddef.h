/* A C library asks for single definitions by defining __need_NAME first. */
#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && \
    !defined __need_wint_t && !defined __need_NULL && !defined __need_max_align_t && \
    !defined __need_offsetof && !defined __need_nullptr_t && !defined __need_unreachable && \
    !defined __need_rsize_t
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL
#define __need_offsetof
#if __STDC_VERSION__ >= 201112L
#define __need_max_align_t
#endif
#if __STDC_VERSION__ >= 202311L
#define __need_nullptr_t
#define __need_unreachable
#endif
#if __STDC_WANT_LIB_EXT1__
#define __need_rsize_t
#endif
#endif

#if defined __need_size_t && !defined _SIZE_T
#define _SIZE_T
typedef __SIZE_TYPE__ size_t;
#endif
#if defined __need_rsize_t && !defined _RSIZE_T
#define _RSIZE_T
typedef __SIZE_TYPE__ rsize_t;
#endif
#if defined __need_ptrdiff_t && !defined _PTRDIFF_T
#define _PTRDIFF_T
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
#if defined __need_wchar_t && !defined _WCHAR_T
#define _WCHAR_T
typedef __WCHAR_TYPE__ wchar_t;
#endif
#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#define NULL ((void *)0)
#endif

#if defined __need_offsetof && !defined offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)
#endif

#if defined __need_unreachable && !defined unreachable
#define unreachable() __builtin_unreachable()
#endif

#if defined __need_nullptr_t && !defined _NULLPTR_T && __STDC_VERSION__ >= 202311L
#define _NULLPTR_T
typedef __typeof__(nullptr) nullptr_t;
#endif

/* MinGW tests these two names before it defines the type itself. */
#if defined __need_max_align_t && !defined __CLANG_MAX_ALIGN_T_DEFINED && !defined _GCC_MAX_ALIGN_T
#define __CLANG_MAX_ALIGN_T_DEFINED
#define _GCC_MAX_ALIGN_T
#if defined _MSC_VER
typedef double max_align_t;
#elif defined __APPLE__
typedef long double max_align_t;
#else
typedef struct {
    long long __integer __attribute__((__aligned__(__alignof__(long long))));
    long double __floating __attribute__((__aligned__(__alignof__(long double))));
#if defined __i386__ && !defined __clang__
    __float128 __quad;
#endif
} max_align_t;
#endif
#endif

#undef __need_size_t
#undef __need_rsize_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
#undef __need_max_align_t
#undef __need_offsetof
#undef __need_nullptr_t
#undef __need_unreachable
