#ifndef __FLOATTY_TGMATH_H
#define __FLOATTY_TGMATH_H
#include <complex.h>
#include <math.h>

/* Each macro casts its arguments to their common type, which then picks an overload exactly. */
#define __tg_zero(x) _Generic((x), float: 0.0f, long double: 0.0L, \
    _Complex float: (_Complex float)0, _Complex double: (_Complex double)0, \
    _Complex long double: (_Complex long double)0, default: (double)0)
#define __tg_type1(x) __typeof__(__tg_zero(x))
#define __tg_type2(x, y) __typeof__(__tg_zero(x) + __tg_zero(y))
#define __tg_type3(x, y, z) __typeof__(__tg_zero(x) + __tg_zero(y) + __tg_zero(z))
#define __tg_overload __attribute__((__overloadable__))

__tg_overload float __tg_acos(float), __tg_asin(float), __tg_atan(float), __tg_acosh(float),
    __tg_asinh(float), __tg_atanh(float), __tg_cos(float), __tg_sin(float), __tg_tan(float),
    __tg_cosh(float), __tg_sinh(float), __tg_tanh(float), __tg_exp(float), __tg_log(float),
    __tg_sqrt(float), __tg_fabs(float), __tg_cbrt(float), __tg_ceil(float), __tg_erf(float),
    __tg_erfc(float), __tg_exp2(float), __tg_expm1(float), __tg_floor(float), __tg_lgamma(float),
    __tg_log10(float), __tg_log1p(float), __tg_log2(float), __tg_logb(float), __tg_nearbyint(float),
    __tg_rint(float), __tg_round(float), __tg_tgamma(float), __tg_trunc(float), __tg_carg(float),
    __tg_cimag(float), __tg_creal(float), __tg_pow(float, float), __tg_atan2(float, float),
    __tg_copysign(float, float), __tg_fdim(float, float), __tg_fmax(float, float),
    __tg_fmin(float, float), __tg_fmod(float, float), __tg_hypot(float, float),
    __tg_nextafter(float, float), __tg_remainder(float, float), __tg_fma(float, float, float),
    __tg_remquo(float, float, int *), __tg_frexp(float, int *), __tg_ldexp(float, int),
    __tg_scalbn(float, int), __tg_scalbln(float, long), __tg_nexttoward(float, long double);
__tg_overload int __tg_ilogb(float);
__tg_overload long __tg_lrint(float), __tg_lround(float);
__tg_overload long long __tg_llrint(float), __tg_llround(float);
__tg_overload _Complex float __tg_acos(_Complex float), __tg_asin(_Complex float),
    __tg_atan(_Complex float), __tg_acosh(_Complex float), __tg_asinh(_Complex float),
    __tg_atanh(_Complex float), __tg_cos(_Complex float), __tg_sin(_Complex float),
    __tg_tan(_Complex float), __tg_cosh(_Complex float), __tg_sinh(_Complex float),
    __tg_tanh(_Complex float), __tg_exp(_Complex float), __tg_log(_Complex float),
    __tg_sqrt(_Complex float), __tg_conj(_Complex float), __tg_cproj(_Complex float),
    __tg_conj(float), __tg_cproj(float), __tg_pow(_Complex float, _Complex float);
__tg_overload float __tg_fabs(_Complex float), __tg_carg(_Complex float),
    __tg_cimag(_Complex float), __tg_creal(_Complex float);
__tg_overload double __tg_acos(double), __tg_asin(double), __tg_atan(double), __tg_acosh(double),
    __tg_asinh(double), __tg_atanh(double), __tg_cos(double), __tg_sin(double), __tg_tan(double),
    __tg_cosh(double), __tg_sinh(double), __tg_tanh(double), __tg_exp(double), __tg_log(double),
    __tg_sqrt(double), __tg_fabs(double), __tg_cbrt(double), __tg_ceil(double), __tg_erf(double),
    __tg_erfc(double), __tg_exp2(double), __tg_expm1(double), __tg_floor(double),
    __tg_lgamma(double), __tg_log10(double), __tg_log1p(double), __tg_log2(double),
    __tg_logb(double), __tg_nearbyint(double), __tg_rint(double), __tg_round(double),
    __tg_tgamma(double), __tg_trunc(double), __tg_carg(double), __tg_cimag(double),
    __tg_creal(double), __tg_pow(double, double), __tg_atan2(double, double),
    __tg_copysign(double, double), __tg_fdim(double, double), __tg_fmax(double, double),
    __tg_fmin(double, double), __tg_fmod(double, double), __tg_hypot(double, double),
    __tg_nextafter(double, double), __tg_remainder(double, double),
    __tg_fma(double, double, double), __tg_remquo(double, double, int *), __tg_frexp(double, int *),
    __tg_ldexp(double, int), __tg_scalbn(double, int), __tg_scalbln(double, long),
    __tg_nexttoward(double, long double);
__tg_overload int __tg_ilogb(double);
__tg_overload long __tg_lrint(double), __tg_lround(double);
__tg_overload long long __tg_llrint(double), __tg_llround(double);
__tg_overload _Complex double __tg_acos(_Complex double), __tg_asin(_Complex double),
    __tg_atan(_Complex double), __tg_acosh(_Complex double), __tg_asinh(_Complex double),
    __tg_atanh(_Complex double), __tg_cos(_Complex double), __tg_sin(_Complex double),
    __tg_tan(_Complex double), __tg_cosh(_Complex double), __tg_sinh(_Complex double),
    __tg_tanh(_Complex double), __tg_exp(_Complex double), __tg_log(_Complex double),
    __tg_sqrt(_Complex double), __tg_conj(_Complex double), __tg_cproj(_Complex double),
    __tg_conj(double), __tg_cproj(double), __tg_pow(_Complex double, _Complex double);
__tg_overload double __tg_fabs(_Complex double), __tg_carg(_Complex double),
    __tg_cimag(_Complex double), __tg_creal(_Complex double);
__tg_overload long double __tg_acos(long double), __tg_asin(long double), __tg_atan(long double),
    __tg_acosh(long double), __tg_asinh(long double), __tg_atanh(long double),
    __tg_cos(long double), __tg_sin(long double), __tg_tan(long double), __tg_cosh(long double),
    __tg_sinh(long double), __tg_tanh(long double), __tg_exp(long double), __tg_log(long double),
    __tg_sqrt(long double), __tg_fabs(long double), __tg_cbrt(long double), __tg_ceil(long double),
    __tg_erf(long double), __tg_erfc(long double), __tg_exp2(long double), __tg_expm1(long double),
    __tg_floor(long double), __tg_lgamma(long double), __tg_log10(long double),
    __tg_log1p(long double), __tg_log2(long double), __tg_logb(long double),
    __tg_nearbyint(long double), __tg_rint(long double), __tg_round(long double),
    __tg_tgamma(long double), __tg_trunc(long double), __tg_carg(long double),
    __tg_cimag(long double), __tg_creal(long double), __tg_pow(long double, long double),
    __tg_atan2(long double, long double), __tg_copysign(long double, long double),
    __tg_fdim(long double, long double), __tg_fmax(long double, long double),
    __tg_fmin(long double, long double), __tg_fmod(long double, long double),
    __tg_hypot(long double, long double), __tg_nextafter(long double, long double),
    __tg_remainder(long double, long double), __tg_fma(long double, long double, long double),
    __tg_remquo(long double, long double, int *), __tg_frexp(long double, int *),
    __tg_ldexp(long double, int), __tg_scalbn(long double, int), __tg_scalbln(long double, long),
    __tg_nexttoward(long double, long double);
__tg_overload int __tg_ilogb(long double);
__tg_overload long __tg_lrint(long double), __tg_lround(long double);
__tg_overload long long __tg_llrint(long double), __tg_llround(long double);
__tg_overload _Complex long double __tg_acos(_Complex long double), __tg_asin(_Complex long double),
    __tg_atan(_Complex long double), __tg_acosh(_Complex long double),
    __tg_asinh(_Complex long double), __tg_atanh(_Complex long double),
    __tg_cos(_Complex long double), __tg_sin(_Complex long double), __tg_tan(_Complex long double),
    __tg_cosh(_Complex long double), __tg_sinh(_Complex long double),
    __tg_tanh(_Complex long double), __tg_exp(_Complex long double), __tg_log(_Complex long double),
    __tg_sqrt(_Complex long double), __tg_conj(_Complex long double),
    __tg_cproj(_Complex long double), __tg_conj(long double), __tg_cproj(long double),
    __tg_pow(_Complex long double, _Complex long double);
__tg_overload long double __tg_fabs(_Complex long double), __tg_carg(_Complex long double),
    __tg_cimag(_Complex long double), __tg_creal(_Complex long double);

#define acos(x) __tg_acos((__tg_type1(x))(x))
#define asin(x) __tg_asin((__tg_type1(x))(x))
#define atan(x) __tg_atan((__tg_type1(x))(x))
#define acosh(x) __tg_acosh((__tg_type1(x))(x))
#define asinh(x) __tg_asinh((__tg_type1(x))(x))
#define atanh(x) __tg_atanh((__tg_type1(x))(x))
#define cos(x) __tg_cos((__tg_type1(x))(x))
#define sin(x) __tg_sin((__tg_type1(x))(x))
#define tan(x) __tg_tan((__tg_type1(x))(x))
#define cosh(x) __tg_cosh((__tg_type1(x))(x))
#define sinh(x) __tg_sinh((__tg_type1(x))(x))
#define tanh(x) __tg_tanh((__tg_type1(x))(x))
#define exp(x) __tg_exp((__tg_type1(x))(x))
#define log(x) __tg_log((__tg_type1(x))(x))
#define sqrt(x) __tg_sqrt((__tg_type1(x))(x))
#define fabs(x) __tg_fabs((__tg_type1(x))(x))
#define cbrt(x) __tg_cbrt((__tg_type1(x))(x))
#define ceil(x) __tg_ceil((__tg_type1(x))(x))
#define erf(x) __tg_erf((__tg_type1(x))(x))
#define erfc(x) __tg_erfc((__tg_type1(x))(x))
#define exp2(x) __tg_exp2((__tg_type1(x))(x))
#define expm1(x) __tg_expm1((__tg_type1(x))(x))
#define floor(x) __tg_floor((__tg_type1(x))(x))
#define lgamma(x) __tg_lgamma((__tg_type1(x))(x))
#define log10(x) __tg_log10((__tg_type1(x))(x))
#define log1p(x) __tg_log1p((__tg_type1(x))(x))
#define log2(x) __tg_log2((__tg_type1(x))(x))
#define logb(x) __tg_logb((__tg_type1(x))(x))
#define nearbyint(x) __tg_nearbyint((__tg_type1(x))(x))
#define rint(x) __tg_rint((__tg_type1(x))(x))
#define round(x) __tg_round((__tg_type1(x))(x))
#define tgamma(x) __tg_tgamma((__tg_type1(x))(x))
#define trunc(x) __tg_trunc((__tg_type1(x))(x))
#define ilogb(x) __tg_ilogb((__tg_type1(x))(x))
#define lrint(x) __tg_lrint((__tg_type1(x))(x))
#define lround(x) __tg_lround((__tg_type1(x))(x))
#define llrint(x) __tg_llrint((__tg_type1(x))(x))
#define llround(x) __tg_llround((__tg_type1(x))(x))
#define carg(x) __tg_carg((__tg_type1(x))(x))
#define cimag(x) __tg_cimag((__tg_type1(x))(x))
#define creal(x) __tg_creal((__tg_type1(x))(x))
#define conj(x) __tg_conj((__tg_type1(x))(x))
#define cproj(x) __tg_cproj((__tg_type1(x))(x))
#define pow(x, y) __tg_pow((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define atan2(x, y) __tg_atan2((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define copysign(x, y) __tg_copysign((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define fdim(x, y) __tg_fdim((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define fmax(x, y) __tg_fmax((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define fmin(x, y) __tg_fmin((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define fmod(x, y) __tg_fmod((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define hypot(x, y) __tg_hypot((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define nextafter(x, y) __tg_nextafter((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define remainder(x, y) __tg_remainder((__tg_type2(x, y))(x), (__tg_type2(x, y))(y))
#define frexp(x, y) __tg_frexp((__tg_type1(x))(x), y)
#define ldexp(x, y) __tg_ldexp((__tg_type1(x))(x), y)
#define scalbn(x, y) __tg_scalbn((__tg_type1(x))(x), y)
#define scalbln(x, y) __tg_scalbln((__tg_type1(x))(x), y)
#define nexttoward(x, y) __tg_nexttoward((__tg_type1(x))(x), y)
#define remquo(x, y, quotient) __tg_remquo((__tg_type2(x, y))(x), (__tg_type2(x, y))(y), quotient)
#define fma(x, y, z) \
    __tg_fma((__tg_type3(x, y, z))(x), (__tg_type3(x, y, z))(y), (__tg_type3(x, y, z))(z))
#endif
