#include <complex>
#include <vector>
bool referenced(const float &x, const float &y) { return x == y; } // reported
bool element(const std::vector<double> &v) { return v[0] not_eq v[1]; } // reported
template <class T> bool generic(T x, T y) { return x == y; } // reported
bool instantiated = generic(1.0f, 2.0f);

bool containers(const std::vector<float> &a, const std::vector<float> &b) { return a == b; }
bool pointers(const float *a, const float *b) { return a == b; }
