#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>
uint32_t pointer(float x) { return *reinterpret_cast<uint32_t *>(&x); } // reported
uint32_t reference(float x) { return reinterpret_cast<uint32_t &>(x); } // reported
float from_bits(const uint32_t &bits) { return reinterpret_cast<const float &>(bits); } // reported
int c_style(float x) { return (int &)x; } // reported
int dereferenced(float *p) { return (int &)*p; } // reported
uint32_t through_void(float x) { return *static_cast<uint32_t *>(static_cast<void *>(&x)); } // reported
double element(std::vector<float> &v) { return *reinterpret_cast<double *>(v.data()); } // reported
struct Word { float value; uint32_t get() { return reinterpret_cast<uint32_t &>(value); } }; // reported
template <class To, class From> To pun(From x) { return *reinterpret_cast<To *>(&x); } // reported
int instantiated = pun<int>(1.0f);

uint32_t copied(float x) { uint32_t u; std::memcpy(&u, &x, 4); return u; }
std::byte byte(float x) { return *reinterpret_cast<std::byte *>(&x); }
char character(float x) { return reinterpret_cast<char &>(x); }
float part(std::complex<float> *z) { return reinterpret_cast<float *>(z)[1]; }
float parts(std::complex<float> &z) { return reinterpret_cast<float (&)[2]>(z)[0]; }
float untyped(void *p) { return *static_cast<float *>(p); }
float mutated(const float *p) { return *const_cast<float *>(p); }
int value(float x, float &r) { return (int)x + static_cast<int>(r) + (int)r + int(x) + (const int &)(x + 1); }
int temporary(float x) { return (const int &)x; }
float buffer(std::vector<std::byte> &v) { return *reinterpret_cast<float *>(v.data()); }
using Lanes = float __attribute__((vector_size(16)));
Lanes _mm_loadu_ps(const float *);
Lanes mask() { static const int32_t bits[4] = {-1}; return _mm_loadu_ps((const float *)bits); }
