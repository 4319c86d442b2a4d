/* Scalars beside vectors. */
#include "names.h"

typedef float v4 __attribute__((vector_size(16)));
typedef double w4 __attribute__((vector_size(32)));
typedef float e4 __attribute__((ext_vector_type(4)));
typedef double x4 __attribute__((ext_vector_type(4)));
typedef int i4 __attribute__((ext_vector_type(4)));

void cases(v4 a, w4 w, e4 e, x4 x, i4 n) {
    a * 2.0;
    a * f;
    a * s;
    w * f;
    w * i;
    e * 2.0;
    e * 0.1;
    e * d;
    e * i;
    x * f;
    e = d;
    e = 0.1;
    e = i;
    x = f;
    n = f;
    e *= d;
    e *= 0.1;
    e *= i;
    x *= f;
    (v4){d, 0.1, i, f};
    e.x * d;
    (e4)d;
}
