#include <math.h>
#define MISSING NAN
static const double none = 0.0 / 0.0;
int equal(float x) { return x == NAN; } // reported
int unequal(double x) { return MISSING != x; } // reported
int ordered(float x) { return x < -NAN; } // reported
int call(float x) { return x == nan(""); } // reported
int named(double x) { return x == none; } // reported
int self(float x) { return x != x; }
int test(float x) { return isnan(x) || x == INFINITY; }
int constants(void) { return NAN != NAN; }
float select(float x) { return x == 0 ? NAN : x; }
