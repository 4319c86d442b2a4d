#include <float.h>
#include <math.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
struct range { float low, high; };
struct limits { float min, max; };
struct meter { double level; };

float peak(const float *x, int n) {
    float best = FLT_MIN; // reported
    for (int i = 0; i < n; i++) if (x[i] > best) best = x[i];
    return best;
}
double by_function(double x) { double m = DBL_MIN; m = fmax(m, x); return m; } // reported
float by_macro(float x) { float m; m = FLT_MIN; m = MAX(m, x); return m; } // reported
void add(struct meter *m, double x) { if (m->level < x) m->level = x; }
void reset(struct meter *m) { m->level = DBL_MIN; } // reported
void clear(struct range *r) { r->low = FLT_MAX; r->high = FLT_MIN; } // reported
struct limits empty(void) { float min_x = FLT_MAX, max_x = FLT_MIN; return (struct limits){min_x, max_x}; } // reported

struct limits positive = { FLT_MIN, FLT_MAX };
float magnitude(float x) { float m = FLT_MIN, a = fabsf(x); if (a > m) m = a; return 1 / m; }
float energy(float x) { float m = FLT_MIN; m = fmaxf(m, x * x); return 1 / m; }
float floor_of(float x) { if (x < FLT_MIN) x = FLT_MIN; return logf(x); }
float floor_by_function(float x) { x = fmaxf(x, FLT_MIN); return logf(x); }
float threshold(float x) { float tiny = FLT_MIN; if (x < tiny) x = tiny; return x; }
float sum(float x) { float total = FLT_MIN; total += x; return 1 / total; }
float lowest(float x) { float m = -FLT_MAX; if (x > m) m = x; return m; }
float floor_of_maximum(float x, float y) { if (y > x) x = y; if (x < FLT_MIN) x = FLT_MIN; return x; }
