#include <cstdarg>
float single(std::va_list list) { return va_arg(list, float); } // reported
template <class T> T next(std::va_list list) { return va_arg(list, T); } // reported
float instantiated(std::va_list list) { return next<float>(list); }

float promoted(std::va_list list) { return static_cast<float>(va_arg(list, double)); }
float pointer(std::va_list list) { return *va_arg(list, float *); }
