#include <complex.h>
#include <math.h>
#include <stdlib.h>
int truncated(float x) { return abs(x); } // reported
long wide(double x) { return llabs(x - 1); } // reported
double integer(int delta) { return fabs(delta); } // reported
float narrowed(double x) { return fabsf(x); } // reported
float difference(float x, double y) { return fabsf(x - y); } // reported
double extended(long double x) { return fabs(x); } // reported
double real_part(double complex z) { return fabs(z); } // reported
double real(double x) { return cabs(x); } // reported
float narrowed_pair(double complex z) { return cabsf(z); } // reported
double widened(float x) { return fabs(x); }
int cast(float x) { return abs((int)x); }
double cast_integer(int i) { return fabs((double)i); }
float exact(float x, int i) { return fabsf(x - i) + abs(i); }
