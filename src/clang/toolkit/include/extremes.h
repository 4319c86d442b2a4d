/* The overloads of `min` and `max` in the global namespace. */
#pragma once
#pragma GCC system_header

#define __EXTREMES(Result, A, B) Result min(A, B); Result max(A, B);
#define __INTEGER_EXTREMES(T) \
    __EXTREMES(T, T, T) __EXTREMES(unsigned T, unsigned T, unsigned T) \
    __EXTREMES(unsigned T, T, unsigned T) __EXTREMES(unsigned T, unsigned T, T)
__INTEGER_EXTREMES(int) __INTEGER_EXTREMES(long) __INTEGER_EXTREMES(long long)
__EXTREMES(float, float, float) __EXTREMES(double, double, double)
__EXTREMES(double, float, double) __EXTREMES(double, double, float)
