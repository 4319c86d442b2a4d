/* cuRAND's device functions. */
#pragma once
#pragma GCC system_header

#define __GENERATOR(name) typedef struct name { unsigned __state[12]; } name##_t;
__GENERATOR(curandStateXORWOW) __GENERATOR(curandStateMRG32k3a) __GENERATOR(curandStatePhilox4_32_10)
typedef curandStateXORWOW curandState, curandState_t;
template <class State>
__device__ void curand_init(unsigned long long, unsigned long long, unsigned long long, State *);
#define __SAMPLE(Result, name, ...) template <class State> __device__ Result name(State *, ##__VA_ARGS__);
__SAMPLE(unsigned, curand) __SAMPLE(uint4, curand4) __SAMPLE(unsigned, curand_poisson, double)
__SAMPLE(float, curand_uniform) __SAMPLE(float4, curand_uniform4) __SAMPLE(double, curand_uniform_double)
__SAMPLE(float, curand_normal) __SAMPLE(float2, curand_normal2) __SAMPLE(float4, curand_normal4)
__SAMPLE(double, curand_normal_double) __SAMPLE(double2, curand_normal2_double)
__SAMPLE(float, curand_log_normal, float, float) __SAMPLE(double, curand_log_normal_double, double, double)
