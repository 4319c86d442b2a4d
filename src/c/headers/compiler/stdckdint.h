#ifndef __FLOATTY_STDCKDINT_H
#define __FLOATTY_STDCKDINT_H
#define __STDC_VERSION_STDCKDINT_H__ 202311L
@for O: add | sub | mul
#define ckd_$O(result, a, b) __builtin_$O_overflow((a), (b), (result))
@end
#endif
