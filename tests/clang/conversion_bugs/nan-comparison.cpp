#include <cmath>
#include <limits>
using Limits = std::numeric_limits<float>;
constexpr double missing = std::numeric_limits<double>::quiet_NaN();
bool quiet(float x) { return x == Limits::quiet_NaN(); } // reported
bool signaling(const float &x) { return x != Limits::signaling_NaN(); } // reported
bool macro(float x) { return x == NAN; } // reported
bool function(double x) { return x == std::nan(""); } // reported
bool named(double x) { return x == missing; } // reported
bool cast(float x) { return x != static_cast<float>(missing); } // reported
struct Cell { static constexpr float empty = NAN; float value; bool is_empty() { return value == empty; } }; // reported
template <class T> bool generic(T x) { return x == std::numeric_limits<T>::quiet_NaN(); } // reported
bool instantiated = generic(1.0f);

bool test(float x) { return std::isnan(x) || x != x || x == Limits::infinity(); }
bool integer(int x) { return x == std::numeric_limits<int>::quiet_NaN(); }
struct Slot { float value = NAN; bool holds(float x) { return x == value; } };
struct Fixed { const float value = NAN; bool holds(float x) const { return x == value; } };
bool defaulted(float x, const float other = NAN) { return x == other; }
