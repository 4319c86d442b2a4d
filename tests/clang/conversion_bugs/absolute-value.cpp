#include <cmath>
#include <complex>
#include <cstdlib>
int truncated(float x) { return ::abs(x); } // reported
long wide(double x) { return std::labs(x - 1); } // reported
float narrowed(const double &x) { return fabsf(x); } // reported
double extended(long double x) { return ::fabs(x); } // reported
template <class T> T generic(T x) { return abs(x); } // reported
float instantiated = generic(1.5f) + generic(1);

float overloaded(float x, double d, long l) { return std::abs(x) + std::abs(d) + std::abs(l); }
float imported(float x) { using std::abs; return abs(x); }
double modulus(std::complex<double> z) { return std::abs(z) + abs(z); }
long double precise(long double x) { return std::fabs(x); }
int cast(float x) { return std::abs(static_cast<int>(x)); }
struct Fixed { static int abs(int); int get(float x) { return abs(x); } };
template <class T> T any(T x) { return std::fabs(x); }
int any_use = any(1.0f) + any(1.0);
