#ifndef __FLOATTY_CTYPE_H
#define __FLOATTY_CTYPE_H
#include <__features.h>
int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int),
    islower(int), isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int),
    tolower(int), toupper(int);
#ifndef __STRICT_ANSI__
int isascii(int), toascii(int);
#endif
#endif
