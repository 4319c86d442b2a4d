// The expected lines are those with `.f64` arithmetic in Clang's PTX.
#ifndef __device__
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __global__ __attribute__((global))
#endif
static __device__ float unused(float x) { return x * 0.1; }
static __device__ float used(float x) { return x * 0.2; }
__device__ float exported(float x) { return x * 0.3; }
inline __host__ __device__ float host_only(float x) { return x * 0.4; }
inline __host__ __device__ float both(float x) { return x * 0.6; }
constexpr float implicit(float x) { return x * 0.7; }
template <class T> __global__ void fill(T *p) { *p = *p + 0.8; }
template __global__ void fill(float *);
__global__ void kernel(float *p, double *d) {
    p[0] = p[1] * 2.0;
    p[2] = p[3] > 0.5 ? p[4] : p[5];
    p[6] *= 0.9;
    p[7] = used(p[8]) + both(p[9]) + implicit(p[10]);
    d[0] = d[1];
    d[2] = d[3] + d[4];
    p[11] = p[12] * float(0.1 * 3);
}
float host(float x) { return host_only(x) * 0.1; }
