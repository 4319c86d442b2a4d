#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
using std::numeric_limits;
void adjust(float &), view(const float &);
uint16_t heading(float y, float x) { return static_cast<uint16_t>(std::atan2(y, x) * 10430.378f); } // reported
uint8_t wave(float t) { return uint8_t(std::sin(t) * 127); } // reported
unsigned negative(float x) { return static_cast<unsigned>(-std::abs(x)); } // reported
uint8_t clamped(float x) { return static_cast<uint8_t>(std::clamp(x, 0.0f, 256.0f)); } // reported
int16_t sample(float x) { return static_cast<int16_t>(std::clamp(x, -1.0f, 1.0f) * 32768); } // reported
int16_t nested(float x) { return std::max(-1.0f, std::min(x, 1.0f)) * 32768; } // reported
int limit(float x) { return std::min(x, static_cast<float>(numeric_limits<int>::max())); } // reported
int explicit_limit(float x) { return std::min<float>(x, numeric_limits<int>::max()); } // reported
int infinite() { return static_cast<int>(numeric_limits<float>::infinity()); } // reported
int largest() { return numeric_limits<double>::max(); } // reported
int checked(float x) {
    if (x > numeric_limits<int>::max()) return numeric_limits<int>::max();
    return static_cast<int>(x); // reported
}
template <class T> T saturate(float x) {
    if (x > numeric_limits<T>::max()) return numeric_limits<T>::max();
    return static_cast<T>(x); // reported
}
int instantiated = saturate<int>(1);
struct Compass { uint8_t angle; Compass(float t) : angle(std::cos(t) * 100) {} }; // reported
unsigned viewed(float t) { float x = std::sin(t); view(x); return x * 100; } // reported

uint8_t byte(float x) { return static_cast<uint8_t>(std::clamp(x, 0.0f, 255.0f)); }
int16_t full_scale(float x) { return static_cast<int16_t>(std::clamp(x, -1.0f, 1.0f) * 32767); }
uint8_t rectified(float t) { return static_cast<uint8_t>(std::abs(std::sin(t)) * 255); }
uint8_t floored(float t) { return std::max(0.0f, std::sin(t)) * 255; }
uint16_t wrapped(float t) { return static_cast<uint16_t>(static_cast<int>(std::sin(t) * 100)); }
int strict(float x) { if (x >= numeric_limits<int>::max()) return 0; return static_cast<int>(x); }
int wide(double x) { if (x > numeric_limits<int>::max()) return 0; return static_cast<int>(x); }
unsigned adjusted(float t) { float x = std::sin(t); adjust(x); return x * 100; }
unsigned aliased(float t) { float x = std::sin(t); float &r = x; r += 1; return x * 100; }
unsigned aliased_early(float t) { float x; float &r = x; x = std::sin(t); r += 1; return x * 100; }
unsigned captured(float t) { float x = std::sin(t); [&] { x += 1; }(); return x * 100; }
unsigned captured_early(float t) { float x; auto shift = [&] { x += 1; }; x = std::sin(t); shift(); return x * 100; }
unsigned swapped(float t, float y) { float x = std::sin(t); std::swap(x, y); return x * 100; }
unsigned parenthesized(float t) { float x = std::sin(t); adjust((x)); return x * 100; }
unsigned selected(float t, float y, bool c) { float x = std::sin(t); adjust(c ? x : y); return x * 100; }
struct Handle { float &value; void shift(); };
unsigned aggregate(float t) { float x = std::sin(t); Handle h{x}; h.shift(); return x * 100; }
unsigned field(float t) { struct { float x; } s; s.x = std::sin(t); adjust(s.x); return s.x * 100; }
struct Oscillator { float x; void shift(); unsigned get(float t) { x = std::sin(t); shift(); return x * 100; } };
unsigned object(float t) { Oscillator o; o.x = std::sin(t); o.shift(); return o.x * 100; }
template <class T> T discarded() { if constexpr (numeric_limits<T>::is_integer) return 0; else return T(1e30); }
template <class T> T branch() { return numeric_limits<T>::is_integer ? T(0) : T(1e30); }
template <class T> T dead() { if (numeric_limits<T>::is_integer) return 0; return T(1e30); }
int uses = discarded<int>() + branch<int>() + dead<int>();
