/* One operation a line, with what must stay silent below. */
float f, g;
double d, e;
long double ld;
_Complex double z;
_Bool b;
short s;
int i;
unsigned u;
long long ll;
unsigned long long ull;
const double half = 0.5;
double takes(double), fabs(double);
int variadic(int, ...);

void operations(void) {
    d = d + e;
    d = d - e;
    d = d * e;
    d = d / e;
    d *= e;
    d++;
    --d;
    f *= 0.1;
    i *= 0.3;
    i = d < e;
    i = d <= e;
    i = d > e;
    i = d >= e;
    i = d == e;
    i = d != e;
    b = d;
    d = f;
    f = d;
    d = s;
    d = i;
    d = u;
    d = ll;
    d = ull;
    i = d;
    u = (unsigned)d;
    ll = d;
    ull = d;
    i = (int)(i * 0.3);
    f = (float)(i / 3.0);
    d = takes(f);
    variadic(0, f);
    d = i ? f : 0.5;
    z = z + z;
    z = z * d;
    z *= d;
    z = d / z;
    z = z / z;
    d = half * e;
    i = __builtin_isgreater(d, e);
    i = __builtin_islessequal(f, d);
}

double silent(void) {
    d = e;
    d = -e;
    d = 1.0 / 3;
    d = half * 3;
    f = 0.1;
    f = f * g;
    f = (float)(1.0 / 3);
    d = takes(e);
    i = sizeof(d * e);
    d = 1 ? e : d * e;
    i = 0 && d < e;
    if (0)
        d = d * e;
    static double once = 2.0 * 3;
    return once;
}

void simplified(void) {
    d = e * 1;
    d = -1 * e;
    d *= -1;
    d = e / -1;
    d = e - 0;
    d = e + -0.0;
    d = -0.0 - e;
    d = e + 0;
    d = 0 - e;
    d = 2 * e;
    d = e * -2;
    d = e / 4;
    d /= 0.5;
    d = e / 3;
    d = e / 0;
    d = 1 / e;
    z = z * 2;
}

void truth_values(void) {
    d = i == 2;
    d = (double)(u < ull);
    d = i ? 1 : 0;
    d = b ? 1 : 0;
    d = (i & 1) ? 1 : 0;
    d = i ? 1 : -1;
    d = !i;
}

void classified(void) {
    i = __builtin_isinf_sign(d);
    i = __builtin_isunordered(d, e);
    i = __builtin_isunordered(f, d);
    i = __builtin_isunordered(d, 1.0);
    i = __builtin_isunordered(f, g);
    i = __builtin_isunordered(1.0, 2.0);
    i = __builtin_islessgreater(d, e);
    i = __builtin_isnan(d);
}

void compared_with_itself(double *p, volatile double v, struct pair { double x, y; } *s) {
    i = d != d;
    i = (d) == d;
    i = d < d;
    i = *p >= *p;
    i = s->x != s->x;
    i = s->x != s->y;
    i = v != v;
}

void fully_classified(void) { i = __builtin_fpclassify(0, 1, 2, 3, 4, d); }

void fully_classified_float(void) {
    i = __builtin_fpclassify(0, 1, 2, 3, 4, f);
}

void after_a_jump(void) {
    if (i)
        return;
    d = d * e;
    if (sizeof(int) == 4)
        return;
    d = d / e;
}

void after_two_jumps(void) {
    if (i)
        return;
    else if (u)
        goto end;
    else
        return;
    d = d / e;
end:
    d = d * e;
}

/* Only functions that are emitted count. */
static void inner(void) { d = d * e; }
static void outer(void) { inner(); }
static void unused_inner(void) { d = d * e; }
static inline void unused_outer(void) { unused_inner(), unused_outer(); }
static void defined_later(void);
static void ruled_out(void) { d = d * e; }
static void not_chosen(void) { d = d * e; }
static void chosen(void) { d = d * e; }
static void in_a_table(void) { d = d * e; }
static void cleans(int *p) { d = d * e; }
static void aliased(void) { d = d * e; }
__attribute__((used)) static void kept(void) { d = d * e; }
__attribute__((constructor(200))) static void starts(void) { d = d * e; }
inline void inline_only(void) { d = d * e; }
inline void exported(void) { d = d * e; }
extern void exported(void);
__attribute__((gnu_inline)) extern inline void gnu_inline_only(void) { d = d * e; }
__attribute__((gnu_inline)) inline void gnu_exported(void) { d = d * e; }
void (*table[])(void) = {in_a_table};
void other_name(void) __attribute__((alias("aliased")));

void caller(void) {
    __attribute__((cleanup(cleans))) int scoped;
    outer();
    defined_later();
    if (0)
        ruled_out();
    _Generic(f, default: not_chosen, float: chosen)();
}

void defined_later(void) { d = d * e; }
