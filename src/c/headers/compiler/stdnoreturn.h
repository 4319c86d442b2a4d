#ifndef __FLOATTY_STDNORETURN_H
#define __FLOATTY_STDNORETURN_H
#define noreturn _Noreturn
#define __noreturn_is_defined 1
#endif
