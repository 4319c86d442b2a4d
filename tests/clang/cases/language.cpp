// Conversions in the constructs of C++. Clang's warnings are the expected findings.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <limits>
#include <vector>

struct Vec {
    float x, y;
    Vec(float x, float y = 0.1) : x(x), y(y) {}
    Vec(double both, int) :
        x(both),
        y{0.25} {}
    float scale = 0.3;
    operator float() const { return x; }
    Vec operator*(float k) const { return {x * k, y * k}; }
    double operator[](int) const { return x; }
    float length() const { return std::sqrt(x * x + y * y) + 0.5; }
};
struct Plain { float a; double b; int c; float d[2]; };
Vec operator+(const Plain &, double);
struct Base { float base; };
struct Derived : Base { double extra; };
template <class T> struct Pair { T a, b; Pair(T a, T b) : a(a), b(b) {} };

template <class T> T halve(T value) { return value * 0.5; }
template <class T, int N> struct Filter {
    T state;
    T step(T input) {
        return state = input * N + 0.1;
    }
    virtual void reset() { state = 0.7; }
    void never_used() { state = 0.9; }
};
template <class T> void independent(float f) {
    double d = f;
    T t = f * 0.25;
}
template <class T> T branch(T value) {
    if constexpr (sizeof(T) == 8) return value * 0.1;
    else return value;
}
template struct Filter<float, 3>;
constexpr double exact = 0.5, inexact = 0.1;
constexpr double square(double x) { return x * x; }
void take(const double &);

float use(Vec v, float f, double d, int i, float *p) {
    Vec a = v.operator*(d);
    Vec b = Plain{} +
        f;
    double from_conversion = v;
    float from_operator = v[0];
    halve(f);
    halve(d);
    branch(f);
    float c = exact;
    c = inexact;
    c = square(0.5);
    c = square(0.3);
    c = std::numeric_limits<double>::max();
    c = std::pow(f, 2);
    c = std::sqrt(i);
    c = std::sqrt(f);
    c = sin(f);
    take(f);
    auto lambda = [f](double x) -> float { return x + f; };
    lambda(f);
    auto generic = [](auto x) { return x * 1.5; };
    generic(f);
    i = static_cast<int>(d);
    i = f;
    c = float(d);
    d = double(f);
    if (f) i++;
    while (d && p) break;
    c = i ? f
          : d;
    printf("%f\n", f);
    printf("%d\n", d);
    (void)sizeof(f * 0.1);
    decltype(f * 0.1) unevaluated = 0;
    new float(d);
    std::vector<float> values;
    values.push_back(d);
    for (double each : values) d += each;
    for (float each : std::array<double, 1>{}) c += each;
    std::sort(values.begin(), values.end(), [](auto a, auto b) {
        return a * 0.1 < b;
    });
    return std::max<float>(f, 0.1);
}

float table[] = {
    0.5,
    0.1,
};
Plain plain[] = {
    {0.1, 0.1, 1, {0.5, 0.5}},
    {0.5, 0.1, 1, {0.5, 0.5}},
    0.5, 0.1f,
    1, 0.5,
    0.3,
};
Plain designated = {
    .b = 0.1,
    .d = {0.1},
};
Derived derived = {
    {0.1},
    0.1,
};
std::array<float, 2> elided = {
    0.5,
    0.1,
};
std::vector<float> listed = {
    0.5,
    0.1,
};
Pair<float> pairs[] = {
    {0.5, 0.5},
    {0.5, 0.1},
};
float braced{0.1};

#define SCALE(x) ((x) * 0.1)
#define PRODUCT(a, b) a * b
#define TWO_PI (2 * M_PI)
#define PRAGMA(text) _Pragma(#text)
#define IGNORE(flag) PRAGMA(GCC diagnostic push) PRAGMA(GCC diagnostic ignored flag)
#define RESTORE _Pragma("GCC diagnostic pop")
double macros(float f, double d) {
    d = SCALE(f);
    d = f * TWO_PI;
    f = PRODUCT(d,
                d);
    f = TWO_PI
        * d;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdouble-promotion"
    d = f;
#pragma GCC diagnostic pop
    d = f;
#if 0
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#endif
    d = f;
    IGNORE("-Wconversion")
    f = d;
    RESTORE
    f = d;
#line 900
    return f;
}
template <class T> float never_instantiated(T t, float f) {
    const int dependent = sizeof t, derived = dependent + 1, plain = 2;
    f = plain * 0.1;
    f = derived * 0.1;
    return f;
}
