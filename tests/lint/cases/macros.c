/* A macro's body is placed at its outermost use, and its arguments where they stand. */
#include "names.h"

#define GAIN 0.1
#define SCALE(x) ((x) * GAIN)
#define TWICE(x) (SCALE(x) + SCALE(g))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define STORE(to, from) to = from
#define JOIN(a, b) a##b

void cases(void) {
    f = GAIN;
    f = SCALE(f);
    f = TWICE(
        f);
    f = MAX(f,
            d);
    i = MAX(i, f);
    STORE(f,
          d);
    STORE(i, JOIN(1, .5));
    f = JOIN(1e, 40f);
	d =	f;
    d = /* é */ f;
    d = \
        f;
#line 500
    d = f;
}
