/* Built-in functions, declarations and statements. */
#include "names.h"

double cases(void) {
    __builtin_isgreater(f, d);
    __builtin_isgreater(f, i);
    __builtin_isnan(f);
    __builtin_isnan(p);
    __builtin_signbit(f);
    __builtin_fpclassify(1,2,3,4,5,f);
    __builtin_sqrt(f);
    __builtin_constant_p(f*d);
    __builtin_classify_type(f);
    __builtin_expect(f,1);
    __builtin_complex(f,f);
    {int v[(int)(f*d)];}
    sizeof(int[(int)(f*d)]);
    switch ((int)(f*d)) { case (int)(1.0f*2.0): ; }
    {enum {Z = (int)(1.0f*2.0)};}
    _Static_assert(1.0f*2.0 > 1, "");
    {static double sd = 1.0f; static int si = 2.5; static int sj = 1.5*2; static float sf = 0.1;}
    __asm__("" :: "x"(f*d));
    for (;f;f*d);
    do ; while (f);
    __atomic_store_n(&i, f, 0);
    __c11_atomic_store(&af, d, 0);
    __sync_fetch_and_add(&i, f);
}
