#ifndef __FLOATTY_MM_MALLOC_H
#define __FLOATTY_MM_MALLOC_H
#include <stdlib.h>
/* MinGW makes these two into macros. */
#ifndef _mm_malloc
void *_mm_malloc(__SIZE_TYPE__, __SIZE_TYPE__);
void _mm_free(void *);
#endif
#endif
