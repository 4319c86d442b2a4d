#ifndef __FLOATTY_SETJMP_H
#define __FLOATTY_SETJMP_H
#include <__features.h>
typedef long jmp_buf[32];
int setjmp(jmp_buf);
void longjmp(jmp_buf, int) __attribute__((__noreturn__));
#endif
