#include <math.h>
int nan_test(float x) { return isnan(x); } // reported
int infinity_test(double x) { return isinf(x); } // reported
int finite_test(double x) { return isfinite(x); } // reported
int unordered(float x, float y) { return isunordered(x, y); } // reported
int self(const float *x) { return x[1] != x[1]; } // reported
int classify(float x) { return fpclassify(x) == FP_NAN; } // reported
float infinity(void) { return -INFINITY; } // reported
float quiet(void) { return NAN; } // reported
double parsed(void) { return nan("1"); } // reported
int subnormal(float x) { return fpclassify(x) == FP_SUBNORMAL; }
int neighbors(const float *x) { return x[0] != x[1]; }
int is_exact(double d) { return (float)d == d; }
int sign(float x) { return signbit(x) || isless(x, 1); }
float next(void);
int calls(void) { return next() == next(); }
