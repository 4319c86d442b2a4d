#ifndef __FLOATTY_FLOAT_H
#define __FLOATTY_FLOAT_H
/* These libraries add names of their own. MinGW tests the compiler's include guard first. */
#ifdef __clang__
#define __CLANG_FLOAT_H
#else
#define _FLOAT_H___
#endif
#if (defined __MINGW32__ || defined _MSC_VER) && __STDC_HOSTED__ && __has_include_next(<float.h>)
#include_next <float.h>
#endif

#undef FLT_RADIX
#undef FLT_ROUNDS
#define FLT_RADIX __FLT_RADIX__
#define FLT_ROUNDS 1
#if __STDC_VERSION__ >= 199901L || (defined __clang__ && !defined __STRICT_ANSI__)
#undef FLT_EVAL_METHOD
#undef DECIMAL_DIG
#define FLT_EVAL_METHOD __FLT_EVAL_METHOD__
#define DECIMAL_DIG __DECIMAL_DIG__
#endif

#undef FLT_MANT_DIG
#define FLT_MANT_DIG __FLT_MANT_DIG__
#undef FLT_DIG
#define FLT_DIG __FLT_DIG__
#undef FLT_MIN_EXP
#define FLT_MIN_EXP __FLT_MIN_EXP__
#undef FLT_MIN_10_EXP
#define FLT_MIN_10_EXP __FLT_MIN_10_EXP__
#undef FLT_MAX_EXP
#define FLT_MAX_EXP __FLT_MAX_EXP__
#undef FLT_MAX_10_EXP
#define FLT_MAX_10_EXP __FLT_MAX_10_EXP__
#undef FLT_MAX
#define FLT_MAX __FLT_MAX__
#undef FLT_MIN
#define FLT_MIN __FLT_MIN__
#undef FLT_EPSILON
#define FLT_EPSILON __FLT_EPSILON__

#undef DBL_MANT_DIG
#define DBL_MANT_DIG __DBL_MANT_DIG__
#undef DBL_DIG
#define DBL_DIG __DBL_DIG__
#undef DBL_MIN_EXP
#define DBL_MIN_EXP __DBL_MIN_EXP__
#undef DBL_MIN_10_EXP
#define DBL_MIN_10_EXP __DBL_MIN_10_EXP__
#undef DBL_MAX_EXP
#define DBL_MAX_EXP __DBL_MAX_EXP__
#undef DBL_MAX_10_EXP
#define DBL_MAX_10_EXP __DBL_MAX_10_EXP__
#undef DBL_MAX
#define DBL_MAX __DBL_MAX__
#undef DBL_MIN
#define DBL_MIN __DBL_MIN__
#undef DBL_EPSILON
#define DBL_EPSILON __DBL_EPSILON__

#undef LDBL_MANT_DIG
#define LDBL_MANT_DIG __LDBL_MANT_DIG__
#undef LDBL_DIG
#define LDBL_DIG __LDBL_DIG__
#undef LDBL_MIN_EXP
#define LDBL_MIN_EXP __LDBL_MIN_EXP__
#undef LDBL_MIN_10_EXP
#define LDBL_MIN_10_EXP __LDBL_MIN_10_EXP__
#undef LDBL_MAX_EXP
#define LDBL_MAX_EXP __LDBL_MAX_EXP__
#undef LDBL_MAX_10_EXP
#define LDBL_MAX_10_EXP __LDBL_MAX_10_EXP__
#undef LDBL_MAX
#define LDBL_MAX __LDBL_MAX__
#undef LDBL_MIN
#define LDBL_MIN __LDBL_MIN__
#undef LDBL_EPSILON
#define LDBL_EPSILON __LDBL_EPSILON__

#ifdef __STDC_WANT_IEC_60559_TYPES_EXT__
#ifdef __FLT16_MANT_DIG__
#define FLT16_MANT_DIG __FLT16_MANT_DIG__
#define FLT16_DIG __FLT16_DIG__
#define FLT16_MIN_EXP __FLT16_MIN_EXP__
#define FLT16_MIN_10_EXP __FLT16_MIN_10_EXP__
#define FLT16_MAX_EXP __FLT16_MAX_EXP__
#define FLT16_MAX_10_EXP __FLT16_MAX_10_EXP__
#define FLT16_MAX __FLT16_MAX__
#define FLT16_MIN __FLT16_MIN__
#define FLT16_EPSILON __FLT16_EPSILON__
#define FLT16_DECIMAL_DIG __FLT16_DECIMAL_DIG__
#define FLT16_TRUE_MIN __FLT16_DENORM_MIN__
#endif
#ifdef __FLT32_MANT_DIG__
#define FLT32_MANT_DIG __FLT32_MANT_DIG__
#define FLT32_DIG __FLT32_DIG__
#define FLT32_MIN_EXP __FLT32_MIN_EXP__
#define FLT32_MIN_10_EXP __FLT32_MIN_10_EXP__
#define FLT32_MAX_EXP __FLT32_MAX_EXP__
#define FLT32_MAX_10_EXP __FLT32_MAX_10_EXP__
#define FLT32_MAX __FLT32_MAX__
#define FLT32_MIN __FLT32_MIN__
#define FLT32_EPSILON __FLT32_EPSILON__
#define FLT32_DECIMAL_DIG __FLT32_DECIMAL_DIG__
#define FLT32_TRUE_MIN __FLT32_DENORM_MIN__
#endif
#ifdef __FLT64_MANT_DIG__
#define FLT64_MANT_DIG __FLT64_MANT_DIG__
#define FLT64_DIG __FLT64_DIG__
#define FLT64_MIN_EXP __FLT64_MIN_EXP__
#define FLT64_MIN_10_EXP __FLT64_MIN_10_EXP__
#define FLT64_MAX_EXP __FLT64_MAX_EXP__
#define FLT64_MAX_10_EXP __FLT64_MAX_10_EXP__
#define FLT64_MAX __FLT64_MAX__
#define FLT64_MIN __FLT64_MIN__
#define FLT64_EPSILON __FLT64_EPSILON__
#define FLT64_DECIMAL_DIG __FLT64_DECIMAL_DIG__
#define FLT64_TRUE_MIN __FLT64_DENORM_MIN__
#endif
#ifdef __FLT128_MANT_DIG__
#define FLT128_MANT_DIG __FLT128_MANT_DIG__
#define FLT128_DIG __FLT128_DIG__
#define FLT128_MIN_EXP __FLT128_MIN_EXP__
#define FLT128_MIN_10_EXP __FLT128_MIN_10_EXP__
#define FLT128_MAX_EXP __FLT128_MAX_EXP__
#define FLT128_MAX_10_EXP __FLT128_MAX_10_EXP__
#define FLT128_MAX __FLT128_MAX__
#define FLT128_MIN __FLT128_MIN__
#define FLT128_EPSILON __FLT128_EPSILON__
#define FLT128_DECIMAL_DIG __FLT128_DECIMAL_DIG__
#define FLT128_TRUE_MIN __FLT128_DENORM_MIN__
#endif
#ifdef __FLT32X_MANT_DIG__
#define FLT32X_MANT_DIG __FLT32X_MANT_DIG__
#define FLT32X_DIG __FLT32X_DIG__
#define FLT32X_MIN_EXP __FLT32X_MIN_EXP__
#define FLT32X_MIN_10_EXP __FLT32X_MIN_10_EXP__
#define FLT32X_MAX_EXP __FLT32X_MAX_EXP__
#define FLT32X_MAX_10_EXP __FLT32X_MAX_10_EXP__
#define FLT32X_MAX __FLT32X_MAX__
#define FLT32X_MIN __FLT32X_MIN__
#define FLT32X_EPSILON __FLT32X_EPSILON__
#define FLT32X_DECIMAL_DIG __FLT32X_DECIMAL_DIG__
#define FLT32X_TRUE_MIN __FLT32X_DENORM_MIN__
#endif
#ifdef __FLT64X_MANT_DIG__
#define FLT64X_MANT_DIG __FLT64X_MANT_DIG__
#define FLT64X_DIG __FLT64X_DIG__
#define FLT64X_MIN_EXP __FLT64X_MIN_EXP__
#define FLT64X_MIN_10_EXP __FLT64X_MIN_10_EXP__
#define FLT64X_MAX_EXP __FLT64X_MAX_EXP__
#define FLT64X_MAX_10_EXP __FLT64X_MAX_10_EXP__
#define FLT64X_MAX __FLT64X_MAX__
#define FLT64X_MIN __FLT64X_MIN__
#define FLT64X_EPSILON __FLT64X_EPSILON__
#define FLT64X_DECIMAL_DIG __FLT64X_DECIMAL_DIG__
#define FLT64X_TRUE_MIN __FLT64X_DENORM_MIN__
#endif
#endif

#if __STDC_VERSION__ >= 201112L || (defined __clang__ && !defined __STRICT_ANSI__)
#undef FLT_DECIMAL_DIG
#define FLT_DECIMAL_DIG __FLT_DECIMAL_DIG__
#define FLT_TRUE_MIN __FLT_DENORM_MIN__
#define FLT_HAS_SUBNORM __FLT_HAS_DENORM__
#endif
#if __STDC_VERSION__ >= 202311L || !defined __STRICT_ANSI__
#define FLT_NORM_MAX __FLT_NORM_MAX__
#endif
#if __STDC_VERSION__ >= 201112L || (defined __clang__ && !defined __STRICT_ANSI__)
#undef DBL_DECIMAL_DIG
#define DBL_DECIMAL_DIG __DBL_DECIMAL_DIG__
#define DBL_TRUE_MIN __DBL_DENORM_MIN__
#define DBL_HAS_SUBNORM __DBL_HAS_DENORM__
#endif
#if __STDC_VERSION__ >= 202311L || !defined __STRICT_ANSI__
#define DBL_NORM_MAX __DBL_NORM_MAX__
#endif
#if __STDC_VERSION__ >= 201112L || (defined __clang__ && !defined __STRICT_ANSI__)
#undef LDBL_DECIMAL_DIG
#define LDBL_DECIMAL_DIG __LDBL_DECIMAL_DIG__
#define LDBL_TRUE_MIN __LDBL_DENORM_MIN__
#define LDBL_HAS_SUBNORM __LDBL_HAS_DENORM__
#endif
#if __STDC_VERSION__ >= 202311L || !defined __STRICT_ANSI__
#define LDBL_NORM_MAX __LDBL_NORM_MAX__
#endif

#if __STDC_VERSION__ >= 202311L || (defined __clang__ && !defined __STRICT_ANSI__)
#undef INFINITY
#undef NAN
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define FLT_SNAN (__builtin_nansf(""))
#define DBL_SNAN (__builtin_nans(""))
#define LDBL_SNAN (__builtin_nansl(""))
#endif
#endif
