#ifndef __FLOATTY_FEATURES_H
#define __FLOATTY_FEATURES_H
/* Every header of glibc defines the version of the library. */
#if __has_include(<__glibc.h>)
#include <__glibc.h>
#endif
#endif
