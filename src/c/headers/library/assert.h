#include <__features.h>
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
void __floatty_assert(const char *) __attribute__((__noreturn__));
#define assert(...) ((__VA_ARGS__) ? (void)0 : __floatty_assert(#__VA_ARGS__))
#endif

#if __STDC_VERSION__ >= 201112L && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
