/* The keywords, types and device functions of CUDA and HIP, for a machine without a toolkit. */
#pragma once
#pragma GCC system_header

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef __HIP__
#define __HIPCC__ 1
#define __RUNTIME(name) hip##name
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) \
    kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define __HIP_PLATFORM_AMD__ 1
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#else
#define __CUDACC__ 1
#define CUDA_VERSION 12000
#define CUDART_VERSION 12000
#define __RUNTIME(name) cuda##name
#endif

/* The C++ library's configuration header declares host functions. */
#include <cstddef>

/* These precede the C++ library, which imports them into `std`. */
extern "C" {
__device__ int printf(const char *, ...) __attribute__((format(printf, 1, 2))), abs(int);
__device__ void *malloc(size_t), free(void *), *memcpy(void *, const void *, size_t),
    *memset(void *, int, size_t), __assert_fail(const char *, const char *, unsigned, const char *);
__device__ long labs(long), clock();
__device__ long long llabs(long long);
}
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
namespace std {
__device__ long abs(long);
__device__ long long abs(long long);
}
using std::abs;
/* `math.h` includes parts of these, which other headers declare again for the host. */
#include <algorithm>
#include <limits>
#include <new>
#pragma clang force_cuda_host_device begin
#include <math.h>
#include "__floatty_extremes.h"

#ifdef __HIP__
/* HIP's vectors have operators, and constructors that convert their arguments explicitly. */
#define __VECTOR_OPERATOR(V, op) friend V operator op(V, V); V &operator op##=(V);
#define __VECTOR_MEMBERS(V, T) \
    V() = default; \
    template <class... Lanes, class = decltype(__accept(static_cast<T>(Lanes())...))> V(Lanes...); \
    __VECTOR_OPERATOR(V, +) __VECTOR_OPERATOR(V, -) __VECTOR_OPERATOR(V, *) __VECTOR_OPERATOR(V, /) \
    friend V operator-(V); friend bool operator==(V, V); friend bool operator!=(V, V);
template <class... Types> void __accept(Types...);
#else
#define __VECTOR_MEMBERS(V, T)
#endif
#define __VECTORS(T, name) \
    struct name##1 { T x; __VECTOR_MEMBERS(name##1, T) }; \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; __VECTOR_MEMBERS(name##2, T) }; \
    struct name##3 { T x, y, z; __VECTOR_MEMBERS(name##3, T) }; \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; __VECTOR_MEMBERS(name##4, T) }; \
    name##1 make_##name##1(T); \
    name##2 make_##name##2(T, T); \
    name##3 make_##name##3(T, T, T); \
    name##4 make_##name##4(T, T, T, T);
__VECTORS(signed char, char) __VECTORS(unsigned char, uchar)
__VECTORS(short, short) __VECTORS(unsigned short, ushort)
__VECTORS(int, int) __VECTORS(unsigned, uint)
__VECTORS(long, long) __VECTORS(unsigned long, ulong)
__VECTORS(long long, longlong) __VECTORS(unsigned long long, ulonglong)
__VECTORS(float, float) __VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    operator uint3() const;
};

#define __MATH(name) \
    extern "C" double name(double) noexcept; \
    extern "C" float name##f(float) noexcept; \
    float name(float);
__MATH(rsqrt) __MATH(rcbrt) __MATH(sinpi) __MATH(cospi) __MATH(erfinv) __MATH(erfcinv)
__MATH(erfcx) __MATH(normcdf) __MATH(normcdfinv) __MATH(cyl_bessel_i0) __MATH(cyl_bessel_i1)
#define __NORMS(T, suffix) \
    T rhypot##suffix(T, T), norm3d##suffix(T, T, T), rnorm3d##suffix(T, T, T), \
        norm4d##suffix(T, T, T, T), rnorm4d##suffix(T, T, T, T); \
    void sincospi##suffix(T, T *, T *);
__NORMS(float, f) __NORMS(double, )
float fdividef(float, float);
void sincos(float, float *, float *);

/* glibc declares these names too, so the declarations must agree with its own. */
extern "C" {
float __expf(float) noexcept, __exp10f(float) noexcept, __logf(float) noexcept,
    __log2f(float) noexcept, __log10f(float) noexcept, __sinf(float) noexcept,
    __cosf(float) noexcept, __tanf(float) noexcept, __powf(float, float) noexcept;
void __sincosf(float, float *, float *) noexcept;
}
#pragma clang force_cuda_host_device end

/* The types that Clang gives these calls with a toolkit. */
__device__ float pow(float, int);
__device__ double pow(double, int);
namespace std { using ::pow; }

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;

__device__ float __fdividef(float, float), __saturatef(float), __int_as_float(int),
    __uint_as_float(unsigned), __frsqrt_rn(float);
#define __ROUNDED(Result, name, ...) \
    __device__ Result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), \
        name##_rd(__VA_ARGS__);
#define __ARITHMETIC(T, prefix) \
    __ROUNDED(T, prefix##add, T, T) __ROUNDED(T, prefix##sub, T, T) \
    __ROUNDED(T, prefix##mul, T, T) __ROUNDED(T, prefix##div, T, T) \
    __ROUNDED(T, prefix##rcp, T) __ROUNDED(T, prefix##sqrt, T)
__ARITHMETIC(float, __f) __ARITHMETIC(double, __d)
__ROUNDED(float, __fmaf, float, float, float) __ROUNDED(double, __fma, double, double, double)
__ROUNDED(int, __float2int, float) __ROUNDED(unsigned, __float2uint, float)
__ROUNDED(long long, __float2ll, float) __ROUNDED(float, __int2float, int)
__ROUNDED(float, __uint2float, unsigned) __ROUNDED(float, __double2float, double)
__ROUNDED(int, __double2int, double) __ROUNDED(unsigned, __double2uint, double)
__ROUNDED(long long, __double2ll, double) __ROUNDED(unsigned long long, __double2ull, double)
__ROUNDED(unsigned long long, __float2ull, float) __ROUNDED(float, __ll2float, long long)
__ROUNDED(float, __ull2float, unsigned long long) __ROUNDED(double, __int2double, int)
__ROUNDED(double, __uint2double, unsigned) __ROUNDED(double, __ll2double, long long)
__ROUNDED(double, __ull2double, unsigned long long)
__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ long long __double_as_longlong(double), clock64();
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);
__device__ int __popc(unsigned), __popcll(unsigned long long), __clz(int), __clzll(long long),
    __ffs(int), __ffsll(long long), __mul24(int, int), __mulhi(int, int), __all_sync(unsigned, int),
    __any_sync(unsigned, int), __all(int), __any(int), __syncthreads_count(int),
    __syncthreads_and(int), __syncthreads_or(int);
__device__ unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __byte_perm(unsigned, unsigned, unsigned), __ballot_sync(unsigned, int), __ballot(int),
    __activemask(), __fns(unsigned, unsigned, int), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned), __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned), __isGlobal(const void *), __isShared(const void *);
__device__ unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);
__device__ size_t __cvta_generic_to_shared(const void *), __cvta_generic_to_global(const void *);
__device__ int __dp4a(int, int, int);
__device__ void __syncwarp(unsigned = ~0u), __threadfence(), __threadfence_block(),
    __threadfence_system(), __trap(), __brkpt(), __nanosleep(unsigned);
#ifdef __HIP__
__device__ void __syncthreads();
#endif

#include "__floatty_memory.h"
#define __SCOPED(name, ...) \
    template <class T> __device__ T name(__VA_ARGS__); \
    template <class T> __device__ T name##_block(__VA_ARGS__); \
    template <class T> __device__ T name##_system(__VA_ARGS__);
#define __ATOMIC(name) __SCOPED(atomic##name, T *, __undeduced<T>)
__ATOMIC(Add) __ATOMIC(Sub) __ATOMIC(Exch) __ATOMIC(Min) __ATOMIC(Max) __ATOMIC(Inc) __ATOMIC(Dec)
__ATOMIC(And) __ATOMIC(Or) __ATOMIC(Xor)
__SCOPED(atomicCAS, T *, __undeduced<T>, __undeduced<T>)
#define __SHUFFLE(name) \
    template <class T> __device__ T name(T, int, int = 32); \
    template <class T> __device__ T name##_sync(unsigned, T, int, int = 32);
__SHUFFLE(__shfl) __SHUFFLE(__shfl_up) __SHUFFLE(__shfl_down) __SHUFFLE(__shfl_xor)
template <class T> __device__ T __ldg(const T *);
template <class T> __device__ unsigned __match_any_sync(unsigned, T);
template <class T> __device__ unsigned __match_all_sync(unsigned, T, int *);
#define __REDUCE(name) template <class T> __device__ T __reduce_##name##_sync(unsigned, T);
__REDUCE(add) __REDUCE(min) __REDUCE(max) __REDUCE(and) __REDUCE(or) __REDUCE(xor)

#include "__floatty_runtime.h"

/* A fetch names its texture by an object or, before CUDA 12, by a reference. */
template <class T, int = 1, int = 0> struct texture : __RUNTIME(TextureDesc) {
    __RUNTIME(ChannelFormatDesc) channelDesc;
    int normalized;
};
template <class T, int mode> struct __texel { typedef T type; };
#define __NORMALIZED(T, Result) \
    template <> struct __texel<T, __RUNTIME(ReadModeNormalizedFloat)> { typedef Result type; };
__NORMALIZED(unsigned char, float) __NORMALIZED(uchar2, float2) __NORMALIZED(uchar4, float4)
__NORMALIZED(unsigned short, float) __NORMALIZED(short, float) __NORMALIZED(ushort4, float4)
#define __FETCH(name, ...) \
    template <class T> __device__ T name(__RUNTIME(TextureObject_t), __VA_ARGS__); \
    template <class T, int rank, int mode> \
    __device__ typename __texel<T, mode>::type name(const texture<T, rank, mode> &, __VA_ARGS__);
__FETCH(tex1Dfetch, int) __FETCH(tex1D, float) __FETCH(tex2D, float, float)
__FETCH(tex3D, float, float, float) __FETCH(tex1DLayered, float, int)
__FETCH(tex2DLayered, float, float, int) __FETCH(tex2DLod, float, float, float)
__FETCH(texCubemap, float, float, float)
#define __SURFACE(name, ...) \
    template <class T> __device__ T name##read(__RUNTIME(SurfaceObject_t), __VA_ARGS__, int = 0); \
    template <class T> __device__ void name##read(T *, __RUNTIME(SurfaceObject_t), __VA_ARGS__, int = 0); \
    template <class T> __device__ void name##write(T, __RUNTIME(SurfaceObject_t), __VA_ARGS__, int = 0);
__SURFACE(surf1D, int) __SURFACE(surf2D, int, int) __SURFACE(surf3D, int, int, int)
