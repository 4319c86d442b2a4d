#include <math.h>
int equal(float x, double y) { return x == y; } // reported
int unequal(float x, int i) { return i != x; } // reported
int pair(_Complex float z) { return z == 0; } // reported
int ordered(float x) { return x <= 1 || isnan(x); }
int integers(float x) { return (int)x == 1; }
