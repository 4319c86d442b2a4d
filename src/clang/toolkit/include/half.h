/* The 16-bit floating-point classes. Their arithmetic is done by overloads, and converts nothing. */
#pragma once
#pragma GCC system_header

#pragma clang force_cuda_host_device begin
#define __CONVERSIONS(H, T) H(T); operator T() const;
#define __OPERATOR(H, op) H operator op(const H &, const H &), &operator op##=(H &, const H &);
#define __COMPARISON(H, op) bool operator op(const H &, const H &);
#define __OPERATORS(H) \
    __OPERATOR(H, +) __OPERATOR(H, -) __OPERATOR(H, *) __OPERATOR(H, /) \
    __COMPARISON(H, ==) __COMPARISON(H, !=) __COMPARISON(H, <) __COMPARISON(H, <=) \
    __COMPARISON(H, >) __COMPARISON(H, >=) H operator+(const H &), operator-(const H &);
#define __HALF_ARITHMETIC(H, n) \
    H __hadd##n(H, H), __hsub##n(H, H), __hmul##n(H, H), __h##n##div(H, H), __hfma##n(H, H, H), \
        __hmax##n(H, H), __hmin##n(H, H), __hneg##n(H), __habs##n(H), h##n##sqrt(H), h##n##rsqrt(H), \
        h##n##rcp(H), h##n##exp(H), h##n##exp2(H), h##n##exp10(H), h##n##log(H), h##n##log2(H), \
        h##n##log10(H), h##n##sin(H), h##n##cos(H), h##n##tanh(H), h##n##ceil(H), h##n##floor(H), \
        h##n##trunc(H), h##n##rint(H);
#define __HALF_COMPARISONS(Result, H, n) \
    Result __heq##n(H, H), __hne##n(H, H), __hlt##n(H, H), __hle##n(H, H), __hgt##n(H, H), \
        __hge##n(H, H), __hisnan##n(H);
#define __HALF_ROUNDED(Result, name, T) Result name##_rn(T), name##_rz(T), name##_ru(T), name##_rd(T);

/* `H` is the class, `H##2` is its pair, and `name` is how functions spell it. */
#define __HALF(H, name) \
    struct H##_raw { unsigned short x; }; \
    struct H { \
        H() = default; \
        H(double); \
        __CONVERSIONS(H, float) __CONVERSIONS(H, H##_raw) __CONVERSIONS(H, short) \
        __CONVERSIONS(H, unsigned short) __CONVERSIONS(H, int) __CONVERSIONS(H, unsigned) \
        __CONVERSIONS(H, long) __CONVERSIONS(H, unsigned long) __CONVERSIONS(H, long long) \
        __CONVERSIONS(H, unsigned long long) \
        operator bool() const; \
        unsigned short __bits; \
    }; \
    struct alignas(4) H##2 { H x, y; H##2() = default; H##2(const H &, const H &); }; \
    __OPERATORS(H) __OPERATORS(H##2) __HALF_ARITHMETIC(H, ) __HALF_ARITHMETIC(H##2, 2) \
    __HALF_COMPARISONS(bool, H, ) __HALF_COMPARISONS(H##2, H##2, 2) \
    __HALF_ROUNDED(H, __float2##name, float) __HALF_ROUNDED(H, __int2##name, int) \
    __HALF_ROUNDED(H, __uint2##name, unsigned) __HALF_ROUNDED(int, __##name##2int, H) \
    H __float2##name(float), __double2##name(double), __short_as_##name(short), \
        __ushort_as_##name(unsigned short), __low2##name(H##2), __high2##name(H##2); \
    H##2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), \
        __float22##name##2_rn(float2), __halves2##name##2(H, H), __##name##2##name##2(H), \
        __low2##name##2(H##2), __high2##name##2(H##2), __lows2##name##2(H##2, H##2), \
        __highs2##name##2(H##2, H##2), make_##name##2(H, H); \
    float __##name##2float(H), __low2float(H##2), __high2float(H##2); \
    float2 __##name##22float2(H##2); \
    short __##name##_as_short(H); \
    unsigned short __##name##_as_ushort(H); \
    int __hisinf(H);

__HALF(__half, half)
typedef __half half;
typedef __half2 half2;
#ifdef __HIP__
__HALF(__hip_bfloat16, bfloat16)
#else
__HALF(__nv_bfloat16, bfloat16)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
#pragma clang force_cuda_host_device end
