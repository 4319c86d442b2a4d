#ifndef __FLOATTY_STRINGS_H
#define __FLOATTY_STRINGS_H
#include <__types.h>

int ffs(int);
int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
#endif
