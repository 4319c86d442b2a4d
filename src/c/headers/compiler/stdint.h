#ifndef __FLOATTY_STDINT_H
#define __FLOATTY_STDINT_H
#if __STDC_HOSTED__ && __has_include_next(<stdint.h>)
#include_next <stdint.h>
#else
#if __STDC_HOSTED__
#include <__features.h>
#endif

/* Clang predefines the narrowest types, but the libraries of Linux use wider ones. */
#if __STDC_HOSTED__ && defined __clang__ && defined __linux__
#undef __INT_FAST16_TYPE__
#undef __INT_FAST16_MAX__
#undef __UINT_FAST16_TYPE__
#undef __UINT_FAST16_MAX__
#undef __INT_FAST16_WIDTH__
#if defined __LP64__ && (defined __GLIBC__ || defined __ANDROID__)
#define __INT_FAST16_TYPE__ __INT64_TYPE__
#define __INT_FAST16_MAX__ __INT64_MAX__
#define __UINT_FAST16_TYPE__ __UINT64_TYPE__
#define __UINT_FAST16_MAX__ __UINT64_MAX__
#define __INT_FAST16_WIDTH__ 64
#else
#define __INT_FAST16_TYPE__ __INT32_TYPE__
#define __INT_FAST16_MAX__ __INT32_MAX__
#define __UINT_FAST16_TYPE__ __UINT32_TYPE__
#define __UINT_FAST16_MAX__ __UINT32_MAX__
#define __INT_FAST16_WIDTH__ 32
#endif
#undef __INT_FAST32_TYPE__
#undef __INT_FAST32_MAX__
#undef __UINT_FAST32_TYPE__
#undef __UINT_FAST32_MAX__
#undef __INT_FAST32_WIDTH__
#if defined __LP64__ && (defined __GLIBC__ || defined __ANDROID__)
#define __INT_FAST32_TYPE__ __INT64_TYPE__
#define __INT_FAST32_MAX__ __INT64_MAX__
#define __UINT_FAST32_TYPE__ __UINT64_TYPE__
#define __UINT_FAST32_MAX__ __UINT64_MAX__
#define __INT_FAST32_WIDTH__ 64
#else
#define __INT_FAST32_TYPE__ __INT32_TYPE__
#define __INT_FAST32_MAX__ __INT32_MAX__
#define __UINT_FAST32_TYPE__ __UINT32_TYPE__
#define __UINT_FAST32_MAX__ __UINT32_MAX__
#define __INT_FAST32_WIDTH__ 32
#endif
#endif

typedef __INT8_TYPE__ int8_t;
typedef __UINT8_TYPE__ uint8_t;
#define INT8_MAX __INT8_MAX__
#define INT8_MIN (-__INT8_MAX__ - 1)
#define UINT8_MAX __UINT8_MAX__
typedef __INT_LEAST8_TYPE__ int_least8_t;
typedef __UINT_LEAST8_TYPE__ uint_least8_t;
#define INT_LEAST8_MAX __INT_LEAST8_MAX__
#define INT_LEAST8_MIN (-__INT_LEAST8_MAX__ - 1)
#define UINT_LEAST8_MAX __UINT_LEAST8_MAX__
typedef __INT_FAST8_TYPE__ int_fast8_t;
typedef __UINT_FAST8_TYPE__ uint_fast8_t;
#define INT_FAST8_MAX __INT_FAST8_MAX__
#define INT_FAST8_MIN (-__INT_FAST8_MAX__ - 1)
#define UINT_FAST8_MAX __UINT_FAST8_MAX__
#define INT8_C(value) __INT8_C(value)
#define UINT8_C(value) __UINT8_C(value)
#if __STDC_VERSION__ >= 202311L
#define INT8_WIDTH 8
#define INT_LEAST8_WIDTH 8
#define UINT8_WIDTH 8
#define UINT_LEAST8_WIDTH 8
#define INT_FAST8_WIDTH __INT_FAST8_WIDTH__
#define UINT_FAST8_WIDTH __INT_FAST8_WIDTH__
#endif
typedef __INT16_TYPE__ int16_t;
typedef __UINT16_TYPE__ uint16_t;
#define INT16_MAX __INT16_MAX__
#define INT16_MIN (-__INT16_MAX__ - 1)
#define UINT16_MAX __UINT16_MAX__
typedef __INT_LEAST16_TYPE__ int_least16_t;
typedef __UINT_LEAST16_TYPE__ uint_least16_t;
#define INT_LEAST16_MAX __INT_LEAST16_MAX__
#define INT_LEAST16_MIN (-__INT_LEAST16_MAX__ - 1)
#define UINT_LEAST16_MAX __UINT_LEAST16_MAX__
typedef __INT_FAST16_TYPE__ int_fast16_t;
typedef __UINT_FAST16_TYPE__ uint_fast16_t;
#define INT_FAST16_MAX __INT_FAST16_MAX__
#define INT_FAST16_MIN (-__INT_FAST16_MAX__ - 1)
#define UINT_FAST16_MAX __UINT_FAST16_MAX__
#define INT16_C(value) __INT16_C(value)
#define UINT16_C(value) __UINT16_C(value)
#if __STDC_VERSION__ >= 202311L
#define INT16_WIDTH 16
#define INT_LEAST16_WIDTH 16
#define UINT16_WIDTH 16
#define UINT_LEAST16_WIDTH 16
#define INT_FAST16_WIDTH __INT_FAST16_WIDTH__
#define UINT_FAST16_WIDTH __INT_FAST16_WIDTH__
#endif
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;
#define INT32_MAX __INT32_MAX__
#define INT32_MIN (-__INT32_MAX__ - 1)
#define UINT32_MAX __UINT32_MAX__
typedef __INT_LEAST32_TYPE__ int_least32_t;
typedef __UINT_LEAST32_TYPE__ uint_least32_t;
#define INT_LEAST32_MAX __INT_LEAST32_MAX__
#define INT_LEAST32_MIN (-__INT_LEAST32_MAX__ - 1)
#define UINT_LEAST32_MAX __UINT_LEAST32_MAX__
typedef __INT_FAST32_TYPE__ int_fast32_t;
typedef __UINT_FAST32_TYPE__ uint_fast32_t;
#define INT_FAST32_MAX __INT_FAST32_MAX__
#define INT_FAST32_MIN (-__INT_FAST32_MAX__ - 1)
#define UINT_FAST32_MAX __UINT_FAST32_MAX__
#define INT32_C(value) __INT32_C(value)
#define UINT32_C(value) __UINT32_C(value)
#if __STDC_VERSION__ >= 202311L
#define INT32_WIDTH 32
#define INT_LEAST32_WIDTH 32
#define UINT32_WIDTH 32
#define UINT_LEAST32_WIDTH 32
#define INT_FAST32_WIDTH __INT_FAST32_WIDTH__
#define UINT_FAST32_WIDTH __INT_FAST32_WIDTH__
#endif
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
#define INT64_MAX __INT64_MAX__
#define INT64_MIN (-__INT64_MAX__ - 1)
#define UINT64_MAX __UINT64_MAX__
typedef __INT_LEAST64_TYPE__ int_least64_t;
typedef __UINT_LEAST64_TYPE__ uint_least64_t;
#define INT_LEAST64_MAX __INT_LEAST64_MAX__
#define INT_LEAST64_MIN (-__INT_LEAST64_MAX__ - 1)
#define UINT_LEAST64_MAX __UINT_LEAST64_MAX__
typedef __INT_FAST64_TYPE__ int_fast64_t;
typedef __UINT_FAST64_TYPE__ uint_fast64_t;
#define INT_FAST64_MAX __INT_FAST64_MAX__
#define INT_FAST64_MIN (-__INT_FAST64_MAX__ - 1)
#define UINT_FAST64_MAX __UINT_FAST64_MAX__
#define INT64_C(value) __INT64_C(value)
#define UINT64_C(value) __UINT64_C(value)
#if __STDC_VERSION__ >= 202311L
#define INT64_WIDTH 64
#define INT_LEAST64_WIDTH 64
#define UINT64_WIDTH 64
#define UINT_LEAST64_WIDTH 64
#define INT_FAST64_WIDTH __INT_FAST64_WIDTH__
#define UINT_FAST64_WIDTH __INT_FAST64_WIDTH__
#endif

typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
#define UINTPTR_MAX __UINTPTR_MAX__
typedef __INTMAX_TYPE__ intmax_t;
typedef __UINTMAX_TYPE__ uintmax_t;
#define UINTMAX_MAX __UINTMAX_MAX__
#define INTMAX_C(value) __INTMAX_C(value)
#define UINTMAX_C(value) __UINTMAX_C(value)

#define INTPTR_MAX __INTPTR_MAX__
#define INTPTR_MIN (-__INTPTR_MAX__ - 1)
#define INTMAX_MAX __INTMAX_MAX__
#define INTMAX_MIN (-__INTMAX_MAX__ - 1)
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define PTRDIFF_MIN (-__PTRDIFF_MAX__ - 1)
#define SIG_ATOMIC_MAX __SIG_ATOMIC_MAX__
#define SIG_ATOMIC_MIN (-__SIG_ATOMIC_MAX__ - 1)
#define SIZE_MAX __SIZE_MAX__

#ifndef WCHAR_MAX
#define WCHAR_MAX __WCHAR_MAX__
#if __WCHAR_MAX__ >> (__SIZEOF_WCHAR_T__ * __CHAR_BIT__ - 1)
#define WCHAR_MIN (__WCHAR_MAX__ - __WCHAR_MAX__)
#else
#define WCHAR_MIN (-__WCHAR_MAX__ - 1)
#endif
#endif
#ifndef WINT_MAX
#define WINT_MAX __WINT_MAX__
#if __WINT_MAX__ >> (__SIZEOF_WINT_T__ * __CHAR_BIT__ - 1)
#define WINT_MIN (__WINT_MAX__ - __WINT_MAX__)
#else
#define WINT_MIN (-__WINT_MAX__ - 1)
#endif
#endif

#if __STDC_VERSION__ >= 202311L
#define INTPTR_WIDTH __INTPTR_WIDTH__
#define INTMAX_WIDTH __INTMAX_WIDTH__
#define PTRDIFF_WIDTH __PTRDIFF_WIDTH__
#define SIG_ATOMIC_WIDTH __SIG_ATOMIC_WIDTH__
#define SIZE_WIDTH __SIZE_WIDTH__
#define WCHAR_WIDTH __WCHAR_WIDTH__
#define WINT_WIDTH __WINT_WIDTH__
#define UINTPTR_WIDTH __INTPTR_WIDTH__
#define UINTMAX_WIDTH __INTMAX_WIDTH__
#endif

#endif
#endif
