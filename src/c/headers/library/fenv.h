#ifndef __FLOATTY_FENV_H
#define __FLOATTY_FENV_H
#include <__features.h>
typedef struct { unsigned __state[8]; } fenv_t;
typedef struct { unsigned __state[2]; } femode_t;
typedef unsigned fexcept_t;

#define FE_INVALID 1
#define FE_DIVBYZERO 4
#define FE_OVERFLOW 8
#define FE_UNDERFLOW 16
#define FE_INEXACT 32
#define FE_ALL_EXCEPT 61
#define FE_TONEAREST 0
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00
#define FE_DFL_ENV ((const fenv_t *)-1)
#define FE_DFL_MODE ((const femode_t *)-1)

int feclearexcept(int), feraiseexcept(int), fesetexcept(int), fetestexcept(int), fesetround(int);
int fegetround(void);
int fegetexceptflag(fexcept_t *, int);
int fesetexceptflag(const fexcept_t *, int), fetestexceptflag(const fexcept_t *, int),
    fegetenv(fenv_t *), feholdexcept(fenv_t *), fesetenv(const fenv_t *),
    feupdateenv(const fenv_t *);
int fegetmode(femode_t *);
int fesetmode(const femode_t *);
#endif
