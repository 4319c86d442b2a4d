#ifndef __FLOATTY_SIGNAL_H
#define __FLOATTY_SIGNAL_H
#include <__features.h>
typedef int sig_atomic_t;

@for N V: DFL,0 | IGN,1 | ERR,-1
#define SIG_$N ((void (*)(int))$V)
@end
@for N V: INT,2 | ILL,4 | ABRT,6 | FPE,8 | SEGV,11 | TERM,15
#define SIG$N $V
@end

void (*signal(int, void (*)(int)))(int);
int raise(int);
#endif
