#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <vector>
struct Point { float x, y; };
struct Gauge { explicit Gauge(float); };
void show(const double &ratio);
float duty(int high, int period) { return high / period; } // reported
float cast(int high, int period) { return static_cast<float>(high / period); } // reported
float functional(int high, int period) { return float(high / period); } // reported
double mean(const std::vector<int> &v, size_t sum) { return sum / v.size(); } // reported
double root(double x) { return std::pow(x, 1 / 3); } // reported
float float_root(float x) { return std::pow(x, 1 / 3); } // reported
double blocks(int n) { return std::ceil(n / 8); } // reported
void bound(int done, int total) { show(done / total); } // reported
float referenced(const int &done, int &total) { return done / total; } // reported
Gauge gauge(int done, int total) { return Gauge(done / total); } // reported
template <class T> double ratio(T a, T b) { return a / b; } // reported
double instantiated = ratio(1, 2) + ratio(1.0, 2.0);
struct Meter {
    int done, total;
    float default_share = done / total; // reported
    float share;
    Meter(int a, int b) : share(a / b) {} // reported
    float get() const { return this->done / total; } // reported
};
auto lambda = [](int a, int b) -> float { return a / b; }; // reported
constexpr float celsius = 5 / 9; // reported
float seconds(std::chrono::milliseconds t) { return t.count() / 1000; } // reported

float exact(int high, int period) { return static_cast<float>(high) / period; }
float intended(int a, int b) { return static_cast<int>(a / b); }
float intended_functional(int a, int b) { return int(a / b); }
double floored(int a, int b) { return std::floor(a / b); }
double bits(int a, int b) { return std::log2(a / b); }
auto deduced(int a, int b) { return a / b; }
int limited(int a, int b) { return std::min(a / b, 100); }
int magnitude(int a, int b) { return std::abs(a / b); }
template <class T> T generic(T a, T b) { return a / b; }
float generic_use = generic(1.0f, 2.0f) + generic(4, 2);
template <class T> T half(int n) { return T(n) / 2; }
float half_use = half<float>(3);
Point centre(int width, int height) { return {static_cast<float>(width / 2), static_cast<float>(height / 2)}; }
double durations(std::chrono::duration<double> a, std::chrono::seconds b) { return a / b; }
