/* A toolkit's runtime, with what nvcc declares implicitly and Clang does not. */
#pragma once
#pragma GCC system_header

#include <__clang_cuda_runtime_wrapper.h>

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "__floatty_extremes.h"
#include "__floatty_memory.h"
