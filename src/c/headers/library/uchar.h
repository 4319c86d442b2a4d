#ifndef __FLOATTY_UCHAR_H
#define __FLOATTY_UCHAR_H
#include <__types.h>

typedef __floatty_mbstate_t mbstate_t;
typedef unsigned char char8_t;
size_t mbrtoc8(char8_t *, const char *, size_t, mbstate_t *), c8rtomb(char *, char8_t, mbstate_t *);
typedef __CHAR16_TYPE__ char16_t;
size_t mbrtoc16(char16_t *, const char *, size_t, mbstate_t *),
    c16rtomb(char *, char16_t, mbstate_t *);
typedef __CHAR32_TYPE__ char32_t;
size_t mbrtoc32(char32_t *, const char *, size_t, mbstate_t *),
    c32rtomb(char *, char32_t, mbstate_t *);
#endif
