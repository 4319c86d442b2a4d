#ifndef __FLOATTY_STDCOUNTOF_H
#define __FLOATTY_STDCOUNTOF_H
#define countof _Countof
#endif
