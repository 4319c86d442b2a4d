/* cuBLAS. Its scalars are passed by address, so its functions accept any arguments. */
#pragma once
#pragma GCC system_header

#include "__floatty_half.h"

enum cudaDataType {
    CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_64F, CUDA_R_8I, CUDA_R_32I, CUDA_C_32F, CUDA_C_64F
};
typedef cudaDataType cudaDataType_t, cublasDataType_t;
enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED,
    CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR,
    CUBLAS_STATUS_EXECUTION_FAILED, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR
};
enum cublasOperation_t {
    CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C
};
enum cublasMath_t {
    CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_TF32_TENSOR_OP_MATH
};
enum cublasGemmAlgo_t {
    CUBLAS_GEMM_DEFAULT, CUBLAS_GEMM_DEFAULT_TENSOR_OP
};
enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_32I
};
enum cublasLtEpilogue_t {
    CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_RELU_BIAS,
    CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_BIAS, CUBLASLT_EPILOGUE_GELU_AUX,
    CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU, CUBLASLT_EPILOGUE_BGRADA,
    CUBLASLT_EPILOGUE_BGRADB
};
enum {
    CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE, CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER,
    CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT, CUBLAS_DIAG_UNIT, CUBLAS_DIAG_NON_UNIT, CUBLASLT_MATMUL_DESC_TRANSA,
    CUBLASLT_MATMUL_DESC_TRANSB, CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, CUBLASLT_MATMUL_DESC_BIAS_POINTER,
    CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, CUBLASLT_MATMUL_DESC_SCALE_TYPE,
    CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
    CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET
};
#define __BLAS_HANDLE(name) typedef struct cublas##name *cublas##name##_t;
__BLAS_HANDLE(Handle) __BLAS_HANDLE(LtHandle) __BLAS_HANDLE(LtMatmulDesc) __BLAS_HANDLE(LtMatmulPreference)
__BLAS_HANDLE(LtMatrixLayout)
struct cublasLtMatmulAlgo_t {};
struct cublasLtMatmulHeuristicResult_t { cublasLtMatmulAlgo_t algo; size_t workspaceSize; };
const char *cublasGetStatusString(cublasStatus_t);

#define __BLAS(name) template <class... Arguments> cublasStatus_t cublas##name(Arguments...) { return {}; }
__BLAS(Create) __BLAS(Destroy) __BLAS(SetStream) __BLAS(GetStream) __BLAS(SetMathMode) __BLAS(SetPointerMode)
__BLAS(SetVector) __BLAS(GetVector) __BLAS(SetMatrix) __BLAS(GetMatrix) __BLAS(GemmEx) __BLAS(GemmBatchedEx)
__BLAS(GemmStridedBatchedEx) __BLAS(SgemmEx) __BLAS(Hgemm) __BLAS(Isamax) __BLAS(Idamax) __BLAS(Isamin)
__BLAS(Idamin) __BLAS(LtCreate) __BLAS(LtDestroy) __BLAS(LtMatmul) __BLAS(LtMatmulAlgoGetHeuristic)
#define __DESCRIPTOR(name) __BLAS(name##Create) __BLAS(name##Destroy) __BLAS(name##SetAttribute)
__DESCRIPTOR(LtMatmulDesc) __DESCRIPTOR(LtMatmulPreference) __DESCRIPTOR(LtMatrixLayout)
#define __ROUTINE(name) __BLAS(S##name) __BLAS(D##name) __BLAS(C##name) __BLAS(Z##name)
__ROUTINE(asum) __ROUTINE(axpy) __ROUTINE(copy) __ROUTINE(dot) __ROUTINE(nrm2) __ROUTINE(scal) __ROUTINE(swap)
__ROUTINE(gemv) __ROUTINE(ger) __ROUTINE(symv) __ROUTINE(trsv) __ROUTINE(gemm) __ROUTINE(gemmBatched)
__ROUTINE(gemmStridedBatched) __ROUTINE(geam) __ROUTINE(symm) __ROUTINE(syrk) __ROUTINE(trsm)
