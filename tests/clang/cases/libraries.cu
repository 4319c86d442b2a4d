// The expected lines are those with `.f64` arithmetic in nvcc's PTX.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <malloc.h>
#include <string>

namespace cg = cooperative_groups;

__device__ float exported(float x) { return x * 0.1; }
__device__ float called(float x) { return x * 0.2; }
template <class T> __global__ void scale(T *out, const T *in) {
    float x = (float)__ldcs(in + threadIdx.x);
    __stcs(out, (T)(float)(x * 0.3));
    out[1] = in[1] * in[2];
    out[2] = 0.4;
}
__global__ void reduce(float *p, half2 *pairs, cudaTextureObject_t texture) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    p[0] = cg::reduce(warp, p[1], cg::plus<float>()) * 0.6;
    p[2] = __half22float2(pairs[0]).x + 0.7;
    p[3] = __shfl_down_sync(~0u, p[4], 1) * 0.8;
    p[6] = max(p[7], 0.8f) + rsqrtf(p[8]);
    p[9] = tex2D<float>(texture, p[10], p[11]) * 0.9;
    p[12] = called(p[13]);
#if __CUDA_ARCH__ >= 860
    p[14] *= 1.1;
#else
    p[14] *= 1.2;
#endif
}
bool launch(float *p, half *h, __nv_bfloat16 *b, size_t count) {
    scale<<<1, max(count, sizeof *p)>>>(h, h);
    scale << <1, 1 >> >(b, b);
    cudaFuncSetCacheConfig(reduce, cudaFuncCachePreferL1);
    return isfinite(p[0] * 1.3) && time(nullptr);
}
