#include <limits.h>
#include <math.h>
#include <stdint.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
void fail(void), update(float *);
struct motor { float duty; };

uint8_t constant(void) { return (uint8_t)256.0f; } // reported
uint8_t largest_constant(void) { return (uint8_t)255.9f; }
unsigned negative_constant(void) { return -1.0; } // reported
unsigned negative_fraction(void) { return (unsigned)-0.9; }
int not_a_number(void) { return (int)NAN; } // reported
int rounded_maximum(void) { return (int)(float)INT_MAX; } // reported
static int32_t q31[] = { (int32_t)(1.0 * 2147483648.0) }; // reported
_Bool truth(void) { return -5.0; }
int unreachable(void) { if (0) return (int)1e30; return 1 ? 0 : (int)1e30; }

uint16_t heading(float y, float x) { return (uint16_t)(atan2f(y, x) * 10430.378f); } // reported
uint16_t wrapped(float y, float x) { return (uint16_t)(int32_t)(atan2f(y, x) * 10430.378f); }
uint16_t shifted(float y, float x) { return (atan2f(y, x) + 3.1415927f) * 10430.0f; }
uint16_t upper_half(float y, float x) { return atan2f(fabsf(y), x) * 10430.378f; }
uint16_t guarded(float y, float x) { if (y < 0) return 0; return atan2f(y, x) * 10430.378f; }
uint16_t variable(float y, float x, int is_valid) {
    float angle = atan2f(y, x);
    if (!is_valid) return 0;
    angle *= 57.3f;
    return lroundf(1) + (uint16_t)roundf(angle); // reported
}
uint16_t normalized(float y, float x) {
    float angle = atan2f(y, x);
    if (angle < 0) angle += 6.2831855f;
    return angle * 10430.0f;
}
uint16_t selected(float y, float x) { float a = atan2f(y, x); return (a < 0 ? a + 6.3f : a) * 100; }
uint8_t wave(float t) { return sinf(t) * 127; } // reported
uint8_t biased_wave(float t) { return 128 + sinf(t) * 127; }
uint8_t rectified(float t) { return fabsf(sinf(t)) * 255; }
uint8_t squared(float t) { return sinf(t) * sinf(t) * 255; }
uint8_t window(int i, int n) { return sin(M_PI * i / n) * 255; }
uint8_t blackman(float t) { return (0.42f - 0.5f * cosf(t) + 0.08f * cosf(2 * t)) * 255; }
uint8_t floored(float t) { return fmaxf(cosf(t), 0) * 255; }
uint8_t floored_by_macro(float t) { return MAX(cosf(t) * 255, 0); }
unsigned component(float radius, float t) { return radius * cosf(t); } // reported
unsigned coordinate(float radius, float t) { return 160 + radius * cosf(t); }
unsigned negated(float x) { return -fabsf(x); } // reported
unsigned negative_gain(unsigned n) { return n * -0.5f; } // reported
unsigned magnitude(float x) { if (x < 0) return -x; return x; }
unsigned wrong_branch(float x) { if (x < 0) return x; return 0; } // reported
unsigned difference(float a, float b) { return a - b; }
unsigned stored(void) { float x = -3; return x; } // reported
unsigned replaced(int c) { float x = -1; if (c) x = 3; return c ? x : 0; }
unsigned escaped(void) { float x = -1; update(&x); return x; }
unsigned sentinel(int n) {
    float last = -1; unsigned sum = 0;
    for (int i = 0; i < n; i++) { if (i) sum += (unsigned)last; last = i; }
    return sum;
}
unsigned other_case(int c, float x) { switch (c) { case 0: x = -1; break; case 1: return x; } return 0; }

int32_t clamp(float x) { if (x > 2147483647.0f) x = 2147483647.0f; return (int32_t)x; } // reported
int32_t clamp_double(double x) { if (x > 2147483647.0) x = 2147483647.0; return (int32_t)x; }
int32_t clamp_below(float x) { if (x > 2147483520.0f) x = 2147483520.0f; return (int32_t)x; }
int32_t clamp_inclusive(float x) { if (x >= INT_MAX) x = INT_MAX; return x; } // reported
int32_t check(float x) { if (x > INT_MAX || x < INT_MIN) fail(); return x; } // reported
int32_t check_exclusive(float x) { if (x >= INT_MAX) return INT_MAX; return x; }
int32_t check_reversed(float x) { return INT_MAX >= x ? (int32_t)x : 0; } // reported
int32_t check_magnitude(float x) { if (fabsf(x) > INT_MAX) return 0; return x; } // reported
int64_t check_wide(double d) { return d <= INT64_MAX ? (int64_t)d : 0; } // reported
int64_t check_wide_exclusive(double d) { return d < 0x1p63 && d >= -0x1p63 ? (int64_t)d : 0; }
uint64_t check_long_double(long double d) { return d <= UINT64_MAX ? (uint64_t)d : 0; }
int32_t check_twice(float x) { if (x > INT_MAX || x > 1e6f) return 0; return x; }
int32_t check_then_exclude(float x) { if (x > INT_MAX || x == 0x1p31f) return 0; return x; }
int32_t library_clamp(float x) { return fmaxf(fminf(x, INT_MAX), INT_MIN); } // reported
int32_t macro_clamp(float x) { return MIN(MAX(x, INT_MIN), INT_MAX); } // reported
int32_t member(struct motor *m) { if (m->duty > INT_MAX) m->duty = INT_MAX; return m->duty; } // reported
int16_t full_scale(float x) { if (x > 1) x = 1; if (x < -1) x = -1; return x * 32768; } // reported
int16_t below_full_scale(float x) { if (x > 1) x = 1; if (x < -1) x = -1; return x * 32767; }
uint8_t scaled_down(float x) { if (x > 1000) x = 1000; return x / 4; }
void block(int32_t *out, const float *in, int n) {
    float limit = INT_MAX;
    for (int i = 0; i < n; i++) {
        float x = in[i];
        if (x > limit) x = limit; else if (x < -limit) x = -limit;
        out[i] = (int32_t)rintf(x); // reported
    }
}
