#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif
#define _MM_SHUFFLE(d, c, b, a) ((d) * 64 | (c) * 16 | (b) * 4 | (a))
#define _MM_SHUFFLE2(b, a) ((b) * 2 | (a))
#define _MM_ALIGN16 __attribute__((__aligned__(16)))
