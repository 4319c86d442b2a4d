#ifndef __FLOATTY_MATH_H
#define __FLOATTY_MATH_H
#include <__features.h>
#if __FLT_EVAL_METHOD__ == 2
typedef long double float_t, double_t;
#elif __FLT_EVAL_METHOD__ == 1
typedef double float_t, double_t;
#else
typedef float float_t;
typedef double double_t;
#endif

#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-__INT_MAX__)
#define FP_ILOGBNAN __INT_MAX__
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling MATH_ERRNO

#define M_E 2.7182818284590452353602874713526624978
#define M_LOG2E 1.4426950408889634073599246810018921374
#define M_LOG10E 0.4342944819032518276511289189166050823
#define M_LN2 0.6931471805599453094172321214581765681
#define M_LN10 2.3025850929940456840179914546843642076
#define M_PI 3.1415926535897932384626433832795028842
#define M_PI_2 1.5707963267948966192313216916397514421
#define M_PI_4 0.7853981633974483096156608458198757210
#define M_1_PI 0.3183098861837906715377675267450287241
#define M_2_PI 0.6366197723675813430755350534900574481
#define M_2_SQRTPI 1.1283791670955125738961589031215451717
#define M_SQRT2 1.4142135623730950488016887242096980786
#define M_SQRT1_2 0.7071067811865475244008443621048490393

#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

/* C89 has only these functions. */
#define HUGE_VAL (__builtin_huge_val())
double acos(double), asin(double), atan(double), cos(double), sin(double), tan(double),
    cosh(double), sinh(double), tanh(double), exp(double), log(double), log10(double), sqrt(double),
    fabs(double), ceil(double), floor(double), pow(double, double), atan2(double, double),
    fmod(double, double);
double frexp(double, int *);
double modf(double, double *);
double ldexp(double, int);

#if __STDC_VERSION__ >= 199901L || !defined __STRICT_ANSI__ || defined _GNU_SOURCE || defined __cplusplus
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
float acosf(float), asinf(float), atanf(float), acoshf(float), asinhf(float), atanhf(float),
    cosf(float), sinf(float), tanf(float), coshf(float), sinhf(float), tanhf(float), expf(float),
    exp2f(float), expm1f(float), logf(float), log10f(float), log1pf(float), log2f(float),
    logbf(float), sqrtf(float), cbrtf(float), fabsf(float), ceilf(float), floorf(float),
    nearbyintf(float), rintf(float), roundf(float), truncf(float), erff(float), erfcf(float),
    lgammaf(float), tgammaf(float), powf(float, float), atan2f(float, float),
    copysignf(float, float), fdimf(float, float), fmaxf(float, float), fminf(float, float),
    fmodf(float, float), hypotf(float, float), nextafterf(float, float), remainderf(float, float),
    fmaf(float, float, float), remquof(float, float, int *), frexpf(float, int *),
    modff(float, float *), ldexpf(float, int), scalbnf(float, int), scalblnf(float, long),
    nexttowardf(float, long double), nanf(const char *);
int ilogbf(float);
long lrintf(float), lroundf(float);
long long llrintf(float), llroundf(float);

#ifndef __STRICT_ANSI__
float j0f(float), j1f(float), y0f(float), y1f(float), jnf(int, float), ynf(int, float);
int finitef(float);
#endif
#ifdef _GNU_SOURCE
void sincosf(float, float *, float *);
#endif

#if __STDC_VERSION__ >= 202311L || defined _GNU_SOURCE
float acospif(float), asinpif(float), atanpif(float), cospif(float), sinpif(float), tanpif(float),
    exp10f(float), exp10m1f(float), exp2m1f(float), log10p1f(float), log2p1f(float), logp1f(float),
    rsqrtf(float), roundevenf(float), nextupf(float), nextdownf(float), atan2pif(float, float),
    powrf(float, float), fmaximumf(float, float), fmaximum_magf(float, float),
    fmaximum_numf(float, float), fmaximum_mag_numf(float, float), fminimumf(float, float),
    fminimum_magf(float, float), fminimum_numf(float, float), fminimum_mag_numf(float, float),
    compoundnf(float, long long), pownf(float, long long), rootnf(float, long long),
    fromfpf(float, int, unsigned), fromfpxf(float, int, unsigned), ufromfpf(float, int, unsigned),
    ufromfpxf(float, int, unsigned);
long llogbf(float);
int canonicalizef(float *, const float *);
#endif
double acos(double), asin(double), atan(double), acosh(double), asinh(double), atanh(double),
    cos(double), sin(double), tan(double), cosh(double), sinh(double), tanh(double), exp(double),
    exp2(double), expm1(double), log(double), log10(double), log1p(double), log2(double),
    logb(double), sqrt(double), cbrt(double), fabs(double), ceil(double), floor(double),
    nearbyint(double), rint(double), round(double), trunc(double), erf(double), erfc(double),
    lgamma(double), tgamma(double), pow(double, double), atan2(double, double),
    copysign(double, double), fdim(double, double), fmax(double, double), fmin(double, double),
    fmod(double, double), hypot(double, double), nextafter(double, double),
    remainder(double, double), fma(double, double, double), remquo(double, double, int *),
    frexp(double, int *), modf(double, double *), ldexp(double, int), scalbn(double, int),
    scalbln(double, long), nexttoward(double, long double), nan(const char *);
int ilogb(double);
long lrint(double), lround(double);
long long llrint(double), llround(double);

#ifndef __STRICT_ANSI__
double j0(double), j1(double), y0(double), y1(double), jn(int, double), yn(int, double);
int finite(double);
#endif
#ifdef _GNU_SOURCE
void sincos(double, double *, double *);
#endif

#if __STDC_VERSION__ >= 202311L || defined _GNU_SOURCE
double acospi(double), asinpi(double), atanpi(double), cospi(double), sinpi(double), tanpi(double),
    exp10(double), exp10m1(double), exp2m1(double), log10p1(double), log2p1(double), logp1(double),
    rsqrt(double), roundeven(double), nextup(double), nextdown(double), atan2pi(double, double),
    powr(double, double), fmaximum(double, double), fmaximum_mag(double, double),
    fmaximum_num(double, double), fmaximum_mag_num(double, double), fminimum(double, double),
    fminimum_mag(double, double), fminimum_num(double, double), fminimum_mag_num(double, double),
    compoundn(double, long long), pown(double, long long), rootn(double, long long),
    fromfp(double, int, unsigned), fromfpx(double, int, unsigned), ufromfp(double, int, unsigned),
    ufromfpx(double, int, unsigned);
long llogb(double);
int canonicalize(double *, const double *);
#endif
long double acosl(long double), asinl(long double), atanl(long double), acoshl(long double),
    asinhl(long double), atanhl(long double), cosl(long double), sinl(long double),
    tanl(long double), coshl(long double), sinhl(long double), tanhl(long double),
    expl(long double), exp2l(long double), expm1l(long double), logl(long double),
    log10l(long double), log1pl(long double), log2l(long double), logbl(long double),
    sqrtl(long double), cbrtl(long double), fabsl(long double), ceill(long double),
    floorl(long double), nearbyintl(long double), rintl(long double), roundl(long double),
    truncl(long double), erfl(long double), erfcl(long double), lgammal(long double),
    tgammal(long double), powl(long double, long double), atan2l(long double, long double),
    copysignl(long double, long double), fdiml(long double, long double),
    fmaxl(long double, long double), fminl(long double, long double),
    fmodl(long double, long double), hypotl(long double, long double),
    nextafterl(long double, long double), remainderl(long double, long double),
    fmal(long double, long double, long double), remquol(long double, long double, int *),
    frexpl(long double, int *), modfl(long double, long double *), ldexpl(long double, int),
    scalbnl(long double, int), scalblnl(long double, long), nexttowardl(long double, long double),
    nanl(const char *);
int ilogbl(long double);
long lrintl(long double), lroundl(long double);
long long llrintl(long double), llroundl(long double);

#ifndef __STRICT_ANSI__
long double j0l(long double), j1l(long double), y0l(long double), y1l(long double),
    jnl(int, long double), ynl(int, long double);
int finitel(long double);
#endif
#ifdef _GNU_SOURCE
void sincosl(long double, long double *, long double *);
#endif

#if __STDC_VERSION__ >= 202311L || defined _GNU_SOURCE
long double acospil(long double), asinpil(long double), atanpil(long double), cospil(long double),
    sinpil(long double), tanpil(long double), exp10l(long double), exp10m1l(long double),
    exp2m1l(long double), log10p1l(long double), log2p1l(long double), logp1l(long double),
    rsqrtl(long double), roundevenl(long double), nextupl(long double), nextdownl(long double),
    atan2pil(long double, long double), powrl(long double, long double),
    fmaximuml(long double, long double), fmaximum_magl(long double, long double),
    fmaximum_numl(long double, long double), fmaximum_mag_numl(long double, long double),
    fminimuml(long double, long double), fminimum_magl(long double, long double),
    fminimum_numl(long double, long double), fminimum_mag_numl(long double, long double),
    compoundnl(long double, long long), pownl(long double, long long),
    rootnl(long double, long long), fromfpl(long double, int, unsigned),
    fromfpxl(long double, int, unsigned), ufromfpl(long double, int, unsigned),
    ufromfpxl(long double, int, unsigned);
long llogbl(long double);
int canonicalizel(long double *, const long double *);
#endif
#endif

#if __STDC_VERSION__ >= 202311L
#define FP_INT_UPWARD 0
#define FP_INT_DOWNWARD 1
#define FP_INT_TOWARDZERO 2
#define FP_INT_TONEARESTFROMZERO 3
#define FP_INT_TONEAREST 4
#define issignaling(x) __builtin_issignaling(x)
#define issubnormal(x) __builtin_issubnormal(x)
#define iszero(x) __builtin_iszero(x)
#define iscanonical(x) ((void)(x), 1)
#define iseqsig(x, y) ((x) == (y))
float fadd(double, double), fsub(double, double), fmul(double, double), fdiv(double, double),
    ffma(double, double, double), fsqrt(double), faddl(long double, long double),
    fsubl(long double, long double), fmull(long double, long double),
    fdivl(long double, long double), ffmal(long double, long double, long double),
    fsqrtl(long double);
double daddl(long double, long double), dsubl(long double, long double),
    dmull(long double, long double), ddivl(long double, long double),
    dfmal(long double, long double, long double), dsqrtl(long double);
#endif
#endif
