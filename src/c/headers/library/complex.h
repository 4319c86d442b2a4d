#ifndef __FLOATTY_COMPLEX_H
#define __FLOATTY_COMPLEX_H
#include <__features.h>
#define complex _Complex
#define _Complex_I (__extension__ 1.0iF)
#define I _Complex_I

#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
float cabsf(_Complex float), cargf(_Complex float), cimagf(_Complex float), crealf(_Complex float);
_Complex float cacosf(_Complex float), casinf(_Complex float), catanf(_Complex float),
    cacoshf(_Complex float), casinhf(_Complex float), catanhf(_Complex float),
    ccosf(_Complex float), csinf(_Complex float), ctanf(_Complex float), ccoshf(_Complex float),
    csinhf(_Complex float), ctanhf(_Complex float), cexpf(_Complex float), clogf(_Complex float),
    csqrtf(_Complex float), conjf(_Complex float), cprojf(_Complex float),
    cpowf(_Complex float, _Complex float);
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
double cabs(_Complex double), carg(_Complex double), cimag(_Complex double), creal(_Complex double);
_Complex double cacos(_Complex double), casin(_Complex double), catan(_Complex double),
    cacosh(_Complex double), casinh(_Complex double), catanh(_Complex double),
    ccos(_Complex double), csin(_Complex double), ctan(_Complex double), ccosh(_Complex double),
    csinh(_Complex double), ctanh(_Complex double), cexp(_Complex double), clog(_Complex double),
    csqrt(_Complex double), conj(_Complex double), cproj(_Complex double),
    cpow(_Complex double, _Complex double);
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
long double cabsl(_Complex long double), cargl(_Complex long double), cimagl(_Complex long double),
    creall(_Complex long double);
_Complex long double cacosl(_Complex long double), casinl(_Complex long double),
    catanl(_Complex long double), cacoshl(_Complex long double), casinhl(_Complex long double),
    catanhl(_Complex long double), ccosl(_Complex long double), csinl(_Complex long double),
    ctanl(_Complex long double), ccoshl(_Complex long double), csinhl(_Complex long double),
    ctanhl(_Complex long double), cexpl(_Complex long double), clogl(_Complex long double),
    csqrtl(_Complex long double), conjl(_Complex long double), cprojl(_Complex long double),
    cpowl(_Complex long double, _Complex long double);
#endif
