/* Applies one function of Berkeley SoftFloat, libgcc or libquadmath to an array of operands.

   usage: driver FUNCTION MODE PASSES < operands
   An input record has three encodings of 16 bytes, little-endian. With no passes, each result is an
   encoding and a byte of flags; otherwise the output is each pass's CPU time in nanoseconds.
   Exit status 3: there is no such function. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "softfloat.h"

typedef float16_t f16;
typedef bfloat16_t bf16;
typedef float32_t f32;
typedef float64_t f64;
typedef extFloat80_t extF80;
typedef float128_t f128;
typedef int32_t i32;
typedef int64_t i64;
typedef uint32_t ui32;
typedef uint64_t ui64;

int quadmath_snprintf(char *, size_t, const char *, ...);

enum { LIMIT = 1 << 20 };
static unsigned char input[LIMIT][3][16];

static long long get_cpu_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* CALL has the operands a[i], b[i] and c[i] of type S, and gives a T. */
#define FUNCTION(NAME, S, T, CALL)                                  \
    if (!strcmp(argv[1], NAME)) {                                   \
        S *a = calloc(3 * count, sizeof(S));                        \
        S *b = a + count, *c = b + count;                           \
        T *volatile escaped = calloc(count, sizeof(T));             \
        T *results = escaped;                                       \
        for (size_t i = 0; i < count; i++) {                        \
            memcpy(&a[i], input[i][0], sizeof(S));                  \
            memcpy(&b[i], input[i][1], sizeof(S));                  \
            memcpy(&c[i], input[i][2], sizeof(S));                  \
        }                                                           \
        for (int pass = 0; pass < passes; pass++) {                 \
            long long start = get_cpu_time();                       \
            for (size_t i = 0; i < count; i++) results[i] = CALL;   \
            printf("%lld\n", get_cpu_time() - start);               \
        }                                                           \
        for (size_t i = 0; i < count && !passes; i++) {             \
            unsigned char record[17] = {0};                         \
            softfloat_exceptionFlags = 0;                           \
            results[i] = CALL;                                      \
            memcpy(record, &results[i], sizeof(T));                 \
            record[16] = softfloat_exceptionFlags;                  \
            fwrite(record, sizeof record, 1, stdout);               \
        }                                                           \
        return 0;                                                   \
    }
#define CONVERSION(S, T) FUNCTION(#S "_to_" #T, S, T, S##_to_##T(a[i]))
#define BOTH(A, B) CONVERSION(A, B) CONVERSION(B, A)
#define INTEGER(F, I) CONVERSION(I, F) FUNCTION(#F "_to_" #I, F, I, F##_to_##I(a[i], mode, true))
#define BINARY(F, NAME, T) FUNCTION(#F "_" #NAME, F, T, F##_##NAME(a[i], b[i]))
#define FUSED(F) FUNCTION(#F "_mulAdd", F, F, F##_mulAdd(a[i], b[i], c[i]))
#define FORMAT(F)                                                                 \
    BINARY(F, add, F) BINARY(F, sub, F) BINARY(F, mul, F) BINARY(F, div, F)       \
    BINARY(F, rem, F) BINARY(F, eq, bool) BINARY(F, lt, bool)                     \
    FUNCTION(#F "_sqrt", F, F, F##_sqrt(a[i]))                                    \
    FUNCTION(#F "_roundToInt", F, F, F##_roundToInt(a[i], mode, false))           \
    FUNCTION(#F "_roundToIntExact", F, F, F##_roundToInt(a[i], mode, true))       \
    INTEGER(F, i32) INTEGER(F, ui32) INTEGER(F, i64) INTEGER(F, ui64)
#define LIBGCC(NAME, OPERATOR, T) FUNCTION("libgcc_" #NAME, __float128, T, a[i] OPERATOR b[i])

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    size_t count = fread(input, sizeof input[0], LIMIT, stdin);
    int mode = atoi(argv[2]), passes = atoi(argv[3]);
    char text[64];
    softfloat_roundingMode = mode;
    softfloat_detectTininess = softfloat_tininess_afterRounding;
    BOTH(f16, f32) BOTH(f16, f64) BOTH(f16, extF80) BOTH(f16, f128) BOTH(bf16, f32)
    BOTH(f32, f64) BOTH(f32, extF80) BOTH(f32, f128)
    BOTH(f64, extF80) BOTH(f64, f128) BOTH(extF80, f128)
    FORMAT(f16) FORMAT(f32) FORMAT(f64) FORMAT(extF80) FORMAT(f128)
    FUSED(f16) FUSED(f32) FUSED(f64) FUSED(f128)
    LIBGCC(add, +, __float128) LIBGCC(mul, *, __float128) LIBGCC(div, /, __float128)
    LIBGCC(lt, <, bool)
    FUNCTION("quadmath_hexadecimal", __float128, int, quadmath_snprintf(text, sizeof text, "%Qa", a[i]))
    return 3;
}
