#ifndef __FLOATTY_TYPES_H
#define __FLOATTY_TYPES_H
#include <__features.h>
/* What several of the library's headers share. */
#define __need_size_t
#define __need_wchar_t
#define __need_wint_t
#define __need_NULL
#include <stddef.h>

typedef struct __floatty_file __floatty_FILE;
typedef struct { int __state[2]; } __floatty_mbstate_t;
#define __floatty_format(style, string, first) __attribute__((__format__(style, string, first)))
#endif
