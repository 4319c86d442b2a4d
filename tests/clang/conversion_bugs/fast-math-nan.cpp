#include <cmath>
#include <limits>
bool nan_test(float x) { return std::isnan(x); } // reported
bool infinity_test(const double &x) { return std::isinf(x); } // reported
bool finite_test(double x) { using std::isfinite; return isfinite(x); } // reported
bool unordered(float x, float y) { return std::isunordered(x, y); } // reported
bool classify(float x) { return std::fpclassify(x) == FP_NAN; } // reported
float infinity() { return -std::numeric_limits<float>::infinity(); } // reported
float quiet() { return std::numeric_limits<float>::quiet_NaN(); } // reported
float macro() { return INFINITY; } // reported
struct Cell {
    float value = NAN; // reported
    bool is_empty() const { return value != value; } // reported
};
template <class T> bool generic(T x) { return std::isnan(x); } // reported
bool instantiated = generic(1.0f);

bool integer(int x) { return std::isnan(x); }
int no_infinity() { return std::numeric_limits<int>::infinity(); }
float largest() { return std::numeric_limits<float>::max(); }
bool sign(float x) { return std::signbit(x); }
namespace own { bool isnan(float); }
bool by_bits(float x) { return own::isnan(x); }
#pragma float_control(precise, on)
bool precise(float x) { return x != x; }
