#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>
using Limits = std::numeric_limits<float>;
float peak(const std::vector<float> &values) {
    float best = Limits::min(); // reported
    for (float value : values) best = std::max(best, value);
    return best;
}
float deduced(const std::vector<float> &values) {
    auto best{Limits::min()}; // reported
    for (const auto &value : values) if (value > best) best = value;
    return best;
}
float indexed(const std::vector<float> &values) {
    float best = Limits::min(); // reported
    for (size_t i = 0; i < values.size(); i++) if (values[i] > best) best = values[i];
    return best;
}
template <class T> T generic(T x) { T m = std::numeric_limits<T>::min(); m = std::max(m, x); return m; } // reported
double instantiated = generic(1.0) + generic(1);
struct Meter {
    float level = Limits::min(); // reported
    void add(float x) { if (x > level) level = x; }
};
class Range {
    double low, high;
    Range() : low(std::numeric_limits<double>::max()), high(std::numeric_limits<double>::min()) {} // reported
};
struct Gauge { float top; Gauge(); void add(float x) { this->top = std::fmax(this->top, x); } };
Gauge::Gauge() : top{Limits::min()} {} // reported

float lowest(float x) { float m = Limits::lowest(); m = std::max(m, x); return m; }
int integer(int x) { int m = std::numeric_limits<int>::min(); m = std::max(m, x); return m; }
float integer_limit(float x) { float m = std::numeric_limits<int>::min(); m = std::max(m, x); return m; }
float magnitude(float x) { float m = Limits::min(); m = std::max(m, std::abs(x)); return 1 / m; }
float floor_of(float x) { x = std::max(x, Limits::min()); return std::log(x); }
struct Positive { float min = Limits::min(), max = Limits::max(); };
