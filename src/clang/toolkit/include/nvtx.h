/* The annotations for profilers. */
#pragma once
#pragma GCC system_header

typedef unsigned long long nvtxRangeId_t;
nvtxRangeId_t nvtxRangeStartA(const char *);
int nvtxRangePush(const char *), nvtxRangePushA(const char *), nvtxRangePop();
void nvtxRangeEnd(nvtxRangeId_t), nvtxMark(const char *), nvtxMarkA(const char *),
    nvtxNameCudaStreamA(cudaStream_t, const char *), nvtxNameCudaEventA(cudaEvent_t, const char *);
