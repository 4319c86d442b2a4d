#include <stdarg.h>
typedef float real;
float keyword(va_list list) { return va_arg(list, float); } // reported
real alias(va_list list) { return va_arg(list, real); } // reported
float promoted(va_list list) { return va_arg(list, double); }
float *pointer(va_list list) { return va_arg(list, float *); }
_Complex float pair(va_list list) { return va_arg(list, _Complex float); }
_Float16 half(va_list list) { return va_arg(list, _Float16); }
int size(va_list list) { return sizeof va_arg(list, float); }
